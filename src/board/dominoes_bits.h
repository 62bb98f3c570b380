/* Cram on a word in each lane, for every instruction set. The including file defines TARGET, LANES and the
 * type `lanes`; and for each lane count() of its bits and reversed() of their order; and any() for whether a
 * lane is not 0.
 *
 * The cell below bit i is bit i + width, and an option's parts keep their shape's width. */
#include <string.h>

#include "board/dominoes.h"
#include "board/transpositions.h"

enum {
    TURNED_WIDTH = 5, /* in a narrower frame, so few shapes fit both ways that each way may have an entry */
    MIRRORED = EXACT,
    PAIR = 2
};

/* In a shape's bulk. Rings are harder than their moves suggest, and paths, solid blocks and hubs that touch
 * are easier. Fitted as in order.c. */
enum { HOLE_BULK = 225, PATH_RELIEF = 38, SOLID_RELIEF = 31, HUB_RELIEF = 14 };

struct frame {
    uint64_t width, first_column, inverse; /* of the width, times 2^9 */
};

typedef int64_t signed_lanes __attribute__((vector_size(sizeof(lanes))));

struct boards {
    lanes cells, hubs;
};

#define INLINE TARGET static inline __attribute__((always_inline))
#define ALL(word) ((lanes){0} + (word))
#ifndef CHOOSE
#define CHOOSE(where, these, others) (((these) & (lanes)(where)) | ((others) & ~(lanes)(where)))
#endif
#define LESS(a, b) ((lanes)((signed_lanes)(a) < (signed_lanes)(b)))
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

/* Of numbers below 2^52, from their exponents as doubles. */
INLINE lanes last_low_bit(lanes words) {
    typedef double doubles __attribute__((vector_size(sizeof(lanes))));
    return ((lanes)((doubles)(words | 0x4330000000000000) - 0x1p52) >> 52) - 1023;
}

INLINE lanes last_bit(lanes words) {
    lanes dropped = ~(lanes)(words >> 52 == 0) & 12;
    return last_low_bit(words >> dropped) + dropped;
}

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

/* Components less holes, by Euler's formula. */
INLINE lanes euler(lanes cells, struct frame frame) {
    lanes tall = cells & NORTH(cells);
    return count(cells) - count(tall) - count(cells & WEST(cells)) + count(tall & WEST(tall));
}

/* A component as far as it is found, and the cells that a step each way may enter. */
struct flood {
    lanes found, cells, eastward, westward;
};

/* From a cell near the middle, where it has least far to go. */
INLINE struct flood flood_of(lanes cells, uint64_t upper_half, struct frame frame) {
    lanes upper = cells & upper_half, start = CHOOSE(upper == 0, cells, upper);
    return (struct flood){start & -start, cells, cells & ~frame.first_column, cells & WEST(cells)};
}

/* Each step waits for the last, so two floods take no longer than one. Returns whether either grew. */
INLINE bool advance(struct flood floods[PAIR], struct frame frame) {
    lanes grown = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < PAIR; i++) {
        lanes before = floods[i].found, found = before | ((NORTH(before) | SOUTH(before)) & floods[i].cells);
        floods[i].found = found | (found << 1 & floods[i].eastward) | (found >> 1 & floods[i].westward);
        grown |= before ^ floods[i].found;
    }
    return any(grown);
}

/* Of a box in the corner, with so many columns to spare. */
INLINE lanes flipped(lanes cells, struct frame frame, lanes spare) {
    lanes image = cells & (frame.width % 2 ? frame.first_column << frame.width / 2 : 0);
#pragma GCC unroll 4
    for (uint64_t i = 0; i < frame.width / 2; i++) {
        uint64_t gap = frame.width - 1 - 2 * i, column = frame.first_column << i;
        image |= (cells & column) << gap | (cells >> gap & column);
    }
    return image >> spare;
}

/* Of a box no higher than the width. Each diagonal goes as far the other way. */
INLINE lanes transposed(lanes cells, struct frame frame) {
    uint64_t diagonal = 0;
#pragma GCC unroll 8
    for (uint64_t i = 0; i < frame.width; i++) diagonal |= (uint64_t)1 << i * (frame.width + 1);
#pragma GCC unroll 8
    for (uint64_t i = 1; i < frame.width; i++) {
        uint64_t gap = i * (frame.width - 1);
        diagonal = WEST(diagonal); /* now i below the main one */
        lanes differ = (cells ^ cells << gap) & diagonal;
        cells ^= differ | differ >> gap;
    }
    return cells;
}

/* Modulo 2^16. */
INLINE lanes times(lanes numbers, uint64_t factor) {
    typedef uint16_t quarters __attribute__((vector_size(sizeof(lanes))));
    return (lanes)((quarters)numbers * (quarters)ALL(factor));
}

INLINE lanes row_of(lanes bit, struct frame frame) { return times(bit, frame.inverse) >> 9; }

/* Boards in the corner, and the last row and column that they reach. */
struct boxes {
    struct boards boards;
    lanes last_row, last_column;
};

INLINE struct boxes boxes_of(struct boards boards, struct frame frame) {
    lanes cells = boards.cells | ((lanes)(boards.cells == 0) & 1), used = cells;
#pragma GCC unroll 8
    for (uint64_t shift = frame.width; shift < 64; shift *= 2) used |= used >> shift;
    used &= (1U << frame.width) - 1;
    lanes top = row_of(first_bit(cells), frame), left = last_low_bit(used & -used),
          corner = times(top, frame.width) + left;
    return (struct boxes){{cells >> corner, boards.hubs >> corner},
                          row_of(last_bit(cells), frame) - top,
                          last_low_bit(used) - left};
}

/* The flip whose cells come first. Where two have the same cells it takes either, since any image is a true
 * key. Also tells which are mirrored. */
INLINE struct boards least_flip(struct boxes boxes, struct frame frame, lanes *mirrored) {
    lanes aside = frame.width - 1 - boxes.last_column,
          spare = 63 - times(boxes.last_row, frame.width) - boxes.last_column, cells = boxes.boards.cells,
          turn = reversed(cells) >> spare, flip = flipped(cells, frame, aside),
          both = reversed(flip) >> spare, turned = LESS(turn, cells), flip_turned = LESS(both, flip),
          least = CHOOSE(turned, turn, cells), least_flipped = CHOOSE(flip_turned, both, flip),
          flips = LESS(least_flipped, least),
          hubs = CHOOSE(flips, flipped(boxes.boards.hubs, frame, aside), boxes.boards.hubs),
          hubs_turn = reversed(hubs) >> spare;
    /* A domino meets its image only on a central cell, or on the two that a half turn exchanges. */
    lanes centre = times((boxes.last_row + 1) >> 1, frame.width) + ((boxes.last_column + 1) >> 1);
    *mirrored = (lanes)(((turn ^ cells) | (hubs_turn ^ hubs) |
                         (cells >> centre & ~(boxes.last_column & boxes.last_row) & 1)) == 0);
    return (struct boards){CHOOSE(flips, least_flipped, least),
                           CHOOSE(CHOOSE(flips, flip_turned, turned), hubs_turn, hubs)};
}

/* The key, which is no wider than high. Its traits are a byte of size, and whether it is mirrored. */
INLINE struct boards least_image(struct boards boards, struct frame frame, lanes *traits) {
    lanes size = count(boards.cells) + count(boards.hubs), mirrored;
    struct boxes boxes = boxes_of(boards, frame);
    struct boards least = least_flip(boxes, frame, &mirrored);
    *traits = size | ((mirrored | (lanes)(size == 0)) & MIRRORED);
    if (frame.width < TURNED_WIDTH) return least;
    lanes fits = ~LESS(boxes.last_column, boxes.last_row);
    struct boards other = least_flip(
        (struct boxes){{transposed(boxes.boards.cells, frame), transposed(boxes.boards.hubs, frame)},
                       boxes.last_column,
                       boxes.last_row & fits},
        frame, &mirrored);
    lanes better = LESS(boxes.last_row, boxes.last_column) | (fits & LESS(other.cells, least.cells));
    return (struct boards){CHOOSE(better, other.cells, least.cells), CHOOSE(better, other.hubs, least.hubs)};
}

INLINE lanes bulk_of(struct boards boards, struct frame frame) {
    lanes cells = boards.cells, hubs = boards.hubs, above = cells & SOUTH(cells),
          below = cells & NORTH(cells), left = cells & EAST(cells), right = cells & WEST(cells),
          squares = below & WEST(below),
          between_two = cells & ~(above ^ below ^ left ^ right) & ~(above & below & left & right),
          solid = squares | squares << 1;
    return times(count(cells) + count(hubs), CELL_BULK) +
           times(count(below) + count(right) + count(hubs), MOVE_BULK) +
           times(1 - euler(cells, frame), HOLE_BULK) - times(count(between_two), PATH_RELIEF) -
           times(count(solid | SOUTH(solid)), SOLID_RELIEF) -
           times(count(hubs & NORTH(hubs)) + count(hubs & WEST(hubs)), HUB_RELIEF);
}

INLINE struct shape packed_shape(uint64_t cells, uint64_t hubs, uint64_t traits, uint64_t bulk,
                                 struct frame frame) {
    return (struct shape){cells,
                          hubs,
                          (uint16_t)(FIRST_PACKED - 1 + frame.width),
                          .bulk = (uint16_t)bulk,
                          .size = (uint8_t)traits,
                          .mirrored = traits & MIRRORED,
                          .cells = cells,
                          .hubs = hubs};
}
