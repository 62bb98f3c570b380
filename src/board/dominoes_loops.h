/* The loops that every instruction set shares. The including file defines TARGET, LANES and the type `lanes`;
 * and for each lane count() of its bits and reversed() of their order; and any() for whether a lane is not 0.
 *
 * The cell below bit i is bit i + width, and an option's parts keep their shape's width. Each stage goes over
 * all the options before the next begins, with no branch on what any one of them is like. */
#include <string.h>

#include "board/dominoes.h"
#include "board/transpositions.h"

enum {
    MOST_MOVES = 3 * 64,
    MOST_PARTS = 2 * MOST_MOVES + 8, /* past which a part may be left unsplit */
    FIRST_MOVES = 16,                /* are tried before the rest, since most questions end at one of them */
    TURNED_SIZE = 13,                /* shapes no larger are so few that each image may have its own entry */
    ROOM = MOST_PARTS + 2 * 8,
    OPEN = 256,
    MIRRORED_BIT = 16
};

struct frame {
    uint64_t width, first_column, inverse; /* of the width, times 2^9 */
};

struct boards {
    lanes cells, hubs;
};

/* The parts of some options. The first part of each has the option's own index, and the others follow. */
struct batch {
    _Alignas(64) uint64_t cells[ROOM], hubs[ROOM], traits[ROOM], hashes[ROOM], buckets[ROOM];
    uint64_t tallies[MOST_MOVES + LANES]; /* the xor of the valued parts, and OPEN for each other */
    knowledge known[ROOM];
    uint8_t owners[ROOM];
    size_t moves, padded, parts;
};

#define INLINE TARGET static inline __attribute__((always_inline))
#define ALL(word) ((lanes){0} + (word))
#define CHOOSE(where, these, others) (((these) & (lanes)(where)) | ((others) & ~(lanes)(where)))
#define EAST(cells) ((cells) << 1 & ~frame.first_column)
#define WEST(cells) (((cells) & ~frame.first_column) >> 1)
#define NORTH(cells) ((cells) >> ALL(frame.width))
#define SOUTH(cells) ((cells) << ALL(frame.width))
#define AROUND(cells) (NORTH(cells) | SOUTH(cells) | EAST(cells) | WEST(cells))

INLINE struct frame frame_of(unsigned width) {
    static const uint64_t first_columns[PACKED_WIDTH] = {
        0xFFFFFFFFFFFFFFFF, 0x5555555555555555, 0x9249249249249249, 0x1111111111111111,
        0x1084210842108421, 0x1041041041041041, 0x8102040810204081, 0x0101010101010101};
    return (struct frame){width, first_columns[width - 1], (1U << 9) / width + 1};
}

INLINE lanes load(const uint64_t *at) {
    lanes words;
    memcpy(&words, at, sizeof words);
    return words;
}

INLINE void store(uint64_t *at, lanes words) { memcpy(at, &words, sizeof words); }

INLINE lanes first_bit(lanes words) { return count(~words & (words - 1)); }

/* As in cram.c. A leaf makes its neighbour a hub; of two that are alone, the first stays as one. Then cells
 * go that touch only hubs, and so do hubs that touch nothing, each of which adds 1 to the sum. */
INLINE struct boards trimmed(struct boards boards, struct frame frame, lanes *sum) {
    lanes cells = boards.cells, above = SOUTH(cells), below = NORTH(cells), left = EAST(cells),
          right = WEST(cells),
          leaves = cells & ~boards.hubs & (above ^ below ^ left ^ right) & ((above | below) ^ (left | right));
    leaves &= ~(NORTH(leaves) | WEST(leaves));
    lanes hubs = (boards.hubs | AROUND(leaves)) & cells, plain = cells & ~hubs;
    cells = hubs | (plain & AROUND(plain));
    lanes alone = cells & ~AROUND(cells);
    *sum = count(alone) & 1;
    return (struct boards){cells ^ alone, hubs ^ alone};
}

/* The component of a cell near the middle, from where the flood has least far to go. */
INLINE lanes component(lanes cells, uint64_t upper_half, struct frame frame) {
    lanes upper = cells & upper_half, found = CHOOSE(upper == 0, cells, upper), before;
    found &= -found;
    for (size_t i = 0; i < 3; i++) found = (found | AROUND(found)) & cells;
    do {
        found = (found | AROUND(found)) & cells;
        before = found = (found | AROUND(found)) & cells;
        found = (found | AROUND(found)) & cells;
    } while (any(found ^ before));
    return found;
}

INLINE struct boards lesser(struct boards a, struct boards b) {
    lanes first = (lanes)(a.cells < b.cells) | ((lanes)(a.cells == b.cells) & (lanes)(a.hubs < b.hubs));
    return (struct boards){CHOOSE(first, a.cells, b.cells), CHOOSE(first, a.hubs, b.hubs)};
}

INLINE struct boards turned(struct boards boards, lanes spare) {
    return (struct boards){reversed(boards.cells) >> spare, reversed(boards.hubs) >> spare};
}

/* Of a box in the corner and its flips. So many bits are spare after its last cell. */
INLINE struct boards least_flip(struct boards boards, struct frame frame, lanes columns, lanes spare) {
    uint64_t middle = frame.width % 2 ? frame.first_column << frame.width / 2 : 0;
    struct boards flipped = {boards.cells & middle, boards.hubs & middle};
    for (uint64_t i = 0; i < frame.width / 2; i++) {
        lanes gap = ALL(frame.width - 1 - 2 * i), column = ALL(frame.first_column << i);
        flipped.cells |= (boards.cells & column) << gap | (boards.cells >> gap & column);
        flipped.hubs |= (boards.hubs & column) << gap | (boards.hubs >> gap & column);
    }
    flipped.cells >>= frame.width - columns;
    flipped.hubs >>= frame.width - columns;
    return lesser(lesser(boards, turned(boards, spare)), lesser(flipped, turned(flipped, spare)));
}

/* Of a box no higher than the width. Each diagonal goes as far the other way. */
INLINE struct boards transposed(struct boards boards, struct frame frame) {
    uint64_t diagonal = 0;
    for (uint64_t i = 0; i < frame.width; i++) diagonal |= (uint64_t)1 << i * (frame.width + 1);
    struct boards image = {boards.cells & diagonal, boards.hubs & diagonal};
    for (uint64_t i = 1; i < frame.width; i++) {
        lanes gap = ALL(i * (frame.width - 1));
        diagonal = WEST(diagonal); /* now i below the main one */
        image.cells |= (boards.cells & diagonal) >> gap | (boards.cells << gap & diagonal);
        image.hubs |= (boards.hubs & diagonal) >> gap | (boards.hubs << gap & diagonal);
    }
    return image;
}

/* Both are small. */
INLINE lanes times(lanes numbers, uint64_t factor) {
    typedef uint16_t quarters __attribute__((vector_size(sizeof(lanes))));
    return (lanes)((quarters)numbers * (quarters)ALL(factor));
}

INLINE lanes row_of(lanes bit, struct frame frame) { return times(bit, frame.inverse) >> 9; }

/* The least image. Its traits are a byte of size, a byte of moves, and whether it is mirrored. */
INLINE struct boards least_image(struct boards boards, struct frame frame, lanes *traits) {
    lanes cells = boards.cells, hubs = count(boards.hubs), size = count(cells) + hubs,
          moves = count(cells & NORTH(cells)) + count(cells & WEST(cells)) + hubs;
    cells |= (lanes)(cells == 0) & 1;
    lanes used = cells, top = times(row_of(first_bit(cells), frame), frame.width);
    for (uint64_t shift = frame.width; shift < 64; shift *= 2) used |= used >> ALL(shift);
    used &= (1U << frame.width) - 1;
    lanes corner = top + first_bit(used), columns = 64 - first_bit(reversed(used)) - first_bit(used);
    boards = (struct boards){cells >> corner, boards.hubs >> corner};
    lanes last_row = row_of(63 - first_bit(reversed(boards.cells)), frame),
          spare = 64 - times(last_row, frame.width) - columns;
    /* A domino meets its image only on a central cell, or on the two that a half turn exchanges. */
    struct boards half_turn = turned(boards, spare);
    lanes centre = times((last_row + 1) >> 1, frame.width) + (columns >> 1),
          meets = (half_turn.cells ^ boards.cells) | (half_turn.hubs ^ boards.hubs) |
                  (boards.cells >> centre & (columns | ~last_row) & 1);
    *traits = size | moves << 8 | (((lanes)(meets == 0) | (lanes)(moves == 0)) & 1U << MIRRORED_BIT);
    struct boards least = least_flip(boards, frame, columns, spare);
    lanes squat = (lanes)(last_row < columns) & (lanes)(size > TURNED_SIZE);
    if (!any(squat)) return least;
    struct boards other = least_flip(transposed(boards, frame), frame, (last_row & squat) + 1,
                                     63 - times(columns - 1, frame.width) - (last_row & squat)),
                  both = lesser(least, other);
    lanes square = (lanes)(last_row + 1 == columns);
    return (struct boards){CHOOSE(squat, CHOOSE(square, both.cells, other.cells), least.cells),
                           CHOOSE(squat, CHOOSE(square, both.hubs, other.hubs), least.hubs)};
}

INLINE const struct bucket *bucket_at(const struct batch *batch, size_t part) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): lanes are words
    return (const struct bucket *)(uintptr_t)batch->buckets[part];
}

INLINE struct shape shape_at(const struct batch *batch, size_t part, struct frame frame) {
    uint64_t traits = batch->traits[part];
    return (struct shape){batch->cells[part],
                          batch->hubs[part],
                          (uint16_t)(FIRST_PACKED - 1 + frame.width),
                          (uint8_t)(traits >> 8),
                          (uint8_t)traits,
                          traits >> MIRRORED_BIT,
                          false};
}

INLINE size_t make_moves(uint64_t *boards, const struct shape *shape, struct frame frame) {
    uint64_t cells = shape->low, *next = boards;
    for (uint64_t hubs = shape->high; hubs; hubs &= hubs - 1) *next++ = cells ^ (hubs & -hubs);
    for (uint64_t starts = cells & WEST(cells); starts; starts &= starts - 1)
        *next++ = cells ^ (starts & -starts) * 3;
    for (uint64_t starts = cells & cells >> frame.width; starts; starts &= starts - 1)
        *next++ = cells ^ (starts & -starts) ^ (starts & -starts) << frame.width;
    store(next, ALL(next == boards ? 0 : *boards));
    return (size_t)(next - boards);
}

/* What is left beside a component joins the end of the list. */
INLINE void split_parts(struct batch *batch, const uint64_t *boards, const struct shape *shape,
                        struct frame frame) {
    uint64_t upper_half = UINT64_MAX << (63 - __builtin_clzll(shape->low)) / 2;
    size_t end = batch->padded = (batch->moves + LANES - 1) / LANES * LANES;
    for (size_t i = 0; i < end; i += LANES) {
        lanes sum;
        struct boards left = trimmed((struct boards){load(boards + i), ALL(shape->high)}, frame, &sum);
        store(batch->cells + i, left.cells);
        store(batch->hubs + i, left.hubs);
        store(batch->tallies + i, sum);
    }
    for (size_t i = 0; i < end; i += LANES) {
        if (i >= batch->padded && end < i + LANES) store(batch->cells + end, ALL(0));
        lanes cells = load(batch->cells + i),
              found = end > MOST_PARTS ? cells : component(cells, upper_half, frame);

        for (unsigned rests = any(cells ^ found); rests; rests &= rests - 1, end++) {
            size_t part = i + (size_t)__builtin_ctz(rests);
            for (; end < i + LANES; end++) batch->owners[end] = 0;
            batch->cells[end] = batch->cells[part] ^ found[part - i];
            batch->hubs[end] = batch->hubs[part];
            batch->owners[end] = part < batch->padded ? (uint8_t)part : batch->owners[part];
        }
        store(batch->cells + i, found);
    }
    batch->parts = end;
}

/* Their buckets are sent for at once. */
INLINE void make_keys(struct batch *batch, const struct transpositions *table, struct frame frame) {
    const struct tier *small = &table->tiers[TIER_SMALL], *large = &table->tiers[TIER_LARGE];
    for (size_t i = 0; i < batch->parts; i += LANES) {
        lanes cells = load(batch->cells + i), traits;
        struct boards least =
            least_image((struct boards){cells, load(batch->hubs + i) & cells}, frame, &traits);
        lanes salted = least.cells ^ SALT(least.hubs, FIRST_PACKED - 1 + frame.width),
              product = FOLD(salted) * HASH_FACTOR, hash = FOLD(product);
        store(batch->cells + i, least.cells);
        store(batch->hubs + i, least.hubs);
        store(batch->traits + i, traits);
        store(batch->hashes + i, hash);
        store(batch->buckets + i,
              CHOOSE((traits & UINT8_MAX) > SMALL_SIZE,
                     (uintptr_t)large->buckets + (hash & large->mask) * sizeof(struct bucket),
                     (uintptr_t)small->buckets + (hash & small->mask) * sizeof(struct bucket)));
        for (size_t lane = 0; lane < LANES; lane++) __builtin_prefetch(bucket_at(batch, i + lane));
    }
}

/* Returns the values of the options whose parts are all valued. */
INLINE uint64_t look_up(struct batch *batch, struct frame frame) {
    uint64_t values = 0;
    for (size_t n = 0, skipped = batch->padded - batch->moves; n < batch->parts - skipped; n++) {
        size_t i = n < batch->moves ? n : n + skipped;
        batch->known[i] = bucket_known(bucket_at(batch, i), batch->hashes[i], batch->hubs[i],
                                       (uint32_t)(FIRST_PACKED - 1 + frame.width)) |
                          (knowledge)(batch->traits[i] >> 1 & EXACT);
    }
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
        if (batch->known[i] < EXACT && batch->owners[i] < batch->moves)
            option_take(options[batch->owners[i]], shape_at(batch, i, frame), batch->known[i]);
    *listing = (struct listing){option, shapes};
}

TARGET static uint64_t list_options(const struct shape *shape, const struct transpositions *table,
                                    unsigned value, struct listing *listing) {
    struct frame frame = frame_of(shape->frame + 1U - FIRST_PACKED);
    uint64_t boards[MOST_MOVES + LANES], values = 0, wanted = value < 64 ? (uint64_t)1 << value : 0;
    size_t moves = make_moves(boards, shape, frame);
    struct batch batch;
    for (size_t done = 0; done < moves && !(values & wanted); done += batch.moves) {
        batch.moves = moves - done > FIRST_MOVES && !done && wanted ? FIRST_MOVES : moves - done;
        split_parts(&batch, boards + done, shape, frame);
        make_keys(&batch, table, frame);
        values |= look_up(&batch, frame);
        if (!(values & wanted)) write_options(&batch, frame, listing);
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
    struct batch batch;
    batch.cells[0] = boards.cells[0];
    batch.hubs[0] = boards.hubs[0];
    batch.traits[0] = traits[0];
    *shape = shape_at(&batch, 0, frame);
}
