/* Numbers in a row, as spreadsheets and people write them: where a comma or a gap could mean two things. */
#ifndef TEXT_CELLS_H
#define TEXT_CELLS_H

#include "text/scan.h"

/* A run such as 1,597 or 12,345,678, which could be one number or several. */
struct thousands {
    const char *at; /* NULL for none */
    size_t length, groups;
};

/* The run that begins at `at`, unless the text settles it: by other commas in it as in 1,597,4, by brackets
 * round it, or by being known as CSV. */
struct thousands thousands_at(const struct scan *scan, const char *at);

/* The run as one number. */
const char *thousands_digits(struct env *env, struct thousands run);

_Noreturn void refuse_thousands(const struct scan *scan, struct thousands run);

/* Fails if such a run begins at `at`. */
void require_no_thousands(const struct scan *scan, const char *at);

/* An empty cell would move the later ones up. These fail if the line begins with one, or if one follows the
 * cell just read, which is the `count`th. Empty cells at the end of a line do no harm. */
void require_first_cell(const struct scan *scan);
void require_next_cell(const struct scan *scan, size_t count);

#endif
