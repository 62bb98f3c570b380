/* A game that is made at run time: from a rule, a callback or a file. It has a type of its own. */
#ifndef ENGINE_SOURCE_H
#define ENGINE_SOURCE_H

#include "base/index.h"
#include "engine/game.h"

enum { MOST_HEAP_RULES = 8 };

/* The names of a graph's vertices. Small numbers, which most large graphs have, need no hashing. */
struct vertex_names {
    /* By vertex: its number if that is small, or else `small` more than its place in `words`. */
    uint32_t *labels;
    size_t count, room;
    uint32_t small;     /* numbers are small below this, which is set before the first vertex */
    uint32_t *numbered; /* by small number: one more than its vertex, or 0 */
    size_t numbered_room;
    struct index words; /* each with its vertex as the payload */
};

struct source {
    struct game_type type; /* whose name is how the game prints, without its parameters */
    struct arena memory;   /* holds all but the source itself */
    const char *key;       /* by which it is found; NULL until it is whole, and once it is replaced */
    uint64_t stamp;        /* of its file */
    const char *encoding;  /* in which that was read */
    struct vertex_names names;
    const char *note;  /* on how its file was read, if that may surprise */
    const char *fault; /* why nothing that was found about the game can be trusted, if so */
    void *data;
    struct source *next;

    /* A variant is the same rule with hooks that go by a law. It lives in its origin's memory. Any other
     * source is its own origin. */
    struct source *origin, *variants, *codes; /* the last go by an octal code; see solve/coded.c */

    /* Of a rule whose heaps are played apart: the rule of each number, or of a list's heap. */
    struct source *heaps[MOST_HEAP_RULES];
    bool held; /* by another source, as one of those */
};

/* A source that nothing can find yet, with a copy of the type. */
struct source *source_new(struct engine *engine, const struct game_type *type, const char *name);

/* Makes it the one source with this key. */
void source_publish(struct engine *engine, struct source *source, const char *key);

/* A source is read from a file with this stamp; and may be used again while that and the encoding stay. */
void source_set_stamp(struct source *source, uint64_t stamp);
bool source_is_current(const struct source *source, uint64_t stamp);

/* NULL if there is none. Names are compared in any letter case, and other keys exactly. */
struct source *source_find(const struct engine *engine, const char *key, size_t length, bool is_name);

static inline const struct source *source_of(const struct game_type *type) {
    return (const struct source *)type;
}

/* The names that the user gave to `count` numbers of the game; NULL if there are none. */
static inline const char *const *given_names(const struct game_type *type, size_t count) {
    return count && count == type->width ? type->variables : NULL;
}

/* Whether the game's source was replaced, so that no new position can have it. */
static inline bool is_retired(const struct game *game) {
    return game->flags & GAME_SOURCED && !source_of(game->type)->origin->key;
}

/* Fails if the game has shown a fault, since the caches may hold what it caused. */
static inline void require_sound(struct env *env, const struct game_type *type) {
    if (type->flags & GAME_SOURCED && source_of(type)->origin->fault)
        env_fail(env, NIMBER_BAD_INPUT, "%s", source_of(type)->origin->fault);
}

/* The game itself, unless it is a variant. */
struct game *game_origin(struct game *game);

/* Frees the sources that nothing can find and no open game has; or all. */
void sources_sweep(struct engine *engine, bool all);

#endif
