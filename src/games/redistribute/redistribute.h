/* A move of the redistribution game is the take, the index of the heap taken from, and all the heaps as it
 * leaves them. */
#ifndef GAMES_REDISTRIBUTE_REDISTRIBUTE_H
#define GAMES_REDISTRIBUTE_REDISTRIBUTE_H

#include "engine/game.h"

enum { TAKE, SOURCE, HEAPS };

struct ranked {
    num size;
    size_t index;
};

/* The non-empty heaps, largest first; returns how many. */
size_t rank_heaps(struct part part, struct ranked **ranks);

/* Steps to the next move that leaves a losing position. */
bool next_pairing(struct part part, bool misere, struct move *move);

#endif
