/* The parts of the kernel that spreads: what its two halves share, and the loops that a kit must supply. */
#ifndef SEQUENCE_SPREAD_H
#define SEQUENCE_SPREAD_H

#include "sequence/kernel.h"

enum { LANES = 64, HALVES = 256 };

/* The value without the lowest bit of the mask, which its side gives back. The half of an xor is the xor of
 * the halves, and the values of one side are in the order of their halves. */
static inline unsigned half_of(unsigned mask, unsigned value) {
    unsigned below = (mask & -mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

/* The rare values below this common one are those of so many first halves. */
static inline unsigned rare_halves_below(unsigned mask, unsigned value) {
    return (value + (mask & -mask)) >> 1 & -(mask & -mask);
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
};

static inline uint8_t *common_at(const struct window *window, size_t place) {
    return window->common + place % SHIFTS * window->stride + place / SHIFTS;
}

static inline void window_mark_rare(const struct window *window, size_t place) {
    for (size_t lane = 0; lane < SHIFTS && lane <= place; lane++)
        *common_at(window, place - lane) &= (uint8_t) ~(1U << lane);
}

/* For each of 64 heaps, the halves of its options: eight of them in a byte. */
struct sets {
    _Alignas(64) uint8_t at[HALVES / 8][LANES];
};

/* A run: the halves of 64 neighbouring pieces, the largest first, in a cache line. */
struct pieces {
    const uint8_t *halves;
    uint64_t common;
    uint32_t back; /* to the first piece's partner; a multiple of 8 */
    float merit;
};

/* Some of the 64 rare halves from `first` on, which a heap must have among its options. */
struct doubt {
    uint64_t halves;
    uint32_t place, first;
};

/* `even` has a bit for each heap whose common values have an even number of the mask's bits. */
struct spread_kit {
    /* Writes the halves of 64 heaps and returns which are common. Only those in `lanes` are read. */
    uint64_t (*encode)(const uint16_t *values, uint64_t lanes, unsigned mask, uint64_t even, uint8_t *halves);

    /* The other way, for common heaps. */
    void (*decode)(const uint8_t *halves, uint64_t lanes, unsigned mask, uint64_t even, uint16_t *values);

    /* Adds to the sets what the taps give from common heaps, for the halves below `limit`. */
    void (*spread)(const struct window *window, size_t place, struct taps taps, unsigned limit,
                   const struct sets *from, struct sets *sets);

    /* Gives each heap the least half that is neither in its set nor given by a near tap, which may reach
     * another of the 64. Returns the heaps that reach `limit`; from the first of those on, all is void. */
    uint64_t (*settle)(const struct window *window, size_t place, struct taps near, unsigned limit,
                       const struct sets *sets);

    /* Of 64 heaps, those that lack a smaller rare value among the taps' options. The limit is
     * below 32. */
    uint64_t (*screen)(const struct window *window, size_t place, struct taps taps, unsigned limit,
                       const uint16_t *values, unsigned mask);

    /* Clears halves that the runs are seen to give, which may be less than all that they do. Returns how many
     * doubts are left. */
    size_t (*dispel)(const struct window *window, const struct pieces *runs, size_t run_count,
                     struct doubt *doubts, size_t count);
};

extern const struct spread_kit avx512_spread_kit;

/* witness.c: the check that no guess has passed over a rare value. Its pieces reach no further back than
 * this. `shares` says how often each half came of late. */
struct checker *checker_new(const struct job *job, const struct window *window, size_t reach, unsigned limit,
                            const float *shares);

/* Begins on other threads, if there are any. The window starts at the heap `origin`. */
void checker_open(struct checker *checker, size_t origin, size_t first, size_t end);

/* The first heap found so far that is rare, with its value; or UINT64_MAX. */
uint64_t checker_finding(const struct checker *checker);

/* Waits for the last finding, and returns the work done. */
size_t checker_finish(struct checker *checker);

#endif
