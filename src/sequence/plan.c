#include "sequence/plan.h"

#include <stdlib.h>

enum {
    FIRST_HEAP = 6144, /* above every take of a rule that splits, several times over */
    LEAST_HEAPS = 2048,

    RECENT_HEAPS = 1 << 16,
    SELDOM = 14, /* times among those */
    WITNESS_REACH = 1 << 15,
    MOST_WITNESS_TAPS = 1 << 17,
    MOST_WITNESSES = 128, /* for one value and shift */
    WITNESS_SHARE = 8,    /* of them in a pass */
    MOST_VALUES = 1024,
    WIDEST = WIDEST_GATHERED, /* beyond which the planes could not reach back past every take */
    FEW_LOADS = 450000,       /* in a block, or for each tap: with more, sifting is faster */
    FEW_PLANES = 100,
    SPARE_BYTES = 1 << 13, /* in a plane, by which it slides */
    FIXED_BYTES = 8 << 20,
    LONGEST_SPAN = ROW_BITS - 8
};

static struct arena *scratch_of(const struct job *job) { return &job->sequence->game->env->scratch; }

static int by_back(const void *a, const void *b) {
    const struct tap *x = a, *y = b;
    return x->back != y->back ? (x->back > y->back) - (x->back < y->back) : (int)x->value - (int)y->value;
}

/* Seldom values go without a plane, and the few largest without rows; but a
 * stray heap is looked at in every block within reach, so that pays only where the taps lie thick. */
static void count_recent(const struct job *job, struct plan *plan) {
    const struct sequence *sequence = job->sequence;
    const uint16_t *values = sequence->values;
    uint32_t *recent = arena_array(scratch_of(job), sequence->width, sizeof *recent);
    size_t heaps = least_of(RECENT_HEAPS, sequence->count / 2), above = 0;
    size_t seldom = SELDOM * plan->taps.count / (plan->taps.count + plan->reach / LONGEST_SPAN + 1);
    for (size_t heap = sequence->count - heaps; heap < sequence->count; heap++) recent[values[heap]]++;
    for (unsigned value = sequence->width; value--;) {
        recent[value] = (uint32_t)((size_t)recent[value] * RECENT_HEAPS / heaps);
        above += recent[value];
        if (!plan->values && above > 7 * seldom) plan->values = value + 1;
        if (!plan->values || recent[value] < seldom) recent[value] = 0;
    }
    plan->recent = recent;
}

/* A piece stays in the lower half, where its partner is never empty nor its equal. */
static void list_taps(const struct job *job, struct plan *plan, size_t furthest) {
    const struct sequence *sequence = job->sequence;
    const struct take *takes = sequence->takes;
    while (plan->takes < sequence->take_count && takes[plan->takes].amount <= furthest) plan->takes++;
    plan->taps.at = arena_alloc(scratch_of(job), 0);
    size_t largest = plan->takes ? takes[plan->takes - 1].amount : 0;
    plan->rares = sparse_rare_below(&sequence->sparse, furthest - largest);
    for (const struct take *take = takes; take < takes + plan->takes; take++) {
        if (take->leaves & LEAVE_ONE)
            PUSH(scratch_of(job), &plan->taps, ((struct tap){(uint32_t)take->amount, 0}));
        for (size_t i = 0; take->leaves & LEAVE_TWO && i < plan->rares; i++) {
            uint64_t rare = sequence->sparse.rare[i];
            PUSH(scratch_of(job), &plan->taps,
                 ((struct tap){(uint32_t)(take->amount + rare_at(rare)), rare_value(rare)}));
        }
    }
    struct tap *at = plan->taps.at;
    size_t kept = 0;
    qsort(at, plan->taps.count, sizeof *at, by_back);
    for (size_t i = 0; i < plan->taps.count; i++)
        if (!kept || by_back(&at[i], &at[kept - 1])) at[kept++] = at[i];
    plan->taps.count = kept;
    plan->reach = least_of(WITNESS_REACH, furthest);
    if (kept && at[kept - 1].back > plan->reach) plan->reach = at[kept - 1].back;
}

static bool is_live(const struct plan *plan, unsigned value) { return plan->recent[value]; }

static size_t count_loads(const struct job *job, const struct plan *plan) {
    size_t *partners = arena_array(scratch_of(job), job->sequence->width, sizeof *partners), loads = 0;
    for (const struct tap *tap = plan->taps.at; tap < END_OF(plan->taps); tap++) {
        if (!partners[tap->value])
            for (unsigned value = 0; value < plan->values; value++)
                partners[tap->value] += is_live(plan, value ^ tap->value);
        loads += partners[tap->value];
    }
    return loads;
}

/* A longer block shares its rows among more heaps, but more taps end inside it, and those go one by one. */
static void choose_span(const struct job *job, struct plan *plan) {
    size_t dearness = job->kit->sieve ? 1 : 2; /* the portable kit has no vector code for them */
    size_t least = SIZE_MAX, inside = 0, singly = 0, rows = plan->loads + 128 * (size_t)plan->values;
    for (size_t span = 1; span <= LONGEST_SPAN; span++) {
        while (inside < plan->taps.count && plan->taps.at[inside].back < span) inside++;
        singly += inside;
        size_t cost = 64 * (2 * rows + dearness * singly * (plan->values / 64 + 1) / 4) / span;
        if (span % 8 || cost >= least) continue;
        least = cost;
        plan->span = span;
    }
}

bool plan_outline(const struct job *job, struct plan *plan) {
    const struct sequence *sequence = job->sequence;
    struct env *env = sequence->game->env;
    size_t count = sequence->count;

    if (count < FIRST_HEAP || job->stop - count < LEAST_HEAPS || sequence->width > WIDEST) return false;
    if (!sequence->sparse.mask || sequence->sparse.count > count / 4) return false;
    size_t furthest = least_of((count - 1) / 2, 4 * (size_t)FIXED_BYTES / sequence->width);
    *plan = (struct plan){0};
    list_taps(job, plan, furthest);
    count_recent(job, plan);
    if (plan->values > MOST_VALUES) return false;
    plan->loads = count_loads(job, plan);
    if (plan->loads > FEW_LOADS && plan->loads > FEW_PLANES * plan->taps.count) return false;
    /* An odd number of cache lines spreads the planes over the cache. */
    plan->stride =
        ((plan->reach / 8 + plan->reach / 32 + least_of(SPARE_BYTES, (job->stop - count) / 32 + 256)) / 64 |
         1) *
        64;
    choose_span(job, plan);

    size_t need =
        plan->values * (plan->stride + 4096 * sizeof(int32_t)) + plan->loads * sizeof(int32_t) + (2 << 20);
    return plan->loads < FIXED_BYTES && env->memory_used + 2 * need < env_memory_limit(env);
}

/* Loads on their way into passes: a queue for each shift. */
struct queues {
    int32_t *at[SHIFTS];
    size_t count[SHIFTS];
};

static unsigned shift_of(struct tap tap) { return -tap.back % SHIFTS; }

static void enqueue(struct queues *queues, const struct plan *plan, struct tap tap, unsigned value) {
    queues->at[shift_of(tap)][queues->count[shift_of(tap)]] =
        (int32_t)((value ^ tap.value) * plan->stride) - (int32_t)((tap.back + 7) / 8);
    queues->count[shift_of(tap)] += is_live(plan, value ^ tap.value);
}

/* A pass of up to `most` loads from each queue, from the `first` on. The last is repeated to make a four. */
static struct pass make_pass(const struct job *job, const struct queues *queues, size_t first, size_t most) {
    struct pass pass = {0};
    size_t total = 0;
    for (size_t shift = 0; shift < SHIFTS; shift++) {
        size_t count = queues->count[shift] > first ? least_of(most, queues->count[shift] - first) : 0;
        total += pass.counts[shift] = (uint32_t)((count + LOADS_AT_ONCE - 1) / LOADS_AT_ONCE * LOADS_AT_ONCE);
    }
    if (!total) return pass;
    int32_t *load = arena_alloc(scratch_of(job), total * sizeof *load);
    pass.loads = load;
    for (size_t shift = 0; shift < SHIFTS; shift++)
        for (size_t i = 0; i < pass.counts[shift]; i++)
            *load++ = queues->at[shift][least_of(first + i, queues->count[shift] - 1)];
    return pass;
}

static struct pass pass_of_taps(const struct job *job, const struct plan *plan, struct queues queues,
                                unsigned value, size_t first, size_t end) {
    for (const struct tap *tap = plan->taps.at + first; tap < plan->taps.at + end; tap++)
        enqueue(&queues, plan, *tap, value);
    env_tick(job->sequence->game->env, end - first);
    return make_pass(job, &queues, 0, SIZE_MAX);
}

/* The taps of the common pieces, by value. */
static struct taps *witness_taps(const struct job *job, const struct plan *plan) {
    const struct sequence *sequence = job->sequence;
    const uint16_t *values = sequence->values;
    struct taps *taps = arena_array(scratch_of(job), sequence->width, sizeof *taps);
    size_t count = 0;
    for (size_t piece = (plan->ahead + 1U) * plan->span; piece < WITNESS_REACH && count < MOST_WITNESS_TAPS;
         piece++)
        for (const struct take *take = sequence->takes; take < sequence->takes + plan->takes; take++) {
            if (take->amount + piece > plan->reach) return taps;
            if (!(take->leaves & LEAVE_TWO) || !is_common(sequence, piece, values[piece])) continue;
            PUSH(scratch_of(job), &taps[values[piece]],
                 ((struct tap){(uint32_t)(take->amount + piece), values[piece]}));
            count++;
        }
    return taps;
}

/* Pieces of one value tend to cover the same heaps. So each value gives pieces in proportion to how often
 * its partner comes, and not the best value all of them. */
static void plan_witnesses(const struct job *job, struct plan *plan, struct queues queues,
                           const struct taps *taps, unsigned value) {
    struct source {
        struct taps taps;
        size_t weight, used;
    } sources[MOST_VALUES];
    size_t total = 0, longest = 0, open = 0;
    for (unsigned partner = 0; partner < plan->values; partner++)
        if (plan->recent[partner])
            sources[open++] = (struct source){taps[value ^ partner], plan->recent[partner], 0};
    for (size_t scale = 32; open && total < (size_t)SHIFTS * MOST_WITNESSES; scale += scale / 2)
        for (struct source *source = sources + open; source-- > sources;) {
            size_t quota = least_of(source->taps.count, scale * source->weight / RECENT_HEAPS);
            for (; source->used < quota; source->used++, total++)
                if (queues.count[shift_of(source->taps.at[source->used])] < MOST_WITNESSES)
                    enqueue(&queues, plan, source->taps.at[source->used], value);
            if (quota == source->taps.count) *source = sources[--open];
        }
    for (size_t shift = 0; shift < SHIFTS; shift++)
        if (queues.count[shift] > longest) longest = queues.count[shift];
    size_t count = (longest + WITNESS_SHARE - 1) / WITNESS_SHARE, all = 0, above = 1;
    struct pass *passes = arena_array(scratch_of(job), count + 1, sizeof *passes);
    for (size_t i = 0; i < count; i++) passes[i] = make_pass(job, &queues, i * WITNESS_SHARE, WITNESS_SHARE);
    /* Only a heap of a larger value needs this one, and then a scan costs about as much as a pass or two.
     * But threads share the passes, and not the scans. */
    for (unsigned other = 0; other < plan->values; other++) {
        all += plan->recent[other];
        above += other > value ? plan->recent[other] : 0;
    }
    plan->of[value].witnesses = passes;
    plan->of[value].witness_count = (unsigned)count;
    plan->of[value].tolerated = (unsigned)((plan->ahead ? all / 2 : 2 * all) / above);
    env_tick(job->sequence->game->env, 16 * (size_t)plan->values + total);
}

void plan_passes(const struct job *job, struct plan *plan) {
    const struct sequence *sequence = job->sequence;
    struct queues queues = {0};
    size_t late = 0;
    while (plan->ahead && late < plan->taps.count && plan->taps.at[late].back < 2 * plan->span) late++;
    for (size_t shift = 0; shift < SHIFTS; shift++)
        queues.at[shift] =
            arena_alloc(scratch_of(job), (plan->taps.count + MOST_WITNESSES) * sizeof(int32_t));
    const struct taps *taps = witness_taps(job, plan);
    plan->of = arena_array(scratch_of(job), plan->values, sizeof *plan->of);
    for (unsigned value = 0; value < plan->values; value++) {
        plan->of[value].late = pass_of_taps(job, plan, queues, value, 0, late);
        plan->of[value].early = pass_of_taps(job, plan, queues, value, late, plan->taps.count);
        if (!is_common(sequence, 0, value) || !is_common(sequence, 1, value))
            plan_witnesses(job, plan, queues, taps, value);
    }
}
