/* Timing for the benchmarks. Things to be compared are run in turn, and reported as ratios of medians. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

struct cost {
    double seconds; /* by the wall clock */
    double peak_bytes;
};

double now(void);

/* Sorts the samples. */
double median(double *samples, size_t count);

/* Runs a program between two files; the benchmark ends if it fails. */
struct cost run(const char *const *command, const char *input, const char *output);

/* The seconds until a program prints a line that starts so; then it is ended. */
double run_until(const char *const *command, const char *start);

/* It lasts until the next call. */
const char *first_line(const char *path);

_Noreturn void give_up(const char *what);

static inline void require(bool condition, const char *what) {
    if (!condition) give_up(what);
}

#endif
