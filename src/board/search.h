/* Searching the free cells of a board. The game's cache holds the transposition table, which all its boards
 * share. */
#ifndef BOARD_SEARCH_H
#define BOARD_SEARCH_H

#include "board/worker.h"

/* Whether these cells of the graph have the value; for ANY_VALUE, their value. At a limit, the failure says
 * what is known by then of the position that is named, if one is. */
struct result cells_settle(struct game *game, struct graph *graph, bits cells, unsigned value,
                           const char *name);

/* Their value, if that takes only a moment more; else what is known of it. */
struct result cells_glance(struct game *game, struct graph *graph, bits cells);

/* Whether a very short search tells if they have the value. */
bool cells_known(struct game *game, struct graph *graph, bits cells, unsigned value);

/* "0, 1 or 2" */
void write_values(char *text, size_t room, bits values);

#endif
