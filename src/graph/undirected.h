/* A file's edges as a graph without directions, which may have loops and parallel edges. */
#ifndef GRAPH_UNDIRECTED_H
#define GRAPH_UNDIRECTED_H

#include "graph/graph_file.h"

struct undirected {
    size_t vertices, count;
    const struct edge *edge; /* in order, and each from its lesser end */
    struct edges incident;   /* the numbers of each vertex's edges; a loop comes once */
    uint32_t root;
};

/* In the source's memory. With `simple`, parallel edges count once. */
struct undirected undirected_of_file(const struct graph_file *file, bool simple);

static inline uint32_t other_end(struct edge edge, uint32_t end) { return edge.from ^ edge.to ^ end; }

static inline bool are_parallel(const struct undirected *graph, size_t a, size_t b) {
    return graph->edge[a].from == graph->edge[b].from && graph->edge[a].to == graph->edge[b].to;
}

/* Reads U-V, and returns the first such edge. */
size_t undirected_read_edge(const struct source *source, const struct undirected *graph, struct scan *scan);

/* The two vertices of U-V, as they are written; and the reverse, with the lesser number first. */
struct edge edge_read(const struct source *source, struct scan *scan);
const char *edge_write(const struct source *source, struct edge edge);

#endif
