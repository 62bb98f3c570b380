/* Games as text: a built-in name, a name that the caller bound, or a file. */
#include <string.h>

#include "base/file.h"
#include "engine/engine.h"
#include "engine/params.h"
#include "games/games.h"
#include "rule/rule.h"
#include "solve/notation/notation.h"
#include "text/lines.h"
#include "text/nearest.h"

enum { LONGEST_NAME = 40 };

static _Noreturn void unknown_game(struct scan *scan, size_t length) {
    const char *at = scan->at, *nearest = game_types[0]->name;
    size_t compared = length < LONGEST_NAME ? length : LONGEST_NAME;
    const char *quoted = scan_quote(scan, format(scan->env, "%.*s", (int)compared, at));
    if (word_among(at, length, "misere misère"))
        scan_fail(scan, at, _("misere play is an option, --misere, and not part of a position"));
    if (word_is(at, length, "rule"))
        scan_fail(scan, at, _("no rule was given: add --rule '...', or name a file that ends in .rule"));
    for (const struct game_type *const *type = game_types; *type; type++)
        if (edit_distance(at, compared, (*type)->name) < edit_distance(at, compared, nearest))
            nearest = (*type)->name;
    scan_fail(scan, at, _("there is no game called %s; the nearest name is %s"), quoted, nearest);
}

const struct game_type *read_game_type(struct scan *scan) {
    static const char suffixes[] = "博弈 博奕 游戏"; /* "game", and a common misspelling */
    const size_t suffix = strlen("博弈");
    scan_gap(scan);
    if (code_begins(scan->at)) return &octal_game; /* the code stays, to be read as its parameters */
    size_t length = word_length(scan->at), name = length;
    if (!length) scan_expected(scan, _("the name of a game, such as nim"));
    if (length > suffix && word_among(scan->at + length - suffix, suffix, suffixes)) name -= suffix;
    if (length > strlen(BUILT_IN) &&
        same_letters(scan->at + length - strlen(BUILT_IN), BUILT_IN, strlen(BUILT_IN)))
        name -= strlen(BUILT_IN);
    const struct game_type *type = game_type_named(scan->at, name);
    if (!type) {
        scan_quote(scan, scan->at); /* which refuses a wrong encoding */
        unknown_game(scan, length);
    }
    scan->at += length;
    return type;
}

static const struct game_type *read_rule_file(struct engine *engine, const char *path) {
    struct env *env = engine->env;
    const char *name = path_text(env, path), *key = format(env, "rule:%s", path);
    uint64_t stamp = file_stamp(env, path);
    struct source *source = source_find(engine, key, strlen(key), false);
    if (source_is_current(source, stamp)) return &source->type;
    source =
        rule_source(engine, name, scan_new(env, file_text(&env->scratch, path, MOST_RULE_BYTES)).at, path);
    source_set_stamp(source, stamp);
    source_publish(engine, source, key);
    return &source->type;
}

/* The game that the caller bound to the name at the scan. The name `rule` may be left out. */
static const struct game_type *read_bound_name(const struct engine *engine, struct scan *scan) {
    size_t length = word_length(scan->at);
    bool unnamed =
        length ? word_among(scan->at, length, "none empty") && !source_find(engine, scan->at, length, true)
               : !code_begins(scan->at);
    struct source *source = unnamed ? source_find(engine, "rule", strlen("rule"), true)
                                    : source_find(engine, scan->at, length, true);
    if (!source) return NULL;
    require_sound(engine->env, &source->type);
    if (!unnamed) scan->at += length;
    return &source->type;
}

static const struct game_type *read_any_type(struct engine *engine, struct scan *scan) {
    const char *path = scan_rule_path(scan);
    if (path) return read_rule_file(engine, path);
    const struct game_type *type = engine->sources ? read_bound_name(engine, scan) : NULL;
    if (!type) type = read_game_type(scan);
    return type->notation.load ? type->notation.load(engine, scan) : type;
}

static const struct game_type *read_type_and_slots(struct engine *engine, struct scan *scan,
                                                   struct nums *slots) {
    const char *at = scan->at;
    const struct game_type *type = read_any_type(engine, scan);
    const struct game_type *plain = type;
    const char *name_end = scan->at;
    if (type->with_params && *skip_spaces(scan->at) == ':') type = type->with_params;
    if (!type->notation.read_params && !type->notation.load)
        params_read(type, scan, at, slots);
    else if (type->notation.read_params && (name_end == at || scan_char(scan, ':')))
        type->notation.read_params(type, scan, slots);
    else if (type->notation.read_params)
        scan_fail(scan, at, _("%s needs a colon and its parameters, as in %s"), type->name, type->example);
    if (scan->at > name_end && *scan->at && !is_separator(*scan->at) && *scan->at != '+')
        scan_expected(scan, _("a space after the parameters"));
    if (type == plain || !slots->count || !num_is(slots->at[0], 1)) return type;
    slots->count = 0;
    return plain;
}

/* A game with no parts prints with the word none. */
static void expect_no_position(struct scan *scan) {
    if (scan_gap(scan)) scan_word(scan, "none");
    if (scan_gap(scan)) scan_expected(scan, _("just a game here, with no position"));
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
