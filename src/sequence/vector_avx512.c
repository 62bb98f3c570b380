/* The kit for AVX-512 with VBMI. Its sieve holds a page in two registers. */
#include "sequence/vector.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512bw,avx512vbmi,bmi,bmi2,popcnt")))
#include "sequence/vector_loops.h"

enum { PAGE = WIDEST_PAGE };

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

const struct vector_kit avx512_kit = {has_split, sieve,       PAGE, 8,         cover,
                                      transpose, gather_avx2, join, add_bytes, 8 * VECTOR_BYTES};
#endif
