/* What is known of shapes, in a table that threads share. A bucket is one cache line and holds whole keys, so
 * a collision can only make it forget. Values cost many times what ruling one out does, so the table is sized
 * for them, and the other facts take turns in the room that is left. */
#ifndef BOARD_TRANSPOSITIONS_H
#define BOARD_TRANSPOSITIONS_H

#include "base/pool.h"
#include "board/shape.h"

/* EXACT and the value; or a bit for each value that is ruled out, so 0 if nothing is known. */
typedef uint16_t knowledge;
enum { EXCLUDABLE = 15, EXACT = 1 << EXCLUDABLE, BUCKET_SLOTS = 3 };

/* A shape's hash, high word and frame give back its low word. A tag is the frame above what is known. The
 * version is odd while the bucket is being written. */
struct bucket {
    _Atomic uint64_t hashes[BUCKET_SLOTS], highs[BUCKET_SLOTS];
    _Atomic uint32_t tags[BUCKET_SLOTS], version;
};

struct tier {
    void *block;
    struct bucket *buckets;
    size_t mask;
    bool full_grown;
    char before[64];
    _Atomic size_t used; /* slots that hold values; in a cache line of its own, since all threads add to it */
    char after[64];
};

/* Small shapes are asked for the most, and on a tier of their own they stay in the cache. */
enum { TIER_SMALL, TIER_LARGE, TIERS, SMALL_SIZE = 13, TABLE_SHIFTS = 31, SPARE_MEMORY = 8 << 20 };

/* All zeros when new. */
struct transpositions {
    struct tier tiers[TIERS];
    unsigned shift; /* of a hash, to the bits that choose its bucket */
};

static inline size_t tier_of(const struct shape *shape) { return shape->size > SMALL_SIZE; }

/* For words, or vectors of them. Each step can be undone. */
#define SALT(high, frame) ((high)*0xD1342543DE82EF95 ^ (uint64_t)(frame) << 48)
#define FOLD(word) ((word) ^ (word) >> 32)
#define HASH_FACTOR 0x9E3779B97F4A7C15

static inline uint64_t shape_hash(const struct shape *shape) {
    uint64_t salted = shape->low ^ SALT(shape->high, shape->frame), product = FOLD(salted) * HASH_FACTOR;
    return FOLD(product);
}

static inline struct bucket *transpositions_bucket(const struct transpositions *table,
                                                   const struct shape *shape) {
    const struct tier *tier = &table->tiers[tier_of(shape)];
    return &tier->buckets[shape_hash(shape) >> table->shift & tier->mask];
}

#define SHARED(variable) atomic_load_explicit(&(variable), memory_order_acquire)

/* The only slot that may hold the shape with this hash. */
static inline size_t bucket_slot(const struct bucket *bucket, uint64_t hash) {
    size_t second = SHARED(bucket->hashes[1]) == hash, third = SHARED(bucket->hashes[2]) == hash;
    return (second & ~third) + 2 * third;
}

/* A bucket that changes meanwhile counts as not having it. */
static inline knowledge bucket_known(const struct bucket *bucket, uint64_t hash, uint64_t high,
                                     uint32_t frame) {
    uint32_t version = SHARED(bucket->version) & ~1U;
    size_t slot = bucket_slot(bucket, hash);
    uint32_t tag = SHARED(bucket->tags[slot]);
    uint64_t apart = (SHARED(bucket->hashes[slot]) ^ hash) | (SHARED(bucket->highs[slot]) ^ high);
    apart |= (tag >> 16 ^ frame) | (SHARED(bucket->version) ^ version);
    return (knowledge)(tag & -(uint32_t)!apart);
}

static inline knowledge transpositions_find(const struct transpositions *table, const struct shape *shape) {
    return bucket_known(transpositions_bucket(table, shape), shape_hash(shape), shape->high, shape->frame);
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
        option->excluded = known & (EXACT - 1U);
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

struct known_shape {
    struct shape shape;
    knowledge known; /* 0 in an empty slot */
};

struct known_shape bucket_entry(const struct bucket *bucket, size_t slot);

/* Adds it, and counts it. */
void transpositions_learn(struct transpositions *table, struct known_shape entry);

/* Returns how many more slots hold values, for the caller to add to the tier's count. */
size_t transpositions_add(struct transpositions *table, const struct shape *shape, knowledge known);

/* Room that is left over keeps more of the other facts, and while it is cheap there is more of it. */
static inline bool tier_is_crowded(const struct tier *tier) {
    return !tier->full_grown && atomic_load_explicit(&tier->used, memory_order_relaxed) >
                                    (tier->mask >> 19 ? tier->mask : tier->mask / 2);
}

/* The memory limit that allows so many more. An eighth of it is left for other work; and more of a small one,
 * since the stacks must fit. */
static inline uint64_t limit_for_buckets(const struct env *env, uint64_t buckets) {
    uint64_t used = env->memory_used + buckets * sizeof(struct bucket),
             least = used < SPARE_MEMORY ? used : SPARE_MEMORY;
    return used + (used / 7 > least ? used / 7 : least);
}

/* These need the transposition table to themselves. The first starts it, or doubles what is crowded if the
 * memory limit allows, on the pool's threads unless that is NULL. The second goes on to so many buckets in
 * each tier, as far as that limit allows. The third forgets the shapes of all other frames. */
void transpositions_grow(struct env *env, struct transpositions *table, bool tiny, struct pool *pool);
void transpositions_reserve(struct env *env, struct transpositions *table, const uint64_t buckets[TIERS]);
void transpositions_keep(struct transpositions *table, const bool frames[UINT16_MAX + 1]);
void transpositions_clear(struct env *env, struct transpositions *table);

#endif
