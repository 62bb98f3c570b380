/* Which rows of the bit planes a block of heaps must read, for each value that its options may have.
 *
 * The heaps to which a tap gives the value w are a stretch of the plane of w xor the tap's value. */
#ifndef SEQUENCE_PLAN_H
#define SEQUENCE_PLAN_H

#include "sequence/kernel.h"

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
};

/* The outline of a plan: all but `ahead` and `of`. False if blocks would not pay. */
bool plan_outline(const struct job *job, struct plan *plan);

void plan_passes(const struct job *job, struct plan *plan);

#endif
