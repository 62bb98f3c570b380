/* If play always ends, the losing positions are the one set that no move joins to itself, and that every
 * other position has a move into. In misere play a position without moves counts as having one. The values
 * are the one function that no move keeps, and of which every smaller value can be reached.
 *
 * If the law is false, the exception of the lowest rank is a counterexample, since the law holds below it. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"

struct induction {
    struct reasoner reasoner;
    struct law law;
    const struct relation *claimed;
    logic formula;   /* or NULL */
    logic exception; /* to the claims that failed, on the position alone */
};

bool suits_automata(const struct subject *subject) {
    const struct rule *rule = subject->list ? NULL : subject_rule(subject);
    return rule && rule->plain && !rule->splits;
}

static void claim(struct induction *induction, const char *name, const char *remark, logic exception) {
    struct reasoner *reasoner = &induction->reasoner;
    if (script_claim(&reasoner->script, name, remark, exception)) return;
    induction->exception = logic_or(reasoner->env, induction->exception,
                                    logic_exists(reasoner->env, ~reasoner->state, exception));
}

static logic differ(struct env *env, logic a, logic b) {
    return logic_or(env, logic_and(env, a, logic_not(env, b)), logic_and(env, b, logic_not(env, a)));
}

/* The moves are translated before anything large is decided, so a numeration that cannot read them costs
 * little. */
static void state_law(struct induction *induction) {
    struct reasoner *reasoner = &induction->reasoner;
    struct translator *translator = &reasoner->translator;
    struct env *env = reasoner->env;
    struct law *law = &induction->law;
    size_t goal = goal_of(law->subject);
    logic position = holds(env, reasoner->position), formula = NULL;
    if (law->formula)
        formula = logic_and(env, position,
                            law->of_values
                                ? compared(translator, law->formula, OP_EQUAL, plainly(linear_variable(goal)))
                                : truth_of(translator, law->formula));
    some_move_passes(reasoner, leaves(reasoner->position, &truth));
    show_defined(reasoner);
    if (formula)
        law->automaton =
            decide_on(&reasoner->script.shop, reasoner->state | (law->of_values ? track(goal) : 0), formula);
    induction->claimed =
        script_automaton(&reasoner->script, "law",
                         law->of_values ? "The law: the last number is the value of the others."
                                        : "The law: this position loses.",
                         law->automaton);
    if (!formula)
        claim(induction, "positions_only", "The law accepts only positions.",
              logic_and(env, holds(env, induction->claimed), logic_not(env, position)));
    induction->formula = formula;
}

/* This holds by the way in which the automaton was made, but a reader of the certificate cannot know that. */
static void claim_same_law(struct induction *induction) {
    struct env *env = induction->reasoner.env;
    logic defined = holds(env, script_define(&induction->reasoner.script, "formula", "The formula.",
                                             induction->law.automaton->tracks, induction->formula));
    claim(induction, "same_law", "The automaton and the formula are the same law.",
          differ(env, holds(env, induction->claimed), defined));
}

static void claim_losing(struct induction *induction, logic reaches) {
    struct reasoner *reasoner = &induction->reasoner;
    struct env *env = reasoner->env;
    logic loses = holds(env, induction->claimed), goes_on = holds(env, reasoner->position);
    claim(induction, "no_move_within", "No move leads from a losing position to another.",
          logic_and(env, loses, reaches));
    if (reasoner->subject->misere) {
        goes_on = holds(env, script_define(&reasoner->script, "has_move", "This position has a move.",
                                           reasoner->state,
                                           some_move_passes(reasoner, leaves(reasoner->position, &truth))));
        claim(induction, "ends_win", "A losing position has a move.",
              logic_and(env, loses, logic_not(env, goes_on)));
    }
    claim(induction, "move_into",
          reasoner->subject->misere ? "Every other position that has a move has one to a losing position."
                                    : "Every other position has a move to a losing one.",
          logic_and(env, goes_on, logic_and(env, logic_not(env, loses), logic_not(env, reaches))));
}

static void claim_values(struct induction *induction, logic reaches) {
    struct reasoner *reasoner = &induction->reasoner;
    struct env *env = reasoner->env;
    size_t goal = goal_of(reasoner->subject);
    struct linear value = linear_variable(lasting_variable(&reasoner->translator));
    logic claimed = holds(env, induction->claimed),
          smaller = logic_and(env, called(&reasoner->translator, induction->claimed, goal, &value, 1),
                              logic_less(env, linear_variable(goal), value));
    claim(induction, "has_value", "Every position has a value from 0 up.",
          logic_and(env, holds(env, reasoner->position),
                    logic_not(env, logic_exists(env, track(goal), claimed))));
    claim(induction, "no_move_within", "No move keeps the value.", logic_and(env, claimed, reaches));
    claim(induction, "move_into", "Every smaller value is reached by a move.",
          logic_and(env, smaller, logic_not(env, reaches)));
}

/* The least numbers on these tracks, one after another, that the statement holds of; false if there are none.
 */
static bool find_least(struct reasoner *reasoner, tracks set, logic statement, num *numbers) {
    const struct dfa *dfa = decide_on(&reasoner->script.shop, set | statement->free, statement);
    FOR_EACH_TRACK (variable, set) {
        numbers[variable] = NUM(0);
        if (!dfa_least(reasoner->env, dfa, set & (track(variable) - 1), variable, numbers)) return false;
    }
    return true;
}

static logic leaves_shown(struct translator *translator, const struct aim_test *test,
                          const struct linear *after) {
    const struct aim_test *inner = test->data;
    logic shown = after ? inner->say(translator, inner, after) : &falsehood;
    for (size_t i = 0; after && i < translator->subject->numbers; i++)
        shown = logic_and(
            translator->env, shown,
            logic_equal(translator->env, after[i], linear_variable(translator->subject->params + i)));
    return shown;
}

/* A move from the counterexample to where the law claims the same. The state's tracks now hold the option. */
static num *find_option(struct induction *induction, const num *position) {
    struct reasoner *reasoner = &induction->reasoner;
    const struct subject *subject = reasoner->subject;
    struct env *env = reasoner->env;
    num claim = law_claim(induction->law, position), *option = nums_new(env, VARIABLES);
    if (induction->law.of_values ? num_lt(claim, NUM(0)) : !num_is(claim, 0)) return NULL;
    for (size_t slot = 0; slot < variable_count(subject); slot++)
        reasoner->translator.slots[slot] = plainly(linear_number(option[slot] = position[slot]));
    struct aim_test same = meets_law(env, induction->law, induction->claimed);
    reasoner->translator.path = logic_equal(env, linear_variable(goal_of(subject)), linear_number(claim));
    logic move = some_move_passes(reasoner, (struct aim_test){leaves_shown, .data = &same});
    return find_least(reasoner, reasoner->state & ~(track(subject->params) - 1), move, option) ? option
                                                                                               : NULL;
}

static struct proof refute(struct induction *induction) {
    struct reasoner *reasoner = &induction->reasoner;
    struct env *env = reasoner->env;
    size_t goal = goal_of(reasoner->subject);
    num *at = nums_new(env, VARIABLES);
    logic lowest =
        holds(env, arena_copy(&env->scratch,
                              &(struct relation){.dfa = decide(&reasoner->script.shop, induction->exception)},
                              sizeof(struct relation)));
    for (size_t i = 0; i < reasoner->measure.count; i++) {
        const struct expr *rank = reasoner->measure.ranks[i];
        find_least(
            reasoner, track(goal),
            logic_and(env, lowest,
                      compared(&reasoner->translator, rank, OP_AT_MOST, plainly(linear_variable(goal)))),
            at);
        lowest = logic_and(
            env, lowest, compared(&reasoner->translator, rank, OP_AT_MOST, plainly(linear_number(at[goal]))));
    }
    for (size_t slot = 0; slot < reasoner->subject->params; slot++)
        at[slot] = reasoner->subject->slots.at[slot];
    find_least(reasoner, reasoner->state, lowest, at);
    return (struct proof){PROOF_REFUTES, _("automata prove the law below the counterexample"),
                          .counterexample = at, .option = find_option(induction, at)};
}

static struct proof by_induction(struct workshop shop, void *data) {
    struct induction induction = {.law = *(struct law *)data, .exception = &falsehood};
    struct reasoner *reasoner = &induction.reasoner;
    const struct law *law = &induction.law;
    reasoner_begin(reasoner, law->subject, shop,
                   !law->subject->certified ? NULL
                   : law->of_values         ? "value_"
                                            : "game_");
    state_law(&induction);
    logic reaches = holds(
        shop.env, script_define(&reasoner->script, "reaches",
                                law->of_values ? "A move leaves a position whose value is the last number."
                                               : "A move leaves a losing position.",
                                law->automaton->tracks,
                                some_move_passes(reasoner, meets_law(shop.env, *law, induction.claimed))));
    (law->of_values ? claim_values : claim_losing)(&induction, reaches);
    if (induction.exception != &falsehood && !law->formula)
        return (struct proof){PROOF_BREAKS, .reason = _("the automaton does not fit the moves")};
    show_ending(reasoner);
    reasoner->script.shop.most_states = MANY_STATES;
    if (law->formula && reasoner->script.prefix) claim_same_law(&induction);
    if (induction.exception != &falsehood) return refute(&induction);
    *(struct law *)data = *law;
    return (struct proof){PROOF_FOUND,
                          format(shop.env, _("by induction on the length of play, with automata (%s)"),
                                 numeration_name(shop.env, shop.numeration, true)),
                          reasoner->script.text.at, .for_walnut = true};
}

struct proof automata_prove(struct law *law, uint32_t most_states, uint64_t nanoseconds) {
    struct workshop shop = {law->subject->engine->env, law->formula ? NULL : law->automaton->numeration,
                            most_states};
    if (!suits_automata(law->subject) || law->domain)
        return (struct proof){.reason = _("automata take only plain rules")};
    return try_numerations(shop, nanoseconds, by_induction, law);
}

const struct dfa *zeros_of(struct law values) {
    struct workshop shop = {values.subject->engine->env, values.automaton->numeration, MANY_STATES};
    struct linear goal = linear_variable(goal_of(values.subject));
    return dfa_exists(&shop, linear_tracks(&goal),
                      dfa_join(&shop, values.automaton, BOTH, dfa_linear(&shop, &goal, true)));
}
