/* Values by rests: the kernel for codes with many takes that split, and for those whose values pass 65,535.
 *
 * A rest is what a take leaves to be split. The values of its splits are kept as a set for as long as some
 * take leaves it, so each is split just once. A heap's options are then the union of a set for each take.
 *
 * Threads make the sets of a round from the heaps before it. The few other splits are added in order. */
#include <string.h>

#include "sequence/kernel.h"

enum {
    ROUND = 32,
    LISTED_AT_ONCE = 256,
    UNITED_BYTES = 512,
    SHARED_FROM = 8192,
    SPARE_BYTES = 1 << 19 /* for the arena, which grows by chunks */
};

struct rests {
    const struct job *job;
    uint8_t *sets; /* a ring, by rest */
    size_t ring, stride;
    size_t first, known; /* the round's first rest, and the heaps before the round */
    int32_t *offsets;    /* room for one of each take */
    uint64_t *options;
};

static size_t offset_of(const struct rests *rests, size_t rest) { return rest % rests->ring * rests->stride; }

static void add_value(uint64_t *set, unsigned value) { set[value / 64] |= (uint64_t)1 << value % 64; }

/* Those whose smaller piece is from `first` up to `end`. Values are listed first, as in sift.c. */
static void add_splits(const struct rests *rests, size_t rest, size_t first, size_t end) {
    const struct sequence *sequence = rests->job->sequence;
    uint64_t *set = (uint64_t *)(rests->sets + offset_of(rests, rest));
    end = least_of(end, (rest + 2 - rests->job->unequal) / 2);
    for (size_t count; first < end; first += count) {
        unsigned values[LISTED_AT_ONCE];
        count = least_of(LISTED_AT_ONCE, end - first);
        for (size_t i = 0; i < count; i++)
            values[i] = stored_value(sequence, first + i) ^ stored_value(sequence, rest - first - i);
        for (size_t i = 0; i < count; i++) add_value(set, values[i]);
    }
}

static void begin_set(void *data, size_t task) {
    const struct rests *rests = data;
    size_t rest = rests->first + task;
    memset(rests->sets + offset_of(rests, rest), 0, rests->stride);
    add_splits(rests, rest, rest < rests->known ? 1 : rest - rests->known + 1, rest);
}

static void begin_sets(struct rests *rests, size_t first, size_t count) {
    rests->first = first;
    pool_open(rests->job->pool, begin_set, rests, (uint32_t)count);
    pool_finish(rests->job->pool);
    env_tick(rests->job->sequence->game->env, count * (first / 4 + rests->stride / 64));
}

static unsigned next_value(const struct rests *rests) {
    const struct sequence *sequence = rests->job->sequence;
    const struct take *take = sequence->takes, *end = take + sequence->take_count;
    size_t heap = sequence->count, splitting = 0;
    add_splits(rests, heap, 1, heap - rests->known + 1);
    memset(rests->options, 0, rests->stride);
    for (; take < end && take->amount <= heap; take++) {
        size_t rest = heap - take->amount;
        if (take->leaves & (rest ? LEAVE_ONE : LEAVE_NOTHING))
            add_value(rests->options, rest ? stored_value(sequence, rest) : 0);
        if (take->leaves & LEAVE_TWO) rests->offsets[splitting++] = (int32_t)offset_of(rests, rest);
    }
    env_tick(sequence->game->env, sequence->take_count + splitting * rests->stride / 256);
    for (size_t word = 0;; word++) {
        if (8 * word % UNITED_BYTES == 0)
            rests->job->kit->add_lines(rests->sets + 8 * word, rests->offsets, splitting,
                                       rests->options + word,
                                       least_of(UNITED_BYTES, rests->stride - 8 * word));
        if (~rests->options[word])
            return (unsigned)(64 * word) + (unsigned)__builtin_ctzll(~rests->options[word]);
    }
}

/* Sifting goes over the splits once for each take and page, but several at a time, or over the rare alone. */
static bool sifting_is_faster(const struct job *job, size_t splitting) {
    const struct sequence *sequence = job->sequence;
    size_t splits = sequence->count / 2,
           sifted = splits / (job->kit->sieve_speed + 2) * (1 + sequence->width / job->kit->page / 4);
    return !is_wide(sequence) &&
           splitting * (sequence->sparse.mask ? least_of(sifted, sequence->sparse.count) : sifted) <= splits;
}

bool rests_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    struct env *env = sequence->game->env;
    size_t width = sequence->width, splitting = 0, span = 0;
    for (const struct take *take = sequence->takes; take < sequence->takes + sequence->take_count; take++)
        if (take->leaves & LEAVE_TWO) splitting++, span = take->amount;
    /* A set has room past the width, so that some value is missing, and an odd number of cache lines. */
    struct rests rests = {job, .ring = span + ROUND, .stride = ((width / 8 / 64 + 1) | 1) * 64};
    uint64_t bytes = (uint64_t)rests.ring * rests.stride;
    if (!splitting || sifting_is_faster(job, splitting) || bytes > INT32_MAX ||
        env->memory_used + 2 * bytes + SPARE_BYTES > env_memory_limit(env))
        return false;
    rests.sets = arena_lines(&env->scratch, rests.ring, rests.stride);
    rests.options = arena_lines(&env->scratch, 1, rests.stride);
    rests.offsets = arena_array(&env->scratch, splitting, sizeof *rests.offsets);
    rests.known = sequence->count;
    if (sequence->count >= SHARED_FROM) pool_start(job->pool, ROUND / 2);
    for (size_t rest = rests.known - least_of(span, rests.known); rest < rests.known; rest += ROUND)
        begin_sets(&rests, rest, least_of(ROUND, rests.known - rest));
    while (sequence->count < job->stop && sequence->width == width) {
        rests.known = sequence->count;
        size_t end = least_of(rests.known + ROUND, job->stop);
        begin_sets(&rests, rests.known, end - rests.known);
        while (sequence->count < end && sequence->width == width)
            sequence_append(sequence, next_value(&rests));
    }
    return true;
}
