/* The registry of games. */
#ifndef GAMES_GAMES_H
#define GAMES_GAMES_H

#include "engine/game.h"

/* The search limit of a heap that can split, whose positions are its partitions. */
enum { SPLIT_SEARCH_LIMIT = 1000 };

/* In the order in which they are listed; NULL ends it. */
extern const struct game_type *const game_types[];

/* These are played by other games, or reached otherwise than by name. Each file is a copy of its game. */
extern const struct game_type kayles_game, octal_game, grundy_game, fraenkel_game, coins_game, graph_game,
    tree_game, hackenbush_game, node_kayles_game, arc_kayles_game;

/* The game of this name or alias, in any letter case; else NULL. */
const struct game_type *game_type_named(const char *name, size_t length);

#endif
