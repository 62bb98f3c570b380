/* Heaps that are too many to spell out, as in "nim 1..10^18" or "bash:3 10^9x7". */
#ifndef GAMES_RUNS_H
#define GAMES_RUNS_H

#include "engine/game.h"

/* A run is its count of heaps, the first one's size, and a step of 0 or 1. */
enum { RUN_COUNT, RUN_FIRST, RUN_STEP, RUN_WIDTH };

static inline bool can_have_runs(const struct game *game) {
    return game->type->width == 1 && game->flags & GAME_TAKES && game->flags & GAME_HEAPS &&
           !game->type->rules.adopt;
}

/* The term of these runs of the game's heaps. */
struct part runs_term(struct game *game, struct nums runs);

static inline struct game *game_of_runs(const struct game *runs) { return num_pointer(runs->param[0]); }

#endif
