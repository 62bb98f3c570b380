/* Each operator becomes a loop of its own over the lanes, so the walk of the tree is paid once a block. What
 * does not read the varying slot is computed once. */
#include "rule/words.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { SIEVED = 1 << 20 };

bool word_of(struct env *env, num a, int64_t *word) {
    if (num_small(a) ? a.bits >> WORD_BITS : num_bit_length(a) > WORD_BITS) return false;
    *word = num_small(a) ? (int64_t)a.bits : -(int64_t)num_sub(env, NUM(0), a).bits;
    return true;
}

INLINE bool in_range(int64_t a) { return (uint64_t)a + (WORD_LIMIT - 1) < 2 * (uint64_t)WORD_LIMIT - 1; }
INLINE uint64_t magnitude(int64_t a) { return (uint64_t)(a < 0 ? -a : a); }

static size_t bit_length(int64_t a) { return a ? 64 - (size_t)__builtin_clzll(magnitude(a)) : 0; }

static bool power(int64_t base, int64_t exponent, int64_t *result) {
    for (*result = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 && __builtin_mul_overflow(*result, base, result)) return false;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return false;
    }
    return !exponent && in_range(*result);
}

static int64_t gcd(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return (int64_t)a;
}

static int64_t digit(uint64_t a, int64_t place) {
    for (; a && place > 0; place--) a /= 10;
    return (int64_t)(a % 10);
}

static int64_t digits(uint64_t a) {
    int64_t count = 1;
    while (a /= 10) count++;
    return count;
}

static bool is_prime(struct machine *machine, int64_t a) {
    machine->work += a < SIEVED ? 1 : 256;
    if (a >= SIEVED) return num_is_prime(machine->memory->env, NUM(a));
    if (!machine->composite) {
        bool *composite = machine->composite = arena_array(machine->memory, SIEVED, sizeof *composite);
        for (size_t prime = 2; prime * prime < SIEVED; prime++)
            for (size_t multiple = prime * prime; !composite[prime] && multiple < SIEVED; multiple += prime)
                composite[multiple] = true;
    }
    return a > 1 && !machine->composite[a];
}

/* A failed operation still leaves some word, which nothing then uses. */
INLINE bool operate(struct machine *machine, enum op op, int64_t a, int64_t b, int64_t *to) {
    switch (op) {
    case OP_ADD: return in_range(*to = a + b);
    case OP_SUB: return in_range(*to = a - b);
    case OP_MUL: return !__builtin_mul_overflow(a, b, to) && in_range(*to);
    case OP_DIV: return *to = b ? a / b - (a % b && (a ^ b) < 0) : 0, b;
    case OP_MOD: return *to = b ? a % b + (a % b && (a ^ b) < 0 ? b : 0) : 0, b;
    case OP_POWER: return power(a, b, to);
    case OP_BIT_AND: return in_range(*to = a & b);
    case OP_BIT_OR: return *to = a | b, true;
    case OP_XOR: return in_range(*to = a ^ b);
    case OP_SHIFT_LEFT:
        return (uint64_t)b < 62 && !__builtin_mul_overflow(a, (int64_t)1 << b, to) && in_range(*to);
    case OP_SHIFT_RIGHT: return *to = a >> ((uint64_t)b < 63 ? b : 63), b >= 0;
    case OP_MIN: return *to = a < b ? a : b, true;
    case OP_MAX: return *to = a < b ? b : a, true;
    case OP_GCD: return *to = gcd(magnitude(a), magnitude(b)), true;
    case OP_DIGIT: return *to = digit(magnitude(a), b), b >= 0;
    case OP_LESS: return *to = a < b, true;
    case OP_AT_MOST: return *to = a <= b, true;
    case OP_GREATER: return *to = a > b, true;
    case OP_AT_LEAST: return *to = a >= b, true;
    case OP_EQUAL: return *to = a == b, true;
    case OP_UNEQUAL: return *to = a != b, true;
    case OP_NEGATE: return *to = -a, true;
    case OP_NOT: return *to = !a, true;
    case OP_TRUTH: return *to = a != 0, true;
    case OP_ABS: return *to = (int64_t)magnitude(a), true;
    case OP_ISQRT: return *to = (int64_t)num_isqrt(machine->memory->env, NUM(magnitude(a))).bits, a >= 0;
    case OP_POPCOUNT: return *to = __builtin_popcountll(magnitude(a)), true;
    case OP_CTZ: return *to = a ? __builtin_ctzll(magnitude(a)) : 0, a;
    case OP_BITLEN: return *to = (int64_t)bit_length(a), true;
    case OP_ISPRIME: return *to = is_prime(machine, a), true;
    default: return *to = digits(magnitude(a)), true;
    }
}

static bool operate_once(struct machine *machine, enum op op, int64_t a, int64_t b, int64_t *to) {
    machine->work += 4;
    return operate(machine, op, a, b, to);
}

bool word_value(struct machine *machine, const struct expr *expr, int64_t *value) {
    if (expr->kind > EXPR_CHOICE) return false;
    if (expr->kind == EXPR_NUMBER) return word_of(machine->memory->env, expr->number, value);
    if (expr->kind == EXPR_VARIABLE) return in_range(*value = machine->variables[expr->slot]);
    const struct expr *operand = expr->operands;
    if (!word_value(machine, operand, value)) return false;
    if (expr->kind == EXPR_UNARY) return operate_once(machine, expr->op, *value, 0, value);
    if (expr->kind == EXPR_CHOICE)
        return word_value(machine, *value ? operand->next : operand->next->next, value);
    int64_t holds = 1;
    while (holds && (operand = operand->next) && expr->kind != (*value ? EXPR_OR : EXPR_AND)) {
        int64_t before = *value;
        if (!word_value(machine, operand, value)) return false;
        if (operand->joined &&
            !operate_once(machine, operand->joined, before, *value, expr->kind == EXPR_FOLD ? value : &holds))
            return false;
    }
    if (expr->kind == EXPR_COMPARE) *value = holds;
    return true;
}

/* One value for each lane, or with a step of 0, one for all. No magnitude has more than so many bits. */
struct column {
    const int64_t *at; /* NULL if the values cannot be had */
    size_t step, bits;
};

static const struct column no_column = {0};

static struct column computed(const int64_t *values, bool valid) {
    return (struct column){valid ? values : NULL, 1, WORD_BITS};
}

/* A bound that shows that the operation cannot overflow, or else more than WORD_BITS. */
static size_t bits_of_result(enum op op, struct column a, struct column b) {
    if (op == OP_MUL) return a.bits + b.bits;
    return op == OP_ADD || op == OP_SUB ? (a.bits > b.bits ? a.bits : b.bits) + 1 : SIZE_MAX;
}

INLINE bool step_of(struct machine *machine, enum op op, bool checked, int64_t a, int64_t b, int64_t *to) {
    if (checked) return operate(machine, op, a, b, to);
    *to = op == OP_MUL ? a * b : op == OP_ADD ? a + b : a - b;
    return true;
}

INLINE struct column operate_lanes(struct machine *machine, enum op op, bool checked, struct column a,
                                   struct column b, int64_t *to) {
    bool valid = true;
    int64_t left = *a.at, right = *b.at;
    size_t count = machine->count;
    if (a.step && b.step)
        for (size_t i = 0; i < count; i++) valid &= step_of(machine, op, checked, a.at[i], b.at[i], &to[i]);
    else if (a.step)
        for (size_t i = 0; i < count; i++) valid &= step_of(machine, op, checked, a.at[i], right, &to[i]);
    else
        for (size_t i = 0; i < count; i++) valid &= step_of(machine, op, checked, left, b.at[i], &to[i]);
    return checked ? computed(to, valid) : (struct column){to, 1, bits_of_result(op, a, b)};
}

/* The cheap operators get a loop in which the operator is a constant. */
static struct column operate_columns(struct machine *machine, enum op op, struct column a, struct column b,
                                     int64_t *to) {
    if (!a.at || !b.at) return no_column;
    if (!a.step && !b.step)
        return operate_once(machine, op, *a.at, *b.at, to) ? (struct column){to, 0, bit_length(*to)}
                                                           : no_column;
    machine->work += machine->count;
    if (bits_of_result(op, a, b) <= WORD_BITS) {
        if (op == OP_MUL) return operate_lanes(machine, OP_MUL, false, a, b, to);
        return op == OP_ADD ? operate_lanes(machine, OP_ADD, false, a, b, to)
                            : operate_lanes(machine, OP_SUB, false, a, b, to);
    }
    switch (op) {
    case OP_MOD: return operate_lanes(machine, OP_MOD, true, a, b, to);
    case OP_LESS: return operate_lanes(machine, OP_LESS, true, a, b, to);
    case OP_AT_MOST: return operate_lanes(machine, OP_AT_MOST, true, a, b, to);
    case OP_GREATER: return operate_lanes(machine, OP_GREATER, true, a, b, to);
    case OP_AT_LEAST: return operate_lanes(machine, OP_AT_LEAST, true, a, b, to);
    case OP_EQUAL: return operate_lanes(machine, OP_EQUAL, true, a, b, to);
    case OP_UNEQUAL: return operate_lanes(machine, OP_UNEQUAL, true, a, b, to);
    default: machine->work += 4 * machine->count; return operate_lanes(machine, op, true, a, b, to);
    }
}

static struct column column_of(struct machine *machine, const struct expr *expr, int64_t *room);

static bool spread(const struct machine *machine, struct column column, int64_t *to) {
    if (!column.at) return false;
    if (column.step && column.at != to) memcpy(to, column.at, machine->count * sizeof *to);
    for (size_t i = 0; !column.step && i < machine->count; i++) to[i] = *column.at;
    return true;
}

/* The column of the leaves, which have no use for it, holds each comparison after the first. */
static bool compare_columns(struct machine *machine, const struct expr *expr, int64_t (*spare)[LANES],
                            int64_t *values) {
    struct column before = column_of(machine, expr->operands, spare[0]);
    size_t side = 1;
    for (const struct expr *operand = expr->operands->next; operand; operand = operand->next, side = !side) {
        struct column next = column_of(machine, operand, spare[side]);
        int64_t *holds = operand == expr->operands->next ? values : machine->spare[0];
        if (!spread(machine, operate_columns(machine, operand->joined, before, next, holds), holds))
            return false;
        for (size_t i = 0; holds != values && i < machine->count; i++) values[i] &= holds[i];
        before = next;
    }
    return true;
}

/* Puts the operand's value in the lanes in which `tested` is, or is not, 0. */
static bool fill_where(struct machine *machine, const struct expr *operand, int64_t *spare,
                       const int64_t *tested, bool truth, int64_t *values) {
    size_t first = 0;
    while (first < machine->count && (tested[first] != 0) != truth) first++;
    if (first == machine->count) return true;
    struct column column = column_of(machine, operand, spare);
    for (size_t i = first; column.at && i < machine->count; i++)
        values[i] = (tested[i] != 0) == truth ? column.at[i * column.step] : values[i];
    machine->work += machine->count;
    return column.at;
}

/* The values, in `room` unless they stand somewhere already. */
static struct column column_of(struct machine *machine, const struct expr *expr, int64_t *room) {
    if (expr->slots <= machine->varying)
        return word_value(machine, expr, room) ? (struct column){room, 0, bit_length(*room)} : no_column;
    if (expr->kind > EXPR_CHOICE) return no_column;
    if (expr->kind == EXPR_VARIABLE) /* the lanes rise */
        return (struct column){machine->lanes, 1,
                               bit_length((int64_t)(magnitude(*machine->lanes) |
                                                    magnitude(machine->lanes[machine->count - 1])))};
    int64_t(*spare)[LANES] = machine->spare + 2 * (expr->height - 1);
    if (expr->kind == EXPR_COMPARE) return computed(room, compare_columns(machine, expr, spare, room));
    const struct expr *operand = expr->operands;
    struct column column = column_of(machine, operand, spare[0]);
    if (expr->kind == EXPR_UNARY) return operate_columns(machine, expr->op, column, column, room);
    if (expr->kind == EXPR_CHOICE)
        return computed(room, spread(machine, column, spare[0]) &&
                                  fill_where(machine, operand->next, spare[1], spare[0], true, room) &&
                                  fill_where(machine, operand->next->next, spare[1], spare[0], false, room));
    if (expr->kind != EXPR_FOLD) column = computed(room, spread(machine, column, room));
    while (column.at && (operand = operand->next))
        column =
            expr->kind == EXPR_FOLD
                ? operate_columns(machine, operand->joined, column, column_of(machine, operand, spare[1]),
                                  room)
                : computed(room, fill_where(machine, operand, spare[1], room, expr->kind == EXPR_AND, room));
    return column;
}

bool words_value(struct machine *machine, const struct expr *expr, int64_t *values) {
    return spread(machine, column_of(machine, expr, values), values);
}
