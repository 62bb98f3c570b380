/* A board's checkpoint is its transposition table, from which a search soon finds its way back. The file has
 * a header, the boards of the loose frames, each tier's buckets as they lie in memory, and a checksum. A
 * change to the meaning of a key, to the hash or to the bucket is a new version. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "board/searcher.h"
#include "engine/engine.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { VERSION = 2, CHUNK_BUCKETS = 1 << 10, SAVING_SHARE = 20 };

static const char magic[8] = "nimberBC";

struct header {
    char magic[8], game[32];
    uint64_t version, buckets[TIERS], boards;
};

static struct header header_of(const struct searcher *searcher) {
    struct header header = {.version = VERSION, .boards = frames_worth_keeping(searcher)};
    const struct piece_rule *rule = rule_of_regions(searcher->game);
    int64_t side = side_of_regions(searcher->game);
    memcpy(header.magic, magic, sizeof magic);
    (void)snprintf(header.game, sizeof header.game, side > 1 ? "%s:%lld" : "%s", rule->name, (long long)side);
    for (size_t i = 0; i < TIERS; i++) header.buckets[i] = searcher->search.table.tiers[i].mask + 1;
    return header;
}

static uint64_t buckets_in(const struct header *header) {
    return header->buckets[TIER_SMALL] + header->buckets[TIER_LARGE];
}

struct reading {
    struct env *env;
    const char *path;
    uint64_t stamp, offset;
    XXH3_state_t *sum;
};

/* Pieces of two files must never be mixed, for a frame would then stand for the wrong board. */
static void read_on(struct reading *reading, void *bytes, size_t size) {
    file_read_at(reading->env, reading->path, reading->offset, &(struct span){bytes, size}, 1);
    if (file_stamp(reading->env, reading->path) != reading->stamp)
        env_fail(reading->env, NIMBER_SYSTEM, _("%s changed while it was being read"),
                 text_abridge(reading->env, reading->path));
    XXH3_64bits_update(reading->sum, bytes, size);
    reading->offset += size;
}

/* The file's frames become the searcher's own. What stands for none of its boards is left out. */
static void learn_buckets(struct searcher *searcher, const struct bucket *buckets, size_t count,
                          const uint16_t *frames) {
    for (size_t i = 0; i < count * BUCKET_SLOTS; i++) {
        struct known_shape entry = bucket_entry(&buckets[i / BUCKET_SLOTS], i % BUCKET_SLOTS);
        if (entry.shape.frame >= FIRST_LOOSE && !(frames && (entry.shape.frame = frames[entry.shape.frame])))
            continue;
        transpositions_learn(&searcher->search.table, entry);
    }
}

/* A chunk at a time, so that a file may be larger than the memory. Returns the checksum of what it read. */
static uint64_t read_through(struct searcher *searcher, struct reading reading, struct header header,
                             bool learning) {
    struct env *env = searcher->game->env;
    struct mark mark = arena_mark(&env->scratch);
    struct bucket *chunk = arena_lines(&env->scratch, CHUNK_BUCKETS, sizeof *chunk);
    uint16_t *frames =
        learning && header.boards ? arena_array(&env->scratch, UINT16_MAX + 1, sizeof *frames) : NULL;
    reading.offset = sizeof header;
    XXH3_state_t sum;
    XXH3_64bits_reset(reading.sum = &sum);
    XXH3_64bits_update(&sum, &header, sizeof header);
    for (uint64_t i = 0; i < header.boards; i++) {
        struct loose_board board;
        read_on(&reading, &board, sizeof board);
        if (frames) frames[(uint16_t)board.frame] = frame_of(searcher, &board, true);
    }
    if (learning) transpositions_reserve(env, &searcher->search.table, header.buckets);
    for (uint64_t left = buckets_in(&header), count; left; left -= count) {
        count = left < CHUNK_BUCKETS ? left : CHUNK_BUCKETS;
        read_on(&reading, chunk, size_clamp(count * sizeof *chunk));
        if (learning) learn_buckets(searcher, chunk, size_clamp(count), frames);
        if (!searcher->path) env_tick(env, size_clamp(8 * count)); /* a save must go on past any limit */
    }
    arena_release(&env->scratch, mark);
    return XXH3_64bits_digest(&sum);
}

/* A smaller table forgets, and the next save would make that final. So only the user may choose one. */
static void require_room(struct env *env, const char *path, uint64_t buckets, uint64_t had) {
    uint64_t needed = limit_for_buckets(env, buckets > had ? buckets - had : 0);
    if (env->memory_limit_given || buckets <= had || needed <= env_memory_limit(env)) return;
    file_refuse(
        env, path,
        format(
            env,
            _("needs a memory limit of %llu MiB (or a lower one of your own choice, to forget a part of it)"),
            (unsigned long long)(needed >> 20) + 2));
}

static void read_file(struct searcher *searcher, struct reading reading) {
    struct env *env = reading.env;
    const char *path = reading.path;
    uint64_t size = file_size(env, path), sum;
    struct header header = {0}, own = header_of(searcher);
    file_read(env, path, &(struct span){&header, size < sizeof header ? size_clamp(size) : sizeof header}, 1);
    if (memcmp(header.magic, magic, sizeof magic) != 0)
        file_refuse(env, path, _("is not a board's checkpoint"));
    if (header.version != VERSION) file_refuse(env, path, _("is damaged or from another version of nimber"));
    if (header.buckets[TIER_SMALL] > size || header.buckets[TIER_LARGE] > size || header.boards > size ||
        size != sizeof header + header.boards * sizeof(struct loose_board) +
                    buckets_in(&header) * sizeof(struct bucket) + sizeof sum)
        file_refuse(env, path, _("is a damaged checkpoint: its length is wrong"));
    require_room(env, path, buckets_in(&header), buckets_in(&own));
    file_read_at(env, path, size - sizeof sum, &(struct span){&sum, sizeof sum}, 1);
    if (sum != read_through(searcher, reading, header, false))
        file_refuse(env, path, _("is a damaged checkpoint: its checksum is wrong"));
    header.game[sizeof header.game - 1] = '\0';
    if (strcmp(header.game, own.game) != 0)
        file_refuse(env, path,
                    format(env, _("is a checkpoint of %.60s, not of %.60s"), header.game, own.game));
    read_through(searcher, reading, header, true);
}

/* False if another run has saved meanwhile. During a save, a refusal is no fault of the position. */
static bool try_to_read(struct searcher *searcher, struct reading reading) {
    struct env *env = reading.env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        struct failure failure = env->failure;
        if (searcher->path && failure.status == NIMBER_BAD_INPUT) failure.status = NIMBER_SYSTEM;
        if (failure.status != NIMBER_CANCELLED && file_stamp_if_filled(env, reading.path) != reading.stamp)
            return false;
        env_raise(env, &failure);
    }
    read_file(searcher, reading);
    attempt_end(&attempt);
    return true;
}

/* Adds what the file holds to the table, unless that has been done. */
static void take_in_file(struct searcher *searcher, const char *path) {
    struct env *env = searcher->game->env;
    for (uint64_t stamp; (stamp = file_stamp_if_filled(env, path)) && stamp != searcher->stamp;)
        if (try_to_read(searcher, (struct reading){env, path, .stamp = stamp})) searcher->stamp = stamp;
}

static void write_file(struct searcher *searcher) {
    struct env *env = searcher->game->env;
    struct header header = header_of(searcher);
    const struct tier *tiers = searcher->search.table.tiers;
    uint64_t sum;
    struct span spans[] = {
        {&header, sizeof header},
        {searcher->frames.at, size_clamp(header.boards * sizeof *searcher->frames.at)},
        {tiers[TIER_SMALL].buckets, size_clamp(header.buckets[TIER_SMALL] * sizeof(struct bucket))},
        {tiers[TIER_LARGE].buckets, size_clamp(header.buckets[TIER_LARGE] * sizeof(struct bucket))},
        {&sum, sizeof sum}};
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (size_t i = 0; i + 1 < COUNT_OF(spans); i++)
        XXH3_64bits_update(&state, spans[i].bytes, spans[i].size);
    sum = XXH3_64bits_digest(&state);
    file_write(env, searcher->path, spans, COUNT_OF(spans));
    searcher->stamp = file_stamp_if_filled(env, searcher->path);
}

void searcher_save(struct searcher *searcher) {
    if (!searcher->path) return;
    uint64_t start = clock_nanoseconds(), every = *searcher->game->engine->save_every;
    if (searcher->saved != searcher->search.searched) {
        take_in_file(searcher, searcher->path);
        write_file(searcher);
        searcher->saved = searcher->search.searched;
    }
    uint64_t now = clock_nanoseconds(), pause = SAVING_SHARE * (now - start);
    if (searcher->save_at != UINT64_MAX) searcher->save_at = now + (pause > every ? pause : every);
}

nimber_status boards_save(struct engine *engine) {
    if (!engine->checkpointed) return NIMBER_OK;
    GUARDED(engine->env, searcher_save(engine->checkpointed));
}

void searcher_close(struct searcher *searcher) {
    if (!searcher || !searcher->path) return;
    struct engine *engine = searcher->game->engine;
    struct failure failure = engine->env->failure;
    boards_save(engine);
    engine->env->failure = failure;
    env_free(engine->env, searcher->path);
    searcher->path = NULL;
    searcher->stamp = searcher->saved = 0;
    engine->checkpointed = NULL;
}

void searcher_load(struct searcher *searcher) {
    struct engine *engine = searcher->game->engine;
    struct env *env = engine->env;
    const char *path = *engine->board_checkpoint;
    if (searcher->path && path && strcmp(searcher->path, path) == 0) return;
    searcher_close(engine->checkpointed);
    if (!path) return;
    take_in_file(searcher, path);
    file_require_writable(env, path);
    searcher->path = memcpy(env_alloc(env, strlen(path) + 1), path, strlen(path) + 1);
    searcher->save_at = file_is_stream(env, path) ? UINT64_MAX : clock_nanoseconds() + *engine->save_every;
    searcher->epoch = 0; /* other machines lack what was read */
    engine->checkpointed = searcher;
}
