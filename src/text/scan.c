#include "text/scan.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

enum { QUOTE_LENGTH = 30 };

struct scan scan_new(struct env *env, const char *text) {
    char *copy = arena_alloc(&env->scratch, strlen(text) + 1);
    unicode_fold(text, copy);
    return (struct scan){.env = env, .start = copy, .at = copy, .typed = strcmp(text, copy) ? text : NULL};
}

const char not_utf8[] =
    N_("the text is not UTF-8: save it as UTF-8, or add --encoding gb18030 or --encoding utf-16");

const bool separators[256] = {
    [' '] = true, ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true, ['\r'] = true,
    [','] = true, [';'] = true,  ['|'] = true,  ['"'] = true,  ['('] = true,  [')'] = true,
    ['['] = true, [']'] = true,  ['{'] = true,  ['}'] = true,  [0x1A] = true /* DOS's end of file */};

void scan_fail(const struct scan *scan, const char *at, const char *format, ...) {
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t column = scan->column + 1;
    for (const char *c = scan->start; c < at; c++) column += !is_continuation(*c);
    char message[2 * MESSAGE_SIZE];
    unicode_make_printable(cause, false);
    (void)snprintf(message, sizeof message, _("%s (column %zu)"), cause, column);
    env_fail_at(scan->env, 0, column, cause, NULL, message);
}

const char *scan_quote(const struct scan *scan, const char *at) {
    size_t length = 0;
    do {
        size_t size = character_length(at + length);
        if (!size) scan_fail(scan, at, "%s", _(not_utf8));
        length += size;
    } while (*at && at[length] && !is_separator(at[length]) && length < QUOTE_LENGTH);
    bool cut = length >= QUOTE_LENGTH && at[length] && !is_separator(at[length]);
    return format(scan->env, "\"%.*s%s\"", (int)length, at, cut ? "..." : "");
}

void scan_expected(const struct scan *scan, const char *what) {
    const char *at = skip_spaces(scan->at);
    if (!*at) scan_fail(scan, at, _("expected %s, but the text ends"), what);
    scan_fail(scan, at, _("expected %s, not %s"), what, scan_quote(scan, at));
}

bool is_error_cell(const char *at) {
    static const char *const cells[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                        "#REF!",   "#SPILL!", "#VALUE!", "#ERROR!"};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        if (strncmp(at, cells[i], strlen(cells[i])) == 0) return true;
    return false;
}

bool drawing_begins(const char *at) {
    size_t length = strspn(at, ".xX#/qQkK");
    return strspn(at, "#") < length && strcspn(at, ".xX#/") < length &&
           (!at[length] || is_separator(at[length]));
}

char scan_gap(struct scan *scan) {
    for (;;) {
        while (is_separator(*scan->at)) scan->at++;
        if (!comment_begins(scan->at)) return *scan->at;
        scan->at += strcspn(scan->at, "\r\n");
    }
}

bool scan_char(struct scan *scan, char c) {
    const char *at = skip_spaces(scan->at);
    if (*at != c) return false;
    scan->at = at + 1;
    return true;
}

size_t word_length(const char *at) {
    size_t length = 0;
    while (is_letter(at[length]) ||
           (length && (at[length] == '-' || at[length] == '_') && is_letter(at[length + 1])))
        length++;
    return length;
}

/* By hand, since tolower() follows the caller's locale. */
static int plain_letter(char c) {
    if (c == '_') return '-';
    return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
}

bool same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (plain_letter(a[i]) != plain_letter(b[i])) return false;
    return true;
}

bool word_is(const char *at, size_t length, const char *word) {
    return strlen(word) == length && same_letters(at, word, length);
}

bool word_among(const char *at, size_t length, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        if (size == length && same_letters(at, words, size)) return true;
        words = skip_spaces(words + size);
    }
    return false;
}

bool scan_word(struct scan *scan, const char *words) {
    const char *at = skip_spaces(scan->at);
    size_t length = word_length(at);
    if (!word_among(at, length, words)) return false;
    scan->at = at + length;
    return true;
}

bool scan_opening(struct scan *scan) {
    return scan_char(scan, '[') || scan_char(scan, '{') || scan_char(scan, '(');
}
bool scan_closing(struct scan *scan) {
    return scan_char(scan, ']') || scan_char(scan, '}') || scan_char(scan, ')');
}

bool scan_list_comma(struct scan *scan) {
    struct scan rest = *scan;
    return scan_gap(&rest) && scan_char(scan, ',');
}

bool code_begins(const char *at) {
    if ((*at | 0x20) == 'c') return at[1] == '.' && !is_letter(at[2 + strspn(at + 2, HEX_DIGITS)]);
    return at[is_digit(*at)] == '.' && (is_digit(*at) ? at[2] != '.' : strspn(at + 1, HEX_DIGITS) > 0);
}

bool game_begins(const char *at) {
    return is_letter(*at) || (code_begins(at) && strchr(".048", *at)) || bare_rule_path_length(at);
}
