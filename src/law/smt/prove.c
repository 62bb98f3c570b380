/* Proving a law by induction on the length of play, or by a period.
 *
 * If the law is false, the exception of the lowest rank is a counterexample, since the law holds below it. */
#include "law/smt/prover.h"

static num found_rank(const struct prover *prover) {
    return expr_value(prover->env, prover->measure.ranks[0], prover->found);
}

static void keep_exception(const struct prover *prover, struct proof *proof) {
    size_t count = variable_count(prover->subject), number = prover->subject->params;
    const struct expr *result = prover->by_move ? found_move(prover)->results : NULL;
    proof->counterexample = nums_keep(&prover->env->scratch, prover->found, count);
    proof->option = result ? nums_keep(&prover->env->scratch, prover->found, count) : NULL;
    for (; result; result = result->next)
        proof->option[number++] = expr_value(prover->env, result, prover->found);
}

/* Bisects for the lowest first rank at which the law breaks. With more ranks, play from there may stay on it.
 */
static void find_lowest(struct prover *prover, struct proof *proof) {
    struct env *env = prover->env;
    proof->result = PROOF_BREAKS;
    keep_exception(prover, proof);
    struct part term;
    if (prover->measure.count > 1 && subject_position(prover->subject, proof->counterexample, &term)) {
        proof->reason =
            format(env, _("the law is wrong at %s, or at a position that play reaches from there"),
                   term_brief(term));
        return;
    }
    const char *rank = rank_text(prover->subject, prover->measure.ranks[0], 0, NULL);
    num sound = NUM(0), broken = found_rank(prover); /* it holds below the first, and breaks at the second */
    for (bool halving = false; num_lt(sound, broken); halving = !halving) {
        num bound = halving ? num_half(env, num_inc(env, num_add(env, sound, broken))) : broken;
        prover->within = format(env, "(assert (< %s %s))\n", rank, num_text(env, bound));
        if (!law_breaks(prover)) {
            sound = bound;
            continue;
        }
        keep_exception(prover, proof);
        broken = found_rank(prover);
    }
    proof->result = PROOF_REFUTES;
    proof->reason = _("z3 proves the law below the counterexample");
}

static void require_defined(struct prover *prover) {
    if (has_exception(prover, "The formula divides by no zero.",
                      format(prover->env, "(not (law-is-defined%s))", theory_arguments(&prover->theory, 0))))
        env_fail(prover->env, NIMBER_NO_THEORY, _("the formula may divide by zero"));
}

static void prove_by_period(struct prover *prover, struct trial *trial, struct proof *proof) {
    num period = prepare_game_period(prover, trial);
    if (trial->refuted) return;
    require_defined(prover);
    proof->reason = format(prover->env, _("by the game's period, %s"), num_text(prover->env, period));
    if (!law_breaks(prover)) {
        proof->result = PROOF_FOUND;
        return;
    }
    size_t slot = prover->subject->params;
    prover->measure.ranks[prover->measure.count++] = expr_variable(prover->env, slot);
    find_lowest(prover, proof);
    proof->counterexample[slot] = num_add(prover->env, proof->counterexample[slot], period);
}

/* Whether that settles it. A formula that does not repeat is left to the induction. */
static bool try_period(struct prover *prover, struct trial *trial, struct proof *proof) {
    size_t length = prover->certificate.length;
    num period;
    if (prepare_rule_period(prover, trial, &period) && (trial->refuted || !law_breaks(prover))) {
        proof->result = trial->refuted ? PROOF_NONE : PROOF_FOUND;
        proof->reason = format(prover->env, _("by the rule's period, %s"), num_text(prover->env, period));
        return true;
    }
    prover->period_claim = NULL;
    prover->certificate.at[prover->certificate.length = length] = '\0';
    return false;
}

static void prove_by_rule(struct prover *prover, struct trial *trial, struct proof *proof) {
    prover->samples = samples_new(prover->theory.law, prover->theory.rule);
    require_defined(prover);
    prove_ending(prover);
    if (try_period(prover, trial, proof)) return;
    proof->reason = _("by induction on the length of play, with z3");
    if (law_breaks(prover))
        find_lowest(prover, proof);
    else
        proof->result = PROOF_FOUND;
}

static bool try_proof(struct prover *prover, struct trial *trial, struct proof *proof) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(prover->env, &attempt)) return false;
    struct law law = prover->theory.law;
    if (law.domain)
        env_fail(prover->env, NIMBER_NO_THEORY, _("the prover does not take a law with a condition"));
    prover->theory.rule = has_short_period(prover->subject) ? NULL : subject_rule(prover->subject);
    if (!expr_is_plain(law.formula) || (prover->theory.rule && !prover->theory.rule->plain))
        env_fail(prover->env, NIMBER_NO_THEORY,
                 _("the prover takes no list, no function that calls itself, and no move that wins at once"));
    (prover->theory.rule ? prove_by_rule : prove_by_period)(prover, trial, proof);
    proof->certificate = prover->certificate.at;
    attempt_keep(&attempt);
    return true;
}

struct proof smt_prove(struct trial *trial, uint64_t nanoseconds) {
    const struct subject *subject = trial->law.subject;
    struct env *env = subject->engine->env;
    struct prover prover = {env,
                            subject,
                            {.law = trial->law},
                            .deadline = clock_nanoseconds() + nanoseconds,
                            .within = "",
                            .certificate = text_new(env)};
    struct proof proof = {0};
    if (try_proof(&prover, trial, &proof)) return proof;
    if (env->failure.status <= NIMBER_SYSTEM || env->failure.status == NIMBER_CANCELLED)
        env_raise(env, &env->failure);
    const char *reason = proof.result == PROOF_NONE
                             ? "%s"
                             : _("the law breaks somewhere, but no counterexample was pinned down, as %s");
    return (struct proof){.result = proof.result == PROOF_NONE ? PROOF_NONE : PROOF_BREAKS,
                          .reason = format(env, reason, env->failure.message),
                          .timed_out = clock_nanoseconds() >= prover.deadline};
}
