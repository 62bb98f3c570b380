/* Packed Cram for any processor, and the choice between instruction sets. */
#include "board/dominoes.h"

#define TARGET
enum { LANES = 1 };
typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

static inline lanes count(lanes words) { return (lanes){word_count(words[0])}; }
static inline unsigned any(lanes words) { return words[0] != 0; }

static inline lanes chosen(lanes words, unsigned which IGNORED) { return words; }

static inline lanes reversed(lanes words) { return (lanes){word_reversed(words[0])}; }

#include "board/dominoes_loops.h"

const struct packing *dominoes_packing(enum kernel kernel IGNORED) {
    static const struct packing portable = {pack, list_options, list_tall_options};
#ifdef __x86_64__
    if (kernel == KERNEL_AVX512) return &dominoes_avx512;
    if (kernel == KERNEL_AVX2) return &dominoes_avx2;
#endif
    return &portable;
}
