/* For "did you mean". */
#ifndef TEXT_NEAREST_H
#define TEXT_NEAREST_H

#include <stddef.h>

/* Edits between the starts of two words, in any letter case, where swapping neighbours counts as one. */
size_t edit_distance(const char *typed, size_t length, const char *name);

#endif
