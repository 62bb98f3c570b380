/* Values one after another: the kernel for games that have many takes and no splits.
 *
 * Among the heaps that have no smaller value, a heap has the value v unless a take leads from it to an
 * earlier heap of value v. So each value is a sieve on a bit for each heap, and that stays in the cache.
 *
 * A heap that gets the value pushes the whole set of takes onto those after it. Where the takes lie far
 * apart, it does so only within its block, and each block first pulls from the earlier ones, a take at a
 * time. */
#include <string.h>

#include "sequence/kernel.h"

enum {
    LEAST_TAKES = 24,
    LEAST_HEAPS = 256,
    SHORT_STRETCH = 1 << 18,
    LONG_STRETCH = 1 << 22,
    LINE = 64,
    LINE_WORDS = LINE / 8,
    LINE_HEAPS = LINE * 8,
    BLOCK_WORDS = JOINED_BYTES / 8,
    TAKES_A_SHIFT = 12, /* in a window, at least: fewer do not repay a join */
    WINDOW_HEAPS = 1 << 17,
    SPARE_BYTES = 2 * JOINED_BYTES
};

/* Takes that lie near each other, and are joined as they lie because all need the same shift. */
struct pulls {
    int32_t *at; /* falling: the byte of the plane that a take reaches from place 0, less the reach */
    size_t count, room;
    unsigned shift;
};

/* A place is a heap less the first of the stretch. */
struct sieve {
    const struct job *job;
    size_t start, heaps, words; /* which fill whole lines */
    size_t reach;               /* of the takes, before the stretch; in whole lines */
    bool pulling;
    uint64_t *open, *marks; /* by place: it has no value yet, and it has an option of the value at hand */
    uint32_t *values;
    uint32_t *given; /* the places that get the value at hand */

    /* For each shift: a bit for each take, moved up by so many, between empty lines. */
    uint8_t *patterns;
    size_t pattern_bytes, pattern_stride;

    uint8_t *plane; /* the heaps that have the value, from `reach` before the stretch */
    struct {
        struct pulls *at;
        size_t count, room;
    } pulls;
    struct joined *joined; /* by shift; empty between pulls */

    /* How far back each heap within reach lies, by value; and where each value ends. */
    uint32_t *earlier, *ends;
};

static void set_bit(void *bits, size_t place) { ((uint8_t *)bits)[place / 8] |= (uint8_t)(1 << place % 8); }

/* Where in the patterns a line begins, whose first place is so far behind the heap that pushes. That is
 * negative if the heap comes before the line. */
static int32_t pattern_at(const struct sieve *sieve, ptrdiff_t behind) {
    return (int32_t)((behind & 7) * (ptrdiff_t)sieve->pattern_stride - (behind >> 3));
}

/* Marks the places in these words from which a take leads to an earlier heap. That stops at the
 * largest take, of which `skipped` bytes lie before the words. */
static void push(const struct sieve *sieve, const int32_t *patterns, size_t count, size_t skipped,
                 size_t word, size_t end) {
    sieve->job->kit->add_lines(sieve->patterns, patterns, count, sieve->marks + word,
                               least_of(8 * (end - word), sieve->pattern_bytes - skipped));
}

/* Returns the work done. Takes that reach before the value's first heap, so far before the block, are left
 * out. */
static size_t pull(const struct sieve *sieve, size_t word, size_t back) {
    size_t work = 0;
    uint32_t shifts = 0;
    ptrdiff_t least = -(ptrdiff_t)(back / 8 + JOINED_BYTES + LINE);
    for (const struct pulls *pulls = sieve->pulls.at; pulls < END_OF(sieve->pulls); pulls++) {
        size_t count = pulls->count;
        if (*pulls->at < least) continue;
        while (pulls->at[count - 1] < least) count--;
        sieve->job->kit->join(sieve->plane + sieve->reach / 8 + 8 * word, pulls->at, count,
                              &sieve->joined[pulls->shift]);
        shifts |= 1U << pulls->shift;
        work += 4 * count;
    }
    for (; shifts; shifts &= shifts - 1) {
        unsigned shift = (unsigned)__builtin_ctz(shifts);
        sieve->job->kit->shift_in(&sieve->joined[shift], shift, sieve->marks + word);
    }
    return work;
}

/* Lists the places in a line that are left unmarked, and so get the value; returns how many. Their pushes
 * within the line are made at once, and the others together at its end. */
static size_t give(const struct sieve *sieve, size_t word, size_t end, uint32_t *places) {
    uint64_t free[LINE_WORDS], untried[LINE_WORDS], barred[LINE_WORDS];
    int32_t patterns[LINE_HEAPS];
    size_t given = 0;
    unsigned words = 0;
    for (size_t i = 0; i < LINE_WORDS; i++)
        untried[i] = free[i] = sieve->open[word + i] & ~sieve->marks[word + i];
    for (size_t i = 0; i < LINE_WORDS; i++) words |= (unsigned)(free[i] != 0) << i;
    /* A word leaves the set when none of it is untried. */
    for (size_t first; words; words &= words - !untried[first]) {
        first = (unsigned)__builtin_ctz(words);
        uint64_t least = untried[first] & -untried[first];
        /* A branch, so that the next heap need not wait for this one's push. */
        if (!(free[first] & least)) {
            untried[first] &= free[first];
            continue;
        }
        size_t in_line = 64 * first + (unsigned)__builtin_ctzll(least);
        int32_t pattern = pattern_at(sieve, (ptrdiff_t)in_line);
        untried[first] ^= least;
        sieve->open[word + first] ^= least;
        memcpy(barred, sieve->patterns + pattern, sizeof barred);
        for (size_t i = 0; i < LINE_WORDS; i++) free[i] &= ~barred[i];
        places[given] = (uint32_t)(64 * word + in_line);
        patterns[given++] = pattern + LINE;
    }
    if (given) push(sieve, patterns, given, 0, word + LINE_WORDS, end);
    return given;
}

/* Returns how far back its first heap lies. Heap 0 is reached only by the takes that may leave nothing. */
static size_t begin_value(const struct sieve *sieve, unsigned value) {
    const struct sequence *sequence = sieve->job->sequence;
    memset(sieve->marks, 0, 8 * sieve->words);
    if (sieve->pulling) memset(sieve->plane, 0, sieve->reach / 8 + 8 * sieve->words);
    for (size_t i = 0; !value && i < sequence->take_count; i++)
        if (sequence->takes[i].leaves & LEAVE_NOTHING &&
            sequence->takes[i].amount - sieve->start < sieve->heaps)
            set_bit(sieve->marks, sequence->takes[i].amount - sieve->start);
    if (value >= sequence->width) return 0;
    size_t first = value ? sieve->ends[value - 1] : 0, end = sieve->ends[value];
    for (size_t i = first; i < end; i++)
        if (sieve->pulling)
            set_bit(sieve->plane, sieve->reach - sieve->earlier[i]);
        else
            push(sieve, &(int32_t){pattern_at(sieve, -(ptrdiff_t)sieve->earlier[i])}, 1,
                 sieve->earlier[i] / 8, 0, sieve->words);
    return first < end ? sieve->earlier[end - 1] : 0;
}

static bool any_open(const struct sieve *sieve, size_t word, size_t end) {
    while (word < end && !sieve->open[word]) word++;
    return word < end;
}

static size_t sift_value(const struct sieve *sieve, unsigned value) {
    struct env *env = sieve->job->sequence->game->env;
    size_t given = 0, step = sieve->pulling ? BLOCK_WORDS : sieve->words, back = begin_value(sieve, value);
    for (size_t word = 0; word < sieve->words; word += step) {
        size_t end = least_of(word + step, sieve->words), had = given;
        if (!any_open(sieve, word, end)) continue;
        size_t since_first = back ? 64 * word + back : given ? 64 * word - *sieve->given : 0;
        size_t work = sieve->pulling && since_first ? pull(sieve, word, since_first) : 0;
        for (size_t line = word; line < end; line += LINE_WORDS)
            given += give(sieve, line, end, sieve->given + given);
        for (size_t i = had; sieve->pulling && i < given; i++)
            set_bit(sieve->plane, sieve->reach + sieve->given[i]);
        env_tick(env, work + step / 4 + (given - had) * (4 + sieve->pattern_bytes / 256));
    }
    /* Written together, their cache misses overlap. */
    for (size_t i = 0; i < given; i++) sieve->values[sieve->given[i]] = value;
    return given;
}

/* By counting. */
static void sort_earlier(struct sieve *sieve, size_t count) {
    const struct sequence *sequence = sieve->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    uint32_t *ends = sieve->ends = arena_array(scratch, (size_t)sequence->width + 1, sizeof *ends);
    sieve->earlier = arena_alloc(scratch, count * sizeof *sieve->earlier);
    for (size_t back = 1; back <= count; back++) ends[stored_value(sequence, sieve->start - back) + 1]++;
    for (size_t value = 1; value < sequence->width; value++) ends[value] += ends[value - 1];
    for (uint32_t back = 1; back <= count; back++)
        sieve->earlier[ends[stored_value(sequence, sieve->start - back)]++] = back;
}

/* The takes go in windows, so that what their runs share is read from the first-level cache. */
static void list_pulls(struct sieve *sieve, const struct take *take, const struct take *end) {
    struct arena *scratch = &sieve->job->sequence->game->env->scratch;
    while (take < end) {
        struct pulls window[JOINED_SHIFTS] = {0};
        const struct take *first = take;
        for (ptrdiff_t wanted = 0;
             take < end && (take - first < wanted || take->amount - first->amount < WINDOW_HEAPS); take++) {
            struct pulls *pulls = &window[-take->amount % JOINED_SHIFTS];
            if (!(take->leaves & LEAVE_ONE)) continue;
            wanted += pulls->count ? 0 : TAKES_A_SHIFT;
            PUSH(scratch, pulls,
                 -(int32_t)((take->amount + JOINED_SHIFTS - 1) / JOINED_SHIFTS * (JOINED_SHIFTS / 8)));
        }
        for (unsigned shift = 0; shift < JOINED_SHIFTS; shift++) {
            window[shift].shift = shift;
            if (window[shift].count) PUSH(scratch, &sieve->pulls, window[shift]);
        }
    }
    sieve->joined = arena_lines(scratch, JOINED_SHIFTS, sizeof *sieve->joined);
    sieve->plane = arena_lines(scratch, sieve->reach / 8 + 8 * sieve->words + SPARE_BYTES, 1);
}

static void lay_out(struct sieve *sieve, size_t takes, size_t largest) {
    const struct sequence *sequence = sieve->job->sequence;
    struct arena *scratch = &sequence->game->env->scratch;
    size_t pushed = sieve->pulling && largest > 64 * (size_t)BLOCK_WORDS ? 64 * (size_t)BLOCK_WORDS : largest;
    sieve->pattern_bytes = pushed / 8 + 1;
    sieve->pattern_stride = sieve->pattern_bytes + (size_t)3 * LINE;
    sieve->patterns = (uint8_t *)arena_lines(scratch, SHIFTS, sieve->pattern_stride) + LINE;
    for (const struct take *take = sequence->takes; take < sequence->takes + takes; take++) {
        if (!(take->leaves & LEAVE_ONE)) continue;
        for (size_t shift = 0; take->amount <= pushed && shift < SHIFTS; shift++)
            set_bit(sieve->patterns + shift * sieve->pattern_stride, take->amount + shift);
    }
    sieve->open = arena_lines(scratch, sieve->words, sizeof *sieve->open);
    memset(sieve->open, UINT8_MAX, sieve->heaps / 8);
    for (size_t place = sieve->heaps / 8 * 8; place < sieve->heaps; place++) set_bit(sieve->open, place);
    sieve->marks = arena_lines(scratch, 8 * sieve->words + SPARE_BYTES, 1);
    sieve->values = arena_alloc(scratch, sieve->heaps * sizeof *sieve->values);
    sieve->given = arena_alloc(scratch, sieve->heaps * sizeof *sieve->given);
    if (sieve->pulling) list_pulls(sieve, sequence->takes, sequence->takes + takes);
    sort_earlier(sieve, largest < sieve->start - 1 ? largest : sieve->start - 1);
}

/* The values are below `end`. */
static void append_all(const struct sieve *sieve, unsigned end) {
    struct sequence *sequence = sieve->job->sequence;
    if (end > UINT16_MAX || is_wide(sequence)) {
        for (size_t place = 0; place < sieve->heaps; place++) sequence_append(sequence, sieve->values[place]);
        return;
    }
    uint16_t *values = (uint16_t *)sequence->values + sieve->start;
    for (size_t place = 0; place < sieve->heaps; place++) values[place] = (uint16_t)sieve->values[place];
    while (sequence->width < end) sequence->width *= 2;
    sequence->count += sieve->heaps;
}

bool takes_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    struct env *env = sequence->game->env;
    size_t start = sequence->count, heaps = job->stop - start, takes = sequence->take_count,
           most = least_of(SHORT_STRETCH + least_of(3 * start, env_memory_limit(env) / 128), LONG_STRETCH);
    heaps = heaps < most ? heaps : most;
    while (takes && sequence->takes[takes - 1].amount >= start + heaps) takes--;
    if (sequence->split_parities || !start || heaps < LEAST_HEAPS || takes < LEAST_TAKES) return false;
    /* For each heap, in bits. Marking its options one by one costs about two vectors for each. */
    uint64_t largest = sequence->takes[takes - 1].amount,
             pushing = 3 * largest + 8 * (uint64_t)sequence->width,
             pulling = (uint64_t)takes * sequence->width * 2 / 3,
             singly = 2 * (uint64_t)takes * job->kit->vector_bits;
    if ((pushing > singly && pulling > singly) || largest >> 30 ||
        env->memory_used + 6 * (largest + 2 * heaps + sequence->width) + SHORT_STRETCH >
            env_memory_limit(env) / 4 * 3)
        return false;
    struct sieve sieve = {job,
                          start,
                          heaps,
                          (heaps + LINE_HEAPS - 1) / LINE_HEAPS * LINE_WORDS,
                          size_clamp((largest + LINE_HEAPS - 1) / LINE_HEAPS * LINE_HEAPS),
                          .pulling = pulling < pushing};
    lay_out(&sieve, takes, size_clamp(largest));
    unsigned value = 0;
    for (; heaps; value++) heaps -= sift_value(&sieve, value);
    append_all(&sieve, value);
    return true;
}
