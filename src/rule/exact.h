/* What the parts of the exact evaluator share. */
#ifndef RULE_EXACT_H
#define RULE_EXACT_H

#include "rule/expr.h"

struct frame {
    struct env *env;
    num *variables;
    const struct expr *call; /* whose body is at hand */
    size_t depth;            /* the heights of the bodies that wait for it */
};

num frame_value(const struct frame *frame, const struct expr *expr);
num operate_exactly(struct env *env, enum op op, num a, num b);

/* lists.c: the kinds past EXPR_CHOICE. */
num compound_value(const struct frame *frame, const struct expr *expr);

/* Takes numbers one by one, and is false once it has enough. Loops wind the scratch arena back after each
 * number, unless it counts a pin to say that it keeps something there. */
struct consumer {
    bool (*take)(struct consumer *consumer, num item);
    size_t pins;
};

/* loops.c. These are false if the consumer had enough. No range or generator is spelled out. */
bool stream(const struct frame *frame, const struct expr *expr, struct consumer *consumer);

/* Sets the frame's variables in each way that the clauses allow, and streams the item; with none, a 0. With
 * `distinct`, drawing one of two equal heaps stands for both. */
bool run_loops(const struct frame *frame, const struct expr *clause, const struct expr *item, bool distinct,
               struct consumer *consumer);

/* Appends the number or the list's items. */
void collect(const struct frame *frame, const struct expr *expr, struct nums *items);

/* Sets a clause's variable and the rest, where `drawn` says which of the heaps are taken. */
void set_drawn(const struct frame *frame, const struct expr *clause, const struct nums *heaps,
               const bool *drawn);

/* The same expression, with the lists and functions that read only slots below `known` worked out. */
const struct expr *with_invariants(const struct frame *frame, const struct expr *expr, size_t known);

#endif
