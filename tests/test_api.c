/* The typed C API: its handles, its limits and its explanations. */
#include "solve/context.h"
#include "support.h"

TEST(positions_are_built_from_numbers) {
    nimber_position *other = nimber_position_new(context);
    const char *text;
    OK(nimber_position_set(position, "nim", (uint64_t[]){UINT64_MAX, 1}, 2));
    OK(nimber_position_set(other, "bash:3", (uint64_t[]){7}, 1));
    OK(nimber_position_add(position, other));
    OK(nimber_position_add(other, other));
    OK(nimber_position_text(other, &text));
    assert_string_equal(text, "bash:3 7 + bash:3 7");
    nimber_position_free(other);

    OK(nimber_solve(answer, position, 0));
    printed("nim 0"); /* the answer has its own copy */
    nimber_number number;
    OK(nimber_answer_grundy(answer, &number));
    assert_true(number.fits && number.value == UINT64_MAX - 2);
    const nimber_move *move;
    OK(nimber_answer_move(answer, &move));
    assert_int_equal(nimber_move_heap(move), 1);
    OK(nimber_move_apply(move, position));
    OK(nimber_position_text(position, &text));
    assert_string_equal(text, "nim 2 1 + bash:3 7");

    first_wins("nim 2^64", 0);
    OK(nimber_answer_grundy(answer, &number));
    assert_false(number.fits);
    assert_string_equal(number.text, "18446744073709551616");
}

TEST(misuse_is_an_error) {
    nimber_context *foreign = nimber_context_new();
    nimber_position *unset = nimber_position_new(foreign);
    nimber_answer *unsolved = nimber_answer_new(foreign);
    const nimber_move *move = NULL;
    assert_int_equal(nimber_answer_next(unsolved, &move), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_answer_reply(unsolved, &move), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_solve(unsolved, unset, 0), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_solve(unsolved, position, 0), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_position_set(unset, "wythoff", (uint64_t[]){1}, 1), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_position_set(unset, "cram", (uint64_t[]){3, 4}, 2), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_position_set(unset, "nim", NULL, 10000001), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_set(foreign, "colour", "red"), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_set(foreign, "time", "0"), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_set(foreign, "memory", "12 parsecs"), NIMBER_BAD_INPUT);
    nimber_context_free(foreign);
}

TEST(a_missing_move_is_an_error) {
    const nimber_move *move;
    const char *text;
    nimber_number take;
    assert_false(first_wins("nim 2 2", 0));
    OK(nimber_answer_move(answer, &move));
    assert_int_equal(nimber_move_apply(move, position), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_move_text(move, NIMBER_MOVE_WORDS, &text), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_move_take(move, &take), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_move_heap(move), 0);
}

TEST(a_view_tells_pieces_from_covered_cells) {
    static const char *const cases[][2] = {
        {"queens 3x3 1,1 2,3-2,3", "[[\"1\",\"1\"],[\"2\",\"3\",\"2\",\"3\"]]"},
        {"cram 3x3 1,1", "[[\"1\",\"1\",\"1\",\"1\"]]"},
        {"chomp 3 1", "[[\"2\",\"2\",\"2\",\"3\"]]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *json;
        OK(nimber_position_read(position, cases[i][0]));
        OK(nimber_position_view(position, &json));
        assert_non_null(strstr(json, cases[i][1]));
    }
}

TEST(a_sum_has_the_highest_basis) {
    static const struct {
        const char *text;
        nimber_basis basis;
    } cases[] = {{"nim 1 + wythoff 3 5", NIMBER_BY_THEOREM}, {"wythoff 2 2", NIMBER_BY_THEOREM},
                 {"nim 1 + cram 4x4", NIMBER_BY_SYMMETRY},   {"cram 99x99 + cram 99x99", NIMBER_BY_SYMMETRY},
                 {"cram 4x4 + cram 3x3", NIMBER_BY_SEARCH},  {"nim 1 + wythoff 3 4", NIMBER_BY_SEARCH}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        first_wins(cases[i].text, 0);
        CHECK(nimber_answer_basis(answer) == cases[i].basis, "%s", cases[i].text);
    }
}

TEST(explanations_work_on_the_numbers) {
    static const struct {
        const char *text;
        unsigned flags;
        const char *expected;
    } cases[] = {{"nim 3 4 5", 0, "010  = 2"},
                 {"nim 1 1 5", 0, "to 0 in normal play, and to 1 in misere play"},
                 {"nim 1 1 1", NIMBER_MISERE, "Class S0"},
                 {"nim 1 5", NIMBER_MISERE, "Class S1"},
                 {"nim 2 3", NIMBER_MISERE, "Class S2"},
                 {"nim 1 1", NIMBER_MISERE, "Class T0"},
                 {"nim 1 2 3", NIMBER_MISERE, "Class T2"},
                 {"bash:3 15", 0, "15 = 3 * 4 + 3"},
                 {"bash:3 15", 0, "leaves the multiple 12"},
                 {"range:3,5,rest=taken 9", 0, "Taking 3 from 11 leaves the remainder 0"},
                 {"cram 1x1", NIMBER_MISERE, "whoever cannot move wins"},
                 {"auction:10,3", 0, "10 = 2 * 4 + 2"},
                 {"range:2,4 7", 0, "7 = 1 * 6 + 1"},
                 {"wythoff 5 9", 0, "k = 4, and the losing pair with that index is (6, 10)"},
                 {"fibonacci 57", 0, "57 = 55 + 2"},
                 {"fibonacci 57", NIMBER_MISERE, "56 = 55 + 1"},
                 {"redistribute 1 2 3", 0, "leaves: 2, 2"},
                 {"kayles:5 10^9", 0, "two rows of 499999999"},
                 {"cram 1000x1000 1,1-1,2", 0, "Lay 1000,999-1000,1000, the mirror move"},
                 {"plates:1 9x9 4.5,4.5 1,2", 0, "at 8,7, the mirror image"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text;
        first_wins(cases[i].text, cases[i].flags);
        OK(nimber_answer_explain(answer, &text));
        CHECK(strstr(text, cases[i].expected), "%s: %s", cases[i].text, text);
    }
}

TEST(long_explanations_are_abridged) {
    const char *many = "";
    for (size_t i = 1; i <= 1001; i++) many = string("%s %zu", many, i * i);
    const char *cases[] = {
        "nim 10^9000 3^9000",       "wythoff 10^9000 3^9000", "fibonacci 10^9000",
        "bash:10^500 3^9000 7^900", "cram 10^900x10^900+1",   "plates:1 10^900x10^900",
        string("nim%s", many),      string("bash:9%s", many), string("redistribute%s", many)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text;
        first_wins(cases[i], 0);
        OK(nimber_answer_explain(answer, &text));
        CHECK(strlen(text) < 3000 && strstr(text, "..."), "%.40s: %s", cases[i], text);
    }
}

TEST(limits_give_unknown_and_leave_the_context_usable) {
    printed("cram 9x9");
    OK(nimber_set(context, "time", "0.05"));
    assert_int_equal(nimber_solve(answer, position, 0), NIMBER_TIME);
    OK(nimber_set(context, "time", "none"));
    OK(nimber_set(context, "memory", "1M"));
    printed("kayles 200");
    assert_int_equal(nimber_solve(answer, position, NIMBER_MISERE), NIMBER_MEMORY);
    printed("cram 9x9");
    assert_int_equal(nimber_answer_winner(answer), NIMBER_UNKNOWN);
    OK(nimber_set(context, "memory", "1G"));
    nimber_cancel(context);
    assert_int_equal(nimber_solve(answer, position, 0), NIMBER_CANCELLED);

    const nimber_move *move;
    OK(nimber_answer_reply(answer, &move));
    assert_non_null(move);
    assert_false(first_wins("cram 3x3", 0));
}

TEST(an_unfinished_list_gives_what_is_known) {
    static const char *const cases[] = {"cram 1000x1001", "plates:2 5x5", "nim 1 1 + wythoff 10^50 10^51",
                                        "cram 999x999 + cram 999x999 5,5-5,6"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const nimber_move *move = NULL;
        nimber_number count;
        first_wins(cases[i], 0);
        OK(nimber_answer_next(answer, &move));
        assert_non_null(move);
        assert_int_not_equal(nimber_answer_next(answer, &move), NIMBER_OK);
        assert_int_not_equal(nimber_answer_count(answer, &count), NIMBER_OK);
        assert_null(count.text);
    }
}

TEST(a_lost_game_goes_on_with_a_small_move) {
    const nimber_move *move;
    assert_false(first_wins("nim 1 8 9", 0));
    OK(nimber_answer_reply(answer, &move));
    assert_string_equal(move_text(move, NIMBER_MOVE_TO), "nim 1 8 8");
}

TEST(idle_games_are_closed_and_held_ones_are_not) {
    nimber_position *held = nimber_position_new(context);
    OK(nimber_position_read(held, "range:10^30,10^31 10^40"));
    for (size_t cap = 1; cap <= 5000; cap++) assert_true(first_wins(string("bash:%zu 1", cap), 0));
    assert_true(context->engine.game_count < 1000);
    OK(nimber_solve(answer, held, 0));
    assert_string_equal(grundy_text(), "1");
}

TEST(the_example_program_runs) {
    struct run run = shell("%s", built("tests/example_solve"));
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "nim 3 4 5 + wythoff 3 4 is won by the second player\n"
                                 "nim 3 5 7 has value 1\n"
                                 "take 1 from heap 1\ntake 1 from heap 2\ntake 1 from heap 3\n");
}

TEST(faults_numbers_and_results_come_in_parts) {
    assert_int_equal(nimber_define_rule(context, "bad", "state n\nmove n ^ 2"), NIMBER_BAD_INPUT);
    nimber_fault fault = nimber_last_fault(context);
    assert_true(fault.status == NIMBER_BAD_INPUT && fault.line == 2 && fault.column == 8);
    assert_true(strstr(fault.hint, "xor") && !strstr(fault.sentence, fault.hint));

    uint64_t number;
    OK(nimber_read_number(context, "2^32-1", &number));
    assert_int_equal(number, UINT32_MAX);
    assert_int_equal(nimber_read_number(context, "2^64", &number), NIMBER_BAD_INPUT);

    const char *json, *text;
    OK(nimber_period(context, "kayles", UINT64_MAX, &json));
    assert_string_equal(nimber_record_text(nimber_result(context), "period"), "12");
    assert_null(nimber_record_field(nimber_result(context), "missing"));
    OK(nimber_result_text(context, 0, &text));
    assert_string_equal(text, shell("nimber period kayles").out);
    OK(nimber_games(context, "nim", &json));
    assert_int_equal(nimber_record_count(nimber_result(context)), 1);
    assert_string_equal(nimber_record_text(nimber_record_item(nimber_result(context), 0), "name"), "nim");
}

RUN_TESTS(CASE(faults_numbers_and_results_come_in_parts), CASE(positions_are_built_from_numbers),
          CASE(misuse_is_an_error), CASE(a_missing_move_is_an_error),
          CASE(a_view_tells_pieces_from_covered_cells), CASE(a_sum_has_the_highest_basis),
          CASE(explanations_work_on_the_numbers), CASE(long_explanations_are_abridged),
          CASE(limits_give_unknown_and_leave_the_context_usable),
          CASE(an_unfinished_list_gives_what_is_known), CASE(a_lost_game_goes_on_with_a_small_move),
          CASE(idle_games_are_closed_and_held_ones_are_not), CASE(the_example_program_runs))
