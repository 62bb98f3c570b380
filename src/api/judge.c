/* A position with a rule in it is searched first, briefly; then comes a proved law; then the rest of the
 * search; and last a guess, if one is allowed. */
#include "api/handles.h"
#include "discover/twin.h"

enum { HUGE_BITS = 40 }; /* play from such a number is seldom short */

static void judge(void *data) {
    nimber_answer *answer = data;
    answer->verdict = answer->blank;
    answer->verdict.position = answer->handle.position;
    answer->winner = NIMBER_UNKNOWN;
    (answer->flags & NIMBER_MISERE ? judge_misere : judge_normal)(&answer->verdict);
    answer->verdict.basis = basis_max(answer->verdict.basis, answer->least_basis);
    answer->verdict.sum_basis = basis_max(answer->verdict.sum_basis, answer->least_basis);
    answer->winner = answer->verdict.draw ? NIMBER_DRAW : answer->verdict.wins ? NIMBER_FIRST : NIMBER_SECOND;
    if (answer->flags & NIMBER_VALUE) verdict_value(&answer->verdict, EFFORT_BEYOND);
}

/* Puts twins in the place of rules; false if there is no new one. */
static bool adopt_twins(nimber_answer *answer, nimber_basis basis) {
    bool changed = false;
    for (size_t i = 0; i < answer->handle.position.count; i++) {
        struct part *term = (struct part *)&answer->handle.position.terms[i];
        struct game *twin = twin_of(term->game, answer->flags & NIMBER_MISERE, basis);
        if (!twin || twin == term->game) continue;
        term->game = twin;
        answer->least_basis = basis_max(answer->least_basis, twin->type->basis);
        changed = true;
    }
    return changed;
}

static void seek_laws(nimber_answer *answer, bool huge) {
    nimber_context *context = answer->handle.context;
    struct env *env = &context->env;
    struct allowance allowance = {env_share(env, (huge ? 3 : 1) * ONE_SECOND, 20),
                                  env_share(env, 15 * ONE_SECOND, 4)};
    for (size_t i = 0; i < answer->handle.position.count; i++) {
        struct part term = answer->handle.position.terms[i];
        if (term.count && can_have_twin(term.game))
            twins_seek(game_origin(term.game), answer->flags & NIMBER_MISERE, allowance, &context->result);
    }
}

/* Raises the failure again, with a word on a law that was not trusted. A part's law is not that of a sum. */
static _Noreturn void give_up(const nimber_answer *answer, struct failure failure) {
    struct env *env = handle_env(&answer->handle);
    for (size_t i = 0; i < answer->handle.position.count; i++) {
        struct game *game = answer->handle.position.terms[i].game,
                    *twin = twin_of(game, answer->flags & NIMBER_MISERE, NIMBER_BY_GUESS);
        int32_t reach;
        if (!twin || twin == game || game->type->basis != NIMBER_BY_SEARCH) continue;
        if (position_parts(answer->handle.position) > 1)
            env_fail(
                env, failure.status,
                "%.200s; %s has a law of its own that is checked but not proved, which --guess would try",
                failure.message, text_abridge(env, game->type->name));
        const char *formula = text_abridge(env, twin_formula(twin, &reach));
        env_fail(
            env, failure.status,
            "%.200s; up to %d the player to move loses exactly when %s, a law that is checked but not proved "
            "(--guess accepts it)",
            failure.message, reach, formula);
    }
    env_raise(env, &failure);
}

/* Whether the answer is whole after so long. What search has found stays for its next turn. */
static bool judged_within(nimber_answer *answer, uint64_t nanoseconds) {
    return env_stage(handle_env(&answer->handle), nanoseconds, judge, answer) == NIMBER_OK;
}

static void judge_rules(nimber_answer *answer, bool huge) {
    struct env *env = handle_env(&answer->handle);
    const uint64_t all_the_rest = UINT64_MAX / 4;
    bool guessing = answer->flags & NIMBER_GUESS;
    adopt_twins(answer, guessing && huge ? NIMBER_BY_GUESS : NIMBER_BY_PROOF);
    if (judged_within(answer, env_share(env, huge ? ONE_SECOND / 8 : ONE_SECOND, 8))) return;
    struct failure failure = env->failure;
    if (failure.status == NIMBER_MEMORY) {
        if (env->memory_used < env_memory_limit(env) / 8)
            env_raise(env, &failure); /* it is not search that is at fault */
        engine_drop_caches(&answer->handle.context->engine);
    }
    seek_laws(answer, huge);
    bool hopeful = adopt_twins(answer, NIMBER_BY_PROOF) || failure.status == NIMBER_TIME, guessable = false;
    for (size_t i = 0; guessing && i < answer->handle.position.count; i++) {
        struct game *twin =
            twin_of(answer->handle.position.terms[i].game, answer->flags & NIMBER_MISERE, NIMBER_BY_GUESS);
        guessable |= twin && twin->type->basis == NIMBER_BY_GUESS;
    }
    if (hopeful &&
        judged_within(answer, guessable ? env_share(env, (huge ? 1 : 20) * ONE_SECOND, 3) : all_the_rest))
        return;
    if (hopeful) failure = env->failure;
    if (!guessable) give_up(answer, failure);
    adopt_twins(answer, NIMBER_BY_GUESS);
    judge(answer);
}

void answer_judge(nimber_answer *answer, unsigned flags) {
    bool ruled = false;
    num largest = NUM(0);
    answer->flags = flags;
    answer->least_basis = NIMBER_BY_THEOREM;
    for (size_t i = 0; i < answer->handle.position.count; i++) {
        struct part term = answer->handle.position.terms[i];
        require_sound(term.game->env, term.game->type);
        if (!can_have_twin(term.game)) continue;
        ruled = true;
        for (size_t j = 0; j < term.count; j++) largest = num_max(largest, term.at[j]);
    }
    if (ruled)
        judge_rules(answer, num_bit_length(largest) > HUGE_BITS);
    else
        judge(answer);
}
