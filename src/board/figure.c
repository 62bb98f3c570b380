#include "board/figure.h"

#include <string.h>

struct figure figure_new(struct env *env, const num span[2], num *points, size_t count) {
    size_t kept = 0;
    nums_sort(env, points, count, 2);
    for (size_t i = 0; i < count; i++) {
        if (kept && nums_compare(points + 2 * (kept - 1), points + 2 * i, 2) == 0)
            kept--;
        else
            memmove(points + 2 * kept++, points + 2 * i, 2 * sizeof *points);
    }
    return (struct figure){{span[0], span[1]}, kept, points};
}

struct figure figure_turn(struct env *env, struct figure figure, unsigned symmetry) {
    size_t swap = (symmetry & TRANSPOSE) != 0;
    num *points = nums_new(env, 2 * figure.count);
    for (size_t i = 0; i < 2 * figure.count; i++) {
        bool flip = symmetry & (i % 2 ? FLIP_V : FLIP_U);
        points[i ^ swap] = flip ? num_sub(env, figure.span[i % 2], figure.at[i]) : figure.at[i];
    }
    return figure_new(env, (num[]){figure.span[swap], figure.span[!swap]}, points, figure.count);
}

struct figure figure_xor(struct env *env, struct figure a, struct figure b) {
    num *points = nums_new(env, 2 * (a.count + b.count));
    memcpy(points, a.at, 2 * a.count * sizeof *points);
    memcpy(points + 2 * a.count, b.at, 2 * b.count * sizeof *points);
    return figure_new(env, a.span, points, a.count + b.count);
}

num *figure_key(struct env *env, struct figure figure, size_t prefix) {
    struct figure least = figure;
    for (unsigned symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        struct figure image = figure_turn(env, figure, symmetry);
        int order = nums_compare(image.span, least.span, 2);
        if ((order ? order : nums_compare(image.at, least.at, 2 * least.count)) < 0) least = image;
    }
    num *key = nums_new(env, prefix + 2 + 2 * least.count);
    memcpy(key + prefix, least.span, sizeof least.span);
    memcpy(key + prefix + 2, least.at, 2 * least.count * sizeof *key);
    return key;
}
