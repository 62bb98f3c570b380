/* Laws of positions in which a move changes one heap, and looks at no other. */
#ifndef LAW_SUMS_H
#define LAW_SUMS_H

#include "law/law.h"

/* The subject of that number alone, or of one heap of the list; NULL if the heaps are not played apart. */
const struct subject *single_heap(const struct subject *subject, size_t index);

/* The whole's law, from those of the heaps' values. In misere play it is misere Nim's rule. */
struct law sum_law(const struct subject *subject, const struct law *singles, bool of_values);

/* What the proof for single heaps shows of the whole. */
struct proof sum_proof(struct env *env, struct proof singles, bool misere);

struct proof list_prove(struct trial *trial, uint64_t nanoseconds);

/* For a law with `singles`: what some move leaves of which the law claims so much. */
bool sum_move(struct law law, struct part state, num claim, struct part *option);

#endif
