/* The hooks of a game that a heap_rule defines. A move is the take, and the smaller piece that it splits off
 * or 0; and under GAME_THREES, the middle one of three pieces or 0. */
#ifndef SEQUENCE_HEAP_GAME_H
#define SEQUENCE_HEAP_GAME_H

#include "sequence/sequence.h"

/* rules.c */
bool heap_next(struct part part, struct move *move);
const char *heap_apply(struct part part, struct move move, struct part *left);
struct move heap_read_move(struct part part, struct scan *scan, struct site site);
void heap_write_move(struct part part, struct move move, struct site site, bool words, struct text *text);
bool heap_reach(struct part part, const struct part *left, size_t count, struct move *move);

bool heap_largest_take(const struct game *game, num *take);

/* The move, legal or not, that leaves these pieces, of which at most three are above 0. */
struct move heap_move_to(struct part part, const num *pieces, size_t count);

/* At most so many heaps are left. */
static inline size_t move_pieces(struct move move) {
    return num_is(move.at[1], 0) ? 1 : move.count == 2 || num_is(move.at[2], 0) ? 2 : 3;
}

/* How many ways there are to split so many counters in two. */
num heap_splits(struct part part, num rest);

/* values.c */
struct fact heap_value(struct part part, struct query query);
struct fact heap_table(struct part part);
uint64_t heap_effort(struct part part);
bool heap_skip_winners(struct game *game, bool misere, struct box box, num *at);
void heap_explain(struct part part, struct explanation explanation);

/* cuts.c */
enum step heap_next_to(struct part part, struct goal goal, struct move *move);
bool heap_count_to(struct part part, struct goal goal, num *count);
bool heap_pick(struct part part, struct goal goal, struct move *move);

#define HEAP_RULE_HOOKS                                                                                      \
    .width = 1, .rules.next = heap_next, .rules.apply = heap_apply, .notation.read_move = heap_read_move,    \
    .notation.write_move = heap_write_move

#define SEQUENCE_REASON N_("a heap's value is the least that none of its options has, and value 0 loses")

#define SEQUENCE_VALUE_HOOKS                                                                                 \
    .theory.value = heap_value, .theory.effort = heap_effort, .theory.limit_status = NIMBER_NO_THEORY,       \
    .theory.limit_message = SEQUENCE_TOO_FAR, .theory.reach = heap_reach,                                    \
    .theory.skip_winners = heap_skip_winners, .theory.explain = heap_explain

#define SEQUENCE_HOOKS                                                                                       \
    HEAP_RULE_HOOKS, SEQUENCE_VALUE_HOOKS, .theory.next_to = heap_next_to, .theory.count_to = heap_count_to, \
                                           .theory.largest_take = heap_largest_take,                         \
                                           .reason = SEQUENCE_REASON

#endif
