/* Making an automaton by exploring it. A state is known by a key, which says what it remembers. */
#ifndef AUTOMATA_BUILDER_H
#define AUTOMATA_BUILDER_H

#include "automata/dfa.h"

struct draft_state {
    const uint32_t *key;
    uint32_t length, hash;
    uint32_t *row; /* by letter */
    bool accepts;
};

struct builder {
    const struct workshop *shop;
    struct mark mark;
    struct dfa dfa; /* its tracks and letters */
    struct draft_state *at;
    size_t count, room;
    uint32_t *slots; /* a hash table of the states' numbers, each plus 1 */
    size_t slot_count;
};

struct builder builder_new(const struct workshop *shop, tracks set);

/* The state with this key, which is added if it is new. The first is the start. */
uint32_t builder_state(struct builder *builder, const uint32_t *key, size_t length);

/* The state's row, to be filled in. */
uint32_t *builder_row(struct builder *builder, size_t state, bool accepts);

/* The least automaton, once each state has its row. All else that was made since builder_new() is released.
 */
const struct dfa *builder_finish(struct builder *builder);

/* A machine with a small memory, which starts as zeros. `read` is false if nothing more can be accepted. It
 * sees only valid digits, by rising variable. */
enum { MEMORY = 3 };

struct reader {
    bool (*read)(const struct reader *reader, int32_t *memory, const uint8_t *digits);
    bool (*accepts)(const struct reader *reader, const int32_t *memory);
};

const struct dfa *dfa_of_reader(const struct workshop *shop, tracks set, const struct reader *reader);

#endif
