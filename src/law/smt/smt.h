/* Expressions as SMT-LIB terms over the integers. What has no such term fails with NIMBER_NO_THEORY. */
#ifndef LAW_SMT_SMT_H
#define LAW_SMT_SMT_H

#include "law/smt/samples.h"

struct smt {
    struct text text;
    const struct subject *subject; /* whose set parameters are written as numbers */
    bool divides_freely;           /* a divisor may be other than a constant */

    /* By slot, or NULL. Where one is above 1, x.r is congruent to x by it, and stands in for x in any
     * remainder that this leaves the same. In planning, each is raised to what its remainders call for. */
    uint32_t *moduli;
    bool planning;
};

/* The functions that terms use. */
extern const char smt_prelude[];

/* The symbol of a variable; past the subject's, of a loop or the goal. */
const char *smt_symbol(const struct subject *subject, size_t slot);

/* False if it depends on a variable. */
bool smt_constant(const struct smt *smt, const struct expr *expr, num *value);

void smt_number(struct text *text, num value);
void smt_integer(struct smt *smt, const struct expr *expr);

/* A term that is congruent to the expression; with a modulus of 0, equal. */
void smt_congruent(struct smt *smt, const struct expr *expr, uint32_t modulus);

void smt_truth(struct smt *smt, const struct expr *expr);

/* Whether it has no product, quotient or power of variables, and no function such as isqrt or ctz. */
bool smt_is_linear(const struct expr *expr);

/* The same of SMT-LIB text. It errs towards no. */
bool smt_text_is_linear(const char *text);

/* That evaluating it divides by no zero. */
void smt_defined(struct smt *smt, const struct expr *expr);

#endif
