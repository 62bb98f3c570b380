/* The loops of the kernel that spreads, for AVX2. A half's high four bits choose a pair of sets, and its low
 * four one bit of the pair. */
#include "sequence/spread.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")
#define SINGLE_BITS 0x8040201008040201U

enum { WIDTH = 32, PAIR_HALVES = 16, TAPS_AT_ONCE = 4 };

typedef uint16_t words __attribute__((vector_size(WIDTH)));

INLINE __m256i load(const void *at) { return _mm256_loadu_si256(at); }
INLINE void store(void *at, __m256i bytes) { _mm256_storeu_si256(at, bytes); }
INLINE __m256i all(size_t byte) { return _mm256_set1_epi8((char)byte); }
INLINE uint32_t equal_lanes(__m256i a, __m256i b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

/* Each byte is looked up in a table of 16, which is given as two words. One of 128 or more gives 0. */
INLINE __m256i looked_up(__m256i bytes, uint64_t upper, uint64_t lower) {
    return _mm256_shuffle_epi8(
        _mm256_set_epi64x((long long)upper, (long long)lower, (long long)upper, (long long)lower), bytes);
}

/* In order, and kept between 0 and 255. */
INLINE __m256i bytes_of(words first, words second) {
    return _mm256_permute4x64_epi64(_mm256_packus_epi16((__m256i)first, (__m256i)second), 0xD8);
}

/* Up to 32. With a fixed size, the usual copy needs no call. */
INLINE void copy_values(void *to, const void *from, size_t count) {
    if (count >= WIDTH)
        memcpy(to, from, WIDTH * sizeof(uint16_t));
    else
        memcpy(to, from, count * sizeof(uint16_t));
}

/* 1 for each value that is common, and else 0. */
INLINE words are_common(words values, unsigned mask, uint64_t even) {
    values &= (uint16_t)mask;
    UNROLLED for (int shift = 8; shift; shift /= 2) values ^= values >> shift;
    return (values ^ (words)_mm256_set1_epi32((int)((even & 1) | (even & 2) << 15))) & 1;
}

TARGET static uint64_t encode(const uint16_t *values, uint64_t lanes, unsigned mask, uint64_t even,
                              uint8_t *halves) {
    words whole[2] = {0};
    uint16_t below = (uint16_t)((mask & -mask) - 1), above = (uint16_t)~below;
    copy_values(whole, values, word_count(lanes));
    store(halves, bytes_of((whole[0] & below) | (whole[0] >> 1 & above),
                           (whole[1] & below) | (whole[1] >> 1 & above)));
    return equal_lanes(bytes_of(are_common(whole[0], mask, even), are_common(whole[1], mask, even)), all(1));
}

TARGET static void decode(const uint8_t *halves, uint64_t lanes, unsigned mask, uint64_t even,
                          uint16_t *values) {
    words whole[2];
    uint16_t lowest = (uint16_t)(mask & -mask);
    UNROLLED for (size_t i = 0; i < 2; i++) {
        words half = (words)_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)halves + i)),
              value = half + (half & (uint16_t)-lowest);
        whole[i] = value + ((are_common(value, mask, even) - 1) & lowest);
    }
    copy_values(values, whole, word_count(lanes));
}

INLINE __m256i halves_given(struct window window, size_t place, struct tap tap) {
    return load(window.halves + (place - tap.back)) ^ _mm256_set1_epi32((int)tap.value);
}

/* The bytes, with all ones where the tap's partner is rare and so gives nothing. */
INLINE __m256i unless_rare(__m256i bytes, struct window window, size_t place, struct tap tap) {
    if (__builtin_expect(place - tap.back >= window.rare_end, 1)) return bytes;
    __m256i common =
        _mm256_shuffle_epi8(_mm256_set1_epi32((int)common_lanes(common_at(&window, place - tap.back))),
                            _mm256_set_epi64x(0x0303030303030303, 0x0202020202020202, 0x0101010101010101, 0));
    return bytes | _mm256_cmpeq_epi8(common & _mm256_set1_epi64x((long long)SINGLE_BITS), all(0));
}

/* A few sets stay in registers while the taps pass. Adding 112 takes the halves of other pairs to 128 or
 * more.
 */
INLINE void add_to_few(struct window window, size_t place, struct taps taps, size_t pairs, __m256i *sets) {
    for (const struct tap *tap = taps.at; tap < END_OF(taps); tap++) {
        __m256i halves = unless_rare(halves_given(window, place, *tap), window, place, *tap);
        UNROLLED for (size_t pair = 0; pair < pairs; pair++) {
            __m256i low = _mm256_adds_epu8(halves ^ all(pair * PAIR_HALVES), all(112));
            sets[2 * pair] |= looked_up(low, 0, SINGLE_BITS);
            sets[2 * pair + 1] |= looked_up(low, SINGLE_BITS, 0);
        }
    }
}

/* A few taps stay in registers while the sets pass. The last tap is repeated to make up their number. */
TARGET static void add_to_many(const struct window *shared, size_t place, struct taps taps, size_t pairs,
                               __m256i *sets) {
    const struct window window = *shared;
    __m256i highs[HALVES / PAIR_HALVES], high[TAPS_AT_ONCE], bits[TAPS_AT_ONCE][2];
    for (size_t pair = 0; pair < pairs; pair++) highs[pair] = all(pair * PAIR_HALVES);
    for (size_t first = 0; first < taps.count; first += TAPS_AT_ONCE) {
        UNROLLED for (size_t i = 0; i < TAPS_AT_ONCE; i++) {
            struct tap tap = taps.at[least_of(first + i, taps.count - 1)];
            __m256i halves = halves_given(window, place, tap),
                    low = unless_rare(halves & all(15), window, place, tap);
            high[i] = halves & all(0xF0);
            bits[i][0] = looked_up(low, 0, SINGLE_BITS);
            bits[i][1] = looked_up(low, SINGLE_BITS, 0);
        }
        for (size_t pair = 0; pair < pairs; pair++) {
            __m256i lower = sets[2 * pair], upper = sets[2 * pair + 1];
            UNROLLED for (size_t i = 0; i < TAPS_AT_ONCE; i++) {
                __asm__(""
                        : "+x"(lower), "+x"(upper)
                        :
                        : "memory"); /* or a reordering runs out of registers */
                __m256i chosen = _mm256_cmpeq_epi8(high[i], highs[pair]);
                lower |= chosen & bits[i][0];
                upper |= chosen & bits[i][1];
            }
            sets[2 * pair] = lower;
            sets[2 * pair + 1] = upper;
        }
    }
}

INLINE void add_taps(const struct window *window, size_t place, struct taps taps, const struct sets *from,
                     __m256i *sets, size_t pairs, bool few) {
    for (size_t i = 0; i < 2 * pairs; i++) sets[i] = load(from->at[i]);
    if (few)
        add_to_few(*window, place, taps, pairs, sets);
    else
        add_to_many(window, place, taps, pairs, sets);
}

INLINE void spread_in(const struct window *window, size_t place, struct taps taps, const struct sets *from,
                      struct sets *to, size_t pairs, bool few) {
    __m256i sets[HALVES / 8];
    add_taps(window, place, taps, from, sets, pairs, few);
    for (size_t i = 0; i < 2 * pairs; i++) store(to->at[i], sets[i]);
}

/* The last half counts as missing from every set. */
INLINE __m256i least_missing(const __m256i *sets, size_t count) {
    __m256i set = sets[count - 1] & all(INT8_MAX), first = all(0);
    for (size_t i = count - 1; i--;) {
        __m256i full = _mm256_cmpeq_epi8(sets[i], all(UINT8_MAX));
        set = _mm256_blendv_epi8(sets[i], set, full);
        first = _mm256_add_epi8(first, all(8)) & full;
    }
    __m256i bit = ~set & _mm256_add_epi8(set, all(1));
    return first | looked_up(bit & all(15), 3, 0x0000000200010000) |
           looked_up(_mm256_srli_epi16(bit, 4) & all(15), 7, 0x0000000600050400);
}

/* Each round is right for at least one more heap than the last, and a few rounds are right for all. */
INLINE uint64_t settle_in(const struct window *window, size_t place, struct taps near,
                          const struct sets *from, unsigned limit, size_t pairs, bool few) {
    const struct window own = *window;
    __m256i sets[HALVES / 8];
    add_taps(&own, place, (struct taps){near.at, 0, 0}, from, sets, pairs, few);
    __m256i last, halves = least_missing(sets, 2 * pairs);
    do {
        store(own.halves + place, last = halves);
        add_taps(&own, place, near, from, sets, pairs, few);
        halves = least_missing(sets, 2 * pairs);
    } while (equal_lanes(halves, last) != UINT32_MAX);
    return equal_lanes(_mm256_max_epu8(halves, all(limit)), halves);
}

#define BY_LIMIT(limit, function, ...)                                                                       \
    ((limit) < 16   ? function(__VA_ARGS__, 1, true)                                                         \
     : (limit) < 32 ? function(__VA_ARGS__, 2, true)                                                         \
     : (limit) < 48 ? function(__VA_ARGS__, 3, true)                                                         \
                    : function(__VA_ARGS__, (limit) / PAIR_HALVES + 1, false))

TARGET static void spread(const struct window *window, size_t place, struct taps taps, unsigned limit,
                          const struct sets *from, struct sets *sets) {
    BY_LIMIT(limit, spread_in, window, place, taps, from, sets);
}

TARGET static uint64_t settle(const struct window *window, size_t place, struct taps near, unsigned limit,
                              const struct sets *sets) {
    return BY_LIMIT(limit, settle_in, window, place, near, sets, limit);
}

/* The rare values below a common one are those of the first halves, up to a multiple of the mask's lowest
 * bit. */
INLINE words rare_halves_below(words values, unsigned mask) {
    uint16_t lowest = (uint16_t)(mask & -mask);
    return (values + lowest) >> 1 & (uint16_t)-lowest;
}

TARGET size_t list_doubts_avx2(const struct sets *sets, unsigned halves, const uint16_t *values, size_t count,
                               unsigned mask, size_t place, struct doubt *doubts) {
    struct doubt *next = doubts;
    for (size_t first = 0; first < count; first += WIDTH) {
        words whole[2] = {0};
        copy_values(whole, values + first, count - first);
        words lower = rare_halves_below(whole[0], mask), upper = rare_halves_below(whole[1], mask);
        for (unsigned half = 0; half < halves; half += 8, lower -= 8, upper -= 8) {
            uint8_t missing[WIDTH];
            __m256i wanted =
                looked_up(_mm256_min_epu8(bytes_of(lower, upper), all(8)), UINT8_MAX, 0x7F3F1F0F07030100);
            store(missing, wanted & ~load(sets->at[half / 8] + first));
            uint32_t lanes = ~equal_lanes(load(missing), all(0)) & (uint32_t)first_lanes(count - first);
            while (lanes) {
                unsigned lane = _tzcnt_u32(lanes), bits = missing[lane];
                *next++ =
                    (struct doubt){(place + first + lane) & 0xFFFFFF, (uint8_t)(half + _tzcnt_u32(bits))};
                missing[lane] = (uint8_t)(bits &= bits - 1);
                lanes ^= (uint32_t)!bits << lane;
            }
        }
    }
    return (size_t)(next - doubts);
}

TARGET size_t dispel_avx2(const struct window *window, const struct pieces *runs, size_t run_count,
                          struct doubt *doubts, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct doubt doubt = doubts[i];
        const uint8_t *partners = window->halves + doubt.place, *common = common_at(window, doubt.place);
        uint64_t found = 0;
        for (const struct pieces *run = runs; run < runs + run_count; run++) {
            uint64_t equal = 0;
            UNROLLED for (size_t lane = 0; lane < LANES; lane += WIDTH) equal |=
                (uint64_t)equal_lanes(load(run->halves + lane) ^ all(doubt.half),
                                      load(partners - run->back + lane))
                << lane;
            found |= equal & run->common & common_lanes(common - run->back / SHIFTS);
        }
        doubts[kept] = doubt;
        kept += !found;
    }
    return kept;
}

const struct spread_kit avx2_spread_kit = {WIDTH,  PAIR_HALVES, encode,           decode,
                                           spread, settle,      list_doubts_avx2, dispel_avx2};
#endif
