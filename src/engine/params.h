/* A game's parameters as text, by place or by name: "range:2,4,rest=taken". */
#ifndef ENGINE_PARAMS_H
#define ENGINE_PARAMS_H

#include "engine/game.h"

/* Reads what follows the name, which began at `at`. Where the scan allows it, an unset parameter is -1. */
void params_read(const struct game_type *type, struct scan *scan, const char *at, struct nums *slots);

/* The game as notation: its name, and the parameters that are not at their defaults. */
void game_write(const struct game *game, struct text *text);

/* The same, as if no name of the user's hid a built-in one. */
void game_write_plainly(const struct game *game, struct text *text);

/* A user's game may have a built-in one's name. The built-in one is then written with this ending. */
#define BUILT_IN "-builtin"

#endif
