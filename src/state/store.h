/* A number for each state, which is 0 until it is set. States lie in an array over a box at the origin while
 * they fill enough of it, and in a hash table otherwise. */
#ifndef STATE_STORE_H
#define STATE_STORE_H

#include "base/index.h"
#include "state/state.h"

/* All zero but for the width and the index's env when new. */
struct state_store {
    size_t width;
    uint64_t sides[MOST_STATE_WIDTH], strides[MOST_STATE_WIDTH];
    uint32_t *box;
    struct index hashed;
    uint32_t *hashed_cells;
    size_t hashed_room, count;
};

/* NULL if the state lies outside the box. */
static inline uint32_t *store_in_box(const struct state_store *store, const num *at) {
    size_t place = 0;
    for (size_t i = 0; i < store->width; i++) {
        if (at[i].bits >= store->sides[i]) return NULL;
        place += (size_t)(at[i].bits * store->strides[i]);
    }
    return &store->box[place];
}

/* NULL if the state has no cell. A cell moves when another is added. */
static inline uint32_t *store_find(const struct state_store *store, const num *at) {
    uint32_t *cell = store_in_box(store, at);
    if (cell) return cell;
    uint32_t number = index_find(&store->hashed, (struct key){at, store->width});
    return number == INDEX_ABSENT ? NULL : &store->hashed_cells[number];
}

uint32_t *store_add(struct state_store *store, const num *at);
void store_clear(struct state_store *store);

#endif
