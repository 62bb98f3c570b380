/* A rule and its law in SMT-LIB. */
#ifndef LAW_SMT_THEORY_H
#define LAW_SMT_THEORY_H

#include "law/smt/witness.h"

/* With no rule, only the law is defined. Where a slot's modulus is above 1, its variable x comes with x.r,
 * which is congruent to it and stands in for it in remainders; see smt.h. The position's own numbers are
 * split into cases by a multiple of that. */
struct theory {
    struct law law;
    const struct rule *rule;
    uint32_t moduli[SLOTS], splits[SLOTS];
};

/* What the theory defines, as comments. */
extern const char theory_legend[];

const char *theory_text(struct theory *theory);

/* Chooses the moduli that the remainders in the rule, the law and these witnesses call for. */
void theory_choose_moduli(struct theory *theory, const struct witnesses *witnesses);

/* The symbols of the position's numbers and of so many loops, each after a space. */
const char *theory_arguments(const struct theory *theory, size_t loops);

/* The same with a witness's terms for the loops. */
const char *witness_arguments(struct theory *theory, const struct witness *witness);

/* The rank at the position, or at what the move of that number leaves with these arguments. */
const char *rank_text(const struct subject *subject, const struct expr *rank, size_t move,
                      const char *arguments);

#endif
