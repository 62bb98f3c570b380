#include "engine/source.h"

#include <string.h>

#include "engine/engine.h"

struct source *source_new(struct engine *engine, const struct game_type *type, const char *name) {
    struct source *source = env_alloc(engine->env, sizeof *source);
    *source = (struct source){.type = *type,
                              .memory.env = engine->env,
                              .names.words = {.memory.env = engine->env, .payload = sizeof(uint64_t)},
                              .next = engine->sources,
                              .origin = source};
    engine->sources = source;
    engine->sweep_at = 0; /* for this one if it fails, or for the one that it replaces */
    source->type.flags |= GAME_SOURCED;
    source->type.name = string_keep(&source->memory, name);
    return source;
}

void source_publish(struct engine *engine, struct source *source, const char *key) {
    const char *kept = string_keep(&source->memory, key);
    struct source *old = source_find(engine, key, strlen(key), !strchr(key, ':'));
    if (old) old->key = NULL;
    source->key = kept;
}

void source_set_stamp(struct source *source, uint64_t stamp) {
    source->encoding = string_keep(&source->memory, source->memory.env->encoding);
    source->stamp = stamp;
}

bool source_is_current(const struct source *source, uint64_t stamp) {
    return source && source->stamp == stamp &&
           (!stamp || strcmp(source->encoding, source->memory.env->encoding) == 0);
}

struct source *source_find(const struct engine *engine, const char *key, size_t length, bool is_name) {
    for (struct source *source = engine->sources; source; source = source->next)
        if (source->key && word_is(key, length, source->key) &&
            (is_name || memcmp(key, source->key, length) == 0))
            return source;
    return NULL;
}

struct game *game_origin(struct game *game) {
    const struct game_type *type =
        game->flags & GAME_SOURCED ? &source_of(game->type)->origin->type : game->type;
    return type == game->type ? game : game_open(game->engine, type, game->param, game->param_count, NULL);
}

static bool is_open(const struct engine *engine, const struct source *source) {
    for (size_t i = 0; i < engine->bucket_count; i++)
        for (const struct game *game = engine->buckets[i]; game; game = game->chain)
            if (game->flags & GAME_SOURCED && source_of(game->type)->origin == source) return true;
    return false;
}

void sources_sweep(struct engine *engine, bool all) {
    for (struct source **link = &engine->sources; *link;) {
        struct source *source = *link;
        if (!all && (source->key || source->held || is_open(engine, source))) {
            link = &source->next;
            continue;
        }
        *link = source->next;
        for (size_t i = 0; !all && i < MOST_HEAP_RULES && source->heaps[i]; i++)
            source->heaps[i]->held = false;
        arena_free(&source->memory);
        index_clear(&source->names.words);
        env_free(engine->env, source->names.labels);
        env_free(engine->env, source->names.numbered);
        env_free(engine->env, source);
    }
}
