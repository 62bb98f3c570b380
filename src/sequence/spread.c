/* Values by guess and check: the kernel for games with a sparse space and values below 512, where the
 * processor has AVX2.
 *
 * The guess is that a heap is common. Then its value is the least common one that no tap gives. Each tap is
 * read once for 32 or 64 heaps, and its options are spread over their sets. The check is that all smaller
 * rare values are options too. It runs beside the next guesses, and where it fails, guessing starts again. */
#include <string.h>

#include "sequence/spread.h"

enum {
    FIRST_HEAP = 2048,
    LEAST_HEAPS = 512,
    RECENT_HEAPS = 1 << 13,
    RARE_SHARE = 16,    /* with more rare heaps than one in so many, sifting is faster */
    SIFTED_SHARE = 512, /* one heap in so many may be past the limit */
    REACH = 1 << 15,
    ROOM = 1 << 17,
    LONGEST_BATCH = 1 << 13,
    FAR_AT_ONCE = 64
};

_Static_assert(ROOM <= 1 << 24, "a doubt holds any place");

struct spreader {
    const struct job *job;
    const struct spread_kit *kit;
    unsigned limit; /* a heap is sifted if its half is not less */
    struct window window, far_window;
    size_t reach; /* how far the window goes back at least */
    struct taps near, middle;
    struct {
        struct far_tap {
            size_t back;
            unsigned half;
        } * at;
        size_t count, room;
    } far;
    size_t contrary; /* the largest take that leaves one heap and so leads from rare to common values */
    struct sifter *sifter;
    size_t work;
};

static uint64_t even_lanes(const struct sequence *sequence, size_t heap) {
    return 0x5555555555555555U * (is_common(sequence, heap, 0) + 2U * is_common(sequence, heap + 1, 0));
}

static void add_tap(struct spreader *spreader, size_t back, unsigned value) {
    const struct sequence *sequence = spreader->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    unsigned half = half_of(sequence->sparse.mask, value);
    if (back > spreader->reach)
        PUSH(scratch, &spreader->far, ((struct far_tap){back, half}));
    else
        PUSH(scratch, back < spreader->kit->lanes ? &spreader->near : &spreader->middle,
             spread_tap(back, half));
}

static void add_piece(struct spreader *spreader, uint64_t rare) {
    const struct sequence *sequence = spreader->job->sequence;
    for (const struct take *take = sequence->takes; take < sequence->takes + sequence->take_count; take++)
        if (take->leaves & LEAVE_TWO) add_tap(spreader, take->amount + rare_at(rare), rare_value(rare));
    env_tick(sequence->game->env, sequence->take_count);
}

/* Fills the window afresh, with the heaps up to `end`. */
static void slide(struct spreader *spreader, size_t end) {
    const struct sequence *sequence = spreader->job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    size_t origin = spreader->window.origin = sequence->count - spreader->reach;
    for (size_t heap = origin; heap < end; heap += spreader->kit->lanes)
        spreader->kit->encode((const uint16_t *)sequence->values + heap,
                              first_lanes(least_of(spreader->kit->lanes, end - heap)), sparse->mask, 0,
                              spreader->window.halves + (heap - origin));
    spreader->window.rare_end = 0;
    memset(spreader->window.common, UINT8_MAX, SHIFTS * spreader->window.stride);
    for (size_t i = sparse_rare_below(sparse, origin); i < sparse->count; i++)
        window_mark_rare(&spreader->window, rare_at(sparse->rare[i]) - origin);
}

/* The partners of taps that reach beyond the window are copied to a small one. Some may lie before heap 1. */
static void spread_far(const struct spreader *spreader, size_t heap, size_t first, struct sets *sets) {
    const struct sequence *sequence = spreader->job->sequence;
    struct tap taps[FAR_AT_ONCE];
    size_t count = least_of(FAR_AT_ONCE, spreader->far.count - first);
    for (size_t i = 0; i < count; i++) {
        struct far_tap tap = spreader->far.at[first + i];
        size_t skipped = heap > tap.back ? 0 : tap.back + 1 - heap, partner = heap + skipped - tap.back,
               place = 2 * i * LANES;
        uint64_t common = 0;
        if (skipped < spreader->kit->lanes)
            common = spreader->kit->encode((const uint16_t *)sequence->values + partner,
                                           first_lanes(spreader->kit->lanes), sequence->sparse.mask,
                                           even_lanes(sequence, partner),
                                           spreader->far_window.halves + place + skipped)
                     << skipped;
        memcpy(common_at(&spreader->far_window, place), &common, sizeof common);
        taps[i] = spread_tap(2 * (FAR_AT_ONCE - i) * LANES, tap.half);
    }
    spreader->kit->spread(&spreader->far_window, (size_t)2 * FAR_AT_ONCE * LANES,
                          (struct taps){taps, count, count}, spreader->limit, sets, sets);
}

/* Returns how many of the next heaps it could guess. */
static size_t guess_lanes(struct spreader *spreader, size_t heap, size_t count) {
    static const struct sets empty;
    const struct sequence *sequence = spreader->job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    if (sparse->count && heap <= rare_at(sparse->rare[sparse->count - 1]) + spreader->contrary) return 0;
    size_t place = heap - spreader->window.origin;
    struct sets sets;
    spreader->kit->spread(&spreader->window, place, spreader->middle, spreader->limit, &empty, &sets);
    for (size_t i = 0; i < spreader->far.count; i += FAR_AT_ONCE) spread_far(spreader, heap, i, &sets);
    uint64_t past = spreader->kit->settle(&spreader->window, place, spreader->near, spreader->limit, &sets);
    if (past) count = least_of(count, (size_t)__builtin_ctzll(past));
    spreader->kit->decode(spreader->window.halves + place, first_lanes(count), sparse->mask,
                          even_lanes(sequence, heap), (uint16_t *)sequence->values + heap);
    spreader->work += 256 + 2 * (spreader->middle.count + spreader->far.count);
    return count;
}

static void enter(const struct spreader *spreader, size_t heap, unsigned value) {
    const struct sequence *sequence = spreader->job->sequence;
    ((uint16_t *)sequence->values)[heap] = (uint16_t)value;
    spreader->window.halves[heap - spreader->window.origin] = (uint8_t)half_of(sequence->sparse.mask, value);
}

/* Returns where it stopped: at `end`, at a heap that sifting shows to be unusual, or after a finding. */
static size_t guess(struct spreader *spreader, const struct checker *checker, size_t heap, size_t end) {
    const struct sequence *sequence = spreader->job->sequence;
    while (heap < end && checker_finding(checker) == UINT64_MAX) {
        size_t count = least_of(spreader->kit->lanes, end - heap),
               guessed = guess_lanes(spreader, heap, count);
        heap += guessed;
        if (guessed == count) continue;
        unsigned value = sifter_value(spreader->sifter, heap, &spreader->work);
        if (value == sequence->width || !is_common(sequence, heap, value)) break;
        enter(spreader, heap++, value);
    }
    return heap;
}

/* Of the next heap, which is certain. False if the plan does not suit it. */
static bool append(struct spreader *spreader, unsigned value) {
    struct sequence *sequence = spreader->job->sequence;
    size_t heap = sequence->count, width = sequence->width;
    sequence_append(sequence, value);
    if (value == width) return false;
    enter(spreader, heap, value);
    if (is_common(sequence, heap, value)) return true;
    window_mark_rare(&spreader->window, heap - spreader->window.origin);
    add_piece(spreader, rare_heap(heap, value));
    return true;
}

static bool rare_heaps_are_thin(const struct sequence *sequence) {
    const struct sparse *sparse = &sequence->sparse;
    return sparse->count - sparse_rare_below(sparse, sequence->count - LEAST_HEAPS) <
           LEAST_HEAPS / RARE_SHARE;
}

/* Batches grow while the guesses hold. */
static void guess_and_check(struct spreader *spreader) {
    const struct job *job = spreader->job;
    struct sequence *sequence = job->sequence;
    slide(spreader, sequence->count);
    struct checker *checker = checker_new(job, &spreader->window, spreader->limit);
    for (size_t guessed = sequence->count, batch = LANES; sequence->count < job->stop;) {
        if (guessed + batch > spreader->window.origin + ROOM) slide(spreader, guessed);
        checker_open(checker, &spreader->window, sequence->count, guessed);
        size_t next = guess(spreader, checker, guessed, least_of(guessed + batch, job->stop)),
               work = checker_finish(checker);
        uint64_t finding = checker_finding(checker);
        if (finding == UINT64_MAX && next > sequence->count) {
            sequence->count = guessed;
            guessed = next;
            batch = least_of(batch + LANES + batch / LANES / 4 * LANES, LONGEST_BATCH);
        } else {
            if (finding != UINT64_MAX) sequence->count = rare_at(finding);
            unsigned value =
                finding != UINT64_MAX ? rare_value(finding) : sifter_value(spreader->sifter, next, &work);
            if (!append(spreader, value) || !rare_heaps_are_thin(sequence)) return;
            guessed = sequence->count;
            batch = LANES;
        }
        env_tick(sequence->game->env, work + spreader->work);
        spreader->work = 0;
    }
}

/* Above nearly all recent halves, and as much higher as costs the kit nothing. A value that needs more width
 * is sifted. */
static unsigned choose_limit(const struct sequence *sequence, unsigned step) {
    size_t heaps = least_of(RECENT_HEAPS, sequence->count / 2), tally[HALVES] = {0}, above = 0;
    for (size_t heap = sequence->count - heaps; heap < sequence->count; heap++)
        tally[half_of(sequence->sparse.mask, stored_value(sequence, heap))]++;
    unsigned half = HALVES - 2;
    while (half && (above += tally[half]) * SIFTED_SHARE <= heaps) half--;
    return (unsigned)least_of(half < 15 ? 15 : (half + 1) | (step - 1), sequence->width / 2);
}

/* An odd number of cache lines keeps the shifts apart in the cache. */
static struct window window_new(struct arena *scratch, size_t heaps) {
    size_t stride = (heaps / SHIFTS / 64 | 1) * 64;
    return (struct window){arena_lines(scratch, heaps + LANES, 1), arena_lines(scratch, SHIFTS, stride),
                           stride, .rare_end = SIZE_MAX};
}

bool spread_fill(const struct job *job) {
    const struct sequence *sequence = job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    struct env *env = sequence->game->env;
    const struct take *end = sequence->takes + sequence->take_count;
    if (!job->kit->spreading || !sparse->mask || sequence->width > 2 * HALVES ||
        sequence->count < FIRST_HEAP || job->stop - sequence->count < LEAST_HEAPS ||
        sequence->takes_below != SIZE_MAX || end[-1].amount > FIRST_HEAP / 4 ||
        !rare_heaps_are_thin(sequence) ||
        env->memory_used + 64 * sparse->count * sequence->take_count + 8 * (size_t)ROOM >
            env_memory_limit(env))
        return false;
    struct spreader spreader = {job,
                                job->kit->spreading,
                                choose_limit(sequence, job->kit->spreading->step),
                                window_new(&env->scratch, ROOM),
                                window_new(&env->scratch, (size_t)2 * FAR_AT_ONCE * LANES),
                                .reach = least_of(REACH, sequence->count - 1),
                                .sifter = sifter_new(job)};
    for (const struct take *take = sequence->takes; take < end; take++) {
        if (!(take->leaves & LEAVE_ONE)) continue;
        if (sparse->heap_parity && take->amount % 2)
            spreader.contrary = take->amount;
        else
            add_tap(&spreader, take->amount, 0);
    }
    for (size_t i = 0; i < sparse->count; i++) add_piece(&spreader, sparse->rare[i]);
    guess_and_check(&spreader);
    return true;
}
