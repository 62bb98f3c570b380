/* Games as text: a name, and parameters by place or by name. */
#include <string.h>

#include "api/notation.h"
#include "base/file.h"
#include "base/nearest.h"
#include "engine/engine.h"
#include "games/games.h"
#include "rule/rule.h"

enum { LONGEST_NAME = 40, MOST_PARAMS = COUNT_OF(((struct game_type *)NULL)->params) };

static _Noreturn void unknown_game(struct scan *scan, size_t length) {
    const char *at = scan->at, *nearest = game_types[0]->name;
    size_t compared = length < LONGEST_NAME ? length : LONGEST_NAME;
    const char *quoted = scan_quote(scan, format(scan->env, "%.*s", (int)compared, at));
    if (word_among(at, length, "misere misère"))
        scan_fail(scan, at, "misere play is an option, --misere, and not part of a position");
    if (word_is(at, length, "rule"))
        scan_fail(scan, at, "no rule was given: add --rule '...', or name a file that ends in .rule");
    for (const struct game_type *const *type = game_types; *type; type++)
        if (edit_distance(at, compared, (*type)->name) < edit_distance(at, compared, nearest))
            nearest = (*type)->name;
    scan_fail(scan, at, "there is no game called %s; the nearest name is %s", quoted, nearest);
}

const struct game_type *read_game_type(struct scan *scan) {
    static const char suffixes[] = "博弈 博奕 游戏"; /* "game", and a common misspelling */
    const size_t suffix = strlen("博弈");
    scan_gap(scan);
    if (code_begins(scan->at)) return &octal_game; /* the code stays, to be read as its parameters */
    size_t length = word_length(scan->at), name = length;
    if (!length) scan_expected(scan, "the name of a game, such as nim");
    if (length > suffix && word_among(scan->at + length - suffix, suffix, suffixes)) name -= suffix;
    const struct game_type *type = game_type_named(scan->at, name);
    if (!type) {
        scan_quote(scan, scan->at); /* which refuses a wrong encoding */
        unknown_game(scan, length);
    }
    scan->at += length;
    return type;
}

struct params {
    const struct game_type *type;
    struct decimal values[MOST_PARAMS];
    bool given[MOST_PARAMS];
};

/* The parameter that the next item sets: the one that it names, else the first not yet given. */
static size_t which_param(struct scan *scan, const struct params *params) {
    const struct param *specs = params->type->params;
    const char *at = skip_spaces(scan->at);
    size_t length = word_length(at), index = 0;
    bool named = length && *skip_spaces(at + length) == '=';
    while (specs[index].name && (named ? !word_is(at, length, specs[index].name) : params->given[index]))
        index++;
    if (!specs[index].name && is_digit(*at)) scan_number(scan); /* which has more to say of 1,000 */
    if (!specs[index].name)
        scan_fail(scan, at,
                  named ? "%s has no parameter of that name: write %s"
                        : "%s has too many parameters: write %s",
                  params->type->name, params->type->usage);
    if (params->given[index]) scan_fail(scan, at, "the parameter %s is given twice", specs[index].name);
    if (named) scan->at = skip_spaces(at + length) + 1;
    return index;
}

static struct decimal read_value(struct scan *scan, const struct game_type *type, const struct param *spec) {
    const char *at = skip_spaces(scan->at);
    if (spec->kind == PARAM_CHOICE) {
        for (size_t i = 0; spec->choices[i]; i++)
            if (scan_word(scan, spec->choices[i])) return (struct decimal){NUM(i), 0};
        scan_expected(scan, format(scan->env, "%s=%s or %s=%s", spec->name, spec->choices[0], spec->name,
                                   spec->choices[1]));
    }
    if (spec->kind == PARAM_DECIMAL) return scan_decimal(scan);
    num value = scan_number(scan);
    if (spec->kind == PARAM_POSITIVE && num_is(value, 0))
        scan_fail(scan, at, "the parameter %s of %s must be at least 1", spec->name, type->name);
    return (struct decimal){value, 0};
}

static void read_params(struct scan *scan, struct params *params) {
    bool bracket = scan_opening(scan);
    do {
        size_t index = which_param(scan, params);
        params->values[index] = read_value(scan, params->type, &params->type->params[index]);
        params->given[index] = true;
        if (bracket && scan_closing(scan)) bracket = false;
    } while (scan_list_comma(scan));
    if (bracket) scan_expected(scan, "a comma or a closing bracket");
}

static void read_slots(struct scan *scan, const struct game_type *type, const char *at, struct nums *slots) {
    struct params params = {.type = type};
    if (scan_char(scan, ':')) read_params(scan, &params);
    for (size_t i = 0; type->params[i].name; i++) {
        const struct param *spec = &type->params[i];
        if (!params.given[i] && !spec->optional && !scan->unset)
            scan_fail(scan, at, "%s needs the parameter %s, as in %s", type->name, spec->name, type->example);
        PUSH(&scan->env->scratch, slots,
             params.given[i]  ? params.values[i].digits
             : spec->optional ? NUM(spec->fallback)
                              : num_dec(scan->env, NUM(0)));
        if (spec->kind == PARAM_DECIMAL) PUSH(&scan->env->scratch, slots, NUM(params.values[i].places));
    }
}

static const struct game_type *read_rule_file(struct engine *engine, struct scan *scan, size_t length) {
    struct env *env = scan->env;
    const char *path = format(env, "%.*s", (int)length, scan->at), *name = path_text(env, path),
               *key = format(env, "rule:%s", path);
    scan->at += length + (scan->at > scan->start && scan->at[-1] == '"' && scan->at[length] == '"');
    uint64_t stamp = file_stamp(env, path);
    struct source *source = source_find(engine, key, strlen(key), false);
    if (source && source->stamp == stamp) return &source->type;
    source = rule_source(engine, name, file_text(env, path, MOST_RULE_BYTES), path);
    source->stamp = stamp;
    source_publish(engine, source, key);
    return &source->type;
}

/* The game that the caller bound to the name at the scan. The name `rule` may be left out. */
static const struct game_type *read_bound_name(const struct engine *engine, struct scan *scan) {
    size_t length = word_length(scan->at);
    bool unnamed = length ? word_is(scan->at, length, "none") : !code_begins(scan->at);
    struct source *source = unnamed ? source_find(engine, "rule", strlen("rule"), true)
                                    : source_find(engine, scan->at, length, true);
    if (!source) return NULL;
    require_sound(engine->env, &source->type);
    if (!unnamed) scan->at += length;
    return &source->type;
}

static const struct game_type *read_any_type(struct engine *engine, struct scan *scan) {
    size_t path = rule_path_length(scan);
    if (path) return read_rule_file(engine, scan, path);
    const struct game_type *type = engine->sources ? read_bound_name(engine, scan) : NULL;
    if (!type) type = read_game_type(scan);
    return type->load ? type->load(engine, scan) : type;
}

static const struct game_type *read_type_and_slots(struct engine *engine, struct scan *scan,
                                                   struct nums *slots) {
    const char *at = scan->at;
    const struct game_type *type = read_any_type(engine, scan);
    const char *name_end = scan->at;
    if (!type->read_params && !type->load)
        read_slots(scan, type, at, slots);
    else if (type->read_params && (name_end == at || type->flags & GAME_SOURCED || scan_char(scan, ':')))
        type->read_params(type, scan, slots);
    else if (type->read_params)
        scan_fail(scan, at, "%s needs a colon and its parameters, as in %s", type->name, type->example);
    if (scan->at > name_end && *scan->at && !is_separator(*scan->at) && *scan->at != '+')
        scan_expected(scan, "a space after the parameters");
    return type;
}

/* A game with no parts prints with the word none. */
static void expect_no_position(struct scan *scan) {
    if (scan_gap(scan)) scan_word(scan, "none");
    if (scan_gap(scan)) scan_expected(scan, "just a game here, with no position");
}

const struct game_type *read_game_family(struct engine *engine, const char *text, struct nums *slots) {
    struct scan scan = scan_new(engine->env, text);
    const char *complaint = NULL;
    scan.unset = true;
    scan_gap(&scan);
    const struct game_type *type = read_type_and_slots(engine, &scan, slots);
    expect_no_position(&scan);
    for (size_t i = 0; i < slots->count; i++)
        if (num_lt(slots->at[i], NUM(0))) return type;
    if (!game_open(engine, type, slots->at, slots->count, &complaint))
        scan_fail(&scan, scan.start, "%s", complaint);
    return type;
}

struct game *read_game(struct engine *engine, struct scan *scan) {
    scan_gap(scan);
    const char *at = scan->at, *complaint = NULL;
    struct nums slots = {0};
    const struct game_type *type = read_type_and_slots(engine, scan, &slots);
    struct game *game = game_open(engine, type, slots.at, slots.count, &complaint);
    if (!game) scan_fail(scan, at, "%s", complaint);
    return game;
}

struct game *read_game_alone(struct engine *engine, const char *text) {
    struct scan scan = scan_new(engine->env, text);
    struct game *game = read_game(engine, &scan);
    expect_no_position(&scan);
    return game;
}
