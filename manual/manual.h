/* The man page and the shells' completions, written at build time from the tables behind --help. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "commands.h"
#include "nimber.h"

/* Each prints to standard output. `games` is the array of nimber_games(). */
typedef void manual_writer(const nimber_record *games);
manual_writer write_man_page, write_bash, write_zsh, write_fish;

static inline const char *game_field(const nimber_record *games, size_t index, const char *key) {
    return nimber_record_text(nimber_record_item(games, index), key);
}

#endif
