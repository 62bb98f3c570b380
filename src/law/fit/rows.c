/* Where all numbers but one are bounded, each row along that one is fitted by itself. */
#include "law/fit/fit.h"

enum { MOST_ROWS = 4096 };

void fit_rows(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    size_t along = 0, open = 0;
    for (size_t i = 0; i < grid->rank; i++) {
        open += !grid->closed[i];
        if (!grid->closed[i]) along = i;
    }
    if (grid->rank == 1 || open > 1 || grid->count / (size_t)grid->sides[along] > MOST_ROWS) return;
    formula law = &never;
    bool begun = false;
    for (size_t cell = 0; law && cell < grid->count; cell++) {
        int32_t at[MOST_AXES];
        grid_point(grid, cell, at);
        if (at[along]) continue;
        struct grid line = grid_line(grid, cell, along);
        formula row = &always;
        for (size_t i = 0; i < grid->rank; i++)
            if (i != along) row = both(env, row, with(env, grid->axes[i], OP_EQUAL, at[i]));
        bool present = false;
        for (size_t i = 0; i < line.count; i++) present |= line.cells[i] != ABSENT;
        if (!grid->of_values)
            law = either(env, law, both(env, row, periodic_condition(&line, LOSING, 0)));
        else if (present)
            law = begun ? choice(env, row, periodic_values(&line), law) : periodic_values(&line);
        begun |= present;
    }
    offer(fit, law);
}
