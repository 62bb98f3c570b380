/* What the loops for AVX-512 share. Each word of a vector serves as a matrix of 8 by 8 bits. */
#ifndef SEQUENCE_AVX512_H
#define SEQUENCE_AVX512_H

#include <immintrin.h>

#define TARGET                                                                                               \
    __attribute__((target("avx512bw,avx512dq,avx512vl,avx512vbmi,avx512bitalg,gfni,bmi,bmi2,popcnt")))
#define INLINE TARGET static inline __attribute__((always_inline))
#ifdef SANITIZED /* where unrolled loops take half a minute to compile */
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

INLINE __m512i lane_numbers(void) {
    return _mm512_set1_epi64(0x0706050403020100) +
           _mm512_set_epi64(7, 6, 5, 4, 3, 2, 1, 0) * 0x0808080808080808;
}

/* Byte i of a word has bit i; or bit 7 - i. */
INLINE __m512i single_bits(void) { return _mm512_set1_epi64((long long)0x8040201008040201); }
INLINE __m512i reversed_bits(void) { return _mm512_set1_epi64(0x0102040810204080); }

/* Byte i then has a bit for each of the eight bytes that had bit i. */
INLINE __m512i transposed(__m512i words) { return _mm512_gf2p8affine_epi64_epi8(single_bits(), words, 0); }

/* Let byte j of `highs` hold those of eight numbers that have j as their high three bits, and byte 7 - i of
 * `lows` those that have i as their low three. Then bit 8j + i says whether that number comes an odd number
 * of times. So one instruction finds nearly all of 64 numbers, and never one that is not there. */
INLINE __m512i odd_meetings(__m512i highs, __m512i lows) {
    return _mm512_gf2p8affine_epi64_epi8(highs, lows, 0);
}

#endif
