/* A judge's files: --input and --print, the files that sample writes, and stress. */
#include "support.h"

TEST(layouts_are_read_and_printed) {
    static const struct {
        const char *input, *arguments, *out;
        int status;
        const char *err;
    } cases[] = {{"2\\n2 2 4\\n13 1 1 1\\n3 6 8",
                  "--input 'T T*(n l r a[n])' --each 'range:$l,$r $a' --print 'Case {case}: {winner}'",
                  "Case 1: second\nCase 2: first\n", 2, "after"},
                 {"3 3 4 5", "nim --input 'n a[n]' --print '{take} {heap}\\n{to}' --print-losing lose",
                  "2 1\n1 4 5\n", 0, ""},
                 {"2 1 1 2 3 1 0",
                  "nim --input '*(n a[n])' --until 0 --print '{n}: {count} {left}' --print-losing no",
                  "no\n2: 1 1\n", 0, ""},
                 {"3 5 7 9", "nim --input 'n a[n]' --print '{moves}' --print-move '{heap}:{size}-{take};'",
                  "3:9-7;\n", 0, ""},
                 {"2 2 3 1 1 1 4", "--input 'T T*(m q q*(n))' --each 'bash:$m $n'", "first\nfirst\nfirst\n",
                  2, "ends"},
                 {"3 3 1 2", "--input 'n a[n]' --each 'staircase ${[g-1 for g in gaps(sorted(a))][::-1]}'",
                  "second\n", 0, ""},
                 {"1\\r\\n2\\r\\n7\\t7\\r\\n", "nim --input 'T T*(n a[n])' --print '{grundy}'", "0\n", 0, ""},
                 {"2 1 5 3 1 2", "nim --input 'T T*(n a[n])'", "first\n", 2, "case 2"},
                 {"1 1 5 9", "nim --input 'T T*(n a[n])'", "first\n", 2, "case 1"},
                 {"1 x", "nim --input 'n a[n]'", "", 2, "\"x\""},
                 {"1 5", "nim --input 'n a[m]'", "", 2, "\"m\""},
                 {"1 5", "nim --input 'n a[n]' --print '{wins}'", "", 2, "wins"},
                 {"1 0", "--rule 'state n; loopy; move n' --input 'T T*(n)' --words W,L,D", "D\n", 0, ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("printf '%s' | nimber solve --batch - %s", cases[i].input, cases[i].arguments);
        CHECK(strcmp(run.out, cases[i].out) == 0 && run.status == cases[i].status &&
                  (*cases[i].err ? strstr(run.err, cases[i].err) != NULL : !*run.err),
              "%s: status %d\n%s%s", cases[i].arguments, run.status, run.out, run.err);
    }
}

#define NIM "nim --input 'T T*(n a[n])' --words Yes,No"

TEST(sample_writes_tests_with_their_answers) {
    static const char sample[] =
        "nimber sample " NIM " 1..1e18 --heaps 1..1000 --total 3000 --out tests --files 12";
    struct run run =
        shell("%s && for f in tests/*.in; do nimber solve " NIM " --batch $f | cmp - ${f%%.in}.ans && "
              "awk 'NR %% 2 == 0 { s += $1 } END { print s <= 3000 }' $f; done | uniq -c | xargs",
              sample);
    CHECK(strcmp(run.out, "12 1\n") == 0, "%s%s", run.out, run.err);
    long losing = strtol(shell("cat tests/*.ans | grep -c No").out, NULL, 10),
         all = strtol(shell("cat tests/*.ans | wc -l").out, NULL, 10);
    assert_in_range(100 * losing / all, 35, 65);
    assert_int_equal(shell("cat tests/*.in | grep -qx 1000").status, 0);
    run = shell("echo mine > tests/01.in; %s; echo $?; cat tests/01.in", sample);
    assert_string_equal(run.out, "2\nmine\n");
}

static const char solutions[] =
    "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#define IS(name) !strcmp(v[1], name)\n"
    "typedef unsigned long long U;\n"
    "int wythoff(U a, U b, char **v) {\n"
    "    if (IS(\"cut\")) a = (unsigned)a, b = (unsigned)b;\n"
    "    U low = a < b ? a : b, k = a + b - 2 * low;\n"
    "    if (IS(\"double\")) return (U)(k * ((1 + sqrt(5)) / 2)) != low;\n"
    "    if (IS(\"small\") && a == 7 && b == 4) return 1;\n"
    "    __int128 x = low + IS(\"off\");\n"
    "    return k ? !(x * (x - k) < (__int128)k * k && (x + 1) * (x + 1 - k) > (__int128)k * k) : x != 0;\n"
    "}\n"
    "int main(int c, char **v) {\n"
    "    U t, n, a, b;\n"
    "    if (IS(\"crash\")) abort();\n"
    "    while (IS(\"hang\") || IS(\"flood\")) if (IS(\"flood\")) puts(\"Yes\");\n"
    "    if (c > 2) while (scanf(\"%llu %llu\", &a, &b) == 2) printf(\"%d\\n\", wythoff(a, b, v));\n"
    "    else for (scanf(\"%llu\", &t); t-- && scanf(\"%llu\", &n); puts(b ? \"Yes\" : \"No\"))\n"
    "        for (U i = b = 0; i < n && scanf(\"%llu\", &a); i++)\n"
    "            b ^= IS(\"cut\") ? (unsigned)a : IS(\"double\") ? (U)(double)a : IS(\"off\") ? a - 1\n"
    "                 : IS(\"small\") && n == 3 && i == 2 && a == 3 && b == 3 ? 0 : a;\n"
    "}\n";

TEST(stress_catches_wrong_programs) {
    write_file("solutions.c", solutions);
    assert_int_equal(shell("cc -O1 solutions.c -lm -o solutions").status, 0);
    static const char *const kinds[][2] = {
        {"right", "\"passed\""}, {"double", "\"wrong\""}, {"cut", "\"wrong\""}, {"off", "\"wrong\""},
        {"small", "\"wrong\""},  {"crash", "\"crash\""},  {"hang", "\"hang\""}, {"flood", "\"flood\""}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct run run = shell(
            "nimber stress wythoff 0..1e18 0..1e18 --words 1,0 --json --run-time %s -- ./solutions %s w",
            i == 6 ? "0.2" : "20", kinds[i][0]);
        CHECK(run.status == (i > 0) && strstr(run.out, kinds[i][1]), "%s: %s%s", kinds[i][0], run.out,
              run.err);
        if (i == 4) assert_non_null(strstr(run.out, "\"position\":\"wythoff 7 4\""));
        if (i > 4) continue;
        run = shell("nimber stress " NIM " 1..1e18 --heaps 1..50 --json -- ./solutions %s", kinds[i][0]);
        CHECK(run.status == (i > 0) && strstr(run.out, kinds[i][1]), "%s: %s%s", kinds[i][0], run.out,
              run.err);
    }
    assert_int_equal(shell("nimber stress nim 1..9 1..9 -- ./no-such-program").status, 4);
}

/* Kayles by the definition. It prints the larger piece first, and with an argument takes one coin too many.
 */
static const char kayles[] =
    "import sys\n"
    "g = []\n"
    "def splits(n): return [(n - k - a, a) for k in (1, 2) for a in range((n - k) // 2 + 1) if n >= k]\n"
    "for n in range(13): g.append(min(set(range(9)) - {g[a] ^ g[b] for a, b in splits(n)}))\n"
    "for n in list(map(int, sys.stdin.read().split()))[1:]:\n"

    "    a, b = max([(a, b) for a, b in splits(n) if g[a] == g[b]], key=lambda s: s[0] - s[1])\n"
    "    print(a - (len(sys.argv) > 1), b or '')\n";

TEST(stress_takes_the_pieces_of_a_split_in_any_order) {
    static const char command[] = "nimber stress kayles 5..12 --input 'T T*(n)' --print '{to}' "
                                  "--print-losing L --files 1 --json -- python3 kayles.py";
    write_file("kayles.py", kayles);
    assert_string_equal(shell("echo 1 7 | python3 kayles.py").out, "4 1\n");
    struct run run = shell("%s", command);
    CHECK(run.status == 0 && strstr(run.out, "\"passed\""), "%s%s", run.out, run.err);
    assert_non_null(strstr(shell("%s off", command).out, "\"wrong\""));
}

TEST(a_sample_may_end_with_any_line) {
    assert_non_null(strstr(shell("nimber sample wythoff 0..9 0..9 --until '-1 -1'").out, "\n-1 -1\n"));
}

RUN_TESTS(CASE(stress_takes_the_pieces_of_a_split_in_any_order), CASE(a_sample_may_end_with_any_line),
          CASE(layouts_are_read_and_printed), CASE(sample_writes_tests_with_their_answers),
          CASE(stress_catches_wrong_programs))
