/* Laws in binary digits: powers of two, the lowest bit that is set, and the length. */
#include "law/fit/fit.h"

static void fit_one_number(struct fit *fit, formula number) {
    static const char *const patterns[] = {"ctz(x)", "popcount(x)", "bitlen(x)", "x / 2**ctz(x)",
                                           "x / 2**(ctz(x) + 1)"};
    formula terms[COUNT_OF(patterns)];
    for (size_t i = 0; i < COUNT_OF(terms); i++) terms[i] = PATTERN(fit->grid->env, patterns[i], number);
    for (size_t i = 0; i < COUNT_OF(terms); i++) offer_by_term(fit, terms[i]);
    offer_by_terms(fit, terms, 2);
    offer_by_terms(fit, terms + 1, 2);
}

static void fit_pair(struct fit *fit, formula a, formula b) {
    struct env *env = fit->grid->env;
    if (fit->grid->of_values) {
        offer_by_term(fit, PATTERN(env, "ctz(bitor(x, y))", a, b));
        offer_by_term(fit, PATTERN(env, "ctz(bitor(x, y) + 1)", a, b));
        offer_by_term(fit, PATTERN(env, "ctz(bitor(x - 1, y - 1) + 1)", a, b));
        return;
    }
    offer(fit, PATTERN(env, "x & y == 0", a, b));
    offer(fit, PATTERN(env, "x & y == x", a, b));
    offer(fit, PATTERN(env, "x % 2**bitlen(y) == 0", a, b));
    for (int shift = 0; shift <= 1; shift++)
        offer_by_terms(fit,
                       (const formula[]){PATTERN(env, "ctz(x)", with(env, a, OP_ADD, shift)),
                                         PATTERN(env, "ctz(x)", with(env, b, OP_ADD, shift))},
                       2);
}

void fit_bits(struct fit *fit) {
    const struct grid *grid = fit->grid;
    static const int constants[] = {0, 1, -1, 2, -2};
    for (size_t i = 0; i < COUNT_OF(constants) && grid->rank == 1; i++)
        fit_one_number(fit, with(grid->env, grid->axes[0], OP_ADD, constants[i]));
    for (size_t i = 0; i < 2 && grid->rank == 2; i++) fit_pair(fit, grid->axes[i], grid->axes[1 - i]);
}
