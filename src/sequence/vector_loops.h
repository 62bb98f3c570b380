/* The loops that every instruction set shares. The including file defines VECTOR_BYTES, and TARGET as the
 * attribute that allows its instructions. */
#include <string.h>

#include "sequence/vector.h"

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

enum { ROW_VECTORS = sizeof(struct row) / VECTOR_BYTES, SCAN_STEP = VECTOR_BYTES > 32 ? 128 : 64 };

#if VECTOR_BYTES > 16
/* With no branch inside, the compiler makes vector code of it. */
TARGET static inline bool step_has_split(const uint16_t *small, const uint16_t *large, uint16_t value) {
    uint16_t found = 0;
    for (ptrdiff_t i = 0; i < SCAN_STEP; i++)
        found |= (uint16_t) - ((uint16_t)(small[i] ^ large[-i]) == value);
    return found;
}
#else
/* Not every processor can reverse eight values in one go, but all can reverse four pairs and turn each. */
static inline bool step_has_split(const uint16_t *small, const uint16_t *large, uint16_t value) {
    typedef uint32_t pairs __attribute__((vector_size(16), aligned(1), may_alias));
    typedef uint16_t values __attribute__((vector_size(16)));
    vector found = {0};
    for (ptrdiff_t i = 0; i < SCAN_STEP; i += 8) {
        pairs forward = *(const pairs *)(large - i - 7),
              backward = {forward[3], forward[2], forward[1], forward[0]};
        found |= (vector)((values)((backward << 16 | backward >> 16) ^ *(const pairs *)(small + i)) == value);
    }
    return found[0] | found[1];
}
#endif

TARGET static bool has_split(struct splits splits, uint16_t value) {
    const uint16_t *small = splits.small, *large = splits.large;
    size_t count = splits.count;
    for (; count >= SCAN_STEP; count -= SCAN_STEP, small += SCAN_STEP, large -= SCAN_STEP)
        if (step_has_split(small, large, value)) return true;
    for (; count; count--)
        if ((*small++ ^ *large--) == value) return true;
    return false;
}

/* Rows of one shift are joined as bytes, and shifted once. What leaves a word enters the one before it. */
TARGET static unsigned cover(const uint8_t *planes, const struct pass *pass, const struct row *wanted,
                             struct row *row) {
    vector kept[ROW_VECTORS] = {0}, carried[ROW_VECTORS + 1] = {0};
    const int32_t *load = pass->loads;
    for (unsigned shift = 0; shift < SHIFTS; shift++) {
        vector joined[ROW_VECTORS] = {0};
        for (const int32_t *end = load + pass->counts[shift]; load < end; load += LOADS_AT_ONCE) {
            const vector *a = (const vector *)(planes + load[0]), *b = (const vector *)(planes + load[1]),
                         *c = (const vector *)(planes + load[2]), *d = (const vector *)(planes + load[3]);
            for (size_t i = 0; i < ROW_VECTORS; i++) joined[i] |= (a[i] | b[i]) | (c[i] | d[i]);
        }
        for (size_t i = 0; i < ROW_VECTORS; i++) {
            kept[i] |= joined[i] >> shift;
            carried[i] |= joined[i] << 1 << (63 - shift);
        }
    }
    uint64_t carries[ROW_WORDS + 1], words[ROW_WORDS];
    memcpy(carries, carried, sizeof carries);
    memcpy(words, kept, sizeof words);
    unsigned lacking = 0;
    for (size_t i = 0; i < ROW_WORDS; i++) {
        row->words[i] |= words[i] | carries[i + 1];
        lacking += word_count(wanted->words[i] & ~row->words[i]);
    }
    return lacking;
}

/* Exchanges the off-diagonal halves of each square, then of their quarters, and so on. */
TARGET static void transpose(struct row *rows) {
    uint64_t low = 0x0000ffff0000ffff;
    for (unsigned step = 16; step; step /= 2, low ^= low << step)
        for (unsigned at = step; at < 32; at = (at + 1) | step) {
            vector *upper = (vector *)&rows[at - step], *lower = (vector *)&rows[at];
            for (size_t i = 0; i < ROW_VECTORS; i++) {
                vector differ = (upper[i] >> step ^ lower[i]) & low;
                lower[i] ^= differ;
                upper[i] ^= differ << step;
            }
        }
}

/* As many vectors at a time as stay in registers. */
TARGET static void join(const uint8_t *bytes, const int32_t *offsets, size_t count, uint64_t *joined) {
    enum { TILE = VECTOR_BYTES == 64 ? 16 : 8 };
    for (size_t first = 0; first < JOINED_BYTES; first += sizeof(vector[TILE])) {
        vector tile[TILE] = {0};
        for (size_t i = count; i--;) {
            const vector *from = (const vector *)(bytes + first + offsets[i]);
#pragma GCC unroll 16
            for (size_t j = 0; j < TILE; j++) tile[j] |= from[j];
        }
        memcpy(joined + first / 8, tile, sizeof tile);
    }
}

TARGET static void add_bytes(uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i += VECTOR_BYTES) *(vector *)(to + i) |= *(const vector *)(from + i);
}
