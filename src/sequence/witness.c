/* Checking guesses. A split into two common pieces is a witness that a heap has an option of some rare
 * value. Runs of small pieces soon give one for most values, and for the rest all options are tried. */
#include <string.h>

#include "sequence/spread.h"

enum {
    TASK_HEAPS = 512,
    MOST_THREADS = 4, /* which one thread's guesses can keep busy */
    MOST_RUNS = 512,
    LONGEST_PASS = 16,
    SCREENED_LIMIT = 32,
    SCREENING_TAPS = 4, /* for each half */
    MOST_CHOSEN = 64,
    CHOSEN_AT_ONCE = 4,
    CHOICE_HEAPS = 1 << 12 /* to come, which pay for choosing one run */
};

struct checker { // NOLINT(clang-analyzer-optin.performance.Padding): what changes has its own cache line
    const struct job *job;
    struct window window;
    unsigned limit;
    struct pieces *runs;
    size_t run_count;
    struct taps screen; /* witnesses that are spread first, where there are few halves */
    size_t origin, first, end;
    _Alignas(64) _Atomic uint64_t finding;
    _Alignas(64) _Atomic size_t work;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared
#define FOR_EACH_LANE(lane, lanes)                                                                           \
    for (uint64_t rest = (lanes), lane; rest && (lane = (unsigned)__builtin_ctzll(rest), true);              \
         rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* Pieces stay in the lower half, where their partner is never their equal. */
static void list_runs(struct checker *checker, size_t reach) {
    const struct sequence *sequence = checker->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    uint8_t *halves = arena_lines(scratch, MOST_RUNS, LANES);
    checker->runs = arena_array(scratch, MOST_RUNS, sizeof *checker->runs);
    for (size_t back = LANES; back <= reach && 2 * back < sequence->count; back += LANES)
        for (const struct take *take = sequence->takes; take < sequence->takes + sequence->take_count;
             take++) {
            if (!(take->leaves & LEAVE_TWO) || take->amount >= back || checker->run_count == MOST_RUNS)
                continue;
            uint64_t common = 0;
            for (size_t lane = 0, piece = back - take->amount; lane < LANES && piece; lane++, piece--) {
                halves[lane] = (uint8_t)half_of(sequence->sparse.mask, stored_value(sequence, piece));
                common |= (uint64_t)is_common(sequence, piece, stored_value(sequence, piece)) << lane;
            }
            checker->runs[checker->run_count++] = (struct pieces){halves, common, (uint32_t)back, 0};
            halves += LANES;
        }
}

/* By how many of the halves that are still missed each would find. */
static void weigh_runs(struct pieces *run, const struct pieces *end, const float *shares, const float *missed,
                       unsigned limit) {
    float merits[HALVES] = {0};
    for (unsigned partner = 0; partner < limit; partner++)
        for (unsigned half = 0; half < limit; half++)
            merits[half ^ partner] += missed[half] * shares[partner];
    for (; run < end; run++) {
        float merit = 0;
        FOR_EACH_LANE (lane, run->common) merit += merits[run->halves[lane]];
        run->merit = merit;
    }
}

/* The best runs come first, as if each partner drew its half by the recent shares. A half is missed, to begin
 * with, as often as a heap has a larger one. */
static void order_runs(struct checker *checker, const float *shares) {
    size_t count = (checker->job->stop - checker->job->sequence->count) / CHOICE_HEAPS;
    struct pieces *first = checker->runs, *end = first + checker->run_count;
    float missed[HALVES] = {0};
    for (size_t half = HALVES - 1; half; half--) missed[half - 1] = missed[half] + shares[half];
    for (size_t i = 0; i < count && i < MOST_CHOSEN && first < end; i++, first++) {
        if (i % CHOSEN_AT_ONCE == 0) weigh_runs(first, end, shares, missed, checker->limit);
        struct pieces *best = first;
        for (struct pieces *run = first; run < end; run++) best = run->merit > best->merit ? run : best;
        struct pieces chosen = *best;
        memmove(first + 1, first, (size_t)(best - first) * sizeof chosen);
        *first = chosen;
        FOR_EACH_LANE (lane, chosen.common)
            for (unsigned half = 0; half < checker->limit; half++)
                missed[half] *= 1 - shares[half ^ chosen.halves[lane]];
    }
}

static void list_screen(struct checker *checker) {
    struct arena *scratch = &checker->job->sequence->game->env->scratch;
    for (const struct pieces *run = checker->runs; run < checker->runs + checker->run_count; run++)
        FOR_EACH_LANE (lane, run->common) {
            if (checker->screen.count == (size_t)SCREENING_TAPS * checker->limit) return;
            PUSH(scratch, &checker->screen, spread_tap(run->back - (unsigned)lane, run->halves[lane]));
        }
}

struct checker *checker_new(const struct job *job, const struct window *window, size_t reach, unsigned limit,
                            const float *shares) {
    struct checker *checker = arena_lines(&job->sequence->game->env->scratch, 1, sizeof *checker);
    *checker = (struct checker){job, *window, .limit = limit};
    list_runs(checker, reach);
    if (limit < SCREENED_LIMIT)
        list_screen(checker);
    else
        order_runs(checker, shares);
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
    const struct sequence *sequence = checker->job->sequence;
    size_t heap = checker->origin + doubt.place;
    unsigned lowest = sequence->sparse.mask & -sequence->sparse.mask;
    FOR_EACH_LANE (lane, doubt.halves) {
        unsigned half = doubt.first + (unsigned)lane, value = half + (half & -lowest);
        if (is_common(sequence, heap, value)) value += lowest;
        uint64_t rare = rare_heap(heap, value), found = checker_finding(checker);
        if (found < rare || has_option(checker->job, heap, value, work)) continue;
        while (rare < found && !atomic_compare_exchange_weak(&checker->finding, &found, rare)) continue;
    }
}

/* For up to 64 heaps. The rare halves below a guess go on to a multiple of the mask's lowest bit. */
static size_t list_doubts(const struct checker *checker, size_t heap, uint64_t lanes, struct doubt *doubts) {
    const struct sequence *sequence = checker->job->sequence;
    const uint16_t *values = (const uint16_t *)sequence->values + heap;
    size_t place = heap - checker->origin, count = 0;
    unsigned mask = sequence->sparse.mask, lowest = mask & -mask,
             most = (checker->limit + lowest - 1) & -lowest;
    if (checker->screen.count && lanes == UINT64_MAX)
        lanes = checker->job->kit->spreading->screen(&checker->window, place, checker->screen, checker->limit,
                                                     values, mask);
    for (unsigned first = 0; first < most; first += 64)
        FOR_EACH_LANE (lane, lanes) {
            unsigned bound = rare_halves_below(mask, values[lane]), more = bound - first;
            doubts[count] = (struct doubt){first_lanes(more), (uint32_t)(place + lane), first};
            count += bound > first;
        }
    return count;
}

/* Passes begin short where there are few halves to find. */
static void check_heaps(void *data, size_t task) {
    struct checker *checker = data;
    const struct job *job = checker->job;
    struct doubt doubts[TASK_HEAPS * HALVES / 64];
    size_t heap = checker->first + task * TASK_HEAPS, count = 0, work = TASK_HEAPS;
    if (rare_at(checker_finding(checker)) < heap) return;
    for (size_t end = heap + TASK_HEAPS; heap < end && heap < checker->end; heap += LANES)
        count += list_doubts(checker, heap, first_lanes(checker->end - heap), doubts + count);
    for (size_t done = 0, runs = 4 + checker->limit / 32; count && done < checker->run_count; done += runs) {
        if (done > 2 * runs && runs < LONGEST_PASS) runs *= 2;
        if (runs > checker->run_count - done) runs = checker->run_count - done;
        work += count * runs;
        count = job->kit->spreading->dispel(&checker->window, checker->runs + done, runs, doubts, count);
    }
    for (size_t i = 0; i < count; i++) try_all_options(checker, doubts[i], &work);
    atomic_fetch_add_explicit(&checker->work, work, memory_order_relaxed);
}

void checker_open(struct checker *checker, size_t origin, size_t first, size_t end) {
    checker->origin = origin;
    checker->first = first;
    checker->end = end;
    atomic_store(&checker->finding, UINT64_MAX);
    pool_open(checker->job->pool, check_heaps, checker,
              (uint32_t)((end - first + TASK_HEAPS - 1) / TASK_HEAPS));
}

size_t checker_finish(struct checker *checker) {
    pool_finish(checker->job->pool);
    return atomic_exchange(&checker->work, 0);
}
