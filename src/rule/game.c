/* A rule as a game. Its slots are the values of its parameters. */
#include <string.h>

#include "engine/position.h"
#include "rule/rule.h"

static const struct rule *rule_of(const struct game_type *type) { return source_of(type)->data; }

static size_t name_length(const char *at) {
    size_t length = 0;
    while (is_letter(at[length]) || at[length] == '_' || (length && is_digit(at[length]))) length++;
    return length;
}

/* The parameter that the next item sets: the one that it names, else the first not yet given. */
static size_t which_param(struct scan *scan, const struct game_type *type, const bool *given) {
    const struct rule *rule = rule_of(type);
    const char *at = skip_spaces(scan->at);
    size_t length = name_length(at), index = rule->param_count;
    for (size_t i = rule->param_count; i--;) {
        const char *name = rule->params[i].name;
        if (length ? !word_is(at, length, name) : given[i]) continue;
        index = i;
        if (length && memcmp(at, name, length) == 0) break;
    }
    if (index == rule->param_count)
        scan_fail(scan, at, "the rule has %s: write %s",
                  length ? "no parameter of that name" : "no more parameters", type->usage);
    if (given[index]) scan_fail(scan, at, "the parameter %.40s is given twice", rule->params[index].name);
    scan->at = at + length;
    if (length && !scan_char(scan, '=')) scan_expected(scan, "= and a value");
    return index;
}

static void read_params(const struct game_type *type, struct scan *scan, struct nums *slots) {
    const struct rule *rule = rule_of(type);
    const char *at = scan->at;
    bool *given = arena_array(&scan->env->scratch, rule->param_count + 1, sizeof *given);
    *slots = (struct nums){nums_new(scan->env, rule->param_count), rule->param_count, rule->param_count};
    for (bool more = scan_char(scan, ':'); more; more = scan_list_comma(scan)) {
        size_t index = which_param(scan, type, given);
        slots->at[index] = scan_number(scan);
        given[index] = true;
    }
    for (size_t i = 0; i < rule->param_count; i++) {
        if (!given[i] && !rule->params[i].optional && !scan->unset)
            scan_fail(scan, at, "the rule needs its parameter %.40s: write %s", rule->params[i].name,
                      type->usage);
        if (!given[i])
            slots->at[i] = rule->params[i].optional ? rule->params[i].fallback : num_dec(scan->env, NUM(0));
    }
}

/* By place, until a default has been left out. */
static void write_game(const struct game *game, struct text *text) {
    const struct rule_param *params = rule_of(game->type)->params;
    text_add(text, game->type->name);
    for (size_t i = 0, written = 0; i < game->param_count; i++) {
        if (params[i].optional && num_eq(game->param[i], params[i].fallback)) continue;
        text_add(text, written ? "," : ":");
        if (written++ < i) text_format(text, "%s=", params[i].name);
        text_num(text, game->param[i]);
    }
}

static const char *adopt(struct part *term) {
    size_t width = term->game->type->width;
    for (size_t i = 0; rule_of(term->game->type)->required && term->count % width == 0 && i < term->count;
         i += width) {
        struct part state = {term->game, width, term->at + i};
        if (!rule_admits(state))
            return format(term->game->env, "%s is not a position, as it fails the rule's require",
                          term_brief(state));
    }
    return NULL;
}

static const char *usage_of(struct source *source, const struct rule *rule) {
    struct text text = text_new(source->memory.env);
    text_add(&text, source->type.name);
    for (size_t i = 0; i < rule->param_count; i++)
        text_format(&text, "%c%s=VALUE", i ? ',' : ':', rule->params[i].name);
    return string_keep(&source->memory, text_abridge(text.env, text.at));
}

struct source *rule_source(struct engine *engine, const char *name, const char *text, const char *origin) {
    static const struct lister lister = {
        rule_list, "Guard the move with an if, or say loopy to count endless play as a draw"};
    static const struct game_type type = {
        .family = &lister, .read_params = read_params, .write_game = write_game, .adopt = adopt};
    struct source *source = source_new(engine, &type, name);
    const struct rule *rule = rule_read(&source->memory, text, origin);
    source->data = (void *)rule;
    state_type_fill(&source->type, rule->width, rule->loopy, rule->splits);
    source->type.usage = source->type.example = usage_of(source, rule);
    source->type.variables = rule->state;
    return source;
}
