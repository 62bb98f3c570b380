#include "solve/notation/template.h"

#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "games/games.h"
#include "solve/notation/notation.h"
#include "text/cells.h"

static size_t highest_field(const char *template) {
    size_t highest = 0;
    for (const char *at = strchr(template, '$'); at; at = strchr(at + 1, '$')) {
        size_t field = is_digit(at[1]) ? size_clamp(strtoull(at + 1, NULL, 10)) : 0;
        if (field > highest) highest = field;
    }
    return highest;
}

void template_check(struct env *env, const char *template) {
    for (const char *at = strchr(template, '$'); at; at = strchr(at + 1, '$'))
        if (at[1] != '*' && (!is_digit(at[1]) || at[1] == '0'))
            env_fail(env, NIMBER_BAD_INPUT,
                     _("in a template, $ is followed by a field's number from 1, or by *; fields have names "
                       "only with --input"));
}

/* The next built-in game that the template names, from *at on; or NULL. */
static const struct game_type *next_game(const char **at) {
    while (**at) {
        size_t length = word_length(*at);
        const struct game_type *type = game_type_named(*at, length);
        *at += length ? length : 1;
        if (type) return type;
    }
    return NULL;
}

bool template_draws(const char *template) {
    for (const struct game_type *type; (type = next_game(&template));)
        if (type->flags & GAME_DRAWN) return true;
    return false;
}

bool template_loads(const char *template) {
    for (const struct game_type *type; (type = next_game(&template));)
        if (type->notation.load) return true;
    return false;
}

/* The length of a word, a drawing, a decimal with a fraction or a size such as 3x4; else 0. */
static size_t verbatim_length(const char *at) {
    size_t length = is_letter(*at) && (*at | 0x20) != 'x' ? word_length(at) : strspn(at, ".xX#/");
    if (is_digit(*at) && strspn(at + strspn(at, "0123456789"), ".xX")) length = strspn(at, "0123456789.xX");
    return !at[length] || is_separator(at[length]) ? length : 0;
}

static const char *read_field(struct scan *scan) {
    size_t length = verbatim_length(scan->at);
    if (!length) return num_text(scan->env, read_list_number(scan));
    const char *typed = scan_typed(scan, scan->at); /* it may be part of a path */
    scan->at += length;
    return format(scan->env, "%.*s", (int)(scan_typed(scan, scan->at) - typed), typed);
}

struct fields read_fields(struct scan *scan, const char *template, bool drawn) {
    struct fields fields = {0};
    struct thousands run = {0};
    require_first_cell(scan);
    for (;;) {
        while (is_separator(*scan->at)) scan->at++;
        if (!(drawn && drawing_begins(scan->at)) && !scan_gap(scan)) break;
        if (!run.at) run = thousands_at(scan, scan->at);
        PUSH(&scan->env->scratch, &fields, read_field(scan));
        require_next_cell(scan, fields.count);
    }
    /* The commas separate if the line would otherwise be too short for the template. */
    if (run.at && fields.count - (run.groups - 1) >= highest_field(template)) refuse_thousands(scan, run);
    if (run.at && fields.count > highest_field(template) && !strstr(template, "$*"))
        refuse_thousands(scan, run);
    return fields;
}

/* Commas suit heaps and parameters alike, where spaces would end a list of parameters and make heaps of the
 * rest. With no fields, the semicolon keeps what follows from being taken for a parameter. */
static void add_other_fields(struct text *text, struct fields fields, size_t first) {
    if (first == fields.count) text_add(text, ";");
    for (size_t i = first; i < fields.count; i++) text_format(text, i > first ? ", %s" : " %s", fields.at[i]);
}

static const char *filled(struct env *env, const char *template, struct fields fields) {
    size_t named = highest_field(template);
    if (fields.count < named || (fields.count > named && !strstr(template, "$*")))
        env_fail(env, NIMBER_BAD_INPUT,
                 named == 1 ? _("the template takes %zu field, and the line has %zu")
                            : _("the template takes %zu fields, and the line has %zu"),
                 named, fields.count);
    struct text text = text_new(env);
    for (char *at; (at = strchr(template, '$')); template = at) {
        text_bytes(&text, template, (size_t)(at - template));
        if (at[1] != '*') {
            text_add(&text, fields.at[strtoull(at + 1, &at, 10) - 1]);
            continue;
        }
        add_other_fields(&text, fields, named);
        at += 2;
    }
    text_add(&text, template);
    return text.at;
}

/* A fault is reported with the filled template, to which its column refers. */
struct position read_filled(struct engine *engine, const char *text, bool optional, bool spent) {
    struct env *env = engine->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        env_fail(env, NIMBER_BAD_INPUT,
                 spent ? _("in \"%s\", where no field is left for $*, %s") : _("in \"%s\", %s"),
                 text_abridge(env, text), env->failure.message);
    }
    struct scan scan = scan_new(env, text);
    scan.optional = optional;
    scan.csv = true; /* its commas are the template's own */
    struct position position = read_position(engine, &scan, NULL, NULL);
    attempt_keep(&attempt);
    return position;
}

struct position template_fill(struct engine *engine, const char *template, struct fields fields) {
    struct env *env = engine->env;
    const char *text = filled(env, template, fields);
    bool spent = strstr(template, "$*") && fields.count == highest_field(template);
    return read_filled(engine, text, strstr(template, "$*"), spent);
}
