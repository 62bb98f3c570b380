/* What front ends need to know of games, positions and tables, to show them. */
#include <string.h>

#include "base/unicode.h"
#include "engine/params.h"
#include "games/games.h"
#include "report/record.h"
#include "report/report.h"
#include "solve/notation/notation.h"
#include "solve/table/request.h"

enum { BYTES_PER_ITEM = 200 }; /* what jansson takes for a short string in an array of its own */

/* Not by json_pack()'s s*, which takes a lack of memory for a missing value. */
static void set_if_any(struct env *env, json_t *object, const char *key, const char *value) {
    if (value && json_object_set_new(object, key, json_string(value)) != 0) env_out_of_memory(env);
}

static void describe_form(struct env *env, json_t *game, const struct game_type *type) {
    const struct start_form *form = type->form;
    json_t *fields = json_object_get(game, "fields");
    if (!form) append(env, fields, json_pack("{s:s, s:s}", "label", _("Position"), "value", type->example));
    for (size_t i = 0; form && i < COUNT_OF(form->fields) && form->fields[i].label; i++) {
        const char *choices = form->fields[i].choices;
        append(env, fields,
               json_pack("{s:s, s:s, s:s*, s:s*}", "label", _(form->fields[i].label), "value",
                         form->fields[i].value, "choices", choices, "titles", choices ? _(choices) : NULL));
    }
}

static void describe_game(struct env *env, json_t *games, const struct game_type *type) {
    json_t *game = append(
        env, games,
        json_pack("{s:s, s:[], s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:[]}", "name", type->name, "aliases",
                  "usage", type->usage, "rules", _(type->summary), "theory",
                  type->reason ? _(type->reason) : _("none, so the game is searched"), "example",
                  type->example, "move", _(move_example(type)), "title", _(or_else(type->title, type->name)),
                  "form", type->form ? type->form->text : "$1", "fields"));
    describe_form(env, game, type);
    for (const char *alias = type->aliases; alias && *alias; alias = skip_spaces(alias + word_length(alias)))
        append(env, json_object_get(game, "aliases"), json_stringn(alias, word_length(alias)));
}

static void tell_line(struct text *text, const char *label, const char *words) {
    text_format(text, "    %s", label);
    text_wrap(text, words, 4 + (int)unicode_width(label, label + strlen(label)));
    text_add(text, "\n");
}

static void tell_games(struct text *text, const json_t *games, unsigned flags IGNORED) {
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i), *aliases = json_object_get(game, "aliases");
        say(text, game, i ? "\n{usage}" : "{usage}");
        for (size_t k = 0; k < json_array_size(aliases); k++)
            text_format(text, k ? ", %s" : _("    also called %s"),
                        json_string_value(json_array_get(aliases, k)));
        text_add(text, "\n");
        tell_line(text, "", field(game, "rules"));
        if (json_array_size(games) == 1) tell_line(text, _("Theory:  "), field(game, "theory"));
        if (json_array_size(games) == 1) tell_line(text, _("A move:  "), field(game, "move"));
        say(text, game, _("    Example: nimber solve {example}\n"));
    }
}

void report_games(nimber_context *context, const char *name, const char **json) {
    struct env *env = &context->env;
    json_t *games = record_begin(context, json_array(), tell_games);
    if (name) {
        struct scan scan = scan_new(env, name);
        describe_game(env, games, read_game_type(&scan));
    }
    for (const struct game_type *const *type = game_types; !name && *type; type++)
        describe_game(env, games, *type);
    *json = record_json(context);
}

/* By default each number is an item. A game that reads its own notation supplies the items itself. */
static struct view view_of(struct part term) {
    const struct game_type *type = term.game->type;
    struct env *env = term.game->env;
    struct view view = {.shape = type->shape && term.count ? type->shape : "heaps", .width = 1};
    env_afford(env, term.count * BYTES_PER_ITEM);
    for (size_t i = 0; !type->notation.read && i < term.count; i++)
        PUSH(&env->scratch, &view.items, num_text(env, term.at[i]));
    if (type->notation.view && term.count) type->notation.view(term, &view);
    return view;
}

static void describe_term(struct env *env, json_t *terms, struct part term, size_t first_heap) {
    const struct game_type *type = term.game->type;
    struct view view = view_of(term);
    struct text game = text_new(env);
    game_write(term.game, &game);
    const char *heap = num_text(env, NUM(first_heap));
    json_t *json = append(env, terms,
                          json_pack("{s:s, s:s, s:s, s:s, s:s, s:[], s:[], s:s, s:s}", "game", game.at,
                                    "shape", view.shape, "noun", _(game_noun(term.game)), "heap", heap,
                                    "move", _(move_example(type)), "size", "items", "gesture",
                                    or_else(type->gesture, term.game->flags & GAME_TAKES ? "take" : "to"),
                                    "usage", or_else(type->usage, type->name)));
    set_if_any(env, json, "caption", view.caption);
    set_if_any(env, json, "rule", view.rule);
    if (type->rules.wins_at_once && json_object_set_new(json, "normal_only", json_true()) != 0)
        env_out_of_memory(env);
    set_if_any(env, json, "root", view.root);
    set_if_any(env, json, "most", view.most);
    if (view.edges.count && json_object_set_new(json, "edges", json_array()) != 0) env_out_of_memory(env);
    for (size_t i = 0; i < view.edges.count; i += 2)
        append(env, json_object_get(json, "edges"),
               json_pack(view.edges.at[i + 1] ? "[s, s]" : "[s]", view.edges.at[i], view.edges.at[i + 1]));
    for (size_t i = 0; i < COUNT_OF(view.size) && view.size[i]; i++)
        append(env, json_object_get(json, "size"), json_string(view.size[i]));
    for (size_t i = 0; i < view.items.count; i += view.width) {
        json_t *item = append(env, json_object_get(json, "items"), json_array());
        for (size_t j = 0; j < view.width && view.items.at[i + j]; j++)
            append(env, item, json_string(view.items.at[i + j]));
    }
}

void describe_position(struct env *env, json_t *terms, struct position position) {
    for (size_t i = 0, heap = 1; i < position.count; i++) {
        describe_term(env, terms, position.terms[i], heap);
        FOR_EACH_PART (place, ((struct position){&position.terms[i], 1})) heap += place.heaps;
    }
}

void report_view(nimber_position *position, const char **json) {
    nimber_context *context = position->handle.context;
    struct position held = position_of(position, context);
    describe_position(&context->env, record_begin(context, json_array(), NULL), held);
    *json = record_json(context);
}

void report_table_shape(nimber_context *context, const char *request, const char **json) {
    struct env *env = &context->env;
    struct table_request table = read_table(context, request, 0);
    struct text game = text_new(env);
    game_write(table.game, &game);
    json_t *shape = record_begin(context, json_pack("{s:s, s:[]}", "game", game.at, "ranges"), NULL);
    for (size_t i = 0; i < table.box.count; i++) {
        const char *name = table_variable(&table, i), *low = num_text(env, table.box.low[i]),
                   *count = num_text(env, num_inc(env, num_sub(env, table.box.high[i], table.box.low[i])));
        append(env, json_object_get(shape, "ranges"),
               json_pack("{s:s, s:s, s:s}", "name", name, "low", low, "count", count));
    }
    *json = record_json(context);
}
