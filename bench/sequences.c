/* Nim-sequences beside the textbook method, whose totals also check ours. An argument N halves the sizes N
 * times. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { RUNS = 3, TOTALS = 4 };

/* Both programs give the count, the largest value, its first heap and the sum, in that order. */
static void read_totals(const char *path, unsigned long long totals[TOTALS]) {
    char line[512], *at = line;
    FILE *file = fopen(path, "r");
    require(file && fgets(line, sizeof line, file) && fclose(file) == 0, path);
    for (size_t i = 0; i < TOTALS; i++) totals[i] = strtoull(at + strcspn(at, "0123456789"), &at, 10);
}

static double speed_up(const char *game, unsigned long heaps) {
    double ours[RUNS], theirs[RUNS];
    char count[32], range[32];
    struct cost cost = {0};
    (void)snprintf(count, sizeof count, "%lu", heaps);
    (void)snprintf(range, sizeof range, "0..%lu", heaps - 1);
    for (size_t i = 0; i < RUNS; i++) {
        cost = run(COMMAND("../nimber", "table", game, range, "--summary", "--json", "--threads", "1"),
                   "/dev/null", "ours.txt");
        ours[i] = cost.seconds;
        theirs[i] = run(COMMAND("./baseline", game, count), "/dev/null", "theirs.txt").seconds;
    }
    unsigned long long our_totals[TOTALS], their_totals[TOTALS];
    read_totals("ours.txt", our_totals);
    read_totals("theirs.txt", their_totals);
    require(memcmp(our_totals, their_totals, sizeof our_totals) == 0, "the totals agree");
    double ratio = median(theirs, RUNS) / median(ours, RUNS);
    printf("  %-7s %9lu heaps: %5.2f times the baseline's speed (%.2f s), peak %.1f MiB\n", game, heaps,
           ratio, median(theirs, RUNS), cost.peak_bytes / (1 << 20));
    return ratio;
}

int main(int count, char **arguments) {
    static const struct {
        const char *game;
        unsigned log_heaps;
    } workloads[] = {{"0.6", 20}, {"grundy", 20}, {"0.354", 22}, {"0.007", 17}, {"0.06", 17}, {"0.106", 24}};
    unsigned long halvings = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    require(halvings <= 10, "the sizes are halved at most 10 times");
    double product = 1, games = 0;
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        product *= speed_up(workloads[i].game, 1UL << workloads[i].log_heaps >> halvings);
        games++;
    }
    printf("Geometric mean: %.2f\n", pow(product, 1 / games));
    return 0;
}
