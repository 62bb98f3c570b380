/* The boards that loose frames stand for. A board keeps its frame if its search was costly, so that what was
 * found still serves when it comes again. Each of the others takes a new one, until they run out. */
#ifndef BOARD_FRAMES_H
#define BOARD_FRAMES_H

#include "board/shape.h"

struct loose_board {
    uint32_t frame, count;
    struct cell_at at[MOST_CELLS];
};

/* All zeros when new. */
struct frames {
    struct loose_board *at;
    size_t count, room;
    uint16_t latest;
    uint64_t costly_at; /* the last board counts as costly once so many positions are searched */
};

struct searcher;

struct loose_board loose_board_of(const struct graph *graph);

/* How many of the boards, from the first, were costly. */
size_t frames_worth_keeping(const struct searcher *searcher);

/* The frame of a board that is about to be searched; or with `costly`, of one that has been, which gets 0 if
 * too many are kept. */
uint16_t frame_of(struct searcher *searcher, const struct loose_board *board, bool costly);

#endif
