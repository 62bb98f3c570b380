/* Tables that grow. An axis stops a little past its last position, so that where one number is bounded, all
 * the growth goes to the others. */
#include "law/automatic/automatic.h"
#include "law/find/discover.h"

enum { FIRST_CELLS = 12, GROWTH = 4, MOST_CELLS = 1 << 22, MOST_FORCED_CELLS = 1 << 18 };

enum { SLOW_TABLE = 2000000, SLOW_CELL = 400 }; /* nanoseconds */

struct grid table_begin(const struct subject *subject, bool of_values) {
    struct grid grid = {subject->engine->env, .of_values = of_values};
    for (size_t slot = 0; slot < variable_count(subject); slot++) {
        if (!subject->free[slot]) continue;
        if (grid.rank == MOST_AXES)
            env_fail(grid.env, NIMBER_TOO_LARGE, _("a law is sought in at most %d variables"), MOST_AXES);
        grid.axes[grid.rank++] = expr_variable(grid.env, slot);
    }
    return grid;
}

/* By axis, one more than the last coordinate at which there is a position. */
static void find_extents(const struct grid *grid, int32_t *extents) {
    int32_t at[MOST_AXES];
    for (size_t cell = 0; cell < grid->count; cell++) {
        if (grid->cells[cell] == ABSENT) continue;
        grid_point(grid, cell, at);
        for (size_t i = 0; i < grid->rank; i++)
            if (at[i] >= extents[i]) extents[i] = at[i] + 1;
    }
}

static void force_sides(const struct subject *subject, struct grid *grid, const num *near) {
    struct grid wide = *grid;
    for (size_t slot = 0, i = 0; slot < variable_count(subject); i += subject->free[slot++]) {
        if (!subject->free[slot]) continue;
        if (num_clamp(near[slot]) > MOST_FORCED_CELLS) return;
        int32_t side = (int32_t)(near[slot].bits + near[slot].bits / 2 + 1);
        if (side > wide.sides[i]) wide.sides[i] = side;
    }
    if (grid_size(&wide) <= MOST_FORCED_CELLS) *grid = wide;
}

/* If every axis seems closed, the positions may only be sparse, so all grow. */
static void choose_sides(struct grid *grid) {
    size_t wanted = grid->count ? GROWTH * grid->count : FIRST_CELLS * grid->rank * grid->rank, open = 0;
    for (size_t i = 0; i < grid->rank; i++) open += !grid->closed[i];
    while (grid_size(grid) < wanted)
        for (size_t i = 0; i < grid->rank; i++)
            if (!open || !grid->closed[i]) grid->sides[i] += grid->sides[i] / 32 + 1;
}

struct filling {
    struct law known;
    const struct grid *old;
    struct grid grid;
    struct arena *home;
};

static void sieve(void *data) {
    struct filling *filling = data;
    sieve_table(filling->known.subject, &filling->grid);
    for (size_t cell = 0; cell < filling->old->count; cell++) {
        int32_t at[MOST_AXES];
        grid_point(filling->old, cell, at);
        if (filling->grid.cells[grid_cell(&filling->grid, at)] != filling->old->cells[cell])
            env_fail(filling->grid.env, NIMBER_NO_THEORY, _("the sieve differs from search"));
    }
}

static int32_t solve_cell(const struct filling *filling, num *variables, const int32_t *at) {
    const struct subject *subject = filling->known.subject;
    struct part term;
    for (size_t slot = 0; slot < variable_count(subject); slot++)
        if (subject->free[slot]) variables[slot] = NUM(*at++);
    if (!subject_position(subject, variables, &term)) return ABSENT;
    if (filling->known.kind) return (int32_t)law_claim(filling->known, variables).bits;
    if (filling->grid.of_values && position_is_sudden((struct position){&term, 1})) return ABSENT;
    num truth = position_truth(term, subject->misere, filling->grid.of_values, filling->home);
    if (num_clamp(truth) >= INT32_MAX / 2)
        env_fail(filling->grid.env, NIMBER_NO_THEORY, _("a value is infinite or huge"));
    return (int32_t)truth.bits;
}

static void fill(void *data) {
    struct filling *filling = data;
    struct grid *grid = &filling->grid;
    if (grid_size(grid) > MOST_CELLS)
        env_fail(grid->env, NIMBER_TOO_LARGE, _("the table is as large as it may be"));
    grid_clear(grid);
    if (grid->slow && !filling->known.kind) {
        nimber_status status = env_try(grid->env, sieve, filling);
        if (status == NIMBER_OK) return;
        if (status != NIMBER_NO_THEORY && status != NIMBER_TOO_LARGE)
            env_raise(grid->env, &grid->env->failure);
    }
    num *variables = subject_first(filling->known.subject);
    struct mark mark = arena_mark(&grid->env->scratch);
    for (size_t cell = 0; cell < grid->count; cell++) {
        int32_t at[MOST_AXES];
        grid_point(grid, cell, at);
        size_t known = grid_cell(filling->old, at);
        grid->cells[cell] =
            known == SIZE_MAX ? solve_cell(filling, variables, at) : filling->old->cells[known];
        arena_release(&grid->env->scratch, mark);
        env_tick(grid->env, 64);
    }
}

nimber_status table_grow(struct law known, struct grid *grid, const num *near, uint64_t nanoseconds,
                         struct arena *home) {
    struct filling filling = {known, grid, *grid, home};
    int32_t extents[MOST_AXES] = {0};
    choose_sides(&filling.grid);
    if (near) force_sides(known.subject, &filling.grid, near);
    uint64_t start = clock_nanoseconds();
    nimber_status status = env_stage(grid->env, nanoseconds, fill, &filling);
    if (status != NIMBER_OK) return status;
    *grid = filling.grid;
    uint64_t spent = clock_nanoseconds() - start;
    grid->slow |= !grid->of_values && spent > SLOW_TABLE && spent / grid->count > SLOW_CELL;
    find_extents(grid, extents);
    for (size_t i = 0; i < grid->rank; i++)
        grid->closed[i] = extents[i] && extents[i] + extents[i] / 4 + 1 < grid->sides[i];
    return NIMBER_OK;
}
