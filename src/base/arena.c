#include "base/arena.h"

#include <stdint.h>
#include <string.h>

#include "base/env.h"

static void set_top(struct arena *arena, struct chunk *top) {
    arena->top = top;
    arena->bytes = top ? top->bytes : NULL;
    arena->room = top ? top->room : 0;
    arena->used = 0;
}

void arena_add_chunk(struct arena *arena, size_t size) {
    struct chunk *chunk = arena->spare;
    if (chunk && chunk->room > size) {
        arena->spare = NULL;
    } else {
        if (size > SIZE_MAX / 2) env_out_of_memory(arena->env);
        size_t room = arena->room ? 2 * arena->room : FIRST_CHUNK;
        if (room > LARGE_CHUNK) room = LARGE_CHUNK;
        if (room <= size) room = (size + 8) & ~(size_t)7;
        chunk = env_alloc(arena->env, sizeof *chunk + room);
        chunk->room = room;
        ASAN_POISON_MEMORY_REGION(chunk->bytes, room);
    }
    chunk->below = arena->top;
    set_top(arena, chunk);
}

/* The roomiest ordinary chunk stays as a spare, so that a loop across a chunk's edge does not allocate. */
void arena_drop_chunks(struct arena *arena, struct chunk *keep) {
    struct chunk *chunk = arena->top;
    while (chunk != keep) {
        struct chunk *below = chunk->below;
        if (chunk->room <= LARGE_CHUNK && (!arena->spare || arena->spare->room < chunk->room)) {
            env_free(arena->env, arena->spare);
            arena->spare = chunk;
            ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->room);
        } else {
            env_free(arena->env, chunk);
        }
        chunk = below;
    }
    set_top(arena, keep);
}

void arena_free(struct arena *arena) {
    arena_drop_chunks(arena, NULL);
    env_free(arena->env, arena->spare);
    arena->spare = NULL;
}

void *arena_array(struct arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) env_out_of_memory(arena->env);
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

void *arena_lines(struct arena *arena, size_t count, size_t size) {
    const size_t line = 64;
    char *block = arena_array(arena, count + 2 * line / size + 1, size);
    return block + -(uintptr_t)block % line;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_grow(struct arena *arena, const void *items, size_t count, size_t *room, size_t need,
                 size_t size) {
    size_t grown = *room ? 2 * *room : 16;
    if (grown < need) grown = need;
    size_t bytes;
    if (__builtin_mul_overflow(grown, size, &bytes)) env_out_of_memory(arena->env);
    void *block = arena_alloc(arena, bytes);
    if (count) memcpy(block, items, count * size);
    *room = grown;
    return block;
}
