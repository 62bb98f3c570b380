/* Typed laws, and laws across lengths. */
#include "support.h"

enum { GAME, RULE, LAW, FIND, SECOND, FIRST };

/* The law that is found, emitted as Python, must agree with search on the row's two positions. */
TEST(their_laws_are_found_from_the_rule_alone) {
    struct rows rows = read_rows("lists.tsv");
    OK(nimber_set(context, "time", "30"));
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        if (strcmp(row->at[FIND], "yes") != 0) continue;
        const char *json;
        OK(nimber_define_rule(context, "rule", row->at[RULE]));
        CHECK(nimber_discover(context, "", 0, 0, &json) == NIMBER_OK, "%s", row->at[GAME]);
        write_file("law.py", json_field(json, "python"));
        write_file("ask.py",
                   "import functools, inspect, operator, sys, law\n"
                   "for line in sys.argv[2:]:\n"
                   "    at = list(map(int, line.split()))\n"
                   "    width = len(inspect.signature(law.losing).parameters)\n"
                   "    parts = (law.grundy(*at[i:i + width]) for i in range(0, len(at), width))\n"
                   "    listed = sys.argv[1] == 'a'\n"
                   "    print(law.losing(at) if listed else not functools.reduce(operator.xor, parts))\n");
        struct run run = shell("python3 -B ask.py '%s' '%s' '%s'", json_field(json, "list"), row->at[SECOND],
                               row->at[FIRST]);
        CHECK(strcmp(run.out, "True\nFalse\n") == 0, "%s: %s%s", row->at[GAME], run.out, run.err);
    }
}

#define STONES "state a{}; move rest, [x-1 for x in s] for s{} from a if s"
#define STAIRS "state a[]; move a[:i-1], a[i-1]+k, a[i]-k, a[i+1:] for i in 1..len(a)-1 for k in 1..a[i]"

TEST(a_typed_law_answers_on_many_large_heaps) {
    write_file("stairs.rule", STAIRS "; law grundy xor(a[1::2])");
    struct run run = shell("python3 -c 'import random; random.seed(1); "
                           "print(*(random.randrange(10**18) for _ in range(100000)))' > heaps; "
                           "nimber solve stairs.rule --batch heaps --guess --input '*(a[100000])' "
                           "--print '{grundy}\\n{to}' --print-losing lost > out && head -1 out && tail -1 "
                           "out | cut -d' ' -f2- | "
                           "nimber solve staircase --batch - && cut -d' ' -f2- heaps | "
                           "nimber solve staircase --batch - --value");
    const char *value = string("%.*s", (int)strcspn(run.out, "\n"), run.out);
    CHECK(strcmp(run.out, string("%s\nsecond\nfirst %s\n", value, value)) == 0, "%.200s%s", run.out, run.err);
    run = shell("nimber solve stairs.rule 1e18 3e17 5 2e17 --time 5 --json");
    assert_int_equal(run.status, 3);
    assert_string_equal(json_field(run.out, "winner"), "unknown");
}

/* Each is false, or has no value, only where a heap is large. */
TEST(folding_reads_a_total_as_the_evaluator_does) {
    static const char *const beyond[] = {
        "count(5) == 5", "any(5) == 5", "all(5) == 5", "len(5) == 5", "max(x for x in a if x < 5) >= 0",
        "max(5) == 5"};
    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        struct run run = shell("nimber check --rule 'state a{}; move rest, x-1 for x from a' --time 2 "
                               "--losing 'sum(a) %% 2 == 0 and (max(a, 0) < 1000000 or %s)'",
                               beyond[i]);
        CHECK(!strstr(run.out, "Proved") == (i + 1 < COUNT_OF(beyond)), "%s: %s%s", beyond[i], run.out,
              run.err);
    }
}

TEST(a_false_law_never_answers) {
    static const char *const cases[][3] = {
        {STONES "; law losing sum(a) % 2 == 0", "1e18 4", "rule 1 1:"},
        {STAIRS "; law grundy xor(a[::2])", "1e18 4", "rule 1:"},
        {"state n; move n-k for k in {1, 3, 4}; law losing n % 7 == 0", "1e18", "rule 2:"},
        {"state n; move n-k for k in 1..3; law grundy n % 4 + (n == 900)", "3", "rule 900:"},
        {"state n; move n-1; move n-2 if n == 10**9; law losing n % 2 == 0", "1e18", "rule 1000000000:"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber solve --rule '%s' %s --guess", cases[i][0], cases[i][1]);
        CHECK(run.status == 1 && !*run.out && strstr(run.err, cases[i][2]), "%s: %s%s", cases[i][0], run.out,
              run.err);
    }
}

/* Codeforces 1194D. The second player wins when n % 3 == 0, with n taken modulo k + 1 and short of k if 3
 * divides k. */
TEST(one_proof_serves_every_parameter) {
    OK(nimber_set(context, "time", "60"));
    OK(nimber_define_rule(context, "strip", "param k; state n; move n-1; move n-2; move n-k"));
    for (size_t round = 0; round < 40; round++) {
        size_t k = 3 + random_below(round % 2 ? 999999990 : 30), n = 999999000 + random_below(1000),
               rest = k % 3 ? n : n % (k + 1);
        CHECK(first_wins(string("strip:%zu %zu", k, n), 0) == (rest % 3 || (k % 3 == 0 && rest == k)),
              "%zu %zu", n, k);
        assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_PROOF);
    }
}

TEST(laws_are_printed_in_their_simplest_form) {
    static const char *const cases[][3] = {{"nim --heaps any", "losing", "xor(a) == 0"},
                                           {"--rule '" STAIRS "'", "grundy", "xor(a[1::2])"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(json_field(shell("nimber discover %s --json", cases[i][0]).out, cases[i][1]),
                            cases[i][2]);
}

RUN_TESTS(CASE(folding_reads_a_total_as_the_evaluator_does), CASE(their_laws_are_found_from_the_rule_alone),
          CASE(a_typed_law_answers_on_many_large_heaps), CASE(a_false_law_never_answers),
          CASE(one_proof_serves_every_parameter), CASE(laws_are_printed_in_their_simplest_form))
