/* The cells of small value in Wythoff's game, where the two takes of a move may differ by less than R. */
#ifndef GAMES_WYTHOFF_SMALL_VALUES_H
#define GAMES_WYTHOFF_SMALL_VALUES_H

#include "engine/game.h"

/* 1, unless it is the game's slot. */
static inline num slack_of(const struct game *game) { return game->param_count ? game->param[0] : NUM(1); }

/* What it takes to find the values up to `most`, as far as the part; EFFORT_TOO_MUCH if that is beyond reach.
 */
uint64_t small_values_effort(struct part part, num most);

/* The part's value if it is at most `most`; else one more than that. */
size_t small_value(struct part part, size_t most);

/* Adds pairs of heaps that have the value, among which are all that are options of the part. */
void add_cells_of_value(struct part part, size_t value, struct nums *found);

#endif
