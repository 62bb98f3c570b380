/* Expressions over whole numbers, as trees. They mean what they would in Python. */
#ifndef RULE_EXPR_H
#define RULE_EXPR_H

#include "base/num.h"

enum op {
    OP_NONE,
    /* Of two numbers. */
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_MOD,
    OP_POWER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_MIN,
    OP_MAX,
    OP_GCD,
    OP_DIGIT,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    /* Of one. */
    OP_NEGATE,
    OP_NOT,
    OP_TRUTH,
    OP_ABS,
    OP_ISQRT,
    OP_POPCOUNT,
    OP_CTZ,
    OP_BITLEN,
    OP_ISPRIME,
    OP_DIGITS
};

enum expr_kind {
    EXPR_NUMBER,
    EXPR_VARIABLE,
    EXPR_UNARY,   /* `op` of the operand */
    EXPR_FOLD,    /* from the left, each further operand by its `joined` */
    EXPR_COMPARE, /* each operand against the one before, by its `joined`, until one fails */
    EXPR_AND,     /* the first operand that is 0, or the last */
    EXPR_OR,      /* the first that is not */
    EXPR_CHOICE   /* a condition, and the results if it holds and if not */
};

/* What its writer meant an expression for, as far as the parser can tell. */
enum sort {
    SORT_NUMBER,
    SORT_TRUTH,
    SORT_ALTERNATIVES, /* numbers joined by and or or, without brackets: sound only as a condition */
    SORT_FALLBACK      /* the same, ending in a constant: not even that */
};

/* Operators of one precedence make a list and not a chain, so a tree is only as high as its brackets are
 * deep. */
struct expr {
    enum expr_kind kind;
    enum op op, joined;
    enum sort sort;
    num number;
    size_t slot; /* of a variable */
    struct expr *operands, *next;
    size_t height; /* 1 for a leaf */
    size_t slots;  /* one more than the highest that it reads */
};

/* How tightly an operator binds, from the loosest. A function's call is an atom. */
enum level {
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGNED,
    LEVEL_POWER,
    LEVEL_ATOM
};

enum level op_level(enum op op); /* of those in a fold */

struct expr *expr_node(struct arena *arena, enum expr_kind kind, enum op op, struct expr *operands);

/* Trees in the scratch arena, which may share their operands. expr_linked() gives an item for a list. */
struct expr *expr_number(struct env *env, num number);
struct expr *expr_variable(struct env *env, size_t slot);
struct expr *expr_linked(struct env *env, const struct expr *expr, enum op joined, struct expr *next);
struct expr *expr_joined(struct env *env, const struct expr *left, enum op op, const struct expr *right);

/* A whole copy, with chains made lists. Where `values` has one for a variable's slot, that takes its place.
 */
struct expr *expr_copy(struct arena *arena, const struct expr *expr, const struct expr *const *values);

bool expr_equal(const struct expr *a, const struct expr *b);
bool expr_uses(const struct expr *expr, enum op op); /* of two numbers */
bool expr_reads(const struct expr *expr, size_t slot);

/* The exact value. What has none, such as a division by zero, is bad input. */
num expr_value(struct env *env, const struct expr *expr, const num *variables);

#endif
