/* A finite commutative monoid, in which some elements lose. Element 0 is the identity. */
#ifndef ENGINE_MISERE_MONOID_H
#define ENGINE_MISERE_MONOID_H

#include "base/text.h"

enum { MOST_ORDER = 8192 };

typedef uint16_t element;

struct monoid {
    size_t order;
    const element *products; /* by rows */
    const bool *loses;
};

static inline element times(const struct monoid *monoid, element x, element y) {
    return monoid->products[x * monoid->order + y];
}

/* The options of a heap: each is its heaps other than 0, and then a 0. */
struct options {
    uint32_t *at;
    size_t count, room;
};

/* presentation.c: each element as the first word for it, by length and then by the alphabet. */
struct presentation {
    struct env *env;
    const struct monoid *monoid;
    struct {
        element *at;
        size_t count, room;
    } generators;
    struct word {
        element stem; /* the word without its last letter */
        uint16_t letter;
    } * words;
    element *sorted; /* by their words */
    struct {
        struct word *at; /* the shortest words that are not the first for their element */
        size_t count, room;
    } relations;
};

/* The generators are pretensions, of which none is a product of the others. All is in the scratch arena. */
struct presentation present(struct env *env, const struct monoid *monoid, const element *pretensions,
                            size_t heaps);

/* Such as 1, ab^2 and b^3=b. */
const char *element_text(const struct presentation *presentation, element x);
const char *relation_text(const struct presentation *presentation, struct word relation);

#endif
