/* A variant lives in its rule's memory, for one play, and for one set of parameters or for all. */
#ifndef LAW_VARIANT_H
#define LAW_VARIANT_H

#include "law/by_law.h"

/* One with no laws only records that they were sought. */
struct variant {
    struct source source;
    struct subject subject;
    uint64_t sought_for; /* the allowance for its tables */
    struct limits limits;
    struct laws laws;
    bool typed, losing_proved;
    bool bars_general;                /* the guess for all parameters is false for these */
    const struct failure *refutation; /* of a typed law */
};

/* It takes the laws that have at least this status. */
struct variant *variant_add(struct subject subject, const struct findings *found, unsigned status);

#endif
