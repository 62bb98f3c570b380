/* Nim-sequences beside the textbook method, whose totals also check ours, and beside the peers that the
 * variables OGSOLVE and ANALYZE name. An argument picks one part: speed, others, long or scale. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { RUNS = 7, PEER_RUNS = 3, TOTALS = 4, DIGITS = 32 };

struct workload {
    const char *game;
    unsigned log_heaps;
};

static const struct workload workloads[] = {{"0.6", 20},   {"grundy", 20}, {"0.354", 22},
                                            {"0.007", 17}, {"0.06", 17},   {"0.106", 24}};

static const struct workload others[] = {
    {"0.04", 17},  {"0.14", 20},  {"0.36", 21},  {"0.64", 20},  {"0.74", 19},  {"0.76", 16}, {"0.104", 24},
    {"0.135", 17}, {"0.161", 21}, {"0.204", 19}, {"0.376", 20}, {"0.454", 24}, {"0.777", 19}};

/* The first digits of pi and of e, in octal. */
static const struct workload long_codes[] = {
    {"0.11037552421026430215142306305056", 15},
    {"0.557605213050535512465277342542004717236361661347054074705515", 14}};

/* Both programs give the count, the largest value, its first heap and the sum, in that order. */
static void read_totals(const char *path, unsigned long long totals[TOTALS]) {
    const char *at = first_line(path);
    for (size_t i = 0; i < TOTALS; i++) {
        char *end;
        totals[i] = strtoull(at + strcspn(at, "0123456789"), &end, 10);
        at = end;
    }
}

static struct cost run_ours(const char *game, unsigned long heaps, const char *kernel, const char *threads) {
    char range[DIGITS];
    (void)snprintf(range, sizeof range, "0..%lu", heaps - 1);
    return run(COMMAND("../nimber", "table", game, range, "--summary", "--json", "--kernel", kernel,
                       "--threads", threads),
               "/dev/null", "ours.txt");
}

/* The faster of ogsolve's two methods that revise their mask at fixed points. 0 if the peer is not at hand.
 */
static double run_peer(struct workload workload) {
    bool grundy = strcmp(workload.game, "grundy") == 0;
    const char *peer = getenv(grundy ? "ANALYZE" : "OGSOLVE");
    char text[DIGITS];
    if (!peer) return 0;
    (void)snprintf(text, sizeof text, "n=2^%u ", workload.log_heaps);
    if (grundy) return run_until(COMMAND(peer, "grundy"), text);
    (void)snprintf(text, sizeof text, "%lu", (1UL << workload.log_heaps) - 1);
    double seconds =
        run(COMMAND(peer, workload.game, "-m", "rc2s", "-n", text), "/dev/null", "peer.txt").seconds;
    if (strcmp(workload.game, "0.106") == 0)
        return seconds; /* without the heap's parity it would take days */
    return fmin(seconds,
                run(COMMAND(peer, workload.game, "-m", "rcs", "-n", text), "/dev/null", "peer.txt").seconds);
}

enum { BEST, AVX2, PORTABLE, TWO_THREADS, PATHS };

static bool has_path(size_t path) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return true;
#endif
    return path != AVX2;
}

/* Multiplies each path's speed, as a multiple of the baseline's, into its product. */
static void compare(struct workload workload, bool with_peer, double products[PATHS]) {
    size_t runs = with_peer ? RUNS : PEER_RUNS;
    static const char *const kernels[PATHS] = {"auto", "avx2", "portable", "auto"};
    double ours[PATHS][RUNS] = {0}, theirs[RUNS], peers[PEER_RUNS] = {0};
    char count[DIGITS];
    (void)snprintf(count, sizeof count, "%lu", 1UL << workload.log_heaps);
    for (size_t i = 0; i < runs; i++) {
        unsigned long long our_totals[TOTALS], their_totals[TOTALS];
        theirs[i] = run(COMMAND("./baseline", workload.game, count), "/dev/null", "theirs.txt").seconds;
        read_totals("theirs.txt", their_totals);
        for (size_t path = 0; path < PATHS; path++) {
            if (!has_path(path)) continue;
            ours[path][i] = run_ours(workload.game, 1UL << workload.log_heaps, kernels[path],
                                     path == TWO_THREADS ? "2" : "1")
                                .seconds;
            read_totals("ours.txt", our_totals);
            require(memcmp(our_totals, their_totals, sizeof our_totals) == 0, "the totals agree");
        }
        if (with_peer && i < PEER_RUNS) peers[i] = run_peer(workload);
    }
    double baseline = median(theirs, runs), best = median(ours[BEST], runs), peer = median(peers, PEER_RUNS);
    printf("  %-7.7s 2^%u %8.2f s", workload.game, workload.log_heaps, baseline);
    for (size_t path = 0; path < PATHS; path++) {
        double ratio =
            has_path(path) ? (path == TWO_THREADS ? best : baseline) / median(ours[path], runs) : NAN;
        products[path] *= ratio;
        printf(" %9.2f", ratio);
    }
    if (peer > 0)
        printf(" %9.2f\n", peer / best);
    else
        puts(with_peer ? "   no peer" : "");
}

static void compare_all(const struct workload *list, size_t count, bool with_peer) {
    double products[PATHS] = {1, 1, 1, 1};
    printf("Speed as a multiple of the baseline's; of two threads over one; and over the peer's\n"
           "  game   heaps   baseline      auto      avx2  portable   threads      peer\n");
    for (size_t i = 0; i < count; i++) compare(list[i], with_peer, products);
    printf("  geometric mean         ");
    for (size_t path = 0; path < TWO_THREADS; path++)
        printf(" %9.2f", pow(products[path], 1.0 / (double)count));
    putchar('\n');
}

/* `period` stops at a proof as a table does, and its checkpoint's header then says how many heaps it took. */
static double heaps_computed(const char *game, unsigned long heaps) {
    char command[8 * DIGITS];
    (void)snprintf(command, sizeof command, "../nimber period %s --upto %lu --checkpoint scale.cp 2>&1; true",
                   game, heaps - 1);
    (void)remove("scale.cp");
    run(COMMAND("sh", "-c", command), "/dev/null", "ours.txt");
    unsigned long long header[3] = {0};
    FILE *file = fopen("scale.cp", "r");
    require(file && fread(header, sizeof header, 1, file) == 1 && fclose(file) == 0 &&
                remove("scale.cp") == 0,
            "a checkpoint");
    return (double)header[2];
}

/* A dense game takes a minute, and is run once. */
static void scale(struct workload workload) {
    unsigned long heaps = 1UL << workload.log_heaps;
    size_t runs = workload.log_heaps < 20 ? 1 : PEER_RUNS;
    double small[PEER_RUNS], large[PEER_RUNS],
        computed = runs > 1 ? heaps_computed(workload.game, 10 * heaps) : 10.0 * (double)heaps;
    struct cost few = {0}, many = {0};
    for (size_t i = 0; i < runs; i++) {
        small[i] = (few = run_ours(workload.game, heaps, "auto", "1")).seconds / (double)heaps;
        large[i] = (many = run_ours(workload.game, 10 * heaps, "auto", "1")).seconds / computed;
    }
    double growth = (many.peak_bytes - few.peak_bytes) / (computed - (double)heaps);
    printf(
        "  %-7s %9.0f heaps: %5.2f times the time a heap; peak %6.1f MiB = %5.2f bytes a heap + %.1f MiB\n",
        workload.game, computed, median(large, runs) / median(small, runs), many.peak_bytes / (1 << 20),
        growth, (many.peak_bytes - growth * computed) / (1 << 20));
}

int main(int count, char **arguments) {
    const char *part = count > 1 ? arguments[1] : NULL;
    require(!part || strstr(" speed others long scale ", part),
            "the parts are speed, others, long and scale");
    if (!part || strcmp(part, "speed") == 0) compare_all(workloads, COUNT_OF(workloads), true);
    if (!part || strcmp(part, "others") == 0) compare_all(others, COUNT_OF(others), false);
    if (!part || strcmp(part, "long") == 0) compare_all(long_codes, COUNT_OF(long_codes), false);
    if (part && strcmp(part, "scale") != 0) return 0;
    printf("At ten times the heaps\n");
    for (size_t i = 0; i < COUNT_OF(workloads); i++) scale(workloads[i]);
    return 0;
}
