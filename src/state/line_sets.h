/* A loop such as a-k for k in 1..a covers a line of the table, up to the edge. The next state on that line
 * has the same options and one more. So each line keeps the set of its values, and the loop costs a few
 * words. */
#ifndef STATE_LINE_SETS_H
#define STATE_LINE_SETS_H

#include "state/store.h"

/* All zero but for the index's env when new. */
struct line_sets {
    struct index lines; /* by the state at the edge, and the steps */
    size_t words;       /* in a set */
    uint64_t *covered;  /* the values of the lines that were added since it was last cleared */
};

/* Forgets the lines, and makes room for values below this. */
void line_sets_renew(struct line_sets *sets, size_t values);

/* Adds the run's values to those covered. False, with none added, unless that is quick and all its states
 * have values in the store, where they stand as `least` more. */
bool line_sets_cover(struct line_sets *sets, const struct state_store *store, uint32_t least,
                     struct even_run run);

/* The least value from this one on that is not covered. */
size_t next_uncovered(const struct line_sets *sets, size_t value);

void line_sets_free(struct line_sets *sets);

#endif
