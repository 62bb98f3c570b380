/* The kit for AVX-512 with VBMI. Its sieve holds a page in two registers. */
#include "sequence/vector.h"

#ifdef __x86_64__
#include "sequence/avx512.h"
#include "sequence/spread.h"

#define VECTOR_BYTES 64
#include "sequence/vector_loops.h"

enum { PAGE = WIDEST_PAGE };

TARGET static inline __m512i xor_at(const uint8_t *small, const uint8_t *large, size_t index) {
    return _mm512_loadu_si512(small + index) ^ _mm512_loadu_si512(large + index);
}

TARGET static uint64_t sieve(const struct coded_splits *coded, const uint8_t *seen, unsigned first,
                             uint64_t hits[SIEVE_STEPS]) {
    const struct coded_splits splits = *coded;
    uint64_t set[PAGE / 64];
    for (size_t i = 0; i < COUNT_OF(set); i++)
        set[i] = _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(seen + first + 64 * i), _mm512_setzero_si512());
    const __m512i lower = _mm512_loadu_si512(set), upper = _mm512_loadu_si512(set + 8),
                  page = _mm512_set1_epi8((char)code_of(first, PAGE).bit),
                  bits = _mm512_broadcast_i32x4(_mm_set_epi64x(0, (long long)0x8040201008040201));
    size_t count = (splits.count + SIEVE_STEP - 1) / SIEVE_STEP;
#pragma GCC unroll 2
    for (size_t step = 0; step < count; step++) {
        __m512i byte = xor_at(splits.small_bytes, splits.large_bytes, step * SIEVE_STEP),
                bit = xor_at(splits.small_bits, splits.large_bits, step * SIEVE_STEP) ^ page;
        hits[step] = _mm512_test_epi8_mask(_mm512_permutex2var_epi8(lower, byte, upper),
                                           _mm512_shuffle_epi8(bits, bit));
    }
    uint64_t steps = 0;
    for (size_t step = 0; step < count; step += 8) {
        __m512i eight = _mm512_loadu_si512(hits + step);
        steps |= (uint64_t)_mm512_test_epi64_mask(eight, eight) << step;
    }
    return _bzhi_u64(steps, (unsigned)count);
}

/* For each of eight numbers in a word, whether it has this bit; the same in every byte. */
INLINE __m512i having(__m512i bytes, unsigned bit) {
    return _mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi8((char)(1 << bit)), bytes, 0);
}

/* Those of the numbers that have these two bits as `quarter` has them. */
INLINE __m512i in_quarter(__m512i numbers, __m512i lower, __m512i upper, unsigned quarter) {
    return numbers & (quarter % 2 ? lower : ~lower) & (quarter / 2 ? upper : ~upper);
}

/* A value's four highest bits choose which of 16 products it meets in. */
TARGET static void sample(const struct coded_splits *coded, size_t stride, unsigned first, uint8_t *seen) {
    const struct coded_splits splits = *coded;
    const struct code page = code_of(first, PAGE);
    const __m512i low_bits = _mm512_maskz_mov_epi64(0x55, reversed_bits());
    __m512i found[PAGE / 64] = {0};
    for (size_t index = 0; index + SIEVE_STEP <= splits.count; index += stride) {
        __m512i byte =
                    xor_at(splits.small_bytes, splits.large_bytes, index) ^ _mm512_set1_epi8((char)page.byte),
                bit = xor_at(splits.small_bits, splits.large_bits, index) ^ _mm512_set1_epi8((char)page.bit),
                lows = transposed(_mm512_shuffle_epi8(low_bits, bit)),
                highs = transposed(_mm512_shuffle_epi8(single_bits(), byte));
        UNROLLED for (unsigned i = 0; i < COUNT_OF(found); i++) found[i] |=
            odd_meetings(in_quarter(highs, having(byte, 3), having(byte, 4), i % 4),
                         in_quarter(lows, having(byte, 5), having(byte, 6), i / 4));
    }
    UNROLLED for (size_t i = 0; i < COUNT_OF(found); i++) {
        uint8_t *at = seen + first + 64 * i;
        _mm512_storeu_si512(at, _mm512_mask_set1_epi8(_mm512_loadu_si512(at),
                                                      (__mmask64)_mm512_reduce_or_epi64(found[i]), 1));
    }
}

const struct vector_kit avx512_kit = {
    has_split,         sieve,       sample, PAGE,     8,         cover,
    transpose,         gather_avx2, join,   shift_in, add_lines, 8 * VECTOR_BYTES,
    &avx512_spread_kit};
#endif
