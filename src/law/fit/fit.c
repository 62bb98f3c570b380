#include "law/fit/fit.h"

enum {
    CORNER = 4,       /* in which a pattern may have exceptions */
    LINE_CORNER = 12, /* the same on one axis */
    MOST_CHAINED = 32,
    MOST_CHAINED_PIECES = 6,
    PATTERN_CELLS = 1 << 16, /* a pattern that needs more to show is not one of these */
    PIECE_CELLS = 1 << 19
};

static int32_t corner_of(const struct grid *grid) { return grid->rank == 1 ? LINE_CORNER : CORNER; }

formula grid_condition(const struct grid *grid, int32_t wanted) {
    return grid->rank == 1 ? periodic_condition(grid, wanted, 0) : cover_condition(grid, wanted, NULL, 0);
}

/* The longest condition goes unsaid, as the last case. */
formula grid_chain(const struct grid *grid) {
    struct env *env = grid->env;
    int32_t values[MOST_CHAINED];
    formula conditions[MOST_CHAINED];
    size_t count = 0, last = 0;
    for (size_t cell = 0; cell < grid->count; cell++) {
        size_t index = 0;
        while (index < count && values[index] != grid->cells[cell]) index++;
        if (index < count || grid->cells[cell] == ABSENT) continue;
        if (count == (grid->rank == 1 ? MOST_CHAINED : MOST_CHAINED_PIECES)) return NULL;
        values[count++] = grid->cells[cell];
    }
    for (size_t i = 0; i < count; i++) {
        conditions[i] = grid_condition(grid, values[i]);
        if (!conditions[i] && i && !conditions[last]) return NULL;
        if (!i || shorter(env, conditions[i], conditions[last]) == conditions[last]) last = i;
    }
    formula chain = count ? constant(env, values[last]) : NULL;
    while (count--)
        if (count != last) chain = choice(env, conditions[count], constant(env, values[count]), chain);
    return chain;
}

static formula grid_formula(const struct grid *grid) {
    if (!grid->of_values) return grid_condition(grid, LOSING);
    return grid->rank == 1 ? periodic_values(grid) : grid_chain(grid);
}

static void keep_if_right(struct fit *fit, formula f) {
    const struct grid *grid = fit->grid;
    if (!f || grid_misfit(grid, f, 0)) return;
    if (!grid->of_values && f->kind == EXPR_NUMBER) /* the language has no true or false */
        f = with(grid->env, grid->axes[grid->rank - 1], is_number(f, 0) ? OP_LESS : OP_AT_LEAST, 0);
    f = expr_copy(&grid->env->scratch, f, NULL);
    for (size_t i = 0; i < fit->found.count; i++)
        if (expr_equal(fit->found.at[i], f)) return;
    PUSH(&grid->env->scratch, &fit->found, f);
}

static void offer_mended(struct fit *fit, formula f, int32_t side) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    struct grid corner = grid_corner(grid, side);
    formula reach = joined(env, grid->axes, grid->rank, OP_MAX),
            within = with(env, reach, side == 1 ? OP_EQUAL : OP_AT_MOST, side - 1),
            there = grid_formula(&corner);
    if (grid->of_values)
        keep_if_right(fit, choice(env, within, there, f));
    else if (there && is_number(there, 0))
        keep_if_right(fit, both(env, with(env, reach, OP_GREATER, side - 1), f));
    else
        keep_if_right(fit, condition_choice(env, within, there, f));
}

void offer(struct fit *fit, formula f) {
    int32_t most = corner_of(fit->grid), side = f ? grid_misfit(fit->grid, f, most) : most + 1;
    if (!side)
        keep_if_right(fit, f);
    else if (side <= most)
        offer_mended(fit, f, side);
}

void offer_by_terms(struct fit *fit, const formula *terms, size_t count) {
    struct arena *scratch = &fit->grid->env->scratch;
    struct mark mark = arena_mark(scratch);
    size_t before = fit->found.count;
    struct projection seen;
    if (grid_project(fit->grid, terms, count, corner_of(fit->grid), &seen) && !seen.mixed)
        offer(fit, grid_formula(&seen.grid));
    if (fit->found.count == before) arena_release(scratch, mark);
}

/* Where most positions lose, it may be shorter to say which win. */
void fit_plain(struct fit *fit) {
    const struct grid *grid = fit->grid;
    int64_t excess = 0;
    offer(fit, grid_formula(grid));
    for (size_t cell = 0; cell < grid->count; cell++)
        excess += (grid->cells[cell] == LOSING) - (grid->cells[cell] == WINNING);
    if (!grid->of_values && grid->rank > 1 && excess > 0)
        offer(fit, negation(grid->env, grid_condition(grid, WINNING)));
}

bool has_short_law(const struct fit *fit) {
    for (size_t i = 0; i < fit->found.count; i++)
        if (formula_length(fit->grid->env, fit->found.at[i]) <= SHORT_LAW) return true;
    return false;
}

static void fit_steep(struct fit *fit) {
    struct grid steep = *fit->grid;
    steep.steep = true;
    if (!has_short_law(fit) && !steep.of_values && steep.rank > 1) offer(fit, grid_formula(&steep));
}

struct turn {
    family *family;
    struct fit fit;
};

static void take_turn(void *data) {
    struct turn *turn = data;
    turn->family(&turn->fit);
}

/* A family that runs out of time finds nothing, and leaves the others theirs. */
void fit_laws(struct fit *fit, uint64_t nanoseconds) {
    static const struct {
        family *family;
        size_t most_cells;
    } families[] = {{fit_rows, SIZE_MAX},          {fit_plain, PIECE_CELLS},   {fit_symmetric, PIECE_CELLS},
                    {fit_remainders, PIECE_CELLS}, {fit_xors, PATTERN_CELLS},  {fit_bits, PATTERN_CELLS},
                    {fit_golden, PATTERN_CELLS},   {fit_cases, PATTERN_CELLS}, {fit_slices, PIECE_CELLS},
                    {fit_steep, PATTERN_CELLS}};
    const struct grid *grid = fit->grid;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        struct turn turn = {families[i].family, *fit};
        bool suits = grid->count <= families[i].most_cells || (turn.family == fit_plain && grid->rank == 1);
        if (suits && env_stage(grid->env, nanoseconds / 3, take_turn, &turn) == NIMBER_OK) *fit = turn.fit;
    }
}
