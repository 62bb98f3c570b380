/* What outlives a call changes no later answer, and a limit that was met is forgotten once it is raised. */
#include "support.h"

static nimber_context *own;

static void begin(const char *rule) {
    nimber_context_free(own);
    own = nimber_context_new();
    OK(nimber_set(own, "files", "yes"));
    if (rule) OK(nimber_define_rule(own, "mine", rule));
}

static void set_limits(const char *time, const char *memory) {
    OK(nimber_set(own, "time", time));
    OK(nimber_set(own, "memory", memory));
}

static nimber_status solve(const char *text, unsigned flags, nimber_winner *winner) {
    nimber_position *asked = nimber_position_new(own);
    nimber_answer *given = nimber_answer_new(own);
    nimber_status status = nimber_position_read(asked, text);
    if (status == NIMBER_OK) status = nimber_solve(given, asked, flags);
    *winner = nimber_answer_winner(given);
    return status;
}

TEST(a_quick_search_leaves_the_quotient_alone) {
    struct run run = shell("printf '20 20\\n10^12\\nkayles 50 9\\nkayles 9 33\\n17 17\\n' | "
                           "nimber solve --misere --rule 'state n; move n/d for d in {2,3} if n>0' --batch - "
                           ">five && tail -n 1 five");
    assert_string_equal(run.out, "second\n");
}

TEST(what_a_limit_cut_short_is_tried_again) {
    static const char kayles[] = "state n; move a | n-k-a for k in 1..2 for a in 0..(n-k)/2";
    static const struct {
        const char *rule, *position, *time, *memory;
        unsigned flags;
        nimber_winner winner;
    } cases[] = {{NULL, "kayles 5000 5000", "0.0001", "1G", NIMBER_MISERE, NIMBER_SECOND},
                 {NULL, "kayles 5000 5000", "60", "100K", NIMBER_MISERE, NIMBER_SECOND},
                 {kayles, "mine 10^18", "0.0001", "1G", 0, NIMBER_FIRST},
                 {"state n; move n-k for k in {1,3,4}", "mine 7*10^18", "60", "100K", 0, NIMBER_SECOND}};
    nimber_winner winner;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(cases[i].rule);
        set_limits(cases[i].time, cases[i].memory);
        nimber_status status = solve(cases[i].position, cases[i].flags, &winner);
        CHECK(status == NIMBER_TIME || status == NIMBER_MEMORY, "case %zu: %s", i, nimber_message(own));
        set_limits("60", "1G");
        CHECK(solve(cases[i].position, cases[i].flags, &winner) == NIMBER_OK && winner == cases[i].winner,
              "case %zu: %s", i, nimber_message(own));
    }
}

TEST(a_law_that_was_checked_in_haste_is_checked_again) {
    nimber_winner winner;
    begin("state n; move n-1; move n-2 if n == 10**9; law losing n % 2 == 0");
    set_limits("0.001", "1G");
    solve("mine 3", 0, &winner);
    set_limits("60", "1G");
    assert_int_equal(solve("mine 10^9", NIMBER_GUESS, &winner), NIMBER_BAD_INPUT);
    assert_non_null(strstr(nimber_message(own), "refuted"));
}

static bool discard(void *user, const char *bytes, size_t count) {
    (void)user, (void)bytes, (void)count;
    return true;
}

TEST(a_table_that_filled_the_memory_makes_room) {
    const char *json;
    begin(NULL);
    set_limits("60", "16M");
    assert_int_equal(nimber_table(own, "wythoff 2000 2000", "csv", 0, discard, NULL), NIMBER_MEMORY);
    assert_int_equal(nimber_period(own, "0.16", UINT64_MAX, &json), NIMBER_OK);
    assert_non_null(strstr(json, "149459"));
}

static nimber_answer *open_answer(const char *text) {
    nimber_position *asked = nimber_position_new(own);
    nimber_answer *given = nimber_answer_new(own);
    OK(nimber_position_read(asked, text));
    OK(nimber_solve(given, asked, 0));
    return given;
}

TEST(an_open_answer_outlives_a_call_that_filled_the_memory) {
    nimber_genus genus;
    begin("loopy; state a b; move a+1, b; move a, b+1");
    set_limits("60", "1M");
    nimber_answer *kayles = open_answer("kayles 20");
    assert_int_equal(nimber_table(own, "mine 1 1", "csv", 0, discard, NULL), NIMBER_MEMORY);
    assert_int_equal(nimber_answer_genus(kayles, &genus), NIMBER_OK);
}

TEST(a_value_is_sought_again_after_a_cancelled_call) {
    nimber_number value;
    begin("state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-k for k in 1..a if "
          "k%7");
    nimber_answer *given = open_answer("mine 100 150");
    nimber_cancel(own);
    assert_int_equal(nimber_answer_grundy(given, &value), NIMBER_CANCELLED);
    assert_int_equal(nimber_answer_grundy(given, &value), NIMBER_OK);
    assert_string_equal(value.text, "201");
}

TEST(a_huge_line_hides_no_cycle_from_a_small_one) {
    struct run run = shell("printf '1000000\\n6\\n' | nimber solve --rule 'state n; move 0 if n>0; move n-1; "
                           "move n if n==5' --batch -");
    assert_string_equal(run.out, "first\nerror\n");
}

TEST(a_games_file_is_kept_in_any_encoding) {
    const char *path = write_file("kept.rule", "state n; move n-1\n");
    nimber_winner winner;
    begin(NULL);
    assert_int_equal(solve(string("%s 3", path), 0, &winner), NIMBER_OK);
    OK(nimber_set(own, "encoding", "gb18030"));
    assert_int_equal(nimber_save(own, path, "", 0), NIMBER_BAD_INPUT);
}

TEST(a_file_can_be_defined_again_and_again) {
    const char *bytes = string("state n; move n-1 %*s", 1 << 16, "");
    begin(NULL);
    set_limits("60", "1M");
    for (size_t i = 0; i < 64; i++)
        OK(nimber_define_file(own, i % 2 ? "a.rule" : "b.rule", bytes, strlen(bytes)));
}

TEST(a_checkpoint_is_of_a_game_whatever_hides_its_name) {
    const char *json;
    begin(NULL);
    OK(nimber_set(own, "checkpoint", write_file("named.cp", "")));
    nimber_status status = nimber_period(own, "grundy", 999, &json);
    OK(nimber_define_rule(own, "grundy", "state n; move n-1"));
    CHECK(nimber_period(own, "grundy-builtin", 999, &json) == status, "%s", nimber_message(own));
}

TEST(a_run_that_ends_short_of_memory_is_saved) {
    static char takes[1 << 15] = "20";
    for (size_t i = 0, take = 20, end = 2; i < 4000; i++)
        end += (size_t)snprintf(takes + end, sizeof takes - end, ",%zu", take += 1 + random_below(19));
    struct run run = shell("nimber period subtract:$(cat %s) --memory 700K --time 0.5 --threads 1 "
                           "--checkpoint full.cp; test -s full.cp",
                           write_file("takes", takes));
    CHECK(run.status == 0, "%s", run.err);
}

RUN_TESTS(CASE(a_quick_search_leaves_the_quotient_alone), CASE(what_a_limit_cut_short_is_tried_again),
          CASE(a_law_that_was_checked_in_haste_is_checked_again),
          CASE(a_table_that_filled_the_memory_makes_room),
          CASE(an_open_answer_outlives_a_call_that_filled_the_memory),
          CASE(a_value_is_sought_again_after_a_cancelled_call),
          CASE(a_huge_line_hides_no_cycle_from_a_small_one), CASE(a_games_file_is_kept_in_any_encoding),
          CASE(a_file_can_be_defined_again_and_again),
          CASE(a_checkpoint_is_of_a_game_whatever_hides_its_name),
          CASE(a_run_that_ends_short_of_memory_is_saved))
