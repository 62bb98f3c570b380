#include "law/smt/samples.h"

#include <string.h>

enum { POSITIONS = 600, MOST_TRIES = 1 << 16, MOST_CELLS = 1 << 15, LEAST_SIDE = 12, UNKNOWN = INT32_MIN };

/* A large constant or step need not make the result large. */
static bool exact_value_at(struct env *env, const struct expr *expr, const int64_t *variables,
                           int64_t *value) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status == NIMBER_BAD_INPUT || env->failure.status == NIMBER_TOO_LARGE) return false;
        env_raise(env, &env->failure);
    }
    num exact[SLOTS];
    size_t words = 0;
    for (; words < expr->slots && variables[words] != INT64_MIN; words++)
        exact[words] = word_number(env, variables[words]);
    bool valid = words == expr->slots && word_of(env, expr_value(env, expr, exact), value);
    attempt_end(&attempt);
    return valid;
}

bool sample_value(const struct samples *samples, const struct expr *expr, const struct point *point,
                  int64_t *value) {
    struct env *env = samples->env;
    struct machine machine = {.variables = point->at, .memory = &env->scratch};
    struct mark mark = arena_mark(&env->scratch);
    bool valid = word_value(&machine, expr, value) || exact_value_at(env, expr, point->at, value);
    arena_release(&env->scratch, mark);
    env_tick(env, 4 + machine.work);
    return valid;
}

static bool holds(const struct samples *samples, const struct expr *condition, const struct point *point) {
    int64_t value;
    return !condition || (sample_value(samples, condition, point, &value) && value);
}

bool sample_exists(const struct samples *samples, const struct point *point) {
    return holds(samples, samples->rule->required, point);
}

bool sample_law(const struct samples *samples, const struct point *point, int64_t *value) {
    size_t cell = 0;
    for (size_t i = 0; i < variable_count(samples->law.subject); i++) {
        if (!samples->law.subject->free[i]) continue;
        if ((uint64_t)point->at[i] >= (uint64_t)samples->sides[i])
            return sample_value(samples, samples->law.formula, point, value);
        cell = cell * (size_t)samples->sides[i] + (size_t)point->at[i];
    }
    *value = samples->values[cell];
    if (*value != UNKNOWN) return true;
    if (!sample_value(samples, samples->law.formula, point, value)) return false;
    if (*value == (int32_t)*value) samples->values[cell] = (int32_t)*value;
    return true;
}

static struct point origin(const struct samples *samples) {
    const struct subject *subject = samples->law.subject;
    struct point point = {0};
    for (size_t i = 0; i < subject->params; i++)
        if (!subject->free[i] && !word_of(samples->env, subject->slots.at[i], &point.at[i]))
            point.at[i] = INT64_MIN;
    return point;
}

bool sample_cell(const struct samples *samples, size_t cell, struct point *point) {
    *point = origin(samples);
    for (size_t i = variable_count(samples->law.subject); i--; cell /= (size_t)samples->sides[i])
        if (samples->law.subject->free[i]) point->at[i] = (int64_t)(cell % (size_t)samples->sides[i]);
    return sample_exists(samples, point);
}

size_t loop_count(const struct rule_move *move) {
    size_t count = 0;
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        count += clause->low || clause->members;
    return count;
}

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t largest_in_list(const struct expr *expr) {
    int64_t largest = 0;
    for (; expr; expr = expr->next) largest = larger(largest, largest_constant(expr));
    return largest;
}

int64_t largest_constant(const struct expr *expr) {
    if (!expr) return 0;
    bool word = expr->kind == EXPR_NUMBER && num_clamp(expr->number) < WORD_LIMIT;
    return word ? (int64_t)expr->number.bits : largest_in_list(expr->operands);
}

int64_t rule_largest_constant(const struct rule *rule) {
    int64_t largest = largest_constant(rule->required);
    for (const struct rule_move *move = rule->moves; move; move = move->next)
        for (const struct clause *clause = move->clauses; clause; clause = clause->next)
            largest = larger(largest, largest_constant(clause->condition));
    return largest;
}

/* Whether `require` seems to keep the variable below this, by the positions on a few lines. */
static bool is_bounded(const struct samples *samples, size_t slot, int64_t bound) {
    for (int64_t others = 0; others <= 3; others++) {
        struct point point = origin(samples);
        for (size_t i = 0; i < variable_count(samples->law.subject); i++)
            if (samples->law.subject->free[i])
                point.at[i] = i == slot ? bound : others < 2 ? others : (others - 1) * bound;
        if (sample_exists(samples, &point)) return false;
    }
    return bound > rule_largest_constant(samples->rule);
}

static void choose_box(struct samples *samples) {
    const struct subject *subject = samples->law.subject;
    int64_t reach = largest_constant(samples->law.formula);
    samples->cells = 1;
    for (size_t i = 0; i < variable_count(subject); i++) samples->sides[i] = 1;
    for (int64_t side = 1; side < MOST_CELLS && (side - LEAST_SIDE) / 3 < reach; side++)
        for (size_t i = 0; i < variable_count(subject); i++) {
            size_t cells = samples->cells / (size_t)side * (size_t)(side + 1);
            if (!subject->free[i] || samples->sides[i] < side || cells > MOST_CELLS ||
                is_bounded(samples, i, side))
                continue;
            samples->sides[i]++;
            samples->cells = cells;
        }
    samples->values = arena_array(&samples->env->scratch, samples->cells, sizeof *samples->values);
    for (size_t cell = 0; cell < samples->cells; cell++) samples->values[cell] = UNKNOWN;
}

struct samples samples_new(struct law law, const struct rule *rule) {
    const struct subject *subject = law.subject;
    struct env *env = subject->engine->env;
    struct samples samples = {env, law, rule, .cells = 0};
    size_t count = variable_count(subject);
    for (const struct rule_move *move = rule->moves; move; move = move->next)
        if (count > MOST_VARIABLES || loop_count(move) > MOST_LOOPS)
            env_fail(env, NIMBER_NO_THEORY,
                     _("the prover takes at most %d variables, and %d loops in a move"), MOST_VARIABLES,
                     MOST_LOOPS);
    num *small = subject_first(subject);
    uint64_t random = 1;
    for (size_t tries = 0; tries < MOST_TRIES && samples.positions.count < POSITIONS; tries++) {
        struct point point = origin(&samples);
        for (size_t i = 0; i < count; i++) {
            random = random * 6364136223846793005 + 1442695040888963407;
            if (subject->free[i])
                point.at[i] =
                    (int64_t)(tries % 2 ? (random >> 40) % (4U << (random >> 32) % 6) : small[i].bits);
        }
        if (sample_exists(&samples, &point)) PUSH(&env->scratch, &samples.positions, point);
        if (tries % 2) subject_next(subject, small);
    }
    choose_box(&samples);
    return samples;
}

static bool in_loop(const struct samples *samples, const struct clause *clause, const struct point *point,
                    int64_t value) {
    int64_t low, high;
    for (const struct expr *member = clause->members; member; member = member->next)
        if (sample_value(samples, member, point, &low) && low == value) return true;
    return clause->low && sample_value(samples, clause->low, point, &low) && low <= value &&
           (!sample_value(samples, clause->high, point, &high) || value <= high);
}

static bool find_results(const struct samples *samples, const struct rule_move *move,
                         const struct point *from, struct point *to) {
    size_t slot = samples->law.subject->params;
    *to = *from;
    for (const struct expr *result = move->results; result; result = result->next, slot++)
        if (!sample_value(samples, result, from, &to->at[slot]) || to->at[slot] < 0) return false;
    return !move->count || sample_exists(samples, to);
}

bool sample_move(const struct samples *samples, const struct rule_move *move, const struct point *from,
                 struct point *to) {
    size_t slot = variable_count(samples->law.subject);
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        if (((clause->low || clause->members) && !in_loop(samples, clause, from, from->at[slot++])) ||
            !holds(samples, clause->condition, from))
            return false;
    return find_results(samples, move, from, to);
}

struct walk {
    const struct samples *samples;
    const struct rule_move *move;
    struct point from;
    struct move_visitor *visitor;
};

static bool walk_clause(struct walk *walk, const struct clause *clause, size_t slot);

/* Each is false once the walk is over. */
static bool walk_within(struct walk *walk, const struct clause *clause, size_t slot) {
    if (!walk->visitor->tries) return false;
    walk->visitor->tries--;
    return !holds(walk->samples, clause->condition, &walk->from) || walk_clause(walk, clause->next, slot);
}

static bool walk_clause(struct walk *walk, const struct clause *clause, size_t slot) {
    const struct samples *samples = walk->samples;
    int64_t low, high, ends = walk->visitor->ends, *loop = &walk->from.at[slot];
    struct point to;
    if (!clause)
        return !find_results(samples, walk->move, &walk->from, &to) ||
               walk->visitor->visit(walk->visitor, &walk->from, &to);
    if (!clause->low && !clause->members) return walk_within(walk, clause, slot);
    for (const struct expr *member = clause->members; member; member = member->next)
        if (sample_value(samples, member, &walk->from, loop) && !walk_within(walk, clause, slot + 1))
            return false;
    if (!clause->low || !sample_value(samples, clause->low, &walk->from, &low)) return true;
    if (!sample_value(samples, clause->high, &walk->from, &high)) high = low + ends; /* it is beyond words */
    for (*loop = low; *loop <= high; ++*loop) {
        if (*loop >= low + ends && *loop < high - ends) *loop = high - ends + 1;
        if (!walk_within(walk, clause, slot + 1)) return false;
    }
    return true;
}

void sample_moves(const struct samples *samples, const struct rule_move *move, struct point from,
                  struct move_visitor *visitor) {
    walk_clause(&(struct walk){samples, move, from, visitor}, move->clauses,
                variable_count(samples->law.subject));
}
