/* Laws from quadratic irrationals, in whole numbers.
 *
 * n is a Fibonacci number just if 5n^2 + 4 or 5n^2 - 4 is a square (Gessel). The Beatty pairs that differ by
 * tk have the smaller number floor(k (2 - t + sqrt(t^2 + 4)) / 2), as in Fraenkel's forms of Wythoff's game.
 */
#include "law/fit/fit.h"

enum { MOST_SHIFT = 2, MOST_STRIDE = 8, MOST_SCALE = 4 };

static void fit_beatty(struct fit *fit, formula a, formula b, int stride) {
    struct env *env = fit->grid->env;
    formula gap = PATTERN(env, "abs(x - y)", a, b), index = with(env, gap, OP_DIV, stride),
            root = PATTERN(env, "isqrt(y*x**2)", stride == 1 ? expr_joined(env, a, OP_SUB, b) : index,
                           constant(env, stride * stride + 4)),
            twice = stride == 1   ? expr_joined(env, gap, OP_ADD, root)
                    : stride == 2 ? root
                                  : PATTERN(env, "x - z*y", root, index, constant(env, stride - 2));
    for (int rest = 0; rest < stride && rest <= 1; rest++)
        for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT; shift++)
            offer(fit,
                  both(env, stride == 1 ? &always : with(env, with(env, gap, OP_MOD, stride), OP_EQUAL, rest),
                       PATTERN(env, "min(x, y) == z", a, b,
                               with(env, with(env, twice, OP_DIV, 2), OP_ADD, shift))));
}

void fit_golden(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    formula a = grid->axes[0], b = grid->axes[1];
    if (grid->of_values) return;
    for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT && grid->rank == 1; shift++)
        offer(fit, PATTERN(env, "abs(isqrt(5*x**2 + 4)**2 - 5*x**2) == 4", with(env, a, OP_ADD, shift)));
    if (grid->rank != 2) return;
    for (int stride = 1; stride <= MOST_STRIDE; stride++) fit_beatty(fit, a, b, stride);
    for (int scale = 2; scale <= MOST_SCALE; scale++)
        fit_beatty(fit, with(env, a, OP_DIV, scale), with(env, b, OP_DIV, scale), 1);
    /* The ratio is within the golden one. */
    formula within = PATTERN(env, "abs(x*x - y*y) < x*y", a, b),
            unequal = both(env, expr_joined(env, a, OP_UNEQUAL, b), within),
            empty = PATTERN(env, "min(x, y) == 0", a, b);
    const formula laws[] = {within, unequal, either(env, empty, unequal), either(env, empty, within)};
    for (size_t i = 0; i < COUNT_OF(laws); i++) offer(fit, laws[i]);
}
