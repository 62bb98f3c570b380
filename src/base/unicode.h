/* Text as people's keyboards and editors produce it. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

#define NO_BREAK_SPACE "\u00A0"

/* Decodes one character of a terminated string, and returns its length; 0 if it is not UTF-8. */
size_t utf8_decode(const char *text, uint32_t *code);

/* Writes up to four bytes, and returns how many. */
size_t utf8_encode(uint32_t code, char *bytes);

/* Rewrites full-width forms, odd spaces, dashes and quotes as ASCII, and drops invisible marks. */
void unicode_fold(char *text);

/* Whether it is UTF-8 with no control character. */
bool is_plain_text(const char *text);

/* Turns control characters and broken UTF-8 into '?', so that quoted input stays text. */
void unicode_make_printable(char *text);

#endif
