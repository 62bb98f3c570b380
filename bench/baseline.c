// clang-format off
/* The stated baseline for nim-sequence speed: the textbook sparse-space method,
 * scalar, on one thread. It is a yardstick and a second opinion, not product code.
 *
 *   cc -O3 -march=native -o baseline baseline.c
 *   ./baseline 0.6 1048576            one line: count, largest value, its first heap, sum
 *   ./baseline grundy 1000 --values   the values of heaps 0..999, one a line
 */
#include <stdint.h>
// NOLINTBEGIN
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES = 1 << 16, DIGITS = 64 };

static int digit[DIGITS], digits; /* digit[k]: what may be left after taking k */
static int unequal;               /* Grundy's game: the two parts must differ */
static int split_parity = -1;     /* the parity that all splitting k share, else -1 */
static uint16_t *g;
static uint32_t *rare;
static size_t rares;
static unsigned mask, use_heap_parity, width = 2;

/* Two common heaps always add up to a rare value. */
static int is_common(size_t heap, unsigned value) {
    return __builtin_parity(value & mask) ^ (use_heap_parity & (heap + split_parity) & 1);
}

/* Picks the mask with the fewest rare heaps, by a Walsh-Hadamard transform of the counts. */
static void choose_mask(size_t n) {
    static long score[VALUES];
    long best = (long)n + 1;
    for (unsigned parity = 0; parity <= (split_parity >= 0); parity++) {
        memset(score, 0, width * sizeof *score);
        for (size_t i = 1; i < n; i++) score[g[i]] += parity & (i + split_parity) & 1 ? -1 : 1;
        for (unsigned h = 1; h < width; h *= 2)
            for (unsigned i = 0; i < width; i++)
                if (!(i & h)) {
                    long a = score[i], b = score[i | h];
                    score[i] = a + b, score[i | h] = a - b;
                }
        for (unsigned m = 1; m < width; m++)
            if (score[m] < best) best = score[m], mask = m, use_heap_parity = parity;
    }
    rares = 0;
    for (size_t i = 1; i < n; i++)
        if (!is_common(i, g[i])) rare[rares++] = (uint32_t)i;
}

static unsigned next_value(size_t n) {
    static uint8_t seen[2 * VALUES];
    const uint16_t *restrict value = g;
    const uint32_t *restrict rare_heap = rare;
    memset(seen, 0, 2 * width + 1);
    for (size_t k = 0; k < (size_t)digits && k <= n; k++) {
        size_t rest = n - k, usable = rares;
        if (digit[k] & 1 && rest == 0) seen[0] = 1;
        if (digit[k] & 2 && rest > 0) seen[value[rest]] = 1;
        if (!(digit[k] & 4)) continue;
        while (usable && rare_heap[usable - 1] >= rest) usable--;
        size_t half = unequal && rest % 2 == 0 ? rest / 2 : 0;
        if (half && usable && half <= rare_heap[usable - 1]) {
            for (size_t j = 0; j < usable; j++)
                if (rare_heap[j] != half) seen[value[rare_heap[j]] ^ value[rest - rare_heap[j]]] = 1;
        } else {
            for (size_t j = 0; j < usable; j++) seen[value[rare_heap[j]] ^ value[rest - rare_heap[j]]] = 1;
        }
    }
    /* The first missing common value is the answer, unless a rare one below it is missing too. */
    unsigned bound = 0, missing = 0;
    for (; bound < 2 * width && (seen[bound] || !is_common(n, bound)); bound++) missing += !seen[bound];
    memset(seen + bound, 1, 2 * width - bound);
    for (size_t k = 0; k < (size_t)digits && k + 2 <= n && missing; k++) {
        if (!(digit[k] & 4)) continue;
        size_t rest = n - k, last = (rest - unequal) / 2;
        for (size_t a = 1; a <= last; a++) {
            unsigned v = value[a] ^ value[rest - a];
            if (!seen[v]) {
                seen[v] = 1;
                if (!--missing) break;
            }
        }
    }
    unsigned mex = 0;
    while (mex < bound && seen[mex]) mex++;
    return mex;
}

static int read_code(const char *code) {
    if (!strcmp(code, "grundy")) unequal = 1, code = "4.";
    if ((code[0] != '0' && code[0] != '4') || code[1] != '.' || strlen(code) > DIGITS) return 0;
    digit[digits++] = code[0] - '0';
    for (code += 2; *code; code++) {
        if (*code < '0' || *code > '7') return 0;
        digit[digits++] = *code - '0';
    }
    unsigned parities = 0;
    for (int k = 0; k < digits; k++)
        if (digit[k] & 4) parities |= 1u << (k & 1);
    if (parities == 1 || parities == 2) split_parity = (int)parities - 1;
    return 1;
}

int main(int argc, char **argv) {
    size_t count = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    if (!count || count > UINT32_MAX || !read_code(argv[1]))
        return fputs("usage: baseline OCTAL-CODE|grundy COUNT [--values]\n", stderr), 2;
    g = calloc(count, sizeof *g), rare = calloc(count, sizeof *rare);
    if (!g || !rare) return fputs("baseline: out of memory\n", stderr), 1;
    size_t largest_at = 0, review = 16;
    unsigned long long sum = 0;
    for (size_t n = 1; n < count; n++) {
        if (n == review) choose_mask(n), review += review / 4;
        unsigned v = next_value(n);
        if (v >= VALUES / 2) return fputs("baseline: values outgrow 15 bits\n", stderr), 1;
        while (v >= width) width *= 2;
        g[n] = (uint16_t)v, sum += v;
        if (v > g[largest_at]) largest_at = n;
        if (!is_common(n, v)) rare[rares++] = (uint32_t)n;
    }
    if (argc > 3)
        for (size_t n = 0; n < count; n++) printf("%u\n", g[n]);
    else
        printf("count %zu largest %u at %zu sum %llu rare %zu\n", count, g[largest_at], largest_at, sum, rares);
    return 0;
}
// NOLINTEND
