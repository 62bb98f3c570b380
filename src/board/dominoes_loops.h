/* Listing a packed shape's options. Each stage goes over all the options before the next begins, with no
 * branch on what any one of them is like. The including file also defines chosen(), which moves some lanes to
 * the front. */
#include "board/dominoes_tall.h"
#include "board/transpositions.h"

enum {
    MOST_MOVES = 3 * 64,
    MOST_PARTS = 2 * MOST_MOVES + 8, /* past which a part may be left unsplit */
    FIRST_MOVES = 16,                /* are tried before the rest, since most questions end at one of them */
    ROOM = MOST_PARTS + 4 * 8,
    OPEN = 256
};

/* The parts of some options. The first part of each has the option's own index, and the others follow. */
struct batch {
    _Alignas(64) uint64_t cells[ROOM], hubs[ROOM], traits[ROOM], hashes[ROOM], buckets[ROOM], owners[ROOM],
        bulks[ROOM];
    uint64_t tallies[MOST_MOVES + LANES]; /* the xor of the valued parts, and OPEN for each other */
    knowledge known[ROOM];
    size_t moves, padded, parts;
};

INLINE void weigh_parts(struct batch *batch, struct frame frame) {
    for (size_t i = 0; i < batch->parts; i += LANES)
        store(batch->bulks + i,
              bulk_of((struct boards){load(batch->cells + i), load(batch->hubs + i)}, frame));
}

INLINE const struct bucket *bucket_at(const struct batch *batch, size_t part) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): lanes are words
    return (const struct bucket *)(uintptr_t)batch->buckets[part];
}

INLINE struct shape shape_at(const struct batch *batch, size_t part, struct frame frame) {
    return packed_shape(batch->cells[part], batch->hubs[part], batch->traits[part], batch->bulks[part],
                        frame);
}

/* What a piece leaves from each of these starts. It writes eight at a time, to spare branches. */
INLINE uint64_t *lay_pieces(uint64_t *next, uint64_t cells, uint64_t starts, uint64_t piece) {
    uint64_t *end = next + word_count(starts);
    do {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++, starts &= starts - 1) *next++ = cells ^ (starts & -starts) * piece;
    } while (starts);
    return end;
}

INLINE size_t make_moves(uint64_t *boards, const struct shape *shape, struct frame frame) {
    uint64_t cells = shape->low, *next = lay_pieces(boards, cells, shape->high, 1);
    next = lay_pieces(next, cells, cells & WEST(cells), 3);
    next = lay_pieces(next, cells, cells & cells >> frame.width, 1 + ((uint64_t)1 << frame.width));
    store(next, ALL(0));
    return (size_t)(next - boards);
}

/* Keeps a component in each of these places. What is left beside it joins the end of the list. */
INLINE void split_pair(struct batch *batch, size_t first, size_t end, uint64_t upper_half,
                       struct frame frame) {
    size_t places[PAIR] = {first, first + LANES < end ? first + LANES : first};
    struct flood floods[PAIR] = {flood_of(load(batch->cells + places[0]), upper_half, frame),
                                 flood_of(load(batch->cells + places[1]), upper_half, frame)};
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) advance(floods, frame);
    do {
        advance(floods, frame);
        advance(floods, frame);
    } while (advance(floods, frame));
#pragma GCC unroll 2
    for (size_t i = 0; i < PAIR; i++) {
        if (first + i * LANES >= end) break;
        lanes rests = floods[i].cells ^ floods[i].found;
        unsigned split = any(rests);
        store(batch->cells + places[i], floods[i].found);
        store(batch->hubs + batch->parts, chosen(load(batch->hubs + places[i]), split));
        store(batch->owners + batch->parts, chosen(load(batch->owners + places[i]), split));
        store(batch->cells + batch->parts, chosen(rests, split));
        batch->parts += word_count(split);
    }
    store(batch->cells + batch->parts, ALL(0));
}

/* A rest is seldom in pieces itself. One that hides that behind a hole is split after the next move. */
INLINE void split_parts(struct batch *batch, const uint64_t *boards, const struct shape *shape,
                        struct frame frame) {
    uint64_t upper_half = UINT64_MAX << (63 - __builtin_clzll(shape->low)) / 2;
    static const uint64_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    size_t end = batch->parts = batch->padded = (batch->moves + LANES - 1) / LANES * LANES;
    for (size_t i = 0; i < end; i += LANES) {
        lanes sum;
        struct boards left = trimmed((struct boards){load(boards + i), ALL(shape->high)}, frame, &sum);
        store(batch->cells + i, left.cells);
        store(batch->hubs + i, left.hubs);
        store(batch->owners + i, load(lane_numbers) + i);
        store(batch->tallies + i, sum);
    }
    for (size_t i = 0; i < end; i += (size_t)PAIR * LANES) split_pair(batch, i, end, upper_half, frame);
    for (size_t i = end; i < batch->parts && batch->parts <= MOST_PARTS;) {
        size_t had = batch->parts;
        bool apart = any((lanes)(euler(load(batch->cells + i), frame) + 64 > 65));
        if (apart) split_pair(batch, i, i + 1, upper_half, frame);
        if (!apart || had >= i + LANES) i += LANES;
    }
}

/* Their buckets are sent for at once. */
INLINE void make_keys(struct batch *batch, const struct transpositions *table, struct frame frame) {
    const struct tier *small = &table->tiers[TIER_SMALL], *large = &table->tiers[TIER_LARGE];
    for (size_t i = 0; i < batch->parts; i += LANES) {
        lanes cells = load(batch->cells + i), traits;
        struct boards least =
            least_image((struct boards){cells, load(batch->hubs + i) & cells}, frame, &traits);
        lanes salted = least.cells ^ SALT(least.hubs, FIRST_PACKED - 1 + frame.width),
              product = FOLD(salted) * HASH_FACTOR, hash = FOLD(product), place = hash >> table->shift;
        store(batch->cells + i, least.cells);
        store(batch->hubs + i, least.hubs);
        store(batch->traits + i, traits);
        store(batch->hashes + i, hash);
        store(batch->buckets + i,
              CHOOSE((traits & UINT8_MAX) > SMALL_SIZE,
                     (uintptr_t)large->buckets + (place & large->mask) * sizeof(struct bucket),
                     (uintptr_t)small->buckets + (place & small->mask) * sizeof(struct bucket)));
        for (size_t lane = 0; lane < LANES; lane++) __builtin_prefetch(bucket_at(batch, i + lane));
    }
}

INLINE void look_up_part(struct batch *batch, size_t part, struct frame frame) {
    batch->known[part] = bucket_known(bucket_at(batch, part), batch->hashes[part], batch->hubs[part],
                                      (uint32_t)(FIRST_PACKED - 1 + frame.width)) |
                         (knowledge)(batch->traits[part] >> 1 & EXACT);
}

/* Returns the values of the options whose parts are all valued. */
INLINE uint64_t look_up(struct batch *batch, struct frame frame) {
    uint64_t values = 0;
    for (size_t i = batch->padded; i < batch->parts; i++) look_up_part(batch, i, frame);
    for (size_t i = 0; i < batch->moves; i++) look_up_part(batch, i, frame);
    for (size_t i = batch->padded; i < batch->parts; i++) {
        uint64_t *tally = &batch->tallies[batch->owners[i]], known = batch->known[i], exact = known / EXACT;
        *tally = (*tally ^ (known & -exact & UINT8_MAX)) + (1 - exact) * OPEN;
    }
    for (size_t i = 0; i < batch->moves; i++) {
        uint64_t known = batch->known[i], exact = known / EXACT,
                 tally = batch->tallies[i] =
                     (batch->tallies[i] ^ (known & -exact & UINT8_MAX)) + (1 - exact) * OPEN;
        values |= (uint64_t)(tally < OPEN) << tally % 64;
    }
    return values;
}

INLINE void write_options(const struct batch *batch, struct frame frame, struct listing *listing) {
    struct option *options[MOST_MOVES + LANES], *option = listing->options;
    struct shape *shapes = listing->shapes;
    for (size_t i = 0; i < batch->moves; i++) {
        bool open = batch->known[i] < EXACT;
        *shapes = shape_at(batch, i, frame);
        *(options[i] = option) =
            (struct option){shapes, .count = open, (uint8_t)batch->tallies[i], batch->known[i]};
        option += batch->tallies[i] >= OPEN;
        shapes += batch->tallies[i] / OPEN;
    }

    for (size_t i = batch->padded; i < batch->parts; i++)
        if (batch->known[i] < EXACT)
            option_take(options[batch->owners[i]], shape_at(batch, i, frame), batch->known[i]);
    *listing = (struct listing){option, shapes};
}

TARGET static uint64_t list_options(const struct shape *shape, const struct transpositions *table,
                                    unsigned value, struct listing *listing) {
    struct frame frame = frame_of(shape->frame + 1U - FIRST_PACKED);
    uint64_t boards[MOST_MOVES + 8], values = 0, wanted = value < 64 ? (uint64_t)1 << value : 0;
    __builtin_prefetch(transpositions_bucket(table, shape), 1); /* for the result; another core may hold it */
    size_t moves = make_moves(boards, shape, frame);
    struct batch batch;
    for (size_t done = 0; done < moves && !(values & wanted); done += batch.moves) {
        batch.moves = moves - done > FIRST_MOVES && !done && wanted ? FIRST_MOVES : moves - done;
        split_parts(&batch, boards + done, shape, frame);
        make_keys(&batch, table, frame);
        values |= look_up(&batch, frame);
        if (values & wanted) break;
        weigh_parts(&batch, frame);
        write_options(&batch, frame, listing);
    }
    return values;
}

/* A domino by itself would be trimmed away, and stays as one hub. */
TARGET static void pack(struct shape *shape) {
    if (shape->high || shape->frame > PACKED_WIDTH ||
        shape->low >> (64 / shape->frame * shape->frame - 1) >> 1)
        return;
    struct frame frame = frame_of(shape->frame);
    lanes sum, traits;
    struct boards boards = trimmed((struct boards){ALL(shape->low), ALL(0)}, frame, &sum);
    if (sum[0] && boards.cells[0]) return;
    boards = least_image((struct boards){boards.cells | sum, boards.hubs | sum}, frame, &traits);
    *shape = packed_shape(boards.cells[0], boards.hubs[0], traits[0], bulk_of(boards, frame)[0], frame);
}
