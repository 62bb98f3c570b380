/* The value of each heap in turn, by the sparse-space method (Berlekamp, Conway and Guy).
 *
 * A mask sorts values into rare and common so that two common heaps always add up to a rare value. A heap's
 * common options therefore all come from the few splits with a rare piece, and its value is the first common
 * one missing from those, unless a smaller rare one is missing too. The other splits are scanned only until
 * each of these has shown up. That scan keeps the result exact for any mask, good or bad. */
#include <string.h>

#include "sequence/sequence.h"

enum { MOST_WIDTH = 1 << 16, FEW_TAKES = 3, FEW_VALUES = 8, FIRST_STRETCH = 1024 };

static bool is_common(const struct sequence *sequence, size_t heap, unsigned value) {
    bool shifted = sequence->sparse.heap_parity && (heap + (sequence->split_parities == 2)) % 2;
    return __builtin_parity(value & sequence->sparse.mask) != shifted;
}

static void mark_rare_splits(const struct sequence *sequence, size_t rest, bool unequal,
                             bool *restrict seen) {
    const uint16_t *other = sequence->values + rest;
    const struct rare *rare = sequence->sparse.rare;
    size_t count = sequence->sparse.count;
    while (count && rare[count - 1].heap >= rest) count--;
    bool zero = seen[0], halves = unequal && rest % 2 == 0 && count && rare[count - 1].heap >= rest / 2;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) seen[rare[i].value ^ *(other - rare[i].heap)] = true;
    /* Equal halves, which the rule forbids, may have been the only split of value 0. */
    for (size_t i = 0; halves && !zero && i < count; i++)
        zero = 2 * (size_t)rare[i].heap != rest && rare[i].value == *(other - rare[i].heap);
    if (halves) seen[0] = zero;
    env_tick(sequence->game->env, count / 4);
}

/* Marks every take's splits with pieces from `first` up to, and without, `end_piece`. */
static void mark_splits(const struct sequence *sequence, const struct take *end, bool unequal, size_t first,
                        size_t end_piece, bool *restrict seen) {
    const uint16_t *values = sequence->values;
    for (const struct take *take = sequence->takes; take < end; take++) {
        size_t rest = sequence->count - take->amount, stop = (rest + 2 - unequal) / 2;
        if (!(take->leaves & LEAVE_TWO)) continue;
        if (stop > end_piece) stop = end_piece;
#pragma GCC unroll 4
        for (size_t piece = first; piece < stop; piece++) seen[values[piece] ^ values[rest - piece]] = true;
        env_tick(sequence->game->env, (end_piece - first) / 4);
    }
}

/* Keeps the listed values that are still not seen, and returns how many. */
static size_t keep_missing(uint16_t *missing, size_t count, const bool *seen) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        missing[kept] = missing[i];
        kept += !seen[missing[i]];
    }
    return kept;
}

/* Whether a split from the piece `first` on has the value. The takes are searched side by side, in ever
 * longer stretches. */
static bool has_split(const struct sequence *sequence, const struct take *end, bool unequal, size_t first,
                      unsigned value) {
    for (size_t stretch = FIRST_STRETCH; 2 * first <= sequence->count; first += stretch, stretch *= 4)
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

struct workspace {
    bool seen[MOST_WIDTH];
    uint16_t missing[MOST_WIDTH];
};

/* With no mask, no value is common, and the first that no split has is found the same way. */
static unsigned next_value(const struct sequence *sequence, bool unequal, struct workspace *work) {
    size_t heap = sequence->count, missing = 0, piece = 1;
    const struct take *end = sequence->takes, *last = end + sequence->take_count;
    bool *seen = memset(work->seen, 0, sequence->width);
    for (; end < last && end->amount <= heap; end++) {
        size_t rest = heap - end->amount;
        if (end->leaves & (rest ? LEAVE_ONE : LEAVE_NOTHING)) seen[rest ? sequence->values[rest] : 0] = true;
        if (end->leaves & LEAVE_TWO) mark_rare_splits(sequence, rest, unequal, seen);
    }
    env_tick(sequence->game->env, 4 + (size_t)(end - sequence->takes));
    unsigned bound = 0;
    for (; bound < sequence->width &&
           (seen[bound] || (sequence->split_parities && !is_common(sequence, heap, bound)));
         bound++) {
        work->missing[missing] = (uint16_t)bound;
        missing += !seen[bound];
    }
    /* One by one while that still finds many values; then a vector scan for each that is left. */
    for (size_t found = FEW_VALUES; found >= FEW_VALUES && missing > FEW_VALUES;) {
        size_t before = missing, stretch = piece + missing;
        mark_splits(sequence, end, unequal, piece, piece + stretch, seen);
        piece += stretch;
        missing = keep_missing(work->missing, missing, seen);
        found = before - missing;
    }
    for (size_t i = 0; i < missing; i++)
        if (!has_split(sequence, end, unequal, piece, work->missing[i])) return work->missing[i];
    return bound;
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
    struct workspace *work = arena_alloc(&env->scratch, sizeof *work);
    uint64_t cuts = long_cuts(sequence);
    while (sequence->count < count) {
        size_t heap = sequence->count;
        unsigned value;
        if (heap < sequence->saved)
            value = sequence->values[heap];
        else
            value = cuts ? next_cut_value(sequence, cuts) : next_value(sequence, rule->unequal, work);
        if (value == MOST_WIDTH) env_fail(env, NIMBER_TOO_LARGE, "a value passes 65,535, which is the limit");
        if (sparse->mask && heap && !is_common(sequence, heap, value)) {
            sparse->rare = sequence_reserve(sequence, sparse->rare, &sparse->room, sparse->count + 1,
                                            sizeof *sparse->rare);
            sparse->rare[sparse->count++] = (struct rare){(uint32_t)heap, value};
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

/* A mask is worth having if fewer than half of the heaps are rare. The heap's parity can join it when
 * all splitting takes share one, for then the pieces' parities add up to a fixed function of the heap's. */
void kernel_revise_mask(struct sequence *sequence) {
    struct env *env = sequence->game->env;
    struct mark mark = arena_mark(&env->scratch);
    struct sparse best = {.rare = sequence->sparse.rare, .room = sequence->sparse.room};
    ptrdiff_t heaps = (ptrdiff_t)sequence->count - 1, least = 0;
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
        if (!is_common(sequence, heap, sequence->values[heap]))
            best.rare[sequence->sparse.count++] = (struct rare){(uint32_t)heap, sequence->values[heap]};
}
