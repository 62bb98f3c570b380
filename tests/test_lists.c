/* Rules over lists, typed laws, laws across lengths, and runs of heaps. */
#include <jansson.h>

#include "support.h"

enum { GAME, RULE, LAW, FIND, SECOND, FIRST };

static const char *field(const char *json, const char *name) {
    json_t *object = json_loads(json, JSON_DISABLE_EOF_CHECK, NULL);
    CHECK(object, "%s", json);
    const char *text = json_string_value(json_object_get(object, name));
    text = string("%s", text ? text : "null");
    json_decref(object);
    return text;
}

TEST(contest_games_are_searched) {
    struct rows rows = read_rows("lists.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        OK(nimber_define_rule(context, "rule", row->at[RULE]));
        CHECK(!first_wins(row->at[SECOND], 0) && first_wins(row->at[FIRST], 0), "%s", row->at[GAME]);
        const nimber_move *move;
        OK(nimber_answer_move(answer, &move));
        if (strstr(row->at[RULE], "move win")) continue;
        const char *left = after_move(row->at[FIRST], move_text(move, NIMBER_MOVE_TYPED));
        CHECK(left && !first_wins(left, 0), "%s", row->at[GAME]);
    }
}

/* The law that is found, emitted as Python, must agree with search on the row's two positions. */
TEST(their_laws_are_found_from_the_rule_alone) {
    struct rows rows = read_rows("lists.tsv");
    OK(nimber_set(context, "time", "60"));
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        if (strcmp(row->at[FIND], "yes") != 0) continue;
        const char *json;
        OK(nimber_define_rule(context, "rule", row->at[RULE]));
        CHECK(nimber_discover(context, "", 0, 0, &json) == NIMBER_OK, "%s", row->at[GAME]);
        write_file("law.py", field(json, "python"));
        write_file("ask.py",
                   "import functools, inspect, operator, sys, law\n"
                   "for line in sys.argv[2:]:\n"
                   "    at = list(map(int, line.split()))\n"
                   "    width = len(inspect.signature(law.losing).parameters)\n"
                   "    parts = (law.grundy(*at[i:i + width]) for i in range(0, len(at), width))\n"
                   "    listed = sys.argv[1] == 'a'\n"
                   "    print(law.losing(at) if listed else not functools.reduce(operator.xor, parts))\n");
        struct run run =
            shell("python3 -B ask.py '%s' '%s' '%s'", field(json, "list"), row->at[SECOND], row->at[FIRST]);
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
    assert_string_equal(field(run.out, "winner"), "unknown");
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
        assert_string_equal(field(shell("nimber discover %s --json", cases[i][0]).out, cases[i][1]),
                            cases[i][2]);
}

/* Each must hold, so the rule's one move exists. */
TEST(list_expressions_are_pythons) {
    static const char *const truths[] = {
        "a[-1] == 5 and a[0] == 3 and len(a) == 5",
        "a[1:3] == [1, 4] and a[::-2] == [5, 4, 3]",
        "a != a[:4] and [1, 2] != [2, 1] and not a != a",
        "a[9:] == [] and not a[9:] and a[-9:1] == [3]",
        "sorted(a) == [1, 1, 3, 4, 5] and len(distinct(a)) == 4",
        "gaps(a[1:3]) == [1, 3] and zip([1, 2], [3, 4]) == [1, 3, 2, 4]",
        "sum(a) == 14 and xor(a) == 2 and min(a) == 1 and max(0, a) == 5 and gcd(x*6 for x in a) == 6",
        "count(x > 1 for x in a) == 3 and all(a) and not any(x > 5 for x in a) and sum(1..100) == 5050",
        "first((x for x in a if x > 3), 0) == 4 and first((x for x in a if x > 9), 7) == 7",
        "[x*y for x in a[:2] for y in 1..2] == [3, 6, 1, 2]",
        "f(20) == 6765 and s == 14",
        "nimmul(2, 2) == 3 and nimmul(4, 4) == 6 and nimmul(8, 8) == 13",
        "nimmul(2**64, 2**64) == 3 * 2**63"};
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        OK(nimber_define_rule(context, "rule",
                              string("state a[]; let s = sum(a); def f(n) = n < 2 ? n : f(n-1) + f(n-2); "
                                     "move [] if len(a) == 5 and (%s)",
                                     truths[i])));
        CHECK(first_wins("3 1 4 1 5", 0), "%s", truths[i]);
    }
}

TEST(new_words_are_free_as_names) {
    OK(nimber_define_rule(context, "rule",
                          "param law = 2; state sum rest; move sum-len, rest for len in 1..law"));
    assert_true(!first_wins("3 1", 0) && first_wins("4 1", 0));
}

TEST(runs_agree_with_their_heaps) {
    static const char *const games[] = {"nim", "bash:4", "kayles", "subtract:1,3,4", "0.137"};
    for (size_t round = 0; round < 20; round++) {
        const char *game = games[round % COUNT_OF(games)];
        size_t first = 1 + random_below(90), last = first + 70000 + random_below(50),
               copies = 70000 + random_below(2);
        const char *runs = shell("echo %zu..%zu %zux%zu | nimber solve %s --batch - --value", first, last,
                                 copies, first, game)
                               .out;
        struct run run =
            shell("(seq %zu %zu; yes %zu | head -%zu) | paste -s | nimber solve %s --batch - --value", first,
                  last, first, copies, game);
        CHECK(run.status == 0 && strcmp(runs, run.out) == 0, "%s %zu..%zu: %s%s", game, first, last, runs,
              run.out);
    }
    assert_string_equal(printed("nim 3x2 5..7"), "nim 2 2 2 5 6 7");
    static const char *const huge[] = {"nim 1..1e18 1e9x7", "kayles 1e18x5 3..1e12"};
    for (size_t i = 0; i < COUNT_OF(huge); i++) {
        const nimber_move *move;
        assert_true(first_wins(huge[i], 0));
        OK(nimber_answer_move(answer, &move));
        assert_false(first_wins(after_move(huge[i], move_text(move, NIMBER_MOVE_TYPED)), 0));
    }
}

RUN_TESTS(CASE(contest_games_are_searched), CASE(their_laws_are_found_from_the_rule_alone),
          CASE(a_typed_law_answers_on_many_large_heaps), CASE(a_false_law_never_answers),
          CASE(one_proof_serves_every_parameter), CASE(laws_are_printed_in_their_simplest_form),
          CASE(list_expressions_are_pythons), CASE(new_words_are_free_as_names),
          CASE(runs_agree_with_their_heaps))
