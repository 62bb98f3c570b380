/* What search knows of a placing game: cells, which of them touch, and a move that takes some away.
 *
 * A move takes two cells that touch, as a domino does; or one cell and all that touch it, as a queen does. A
 * tile is of the second kind, and its cells are the places where it fits. Cells that are not joined by
 * touching are a sum, in both plays. */
#ifndef BOARD_SHAPE_H
#define BOARD_SHAPE_H

#include "engine/game.h"

enum {
    MOST_CELLS = 128,
    MOST_SPAN = 1 << 30,
    FIRST_PACKED = 16,
    PACKED_WIDTH = 8,
    FIRST_LOOSE = FIRST_PACKED + PACKED_WIDTH,
    CELL_BULK = 51,
    MOVE_BULK = 79
};

/* Bit i stands for cell i; or in a set of values, for the value i. */
__extension__ typedef unsigned __int128 bits;

static inline bits bit(size_t index) { return (bits)1 << index; }

static inline unsigned bits_count(bits set) {
    return word_count((uint64_t)set) + word_count((uint64_t)(set >> 64));
}

static inline unsigned bits_first(bits set) {
    return (unsigned)((uint64_t)set ? __builtin_ctzll((uint64_t)set)
                                    : 64 + __builtin_ctzll((uint64_t)(set >> 64)));
}

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared
#define FOR_EACH_BIT(name, set)                                                                              \
    for (bits name##_rest = (set), name##_once = 0; !name##_once; name##_once = 1)                           \
        for (unsigned name = 0; name##_rest && ((name) = bits_first(name##_rest), true);                     \
             name##_rest &= name##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* A set of cells, which is its own whole key. If its bounding box has at most 128 cells, it is that box row
 * by row, in the least of its images that are no wider than high, and `frame` is the width:
 *
 *     . x      bit 0 1
 *     x x          2 3      low = 0b011110, frame = 2
 *     x .          4 5
 *
 * Any other is loose: a subset of the board's own cells, with a frame that stands for that board. A game may
 * also pack a small box in its own way, with the frames from FIRST_PACKED for the widths from 1. */
struct shape {
    uint64_t low, high;
    uint16_t frame;
    uint16_t moves; /* known only from graph_shapes() */
    uint16_t bulk;  /* a guess at the logarithm of its search's cost, in which 256 is a doubling */
    uint8_t size;
    bool mirrored : 1;    /* a half turn answers every move, so its value is 0 */
    bool symmetric : 1;   /* some flip or turn keeps it; known only from graph_shapes() */
    uint64_t cells, hubs; /* if it is packed: not turned or moved, so that killers apply */
};

/* With no traits but its size. */
static inline struct shape shape_of_key(uint64_t low, uint64_t high, uint16_t frame) {
    return (struct shape){low, high, frame, .size = (uint8_t)(word_count(low) + word_count(high))};
}

static inline bool is_packed(const struct shape *shape) {
    return shape->frame >= FIRST_PACKED && shape->frame < FIRST_LOOSE;
}

static inline bool same_shape(const struct shape *a, const struct shape *b) {
    return a->low == b->low && a->high == b->high && a->frame == b->frame;
}

/* An option is a run of shapes. */
struct option {
    struct shape *parts;
    float weight;
    uint8_t count, sum;     /* search moves what it learns of the parts into the xor */
    uint16_t excluded : 15; /* the values that are ruled out for a lone part */
    uint16_t looked : 1;    /* its weight comes from its own options */
};

/* Dominoes, by their first cells, that have left the value sought in one option of a shape. They often do so
 * in the next. */
struct killers {
    uint64_t across, down;
};

/* Where options are written. There must be room for two a cell, and for as many shapes as the cells squared.
 */
struct listing {
    struct option *options;
    struct shape *shapes;
};

/* Each can be switched off, so that tests can show that it changes no answer. */
enum shortcut {
    SHORTCUT_SPLIT = 1 << 0,
    SHORTCUT_IMAGES = 1 << 1,
    SHORTCUT_MIRROR = 1 << 2,
    SHORTCUT_TRIM = 1 << 3,
    SHORTCUT_PACKED = 1 << 4,
    SHORTCUT_ORDER = 1 << 5,
    SHORTCUT_EXCLUDED = 1 << 6,
    SHORTCUT_GROWTH = 1 << 7,
    SHORTCUTS = 8,
    PACKED_SHORTCUTS = 2 * SHORTCUT_PACKED - 1 /* a game's packed options take all these */
};

struct cell_at {
    int32_t row, column;
};

struct graph;

struct transpositions;

struct packing {
    /* A shape that does not fit stays as it is. */
    void (*pack)(struct shape *shape);

    /* Lists a packed shape's options as shape_options() does, but each with what the transposition table
     * knows, and leaves out those that are valued. It returns their values as bits, and may stop once `value`
     * is among them. It tries the killers first, and adds to them. */
    uint64_t (*options)(const struct shape *shape, const struct transpositions *table, unsigned value,
                        struct killers *killers, struct listing *listing);

    /* As shape_options(), for a box of at most PACKED_WIDTH that did not fit. It packs the parts that do. */
    void (*tall_options)(const struct shape *shape, struct listing *listing);
};

/* The `family` of such a game's type. */
struct piece_rule {
    const char *name;
    void (*sides)(const struct game *game, num sides[2]);

    /* By how far apart they are, and the piece's first side. */
    bool (*touch)(int64_t rows, int64_t columns, int64_t side);
    bool pairs;        /* a move takes two cells */
    const char *piece; /* what it is called, if it attacks cells that it does not cover */

    /* Drops cells that make no difference in either play. */
    bits (*trim)(const struct graph *graph, bits cells);

    const struct packing *(*packing)(enum kernel kernel); /* or NULL */
};

/* No cells touch that are more rows apart. */
static inline int64_t rule_reach(const struct piece_rule *rule, int64_t side) {
    return rule->touch(side + 1, 0, side) ? MOST_SPAN : side;
}

/* Its cells are in reading order. */
struct graph {
    const struct piece_rule *rule;
    int64_t side;
    unsigned without;              /* shortcuts */
    const struct packing *packing; /* or NULL */
    uint16_t frame;                /* of its loose shapes */
    size_t count;
    struct cell_at at[MOST_CELLS];
    bits touching[MOST_CELLS];
};

static inline bits graph_all(const struct graph *graph) {
    return graph->count ? ~(bits)0 >> (MOST_CELLS - graph->count) : 0;
}

/* Whether its box is too large for a key. */
bool graph_may_be_loose(const struct graph *graph);

/* Finds which of its cells touch. */
void graph_link(struct graph *graph);

/* The cells that are joined to the first. */
bits graph_component(const struct graph *graph, bits cells);

/* What the move on this cell takes; for a pair, with the other cell. */
static inline bits graph_taken(const struct graph *graph, unsigned cell, unsigned other) {
    return bit(cell) | (graph->rule->pairs ? bit(other) : graph->touching[cell]);
}

/* Writes the shapes that these cells fall into, and returns their number. */
size_t graph_shapes(const struct graph *graph, bits cells, struct shape *shapes);

/* Sets the graph's cells to those of a shape of `board`. */
void shape_cells(const struct graph *board, struct shape shape, struct graph *graph);

/* Adds the options of a shape of `board`. */
void shape_options(const struct graph *board, struct shape shape, struct listing *listing);

/* The `trim` of a game whose move takes all that a cell touches. */
bits trim_twins(const struct graph *graph, bits cells);

#endif
