/* The kit for any processor, and the choice between kits. */
#define VECTOR_BYTES 16
#define TARGET
#include "base/platform.h"
#include "sequence/vector_loops.h"

static void gather(const uint16_t *values, const struct tap *taps, size_t count, struct octet *octets,
                   size_t sets) {
    memset(octets, 0, sets * sizeof *octets);
    for (const struct tap *tap = taps; tap < taps + count; tap++)
        for (size_t i = 0; i < OCTET; i++) {
            unsigned value = (values - tap->back)[i] ^ tap->value;
            if (value / 32 < sets) octets[value / 32].sets[i] |= 1U << value % 32;
        }
}

const struct vector_kit portable_kit = {has_split, NULL, NULL,      1 << 17,          1,   cover, transpose,
                                        gather,    join, add_bytes, 8 * VECTOR_BYTES, NULL};

const struct vector_kit *vector_kit(enum kernel kernel) {
#ifdef __x86_64__
    if (machine_kernel(kernel) == KERNEL_AVX512) return &avx512_kit;
    if (machine_kernel(kernel) == KERNEL_AVX2) return &avx2_kit;
#endif
    return kernel == KERNEL_AVX2 || kernel == KERNEL_AVX512 ? NULL : &portable_kit;
}
