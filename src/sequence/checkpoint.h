/* A sequence's values on disk. The format is described in docs/sequences.md. */
#ifndef SEQUENCE_CHECKPOINT_H
#define SEQUENCE_CHECKPOINT_H

#include "sequence/sequence.h"

/* It holds all that a save needs, since a run may end with no memory left. */
struct checkpoint {
    struct sequence *sequence;
    const char *path, *name;
    char *found; /* for the name in the file */
    size_t room;
};

/* In the scratch arena. The path may be NULL, for none. */
struct checkpoint checkpoint_of(struct sequence *sequence, const char *path);

/* Gives a new sequence the file's values to replay. A missing file is an empty checkpoint. */
void checkpoint_load(const struct checkpoint *checkpoint);

/* Replaces the file in one step, if there are values that it lacks. */
void checkpoint_save(const struct checkpoint *checkpoint);

#endif
