/* Text as people's keyboards and editors produce it. utf8proc knows the characters. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>

#define NO_BREAK_SPACE "\u00A0"

/* The bytes in the first character of a terminated string; 0 if it is not UTF-8. */
size_t character_length(const char *text);

static inline bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

/* Copies the text with full-width forms, odd spaces, dashes and quotes as ASCII, and without invisible marks.
 * The copy is no longer than the text, and may be made in its place. */
void unicode_fold(const char *text, char *copy);

/* Where a place in the folded copy lies in the text, and the reverse. Each takes linear time. */
size_t offset_before_folding(const char *text, size_t offset);
size_t offset_after_folding(const char *text, size_t offset);

/* The text with its accents composed (NFC), to be freed; NULL if it is not UTF-8 or memory ran out. */
char *unicode_compose(const char *text, size_t length);

/* The columns that the text takes on a terminal. */
size_t unicode_width(const char *text, const char *end);

bool is_utf8(const char *text);

/* Whether it is UTF-8 with no control character. */
bool is_plain_text(const char *text);

/* Turns control characters and broken UTF-8 into '?', so that quoted input stays text. */
void unicode_make_printable(char *text, bool keep_lines);

#endif
