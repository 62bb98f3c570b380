#include "board/transpositions.h"

#include <limits.h>
#include <string.h>

#include "base/platform.h"

enum { FIRST_BUCKETS = 64, TINY_BUCKETS = 16, DOUBLED_AT_ONCE = 1 << 12, HUGE_PAGES_FROM = 1 << 21 };

_Static_assert(sizeof(struct bucket) == 64, "a bucket is a cache line");

#define HASH_INVERSE 0xF1DE83E19937733D
_Static_assert(HASH_FACTOR *HASH_INVERSE == 1, "a hash can be undone");

#define PUBLISH(variable, value) atomic_store_explicit(&(variable), value, memory_order_release)

static knowledge known_in(const struct bucket *bucket, size_t slot) {
    return (knowledge)SHARED(bucket->tags[slot]);
}

struct known_shape bucket_entry(const struct bucket *bucket, size_t slot) {
    uint64_t hash = SHARED(bucket->hashes[slot]), high = SHARED(bucket->highs[slot]),
             salted = FOLD(hash) * HASH_INVERSE;
    uint16_t frame = (uint16_t)(SHARED(bucket->tags[slot]) >> 16);
    return (struct known_shape){shape_of_key(FOLD(salted) ^ SALT(high, frame), high, frame),
                                known_in(bucket, slot)};
}

static void put(struct bucket *bucket, size_t slot, uint64_t hash, uint64_t high, uint32_t tag) {
    PUBLISH(bucket->hashes[slot], hash);
    PUBLISH(bucket->highs[slot], high);
    PUBLISH(bucket->tags[slot], tag);
}

/* An empty slot; or the next in turn that holds no value; or that of the smallest shape. */
static size_t choose_slot(const struct bucket *bucket, uint32_t turn) {
    size_t chosen = 0;
    unsigned least = UINT_MAX;
    bool all_valued = known_in(bucket, 0) & known_in(bucket, 1) & known_in(bucket, 2) & EXACT;
    for (size_t slot = 0; slot < BUCKET_SLOTS; slot++) {
        knowledge known = known_in(bucket, slot);
        unsigned worth = all_valued      ? bucket_entry(bucket, slot).shape.size
                         : known & EXACT ? 1 + BUCKET_SLOTS
                         : known         ? 1 + (unsigned)(slot + turn) % BUCKET_SLOTS
                                         : 0;
        chosen = worth < least ? slot : chosen;
        least = worth < least ? worth : least;
    }
    return chosen;
}

size_t transpositions_add(struct transpositions *table, const struct shape *shape, knowledge known) {
    struct bucket *bucket = transpositions_bucket(table, shape);
    uint32_t version = SHARED(bucket->version) & ~1U;
    if (!atomic_compare_exchange_strong(&bucket->version, &version, version + 1)) return 0;
    uint64_t hash = shape_hash(shape);
    size_t slot = bucket_slot(bucket, hash);
    bool taken = SHARED(bucket->hashes[slot]) == hash,
         found = taken && SHARED(bucket->highs[slot]) == shape->high &&
                 SHARED(bucket->tags[slot]) >> 16 == shape->frame;
    if (!taken) slot = choose_slot(bucket, version / 2);
    knowledge old = known_in(bucket, slot);
    if (known & EXACT || !(old & EXACT))
        put(bucket, slot, hash, shape->high,
            (uint32_t)shape->frame << 16 | (found && !(known & EXACT) ? known | old : known));
    PUBLISH(bucket->version, version + 2);
    return (known & ~old & EXACT) != 0;
}

void transpositions_learn(struct transpositions *table, struct known_shape entry) {
    if (entry.known && transpositions_add(table, &entry.shape, entry.known))
        atomic_fetch_add_explicit(&table->tiers[tier_of(&entry.shape)].used, 1, memory_order_relaxed);
}

/* The block may move to another alignment. What is added to an old one is not cleared. */
static void resize(struct env *env, struct tier *tier, size_t count) {
    size_t had = tier->block ? tier->mask + 1 : 0,
           offset = (size_t)((char *)tier->buckets - (char *)tier->block);
    char *block = tier->block = env_resize(env, tier->block, (count + 1) * sizeof(struct bucket)),
         *aligned = block + -(uintptr_t)block % sizeof(struct bucket);
    if (count * sizeof(struct bucket) >= HUGE_PAGES_FROM)
        machine_use_huge_pages(block, (count + 1) * sizeof(struct bucket));
    if (aligned != block + offset) memmove(aligned, block + offset, had * sizeof(struct bucket));
    if (!had) memset(aligned, 0, count * sizeof(struct bucket));
    tier->buckets = (struct bucket *)aligned;
    tier->mask = count - 1;
}

struct doubling {
    struct bucket *buckets;
    size_t half, share;
    unsigned shift;
};

/* In place: each entry stays, or moves to the same slot in the new half. */
static void double_share(void *data, size_t task) {
    const struct doubling doubling = *(const struct doubling *)data;
    struct bucket *first = doubling.buckets + task * doubling.share;
    memset(first + doubling.half, 0, doubling.share * sizeof *first);
    for (struct bucket *bucket = first; bucket < first + doubling.share; bucket++)
        for (size_t slot = 0; slot < BUCKET_SLOTS; slot++) {
            uint64_t hash = SHARED(bucket->hashes[slot]);
            if (!(hash >> doubling.shift & doubling.half)) continue;
            put(bucket + doubling.half, slot, hash, SHARED(bucket->highs[slot]), SHARED(bucket->tags[slot]));
            put(bucket, slot, 0, 0, 0);
        }
}

static void double_tier(struct env *env, struct tier *tier, unsigned shift, struct pool *pool) {
    size_t half = tier->mask + 1;
    tier->full_grown = limit_for_buckets(env, half) > env_memory_limit(env);
    if (tier->full_grown) return;
    resize(env, tier, 2 * half);
    struct doubling doubling = {tier->buckets, half, half < DOUBLED_AT_ONCE ? half : DOUBLED_AT_ONCE, shift};
    size_t tasks = (half + DOUBLED_AT_ONCE - 1) / DOUBLED_AT_ONCE;
    for (size_t task = 0; !pool && task < tasks; task++) double_share(&doubling, task);
    if (!pool) return;
    pool_open(pool, double_share, &doubling, (uint32_t)tasks);
    pool_finish(pool);
}

void transpositions_grow(struct env *env, struct transpositions *table, bool tiny, struct pool *pool) {
    for (size_t i = 0; i < TIERS; i++) {
        struct tier *tier = &table->tiers[i];
        if (!tier->block) resize(env, tier, tiny ? TINY_BUCKETS : FIRST_BUCKETS);
        tier->full_grown = tiny;
        if (tier_is_crowded(tier)) double_tier(env, tier, table->shift, pool);
    }
}

void transpositions_reserve(struct env *env, struct transpositions *table, const uint64_t buckets[TIERS]) {
    transpositions_grow(env, table, false, NULL);
    for (size_t i = 0; i < TIERS; i++)
        while (table->tiers[i].mask + 1 < buckets[i] && !table->tiers[i].full_grown)
            double_tier(env, &table->tiers[i], table->shift, NULL);
}

void transpositions_keep(struct transpositions *table, const bool frames[UINT16_MAX + 1]) {
    for (struct tier *tier = table->tiers; tier < table->tiers + TIERS; tier++)
        for (size_t i = 0; tier->block && i < (tier->mask + 1) * BUCKET_SLOTS; i++) {
            struct bucket *bucket = &tier->buckets[i / BUCKET_SLOTS];
            uint32_t tag = SHARED(bucket->tags[i % BUCKET_SLOTS]);
            if (frames[tag >> 16]) continue;
            tier->used -= (tag & EXACT) != 0;
            put(bucket, i % BUCKET_SLOTS, 0, 0, 0);
        }
}

void transpositions_clear(struct env *env, struct transpositions *table) {
    for (size_t i = 0; i < TIERS; i++) env_free(env, table->tiers[i].block);
    *table = (struct transpositions){.shift = table->shift};
}
