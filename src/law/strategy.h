/* A rule's moves at sizes where they cannot be listed. */
#ifndef LAW_STRATEGY_H
#define LAW_STRATEGY_H

#include "law/law.h"

/* Steps on to the next such move in the rule's order. A long loop is left to z3; or, with `by_candidates`, it
 * is tried only at likely values. */
bool formula_next_move(struct law law, struct part state, struct wish wish, bool by_candidates,
                       struct rule_step *step);

/* candidates.c: values of a loop at which the law may come to hold. `option` gives the variables after a
 * move. */
struct loop {
    struct law law;
    const num *variables;
    num low, high;
    const num *(*option)(void *data, num value);
    void *data;
};

struct nums candidate_values(const struct loop *loop);

#endif
