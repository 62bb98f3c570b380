/* Plambeck and Siegel's verification. The monoid is right if no move leads from a losing element to a losing
 * one, and every other sum that has a move has one to a losing element.
 *
 * The first is checked heap by heap. For the second, a sum is known by its element and its debts: the
 * elements beside which it should win, but has no winning move of its own. Those of X + Y follow from those
 * of X and of Y. The monoid fails if some sum owes the identity. A sum can be dropped if another, of the same
 * element, owes all that it does; so few are kept, and they stand for all. */
#include "engine/misere/verifier.h"

#include <string.h>

struct sum {
    struct sum *next;       /* of the same element */
    struct sum *next_found; /* with the heap at hand */
    element element;
    bool dropped;
    uint64_t debts[];
};

/* The sums that hold the new heap. They lie in the scratch arena until the proof has gone through. */
struct trial {
    struct verifier *verifier;
    const struct sum *heap;
    struct sum **by_element, *first, **end;
};

static bool has(const uint64_t *set, size_t x) { return set[x / 64] >> x % 64 & 1; }

static bool within(const uint64_t *part, const uint64_t *whole, size_t words) {
    while (words && !(part[words - 1] & ~whole[words - 1])) words--;
    return !words;
}

static size_t sum_size(const struct verifier *verifier) {
    return sizeof(struct sum) + verifier->words * sizeof(uint64_t);
}

void verifier_start(struct verifier *verifier, struct monoid monoid) {
    arena_reset(&verifier->memory);
    verifier->monoid = monoid;
    verifier->words = (monoid.order + 63) / 64;
    verifier->by_element = arena_array(&verifier->memory, monoid.order, sizeof(struct sum *));
    verifier->losers = arena_array(&verifier->memory, monoid.order * verifier->words, sizeof(uint64_t));
    for (size_t x = 0; x < monoid.order; x++)
        for (size_t y = 0; y < monoid.order; y++)
            verifier->losers[x * verifier->words + y / 64] |=
                (uint64_t)monoid.loses[times(&monoid, (element)x, (element)y)] << y % 64;
}

static bool is_covered(const struct verifier *verifier, const struct sum *sum, const struct sum *list) {
    size_t steps = 0;
    for (; list && !within(sum->debts, list->debts, verifier->words); list = list->next) steps += 4;
    spend(verifier->memory.env, verifier->effort, steps);
    return list;
}

static void drop_covered(const struct verifier *verifier, const struct sum *sum, struct sum **link) {
    while (*link) {
        (*link)->dropped = within((*link)->debts, sum->debts, verifier->words);
        if ((*link)->dropped)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

/* Keeps a copy if it owes something new. False if it shows the monoid wrong. */
static bool offer(struct trial *trial, const struct sum *sum) {
    struct verifier *verifier = trial->verifier;
    struct sum **list = &trial->by_element[sum->element];
    uint64_t owed = 0;
    for (size_t i = 0; i < verifier->words; i++) owed |= sum->debts[i];
    if (has(sum->debts, 0)) return false;
    if (!owed || is_covered(verifier, sum, verifier->by_element[sum->element]) ||
        is_covered(verifier, sum, *list))
        return true;
    drop_covered(verifier, sum, list);
    struct sum *kept = arena_copy(&verifier->memory.env->scratch, sum, sum_size(verifier));
    kept->next = *list;
    *list = *trial->end = kept;
    trial->end = &kept->next_found;
    return true;
}

static bool offer_with_heap(struct trial *trial, const struct sum *sum, struct sum *product) {
    struct verifier *verifier = trial->verifier;
    const struct monoid *monoid = &verifier->monoid;
    const element *with_heap = monoid->products + trial->heap->element * monoid->order,
                  *with_sum = monoid->products + sum->element * monoid->order;
    memset(product, 0, sum_size(verifier));
    product->element = with_heap[sum->element];
    for (size_t y = 0; y < monoid->order; y++)
        if (has(sum->debts, with_heap[y]) && has(trial->heap->debts, with_sum[y]))
            product->debts[y / 64] |= (uint64_t)1 << y % 64;
    spend(verifier->memory.env, verifier->effort, monoid->order);
    return offer(trial, product);
}

static bool goes_through(struct trial *trial) {
    const struct verifier *verifier = trial->verifier;
    struct sum *product = arena_alloc(&verifier->memory.env->scratch, sum_size(verifier));
    if (!offer(trial, trial->heap)) return false;
    for (size_t x = 0; trial->first && x < verifier->monoid.order; x++)
        for (const struct sum *sum = verifier->by_element[x]; sum; sum = sum->next)
            if (!offer_with_heap(trial, sum, product)) return false;
    for (const struct sum *sum = trial->first; sum; sum = sum->next_found)
        if (!sum->dropped && !offer_with_heap(trial, sum, product)) return false;
    return true;
}

/* The one call that can fail comes first. */
static void keep(const struct trial *trial) {
    struct verifier *verifier = trial->verifier;
    size_t count = 0, size = sum_size(verifier);
    for (const struct sum *sum = trial->first; sum; sum = sum->next_found) count += !sum->dropped;
    char *room = arena_alloc(&verifier->memory, count * size);
    for (const struct sum *sum = trial->first; sum; sum = sum->next_found) {
        if (sum->dropped) continue;
        struct sum *kept = memcpy(room + --count * size, sum, size),
                   **list = &verifier->by_element[sum->element];
        drop_covered(verifier, sum, list);
        kept->next = *list;
        *list = kept;
    }
}

/* The elements beside which the heap has a winning move. */
static const uint64_t *wins_of(const struct verifier *verifier, const element *pretensions,
                               struct options options) {
    uint64_t *wins = arena_array(&verifier->memory.env->scratch, verifier->words, sizeof *wins);
    element option = 0;
    for (const uint32_t *at = options.at; at < END_OF(options); at++) {
        for (size_t i = 0; !*at && i < verifier->words; i++)
            wins[i] |= verifier->losers[option * verifier->words + i];
        option = *at ? times(&verifier->monoid, option, pretensions[*at]) : 0;
    }
    return wins;
}

bool verifier_add(struct verifier *verifier, const element *pretensions, struct options options, size_t first,
                  size_t last, element *found) {
    struct arena *scratch = &verifier->memory.env->scratch;
    const uint64_t *wins = wins_of(verifier, pretensions, options);
    struct sum *heap = arena_array(scratch, 1, sum_size(verifier));
    for (size_t x = first; x <= last; x++) {
        const uint64_t *losers = verifier->losers + x * verifier->words;
        uint64_t clash = 0;
        for (size_t i = 0; i < verifier->words; i++) {
            clash |= losers[i] & wins[i];
            heap->debts[i] = ~(losers[i] | wins[i]);
        }
        if (clash) continue;
        heap->debts[verifier->words - 1] &= UINT64_MAX >> (64 * verifier->words - verifier->monoid.order);
        heap->element = *found = (element)x;
        struct mark mark = arena_mark(scratch);
        struct trial trial = {verifier, heap,
                              arena_array(scratch, verifier->monoid.order, sizeof(struct sum *)), NULL,
                              &trial.first};
        bool proved = goes_through(&trial);
        if (proved) keep(&trial);
        arena_release(scratch, mark);
        if (proved) return true;
    }
    return false;
}
