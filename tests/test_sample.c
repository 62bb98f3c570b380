/* Samples: half losing, within their ranges, the same for a seed, and read back by a batch. */
#include "support.h"

TEST(half_of_them_lose) {
    static const char *const cases[][2] = {
        {"nim", "1..1e18 --heaps 7"},
        {"nim --misere", "1..1000 --heaps 4"},
        {"nim", "1e17..1e18 1e17..1e18 1e17..1e18"},
        {"wythoff", "1..10^100 1..10^100"},
        {"wythoff", "1e9..1e9+1000 1..1e10"},
        {"bash:1000000", "1..1e18"},
        {"fibonacci", "2..1e18"},
        {"fibonacci:7", "2..1e18"},
        {"euclid", "1..1e9 1..1e9"},
        {"redistribute", "1..1e9 --heaps 6"},
        {"staircase", "0..1e9 --heaps 9"},
        {"moore:2", "0..1e9 --heaps 5"},
        {"subtract:squares", "0..1e5"},
        {"--rule 'state a b; require a < b; move k, b for k in 0..a-1; move a, k for k in 0..b-1'",
         "0..1e18 0..1e18"},
        {"--each 'bash:$2 $1'", "1..1e18 1..1e6"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber sample %s %s --size 40 > cases && sort -u cases | nimber solve %s "
                               "--batch - | sort | uniq -c | xargs",
                               cases[i][0], cases[i][1], cases[i][0]);
        CHECK(strcmp(run.out, "20 first 20 second\n") == 0 && !*run.err, "%s: %s%s", cases[i][0], run.out,
              run.err);
    }
}

TEST(they_keep_to_their_ranges_and_seed) {
    const char *first = shell("nimber sample nim 50..60 7 0..99 --size 30 --seed 5").out;
    assert_string_equal(first, shell("nimber sample nim 50..60 7 0..99 --size 30 --seed 5").out);
    assert_string_not_equal(first, shell("nimber sample nim 50..60 7 0..99 --size 30 --seed 6").out);
    size_t lines = 0;
    for (char *at = (char *)first; *at; at++, lines++) {
        assert_in_range(strtol(at, &at, 10), 50, 60);
        assert_int_equal(strtol(at, &at, 10), 7);
        assert_in_range(strtol(at, &at, 10), 0, 99);
    }
    assert_int_equal(lines, 30);
}

TEST(edge_cases_and_near_misses_are_there) {
    assert_int_equal(shell("nimber sample nim 1..1e9 --heaps 3 --misere | grep -x '1 1 1'").status, 0);
    assert_int_equal(shell("nimber sample wythoff 1..1e9 1..1e9 | grep -x '433494437 701408733'").status, 0);
    struct run run = shell("nimber sample bash:999 1..1e18 --size 200 | grep -c '\\(001\\|999\\)$'");
    assert_in_range(strtol(run.out, NULL, 10), 45, 100);
}

TEST(a_batch_reads_each_layout) {
    static const char *const layouts[] = {"--cases", "--length-prefixed", "--cases --length-prefixed",
                                          "--until '0 0'", "--length-prefixed --until 0"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct run run = shell("nimber sample nim 0..9 0..9 --size 12 %s | nimber solve nim --batch - %s | "
                               "sort | uniq -c | xargs",
                               layouts[i], layouts[i]);
        CHECK(strcmp(run.out, "6 first 6 second\n") == 0 && !*run.err, "%s: %s%s", layouts[i], run.out,
              run.err);
    }
}

TEST(shortfalls_and_bad_requests_are_named) {
    static const struct {
        const char *arguments;
        int status;
        const char *words;
    } cases[] = {{"nim 1..100", 0, "no losing position"},
                 {"nim 0..1 0..1", 0, "some repeat"},
                 {"nim", 2, "a range"},
                 {"nim 9..1", 2, "backward"},
                 {"wythoff 1..9", 2, "wythoff"},
                 {"cram 1..9", 2, "template"},
                 {"nim 1..9 --size 0", 2, "size"},
                 {"nim 1..9 --seed x", 2, "seed"},
                 {"nim 1..9 1..9 --heaps 3", 2, "evenly"},
                 {"nim 1..9 --each 'nim $1'", 2, "not both"},
                 {"1..9 --each 'nim $2'", 2, "template"},
                 {"nim 1..9 --json --cases", 2, "JSON"},
                 {"--rule 'state n; require n > 50; move n-1' 1..9", 2, "no position"},
                 {"grundy 1e17..1e18", 3, ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber sample %s", cases[i].arguments);
        CHECK(run.status == cases[i].status && strstr(run.err, cases[i].words), "%s: %s", cases[i].arguments,
              run.err);
    }
}

RUN_TESTS(CASE(half_of_them_lose), CASE(they_keep_to_their_ranges_and_seed),
          CASE(edge_cases_and_near_misses_are_there), CASE(a_batch_reads_each_layout),
          CASE(shortfalls_and_bad_requests_are_named))
