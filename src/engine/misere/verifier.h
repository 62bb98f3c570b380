/* The proof that a monoid tells the winner of every sum of the heaps so far. */
#ifndef ENGINE_MISERE_VERIFIER_H
#define ENGINE_MISERE_VERIFIER_H

#include "engine/misere/diagram.h"

/* All zero when new, but for `effort` and the env of the memory. */
struct verifier {
    struct effort *effort;
    struct arena memory;
    struct monoid monoid;
    size_t words;            /* in a set of elements */
    uint64_t *losers;        /* for each element, the set of those beside which it loses */
    struct sum **by_element; /* lists of the sums that are kept */
};

/* Starts anew, with no heap. The monoid must last. */
void verifier_start(struct verifier *verifier, struct monoid monoid);

/* Adds a heap that has a move, as the first element from `first` to `last` for which the proof goes through.
 * False, with nothing changed, if there is none. */
bool verifier_add(struct verifier *verifier, const element *pretensions, struct options options, size_t first,
                  size_t last, element *found);

#endif
