/* Open addressing with linear probing, at most half full. */
#include "engine/memo.h"

#include <string.h>

struct slot {
    uint64_t hash;
    struct entry *entry;
};

static uint64_t part_hash(struct part part) { return nums_hash(part.at, part.count, part.game->serial); }

struct entry *memo_find(const struct memo *memo, struct part part) {
    if (!memo->room) return NULL;
    uint64_t hash = part_hash(part);
    for (size_t i = hash & (memo->room - 1); memo->slots[i].entry; i = (i + 1) & (memo->room - 1)) {
        struct entry *entry = memo->slots[i].entry;
        if (memo->slots[i].hash == hash && entry->game == part.game && entry->count == part.count &&
            nums_compare(entry->key, part.at, part.count) == 0)
            return entry;
    }
    return NULL;
}

static void put(struct slot *slots, size_t room, struct slot slot) {
    size_t i = slot.hash & (room - 1);
    while (slots[i].entry) i = (i + 1) & (room - 1);
    slots[i] = slot;
}

static void grow(struct memo *memo) {
    struct env *env = memo->entries.env;
    size_t room = memo->room ? 2 * memo->room : 256;
    struct slot *slots = memset(env_alloc(env, room * sizeof *slots), 0, room * sizeof *slots);
    for (size_t i = 0; i < memo->room; i++)
        if (memo->slots[i].entry) put(slots, room, memo->slots[i]);
    env_free(env, memo->slots);
    memo->slots = slots;
    memo->room = room;
}

struct entry *memo_add(struct memo *memo, struct part part) {
    if (2 * memo->count >= memo->room) grow(memo);
    struct entry *entry = arena_alloc(&memo->entries, sizeof *entry + part.count * sizeof(num));
    *entry = (struct entry){part.game, 0, VALUE_UNKNOWN, (uint32_t)part.count};
    for (size_t i = 0; i < part.count; i++) entry->key[i] = num_keep(&memo->entries, part.at[i]);
    put(memo->slots, memo->room, (struct slot){part_hash(part), entry});
    memo->count++;
    return entry;
}

void memo_clear(struct memo *memo) {
    struct env *env = memo->entries.env;
    arena_free(&memo->entries);
    env_free(env, memo->slots);
    *memo = (struct memo){.entries.env = env};
}
