#include "discover/samples.h"

#include <string.h>

enum { POSITIONS = 600, MOST_TRIES = 1 << 16, LOOP_ENDS = 3, MOST_OPTIONS = 64 };

/* A large constant or step need not make the result large. */
static bool exact_value_at(struct env *env, const struct expr *expr, const int64_t *variables,
                           int64_t *value) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status == NIMBER_BAD_INPUT || env->failure.status == NIMBER_TOO_LARGE) return false;
        env_raise(env, &env->failure);
    }
    num exact[MOST_VARIABLES + MOST_LOOPS];
    size_t words = 0;
    for (; words < expr->slots && variables[words] != INT64_MIN; words++)
        exact[words] = word_number(env, variables[words]);
    bool valid = words == expr->slots && word_of(env, expr_value(env, expr, exact), value);
    attempt_end(&attempt);
    return valid;
}

static bool value_at(const struct samples *samples, const struct expr *expr, const int64_t *variables,
                     int64_t *value) {
    struct env *env = samples->law.subject->engine->env;
    struct machine machine = {.variables = variables, .memory = &env->scratch};
    struct mark mark = arena_mark(&env->scratch);
    bool valid = word_value(&machine, expr, value) || exact_value_at(env, expr, variables, value);
    arena_release(&env->scratch, mark);
    env_tick(env, 4 + machine.work);
    return valid;
}

static bool holds(const struct samples *samples, const struct expr *condition, const int64_t *variables) {
    int64_t value;
    return !condition || (value_at(samples, condition, variables, &value) && value);
}

size_t loop_count(const struct rule_move *move) {
    size_t count = 0;
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        count += clause->low || clause->members;
    return count;
}

/* The smallest positions, and as many again from a wider range, by a fixed generator. */
struct samples samples_new(struct law law, const struct rule *rule) {
    const struct subject *subject = law.subject;
    struct env *env = subject->engine->env;
    struct samples samples = {law, rule, {0}};
    size_t count = variable_count(subject);
    for (const struct rule_move *move = rule->moves; move; move = move->next)
        if (count > MOST_VARIABLES || loop_count(move) > MOST_LOOPS)
            env_fail(env, NIMBER_NO_THEORY, "the prover takes at most %d variables, and %d loops in a move",
                     MOST_VARIABLES, MOST_LOOPS);
    num *small = subject_first(subject);
    uint64_t random = 1;
    for (size_t tries = 0; tries < MOST_TRIES && samples.positions.count < POSITIONS; tries++) {
        struct point point = {0};
        for (size_t i = 0; i < count; i++) {
            random = random * 6364136223846793005 + 1442695040888963407;
            if (!word_of(env, small[i], &point.at[i])) point.at[i] = INT64_MIN;
            if (subject->free[i] && tries % 2)
                point.at[i] = (int64_t)((random >> 40) % (4U << (random >> 32) % 6));
        }
        if (holds(&samples, rule->required, point.at)) PUSH(&env->scratch, &samples.positions, point);
        if (tries % 2) subject_next(subject, small);
    }
    return samples;
}

bool sample_value(const struct samples *samples, const struct expr *expr, const struct point *point,
                  int64_t *value) {
    return value_at(samples, expr, point->at, value);
}

static bool in_loop(const struct samples *samples, const struct clause *clause, const int64_t *variables,
                    int64_t value) {
    int64_t low, high;
    for (const struct expr *member = clause->members; member; member = member->next)
        if (value_at(samples, member, variables, &low) && low == value) return true;
    return clause->low && value_at(samples, clause->low, variables, &low) && low <= value &&
           (!value_at(samples, clause->high, variables, &high) || value <= high);
}

bool sample_move(const struct samples *samples, const struct rule_move *move, const struct point *from,
                 const int64_t *loops, struct point *to) {
    int64_t variables[MOST_VARIABLES + MOST_LOOPS];
    size_t slot = variable_count(samples->law.subject), number = samples->law.subject->params;
    memcpy(variables, from->at, slot * sizeof *variables);
    for (const struct clause *clause = move->clauses; clause; clause = clause->next) {
        if ((clause->low || clause->members) &&
            !in_loop(samples, clause, variables, variables[slot++] = *loops++))
            return false;
        if (!holds(samples, clause->condition, variables)) return false;
    }
    *to = *from;
    for (const struct expr *result = move->results; result; result = result->next, number++)
        if (!value_at(samples, result, variables, &to->at[number]) || to->at[number] < 0) return false;
    return !move->count || holds(samples, samples->rule->required, to->at);
}

struct walk {
    const struct samples *samples;
    const struct rule_move *move;
    const struct point *from;
    int64_t variables[MOST_VARIABLES + MOST_LOOPS];
    struct points *options;
    size_t found;
};

/* Of a range, only the values near its ends . */
static void walk_clause(struct walk *walk, const struct clause *clause, size_t slot) {
    const struct samples *samples = walk->samples;
    struct point to;
    int64_t low, high;
    while (clause && !clause->low && !clause->members) clause = clause->next;
    if (walk->found == MOST_OPTIONS) return;
    if (!clause) {
        if (!sample_move(samples, walk->move, walk->from,
                         walk->variables + variable_count(samples->law.subject), &to))
            return;
        PUSH(&samples->law.subject->engine->env->scratch, walk->options, to);
        walk->found++;
        return;
    }
    for (const struct expr *member = clause->members; member; member = member->next)
        if (value_at(samples, member, walk->variables, &walk->variables[slot]))
            walk_clause(walk, clause->next, slot + 1);
    if (!clause->low || !value_at(samples, clause->low, walk->variables, &low)) return;
    if (!value_at(samples, clause->high, walk->variables, &high))
        high = low + LOOP_ENDS; /* it is beyond words */
    for (int64_t value = low; value <= high; value++) {
        if (value >= low + LOOP_ENDS && value < high - LOOP_ENDS) value = high - LOOP_ENDS + 1;
        walk->variables[slot] = value;
        walk_clause(walk, clause->next, slot + 1);
    }
}

void sample_options(const struct samples *samples, const struct point *from, struct points *options) {
    for (const struct rule_move *move = samples->rule->moves; move; move = move->next) {
        struct walk walk = {samples, move, from, .options = options};
        memcpy(walk.variables, from->at, variable_count(samples->law.subject) * sizeof *from->at);
        if (move->count) walk_clause(&walk, move->clauses, variable_count(samples->law.subject));
    }
}
