/* A game's positions over ranges of its numbers. */
#ifndef SOLVE_TABLE_TABLE_H
#define SOLVE_TABLE_TABLE_H

#include "engine/loopy.h"

enum { MOST_DIMENSIONS = 26 };

struct table_request {
    struct game *game;
    struct box box;
    struct arena *home;    /* for each cell's verdict */
    unsigned flags;        /* for solving */
    bool misere, outcomes; /* under misere play there are only outcomes */
};

/* A position, and its value if that is finite; or with outcomes, 0 if it loses and else 1. */
struct cell {
    const num *at;
    num value;
    enum outcome outcome;
    bool infinite;
    bool absent; /* the game has no such position */
};

typedef void cell_visitor(void *user, struct cell cell);

/* Visits the cells with the last number running fastest. The visitor's scratch memory is released. */
void table_walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user);

struct summary {
    num count, losing, draws;
    num finite, sum, largest; /* of the finite values */
    const num *largest_at;    /* the first such position */
};

struct summary table_summary(const struct table_request *table);

#endif
