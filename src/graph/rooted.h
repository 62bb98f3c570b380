/* A file's edges as a rooted tree. */
#ifndef GRAPH_ROOTED_H
#define GRAPH_ROOTED_H

#include "graph/graph_file.h"

/* A vertex's place is its turn in breadth-first order, so the root's is 0 and parents come first. */
struct tree {
    size_t count;
    uint32_t *vertex, *parent; /* by place */
    uint32_t *place;           /* by vertex */
};

/* It fails if that is in doubt. */
uint32_t choose_root(const struct graph_file *file);

/* In the source's memory. It fails unless the edges make one tree, and its root is beyond doubt. */
struct tree tree_of_file(const struct graph_file *file);

#endif
