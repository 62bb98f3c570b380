#include "solve/laws.h"

#include <string.h>

#include "automata/script.h"
#include "base/file.h"
#include "base/unicode.h"
#include "law/smt/theory.h"
#include "solve/notation/notation.h"

static const struct subject *read_subject(nimber_context *context, const char *game, size_t heaps,
                                          unsigned flags) {
    struct subject subject = {.engine = &context->engine,
                              .misere = flags & NIMBER_MISERE,
                              .certified = context->settings.certificate};
    context_make_room(context);
    context_tidy(context);
    subject.type = read_game_family(&context->engine, game, &subject.slots);
    if (context->settings.certificate) require_output(context, context->settings.certificate);
    subject_name(&subject, (struct heaps){heaps, flags & NIMBER_UP_TO || heaps == NIMBER_ANY_HEAPS});
    return arena_copy(&context->env.scratch, &subject, sizeof subject);
}

static void add_certificate(struct text *text, const char *game, const char *claim, struct law law,
                            struct proof proof) {
    char *title = (char *)format(text->env,
                                 law.of_values ? "In normal play of %s, the value is: %s"
                                 : law.subject->misere
                                     ? "In misere play of %s, the player to move loses exactly when: %s"
                                     : "In normal play of %s, the player to move loses exactly when: %s",
                                 *game ? game : "the rule", claim);
    unicode_make_printable(title, false);
    if (proof.for_walnut)
        text_format(text, "# %s\n#\n%s#\n%s\n", title, text->length ? "" : script_legend, proof.certificate);
    else
        text_format(
            text,
            "; %s\n;\n; Each block asks for an exception to the claim above it. The proof holds if every "
            "answer is unsat.\n%s%s\n",
            title, theory_legend, proof.certificate);
}

static void save_certificate(nimber_context *context, const struct text *text) {
    if (context->settings.certificate && text->length)
        file_write(text->env, context->settings.certificate, &(struct span){text->at, text->length}, 1);
}

/* At a parameter of 0 there is mostly no game to play, so a counterexample is first sought above that. */
static struct trial trial_with_positive_params(struct law law, uint64_t nanoseconds, struct arena *home) {
    struct subject *subject = arena_copy(&home->env->scratch, law.subject, sizeof *subject);
    bool unset = false;
    for (size_t i = 0; i < subject->params; i++) unset |= subject->free[i];
    subject->positive = true;
    law.subject = subject;
    struct trial trial = {law, home, .next = subject_first(subject)};
    if (unset) trial_run(&trial, UINT64_MAX, nanoseconds);
    return trial;
}

struct checked check_law(nimber_context *context, const char *game, size_t heaps, const char *typed,
                         unsigned flags) {
    struct env *env = &context->env;
    if (flags & NIMBER_MISERE && flags & NIMBER_VALUE)
        env_fail(env, NIMBER_BAD_INPUT, _("under misere play there are no values, only outcomes"));
    const struct subject *subject = read_subject(context, game, heaps, flags);
    const struct rule *rule = subject->type->flags & GAME_RULE ? rule_of(subject->type) : NULL;
    bool of_values = typed ? flags & NIMBER_VALUE : rule && rule->laws[true].formula && !subject->misere;
    if (!typed && !(rule && rule->laws[of_values].formula))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("give one formula, with --losing or with --grundy; or a rule that has a law"));
    struct patience patience = {env_share(env, ONE_SECOND / 10, 8),
                                env_share(env, env->time_limit ? UINT64_MAX : 3600 * ONE_SECOND, 10),
                                env_share(env, 3 * ONE_SECOND, 4)};
    struct law law = typed ? law_read(subject, typed, of_values) : typed_law(subject, of_values);
    struct checked checked = {.trial = trial_with_positive_params(law, patience.first, &context->result)};
    if (!checked.trial.refuted) checked = law_check(law, patience, &context->result);
    struct trial trial = checked.trial;
    struct proof proof = checked.proof;
    if (!trial.refuted && proof.result == PROOF_NONE && !trial.positions)
        env_fail(env, NIMBER_TOO_LARGE, _("no position is small enough to check, and %s"), proof.reason);
    env_restart_clock(env);
    struct text certificate = text_new(env);
    if (proof.result == PROOF_FOUND && subject->certified)
        add_certificate(&certificate, game, typed ? typed : law_text(trial.law), trial.law, proof);
    save_certificate(context, &certificate);
    return checked;
}

struct findings discover_laws(nimber_context *context, const char *game, size_t heaps, unsigned flags) {
    struct env *env = &context->env;
    struct allowance allowance = {env_share(env, env->time_limit ? UINT64_MAX : 30 * ONE_SECOND, 20),
                                  env_share(env, env->time_limit ? UINT64_MAX : 3600 * ONE_SECOND, 2), false};
    const struct subject *subject = read_subject(context, game, heaps, flags);
    struct findings found = laws_discover(subject, allowance, &context->result);
    struct text certificate = text_new(env);
    env_restart_clock(env);
    found.losing.law.subject = subject;
    if (found.losing.status != LAW_PROVED) return found;
    const struct finding *first = found.losing.proof.certificate ? &found.losing : &found.values,
                         *values = &found.values;
    char comment = first->proof.for_walnut ? '#' : ';';
    if (!subject->certified) return found;
    add_certificate(&certificate, game, law_text(first->law), first->law, first->proof);
    if (first == values)
        text_format(&certificate, "%c The losing positions are those of value 0.\n", comment);
    else if (values->status == LAW_PROVED && values->proof.for_walnut == first->proof.for_walnut)
        add_certificate(&certificate, game, law_text(values->law), values->law, values->proof);
    else if (values->status == LAW_PROVED)
        text_format(&certificate,
                    "%c The values' proof is for another checker: save it with check --grundy.\n", comment);
    save_certificate(context, &certificate);
    return found;
}
