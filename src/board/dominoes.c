/* Cram on one word, with the same trimming as cram.c. The cell below bit i is bit i + width, and an option's
 * parts keep their shape's width.
 *
 * Most questions end at an option whose parts are all valued, so each is looked up as soon as it is made. */
#include "board/dominoes.h"

#include <string.h>

#include "board/transpositions.h"

enum {
    WIDEST = 8,
    LANES = 4,
    TURNED_SIZE = 6, /* shapes no larger are so few that each image may have its own entry */
    LAG = 2          /* options are listed ahead of the look-up, while their buckets arrive */
};

typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

static const uint64_t first_columns[WIDEST + 1] = {0,
                                                   0xFFFFFFFFFFFFFFFF,
                                                   0x5555555555555555,
                                                   0x9249249249249249,
                                                   0x1111111111111111,
                                                   0x1084210842108421,
                                                   0x1041041041041041,
                                                   0x8102040810204081,
                                                   0x0101010101010101};

/* Each width and each processor has its own copy, in which the width is a constant. */
#define INLINE static inline __attribute__((always_inline))

#define EAST(cells) ((cells) << 1 & ~first_columns[width])
#define WEST(cells) (((cells) & ~first_columns[width]) >> 1)
#define AROUND(cells) ((cells) << width | (cells) >> width | EAST(cells) | WEST(cells))

/* Two cells by themselves are each other's leaves. They go to `pairs`, as each is one move. */
INLINE void trim(uint64_t *options, uint64_t *pairs, unsigned width) {
    lanes cells;
    memcpy(&cells, options, sizeof cells);
    lanes above = cells & cells << width, below = cells & cells >> width, /* those that have one there */
        left = cells & EAST(cells), right = cells & WEST(cells),
          leaves = (above ^ below ^ left ^ right) & ((above | below) ^ (left | right)), kept = leaves & above,
          hubs = kept >> width, more = (leaves & below) << width & ~hubs;
    kept |= more >> width;
    hubs |= more;
    more = (leaves & left) >> 1 & ~hubs;
    kept |= more << 1;
    hubs |= more;
    more = (leaves & right) << 1 & ~hubs;
    hubs |= more;
    lanes alone = leaves & hubs;
    cells &= (kept | more >> 1 | hubs | AROUND(cells & ~hubs)) & ~alone;
    memcpy(pairs, &alone, sizeof alone);
    memcpy(options, &cells, sizeof cells);
}

INLINE uint64_t reversed(uint64_t word) {
    word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    return __builtin_bswap64((word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4);
}

INLINE uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* Of a box in the corner, whose last cell is this bit, and its flips. */
INLINE uint64_t least_flip(uint64_t cells, unsigned width, unsigned columns, unsigned last) {
    uint64_t flipped = width % 2 ? cells & first_columns[width] << width / 2 : 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < width / 2; i++) {
        unsigned gap = width - 1 - 2 * i;
        flipped |= (cells & first_columns[width] << i) << gap | (cells >> gap & first_columns[width] << i);
    }
    flipped >>= width - columns;
    return lesser(lesser(cells, reversed(cells) >> (63 - last)),
                  lesser(flipped, reversed(flipped) >> (63 - last)));
}

/* Of a box no higher than the width. Each diagonal goes as far the other way. */
INLINE uint64_t transposed(uint64_t cells, unsigned width) {
    uint64_t diagonal = 0, image;
    for (unsigned i = 0; i < width; i++) diagonal |= (uint64_t)1 << i * (width + 1);
    image = cells & diagonal;
#pragma GCC unroll 8
    for (unsigned i = 1; i < width; i++) {
        diagonal = WEST(diagonal); /* now i below the main one */
        image |= (cells & diagonal) >> i * (width - 1) | (cells << i * (width - 1) & diagonal);
    }
    return image;
}

INLINE struct shape shape_of(uint64_t cells, unsigned width) {
    cells >>= (unsigned)__builtin_ctzll(cells) / width * width;
    uint64_t used = cells;
#pragma GCC unroll 6
    for (unsigned rows = 32; rows; rows /= 2) used |= rows * width < 64 ? used >> rows * width : 0;
    used &= (1U << width) - 1;
    cells >>= __builtin_ctzll(used);
    struct shape shape = {cells, 0, (uint16_t)width, .size = (uint8_t)word_count(cells)};
    if (shape.size <= TURNED_SIZE) return shape;
    unsigned columns = (unsigned)(64 - __builtin_clzll(used) - __builtin_ctzll(used)),
             rows = (unsigned)(63 - __builtin_clzll(cells)) / width + 1;
    if (rows < columns) {
        unsigned held = rows;
        cells = transposed(cells, width);
        rows = columns;
        columns = held;
    }
    unsigned last = (rows - 1) * width + columns - 1;
    /* A domino meets its image only on a central cell, or on the two that a half turn exchanges. */
    shape.mirrored = reversed(cells) >> (63 - last) == cells &&
                     !((columns | rows) % 2 && cells >> (rows / 2 * width + columns / 2) & 1);
    shape.low = least_flip(cells, width, columns, last);
    if (rows == columns)
        shape.low = lesser(shape.low, least_flip(transposed(cells, width), width, columns, last));
    return shape;
}

INLINE uint64_t first_component(uint64_t cells, unsigned width) {
    uint64_t found = cells & -cells, before;
    do {
        for (size_t i = 0; i < 3; i++) found = (found | AROUND(found)) & cells;
        before = found;
        found = (found | AROUND(found)) & cells;
    } while (found != before && found != cells);
    return found;
}

/* Euler's number: the components less the holes. */
INLINE int euler_number(uint64_t cells, unsigned width) {
    uint64_t down = cells & cells >> width, across = cells & WEST(cells);
    return (int)(word_count(cells) + word_count(across & across >> width)) -
           (int)(word_count(down) + word_count(across));
}

/* Where the shape has no hole, Euler's number tells when one component is left; a new hole may hide a split,
 * which costs only time. Small parts are looked up at once, and the others' buckets are sent for. Returns the
 * option's value as a bit, if that is known. */
INLINE uint64_t add_option(uint64_t cells, uint64_t pairs, unsigned width, bool holed,
                           const struct transpositions *table, struct listing *listing) {
    struct option option = {.parts = listing->shapes, .sum = word_count(pairs) / 2 % 2};
    for (int left = holed ? 64 : euler_number(cells, width); cells; left--) {
        uint64_t part = left > 1 ? first_component(cells, width) : cells;
        cells ^= part;
        struct shape shape = shape_of(part, width);
        shape.moves = (uint16_t)(word_count(part & part >> width) + word_count(part & WEST(part)));
        __builtin_prefetch(transpositions_bucket(table, &shape));
        option_take(&option, shape, shape.size <= SMALL_SIZE ? shape_known(table, &shape) : 0);
    }
    if (!option.count) return (uint64_t)1 << option.sum;
    *listing->options++ = option;
    listing->shapes += option.count;
    return 0;
}

INLINE uint64_t list_options(uint64_t cells, unsigned width, const struct transpositions *table,
                             unsigned value, struct listing *listing) {
    uint64_t boards[2 * 64 + LANES], pairs[LANES], values = 0, wanted = value < 64 ? (uint64_t)1 << value : 0;
    size_t count = 0;
    for (unsigned way = 0; way < 2; way++)
        for (uint64_t starts = cells & (way ? cells >> width : WEST(cells)); starts; starts &= starts - 1)
            boards[count++] = cells ^ (starts & -starts) * (way ? 1 | (uint64_t)1 << width : 3);
    memset(boards + count, 0, sizeof(lanes));
    bool holed = euler_number(cells, width) < 1;
    struct option *looked = listing->options;
    for (size_t i = 0; !(values & wanted) && (i < count || looked < listing->options); i++) {
        if (i < count && i % LANES == 0) trim(boards + i, pairs, width);
        if (i < count) values |= add_option(boards[i], pairs[i % LANES], width, holed, table, listing);
        if (listing->options - looked <= (i < count ? LAG : 0)) continue;
        option_glance(looked, table);
        values |= looked->count ? 0 : (uint64_t)1 << looked->sum;
        looked++;
    }
    return values;
}

#define COPY(name, target, width)                                                                            \
    target static uint64_t name##_##width(uint64_t cells, const struct transpositions *table,                \
                                          unsigned value, struct listing *listing) {                         \
        return list_options(cells, width, table, value, listing);                                            \
    }
#define ENTRY(name, target, width) name##_##width,
#define EACH_WIDTH(make, name, target)                                                                       \
    make(name, target, 1) make(name, target, 2) make(name, target, 3) make(name, target, 4)                  \
        make(name, target, 5) make(name, target, 6) make(name, target, 7) make(name, target, 8)
#define KIT(name, target)                                                                                    \
    EACH_WIDTH(COPY, name, target)                                                                           \
    static packed_options *const name[WIDEST] = {EACH_WIDTH(ENTRY, name, target)};

KIT(portable, )
#ifdef __x86_64__
KIT(avx2, __attribute__((target("avx2,bmi,bmi2,popcnt"))))
#endif

packed_options *dominoes_packed(struct shape shape, enum kernel kernel) {
    if (shape.high || shape.frame > WIDEST || shape.low >> (64 / shape.frame * shape.frame - 1) >> 1)
        return NULL;
#ifdef __x86_64__
    if (kernel >= KERNEL_AVX2) return avx2[shape.frame - 1];
#endif
    (void)kernel;
    return portable[shape.frame - 1];
}
