/* "Some move does it" is hard for a solver, and "one of these few does it" is easy. A witness names one move
 * of any position, by a term for each of its loops. Whatever the terms are, the move must still be shown
 * legal. */
#ifndef LAW_SMT_WITNESS_H
#define LAW_SMT_WITNESS_H

#include "law/smt/samples.h"

struct witness {
    const struct rule_move *move;
    const struct expr *terms[MOST_LOOPS];
};

enum aim { AIM_ANY_MOVE, AIM_LOSING, AIM_VALUE, AIMS };

struct witnesses {
    const struct samples *samples;
    enum aim aim;
    struct witness *at;
    size_t count, room;
    struct points needy; /* where the law promises such a move, and no witness gives it yet */
};

/* Those that serve the samples. */
struct witnesses witnesses_new(const struct samples *samples, enum aim aim);

/* Adds one that serves the point, and more for its neighbours. With no move given it looks for one, and is
 * false if it finds none; a given one has its loops in the point. */
bool witnesses_learn(struct witnesses *witnesses, struct point point, const struct rule_move *move);

/* slopes.c: the linear forms that bound a move at a point: those compared in the rule, and in the law after
 * the move. Each has some weight on a loop. One with a modulus is the dividend of a remainder. */
struct slope {
    int64_t weights[SLOTS];
    const struct expr *modulus;
};

enum { MOST_SLOPES = 20 };

size_t move_slopes(const struct samples *samples, enum aim aim, const struct rule_move *move,
                   const struct point *point, struct slope *slopes);

#endif
