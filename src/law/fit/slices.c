/* A number that is bounded, or of which only the remainder matters, cuts the table into a few slices. Each is
 * fitted as a table of its own. */
#include <string.h>

#include "law/fit/fit.h"

enum { MOST_SLICES = 24, ROUNDS = 2 /* of a period that the table must show */ };

/* From `start` on, the slices repeat with the period; or with none, they end there. */
struct cut {
    size_t axis, start, period;
};

static struct grid slice_at(const struct grid *grid, size_t axis, size_t index) {
    struct grid slice = *grid;
    size_t stride = 1, after = --slice.rank - axis;
    for (size_t i = axis + 1; i < grid->rank; i++) stride *= (size_t)grid->sides[i];
    memmove(slice.sides + axis, slice.sides + axis + 1, after * sizeof *slice.sides);
    memmove(slice.closed + axis, slice.closed + axis + 1, after * sizeof *slice.closed);
    memmove(slice.axes + axis, slice.axes + axis + 1, after * sizeof *slice.axes);
    grid_clear(&slice);
    for (size_t cell = 0; cell < slice.count; cell++)
        slice.cells[cell] =
            grid->cells[(cell / stride * (size_t)grid->sides[axis] + index) * stride + cell % stride];
    return slice;
}

static bool same_slices(const struct grid *a, const struct grid *b) {
    return !memcmp(a->cells, b->cells, a->count * sizeof *a->cells);
}

static bool is_blank(const struct grid *slice) {
    size_t cell = 0;
    while (cell < slice->count && slice->cells[cell] == ABSENT) cell++;
    return cell == slice->count;
}

/* The cut along this axis with the fewest slices; it has more than allowed if there is none. */
static struct cut cut_along(const struct grid *grid, size_t axis) {
    struct mark mark = arena_mark(&grid->env->scratch);
    size_t side = (size_t)grid->sides[axis];
    struct grid *slices = arena_array(&grid->env->scratch, side, sizeof *slices);
    struct cut best = {axis, MOST_SLICES + 1, 0};
    for (size_t i = 0; i < side; i++) slices[i] = slice_at(grid, axis, i);
    if (grid->closed[axis])
        for (best.start = side; best.start && is_blank(&slices[best.start - 1]);) best.start--;
    for (size_t period = 1; !grid->closed[axis] && period <= MOST_SLICES && period < side; period++) {
        size_t start = side - period;
        while (start && same_slices(&slices[start - 1], &slices[start - 1 + period])) start--;
        if (2 * start + ROUNDS * period <= side && start + period < best.start + best.period)
            best = (struct cut){axis, start, period};
    }
    arena_release(&grid->env->scratch, mark);
    return best;
}

static formula slice_law(const struct grid *slice) {
    struct fit fit = {.grid = slice};
    formula shortest = NULL;
    size_t cell = 0;
    if (is_blank(slice)) return &never;
    while (cell < slice->count && slice->cells[cell] == slice->cells[0]) cell++;
    if (cell == slice->count)
        return constant(slice->env, slice->of_values ? slice->cells[0] : slice->cells[0] == LOSING);
    if (slice->rank > 1) fit_slices(&fit);
    if (slice->rank > 1) fit_xors(&fit);
    if (!fit.found.count || formula_length(slice->env, *fit.found.at) > SHORT_LAW) fit_plain(&fit);
    for (size_t i = 0; i < fit.found.count; i++) shortest = shorter(slice->env, shortest, fit.found.at[i]);
    return shortest;
}

void fit_slices(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    struct cut cut = {.start = MOST_SLICES + 1};
    if (grid->rank == 1 || has_short_law(fit)) return;
    for (size_t axis = 0; axis < grid->rank; axis++) {
        struct cut other = cut_along(grid, axis);
        if (other.start + other.period < cut.start + cut.period) cut = other;
    }
    formula number = grid->axes[cut.axis], law = NULL;
    for (size_t index = cut.start + cut.period; index-- && index < MOST_SLICES;) {
        struct grid slice = slice_at(grid, cut.axis, index);
        formula own = slice_law(&slice),
                here = index < cut.start ? with(env, number, OP_EQUAL, (int64_t)index)
                                         : with(env, with(env, number, OP_MOD, (int64_t)cut.period), OP_EQUAL,
                                                (int64_t)(index % cut.period));
        if (!own) return;
        law = !law || expr_equal(own, law) ? own : choice(env, here, own, law);
    }
    offer(fit, law);
}
