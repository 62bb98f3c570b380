/* The xor of simple terms: of heaps in a sum, of every other stair, or of the gaps between coins. */
#include "law/fit/fit.h"

enum { MOST_MODULUS = 16, MOST_DIVISOR = 4, ALL_SUBSETS = 4 };

static void offer_xor(struct fit *fit, const formula *terms, size_t count) {
    struct env *env = fit->grid->env;
    formula total = joined(env, terms, count, OP_XOR);
    offer(fit, fit->grid->of_values ? total
               : count == 2         ? joined(env, terms, 2, OP_EQUAL)
                                    : with(env, total, OP_EQUAL, 0));
}

/* Each term in the place of the pattern's x. */
static void offer_wrapped(struct fit *fit, const formula *terms, size_t count, const char *pattern,
                          formula y) {
    formula wrapped[MOST_AXES] = {0};
    for (size_t i = 0; i < count; i++) wrapped[i] = PATTERN(fit->grid->env, pattern, terms[i], y);
    offer_xor(fit, wrapped, count);
}

static void offer_all(struct fit *fit, const formula *terms, size_t count, struct formulas moduli) {
    static const char *const patterns[] = {"x + 1",      "x - 1",     "ctz(x)",
                                           "ctz(x + 1)", "bitlen(x)", "popcount(x)"};
    struct env *env = fit->grid->env;
    if (count < 2) return;
    offer_xor(fit, terms, count);
    offer_by_term(fit, joined(env, terms, count, OP_XOR));
    for (size_t i = 0; i < COUNT_OF(patterns); i++) offer_wrapped(fit, terms, count, patterns[i], NULL);
    for (int by = 2; by <= MOST_DIVISOR; by++) offer_wrapped(fit, terms, count, "x / y", constant(env, by));
    for (int by = 2; by <= MOST_MODULUS; by++) offer_wrapped(fit, terms, count, "x % y", constant(env, by));
    for (size_t i = 0; i < moduli.count; i++) offer_wrapped(fit, terms, count, "x % y", moduli.at[i]);
}

/* Coins in a row pair up from either end, and an odd one pairs with the wall. */
static void fit_gaps(struct fit *fit, bool rising, int64_t least_gap) {
    const struct grid *grid = fit->grid;
    formula terms[MOST_AXES];
    size_t count = 0, rank = grid->rank;
    for (size_t i = 0; i < rank; i += 2) {
        formula far = grid->axes[rising ? rank - 1 - i : i];
        formula near = i + 1 == rank ? NULL : grid->axes[rising ? rank - 2 - i : i + 1];
        terms[count++] =
            near ? with(grid->env, expr_joined(grid->env, far, OP_SUB, near), OP_ADD, -least_gap) : far;
    }
    offer_all(fit, terms, count, (struct formulas){0});
}

/* In a sum, each axis alone shows its own part's values. */
static void fit_sum(struct fit *fit) {
    const struct grid *grid = fit->grid;
    formula terms[MOST_AXES];
    size_t count = 0;
    for (size_t i = 0; i < grid->rank; i++) {
        struct grid line = grid_line(grid, 0, i);
        formula values = periodic_values(&line);
        if (!values) return;
        if (!is_number(values, 0)) terms[count++] = values;
    }
    if (count) offer_xor(fit, terms, count);
}

void fit_xors(struct fit *fit) {
    const struct grid *grid = fit->grid;
    unsigned all = (1U << grid->rank) - 1;
    if (grid->rank == 1) return;
    for (unsigned mask = 1; mask <= all; mask++) {
        bool regular = mask == all || mask == all - 1 || mask == (all & 0x55) || mask == (all & 0xAA);
        formula terms[MOST_AXES];
        size_t count = 0;
        for (size_t i = 0; i < grid->rank; i++)
            if (mask >> i & 1) terms[count++] = grid->axes[i];
        if (regular || grid->rank <= ALL_SUBSETS) offer_all(fit, terms, count, variable_moduli(grid, mask));
    }
    for (int kind = 0; kind < 4; kind++) fit_gaps(fit, kind & 1, kind / 2);
    if (grid->of_values) fit_sum(fit);
}
