/* Drawing the library's view shapes in a terminal. Nothing here knows a game. */
#ifndef CLI_DRAW_H
#define CLI_DRAW_H

#include "nimber.h"

/* Colour is for a terminal, and only without NO_COLOR. */
bool use_colour(void);

void draw_term(const nimber_record *term);

#endif
