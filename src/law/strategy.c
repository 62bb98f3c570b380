/* Each loop is tried plainly for a while. Then z3 is asked for its least value at which the move can be
 * completed, and the evaluator confirms the move. */
#include "law/strategy.h"

#include <string.h>

#include "law/smt/smt.h"
#include "law/smt/theory.h"
#include "law/smt/z3.h"

enum { PLAIN_TRIES = 1 << 14, BITS_A_TRY = 256 };

#define SOLVER_TIME (10 * ONE_SECOND)

struct walk {
    struct env *env;
    struct law law;
    struct part state;
    struct wish wish;
    bool by_candidates;
    const struct rule *rule;
    const struct rule_move *move;
    size_t number, tries;
    num *variables, *loops;
    const num *after; /* the loops of the move to go on from, until the walk is past it */
    struct part option;
};

/* False if it is no position. */
static bool find_option(struct walk *walk) {
    num *at = nums_new(walk->env, walk->move->count);
    size_t count = 0, width = walk->state.count;
    for (const struct expr *result = walk->move->results; result; result = result->next)
        if (num_lt(at[count++] = expr_value(walk->env, result, walk->variables), NUM(0))) return false;
    for (size_t i = 0; i < count; i += width)
        if (!rule_admits((struct part){walk->state.game, width, at + i})) return false;
    state_sort(walk->env, at, count, width);
    walk->option = (struct part){walk->state.game, count, at};
    return true;
}

static bool grants_wish(struct walk *walk) {
    if (!find_option(walk)) return false;
    if (walk->wish.option.game) return part_compare(&walk->option, &walk->wish.option) == 0;
    num claim = NUM(!walk->option.count && walk->law.subject->misere);
    FOR_EACH_PART (place, ((struct position){&walk->option, 1}))
        claim =
            num_xor(walk->env, claim, law_claim(walk->law, subject_variables(walk->law.subject, place.part)));
    return num_eq(claim, walk->wish.claim);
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
    for (size_t i = subject->params; i < slot; i++)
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

struct last_loop {
    struct walk *walk;
    size_t slot;
};

static const num *option_at(void *data, num value) {
    struct walk *walk = ((struct last_loop *)data)->walk;
    walk->variables[((struct last_loop *)data)->slot] = value;
    return find_option(walk) && walk->option.count == walk->state.count
               ? subject_variables(walk->law.subject, walk->option)
               : NULL;
}

static bool walk_candidates(struct walk *walk, const struct clause *clause, size_t slot, num low, num high) {
    struct nums values = candidate_values(&(struct loop){walk->law, walk->variables, low, high,
                                                         clause->next || clause->condition ? NULL : option_at,
                                                         &(struct last_loop){walk, slot}});
    for (size_t i = 0; i < values.count; i++)
        if (walk_value(walk, clause, slot, values.at[i], values.at[i])) return true;
    return false;
}

static bool walk_clause(struct walk *walk, const struct clause *clause, size_t slot) {
    struct env *env = walk->env;
    if (!clause) return !walk->after && grants_wish(walk);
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
        if (!walk->tries && walk->by_candidates) return walk_candidates(walk, clause, slot, value, high);
        if (!walk->tries && !solve_loop(walk, slot, &value, high)) return false;
        walk->tries -= walk->tries > 0;
        if (walk_value(walk, clause, slot, value, value)) return true;
    }
    return false;
}

bool formula_next_move(struct law law, struct part state, struct wish wish, bool by_candidates,
                       struct rule_step *step) {
    struct env *env = state.game->env;
    const struct rule *rule = subject_rule(law.subject);
    struct walk walk = {env, law, state, wish, by_candidates, rule, rule->moves, .number = 1};
    size_t bits = 0, count = variable_count(law.subject);
    walk.variables = memcpy(nums_new(env, rule->slots + count), subject_variables(law.subject, state),
                            count * sizeof(num));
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
