/* Rules over lists, and runs of heaps. */
#include "support.h"

enum { GAME, RULE, LAW, FIND, SECOND, FIRST };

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

RUN_TESTS(CASE(contest_games_are_searched), CASE(list_expressions_are_pythons),
          CASE(new_words_are_free_as_names), CASE(runs_agree_with_their_heaps))
