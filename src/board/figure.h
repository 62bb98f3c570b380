/* A set of points in a rectangle, and the rectangle's eight symmetries. */
#ifndef BOARD_FIGURE_H
#define BOARD_FIGURE_H

#include "base/num.h"

/* The points are sorted pairs (u, v), with u from 0 to span[0] and v from 0 to span[1]. */
struct figure {
    num span[2];
    size_t count;
    num *at;
};

/* A symmetry is a set of these. */
enum { FLIP_U = 1, FLIP_V = 2, HALF_TURN = FLIP_U | FLIP_V, TRANSPOSE = 4, SYMMETRIES = 8 };

/* Sorts the points in place, and drops each one that occurs an even number of times. */
struct figure figure_new(struct env *env, const num span[2], num *points, size_t count);

struct figure figure_turn(struct env *env, struct figure figure, unsigned symmetry);

/* The points in exactly one of the two. */
struct figure figure_xor(struct env *env, struct figure a, struct figure b);

/* The least of the figure's images, as its spans and points after `prefix` numbers left to the caller. */
num *figure_key(struct env *env, struct figure figure, size_t prefix);

#endif
