/* Choosing the mask of the sparse space (Berlekamp, Conway and Guy).
 *
 * A mask sorts values into rare and common so that two common heaps always add up to a rare value. A heap's
 * common options therefore all come from the few splits with a rare piece. Any mask gives exact results; a
 * good one gives them sooner. */
#include <string.h>

#include "sequence/kernel.h"

/* Counts the heaps that are new since the last review, by value and parity. */
static void tally_heaps(struct sequence *sequence) {
    struct sparse *sparse = &sequence->sparse;
    size_t had = sparse->tally_room;
    size_t *tally = sparse->tally = env_reserve(sequence->game->env, sparse->tally, &sparse->tally_room,
                                                2 * (size_t)sequence->width, sizeof *tally);
    memset(tally + had, 0, (sparse->tally_room - had) * sizeof *tally);

    for (size_t heap = sparse->tallied + 1, end = sequence->count; heap < end; heap++)
        tally[2 * (size_t)stored_value(sequence, heap) + heap % 2]++;
    sparse->tallied = sequence->count - 1;
}

/* For each mask, the rare heaps less the common ones: the Walsh-Hadamard transform of the counts. */
static ptrdiff_t *mask_scores(const struct sequence *sequence, bool heap_parity) {
    ptrdiff_t *scores = arena_array(&sequence->game->env->scratch, sequence->width, sizeof *scores);
    size_t plain = sequence->split_parities == 2;
    for (size_t value = 0; value < sequence->width; value++) {
        const size_t *tally = &sequence->sparse.tally[2 * value];
        scores[value] = (ptrdiff_t)tally[plain] + (heap_parity ? -1 : 1) * (ptrdiff_t)tally[!plain];
    }
    for (unsigned bit = 1; bit < sequence->width; bit *= 2)
        for (unsigned mask = bit; mask < sequence->width; mask = (mask + 1) | bit) {
            ptrdiff_t without = scores[mask ^ bit], with = scores[mask];
            scores[mask ^ bit] = without + with;
            scores[mask] = without - with;
        }
    return scores;
}

static void list_rare_heaps(struct sequence *sequence) {
    struct sparse *sparse = &sequence->sparse;

    sparse->count = 0;
    for (size_t heap = 1; sparse->mask && heap < sequence->count; heap++)
        if (!is_common(sequence, heap, stored_value(sequence, heap)))
            sparse->rare[sparse->count++] = rare_heap(heap, stored_value(sequence, heap));
}

/* While the best mask gets no new rare heap, no other can overtake it. */
static bool mask_stands(const struct sequence *sequence) {
    const struct sparse *sparse = &sequence->sparse;
    return sparse->mask && !(sparse->heap_parity && sequence->split_parities == 3) &&
           sparse_rare_below(sparse, sparse->tallied + 1) == sparse->count;
}

/* A mask is worth having if fewer than half of the heaps are rare. The heap's parity can join it when
 * all splitting takes share one, for then the pieces' parities add up to a fixed function of the heap's. */
void sparse_revise(struct sequence *sequence) {
    struct env *env = sequence->game->env;
    struct sparse *sparse = &sequence->sparse;
    if (!sequence->split_parities || sequence->width > UINT16_MAX + 1) return;
    if (mask_stands(sequence)) return;
    tally_heaps(sequence);
    struct mark mark = arena_mark(&env->scratch);
    ptrdiff_t heaps = (ptrdiff_t)sequence->count - 1, least = 0;
    unsigned best = 0, best_parity = 0;
    for (unsigned parity = 0; parity <= (sequence->split_parities != 3); parity++) {
        const ptrdiff_t *scores = mask_scores(sequence, parity);
        for (unsigned mask = 1; mask < sequence->width; mask++) {
            if (scores[mask] >= least) continue;
            least = scores[mask];
            best = mask;
            best_parity = parity;
        }
    }
    arena_release(&env->scratch, mark);
    if (best == sparse->mask && best_parity == sparse->heap_parity) return;
    if (best)
        sparse->rare = env_reserve(sequence->game->env, sparse->rare, &sparse->room,
                                   (size_t)(heaps + least) / 2, sizeof *sparse->rare);
    sparse->mask = best;
    sparse->heap_parity = best_parity;
    list_rare_heaps(sequence);
}

size_t sparse_rare_below(const struct sparse *sparse, size_t heap) {
    size_t low = 0;
    for (size_t high = sparse->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (rare_at(sparse->rare[middle]) < heap)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
