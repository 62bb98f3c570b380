/* Arenas: the one way to hold memory. Blocks are never freed singly; an arena is wound back to a mark. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)(at), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)(at), (void)(size))
#endif

struct env;

enum { FIRST_CHUNK = 1 << 10, LARGE_CHUNK = 1 << 18 };

struct chunk {
    struct chunk *below;
    size_t room;
    char bytes[];
};

/* All zero but for `env` when new. */
struct arena {
    struct env *env;
    struct chunk *top, *spare;
    char *bytes; /* of the top chunk */
    size_t used, room;
};

struct mark {
    struct chunk *top;
    size_t used;
};

void arena_add_chunk(struct arena *arena, size_t size);
void arena_drop_chunks(struct arena *arena, struct chunk *keep);

static inline void *arena_alloc(struct arena *arena, size_t size) {
    if (size >= arena->room - arena->used) arena_add_chunk(arena, size);
    char *block = arena->bytes + arena->used;
    arena->used += (size + 7) & ~(size_t)7;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

static inline struct mark arena_mark(const struct arena *arena) {
    return (struct mark){arena->top, arena->used};
}

static inline void arena_release(struct arena *arena, struct mark mark) {
    if (arena->top != mark.top) {
        arena_drop_chunks(arena, mark.top);
        arena->used = arena->room;
    }
    if (arena->used > mark.used) ASAN_POISON_MEMORY_REGION(arena->bytes + mark.used, arena->used - mark.used);
    arena->used = mark.used;
}

/* Empties the arena, and keeps a chunk for its next use. */
static inline void arena_reset(struct arena *arena) {
    bool reusable = arena->top && !arena->top->below && arena->room <= LARGE_CHUNK;
    arena_release(arena, (struct mark){reusable ? arena->top : NULL, 0});
}

void arena_free(struct arena *arena);

/* A zeroed array. */
void *arena_array(struct arena *arena, size_t count, size_t size);

/* The same, in cache lines of its own. */
void *arena_lines(struct arena *arena, size_t count, size_t size);

void *arena_copy(struct arena *arena, const void *bytes, size_t size);

/* Moves `count` items to a block with room for at least `need`, and updates *room. */
void *arena_grow(struct arena *arena, const void *items, size_t count, size_t *room, size_t need,
                 size_t size);

/* An empty list may be NULL, to which not even 0 can be added. */
#define END_OF(list) ((list).count ? (list).at + (list).count : (list).at)

/* Appends to a struct with the members `at`, `count` and `room`. */
#define PUSH(arena, list, item)                                                                              \
    do {                                                                                                     \
        if ((list)->count == (list)->room)                                                                   \
            (list)->at = arena_grow(arena, (list)->at, (list)->count, &(list)->room, (list)->count + 1,      \
                                    sizeof *(list)->at);                                                     \
        (list)->at[(list)->count] = (item);                                                                  \
        (list)->count++;                                                                                     \
    } while (0)

/* Two arenas used in turn: the next value is built while the last is still whole, so a failure loses
 * nothing and a long run of values does not grow. */
struct store {
    struct arena sides[2];
    unsigned live;
};

static inline struct store store_new(struct env *env) {
    return (struct store){.sides = {{.env = env}, {.env = env}}};
}

static inline struct arena *store_live(struct store *store) { return &store->sides[store->live]; }

/* The emptied spare side, which store_commit() makes the live one. */
static inline struct arena *store_begin(struct store *store) {
    struct arena *spare = &store->sides[!store->live];
    arena_reset(spare);
    return spare;
}

static inline void store_commit(struct store *store) { store->live = !store->live; }

static inline void store_free(struct store *store) {
    arena_free(&store->sides[0]);
    arena_free(&store->sides[1]);
}

#endif
