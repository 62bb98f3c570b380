/* Values heap by heap: the kernel for games with many rare heaps or none, and for the start of any.
 *
 * Splits are sifted for the values not yet seen, from the smallest piece on, until the least of those is
 * certain. That is at the last split; but for a common value it is at the end of the head, where the rare
 * pieces lie thick, since those beyond it are marked from their list.
 *
 * Threads take a heap each, and use the options that involve no other heap of their round. The few that do
 * are added afterwards, in order, and seldom change the result. */

#include <string.h>

#include "sequence/kernel.h"

enum {
    FIRST_STRETCH = 256,
    SAMPLED_STRETCH = 2048,
    LAST_STRETCH = SIEVE_STEPS * SIEVE_STEP,
    SAMPLE_RUN = 32,
    MARKED_AT_ONCE = 2 * OCTET,
    READ_AHEAD = 6, /* words, as in mark_values() */
    SAMPLES = 6,    /* for each value, where the kit takes them */
    LEAST_CODED = 1 << 17,
    FIRST_CODED = 2048,
    LEAST_HEAD = 256,
    MARKED_SHARE = 10, /* with no sieve, a scan for one value is several times as fast as marking */

    SHARED_FROM = 8192, /* heaps, and steps of work for each, below which threads do not pay */
    SHARED_WORK = 2048,
    ROUND_SHARE = 64, /* heaps for each thread */
    TASK_HEAPS = 4,
    MOST_ROUND = LEAST_HEAD
};

_Static_assert(MOST_ROUND <= FIRST_STRETCH, "the pieces that wait for the round lie in the first stretch");

/* The search for one heap's value, which goes on if an option of that value turns up. */
struct probe {
    _Alignas(64) size_t heap;
    uint8_t *seen;
    unsigned value; /* the least that is not seen */
    size_t piece;   /* the smaller ones are sifted for its page */
    size_t work;
};

struct sifter {
    const struct job *job;
    size_t known; /* the heaps before the round */
    size_t head, first_listed;
    size_t splitting; /* takes */
    size_t coded;     /* pieces from here on are not sifted, but scanned for one value at a time */
    uint8_t *small_bytes, *small_bits, *large_bytes, *large_bits; /* the large run backward from the stop */
    size_t large_count;
    struct probe *probes;
    size_t count;
};

/* The least piece whose partner is known. */
static size_t first_piece(const struct sifter *sifter, size_t rest) {
    return rest < sifter->known ? 1 : rest - sifter->known + 1;
}

/* Neighbouring heaps have neighbouring partners for a piece, so a whole task reads them as one word. Returns
 * how far down the list that went. */
static size_t mark_together(const struct sifter *sifter, struct probe *probes, size_t rest, size_t end) {
    _Static_assert(TASK_HEAPS * sizeof(uint16_t) == sizeof(uint64_t), "a task's values are a word");
    const uint16_t *other = (const uint16_t *)sifter->job->sequence->values + rest;
    const uint64_t *rare = sifter->job->sequence->sparse.rare;
    uint8_t *restrict a = probes[0].seen, *restrict b = probes[1].seen, *restrict c = probes[2].seen,
                      *restrict d = probes[3].seen;
    size_t i = sifter->first_listed;
    for (uint64_t words[READ_AHEAD]; i + READ_AHEAD <= end; i += READ_AHEAD) {
#pragma GCC unroll 8
        for (size_t j = 0; j < READ_AHEAD; j++) {
            uint64_t word;
            memcpy(&word, other - rare_at(rare[i + j]), sizeof word);
            words[j] = word ^ rare_value(rare[i + j]) * 0x0001000100010001U;
        }
#pragma GCC unroll 8
        for (size_t j = 0; j < READ_AHEAD; j++)
            a[(uint16_t)words[j]] = b[(uint32_t)words[j] >> 16] = c[(uint16_t)(words[j] >> 32)] =
                d[words[j] >> 48] = 1;
    }
    return i;
}

static size_t listed_below(const struct sifter *sifter, size_t rest) {
    const struct sparse *sparse = &sifter->job->sequence->sparse;
    size_t end = sparse->count;
    while (end > sifter->first_listed && rare_at(sparse->rare[end - 1]) >= rest) end--;
    return end;
}

/* For the heaps of a task, and one take. Below twice the head, that holds every split. */
static void mark_listed(const struct sifter *sifter, struct probe *probes, size_t count, size_t take) {
    const struct sequence *sequence = sifter->job->sequence;
    uint8_t zeros[TASK_HEAPS];
    for (size_t n = 0; n < count; n++) zeros[n] = probes[n].seen[0];
    size_t first =
        count == TASK_HEAPS && probes->heap >= take + 2 * sifter->head
            ? mark_together(sifter, probes, probes->heap - take, listed_below(sifter, probes->heap - take))
            : sifter->first_listed;
    for (struct probe *probe = probes; probe < probes + count; probe++) {
        if (probe->heap < take + 2 * sifter->head) continue;
        size_t rest = probe->heap - take, end = listed_below(sifter, rest);
        const uint16_t *other = (const uint16_t *)sequence->values + rest;
        const uint64_t *rare = sequence->sparse.rare;
        uint8_t *restrict seen = probe->seen;
        for (size_t i = first; i < end; i++) seen[rare_value(rare[i]) ^ *(other - rare_at(rare[i]))] = 1;
        /* Equal halves may have put in a 0 that the rule forbids. They leave an even rest, for which 0 is
         * rare. */
        if (sifter->job->unequal && rest % 2 == 0) seen[0] = zeros[probe - probes];
        probe->work += end - sifter->first_listed;
    }
}

static uint16_t split_value(struct splits splits, size_t index) {
    return splits.small[index] ^ *(splits.large - index);
}

/* Many virtual machines let no load pass a store whose address is still unknown. So values are listed first,
 * and then read several at a time. */
static void mark_values(const uint16_t *values, size_t count, uint8_t *seen) {
    for (uint32_t pairs[OCTET]; count >= MARKED_AT_ONCE; count -= MARKED_AT_ONCE, values += MARKED_AT_ONCE) {
#pragma GCC unroll 8
        for (size_t i = 0; i < OCTET; i++) memcpy(&pairs[i], values + 2 * i, sizeof *pairs);
#pragma GCC unroll 8
        for (size_t i = 0; i < OCTET; i++) seen[(uint16_t)pairs[i]] = seen[pairs[i] >> 16] = 1;
    }
    while (count) seen[values[--count]] = 1;
}

static size_t list_values(struct splits splits, uint16_t *restrict values) {
    for (size_t index = 0; index < splits.count; index++) values[index] = split_value(splits, index);
    return splits.count;
}

/* A hit from every step in each round, which spares a branch that could not be predicted. */
static void mark_hits(struct splits splits, uint64_t *hits, uint64_t steps, uint8_t *seen) {
    uint16_t values[LAST_STRETCH];
    size_t count = 0;
    while (steps)
        for (uint64_t round = steps; round; round &= round - 1) {
            size_t step = (unsigned)__builtin_ctzll(round);
            uint64_t bits = hits[step];
            values[count++] = split_value(splits, step * SIEVE_STEP + (unsigned)__builtin_ctzll(bits));
            hits[step] = bits &= bits - 1;
            steps ^= (uint64_t)!bits << step;
        }
    mark_values(values, count, seen);
}

static struct coded_splits codes_of(const struct sifter *sifter, size_t rest, size_t first, size_t count) {
    size_t large = sifter->job->stop - (rest - first);
    return (struct coded_splits){sifter->small_bytes + first - 1, sifter->small_bits + first - 1,
                                 sifter->large_bytes + large, sifter->large_bits + large, count};
}

static bool samples_by_page(const struct sifter *sifter) {
    const struct vector_kit *kit = sifter->job->kit;
    return kit->sample && sifter->job->sequence->width <= CODED_PAGES * kit->page;
}

/* Splits from all over find the easy values cheaply; in the sieve they would cost several steps each. */
static void mark_sample(const struct sifter *sifter, struct probe *probe, size_t rest) {
    const struct job *job = sifter->job;
    size_t range = rest / 2 < sifter->coded ? rest / 2 : sifter->coded, piece = first_piece(sifter, rest),
           width = job->sequence->width;
    if (samples_by_page(sifter)) {
        size_t samples = SAMPLES * (width < job->kit->page ? width : job->kit->page);
        struct coded_splits coded = codes_of(sifter, rest, piece, range > piece ? range - piece : 0);
        job->kit->sample(&coded, SIEVE_STEP * (range * sifter->splitting / samples + 1),
                         probe->value & -job->kit->page, probe->seen);
        return;
    }
    uint16_t values[LAST_STRETCH];
    size_t count = 0;
    for (size_t step = SAMPLE_RUN * (range * sifter->splitting / (3 * width / 2) + 1);
         piece < range && count + SAMPLE_RUN <= LAST_STRETCH; piece += step)
        count += list_values(splits_of(job, rest, piece, SAMPLE_RUN), values + count);
    mark_values(values, count, probe->seen);
}

static void mark_samples(const struct sifter *sifter, struct probe *probe) {
    const struct take *take = sifter->job->sequence->takes, *end = take + sifter->job->sequence->take_count;
    for (; take < end && take->amount < probe->heap; take++)
        if (take->leaves & LEAVE_TWO) mark_sample(sifter, probe, probe->heap - take->amount);
}

static void begin_probe(const struct sifter *sifter, struct probe *probe) {
    const struct sequence *sequence = sifter->job->sequence;
    const uint16_t *values = sequence->values;
    const struct take *take = sequence->takes, *end = take + sequence->take_count;
    size_t heap = probe->heap, known = sifter->known;
    uint8_t *restrict seen = memset(probe->seen, 0, sequence->width);
    *probe = (struct probe){heap, seen, .piece = 1};
    for (; take < end && take->amount < heap; take++)
        if (take->leaves & LEAVE_ONE && heap - take->amount < known) seen[values[heap - take->amount]] = 1;
    if (take < end && take->amount == heap && take->leaves & LEAVE_NOTHING) seen[0] = 1;
    probe->work = 8 + (size_t)(take - sequence->takes);
    if (sifter->small_bytes) mark_samples(sifter, probe);
}

static void sift_splits(const struct sifter *sifter, struct probe *probe, size_t rest, size_t first,
                        size_t count) {
    const struct vector_kit *kit = sifter->job->kit;
    struct splits splits = splits_of(sifter->job, rest, first, count);
    probe->work += splits.count;
    if (!sifter->small_bytes || !splits.count) {
        uint16_t values[LAST_STRETCH];
        mark_values(values, list_values(splits, values), probe->seen);
        return;
    }
    uint64_t hits[SIEVE_STEPS];
    struct coded_splits coded = codes_of(sifter, rest, first, splits.count);
    uint64_t steps = kit->sieve(&coded, probe->seen, probe->value & -kit->page, hits);
    size_t last = (splits.count - 1) / SIEVE_STEP;
    if (!(hits[last] &= UINT64_MAX >> -splits.count % SIEVE_STEP)) steps &= ~((uint64_t)1 << last);
    mark_hits(splits, hits, steps, probe->seen);
}

/* The takes are searched side by side. Short stretches come first, while the unseen values change fast. */
static void sift_stretch(const struct sifter *sifter, struct probe *probe) {
    const struct take *take = sifter->job->sequence->takes, *end = take + sifter->job->sequence->take_count;
    size_t least =
               samples_by_page(sifter) && sifter->head > SAMPLED_STRETCH ? SAMPLED_STRETCH : FIRST_STRETCH,
           length = probe->piece - 1 < least          ? least
                    : probe->piece - 1 < LAST_STRETCH ? probe->piece - 1
                                                      : LAST_STRETCH;
    for (; take < end && take->amount < probe->heap; take++) {
        if (!(take->leaves & LEAVE_TWO)) continue;
        size_t rest = probe->heap - take->amount, first = first_piece(sifter, rest);
        if (first < probe->piece) first = probe->piece;
        sift_splits(sifter, probe, rest, first, probe->piece + length - first);
    }
    probe->piece += length;
}

/* One step of the search; false once the value is certain. */
static bool advance(const struct sifter *sifter, struct probe *probe) {
    const struct sequence *sequence = sifter->job->sequence;
    unsigned before = probe->value;
    probe->value += (unsigned)strlen((const char *)probe->seen + before);
    if (probe->value == sequence->width) return false;
    if ((probe->value ^ before) >= sifter->job->kit->page && sifter->small_bytes) {
        probe->piece = 1;
        if (samples_by_page(sifter)) mark_samples(sifter, probe);
        if (probe->seen[probe->value]) return true;
    }
    if (2 * probe->piece > probe->heap) return false;
    if (probe->piece >= sifter->head && is_common(sequence, probe->heap, probe->value)) return false;
    if (probe->piece >= sifter->coded)
        return (probe->seen[probe->value] =
                    heap_has_split(sifter->job, probe->heap, probe->piece, probe->value, &probe->work));
    sift_stretch(sifter, probe);
    return true;
}

/* The heaps of a task advance in turn, so that the splits that one has read are in the cache for the next. */
static void probe_heaps(void *data, size_t task) {
    const struct sifter *sifter = data;
    struct probe *open[TASK_HEAPS];
    size_t count = 0;
    for (size_t i = task * TASK_HEAPS; i < (task + 1) * TASK_HEAPS && i < sifter->count; i++) {
        sifter->probes[i].heap = sifter->known + i;
        begin_probe(sifter, open[count++] = &sifter->probes[i]);
    }
    const struct sequence *sequence = sifter->job->sequence;
    for (size_t i = 0; sifter->splitting && i < sequence->take_count; i++)
        if (sequence->takes[i].leaves & LEAVE_TWO)
            mark_listed(sifter, &sifter->probes[task * TASK_HEAPS], count, sequence->takes[i].amount);
    while (count)
        for (size_t i = count; i--;)
            if (!advance(sifter, open[i])) open[i] = open[--count];
}

/* Visits the options that involve a heap of the round: to mark them all, or only to look for the value. */
static bool meet_round(const struct sifter *sifter, const struct probe *probe, bool marking) {
    const struct sequence *sequence = sifter->job->sequence;
    const uint16_t *values = sequence->values;
    bool met = false;
    for (size_t i = 0; i < sequence->take_count && sequence->takes[i].amount + sifter->known <= probe->heap;
         i++) {
        size_t rest = probe->heap - sequence->takes[i].amount;
        unsigned leaves = sequence->takes[i].leaves;
        /* Heap 0 has value 0, so it serves as the piece of a take that does not split. */
        size_t piece = !(leaves & LEAVE_ONE), end = leaves & LEAVE_TWO ? first_piece(sifter, rest) : 1;
        struct splits splits = {values + piece, values + rest - piece, end - piece};
        for (size_t j = 0; marking && j < splits.count; j++)
            probe->seen[splits.small[j] ^ *(splits.large - j)] = 1;
        met |= !marking && sifter->job->kit->has_split(splits, (uint16_t)probe->value);
    }
    return met;
}

/* The head that costs least: it is sifted whole, and the rare pieces beyond it are marked. */
static void choose_head(struct sifter *sifter, size_t speed) {
    const struct sequence *sequence = sifter->job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    size_t least = sequence->count / 2;
    sifter->head = sequence->split_parities ? SEQUENCE_LIMIT : 0;
    for (size_t head = LEAST_HEAD; sparse->mask && head < least; head += head / 4) {
        size_t below = sparse_rare_below(sparse, head), cost = head + (sparse->count - below) * speed;
        if (cost >= least) continue;
        least = cost;
        sifter->head = head;
    }
    sifter->first_listed = sparse_rare_below(sparse, sifter->head);
}

static void encode(const struct sifter *sifter, size_t heap) {
    struct code code = code_of(stored_value(sifter->job->sequence, heap), sifter->job->kit->page);
    if (heap <= sifter->coded + LAST_STRETCH) {
        sifter->small_bytes[heap - 1] = code.byte;
        sifter->small_bits[heap - 1] = code.bit;
    }
    if (sifter->job->stop - heap > sifter->large_count) return;
    sifter->large_bytes[sifter->job->stop - heap] = code.byte;
    sifter->large_bits[sifter->job->stop - heap] = code.bit;
}

static void make_codes(struct sifter *sifter) {
    const struct sequence *sequence = sifter->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    size_t stop = sifter->job->stop, small = sifter->coded + LAST_STRETCH;
    size_t large = stop - sequence->count + small + sequence->takes[sequence->take_count - 1].amount;
    small = small < stop ? small : stop;
    large = sifter->large_count = large < stop ? large : stop;
    sifter->small_bytes = arena_lines(scratch, small + SIEVE_STEP, 1);
    sifter->small_bits = arena_lines(scratch, small + SIEVE_STEP, 1);
    sifter->large_bytes = arena_lines(scratch, large + SIEVE_STEP, 1);
    sifter->large_bits = arena_lines(scratch, large + SIEVE_STEP, 1);
    for (size_t heap = 1; heap < sequence->count;
         heap = heap >= small && heap < stop - large ? stop - large : heap + 1)
        encode(sifter, heap);
}

/* Returns the work done. */
static size_t sift_round(struct sifter *sifter, size_t heaps) {
    struct sequence *sequence = sifter->job->sequence;
    size_t width = sequence->width, work = 0, left = sifter->job->stop - sequence->count;
    sifter->known = sequence->count;
    sifter->count = heaps < left ? heaps : left;
    if (heaps <= TASK_HEAPS) {
        probe_heaps(sifter, 0);
    } else {
        pool_open(sifter->job->pool, probe_heaps, sifter, (uint32_t)((sifter->count - 1) / TASK_HEAPS + 1));
        pool_finish(sifter->job->pool);
    }
    for (size_t i = 1; i < sifter->count; i++) __builtin_prefetch(&sifter->probes[i]);
    for (size_t i = 0; i < sifter->count && sequence->width == width; i++) {
        struct probe *probe = &sifter->probes[i];
        if (i && meet_round(sifter, probe, false)) {
            meet_round(sifter, probe, true);
            while (advance(sifter, probe)) {
            }
        }
        sequence_append(sequence, probe->value);
        if (sifter->small_bytes) encode(sifter, probe->heap);
        work += probe->work;
    }
    return work;
}

static void make_probes(struct sifter *sifter, size_t count) {
    const struct sequence *sequence = sifter->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    size_t size = (sequence->width < WIDEST_PAGE ? WIDEST_PAGE : sequence->width) + 64;
    sifter->probes = arena_lines(scratch, count, sizeof *sifter->probes);
    for (size_t i = 0; i < count; i++) sifter->probes[i].seen = arena_lines(scratch, size, 1);
}

static struct sifter *make_sifter(const struct job *job, size_t speed) {
    const struct sequence *sequence = job->sequence;
    struct sifter *sifter = arena_array(&sequence->game->env->scratch, 1, sizeof *sifter);
    sifter->job = job;
    for (size_t i = 0; sequence->split_parities && i < sequence->take_count; i++)
        sifter->splitting += (sequence->takes[i].leaves & LEAVE_TWO) != 0;
    choose_head(sifter, speed);
    sifter->coded = 4 * sifter->head < LEAST_CODED ? LEAST_CODED : 4 * sifter->head;
    if (!job->kit->sieve && sifter->coded > sequence->count / MARKED_SHARE + LAST_STRETCH)
        sifter->coded = sequence->count / MARKED_SHARE + LAST_STRETCH;
    make_probes(sifter, 1);
    return sifter;
}

struct sifter *sifter_new(const struct job *job) {
    return make_sifter(job, 1);
}

unsigned sifter_value(struct sifter *sifter, size_t heap, size_t *work) {
    sifter->known = heap;
    sifter->count = 1;
    probe_heaps(sifter, 0);
    *work += sifter->probes->work;
    return sifter->probes->value;
}

/* As many heaps as keep the threads busy for a round, if each is as much work as this. */
static size_t round_size(const struct job *job, size_t work) {
    if (job->sequence->count < SHARED_FROM || work < SHARED_WORK ||
        job->stop - job->sequence->count < MOST_ROUND)
        return 1;
    size_t threads = pool_start(job->pool, MOST_ROUND / TASK_HEAPS / 2);
    return threads == 1                         ? TASK_HEAPS
           : threads * ROUND_SHARE < MOST_ROUND ? threads * ROUND_SHARE
                                                : MOST_ROUND;
}

/* The codes cover a stretch at a time, so that their memory does not grow in a sparse game. */
void sift_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    struct job stretch = *job;
    bool sieving = job->kit->sieve && sequence->split_parities && sequence->count >= FIRST_CODED;
    struct sifter *sifter = make_sifter(&stretch, sequence->count >= FIRST_CODED ? job->kit->sieve_speed : 1);
    if (job->stop - sequence->count > sifter->coded) stretch.stop = sequence->count + sifter->coded;
    if (sieving) make_codes(sifter);
    for (size_t width = sequence->width, heaps = 1;
         sequence->count < stretch.stop && sequence->width == width;) {
        size_t work = sift_round(sifter, heaps);
        env_tick(sequence->game->env, work / 8);
        if (heaps == 1 && (heaps = round_size(&stretch, work)) > 1) make_probes(sifter, heaps);
    }
}
