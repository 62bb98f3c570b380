/* A board's checkpoint is its transposition table, from which a search soon finds its way back. The file has
 * a header, each tier's buckets as they lie in memory, and a checksum. A change to the meaning of a key, to
 * the hash or to the bucket is a new version. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "board/searcher.h"
#include "engine/engine.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { VERSION = 1, CHUNK_BUCKETS = 1 << 10, SAVING_SHARE = 20 };

static const char magic[8] = "nimberBC";

struct header {
    char magic[8], game[32];
    uint64_t version, buckets[TIERS];
    struct loose_board loose;
};

static struct header header_of(const struct searcher *searcher) {
    struct header header = {.version = VERSION, .loose = searcher->loose};
    const struct piece_rule *rule = rule_of_regions(searcher->game);
    int64_t side = side_of_regions(searcher->game);
    memcpy(header.magic, magic, sizeof magic);
    (void)snprintf(header.game, sizeof header.game, side > 1 ? "%s:%lld" : "%s", rule->name, (long long)side);
    for (size_t i = 0; i < TIERS; i++) header.buckets[i] = searcher->search.table.tiers[i].mask + 1;
    return header;
}

/* Reads the buckets a chunk at a time, so that a file may be larger than the memory. They go into the table,
 * if one is given. Returns whether the checksum is right. */
static bool read_buckets(struct env *env, const char *path, const struct header *header,
                         struct transpositions *table) {
    struct mark mark = arena_mark(&env->scratch);
    struct bucket *chunk = arena_lines(&env->scratch, CHUNK_BUCKETS, sizeof *chunk);
    uint64_t offset = sizeof *header, sum;
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    XXH3_64bits_update(&state, header, sizeof *header);
    for (uint64_t left = header->buckets[TIER_SMALL] + header->buckets[TIER_LARGE], count; left;
         left -= count) {
        count = left < CHUNK_BUCKETS ? left : CHUNK_BUCKETS;
        file_read_at(env, path, offset, &(struct span){chunk, size_clamp(count * sizeof *chunk)}, 1);
        XXH3_64bits_update(&state, chunk, size_clamp(count * sizeof *chunk));
        offset += count * sizeof *chunk;
        for (size_t i = 0; table && i < count * BUCKET_SLOTS; i++)
            transpositions_learn(table, bucket_entry(&chunk[i / BUCKET_SLOTS], i % BUCKET_SLOTS));
        env_tick(env, size_clamp(8 * count));
    }
    arena_release(&env->scratch, mark);
    file_read_at(env, path, offset, &(struct span){&sum, sizeof sum}, 1);
    return sum == XXH3_64bits_digest(&state);
}

/* A smaller table forgets, and the next save would make that final. So only the user may choose one. */
static void require_room(struct env *env, const char *path, uint64_t buckets) {
    uint64_t needed = limit_for_buckets(env, buckets);
    if (env->memory_limit_given || needed <= env_memory_limit(env)) return;
    file_refuse(env, path,
                format(env,
                       _("is too large for the default memory limit (set %llu MiB to keep all of it, or less "
                         "to forget a part)"),
                       (unsigned long long)(needed >> 20) + 2));
}

static void read_file(struct searcher *searcher, const char *path, uint64_t size) {
    struct env *env = searcher->game->env;
    struct header header = {0}, own = header_of(searcher);
    file_read(env, path, &(struct span){&header, size < sizeof header ? size_clamp(size) : sizeof header}, 1);
    if (memcmp(header.magic, magic, sizeof magic) != 0)
        file_refuse(env, path, _("is not a board's checkpoint"));
    if (header.version > VERSION) file_refuse(env, path, _("is damaged or from a later version of nimber"));
    uint64_t small = header.buckets[TIER_SMALL], large = header.buckets[TIER_LARGE];
    if (small > size || large > size ||
        size != sizeof header + (small + large) * sizeof(struct bucket) + sizeof(uint64_t))
        file_refuse(env, path, _("is a damaged checkpoint: its length is wrong"));
    require_room(env, path, small + large);
    if (!read_buckets(env, path, &header, NULL))
        file_refuse(env, path, _("is a damaged checkpoint: its checksum is wrong"));
    header.game[sizeof header.game - 1] = '\0';
    if (strcmp(header.game, own.game) != 0)
        file_refuse(env, path,
                    format(env, _("is a checkpoint of %.60s, not of %.60s"), header.game, own.game));
    searcher_clear(searcher);
    searcher->loose = header.loose;
    transpositions_reserve(env, &searcher->search.table, header.buckets);
    read_buckets(env, path, &header, &searcher->search.table);
}

void searcher_load(struct searcher *searcher) {
    const struct engine *engine = searcher->game->engine;
    struct env *env = engine->env;
    const char *path = *engine->board_checkpoint;
    if (searcher->path && path && strcmp(searcher->path, path) == 0) return;
    env_free(env, searcher->path);
    searcher->path = NULL;
    if (!path) return;
    bool stream = file_is_stream(env, path);
    if (!stream && file_size(env, path)) read_file(searcher, path, file_size(env, path));
    file_require_writable(env, path);
    searcher->path = memcpy(env_alloc(env, strlen(path) + 1), path, strlen(path) + 1);
    searcher->save_at = stream ? UINT64_MAX : clock_nanoseconds() + *engine->save_every;
}

void searcher_save(struct searcher *searcher) {
    if (!searcher->path) return;
    uint64_t start = clock_nanoseconds(), every = *searcher->game->engine->save_every;
    if (searcher->saved != searcher->search.searched) {
        struct header header = header_of(searcher);
        const struct tier *tiers = searcher->search.table.tiers;
        uint64_t sum;
        struct span spans[] = {
            {&header, sizeof header},
            {tiers[TIER_SMALL].buckets, size_clamp(header.buckets[TIER_SMALL] * sizeof(struct bucket))},
            {tiers[TIER_LARGE].buckets, size_clamp(header.buckets[TIER_LARGE] * sizeof(struct bucket))},
            {&sum, sizeof sum}};
        XXH3_state_t state;
        XXH3_64bits_reset(&state);
        for (size_t i = 0; i + 1 < COUNT_OF(spans); i++)
            XXH3_64bits_update(&state, spans[i].bytes, spans[i].size);
        sum = XXH3_64bits_digest(&state);
        file_write(searcher->game->env, searcher->path, spans, COUNT_OF(spans));
        searcher->saved = searcher->search.searched;
    }
    uint64_t now = clock_nanoseconds(), pause = SAVING_SHARE * (now - start);
    if (searcher->save_at != UINT64_MAX) searcher->save_at = now + (pause > every ? pause : every);
}
