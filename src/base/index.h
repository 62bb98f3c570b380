/* Numbers the distinct vectors of numbers in the order in which they are added. */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/num.h"

#define INDEX_ABSENT UINT32_MAX

struct key {
    const num *at;
    size_t count;
};

/* All zero but for the arena's env when new. The keys' numbers never move. */
struct index {
    struct arena memory;
    struct key *keys;
    size_t count, room;
    struct index_slot *slots;
    size_t slot_count;
    size_t payload; /* how many zeroed bytes of the owner's lie before each key's numbers; a multiple of 8 */
};

uint32_t index_find(const struct index *index, struct key key);

/* The key's number, which is `count` as it was if the key is new. A failure adds nothing. */
uint32_t index_add(struct index *index, struct key key);

static inline void *index_payload(const struct index *index, uint32_t number) {
    return (char *)index->keys[number].at - index->payload;
}

void index_clear(struct index *index);

#endif
