/* Cram on a box that is narrow enough to pack but too tall. It takes two words, so its leaves stay where they
 * are. Its parts keep its width, as a packed shape's do. */
#include "board/dominoes_bits.h"

enum { TALL_BULK = 256 }; /* since its options take longer to list */

struct tall_frame {
    unsigned width;
    bits first_column;
};

#define TALL_EAST(cells) ((cells) << 1 & ~frame.first_column)
#define TALL_WEST(cells) (((cells) & ~frame.first_column) >> 1)
#define TALL_NORTH(cells) ((cells) >> frame.width % 64)
#define TALL_SOUTH(cells) ((cells) << frame.width % 64)
#define TALL_AROUND(cells) (TALL_NORTH(cells) | TALL_SOUTH(cells) | TALL_EAST(cells) | TALL_WEST(cells))

/* As in cram.c. Of two leaves that are alone, the first is the hub. */
INLINE bits tall_trimmed(bits cells, struct tall_frame frame) {
    bits above = TALL_SOUTH(cells), below = TALL_NORTH(cells), left = TALL_EAST(cells),
         right = TALL_WEST(cells),
         leaves = cells & (above ^ below ^ left ^ right) & ((above | below) ^ (left | right));
    leaves &= ~(TALL_NORTH(leaves) | TALL_WEST(leaves));
    bits hubs = cells & TALL_NORTH(leaves), kept = TALL_SOUTH(hubs);
    kept |= TALL_NORTH(cells & TALL_SOUTH(leaves) & ~hubs);
    hubs |= cells & TALL_SOUTH(leaves);
    kept |= TALL_EAST(cells & TALL_WEST(leaves) & ~hubs);
    hubs |= cells & TALL_WEST(leaves);
    kept |= TALL_WEST(cells & TALL_EAST(leaves) & ~hubs);
    hubs |= cells & TALL_EAST(leaves);
    bits plain = cells & ~hubs;
    return hubs | kept | (plain & TALL_AROUND(plain));
}

INLINE bits tall_component(bits cells, struct tall_frame frame) {
    bits found = cells & -cells, eastward = cells & ~frame.first_column, westward = cells & TALL_WEST(cells);
    for (bits before = 0; found != before;) {
        before = found;
        found |= (found << 1 & eastward) | (found >> 1 & westward);
        found = (found | TALL_SOUTH(found) | TALL_NORTH(found)) & cells;
        found |= TALL_SOUTH(found) & cells;
    }
    return found;
}

INLINE unsigned tall_last_bit(bits set) {
    return (unsigned)(set >> 64 ? 127 - __builtin_clzll((uint64_t)(set >> 64))
                                : 63 - __builtin_clzll((uint64_t)set));
}

INLINE bits tall_reversed(bits set) {
    return (bits)word_reversed((uint64_t)set) << 64 | word_reversed((uint64_t)(set >> 64));
}

INLINE bits least_of(bits a, bits b) { return a < b ? a : b; }

/* As bulk_of(), but with the leaves in place. */
INLINE uint16_t tall_bulk(bits cells, struct tall_frame frame, unsigned size) {
    bits above = cells & TALL_SOUTH(cells), below = cells & TALL_NORTH(cells),
         left = cells & TALL_EAST(cells), right = cells & TALL_WEST(cells),
         squares = below & TALL_WEST(below), solid = squares | squares << 1;
    unsigned moves = bits_count(below) + bits_count(right), holes = 1 + moves - size - bits_count(squares);
    return (uint16_t)(TALL_BULK + CELL_BULK * size + MOVE_BULK * moves + HOLE_BULK * holes -
                      PATH_RELIEF * bits_count(cells & ~(above ^ below ^ left ^ right) &
                                               ~(above & below & left & right)) -
                      SOLID_RELIEF * bits_count(solid | TALL_SOUTH(solid)));
}

/* In the least of its flips. */
INLINE struct shape tall_shape(bits cells, struct tall_frame frame) {
    bits used = cells, flipped = 0;
    for (unsigned shift = frame.width; shift < MOST_CELLS; shift *= 2) used |= used >> shift;
    used &= bit(frame.width) - 1;
    cells >>= bits_first(used);
    unsigned columns = tall_last_bit(used) + 1 - bits_first(used),
             last_row = tall_last_bit(cells) / frame.width,
             spare = MOST_CELLS - last_row * frame.width - columns, size = bits_count(cells),
             centre = (last_row + 1) / 2 * frame.width + columns / 2;
    for (unsigned i = 0; i < columns; i++) flipped |= (cells >> i & frame.first_column) << (columns - 1 - i);
    bits half_turn = tall_reversed(cells) >> spare,
         least = least_of(least_of(cells, half_turn), least_of(flipped, tall_reversed(flipped) >> spare));
    return (struct shape){(uint64_t)least,
                          (uint64_t)(least >> 64),
                          (uint16_t)frame.width,
                          .bulk = tall_bulk(cells, frame, size),
                          .size = (uint8_t)size,
                          .mirrored = half_turn == cells && !(cells >> centre & (columns | ~last_row) & 1)};
}

INLINE unsigned tall_euler(bits cells, struct tall_frame frame) {
    bits pairs = cells & TALL_NORTH(cells);
    return bits_count(cells) - bits_count(pairs) - bits_count(cells & TALL_WEST(cells)) +
           bits_count(pairs & TALL_WEST(pairs));
}

/* Parts that now fit in a word, and the options that they belong to. */
struct short_parts {
    _Alignas(64) uint64_t cells[LANES];
    struct shape *shapes[LANES];
    struct option *options[LANES];
    size_t count;
};

INLINE void pack_parts(struct short_parts *parts, unsigned width) {
    struct frame frame = frame_of(width);
    lanes sum, traits;
    struct boards boards =
        least_image(trimmed((struct boards){load(parts->cells), ALL(0)}, frame, &sum), frame, &traits);
    lanes bulks = bulk_of(boards, frame);
    for (size_t i = 0; i < parts->count; i++) {
        *parts->shapes[i] = packed_shape(boards.cells[i], boards.hubs[i], traits[i], bulks[i], frame);
        parts->options[i]->sum ^= (uint8_t)sum[i];
    }
    parts->count = 0;
}

/* A move that splits a shape, or opens a hole, changes its Euler number. */
INLINE void add_tall_option(bits cells, unsigned euler, struct tall_frame frame, struct short_parts *parts,
                            struct listing *listing) {
    struct option *option = listing->options++;
    *option = (struct option){.parts = listing->shapes};
    cells = tall_trimmed(cells, frame);
    for (bool whole = tall_euler(cells, frame) == euler; cells; listing->shapes++, option->count++) {
        bits part = whole ? cells : tall_component(cells, frame);
        cells ^= part;
        part >>= bits_first(part) / frame.width * frame.width;
        if (part >> 64 / frame.width * frame.width) {
            *listing->shapes = tall_shape(part, frame);
            continue;
        }
        parts->cells[parts->count] = (uint64_t)part;
        parts->shapes[parts->count] = listing->shapes;
        parts->options[parts->count] = option;
        if (++parts->count == LANES) pack_parts(parts, frame.width);
    }
}

TARGET static void list_tall_options(const struct shape *shape, struct listing *listing) {
    struct tall_frame frame = {shape->frame, 1};
    struct short_parts parts = {0};
    for (unsigned shift = frame.width; shift < MOST_CELLS; shift *= 2)
        frame.first_column |= frame.first_column << shift;
    bits cells = (bits)shape->high << 64 | shape->low,
         starts[] = {cells & TALL_WEST(cells), cells & TALL_NORTH(cells)};
    unsigned euler = tall_euler(cells, frame);
    for (size_t down = 0; down < 2; down++) FOR_EACH_BIT(cell, starts[down])
    add_tall_option(cells ^ (1 | bit(down ? frame.width : 1)) << cell, euler, frame, &parts, listing);
    if (parts.count) pack_parts(&parts, frame.width);
}
