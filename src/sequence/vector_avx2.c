/* The kit for AVX2. Its sieve holds a page in four tables of 16 bytes. */
#include "sequence/spread.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#include "sequence/vector_loops.h"

enum { PAGE = 512, QUARTERS = 4 };

TARGET static inline __m256i load(const void *at) { return _mm256_loadu_si256(at); }

TARGET static inline __m256i xor_at(const uint8_t *small, const uint8_t *large, size_t index) {
    return load(small + index) ^ load(large + index);
}

/* A bit for each of 32 codes that is not in the set. */
TARGET static inline uint32_t misses(__m256i byte, __m256i bit, const __m256i set[QUARTERS]) {
    __m256i odd = _mm256_slli_epi16(byte, 3), upper = _mm256_slli_epi16(byte, 2);
    __m256i found = _mm256_blendv_epi8(
        _mm256_blendv_epi8(_mm256_shuffle_epi8(set[0], byte), _mm256_shuffle_epi8(set[1], byte), odd),
        _mm256_blendv_epi8(_mm256_shuffle_epi8(set[2], byte), _mm256_shuffle_epi8(set[3], byte), odd), upper);
    const __m256i bits = _mm256_broadcastsi128_si256(_mm_set_epi64x(0, (long long)0x8040201008040201));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(found & _mm256_shuffle_epi8(bits, bit), _mm256_setzero_si256()));
}

TARGET static inline __attribute__((always_inline)) uint64_t
sieve_steps(struct coded_splits splits, const __m256i set[QUARTERS], struct code first, uint64_t *hits) {
    __m256i byte = _mm256_set1_epi8((char)first.byte), bit = _mm256_set1_epi8((char)first.bit);
    uint64_t steps = 0;
    for (size_t index = 0; index < splits.count; index += SIEVE_STEP) {
        uint64_t missed = 0;
        for (size_t half = 0; half < SIEVE_STEP; half += 32)
            missed |= (uint64_t)misses(xor_at(splits.small_bytes, splits.large_bytes, index + half) ^ byte,
                                       xor_at(splits.small_bits, splits.large_bits, index + half) ^ bit, set)
                      << half;
        hits[index / SIEVE_STEP] = ~missed;
        steps |= (uint64_t)(~missed != 0) << index / SIEVE_STEP;
    }
    return steps;
}

TARGET static inline int unseen(const uint8_t *seen) {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(seen), _mm256_setzero_si256()));
}

TARGET static uint64_t sieve(const struct coded_splits *splits, const uint8_t *seen, unsigned first,
                             uint64_t hits[SIEVE_STEPS]) {
    __m256i set[QUARTERS];
    for (size_t i = 0; i < QUARTERS; i++) {
        const uint8_t *at = seen + first + i * (PAGE / QUARTERS);
        set[i] = _mm256_broadcastsi128_si256(
            _mm_setr_epi32(unseen(at), unseen(at + 32), unseen(at + 64), unseen(at + 96)));
    }
    /* The first page gets a copy of the loop with no xor for its code. */
    return first ? sieve_steps(*splits, set, code_of(first, PAGE), hits)
                 : sieve_steps(*splits, set, (struct code){0}, hits);
}

/* A shift by 32 or more gives 0, which leaves out the values of other sets. */
TARGET void gather_avx2(const uint16_t *values, const struct tap *taps, size_t count, struct octet *octets,
                        size_t sets) {
    const __m256i one = _mm256_set1_epi32(1), next_set = _mm256_set1_epi32(32);
    for (size_t set = 0; set < sets; set += 2) {
        __m256i lower = _mm256_setzero_si256(), upper = lower, first = _mm256_set1_epi32((int)(32 * set));
        for (const struct tap *tap = taps + count; tap-- > taps;) {
            __m256i value = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(values - tap->back))) ^
                            _mm256_set1_epi32((int)tap->value) ^ first;
            lower |= _mm256_sllv_epi32(one, value);
            upper |= _mm256_sllv_epi32(one, value ^ next_set);
        }
        _mm256_store_si256((__m256i *)&octets[set], lower);
        if (set + 1 < sets) _mm256_store_si256((__m256i *)&octets[set + 1], upper);
    }
}

const struct vector_kit avx2_kit = {has_split,       sieve,       NULL, PAGE,     4,         cover,
                                    transpose,       gather_avx2, join, shift_in, add_lines, 8 * VECTOR_BYTES,
                                    &avx2_spread_kit};
#endif
