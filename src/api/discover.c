/* A game's laws, as JSON. */
#include <jansson.h>

#include "api/laws.h"
#include "discover/emit.h"

static const char *const status_names[] = {"none", "checked", "proved"};

static void save_proofs(nimber_context *context, const char *game, const struct findings *found) {
    const struct finding *const laws[] = {&found->losing, &found->values};
    struct text text = text_new(&context->env);
    if (found->losing.status != LAW_PROVED) return;
    if (!found->losing.proof.certificate) text_add(&text, "; The losing positions are those of value 0.\n");
    for (size_t i = 0; i < COUNT_OF(laws); i++)
        if (laws[i]->status == LAW_PROVED && laws[i]->proof.certificate)
            text_format(&text, "%s\n",
                        certificate_text(game, laws[i]->formula, laws[i]->law, laws[i]->proof));
    save_certificate(context, text.at);
}

static void put_findings(nimber_context *context, const struct subject *subject,
                         const struct findings *found) {
    struct env *env = &context->env;
    const struct finding *losing = &found->losing, *values = &found->values;
    context_begin_json(context, json_object());
    context_put(context, "status", status_names[losing->status]);
    context_put(context, "losing", losing->formula);
    context_put(context, "grundy", values->formula);
    context_put(context, "checked_to", num_text(env, NUM(losing->reach)));
    context_put(context, "positions", num_text(env, NUM(losing->positions)));
    put_subject(context, subject);
    context_put(context, "message", losing->reason);
    context_put(context, "grundy_status", status_names[values->status]);
    context_put(context, "grundy_checked_to", values->status ? num_text(env, NUM(values->reach)) : NULL);
    context_put(context, "c", losing->status ? laws_emit(found, LANGUAGE_C) : NULL);
    context_put(context, "python", losing->status ? laws_emit(found, LANGUAGE_PYTHON) : NULL);
}

nimber_status nimber_discover(nimber_context *context, const char *game, size_t heaps, unsigned flags,
                              const char **json) {
    struct env *env = &context->env;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct subject subject = read_subject(context, game, heaps, flags);
    struct allowance allowance = {env_share(env, env->time_limit ? UINT64_MAX : 30 * ONE_SECOND, 20),
                                  env_share(env, env->time_limit ? UINT64_MAX : 3600 * ONE_SECOND, 2)};
    struct findings found = laws_discover(&subject, allowance, &context->result);
    env_restart_clock(env);
    put_findings(context, &subject, &found);
    save_proofs(context, game, &found);
    *json = context_finish_json(context);
    if (!found.losing.status) env_fail(env, NIMBER_NO_THEORY, "no law was found: %s", found.losing.reason);
    return attempt_end(&attempt);
}
