/* One search on many machines. Each searches the same tree, as threads do, with its own copy of the
 * transposition table; they tell each other what they have found and what they are working on. The first
 * machine asks the questions, and its table is the checkpoint. News may be late or lost, which costs only
 * time. */
#ifndef BOARD_EXCHANGE_H
#define BOARD_EXCHANGE_H

#include "board/transpositions.h"

struct exchange;
struct searcher;
struct question;

struct news {
    uint64_t low, high; /* of a shape; or an index in the search's `abroad` or `estimates`, and its content */
    uint16_t frame;
    knowledge known;
    enum { NEWS_FACT, NEWS_BUSY, NEWS_ESTIMATE } kind;
};

/* From any thread. `size` is that of the shape that it is about, since news of small ones is not worth its
 * cost. */
void exchange_tell(struct exchange *exchange, struct news news, unsigned size);

/* The rest is for the caller's thread. This sends the news so far and takes in what has come; it is false if
 * other orders have come, too. */
bool exchange_news(struct searcher *searcher);

/* On the first machine: sets the others to work on the question, and then lets them rest. */
void exchange_ask(struct searcher *searcher, const struct question *question);
void exchange_rest(struct searcher *searcher);

/* Joins a cluster, or with NULL leaves it; the first machine then dismisses the others. */
void exchange_join(struct engine *engine, const nimber_cluster *cluster);

/* On the other machines: follows orders until dismissed. Games are found by their names. */
void exchange_assist(struct engine *engine,
                     const struct game_type *(*named)(const char *name, size_t length));

#endif
