/* Looking for one value among many splits. The loop has no branch inside a block, so the compiler makes
 * vector code of it; it is compiled twice, and the processor decides which copy runs. */
#include "sequence/sequence.h"

enum { BLOCK = 64 };

static inline __attribute__((always_inline)) bool scan(const uint16_t *small, const uint16_t *large,
                                                       size_t count, uint16_t value) {
    for (; count >= BLOCK; count -= BLOCK, small += BLOCK, large -= BLOCK) {
        uint16_t found = 0;
        for (ptrdiff_t i = 0; i < BLOCK; i++)
            found |= (uint16_t) - ((uint16_t)(small[i] ^ large[-i]) == value);
        if (found) return true;
    }
    for (; count; count--)
        if ((*small++ ^ *large--) == value) return true;
    return false;
}

bool scan_splits_portable(const uint16_t *small, const uint16_t *large, size_t count, uint16_t value) {
    return scan(small, large, count, value);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static bool scan_splits_avx2(const uint16_t *small, const uint16_t *large,
                                                             size_t count, uint16_t value) {
    return scan(small, large, count, value);
}
#endif

split_scanner *best_split_scanner(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return scan_splits_avx2;
#endif
    return scan_splits_portable;
}
