/* Misere quotients, Hackenbush and Wythoff's values from a cold start; and a survey of hexadecimal periods.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { RUNS = 5, EDGES = 1000000, MOST_HEAPS = 512, CHECKED = 10 * MOST_HEAPS, VALUES = 1 << 14 };

static double seconds_of(const char *const *command) {
    double samples[RUNS];
    for (size_t i = 0; i < RUNS; i++) samples[i] = run(command, "/dev/null", "ours.txt").seconds;
    return median(samples, RUNS);
}

static void measure(const char *name, const char *const *command, const char *expected) {
    double seconds = seconds_of(command);
    require(strstr(first_line("ours.txt"), expected), name);
    printf("  %-50s %6.3f s\n", name, seconds);
}

/* A random tree that is mostly stalks, with one edge in ten closing a cycle. */
static double hackenbush_seconds(size_t edges) {
    FILE *file = fopen("figure.txt", "w");
    require(file, "figure.txt");
    for (size_t edge = 0, vertices = 1; edge < edges; edge++) {
        size_t near = vertices - 1 - (size_t)random() % (vertices < 20 ? vertices : 20);
        (void)fprintf(file, "%zu %zu\n", near, edge % 10 == 9 ? vertices - 1 : vertices++);
    }
    require(fclose(file) == 0, "figure.txt");
    double seconds = seconds_of(COMMAND("../nimber", "solve", "hackenbush:figure.txt,header=no", "--json"));
    require(strstr(first_line("ours.txt"), "\"move\":"), "a winning cut");
    return seconds;
}

/* The values of the code 0.AB by the definition. A row of `pairs` lists those of two heaps with that total.
 */
static const unsigned short *values_of(unsigned code, size_t count) {
    static unsigned short values[CHECKED], pairs[CHECKED][CHECKED], pair_count[CHECKED];
    for (size_t heap = 0; heap < count; heap++) {
        bool paired[VALUES] = {0}, seen[VALUES] = {0};
        pair_count[heap] = 0;
        for (size_t a = 1; a < heap; a++) {
            unsigned short value = values[a] ^ values[heap - a];
            if (!paired[value]) pairs[heap][pair_count[heap]++] = value;
            paired[value] = true;
        }
        for (size_t take = 1; take <= 2 && take <= heap; take++) {
            size_t digit = take == 1 ? code / 16 : code % 16, rest = heap - take;
            if (digit & (rest ? 2 : 1)) seen[values[rest]] = true;
            for (size_t a = digit & 4 ? 0 : 1; 3 * a <= rest && (!a || digit & 8); a++)
                for (size_t i = 0; i < pair_count[rest - a]; i++) seen[pairs[rest - a][i] ^ values[a]] = true;
        }
        for (values[heap] = 0; seen[values[heap]];) values[heap]++;
        require(values[heap] < VALUES / 2, "room for the values");
    }
    return values;
}

static size_t figure(const char *name) {
    const char *at = strstr(first_line("ours.txt"), name);
    require(at, name);
    return strtoul(at + strlen(name) + strlen("\":\""), NULL, 10);
}

/* The fewest heaps, as a power of 2, that prove a period; or 0. */
static size_t heaps_to_prove(unsigned code) {
    for (size_t heaps = 32; heaps <= MOST_HEAPS; heaps *= 2) {
        char command[100];
        (void)snprintf(command, sizeof command, "../nimber period 0.%02X --json --upto %zu 2>&1 || true",
                       code, heaps - 1);
        run(COMMAND("/bin/sh", "-c", command), "/dev/null", "ours.txt");
        if (strstr(first_line("ours.txt"), "\"status\":\"proved\"")) return heaps;
    }
    return 0;
}

static void survey(void) {
    size_t codes = 0, proved = 0, rising = 0;
    for (unsigned code = 0; code < 256; code++) {
        if (!(code & 0x88)) continue;
        size_t heaps = heaps_to_prove(code);
        codes++;
        if (!heaps) continue;
        size_t period = figure("\"period"), saltus = figure("\"saltus"), start = figure("\"preperiod");
        const unsigned short *values = values_of(code, 10 * heaps);
        for (size_t n = start; n + period < 10 * heaps; n++)
            require(values[n + period] == values[n] + saltus, "a true period");
        proved++;
        rising += saltus > 0;
    }
    printf("Of %zu two-digit hexadecimal codes, %zu are proved within %d heaps, %zu of them with a saltus.\n"
           "Each holds for ten times the heaps that proved it.\n",
           codes, proved, MOST_HEAPS, rising);
}

int main(void) {
    measure("misere kayles 10^18+7 8 8 10^6+7",
            COMMAND("../nimber", "solve", "kayles 10^18+7 8 8 10^6+7", "--misere", "--json"), "\"second\"");
    measure("quotient 0.07 --upto 33", COMMAND("../nimber", "quotient", "0.07", "--upto", "33", "--json"),
            "\"638\"");
    measure("0.3F 10^30", COMMAND("../nimber", "solve", "0.3F 10^30", "--json"), "\"move\":");
    measure("wythoff 10^6 10^6+5 + nim 3",
            COMMAND("../nimber", "solve", "wythoff 10^6 10^6+5 + nim 3", "--json"), "\"move\":");
    double small = hackenbush_seconds(EDGES / 10), large = hackenbush_seconds(EDGES);
    printf("  hackenbush on a million edges: %.2f s, %.1f times a tenth as many\n", large, large / small);
    survey();
    return 0;
}
