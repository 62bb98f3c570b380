/* Laws over lists in which a move changes one heap. */
#ifndef LAW_SUMS_H
#define LAW_SUMS_H

#include "law/law.h"

/* The subject of one heap of the list; NULL if a move may change or look at several. */
const struct subject *single_heap(const struct subject *subject);

/* The law of the list's values, from that of one heap's. */
struct law sum_law(const struct subject *subject, struct law single);

/* What the proof of one heap's values shows of the list. */
struct proof sum_proof(struct env *env, struct proof single);

struct proof list_prove(struct trial *trial, uint64_t nanoseconds);

/* For a law with a `single`: what is left by some move after which the heaps' values xor to this. */
bool sum_move(struct law law, struct part state, num value, struct part *option);

#endif
