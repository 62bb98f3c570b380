/* The misere quotient of the heaps so far, computed from their moves. */
#ifndef ENGINE_MISERE_DIAGRAM_H
#define ENGINE_MISERE_DIAGRAM_H

#include "base/index.h"
#include "engine/misere/monoid.h"

enum { MOST_LEVELS = 2048 }; /* heaps; the operations recurse through them */

struct effort {
    uint64_t spent, budget;
};

/* Fails with NIMBER_TIME once the budget is spent. */
static inline void spend(struct env *env, struct effort *effort, size_t steps) {
    if ((effort->spent += steps) > effort->budget)
        env_fail(env, NIMBER_TIME, _("the quotient takes too long"));
    env_tick(env, steps);
}

/* All zero when new, but for `effort` and the env of the nodes. */
struct diagram {
    struct effort *effort;
    const struct options *options; /* by heap */
    struct index nodes;
    struct computed *computed;
    size_t computed_count, computed_room;
};

/* Of the heaps up to `last`, with their elements, in the scratch arena. It fails with NIMBER_TOO_LARGE if
 * the quotient is too large or seems infinite. */
struct monoid diagram_quotient(struct diagram *diagram, uint32_t last, element *pretensions);

void diagram_clear(struct diagram *diagram);

#endif
