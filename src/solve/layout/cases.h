/* The cases of an input, by its layout. */
#ifndef SOLVE_LAYOUT_CASES_H
#define SOLVE_LAYOUT_CASES_H

#include "solve/layout/layout.h"

struct tokens {
    bool (*follow)(void *user, bool closable); /* false at the end; or if `closable`, past the closing line */
    size_t (*take)(void *user, num *at, size_t count); /* fewer only at the end */
    void *user;
};

/* All zero but for the first two, and the arenas' env, when new. */
struct cases {
    const struct layout *layout;
    struct tokens tokens;
    num *fields;
    uint64_t number; /* of the last case, from 1 */
    size_t next, depth;
    uint64_t passes[MOST_GROUPS + 1];     /* that are still to come, by depth */
    struct arena memory[MOST_GROUPS + 1]; /* for the fields of the pass at hand */
};

/* Reads the next case's fields; false once the layout is done. */
bool cases_next(struct cases *cases);

#endif
