/* Unions of linear pieces. The smallest position that is not yet covered seeds the next piece. If such seeds
 * go on to the table's edge, the set has no such law, or the table is too small to show it. */
#include <string.h>

#include "law/fit/fit.h"
#include "law/fit/piece.h"

enum { MOST_PIECES = 160, MOST_FIELDS = 2, PIECE_COST = 16 };

struct placed {
    struct piece piece;
    size_t field;
};

struct cover {
    struct field own, fields[MOST_FIELDS];
    const struct projection *projections;
    size_t field_count;
    uint16_t *layers; /* by wanted point: how many pieces hold it */
    struct placed pieces[MOST_PIECES];
    size_t count;
};

/* The wanted point's cell in a field. */
static size_t cell_in(const struct cover *cover, size_t field, size_t point) {
    const struct grid *grid = cover->own.grid;
    size_t cell = grid_cell(grid, cover->own.in.at + point * grid->rank);
    return cover->projections ? cover->projections[field].cell_of[cell] : cell;
}

static bool holds(const struct cover *cover, const struct placed *placed, size_t point) {
    int32_t at[MOST_AXES];
    env_tick(placed->piece.grid->env, 8);
    if (!cover->projections)
        return piece_holds(&placed->piece, cover->own.in.at + point * cover->own.grid->rank);
    grid_point(placed->piece.grid, cell_in(cover, placed->field, point), at);
    return piece_holds(&placed->piece, at);
}

/* How many of the piece's points have so many layers. */
static size_t count_with(const struct cover *cover, const struct placed *placed, uint16_t layers) {
    size_t count = 0;
    for (size_t point = 0; point < cover->own.in.count; point++)
        count += cover->layers[point] == layers && holds(cover, placed, point);
    return count;
}

static void lay(struct cover *cover, const struct placed *placed, int change) {
    for (size_t point = 0; point < cover->own.in.count; point++) {
        if (!holds(cover, placed, point)) continue;
        cover->layers[point] = (uint16_t)(cover->layers[point] + change);
        cover->fields[placed->field].covered[cell_in(cover, placed->field, point)] = true;
    }
}

/* Of the pieces that the fields grow from this seed, the one that covers the most for its cost. */
static bool add_piece(struct cover *cover, size_t seed) {
    struct placed best = {0};
    size_t best_gain = 0;
    for (size_t i = 0; i < cover->field_count; i++) {
        const struct field *field = &cover->fields[i];
        size_t cell = cell_in(cover, i, seed);
        int32_t at[MOST_AXES];
        if (field->grid->cells[cell] != field->wanted) continue;
        grid_point(field->grid, cell, at);
        struct placed placed = {piece_grow(field, at), i};
        size_t gain = count_with(cover, &placed, 0);
        if (gain * (size_t)(best.piece.cost + PIECE_COST) <=
            best_gain * (size_t)(placed.piece.cost + PIECE_COST))
            continue;
        best = placed;
        best_gain = gain;
    }
    if (!best_gain || cover->count == MOST_PIECES) return false;
    lay(cover, &best, 1);
    cover->pieces[cover->count++] = best;
    return true;
}

static bool near_edge(const struct grid *grid, const int32_t *at) {
    for (size_t i = 0; i < grid->rank; i++)
        if (!grid->closed[i] && 3 * at[i] >= 2 * grid->sides[i]) return true;
    return false;
}

/* An early piece may be covered by later ones. */
static formula cover_formula(struct cover *cover) {
    formula condition = &never;
    size_t kept = 0;
    for (struct placed *placed = cover->pieces; placed < cover->pieces + cover->count; placed++) {
        if (!count_with(cover, placed, 1)) {
            lay(cover, placed, -1);
            continue;
        }
        size_t match = 0;
        while (match < kept && !piece_merge(&cover->pieces[match].piece, &placed->piece)) match++;
        if (match == kept) cover->pieces[kept++] = *placed;
    }
    for (size_t i = 0; i < kept; i++)
        for (size_t other = i + 1; other < kept; other++) {
            if (!piece_widen(&cover->pieces[i].piece, &cover->pieces[other].piece)) continue;
            memmove(cover->pieces + other, cover->pieces + other + 1,
                    (--kept - other) * sizeof *cover->pieces);
            other = i;
        }
    for (size_t i = 0; i < kept; i++)
        condition = either(cover->own.grid->env, condition, piece_formula(&cover->pieces[i].piece));
    return condition;
}

formula cover_condition(const struct grid *grid, int32_t wanted, const struct projection *projections,
                        size_t count) {
    struct cover cover = {field_new(grid, wanted), .projections = projections, .field_count = count + !count};
    cover.fields[0] = cover.own;
    for (size_t i = 0; i < count; i++) cover.fields[i] = field_new(&projections[i].grid, wanted);
    cover.layers = arena_array(&grid->env->scratch, cover.own.in.count + 1, sizeof *cover.layers);
    for (size_t point = 0; point < cover.own.in.count; point++)
        if (!cover.layers[point] &&
            (near_edge(grid, cover.own.in.at + point * grid->rank) || !add_piece(&cover, point)))
            return NULL;
    return cover_formula(&cover);
}
