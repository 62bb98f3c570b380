/* A one-heap rule that is an octal or hexadecimal game in other words has that game's theory. */
#ifndef SOLVE_CODED_H
#define SOLVE_CODED_H

#include "engine/game.h"

enum { LISTED_HEAP = 1 << 10 }; /* up to here a rule's own moves serve well */

/* A variant of the rule with the hooks of its code, if it is proved to have one; else the game itself. */
struct game *game_by_code(struct game *game);

/* What the rule's typed move leaves; false if its code does not allow it. */
bool coded_option(struct part part, struct move typed, struct part *left);

#endif
