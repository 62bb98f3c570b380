/* What may stand above the edges: titles, and then the names of the columns or a judge's counts. */
#ifndef GRAPH_HEADING_H
#define GRAPH_HEADING_H

#include "graph/rows.h"

struct heading {
    size_t titles, last_title; /* their number, and the line */
    struct row edge_shaped;    /* the last title, if it is two names */
    bool doubtful;             /* that title has a number, as in "Case 1", so it may be an edge */
    size_t columns, from, to;  /* by the names of the columns; 0 columns if there are none */
};

/* Moves `rows` past the titles and the names of the columns, to the start of a line. */
struct heading heading_read(struct graph_file *file, struct rows *rows);

/* What is known of the edges below a first row of numbers. */
struct body {
    uint64_t edges, vertices, largest;
    bool all_numbers;
    size_t shared; /* how many of that row's numbers are their vertices */
};

enum verdict { IS_EDGE, IS_HEADER, IS_EITHER, IS_MISCOUNT };

/* What a first row of `count` numbers is. A judge gives the numbers of vertices and edges, or just the first.
 */
enum verdict counts_verdict(const uint64_t *numbers, size_t count, struct body body, bool tree);

#endif
