/* Whole numbers of any size, passed by value.
 *
 * A number from 0 to 2^63 - 1 is its own `bits`. Any other points to immutable limbs, which new results
 * take from the scratch arena. Each number has one form, so a small one never equals a boxed one. */
#ifndef BASE_NUM_H
#define BASE_NUM_H

#include "base/env.h"

typedef struct {
    uint64_t bits;
} num;

struct nums {
    num *at;
    size_t count, room;
};

/* For a value known to be from 0 to 2^63 - 1. */
#define NUM(value) ((num){(uint64_t)(value)})

enum num_operation { NUM_ADD, NUM_SUB, NUM_MUL, NUM_DIV, NUM_MOD, NUM_XOR, NUM_AND, NUM_OR, NUM_GCD };
num num_operate(struct env *env, enum num_operation operation, num a, num b);
int num_compare_boxed(num a, num b);
num num_copy_boxed(struct arena *arena, num a);

static inline bool num_small(num a) { return !(a.bits >> 63); }
static inline bool num_is(num a, uint64_t small) { return a.bits == small; }
static inline bool both_small(num a, num b) { return !((a.bits | b.bits) >> 63); }

/* An aligned pointer as a small number, and back. */
static inline num pointer_num(const void *pointer) { return NUM((uintptr_t)pointer >> 1); }

static inline void *num_pointer(num a) {
    return (void *)(uintptr_t)(a.bits << 1); // NOLINT(performance-no-int-to-ptr)
}

/* For sizes and efforts: the number, or UINT64_MAX if it is not small. */
static inline uint64_t num_clamp(num a) { return num_small(a) ? a.bits : UINT64_MAX; }

/* For an index or a count. One that is not small gives more than any memory holds. */
static inline size_t num_size(num a) { return size_clamp(a.bits); }

static inline int num_compare(num a, num b) {
    return both_small(a, b) ? (a.bits > b.bits) - (a.bits < b.bits) : num_compare_boxed(a, b);
}

static inline bool num_eq(num a, num b) { return num_compare(a, b) == 0; }
static inline bool num_lt(num a, num b) { return num_compare(a, b) < 0; }
static inline bool num_le(num a, num b) { return num_compare(a, b) <= 0; }
static inline num num_min(num a, num b) { return num_lt(b, a) ? b : a; }
static inline num num_max(num a, num b) { return num_lt(a, b) ? b : a; }

static inline num num_add(struct env *env, num a, num b) {
    num sum = {a.bits + b.bits};
    return both_small(a, b) && num_small(sum) ? sum : num_operate(env, NUM_ADD, a, b);
}

static inline num num_sub(struct env *env, num a, num b) {
    return both_small(a, b) && a.bits >= b.bits ? NUM(a.bits - b.bits) : num_operate(env, NUM_SUB, a, b);
}

static inline num num_mul(struct env *env, num a, num b) {
    num product;
    bool fits = both_small(a, b) && !__builtin_mul_overflow(a.bits, b.bits, &product.bits);
    return fits && num_small(product) ? product : num_operate(env, NUM_MUL, a, b);
}

/* Division rounds down, and the remainder takes the divisor's sign. */
static inline num num_div(struct env *env, num a, num b) {
    return both_small(a, b) && b.bits ? NUM(a.bits / b.bits) : num_operate(env, NUM_DIV, a, b);
}

static inline num num_mod(struct env *env, num a, num b) {
    return both_small(a, b) && b.bits ? NUM(a.bits % b.bits) : num_operate(env, NUM_MOD, a, b);
}

static inline num num_xor(struct env *env, num a, num b) {
    return both_small(a, b) ? NUM(a.bits ^ b.bits) : num_operate(env, NUM_XOR, a, b);
}

static inline num num_inc(struct env *env, num a) { return num_add(env, a, NUM(1)); }
static inline num num_dec(struct env *env, num a) { return num_sub(env, a, NUM(1)); }
static inline num num_twice(struct env *env, num a) { return num_add(env, a, a); }
static inline num num_half(struct env *env, num a) { return num_div(env, a, NUM(2)); }
static inline num num_square(struct env *env, num a) { return num_mul(env, a, a); }

static inline num num_distance(struct env *env, num a, num b) {
    return num_lt(a, b) ? num_sub(env, b, a) : num_sub(env, a, b);
}

/* A copy that lives as long as `arena`. */
static inline num num_keep(struct arena *arena, num a) { return num_small(a) ? a : num_copy_boxed(arena, a); }

num num_from_u64(struct env *env, uint64_t value);
num num_from_words(struct env *env, const uint64_t *words, size_t count); /* the lowest first */
bool num_to_u64(num a, uint64_t *value);

/* `digits` must be nothing but decimal digits. */
num num_from_digits(struct env *env, const char *digits, size_t count);

/* Of the absolute value. */
size_t num_bit_length(num a);
bool num_bit(num a, size_t index);
size_t num_popcount(num a);
size_t num_trailing_zeros(num a); /* not of 0 */

num num_isqrt(struct env *env, num a);
num num_power(struct env *env, num base, uint64_t exponent);

/* These fail on what seems a prime past 2^64, where GMP's test is no longer known to be a proof. */
bool num_is_prime(struct env *env, num a);
num num_next_prime(struct env *env, num a);

/* F(index) and F(index - 1), with F(1) = F(2) = 1. */
num num_fibonacci(struct env *env, size_t index, num *before);

/* Decimal text in the scratch arena. num_brief() leaves out the middle of a long number. */
const char *num_text(struct env *env, num a);
const char *num_brief(struct env *env, num a);

/* A running xor of numbers from 0 up, in time linear in their sizes however they differ. Starts as zeros. */
struct xor_total {
    uint64_t small;
    void *limbs;
    size_t count, room;
};

void xor_total_add_boxed(struct env *env, struct xor_total *total, num a);
num xor_total_value(struct env *env, const struct xor_total *total);

static inline void xor_total_add(struct env *env, struct xor_total *total, num a) {
    if (num_small(a))
        total->small ^= a.bits;
    else
        xor_total_add_boxed(env, total, a);
}

/* Vectors of numbers, in the scratch arena unless one is named. */
num *nums_new(struct env *env, size_t count) __attribute__((returns_nonnull));
num *nums_keep(struct arena *arena, const num *at, size_t count);

/* Winds the scratch arena back to the mark, but keeps these numbers. Their array must lie outside that part.
 */
void nums_carry(struct env *env, struct mark mark, num *at, size_t count);

/* The same for an array within that part, which it moves. */
num *nums_ferry(struct env *env, struct mark mark, const num *at, size_t count);

/* A copy laid out in one block of nums_footprint() bytes. */
size_t nums_footprint(const num *at, size_t count);
num *nums_pack(void *block, const num *at, size_t count);

int nums_compare(const num *a, const num *b, size_t count);
uint64_t nums_hash(const num *at, size_t count, uint64_t seed);

/* Steele, Lea and Flood's SplitMix64. The state is the seed, at first. */
static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

/* Steps small numbers to the next of the same total, in dictionary order. From the place `rising` on, they
 * never fall. False after the last. */
bool next_split(num *const *at, size_t count, size_t rising);

/* Sorts records of `width` numbers: 1, 2 or 4. */
void nums_sort(struct env *env, num *at, size_t records, size_t width);

void num_free_registers(struct env *env);

#endif
