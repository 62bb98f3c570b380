/* Text that grows in the scratch arena. Do not add to it inside a mark that is released before it is read. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/num.h"

struct text {
    struct env *env;
    char *at;
    size_t length, room;
};

static inline struct text text_new(struct env *env) { return (struct text){.env = env}; }
static inline const char *text_string(const struct text *text) { return text->at ? text->at : ""; }

void text_bytes(struct text *text, const char *bytes, size_t count);
void text_add(struct text *text, const char *string);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_num(struct text *text, num a);

/* Numbers between separators, with long ones and the middle of a long list left out. */
void text_brief_list(struct text *text, const num *at, size_t count, const char *separator);
const char *brief_list(struct env *env, const num *at, size_t count, const char *separator);

/* The string, and spaces to fill so many columns of a terminal. */
const char *padded(struct env *env, const char *string, size_t columns);

/* Adds lines, broken at spaces or between wide characters where they are too long; the pieces after the first
 * are indented. A line that begins with a space is a table's row, and stays whole. */
void text_wrap(struct text *text, const char *lines, int indent);

/* A formatted string in the scratch arena. */
const char *format(struct env *env, const char *format, ...) PRINTF_LIKE(2);

/* Text with its middle left out if it is long. */
const char *text_abridge(struct env *env, const char *string);

static inline const char *or_else(const char *string, const char *otherwise) {
    return string ? string : otherwise;
}

char *string_keep(struct arena *arena, const char *string);

/* An exact decimal: digits / 10^places. */
struct decimal {
    num digits;
    size_t places;
};

/* Without trailing zeros, so that equal decimals have one form. */
struct decimal decimal_reduce(struct env *env, struct decimal decimal);

/* The digits at `places` places, which is no fewer than the decimal has. */
num decimal_scale(struct env *env, struct decimal decimal, size_t places);

const char *decimal_text(struct env *env, struct decimal decimal);

#endif
