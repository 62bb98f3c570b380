/* "Some move does it" is hard for a solver, and "one of these few does it" is easy. From one position and a
 * move that works there, this guesses the move's general form: of the simple terms that fit, the ones that
 * also work for the most sample positions. */
#include <stdlib.h>

#include "discover/samples.h"

enum {
    MOST_WEIGHT = 2,
    MOST_TERMS = 3, /* with a weight, in one sum */
    MOST_DIVISOR = 3,
    TRIED_WITNESSES = 1500,
    MOST_MODULI = 4,
    VALUES_A_POSITION = 4,
    SCORED_POINTS = 160
};

#define MOST_MAGNITUDE ((int64_t)1 << 56)

static struct env *env_of(const struct samples *samples) { return samples->law.subject->engine->env; }

/* False where words cannot tell. */
static bool sum_at(const struct term *term, const struct point *point, int64_t *sum) {
    *sum = term->offset;
    for (size_t i = 0; i <= MOST_VARIABLES; i++) {
        if (!term->weights[i]) continue;
        if (point->at[i] < 0 || point->at[i] > MOST_MAGNITUDE) return false;
        *sum += term->weights[i] * point->at[i];
    }
    return true;
}

static bool term_at(const struct samples *samples, const struct term *term, const struct point *point,
                    int64_t *value) {
    int64_t sum, by = term->divisor;
    if (!sum_at(term, point, &sum) || (term->modulus && !sample_value(samples, term->modulus, point, &by)) ||
        by <= 0)
        return false;
    int64_t rest = sum % by + (sum % by < 0 ? by : 0);
    *value = term->modulus ? rest : (sum - rest) / by;
    return true;
}

static bool serves(const struct samples *samples, enum aim aim, const struct witness *witness,
                   const struct point *point) {
    int64_t loops[MOST_LOOPS] = {0}, value = aim == AIM_LOSING && !samples->law.subject->misere;
    struct point to;
    for (size_t i = loop_count(witness->move); i--;)
        if (!term_at(samples, &witness->terms[i], point, &loops[i])) return false;
    if (!sample_move(samples, witness->move, point, loops, &to)) return false;
    if (aim == AIM_ANY_MOVE) return true;
    if (witness->move->count && !sample_value(samples, samples->law.formula, &to, &value)) return false;
    return aim == AIM_LOSING ? value != 0 : value == point->at[variable_count(samples->law.subject)];
}

void witness_serve(const struct samples *samples, enum aim aim, const struct witness *witness,
                   struct points *needy) {
    size_t kept = 0;
    for (size_t i = 0; i < needy->count; i++)
        if (!serves(samples, aim, witness, &needy->at[i])) needy->at[kept++] = needy->at[i];
    needy->count = kept;
}

struct points points_in_need(const struct samples *samples, enum aim aim) {
    struct points needy = {0};
    for (size_t i = 0; i < samples->positions.count; i++) {
        struct point point = samples->positions.at[i];
        int64_t value;
        if (!sample_value(samples, samples->law.formula, &point, &value)) continue;
        int64_t copies = aim == AIM_VALUE ? (value < VALUES_A_POSITION ? value : VALUES_A_POSITION)
                                          : (value != 0) == (aim == AIM_ANY_MOVE);
        for (int64_t copy = 0; copy < copies; copy++) {
            point.at[variable_count(samples->law.subject)] =
                aim == AIM_VALUE ? value - 1 - value / copies * copy : 0;
            PUSH(&env_of(samples)->scratch, &needy, point);
        }
    }
    return needy;
}

struct candidates {
    struct term *at;
    size_t count, room;
};

struct fitting {
    const struct samples *samples;
    const struct point *point;
    int64_t wanted;
    size_t variables, moduli_count;
    const struct expr *moduli[MOST_MODULI];
    struct candidates found;
};

/* The law's own divisors that are no plain numbers, as the m + 1 of Bash's game. */
static void find_moduli(struct fitting *fitting, const struct expr *expr) {
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        bool divides = expr->kind == EXPR_FOLD && operand != expr->operands && operand->joined == OP_MOD;
        if (divides && fitting->moduli_count < MOST_MODULI)
            fitting->moduli[fitting->moduli_count++] = operand;
        find_moduli(fitting, operand);
    }
}

/* The offset is whatever makes the term fit. */
static void add_fitted(struct fitting *fitting, struct term term, size_t weighted) {
    struct arena *scratch = &env_of(fitting->samples)->scratch;
    int64_t sum, by;
    if (!sum_at(&term, fitting->point, &sum)) return;
    for (term.divisor = 1; term.divisor <= (weighted ? MOST_DIVISOR : 1); term.divisor++)
        for (int64_t rest = 0; rest < term.divisor; rest++) {
            term.offset = fitting->wanted * term.divisor + rest - sum;
            PUSH(scratch, &fitting->found, term);
        }
    term.divisor = 1;
    for (size_t i = 0; weighted && i < fitting->moduli_count; i++) {
        if (!sample_value(fitting->samples, term.modulus = fitting->moduli[i], fitting->point, &by) ||
            fitting->wanted < 0 || fitting->wanted >= by)
            continue;
        term.offset = (fitting->wanted - sum) % by;
        PUSH(scratch, &fitting->found, term);
        term.offset += term.offset < 0 ? by : -by;
        PUSH(scratch, &fitting->found, term);
    }
}

static void add_terms(struct fitting *fitting, struct term term, size_t first, size_t weighted) {
    const struct subject *subject = fitting->samples->law.subject;
    add_fitted(fitting, term, weighted);
    for (size_t i = first; i < fitting->variables && weighted < MOST_TERMS; term.weights[i++] = 0)
        for (term.weights[i] = -MOST_WEIGHT; term.weights[i] <= MOST_WEIGHT; term.weights[i]++)
            if (term.weights[i] && (i >= variable_count(subject) || subject->free[i]))
                add_terms(fitting, term, i + 1, weighted + 1);
}

static int64_t intricacy(const struct term *term) {
    int64_t cost = 3 * (term->divisor - 1) + (term->modulus != NULL) +
                   (llabs(term->offset) < 8 ? llabs(term->offset) : 8);
    for (size_t i = 0; i <= MOST_VARIABLES; i++) cost += term->weights[i] * term->weights[i];
    return cost;
}

static int by_intricacy(const void *a, const void *b) { return (int)(intricacy(a) - intricacy(b)); }

static size_t score(const struct samples *samples, enum aim aim, const struct witness *witness,
                    struct points needy) {
    size_t served = 0;
    for (size_t i = 0; i < needy.count; i += needy.count / SCORED_POINTS + 1)
        served += serves(samples, aim, witness, &needy.at[i]);
    return served;
}

struct witness witness_fit(const struct samples *samples, enum aim aim, const struct rule_move *move,
                           const struct point *point, const int64_t *loops, struct points *needy) {
    struct arena *scratch = &env_of(samples)->scratch;
    struct mark mark = arena_mark(scratch);
    struct candidates candidates[MOST_LOOPS];
    static const size_t widths[MOST_LOOPS + 1] = {1, TRIED_WITNESSES, 40, 12, 6};
    size_t count = loop_count(move), all = 1, best_score = 0;
    for (size_t i = 0; i < count; i++) {
        struct fitting fitting = {samples, point, loops[i],
                                  .variables = variable_count(samples->law.subject) + (aim == AIM_VALUE)};
        if (llabs(loops[i]) > MOST_MAGNITUDE)
            env_fail(scratch->env, NIMBER_NO_THEORY, "the proof needs a move of too large a size");
        find_moduli(&fitting, samples->law.formula);
        add_terms(&fitting, (struct term){0}, 0, 0);
        if (!fitting.found.at) __builtin_trap(); /* a constant always fits */
        qsort(fitting.found.at, fitting.found.count, sizeof *fitting.found.at, by_intricacy);
        candidates[i] = fitting.found;
        if (candidates[i].count > widths[count]) candidates[i].count = widths[count];
        all *= candidates[i].count;
    }
    struct witness best = {.move = move};
    for (size_t choice = 0; choice < all; choice++) {
        struct witness witness = {.move = move};
        for (size_t i = 0, rest = choice; i < count; rest /= candidates[i++].count)
            witness.terms[i] = candidates[i].at[rest % candidates[i].count];
        size_t served = score(samples, aim, &witness, *needy);
        if (choice && served <= best_score) continue;
        best = witness;
        best_score = served;
    }
    arena_release(scratch, mark);
    witness_serve(samples, aim, &best, needy);
    return best;
}
