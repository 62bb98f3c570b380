/* A piece is the set of points at which some linear equations, inequalities and congruences all hold. */
#ifndef LAW_FIT_PIECE_H
#define LAW_FIT_PIECE_H

#include "law/fit/grid.h"

/* The weights have no common factor, and the first that is not 0 is positive. */
struct linear_form {
    int8_t weights[MOST_AXES];
    int cost;
};

struct atom {
    const struct linear_form *form;
    enum relation { IS_EQUAL, IS_CONGRUENT, IS_AT_LEAST, IS_AT_MOST, IS_UNEQUAL } relation;
    int32_t value, modulus;
    int cost;
};

struct piece {
    const struct grid *grid;
    struct atom *atoms; /* the simplest first */
    size_t count;
    int cost;
};

/* A grid's points, parted into those that are wanted and those that are not, each in order of their total. */
struct field {
    const struct grid *grid;
    int32_t wanted;
    struct point_list {
        int32_t *at; /* `rank` coordinates each */
        size_t count;
    } in, out;
    struct {
        struct linear_form *at;
        size_t count, room;
    } forms;
    bool *covered;   /* by cell */
    uint32_t *links; /* room to sort the points of `out` in */
};

struct field field_new(const struct grid *grid, int32_t wanted);

/* A large and simple piece that holds the seed and no point that is out. */
struct piece piece_grow(const struct field *field, const int32_t *seed);

bool piece_holds(const struct piece *piece, const int32_t *at);

/* piece_formula.c */
formula piece_formula(const struct piece *piece);

/* If the pieces lie on the two sides of a plane and are otherwise the same, makes the first their union. */
bool piece_merge(struct piece *piece, const struct piece *other);

/* Where the piece is one equation or a band, and the other is the equation next to it, the piece takes that
 * in. */
bool piece_widen(struct piece *piece, const struct piece *other);

#endif
