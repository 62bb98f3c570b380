/* Expressions on machine words, for a block of values of one variable at once. */
#ifndef RULE_WORDS_H
#define RULE_WORDS_H

#include "rule/expr.h"

enum { LANES = 256, WORD_BITS = 62 };

/* Every word is nearer to 0 than this, so a sum or a negation cannot wrap. */
#define WORD_LIMIT ((int64_t)1 << WORD_BITS)

struct machine {
    const int64_t *variables;
    size_t varying; /* the slot whose values are in `lanes`; none that is read lies above it */
    const int64_t *lanes;
    size_t count;
    int64_t (*spare)[LANES]; /* two columns for each level of the highest tree */
    struct arena *memory;
    bool *composite; /* a sieve, made when it is first needed */
    size_t work;
};

/* Whether the number is such a word. */
bool word_of(struct env *env, num a, int64_t *word);

static inline num word_number(struct env *env, int64_t word) {
    return word < 0 ? num_sub(env, NUM(0), NUM(-word)) : NUM(word);
}

/* Each is false if a word would overflow or an operation has no value, even in an operand that its
 * lane would have skipped. Then the exact evaluator decides. */
bool word_value(struct machine *machine, const struct expr *expr, int64_t *value);
bool words_value(struct machine *machine, const struct expr *expr, int64_t *values);

#endif
