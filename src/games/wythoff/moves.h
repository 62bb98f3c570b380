/* The moves of Wythoff's game. A move is the take, and where it is from; with a slot R, a move in both heaps
 * has the take from the second too. */
#ifndef GAMES_WYTHOFF_MOVES_H
#define GAMES_WYTHOFF_MOVES_H

#include "games/wythoff/small_values.h"

enum { FIRST, SECOND, BOTH };

static inline num smaller(struct part part) { return num_min(part.at[0], part.at[1]); }
static inline num larger(struct part part) { return num_max(part.at[0], part.at[1]); }
static inline num gap(struct part part) { return num_distance(part.game->env, part.at[0], part.at[1]); }

bool wythoff_next(struct part part, struct move *move);
const char *wythoff_apply(struct part part, struct move move, struct part *left);
struct part wythoff_canonical(struct part part);
bool wythoff_reach(struct part part, const struct part *left, size_t count, struct move *move);
struct move wythoff_read_move(struct part part, struct scan *scan, struct site site);
void wythoff_write_move(struct part part, struct move move, struct site site, bool words, struct text *text);

/* Steps to the next move that leaves one of these pairs of heaps, in either order. */
enum step next_to_cell(struct part part, struct nums cells, struct move *move);

#define WYTHOFF_HOOKS                                                                                        \
    .name = "wythoff", .gesture = "pair", .flags = GAME_HEAPS | GAME_TAKES, .width = 2,                      \
    .rules.next = wythoff_next, .rules.apply = wythoff_apply, .notation.read_move = wythoff_read_move,       \
    .notation.write_move = wythoff_write_move, .theory.reach = wythoff_reach,                                \
    .theory.canonical = wythoff_canonical, .theory.limit_status = NIMBER_NO_THEORY,                          \
    .theory.limit_message = WYTHOFF_TOO_FAR

#define WYTHOFF_TOO_FAR                                                                                      \
    N_("Wythoff's game has no formula for most of its values, and these heaps are beyond a table")

#endif
