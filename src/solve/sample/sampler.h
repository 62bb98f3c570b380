/* Test positions within ranges: half of them losing, with near misses and edge cases. */
#ifndef SOLVE_SAMPLE_SAMPLER_H
#define SOLVE_SAMPLE_SAMPLER_H

#include "engine/loopy.h"

struct sampler {
    struct env *env;
    struct box box;
    uint64_t random;         /* the seed, at first */
    size_t costly_moves;     /* that `next_losing` needed z3 for */
    const char *note;        /* on what it fell short of, if anything */
    size_t edges, next_edge; /* how many edge cases to take, and the first to try */
    void *user;

    /* False if there is no such position. */
    bool (*judge)(void *user, const num *at, enum outcome *outcome);

    /* Changes the position last judged, which wins, to one that may lose; false if there are no more. */
    bool (*next_losing)(void *user, size_t index, num *at);
};

struct sample {
    const num *at;
    enum outcome outcome;
    size_t count;   /* of its numbers */
    uint64_t heaps; /* what they were counted from */
};

num random_between(struct env *env, uint64_t *random, num low, num high);

/* So many, in the scratch arena and in random order. Where one outcome is scarce its positions repeat, and
 * where it is not found the other takes its place. */
struct sample *sampler_run(struct sampler *sampler, size_t size);

/* edge_cases.c: the candidate of that index, the most telling first, brought within the box. */
enum { EDGE_CASES = 21 };
void edge_case(struct env *env, struct box box, size_t index, num *at);

#endif
