/* Putting formulas together as text, with only the brackets that a reader wants. Where a function may find no
 * formula it returns NULL, and a NULL operand here makes a NULL result. */
#ifndef FIT_PHRASE_H
#define FIT_PHRASE_H

#include "base/text.h"

#define ALWAYS "1"
#define NEVER "0"

enum binding {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARE,
    BINDS_XOR,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_ALL
};

/* The formula, in brackets unless it binds at least so tightly. */
const char *bound(struct env *env, const char *formula, enum binding binding);

const char *either(struct env *env, const char *a, const char *b);
const char *both(struct env *env, const char *a, const char *b);
const char *negation(struct env *env, const char *formula);
const char *choice(struct env *env, const char *condition, const char *then, const char *otherwise);

/* The same between two conditions. */
const char *condition_choice(struct env *env, const char *condition, const char *then, const char *otherwise);

const char *plus(struct env *env, const char *term, int64_t constant);
const char *modulo(struct env *env, const char *term, int64_t modulus);
const char *over(struct env *env, const char *term, int64_t divisor);
const char *compared(struct env *env, const char *term, const char *relation, int64_t constant);

/* The names between separators. */
const char *joined(struct env *env, const char *const *names, size_t count, const char *separator);

/* Here a NULL loses. */
const char *shorter(const char *a, const char *b);

#endif
