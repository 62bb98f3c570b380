/* Zeckendorf sums by divide and conquer, with no table of Fibonacci numbers.
 *
 * Raising every index of h by 1 gives floor((h + 1) phi) - 1, and since F(i + m) = F(m) F(i + 1) +
 * F(m - 1) F(i), raising them by m takes two more products. So n splits at any index for the price of a few
 * multiplications: its high terms are the largest h that, raised by m, is at most n. */
#include "games/golden.h"

enum { WORD_TERMS = 94 }; /* F(93) is the last below 2^64 */

num golden_floor(struct env *env, num k) {
    return num_half(env, num_add(env, k, num_isqrt(env, num_mul(env, NUM(5), num_square(env, k)))));
}

num fibonacci_number(struct env *env, size_t index) {
    num before = NUM(1), number = NUM(0);
    if (index >= WORD_TERMS - 1) return num_fibonacci(env, index, &before);
    while (index--) {
        num sum = NUM(before.bits + number.bits);
        before = number;
        number = sum;
    }
    return number;
}

static num raised(struct env *env, num h, num f_m, num f_before) {
    num by_one = num_dec(env, golden_floor(env, num_inc(env, h)));
    return num_add(env, num_mul(env, f_m, by_one), num_mul(env, f_before, h));
}

/* Returns the sum of the terms up to index m + 1; the others, lowered by m, go to *high. */
static num split(struct env *env, num n, size_t m, num *high) {
    num f_before, f_m = num_fibonacci(env, m, &f_before);
    /* phi^-m = |F(m + 1) - F(m) phi|, so this is within 1 of n / phi^m, which is within 2 of the answer. */
    num h = num_distance(env, num_mul(env, n, num_add(env, f_m, f_before)),
                         golden_floor(env, num_mul(env, n, f_m)));
    num whole = raised(env, h, f_m, f_before);
    while (num_lt(n, whole)) {
        h = num_dec(env, h);
        whole = raised(env, h, f_m, f_before);
    }
    for (num more; num_le(more = raised(env, num_inc(env, h), f_m, f_before), n); whole = more)
        h = num_inc(env, h);
    *high = h;
    return num_sub(env, n, whole);
}

static void add_word_terms(uint64_t n, size_t raise, struct zeckendorf *terms, size_t wanted) {
    uint64_t before = 1, number = 1;
    size_t index = 2, falling[WORD_TERMS / 2], count = 0;
    for (; number <= n; index++) {
        number += before;
        before = number - before;
    }
    for (; n; index--) {
        if (number <= n) {
            n -= number;
            falling[count++] = index;
        }
        before = number - before;
        number -= before;
    }
    while (count && terms->count < wanted) terms->at[terms->count++] = falling[--count] + raise;
}

/* Adds the terms of n, raised, until there are `wanted`. Each level halves the number. */
static void add_terms(struct env *env, num n, size_t raise, struct zeckendorf *terms, size_t wanted) {
    if (terms->count == wanted) return;
    if (num_small(n)) {
        add_word_terms(n.bits, raise, terms, wanted);
        return;
    }
    struct mark mark = arena_mark(&env->scratch);
    size_t m = num_bit_length(n) * 72 / 100; /* half the top index, as 1 / log2(phi) is 1.44 */
    num high, low = split(env, n, m, &high);
    add_terms(env, low, raise, terms, wanted);
    add_terms(env, high, raise + m, terms, wanted);
    arena_release(&env->scratch, mark);
}

struct zeckendorf zeckendorf_terms(struct env *env, num n) {
    size_t most = num_bit_length(n) + 1;
    struct zeckendorf terms = {arena_array(&env->scratch, most, sizeof *terms.at), 0};
    add_terms(env, n, 0, &terms, most);
    return terms;
}

num fibonacci_ceiling(struct env *env, num n) {
    struct zeckendorf below = zeckendorf_terms(env, num_dec(env, n));
    return fibonacci_number(env, below.count ? below.at[below.count - 1] + 1 : 2);
}

size_t zeckendorf_least(struct env *env, num n) {
    size_t least = 0;
    add_terms(env, n, 0, &(struct zeckendorf){&least, 0}, 1);
    return least;
}

num zeckendorf_tail(struct env *env, num n, size_t index) {
    num high, sum = NUM(0);
    if (!num_small(n)) return split(env, n, index - 1, &high);
    struct zeckendorf terms = zeckendorf_terms(env, n);
    for (size_t i = 0; i < terms.count && terms.at[i] <= index; i++)
        sum = num_add(env, sum, fibonacci_number(env, terms.at[i]));
    return sum;
}
