/* The kit for AVX-512 with VBMI. Its sieve holds a page in two registers. */
#include "sequence/vector.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vbmi,bmi,bmi2,popcnt")))
#include "sequence/vector_loops.h"

enum { PAGE = WIDEST_PAGE, LOWS = 4, MOST_HIGHS = 6 };

TARGET static inline __m512i xor_at(const uint8_t *small, const uint8_t *large, size_t index) {
    return _mm512_loadu_si512(small + index) ^ _mm512_loadu_si512(large + index);
}

TARGET static size_t sieve(const struct coded_splits *coded, const uint8_t *seen, unsigned first,
                           struct hits *hits) {
    const struct coded_splits splits = *coded;
    uint64_t set[PAGE / 64];
    for (size_t i = 0; i < COUNT_OF(set); i++)
        set[i] = _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(seen + first + 64 * i), _mm512_setzero_si512());
    const __m512i lower = _mm512_loadu_si512(set), upper = _mm512_loadu_si512(set + 8),
                  page = _mm512_set1_epi8((char)code_of(first, PAGE).bit),
                  bits = _mm512_broadcast_i32x4(_mm_set_epi64x(0, (long long)0x8040201008040201));
    struct hits *next = hits;
    for (size_t index = 0; index < splits.count; index += SIEVE_STEP) {
        __m512i byte = xor_at(splits.small_bytes, splits.large_bytes, index),
                bit = xor_at(splits.small_bits, splits.large_bits, index) ^ page;
        uint64_t found = _mm512_test_epi8_mask(_mm512_permutex2var_epi8(lower, byte, upper),
                                               _mm512_shuffle_epi8(bits, bit));
        *next = (struct hits){index, found};
        next += found != 0;
    }
    return (size_t)(next - hits);
}

/* Each heap has a byte in every set, and a set is for eight halves. A half's low five bits and its high three
 * are looked up apart, so that adding it to a set is one instruction. */
TARGET static inline __attribute__((always_inline)) void spread_some(struct halves halves,
                                                                     const struct tap *taps, size_t count,
                                                                     unsigned first, unsigned highs,
                                                                     uint64_t *found) {
    __m512i low_bits[LOWS], high_bits[MOST_HIGHS], sets[MOST_HIGHS][LOWS] = {0};
    for (unsigned i = 0; i < LOWS; i++)
        low_bits[i] = _mm512_maskz_set1_epi64((__mmask8)(0x11 << i), (long long)0x8040201008040201);
    for (unsigned i = 0; i < highs; i++)
        high_bits[i] = _mm512_maskz_set1_epi64((__mmask8)(1U << (first + i)), -1);
    for (const struct tap *tap = taps; tap < taps + count; tap++) {
        __m512i half = _mm512_loadu_si512(halves.at - tap->back) ^ _mm512_set1_epi32((int)tap->value),
                high = _mm512_srli_epi16(half, 2), low[LOWS];
        __mmask64 present = _mm512_movepi8_mask(_mm512_loadu_si512(halves.present - tap->back));
#pragma GCC unroll 4
        for (unsigned i = 0; i < LOWS; i++)
            low[i] = _mm512_maskz_permutexvar_epi8(present, half, low_bits[i]);
#pragma GCC unroll 6
        for (unsigned j = 0; j < highs; j++) {
            __m512i chosen = _mm512_permutexvar_epi8(high, high_bits[j]);
#pragma GCC unroll 4
            for (unsigned i = 0; i < LOWS; i++) sets[j][i] |= low[i] & chosen;
        }
    }
#pragma GCC unroll 24
    for (unsigned set = 0; set < LOWS * highs; set++)
        for (unsigned bit = 0; bit < 8; bit++)
            found[32 * first + 8 * set + bit] =
                _mm512_test_epi8_mask(sets[set / LOWS][set % LOWS], _mm512_set1_epi8((char)(1 << bit)));
}

/* As many sets at a time as stay in registers. */
TARGET static void spread(struct halves halves, const struct tap *taps, size_t tap_count, unsigned count,
                          uint64_t *found) {
    if (count <= 3 * 32)
        spread_some(halves, taps, tap_count, 0, 3, found);
    else if (count <= 5 * 32 || count > MOST_HIGHS * 32)
        spread_some(halves, taps, tap_count, 0, 5, found);
    else
        spread_some(halves, taps, tap_count, 0, MOST_HIGHS, found);
    if (count > MOST_HIGHS * 32) spread_some(halves, taps, tap_count, 5, 3, found);
}

const struct vector_kit avx512_kit = {
    has_split, sieve, PAGE, 8, cover, transpose, gather_avx2, join, add_bytes, 8 * VECTOR_BYTES, spread};
#endif
