/* Positions are tried in order of the total of their variables, so the first that disagrees is the smallest.
 */
#include "discover/law.h"

static bool obeys(const struct trial *trial, struct part term) {
    arena_reset(trial->home);
    struct verdict verdict = {.env = term.game->env, .home = trial->home, .position = {&term, 1}};
    (trial->law.subject->misere ? judge_misere : judge_normal)(&verdict);
    num claim = law_claim(trial->law, trial->next);
    if (!trial->law.of_values) return num_is(claim, verdict_outcome(&verdict) != LOSES);
    verdict_value(&verdict, EFFORT_BEYOND);
    return !verdict.infinite && num_eq(claim, verdict.sum);
}

static void run(struct trial *trial, uint64_t total) {
    const struct subject *subject = trial->law.subject;
    struct env *env = subject->engine->env;
    struct mark mark = arena_mark(&env->scratch);
    while (subject_total(subject, trial->next) <= total) {
        struct part term;
        bool exists = subject_position(subject, trial->next, &term);
        trial->refuted = exists && !obeys(trial, term);
        if (trial->refuted) return;
        trial->positions += exists;
        subject_next(subject, trial->next);
        arena_release(&env->scratch, mark);
        env_tick(env, 64);
    }
}

static nimber_status try_run(struct trial *trial, uint64_t total) {
    struct env *env = trial->law.subject->engine->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    run(trial, total);
    return attempt_end(&attempt);
}

/* The stage's time stands in for the call's, so that it also ends the search of one hard position. */
void trial_run(struct trial *trial, uint64_t total, uint64_t nanoseconds) {
    struct env *env = trial->law.subject->engine->env;
    if (trial->refuted || trial->end.status != NIMBER_OK) return;
    uint64_t now = clock_nanoseconds(), limit = env->time_limit,
             deadline = env->deadline ? env->deadline : now + limit;
    env->time_limit = nanoseconds + 1;
    env->deadline = now + nanoseconds;
    nimber_status status = try_run(trial, total);
    env->time_limit = limit;
    env->deadline = deadline;
    if (status == NIMBER_BAD_INPUT || status == NIMBER_SYSTEM || status == NIMBER_CANCELLED)
        env_raise(env, &env->failure);
    if (status != NIMBER_OK && status != NIMBER_TIME) trial->end = env->failure;
}
