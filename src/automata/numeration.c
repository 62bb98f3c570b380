/* A number's digits are the greedy ones: each place takes as much as it can. */
#include "automata/numeration.h"

#include "base/text.h"

#define BASE(p)                                                                                              \
    { N_("base"), p, 0, p, p }
#define PELL_TYPE(p)                                                                                         \
    { N_("Pell type"), p, 1, (p) + 1, (p) + 1 }
#define FRAENKEL(p, q)                                                                                       \
    { N_("Fraenkel"), p, q, (p) + 1, (p) + 1 }

/* clang-format off */
const struct numeration numerations[NUMERATIONS] = {
    {N_("binary"), 2, 0, 2, 2}, {N_("Zeckendorf"), 1, 1, 2, 2}, BASE(3), PELL_TYPE(2), {N_("Pell"), 2, 1, 2, 3},
    PELL_TYPE(3), PELL_TYPE(4), BASE(4), BASE(5), BASE(6), BASE(7), BASE(8), BASE(9), BASE(10),
    FRAENKEL(2, 2), FRAENKEL(3, 2), FRAENKEL(3, 3)};
/* clang-format on */

const char *numeration_name(struct env *env, const struct numeration *numeration, bool translated) {
    const char *family = translated ? _(numeration->family) : numeration->family;
    unsigned p = numeration->p, q = numeration->q, second = numeration->second, third = p * second + q;
    if (is_binary(numeration)) return family;
    return q ? format(env, "%s 1,%u,%u,%u", family, second, third, p * third + q * second)
             : format(env, "%s %u", family, p);
}

enum { PLACE, ABOVE, REST, KEPT };

struct digits digits_of(struct env *env, const struct numeration *numeration, num number) {
    size_t bits = num_bit_length(number);
    struct digits digits = {arena_alloc(&env->scratch, 2 * bits + 1), 0};
    if (is_binary(numeration)) {
        for (; digits.count < bits; digits.count++) digits.at[digits.count] = num_bit(number, digits.count);
        return digits;
    }
    struct mark mark = arena_mark(&env->scratch);
    num p = NUM(numeration->p), q = NUM(numeration->q), at[KEPT] = {NUM(1), NUM(numeration->second), number};
    for (digits.count = bits > 0; num_le(at[ABOVE], number); digits.count++) {
        num next = num_add(env, num_mul(env, p, at[ABOVE]), num_mul(env, q, at[PLACE]));
        at[PLACE] = at[ABOVE];
        at[ABOVE] = next;
        nums_carry(env, mark, at, REST);
    }
    for (size_t place = digits.count; place--;) {
        num digit = num_div(env, at[REST], at[PLACE]),
            below = numeration->q ? num_div(env, num_sub(env, at[ABOVE], num_mul(env, p, at[PLACE])), q)
                                  : num_div(env, at[PLACE], p);
        digits.at[place] = (uint8_t)digit.bits;
        at[REST] = num_sub(env, at[REST], num_mul(env, digit, at[PLACE]));
        at[ABOVE] = at[PLACE];
        at[PLACE] = below;
        nums_carry(env, mark, at, KEPT);
    }
    arena_release(&env->scratch, mark);
    return digits;
}

num digits_value(struct env *env, const struct numeration *numeration, struct digits digits) {
    if (is_binary(numeration)) {
        uint64_t *words = arena_array(&env->scratch, digits.count / 64 + 1, sizeof *words);
        for (size_t place = 0; place < digits.count; place++)
            words[place / 64] |= (uint64_t)digits.at[place] << place % 64;
        return num_from_words(env, words, digits.count / 64 + 1);
    }
    struct mark mark = arena_mark(&env->scratch);
    num prefix[2] = {NUM(0), NUM(0)};
    for (size_t place = digits.count; place--;) {
        num y = num_add(env, prefix[0], num_mul(env, NUM(numeration->p), prefix[1]));
        prefix[0] = num_add(env, num_mul(env, NUM(numeration->q), prefix[1]), NUM(digits.at[place]));
        prefix[1] = y;
        nums_carry(env, mark, prefix, 2);
    }
    return num_add(env, prefix[0], num_mul(env, prefix[1], NUM(numeration->second)));
}
