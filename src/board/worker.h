/* One thread's search of a shape. It neither fails nor allocates: when it needs either, the whole search
 * stops, and begins again from what the transposition table holds. */
#ifndef BOARD_WORKER_H
#define BOARD_WORKER_H

#include "board/exchange.h"

enum { ANY_VALUE = UINT8_MAX, BUSY_SLOTS = 1 << 12, ESTIMATE_SLOTS = 1 << 13 };

/* What the threads share. */
struct search {
    struct transpositions table;
    const struct graph *board;
    uint64_t seed; /* of the order of options; 0 for the best */
    size_t threads, machines, rank;
    struct exchange *exchange; /* NULL unless other machines take part */
    atomic_bool stop;

    /* Called now and then on each thread; it may set `stop`. */
    void (*poll)(struct search *search, bool on_caller);
    struct job *job;

    char apart[64]; /* what is written often keeps off the cache line of what is read often */
    _Atomic uint64_t searched;
    _Atomic uint32_t busy[BUSY_SLOTS];   /* the questions that some thread is working on, by their hashes */
    _Atomic uint32_t abroad[BUSY_SLOTS]; /* the same for other machines */
    _Atomic uint64_t estimates[ESTIMATE_SLOTS]; /* half a hash, and a cost */
};

struct worker {
    _Alignas(64) struct search *search;
    size_t index; /* 0 runs on the caller's thread */
    bool stopped, cramped;
    char *free, *end;        /* of its stack of options */
    struct killers *killers; /* of the innermost open node */
    struct node *shared;     /* the innermost open node that others may work on too */
    const struct node *moot; /* one of those that they have settled, to which the worker is on its way back */
    unsigned unreported, used[TIERS];
};

static inline bool is_shared(const struct search *search) { return search->threads * search->machines > 1; }

struct result {
    bool exact;
    unsigned value;
    bits excluded;
};

/* Enough to tell whether the shape has this value; for ANY_VALUE, its value. It means nothing if the worker
 * has stopped. */
struct result worker_settle(struct worker *worker, const struct shape *shape, unsigned value);

/* Adds its counts to the search's. */
void worker_report(struct worker *worker);

#endif
