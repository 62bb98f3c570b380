/* The pieces that the check of guesses tries, which witness.c and screen.c share. */
#ifndef SEQUENCE_WITNESS_H
#define SEQUENCE_WITNESS_H

#include "sequence/spread.h"

enum { MOST_DOUBTS = LANES * HALVES }; /* from one screening */

struct witnesses {
    const struct job *job;
    struct window window;
    unsigned halves; /* the rare values below a guess are among those of so many */
    struct pieces *runs;
    size_t run_count;
    struct taps screen;
};

/* A number below `count`, far from those of the last few turns. */
static inline size_t scattered(size_t turn, size_t count) {
    return (size_t)((uint64_t)(uint32_t)(turn * 0x9E3779B9U) * count >> 32);
}

/* From the runs, by trying them on up to so many of the last heaps. */
void choose_screen(struct witnesses *witnesses, size_t heaps);

/* Lists the doubts that the screen leaves, for no more heaps than the kit has lanes. Returns how many. */
size_t screen_heaps(const struct witnesses *witnesses, size_t heap, size_t count, struct doubt *doubts);

#endif
