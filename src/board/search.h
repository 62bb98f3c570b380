/* Searching the free cells of a board. The game here is that of its regions, whose cache holds the
 * transposition table for all boards of the rule. */
#ifndef BOARD_SEARCH_H
#define BOARD_SEARCH_H

#include "board/worker.h"

/* region.c. A region's game has the rule and its side as its parameters. */
struct game *regions_open(struct engine *engine, const struct piece_rule *rule, int64_t side);
static inline const struct piece_rule *rule_of_regions(const struct game *regions) {
    return num_pointer(regions->param[0]);
}
static inline int64_t side_of_regions(const struct game *regions) { return (int64_t)regions->param[1].bits; }
static inline num cell_number(struct cell_at at) { return NUM((uint64_t)at.row << 32 | (uint64_t)at.column); }

/* A graph of that game, with no cells yet. */
void graph_begin(const struct game *regions, struct graph *graph);

/* The graph of a region with no more cells than a shape has. */
void link_region(struct part part, struct graph *graph);

/* Whether these cells of the graph have the value; for ANY_VALUE, their value. At a limit, the failure says
 * what is known by then of the position that is named, if one is. */
struct result cells_settle(struct game *game, struct graph *graph, bits cells, unsigned value,
                           const char *name);

/* The same for all its cells, as the engine asks. */
struct fact cells_fact(struct game *game, struct graph *graph, struct query query, const char *name);

/* Saves the checkpoint, if one is in use and there is news; and returns how that went. */
nimber_status boards_save(struct engine *engine);

/* Their value, if that takes only a moment more; else what is known of it. */
struct result cells_glance(struct game *game, struct graph *graph, bits cells);

/* Whether a very short search tells if they have the value. */
bool cells_known(struct game *game, struct graph *graph, bits cells, unsigned value);

/* "0, 1 or 2" */
void write_values(char *text, size_t room, bits values);

#endif
