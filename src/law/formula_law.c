/* The kind of law that is a formula in the rule language. */
#include <string.h>

#include "law/automatic/automatic.h"
#include "law/period.h"
#include "law/smt/smt.h"
#include "law/strategy.h"
#include "law/sums.h"
#include "rule/parser.h"
#include "rule/print.h"

#define BRIEF_AUTOMATA (ONE_SECOND / 4)

static num say(struct law law, const num *variables) {
    struct env *env = law.subject->engine->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        struct failure failure = env->failure;
        struct part term;
        if (failure.status != NIMBER_BAD_INPUT || !subject_position(law.subject, variables, &term))
            env_raise(env, &failure);
        env_fail(env, NIMBER_BAD_INPUT, _("%s in the formula, at the position %s"), failure.message,
                 term_brief(term));
    }
    num value = expr_value(env, law.formula, variables);
    attempt_keep(&attempt);
    return law.of_values ? value : NUM(num_is(value, 0));
}

/* More solvers read SMT-LIB than Walnut's language, so a certificate is z3's wherever z3 can give one. */
static struct proof certified(struct trial *trial, struct proof proof, uint64_t nanoseconds) {
    if (proof.result != PROOF_FOUND || !trial->law.subject->certified) return proof;
    struct proof other = smt_prove(trial, nanoseconds);
    if (other.result == PROOF_FOUND) proof.certificate = other.certificate, proof.for_walnut = false;
    return proof;
}

/* Automata are quick unless a modulus or a factor is large, which does not trouble z3. */
static struct proof prove(struct trial *trial, uint64_t nanoseconds) {
    uint64_t deadline = clock_nanoseconds() + nanoseconds,
             brief = nanoseconds / 2 < BRIEF_AUTOMATA ? nanoseconds / 2 : BRIEF_AUTOMATA;
    trial->law.automaton = NULL;
    trial->law.singles = NULL;
    if (trial->law.subject->list) return list_prove(trial, nanoseconds);
    struct proof quick = automata_prove(&trial->law, FEW_STATES, brief);
    if (quick.result != PROOF_NONE || trial->hasty) return certified(trial, quick, nanoseconds);
    struct proof proof = smt_prove(trial, nanoseconds - brief);
    uint64_t now = clock_nanoseconds();
    proof.timed_out &= smt_is_linear(trial->law.formula);
    if (proof.result != PROOF_NONE || trial->refuted || !quick.timed_out || now >= deadline) return proof;
    struct proof slow = automata_prove(&trial->law, MANY_STATES, deadline - now);
    if (slow.result == PROOF_NONE)
        slow.reason = format(trial->law.subject->engine->env, _("%s, and %s"), proof.reason, slow.reason);
    return slow;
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
    struct law *singles =
        law.singles ? arena_copy(arena, law.singles, law.subject->numbers * sizeof *singles) : NULL;
    for (size_t i = 0; singles && i < law.subject->numbers; i++) {
        struct subject subject = subject_keep(*singles[i].subject, arena);
        singles[i].subject = arena_copy(arena, &subject, sizeof subject);
        singles[i] = keep(singles[i], arena);
    }
    law.singles = singles;
    return keep_automata(law, arena);
}

struct law formula_law(const struct subject *subject, const struct expr *formula, bool of_values) {
    static const struct law_kind kind = {say, prove, law_next_move, formula_period, print, keep};
    return (struct law){&kind, subject, of_values, formula, .domain = NULL};
}

struct law law_read(const struct subject *subject, const char *text, bool of_values) {
    struct env *env = subject->engine->env;
    if (strlen(text) > MOST_RULE_BYTES)
        env_fail(env, NIMBER_BAD_INPUT, _("the formula is longer than 1 MiB, which is the limit"));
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
