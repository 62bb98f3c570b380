/* What the kernels share. Each computes some of the values up to `stop` and returns, so that the choice
 * between them is made again; its working memory is in the scratch arena. */
#ifndef SEQUENCE_KERNEL_H
#define SEQUENCE_KERNEL_H

#include "base/pool.h"
#include "sequence/sequence.h"
#include "sequence/vector.h"

struct job {
    struct sequence *sequence;
    size_t stop;
    const struct vector_kit *kit;
    struct pool *pool;
    bool unequal;
};

static inline size_t least_of(size_t a, size_t b) { return a < b ? a : b; }

/* With no mask, no value is common; with no splits, all are. */
static inline bool is_common(const struct sequence *sequence, size_t heap, unsigned value) {
    bool shifted = sequence->sparse.heap_parity && (heap + (sequence->split_parities == 2)) % 2;
    return __builtin_parity(value & sequence->sparse.mask) != shifted || !sequence->split_parities;
}

/* Up to `count` of the splits of `rest` counters, from the smaller piece `first` on. */
static inline struct splits splits_of(const struct job *job, size_t rest, size_t first, size_t count) {
    const uint16_t *values = job->sequence->values;
    if (2 * first + job->unequal > rest) return (struct splits){values, values, 0};
    size_t all = (rest - job->unequal) / 2 + 1 - first;
    return (struct splits){values + first, values + rest - first, count < all ? count : all};
}

/* Whether a split of the heap has the value, from the smaller piece `first` on. It adds to *work. */
bool heap_has_split(const struct job *job, size_t heap, size_t first, unsigned value, size_t *work);

/* Adds the next heap's value. */
void sequence_append(struct sequence *sequence, unsigned value);

/* Makes room for so many more rare heaps. */
void sequence_expect_rare(struct sequence *sequence, size_t heaps);

/* sparse.c */
size_t sparse_rare_below(const struct sparse *sparse, size_t heap);

/* plain.c: every option of every heap; and the same for a rule that allows any cut up to `largest`. */
void plain_fill(const struct job *job);
void cuts_fill(const struct job *job, uint64_t largest);

/* The same for a rule that allows all takes but a few. */
void all_but_fill(const struct job *job);

/* threes.c: one heap of a game with GAME_THREES. */
void threes_fill(const struct job *job);

/* sift.c: heap by heap. It returns when the width grows. */
void sift_fill(const struct job *job);

/* For odd heaps amid other work. sifter_value() cannot fail, and needs the rare heaps before its own listed.
 */
struct sifter *sifter_new(const struct job *job);
unsigned sifter_value(struct sifter *sifter, size_t heap, size_t *work);

/* takes.c, spread.c, blocks.c and rests.c: many heaps at once, without splits and with. False, with nothing
 * done, where that would not pay. */
bool takes_fill(const struct job *job);
bool spread_fill(const struct job *job);
bool blocks_fill(const struct job *job);
bool rests_fill(const struct job *job);

#endif
