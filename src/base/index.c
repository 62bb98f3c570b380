/* Open addressing with linear probing, at most half full. */
#include "base/index.h"

#include <string.h>

struct index_slot {
    uint32_t hash, after; /* one more than the key's number */
};

static uint32_t hash_of(struct key key) { return (uint32_t)nums_hash(key.at, key.count, 0); }

static struct index_slot *slot_of(const struct index *index, struct key key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        struct index_slot *slot = &index->slots[i & (index->slot_count - 1)];
        if (!slot->after) return slot;
        const struct key *held = &index->keys[slot->after - 1];
        if (slot->hash == hash && held->count == key.count && nums_compare(held->at, key.at, key.count) == 0)
            return slot;
    }
}

uint32_t index_find(const struct index *index, struct key key) {
    return index->count ? slot_of(index, key, hash_of(key))->after - 1 : INDEX_ABSENT;
}

static void grow(struct index *index) {
    struct env *env = index->memory.env;
    if (index->count >> 31)
        env_fail(env, NIMBER_TOO_LARGE, _("there are more than 2^31 positions, which is the limit"));
    size_t count = index->slot_count ? 2 * index->slot_count : 16;
    struct index_slot *slots = memset(env_alloc(env, count * sizeof *slots), 0, count * sizeof *slots);
    for (size_t old = 0; old < index->slot_count; old++) {
        const struct index_slot *slot = &index->slots[old];
        size_t i = slot->hash & (count - 1);
        while (slot->after && slots[i].after) i = (i + 1) & (count - 1);
        if (slot->after) slots[i] = *slot;
    }
    env_free(env, index->slots);
    index->slots = slots;
    index->slot_count = count;
}

uint32_t index_add(struct index *index, struct key key) {
    if (2 * index->count >= index->slot_count) grow(index);
    uint32_t hash = hash_of(key);
    struct index_slot *slot = slot_of(index, key, hash);
    if (slot->after) return slot->after - 1;
    index->keys = env_reserve(index->memory.env, index->keys, &index->room, index->count + 1, sizeof key);
    char *block = arena_alloc(&index->memory, index->payload + nums_footprint(key.at, key.count));
    memset(block, 0, index->payload);
    index->keys[index->count] = (struct key){nums_pack(block + index->payload, key.at, key.count), key.count};
    *slot = (struct index_slot){hash, (uint32_t)++index->count};
    return slot->after - 1;
}

void index_clear(struct index *index) {
    struct env *env = index->memory.env;
    arena_free(&index->memory);
    env_free(env, index->keys);
    env_free(env, index->slots);
    *index = (struct index){.memory.env = env, .payload = index->payload};
}
