/* Guessing an automaton from a table. */
#ifndef AUTOMATA_LEARN_H
#define AUTOMATA_LEARN_H

#include "automata/dfa.h"

/* By rising variable. The last number runs fastest. */
struct examples {
    tracks tracks;
    const int32_t *sides;
    const bool *closed; /* nothing beyond this side is accepted */
    const int32_t *cells;
    int32_t accepted; /* what the cells of the set hold */
};

/* How many digits a number may have and still be in the table. */
size_t examples_depth(const struct numeration *numeration, const struct examples *examples);

/* A small automaton that is right on the whole table, or NULL. Some show in a smaller table if they are
 * learnt from the low end. */
const struct dfa *dfa_learn(const struct workshop *shop, const struct examples *examples, bool from_low_end);

#endif
