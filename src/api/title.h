/* Lines of words at the top of a batch, such as "heap a,heap b". */
#ifndef API_TITLE_H
#define API_TITLE_H

#include "engine/game.h"

/* Whether a line that is no position is a title, and not a position with a mistake in it. */
bool is_title(const struct engine *engine, const char *line);

/* Fails if the titles show that the columns are not just the game's numbers, in their order. */
void require_plain_columns(const struct scan *line, const struct game_type *type);

#endif
