/* Shapes of any game and any extent, cell by cell. */
#include "board/shape.h"

#include <stdlib.h>

void graph_link(struct graph *graph) {
    int64_t reach = rule_reach(graph->rule, graph->side);
    for (size_t i = 0; i < graph->count; i++) {
        graph->touching[i] = 0;
        for (size_t j = i; j-- && graph->at[i].row - graph->at[j].row <= reach;) {
            if (!graph->rule->touch(abs(graph->at[i].row - graph->at[j].row),
                                    abs(graph->at[i].column - graph->at[j].column), graph->side))
                continue;
            graph->touching[i] |= bit(j);
            graph->touching[j] |= bit(i);
        }
    }
}

bits graph_component(const struct graph *graph, bits cells) {
    bits found = cells & -cells;
    for (bits waiting = found; waiting && found != cells;) {
        bits fresh = graph->touching[bits_first(waiting)] & cells & ~found;
        waiting = (waiting & (waiting - 1)) | fresh;
        found |= fresh;
    }
    return found;
}

/* Of two cells that touch each other and the same others, either move takes both, as does any other move that
 * takes one. So one may stand for the two. */
bits trim_twins(const struct graph *graph, bits cells) {
    FOR_EACH_BIT(cell, cells) {
        bits around = (graph->touching[cell] | bit(cell)) & cells;
        FOR_EACH_BIT(other, around & (bit(cell) - 1))
        if (((graph->touching[other] | bit(other)) & cells) == around) cells &= ~bit(cell);
    }
    return cells;
}

struct extent {
    struct cell_at first;
    int32_t rows, columns;
};

static struct extent extent_of(const struct graph *graph, bits cells) {
    struct cell_at first = {INT32_MAX, INT32_MAX}, last = {0, 0};
    FOR_EACH_BIT(cell, cells) {
        struct cell_at at = graph->at[cell];
        first = (struct cell_at){at.row < first.row ? at.row : first.row,
                                 at.column < first.column ? at.column : first.column};
        last = (struct cell_at){at.row > last.row ? at.row : last.row,
                                at.column > last.column ? at.column : last.column};
    }
    return (struct extent){first, last.row - first.row + 1, last.column - first.column + 1};
}

bool graph_may_be_loose(const struct graph *graph) {
    if (!graph->count) return false;
    struct extent box = extent_of(graph, graph_all(graph));
    return (int64_t)box.rows * box.columns > MOST_CELLS;
}

/* The mirror argument: no move meets its own image, so that image is always a legal reply. */
static bool avoids_images(const struct graph *graph, bits cells, struct extent box) {
    FOR_EACH_BIT(cell, cells) {
        int rows = abs(2 * (graph->at[cell].row - box.first.row) + 1 - box.rows),
            columns = abs(2 * (graph->at[cell].column - box.first.column) + 1 - box.columns);
        if ((!rows && !columns) || graph->rule->touch(rows, columns, graph->side)) return false;
    }
    return true;
}

/* The box as it is, flipped each way, and turned half round; with its rows and columns exchanged if need be.
 */
static void draw_images(const struct graph *graph, bits cells, struct extent box, bool exchanged,
                        bits images[4]) {
    unsigned width = (unsigned)(exchanged ? box.rows : box.columns),
             last = (unsigned)(box.rows * box.columns) - 1;
    uint64_t words[4][2] = {{0}};
    FOR_EACH_BIT(cell, cells) {
        unsigned row = (unsigned)(graph->at[cell].row - box.first.row),
                 column = (unsigned)(graph->at[cell].column - box.first.column),
                 start = (exchanged ? column : row) * width, across = exchanged ? row : column,
                 places[4] = {start + across, start + width - 1 - across, last - (start + width - 1 - across),
                              last - start - across};
        for (size_t i = 0; i < 4; i++) words[i][places[i] / 64] |= (uint64_t)1 << places[i] % 64;
    }
    for (size_t i = 0; i < 4; i++) images[i] = (bits)words[i][1] << 64 | words[i][0];
}

static struct shape shape_of(const struct graph *graph, bits cells) {
    struct extent box = extent_of(graph, cells);
    struct shape shape = {(uint64_t)cells, (uint64_t)(cells >> 64), graph->frame,
                          .size = (uint8_t)bits_count(cells)};
    if (graph->rule->pairs) FOR_EACH_BIT(cell, cells)
    shape.moves += (uint16_t)bits_count(graph->touching[cell] & cells & (bit(cell) - 1));
    else shape.moves = shape.size;
    shape.bulk = (uint16_t)(CELL_BULK * shape.size + MOVE_BULK * shape.moves);
    if ((int64_t)box.rows * box.columns > MOST_CELLS) return shape;
    bits images[8];
    size_t count = graph->without & SHORTCUT_IMAGES ? 1 : box.rows == box.columns ? 8 : 4;
    draw_images(graph, cells, box, box.rows < box.columns, images);
    if (count == 8) draw_images(graph, cells, box, true, images + 4);
    shape.mirrored =
        images[0] == images[3] && !(graph->without & SHORTCUT_MIRROR) && avoids_images(graph, cells, box);
    for (size_t i = 1; i < count; i++) shape.symmetric |= images[i] == images[0];
    while (--count)
        if (images[count] < images[0]) images[0] = images[count];
    shape.low = (uint64_t)images[0];
    shape.high = (uint64_t)(images[0] >> 64);
    shape.frame = (uint16_t)(box.rows < box.columns ? box.rows : box.columns);
    return shape;
}

size_t graph_shapes(const struct graph *graph, bits cells, struct shape *shapes) {
    size_t count = 0;
    if (!(graph->without & SHORTCUT_TRIM)) cells = graph->rule->trim(graph, cells);
    while (cells) {
        bits component = graph->without & SHORTCUT_SPLIT ? cells : graph_component(graph, cells);
        cells ^= component;
        if (!graph->rule->pairs || component & (component - 1)) shapes[count++] = shape_of(graph, component);
    }
    return count;
}

void shape_cells(const struct graph *board, struct shape shape, struct graph *graph) {
    graph->rule = board->rule;
    graph->side = board->side;
    graph->without = board->without;
    graph->frame = 0;
    graph->count = 0;
    FOR_EACH_BIT(cell, (bits)shape.high << 64 | shape.low)
    graph->at[graph->count++] = shape.frame >= FIRST_LOOSE ? board->at[cell]
                                                           : (struct cell_at){(int32_t)(cell / shape.frame),
                                                                              (int32_t)(cell % shape.frame)};
}

static void add_options(const struct graph *graph, bits cells, struct listing *listing) {
    FOR_EACH_BIT(cell, cells)
    FOR_EACH_BIT(other, graph->rule->pairs ? graph->touching[cell] & cells & (bit(cell) - 1) : 1) {
        size_t count = graph_shapes(graph, cells & ~graph_taken(graph, cell, other), listing->shapes);
        *listing->options++ = (struct option){listing->shapes, .count = (uint8_t)count};
        listing->shapes += count;
    }
}

void shape_options(const struct graph *board, struct shape shape, struct listing *listing) {
    if (shape.frame >= FIRST_LOOSE) {
        add_options(board, (bits)shape.high << 64 | shape.low, listing);
        return;
    }
    struct graph graph;
    shape_cells(board, shape, &graph);
    graph_link(&graph);
    add_options(&graph, graph_all(&graph), listing);
}
