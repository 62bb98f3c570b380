/* Row by row, and value by value, a cell goes in the first place that has no smaller value and no move to an
 * earlier cell of that value (Blass and Fraenkel). Those places stay close to the first diagonal that is
 * still free (Nivasch), so each takes few steps. Only cells with a <= b are placed; the others mirror them.
 */
#include "games/wythoff/small_values.h"

#include <string.h>

#include "engine/engine.h"

enum { MOST_PLACES = 1 << 27 };

/* For one value and one number n. Each is one more than what it says, and 0 for none yet. */
struct line {
    uint32_t partner; /* the other heap of the cell with a heap of n */
    uint32_t row;     /* the smaller heap of the cell whose heaps differ by n */
};

struct cells {
    size_t values, rows, slack;
    size_t length;
    struct line *lines; /* by n, and then by value */
    uint32_t *last_row; /* by column: one more than the last row with a cell there */
    size_t free_diagonal[];
};

static const struct game_type keeper = {.name = "small values"};

static void drop(struct game *game) {
    env_free(game->env, ((struct cells *)game->cache)->lines);
    env_free(game->env, ((struct cells *)game->cache)->last_row);
}

static struct line *line_of(const struct cells *cells, size_t n, size_t value) {
    return &cells->lines[n * cells->values + value];
}

static void lengthen(struct env *env, struct cells *cells, size_t length) {
    size_t added = length - cells->length;
    cells->lines = env_resize(env, cells->lines, length * cells->values * sizeof *cells->lines);
    cells->last_row = env_resize(env, cells->last_row, length * sizeof *cells->last_row);
    memset(line_of(cells, cells->length, 0), 0, added * cells->values * sizeof *cells->lines);
    memset(cells->last_row + cells->length, 0, added * sizeof *cells->last_row);
    cells->length = length;
}

/* Whether a move in both heaps leads to a cell of the value. If it does, it does so from all later rows. */
static bool meets_diagonal(const struct cells *cells, size_t a, size_t b, size_t value) {
    for (size_t gap = b - a < cells->slack ? 0 : b - a - cells->slack + 1; gap < b - a + cells->slack;
         gap++) {
        size_t row = line_of(cells, gap, value)->row;
        if (row && row - 1 + gap <= b) return true;
    }
    return false;
}

static void place(struct env *env, struct cells *cells, size_t a, size_t value) {
    for (size_t *lowest = &cells->free_diagonal[value], b = a + *lowest;; b++, env_tick(env, cells->slack)) {
        if (b + cells->slack >= cells->length) lengthen(env, cells, b + b / 4 + cells->slack + 64);
        bool first = b == a + *lowest,
             taken = cells->last_row[b] == a + 1 || line_of(cells, b, value)->partner;
        if (taken && !first) continue;
        if (meets_diagonal(cells, a, b, value)) {
            *lowest += first;
        } else if (!taken) {
            line_of(cells, b, value)->partner = line_of(cells, b - a, value)->row = cells->last_row[b] =
                (uint32_t)a + 1;
            line_of(cells, a, value)->partner = (uint32_t)b + 1;
            return;
        }
    }
}

/* With the rows up to the part's smaller heap. */
static const struct cells *cells_for(struct part part, size_t values) {
    struct env *env = part.game->env;
    struct game *game = game_open(part.game->engine, &keeper, NUMS(slack_of(part.game)), NULL);
    struct cells *cells = game->cache;
    size_t last = num_size(num_min(part.at[0], part.at[1])), size = sizeof *cells + values * sizeof(size_t);
    if (!cells || cells->values < values || (cells->rows <= last && cells->values > 2 * values)) {
        game_drop_cache(game);
        game->cache = cells = memset(env_alloc(env, size), 0, size);
        game->drop_cache = drop;
        cells->values = values;
        cells->slack = num_size(slack_of(part.game));
    }
    if (cells->length <= last) lengthen(env, cells, last + last / 4 + 1);
    for (; cells->rows <= last; cells->rows++, env_tick(env, 8 * cells->values))
        for (size_t value = 0; value < cells->values; value++)
            if (!line_of(cells, cells->rows, value)->partner) place(env, cells, cells->rows, value);
    return cells;
}

uint64_t small_values_effort(struct part part, num most) {
    double values = (double)num_clamp(most) + 1, slack = (double)num_clamp(slack_of(part.game)),
           rows = (double)num_clamp(num_min(part.at[0], part.at[1])) + 1;
    if (values * (rows * (1 + slack) + values) > MOST_PLACES) return EFFORT_TOO_MUCH;
    return (uint64_t)(values * (rows + 1) * (8 + values / 4) * slack);
}

size_t small_value(struct part part, size_t most) {
    const struct cells *cells = cells_for(part, most + 1);
    num a = num_min(part.at[0], part.at[1]), b = num_max(part.at[0], part.at[1]);
    size_t value = 0;
    while (value <= most && !num_is(b, line_of(cells, num_size(a), value)->partner - 1)) value++;
    return value;
}

static void add_cell(struct env *env, struct nums *cells, size_t a, size_t b) {
    PUSH(&env->scratch, cells, NUM(a));
    PUSH(&env->scratch, cells, NUM(b));
}

void add_cells_of_value(struct part part, size_t value, struct nums *found) {
    struct env *env = part.game->env;
    const struct cells *cells = cells_for(part, value + 1);
    for (const num *heap = part.at; heap < part.at + 2; heap++)
        if (num_lt(*heap, NUM(cells->length)) && line_of(cells, num_size(*heap), value)->partner)
            add_cell(env, found, num_size(*heap), line_of(cells, num_size(*heap), value)->partner - 1);
    uint64_t own = num_clamp(num_distance(env, part.at[0], part.at[1]));
    for (size_t gap = own < cells->slack ? 0 : size_clamp(own - cells->slack + 1);
         gap < cells->length && gap < own + cells->slack; gap++) {
        size_t row = line_of(cells, gap, value)->row;
        if (row) add_cell(env, found, row - 1, row - 1 + gap);
    }
}
