/* Sets of amounts, as rising lists. */
#ifndef GAMES_OCTAL_AMOUNTS_H
#define GAMES_OCTAL_AMOUNTS_H

#include "text/scan.h"

/* The place of the first that is at least `least`; `count` if there is none. */
size_t amount_place(const num *amounts, size_t count, num least);

/* Adds those of a list such as 1,3,4 to the slots. `what` says what is expected. */
void amounts_read(struct scan *scan, const char *what, struct nums *slots);
void amounts_write(const num *amounts, size_t count, struct text *text);

#endif
