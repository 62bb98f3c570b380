/* If the heaps are played apart, the law comes from one heap's values, by Sprague and Grundy's theorem.
 *
 * In misere play, suppose that a lone heap loses just when its value is 1. Then a heap of value 0 that has a
 * move has one to value 1, and that is all that the proof of misere Nim's rule needs. */
#include "law/automatic/automatic.h"
#include "law/find/discover.h"
#include "law/sums.h"

enum { PLAIN_VALUES = 40 }; /* in print */

struct heaps_search {
    const struct subject *subject;
    struct allowance allowance;
    struct arena *home;
    struct findings found;
};

static struct proof prove_law(struct law *law, bool hasty, uint64_t nanoseconds, struct arena *home) {
    struct trial trial = {*law, home, subject_first(law->subject), .hasty = hasty};
    struct proof proof = law_prove(&trial, nanoseconds);
    *law = trial.law;
    return trial.refuted ? (struct proof){0} : proof;
}

/* The proof so far takes in this one. A certificate is kept only if its blocks can share a file. */
static void add_proof(struct env *env, struct proof *whole, struct proof part) {
    if (!whole->result)
        *whole = part;
    else if (whole->certificate)
        whole->certificate = whole->for_walnut || part.for_walnut
                                 ? NULL
                                 : format(env, "%s%s", whole->certificate, part.certificate);
}

/* Fails unless the heap's values have a proved law, and in misere play it is tame. */
static struct finding heap_values(const struct heaps_search *search, const struct subject *single,
                                  struct proof *proof) {
    struct env *env = single->engine->env;
    struct subject *normal = arena_copy(&env->scratch, single, sizeof *single);
    normal->misere = false;
    struct finding values = law_discover(normal, true, search->allowance, search->home);
    if (values.status != LAW_PROVED) env_fail(env, NIMBER_NO_THEORY, _("one heap has no proved law"));
    add_proof(env, proof, values.proof);
    if (!single->misere) return values;
    struct law tame = formula_law(single, with(env, values.law.formula, OP_EQUAL, 1), false);
    struct proof lone = prove_law(&tame, false, search->allowance.proofs, search->home);
    if (lone.result != PROOF_FOUND) env_fail(env, NIMBER_NO_THEORY, _("one heap is not tame"));
    add_proof(env, proof, lone);
    return values;
}

/* A proof of the whole gives an automaton, or one certificate. */
static struct finding composed(const struct heaps_search *search, struct finding finding,
                               const struct law *singles, bool of_values) {
    struct law law = finding.law = sum_law(search->subject, singles, of_values);
    bool needs_whole = law.subject->certified && !finding.proof.certificate;
    struct proof whole = law.subject->list && !needs_whole
                             ? (struct proof){0}
                             : prove_law(&law, !needs_whole, search->allowance.proofs, search->home);
    if (whole.result == PROOF_FOUND)
        finding.proof = whole, finding.law.automaton = law.automaton;
    else if (needs_whole)
        env_fail(law.subject->engine->env, NIMBER_NO_THEORY, _("the proof has no certificate"));
    finding.reason = finding.proof.reason;
    return finding;
}

static void search_heaps(void *data) {
    struct heaps_search *search = data;
    const struct subject *subject = search->subject;
    struct env *env = subject->engine->env;
    struct law *singles = arena_array(&env->scratch, subject->numbers, sizeof *singles);
    struct finding finding = {0};
    struct proof proof = {0};
    for (size_t i = 0; i < subject->numbers; i++) {
        const struct subject *single = single_heap(subject, i);
        size_t same = 0;
        while (same < i && singles[same].subject->type != single->type) same++;
        if (same == i) finding = heap_values(search, single, &proof);
        singles[i] = same == i ? finding.law : singles[same];
    }
    finding.proof = sum_proof(env, proof, subject->misere);
    finding.reach = 0; /* the table was of one heap */
    struct finding losing = composed(search, finding, singles, false);
    search->found = (struct findings){losing, subject->misere ? (struct finding){0}
                                                              : composed(search, finding, singles, true)};
}

struct findings discover_by_heaps(const struct subject *subject, struct allowance allowance,
                                  struct arena *home) {
    struct heaps_search search = {
        subject, {allowance.tables / 5, allowance.proofs / 12, false}, .home = home};
    if ((subject->list || subject->numbers > 1) && single_heap(subject, 0))
        env_stage(subject->engine->env, allowance.tables + allowance.proofs, search_heaps, &search);
    return search.found;
}

bool reads_plainly(const struct findings *by_heaps) {
    struct law law = by_heaps->losing.law;
    for (size_t i = 0; law.kind && !law.subject->list && i < law.subject->numbers; i++)
        if (formula_length(law.subject->engine->env, law.singles[i].formula) > PLAIN_VALUES) return false;
    return law.kind;
}
