/* Every setting, of a context, a batch, a sample or a count, by name. The names are the command line's. */
#ifndef SOLVE_SETTINGS_H
#define SOLVE_SETTINGS_H

#include "base/env.h"

enum owner { OF_CONTEXT = 1, OF_BATCH = 2, OF_SAMPLE = 4, OF_COUNT = 8 };

/* All zero when new. A text is NULL until it is set. The limits go to the env. */
struct settings {
    char *first, *second, *draw; /* the words for the winners */
    char *checkpoint, *board_checkpoint, *certificate;
    uint64_t save_every; /* nanoseconds */
    uint64_t board_seed;

    char *game, *each, *until;
    char *input, *print, *print_losing, *print_move;
    bool games, cases, length_prefixed;

    char *out;
    uint64_t size, seed, files, total;
    uint64_t fewest_heaps, most_heaps;
    uint64_t run_time; /* nanoseconds */

    char *where, *sum;
    uint64_t modulus;
    bool unordered;
};

void settings_set(struct env *env, struct settings *settings, enum owner scope, const char *name,
                  const char *value);
void settings_clear(struct env *env, struct settings *settings);

/* The one reader of a number that is a whole text, such as "1e6". False if the text is anything else. */
bool read_whole_number(struct env *env, const char *text, uint64_t *number);

#endif
