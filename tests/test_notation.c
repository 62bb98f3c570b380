/* Positions and moves as people type them. */
#include "support.h"

TEST(loose_input_is_read) {
    static const char *const cases[][2] = {
        {"NIM 3,4;5", "nim 3 4 5"},
        {"nim [3, 4, 5]", "nim 3 4 5"},
        {"nim(3,4)\t# a comment + nim 7", "nim 3 4"},
        {"Nim博弈（３，４）", "nim 3 4"},
        {"尼姆 1、2 + 巴什博弈：3 7 + 威佐夫 1 2 + 斐波那契 8 + 拍卖:10,3",
         "nim 1 2 + bash:3 7 + wythoff 1 2 + fibonacci 8 7 + auction:10,3 0"},
        {"\xEF\xBB\xBFnim\u00A01\r\n2\r\n", "nim 1 2"},
        {"nim 1_000_000 1e18 2^64-1 3*10^5+7 2**3**2",
         "nim 1000000 1000000000000000000 18446744073709551615 300007 512"},
        {"nim 10^9 + 7 + nim 5 - 3", "nim 1000000007 + nim 2"},
        {"nim 1+nim 2", "nim 1 + nim 2"},
        {"nim 9223372036854775807 9223372036854775808 18446744073709551616",
         "nim 9223372036854775807 9223372036854775808 18446744073709551616"},
        {"nim 3.0 1.5e3 1E+2, 007 001 002 0^0 1^10^99 1-2+5", "nim 3 1500 100 7 1 2 1 1 4"},
        {"nim 12, 345 1,2 1234,567 [1,597] 1,597,4", "nim 12 345 1 2 1234 567 1 597 1 597 4"},
        {"wythoff 100,200 + range:1,200 5", "wythoff 100 200 + range:1,200 5"},
        {"nim 3,,4 + nim\u205F5\u00AD \uFE50 6", "nim 3 4 + nim 5 6"},
        {"nim 1\u202F234\u2009567 1.234E+03", "nim 1234567 1234"},
        {"nim none + wythoff NONE", "nim none + wythoff none"},
        {"Capped_Nim:3 7 8", "bash:3 7 8"},
        {"range:[2,4] 7", "range:2,4 7"},
        {"range:2, 4, rest=Taken 7", "range:2,4,rest=taken 7"},
        {"range:{2,4},rest=dead 7", "range:2,4 7"},
        {"auction:raise=3,target=10", "auction:10,3 0"},
        {"auction:10,3,,", "auction:10,3 0"},
        {"kayles:2 5 + kayles:3 5", "kayles 5 + kayles:3 5"},
        {"fibonacci 5 100 + fibonacci 0", "fibonacci 5 5 + fibonacci 0 0"},
        {"cram 3 X 4 (1,2)-(1,1), 3,3", "cram 3x4 1,1-1,2 3,3"},
        {"cram 3×4 + 巴什博奕:3 15", "cram 3x4 + bash:3 15"},
        {"cram ##x./..../...#", "cram 3x4 1,1-1,3 3,4"},
        {"cram #.\r\n.#\r\n + nim 1", "cram 2x2 1,1 2,2 + nim 1"},
        {"tiles:2 10^9+1x5 10^9,1", "tiles:2 1000000001x5 1000000000,1"},
        {"plates:0.50,1.0 10.250x8 0.5,0.5", "plates:0.5,hole=1 10.25x8 0.5,0.5"},
        {"plates:2,hole=0 5x5", "plates:2 5x5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_string_equal(printed(cases[i][0]), cases[i][1]);
}

TEST(bad_input_names_its_cause_and_place) {
    static const char *const cases[][2] = {
        {"", "expected the name of a game"},
        {"3 4 5", "expected the name of a game, such as nim, not \"3\" (column 1)"},
        {"nim", "expected numbers"},
        {"nim 1 2.5", "\"2.5\" is not a whole number (column 7)"},
        {"尼姆 1 -3", "\"-3\" is negative, and a game's numbers start at 0 (column 6)"},
        {"nim 3-4", "less than 0"},
        {"nim 12,345", "write 12345 for one, or 12, 345 for several"},
        {"bash:3 1,234,567", "write 1234567 for one"},
        {"fibonacci 1,597", "write 1597 for one"},
        {"fibonacci １，５９７", "write 1597 for one"},
        {"wythoff 1,597 2,584", "write 1597 for one"},
        {"chomp 200,100", "write 200100 for one"},
        {"chomp 2x1,100", "write 1100 for one"},
        {"staircase 1,,2", "field 2 is empty"},
        {"nim 2³", "not a whole number"},
        {"nim 1,000,000", "write 1000000"},
        {"nim 12,345,678,012", "write 12345678012"},
        {"nim 1 000 000", "write 1000000"},
        {"bash:1,000 5", "write 1000"},
        {"nim 1\u00A0234", "one number or several"},
        {"cram ... #.. ...", "joined by /"},
        {"nim 1.000", "thousands point"},
        {"nim 1.23457E+17", "rounded by a spreadsheet"},
        {"nim 0x10", "\"0x10\" could be hexadecimal"},
        {"nim 3 four", "expected a number, not \"four\" (column 7)"},
        {"nim 3 +", "the text ends"},
        {"nim 2*(3+4)", "expected a number"},
        {"nim 3 wythoff 1 2", "+ and another game"},
        {"nim 10^10^12", "more than 1,000,000 digits"},
        {"nim 10^1000000", "more than 1,000,000 digits"},
        {"nim 1e99999999999999999999", "more than 1,000,000 digits"},
        {"nim 10^999999*10^999999", "more than 1,000,000 digits"},
        {"wythof 1 2", "the nearest name is wythoff"},
        {"misère nim 1", "--misere"},
        {"\xC4\xE1\xC4\xB7 1", "save it as UTF-8"},
        {"nim \x1B[31m", "not \"?\""},
        {"wythoff 1 2 3", "2 at a time, and has 3"},
        {"fibonacci 1 2 3", "join several heaps with +"},
        {"bash 5", "needs the parameter m"},
        {"bash:0 5", "at least 1 (column 6)"},
        {"bash:3,4 5", "too many parameters"},
        {"nim:3 5", "too many parameters"},
        {"bash:k=3 5", "no parameter of that name"},
        {"range:a=1,a=2 5", "given twice"},
        {"range:4,2 5", "A to be at most B"},
        {"range:2,4,rest=all 5", "rest=dead or rest=taken"},
        {"range:[2,4 5", "closing bracket"},
        {"cram 3 4", "an x"},
        {"cram ..././...", "ragged: row 2 has 1 cells, and row 1 has 3"},
        {"cram ..o/...", "a drawing made of"},
        {"cram 3x4 1,5", "the piece 1,5 is off the board (column 10)"},
        {"cram 3x4 0,1", "counted from 1"},
        {"cram 3x4 1,1-2,2 3,3 2,2-2,3", "the pieces 1,1-2,2 and 2,2-2,3 overlap"},
        {"plates:0 5x5", "above 0"},
        {"plates:1 9x9 1,1 2,2", "plate 2 overlaps plate 1 (column 18)"},
        {"plates:1 9x9 0.5,1", "hangs over the edge"},
    };
    printed("nim 1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text;
        CHECK(nimber_position_read(position, cases[i][0]) == NIMBER_BAD_INPUT, "%s", cases[i][0]);
        CHECK(strstr(nimber_message(context), cases[i][1]), "%s: %s", cases[i][0], nimber_message(context));
        OK(nimber_position_text(position, &text));
        assert_string_equal(text, "nim 1");
    }
}

TEST(the_largest_number_is_read) {
    assert_int_equal(strlen(printed("nim 10^1000000-1")), strlen("nim ") + 1000000);
}

TEST(a_parameter_that_may_be_left_out_is_not_taken_from_thousands) {
    OK(nimber_define_rule(context, "pair", "param a, b = 2; state n; move n-a; move n-b"));
    assert_int_equal(nimber_position_read(position, "pair:1,597 5"), NIMBER_BAD_INPUT);
    assert_non_null(strstr(nimber_message(context), "write 1597 for one"));
    assert_string_equal(printed(printed("pair:1, 597 5")), "pair:1,b=597 5");
}

TEST(moves_are_read_as_typed) {
    static const char *const cases[][3] = {
        {"nim 7", "3", "nim 4"},
        {"nim 0 7", "Take 3", "nim 0 4"},
        {"nim 3 4 + bash:3 9", "２ from heap ３", "nim 3 4 + bash:3 7"},
        {"wythoff 5 9", "2 from both", "wythoff 3 7"},
        {"nim 1 + wythoff 5 9", "2 from 3 and 2", "nim 1 + wythoff 3 7"},
        {"wythoff:2 5 9", "2 and 3 from 2 and 1", "wythoff:2 2 7"},
        {"wythoff:2 5 9", "2 and 3 from both", "wythoff:2 3 6"},
        {"auction:10,3 4", "6", "auction:10,3 6"},
        {"auction:10,3 4", "raise 3", "auction:10,3 7"},
        {"redistribute 1 2 6", "1 from 3, give 2 to 1, give 1 to 2", "redistribute 3 3 2"},
        {"kayles 9 4", "2 from 1 at 7", "kayles 1 6 4"},
        {"kayles 2", "2", "kayles 0"},
        {"ring:3 5 6 7", "2 from 2", "ring:3 5 + kayles:3 4 + ring:3 7"},
        {"cram 3x4", "2,2 1,2", "cram 3x4 1,2-2,2"},
        {"tiles:2 4x4 + nim 1", "2,3 on 1", "tiles:2 4x4 2,3-3,4 + nim 1"},
        {"plates:1 9x9", "(1.25, 8)", "plates:1 9x9 1.25,8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *left = after_move(cases[i][0], cases[i][1]);
        CHECK(left && strcmp(left, cases[i][2]) == 0, "%s: %s", cases[i][1],
              left ? left : nimber_message(context));
    }
}

TEST(illegal_moves_are_explained) {
    static const char *const cases[][3] = {
        {"nim 3 4", "2", "say which heap"},
        {"nim 3 4", "4 from 1", "only 3"},
        {"nim 3 4", "0 from 1", "at least 1"},
        {"nim 3 4", "1 from 3", "the last is number 2"},
        {"nim 3 4", "1 from 0", "counted from 1"},
        {"nim 3", "1 2", "the end of a move"},
        {"nim 0 0", "1", "the game is over"},
        {"bash:3 9", "4", "at most 3"},
        {"range:2,4 9", "1", "at least 2"},
        {"fibonacci 9", "9", "at most 8"},
        {"auction:10,3 4", "8", "from 5 to 7"},
        {"wythoff 5 9", "2", "say where from"},
        {"wythoff:2 5 9", "1 and 2 from 1", "the other heap"},
        {"wythoff 5 9 1 1", "1 from 2 and 3", "are 1 and 2"},
        {"redistribute 0 2 6", "1 from 3 give 1 to 1", "empty heap"},
        {"redistribute 1 2", "2 from 2 give 1 to 1", "more than is left"},
        {"kayles 5", "2 at 5", "past the end"},
        {"cram 3x4 1,1-1,2", "1,2-2,2", "overlaps 1,1-1,2"},
        {"cram 3x4", "1,1-2,2", "covers 1 by 2"},
        {"cram 3x4", "3,4-3,5", "off the board"},
        {"plates:1,hole=1 9x9", "4,4", "the hole"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(!after_move(cases[i][0], cases[i][1]), "%s accepts %s", cases[i][0], cases[i][1]);
        CHECK(strstr(nimber_message(context), cases[i][2]), "%s: %s", cases[i][1], nimber_message(context));
    }
}

/* Whatever a garbled position is taken for, it prints as something that reads back the same. */
TEST(garbled_input_is_refused_or_round_trips) {
    static const char *const seeds[] = {
        "nim 3 4 + wythoff 3 5",         "range:2,4,rest=taken 10^2-1", "cram 3x4 1,1-1,2 + cram .x/#.",
        "plates:1.5,hole=1 9x9 1.5,1.5", "kayles:3 1,23 1e3",           "尼姆（３，４）"};
    static const char alphabet[] = "0123456789 ,.:+-*^_=#/x()[]\"e\n\xE5\xFF";
    size_t accepted = 0;
    for (size_t round = 0; round < 30000; round++) {
        size_t mark = strings_mark();
        char *text = string("%s", seeds[random_below(COUNT_OF(seeds))]);
        for (size_t edits = 1 + random_below(3); edits; edits--)
            text[random_below(strlen(text))] = alphabet[random_below(sizeof alphabet - 1)];
        nimber_status status = nimber_position_read(position, text);
        CHECK(status == NIMBER_OK || status == NIMBER_BAD_INPUT, "%s", text);
        if (status == NIMBER_OK) assert_string_equal(printed(printed(text)), printed(text));
        accepted += status == NIMBER_OK;
        forget_strings(mark);
    }
    assert_true(accepted > 1000);
}

RUN_TESTS(CASE(loose_input_is_read), CASE(bad_input_names_its_cause_and_place),
          CASE(the_largest_number_is_read),
          CASE(a_parameter_that_may_be_left_out_is_not_taken_from_thousands), CASE(moves_are_read_as_typed),
          CASE(illegal_moves_are_explained), CASE(garbled_input_is_refused_or_round_trips))
