#include "engine/loopy.h"

#include "base/index.h"
#include "engine/engine.h"
#include "engine/whole.h"

/* Whole positions, and their edges. Vertex 0 has no numbers, and lies beyond the end of misere play. */
struct atlas {
    struct index positions;
    uint32_t *first, *to;
    size_t expanded, first_room, to_room;
    struct arena memory;
    struct digraph graph; /* out of date unless it has every position */
};

static const struct game_type explored_game = WHOLE_GAME(NULL);

static void atlas_drop(struct env *env, struct atlas **atlas) {
    if (!*atlas) return;
    index_clear(&(*atlas)->positions);
    arena_free(&(*atlas)->memory);
    env_free(env, (*atlas)->first);
    env_free(env, (*atlas)->to);
    env_free(env, *atlas);
    *atlas = NULL;
}

void atlases_drop(struct engine *engine) {
    for (size_t i = 0; i < COUNT_OF(engine->atlases); i++) atlas_drop(engine->env, &engine->atlases[i]);
}

static void add_edge(struct atlas *atlas, struct key head) {
    struct env *env = atlas->memory.env;
    uint32_t *end = &atlas->first[atlas->expanded + 1];
    if (*end == UINT32_MAX)
        env_fail(env, NIMBER_TOO_LARGE, _("there are more than 2^32 moves, which is the limit"));
    atlas->to = env_reserve(env, atlas->to, &atlas->to_room, *end + 1, sizeof *atlas->to);
    atlas->to[*end] = index_add(&atlas->positions, head);
    ++*end;
}

static void expand_next(struct atlas *atlas, struct game *game, bool misere) {
    struct env *env = game->env;
    struct key key = atlas->positions.keys[atlas->expanded];
    struct part whole = {game, key.count, key.at};
    struct mark outer = arena_mark(&env->scratch);
    atlas->first =
        env_reserve(env, atlas->first, &atlas->first_room, atlas->expanded + 2, sizeof *atlas->first);
    if (!atlas->expanded) atlas->first[0] = 0;
    atlas->first[atlas->expanded + 1] = atlas->first[atlas->expanded];
    if (whole_is_over(whole) && misere) add_edge(atlas, atlas->positions.keys[0]);
    for (struct move move = {0}; key.count && !whole_is_over(whole) && whole_next(whole, &move);) {
        struct mark mark = arena_mark(&env->scratch);
        struct part option = part_after(whole, move);
        add_edge(atlas, (struct key){option.at, option.count});
        arena_release(&env->scratch, mark);
        env_tick(env, 64 + option.count);
    }
    arena_release(&env->scratch, outer);
    atlas->expanded++;
}

/* An exploration that failed may have no end, so it is not taken up again. */
static uint32_t explore(struct position position, bool misere) {
    struct engine *engine = position.terms[0].game->engine;
    struct env *env = engine->env;
    struct atlas **held = &engine->atlases[misere];
    if (*held && (*held)->expanded < (*held)->positions.count) atlas_drop(env, held);
    if (!*held) {
        *held = env_alloc(env, sizeof **held);
        **held = (struct atlas){.positions.memory.env = env, .memory.env = env};
    }
    struct atlas *atlas = *held;
    struct part whole = whole_of(&explored_game, position);
    index_add(&atlas->positions, (struct key){whole.at, 0});
    uint32_t vertex = index_add(&atlas->positions, (struct key){whole.at, whole.count});
    while (atlas->expanded < atlas->positions.count) expand_next(atlas, whole.game, misere);
    return vertex;
}

static struct token explored_token(struct position position, bool misere) {
    uint32_t vertex = explore(position, misere);
    struct atlas *atlas = position.terms[0].game->engine->atlases[misere];
    if (atlas->graph.count < atlas->expanded) {
        arena_reset(&atlas->memory);
        atlas->to = env_reserve(atlas->memory.env, atlas->to, &atlas->to_room, 1, sizeof *atlas->to);
        atlas->graph = digraph_new(&atlas->memory, atlas->expanded, (struct edges){atlas->first, atlas->to});
    }
    return (struct token){&atlas->graph, vertex};
}

struct token token_of(struct part term) {
    if (term.game->type->theory.graph)
        return (struct token){term.game->type->theory.graph(term.game), (uint32_t)term.at[0].bits};
    return explored_token((struct position){&term, 1}, false);
}

static bool is_lone_token(struct position position) {
    return position.count == 1 && position.terms->game->type->theory.graph && position.terms->count == 1;
}

struct token misere_token(struct position position) {
    if (!is_lone_token(position)) return explored_token(position, true);
    struct token token = token_of(*position.terms);
    return (struct token){digraph_misere(token.graph), token.vertex};
}

void loopy_explore(struct position position, bool misere) {
    if (misere) {
        if (!is_lone_token(position)) explore(position, true);
        return;
    }
    FOR_EACH_PART (place, position)
        if (place.part.game->flags & GAME_LOOPY && !place.part.game->type->theory.graph)
            explore((struct position){&place.part, 1}, false);
}

bool token_value(struct token token, num *value) {
    *value = NUM(digraph_value(token.graph, token.vertex, UINT64_MAX));
    return !num_is(*value, VERTEX_INFINITE);
}

bool token_has_value(struct token token, num value) {
    uint32_t found = digraph_value(token.graph, token.vertex, num_clamp(value));
    return found < VERTEX_INFINITE && num_is(value, found);
}

/* An infinite token wins only by a move to the heap's value, since any other leaves it no worse than a draw.
 */
enum outcome token_outcome(struct token token, num heap) {
    if (token_has_value(token, heap)) return LOSES;
    if (token.graph->value[token.vertex] != VERTEX_INFINITE) return WINS;
    struct edges out = token.graph->out;
    for (size_t i = out.first[token.vertex]; i < out.first[token.vertex + 1]; i++)
        if (token_has_value((struct token){token.graph, out.to[i]}, heap)) return WINS;
    return DRAWS;
}

struct rank token_rank(struct token token) {
    digraph_value(token.graph, token.vertex, UINT64_MAX);
    uint32_t depth = token.graph->depth[token.vertex];
    return (struct rank){depth ? token.graph->value[token.vertex] + (int64_t)1 : 0, depth};
}
