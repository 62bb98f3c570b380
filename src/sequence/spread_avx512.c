/* The loops of the kernel that spreads, for AVX-512 with byte shuffles and products of bit matrices. */
#include "sequence/spread.h"

#ifdef __x86_64__
#include "sequence/avx512.h"

enum { MOST_LOWS = 4, MOST_HIGHS = 8 };

/* For each byte, whether it has an odd number of these bits. */
INLINE uint64_t odd_lanes(__m512i bytes, unsigned bits) {
    return _mm512_movepi8_mask(_mm512_gf2p8affine_epi64_epi8(bytes, _mm512_set1_epi8((char)bits), 0));
}

TARGET static uint64_t encode(const uint16_t *values, uint64_t lanes, unsigned mask, uint64_t even,
                              uint8_t *halves) {
    const __m512i lowest = _mm512_set1_epi16((short)(mask & -mask)),
                  below = _mm512_set1_epi16((short)((mask & -mask) - 1));
    __m512i words[2];
    __mmask32 dropped[2];
    for (size_t i = 0; i < 2; i++) {
        __m512i whole = _mm512_maskz_loadu_epi16((__mmask32)(lanes >> 32 * i), values + 32 * i);
        words[i] = (whole & below) | (_mm512_srli_epi16(whole, 1) & ~below);
        dropped[i] = _mm512_test_epi16_mask(whole, lowest);
    }
    __m512i bytes =
        _mm512_permutex2var_epi8(words[0], _mm512_add_epi8(lane_numbers(), lane_numbers()), words[1]);
    _mm512_storeu_si512(halves, bytes);
    return odd_lanes(bytes, half_of(mask, mask)) ^ _mm512_kunpackd(dropped[1], dropped[0]) ^ even;
}

TARGET static void decode(const uint8_t *halves, uint64_t lanes, unsigned mask, uint64_t even,
                          uint16_t *values) {
    const __m512i lowest = _mm512_set1_epi16((short)(mask & -mask)),
                  above = _mm512_set1_epi16((short)-(mask & -mask));
    uint64_t raised = ~(odd_lanes(_mm512_loadu_si512(halves), half_of(mask, mask)) ^ even);
    for (size_t i = 0; i < LANES; i += 32) {
        __m512i half = _mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i *)(halves + i))),
                value = _mm512_add_epi16(half, half & above);
        _mm512_mask_storeu_epi16(values + i, (__mmask32)(lanes >> i),
                                 _mm512_mask_add_epi16(value, (__mmask32)(raised >> i), value, lowest));
    }
}

/* A half's low bits and its high bits are looked up apart, so that adding it to a set is one instruction. */
INLINE void add_taps(struct window window, size_t place, struct taps taps, unsigned lows, unsigned highs,
                     __m512i *sets) {
    __m512i low_bits[MOST_LOWS], high_bits[MOST_HIGHS];
    UNROLLED for (unsigned i = 0; i < lows; i++) low_bits[i] =
        _mm512_maskz_mov_epi64((__mmask8)((lows == 2 ? 0x55U : 0x11U) << i), single_bits());
    UNROLLED for (unsigned i = 0; i < highs; i++) high_bits[i] =
        _mm512_maskz_set1_epi32((__mmask16)(lows == 2 ? 1U << i : 3U << 2 * i), -1);
    for (size_t n = 0; n < taps.count; n++) {
        size_t partner = place - taps.at[n].back;
        __m512i half = _mm512_loadu_si512(window.halves + partner) ^ _mm512_set1_epi32((int)taps.at[n].value),
                high = _mm512_srli_epi16(half, 2), low[MOST_LOWS];
        __mmask64 common = common_lanes(common_at(&window, partner));
        UNROLLED for (unsigned i = 0; i < lows; i++) low[i] =
            _mm512_maskz_permutexvar_epi8(common, half, low_bits[i]);
        UNROLLED for (unsigned j = 0; j < highs; j++) {
            __m512i chosen = _mm512_permutexvar_epi8(high, high_bits[j]);
            UNROLLED for (unsigned i = 0; i < lows; i++) sets[j * lows + i] |= low[i] & chosen;
        }
    }
}

/* The last half counts as missing from every set. */
INLINE __m512i least_missing(const __m512i *sets, unsigned count) {
    __m512i set = sets[count - 1] & _mm512_set1_epi8(INT8_MAX),
            first = _mm512_set1_epi8((char)(8 * (count - 1)));
    UNROLLED for (unsigned i = count - 1; i--;) {
        __mmask64 open = _mm512_cmpneq_epi8_mask(sets[i], _mm512_set1_epi8(-1));
        set = _mm512_mask_mov_epi8(set, open, sets[i]);
        first = _mm512_mask_mov_epi8(first, open, _mm512_set1_epi8((char)(8 * i)));
    }
    return first | _mm512_popcnt_epi8(set & ~_mm512_add_epi8(set, _mm512_set1_epi8(1)));
}

INLINE void spread_in(const struct window *window, size_t place, struct taps taps, const struct sets *from,
                      struct sets *to, unsigned lows, unsigned highs) {
    __m512i sets[HALVES / 8];
    UNROLLED for (unsigned i = 0; i < lows * highs; i++) sets[i] = _mm512_load_si512(from->at[i]);
    add_taps(*window, place, taps, lows, highs, sets);
    UNROLLED for (unsigned i = 0; i < lows * highs; i++) _mm512_store_si512(to->at[i], sets[i]);
}

/* Each round is right for at least one more heap than the last, and a few rounds are right for all. */
INLINE uint64_t settle_in(const struct window *window, size_t place, struct taps near,
                          const struct sets *from, unsigned limit, unsigned lows, unsigned highs) {
    __m512i sets[HALVES / 8], last, halves = least_missing((const __m512i *)from, lows * highs);
    do {
        _mm512_storeu_si512(window->halves + place, last = halves);
        UNROLLED for (unsigned i = 0; i < lows * highs; i++) sets[i] = _mm512_load_si512(from->at[i]);
        add_taps(*window, place, near, lows, highs, sets);
        halves = least_missing(sets, lows * highs);
    } while (_mm512_cmpneq_epi8_mask(halves, last));
    return _mm512_cmpge_epu8_mask(halves, _mm512_set1_epi8((char)limit));
}

/* A copy of the loop for each size keeps the sets in registers. */
#define BY_LIMIT(limit, function, ...)                                                                       \
    ((limit) < 16    ? function(__VA_ARGS__, 2, 1)                                                           \
     : (limit) < 32  ? function(__VA_ARGS__, 2, 2)                                                           \
     : (limit) < 64  ? function(__VA_ARGS__, 4, 2)                                                           \
     : (limit) < 96  ? function(__VA_ARGS__, 4, 3)                                                           \
     : (limit) < 128 ? function(__VA_ARGS__, 4, 4)                                                           \
     : (limit) < 160 ? function(__VA_ARGS__, 4, 5)                                                           \
     : (limit) < 192 ? function(__VA_ARGS__, 4, 6)                                                           \
     : (limit) < 224 ? function(__VA_ARGS__, 4, 7)                                                           \
                     : function(__VA_ARGS__, 4, 8))

TARGET static void spread(const struct window *window, size_t place, struct taps taps, unsigned limit,
                          const struct sets *from, struct sets *sets) {
    BY_LIMIT(limit, spread_in, window, place, taps, from, sets);
}

TARGET static uint64_t settle(const struct window *window, size_t place, struct taps near, unsigned limit,
                              const struct sets *sets) {
    return BY_LIMIT(limit, settle_in, window, place, near, sets, limit);
}

const struct spread_kit avx512_spread_kit = {LANES,  32,     encode,           decode,
                                             spread, settle, list_doubts_avx2, dispel_avx2};
#endif
