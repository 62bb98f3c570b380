/* The inner loops of the kernels, once for each instruction set. All sets give the same results. */
#ifndef SEQUENCE_VECTOR_H
#define SEQUENCE_VECTOR_H

#include "base/env.h"

enum {
    ROW_WORDS = 8,
    ROW_BITS = 64 * ROW_WORDS,
    SHIFTS = 8,
    LOADS_AT_ONCE = 4,
    OCTET = 8,
    SIEVE_STEP = 64,
    SIEVE_STEPS = 64,
    WIDEST_PAGE = 1024,
    CODED_PAGES = 8,
    WIDEST_GATHERED = 8192,
    JOINED_BYTES = 1024,
    JOINED_SHIFTS = 32
};

/* A bit for each heap of a block. Rows are read from any bit of a plane, which leaves the last byte void. */
struct row {
    _Alignas(64) uint64_t words[ROW_WORDS];
};

/* Rows to be read from the planes: for each shift in turn, so many byte offsets, in fours. */
struct pass {
    const int32_t *loads;
    uint32_t counts[SHIFTS];
};

/* One option of every heap alike: the heap `back` counters smaller, beside a piece of this value or alone. */
struct tap {
    uint32_t back, value;
};

struct taps {
    struct tap *at;
    size_t count, room;
};

/* For each of eight heaps, a set of 32 values. */
struct octet {
    _Alignas(32) uint32_t sets[OCTET];
};

/* The splits whose pieces have the values small[i] and large[-i], for i below `count`. */
struct splits {
    const uint16_t *small, *large;
    size_t count;
};

/* A value as two bytes that a byte shuffle can look up in a page's set of values: which byte of the set, and
 * which bit. Three higher bits go where the shuffle gives 0 for them; any others are lost, which lets only
 * more through the sieve. The code of an xor is the xor of the codes. */
struct code {
    uint8_t byte, bit;
};

static inline struct code code_of(unsigned value, unsigned page) {
    return (struct code){(uint8_t)((value & (page - 1)) / 8 | (value & 4 * page ? 128 : 0)),
                         (uint8_t)(value % 8 | (value & page ? 8 : 0) | (value & 2 * page ? 128 : 0))};
}

/* The codes of splits' pieces, both running forward, and readable to the end of the last step. */
struct coded_splits {
    const uint8_t *small_bytes, *small_bits, *large_bytes, *large_bits;
    size_t count;
};

/* A run of JOINED_BYTES, and the 32 bits after it, for a shift to bring in. */
struct joined {
    _Alignas(64) uint64_t words[JOINED_BYTES / 8 + 1];
};

struct vector_kit {
    bool (*has_split)(struct splits splits, uint16_t value);

    /* Finds the splits whose value is not yet seen, in the page that starts at `first`. It writes a bit for
     * each split of up to 64 steps, and returns a bit for each step that has any. NULL if marking every split
     * is as fast. */
    uint64_t (*sieve)(const struct coded_splits *splits, const uint8_t *seen, unsigned first,
                      uint64_t hits[SIEVE_STEPS]);

    /* Marks most values of that page that some splits have: a step's worth from every `stride`. No value may
     * be past CODED_PAGES. NULL if marking every split is as fast. */
    void (*sample)(const struct coded_splits *splits, size_t stride, unsigned first, uint8_t *seen);
    unsigned page;
    unsigned sieve_speed; /* splits in the time that it takes to mark one */

    /* Adds the rows of a pass to `row`, and returns how many of the wanted bits it still lacks. */
    unsigned (*cover)(const uint8_t *planes, const struct pass *pass, const struct row *wanted,
                      struct row *row);

    /* In each 32-bit column of 32 rows, exchanges bit j of row i with bit i of row j. */
    void (*transpose)(struct row *rows);

    /* The values that the taps give to the eight heaps at `values`, as so many sets of 32. All values
     * are below WIDEST_GATHERED. */
    void (*gather)(const uint16_t *values, const struct tap *taps, size_t count, struct octet *octets,
                   size_t sets);

    /* Ors in the runs at these offsets, which are multiples of four. It reads the whole cache lines round
     * them, and one more. */
    void (*join)(const uint8_t *bytes, const int32_t *offsets, size_t count, struct joined *to);

    /* Ors the run, from so many bits on, into JOINED_BYTES; and empties it. */
    void (*shift_in)(struct joined *joined, unsigned shift, uint64_t *to);

    /* Ors into `length` bytes the runs at each of these offsets. It may go on to a multiple of 64. */
    void (*add_lines)(const uint8_t *bytes, const int32_t *offsets, size_t count, uint64_t *to,
                      size_t length);
    unsigned vector_bits;

    const struct spread_kit *spreading; /* or NULL */
};

extern const struct vector_kit portable_kit, avx2_kit, avx512_kit;

/* The kit for a choice of kernel; NULL if the processor lacks its instructions. */
const struct vector_kit *vector_kit(enum kernel kernel);

/* Shared by the two kits for x86. */
void gather_avx2(const uint16_t *values, const struct tap *taps, size_t count, struct octet *octets,
                 size_t sets);

#endif
