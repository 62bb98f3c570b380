/* The open games and all that is cached about them. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "base/index.h"
#include "engine/game.h"

/* What search has learnt of a canonical part. Its key in the memo follows it: the game, and then the numbers.
 */
struct entry {
    uint64_t excluded; /* bit v: the value is not v */
    uint32_t value;    /* or VALUE_UNKNOWN */
    uint32_t count;    /* of the key */
    num key[];
};

enum { GENUS_PAYLOAD = 16 + 4 * sizeof(void *) }; /* see misere/genus.c */

struct engine {
    struct env *env;
    struct index memo, genera;
    struct atlas *atlases[2]; /* for normal and misere play */
    struct source *sources;
    struct game **buckets;
    size_t bucket_count, game_count, sweep_at;
    uint64_t serial;

    /* For board search: the owner's settings, and the other machines if there are any. */
    char *const *board_checkpoint;
    const uint64_t *save_every, *board_seed;
    struct searcher *checkpointed; /* the one that keeps that file, or NULL */
    struct exchange *exchange;
    unsigned without; /* for tests: the shortcuts that board search may not take */
};

void engine_init(struct engine *engine, struct env *env);
void engine_free(struct engine *engine);

/* The game of this type with these parameter slots. NULL, with a complaint, if they do not go together. */
struct game *game_open(struct engine *engine, const struct game_type *type, const num *param, size_t count,
                       const char **complaint);

void game_drop_cache(struct game *game);

/* Forgets everything computed so far. */
void engine_drop_caches(struct engine *engine);

/* A batch may open a new game on every line. Once a sweep is due, the owner sets `in_use` on the games that
 * its positions hold, and the sweep closes the others unless they have something cached. */
static inline bool engine_sweep_due(const struct engine *engine) {
    return engine->game_count >= engine->sweep_at;
}
void engine_sweep(struct engine *engine);

#endif
