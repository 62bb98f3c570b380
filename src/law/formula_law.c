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
    return expr_text(law.subject->engine->env, law.formula, law.subject->names);
}

static struct law keep(struct law law, struct arena *arena) {
    law.formula = expr_copy(arena, law.formula, NULL);
    return law;
}

struct law formula_law(const struct subject *subject, const struct expr *formula, bool of_values) {
    static const struct law_kind kind = {say, formula_prove, formula_next_move, formula_period, print, keep};
    return (struct law){&kind, subject, of_values, formula};
}

struct law law_read(const struct subject *subject, const char *text, bool of_values) {
    struct env *env = subject->engine->env;
    if (strlen(text) > MOST_RULE_BYTES)
        env_fail(env, NIMBER_BAD_INPUT, "the formula is longer than 1 MiB, which is the limit");
    return formula_law(
        subject, formula_read(&env->scratch, scan_new(env, text).at, subject->names, variable_count(subject)),
        of_values);
}
