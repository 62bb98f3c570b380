/* Putting formulas together as expression trees, in the scratch arena. Where a function may find no formula
 * it returns NULL, and a NULL operand here makes a NULL result. */
#ifndef LAW_FIT_FORMULA_H
#define LAW_FIT_FORMULA_H

#include "rule/expr.h"

typedef const struct expr *formula;

extern const struct expr always, never; /* 1 and 0 */

static inline bool is_number(formula f, uint64_t number) {
    return f->kind == EXPR_NUMBER && num_is(f->number, number);
}

formula constant(struct env *env, int64_t number);

/* The pattern, which is in the rule language, with these for its x, y and z. */
#define PATTERN(env, pattern, ...) filled_pattern(env, pattern, (const formula[3]){__VA_ARGS__})
formula filled_pattern(struct env *env, const char *pattern, const formula values[3]);

formula either(struct env *env, formula a, formula b);
formula both(struct env *env, formula a, formula b);
formula negation(struct env *env, formula f);
formula choice(struct env *env, formula condition, formula then, formula otherwise);

/* The same between two conditions. */
formula condition_choice(struct env *env, formula condition, formula then, formula otherwise);

/* An operator or a relation between a term and a constant. It is left out where it changes nothing. */
formula with(struct env *env, formula term, enum op op, int64_t number);

/* low <= term <= high */
formula between(struct env *env, int64_t low, formula term, int64_t high);

formula joined(struct env *env, const formula *terms, size_t count, enum op op);

/* With the first `count` variables set, and the tests that they settle taken out. */
formula with_constants(struct env *env, formula f, const num *values, size_t count, bool is_condition);

/* In print. */
size_t formula_length(struct env *env, formula f);

/* Here a NULL loses. */
formula shorter(struct env *env, formula a, formula b);

#endif
