/* Paths within notation. Folding would make 图（2）.txt another file's name, so a path is taken from the text
 * as it was typed, and only ASCII signs end it. */
#include <string.h>

#include "base/unicode.h"
#include "text/scan.h"

static const char path_ends[] = " \t\r\n,;|\"", rule_ending[] = ".rule";

const char *scan_typed(const struct scan *scan, const char *at) {
    if (!scan->typed) return at;
    env_tick(scan->env, (size_t)(at - scan->start));
    return scan->typed + offset_before_folding(scan->typed, (size_t)(at - scan->start));
}

/* The reverse. */
static const char *folded_at(const struct scan *scan, const char *typed) {
    if (!scan->typed) return typed;
    env_tick(scan->env, (size_t)(typed - scan->typed));
    return scan->start + offset_after_folding(scan->typed, (size_t)(typed - scan->typed));
}

/* The length of the typed text between the quote at `quote` and its partner, or the end. */
static size_t quoted_length(const struct scan *scan, const char *quote) {
    const char *inside = scan_typed(scan, quote + 1);
    if (*scan_typed(scan, quote) == '"') return strcspn(inside, "\"");
    return (size_t)(scan_typed(scan, quote + 1 + strcspn(quote + 1, "\"")) - inside);
}

static bool ends_in_rule(const char *at, size_t length) {
    size_t ending = strlen(rule_ending);
    return length > ending && same_letters(at + length - ending, rule_ending, ending);
}

static bool is_drive(const char *at) {
    return is_letter(at[0]) && at[1] == ':' && (at[2] == '\\' || at[2] == '/');
}

static char first_folded(const char *at) {
    char first[8] = "";
    unicode_fold(memcpy(first, at, character_length(at)), first);
    return *first;
}

size_t bare_rule_path_length(const char *at) {
    size_t end = strcspn(at, path_ends);
    for (size_t length = is_drive(at) ? 2 : 0;; length++) {
        if (ends_in_rule(at, length) && (length == end || strchr(" ,;:+)]}", first_folded(at + length))))
            return length;
        if (length == end || at[length] == ':') return 0;
    }
}

bool quoted_rule_path_begins(const char *at) {
    return strchr(at, '"') && ends_in_rule(at, strcspn(at, "\""));
}

const char *scan_rule_path(struct scan *scan) {
    const char *at = scan->at;
    while (scan->typed && at > scan->start && is_separator(at[-1]) && !strchr(" \"", at[-1]) &&
           *scan_typed(scan, at - 1) & 0x80)
        at--; /* the brackets of 【1】.rule were skipped as separators */
    if (at > scan->start && at[-1] == '(' && strcspn(at, "()") < bare_rule_path_length(at) &&
        at[strcspn(at, "()")] == ')')
        at--; /* and so was that of (1).rule */
    const char *typed = scan_typed(scan, at);
    bool after_quote = at > scan->start && at[-1] == '"';
    size_t length = after_quote ? quoted_length(scan, at - 1) : 0;
    if (!typed[length] || !ends_in_rule(typed, length)) length = bare_rule_path_length(typed);
    if (!length) return NULL;
    scan->at = folded_at(scan, typed + length);
    scan->at += after_quote && *scan->at == '"';
    return format(scan->env, "%.*s", (int)length, typed);
}

/* A parameter ends a path even after a full-width comma. */
static size_t bare_path_length(const struct scan *scan, const char *at) {
    const char *typed = scan_typed(scan, at), *end = folded_at(scan, typed + strcspn(typed, path_ends));
    for (const char *comma = at; comma < end; comma++)
        if (*comma == ',' && comma[1 + word_length(comma + 1)] == '=')
            return (size_t)(scan_typed(scan, comma) - typed);
    return strcspn(typed, path_ends);
}

const char *scan_path(struct scan *scan, const char *what) {
    const char *at = skip_spaces(scan->at);
    bool quoted = *at == '"';
    const char *typed = scan_typed(scan, at + quoted);
    size_t length = quoted ? quoted_length(scan, at) : bare_path_length(scan, at);
    if (!length) scan_expected(scan, what);
    if (quoted && !typed[length]) scan_fail(scan, at, _("the quote is not closed"));
    scan->at = folded_at(scan, typed + length) + quoted;
    return format(scan->env, "%.*s", (int)length, typed);
}

const char *path_text(struct env *env, const char *path) {
    if (!is_plain_text(path))
        env_fail(env, NIMBER_BAD_INPUT, _("%s is not printable UTF-8"), text_abridge(env, path));
    const char *folded = scan_new(env, path).at;
    bool bare = !strpbrk(folded, path_ends) && !is_separator(*folded) && *folded != '#' &&
                (!ends_in_rule(path, strlen(path)) || bare_rule_path_length(path) == strlen(path));
    return bare ? path : format(env, "\"%s\"", path);
}
