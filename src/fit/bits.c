/* Laws in binary digits: powers of two, the lowest bit that is set, and the length. */
#include "fit/fit.h"

static void fit_one_number(struct fit *fit, const char *number) {
    struct env *env = fit->grid->env;
    const char *ones = format(env, "popcount(%s)", number), *zeros = format(env, "ctz(%s)", number),
               *length = format(env, "bitlen(%s)", number), *whole = bound(env, number, BINDS_ALL);
    const char *const terms[] = {ones, zeros, length, format(env, "%s / 2**%s", whole, zeros),
                                 format(env, "%s / 2**(%s + 1)", whole, zeros)};
    for (size_t i = 0; i < COUNT_OF(terms); i++) offer_by_term(fit, terms[i]);
    offer_by_terms(fit, terms, 2);
    offer_by_terms(fit, (const char *const[]){ones, length}, 2);
}

static void fit_pair(struct fit *fit, const char *a, const char *b) {
    struct env *env = fit->grid->env;
    if (fit->grid->of_values) {
        offer_by_term(fit, format(env, "ctz(bitor(%s, %s))", a, b));
        return;
    }
    offer(fit, format(env, "%s & %s == 0", a, b));
    offer(fit, format(env, "%s & %s == %s", a, b, a));
    offer(fit, format(env, "%s %% 2**bitlen(%s) == 0", a, b));
    for (int constant = 0; constant <= 1; constant++)
        offer_by_terms(fit,
                       (const char *const[]){format(env, "ctz(%s)", plus(env, a, constant)),
                                             format(env, "ctz(%s)", plus(env, b, constant))},
                       2);
}

void fit_bits(struct fit *fit) {
    const struct grid *grid = fit->grid;
    static const int constants[] = {0, 1, -1, 2, -2};
    for (size_t i = 0; i < COUNT_OF(constants) && grid->rank == 1; i++)
        fit_one_number(fit, plus(grid->env, grid->names[0], constants[i]));
    for (size_t i = 0; i < 2 && grid->rank == 2; i++) fit_pair(fit, grid->names[i], grid->names[1 - i]);
}
