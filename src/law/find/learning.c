/* An automaton is learnt in each numeration, whenever the table has room for one more digit. A wrong guess
 * may explode in the proof, so it is given few states; it gets more only if the next table gives it again. */
#include "automata/learn.h"
#include "law/automatic/automatic.h"
#include "law/find/discover.h"

enum { LEARNT_STATES = 2000, MOST_RAYS = 4, LEAST_ON_RAYS = 50, FARTHER = 1 << 20 };

struct lesson {
    struct workshop shop;
    struct examples examples;
    bool from_low_end;
    const struct dfa *guess;
};

static void learn(void *data) {
    struct lesson *lesson = data;
    lesson->guess = dfa_learn(&lesson->shop, &lesson->examples, lesson->from_low_end);
}

static bool try_automaton(struct learning *learning, struct law law, uint64_t nanoseconds,
                          struct finding *finding) {
    struct failed_guess *known = learning->failed.at;
    while (known < END_OF(learning->failed) && !dfa_equal(known->automaton, law.automaton)) known++;
    bool is_new = known == END_OF(learning->failed);
    if (!is_new && !known->exploded) return false;
    struct trial trial = {law,
                          .hasty = is_new && law.automaton->numeration < numerations + COMMON_NUMERATIONS};
    struct proof proof =
        law_prove(&trial, trial.hasty && nanoseconds > 2 * ONE_SECOND ? 2 * ONE_SECOND : nanoseconds);
    if (is_new)
        PUSH(&law.subject->engine->env->scratch, &learning->failed,
             ((struct failed_guess){law.automaton, proof.timed_out}));
    else
        known->exploded = false;
    learning->hopeless =
        proof.result == PROOF_NONE && !proof.timed_out && is_binary(law.automaton->numeration);
    if (proof.result == PROOF_FOUND) *finding = (struct finding){LAW_PROVED, .law = law, proof, proof.reason};
    return proof.result == PROOF_FOUND;
}

/* How many positions lose, if they could lie on a few rays in the plane; otherwise 0. */
static size_t count_on_rays(const struct grid *grid) {
    size_t losing = 0;
    if (grid->rank != 2 || grid->closed[0] || grid->closed[1]) return 0;
    for (size_t cell = 0; cell < grid->count; cell++) losing += grid->cells[cell] == LOSING;
    return losing >= LEAST_ON_RAYS && losing < MOST_RAYS * (size_t)grid->sides[0] ? losing : 0;
}

/* Rays go on as they began. That is far quicker to test than a proof is to fail, where letters are many. */
static bool keeps_pace(const struct grid *grid, const struct dfa *guess, size_t losing) {
    num low[VARIABLES] = {0}, high[VARIABLES];
    for (size_t i = 0; i < grid->rank; i++)
        high[grid->axes[i]->slot] = NUM((uint64_t)grid->sides[i] * FARTHER);
    uint64_t far =
        num_clamp(dfa_tally(grid->env, guess, guess->tracks, low, high, VARIABLES).count) / FARTHER;
    return 10 * far >= 9 * losing && 9 * far <= 10 * losing;
}

bool learn_law(struct learning *learning, const struct subject *subject, const struct grid *grid,
               struct allowance allowance, struct finding *finding) {
    struct examples examples = {0, grid->sides, grid->closed, grid->cells, LOSING};
    uint64_t start = clock_nanoseconds();
    if (grid->of_values || !suits_automata(subject)) return false;
    for (size_t i = 0; i < grid->rank; i++) examples.tracks |= track(grid->axes[i]->slot);
    size_t on_rays = count_on_rays(grid), count = on_rays ? NUMERATIONS : COMMON_NUMERATIONS;
    for (size_t i = 0; i < count && !learning->hopeless && variable_count(subject) < VARIABLES; i++) {
        size_t depth = examples_depth(&numerations[i], &examples);
        uint64_t spent = clock_nanoseconds() - start;
        if (depth == learning->depths[i] || spent >= allowance.proofs) continue;
        learning->depths[i] = depth;
        const struct dfa *first = NULL;
        for (int end = 0; end < 2; end++) {
            struct lesson lesson = {{grid->env, &numerations[i], LEARNT_STATES}, examples, end, NULL};
            env_stage(grid->env, allowance.tables / 16, learn, &lesson);
            if (!lesson.guess || (first && dfa_equal(first, lesson.guess))) continue;
            if (i >= COMMON_NUMERATIONS && !keeps_pace(grid, lesson.guess, on_rays)) continue;
            if (try_automaton(learning, automaton_law(subject, first = lesson.guess),
                              (allowance.proofs - spent) / (i < COMMON_NUMERATIONS ? 4 : 1), finding))
                return true;
        }
    }
    return false;
}
