/* Expressions as C or Python that means the same: division rounds down there too. */
#ifndef RULE_PRINT_H
#define RULE_PRINT_H

#include "base/text.h"
#include "rule/expr.h"

enum dialect { LANGUAGE_C, LANGUAGE_PYTHON };

struct printer {
    struct env *env;
    enum dialect language;
    const char *const *names; /* by slot */
    size_t count;             /* of the names; a later slot is a loop's or an argument's */
    struct text locals;       /* Python's definitions within the function at hand */
    uint32_t helpers;         /* a bit for each operation whose helper was used */
};

/* write.c: in the rule language itself. With no names, every variable is x. */
const char *expr_text(struct env *env, const struct expr *expr, const char *const *names);

/* No variable is negative. What discovery never writes, such as gcd, fails with NIMBER_NO_THEORY. */
const char *print_value(struct printer *printer, const struct expr *expr);
const char *print_truth(struct printer *printer, const struct expr *expr);

/* print_lists.c: the kinds past EXPR_CHOICE, in Python. */
const char *print_compound(struct printer *printer, const struct expr *expr);
const char *print_variable(const struct printer *printer, size_t slot);

/* The definitions of the helpers that were used. */
const char *print_helpers(const struct printer *printer);

/* Whether a variable of that name would not compile, or would hide a function. */
bool is_reserved(const char *name);

/* range.c: the least and the most that it can be with each variable from 0 to `top`, or wider bounds. `fits`
 * says that every step on the way is within 64 bits. */
struct range {
    num low, high;
    bool fits;
};

struct range expr_range(struct env *env, const struct expr *expr, num top);

/* The same for a fold's operands before `end`. */
struct range fold_range(struct env *env, const struct expr *fold, const struct expr *end, num top);

#endif
