/* Cells that no piece can cover are dropped, and the rest fall into connected regions. No piece spans two
 * regions, so they are a sum in both plays. A move is the way the piece lies, its row and its column. */
#include "board/cells.h"

#include <string.h>

#include "engine/engine.h"

enum { WAY, ROW, COLUMN };

struct piece {
    size_t height, width;
};

static size_t ways(struct part part) { return num_eq(part.game->param[0], part.game->param[1]) ? 1 : 2; }

static struct piece piece_of(struct part part, size_t way) {
    return (struct piece){part.game->param[way].bits, part.game->param[!way].bits};
}

/* The columns at which the piece fits with its top in this row. */
static uint64_t places(struct part part, struct piece piece, size_t row) {
    if (row + piece.height > part.count) return 0;
    uint64_t fits = part.at[row].bits;
    for (size_t i = 1; i < piece.height; i++) fits &= part.at[row + i].bits;
    for (size_t i = 1; i < piece.width && fits; i++) fits &= fits >> 1;
    return fits;
}

static bool next(struct part part, struct move *move) {
    uint64_t allowed =
        move_begin(part.game->env, move, 3) ? UINT64_MAX : UINT64_MAX << move->at[COLUMN].bits << 1;
    for (num *at = move->at; at[WAY].bits < ways(part); at[WAY].bits++, at[ROW] = NUM(0))
        for (; at[ROW].bits < part.count; at[ROW].bits++, allowed = UINT64_MAX) {
            uint64_t fits = places(part, piece_of(part, at[WAY].bits), at[ROW].bits) & allowed;
            if (!fits) continue;
            at[COLUMN] = NUM(__builtin_ctzll(fits));
            return true;
        }
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct piece piece = piece_of(part, move.at[WAY].bits);
    num *rows = arena_copy(&part.game->env->scratch, part.at, part.count * sizeof *rows);
    for (size_t i = 0; i < piece.height; i++)
        rows[move.at[ROW].bits + i].bits &= ~((((uint64_t)1 << piece.width) - 1) << move.at[COLUMN].bits);
    *left = (struct part){part.game, part.count, rows};
    return NULL;
}

static num *coverable_cells(struct part part) {
    num *rows = nums_new(part.game->env, part.count);
    for (size_t way = 0; way < ways(part); way++)
        for (size_t row = 0; row < part.count; row++) {
            struct piece piece = piece_of(part, way);
            uint64_t cover = places(part, piece, row);
            for (size_t i = 1; cover && i < piece.width; i++) cover |= cover << 1;
            for (size_t i = 0; cover && i < piece.height; i++) rows[row + i].bits |= cover;
        }
    return rows;
}

/* Moves the region of the first cell of rows[0] into `region`, and returns its height. */
static size_t take_region(num *rows, size_t count, num *region) {
    size_t height = 1;
    region[0].bits = rows[0].bits & -rows[0].bits;
    for (bool growing = true; growing;) {
        growing = false;
        for (size_t i = 0; i <= height && i < count; i++) {
            uint64_t cells = region[i].bits, before;
            cells |= ((i ? region[i - 1].bits : 0) | (i + 1 < count ? region[i + 1].bits : 0)) & rows[i].bits;
            do {
                before = cells;
                cells |= (cells << 1 | cells >> 1) & rows[i].bits;
            } while (cells != before);
            growing |= i && (cells & rows[i - 1].bits & ~region[i - 1].bits);
            region[i].bits = cells;
            height += i == height && cells;
        }
    }
    for (size_t i = 0; i < height; i++) rows[i].bits &= ~region[i].bits;
    return height;
}

static uint64_t mirrored(uint64_t row, size_t width) {
    row = (row >> 1 & 0x5555555555555555) | (row & 0x5555555555555555) << 1;
    row = (row >> 2 & 0x3333333333333333) | (row & 0x3333333333333333) << 2;
    row = (row >> 4 & 0x0F0F0F0F0F0F0F0F) | (row & 0x0F0F0F0F0F0F0F0F) << 4;
    return __builtin_bswap64(row) >> (64 - width);
}

/* Replaces *least by any of the four flips of these rows that comes before it. */
static void consider_flips(const num *rows, size_t height, size_t width, struct part *least) {
    for (unsigned flips = 0; flips < 4; flips++) {
        num *image = arena_alloc(&least->game->env->scratch, height * sizeof *image);
        for (size_t i = 0; i < height; i++) {
            uint64_t row = rows[flips & 1 ? height - 1 - i : i].bits;
            image[i].bits = flips & 2 ? mirrored(row, width) : row;
        }
        if (!least->at || nums_compare(image, least->at, height) < 0)
            *least = (struct part){least->game, height, image};
    }
}

static struct part canonical_region(struct game *game, num *rows, size_t height) {
    uint64_t all = 0;
    for (size_t i = 0; i < height; i++) all |= rows[i].bits;
    for (size_t i = 0; i < height; i++) rows[i].bits >>= __builtin_ctzll(all);
    size_t width = (size_t)(64 - __builtin_clzll(all) - __builtin_ctzll(all));
    struct part least = {game, 0, NULL};
    if (height <= width || height > CELLS_WIDTH) consider_flips(rows, height, width, &least);
    if (height >= width && height <= CELLS_WIDTH) {
        num *columns = nums_new(game->env, width);
        for (size_t i = 0; i < height; i++)
            for (uint64_t row = rows[i].bits; row; row &= row - 1)
                columns[__builtin_ctzll(row)].bits |= (uint64_t)1 << i;
        consider_flips(columns, width, height, &least);
    }
    return least;
}

void cells_split(struct part part, struct parts *parts) {
    struct env *env = part.game->env;
    num *rows = coverable_cells(part);
    for (size_t top = 0; top < part.count; top++)
        while (rows[top].bits) {
            num *region = nums_new(env, part.count - top);
            size_t height = take_region(rows + top, part.count - top, region);
            PUSH(&env->scratch, parts, canonical_region(part.game, region, height));
        }
}

static uint64_t size(struct part part) {
    uint64_t cells = 0;
    for (size_t i = 0; i < part.count; i++) cells += (uint64_t)__builtin_popcountll(part.at[i].bits);
    return cells;
}

static const struct game_type cells_game = {
    .name = "cells", .next = next, .apply = apply, .split = cells_split, .size = size};

struct part cells_part(struct engine *engine, const num sides[2], const num *rows, size_t count) {
    return (struct part){game_open(engine, &cells_game, sides, 2, NULL), count, rows};
}
