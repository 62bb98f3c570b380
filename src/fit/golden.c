/* Laws from quadratic irrationals, in whole numbers.
 *
 * n is a Fibonacci number just if 5n^2 + 4 or 5n^2 - 4 is a square (Gessel). The Beatty pairs that differ by
 * tk have the smaller number floor(k (2 - t + sqrt(t^2 + 4)) / 2), as in Fraenkel's forms of Wythoff's game.
 */
#include "fit/fit.h"

enum { MOST_SHIFT = 2, MOST_STRIDE = 8, MOST_SCALE = 4 };

static void fit_fibonacci(struct fit *fit, const char *number) {
    struct env *env = fit->grid->env;
    const char *whole = bound(env, number, BINDS_ALL);
    offer(fit, format(env, "abs(isqrt(5*%s**2 + 4)**2 - 5*%s**2) == 4", whole, whole));
}

static void fit_beatty(struct fit *fit, const char *a, const char *b, int stride) {
    struct env *env = fit->grid->env;
    const char *gap = format(env, "abs(%s - %s)", a, b),
               *index = stride == 1 ? gap : format(env, "(%s / %d)", gap, stride),
               *root = format(env, "isqrt(%d*%s**2)", stride * stride + 4,
                              stride == 1 ? format(env, "(%s - %s)", a, b) : index),
               *twice = stride == 1   ? format(env, "%s + %s", gap, root)
                        : stride == 2 ? root
                                      : format(env, "%s - %d*%s", root, stride - 2, index);
    for (int rest = 0; rest < stride && rest <= 1; rest++)
        for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT; shift++)
            offer(fit, both(env, stride == 1 ? ALWAYS : compared(env, modulo(env, gap, stride), "==", rest),
                            format(env, "min(%s, %s) == %s", a, b, plus(env, over(env, twice, 2), shift))));
}

void fit_golden(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    const char *a = grid->names[0], *b = grid->names[1];
    if (grid->of_values) return;
    for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT && grid->rank == 1; shift++)
        fit_fibonacci(fit, plus(env, a, shift));
    if (grid->rank != 2) return;
    for (int stride = 1; stride <= MOST_STRIDE; stride++) fit_beatty(fit, a, b, stride);
    for (int scale = 2; scale <= MOST_SCALE; scale++)
        fit_beatty(fit, over(env, a, scale), over(env, b, scale), 1);
    /* The ratio is within the golden one. */
    const char *within = format(env, "abs(%s*%s - %s*%s) < %s*%s", a, a, b, b, a, b);
    offer(fit, within);
    offer(fit, both(env, format(env, "%s != %s", a, b), within));
    offer(fit, either(env, format(env, "min(%s, %s) == 0", a, b),
                      both(env, format(env, "%s != %s", a, b), within)));
    offer(fit, either(env, format(env, "min(%s, %s) == 0", a, b), within));
}
