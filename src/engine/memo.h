/* What search has learnt of each canonical part. Hits are verified by the whole key. */
#ifndef ENGINE_MEMO_H
#define ENGINE_MEMO_H

#include "engine/game.h"

#define VALUE_UNKNOWN UINT32_MAX

struct entry {
    struct game *game;
    uint64_t excluded; /* bit v: the value is not v */
    uint32_t value;
    uint32_t count;
    num key[];
};

struct memo {
    struct arena entries; /* which never move */
    struct slot *slots;
    size_t count, room;
};

/* NULL if the part has no entry. */
struct entry *memo_find(const struct memo *memo, struct part part);

/* The entry of a part that has none yet. */
struct entry *memo_add(struct memo *memo, struct part part);

void memo_clear(struct memo *memo);

#endif
