/* Each input is tried as it is, and then with the right checksum, which lets false values through. */
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support.h"

enum { HEADER = 32, NAME = 3, SUM = 8 };

static void resume(const uint8_t *bytes, size_t count) {
    const char *json;
    nimber_context *context = context_with_file("input", bytes, count);
    nimber_set(context, "checkpoint", "input");
    nimber_status status = nimber_period(context, "0.6", 2000, &json);
    require(status != NIMBER_SYSTEM, "a faulty checkpoint is bad input", nimber_message(context));
    nimber_table(context, "0.6 0..3000", NULL, NIMBER_SUMMARY, discard, NULL);
    nimber_context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    resume(bytes, count);
    uint8_t *sealed = count >= HEADER + NAME ? malloc(count + SUM) : NULL;
    if (!sealed) return 0;
    memcpy(sealed, bytes, count);
    uint64_t heaps = (count - HEADER - NAME) / (sealed[12] == 4 ? 4 : 2);
    memcpy(sealed + 16, &heaps, sizeof heaps);
    uint64_t sum = XXH3_64bits_withSeed(sealed + HEADER, NAME, XXH3_64bits(sealed, HEADER));
    sum = XXH3_64bits_withSeed(sealed + HEADER + NAME, count - HEADER - NAME, sum);
    memcpy(sealed + count, &sum, SUM);
    resume(sealed, count + SUM);
    free(sealed);
    return 0;
}
