#include "board/transpositions.h"

#include <limits.h>
#include <string.h>

#include "base/platform.h"

enum { FIRST_BUCKETS = 64, TINY_BUCKETS = 16, HUGE_PAGES_FROM = 1 << 23 };

_Static_assert(sizeof(struct bucket) == 64, "a bucket is a cache line");

#define PUBLISH(variable, value) atomic_store_explicit(&(variable), value, memory_order_release)

/* The shape in a slot; its size is 0 if there is none. */
static struct shape shape_in(const struct bucket *bucket, size_t slot, bool wide) {
    uint64_t key = SHARED(bucket->keys[slot]);
    struct shape shape = {key << (64 - NARROW_BITS) >> (64 - NARROW_BITS), 0, (uint16_t)(key >> NARROW_BITS),
                          .size = 0};
    if (wide)
        shape =
            (struct shape){key, SHARED(bucket->keys[slot + 1]), SHARED(bucket->known[slot + 1]), .size = 0};
    shape.size = (uint8_t)(word_count(shape.low) + (wide ? word_count(shape.high) : 0));
    return shape;
}

static void put(struct bucket *bucket, size_t slot, bool wide, const struct shape *shape, knowledge known) {
    PUBLISH(bucket->keys[slot], wide ? shape->low : shape->low | (uint64_t)shape->frame << NARROW_BITS);
    PUBLISH(bucket->known[slot], known);
    if (!wide) return;
    PUBLISH(bucket->keys[slot + 1], shape->high);
    PUBLISH(bucket->known[slot + 1], shape->frame);
}

/* An empty slot; or the next in turn that holds no value; or that of the smallest shape. */
static size_t choose_slot(const struct bucket *bucket, bool wide, uint32_t turn) {
    size_t step = 1 + wide, chosen = 0;
    unsigned least = UINT_MAX;
    for (size_t slot = 0; slot < BUCKET_SLOTS; slot += step) {
        knowledge known = SHARED(bucket->known[slot]);
        unsigned worth = known & EXACT ? BUCKET_SLOTS + (unsigned)shape_in(bucket, slot, wide).size
                         : known       ? 1 + (unsigned)(slot + turn * step) % BUCKET_SLOTS
                                       : 0;
        chosen = worth < least ? slot : chosen;
        least = worth < least ? worth : least;
    }
    return chosen;
}

size_t transpositions_add(struct transpositions *table, const struct shape *shape, knowledge known) {
    struct bucket *bucket = transpositions_bucket(table, shape);
    bool wide = is_wide(shape);
    uint32_t version = SHARED(bucket->version) & ~1U;
    if (!atomic_compare_exchange_strong(&bucket->version, &version, version + 1)) return 0;
    size_t slot = bucket_find(bucket, shape);
    bool found = slot < BUCKET_SLOTS;
    if (!found) slot = choose_slot(bucket, wide, version / 2);
    knowledge old = SHARED(bucket->known[slot]);
    if (known & EXACT || !(old & EXACT))
        put(bucket, slot, wide, shape, found && !(known & EXACT) ? known | old : known);
    PUBLISH(bucket->version, version + 2);
    return known & ~old & EXACT ? 1 + wide : 0;
}

/* The block may move to another alignment. */
static void resize(struct env *env, struct tier *tier, size_t count) {
    size_t had = tier->block ? tier->mask + 1 : 0,
           offset = (size_t)((char *)tier->buckets - (char *)tier->block);
    char *block = tier->block = env_resize(env, tier->block, (count + 1) * sizeof(struct bucket)),
         *aligned = block + -(uintptr_t)block % sizeof(struct bucket);
    if (count * sizeof(struct bucket) >= HUGE_PAGES_FROM)
        machine_use_huge_pages(block, (count + 1) * sizeof(struct bucket));
    if (aligned != block + offset) memmove(aligned, block + offset, had * sizeof(struct bucket));
    memset(aligned + had * sizeof(struct bucket), 0, (count - had) * sizeof(struct bucket));
    tier->buckets = (struct bucket *)aligned;
    tier->mask = count - 1;
}

/* In place: each entry stays, or moves to the same slot in the new half. */
static void double_tier(struct env *env, struct tier *tier, bool wide) {
    size_t half = tier->mask + 1;
    tier->full_grown = env->memory_used + half * sizeof(struct bucket) > env_memory_limit(env) / 8 * 7;
    if (tier->full_grown) return;
    resize(env, tier, 2 * half);
    for (struct bucket *bucket = tier->buckets; bucket < tier->buckets + half; bucket++)
        for (size_t slot = 0; slot < BUCKET_SLOTS; slot += 1 + wide) {
            struct shape shape = shape_in(bucket, slot, wide);
            if (!shape.size || !(shape_hash(&shape) & half)) continue;
            put(bucket + half, slot, wide, &shape, SHARED(bucket->known[slot]));
            put(bucket, slot, wide, &(struct shape){0}, 0);
        }
}

void transpositions_grow(struct env *env, struct transpositions *table, bool tiny) {
    for (size_t i = 0; i < TIERS; i++) {
        struct tier *tier = &table->tiers[i];
        if (!tier->block) resize(env, tier, tiny ? TINY_BUCKETS : FIRST_BUCKETS);
        tier->full_grown = tiny;
        if (tier_is_crowded(tier)) double_tier(env, tier, i == TIER_WIDE);
    }
}

void tier_clear(struct env *env, struct tier *tier) {
    env_free(env, tier->block);
    *tier = (struct tier){0};
}
