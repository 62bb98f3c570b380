/* Cram on a word in each lane, for every instruction set. The including file defines TARGET, LANES and the
 * type `lanes`; and for each lane count() of its bits and reversed() of their order; and any() for whether a
 * lane is not 0.
 *
 * The cell below bit i is bit i + width, and an option's parts keep their shape's width. */
#include <string.h>

#include "board/dominoes.h"

enum {
    TURNED_SIZE = 13, /* shapes no larger are so few that each image may have its own entry */
    MIRRORED_BIT = 16,
    PAIR = 2
};

/* In a shape's bulk. Rings are harder than their moves suggest, and paths, solid blocks and hubs that touch
 * are easier. Fitted as in order.c. */
enum { HOLE_BULK = 225, PATH_RELIEF = 38, SOLID_RELIEF = 31, HUB_RELIEF = 14 };

struct frame {
    uint64_t width, first_column, inverse; /* of the width, times 2^9 */
};

struct boards {
    lanes cells, hubs;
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
        lanes found = floods[i].found;
        floods[i].found = ((NORTH(found) | SOUTH(found)) & floods[i].cells) |
                          (found | (found << 1 & floods[i].eastward)) | (found >> 1 & floods[i].westward);
        grown |= found ^ floods[i].found;
    }
    return any(grown);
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

/* Modulo 2^16. */
INLINE lanes times(lanes numbers, uint64_t factor) {
    typedef uint16_t quarters __attribute__((vector_size(sizeof(lanes))));
    return (lanes)((quarters)numbers * (quarters)ALL(factor));
}

INLINE lanes row_of(lanes bit, struct frame frame) { return times(bit, frame.inverse) >> 9; }

/* The least image. Its traits are a byte of size, and whether it is mirrored. */
INLINE struct boards least_image(struct boards boards, struct frame frame, lanes *traits) {
    lanes cells = boards.cells, size = count(cells) + count(boards.hubs);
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
    *traits = size | (((lanes)(meets == 0) | (lanes)(size == 0)) & 1U << MIRRORED_BIT);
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
                          .mirrored = traits >> MIRRORED_BIT};
}
