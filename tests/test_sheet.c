/* Practice sheets: their keys are right, they are varied, and a seed gives the same one again. */
#include <jansson.h>

#include "support.h"

static const char *sheet_of(const char *start, size_t size, uint64_t seed, unsigned flags) {
    const char *json;
    OK(nimber_position_read(position, start));
    OK(nimber_sheet(position, size, seed, flags, &json));
    return string("%s", json);
}

static const char *key(const json_t *json, const char *name) {
    return json_string_value(json_object_get(json, name));
}

static void check_sheet(const char *start, unsigned flags) {
    json_t *sheet = json_loads(sheet_of(start, 6, 3, flags), 0, NULL), *problem;
    struct list seen = {0};
    size_t index, losing = 0;
    json_array_foreach(json_object_get(sheet, "problems"), index, problem) {
        const char *text = string("%s", key(problem, "position"));
        bool wins = flags ? oracle(text).misere_wins : oracle(text).grundy;
        CHECK(!list_has(seen, text) && options_of(text).count, "%s", text);
        list_add(&seen, text);
        losing += !wins;
        assert_string_equal(key(problem, "winner"), wins ? "first" : "second");
        if (!wins) continue;
        const char *left = after_move(text, key(problem, "move"));
        CHECK(left && !(flags ? oracle(left).misere_wins : oracle(left).grundy), "%s", text);
    }
    CHECK(seen.count == 6 && losing >= 2 && losing <= 4, "%s: %zu of %zu lose", start, losing, seen.count);
    json_decref(sheet);
    oracle_forget();
}

TEST(the_key_is_right_and_about_half_lose) {
    static const char *const starts[] = {"nim 7 7 7",
                                         "wythoff 20 20",
                                         "fibonacci 30",
                                         "cram 3x4",
                                         "chomp 3x5",
                                         "welter 3 6 9",
                                         "hackenbush:[0-1,1-2,2-3,3-1,0-4,4-5,5-6]",
                                         "bash:3 9 + kayles 6",
                                         "rule 40"};
    OK(nimber_define_rule(context, "rule", "state n; move n-k for k in {1, 3, 4}"));
    for (size_t i = 0; i < 2 * COUNT_OF(starts); i++) check_sheet(starts[i / 2], i % 2 ? NIMBER_MISERE : 0);
}

TEST(a_seed_gives_the_same_sheet) {
    assert_string_equal(sheet_of("nim 10^30 99 99", 9, 5, 0), sheet_of("nim 10^30 99 99", 9, 5, 0));
    assert_string_not_equal(sheet_of("nim 10^30 99 99", 9, 5, 0), sheet_of("nim 10^30 99 99", 9, 6, 0));
}

TEST(what_cannot_be_made_is_said) {
    assert_non_null(strstr(shell("nimber sheet nim 2").err, "only 2 different positions"));
    assert_non_null(strstr(shell("nimber sheet nim 0").err, "the game is over"));
    assert_non_null(strstr(shell("nimber sheet nim 9 --size 101").err, "from 1 to 100"));
}

RUN_TESTS(CASE(the_key_is_right_and_about_half_lose), CASE(a_seed_gives_the_same_sheet),
          CASE(what_cannot_be_made_is_said))
