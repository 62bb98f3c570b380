#include "law/fit/grid.h"

#include <string.h>

#include "rule/words.h"

enum { MOST_PROJECTED = 1 << 21 };

#define UNDEFINED INT64_MIN

size_t grid_size(const struct grid *grid) {
    size_t count = 1;
    for (size_t i = 0; i < grid->rank; i++)
        if (__builtin_mul_overflow(count, (size_t)grid->sides[i], &count)) return SIZE_MAX;
    return count;
}

void grid_clear(struct grid *grid) {
    grid->count = grid_size(grid);
    grid->cells = arena_array(&grid->env->scratch, grid->count, sizeof *grid->cells);
    for (size_t cell = 0; cell < grid->count; cell++) grid->cells[cell] = ABSENT;
    env_tick(grid->env, grid->count / 8);
}

void grid_point(const struct grid *grid, size_t cell, int32_t *at) {
    uint32_t rest = (uint32_t)cell;
    for (size_t i = grid->rank; i--; rest /= (uint32_t)grid->sides[i])
        at[i] = (int32_t)(rest % (uint32_t)grid->sides[i]);
}

size_t grid_cell(const struct grid *grid, const int32_t *at) {
    size_t cell = 0;
    for (size_t i = 0; i < grid->rank; i++) {
        if (at[i] < 0 || at[i] >= grid->sides[i]) return SIZE_MAX;
        cell = cell * (size_t)grid->sides[i] + (size_t)at[i];
    }
    return cell;
}

int32_t grid_reach(const struct grid *grid, size_t cell) {
    int32_t at[MOST_AXES], reach = 0;
    grid_point(grid, cell, at);
    for (size_t i = 0; i < grid->rank; i++) reach = at[i] > reach ? at[i] : reach;
    return reach;
}

struct grid grid_line(const struct grid *grid, size_t first, size_t axis) {
    struct grid line = {grid->env,
                        .rank = 1,
                        .sides = {grid->sides[axis]},
                        .closed = {grid->closed[axis]},
                        .axes = {grid->axes[axis]},
                        .of_values = grid->of_values};
    size_t stride = 1;
    for (size_t i = axis + 1; i < grid->rank; i++) stride *= (size_t)grid->sides[i];
    grid_clear(&line);
    for (size_t i = 0; i < line.count; i++) line.cells[i] = grid->cells[first + i * stride];
    return line;
}

struct grid grid_corner(const struct grid *grid, int32_t side) {
    struct grid corner = *grid;
    int32_t at[MOST_AXES];
    for (size_t i = 0; i < grid->rank; i++) {
        if (side < corner.sides[i]) corner.sides[i] = side;
        corner.closed[i] = true;
    }
    grid_clear(&corner);
    for (size_t cell = 0; cell < corner.count; cell++) {
        grid_point(&corner, cell, at);
        corner.cells[cell] = grid->cells[grid_cell(grid, at)];
    }
    return corner;
}

/* Evaluates a formula on blocks of cells that differ in the last coordinate alone, from the last block back:
 * far from the origin, a wrong guess shows soonest. */
struct sweep {
    const struct grid *grid;
    const struct expr *expr;
    int64_t (*spare)[LANES], *variables;
    size_t first, count;
    bool plain;
    int64_t values[LANES];
};

static void sweep_begin(struct sweep *sweep, const struct grid *grid, formula f) {
    sweep->grid = grid;
    sweep->expr = expr_copy(&grid->env->scratch, f, NULL);
    sweep->variables =
        arena_array(&grid->env->scratch, grid->axes[grid->rank - 1]->slots, sizeof *sweep->variables);
    sweep->spare = arena_alloc(&grid->env->scratch, 2 * sweep->expr->height * sizeof *sweep->spare);
    sweep->first = grid->count;
    sweep->plain = expr_is_plain(sweep->expr);
}

static int64_t exact_value(const struct sweep *sweep) {
    struct env *env = sweep->grid->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT && env->failure.status != NIMBER_TOO_LARGE)
            env_raise(env, &env->failure);
        return UNDEFINED;
    }
    num *variables = nums_new(env, sweep->expr->slots);
    int64_t word;
    for (size_t slot = 0; slot < sweep->expr->slots; slot++) variables[slot] = NUM(sweep->variables[slot]);
    bool fits = word_of(env, expr_value(env, sweep->expr, variables), &word);
    attempt_end(&attempt);
    return fits ? word : UNDEFINED;
}

static bool sweep_next(struct sweep *sweep) {
    const struct grid *grid = sweep->grid;
    size_t last = grid->rank - 1;
    int32_t at[MOST_AXES];
    int64_t *variables = sweep->variables, lanes[LANES];
    if (!sweep->first) return false;
    grid_point(grid, sweep->first - 1, at);
    sweep->count = (size_t)at[last] % LANES + 1;
    sweep->first -= sweep->count;
    for (size_t i = 0; i < grid->rank; i++) variables[grid->axes[i]->slot] = at[i];
    for (size_t i = 0; i < sweep->count; i++) lanes[i] = at[last] - at[last] % LANES + (int64_t)i;
    struct machine machine = {variables,    grid->axes[last]->slot, lanes,
                              sweep->count, sweep->spare,           .memory = &grid->env->scratch};
    bool whole = words_value(&machine, sweep->expr, sweep->values);
    for (size_t i = 0; !whole && i < sweep->count; i++) {
        variables[machine.varying] = lanes[i];
        if (word_value(&machine, sweep->expr, &sweep->values[i])) continue;
        sweep->values[i] = sweep->plain ? UNDEFINED : exact_value(sweep);
    }
    env_tick(grid->env, machine.work + sweep->count);
    return true;
}

int32_t grid_misfit(const struct grid *grid, formula f, int32_t most) {
    struct mark mark = arena_mark(&grid->env->scratch);
    struct sweep sweep;
    int32_t corner = 0;
    for (sweep_begin(&sweep, grid, f); corner <= most && sweep_next(&sweep);)
        for (size_t i = 0; i < sweep.count; i++) {
            int64_t value = sweep.values[i], truth = grid->cells[sweep.first + i];
            if (truth == ABSENT || (value != UNDEFINED && (grid->of_values ? value : !value) == truth))
                continue;
            int32_t reach = grid_reach(grid, sweep.first + i);
            if (reach >= corner) corner = reach + 1;
        }
    arena_release(&grid->env->scratch, mark);
    return corner;
}

int64_t *grid_values(const struct grid *grid, formula f) {
    int64_t *values = arena_array(&grid->env->scratch, grid->count, sizeof *values);
    struct sweep sweep;
    for (sweep_begin(&sweep, grid, f); sweep_next(&sweep);)
        memcpy(values + sweep.first, sweep.values, sweep.count * sizeof *values);
    return values;
}

/* Adds an axis. The new one runs slowest, so that the cells found so far need only a multiple added. */
static bool add_axis(const struct grid *grid, formula term, struct projection *projection) {
    struct grid *to = &projection->grid;
    int64_t stride = (int64_t)grid_size(to), side = 1;
    struct sweep sweep;
    for (sweep_begin(&sweep, grid, term); sweep_next(&sweep);)
        for (size_t i = 0; i < sweep.count; i++) {
            int64_t value = sweep.values[i];
            if (projection->cell_of[sweep.first + i] == UINT32_MAX) continue;
            if (value < 0 || value >= MOST_PROJECTED || (value + 1) * stride > MOST_PROJECTED) return false;
            projection->cell_of[sweep.first + i] += (uint32_t)(value * stride);
            side = value < side ? side : value + 1;
        }
    memmove(to->sides + 1, to->sides, to->rank * sizeof *to->sides);
    memmove(to->axes + 1, to->axes, to->rank++ * sizeof *to->axes);
    to->sides[0] = (int32_t)side;
    to->axes[0] = term;
    return true;
}

bool grid_project(const struct grid *grid, const formula *terms, size_t count, int32_t corner,
                  struct projection *projection) {
    uint32_t *cell_of = arena_alloc(&grid->env->scratch, grid->count * sizeof *cell_of);
    *projection = (struct projection){{grid->env, .of_values = grid->of_values}, cell_of, false};
    size_t corner_end = grid->count / (size_t)grid->sides[0] * (size_t)corner;
    for (size_t cell = 0; cell < grid->count; cell++)
        cell_of[cell] = grid->cells[cell] == ABSENT || (cell < corner_end && grid_reach(grid, cell) < corner)
                            ? UINT32_MAX
                            : 0;
    while (count--)
        if (!add_axis(grid, terms[count], projection)) return false;
    grid_clear(&projection->grid);
    for (size_t cell = 0; cell < grid->count; cell++) {
        if (cell_of[cell] == UINT32_MAX) continue;
        int32_t *held = &projection->grid.cells[cell_of[cell]];
        projection->mixed |= *held != ABSENT && *held != grid->cells[cell];
        if (*held < grid->cells[cell]) *held = grid->cells[cell];
    }
    return true;
}
