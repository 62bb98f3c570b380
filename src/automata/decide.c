/* An automaton's size grows with each track that it reads. So under "there is", a variable that an equation
 * gives is substituted away, and the others are eliminated one at a time, where they span the fewest tracks.
 */
#include <stdlib.h>

#include "automata/logic.h"

struct conjuncts {
    logic *at;
    size_t count, room;
};

static void gather(struct env *env, logic statement, struct conjuncts *conjuncts) {
    if (statement->kind != AND) {
        if (statement != &truth) PUSH(&env->scratch, conjuncts, statement);
        return;
    }
    gather(env, statement->left, conjuncts);
    gather(env, statement->right, conjuncts);
}

/* NULL if the variable is in a call, or the value's variables would be captured. */
static logic substituted(struct env *env, logic statement, size_t variable, const struct linear *value) {
    if (!(statement->free & track(variable))) return statement;
    if (statement->kind == CALL || statement->bound & linear_tracks(value)) return NULL;
    if (statement->form) {
        struct linear form = *statement->form;
        int32_t weight = form.weights[variable];
        form.weights[variable] = 0;
        return logic_atom(
            env, linear_sum(env, form, weight < 0 ? num_sub(env, NUM(0), NUM(-weight)) : NUM(weight), *value),
            statement->kind == IS_ZERO);
    }
    logic left = substituted(env, statement->left, variable, value),
          right = statement->right ? substituted(env, statement->right, variable, value) : left;
    if (!left || !right) return NULL;
    if (statement->right) return (statement->kind == AND ? logic_and : logic_or)(env, left, right);
    return statement->kind == NOT ? logic_not(env, left) : logic_exists(env, statement->bound, left);
}

/* The same statement with one bound variable fewer, or NULL. The shortest equation goes first. */
static logic without_a_variable(struct env *env, logic body, tracks bound) {
    struct conjuncts conjuncts = {0};
    gather(env, body, &conjuncts);
    for (size_t width = 1; width <= MOST_TRACKS; width++)
        for (const logic *equation = conjuncts.at; equation < END_OF(conjuncts); equation++) {
            if ((*equation)->kind != IS_ZERO || track_count((*equation)->free) != width) continue;
            FOR_EACH_TRACK (variable, (*equation)->free & bound) {
                int32_t weight = (*equation)->form->weights[variable];
                if (abs(weight) != 1) continue;
                struct linear value =
                    linear_sum(env, linear_variable(variable), weight < 0 ? NUM(1) : num_dec(env, NUM(0)),
                               *(*equation)->form);
                logic rest = substituted(env, body, variable, &value);
                if (rest) return logic_and(env, logic_at_most(env, linear_number(NUM(0)), value), rest);
            }
        }
    return NULL;
}

static logic substitute_all(struct env *env, logic body, tracks bound) {
    for (logic simpler; (simpler = without_a_variable(env, body, bound));) body = simpler;
    return body;
}

/* The variable goes round just the conjuncts that have it. */
static void enclose(struct env *env, struct conjuncts *conjuncts, size_t variable) {
    logic inside = &truth;
    size_t kept = 0;
    for (size_t i = 0; i < conjuncts->count; i++)
        if (conjuncts->at[i]->free & track(variable))
            inside = logic_and(env, inside, conjuncts->at[i]);
        else
            conjuncts->at[kept++] = conjuncts->at[i];
    conjuncts->at[kept] = logic_exists(env, track(variable), inside);
    conjuncts->count = kept + 1;
}

logic logic_narrowed(struct env *env, logic statement) {
    if (statement->kind < NOT) return statement;
    if (statement->kind == NOT) return logic_not(env, logic_narrowed(env, statement->left));
    if (statement->right)
        return (statement->kind == AND ? logic_and : logic_or)(env, logic_narrowed(env, statement->left),
                                                               logic_narrowed(env, statement->right));
    struct conjuncts conjuncts = {0};
    gather(env, logic_narrowed(env, substitute_all(env, statement->left, statement->bound)), &conjuncts);
    for (size_t best = 0; best < VARIABLES;) {
        size_t least = best = VARIABLES;
        FOR_EACH_TRACK (variable, statement->bound) {
            tracks span = 0;
            for (size_t i = 0; i < conjuncts.count; i++)
                span |= conjuncts.at[i]->free & track(variable) ? conjuncts.at[i]->free : 0;
            if (span && track_count(span) < least) best = variable, least = track_count(span);
        }
        if (best < VARIABLES) enclose(env, &conjuncts, best);
    }
    logic all = &truth;
    for (size_t i = 0; i < conjuncts.count; i++) all = logic_and(env, all, conjuncts.at[i]);
    return all;
}

struct factors {
    const struct dfa **at;
    size_t count;
};

static tracks span_of(struct factors factors, size_t variable) {
    tracks span = 0;
    for (size_t i = 0; i < factors.count; i++)
        span |= factors.at[i]->tracks & track(variable) ? factors.at[i]->tracks : 0;
    return span;
}

/* Takes out the factors within the span, and joins them: each time the one that adds the fewest tracks. */
static const struct dfa *join_within(const struct workshop *shop, struct factors *factors, tracks span) {
    const struct dfa *joined = NULL;
    for (;;) {
        size_t best = SIZE_MAX, least = SIZE_MAX;
        for (size_t i = 0; i < factors->count; i++) {
            size_t width = track_count(factors->at[i]->tracks | (joined ? joined->tracks : 0));
            if (!(factors->at[i]->tracks & ~span) && width < least) best = i, least = width;
        }
        if (best == SIZE_MAX) return joined;
        joined = joined ? dfa_join(shop, joined, BOTH, factors->at[best]) : factors->at[best];
        factors->at[best] = factors->at[--factors->count];
    }
}

static const struct dfa *eliminate(const struct workshop *shop, tracks bound, logic body) {
    struct env *env = shop->env;
    struct conjuncts conjuncts = {0};
    gather(env, substitute_all(env, body, bound), &conjuncts);
    struct factors factors = {arena_array(&env->scratch, conjuncts.count + 1, sizeof *factors.at), 0};
    for (; factors.count < conjuncts.count; factors.count++)
        if (dfa_is_empty(factors.at[factors.count] = decide(shop, conjuncts.at[factors.count])))
            return decide(shop, &falsehood);
    for (;;) {
        tracks narrowest = 0, elsewhere = 0;
        FOR_EACH_TRACK (variable, bound) {
            tracks span = span_of(factors, variable);
            if (span && (!narrowest || track_count(span) < track_count(narrowest))) narrowest = span;
        }
        if (!narrowest) return factors.count ? join_within(shop, &factors, UINT64_MAX) : dfa_all(shop, 0);
        const struct dfa *joined = join_within(shop, &factors, narrowest);
        if (dfa_is_empty(joined)) return decide(shop, &falsehood);
        for (size_t i = 0; i < factors.count; i++) elsewhere |= factors.at[i]->tracks;
        if (joined->tracks & ~bound || joined->tracks & elsewhere)
            factors.at[factors.count++] = dfa_exists(shop, bound & ~elsewhere, joined);
    }
}

static const struct dfa *decide_kind(const struct workshop *shop, logic statement) {
    switch (statement->kind) {
    case IS_TRUE: return dfa_all(shop, 0);
    case IS_FALSE: return dfa_not(shop, dfa_all(shop, 0));
    case IS_ZERO:
    case AT_MOST_ZERO: return dfa_linear(shop, statement->form, statement->kind == IS_ZERO);
    case CALL: return dfa_rename(shop, statement->relation->dfa, statement->variables);
    case NOT: return dfa_not(shop, decide(shop, statement->left));
    case AND: return eliminate(shop, 0, statement);
    case EXISTS: return eliminate(shop, statement->bound, statement->left);
    default: return dfa_join(shop, decide(shop, statement->left), EITHER, decide(shop, statement->right));
    }
}

const struct dfa *decide(const struct workshop *shop, logic statement) {
    struct mark mark = arena_mark(&shop->env->scratch);
    return dfa_carry(shop->env, mark, decide_kind(shop, statement));
}

const struct dfa *decide_on(const struct workshop *shop, tracks set, logic statement) {
    const struct dfa *dfa = decide(shop, statement);
    return dfa->tracks == set ? dfa : dfa_join(shop, dfa, BOTH, dfa_all(shop, set));
}
