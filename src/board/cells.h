/* The form in which boards are searched: one bit mask of free cells for each row. */
#ifndef BOARD_CELLS_H
#define BOARD_CELLS_H

#include "engine/game.h"

enum { CELLS_WIDTH = 63, CELLS_HEIGHT = 4096 };

/* A part of the game that lays a piece with these sides. */
struct part cells_part(struct engine *engine, const num sides[2], const num *rows, size_t count);

/* Adds the connected regions in which a piece can lie, each in its canonical form. */
void cells_split(struct part part, struct parts *parts);

#endif
