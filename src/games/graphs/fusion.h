/* The value of a Green Hackenbush figure, and the cuts that leave a given value. */
#ifndef GAMES_GRAPHS_FUSION_H
#define GAMES_GRAPHS_FUSION_H

#include "graph/undirected.h"

/* A vertex in a depth-first tree. All but `number` speak of the edge above it, and of what lies below that.
 */
struct joint {
    uint32_t number; /* its turn, from 1; or 0 if it has fallen */
    uint32_t parent, edge;
    uint32_t cycles; /* the edges outside the tree that pass it by; 0 if it is a bridge */
    uint32_t value;  /* once the cycles are fused */
};

struct fusion {
    const struct undirected *graph;
    const bool *cut; /* by edge */
    struct joint *joints;
    uint32_t *order; /* the vertices that stand */
    size_t standing, edges, bridges;
};

struct fusion fuse(struct arena *memory, const struct undirected *graph, const bool *cut);

static inline uint32_t fusion_value(const struct fusion *fusion) {
    return fusion->joints[fusion->graph->root].value;
}

static inline bool edge_stands(const struct fusion *fusion, size_t edge) {
    return !fusion->cut[edge] && fusion->joints[fusion->graph->edge[edge].from].number;
}

/* Says for each edge whether its cut leaves the value. */
void find_cuts_to(struct env *env, const struct fusion *fusion, uint64_t value, bool *wins);

#endif
