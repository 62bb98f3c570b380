/* A FILE whose bytes end up in memory. */
#ifndef PLOT_MEMORY_FILE_H
#define PLOT_MEMORY_FILE_H

#include <stdbool.h>
#include <stdio.h>

struct memory_file {
    FILE *file;
    char *bytes; /* once it is closed; for free() */
    size_t size;
};

FILE *memory_open(struct memory_file *memory);

/* False if not all was kept. */
bool memory_close(struct memory_file *memory);

#endif
