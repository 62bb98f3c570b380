/* One question about one shape, while its options are at hand. */
#ifndef BOARD_NODE_H
#define BOARD_NODE_H

#include "board/worker.h"

struct node {
    const struct shape *shape;
    unsigned asked;
    struct result result;
    char *start;                  /* of its room on the worker's stack */
    struct option *options, *end; /* those that are not known to be valued */
    bool fresh;                   /* they were looked up a moment ago */
    struct killers killers, *outer_killers;
    unsigned sought; /* among the options, while it is shared */
    struct node *outer_shared;
};

static inline bool answers(struct result result, unsigned value) {
    return result.exact || (value != ANY_VALUE && (result.excluded >> value & 1));
}

static inline struct result result_of(knowledge known) {
    return known & EXACT ? (struct result){true, known & UINT8_MAX, 0} : (struct result){false, 0, known};
}

static inline struct result result_at(const struct worker *worker, const struct shape *shape) {
    return result_of(shape_known(&worker->search->table, shape));
}

/* Takes in what others have found of a shared node, and returns whether that ends the search among its
 * options. */
bool node_is_moot(const struct worker *worker, struct node *node);

/* Lists the options, which may answer the question. False, with nothing to close, if the worker must stop. */
bool node_open(struct worker *worker, struct node *node);

/* Tells the transposition table what was learnt. */
void node_close(struct worker *worker, const struct node *node);

/* Drops the options that are valued, and puts first those that may have this value, with their weights.
 * Returns where they end. */
struct option *node_survey(const struct worker *worker, struct node *node, unsigned value);

/* order.c */
float option_weight(const struct option *option, unsigned value, uint64_t seed);

/* Puts the most promising of these first. It may look at their own options to tell. */
void bring_best(struct worker *worker, struct option *first, struct option *end, unsigned value);

#endif
