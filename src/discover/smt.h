/* Expressions as SMT-LIB terms over the integers. What has no such term fails with NIMBER_NO_THEORY. */
#ifndef DISCOVER_SMT_H
#define DISCOVER_SMT_H

#include "discover/law.h"

struct smt {
    struct text text;
    const struct subject *subject; /* whose set parameters are written as numbers */
    bool divides_freely;           /* a divisor may be other than a constant */
};

/* The functions that terms use. */
extern const char smt_prelude[];

/* The symbol of a variable; past the subject's, of a loop. */
const char *smt_symbol(const struct subject *subject, size_t slot);

void smt_number(struct text *text, num value);
void smt_integer(struct smt *smt, const struct expr *expr);
void smt_truth(struct smt *smt, const struct expr *expr);

/* Whether it has no product, quotient or power of variables. */
bool smt_is_linear(const struct expr *expr);

/* That evaluating it divides by no zero. */
void smt_defined(struct smt *smt, const struct expr *expr);

#endif
