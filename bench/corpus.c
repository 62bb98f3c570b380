#include "corpus.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "measure.h"

enum { MOST_SPECIMENS = 512 };
enum { NORMAL = 1, MISERE = 2, BOTH = NORMAL | MISERE, NONLINEAR = 4 };

static struct specimen specimens[MOST_SPECIMENS];
static size_t specimen_count;
static const char *family;

/* It is never freed. */
__attribute__((format(printf, 1, 2))) static const char *text(const char *format, ...) {
    char *made;
    va_list arguments;
    va_start(arguments, format);
    require(vasprintf(&made, format, arguments) >= 0, "memory");
    va_end(arguments);
    return made;
}

static void add(unsigned kind, const char *rule) {
    for (unsigned play = NORMAL; play <= MISERE; play++) {
        require(specimen_count < MOST_SPECIMENS, "room in the corpus");
        if (kind & play)
            specimens[specimen_count++] =
                (struct specimen){family, rule, play == MISERE, !(kind & NONLINEAR)};
    }
}

static int random_from(int low, int high) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return low + (int)((state >> 33) % (uint64_t)(high - low + 1));
}

/* Half are written as a program would write them. */
static void subtraction(void) {
    family = "subtraction";
    for (int i = 0; i < 36; i++) {
        const char *set = NULL, *guard = NULL;
        for (int size = 2 + i % 4, take = 0; size--;) {
            take += random_from(1, 3 + i / 3);
            set = set ? text("%s, %d", set, take) : text("%d", take);
            guard = guard ? text("(%s or (k == %d))", guard, take) : text("(k == %d)", take);
        }
        add(i % 3 ? NORMAL : MISERE,
            i / 2 % 2 ? text("state n; move n-k for k in {%s}", set)
                      : text("state v1; move (v1 - k) for k in 0..v1 if ((v1 >= k) and %s)", guard));
    }
    for (int most = 3; most < 400; most = 3 * most + 1) {
        add(BOTH, text("state n; move n-k for k in 1..%d", most));
        add(NORMAL, text("state n; move n-k for k in %d..%d", most / 2 + 1, most));
    }
    for (int modulus = 3; modulus <= 5; modulus++) {
        add(BOTH, text("state n; move n-k for k in 1..n if k %% %d != 0", modulus));
        add(NORMAL, text("state n; move n-k for k in 1..n if k %% %d == 1", modulus));
        add(NORMAL, text("state n; move n-k for k in 1..n if k != %d and k != %d", modulus, 2 * modulus + 1));
    }
}

/* Fraenkel's games: subtract, or divide. */
static void mark(void) {
    family = "mark";
    for (int divisor = 2; divisor <= 4; divisor++) {
        add(BOTH | NONLINEAR,
            text("state n; move n-k for k in 1..%d; move n/%d if n > 0", divisor - 1, divisor));
        for (int most = 1; most <= 3; most++)
            add(BOTH, text("state n; move n-k for k in 1..%d; move n/%d if n > 0 and n %% %d == 0", most,
                           divisor, divisor));
    }
}

static const char *heaps(int count) { return text("state %.*s", 2 * count - 1, "a b c d"); }

/* A move in which the heaps of the mask each lose what `taken` says. */
static const char *results(int count, unsigned mask, const char *const *taken) {
    const char *list = "; move";
    for (int i = 0; i < count; i++)
        list = text("%s%s %c%s", list, i ? "," : "", 'a' + i, mask >> i & 1 ? *taken++ : "");
    return list;
}

/* One counter from each of exactly, or of at most, so many heaps. */
static void slow_nim(void) {
    static const char *const ones[] = {"-1", "-1", "-1", "-1"};
    family = "slow Nim";
    for (int count = 2; count <= 4; count++)
        for (int most = 1; most <= count; most++)
            for (int least = 1; least <= most; least += most > 1 ? most - 1 : 1) {
                const char *rule = heaps(count);
                for (unsigned mask = 1; mask < 1U << count; mask++)
                    if (least <= __builtin_popcount(mask) && __builtin_popcount(mask) <= most)
                        rule = text("%s%s", rule, results(count, mask, ones));
                if (count < 4 || least == 1 || most == 4) add(count < 4 ? BOTH : NORMAL, rule);
            }
}

/* Moves in one heap at a time, each with its own loop or guard. */
static const char *by_heap(int count, const char *required, const char *const *clauses) {
    const char *rule = required ? text("%s; require %s", heaps(count), required) : heaps(count);
    for (int i = 0; i < count; i++)
        rule = text("%s%s %s", rule, results(count, 1U << i, (const char *const[]){"-k"}), clauses[i]);
    return rule;
}

/* The cap 0 is none. */
static const char *takes(int heap, int cap) {
    return cap ? text("for k in 1..%d", cap) : text("for k in 1..%c", 'a' + heap);
}

static void nim_variants(void) {
    static const char *const all[] = {NULL, NULL, "a, b", "a, b, c", "a, b, c, d"}, *const rising[] = {
                                                                                        NULL, NULL, "a <= b",
                                                                                        "a <= b <= c",
                                                                                        "a <= b <= c <= d"};
    const char *clauses[4];
    family = "greedy Nim";
    for (int count = 2; count <= 4; count++)
        for (int cap = 0; cap <= 5 - count; cap += cap ? 1 : 2) {
            for (int i = 0; i < count; i++)
                clauses[i] = text("%s if %c == max(%s)", takes(i, cap), 'a' + i, all[count]);
            add(BOTH, by_heap(count, NULL, clauses));
        }
    family = "monotonic Nim";
    for (int count = 2; count <= 4; count++)
        for (int cap = 0; cap <= 7 - count; cap += cap ? 1 : 2) {
            for (int i = 0; i < count; i++) clauses[i] = takes(i, cap);
            add(cap > 2 ? NORMAL : BOTH, by_heap(count, rising[count], clauses));
        }
    family = "Nim with a cap";
    for (int cap = 0; cap <= 6; cap += cap ? 1 : 2) {
        add(BOTH, by_heap(2, NULL, (const char *const[]){takes(0, cap), takes(1, cap)}));
        if (cap) add(NORMAL, by_heap(2, NULL, (const char *const[]){takes(0, cap), takes(1, cap + 1)}));
        if (cap && cap < 4)
            add(NORMAL, by_heap(3, NULL, (const char *const[]){takes(0, cap), takes(1, cap), takes(2, cap)}));
    }
    family = "end Nim";
    for (int cap = 0; cap <= 3; cap += cap ? 1 : 2) {
        add(BOTH, by_heap(3, NULL,
                          (const char *const[]){takes(0, cap), text("%s if a == 0 or c == 0", takes(1, cap)),
                                                takes(2, cap)}));
        add(BOTH, by_heap(3, NULL,
                          (const char *const[]){takes(0, cap), text("%s if a == 0", takes(1, cap)),
                                                text("%s if a + b == 0", takes(2, cap))}));
    }
}

/* Any amounts from so many neighbouring heaps of a ring. */
static void circular_nim(void) {
    static const char *const taken[] = {"-k", "-l", "-m"};
    family = "circular Nim";
    for (int count = 3; count <= 4; count++)
        for (int span = 2; span < count; span++) {
            const char *rule = heaps(count);
            for (int first = 0; first < count; first++) {
                unsigned mask = ((1U << span) - 1) << first;
                mask = (mask | mask >> count) & ((1U << count) - 1);
                rule = text("%s%s", rule, results(count, mask, taken));
                for (int i = 0, loop = 0; i < count; i++)
                    if (mask >> i & 1) rule = text("%s for %c in 0..%c", rule, 'k' + loop++, 'a' + i);
                rule = text("%s if %s > 0", rule, span == 2 ? "k + l" : "k + l + m");
            }
            add(BOTH, rule);
        }
}

/* Guards on taking from the first heap, from the second, and from both. */
static const char *wythoff(const char *required, const char *first, const char *second, const char *both) {
    return text("state v1 v2; require (%s); move (v1 - k), v2 for k in 1..v1 if ((v1 >= k) and (%s)); "
                "move v1, (v2 - k) for k in 1..v2 if ((v2 >= k) and (%s)); "
                "move (v1 - k), (v2 - k) for k in 1..v1 if (((v1 >= k) and (v2 >= k)) and (%s))",
                required, first, second, both);
}

static void wythoff_variants(void) {
    static const char *const parities[] = {"k % 2 == 1", "k % 2 == 0", "k > 0"};
    const char *any = parities[2], *free = "v1 >= 0";
    family = "Wythoff by parity";
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                if (i <= j && (i == 0 || k == 0))
                    add(BOTH, wythoff(free, parities[i], parities[j], parities[k]));
    add(BOTH | NONLINEAR, wythoff(free, any, any, any));
    add(NORMAL | NONLINEAR, wythoff(free, parities[1], parities[1], parities[1]));
    family = "Wythoff by size";
    for (int cap = 1; cap <= 5; cap++) {
        const char *small = text("k <= %d", cap);
        add(BOTH, wythoff(free, any, any, small));
        add(NORMAL, wythoff(free, small, small, small));
        if (cap < 4) add(NORMAL, wythoff(free, small, small, any));
        if (cap < 4) add(NORMAL, wythoff("v1 <= v2", small, small, small));
    }
    family = "Wythoff by ratio";
    for (int p = 1; p <= 3; p++)
        for (int q = p + 1; q <= 4; q++) {
            const char *rule = text("state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; "
                                    "move a-%d*k, b-%d*k for k in 1..a",
                                    p, q);
            add(BOTH, rule);
            add(NORMAL, text("%s; move a-%d*k, b-%d*k for k in 1..a", rule, q, p));
        }
    family = "Wythoff, one heap bounded";
    for (int bound = 2; bound < 200; bound += bound / 2 + 1) {
        const char *required = text("v2 <= %d", bound);
        add(BOTH, wythoff(required, any, any, any));
        if (bound < 30) add(NORMAL, wythoff(required, parities[bound % 2], any, parities[1]));
        if (bound < 30) add(NORMAL, wythoff(required, "k <= 3", any, any));
    }
}

static void chomp(void) {
    family = "narrow Chomp";
    const char *two =
        "state a b; require a >= b and a >= 1; move k, min(b, k) for k in 1..a-1; move a, k for k in 0..b-1";
    add(BOTH, two);
    add(BOTH, "state a b; require a >= 1 and b >= 1; move k, b for k in 1..a-1; move a, k for k in 1..b-1");
    add(NORMAL, "state a b c; require a >= b >= 1 and c >= 2; move k, min(b, k), c for k in 1..a-1; "
                "move a, k, c for k in 1..b-1; move a, b, k for k in 2..c-1");
    for (int third = 1; third <= 12; third++)
        add(third < 4 ? BOTH : NORMAL,
            text("state a b c; require a >= b >= c and a >= 1 and c <= %d; move k, min(b, k), min(c, k) for "
                 "k in 1..a-1; "
                 "move a, k, min(c, k) for k in 0..b-1; move a, b, k for k in 0..c-1",
                 third));
}

static void welter(void) {
    family = "two-coin Welter";
    add(BOTH, "state a b; require a != b; move k, b for k in 0..a-1; move a, k for k in 0..b-1");
    add(BOTH,
        "state a b; require a < b; move k, b for k in 0..a-1; move min(a, k), max(a, k) for k in 0..b-1");
    for (int cap = 1; cap <= 5; cap++) {
        add(BOTH, text("state a b; require a != b; move a-k, b for k in 1..%d; move a, b-k for k in 1..%d",
                       cap, cap));
        add(NORMAL, text("state a b; require a < b; move a-k, b for k in 1..%d; move a, b-k for k in 1..%d",
                         cap, cap));
    }
}

const struct specimen *corpus(size_t *count) {
    static void (*const families[])(void) = {subtraction,      mark,  slow_nim, nim_variants, circular_nim,
                                             wythoff_variants, chomp, welter};
    for (size_t i = 0; i < COUNT_OF(families); i++) families[i]();
    *count = specimen_count;
    return specimens;
}
