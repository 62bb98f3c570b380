/* The kind of law that is a formula in the rule language. */
#include <string.h>

#include "law/period.h"
#include "law/strategy.h"
#include "rule/parser.h"
#include "rule/print.h"

static num say(struct law law, const num *variables) {
    struct env *env = law.subject->engine->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        struct failure failure = env->failure;
        struct part term;
        if (failure.status != NIMBER_BAD_INPUT || !subject_position(law.subject, variables, &term))
            env_raise(env, &failure);
        env_fail(env, NIMBER_BAD_INPUT, "%s in the formula, at the position %s", failure.message,
                 term_brief(term));
    }
    num value = expr_value(env, law.formula, variables);
    attempt_keep(&attempt);
    return law.of_values ? value : NUM(num_is(value, 0));
}

static const char *print(struct law law) {
    struct env *env = law.subject->engine->env;
    const char *text = expr_text(env, law.formula, law.subject->names);
    return law.domain ? format(env, "%s  if  %s", text, expr_text(env, law.domain, law.subject->names))
                      : text;
}

static struct law keep(struct law law, struct arena *arena) {
    law.formula = expr_copy(arena, law.formula, NULL);
    if (law.domain) law.domain = expr_copy(arena, law.domain, NULL);
    return law;
}

struct law formula_law(const struct subject *subject, const struct expr *formula, bool of_values) {
    static const struct law_kind kind = {say, formula_prove, formula_next_move, formula_period, print, keep};
    return (struct law){&kind, subject, of_values, formula, NULL};
}

struct law law_read(const struct subject *subject, const char *text, bool of_values) {
    struct env *env = subject->engine->env;
    if (strlen(text) > MOST_RULE_BYTES)
        env_fail(env, NIMBER_BAD_INPUT, "the formula is longer than 1 MiB, which is the limit");
    return formula_law(subject, formula_read(&env->scratch, scan_new(env, text).at, subject_scope(subject)),
                       of_values);
}

/* A condition on parameters that are set is settled at once. */
struct law typed_law(const struct subject *subject, bool of_values) {
    struct typed_law typed = rule_of(subject->type)->laws[of_values];
    if (!typed.formula || (of_values && subject->misere)) return (struct law){0};
    struct law law = formula_law(subject, typed.formula, of_values);
    bool settled = (law.domain = typed.domain) && typed.domain->slots <= subject->params;
    for (size_t slot = 0; slot < subject->params; slot++) settled &= !subject->free[slot];
    if (settled && !law_applies(law, subject->slots.at)) return (struct law){0};
    if (settled) law.domain = NULL;
    return law;
}
