/* Reading words and numbers from terminated text that unicode_fold() has been over. */
#ifndef TEXT_SCAN_H
#define TEXT_SCAN_H

#include "base/text.h"

enum { MAX_DIGITS = 1000000, MAX_BITS = 3321929 /* of 10^MAX_DIGITS */ };

bool has_too_many_digits(struct env *env, num a);

struct scan {
    struct env *env;
    const char *start, *at;
    const char *typed; /* the text before folding, if that changed it */
    size_t column;     /* of `start`, from 0 */
    bool csv;          /* commas are known to separate numbers, and not to group thousands */
    bool counted;      /* the numbers are counted, so "5 +3" may not quietly become one */
    bool optional;     /* a list of numbers may be empty */
    bool unset;        /* a parameter that is left out is -1, and no fault */
};

/* Scans a folded copy of a caller's text, which must last as long. */
struct scan scan_new(struct env *env, const char *text);

/* What to say of text that is not UTF-8. */
extern const char not_utf8[];

static inline bool is_digit(char c) { return (unsigned)(c - '0') < 10; }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_letter(char c) { return (unsigned)((c | 0x20) - 'a') < 26 || (c & 0x80); }

/* What may stand between two numbers: spaces, commas, semicolons, bars, brackets and quotes. */
extern const bool separators[256];
static inline bool is_separator(char c) { return separators[(unsigned char)c]; }

static inline const char *skip_spaces(const char *at) {
    while (is_space(*at)) at++;
    return at;
}

/* Bad input at `at`; the column is added to the message. */
_Noreturn void scan_fail(const struct scan *scan, const char *at, const char *format, ...) PRINTF_LIKE(3);

/* Says that `what` should have come next, and what came instead. */
_Noreturn void scan_expected(const struct scan *scan, const char *what);

/* The run of text at `at`, cut short, in quotes: for messages. */
const char *scan_quote(const struct scan *scan, const char *at);

/* A spreadsheet's #N/A and its like stand for a lost number, and must not pass for comments. */
bool is_error_cell(const char *at);
static inline bool comment_begins(const char *at) { return *at == '#' && !is_error_cell(at); }

/* A run such as "#../..#", which where a board may stand is no comment either. */
bool drawing_begins(const char *at);

/* Skips separators and comments, and returns the next character. */
char scan_gap(struct scan *scan);

/* Skips spaces and `c` if that is next. */
bool scan_char(struct scan *scan, char c);

/* The length of the word at `at`: letters, with hyphens or underscores between them. */
size_t word_length(const char *at);

/* These compare in any letter case; `words` are separated by spaces. */
bool same_letters(const char *a, const char *b, size_t length);
bool word_is(const char *at, size_t length, const char *word);
bool word_among(const char *at, size_t length, const char *words);

/* Skips spaces and the next word if it is among `words`. */
bool scan_word(struct scan *scan, const char *words);

/* These skip a bracket of any kind if one is next. */
bool scan_opening(struct scan *scan);
bool scan_closing(struct scan *scan);

/* Skips a comma that carries a list on; one that a spreadsheet left at the end of the line does not. */
bool scan_list_comma(struct scan *scan);

/* path.c: the place `at` in the text as it was typed. */
const char *scan_typed(const struct scan *scan, const char *at);

/* The length of a path that ends in .rule and stands at `at` without quotes; else 0. */
size_t bare_rule_path_length(const char *at);

/* Whether such a path stands between `at` and a quote. */
bool quoted_rule_path_begins(const char *at);

/* Reads such a path, which may be in quotes; NULL if none is at the scan. */
const char *scan_rule_path(struct scan *scan);

/* Any path, up to a space or a comma, or in quotes; and the reverse. */
const char *scan_path(struct scan *scan, const char *what);
const char *path_text(struct env *env, const char *path);

#define HEX_DIGITS "0123456789ABCDEFabcdef"

/* What looks like an octal code begins here; or that or a game's name. */
bool code_begins(const char *at);
bool game_begins(const char *at);

/* A whole number from 0 up, with arithmetic: 12, 1_000, 1e18, 3*10^50+7. */
num scan_number(struct scan *scan);

/* The common case, which a batch feels: a few digits, and then the end, or one space and the next number.
 * False, with the scan unmoved, for anything else. */
static inline bool scan_plain_number(struct scan *scan, num *number) {
    const char *at = scan->at, *end = at;
    uint64_t value = 0;
    while (is_digit(*end)) value = 10 * value + (uint64_t)(*end++ - '0');
    bool ends_plainly = !*end || (*end == ' ' && is_digit(end[1]));
    if (!ends_plainly || end == at || end - at > 18 || (*at == '0' && end - at > 1)) return false;
    scan->at = end;
    *number = NUM(value);
    return true;
}

/* As scan_number(), without + and -, for places where those mean something else. */
num scan_product(struct scan *scan);

/* A whole number as above, or a plain decimal such as 2.5. */
struct decimal scan_decimal(struct scan *scan);

#endif
