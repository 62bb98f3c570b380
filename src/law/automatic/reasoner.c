#include "law/automatic/reasoner.h"

#include <string.h>

logic holds(struct env *env, const struct relation *relation) {
    uint8_t variables[VARIABLES];
    for (size_t variable = 0; variable < VARIABLES; variable++) variables[variable] = (uint8_t)variable;
    return logic_call(env, relation, variables);
}

void reasoner_begin(struct reasoner *reasoner, const struct subject *subject, struct workshop shop,
                    const char *prefix) {
    *reasoner =
        (struct reasoner){shop.env, subject, subject_rule(subject), .script = script_new(shop, prefix)};
    reasoner->translator = translator_new(&reasoner->script, subject, reasoner->rule->slots + SPARE_SLOTS);
    for (size_t slot = 0; slot < variable_count(subject); slot++) {
        if (subject->free[slot]) reasoner->state |= track(slot);
        if (subject->free[slot] && prefix && strcmp(variable_name(shop.env, slot), subject->names[slot]) != 0)
            text_format(&reasoner->script.text, "# %s stands for %s.\n", variable_name(shop.env, slot),
                        subject->names[slot]);
    }
    reasoner->position =
        script_define(&reasoner->script, "position", "These numbers are a position.", reasoner->state,
                      truth_of(&reasoner->translator, reasoner->rule->required));
    reasoner->translator.path = holds(shop.env, reasoner->position);
}

logic some_move_passes(struct reasoner *reasoner, struct aim_test test) {
    logic any = &falsehood;
    for (const struct rule_move *move = reasoner->rule->moves; move; move = move->next)
        any = logic_or(reasoner->env, any, move_logic(&reasoner->translator, move, &test));
    return any;
}

struct aim_test meets_law(struct env *env, struct law law, const struct relation *relation) {
    return leaves(relation, law.of_values ? logic_atom(env, linear_variable(goal_of(law.subject)), true)
                            : law.subject->misere ? &falsehood
                                                  : &truth);
}

void show_defined(struct reasoner *reasoner) {
    logic trouble = reasoner->translator.trouble;
    reasoner->translator.trouble = &falsehood;
    if (trouble != &falsehood &&
        !script_claim(&reasoner->script, "defined",
                      "Every expression has a value, and one that these definitions cover.", trouble))
        env_fail(reasoner->env, NIMBER_NO_THEORY,
                 _("some expression may be negative where automata cannot follow it, or have no value"));
}

static struct term rank_after(const struct translator *translator, const struct expr *rank,
                              const struct linear *after) {
    const struct subject *subject = translator->subject;
    struct translator there = *translator;
    there.slots = arena_copy(&there.env->scratch, there.slots, variable_count(subject) * sizeof *there.slots);
    for (size_t i = 0; i < subject->numbers; i++) there.slots[subject->params + i] = plainly(after[i]);
    return term_of(&there, rank);
}

static logic fails_to_fall(struct translator *translator, const struct aim_test *test,
                           const struct linear *after) {
    const struct reasoner *reasoner = test->data;
    struct env *env = translator->env;
    logic falls = &falsehood;
    for (size_t i = reasoner->measure.count; after && i--;) {
        const struct expr *rank = reasoner->measure.ranks[i];
        struct term old = term_of(translator, rank), new = rank_after(translator, rank, after);
        falls = logic_or(env, terms_compared(translator, new, OP_LESS, old),
                         logic_and(env, terms_compared(translator, new, OP_AT_MOST, old), falls));
    }
    struct aim_test exists = leaves(reasoner->position, &falsehood);
    return logic_and(env, logic_not(env, falls), exists.say(translator, &exists, after));
}

static logic some_move_stalls(struct reasoner *reasoner) {
    return some_move_passes(reasoner, (struct aim_test){fails_to_fall, .data = reasoner});
}

/* Most rules lower the plain sum. For the others, small positions suggest a measure. */
void show_ending(struct reasoner *reasoner) {
    struct env *env = reasoner->env;
    reasoner->measure = measure_by_sum(reasoner->subject);
    bool falls = dfa_is_empty(
        decide(&reasoner->script.shop, logic_exists(env, UINT64_MAX, some_move_stalls(reasoner))));
    if (falls && !reasoner->script.prefix) return;
    if (!falls) {
        struct samples samples = samples_new((struct law){.subject = reasoner->subject}, reasoner->rule);
        falls = measure_find(&samples, (struct points){0}, &reasoner->measure);
    }
    if (!falls || !script_claim(&reasoner->script, "play_ends",
                                "Play ends: each move lowers a rank, and raises none before it.",
                                some_move_stalls(reasoner)))
        env_fail(env, NIMBER_NO_THEORY, _("no measure was found that shows that play always ends"));
}

struct turn {
    struct workshop shop;
    argument *argue;
    void *data;
    struct proof proof;
};

static void argue(void *data) {
    struct turn *turn = data;
    turn->proof = turn->argue(turn->shop, turn->data);
}

/* A constant with no value may stand where the rule never gets to it. */
static void take_turn(void *data) {
    struct env *env = ((struct turn *)data)->shop.env;
    nimber_status status = env_try(env, argue, data);
    if (status == NIMBER_BAD_INPUT)
        env_fail(env, NIMBER_NO_THEORY, _("a constant with no value is beyond automata"));
    if (status != NIMBER_OK) env_raise(env, &env->failure);
}

struct proof try_numerations(struct workshop shop, uint64_t nanoseconds, argument *argue_in, void *data) {
    struct env *env = shop.env;
    struct turn turn = {shop, argue_in, data, {0}};
    uint64_t deadline = clock_nanoseconds() + nanoseconds;
    const char *reason = NULL;
    for (size_t i = 0; i < (shop.numeration ? 1 : NUMERATIONS); i++) {
        uint64_t now = clock_nanoseconds();
        turn.shop.numeration = shop.numeration ? shop.numeration : &numerations[i];
        nimber_status status = env_stage(env, now < deadline ? deadline - now : 0, take_turn, &turn);
        if (status == NIMBER_OK) return turn.proof;
        if (status != NIMBER_NO_THEORY)
            return (struct proof){.reason = status == NIMBER_TIME ? _("the automata ran out of time")
                                                                  : format(env, "%s", env->failure.message),
                                  .timed_out = true};
        if (!reason) reason = format(env, "%s", env->failure.message);
        if (!env->failure.beyond_automata)
            return (struct proof){.reason = format(env, "%s", env->failure.message)};
    }
    return (struct proof){.reason = reason};
}
