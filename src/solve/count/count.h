/* How many positions in some ranges lose, and sums over them. */
#ifndef SOLVE_COUNT_COUNT_H
#define SOLVE_COUNT_COUNT_H

#include "law/law.h"
#include "solve/table/request.h"

/* What a formula may read beside the position's numbers. */
enum feature { IS_LOSING, GRUNDY, LEAST_TAKE, LARGEST_TAKE, FEATURES };

struct census {
    nimber_context *context;
    struct env *env;
    struct table_request table; /* its box has the ranges once */
    size_t heaps;               /* the numbers of a position, over which the ranges repeat */
    bool unordered;
    const struct expr *where, *summed; /* or NULL */
    num modulus;                       /* 0 for none; a method may reduce by it as it goes */

    struct subject subject; /* names the formulas' variables, which the features follow from this slot on: */
    size_t features;
};

struct counts {
    num all, losing, draws, sum;
    nimber_basis basis;
};

/* See nimber_count(). */
struct census census_read(nimber_context *context, const char *request, const char *const *settings,
                          unsigned flags);
struct counts census_take(const struct census *census);

/* A summary of a table that is too large to go through; false if no method serves. It has no largest value.
 */
bool summary_by_count(nimber_context *context, const struct table_request *table, struct summary *summary);

bool census_reads_slot(const struct census *census, size_t slot);

static inline bool census_reads(const struct census *census, enum feature feature) {
    return census_reads_slot(census, census->features + feature);
}

static inline bool reads_takes(const struct census *census) {
    return census_reads(census, LEAST_TAKE) || census_reads(census, LARGEST_TAKE);
}

/* The formulas' variables, with the parameters set. */
num *census_variables(const struct census *census);

/* Adds so many positions, which have these variables and this outcome, if they pass the condition. */
void count_positions(const struct census *census, const num *variables, enum outcome outcome, num positions,
                     struct counts *counts);

/* The game in which each number is a heap of its own, if the position is a sum of those; else NULL. For a
 * rule, it goes by a law of the values if the box calls for one. */
struct game *heap_game(const struct census *census, struct box box);

/* The methods, one a file. The first two are false if they do not apply. */
bool count_by_histogram(const struct census *census, struct counts *counts);
bool count_by_digits(const struct census *census, struct counts *counts);
struct counts count_one_by_one(const struct census *census, uint64_t positions);

#endif
