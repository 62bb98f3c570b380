/* What is known of shapes, in a table that threads share. A bucket is one cache line and holds whole keys, so
 * a collision can only make it forget. Values cost many times what ruling one out does, so the table is sized
 * for them, and the other facts take turns in the room that is left. */
#ifndef BOARD_TRANSPOSITIONS_H
#define BOARD_TRANSPOSITIONS_H

#include "board/shape.h"

/* EXACT and the value; or a bit for each value that is ruled out, so 0 if nothing is known. */
typedef uint16_t knowledge;
enum { EXCLUDABLE = 15, EXACT = 1 << EXCLUDABLE, BUCKET_SLOTS = 6, NARROW_BITS = 60 };

/* A narrow shape takes one slot, with its frame in the key. A wide one takes two, with its frame as the
 * second's knowledge. The version is odd while the bucket is being written. */
struct bucket {
    _Atomic uint64_t keys[BUCKET_SLOTS];
    _Atomic knowledge known[BUCKET_SLOTS];
    _Atomic uint32_t version;
};

struct tier {
    void *block;
    struct bucket *buckets;
    size_t mask;
    _Atomic size_t used; /* slots that hold values */
    bool full_grown;
};

/* Small shapes are asked for the most, and on a tier of their own they stay in the cache. */
enum { TIER_SMALL, TIER_NARROW, TIER_WIDE, TIERS, SMALL_SIZE = 13 };

/* All zeros when new. */
struct transpositions {
    struct tier tiers[TIERS];
};

static inline bool is_wide(const struct shape *shape) {
    return shape->high || shape->low >> NARROW_BITS || shape->frame >= FIRST_LOOSE;
}

static inline size_t tier_of(const struct shape *shape) {
    return is_wide(shape) ? TIER_WIDE : shape->size > SMALL_SIZE;
}

static inline uint64_t shape_hash(const struct shape *shape) {
    bits product =
        (bits)(shape->low ^ (uint64_t)shape->frame << NARROW_BITS ^ shape->high * 0xD1342543DE82EF95) *
        0x9E3779B97F4A7C15;
    return (uint64_t)(product >> 64) ^ (uint64_t)product >> 24;
}

static inline struct bucket *transpositions_bucket(const struct transpositions *table,
                                                   const struct shape *shape) {
    const struct tier *tier = &table->tiers[tier_of(shape)];
    return &tier->buckets[shape_hash(shape) & tier->mask];
}

#define SHARED(variable) atomic_load_explicit(&(variable), memory_order_acquire)

/* BUCKET_SLOTS if it is not there. */
static inline size_t bucket_find(const struct bucket *bucket, const struct shape *shape) {
    size_t slot = BUCKET_SLOTS;
    if (is_wide(shape)) {
        for (size_t i = 0; i < BUCKET_SLOTS; i += 2)
            if (SHARED(bucket->keys[i]) == shape->low && SHARED(bucket->keys[i + 1]) == shape->high &&
                SHARED(bucket->known[i + 1]) == shape->frame)
                slot = i;
        return slot;
    }
    uint64_t key = shape->low | (uint64_t)shape->frame << NARROW_BITS;
#pragma GCC unroll 6
    for (size_t i = 0; i < BUCKET_SLOTS; i++) slot = SHARED(bucket->keys[i]) == key ? i : slot;
    return slot;
}

/* A bucket that changes meanwhile counts as not having it. */
static inline knowledge transpositions_find(const struct transpositions *table, const struct shape *shape) {
    const struct bucket *bucket = transpositions_bucket(table, shape);
    uint32_t version = SHARED(bucket->version);
    size_t slot = bucket_find(bucket, shape);
    knowledge known = slot < BUCKET_SLOTS ? SHARED(bucket->known[slot]) : 0;
    return SHARED(bucket->version) == (version & ~1U) ? known : 0;
}

static inline knowledge shape_known(const struct transpositions *table, const struct shape *shape) {
    return shape->mirrored ? EXACT : transpositions_find(table, shape);
}

/* Adds a part to an option: to its sum if it is valued, and else to its parts, of which the largest comes
 * first. Equal parts cancel. */
static inline void option_take(struct option *option, struct shape part, knowledge known) {
    if (known & EXACT) {
        option->sum ^= (uint8_t)known;
    } else if (!option->count) {
        option->parts[option->count++] = part;
        option->excluded = known;
    } else if (option->count == 1 && same_shape(option->parts, &part)) {
        option->count = 0;
    } else {
        bool larger = part.size > option->parts->size;
        option->parts[option->count++] = larger ? *option->parts : part;
        if (larger) *option->parts = part;
    }
}

static inline __attribute__((always_inline)) void option_glance(struct option *option,
                                                                const struct transpositions *table) {
    size_t count = option->count;
    option->count = 0;
    for (size_t i = 0; i < count; i++)
        option_take(option, option->parts[i], shape_known(table, &option->parts[i]));
}

/* Returns how many more slots hold values, for the caller to add to the tier's count. */
size_t transpositions_add(struct transpositions *table, const struct shape *shape, knowledge known);

static inline bool tier_is_crowded(const struct tier *tier) {
    return !tier->full_grown && atomic_load_explicit(&tier->used, memory_order_relaxed) > 7 * tier->mask / 2;
}

/* These need the transposition table to themselves. The first starts it, or doubles what is crowded if the
 * memory limit allows. */
void transpositions_grow(struct env *env, struct transpositions *table, bool tiny);
void tier_clear(struct env *env, struct tier *tier);

#endif
