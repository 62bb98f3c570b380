/* Positions are tried in order of their variables' total, so the first that disagrees is the smallest. */
#include <string.h>

#include "law/law.h"

num position_truth(struct part term, bool misere, bool of_values, struct arena *home) {
    arena_reset(home);
    struct verdict verdict = {.env = term.game->env, .home = home, .position = {&term, 1}};
    (misere ? judge_misere : judge_normal)(&verdict);
    if (!of_values) return NUM(verdict_outcome(&verdict) != LOSES);
    verdict_value(&verdict, EFFORT_TOO_MUCH);
    return verdict.infinite ? num_dec(verdict.env, NUM(0)) : verdict.sum;
}

/* 1 if the law is right there, -1 if it is wrong, and 0 if it has nothing to say. */
static int verdict_at(const struct trial *trial, const num *variables) {
    struct law law = trial->law;
    struct part term;
    if (!subject_position(law.subject, variables, &term) || !law_applies(law, variables) ||
        (law.of_values && position_is_sudden((struct position){&term, 1})))
        return 0;
    num truth = position_truth(term, law.subject->misere, law.of_values, trial->home);
    return num_eq(law_claim(law, variables), truth) && num_le(NUM(0), truth) ? 1 : -1;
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
        int verdict = verdict_at(trial, trial->next);
        trial->refuted = verdict < 0;
        if (trial->refuted) return;
        trial->positions += verdict > 0;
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

/* Each number goes down by one, or leaves the list, for as long as the law stays wrong. */
static void shrink(struct trial *trial) {
    const struct subject *subject = trial->law.subject;
    struct nums *items = num_pointer(trial->next[variable_count(subject) - 1]);
    for (size_t step = 0; step < 2 * items->count; step++) {
        struct mark mark = arena_mark(&subject->engine->env->scratch);
        num *variables = arena_copy(&subject->engine->env->scratch, trial->next,
                                    variable_count(subject) * sizeof(num)),
            *at = nums_keep(&subject->engine->env->scratch, items->at, items->count);
        size_t count = items->count - !(step % 2), i = step / 2;
        if (step % 2) at[i].bits -= at[i].bits > 0;
        if (count < items->count) memmove(at + i, at + i + 1, (count - i) * sizeof *at);
        if (subject->list == BAG) bag_sort(subject->engine->env, at, count);
        variables[variable_count(subject) - 1] = list_new(subject->engine->env, at, count);
        if (count >= subject->shortest && (step % 2 == 0 || items->at[i].bits) &&
            verdict_at(trial, variables) < 0) {
            memcpy(items->at, at, (items->count = count) * sizeof *at);
            step = SIZE_MAX;
        }
        arena_release(&subject->engine->env->scratch, mark);
    }
}

/* The lists have ever more positions below them: few large heaps, or many small ones. */
static void probe(void *data) {
    enum { LONGEST_PROBED = 12, PROBES_A_DOUBLING = 60, MOST_BITS = 20 };
    struct trial *trial = data;
    const struct subject *subject = trial->law.subject;
    struct env *env = subject->engine->env;
    size_t last = variable_count(subject) - 1,
           longest = subject->longest < LONGEST_PROBED ? subject->longest : LONGEST_PROBED;
    uint64_t random = 1;
    for (size_t round = 0; round < (size_t)PROBES_A_DOUBLING * (MOST_BITS - 8) && !trial->refuted; round++) {
        struct mark mark = arena_mark(&env->scratch);
        num *variables = subject_first(subject);
        struct nums *items = num_pointer(variables[last]);
        size_t length = 1 + round % longest, bits = (8 + round / PROBES_A_DOUBLING) / length + 1;
        items->count = length < subject->shortest ? subject->shortest : length;
        for (size_t i = 0; i < items->count; i++)
            items->at[i] =
                NUM(random_next(&random) % ((uint64_t)1 << (bits < 8 ? bits : 8)) + round / longest % 2);
        for (size_t slot = 0; slot < last; slot++)
            if (subject->free[slot]) variables[slot] = NUM(random_next(&random) % 4);
        if (subject->list == BAG) bag_sort(env, items->at, items->count);
        if ((trial->refuted = verdict_at(trial, variables) < 0)) {
            struct nums *kept = num_pointer(trial->next[last]);
            memcpy(trial->next, variables, last * sizeof *variables);
            memcpy(kept->at, items->at, (kept->count = items->count) * sizeof *items->at);
            shrink(trial);
        }
        arena_release(&env->scratch, mark);
    }
}

void trial_probe(struct trial *trial, uint64_t nanoseconds) {
    if (trial->law.subject->list && !trial->refuted)
        env_stage(trial->law.subject->engine->env, nanoseconds, probe, trial);
}

struct checked law_check(struct law law, struct patience patience, struct arena *home) {
    struct checked checked = {.trial = {law, home, .next = subject_first(law.subject)}};
    trial_run(&checked.trial, UINT64_MAX, patience.first);
    if (!checked.trial.refuted) checked.proof = law_prove(&checked.trial, patience.proof);
    if (checked.proof.result == PROOF_FOUND || checked.proof.result == PROOF_REFUTES) return checked;
    if (checked.proof.result == PROOF_BREAKS) patience.more /= 4;
    trial_run(&checked.trial, UINT64_MAX, patience.more);
    trial_probe(&checked.trial, patience.more / 2);
    return checked;
}
