/* Drawing the library's view shapes in a terminal. Nothing here knows a game. */
#ifndef CLI_DRAW_H
#define CLI_DRAW_H

#include <jansson.h>
#include <stdbool.h>

/* An object's string, or "". */
const char *field(const json_t *object, const char *key);

/* Colour is for a terminal, and only without NO_COLOR. */
bool use_colour(void);

void draw_term(const json_t *term);

#endif
