#include "engine/params.h"

#include <string.h>

#include "engine/engine.h"
#include "engine/source.h"
#include "text/cells.h"

struct given {
    bool is_set;
    struct decimal value;
};

static size_t name_length(const char *at) {
    size_t length = 0;
    while (is_letter(at[length]) || at[length] == '_' || (length && is_digit(at[length]))) length++;
    return length;
}

/* A rule may have both k and K, so the exact spelling comes first. */
static size_t index_named(const struct game_type *type, const char *at, size_t length) {
    size_t index = type->param_count;
    for (size_t i = type->param_count; i--;) {
        if (!word_is(at, length, type->params[i].name)) continue;
        index = i;
        if (memcmp(at, type->params[i].name, length) == 0) break;
    }
    return index;
}

/* The parameter that the next item sets: the one that it names, else the first not yet given. */
static size_t which_param(const struct game_type *type, struct scan *scan, const struct given *given) {
    const char *at = skip_spaces(scan->at);
    size_t length = name_length(at), index = 0;
    if (!length || *skip_spaces(at + length) != '=') {
        while (index < type->param_count && given[index].is_set) index++;
        if (index < type->param_count) return index;
        if (is_digit(*at)) scan_number(scan); /* which has more to say of 1,000 */
        scan_fail(scan, at, _("%s has too many parameters: write %s"), type->name, type->usage);
    }
    index = index_named(type, at, length);
    if (index == type->param_count)
        scan_fail(scan, at, _("%s has no parameter of that name: write %s"), type->name, type->usage);
    if (given[index].is_set)
        scan_fail(scan, at, _("the parameter %.40s is given twice"), type->params[index].name);
    scan->at = skip_spaces(at + length) + 1;
    return index;
}

static struct decimal read_value(const struct game_type *type, struct scan *scan, const struct param *param) {
    const char *at = skip_spaces(scan->at);
    if (param->kind == PARAM_CHOICE) {
        for (size_t i = 0; param->choices[i]; i++)
            if (scan_word(scan, param->choices[i])) return (struct decimal){NUM(i), 0};
        scan_expected(scan, format(scan->env, _("%s=%s or %s=%s"), param->name, param->choices[0],
                                   param->name, param->choices[1]));
    }
    if (param->kind == PARAM_DECIMAL) return scan_decimal(scan);
    num value = scan_number(scan);
    if (param->kind == PARAM_POSITIVE && num_is(value, 0))
        scan_fail(scan, at, _("the parameter %s of %s must be at least 1"), param->name, type->name);
    return (struct decimal){value, 0};
}

/* In a:1,597 the 597 is a parameter of its own only if the game cannot do without it. */
static void read_list(const struct game_type *type, struct scan *scan, struct given *given) {
    bool bracket = scan_opening(scan);
    struct thousands run = {0};
    do {
        const char *at = skip_spaces(scan->at);
        size_t index = which_param(type, scan, given);
        if (run.at && at < run.at + run.length && type->params[index].optional) refuse_thousands(scan, run);
        if (!run.at || at > run.at + run.length) run = thousands_at(scan, skip_spaces(scan->at));
        given[index] = (struct given){true, read_value(type, scan, &type->params[index])};
        if (bracket && scan_closing(scan)) bracket = false;
    } while (scan_list_comma(scan));
    if (bracket) scan_expected(scan, _("a comma or a closing bracket"));
}

void params_read(const struct game_type *type, struct scan *scan, const char *at, struct nums *slots) {
    struct env *env = scan->env;
    struct given *given = arena_array(&env->scratch, type->param_count + 1, sizeof *given);
    if (scan_char(scan, ':')) read_list(type, scan, given);
    for (size_t i = 0; i < type->param_count; i++) {
        const struct param *param = &type->params[i];
        if (!given[i].is_set && !param->optional && !scan->unset)
            scan_fail(scan, at, _("%s needs the parameter %.40s, as in %s"), type->name, param->name,
                      type->example);
        PUSH(&env->scratch, slots,
             given[i].is_set   ? given[i].value.digits
             : param->optional ? param->fallback
                               : num_dec(env, NUM(0)));
        if (param->kind == PARAM_DECIMAL) PUSH(&env->scratch, slots, NUM(given[i].value.places));
    }
}

/* By place, until a default has been left out or a number could pass for the thousands of the one before. */
void game_write_plainly(const struct game *game, struct text *text) {
    if (game->type->notation.write_game) {
        game->type->notation.write_game(game, text);
        return;
    }
    const num *slot = game->param;
    text_add(text, game->type->name);
    for (size_t i = 0, written = 0; i < game->type->param_count; i++) {
        const struct param *param = &game->type->params[i];
        struct decimal value = {*slot++, 0};
        if (param->kind == PARAM_DECIMAL) value.places = size_clamp(slot++->bits);
        if (param->optional && !value.places && num_eq(value.digits, param->fallback)) continue;
        text_add(text, written ? "," : ":");
        bool like_thousands =
            written && param->optional && num_le(NUM(100), value.digits) && num_lt(value.digits, NUM(1000));
        if (written++ < i || param->by_name || like_thousands) text_format(text, "%s=", param->name);
        text_add(text, param->kind == PARAM_CHOICE ? param->choices[value.digits.bits]
                                                   : decimal_text(text->env, value));
    }
}

void game_write(const struct game *game, struct text *text) {
    const char *name = game->type->name;
    size_t start = text->length, length = strlen(name);
    game_write_plainly(game, text);
    if (game->flags & GAME_SOURCED || !source_find(game->engine, name, length, true) ||
        strncmp(text->at + start, name, length) != 0)
        return;
    const char *rest = format(text->env, "%s", text->at + start + length);
    text->length = start + length;
    text_format(text, BUILT_IN "%s", rest);
}
