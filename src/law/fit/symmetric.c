/* Where the order of the numbers makes no difference, a law in the least and the greatest is often shorter.
 */
#include "law/fit/fit.h"

static void offer_pieces(struct fit *fit, const formula *terms, size_t count) {
    struct projection seen;
    if (!grid_project(fit->grid, terms, count, 0, &seen) || seen.mixed) return;
    offer(fit, cover_condition(fit->grid, LOSING, &seen, 1));
}

/* Whether a turn of the axes keeps every cell. */
static bool is_symmetric(const struct grid *grid) {
    for (size_t cell = 0; cell < grid->count; cell++) {
        int32_t at[MOST_AXES + 1];
        grid_point(grid, cell, at);
        at[grid->rank] = at[0];
        size_t turned = grid_cell(grid, at + 1);
        if (turned != SIZE_MAX && grid->cells[turned] != grid->cells[cell]) return false;
    }
    return true;
}

void fit_symmetric(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    if (grid->rank == 1 || !is_symmetric(grid)) return;
    formula least = joined(env, grid->axes, grid->rank, OP_MIN),
            most = joined(env, grid->axes, grid->rank, OP_MAX),
            sum = joined(env, grid->axes, grid->rank, OP_ADD),
            gap = PATTERN(env, "abs(x - y)", grid->axes[0], grid->axes[1]);
    if (grid->of_values) {
        const formula terms[] = {least, most, sum, gap};
        for (size_t i = 0; i < COUNT_OF(terms); i++) offer_by_term(fit, terms[i]);
    } else if (grid->rank == 2) {
        offer_pieces(fit, (const formula[]){least, most}, 2);
        offer_pieces(fit, (const formula[]){least, gap}, 2);
    } else {
        offer_pieces(fit, (const formula[]){least, most, sum}, 3);
    }
}
