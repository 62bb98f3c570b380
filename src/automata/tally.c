/* Counting by digits. Prefixes are in one class if they reach the same state, and the same numbers in them
 * still follow an end of their range. Each class has its count, and its sum as a prefix x U(j) + y U(j+1). */
#include "automata/builder.h"

enum { COUNT, SUM_X, SUM_Y, TOTALS, AT_LOW = 1, AT_HIGH = 2 };

struct counter {
    struct workshop shop;
    const struct dfa *dfa;
    size_t ranges, summed;
    uint32_t worths[MOST_TRACKS];
    struct digits low[MOST_TRACKS], high[MOST_TRACKS];
    struct nums classes; /* each is its state, the ends that it follows, and its totals */
};

/* The ends that are still followed after the letter; NO_STATE if it leaves a range. */
static uint32_t ends_after(const struct counter *counter, uint32_t ends, uint32_t letter, size_t place) {
    for (size_t i = 0; i < counter->ranges; i++) {
        unsigned digit = letter / counter->worths[i] % counter->dfa->numeration->digits, own = ends >> 2 * i,
                 low = digit_at(counter->low[i], place), high = digit_at(counter->high[i], place);
        if ((own & AT_LOW && digit < low) || (own & AT_HIGH && digit > high)) return NO_STATE;
        ends &= ~((uint32_t)((digit != low) * AT_LOW | (digit != high) * AT_HIGH) << 2 * i);
    }
    return ends;
}

static void add_prefixes(const struct counter *counter, const num *from, unsigned digit, num *to) {
    struct env *env = counter->shop.env;
    const struct numeration *numeration = counter->dfa->numeration;
    num x = num_add(env, num_mul(env, NUM(numeration->q), from[SUM_Y]),
                    num_mul(env, NUM(digit), from[COUNT])),
        y = num_add(env, from[SUM_X], num_mul(env, NUM(numeration->p), from[SUM_Y]));
    to[COUNT] = num_add(env, to[COUNT], from[COUNT]);
    to[SUM_X] = num_add(env, to[SUM_X], x);
    to[SUM_Y] = num_add(env, to[SUM_Y], y);
}

static void read_place(struct counter *counter, size_t place) {
    struct env *env = counter->shop.env;
    const struct dfa *dfa = counter->dfa;
    struct builder known = builder_new(&counter->shop, 0);
    struct nums next = {0};
    for (const num *group = counter->classes.at; group < END_OF(counter->classes); group += 2 + TOTALS) {
        for (uint32_t letter = 0; letter < dfa->letters; letter++) {
            uint32_t key[2] = {dfa_step(dfa, (uint32_t)group[0].bits, letter)};
            if (key[0] == dfa->dead ||
                (key[1] = ends_after(counter, (uint32_t)group[1].bits, letter, place)) == NO_STATE)
                continue;
            size_t at = (size_t)builder_state(&known, key, 2) * (2 + TOTALS);
            for (size_t i = 0; !next.at || next.count < at + 2 + TOTALS; i++)
                PUSH(&env->scratch, &next, NUM(i < 2 ? key[i] : 0));
            add_prefixes(counter, group + 2,
                         dfa->tracks & track(counter->summed) ? letter_digit(dfa, letter, counter->summed)
                                                              : 0,
                         next.at + at + 2);
        }
        env_tick(env, (size_t)16 * dfa->letters);
    }
    counter->classes = next;
}

struct tally dfa_tally(struct env *env, const struct dfa *dfa, tracks bounded, const num *low,
                       const num *high, size_t summed) {
    struct counter counter = {{env, dfa->numeration, MANY_STATES}, dfa, .summed = summed};
    size_t length = 0;
    FOR_EACH_TRACK (variable, bounded) {
        size_t i = counter.ranges++;
        counter.worths[i] = letter_place(dfa, variable);
        counter.low[i] = digits_of(env, dfa->numeration, low[variable]);
        counter.high[i] = digits_of(env, dfa->numeration, high[variable]);
        if (counter.high[i].count > length) length = counter.high[i].count;
    }
    length += dfa_lead_in(env, dfa, bounded, arena_array(&env->scratch, dfa->states, sizeof(bool)));
    num start[2 + TOTALS] = {NUM(0), NUM((1U << 2 * counter.ranges) - 1), NUM(1)};
    counter.classes = (struct nums){start, COUNT_OF(start), 0};
    for (struct mark mark = arena_mark(&env->scratch); length--;) {
        read_place(&counter, length);
        counter.classes.at = nums_ferry(env, mark, counter.classes.at, counter.classes.count);
    }
    struct tally tally = {0};
    for (const num *group = counter.classes.at; group < END_OF(counter.classes); group += 2 + TOTALS) {
        if (!dfa->accepts[group->bits]) continue;
        tally.count = num_add(env, tally.count, group[2 + COUNT]);
        tally.sum = num_add(
            env, tally.sum,
            num_add(env, group[2 + SUM_X], num_mul(env, group[2 + SUM_Y], NUM(dfa->numeration->second))));
    }
    return tally;
}
