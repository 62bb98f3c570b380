/* Positions from a stream; see nimber.h. */
#ifndef SOLVE_NOTATION_BATCH_H
#define SOLVE_NOTATION_BATCH_H

#include "solve/context.h"

nimber_batch *batch_new(nimber_context *context, nimber_reader *read, void *user); /* or NULL */
void batch_set(nimber_batch *batch, const char *name, const char *value);
uint64_t batch_line(const nimber_batch *batch);

/* It returns its failure, since that decides whether the batch goes on. */
nimber_status batch_next(nimber_batch *batch, nimber_position *position, bool *found);

/* Solves the last position, and adds what the batch's templates print for it; false if there are none. */
bool batch_print(nimber_batch *batch, nimber_answer *answer, const nimber_position *position, unsigned flags,
                 struct text *text);

#endif
