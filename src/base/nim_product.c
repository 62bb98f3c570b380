/* With F = 2^(2^k), the nimbers below F make a field, F times any of them is the ordinary product, and F
 * times F is F xor F/2. So numbers are multiplied by their halves, in Karatsuba's way. */
#include "base/nim_product.h"

/* Both are below 2^bits, and `bits` is a power of two. */
static uint64_t word_product(uint64_t a, uint64_t b, unsigned bits) {
    if (a < 2 || b < 2) return a * b;
    unsigned half = bits / 2;
    uint64_t mask = ((uint64_t)1 << half) - 1, low = word_product(a & mask, b & mask, half),
             both = word_product((a ^ a >> half) & mask, (b ^ b >> half) & mask, half),
             high = word_product(a >> half, b >> half, half);
    return (both ^ low) << half ^ low ^ word_product(high, mask / 2 + 1, half);
}

num nim_product(struct env *env, num a, num b) {
    uint64_t words[2];
    if (num_lt(num_min(a, b), NUM(2))) return num_mul(env, a, b);
    env_tick(env, num_bit_length(a) * num_bit_length(b) / 4 % FUEL);
    if (num_to_u64(a, &words[0]) && num_to_u64(b, &words[1]))
        return num_from_u64(env, word_product(words[0], words[1], 64));
    size_t half = 64;
    while (2 * half < num_bit_length(num_max(a, b))) half *= 2;
    num base = num_power(env, NUM(2), half), a_high = num_div(env, a, base), a_low = num_mod(env, a, base),
        b_high = num_div(env, b, base), b_low = num_mod(env, b, base), low = nim_product(env, a_low, b_low),
        both = nim_product(env, num_xor(env, a_high, a_low), num_xor(env, b_high, b_low)),
        carried = nim_product(env, nim_product(env, a_high, b_high), num_half(env, base));
    return num_xor(env, num_mul(env, num_xor(env, both, low), base), num_xor(env, low, carried));
}

/* The largest F that is at most the number, which is at least 2. */
static num field_below(struct env *env, num a) {
    size_t bits = 1;
    while (2 * bits < num_bit_length(a)) bits *= 2;
    return num_power(env, NUM(2), bits);
}

/* A number times its conjugate, which has F + 1 in the place of F, lies in the smaller field. */
static num nim_quotient(struct env *env, num a, num divisor) {
    while (num_lt(NUM(1), divisor)) {
        num conjugate = num_xor(env, divisor, num_div(env, divisor, field_below(env, divisor)));
        a = nim_product(env, a, conjugate);
        divisor = nim_product(env, divisor, conjugate);
    }
    return a;
}

/* The x with x x + c x = y, for c of 0 or 1. That is linear, and takes bit k + c to a number whose highest is
 * k. */
static num nim_root(struct env *env, num y, unsigned c) {
    num at[2] = {NUM(0), y};
    for (struct mark mark = arena_mark(&env->scratch); !num_is(at[1], 0); nums_carry(env, mark, at, 2)) {
        num bit = num_power(env, NUM(2), num_bit_length(at[1]) - 1 + c);
        at[0] = num_xor(env, at[0], bit);
        at[1] = num_xor(env, at[1], nim_product(env, bit, num_xor(env, bit, NUM(c))));
    }
    return at[0];
}

/* With u = u1 F + u0 and w = w1 F + w0, the high halves are chosen. Then the sum and the product of u1 w0 and
 * u0 w1 are known, and half of such quadratics have their roots below F. */
static void factor_evenly(struct env *env, const num high[2], num field, num product, num factors[2]) {
    for (num turn = NUM(0);; turn = num_inc(env, turn)) {
        num u = num_add(env, high[0], num_mod(env, turn, high[0])),
            w = num_add(env, high[1], num_mod(env, num_div(env, turn, high[0]), high[1])),
            both = nim_product(env, u, w), sum = num_xor(env, num_div(env, product, field), both),
            low = num_xor(env, num_mod(env, product, field), nim_product(env, both, num_half(env, field))),
            known = nim_product(env, both, low),
            root = num_is(sum, 0)
                       ? nim_root(env, known, 0)
                       : nim_product(env, sum,
                                     nim_root(env, nim_quotient(env, known, nim_product(env, sum, sum)), 1));
        if (num_le(field, root)) continue;
        factors[0] = num_add(env, num_mul(env, u, field), nim_quotient(env, root, w));
        factors[1] = num_add(env, num_mul(env, w, field), nim_quotient(env, num_xor(env, root, sum), u));
        return;
    }
}

/* The same as nim_factors(), for two powers of 2. */
static void factor_bits(struct env *env, const num bits[2], num product, num factors[2]) {
    size_t large = num_lt(bits[0], bits[1]);
    if (num_is(bits[!large], 1)) {
        factors[large] = product;
        factors[!large] = NUM(1);
        return;
    }
    num field = field_below(env, bits[large]), high[2] = {bits[0], bits[1]};
    high[large] = num_div(env, bits[large], field);
    if (num_le(field, bits[!large])) {
        high[!large] = num_div(env, bits[!large], field);
        factor_evenly(env, high, field, product, factors);
        return;
    }
    factor_bits(env, high, num_div(env, product, field), factors);
    factors[large] = num_add(env, num_mul(env, factors[large], field),
                             nim_quotient(env, num_mod(env, product, field), factors[!large]));
}

/* One bit of the number, whose product with `other` has the bit at `place`, as that of the whole has. */
static num bit_that_gives(struct env *env, num a, num other, size_t place) {
    while (num_popcount(a) > 1) {
        num low = num_mod(env, a, num_power(env, NUM(2), (num_bit_length(a) + num_trailing_zeros(a)) / 2));
        a = num_bit(nim_product(env, low, other), place) ? low : num_xor(env, a, low);
    }
    return a;
}

void nim_factors(struct env *env, num a, num b, num product, num factors[2]) {
    size_t place = num_bit_length(product) - 1;
    a = bit_that_gives(env, a, b, place);
    factor_bits(env, (num[]){a, bit_that_gives(env, b, a, place)}, product, factors);
}
