/* Where usual solutions break: heaps of 1, on which misere play turns; the ends of the ranges; neighbouring
 * Fibonacci numbers, whose ratio is nearer the golden one than floating point can tell; and word sizes. */
#include "solve/sample/sampler.h"

enum anchor { ONE, LOW, HIGH, FIBONACCI, FIBONACCI_BEFORE, WORD_31, WORD_32, WORD_53, WORD_63, TOP_BIT };

struct mark_near {
    enum anchor anchor;
    int offset;
};

/* The last number may differ from the others. */
static const struct {
    struct mark_near most, last;
} cases[EDGE_CASES] = {{{ONE, 0}, {ONE, 0}},
                       {{FIBONACCI_BEFORE, 0}, {FIBONACCI, 0}},
                       {{FIBONACCI_BEFORE, -1}, {FIBONACCI, -1}},
                       {{HIGH, 0}, {HIGH, 0}},
                       {{LOW, 0}, {LOW, 0}},
                       {{ONE, 0}, {ONE, 1}},
                       {{ONE, 0}, {ONE, -1}},
                       {{FIBONACCI_BEFORE, 0}, {FIBONACCI, -1}},
                       {{FIBONACCI_BEFORE, 0}, {FIBONACCI, 1}},
                       {{LOW, 0}, {HIGH, 0}},
                       {{HIGH, 0}, {LOW, 0}},
                       {{HIGH, 0}, {HIGH, -1}},
                       {{FIBONACCI, 0}, {FIBONACCI_BEFORE, 0}},
                       {{FIBONACCI, -1}, {FIBONACCI_BEFORE, -1}},
                       {{TOP_BIT, -1}, {TOP_BIT, 0}},
                       {{ONE, 0}, {HIGH, 0}},
                       {{WORD_32, 0}, {WORD_32, 0}},
                       {{WORD_31, -1}, {WORD_31, 0}},
                       {{WORD_53, 0}, {WORD_53, 1}},
                       {{WORD_63, -1}, {WORD_63, 0}},
                       {{ONE, 1}, {ONE, 1}}};

static num fibonacci_within(struct env *env, num most, bool before) {
    num earlier;
    size_t index = num_bit_length(most) * 14405 / 10000 + 3; /* log 2 / log phi is 1.44042... */
    num later = num_fibonacci(env, index, &earlier);
    while (num_lt(most, later) && !num_is(earlier, 0)) {
        num step = num_sub(env, later, earlier);
        later = earlier;
        earlier = step;
    }
    return before ? earlier : later;
}

static num anchor_value(struct env *env, struct box box, size_t i, enum anchor anchor) {
    static const unsigned bits[] = {[WORD_31] = 31, [WORD_32] = 32, [WORD_53] = 53, [WORD_63] = 63};
    switch (anchor) {
    case ONE: return NUM(1);
    case LOW: return box.low[i];
    case HIGH: return box.high[i];
    case TOP_BIT: return num_power(env, NUM(2), num_bit_length(num_half(env, box.high[i])));
    case FIBONACCI:
    case FIBONACCI_BEFORE:
        return fibonacci_within(env, num_max(box.high[0], box.high[box.count - 1]),
                                anchor == FIBONACCI_BEFORE);
    default: return num_power(env, NUM(2), bits[anchor]);
    }
}

void edge_case(struct env *env, struct box box, size_t index, num *at) {
    for (size_t i = 0; i < box.count; i++) {
        struct mark_near near = i + 1 < box.count ? cases[index].most : cases[index].last;
        num value = num_dec(env, num_add(env, anchor_value(env, box, i, near.anchor), NUM(near.offset + 1)));
        at[i] = num_max(box.low[i], num_min(value, box.high[i]));
        env_tick(env, 64);
    }
}
