/* Expressions over whole numbers and lists of them, as trees. They mean what they would in Python. */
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
    OP_DIGITS,
    /* Of any numbers and lists. The sum, xor, min, max, gcd and bitor are those above. */
    OP_LEN,
    OP_COUNT,
    OP_ALL,
    OP_ANY,
    OP_FIRST,
    OP_NIMMUL,
    OP_SORTED,
    OP_DISTINCT,
    OP_ZIP,
    OP_GAPS,
    /* Kinds of loop, beside the plain one. The first two put the rest in the slot after their own. */
    OP_DRAW,
    OP_SUBSET,
    OP_PRODUCT
};

enum expr_kind {
    EXPR_NUMBER,
    EXPR_VARIABLE,
    EXPR_UNARY,   /* `op` of the operand */
    EXPR_FOLD,    /* from the left, each further operand by its `joined` */
    EXPR_COMPARE, /* each operand against the one before, by its `joined`, until one fails */
    EXPR_AND,     /* the first operand that is 0, or the last */
    EXPR_OR,      /* the first that is not */
    EXPR_CHOICE,  /* a condition, and the results if it holds and if not */

    /* Only the exact evaluator takes the rest. */
    EXPR_LIST,  /* its operands, with lists spliced in */
    EXPR_RANGE, /* from the first operand to the second */
    EXPR_INDEX,
    EXPR_SLICE, /* a list, and those of start, stop and step whose bits are set in `slot` */
    EXPR_APPLY, /* the function `op` */
    EXPR_EACH,  /* a generator: its item, and then its clauses, whose variables begin at `slot` */
    EXPR_FOR,   /* a clause: `slot` runs over the operand. For a product, that has each range's two ends */
    EXPR_IF,    /* a clause */
    EXPR_CALL,  /* of `body`, with the operands in the slots from `slot` on */
    EXPR_RECUR  /* the same, of the function whose body this is in */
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
    bool list; /* it gives a list, as a pointer_num() to a struct nums */
    num number;
    size_t slot; /* of a variable */
    struct expr *operands, *next;
    size_t height; /* 1 for a leaf */
    size_t slots;  /* one more than the highest that it reads, apart from its own variables */
    const struct expr *body;
    const char *name; /* of a function, or of a loop's variable */
};

enum { MOST_ITEMS = 10000000 }; /* in a list */

static inline const struct nums *list_of(num list) { return num_pointer(list); }
num list_new(struct env *env, const num *at, size_t count); /* which shares the numbers */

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

/* A copy of one node, with its height and slots worked out. */
struct expr *expr_made(struct arena *arena, struct expr expr);

/* Trees in the scratch arena, which may share their operands. expr_linked() gives an item for a list. */
struct expr *expr_number(struct env *env, num number);
struct expr *expr_variable(struct env *env, size_t slot);
struct expr *expr_linked(struct env *env, const struct expr *expr, enum op joined, struct expr *next);
struct expr *expr_joined(struct env *env, const struct expr *left, enum op op, const struct expr *right);

/* A whole copy, with chains made lists. Where `values` has one for a variable's slot, that takes its place.
 */
struct expr *expr_copy(struct arena *arena, const struct expr *expr, const struct expr *const *values);

/* Whether it has nothing that only the exact evaluator takes. */
bool expr_is_plain(const struct expr *expr);

bool expr_equal(const struct expr *a, const struct expr *b);
bool expr_uses(const struct expr *expr, enum op op); /* of two numbers */
bool expr_reads(const struct expr *expr, size_t slot);

/* The exact value. What has none, such as a division by zero, is bad input. */
num expr_value(struct env *env, const struct expr *expr, const num *variables);

#endif
