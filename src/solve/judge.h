/* Choosing between search and a law, for positions that have a rule in them. */
#ifndef SOLVE_JUDGE_H
#define SOLVE_JUDGE_H

#include "engine/verdict.h"

/* A flag for one of many positions, some of which will need a law anyway: the others then use it too. */
enum { JUDGE_BY_LAW = 1 << 24 };

struct judgement {
    struct verdict verdict;   /* which has its env, home and position */
    struct verdict blank;     /* copying it is faster than clearing, which a batch feels */
    struct position position; /* in whose terms a rule's variant may take its place */
    struct arena *spare;      /* for finding laws */
    unsigned flags;           /* NIMBER_MISERE, NIMBER_VALUE and NIMBER_GUESS */
    bool decided;             /* the winner is known, even if the value then fails */
};

void judge_position(struct judgement *judgement);

/* The game to use for the positions in the box: a variant, if they are beyond search and a law covers them.
 */
struct game *game_for_box(struct game *game, struct box box, unsigned flags, struct arena *spare);

/* What a typed move leaves. A rule's move may be checked by the prover, where its options are too many. */
struct part part_after_typed(struct part part, struct move move, struct arena *spare);

#endif
