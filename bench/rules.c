/* Rules beside plain loops written for one game; and graphs and trees at two sizes, and beside an earlier
 * build of nimber if EARLIER gives its path. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { RUNS = 5, VERTICES = 1000000, DEGREE = 5 };

static void compare(const char *title, const char *game, const char *const *command) {
    double ours[RUNS], theirs[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        ours[i] = run(command, "/dev/null", "ours.txt").seconds;
        theirs[i] = run(COMMAND("./mex_loops", game), "/dev/null", "theirs.txt").seconds;
    }
    char sum[64];
    (void)snprintf(sum, sizeof sum, "\"sum\":\"%lld\"", strtoll(first_line("theirs.txt"), NULL, 10));
    require(strstr(first_line("ours.txt"), sum), "the sums agree");
    printf("  %-16s %.2f times the plain loop's time (%.2f s)\n", title,
           median(ours, RUNS) / median(theirs, RUNS), median(theirs, RUNS));
}

enum shape { ACYCLIC, CYCLIC, PATH };

/* One vertex in twenty has no edge of its own, so that wins and losses spread. */
static void write_edges(const char *path, enum shape shape, uint64_t vertices) {
    FILE *file = fopen(path, "w");
    uint64_t random = 1;
    require(file, path);
    for (uint64_t edge = 0; edge < (shape == PATH ? vertices - 1 : DEGREE * vertices); edge++) {
        random = random * 6364136223846793005 + 1442695040888963407;
        uint64_t from = shape == PATH ? edge + 1 : edge % vertices;
        from += shape != PATH && from % 20 == 0;
        uint64_t to = shape == PATH ? edge : (random >> 33) % (shape == CYCLIC ? vertices : from);
        (void)fprintf(file, "%llu -> %llu\n", (unsigned long long)from, (unsigned long long)to);
    }
    require(fclose(file) == 0, path);
}

static void scale(const char *what, enum shape shape, const char *small, const char *large,
                  const char *option) {
    double few[RUNS], many[RUNS], older[RUNS];
    struct cost cost = {0}, other = {0};
    const char *earlier = getenv("EARLIER");
    write_edges("small", shape, VERTICES / 10);
    write_edges("large", shape, VERTICES);
    for (size_t i = 0; i < RUNS; i++) {
        few[i] = run(COMMAND("../nimber", "solve", small, option), "/dev/null", "ours.txt").seconds;
        many[i] = (cost = run(COMMAND("../nimber", "solve", large, option), "/dev/null", "ours.txt")).seconds;
        if (earlier)
            older[i] =
                (other = run(COMMAND(earlier, "solve", large, option), "/dev/null", "theirs.txt")).seconds;
    }
    printf("  %-34s %5.1f times a tenth's time (%.2f s), peak %.0f MiB\n", what,
           median(many, RUNS) / median(few, RUNS), median(many, RUNS), cost.peak_bytes / (1 << 20));
    if (earlier)
        printf("    %.2f of the earlier build's time, and %.2f of its memory\n",
               median(many, RUNS) / median(older, RUNS), cost.peak_bytes / other.peak_bytes);
}

int main(void) {
    compare("wythoff.rule", "wythoff",
            COMMAND("../nimber", "table", "\"" SOURCE_DIR "/examples/rules/wythoff.rule\"", "0..500",
                    "0..500", "--summary", "--json"));
    compare("squares.rule", "squares",
            COMMAND("../nimber", "table", "\"" SOURCE_DIR "/examples/rules/squares.rule\"", "0..10^6",
                    "--summary", "--json"));
    compare("Nim as a list", "rows",
            COMMAND("../nimber", "table", "--rule",
                    "state a[]; move a[:i], k, a[i+1:] for i in 0..len(a)-1 for k in 0..a[i]-1", "0..70",
                    "0..70", "0..70", "--summary", "--json"));
    compare("subtract:squares", "squares",
            COMMAND("../nimber", "table", "subtract:squares", "0..10^6", "--summary", "--json", "--threads",
                    "1"));
    scale("acyclic graph, one token", ACYCLIC, "graph:small 99999", "graph:large 999999", "--json");
    scale("graph with cycles, one token", CYCLIC, "graph:small 99999", "graph:large 999999", "--json");
    scale("the same, misere", CYCLIC, "graph:small 99999", "graph:large 999999", "--misere");
    scale("graph with cycles, three tokens", CYCLIC, "graph:small 1 2 3", "graph:large 1 2 3", "--value");
    scale("a path as a tree", PATH, "tree:small + nim 5", "tree:large + nim 5", "--all");
    return remove("small") || remove("large");
}
