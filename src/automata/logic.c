/* Making statements. What is plainly true or false is settled at once. */
#include "automata/logic.h"

#include <stdlib.h>

enum { MOST_WEIGHT = 1 << 30 };

const struct statement truth = {IS_TRUE, .free = 0}, falsehood = {IS_FALSE, .free = 0};

static logic made(struct env *env, struct statement statement) {
    env_tick(env, 16);
    return arena_copy(&env->scratch, &statement, sizeof statement);
}

logic logic_not(struct env *env, logic statement) {
    if (statement->kind == NOT) return statement->left;
    if (statement->kind <= IS_FALSE) return statement == &truth ? &falsehood : &truth;
    if (statement->kind == AT_MOST_ZERO) return logic_less(env, linear_number(NUM(0)), *statement->form);
    return made(env, (struct statement){NOT, statement->free, .left = statement});
}

logic logic_and(struct env *env, logic a, logic b) {
    if (a == &truth || b == &falsehood) return b;
    return b == &truth || a == &falsehood
               ? a
               : made(env, (struct statement){AND, a->free | b->free, .left = a, .right = b});
}

logic logic_or(struct env *env, logic a, logic b) {
    if (a == &falsehood || b == &truth) return b;
    return b == &falsehood || a == &truth
               ? a
               : made(env, (struct statement){OR, a->free | b->free, .left = a, .right = b});
}

logic logic_exists(struct env *env, tracks bound, logic statement) {
    if (!(bound &= statement->free)) return statement;
    if (statement->kind == OR)
        return logic_or(env, logic_exists(env, bound, statement->left),
                        logic_exists(env, bound, statement->right));
    if (statement->kind == EXISTS) return logic_exists(env, bound | statement->bound, statement->left);
    return made(env, (struct statement){EXISTS, statement->free & ~bound, bound, .left = statement});
}

logic logic_call(struct env *env, const struct relation *relation, const uint8_t *variables) {
    struct statement call = {CALL, .relation = relation,
                             .variables = arena_copy(&env->scratch, variables, VARIABLES)};
    FOR_EACH_TRACK (variable, relation->dfa->tracks) call.free |= track(variables[variable]);
    return relation->total ? &truth : made(env, call);
}

struct linear linear_variable(size_t variable) {
    struct linear form = {0};
    form.weights[variable] = 1;
    return form;
}

tracks linear_tracks(const struct linear *form) {
    tracks set = 0;
    for (size_t variable = 0; variable < VARIABLES; variable++)
        set |= form->weights[variable] ? track(variable) : 0;
    return set;
}

struct linear linear_sum(struct env *env, struct linear a, num factor, struct linear b) {
    int64_t size = (int64_t)num_min(num_distance(env, factor, NUM(0)), NUM(INT32_MAX)).bits,
            small = num_lt(factor, NUM(0)) ? -size : size;
    FOR_EACH_TRACK (variable, linear_tracks(&b)) {
        int64_t weight = a.weights[variable] + small * b.weights[variable];
        if (llabs(weight) > MOST_WEIGHT || size > MOST_WEIGHT)
            env_fail(env, NIMBER_TOO_LARGE, _("a factor is too large for an automaton"));
        a.weights[variable] = (int32_t)weight;
    }
    a.constant = num_add(env, a.constant, num_mul(env, factor, b.constant));
    return a;
}

struct linear linear_difference(struct env *env, struct linear a, struct linear b) {
    return linear_sum(env, a, num_dec(env, NUM(0)), b);
}

bool linear_is_natural(const struct linear *form) {
    bool natural = num_le(NUM(0), form->constant);
    for (size_t variable = 0; variable < VARIABLES; variable++) natural &= form->weights[variable] >= 0;
    return natural;
}

logic logic_atom(struct env *env, struct linear form, bool equal) {
    struct linear negated = linear_difference(env, linear_number(NUM(0)), form);
    bool never_above = linear_is_natural(&negated), nonzero = !num_is(form.constant, 0);
    if (nonzero && (linear_is_natural(&form) || (equal && never_above))) return &falsehood;
    if (!linear_tracks(&form) || (!equal && never_above)) return &truth;
    num factor = NUM(0);
    FOR_EACH_TRACK (variable, linear_tracks(&form))
        factor = num_operate(env, NUM_GCD, factor, NUM(abs(form.weights[variable])));
    if (equal && !num_is(num_mod(env, form.constant, factor), 0)) return &falsehood;
    FOR_EACH_TRACK (variable, linear_tracks(&form))
        if (factor.bits > 1) form.weights[variable] /= (int32_t)factor.bits;
    form.constant = num_sub(env, NUM(0), num_div(env, negated.constant, factor));
    return made(env, (struct statement){equal ? IS_ZERO : AT_MOST_ZERO, linear_tracks(&form),
                                        .form = arena_copy(&env->scratch, &form, sizeof form)});
}

logic logic_equal(struct env *env, struct linear a, struct linear b) {
    return logic_atom(env, linear_difference(env, a, b), true);
}

logic logic_at_most(struct env *env, struct linear a, struct linear b) {
    return logic_atom(env, linear_difference(env, a, b), false);
}

logic logic_less(struct env *env, struct linear a, struct linear b) {
    a.constant = num_inc(env, a.constant);
    return logic_at_most(env, a, b);
}
