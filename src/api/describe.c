/* The games and the view of a position, as JSON. */
#include <jansson.h>

#include "api/handles.h"
#include "api/notation.h"
#include "engine/params.h"
#include "games/games.h"

enum { BYTES_PER_ITEM = 200 }; /* what jansson takes for a short string in an array of its own */

/* The array takes over the value, even if it fails. */
static json_t *append(struct env *env, json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) env_out_of_memory(env);
    return value;
}

static void describe_game(struct env *env, json_t *games, const struct game_type *type) {
    json_t *game = append(env, games,
                          json_pack("{s:s, s:[], s:s, s:s, s:s, s:s, s:s}", "name", type->name, "aliases",
                                    "usage", type->usage, "rules", type->rules, "theory", type->theory,
                                    "example", type->example, "move", type->move_example));
    for (const char *alias = type->aliases; alias && *alias; alias = skip_spaces(alias + word_length(alias)))
        append(env, json_object_get(game, "aliases"), json_stringn(alias, word_length(alias)));
}

nimber_status nimber_games(nimber_context *context, const char *name, const char **json) {
    struct env *env = &context->env;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    json_t *games = context_begin_json(context, json_array());
    if (name) {
        struct scan scan = scan_new(env, name);
        describe_game(env, games, read_game_type(&scan));
    }
    for (const struct game_type *const *type = game_types; !name && *type; type++)
        describe_game(env, games, *type);
    *json = context_finish_json(context);
    return attempt_end(&attempt);
}

/* By default each number is an item. A game that reads its own notation supplies the items itself. */
static struct view view_of(struct part term) {
    const struct game_type *type = term.game->type;
    struct env *env = term.game->env;
    struct view view = {.shape = type->shape && term.count ? type->shape : "heaps", .width = 1};
    env_afford(env, term.count * BYTES_PER_ITEM);
    for (size_t i = 0; !type->read && i < term.count; i++)
        PUSH(&env->scratch, &view.items, num_text(env, term.at[i]));
    if (type->view && term.count) type->view(term, &view);
    return view;
}

static void describe_term(struct env *env, json_t *terms, struct part term, size_t first_heap) {
    struct view view = view_of(term);
    struct text game = text_new(env);
    game_write(term.game, &game);
    const char *heap = num_text(env, NUM(first_heap));
    json_t *json = append(env, terms,
                          json_pack("{s:s, s:s, s:s, s:s, s:s, s:[], s:[]}", "game", game.at, "shape",
                                    view.shape, "noun", game_noun(term.game), "heap", heap, "move",
                                    term.game->type->move_example, "size", "items"));
    if (view.caption && json_object_set_new(json, "caption", json_string(view.caption)) != 0)
        env_out_of_memory(env);
    for (size_t i = 0; i < COUNT_OF(view.size) && view.size[i]; i++)
        append(env, json_object_get(json, "size"), json_string(view.size[i]));
    for (size_t i = 0; i < view.items.count; i += view.width) {
        json_t *item = append(env, json_object_get(json, "items"), json_array());
        for (size_t j = 0; j < view.width && view.items.at[i + j]; j++)
            append(env, item, json_string(view.items.at[i + j]));
    }
}

nimber_status nimber_position_view(nimber_position *position, const char **json) {
    nimber_context *context = position->handle.context;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(&context->env, &attempt)) return context->env.failure.status;
    struct position held = position_of(position, context);
    json_t *terms = context_begin_json(context, json_array());
    for (size_t i = 0, heap = 1; i < held.count; i++) {
        describe_term(&context->env, terms, held.terms[i], heap);
        FOR_EACH_PART (place, ((struct position){&held.terms[i], 1})) heap += place.heaps;
    }
    *json = context_finish_json(context);
    return attempt_end(&attempt);
}
