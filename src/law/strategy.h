/* A rule's moves at sizes where they cannot be listed. */
#ifndef LAW_STRATEGY_H
#define LAW_STRATEGY_H

#include "law/law.h"

/* Steps on to the next such move in the rule's order. A long loop is left to automata or z3. For a guess, it
 * gives any one such move, and the likely ones are tried first. */
bool law_next_move(struct law law, struct part state, struct wish wish, bool is_guess,
                   struct rule_step *step);

/* Whether the option, whose parts are in order, is what is wished for. */
bool grants_wish(struct law law, struct part option, struct wish wish);

/* likely.c: tries each loop at the values where the law may come to hold. */
bool likely_move(struct law law, struct part state, struct wish wish, struct part *option);

#endif
