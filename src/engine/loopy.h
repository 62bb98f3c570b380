/* Games in which play can go on for ever, which is a draw. A term is solved as a token on a graph: the game's
 * own, or that of all the positions that can be reached from it. */
#ifndef ENGINE_LOOPY_H
#define ENGINE_LOOPY_H

#include "engine/digraph.h"
#include "engine/position.h"

enum outcome { LOSES, WINS, DRAWS };

/* It lasts until the next token is asked for. */
struct token {
    struct digraph *graph;
    uint32_t vertex;
};

struct token token_of(struct part term);

/* In misere play the token is the whole position, and where play has ended it has one more move. */
struct token misere_token(struct position position);

/* Explores a position now, so that the graph is not valued anew for each of many. */
void loopy_explore(struct position position, bool misere);

/* False if the value is infinite. */
bool token_value(struct token token, num *value);
bool token_has_value(struct token token, num value);

/* The outcome beside a Nim heap. */
enum outcome token_outcome(struct token token, num heap);

/* An infinite token has the least. Whoever always moves to the least total of these, compared level first,
 * ends the game (Fraenkel and Yesha's counters). */
struct rank {
    int64_t level, depth;
};

struct rank token_rank(struct token token);

/* The graphs explored so far. */
void atlases_drop(struct engine *engine);

#endif
