/* Laws in remainders: by each axis's own period, or by other variables, as in n % (m + 1) == 0. */
#include "law/fit/fit.h"

enum { SUPPORT = 3, LEAST_SHARE = 64, MOST_AXES_TRIED = 4, MOST_CELLS = 1 << 16 };

struct formulas variable_moduli(const struct grid *grid, unsigned mask) {
    struct env *env = grid->env;
    struct formulas moduli = {0};
    for (size_t i = 0; i < grid->rank && grid->rank <= MOST_AXES_TRIED; i++) {
        if (mask >> i & 1) continue;
        formula axis = grid->axes[i], twice = PATTERN(env, "2*x", axis);
        PUSH(&env->scratch, &moduli, axis);
        for (int shift = -1; shift <= 2; shift++)
            PUSH(&env->scratch, &moduli, shift ? with(env, axis, OP_ADD, shift) : twice);
        for (int shift = 1; shift <= 2; shift++)
            PUSH(&env->scratch, &moduli, with(env, twice, OP_ADD, shift));
        for (size_t j = 0; j < i; j++)
            for (int shift = 0; !(mask >> j & 1) && shift <= 1; shift++)
                PUSH(&env->scratch, &moduli,
                     with(env, expr_joined(env, grid->axes[j], OP_ADD, axis), OP_ADD, shift));
    }
    return moduli;
}

/* The least shift along the axis that keeps every cell, if it is short; else 0. */
static int32_t axis_period(const struct grid *grid, size_t axis) {
    size_t stride = 1, side = (size_t)grid->sides[axis];
    for (size_t i = axis + 1; i < grid->rank; i++) stride *= (size_t)grid->sides[i];
    for (size_t period = 1; 2 * period < side; period++) {
        size_t cell = 0;
        for (; cell < grid->count; cell++) {
            if (cell / stride % side + period >= side) continue;
            int32_t here = grid->cells[cell], there = grid->cells[cell + period * stride];
            if (here != there && here != ABSENT && there != ABSENT) break;
        }
        env_tick(grid->env, 4 * cell);
        if (cell == grid->count) return (int32_t)period;
    }
    return 0;
}

static void fit_tile(struct fit *fit) {
    const struct grid *grid = fit->grid;
    formula terms[MOST_AXES];
    bool repeats = false;
    for (size_t i = 0; i < grid->rank; i++) {
        int32_t period = grid->closed[i] ? 0 : axis_period(grid, i);
        terms[i] = period > 1 ? with(grid->env, grid->axes[i], OP_MOD, period) : grid->axes[i];
        repeats |= period > 1;
    }
    struct projection tile;
    if (repeats && grid_project(grid, terms, grid->rank, 0, &tile))
        offer(fit, cover_condition(grid, LOSING, &tile, 1));
}

/* The remainder, and the axes that are not in its dividend. */
struct reduction {
    formula terms[MOST_AXES];
    size_t count, score;
};

/* The losing positions that fall together with others, and with none that wins. */
static size_t score(const struct grid *grid, const struct reduction *reduction) {
    struct mark mark = arena_mark(&grid->env->scratch);
    struct projection seen;
    size_t total = 0;
    if (grid_project(grid, reduction->terms, reduction->count, 0, &seen)) {
        uint32_t *support = arena_array(&grid->env->scratch, seen.grid.count, sizeof *support);
        for (size_t cell = 0; cell < grid->count; cell++)
            if (grid->cells[cell] == LOSING && seen.grid.cells[seen.cell_of[cell]] == LOSING)
                total += ++support[seen.cell_of[cell]] >= SUPPORT;
    }
    arena_release(&grid->env->scratch, mark);
    return total;
}

/* Some pieces may go by the remainder, and others by the numbers themselves. */
static void offer_mixed(struct fit *fit, const struct reduction *reduction) {
    const struct grid *grid = fit->grid;
    struct projection both_ways[2];
    size_t losing = 0;
    for (size_t cell = 0; cell < grid->count; cell++) losing += grid->cells[cell] == LOSING;
    if (LEAST_SHARE * reduction->score > losing &&
        grid_project(grid, grid->axes, grid->rank, 0, &both_ways[0]) &&
        grid_project(grid, reduction->terms, reduction->count, 0, &both_ways[1]))
        offer(fit, cover_condition(grid, LOSING, both_ways, 2));
}

static void try_dividend(struct fit *fit, formula dividend, unsigned mask) {
    size_t best = 0;
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    struct formulas moduli = variable_moduli(grid, mask);
    for (size_t i = 0; i < moduli.count; i++) {
        struct reduction reduction = {{expr_joined(env, dividend, OP_MOD, moduli.at[i])}, .count = 1};
        for (size_t axis = 0; axis < grid->rank; axis++)
            if (!(mask >> axis & 1)) reduction.terms[reduction.count++] = grid->axes[axis];
        if (grid->of_values) {
            offer(fit, reduction.terms[0]);
            for (size_t j = 1; j < reduction.count; j++)
                offer(fit, expr_joined(env, reduction.terms[0], OP_DIV, reduction.terms[j]));
            continue;
        }
        reduction.score = score(grid, &reduction);
        if (4 * reduction.score <= 3 * best) continue;
        if (reduction.score > best) best = reduction.score;
        offer_mixed(fit, &reduction);
    }
}

void fit_remainders(struct fit *fit) {
    const struct grid *grid = fit->grid;
    if (grid->rank == 1) return;
    if (!grid->of_values) fit_tile(fit);
    for (size_t i = 0; i < grid->rank && grid->count <= MOST_CELLS; i++) {
        try_dividend(fit, grid->axes[i], 1U << i);
        for (size_t j = 0; j < grid->rank && grid->rank == 3; j++)
            if (j != i)
                try_dividend(fit, expr_joined(grid->env, grid->axes[i], OP_SUB, grid->axes[j]),
                             1U << i | 1U << j);
    }
}
