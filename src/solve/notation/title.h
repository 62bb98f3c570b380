/* Lines of words at the top of a batch, such as "heap a,heap b". */
#ifndef SOLVE_NOTATION_TITLE_H
#define SOLVE_NOTATION_TITLE_H

#include "engine/game.h"

/* Whether a line that is no position is a title, and not a position with a mistake in it. */
bool is_title(const struct engine *engine, const char *line);

/* Fails if the titles show that the columns are not just the game's numbers, in their order. */
void require_plain_columns(const struct scan *line, const struct game_type *type);

/* Whether the line begins with a built-in game's name, but for one slip. */
bool resembles_a_game(const char *line);

/* Of a table's row; 0 if only spaces divide the line. */
size_t count_cells(const char *line);

_Noreturn void refuse_row_numbers(const struct scan *line);

#endif
