/* The judges' layouts in which the first number, n, says how to divide up the rest. */
#ifndef GRAPH_COUNTED_H
#define GRAPH_COUNTED_H

#include "graph/rows.h"

/* Each is false, and has added nothing, unless the file is in its layout. */

/* For each vertex in turn, the number of its successors and then those. */
bool adjacency_read(struct graph_file *file, struct rows rows);

/* The n - 1 edges of a tree, with any line breaks or none. */
bool tree_run_read(struct graph_file *file, struct rows rows);

#endif
