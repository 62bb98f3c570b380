#include "engine/engine.h"

#include <string.h>

#include "engine/loopy.h"
#include "engine/misere/quotient.h"
#include "engine/source.h"

enum { IDLE_GAMES = 256 };

void engine_init(struct engine *engine, struct env *env) {
    *engine = (struct engine){.env = env,
                              .memo = {.memory.env = env, .payload = sizeof(struct entry)},
                              .genera = {.memory.env = env, .payload = GENUS_PAYLOAD},
                              .sweep_at = IDLE_GAMES};
}

static void grow(struct engine *engine) {
    size_t count = engine->bucket_count ? 2 * engine->bucket_count : 16, size = count * sizeof(struct game *);
    struct game **buckets = memset(env_alloc(engine->env, size), 0, size);
    for (size_t i = 0; i < engine->bucket_count; i++)
        while (engine->buckets[i]) {
            struct game *game = engine->buckets[i];
            engine->buckets[i] = game->chain;
            game->chain = buckets[game->hash % count];
            buckets[game->hash % count] = game;
        }
    env_free(engine->env, engine->buckets);
    engine->buckets = buckets;
    engine->bucket_count = count;
}

struct game *game_open(struct engine *engine, const struct game_type *type, const num *param, size_t count,
                       const char **complaint) {
    if (engine->game_count >= engine->bucket_count) grow(engine);
    uint64_t hash = nums_hash(param, count, (uintptr_t)type / sizeof *type);
    struct game **bucket = &engine->buckets[hash & (engine->bucket_count - 1)];
    for (struct game *game = *bucket; game; game = game->chain)
        if (game->type == type && game->param_count == count && nums_compare(game->param, param, count) == 0)
            return game;

    struct game draft = {.type = type,
                         .engine = engine,
                         .env = engine->env,
                         .flags = type->flags,
                         .reason = type->reason,
                         .param_count = count,
                         .param = param,
                         .hash = hash,
                         .serial = ++engine->serial};
    const char *why = type->rules.open ? type->rules.open(&draft) : NULL;
    if (complaint) *complaint = why;
    if (why) return NULL;

    /* The parameters follow the game in one block, so that opening either happens or does not. */
    struct game *game = env_alloc(engine->env, sizeof *game + nums_footprint(param, count));
    *game = draft;
    game->param = nums_pack(game + 1, param, count);
    game->chain = *bucket;
    *bucket = game;
    engine->game_count++;
    return game;
}

void game_drop_cache(struct game *game) {
    if (game->cache && game->drop_cache) game->drop_cache(game);
    env_free(game->env, game->cache);
    quotient_drop(game);
    game->cache = NULL;
    game->drop_cache = NULL;
}

void engine_drop_caches(struct engine *engine) {
    atlases_drop(engine);
    index_clear(&engine->memo);
    index_clear(&engine->genera);
    for (size_t i = 0; i < engine->bucket_count; i++)
        for (struct game *game = engine->buckets[i]; game; game = game->chain) game_drop_cache(game);
}

void engine_sweep(struct engine *engine) {
    index_clear(&engine->memo); /* its keys point to games, as do those of the others */
    index_clear(&engine->genera);
    atlases_drop(engine);
    for (size_t i = 0; i < engine->bucket_count; i++)
        for (struct game **link = &engine->buckets[i]; *link;) {
            struct game *game = *link;
            if (!game->in_use && is_retired(game)) game_drop_cache(game);
            if (game->in_use || game->cache || game->quotients) {
                game->in_use = false;
                link = &game->chain;
            } else {
                *link = game->chain;
                env_free(engine->env, game);
                engine->game_count--;
            }
        }
    sources_sweep(engine, false);
    engine->sweep_at = 2 * engine->game_count + IDLE_GAMES;
}

void engine_free(struct engine *engine) {
    env_free(engine->env, engine->exchange);
    engine_drop_caches(engine);
    engine_sweep(engine);
    sources_sweep(engine, true);
    env_free(engine->env, engine->buckets);
}
