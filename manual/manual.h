/* The man page and the shells' completions, written at build time from the tables behind --help. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include <jansson.h>

#include "commands.h"

/* Each prints to standard output. `games` is the array of nimber_games(). */
typedef void manual_writer(const json_t *games);
manual_writer write_man_page, write_bash, write_zsh, write_fish;

static inline const char *game_field(const json_t *games, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(games, index), key));
}

#endif
