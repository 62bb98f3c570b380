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

enum { TILE = VECTOR_BYTES == 64 ? 16 : 8 }; /* as many vectors as stay in registers */

#if VECTOR_BYTES == 64
/* A load that straddles two cache lines costs twice as much as a permutation of them. */
INLINE void add_run(const uint8_t *run, vector *tile) {
    size_t skipped = (uintptr_t)run % VECTOR_BYTES;
    const volatile __m512i *lines = (const __m512i *)(run - skipped); /* or each would be loaded twice */
    __m512i line = *lines,
            lanes = _mm512_add_epi32(_mm512_set1_epi32((int)skipped / 4),
                                     _mm512_cvtepu8_epi32(_mm512_castsi512_si128(lane_numbers())));
    UNROLLED for (size_t i = 0; i < TILE; i++) {
        __m512i next = lines[i + 1];
        tile[i] |= (vector)_mm512_permutex2var_epi32(line, lanes, next);
        line = next;
    }
}
#else
TARGET static inline void add_run(const uint8_t *run, vector *tile) {
#pragma GCC unroll 16
    for (size_t i = 0; i < TILE; i++) tile[i] |= ((const vector *)run)[i];
}
#endif

TARGET static void join(const uint8_t *bytes, const int32_t *offsets, size_t count, struct joined *to) {
    for (size_t first = 0; first < JOINED_BYTES; first += sizeof(vector[TILE])) {
        vector tile[TILE], *kept = (vector *)(to->words + first / 8);
#pragma GCC unroll 16
        for (size_t i = 0; i < TILE; i++) tile[i] = kept[i];
        for (size_t i = count; i--;) add_run(bytes + first + offsets[i], tile);
#pragma GCC unroll 16
        for (size_t i = 0; i < TILE; i++) kept[i] = tile[i];
    }
    uint32_t after = 0, word;
    for (size_t i = 0; i < count; i++, after |= word)
        memcpy(&word, bytes + JOINED_BYTES + offsets[i], sizeof word);
    to->words[JOINED_BYTES / 8] |= after;
}

TARGET static void shift_in(struct joined *joined, unsigned shift, uint64_t *to) {
    for (size_t i = 0; i < JOINED_BYTES / 8; i += VECTOR_BYTES / 8) {
        vector *own = (vector *)(joined->words + i), next = *(vector *)(joined->words + i + 1);
        *(vector *)(to + i) |= *own >> shift | next << 1 << (63 - shift);
        *own = (vector){0};
    }
    joined->words[JOINED_BYTES / 8] = 0;
}

TARGET static void add_lines(const uint8_t *bytes, const int32_t *offsets, size_t count, uint64_t *to,
                             size_t length) {
    for (size_t first = 0; first < length; first += sizeof(struct row)) {
        vector line[ROW_VECTORS];
        memcpy(line, to + first / 8, sizeof line);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < ROW_VECTORS; j++)
                line[j] |= ((const vector *)(bytes + first + offsets[i]))[j];
        memcpy(to + first / 8, line, sizeof line);
    }
}
