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
