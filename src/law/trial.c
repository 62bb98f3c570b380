/* Positions are tried in order of their variables' total, so the first that disagrees is the smallest. */
#include "law/law.h"

num position_truth(struct part term, bool misere, bool of_values, struct arena *home) {
    arena_reset(home);
    struct verdict verdict = {.env = term.game->env, .home = home, .position = {&term, 1}};
    (misere ? judge_misere : judge_normal)(&verdict);
    if (!of_values) return NUM(verdict_outcome(&verdict) != LOSES);
    verdict_value(&verdict, EFFORT_TOO_MUCH);
    return verdict.infinite ? num_dec(verdict.env, NUM(0)) : verdict.sum;
}

static bool obeys(const struct trial *trial, struct part term) {
    num truth = position_truth(term, trial->law.subject->misere, trial->law.of_values, trial->home);
    return num_eq(law_claim(trial->law, trial->next), truth) && num_le(NUM(0), truth);
}

struct leg {
    struct trial *trial;
    uint64_t total;
};

static void run(void *data) {
    struct trial *trial = ((struct leg *)data)->trial;
    const struct subject *subject = trial->law.subject;
    struct env *env = subject->engine->env;
    struct mark mark = arena_mark(&env->scratch);
    while (subject_total(subject, trial->next) <= ((struct leg *)data)->total) {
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

void trial_run(struct trial *trial, uint64_t total, uint64_t nanoseconds) {
    struct env *env = trial->law.subject->engine->env;
    if (trial->refuted || trial->end.status != NIMBER_OK) return;
    nimber_status status = env_stage(env, nanoseconds, run, &(struct leg){trial, total});
    if (status != NIMBER_OK && status != NIMBER_TIME) trial->end = env->failure;
}
