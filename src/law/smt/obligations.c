/* If play always ends, the losing positions are the one set that no move joins to itself and that every other
 * position has a move into; in misere play a position without moves counts as having one. The values are the
 * one function that no move keeps and of which every smaller value can be reached. */
#include "law/smt/prover.h"
#include "law/smt/smt.h"

enum { MOST_MEASURES = 6 };

/* What a move must be, given its number and its arguments. */
typedef const char *move_test(const struct prover *prover, size_t number, const struct rule_move *move,
                              const char *arguments);

/* That `move` is the number of a legal one, with the loops' constants, which passes the test. */
static const char *some_move(const struct prover *prover, move_test *test) {
    struct text text = text_new(prover->env);
    size_t number = 1;
    for (const struct rule_move *move = prover->theory.rule->moves; move; move = move->next, number++) {
        struct loop_cases cases = loop_cases(prover, move);
        for (const struct loop_case *way = cases.at; way < END_OF(cases); way++)
            text_format(&text, "\n  (and (= move %zu)%s (legal.%zu%s) %s)", number, way->condition, number,
                        way->arguments, test(prover, number, move, way->arguments));
    }
    return format(prover->env, "(or false%s)", text_string(&text));
}

static const char *is_any(const struct prover *prover, size_t number, const struct rule_move *move,
                          const char *arguments) {
    (void)prover, (void)number, (void)move, (void)arguments;
    return "true";
}

/* That it leaves a losing position, or one of the goal's value. */
static const char *meets_goal(const struct prover *prover, size_t number, const struct rule_move *move,
                              const char *arguments) {
    (void)move;
    return format(prover->env, prover->theory.law.of_values ? "(= goal (after.%zu%s))" : "(after.%zu%s)",
                  number, arguments);
}

static const char *fails_to_fall(const struct prover *prover, size_t number, const struct rule_move *move,
                                 const char *arguments) {
    const char *falls = move->count ? "false" : "true";
    for (size_t i = prover->measure.count; move->count && i--;) {
        const struct expr *rank = prover->measure.ranks[i];
        const char *before = rank_text(prover->subject, rank, 0, NULL),
                   *after = rank_text(prover->subject, rank, number, arguments);
        falls = format(prover->env, "(or (< %s %s) (and (= %s %s) %s))", after, before, after, before, falls);
    }
    return format(prover->env, "(not %s)", falls);
}

const struct rule_move *found_move(const struct prover *prover) {
    const struct rule_move *move = prover->theory.rule->moves;
    for (uint64_t number = 1; move->next && !num_is(prover->found[goal_slot(prover->subject) + 1], number);
         number++)
        move = move->next;
    return move;
}

static struct point found_point(const struct prover *prover) {
    struct point point = {0};
    for (size_t slot = 0; slot <= goal_slot(prover->subject); slot++)
        if (!word_of(prover->env, prover->found[slot], &point.at[slot])) point.at[slot] = INT64_MIN;
    return point;
}

/* A move that the samples lack, and that spoils the measure, joins them. */
void prove_ending(struct prover *prover) {
    struct points also = {0};
    for (size_t tries = 0; tries < MOST_MEASURES && measure_find(&prover->samples, also, &prover->measure);
         tries++) {
        if (!has_exception(
                prover, "Play ends: each move lowers a rank, and keeps those before it. No rank is negative.",
                some_move(prover, fails_to_fall)))
            return;
        struct point from = found_point(prover), to;
        if (!sample_move(&prover->samples, found_move(prover), &from, &to)) break;
        PUSH(&prover->env->scratch, &also, from);
        PUSH(&prover->env->scratch, &also, to);
    }
    env_fail(prover->env, NIMBER_NO_THEORY, _("no measure was found that shows that play always ends"));
}

/* That the variables and the goal are those of the last exception. */
static const char *at_found(const struct prover *prover) {
    const struct subject *subject = prover->subject;
    struct text text = text_new(prover->env);
    for (size_t slot = 0; slot <= goal_slot(subject); slot++) {
        if (slot < variable_count(subject) ? !subject->free[slot] : slot < goal_slot(subject)) continue;
        text_format(&text, " (= %s ", smt_symbol(subject, slot));
        smt_number(&text, prover->found[slot]);
        text_add(&text, ")");
    }
    return text.at;
}

static const char *law_here(const struct prover *prover) {
    return format(prover->env, "(law%s)", theory_arguments(&prover->theory, 0));
}

/* That the law promises such a move. */
static const char *in_need(const struct prover *prover, enum aim aim) {
    if (aim == AIM_ANY_MOVE) return law_here(prover);
    if (aim == AIM_VALUE) return format(prover->env, "(<= 0 goal) (< goal %s)", law_here(prover));
    return format(prover->env, "(not %s) %s", law_here(prover),
                  prover->subject->misere ? some_move(prover, is_any) : "");
}

static move_test *test_of(enum aim aim) { return aim == AIM_ANY_MOVE ? is_any : meets_goal; }

static const char *witnesses_fail(struct prover *prover, const struct witnesses *all) {
    struct text text = text_new(prover->env);
    for (const struct witness *witness = all->at; witness && witness < all->at + all->count; witness++) {
        size_t number = 1;
        for (const struct rule_move *move = prover->theory.rule->moves; move != witness->move;
             move = move->next)
            number++;
        const char *arguments = witness_arguments(&prover->theory, witness);
        text_format(&text, "\n  (not (and (legal.%zu%s) %s))", number, arguments,
                    test_of(all->aim)(prover, number, witness->move, arguments));
    }
    return format(prover->env, "(and true %s%s)", in_need(prover, all->aim), text_string(&text));
}

/* Whether some position in need has no such move. Each that has one teaches more witnesses. */
static bool lacks_move(struct prover *prover, enum aim aim, const char *claim) {
    struct env *env = prover->env;
    struct witnesses *all = &prover->aims[aim];
    if (!all->samples) *all = witnesses_new(&prover->samples, aim);
    while (has_hard_exception(prover, claim, witnesses_fail, all)) {
        if (witnesses_learn(all, found_point(prover), NULL)) continue;
        if (!has_exception(prover, NULL,
                           format(env, "(and%s %s)", at_found(prover), some_move(prover, test_of(aim)))))
            return true;
        if (!witnesses_learn(all, found_point(prover), found_move(prover)))
            env_fail(env, NIMBER_NO_THEORY, _("the proof needs a move of too large a size"));
    }
    return false;
}

static const char *move_keeps_claim(struct prover *prover, const struct witnesses *none) {
    (void)none;
    return format(prover->env, prover->theory.law.of_values ? "(and (= goal %s) %s)" : "(and %s %s)",
                  law_here(prover), some_move(prover, meets_goal));
}

bool law_breaks(struct prover *prover) {
    if (prover->period_claim) return has_exception(prover, prover->period_claim, prover->period_exception);
    bool values = prover->theory.law.of_values;
    prover->by_move = has_hard_exception(
        prover, values ? "No move keeps the value." : "No move leads from a losing position to another.",
        move_keeps_claim, NULL);
    if (prover->by_move) return true;
    if (values)
        return has_exception(prover, "No value is negative.",
                             format(prover->env, "(< %s 0)", law_here(prover))) ||
               lacks_move(prover, AIM_VALUE, "Every smaller value is reached by one of the moves named.");
    if (!prover->subject->misere)
        return lacks_move(prover, AIM_LOSING,
                          "From every other position, one of the moves named leaves a losing one.");
    return lacks_move(prover, AIM_ANY_MOVE, "A losing position has a move: one of those named.") ||
           lacks_move(prover, AIM_LOSING,
                      "From every other position that has a move, one of those named leaves a losing one.");
}
