#include "base/scan.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

enum { QUOTE_LENGTH = 30 };

struct scan scan_new(struct env *env, const char *text) {
    char *copy = string_keep(&env->scratch, text);
    unicode_fold(copy);
    return (struct scan){.env = env, .start = copy, .at = copy};
}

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
    for (const char *c = scan->start; c < at; c++) column += (*c & 0xC0) != 0x80;
    env_fail(scan->env, NIMBER_BAD_INPUT, "%s (column %zu)", cause, column);
}

const char *scan_quote(const struct scan *scan, const char *at) {
    size_t length = 0;
    do {
        uint32_t code;
        size_t size = utf8_decode(at + length, &code);
        if (!size) scan_fail(scan, at, "the text is neither UTF-8 nor UTF-16: save it as UTF-8");
        length += size;
    } while (*at && at[length] && !is_separator(at[length]) && length < QUOTE_LENGTH);
    bool cut = length >= QUOTE_LENGTH && at[length] && !is_separator(at[length]);
    return format(scan->env, "\"%.*s%s\"", (int)length, at, cut ? "..." : "");
}

void scan_expected(const struct scan *scan, const char *what) {
    const char *at = skip_spaces(scan->at);
    if (!*at) scan_fail(scan, at, "expected %s, but the text ends", what);
    scan_fail(scan, at, "expected %s, not %s", what, scan_quote(scan, at));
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

static const char path_ends[] = " \t\r\n,;|\"";

static bool ends_in_rule(const char *at, size_t length) {
    return length > strlen(".rule") && same_letters(at + length - strlen(".rule"), ".rule", strlen(".rule"));
}

static size_t bare_rule_path_length(const char *at) {
    for (size_t length = 0, end = strcspn(at, path_ends);; length++) {
        if ((length == end || strchr(":+)]}", at[length])) && ends_in_rule(at, length)) return length;
        if (length == end || at[length] == ':') return 0;
    }
}

size_t rule_path_length(const struct scan *scan) {
    size_t quoted = scan->at > scan->start && scan->at[-1] == '"' ? strcspn(scan->at, "\"") : 0;
    return scan->at[quoted] && ends_in_rule(scan->at, quoted) ? quoted : bare_rule_path_length(scan->at);
}

const char *scan_path(struct scan *scan, const char *what) {
    bool quoted = scan_char(scan, '"');
    const char *at = quoted ? scan->at : skip_spaces(scan->at);
    size_t length = strcspn(at, quoted ? "\"" : path_ends);
    if (!length) scan_expected(scan, what);
    if (quoted && !at[length]) scan_fail(scan, at - 1, "the quote is not closed");
    scan->at = at + length + quoted;
    return format(scan->env, "%.*s", (int)length, at);
}

const char *path_text(struct env *env, const char *path) {
    if (!is_plain_text(path))
        env_fail(env, NIMBER_BAD_INPUT, "%s is not printable UTF-8", text_abridge(env, path));
    return strpbrk(path, path_ends) || is_separator(*path) || *path == '#' ||
                   (strchr(path, ':') && ends_in_rule(path, strlen(path)))
               ? format(env, "\"%s\"", path)
               : path;
}

bool code_begins(const char *at) {
    return at[is_digit(*at)] == '.' && (is_digit(*at) ? at[2] != '.' : is_digit(at[1]));
}

bool game_begins(const char *at) {
    return is_letter(*at) || (code_begins(at) && strchr(".04", *at)) || bare_rule_path_length(at);
}
