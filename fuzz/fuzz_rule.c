#include <string.h>

#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    nimber_context *context = context_with_file("input.rule", bytes, count);
    if (exercise(context, "input.rule 7 4") || !strstr(nimber_message(context), "input.rule, line"))
        exercise(context, "input.rule:3 2^62 5 0");
    nimber_context_free(context);
    return 0;
}
