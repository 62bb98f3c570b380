/* Which rows of the bit planes a block of heaps must read, for each value that its options may have.
 *
 * The heaps to which a tap gives the value w are a stretch of the plane of w xor the tap's value. */
#ifndef SEQUENCE_PLAN_H
#define SEQUENCE_PLAN_H

#include "sequence/kernel.h"

struct taps {
    struct tap *at;
    size_t count, room;
};

enum { COMMON_SIDE, RARE_SIDE, SIDES };

struct value_plan {
    /* Between them, every tap of a rare piece or of none. `late` has those that reach into the last block. */
    struct pass early, late;
    /* Other taps, the most promising first. They are read while more than `tolerated` heaps lack the value.
     */
    const struct pass *witnesses;
    unsigned witness_count, tolerated;
};

struct plan {
    size_t span;     /* heaps in a block */
    size_t reach;    /* no tap goes further back */
    size_t stride;   /* bytes in a plane */
    unsigned values; /* a heap with one from here up is sifted */
    const uint32_t
        *recent;         /* how often each value came of late, in 2^16 heaps; 0 if too seldom for a plane */
    struct taps taps;    /* the rising taps of `early` and `late` */
    size_t takes, rares; /* how many of each those cover; the rest are loose */
    size_t loads;        /* in `early`, over all values */
    bool ahead;          /* `early` and the witnesses may be read a block ahead */
    struct value_plan *of;

    /* Where the kit spreads faster than it reads rows: how many halves there are, and its taps, each with its
     * half in every byte. Those of the common side it takes from `early` and `late`; the others are
     * witnesses. */
    unsigned halves;
    struct taps spread[SIDES], late_spread;
};

/* The value without the lowest bit of the mask. The half of an xor is the xor of the halves. */
static inline unsigned half_of(unsigned mask, unsigned value) {
    unsigned below = (mask & -mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

/* The outline of a plan: all but `ahead` and `of`. False if blocks would not pay. */
bool plan_outline(const struct job *job, struct plan *plan);

void plan_passes(const struct job *job, struct plan *plan);

#endif
