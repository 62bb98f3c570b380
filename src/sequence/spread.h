/* The parts of the kernel that spreads: what its two halves share, and the loops that a kit must supply. */
#ifndef SEQUENCE_SPREAD_H
#define SEQUENCE_SPREAD_H

#include <string.h>

#include "sequence/kernel.h"

enum { LANES = 64, HALVES = 256 };

/* The value without the lowest bit of the mask, which its side gives back. The half of an xor is the xor of
 * the halves, and the values of one side are in the order of their halves. */
static inline unsigned half_of(unsigned mask, unsigned value) {
    unsigned below = (mask & -mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

/* Here a tap's value is its half, in every byte. */
static inline struct tap spread_tap(size_t back, unsigned half) {
    return (struct tap){(uint32_t)back, half * 0x01010101U};
}

static inline uint64_t first_lanes(size_t count) {
    return count < LANES ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* Recent heaps, by place: their halves, and a bit for each that is common or yet to come. The bits are kept
 * from each shift on, so that those of any 64 heaps are one load. */
struct window {
    uint8_t *halves, *common;
    size_t stride;
    size_t origin;   /* the heap at place 0 */
    size_t rare_end; /* the place from which all are common */
};

static inline uint8_t *common_at(const struct window *window, size_t place) {
    return window->common + place % SHIFTS * window->stride + place / SHIFTS;
}

static inline uint64_t common_lanes(const uint8_t *at) {
    uint64_t lanes;
    memcpy(&lanes, at, sizeof lanes);
    return lanes;
}

/* In rising order. */
static inline void window_mark_rare(struct window *window, size_t place) {
    window->rare_end = place + 1;
    for (size_t lane = 0; lane < SHIFTS && lane <= place; lane++)
        *common_at(window, place - lane) &= (uint8_t) ~(1U << lane);
}

/* For each of up to 64 heaps, the halves of its options: eight of them in a byte. */
struct sets {
    _Alignas(64) uint8_t at[HALVES / 8][LANES];
};

/* A run: the halves of 64 neighbouring pieces, the largest first, in a cache line. */
struct pieces {
    const uint8_t *halves;
    uint64_t common;
    uint32_t back; /* to the first piece's partner; a multiple of 8 */
};

/* A rare half that a heap must have among its options. */
struct doubt {
    uint32_t place : 24, half : 8;
};

/* `even` has a bit for each heap whose common values have an even number of the mask's bits. */
struct spread_kit {
    unsigned lanes; /* the heaps that it takes at once */
    unsigned step;  /* a limit costs no more until it reaches a multiple of this */

    /* Writes the halves of that many heaps and returns which are common. Only those in `lanes`, which are the
     * first few, are read. */
    uint64_t (*encode)(const uint16_t *values, uint64_t lanes, unsigned mask, uint64_t even, uint8_t *halves);

    /* The other way, for common heaps. */
    void (*decode)(const uint8_t *halves, uint64_t lanes, unsigned mask, uint64_t even, uint16_t *values);

    /* Adds to the sets what the taps give from common heaps, for the halves below `limit`. */
    void (*spread)(const struct window *window, size_t place, struct taps taps, unsigned limit,
                   const struct sets *from, struct sets *sets);

    /* Gives each heap the least half that is neither in its set nor given by a near tap, which may reach
     * another of the heaps. Returns the heaps that reach `limit`; from the first of those on, all is void. */
    uint64_t (*settle)(const struct window *window, size_t place, struct taps near, unsigned limit,
                       const struct sets *sets);

    /* For so many heaps with these values, from this place on: the rare halves of smaller values that are not
     * in their sets, among the first `halves`. Returns how many. */
    size_t (*list_doubts)(const struct sets *sets, unsigned halves, const uint16_t *values, size_t count,
                          unsigned mask, size_t place, struct doubt *doubts);

    /* Drops the doubts that the runs give, and returns how many are left. */
    size_t (*dispel)(const struct window *window, const struct pieces *runs, size_t run_count,
                     struct doubt *doubts, size_t count);
};

extern const struct spread_kit avx2_spread_kit, avx512_spread_kit;

/* Shared by the two kits. */
size_t list_doubts_avx2(const struct sets *sets, unsigned halves, const uint16_t *values, size_t count,
                        unsigned mask, size_t place, struct doubt *doubts);
size_t dispel_avx2(const struct window *window, const struct pieces *runs, size_t run_count,
                   struct doubt *doubts, size_t count);

/* witness.c: the check that no guess has passed over a rare value. Its pieces reach no further back than the
 * window does now. */
struct checker *checker_new(const struct job *job, const struct window *window, unsigned limit);

/* Begins on other threads, if there are any. */
void checker_open(struct checker *checker, const struct window *window, size_t first, size_t end);

/* The first heap found so far that is rare, with its value; or UINT64_MAX. */
uint64_t checker_finding(const struct checker *checker);

/* Waits for the last finding, and returns the work done. */
size_t checker_finish(struct checker *checker);

#endif
