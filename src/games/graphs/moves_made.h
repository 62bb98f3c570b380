/* Games on a file whose part is 0, and then the moves made so far. */
#ifndef GAMES_GRAPHS_MOVES_MADE_H
#define GAMES_GRAPHS_MOVES_MADE_H

#include "engine/game.h"

struct part with_move(struct part part, num made);

/* Goes to a typed move's first vertex, past one of these words if that is no vertex's name. */
void skip_verb(struct part part, struct scan *scan, const char *verbs);

/* One item, which lists the first moves. */
void view_moves(struct part term, struct view *view, const char *if_none);

/* A graph of up to so many edges is drawn. A vertex alone has no second end. */
enum { DRAWN_EDGES = 60 };
void view_edge(struct part term, struct view *view, const char *from, const char *to);

#endif
