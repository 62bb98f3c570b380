/* From one position and a move that works there, this guesses the move's general form. As in Cooper's
 * elimination of quantifiers, a move that works can be taken to lie at a fixed distance from some of the
 * planes that bound it, one for each loop. Of those choices, the one that serves the most samples is kept. */
#include "law/smt/witness.h"

#include <stdlib.h>

enum {
    MOST_WITNESSES = 1000,
    MOST_CHOICES = 600,
    MOST_DIVISOR = 1 << 12,
    SCORED_POINTS = 192,
    VALUES_A_POSITION = 4,
    MOVE_TRIES = 1 << 13,
    NEIGHBOURS = 400
};

#define MOST_MAGNITUDE ((int64_t)1 << 42)

static bool meets_aim(const struct witnesses *all, const struct rule_move *move, const struct point *to) {
    const struct subject *subject = all->samples->law.subject;
    int64_t value = all->aim == AIM_LOSING && !subject->misere;
    if (all->aim == AIM_ANY_MOVE) return true;
    if (move->count && !sample_law(all->samples, to, &value)) return false;
    return all->aim == AIM_LOSING ? value != 0 : value == to->at[goal_slot(subject)];
}

static bool serves(const struct witnesses *all, const struct witness *witness, struct point point) {
    struct point to;
    for (size_t i = 0; i < MOST_LOOPS && witness->terms[i]; i++)
        if (!sample_value(all->samples, witness->terms[i], &point,
                          &point.at[variable_count(all->samples->law.subject) + i]))
            return false;
    return sample_move(all->samples, witness->move, &point, &to) && meets_aim(all, witness->move, &to);
}

static void drop_served(struct witnesses *all, const struct witness *witness) {
    size_t kept = 0;
    for (size_t i = 0; i < all->needy.count; i++)
        if (!serves(all, witness, all->needy.at[i])) all->needy.at[kept++] = all->needy.at[i];
    all->needy.count = kept;
}

static void add_witness(struct witnesses *all, struct witness witness) {
    if (all->count == MOST_WITNESSES)
        env_fail(all->samples->env, NIMBER_NO_THEORY, _("the winning moves follow no simple pattern"));
    PUSH(&all->samples->env->scratch, all, witness);
    drop_served(all, &witness);
}

struct fitting {
    struct move_visitor visitor;
    const struct witnesses *all;
    const struct rule_move *move;
    struct point point;
    size_t loops, first_loop, slope_count, choices;
    struct slope slopes[MOST_SLOPES];
    const struct slope *chosen[MOST_LOOPS];
    struct witness best;
    size_t best_score;
};

/* (weights . point + offset) / divisor; NULL if a number is too large. The offset is what makes the dividend
 * `dividend` at the point. */
static struct expr *fitted_sum(const struct fitting *fitting, const int64_t *weights, int64_t dividend,
                               int64_t modulus) {
    struct env *env = fitting->all->samples->env;
    struct expr *sum = NULL;
    for (size_t i = 0; i < SLOTS; i++) {
        if (!weights[i] || (i >= fitting->first_loop && i < fitting->first_loop + MOST_LOOPS)) continue;
        if (llabs(weights[i]) > MOST_DIVISOR || (uint64_t)fitting->point.at[i] > MOST_MAGNITUDE) return NULL;
        struct expr *term =
            expr_joined(env, expr_number(env, word_number(env, weights[i])), OP_MUL, expr_variable(env, i));
        sum = sum ? expr_joined(env, sum, OP_ADD, term) : term;
        dividend -= weights[i] * fitting->point.at[i];
    }
    if (modulus) dividend %= modulus;
    if (modulus && 2 * llabs(dividend) > modulus) dividend += dividend < 0 ? modulus : -modulus;
    struct expr *offset = expr_number(env, word_number(env, dividend));
    return sum ? expr_joined(env, sum, OP_ADD, offset) : offset;
}

static void consider(struct fitting *fitting, struct witness witness) {
    struct points needy = fitting->all->needy;
    size_t score = 1, stride = needy.count / SCORED_POINTS + 1;
    fitting->choices++;
    for (size_t i = 0; i < fitting->loops; i++)
        if (!witness.terms[i]) return;
    if (!serves(fitting->all, &witness, fitting->point)) return;
    for (size_t i = 0, left = needy.count / stride + 1;
         i < needy.count && score + left-- > fitting->best_score; i += stride)
        score += serves(fitting->all, &witness, needy.at[i]);
    if (score <= fitting->best_score) return;
    fitting->best = witness;
    fitting->best_score = score;
}

/* Of the chosen forms from `row` on and the columns that are not yet used. */
static int64_t determinant(const struct fitting *fitting, const size_t *columns, size_t row, unsigned used) {
    int64_t sum = row == fitting->loops, sign = 1;
    for (size_t i = 0; row < MOST_LOOPS && row < fitting->loops && i < fitting->loops; i++) {
        if (used >> i & 1) continue;
        int64_t weight = fitting->chosen[row]->weights[columns[i]];
        if (weight) sum += sign * weight * determinant(fitting, columns, row + 1, used | 1U << i);
        sign = -sign;
    }
    return sum;
}

/* By Cramer's rule, the loops that keep the chosen forms as they are at the point, rounded down and up. */
static void consider_planes(struct fitting *fitting) {
    struct env *env = fitting->all->samples->env;
    size_t columns[MOST_LOOPS] = {0};
    for (size_t i = 0; i < fitting->loops; i++) columns[i] = fitting->first_loop + i;
    int64_t signed_divisor = determinant(fitting, columns, 0, 0), divisor = llabs(signed_divisor);
    for (int up = 0; divisor && divisor <= MOST_DIVISOR && up <= (divisor > 1); up++) {
        struct witness witness = {.move = fitting->move};
        for (size_t i = 0; i < fitting->loops; i++) {
            int64_t weights[SLOTS];
            for (columns[i] = 0; columns[i] < SLOTS; columns[i]++)
                weights[columns[i]] = determinant(fitting, columns, 0, 0) * (signed_divisor < 0 ? 1 : -1);
            columns[i] = fitting->first_loop + i;
            struct expr *sum =
                fitted_sum(fitting, weights, fitting->point.at[columns[i]] * divisor + up * (divisor - 1), 0);
            witness.terms[i] =
                sum && divisor > 1 ? expr_joined(env, sum, OP_DIV, expr_number(env, NUM(divisor))) : sum;
        }
        consider(fitting, witness);
    }
}

static void choose_planes(struct fitting *fitting, size_t row, size_t end) {
    if (row == fitting->loops || row == MOST_LOOPS) {
        consider_planes(fitting);
        return;
    }
    for (size_t i = 0; i < end && fitting->choices < MOST_CHOICES; i++) {
        fitting->chosen[row] = &fitting->slopes[i];
        if (!fitting->slopes[i].modulus) choose_planes(fitting, row + 1, i);
    }
}

/* The least value of a lone loop, from its start on, that keeps a remainder as it is. If the modulus is
 * unknown, the remainder may also keep its distance from a parameter or from the goal. */
static void consider_remainder(struct fitting *fitting, const struct slope *slope) {
    enum { SHIFTS = 3 };
    static const int64_t shifts[SHIFTS] = {-1, -2, 1};
    const struct subject *subject = fitting->all->samples->law.subject;
    const struct samples *samples = fitting->all->samples;
    struct env *env = samples->env;
    const struct clause *clause = fitting->move->clauses;
    int64_t weights[SLOTS], modulus, start, wanted = fitting->point.at[fitting->first_loop];
    while (!clause->low && !clause->members) clause = clause->next;
    if (slope->weights[fitting->first_loop] != 1 || !clause->low ||
        !sample_value(samples, clause->low, &fitting->point, &start) ||
        !sample_value(samples, slope->modulus, &fitting->point, &modulus) || modulus <= 0)
        return;
    for (size_t shift = 0; shift <= (slope->modulus->slots ? SHIFTS * SLOTS : 0); shift++) {
        size_t slot = shift ? (shift - 1) / SHIFTS : 0;
        bool shiftable = slot < subject->params
                             ? subject->free[slot]
                             : slot == goal_slot(subject) && fitting->all->aim == AIM_VALUE;
        if (shift && !shiftable) continue;
        for (size_t i = 0; i < SLOTS; i++) weights[i] = -slope->weights[i];
        weights[slot] += shift ? shifts[shift % SHIFTS] : 0;
        struct expr *sum = fitted_sum(fitting, weights, wanted, modulus);
        if (!sum) return;
        consider(fitting, (struct witness){fitting->move, {expr_joined(env, sum, OP_MOD, slope->modulus)}});
        sum = expr_joined(env, expr_joined(env, sum, OP_SUB, clause->low), OP_MOD, slope->modulus);
        consider(fitting, (struct witness){fitting->move, {expr_joined(env, sum, OP_ADD, clause->low)}});
    }
}

static void fit_move(struct fitting *fitting, const struct point *point) {
    fitting->point = *point;
    fitting->loops = loop_count(fitting->move);
    fitting->choices = 0;
    for (size_t i = 0; i < fitting->loops; i++)
        if (llabs(point->at[fitting->first_loop + i] / 2) > MOST_MAGNITUDE) return;
    fitting->slope_count =
        move_slopes(fitting->all->samples, fitting->all->aim, fitting->move, point, fitting->slopes);
    choose_planes(fitting, 0, fitting->slope_count);
    for (size_t i = 0; fitting->loops == 1 && i < fitting->slope_count; i++)
        if (fitting->slopes[i].modulus) consider_remainder(fitting, &fitting->slopes[i]);
}

static bool fit_if_right(struct move_visitor *visitor, const struct point *from, const struct point *to) {
    struct fitting *fitting = (struct fitting *)visitor;
    if (!meets_aim(fitting->all, fitting->move, to)) return true;
    fit_move(fitting, from);
    return false;
}

/* With no move given, each of the rule's is tried at its first loops that work. */
static bool serve_point(struct witnesses *all, struct point point, const struct rule_move *given) {
    struct fitting fitting = {
        {fit_if_right, MOVE_TRIES, 0}, all, given, .first_loop = variable_count(all->samples->law.subject)};
    if (given) fit_move(&fitting, &point);
    for (fitting.move = all->samples->rule->moves; !given && fitting.move;
         fitting.move = fitting.move->next) {
        fitting.visitor.tries = MOVE_TRIES;
        sample_moves(all->samples, fitting.move, point, &fitting.visitor);
    }
    if (fitting.best.move) add_witness(all, fitting.best);
    return fitting.best.move;
}

/* The last are the farthest out, where the general pattern shows best. */
static void serve_needy(struct witnesses *all) {
    while (all->needy.count) serve_point(all, all->needy.at[--all->needy.count], NULL);
}

static void add_if_needy(struct witnesses *all, struct point point) {
    int64_t value;
    if (!sample_law(all->samples, &point, &value)) return;
    int64_t copies = all->aim == AIM_VALUE ? (value < VALUES_A_POSITION ? value : VALUES_A_POSITION)
                                           : (value != 0) == (all->aim == AIM_ANY_MOVE);
    for (int64_t copy = 0; copy < copies; copy++) {
        point.at[goal_slot(all->samples->law.subject)] =
            all->aim == AIM_VALUE ? value - 1 - value / copies * copy : 0;
        PUSH(&all->samples->env->scratch, &all->needy, point);
    }
}

struct witnesses witnesses_new(const struct samples *samples, enum aim aim) {
    struct witnesses all = {samples, aim, .count = 0};
    struct point point;
    for (size_t cell = 0; cell < samples->cells; cell++)
        if (sample_cell(samples, cell, &point)) add_if_needy(&all, point);
    for (size_t i = 0; i < samples->positions.count; i++) add_if_needy(&all, samples->positions.at[i]);
    for (const struct rule_move *move = samples->rule->moves; move; move = move->next)
        if (!loop_count(move)) add_witness(&all, (struct witness){.move = move});
    serve_needy(&all);
    return all;
}

bool witnesses_learn(struct witnesses *all, struct point point, const struct rule_move *move) {
    const struct subject *subject = all->samples->law.subject;
    uint64_t random = all->count;
    for (size_t n = 0; n < NEIGHBOURS; n++) {
        struct point near = point;
        bool valid = true;
        for (size_t i = 0; i < variable_count(subject); i++) {
            random = random * 6364136223846793005 + 1442695040888963407;
            if (subject->free[i] && near.at[i] >= 0 && random >> 63)
                near.at[i] += (int64_t)((random >> 33) % (n / 8 + 3)) - 1;
            valid &= !subject->free[i] || near.at[i] >= 0;
        }
        if (valid && sample_exists(all->samples, &near)) add_if_needy(all, near);
    }
    for (size_t i = 0; i < all->count; i++) drop_served(all, &all->at[i]);
    bool served = serve_point(all, point, move);
    if (served) serve_needy(all);
    all->needy.count = 0;
    return served;
}
