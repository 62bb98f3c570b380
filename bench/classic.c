/* The classic games: batches beside scanf, huge numbers beside GMP's square root, many heaps, and start-up.
 */
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"
#include "nimber.h"

enum { RUNS = 5, STARTS = 500, DIGITS = 100000 };

#define NIMBER "../nimber"

static gmp_randstate_t randomness;

static void write_cases(size_t cases, size_t heaps, unsigned long below, bool prefixed) {
    FILE *file = fopen("input.txt", "w");
    require(file, "writing the input");
    if (prefixed) (void)fprintf(file, "%zu\n", cases);
    while (cases--) {
        if (prefixed) (void)fprintf(file, "%zu\n", heaps);
        for (size_t i = 1; i <= heaps; i++)
            (void)fprintf(file, "%lu%c", gmp_urandomm_ui(randomness, below), i < heaps ? ' ' : '\n');
    }
    require(fclose(file) == 0, "writing the input");
}

/* With `numbered`, both print "Case 1: first", and nimber goes by a layout. */
static void batch(size_t cases, size_t heaps, unsigned long below, bool numbered) {
    double ours[RUNS], theirs[RUNS];
    struct cost cost = {0};
    write_cases(cases, heaps, below, true);
    for (size_t i = 0; i < RUNS; i++) {
        cost = run(numbered ? COMMAND(NIMBER, "solve", "nim", "--input", "T T*(n a[n])", "--print",
                                      "Case {case}: {winner}", "--threads", "1")
                            : COMMAND(NIMBER, "solve", "nim", "--cases", "--length-prefixed", "--threads",
                                      "1", "--batch", "-"),
                   "input.txt", "ours.txt");
        ours[i] = cost.seconds;
        theirs[i] =
            run(COMMAND("./scanf_nim", numbered ? "numbered" : NULL), "input.txt", "theirs.txt").seconds;
    }
    run(COMMAND("cmp", "ours.txt", "theirs.txt"), "/dev/null", "/dev/null");
    printf("  %8zu cases of %6zu heaps below %-7g %5.2f times scanf (%.2f s), peak %.1f MiB\n", cases, heaps,
           (double)below, median(ours, RUNS) / median(theirs, RUNS), median(theirs, RUNS),
           cost.peak_bytes / (1 << 20));
}

/* Each @ becomes a random number of DIGITS digits, and each & one of half as many. */
static char *huge_position(const char *pattern) {
    char *text = malloc(strlen(pattern) * DIGITS), *end = text;
    require(text, "memory");
    for (; *pattern; pattern++) {
        size_t digits = *pattern == '@' ? DIGITS : *pattern == '&' ? DIGITS / 2 : 0;
        if (!digits) *end++ = *pattern;
        for (size_t i = 0; i < digits; i++) *end++ = (char)('1' + gmp_urandomm_ui(randomness, 9));
    }
    *end = '\0';
    return text;
}

/* From a position already read to a move not yet written, so that decimal conversion stays out. */
static void huge_move(const char *pattern, unsigned flags) {
    double ours[RUNS], roots[RUNS];
    mpz_t number, root;
    mpz_inits(number, root, NULL);
    mpz_ui_pow_ui(root, 10, DIGITS);
    mpz_urandomm(number, randomness, root);
    for (size_t i = 0; i < RUNS; i++) {
        char *text = huge_position(pattern);
        nimber_context *context = nimber_context_new();
        nimber_position *position = nimber_position_new(context);
        nimber_answer *answer = nimber_answer_new(context);
        const nimber_move *move = NULL;
        require(nimber_position_read(position, text) == NIMBER_OK, pattern);
        double start = now();
        require(nimber_solve(answer, position, flags) == NIMBER_OK &&
                    nimber_answer_move(answer, &move) == NIMBER_OK && move,
                pattern);
        double middle = now();
        mpz_sqrt(root, number);
        roots[i] = now() - middle;
        ours[i] = middle - start;
        nimber_context_free(context);
        free(text);
    }
    printf(" %8.2f", median(ours, RUNS) / median(roots, RUNS));
    mpz_clears(number, root, NULL);
}

static void huge_moves(void) {
    static const char *const patterns[] = {
        "nim @ @ @",   "bash:& @ @ @",         "auction:@,&", "range:&,&9 @ @ @ 1 + nim &99",
        "wythoff @ @", "redistribute @ @ @ @", "fibonacci @", "ring:@ &",
        "kayles:& @"};
    printf("A winning move at %d digits (@; & is half that), in GMP square roots: normal, misere\n", DIGITS);
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        printf("  %-30s", patterns[i]);
        huge_move(patterns[i], 0);
        if (!strstr(patterns[i], "ring") && !strstr(patterns[i], "kayles"))
            huge_move(patterns[i], NIMBER_MISERE);
        printf("\n");
    }
}

static void many_heaps(const char *game, const char *option, unsigned long below) {
    double seconds[2][RUNS];
    for (size_t size = 0; size < 2; size++) {
        write_cases(1, size ? 1000000 : 100000, below, false);
        FILE *file = fopen("position.txt", "w"), *numbers = fopen("input.txt", "r");
        require(file && numbers && fputs(game, file) >= 0, "writing the position");
        for (int c = ' '; c != EOF; c = getc(numbers)) (void)putc(c, file);
        require(fclose(file) == 0 && fclose(numbers) == 0, "writing the position");
        for (size_t i = 0; i < RUNS; i++)
            seconds[size][i] =
                run(COMMAND(NIMBER, "solve", "--json", option, "--batch", "-"), "position.txt", "/dev/null")
                    .seconds;
    }
    printf("  %-20s %-10s %5.1f times (%.2f s)\n", game, option,
           median(seconds[1], RUNS) / median(seconds[0], RUNS), median(seconds[1], RUNS));
}

static void start_up(void) {
    double ours[STARTS], empty[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        ours[i] = run(COMMAND(NIMBER, "solve", "nim", "3", "4", "5"), "/dev/null", "/dev/null").seconds;
        empty[i] = run(COMMAND("./empty"), "/dev/null", "/dev/null").seconds;
    }
    printf("Start-up: %.2f times an empty C program (%.2f ms)\n",
           median(ours, STARTS) / median(empty, STARTS), 1e3 * median(empty, STARTS));
}

int main(void) {
    gmp_randinit_default(randomness);
    printf("Batches of Nim; the last has a tenth of the heaps\n");
    batch(50, 100000, 1000000000, false);
    batch(50000, 100, 1000000000000000000, false);
    batch(500000, 10, 1000000000, false);
    batch(2500000, 2, 100, false);
    batch(5000000, 1, 1000000000, false);
    batch(50000, 10, 1000000000, false);
    printf("The same with --input and --print\n");
    batch(200000, 2, 100, true);
    batch(200000, 10, 1000000000, true);
    start_up();
    huge_moves();
    printf("A million heaps in one position, beside a hundred thousand\n");
    many_heaps("nim", "--explain", 1 << 30);
    many_heaps("nim", "--all", 1 << 30);
    many_heaps("nim", "--misere", 1 << 30);
    many_heaps("bash:1000", "--count", 1 << 30);
    many_heaps("range:30,70", "--count", 1 << 30);
    many_heaps("wythoff", "--value", 500);
    many_heaps("redistribute", "--explain", 1 << 30);
    many_heaps("kayles", "--value", 1000);
    return 0;
}
