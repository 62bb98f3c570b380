/* The values of a token on a directed graph that may have cycles (Smith; Fraenkel and Yesha).
 *
 * A vertex has the value v if it has options of every smaller value and none of v, and if each option that is
 * not smaller has an option of v that was valued earlier. A vertex that never gets one is infinite. */
#ifndef ENGINE_DIGRAPH_H
#define ENGINE_DIGRAPH_H

#include "base/env.h"

#define VERTEX_OPEN UINT32_MAX
#define VERTEX_INFINITE (UINT32_MAX - 1)

/* The edges from vertex v lead to to[first[v]] and on, up to first[v + 1]. */
struct edges {
    const uint32_t *first, *to;
};

struct digraph {
    struct arena *memory;
    size_t count;
    struct edges out, in; /* the second only once a level is given */
    uint32_t *value;
    uint32_t *depth; /* how soon the value was proved; 0 if no cycle can be reached */

    uint32_t level; /* the smaller values are all given */
    uint32_t *cyclic, cyclic_count, *pending, *hit, *queue;

    uint64_t effort; /* of all the levels */

    uint32_t end_value; /* of a vertex with no edge */
    struct digraph *misere;
};

/* Values what cannot reach a cycle, in linear time. The arena holds the rest of the graph's memory. */
struct digraph digraph_new(struct arena *memory, size_t count, struct edges out);

/* The same graph, as if there were one more move wherever play ends. */
struct digraph *digraph_misere(struct digraph *graph);

/* Gives out the values up to `level`, each in linear time, unless the vertex is settled before. */
uint32_t digraph_value(struct digraph *graph, uint32_t vertex, uint64_t level);

#endif
