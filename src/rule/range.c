/* Interval arithmetic on expressions. */
#include "rule/print.h"

static num negated(struct env *env, num a) { return num_sub(env, NUM(0), a); }

static num magnitude(struct env *env, struct range range) {
    return num_max(range.high, negated(env, range.low));
}

static struct range spanning(struct range a, struct range b) {
    return (struct range){num_min(a.low, b.low), num_max(a.high, b.high), a.fits && b.fits};
}

static struct range product(struct env *env, struct range a, struct range b) {
    num ends[] = {num_mul(env, a.low, b.low), num_mul(env, a.low, b.high), num_mul(env, a.high, b.low),
                  num_mul(env, a.high, b.high)};
    return (struct range){num_min(num_min(ends[0], ends[1]), num_min(ends[2], ends[3])),
                          num_max(num_max(ends[0], ends[1]), num_max(ends[2], ends[3])), true};
}

static struct range power(struct env *env, struct range base, struct range exponent) {
    if (num_lt(NUM(64), exponent.high) || !base.fits)
        return (struct range){negated(env, NUM(1)), NUM(INT64_MAX), false};
    num most = num_power(env, num_max(magnitude(env, base), NUM(1)), num_max(exponent.high, NUM(0)).bits);
    bool even = num_eq(exponent.low, exponent.high) && !num_bit(exponent.high, 0);
    return (struct range){even || num_le(NUM(0), base.low) ? NUM(0) : negated(env, most), most, true};
}

static struct range binary(struct env *env, enum op op, struct range a, struct range b) {
    bool natural = num_le(NUM(0), a.low) && num_le(NUM(0), b.low);
    num most = magnitude(env, a);
    switch (op) {
    case OP_ADD: return (struct range){num_add(env, a.low, b.low), num_add(env, a.high, b.high), true};
    case OP_SUB: return (struct range){num_sub(env, a.low, b.high), num_sub(env, a.high, b.low), true};
    case OP_MUL: return product(env, a, b);
    case OP_POWER: return power(env, a, b);
    case OP_MIN:
    case OP_MAX: return spanning(a, b);
    case OP_DIV: return (struct range){natural ? NUM(0) : negated(env, most), most, true};
    case OP_MOD: return (struct range){num_min(b.low, NUM(0)), num_max(b.high, NUM(0)), true};
    default: /* on bits */
        most = num_dec(env, num_power(env, NUM(2), num_bit_length(num_max(most, magnitude(env, b)))));
        return (struct range){natural ? NUM(0) : negated(env, num_inc(env, most)), most, true};
    }
}

static struct range unary(struct env *env, enum op op, struct range a) {
    switch (op) {
    case OP_NEGATE: return (struct range){negated(env, a.high), negated(env, a.low), true};
    case OP_ABS: return (struct range){NUM(0), magnitude(env, a), true};
    case OP_ISQRT: return (struct range){NUM(0), num_isqrt(env, magnitude(env, a)), true};
    default:
        return (struct range){NUM(0),
                              NUM(num_bit_length(magnitude(env, a)) + (op <= OP_TRUTH) -
                                  (op == OP_CTZ && !num_is(magnitude(env, a), 0))),
                              true};
    }
}

static struct range checked(struct env *env, struct range range, bool fits) {
    range.fits = range.fits && fits && num_small(magnitude(env, range));
    return range;
}

struct range fold_range(struct env *env, const struct expr *fold, const struct expr *end, num top) {
    struct range range = expr_range(env, fold->operands, top);
    for (const struct expr *operand = fold->operands->next; operand != end; operand = operand->next) {
        struct range next = expr_range(env, operand, top);
        range = checked(env, binary(env, operand->joined, range, next), range.fits && next.fits);
    }
    return range;
}

struct range expr_range(struct env *env, const struct expr *expr, num top) {
    if (expr->kind == EXPR_NUMBER)
        return checked(env, (struct range){expr->number, expr->number, true}, true);
    if (expr->kind == EXPR_VARIABLE) return (struct range){NUM(0), top, true};
    if (expr->kind == EXPR_FOLD) return fold_range(env, expr, NULL, top);
    struct range range = expr_range(env, expr->operands, top);
    if (expr->kind == EXPR_UNARY) return checked(env, unary(env, expr->op, range), range.fits);
    for (const struct expr *operand = expr->operands->next; operand; operand = operand->next)
        range = spanning(range, expr_range(env, operand, top));
    return expr->kind == EXPR_COMPARE ? (struct range){NUM(0), NUM(1), range.fits} : range;
}
