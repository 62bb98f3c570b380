/* Expressions at any size. This is their definition, and what the evaluator on words falls back on. */
#include <string.h>

#include "rule/exact.h"
#include "text/scan.h"

static bool is_negative(num a) { return num_lt(a, NUM(0)); }

static num from_zero(struct env *env, num a, const char *what) {
    if (is_negative(a)) env_fail(env, NIMBER_BAD_INPUT, _("%s is negative"), what);
    return a;
}

static _Noreturn void too_long(struct env *env) {
    env_fail(env, NIMBER_TOO_LARGE, _("a number has more than 1,000,000 digits, which is the limit"));
}

static num power(struct env *env, num base, num exponent) {
    from_zero(env, exponent, _("an exponent"));
    if (num_bit_length(base) <= 1)
        return num_power(env, base, num_is(exponent, 0) ? 0 : 2 - num_bit(exponent, 0));
    /* The power has at least this many bits, and at most twice as many. */
    if (num_lt(NUM(MAX_BITS), num_mul(env, NUM(num_bit_length(base) - 1), exponent))) too_long(env);
    return num_power(env, base, exponent.bits);
}

static num shift_right(struct env *env, num a, num count) {
    return num_div(env, a, num_power(env, NUM(2), num_min(count, NUM(num_bit_length(a))).bits));
}

static num digit(struct env *env, num a, num place) {
    if (num_le(NUM(num_bit_length(a) / 3 + 1), place)) return NUM(0);
    return num_mod(env, num_div(env, num_distance(env, a, NUM(0)), num_power(env, NUM(10), place.bits)),
                   NUM(10));
}

num operate_exactly(struct env *env, enum op op, num a, num b) {
    switch (op) {
    case OP_ADD: return num_add(env, a, b);
    case OP_SUB: return num_sub(env, a, b);
    case OP_MUL: return num_mul(env, a, b);
    case OP_DIV: return num_div(env, a, b);
    case OP_MOD: return num_mod(env, a, b);
    case OP_POWER: return power(env, a, b);
    case OP_BIT_AND: return num_operate(env, NUM_AND, a, b);
    case OP_BIT_OR: return num_operate(env, NUM_OR, a, b);
    case OP_XOR: return num_xor(env, a, b);
    case OP_SHIFT_LEFT:
        from_zero(env, b, _("a shift"));
        return num_is(a, 0) ? a : num_mul(env, a, power(env, NUM(2), b));
    case OP_SHIFT_RIGHT: return shift_right(env, a, from_zero(env, b, _("a shift")));
    case OP_MIN: return num_min(a, b);
    case OP_MAX: return num_max(a, b);
    case OP_GCD: return num_operate(env, NUM_GCD, a, b);
    case OP_DIGIT: return digit(env, a, from_zero(env, b, _("the place of a digit")));
    case OP_LESS: return NUM(num_lt(a, b));
    case OP_AT_MOST: return NUM(num_le(a, b));
    case OP_GREATER: return NUM(num_lt(b, a));
    case OP_AT_LEAST: return NUM(num_le(b, a));
    case OP_EQUAL: return NUM(num_eq(a, b));
    default: return NUM(!num_eq(a, b));
    }
}

static num unary(struct env *env, enum op op, num a) {
    switch (op) {
    case OP_NEGATE: return num_sub(env, NUM(0), a);
    case OP_NOT: return NUM(num_is(a, 0));
    case OP_TRUTH: return NUM(!num_is(a, 0));
    case OP_ABS: return num_distance(env, a, NUM(0));
    case OP_ISQRT: return num_isqrt(env, from_zero(env, a, _("the argument of isqrt")));
    case OP_POPCOUNT: return NUM(num_popcount(a));
    case OP_CTZ:
        if (num_is(a, 0)) env_fail(env, NIMBER_BAD_INPUT, _("ctz(0) has no value"));
        return NUM(num_trailing_zeros(a));
    case OP_BITLEN: return NUM(num_bit_length(a));
    case OP_ISPRIME: return NUM(num_is_prime(env, a));
    default: return NUM(strlen(num_text(env, a)) - is_negative(a));
    }
}

num frame_value(const struct frame *frame, const struct expr *expr) {
    if (expr->kind == EXPR_NUMBER) return expr->number;
    if (expr->kind == EXPR_VARIABLE) return frame->variables[expr->slot];
    if (expr->kind > EXPR_CHOICE) return compound_value(frame, expr);
    struct env *env = frame->env;
    const struct expr *operand = expr->operands;
    num value = frame_value(frame, operand);
    if (expr->kind == EXPR_UNARY) return unary(env, expr->op, value);
    if (expr->kind == EXPR_CHOICE)
        return frame_value(frame, num_is(value, 0) ? operand->next->next : operand->next);
    while ((operand = operand->next)) {
        if (expr->kind == (num_is(value, 0) ? EXPR_AND : EXPR_OR)) break;
        num next = frame_value(frame, operand);
        if (expr->kind == EXPR_COMPARE && num_is(operate_exactly(env, operand->joined, value, next), 0))
            return NUM(0);
        value = expr->kind == EXPR_FOLD ? operate_exactly(env, operand->joined, value, next) : next;
        if (!num_small(value) && has_too_many_digits(env, value)) too_long(env);
        env_tick(env, 4);
    }
    return expr->kind == EXPR_COMPARE ? NUM(1) : value;
}

num expr_value(struct env *env, const struct expr *expr, const num *variables) {
    return frame_value(&(struct frame){env, (num *)variables, NULL, 0}, expr);
}
