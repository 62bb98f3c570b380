/* The kit for any processor, and the choice between kits. */
#define VECTOR_BYTES 16
#define TARGET
#include "base/platform.h"
#include "sequence/vector_loops.h"

#define BITS_FROM(n)                                                                                         \
    1ULL << (n), 2ULL << (n), 4ULL << (n), 8ULL << (n), 16ULL << (n), 32ULL << (n), 64ULL << (n),            \
        128ULL << (n)

/* Two sets at a time, in a register for each heap. The table leaves out the values of other sets. */
static void gather(const uint16_t *values, const struct tap *taps, size_t count, struct octet *octets,
                   size_t sets) {
    static const uint64_t bits[WIDEST_GATHERED] = {BITS_FROM(0),  BITS_FROM(8),  BITS_FROM(16),
                                                   BITS_FROM(24), BITS_FROM(32), BITS_FROM(40),
                                                   BITS_FROM(48), BITS_FROM(56)};
    for (size_t set = 0; set < sets; set += 2) {
        uint64_t found[OCTET] = {0};
        for (const struct tap *tap = taps; tap < taps + count; tap++) {
            uint64_t fours[2], piece = (tap->value ^ 32 * set) * 0x0001000100010001;
            memcpy(fours, values - tap->back, sizeof fours);
#pragma GCC unroll 8
            for (size_t i = 0; i < OCTET; i++)
                found[i] |= bits[(uint16_t)((fours[i / 4] ^ piece) >> i % 4 * 16)];
        }
        for (size_t i = 0; i < OCTET; i++) octets[set].sets[i] = (uint32_t)found[i];
        for (size_t i = 0; set + 1 < sets && i < OCTET; i++)
            octets[set + 1].sets[i] = (uint32_t)(found[i] >> 32);
    }
}

const struct vector_kit portable_kit = {has_split, NULL,   NULL, 1 << 17,  1,         cover,
                                        transpose, gather, join, shift_in, add_lines, 8 * VECTOR_BYTES,
                                        NULL};

const struct vector_kit *vector_kit(enum kernel kernel) {
#ifdef __x86_64__
    if (machine_kernel(kernel) == KERNEL_AVX512) return &avx512_kit;
    if (machine_kernel(kernel) == KERNEL_AVX2) return &avx2_kit;
#endif
    return kernel == KERNEL_AVX2 || kernel == KERNEL_AVX512 ? NULL : &portable_kit;
}
