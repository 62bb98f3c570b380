/* WebAssembly in a worker: one thread, and no programs but z3. */

#include <errno.h>
#include <string.h>

#include "base/platform.h"

size_t machine_memory(void) { return (size_t)1 << 31; /* as far as it is linked to grow */ }
unsigned machine_cores(void) { return 1; }
void machine_use_huge_pages(void *block IGNORED, size_t size IGNORED) {}
void platform_yield(void) {}

int platform_start_thread(pthread_t *thread IGNORED, void *(*work)(void *data)IGNORED, void *data IGNORED) {
    return EAGAIN;
}

/* In web/site/link/imports.js: 1 if z3 answered, 0 if it was late, and -1 if there is none. */
int page_ask_z3(const char *script, double milliseconds, char *output, size_t room);

int platform_run(struct env *env IGNORED, const char *const *arguments, const char *input, uint64_t deadline,
                 char *output, size_t room) {
    double left = ((double)deadline - (double)clock_nanoseconds()) / 1e6;
    int answered = strcmp(*arguments, "z3") == 0 ? page_ask_z3(input, left, output, room) : -1;
    return answered < 0 ? ENOTSUP : answered ? 0 : ETIMEDOUT;
}

int platform_judge(struct env *env IGNORED, const char *const *arguments IGNORED, const char *input IGNORED,
                   uint64_t deadline IGNORED, char *output IGNORED, size_t room IGNORED,
                   struct outcome_of_run *outcome IGNORED) {
    return ENOTSUP;
}
