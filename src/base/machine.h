/* What the machine allows this process. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include "base/env.h"

/* What control groups allow, or SIZE_MAX: by the file that lists a process's groups, and where they are
 * mounted. */
struct allowance {
    size_t memory, cores;
};

struct allowance container_allowance(const char *groups, const char *mount);

/* The least of the physical memory, the container's limit and what is left of the resource limits, in bytes.
 */
size_t machine_memory(void);

/* The cores that it may run on, and that the container's quota keeps busy. */
unsigned machine_cores(void);

/* The kernel that is asked for if this processor has it; for KERNEL_AUTO, the best that it has. */
enum kernel machine_kernel(enum kernel wanted);

/* A hint for a block that is read at random. */
void machine_use_huge_pages(void *block, size_t size);

#endif
