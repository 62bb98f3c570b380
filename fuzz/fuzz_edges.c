#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static const char *const positions[] = {"graph:input 1 2",  "graph:input,header=no start",
                                            "tree:input",       "tree:input,root=1,header=yes",
                                            "hackenbush:input", "arc-kayles:input"};
    nimber_context *context = context_with_file("input", bytes, count);
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) exercise(context, positions[i]);
    nimber_context_free(context);
    return 0;
}
