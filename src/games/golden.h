/* Exact arithmetic with the golden ratio phi. Fibonacci numbers are indexed so that F(2) = 1, F(3) = 2. */
#ifndef GAMES_GOLDEN_H
#define GAMES_GOLDEN_H

#include "base/num.h"

/* floor(k * phi) */
num golden_floor(struct env *env, num k);

num fibonacci_number(struct env *env, size_t index);

/* The least Fibonacci number that is at least n, for n above 0. */
num fibonacci_ceiling(struct env *env, num n);

/* Each n is one sum of Fibonacci numbers with no two neighbours (Zeckendorf). These are their indexes. */
struct zeckendorf {
    size_t *at; /* rising */
    size_t count;
};

struct zeckendorf zeckendorf_terms(struct env *env, num n);

/* The first of those indexes, for n above 0. */
size_t zeckendorf_least(struct env *env, num n);

/* The sum of the terms up to and with this index. */
num zeckendorf_tail(struct env *env, num n, size_t index);

#endif
