/* The value of each heap in turn, by the sparse-space method (Berlekamp, Conway and Guy).
 *
 * A mask sorts values into rare and common so that two common heaps always add up to a rare value. A heap's
 * common options therefore all come from the few splits with a rare piece, and its value is the first common
 * one missing from those, unless a smaller rare one is missing too. The other splits are scanned only until
 * each of these has shown up. That scan keeps the result exact for any mask, good or bad. */
#include <string.h>

#include "sequence/sequence.h"

enum { MOST_WIDTH = 1 << 16, FEW_TAKES = 3, FIRST_SPLITS = 2, FIRST_STRETCH = 1024 };

static bool is_common(const struct sequence *sequence, size_t heap, unsigned value) {
    bool shifted = sequence->sparse.heap_parity && (heap + (sequence->split_parities == 2)) % 2;
    return __builtin_parity(value & sequence->sparse.mask) != shifted;
}

static void mark_rare_splits(const struct sequence *sequence, size_t rest, bool unequal, bool *seen) {
    const uint16_t *values = sequence->values;
    const size_t *rare = sequence->sparse.rare;
    size_t count = sequence->sparse.count, half = unequal && rest % 2 == 0 ? rest / 2 : 0;
    while (count && rare[count - 1] >= rest) count--;
    for (size_t i = 0; i < count; i++)
        if (rare[i] != half) seen[values[rare[i]] ^ values[rest - rare[i]]] = true;
    env_tick(sequence->game->env, count / 4);
}

/* Marks splits one by one while many values are missing, so that most splits show a new one. */
static void mark_first_splits(const struct sequence *sequence, size_t rest, bool unequal, bool *seen,
                              size_t missing) {
    const uint16_t *values = sequence->values;
    size_t pieces = rest > unequal ? (rest - unequal) / 2 : 0;
    if (pieces > FIRST_SPLITS * missing) pieces = FIRST_SPLITS * missing;
    for (size_t piece = 1; piece <= pieces; piece++) seen[values[piece] ^ values[rest - piece]] = true;
    env_tick(sequence->game->env, pieces / 4);
}

/* Whether a split has the value. The takes are searched side by side, in ever longer stretches. */
static bool has_split(const struct sequence *sequence, const struct take *end, bool unequal, unsigned value) {
    for (size_t first = 1, stretch = FIRST_STRETCH; 2 * first <= sequence->count;
         first += stretch, stretch *= 4)
        for (const struct take *take = sequence->takes; take < end; take++) {
            size_t rest = sequence->count - take->amount;
            if (!(take->leaves & LEAVE_TWO) || 2 * first + unequal > rest) continue;
            size_t count = (rest - unequal) / 2 + 1 - first;
            if (count > stretch) count = stretch;
            if (sequence->scan(sequence->values + first, sequence->values + rest - first, count,
                               (uint16_t)value))
                return true;
            env_tick(sequence->game->env, count / 32);
        }
    return false;
}

/* `seen` has room for one more than the width. With no mask, no value is common and every split is scanned.
 */
static unsigned next_value(const struct sequence *sequence, bool unequal, bool *seen) {
    size_t heap = sequence->count, missing = 0;
    bool splits = sequence->split_parities;
    const struct take *end = sequence->takes, *last = end + sequence->take_count;
    memset(seen, 0, sequence->width + 1);
    for (; end < last && end->amount <= heap; end++) {
        size_t rest = heap - end->amount;
        if (end->leaves & (rest ? LEAVE_ONE : LEAVE_NOTHING)) seen[rest ? sequence->values[rest] : 0] = true;
        if (end->leaves & LEAVE_TWO) mark_rare_splits(sequence, rest, unequal, seen);
    }
    env_tick(sequence->game->env, 4 + (size_t)(end - sequence->takes));
    unsigned bound = 0;
    for (; bound < sequence->width && (seen[bound] || (splits && !is_common(sequence, heap, bound))); bound++)
        missing += !seen[bound];
    if (!missing) return bound;
    for (const struct take *take = sequence->takes; take < end; take++)
        if (take->leaves & LEAVE_TWO)
            mark_first_splits(sequence, heap - take->amount, unequal, seen, missing);
    unsigned value = 0;
    while (value < bound && (seen[value] || has_split(sequence, end, unequal, value))) value++;
    return value;
}

/* The largest take if the rule allows any cut and that is more than a few; else 0. */
static uint64_t long_cuts(const struct sequence *sequence) {
    const struct heap_rule *rule = sequence->game->type->family;
    num largest;
    bool long_run =
        rule->any_cut && rule->largest(sequence->game, &largest) && num_lt(NUM(FEW_TAKES), largest);
    return long_run ? num_clamp(largest) : 0;
}

/* With any cut allowed, each rest is split just once, however many takes leave it: last_cut[v] is one more
 * than the largest rest so far that has two pieces, perhaps empty, of joint value v. */
static unsigned next_cut_value(struct sequence *sequence, uint64_t largest) {
    size_t heap = sequence->count, had = sequence->last_cut_room;
    size_t *last = sequence->last_cut = sequence_reserve(
        sequence, sequence->last_cut, &sequence->last_cut_room, sequence->width + 1, sizeof *last);
    memset(last + had, 0, (sequence->last_cut_room - had) * sizeof *last);
    /* After a replay, the rests that the takes can still reach are caught up with. */
    if (heap - sequence->rests_cut > largest) sequence->rests_cut = heap - largest;
    for (size_t rest; (rest = sequence->rests_cut) < heap; sequence->rests_cut++) {
        env_tick(sequence->game->env, rest / 4);
        for (size_t piece = 0; 2 * piece <= rest; piece++)
            last[sequence->values[piece] ^ sequence->values[rest - piece]] = rest + 1;
    }
    unsigned value = 0;
    while (last[value] && heap - last[value] < largest) value++;
    return value;
}

void kernel_fill(struct sequence *sequence, size_t count) {
    struct env *env = sequence->game->env;
    const struct heap_rule *rule = sequence->game->type->family;
    struct sparse *sparse = &sequence->sparse;
    struct mark mark = arena_mark(&env->scratch);
    bool *seen = arena_alloc(&env->scratch, MOST_WIDTH + 1);
    uint64_t cuts = long_cuts(sequence);
    while (sequence->count < count) {
        size_t heap = sequence->count;
        unsigned value;
        if (heap < sequence->saved)
            value = sequence->values[heap];
        else
            value = cuts ? next_cut_value(sequence, cuts) : next_value(sequence, rule->unequal, seen);
        if (value == MOST_WIDTH) env_fail(env, NIMBER_TOO_LARGE, "a value passes 65,535, which is the limit");
        if (sparse->mask && heap && !is_common(sequence, heap, value)) {
            sparse->rare = sequence_reserve(sequence, sparse->rare, &sparse->room, sparse->count + 1,
                                            sizeof *sparse->rare);
            sparse->rare[sparse->count++] = heap;
        }
        while (value >= sequence->width) sequence->width *= 2;
        sequence->values[sequence->count++] = (uint16_t)value;
    }
    arena_release(&env->scratch, mark);
}

/* For each mask, the rare heaps less the common ones: the Walsh-Hadamard transform of the counts. */
static ptrdiff_t *mask_scores(const struct sequence *sequence, bool heap_parity) {
    ptrdiff_t *scores = arena_array(&sequence->game->env->scratch, sequence->width, sizeof *scores);
    size_t offset = sequence->split_parities == 2;
    for (size_t heap = 1; heap < sequence->count; heap++)
        scores[sequence->values[heap]] += heap_parity && (heap + offset) % 2 ? -1 : 1;
    for (unsigned bit = 1; bit < sequence->width; bit *= 2)
        for (unsigned mask = bit; mask < sequence->width; mask = (mask + 1) | bit) {
            ptrdiff_t without = scores[mask ^ bit], with = scores[mask];
            scores[mask ^ bit] = without + with;
            scores[mask] = without - with;
        }
    return scores;
}

/* A mask is worth having if fewer than a quarter of the heaps are rare. The heap's parity can join it when
 * all splitting takes share one, for then the pieces' parities add up to a fixed function of the heap's. */
void kernel_revise_mask(struct sequence *sequence) {
    struct env *env = sequence->game->env;
    struct mark mark = arena_mark(&env->scratch);
    struct sparse best = {.rare = sequence->sparse.rare, .room = sequence->sparse.room};
    ptrdiff_t heaps = (ptrdiff_t)sequence->count - 1, least = -heaps / 2;
    for (unsigned parity = 0; sequence->split_parities && parity <= (sequence->split_parities != 3);
         parity++) {
        const ptrdiff_t *scores = mask_scores(sequence, parity);
        for (unsigned mask = 1; mask < sequence->width; mask++) {
            if (scores[mask] >= least) continue;
            least = scores[mask];
            best.mask = mask;
            best.heap_parity = parity;
        }
    }
    arena_release(&env->scratch, mark);
    if (best.mask)
        best.rare =
            sequence_reserve(sequence, best.rare, &best.room, (size_t)(heaps + least) / 2, sizeof *best.rare);
    sequence->sparse = best;
    for (size_t heap = 1; best.mask && heap < sequence->count; heap++)
        if (!is_common(sequence, heap, sequence->values[heap])) best.rare[sequence->sparse.count++] = heap;
}
