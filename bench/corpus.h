/* Rules from families in the literature, for measuring discovery. */
#ifndef BENCH_CORPUS_H
#define BENCH_CORPUS_H

#include <stdbool.h>
#include <stddef.h>

struct specimen {
    const char *family, *rule;
    bool misere;
    bool linear; /* false only where the family's law is known to need more than linear arithmetic */
};

/* The same rules each time, family by family. */
const struct specimen *corpus(size_t *count);

#endif
