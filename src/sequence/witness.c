/* Checking guesses. A split into two common pieces is a witness that a heap has an option of some rare
 * value. A screen of such pieces gives one for nearly every value. The doubts that it leaves are sought in
 * runs of small pieces, and for the last few all options are tried. */
#include "sequence/witness.h"

enum {
    TASK_HEAPS = 512,
    MOST_THREADS = 4, /* which one thread's guesses can keep busy */
    MOST_RUNS = 512,
    FIRST_PASS = 4, /* runs */
    LONGEST_PASS = 16,
    SAMPLED_HEAPS = 1 << 13
};

struct checker { // NOLINT(clang-analyzer-optin.performance.Padding): what changes has its own cache line
    struct witnesses witnesses;
    size_t first, end;
    _Alignas(64) _Atomic uint64_t finding;
    _Alignas(64) _Atomic size_t work;
};

/* Pieces stay in the lower half, where their partner is never their equal. Near ones resemble each other, so
 * the runs are shuffled. */
static void list_runs(struct witnesses *witnesses, size_t reach) {
    const struct sequence *sequence = witnesses->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    uint8_t *halves = arena_lines(scratch, MOST_RUNS, LANES);
    struct pieces *runs = witnesses->runs = arena_array(scratch, MOST_RUNS, sizeof *runs);
    for (size_t back = LANES; back <= reach && 2 * back < sequence->count; back += LANES)
        for (const struct take *take = sequence->takes; take < sequence->takes + sequence->take_count;
             take++) {
            if (!(take->leaves & LEAVE_TWO) || take->amount >= back || witnesses->run_count == MOST_RUNS)
                continue;
            uint64_t common = 0;
            for (size_t lane = 0, piece = back - take->amount; lane < LANES && piece; lane++, piece--) {
                halves[lane] = (uint8_t)half_of(sequence->sparse.mask, stored_value(sequence, piece));
                common |= (uint64_t)is_common(sequence, piece, stored_value(sequence, piece)) << lane;
            }
            size_t last = witnesses->run_count++, place = scattered(last, last + 1);
            runs[last] = runs[place];
            runs[place] = (struct pieces){halves, common, (uint32_t)back};
            halves += LANES;
        }
}

struct checker *checker_new(const struct job *job, const struct window *window, unsigned limit) {
    const struct sequence *sequence = job->sequence;
    struct checker *checker = arena_lines(&sequence->game->env->scratch, 1, sizeof *checker);
    unsigned lowest = sequence->sparse.mask & -sequence->sparse.mask;
    size_t known = sequence->count - window->origin, sampled = least_of(SAMPLED_HEAPS, known / 2);
    checker->witnesses = (struct witnesses){job, *window, .halves = (limit + lowest - 1) & -lowest};
    list_runs(&checker->witnesses, known - sampled);
    choose_screen(&checker->witnesses, sampled);
    pool_start(job->pool, MOST_THREADS);
    return checker;
}

uint64_t checker_finding(const struct checker *checker) {
    return atomic_load_explicit(&checker->finding, memory_order_relaxed);
}

static bool has_option(const struct job *job, size_t heap, unsigned value, size_t *work) {
    const struct sequence *sequence = job->sequence;
    for (const struct take *take = sequence->takes; take < sequence->takes + sequence->take_count; take++)
        if (take->leaves & LEAVE_ONE && stored_value(sequence, heap - take->amount) == value) return true;
    return heap_has_split(job, heap, 1, value, work);
}

static void try_all_options(struct checker *checker, struct doubt doubt, size_t *work) {
    const struct job *job = checker->witnesses.job;
    size_t heap = checker->witnesses.window.origin + doubt.place;
    unsigned mask = job->sequence->sparse.mask, lowest = mask & -mask,
             value = doubt.half + (doubt.half & -lowest);
    if (is_common(job->sequence, heap, value)) value += lowest;
    uint64_t rare = rare_heap(heap, value), found = checker_finding(checker);
    if (found < rare || has_option(job, heap, value, work)) return;
    while (rare < found && !atomic_compare_exchange_weak(&checker->finding, &found, rare)) continue;
}

static void resolve(struct checker *checker, struct doubt *doubts, size_t count, size_t *work) {
    const struct witnesses *witnesses = &checker->witnesses;
    for (size_t done = 0, runs = FIRST_PASS; count && done < witnesses->run_count; done += runs) {
        if (done > 2 * runs && runs < LONGEST_PASS) runs *= 2;
        runs = least_of(runs, witnesses->run_count - done);
        *work += count * runs;
        count = witnesses->job->kit->spreading->dispel(&witnesses->window, witnesses->runs + done, runs,
                                                       doubts, count);
    }
    for (size_t i = 0; i < count; i++) try_all_options(checker, doubts[i], work);
}

static void check_heaps(void *data, size_t task) {
    struct checker *checker = data;
    const struct witnesses *witnesses = &checker->witnesses;
    struct doubt doubts[MOST_DOUBTS + TASK_HEAPS];
    size_t heap = checker->first + task * TASK_HEAPS, end = least_of(heap + TASK_HEAPS, checker->end),
           lanes = witnesses->job->kit->spreading->lanes, count = 0,
           work = TASK_HEAPS / 16 * witnesses->screen.count;
    if (rare_at(checker_finding(checker)) < heap) return;
    for (; heap < end; heap += lanes) {
        count += screen_heaps(witnesses, heap, least_of(lanes, end - heap), doubts + count);
        if (heap + lanes < end && count <= TASK_HEAPS) continue;
        resolve(checker, doubts, count, &work);
        count = 0;
    }
    atomic_fetch_add_explicit(&checker->work, work, memory_order_relaxed);
}

void checker_open(struct checker *checker, const struct window *window, size_t first, size_t end) {
    checker->witnesses.window = *window;
    checker->first = first;
    checker->end = end;
    atomic_store(&checker->finding, UINT64_MAX);
    pool_open(checker->witnesses.job->pool, check_heaps, checker,
              (uint32_t)((end - first + TASK_HEAPS - 1) / TASK_HEAPS));
}

size_t checker_finish(struct checker *checker) {
    pool_finish(checker->witnesses.job->pool);
    return atomic_exchange(&checker->work, 0);
}
