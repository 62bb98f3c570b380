#include "state/store.h"

#include <string.h>

enum { SMALL_BOX = 1 << 16, CELLS_A_STATE = 16 }; /* about what a hashed state takes */

/* The next state of the old box in memory, at the start of a row. False after the last. */
static bool next_row(const struct state_store *store, num *at) {
    for (size_t i = store->width - 1; i--; at[i] = NUM(0))
        if (++at[i].bits < store->sides[i]) return true;
    return false;
}

static void move_box(struct state_store *store, const uint64_t *sides, size_t volume) {
    struct env *env = store->hashed.memory.env;
    struct state_store old = *store;
    store->box = memset(env_alloc(env, volume * sizeof *store->box), 0, volume * sizeof *store->box);
    for (size_t i = store->width, stride = 1; i--; stride *= size_clamp(sides[i])) {
        store->sides[i] = sides[i];
        store->strides[i] = stride;
    }
    num at[MOST_STATE_WIDTH] = {0};
    for (bool more = old.box; more; more = next_row(&old, at))
        memcpy(store_in_box(store, at), store_in_box(&old, at),
               size_clamp(old.sides[old.width - 1] * sizeof *old.box));
    for (size_t i = 0; store->hashed_cells && i < store->hashed.count; i++) {
        uint32_t *cell = store_in_box(store, store->hashed.keys[i].at);
        if (cell && !store_in_box(&old, store->hashed.keys[i].at)) *cell = store->hashed_cells[i];
    }
    env_free(env, old.box);
}

/* A side that must grow does so by half at least, so the box moves seldom. */
static bool grow_box(struct state_store *store, const num *at) {
    uint64_t sides[MOST_STATE_WIDTH], volume = 1, most = SMALL_BOX + CELLS_A_STATE * store->count;
    for (size_t i = 0; i < store->width; i++) {
        uint64_t side = store->sides[i];
        if (at[i].bits >= most) return false;
        sides[i] = at[i].bits < side ? side : at[i].bits < side + side / 2 ? side + side / 2 : at[i].bits + 1;
        if (__builtin_mul_overflow(volume, sides[i], &volume) || volume > most) return false;
    }
    struct env *env = store->hashed.memory.env;
    if (volume > SMALL_BOX && env->memory_used + 2 * volume * sizeof *store->box > env_memory_limit(env))
        return false;
    move_box(store, sides, size_clamp(volume));
    return true;
}

uint32_t *store_add(struct state_store *store, const num *at) {
    uint32_t *cell = store_find(store, at);
    store->count++;
    if (cell) return cell;
    if (grow_box(store, at)) return store_in_box(store, at);
    store->hashed_cells = env_reserve(store->hashed.memory.env, store->hashed_cells, &store->hashed_room,
                                      store->hashed.count + 1, sizeof *cell);
    cell = &store->hashed_cells[index_add(&store->hashed, (struct key){at, store->width})];
    *cell = 0;
    return cell;
}

void store_clear(struct state_store *store) {
    struct env *env = store->hashed.memory.env;
    index_clear(&store->hashed);
    env_free(env, store->box);
    env_free(env, store->hashed_cells);
    *store = (struct state_store){.width = store->width, .hashed = store->hashed};
}
