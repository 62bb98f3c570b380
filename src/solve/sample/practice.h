/* Positions to practise on, which are no larger than a given one. */
#ifndef SOLVE_SAMPLE_PRACTICE_H
#define SOLVE_SAMPLE_PRACTICE_H

#include "solve/answer.h"

/* Stores up to `size` different ones, as text in the scratch arena, and returns how many. Each has a move,
 * and about half lose. */
size_t practice_positions(nimber_position *start, size_t size, uint64_t seed, unsigned flags,
                          const char **texts);

#endif
