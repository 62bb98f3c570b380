/* What fibonacci:K takes from its two helpers. */
#ifndef GAMES_FIBONACCI_FIBONACCI_H
#define GAMES_FIBONACCI_FIBONACCI_H

#include "engine/game.h"

struct fibonacci_cache {
    struct arena memory; /* of the losing heaps */
    num *losing;
    size_t losing_count, losing_room;
    uint64_t addend;
    size_t *first; /* of each heap's steps */
    uint32_t *steps;
    size_t heaps, first_room, step_room;
};

struct fibonacci_cache *fibonacci_cache_of(struct game *game);

/* fibonacci_terms.c. A heap is one sum of fresh losing heaps in which each term is more than K times the one
 * before. Its terms are known by their indexes, which rise. One may be as large as K, and so pass any size.
 */
struct terms {
    uint64_t *at;
    size_t count;
};

struct terms heap_terms(struct game *game, num heap);
num term_size(struct game *game, uint64_t index);

/* The index of the least term of a heap above 0. */
uint64_t least_term(struct game *game, num heap);

/* The sum of the terms up to and with this index. */
num heap_tail(struct game *game, num heap, uint64_t index);

/* The top indexes of the tails that are less than a Kth of the next term. */
struct terms winning_tails(struct game *game, num heap);

/* The least fresh losing heap that is at least this one. */
num losing_ceiling(struct game *game, num heap);

/* fibonacci_table.c */
uint32_t fibonacci_value(struct game *game, size_t heap, size_t limit);

#endif
