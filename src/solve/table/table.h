/* A game's positions over ranges of its numbers. */
#ifndef SOLVE_TABLE_TABLE_H
#define SOLVE_TABLE_TABLE_H

#include "engine/loopy.h"
#include "engine/misere/genus.h"

enum { MOST_DIMENSIONS = 26 };

struct table_request {
    struct game *game;
    struct box box;
    struct arena *home;    /* for each cell's verdict */
    unsigned flags;        /* for solving */
    bool genus;            /* each cell has it */
    bool misere, outcomes; /* under misere play there are only outcomes */

    /* A walk passes over the numbers that this refuses, if it is set; and with `rising`, over those that
     * fall. */
    bool (*wanted)(void *user, const num *at);
    bool rising;
};

/* A position, and its value if that is finite; or with outcomes, 0 if it loses and else 1. */
struct cell {
    const num *at;
    num value;
    enum outcome outcome;
    bool infinite;
    nimber_basis basis;
    struct genus genus;
    bool absent; /* the game has no such position */
};

typedef void cell_visitor(void *user, struct cell cell);

/* Visits the cells with the last number running fastest. The visitor's scratch memory is released. */
void table_walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user);

struct summary {
    num count, losing, draws;
    num finite, sum, largest; /* of the finite values */
    const num *largest_at;    /* the first such position; NULL if the largest is unknown */
};

/* Of a table of one heap; all zeros if it has none to go by. A sequence without one is all preperiod. */
struct period table_period(const struct table_request *table);

/* Whether a summary need visit only the losing heaps of one period, however long that is. */
bool counts_by_losers(const struct table_request *table);

struct summary table_summary(const struct table_request *table);

#endif
