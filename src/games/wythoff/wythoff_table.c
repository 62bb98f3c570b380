/* A cell's value is the least that its row, its column and its diagonal all lack. With a bit set for each
 * line, and the full words at the start of a row passed over, that takes about a / 64 steps. Columns are
 * filled in turn, so only as many diagonals are in use as there are rows. */
#include "games/wythoff/wythoff_table.h"

#include <string.h>

enum { MOST_CELLS = 1 << 29, SPARE_CELLS = 1 << 20 };

struct table {
    size_t rows, columns;
    uint32_t values[]; /* column by column */
};

uint64_t wythoff_table_effort(uint64_t a, uint64_t b) {
    if (b >= MOST_CELLS || (a + 1) * (b + 1) > MOST_CELLS) return EFFORT_TOO_MUCH;
    return (a + 1) * (b + 1) * (4 + a / 64);
}

static void fill(struct env *env, uint32_t *values, size_t rows, size_t columns) {
    size_t words = (rows + columns) / 64 + 1; /* no value exceeds a + b */
    uint64_t *in_rows = arena_array(&env->scratch, rows * words, sizeof *in_rows);
    uint64_t *in_diagonals = arena_array(&env->scratch, rows * words, sizeof *in_diagonals);
    uint64_t *column = arena_array(&env->scratch, words, sizeof *column);
    size_t *full = arena_array(&env->scratch, rows, sizeof *full), least_full = 0;
    for (size_t b = 0; b < columns; b++) {
        size_t slot = b % rows, stale = ((rows + b) / 64 + 1 - least_full) * sizeof *column;
        memset(column + least_full, 0, stale);
        memset(in_diagonals + slot * words + least_full, 0, stale);
        least_full = words;
        for (size_t a = 0; a < rows; a++, slot = (slot ? slot : rows) - 1) {
            uint64_t *row = in_rows + a * words, *diagonal = in_diagonals + slot * words, taken;
            size_t word = full[a];
            while ((taken = row[word] | column[word] | diagonal[word]) == UINT64_MAX) word++;
            uint64_t bit = ~taken & (taken + 1);
            row[word] |= bit;
            column[word] |= bit;
            diagonal[word] |= bit;
            *values++ = (uint32_t)(64 * word + (size_t)__builtin_ctzll(bit));
            while (row[full[a]] == UINT64_MAX) full[a]++;
            if (full[a] < least_full) least_full = full[a];
        }
        env_tick(env, rows * (4 + rows / 64));
    }
}

/* Room to spare, so that rising questions do not each start again. */
static size_t grown(size_t had, size_t index) {
    if (index < had) return had;
    return index < had + had / 2 ? had + had / 2 : index + 1;
}

uint32_t wythoff_table_value(struct game *game, size_t a, size_t b) {
    struct env *env = game->env;
    struct table *table = game->cache;
    if (!table || a >= table->rows || b >= table->columns) {
        size_t rows = grown(table ? table->rows : 0, a), columns = grown(table ? table->columns : 0, b);
        if (rows * columns > 4 * (a + 1) * (b + 1) + SPARE_CELLS) {
            rows = a + 1;
            columns = b + 1;
        }
        game->cache = table = env_resize(env, table, sizeof *table + rows * columns * sizeof *table->values);
        *table = (struct table){0}; /* empty until it is whole */
        struct mark mark = arena_mark(&env->scratch);
        fill(env, table->values, rows, columns);
        arena_release(&env->scratch, mark);
        *table = (struct table){rows, columns};
    }
    return table->values[b * table->rows + a];
}
