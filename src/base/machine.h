/* What the machine allows this process. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stddef.h>

/* The least of the physical memory, the container's limit and the resource limits, in bytes. */
size_t machine_memory(void);

/* The cores that it may run on, and that the container's quota keeps busy. */
unsigned machine_cores(void);

#endif
