/* A short loop is tried plainly. Of a long one, the law's automaton or else z3 gives the least value at which
 * the move can be completed. The evaluator confirms the move. */
#include "law/strategy.h"

#include <string.h>

#include "law/automatic/automatic.h"
#include "law/smt/smt.h"
#include "law/smt/theory.h"
#include "law/smt/z3.h"
#include "law/sums.h"

enum { PLAIN_TRIES = 1 << 14, BITS_A_TRY = 256, SHORT_LOOP = 16 };

#define SOLVER_TIME (10 * ONE_SECOND)

struct walk {
    struct env *env;
    struct law law;
    struct part state;
    struct wish wish;
    const struct rule *rule;
    const struct rule_move *move;
    size_t number, tries;
    num *variables, *loops;
    const num *after; /* the loops of the move to go on from, until the walk is past it */
    struct part option;
};

/* A law of losing positions says nothing of several parts. */
bool grants_wish(struct law law, struct part option, struct wish wish) {
    struct position parts = {&option, 1};
    if (wish.option.game) return part_compare(&option, &wish.option) == 0;
    if (position_is_sudden(parts) || (!law.of_values && position_parts(parts) > 1)) return false;
    num claim = NUM(!option.count && law.subject->misere);
    FOR_EACH_PART (place, parts) {
        const num *variables = subject_variables(law.subject, place.part);
        if (!law_applies(law, variables)) return false;
        claim = num_xor(option.game->env, claim, law_claim(law, variables));
    }
    return num_eq(claim, wish.claim);
}

static bool ends_in_wish(struct walk *walk) {
    if (!rule_option(walk->state.game, walk->move, walk->variables, &walk->option)) return false;
    state_sort(walk->env, (num *)walk->option.at, walk->option.count, walk->state.count);
    return grants_wish(walk->law, walk->option, walk->wish);
}

static void add_equation(struct text *text, const char *term, num value) {
    text_format(text, " (= %s ", term);
    smt_number(text, value);
    text_add(text, ")");
}

/* That the move grants the wish, with the variables before `slot` as they are. */
static const char *wish_text(const struct walk *walk, const struct theory *theory, size_t slot) {
    const struct subject *subject = walk->law.subject;
    const char *arguments = theory_arguments(theory, loop_count(walk->move)),
               *after = format(walk->env, "(after.%zu%s)", walk->number, arguments);
    struct text text = text_new(walk->env);
    text_format(&text, "(legal.%zu%s)", walk->number, arguments);
    for (size_t i = 0; i < slot; i++)
        if (i >= subject->params || subject->free[i])
            add_equation(&text, smt_symbol(subject, i), walk->variables[i]);
    for (size_t i = 0; i < walk->wish.option.count; i++)
        add_equation(&text, format(walk->env, "(to.%zu.%zu%s)", walk->number, i, arguments),
                     walk->wish.option.at[i]);
    if (!walk->wish.option.game && walk->law.of_values) add_equation(&text, after, walk->wish.claim);
    if (!walk->wish.option.game && !walk->law.of_values) text_format(&text, " %s", after);
    return text.at;
}

/* z3's minimum is only a start: it is the least once nothing is found below it. */
static bool solve_loop(const struct walk *walk, size_t slot, num *value, num high) {
    struct env *env = walk->env;
    struct theory plain = {walk->law, walk->rule, {0}, {0}};
    const char *theory = theory_text(&plain), *wish = wish_text(walk, &plain, slot),
               *loop = smt_symbol(walk->law.subject, slot);
    uint64_t deadline = clock_nanoseconds() + env_share(env, SOLVER_TIME, 2);
    num low = *value;
    for (bool found = false;; found = true) {
        struct text script = text_new(env);
        text_format(&script, "(set-option :produce-models true)\n%s(assert (and %s (<= ", theory, wish);
        smt_number(&script, low);
        text_format(&script, " %s ", loop);
        smt_number(&script, found ? num_dec(env, *value) : high);
        text_format(&script, ")))\n%s(check-sat)\n(get-value (%s))\n",
                    found ? format(env, "(minimize %s)\n", loop) : "", loop);
        if (!z3_satisfies(env, script.at, deadline, value, 1)) return found;
    }
}

/* Passes over values at which the move cannot be completed; false if that is all of them. */
static bool skip_values(struct walk *walk, const struct clause *clause, size_t slot, num *value, num high) {
    if (walk->law.automaton)
        return num_le(num_sub(walk->env, high, *value), NUM(SHORT_LOOP)) ||
               automata_find_loop((struct loop_query){walk->law, walk->move, walk->number, slot, clause,
                                                      walk->variables, walk->wish},
                                  value);
    if (!walk->tries) return solve_loop(walk, slot, value, high);
    walk->tries--;
    return true;
}

static bool walk_clause(struct walk *walk, const struct clause *clause, size_t slot);

/* With the clause's variable set. Nothing is left in the scratch arena unless the move is found. */
static bool walk_within(struct walk *walk, const struct clause *clause, size_t slot) {
    struct mark mark = arena_mark(&walk->env->scratch);
    env_tick(walk->env, 64);
    if ((!clause->condition || !num_is(expr_value(walk->env, clause->condition, walk->variables), 0)) &&
        walk_clause(walk, clause->next, slot))
        return true;
    walk->after = NULL;
    arena_release(&walk->env->scratch, mark);
    return false;
}

static bool walk_value(struct walk *walk, const struct clause *clause, size_t slot, num value, num cursor) {
    walk->variables[slot] = value;
    walk->loops[slot - variable_count(walk->law.subject)] = cursor;
    return walk_within(walk, clause, slot + 1);
}

static bool walk_clause(struct walk *walk, const struct clause *clause, size_t slot) {
    struct env *env = walk->env;
    if (!clause) return !walk->after && ends_in_wish(walk);
    if (!clause->low && !clause->members) return walk_within(walk, clause, slot);
    const num *from = walk->after ? &walk->after[slot - variable_count(walk->law.subject)] : NULL;
    uint64_t index = 0;
    for (const struct expr *member = clause->members; member; member = member->next, index++)
        if ((!from || index >= from->bits) &&
            walk_value(walk, clause, slot, expr_value(env, member, walk->variables), NUM(index)))
            return true;
    if (clause->members) return false;
    num high = expr_value(env, clause->high, walk->variables);
    for (num value = from ? *from : expr_value(env, clause->low, walk->variables); num_le(value, high);
         value = num_inc(env, value)) {
        if (!skip_values(walk, clause, slot, &value, high)) return false;
        if (walk_value(walk, clause, slot, value, value)) return true;
    }
    return false;
}

bool law_next_move(struct law law, struct part state, struct wish wish, bool is_guess,
                   struct rule_step *step) {
    struct env *env = state.game->env;
    const struct rule *rule = subject_rule(law.subject);
    if (is_guess) {
        *step = (struct rule_step){.number = 1, .loops.at = nums_new(env, 0)};
        if (law.singles && !wish.option.game) return sum_move(law, state, wish.claim, &step->option);
        return law.formula && likely_move(law, state, wish, &step->option);
    }
    struct walk walk = {env, law, state, wish, rule, rule->moves, .number = 1};
    size_t bits = 0, count = variable_count(law.subject);
    walk.variables = rule_variables(state);
    walk.loops = nums_new(env, rule->slots);
    for (size_t i = 0; i < state.count; i++) bits += num_bit_length(state.at[i]);
    for (; walk.move; walk.move = walk.move->next, walk.number++) {
        if (walk.number < step->number || (wish.option.game && wish.option.count != walk.move->count))
            continue;
        walk.after = walk.number == step->number ? step->loops.at : NULL;
        walk.tries = PLAIN_TRIES / (1 + bits / BITS_A_TRY) + loop_count(walk.move);
        if (!walk_clause(&walk, walk.move->clauses, count)) continue;
        *step = (struct rule_step){walk.number, {walk.loops, loop_count(walk.move), 0}, walk.option};
        return true;
    }
    return false;
}
