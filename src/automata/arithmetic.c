/* A linear equation or inequality is read with a finite memory: what the digits so far add up to. Once that
 * is far from 0, the digits to come cannot bring it back. */
#include <stdlib.h>

#include "automata/builder.h"

enum { SMALL_CONSTANT = 100, MOST_WEIGHT = 1 << 16, X = 0, Y = 1, SETTLED = 2 };

struct constraint {
    struct reader reader;
    const struct numeration *numeration;
    int64_t weights[MOST_TRACKS], constant;
    int64_t gain, loss; /* the positive weights' total, and the negative ones' */
    size_t count;
    bool equal;
};

/* With j digits to come, the form ends between (x - loss) U(j) + y U(j+1) + loss + constant and the same with
 * -gain for loss. The first terms obey the places' recurrence, so if they are past 0 and a bound for j = 0
 * and 1, they stay so for every j. */
static bool ends_beyond(const struct constraint *constraint, struct prefix sum, int64_t sign,
                        int64_t against) {
    struct prefix worst = {sign * sum.x - against, sign * sum.y};
    int64_t bound = 1 - against - sign * constraint->constant;
    if (bound < 0) bound = 0;
    return prefix_value(constraint->numeration, worst) >= bound &&
           prefix_value(constraint->numeration, prefix_then(constraint->numeration, worst, 0)) >= bound;
}

static bool read_sum(const struct reader *reader, int32_t *memory, const uint8_t *digits) {
    const struct constraint *constraint = (const struct constraint *)reader;
    int64_t step = 0;
    if (memory[SETTLED]) return true;
    for (size_t i = 0; i < constraint->count; i++) step += constraint->weights[i] * digits[i];
    struct prefix sum = prefix_then(constraint->numeration, (struct prefix){memory[X], memory[Y]}, step);
    memory[SETTLED] = ends_beyond(constraint, sum, -1, constraint->gain);
    memory[X] = memory[SETTLED] ? 0 : (int32_t)sum.x;
    memory[Y] = memory[SETTLED] ? 0 : (int32_t)sum.y;
    return memory[SETTLED] ? !constraint->equal : !ends_beyond(constraint, sum, 1, constraint->loss);
}

static bool sum_holds(const struct reader *reader, const int32_t *memory) {
    const struct constraint *constraint = (const struct constraint *)reader;
    int64_t value =
        prefix_value(constraint->numeration, (struct prefix){memory[X], memory[Y]}) + constraint->constant;
    return memory[SETTLED] || (constraint->equal ? value == 0 : value <= 0);
}

const struct dfa *dfa_all(const struct workshop *shop, tracks set) {
    struct constraint none = {{read_sum, sum_holds}, shop->numeration, .equal = false};
    return dfa_of_reader(shop, set, &none.reader);
}

struct numeral {
    struct reader reader;
    struct digits digits;
};

/* The memory counts the digits that were matched. */
static bool read_numeral(const struct reader *reader, int32_t *memory, const uint8_t *digits) {
    struct digits wanted = ((const struct numeral *)reader)->digits;
    if (!*memory && !*digits) return true;
    return (size_t)++ * memory <= wanted.count && wanted.at[wanted.count - (size_t)*memory] == *digits;
}

static bool numeral_ends(const struct reader *reader, const int32_t *memory) {
    return (size_t)*memory == ((const struct numeral *)reader)->digits.count;
}

/* A large constant gets a spare track, since as a bound it would take a state for each number below it. */
const struct dfa *dfa_linear(const struct workshop *shop, const struct linear *form, bool equal) {
    struct env *env = shop->env;
    struct constraint constraint = {{read_sum, sum_holds}, shop->numeration, .equal = equal};
    num size = num_distance(env, form->constant, NUM(0));
    int64_t sign = num_lt(form->constant, NUM(0)) ? -1 : 1;
    bool large = num_clamp(size) > SMALL_CONSTANT;
    tracks set = 0;
    for (size_t variable = 0; variable <= VARIABLES; variable++) {
        int64_t weight = variable < VARIABLES ? form->weights[variable] : large * sign;
        if (!weight) continue;
        if (llabs(weight) > MOST_WEIGHT || constraint.count == MOST_TRACKS)
            env_fail(env, NIMBER_TOO_LARGE,
                     _("a sum has too large a factor or too many terms for an automaton"));
        set |= track(variable);
        constraint.weights[constraint.count++] = weight;
        *(weight > 0 ? &constraint.gain : &constraint.loss) += llabs(weight);
    }
    constraint.constant = large ? 0 : sign * (int64_t)size.bits;
    const struct dfa *dfa = dfa_of_reader(shop, set, &constraint.reader);
    if (!large) return dfa;
    struct numeral numeral = {{read_numeral, numeral_ends}, digits_of(env, shop->numeration, size)};
    return dfa_exists(shop, track(VARIABLES),
                      dfa_join(shop, dfa, BOTH, dfa_of_reader(shop, track(VARIABLES), &numeral.reader)));
}
