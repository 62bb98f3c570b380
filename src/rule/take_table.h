/* The takes of a move n - f(k), for k from a constant: each f(k) that meets the condition, with its k. They
 * hold for every n, so they are kept for as long as they rise. */
#ifndef RULE_TAKE_TABLE_H
#define RULE_TAKE_TABLE_H

#include "rule/rule.h"
#include "rule/words.h"

struct take_table {
    const struct rule_move *move;
    uint32_t *takes;
    int64_t *ks, next; /* the k that is not yet tried */
    size_t count, room;
    bool closed;
    struct take_table *other;
};

/* Finds the move's table in the list, or adds it. NULL if the move is not of that form. */
struct take_table *take_table_of(struct take_table **tables, struct arena *memory, const struct rule *rule,
                                 const struct rule_move *move, int64_t low);

/* Tries one more k, which is put in `variable` for the machine to read. */
void take_table_extend(struct take_table *table, struct machine *machine, int64_t *variable);

/* How many of them are legal for this heap, with k up to `high`. */
size_t legal_takes(const struct take_table *table, uint64_t heap, int64_t high);

#endif
