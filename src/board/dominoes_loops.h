/* Listing a packed shape's options. Each stage goes over all the options before the next begins, with no
 * branch on what any one of them is like. The including file also defines chosen(), which moves some lanes to
 * the front. */
#include "board/dominoes_tall.h"

enum {
    MOST_MOVES = 3 * 64,
    MOST_PARTS = 2 * MOST_MOVES + 8, /* past which a part may be left unsplit */
    FIRST_MOVES = 8, /* at least, are tried before the rest, since most questions end at one of them */
    ROOM = MOST_PARTS + 4 * 8,
    OPEN = 256
};

INLINE lanes numbered_from(size_t first) {
    static const uint64_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers) + first;
}

/* The parts of some options. The first part of each has the option's own index, and the others follow. */
struct batch {
    _Alignas(64) uint64_t cells[ROOM], hubs[ROOM]; /* where they lie in the shape */
    uint64_t lows[ROOM], highs[ROOM];              /* their keys */
    uint64_t traits[ROOM], hashes[ROOM], buckets[ROOM], owners[ROOM], known[ROOM], bulks[ROOM];
    uint64_t tallies[MOST_MOVES + LANES]; /* the xor of the valued parts, and OPEN for each other */
    size_t moves, padded, parts;
    bool any_open;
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

/* An open part, which is never mirrored. */
INLINE void write_shape(struct shape *shape, const struct batch *batch, size_t part, struct frame frame) {
    *shape = (struct shape){batch->lows[part],
                            batch->highs[part],
                            (uint16_t)(FIRST_PACKED - 1 + frame.width),
                            .bulk = (uint16_t)batch->bulks[part],
                            .size = (uint8_t)batch->traits[part],
                            .cells = batch->cells[part],
                            .hubs = batch->hubs[part]};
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

INLINE uint64_t *lay_dominoes(uint64_t *next, uint64_t cells, struct killers among, struct frame frame) {
    next =
        lay_pieces(next, cells, cells & cells >> frame.width & among.down, 1 + ((uint64_t)1 << frame.width));
    return lay_pieces(next, cells, cells & WEST(cells) & among.across, 3);
}

/* Returns how many. The killers come first, and *first_moves takes in all of them. */
INLINE size_t make_moves(uint64_t *boards, const struct shape *shape, struct killers killers,
                         size_t *first_moves, struct frame frame) {
    uint64_t *next = lay_dominoes(boards, shape->cells, killers, frame);
    *first_moves =
        next - boards < FIRST_MOVES ? FIRST_MOVES : ((size_t)(next - boards) + LANES - 1) / LANES * LANES;
    next = lay_dominoes(next, shape->cells, (struct killers){~killers.across, ~killers.down}, frame);
    next = lay_pieces(next, shape->cells, shape->hubs, 1);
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
    for (size_t i = 0; i < 5; i++) advance(floods, frame);
    do advance(floods, frame);
    while (advance(floods, frame));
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
    uint64_t upper_half =
        UINT64_MAX << (63 - __builtin_clzll(shape->cells) + __builtin_ctzll(shape->cells)) / 2;
    size_t end = batch->parts = batch->padded = (batch->moves + LANES - 1) / LANES * LANES;
    for (size_t i = 0; i < end; i += LANES) {
        lanes sum;
        struct boards left = trimmed((struct boards){load(boards + i), ALL(shape->hubs)}, frame, &sum);
        store(batch->cells + i, left.cells);
        store(batch->hubs + i, left.hubs);
        store(batch->owners + i, numbered_from(i));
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
INLINE void make_keys_in(struct batch *batch, const struct transpositions *table, struct frame frame) {
    const struct tier *small = &table->tiers[TIER_SMALL], *large = &table->tiers[TIER_LARGE];
    for (size_t i = 0; i < batch->parts; i += LANES) {
        lanes cells = load(batch->cells + i), hubs = load(batch->hubs + i) & cells, traits;
        struct boards least = least_image((struct boards){cells, hubs}, frame, &traits);
        store(batch->hubs + i, hubs);
        store(batch->lows + i, least.cells);
        store(batch->highs + i, least.hubs);
        store(batch->traits + i, traits);
        lanes salted = least.cells ^ SALT(least.hubs, FIRST_PACKED - 1 + frame.width),
              product = FOLD(salted) * HASH_FACTOR, hash = FOLD(product), place = hash >> table->shift;
        store(batch->hashes + i, hash);
        store(batch->buckets + i,
              CHOOSE(LESS(ALL(SMALL_SIZE), traits & UINT8_MAX),
                     (uintptr_t)large->buckets + (place & large->mask) * sizeof(struct bucket),
                     (uintptr_t)small->buckets + (place & small->mask) * sizeof(struct bucket)));
        for (size_t lane = 0; lane < LANES; lane++) __builtin_prefetch(bucket_at(batch, i + lane));
    }
}

/* Each usual width gets a copy in which the loops over its columns are unrolled. */
TARGET static void make_keys(struct batch *batch, const struct transpositions *table, struct frame frame) {
    switch (frame.width) {
    case 3: make_keys_in(batch, table, frame_of(3)); break;
    case 4: make_keys_in(batch, table, frame_of(4)); break;
    case 5: make_keys_in(batch, table, frame_of(5)); break;
    case 6: make_keys_in(batch, table, frame_of(6)); break;
    case 7: make_keys_in(batch, table, frame_of(7)); break;
    default: make_keys_in(batch, table, frame);
    }
}

INLINE lanes tallied(lanes tallies, lanes known) {
    return CHOOSE(LESS(known, ALL(EXACT)), tallies + OPEN, tallies ^ (known & UINT8_MAX));
}

/* A mirrored part has the value 0. It is never searched, so the table says nothing else. */
INLINE void look_up_parts(struct batch *batch, struct frame frame) {
    for (size_t i = 0; i < batch->parts; i++)
        batch->known[i] = bucket_known(bucket_at(batch, i), batch->hashes[i], batch->highs[i],
                                       (uint32_t)(FIRST_PACKED - 1 + frame.width)) |
                          (batch->traits[i] & MIRRORED);
}

INLINE uint64_t joined(lanes words) {
    uint64_t all = 0;
    for (size_t lane = 0; lane < LANES; lane++) all |= words[lane];
    return all;
}

/* Returns the values of the options whose parts are all valued. */
INLINE uint64_t look_up(struct batch *batch, struct frame frame) {
    look_up_parts(batch, frame);
    for (size_t i = batch->padded; i < batch->parts; i++) {
        uint64_t *tally = &batch->tallies[batch->owners[i]], known = batch->known[i], exact = known / EXACT;
        *tally = (*tally ^ (known & -exact & UINT8_MAX)) + (1 - exact) * OPEN;
    }
    lanes values = {0}, open = {0};
    for (size_t i = 0; i < batch->moves; i += LANES) {
        lanes tallies = tallied(load(batch->tallies + i), load(batch->known + i)),
              real = LESS(numbered_from(i), ALL(batch->moves));
        open |= tallies & real;
        store(batch->tallies + i, tallies);
        values |= (LESS(tallies, ALL(OPEN)) & real & 1) << (tallies & 63);
    }
    batch->any_open = any(open / OPEN);
    return joined(values);
}

INLINE void add_killers(const struct batch *batch, const uint64_t *boards, uint64_t cells, unsigned value,
                        struct killers *killers, struct frame frame) {
    lanes across = {0}, down = {0};
    for (size_t i = 0; i < batch->moves; i += LANES) {
        lanes left = load(boards + i),
              pieces = (left ^ cells) & (lanes)(load(batch->tallies + i) == value) & (lanes)(left != 0);
        across |= pieces & pieces >> 1;
        down |= pieces & NORTH(pieces);
    }
    killers->across |= joined(across);
    killers->down |= joined(down);
}

INLINE void write_options(const struct batch *batch, struct frame frame, struct listing *listing) {
    struct option *options[MOST_MOVES + LANES], *option = listing->options;
    struct shape *shapes = listing->shapes;
    for (size_t i = 0; i < batch->moves; i++) {
        bool open = batch->known[i] < EXACT;
        write_shape(shapes, batch, i, frame);
        *(options[i] = option) =
            (struct option){shapes, .count = open, (uint8_t)batch->tallies[i], batch->known[i] & (EXACT - 1)};
        option += batch->tallies[i] >= OPEN;
        shapes += batch->tallies[i] / OPEN;
    }

    *listing = (struct listing){option, shapes};
    for (size_t i = batch->padded; i < batch->parts; i++) {
        if (batch->known[i] >= EXACT) continue;
        option = options[batch->owners[i]];
        write_shape(option->parts + option->count, batch, i, frame);
        option_take(option, option->parts[option->count], (knowledge)batch->known[i]);
    }
}

TARGET static uint64_t list_options(const struct shape *shape, const struct transpositions *table,
                                    unsigned value, struct killers *killers, struct listing *listing) {
    struct frame frame = frame_of(shape->frame + 1U - FIRST_PACKED);
    uint64_t boards[MOST_MOVES + 8], values = 0, wanted = value < 64 ? (uint64_t)1 << value : 0;
    __builtin_prefetch(transpositions_bucket(table, shape), 1); /* for the result; another core may hold it */
    size_t first_moves, moves = make_moves(boards, shape, *killers, &first_moves, frame);
    struct batch batches[2], *batch = batches;
    for (size_t done = 0; done < moves; done += batch++->moves) {
        batch->moves = moves > first_moves && !done && wanted ? first_moves : moves - done;
        split_parts(batch, boards + done, shape, frame);
        make_keys(batch, table, frame);
        values |= look_up(batch, frame);
        if (!(values & wanted)) continue;
        add_killers(batch, boards + done, shape->cells, value, killers, frame);
        return values;
    }
    for (struct batch *each = batches; each < batch; each++) {
        if (!each->any_open) continue;
        weigh_parts(each, frame);
        write_options(each, frame, listing);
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
