/* Rules beyond search: a law gives the winner, the value and the moves that the built-in game's theorem
 * gives. */
#include "support.h"

#define NIM_TWO "state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b"
#define WYTHOFF NIM_TWO "; move a-k, b-k for k in 1..min(a, b)"

static const char *numbers_of(const char *text) { return strchr(text, ' '); }

static void compare(const char *game, const char *numbers, const char *rest, unsigned flags) {
    bool wins = first_wins(string("%s %s%s", game, numbers, rest), flags);
    struct list moves = winning_options();
    CHECK(first_wins(string("rule %s%s", numbers, rest), flags) == wins, "%s", numbers);
    assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_PROOF);
    struct list found = winning_options();
    CHECK(found.count == moves.count, "%s", numbers);
    for (size_t i = 0; i < found.count; i++)
        assert_string_equal(numbers_of(found.at[i]), numbers_of(moves.at[i]));
}

TEST(proved_laws_serve_at_any_size) {
    OK(nimber_define_rule(context, "rule", "state n; move n-k for k in 1..3; move n-k for k in {2, 4, 5}"));
    for (size_t i = 0; i < 12; i++) {
        const char *heap = string("10^%zu+%zu", 18 + random_below(200), i);
        compare("bash:5", heap, "", i % 2 ? NIMBER_MISERE : 0);
        compare("bash:5", string("%s 10^30", heap), string(" + nim %zu", random_below(8)), 0);
    }
    first_wins("rule 10^18", NIMBER_VALUE);
    assert_string_equal(grundy_text(), "4");

    OK(nimber_define_rule(context, "rule", NIM_TWO));
    compare("nim", "10^40 10^18", "", 0);
    compare("nim", "10^40 10^40", "", 0);
    compare("nim", "1 10^40", "", NIMBER_MISERE);
}

TEST(a_typed_move_is_checked_at_any_size) {
    assert_true(first_wins("rule 10^30 10^20", 0));
    assert_string_equal(after_move("rule 10^30 10^20", "to 7 10^20"), printed("rule 7 10^20"));
    assert_null(after_move("rule 10^30 10^20", "to 7 7"));
}

TEST(a_law_of_outcomes_gives_no_values) {
    OK(nimber_define_rule(context, "rule", WYTHOFF));
    OK(nimber_set(context, "time", "2"));
    OK(nimber_position_read(position, "rule 10^30 10^20 + nim 5"));
    assert_int_not_equal(nimber_solve(answer, position, 0), NIMBER_OK);
    assert_true(first_wins("rule 161803398874989484820458683436 261803398874989484820458683436 + nim 5", 0));
}

TEST(a_checked_law_is_used_only_on_request) {
    const nimber_move *move;
    OK(nimber_set(context, "time", "20"));
    OK(nimber_define_rule(context, "rule", WYTHOFF " if k*k > 0")); /* no automaton reads the product */
    static const char *const positions[] = {"10^18 10^17", "10^18 11*10^17", "10^50 7"};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        assert_true(first_wins(string("rule %s", positions[i]), NIMBER_GUESS));
        assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_GUESS);
        OK(nimber_answer_move(answer, &move));
        assert_false(first_wins(string("wythoff%s", numbers_of(move_text(move, NIMBER_MOVE_TO))), 0));
    }
    assert_true(first_wins("rule 10^18 10^17", NIMBER_GUESS));
    OK(nimber_answer_move(answer, &move));
    OK(nimber_move_apply(move, position));
    OK(nimber_set(context, "time", "1"));
    assert_int_not_equal(nimber_solve(answer, position, 0), NIMBER_OK);
    assert_int_equal(nimber_answer_winner(answer), NIMBER_UNKNOWN);
    assert_non_null(strstr(nimber_message(context), "checked but not proved"));
    assert_false(first_wins("rule 3 5", NIMBER_GUESS));
    assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_SEARCH);
}

TEST(a_law_goes_with_its_rule) {
    OK(nimber_set(context, "time", "60"));
    for (size_t extra = 0; extra <= 1; extra++) {
        OK(nimber_define_rule(context, "rule",
                              string("param m; state n; move n-k for k in 1..m+%zu", extra)));
        for (size_t most = 2; most <= 3; most++) {
            first_wins(string("rule:%zu 10^20+3", most), NIMBER_VALUE);
            const char *value = string("%s", grundy_text());
            first_wins(string("bash:%zu 10^20+3", most + extra), NIMBER_VALUE);
            assert_string_equal(value, grundy_text());
        }
    }
}

TEST(a_guess_is_never_a_patched_law_nor_blind_to_a_move) {
    static const char *const rules[] = {"move n-1; move n-2; move n-k",
                                        "move n-1; move n-2; move n-isqrt(k*k + n % 2)"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct run run =
            shell("nimber solve --rule 'param k; state n; %s' rule:3000000 999999999 --guess --time 4 --json",
                  rules[i]);
        CHECK(!strstr(run.out, "\"guess\"") && !strstr(run.out, "\"winner\":\"first\""), "%s", run.out);
    }
}

TEST(a_parts_law_is_not_told_of_a_sum) {
    static const char sum[] =
        "--rule 'state n; move n-k for k in {1, 3, 4} if n*n' 10^30 + nim 2 --misere --time 2";
    struct run run = shell("program=$(command -v nimber); PATH=/nowhere $program solve %s", sum);
    CHECK(strstr(run.err, "a law of its own") && !strstr(run.err, "loses exactly"), "%s", run.err);
    run = shell("nimber solve %s", sum);
    CHECK(!strstr(run.out, "whole position") && !strstr(run.out, "loses exactly"), "%s", run.out);
}

#define SUBTRACTION "--rule 'state n; move n-k for k in {1,3,4}'"

TEST(tables_samples_and_play_go_by_a_law_too) {
    static const char *const requests[] = {"10^18..10^18+20", "0..10^18 --summary",
                                           "10^30..10^31 --summary --json",
                                           "10^18..10^18+20 --only-losing --format values"};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct run run = shell("nimber table " SUBTRACTION " %s", requests[i]);
        CHECK(!run.status, "%s: %s", requests[i], run.err);
        assert_string_equal(run.out, shell("nimber table subtract:1,3,4 %s", requests[i]).out);
    }
    assert_string_equal(
        shell("nimber table " SUBTRACTION " 10^18..10^18+6 --misere --format values | tr -d '\\n'").out,
        "LWLWWWW");
    assert_string_equal(shell("nimber sample " SUBTRACTION " 10^17..10^18 --size 20 | "
                              "nimber solve subtract:1,3,4 --batch - | grep -c second")
                            .out,
                        "10\n");
    assert_non_null(
        strstr(shell("echo take 3 | nimber play " SUBTRACTION " 10^18+8").out, "1000000000000000001"));
}

/* Or each line of a batch would search far before it turned to the law. */
TEST(a_huge_loop_is_searched_only_at_its_start) {
    static const char *const cases[][3] = {{"50", "10^18", "search"},
                                           {"50", "10^30", "search"},
                                           {"5000", "10^18", "proof"},
                                           {"5000", "10^30", "proof"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *json = shell("nimber solve --rule 'state n; move k for k in 0..n-1 if k == %s' %s --json",
                                 cases[i][0], cases[i][1])
                               .out;
        assert_string_equal(json_field(json, "winner"), "first");
        assert_string_equal(json_field(json, "basis"), cases[i][2]);
    }
}

TEST(an_answer_is_the_same_alone_and_anywhere_in_a_batch) {
    static const char *const positions[] = {"26", "10^18+3", "26", "5*10^7", "10^18 5", "10^6", "26 27"};
    const char *alone = "", *lines = "";
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        alone = string("%s%s", alone, shell("nimber solve " SUBTRACTION " %s --json", positions[i]).out);
        lines = string("%s%s\n", lines, positions[i]);
    }
    assert_true(strstr(alone, "\"search\"") && strstr(alone, "\"proof\""));
    write_file("lines", lines);
    assert_string_equal(shell("nimber solve " SUBTRACTION " --batch lines --json").out, alone);
    assert_string_equal(shell("tac lines | nimber solve " SUBTRACTION " --batch - --json | tac").out, alone);
}

/* Each state has some thousands of options, and the first one settles its winner. */
TEST(a_value_that_was_not_asked_for_does_not_depend_on_earlier_lines) {
    const char *solve = "nimber solve --rule 'state n; move n-k for k in 1..n if k % 7 != 3' --json";
    struct run alone = shell("%s 40001", solve),
               last = shell("seq 1001 1000 40001 | %s --batch - | tail -1", solve);
    assert_non_null(strstr(alone.out, "\"grundy\":null"));
    assert_string_equal(last.out, alone.out);
    assert_null(strstr(shell("%s 9001", solve).out, "\"grundy\":null"));
}

RUN_TESTS(CASE(a_value_that_was_not_asked_for_does_not_depend_on_earlier_lines),
          CASE(tables_samples_and_play_go_by_a_law_too),
          CASE(an_answer_is_the_same_alone_and_anywhere_in_a_batch),
          CASE(a_guess_is_never_a_patched_law_nor_blind_to_a_move), CASE(a_parts_law_is_not_told_of_a_sum),
          CASE(a_huge_loop_is_searched_only_at_its_start), CASE(proved_laws_serve_at_any_size),
          CASE(a_typed_move_is_checked_at_any_size), CASE(a_law_of_outcomes_gives_no_values),
          CASE(a_checked_law_is_used_only_on_request), CASE(a_law_goes_with_its_rule))
