#include "text/cells.h"

#include <string.h>

enum { LONGEST_QUOTED = 23 };

static size_t digit_run(const char *at) { return strspn(at, "0123456789"); }

struct thousands thousands_at(const struct scan *scan, const char *at) {
    const struct thousands none = {0};
    struct thousands run = {at, digit_run(at), 1};
    if (scan->csv || !run.length || run.length > 3 || *at == '0') return none;
    if (at - scan->start >= 2 && at[-1] == ',' && is_digit(at[-2])) return none;
    for (; at[run.length] == ',' && is_digit(at[run.length + 1]); run.length += 4, run.groups++)
        if (digit_run(at + run.length + 1) != 3) return none;
    bool bracketed =
        at > scan->start && strchr("([{", at[-1]) && at[run.length] && strchr(")]}", at[run.length]);
    return run.groups > 1 && !bracketed ? run : none;
}

/* The first `length` bytes, with `comma` for each comma. */
static const char *respelt(struct env *env, const char *at, size_t length, const char *comma) {
    struct text text = text_new(env);
    for (const char *c = at; c < at + length; c++)
        *c == ',' ? text_add(&text, comma) : text_bytes(&text, c, 1);
    return text.at;
}

const char *thousands_digits(struct env *env, struct thousands run) {
    return respelt(env, run.at, run.length, "");
}

void refuse_thousands(const struct scan *scan, struct thousands run) {
    size_t shown = run.length;
    while (shown > LONGEST_QUOTED) shown -= 4;
    const char *more = shown < run.length ? "..." : "";
    scan_fail(scan, run.at,
              _("\"%.*s%s\" could be one number or several: write %s%s for one, or %s%s for several"),
              (int)shown, run.at, more, respelt(scan->env, run.at, shown, ""), more,
              respelt(scan->env, run.at, shown, ", "), more);
}

void require_no_thousands(const struct scan *scan, const char *at) {
    struct thousands run = thousands_at(scan, at);
    if (run.at) refuse_thousands(scan, run);
}

static const char *skip_padding(const char *at) { return at + strspn(at, " \""); }

static void refuse_unless_last(const struct scan *scan, const char *at, size_t field) {
    struct scan rest = *scan;
    rest.at = at;
    if (scan_gap(&rest) && *rest.at != '+')
        scan_fail(scan, at, _("field %zu is empty: fill it, or take it out"), field);
}

/* A tab may also indent a line whose numbers have spaces between them. */
void require_first_cell(const struct scan *scan) {
    const char *at = skip_padding(scan->start);
    if (scan->column) return;
    if (*at == ',' || *at == ';' || (*at == '\t' && strchr(skip_spaces(at), '\t')))
        refuse_unless_last(scan, at, 1);
}

void require_next_cell(const struct scan *scan, size_t count) {
    const char *at = skip_padding(scan->at);
    if (*at && strchr(",;|\t", *at) && *skip_padding(at + 1) == *at)
        refuse_unless_last(scan, at + 1, count + 1);
}
