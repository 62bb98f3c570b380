/* Packed Cram for AVX2. */
#include "board/dominoes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,prfchw")))
enum { LANES = 4 };
typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

#define CHOOSE(where, these, others)                                                                         \
    ((lanes)_mm256_blendv_pd((__m256d)(others), (__m256d)(these), (__m256d)(where)))
#define NIBBLES 0x0F0F0F0F0F0F0F0F

/* Each byte is looked up in a table of 16, which is given as two words. */
TARGET static inline lanes looked_up(lanes bytes, uint64_t upper, uint64_t lower) {
    return (lanes)_mm256_shuffle_epi8((__m256i)(lanes){lower, upper, lower, upper}, (__m256i)bytes);
}

TARGET static inline lanes count(lanes words) {
    lanes bytes = looked_up(words & NIBBLES, 0x0403030203020201, 0x0302020102010100) +
                  looked_up(words >> 4 & NIBBLES, 0x0403030203020201, 0x0302020102010100);
    return (lanes)_mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256());
}

TARGET static inline unsigned any(lanes words) {
    return 15U ^ (unsigned)_mm256_movemask_pd((__m256d)(words == 0));
}

/* Each digit of the table, from the right, is the lane that comes next. */
TARGET static inline lanes chosen(lanes words, unsigned which) {
    static const uint16_t orders[] = {0,  0,   01,  010,  02,  020,  021,  0210,
                                      03, 030, 031, 0310, 032, 0320, 0321, 03210};
    lanes from = ((lanes){0} + orders[which]) >> (lanes){0, 3, 6, 9} & 3;
    return (lanes)_mm256_permutevar8x32_epi32((__m256i)words,
                                              (__m256i)(from << 1 | from << 33 | (uint64_t)1 << 32));
}

TARGET static inline lanes reversed(lanes words) {
    const __m256i order = _mm256_broadcastsi128_si256(_mm_set_epi64x(0x08090A0B0C0D0E0F, 0x0001020304050607));
    lanes bytes = looked_up(words & NIBBLES, 0xF070B030D0509010, 0xE060A020C0408000) |
                  looked_up(words >> 4 & NIBBLES, 0x0F070B030D050901, 0x0E060A020C040800);
    return (lanes)_mm256_shuffle_epi8((__m256i)bytes, order);
}

#include "board/dominoes_loops.h"

const struct packing dominoes_avx2 = {pack, list_options, list_tall_options};
#endif
