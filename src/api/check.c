/* A guessed law: refuted, proved or only checked, as JSON. Small positions come first, since most guesses
 * fail there; then a proof; and without one, more positions. */
#include <jansson.h>

#include "api/laws.h"

static const char *position_text(const struct subject *subject, const num *variables) {
    struct text text = text_new(subject->engine->env);
    struct part term;
    subject_position(subject, variables, &term);
    term_write(term, &text);
    return text.at;
}

static void put_claim(nimber_context *context, struct law law, const num *variables) {
    num claim = law_claim(law, variables);
    context_put(context, "counterexample", position_text(law.subject, variables));
    context_put(context, "claimed",
                law.of_values      ? num_text(&context->env, claim)
                : num_is(claim, 0) ? "second"
                                   : "first");
}

static nimber_status put_truth(nimber_context *context, struct law law, struct part term,
                               nimber_position *position, nimber_answer *answer) {
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!position || !answer) env_out_of_memory(env);
    position_assign(position, (struct position){&term, 1});
    unsigned flags = law.subject->misere ? NIMBER_MISERE : law.of_values ? NIMBER_VALUE : 0;
    const nimber_move *move = NULL;
    const char *words = NULL, *left = NULL;
    nimber_number value = NO_NUMBER;
    if (nimber_solve(answer, position, flags) ||
        (law.of_values ? nimber_answer_grundy(answer, &value) : nimber_answer_move(answer, &move)) ||
        (move && (nimber_move_text(move, NIMBER_MOVE_WORDS, &words) ||
                  nimber_move_text(move, NIMBER_MOVE_TO, &left))))
        env_raise(env, &env->failure);
    context_put(context, "winner", winner_name(answer->winner));
    context_put(context, "grundy", value.text);
    context_put(context, "move", words);
    context_put(context, "to", left);
    return attempt_end(&attempt);
}

static void put_searched(nimber_context *context, const struct trial *trial) {
    struct part term;
    put_claim(context, trial->law, trial->next);
    subject_position(trial->law.subject, trial->next, &term);
    nimber_position *position = nimber_position_new(context);
    nimber_answer *answer = nimber_answer_new(context);
    nimber_status status = put_truth(context, trial->law, term, position, answer);
    nimber_position_free(position);
    nimber_answer_free(answer);
    if (status != NIMBER_OK) env_raise(&context->env, &context->env.failure);
}

/* Beyond search, all that is known of the position is that the claim is wrong. */
static void put_derived(nimber_context *context, struct law law, struct proof proof) {
    put_claim(context, law, proof.counterexample);
    context_put(context, "winner",
                law.of_values                                     ? NULL
                : num_is(law_claim(law, proof.counterexample), 0) ? "first"
                                                                  : "second");
    context_put(context, "grundy", NULL);
    context_put(context, "move", NULL);
    context_put(context, "to", proof.option ? position_text(law.subject, proof.option) : NULL);
}

static void put_reach(nimber_context *context, const struct trial *trial) {
    struct env *env = &context->env;
    uint64_t total = subject_total(trial->law.subject, trial->next);
    context_put(context, "checked_to", total ? num_text(env, NUM(total - 1)) : NULL);
    context_put(context, "positions", num_text(env, NUM(trial->positions)));
}

nimber_status nimber_check(nimber_context *context, const char *game, size_t heaps, const char *formula,
                           unsigned flags, const char **json) {
    struct env *env = &context->env;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (flags & NIMBER_MISERE && flags & NIMBER_VALUE)
        env_fail(env, NIMBER_BAD_INPUT, "under misere play there are no values, only outcomes");
    struct subject subject = read_subject(context, game, heaps, flags);
    struct trial trial = {law_read(&subject, formula, flags & NIMBER_VALUE), &context->result,
                          .next = subject_first(&subject)};

    trial_run(&trial, UINT64_MAX, env_share(env, ONE_SECOND / 10, 8));
    struct proof proof =
        trial.refuted
            ? (struct proof){0}
            : law_prove(&trial, env_share(env, env->time_limit ? UINT64_MAX : 3600 * ONE_SECOND, 10));
    if (proof.result == PROOF_NONE || proof.result == PROOF_BREAKS)
        trial_run(&trial, UINT64_MAX, env_share(env, 3 * ONE_SECOND, 4));
    bool refuted = trial.refuted || proof.result > PROOF_FOUND;
    if (!refuted && proof.result == PROOF_NONE && !trial.positions)
        env_fail(env, NIMBER_TOO_LARGE, "no position is small enough to check, and %s", proof.reason);

    env_restart_clock(env);
    context_begin_json(context, json_object());
    context_put(context, "status", refuted ? "refuted" : proof.result == PROOF_FOUND ? "proved" : "checked");
    put_subject(context, &subject);
    if (trial.refuted)
        put_searched(context, &trial);
    else if (proof.result == PROOF_REFUTES)
        put_derived(context, trial.law, proof);
    else
        context_put(context, "counterexample", NULL);
    if (!trial.refuted) put_reach(context, &trial);
    bool cut_short = proof.result == PROOF_NONE && trial.end.status != NIMBER_OK;
    if (!trial.refuted)
        context_put(context, "message",
                    cut_short ? format(env, "%s; the search ended as %s", proof.reason, trial.end.message)
                              : proof.reason);
    if (proof.result == PROOF_FOUND)
        save_certificate(context, certificate_text(game, formula, trial.law, proof));
    *json = context_finish_json(context);
    return attempt_end(&attempt);
}
