/* Memory, cores and threads. */
#include <windows.h>

#include "base/platform.h"

size_t machine_memory(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

unsigned machine_cores(void) { return (unsigned)pthread_num_processors_np(); }

/* Windows keeps them for programs with a special right. */
void machine_use_huge_pages(void *block IGNORED, size_t size IGNORED) {}

int platform_start_thread(pthread_t *thread, void *(*work)(void *data), void *data) {
    return pthread_create(thread, NULL, work, data);
}

void platform_yield(void) { SwitchToThread(); }
