/* Packed Cram for AVX-512. */
#include "board/dominoes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET                                                                                               \
    __attribute__((target("avx512bw,avx512dq,avx512vl,avx512vpopcntdq,gfni,bmi,bmi2,popcnt,prfchw")))
enum { LANES = 8 };
typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

TARGET static inline lanes count(lanes words) { return (lanes)_mm512_popcnt_epi64((__m512i)words); }
TARGET static inline unsigned any(lanes words) {
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words);
}

TARGET static inline lanes chosen(lanes words, unsigned which) {
    return (lanes)_mm512_maskz_compress_epi64((__mmask8)which, (__m512i)words);
}

/* The bits of each byte by a matrix, and then the bytes. */
TARGET static inline lanes reversed(lanes words) {
    const __m512i matrix = _mm512_set1_epi64((long long)0x8040201008040201),
                  order = _mm512_broadcast_i32x4(_mm_set_epi64x(0x08090A0B0C0D0E0F, 0x0001020304050607));
    return (lanes)_mm512_shuffle_epi8(_mm512_gf2p8affine_epi64_epi8((__m512i)words, matrix, 0), order);
}

#include "board/dominoes_loops.h"

const struct packing dominoes_avx512 = {pack, list_options, list_tall_options};
#endif
