/* A sequence's values on disk. The format is described in docs/sequences.md. */
#ifndef SEQUENCE_CHECKPOINT_H
#define SEQUENCE_CHECKPOINT_H

#include "sequence/sequence.h"

/* Gives a new sequence the file's values to replay. A missing file is an empty checkpoint. */
void checkpoint_load(struct sequence *sequence, const char *path);

/* Replaces the file in one step, if there are values that it lacks. */
void checkpoint_save(struct sequence *sequence, const char *path);

#endif
