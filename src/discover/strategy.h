/* A rule's moves at sizes where they cannot be listed. */
#ifndef DISCOVER_STRATEGY_H
#define DISCOVER_STRATEGY_H

#include "discover/law.h"

/* The move that is sought leaves this very option, if that has a game; or else one of which the law claims so
 * much. */
struct wish {
    struct part option;
    num claim;
};

/* A move by its number in the rule, from 1, and where each of its loops stands: at a value, or at a set's
 * member of that index. All zeros stands before the first. */
struct rule_step {
    size_t number;
    struct nums loops;
    struct part option;
};

/* Steps on to the next such move in the rule's order. A long loop is left to z3; or, with `by_hunch`, it is
 * tried only at likely values. */
bool law_next_move(struct law law, struct part state, struct wish wish, bool by_hunch,
                   struct rule_step *step);

/* hunch.c: values of a loop at which the law may come to hold. `option` gives the variables after a move. */
struct hunch {
    struct law law;
    const num *variables;
    num low, high;
    const num *(*option)(void *data, num value);
    void *data;
};

struct nums hunch_values(const struct hunch *hunch);

#endif
