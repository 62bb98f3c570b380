/* A table of small positions, to which laws are fitted. Nothing here knows a game, or proves anything. */
#ifndef LAW_FIT_GRID_H
#define LAW_FIT_GRID_H

#include "base/text.h"
#include "law/fit/formula.h"

enum { MOST_AXES = 8, ABSENT = INT32_MIN, LOSING = 0, WINNING = 1 };

/* The last axis runs fastest. A cell holds a value; or LOSING or WINNING; or ABSENT for no position. */
struct grid {
    struct env *env;
    size_t rank, count;
    int32_t sides[MOST_AXES];
    bool closed[MOST_AXES];  /* no position seems to lie beyond this side */
    formula axes[MOST_AXES]; /* variables, in rising slots; in a projection, any terms */
    bool of_values;
    bool slow;  /* to fill by search */
    bool steep; /* linear forms may have larger weights, which is slow */
    int32_t *cells;
};

/* The number of cells that the sides make; SIZE_MAX if it is absurd. */
size_t grid_size(const struct grid *grid);

/* Gives a grid that has its sides a count and cells, all absent. */
void grid_clear(struct grid *grid);

void grid_point(const struct grid *grid, size_t cell, int32_t *at);

/* SIZE_MAX outside the grid. */
size_t grid_cell(const struct grid *grid, const int32_t *at);

/* The cell's largest coordinate. */
int32_t grid_reach(const struct grid *grid, size_t cell);

/* The cells from `first` to the grid's edge along one axis. */
struct grid grid_line(const struct grid *grid, size_t first, size_t axis);

/* The cells whose coordinates are all below `side`, as a closed grid. */
struct grid grid_corner(const struct grid *grid, int32_t side);

/* The least corner outside which the formula is right, so 0 if it always is; or once that is past `most`,
 * some larger number. */
int32_t grid_misfit(const struct grid *grid, formula f, int32_t most);

/* By cell; INT64_MIN where the formula has none. */
int64_t *grid_values(const struct grid *grid, formula f);

/* The same positions with other coordinates. Where a losing and a winning one fall together, the cell wins.
 */
struct projection {
    struct grid grid;
    uint32_t *cell_of; /* by the first grid's cell; UINT32_MAX if it is left out */
    bool mixed;        /* positions that differ fall together */
};

/* It leaves out a corner. False if a term is negative, undefined or too large. */
bool grid_project(const struct grid *grid, const formula *terms, size_t count, int32_t corner,
                  struct projection *projection);

#endif
