/* The xor of simple terms: of heaps in a sum, of every other stair, or of the gaps between coins. */
#include <string.h>

#include "fit/fit.h"

enum { MOST_MODULUS = 16, MOST_DIVISOR = 4, ALL_SUBSETS = 4 };

static void offer_xor(struct fit *fit, const char *const *terms, size_t count) {
    struct env *env = fit->grid->env;
    const char *total = joined(env, terms, count, " xor ");
    if (fit->grid->of_values)
        offer(fit, total);
    else
        offer(fit, count == 2 ? joined(env, terms, 2, " == ") : compared(env, total, "==", 0));
}

/* Each term between the two texts. */
static void offer_wrapped(struct fit *fit, const char *const *terms, size_t count, const char *before,
                          const char *after) {
    struct env *env = fit->grid->env;
    const char *wrapped[MOST_AXES] = {0};
    for (size_t i = 0; i < count; i++)
        wrapped[i] =
            format(env, "%s%s%s", before, *before ? terms[i] : bound(env, terms[i], BINDS_ALL), after);
    offer_xor(fit, wrapped, count);
}

static void offer_all(struct fit *fit, const char *const *terms, size_t count, struct formulas moduli) {
    struct env *env = fit->grid->env;
    if (count < 2) return;
    offer_xor(fit, terms, count);
    offer_by_term(fit, joined(env, terms, count, " xor "));
    offer_wrapped(fit, terms, count, "(", " + 1)");
    offer_wrapped(fit, terms, count, "(", " - 1)");
    offer_wrapped(fit, terms, count, "ctz(", ")");
    offer_wrapped(fit, terms, count, "ctz(", " + 1)");
    offer_wrapped(fit, terms, count, "bitlen(", ")");
    offer_wrapped(fit, terms, count, "popcount(", ")");
    for (int by = 2; by <= MOST_DIVISOR; by++) offer_wrapped(fit, terms, count, "", format(env, " / %d", by));
    for (int by = 2; by <= MOST_MODULUS; by++)
        offer_wrapped(fit, terms, count, "", format(env, " %% %d", by));
    for (size_t i = 0; i < moduli.count; i++)
        offer_wrapped(fit, terms, count, "", format(env, " %% %s", moduli.at[i]));
}

/* Coins in a row pair up from either end, and an odd one pairs with the wall. */
static void fit_gaps(struct fit *fit, bool rising, int64_t least_gap) {
    const struct grid *grid = fit->grid;
    const char *terms[MOST_AXES];
    size_t count = 0, rank = grid->rank;
    for (size_t i = 0; i < rank; i += 2) {
        const char *far = grid->names[rising ? rank - 1 - i : i];
        terms[count++] =
            i + 1 == rank
                ? far
                : format(grid->env, "(%s)",
                         plus(grid->env,
                              format(grid->env, "%s - %s", far, grid->names[rising ? rank - 2 - i : i + 1]),
                              -least_gap));
    }
    offer_all(fit, terms, count, (struct formulas){0});
}

/* In a sum, each axis alone shows its own part's values. */
static void fit_sum(struct fit *fit) {
    const struct grid *grid = fit->grid;
    const char *terms[MOST_AXES];
    size_t count = 0;
    for (size_t i = 0; i < grid->rank; i++) {
        struct grid line = grid_line(grid, 0, i);
        const char *values = periodic_values(&line);
        if (!values) return;
        if (strcmp(values, "0") != 0) terms[count++] = bound(grid->env, values, BINDS_PRODUCT);
    }
    if (count) offer_xor(fit, terms, count);
}

void fit_xors(struct fit *fit) {
    const struct grid *grid = fit->grid;
    unsigned all = (1U << grid->rank) - 1;
    if (grid->rank == 1) return;
    for (unsigned mask = 1; mask <= all; mask++) {
        bool regular = mask == all || mask == all - 1 || mask == (all & 0x55) || mask == (all & 0xAA);
        const char *terms[MOST_AXES];
        size_t count = 0;
        for (size_t i = 0; i < grid->rank; i++)
            if (mask >> i & 1) terms[count++] = grid->names[i];
        if (regular || grid->rank <= ALL_SUBSETS) offer_all(fit, terms, count, variable_moduli(grid, mask));
    }
    for (int kind = 0; kind < 4; kind++) fit_gaps(fit, kind & 1, kind / 2);
    if (grid->of_values) fit_sum(fit);
}
