/* Values by blocks of heaps: the kernel for games with few rare heaps, where spreading cannot serve.
 *
 * Each value has a plane, with a bit for each recent heap. Rows read from those say which heaps of the block
 * have an option of which value. The heaps then follow in order, with the options that end inside the block:
 * the least value not shown is the heap's if it is common, and if it is rare a scan of the splits decides.
 * Meanwhile other threads read the rows of the next block. */
#include <string.h>

#include "sequence/plan.h"

enum { THREAD_LOADS = 1 << 13, TASK_VALUES = 8, PATIENCE = 32 };

/* A heap whose value has no plane, and the first of the taps that have yet to reach back to it. */
struct stray {
    size_t heap;
    const struct tap *tap;
};

struct blocks { // NOLINT(clang-analyzer-optin.performance.Padding)
    const struct job *job;
    struct plan plan;
    uint8_t *planes;
    size_t origin, filled; /* the planes hold the heaps between these; a block starts on a whole byte */
    struct row *rows, *next_rows;
    size_t next_start;
    unsigned mask;
    struct row rare_side[2]; /* the heaps for which a value is rare, by the parity of its masked bits */

    /* These change during a round, so they keep off the cache lines that the other threads read. */
    struct {
        struct stray *at;
        size_t count, room;
    } strays;
    struct sifter *sifter;
    uint32_t *bits;       /* by value: its bit in the first set */
    uint8_t *usual;       /* by value: whether it is common, at an even place and at an odd one */
    struct octet *octets; /* the values of the next eight heaps' options inside the block */
    size_t work, loose_work, stray_work;
};

static const uint8_t *planes_at(const struct blocks *blocks, size_t start) {
    return blocks->planes + (start - blocks->origin) / 8;
}

/* Enters the new heaps, and leaves room to read two blocks on. */
static void update_planes(struct blocks *blocks) {
    const struct sequence *sequence = blocks->job->sequence;
    const uint16_t *values = sequence->values;
    size_t stride = blocks->plan.stride, used = (sequence->count - blocks->origin) / 8;
    const uint32_t *recent = blocks->plan.recent;
    uint8_t *restrict planes = blocks->planes;
    for (size_t heap = blocks->filled, end = sequence->count, bit = heap - blocks->origin; heap < end;
         heap++, bit++) {
        if (recent[values[heap]])
            planes[values[heap] * stride + bit / 8] |= (uint8_t)(1 << bit % 8);
        else
            PUSH(&sequence->game->env->scratch, &blocks->strays,
                 ((struct stray){heap, blocks->plan.taps.at}));
    }
    blocks->filled = sequence->count;
    if (used + 3 * sizeof(struct row) <= stride) return;
    size_t kept = (blocks->plan.reach + 7) / 8;
    for (uint8_t *plane = planes; plane < planes + blocks->plan.values * stride; plane += stride) {
        if (!blocks->plan.recent[(size_t)(plane - planes) / stride]) continue;
        memmove(plane, plane + used - kept, kept);
        memset(plane + kept, 0, used - kept);
    }
    blocks->origin += 8 * (used - kept);
}

static void read_early(void *data, size_t task) {
    const struct blocks *blocks = data;
    const struct vector_kit *kit = blocks->job->kit;
    const uint8_t *planes = planes_at(blocks, blocks->next_start);
    unsigned mask = blocks->mask, value = (unsigned)task * TASK_VALUES;
    for (unsigned end = value + TASK_VALUES; value < end && value < blocks->plan.values; value++) {
        const struct value_plan *plan = &blocks->plan.of[value];
        const struct row *wanted = &blocks->rare_side[__builtin_parity(value & mask)];
        struct row row = {0};
        unsigned lacking = plan->early.loads ? kit->cover(planes, &plan->early, wanted, &row) : ROW_BITS;
        for (unsigned i = 0; i < plan->witness_count && lacking > plan->tolerated; i++)
            lacking = kit->cover(planes, &plan->witnesses[i], wanted, &row);
        blocks->next_rows[value] = row;
    }
}

static void open_block(struct blocks *blocks, size_t start) {
    blocks->next_start = start;
    pool_open(blocks->job->pool, read_early, blocks, (blocks->plan.values + TASK_VALUES - 1) / TASK_VALUES);
}

/* Values come in sets of 32. */
static size_t set_count(const struct plan *plan) { return (plan->values + 31) / 32; }
static size_t row_count(const struct plan *plan) { return 32 * set_count(plan); }

static void add_strays(struct blocks *blocks) {
    const struct plan *plan = &blocks->plan;
    const struct tap *end = END_OF(plan->taps);
    size_t start = blocks->job->sequence->count, kept = 0;
    for (size_t i = 0; i < blocks->strays.count; i++) {
        struct stray stray = blocks->strays.at[i];
        unsigned own = stored_value(blocks->job->sequence, stray.heap);
        while (stray.tap < end && stray.heap + stray.tap->back < start) stray.tap++;
        const struct tap *first = stray.tap;
        for (size_t place; stray.tap < end && (place = stray.heap + stray.tap->back - start) < plan->span;
             stray.tap++)
            if ((own ^ stray.tap->value) < plan->values)
                blocks->rows[own ^ stray.tap->value].words[place / 64] |= (uint64_t)1 << place % 64;
        blocks->stray_work += (size_t)(stray.tap - first) + 4;
        if (stray.tap < end) blocks->strays.at[kept++] = stray;
    }
    blocks->strays.count = kept;
}

static void complete_rows(struct blocks *blocks) {
    const struct plan *plan = &blocks->plan;
    const uint8_t *planes = planes_at(blocks, blocks->job->sequence->count);
    struct row *rows = blocks->rows;
    for (size_t value = 0; plan->ahead && value < plan->values; value++) __builtin_prefetch(&rows[value], 1);
    for (size_t value = 0; value < plan->values; value++)
        if (plan->of[value].late.loads)
            blocks->job->kit->cover(planes, &plan->of[value].late, blocks->rare_side, &rows[value]);
    add_strays(blocks);
    memset(rows + plan->values, 0, (row_count(plan) - plan->values) * sizeof *rows);
    for (size_t value = 0; value < plan->values; value += 32) blocks->job->kit->transpose(&rows[value]);
}

static void show(const struct blocks *blocks, size_t lane, unsigned value) {
    if (value < blocks->plan.values) blocks->octets[value / 32].sets[lane] |= 1U << value % 32;
}

/* The options that the plan has no tap for: those of later takes, and of later rare pieces. */
static void mark_loose(struct blocks *blocks, size_t heap, size_t lane) {
    const struct sequence *sequence = blocks->job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    const struct take *take = sequence->takes + blocks->plan.takes,
                      *end = sequence->takes + sequence->take_count;
    const uint16_t *values = sequence->values;
    for (; take < end && take->amount <= heap; take++)
        if (take->leaves & (take->amount < heap ? LEAVE_ONE : LEAVE_NOTHING))
            show(blocks, lane, values[heap - take->amount]);
    blocks->loose_work += (size_t)(take - sequence->takes) - blocks->plan.takes;
    for (take = sequence->takes; sparse->count > blocks->plan.rares && take < end; take++) {
        size_t rest = heap - take->amount, i = blocks->plan.rares;
        for (size_t piece;
             take->leaves & LEAVE_TWO && i < sparse->count && (piece = rare_at(sparse->rare[i])) < rest; i++)
            if (2 * piece != rest || !blocks->job->unequal)
                show(blocks, lane, rare_value(sparse->rare[i]) ^ values[rest - piece]);
        blocks->loose_work += i - blocks->plan.rares;
    }
}

/* The least value that neither the rows, the octets nor the first `nearest` taps show. */
static inline unsigned least_unshown(const struct blocks *blocks, const uint16_t *values, size_t place,
                                     size_t nearest) {
    const struct row *row = &blocks->rows[place % 32];
    const struct tap *taps = blocks->plan.taps.at;
    for (unsigned first = 0; first < blocks->plan.values; first += 32, row += 32) {
        uint32_t shown = (uint32_t)(row->words[place / 64] >> (place & 32)) |
                         blocks->octets[first / 32].sets[place % OCTET];
        if (shown == UINT32_MAX) continue;
        for (size_t i = 0; i < nearest; i++)
            shown |= blocks->bits[*(values - taps[i].back) ^ taps[i].value ^ first];
        if (shown != UINT32_MAX) return first + (unsigned)__builtin_ctz(~shown);
    }
    return blocks->plan.values;
}

static unsigned settle_slowly(struct blocks *blocks, size_t heap, size_t place, size_t nearest) {
    const struct sequence *sequence = blocks->job->sequence;
    for (mark_loose(blocks, heap, place % OCTET);;) {
        unsigned value = least_unshown(blocks, (const uint16_t *)sequence->values + heap, place, nearest);
        if (value >= blocks->plan.values) return sifter_value(blocks->sifter, heap, &blocks->stray_work);
        if (is_common(sequence, heap, value) || !heap_has_split(blocks->job, heap, 1, value, &blocks->work))
            return value;
        show(blocks, place % OCTET, value);
    }
}

static bool has_loose(const struct blocks *blocks, size_t end) {
    const struct sequence *sequence = blocks->job->sequence;
    const struct plan *plan = &blocks->plan;
    return plan->rares < sequence->sparse.count ||
           (plan->takes < sequence->take_count && sequence->takes[plan->takes].amount < end);
}

/* Returns how many heaps it settled. */
static size_t settle_block(struct blocks *blocks, size_t heaps) {
    struct sequence *sequence = blocks->job->sequence;
    const struct taps *taps = &blocks->plan.taps;
    size_t start = sequence->count, nearest = 0;
    uint16_t *values = (uint16_t *)sequence->values + start;
    bool loose = has_loose(blocks, start + heaps);
    while (nearest < taps->count && taps->at[nearest].back < OCTET) nearest++;
    for (size_t place = 0, inside = nearest; place < heaps; place++) {
        if (place % OCTET == 0) {
            while (inside < taps->count && taps->at[inside].back < place + OCTET) inside++;
            blocks->job->kit->gather(values + place, taps->at + nearest, inside - nearest, blocks->octets,
                                     set_count(&blocks->plan));
        }
        unsigned value = loose ? 0 : least_unshown(blocks, values + place, place, nearest);
        if (!loose && blocks->usual[value] >> place % 2 & 1) {
            values[place] = (uint16_t)value;
            continue;
        }
        value = settle_slowly(blocks, start + place, place, nearest);
        if (value == sequence->width) return place;
        values[place] = (uint16_t)value;
        if (!is_common(sequence, start + place, value))
            sequence->sparse.rare[sequence->sparse.count++] = rare_heap(start + place, value);
        loose = has_loose(blocks, start + heaps);
    }
    return heaps;
}

static void lay_out(struct blocks *blocks) {
    const struct sequence *sequence = blocks->job->sequence;
    const struct plan *plan = &blocks->plan;
    struct arena *scratch = &sequence->game->env->scratch;
    blocks->planes = arena_lines(scratch, plan->values, plan->stride);
    blocks->rows = arena_lines(scratch, row_count(plan), sizeof *blocks->rows);
    blocks->next_rows = arena_lines(scratch, row_count(plan), sizeof *blocks->rows);
    blocks->octets = arena_lines(scratch, set_count(plan), sizeof *blocks->octets);
    blocks->bits = arena_lines(scratch, sequence->width + 32, sizeof *blocks->bits);
    for (unsigned value = 0; value < 32; value++) blocks->bits[value] = 1U << value;
    blocks->usual = arena_lines(scratch, row_count(plan) + 1, 1);
    for (unsigned value = 0; value < plan->values; value++)
        for (size_t place = 0; place < 2; place++)
            blocks->usual[value] |= (uint8_t)(is_common(sequence, sequence->count + place, value) << place);
    blocks->sifter = sifter_new(blocks->job);
    blocks->filled = sequence->count - plan->reach;
    blocks->origin = sequence->count - (plan->reach + 7) / 8 * 8;
    blocks->mask = sequence->sparse.mask;
    unsigned odd = blocks->mask & -blocks->mask;
    for (size_t place = 0; place < plan->span; place++)
        for (size_t side = 0; side < 2; side++)
            if (!is_common(sequence, sequence->count + place, side ? odd : 0))
                blocks->rare_side[side].words[place / 64] |= (uint64_t)1 << place % 64;
}

/* False if the plan has run its course. */
static bool fill_block(struct blocks *blocks) {
    const struct job *job = blocks->job;
    struct sequence *sequence = job->sequence;
    size_t span = blocks->plan.span, start = sequence->count;
    sequence_expect_rare(sequence, span);
    update_planes(blocks);
    if (blocks->next_start != start) {
        open_block(blocks, start);
        pool_finish(job->pool);
    }
    struct row *ready = blocks->next_rows;
    blocks->next_rows = blocks->rows;
    blocks->rows = ready;
    if (blocks->plan.ahead) open_block(blocks, start + span);
    complete_rows(blocks);
    size_t heaps = span < job->stop - start ? span : job->stop - start, settled = settle_block(blocks, heaps);
    if (blocks->plan.ahead) pool_finish(job->pool);
    sequence->count += settled;
    size_t rows = blocks->plan.loads + 64 * span;
    env_tick(sequence->game->env, (rows + blocks->work + blocks->stray_work) / 4);
    /* The plan counts on some strays, but not on their costing more than its rows. */
    if (blocks->stray_work > rows) blocks->loose_work += blocks->stray_work - rows;
    blocks->work = blocks->stray_work = 0;
    return settled == heaps;
}

bool blocks_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    struct blocks blocks = {.job = job};
    struct plan *plan = &blocks.plan;
    struct mark mark = arena_mark(&sequence->game->env->scratch);
    if (!plan_outline(job, plan)) {
        arena_release(&sequence->game->env->scratch, mark);
        return false;
    }
    plan->ahead = pool_start(job->pool, 1 + plan->loads / THREAD_LOADS) > 1;
    plan_passes(job, plan);
    lay_out(&blocks);
    /* A new plan takes up what is loose, once that has cost more than planning does. */
    size_t planning = PATIENCE * (plan->loads + plan->reach + 1024 * (size_t)plan->values);
    while (sequence->count < job->stop && blocks.loose_work < planning) {
        if (fill_block(&blocks)) continue;
        sequence_append(sequence, sequence->width);
        break;
    }
    return true;
}
