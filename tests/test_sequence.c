/* Nim-sequences and their periods: against published figures, and against the definition. */
#include <jansson.h>

#include "support.h"

enum { PLAIN_HEAPS = 1500, QUICK_PROOF = 400000 };

static unsigned value_of(const char *game, const char *heap) {
    first_wins(string("%s %s", game, heap), NIMBER_VALUE);
    return (unsigned)strtoul(grundy_text(), NULL, 10);
}

static json_t *period_of(const char *game, uint64_t upto, nimber_status expected) {
    const char *json;
    CHECK(nimber_period(context, game, upto, &json) == expected, "%s: %s", game, json);
    return json_loads(json, 0, NULL);
}

static const char *key(const json_t *json, const char *name) {
    const char *text = json_string_value(json_object_get(json, name));
    return string("%s", text ? text : "null");
}

static void check_period(const char *game, const char *expected) {
    json_t *json = period_of(game, UINT64_MAX, NIMBER_OK);
    const char *found = string("%s %s %s", key(json, "preperiod"), key(json, "period"), key(json, "saltus"));
    json_decref(json);
    CHECK(strcmp(found, expected) == 0, "%s: %s", game, found);
}

TEST(published_values) {
    struct rows rows = read_rows("heap_values.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        char *values = string("%s", row->at[3]);
        size_t heap = strtoul(row->at[1], NULL, 10);
        for (char *value; (value = strsep(&values, ",")); heap++)
            CHECK(value_of(row->at[0], string("%zu", heap)) == strtoul(value, NULL, 10), "%s %zu", row->at[0],
                  heap);
    }
}

TEST(published_periods) {
    struct rows rows = read_rows("octal_periods.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++)
        if (strtoull(row->at[1], NULL, 10) < QUICK_PROOF)
            check_period(row->at[0], string("%s %s 0", row->at[1], row->at[2]));
}

TEST(other_periods) {
    check_period("subtract:1,3", "0 2 0");
    check_period("subtract:{7, 4, 2, 2}", "8 3 0");
    check_period("subtract:1000", "0 2000 0");
    check_period("kayles", "71 12 0");
    check_period("dawson", "52 34 0");
    check_period("0.0", "0 1 0");
    check_period("lasker", "1 4 4");
    check_period("bash:10^20", "0 100000000000000000001 0");
    check_period("range:2,5,rest=taken", "0 7 0");
}

/* `digits` has the digit for each take from 0. */
static void plain_values(const char *digits, bool unequal, unsigned *values) {
    for (size_t heap = 0; heap < PLAIN_HEAPS; heap++) {
        bool seen[4 * PLAIN_HEAPS] = {0};
        for (size_t take = 0; digits[take] && take <= heap; take++) {
            size_t rest = heap - take;
            if (digits[take] & (rest ? 2 : 1)) seen[rest ? values[rest] : 0] = true;
            for (size_t a = 1; digits[take] & 4 && 2 * a + unequal <= rest; a++)
                seen[values[a] ^ values[rest - a]] = true;
        }
        for (values[heap] = 0; seen[values[heap]];) values[heap]++;
    }
}

/* The winning moves beside a Nim heap are the options of that value, and the Nim heap's own if it is larger.
 */
static void check_moves(const char *game, const char *digits, const unsigned *values, size_t heap,
                        unsigned target) {
    size_t expected = target > values[heap];
    for (size_t take = 0; digits[take] && take < heap; take++) {
        size_t rest = heap - take;
        expected += digits[take] & 2 && values[rest] == target;
        for (size_t a = 1; digits[take] & 4 && 2 * a <= rest; a++)
            expected += (values[a] ^ values[rest - a]) == target;
    }
    nimber_number count;
    first_wins(string("%s %zu + nim %u", game, heap, target), 0);
    OK(nimber_answer_count(answer, &count));
    CHECK(count.value == expected && winning_options().count == expected, "%s %zu to %u", game, heap, target);
}

/* Many of these prove a period early, so this also holds each proof against the values that follow it. */
TEST(random_codes_agree_with_the_definition) {
    static unsigned values[PLAIN_HEAPS];
    for (size_t round = 0; round < 250; round++) {
        size_t mark = strings_mark();
        char *digits = string("%c%*s", random_below(4) ? '0' : '4', (int)(1 + random_below(5)), "");
        for (char *digit = digits + 1; *digit; digit++)
            *digit = (char)('0' + random_below(round % 3 ? 8 : 4));
        const char *game = string("%c.%s", digits[0], digits + 1);
        plain_values(digits, false, values);
        for (size_t heap = 0; heap < PLAIN_HEAPS; heap++)
            CHECK(value_of(game, string("%zu", heap)) == values[heap], "%s %zu", game, heap);
        for (unsigned target = 0; target < 4; target++)
            check_moves(game, digits, values, 100 + random_below(PLAIN_HEAPS - 100), target);
        forget_strings(mark);
    }
    plain_values("4", true, values);
    for (size_t heap = 0; heap < PLAIN_HEAPS; heap++)
        assert_int_equal(value_of("grundy", string("%zu", heap)), values[heap]);
    plain_values("07777777777", false, values);
    for (size_t heap = 0; heap < PLAIN_HEAPS; heap++)
        assert_int_equal(value_of("kayles:10", string("%zu", heap)), values[heap]);
}

/* Kayles repeats every 12 from heap 71, which takes the heaps up to 2 * 71 + 2 * 12 + 2 - 1 to prove. */
TEST(a_pattern_alone_proves_nothing) {
    json_t *json = period_of("0.77", 166, NIMBER_TOO_LARGE);
    assert_string_equal(key(json, "status"), "none");
    assert_string_equal(key(json, "period"), "null");
    assert_string_equal(key(json, "heaps"), "167");
    json_decref(json);
    json = period_of("0.77", 167, NIMBER_OK);
    assert_string_equal(key(json, "checked_to"), "155");
    json_decref(json);
    json_decref(period_of("subtract:1,100000", 50000, NIMBER_TOO_LARGE));
    json_decref(period_of("subtract:fibonacci", 1000, NIMBER_NO_THEORY));

    json = period_of("0.6", 30000, NIMBER_TOO_LARGE);
    assert_string_equal(key(json, "rare_count"), "1583");
    json_decref(json);
}

TEST(heaps_of_any_size) {
    const nimber_move *move;
    assert_true(first_wins("0.16 10^100 + kayles 10^50", 0));
    assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_PERIOD);
    OK(nimber_answer_move(answer, &move));
    assert_false(first_wins(move_text(move, NIMBER_MOVE_TO), 0));
    first_wins("subtract:2,3 4", 0);
    assert_string_equal(list_item(winning_options(), 0), "subtract:2,3 1");
    assert_int_equal(options_of("grundy 92679").count, 46339);
    assert_false(first_wins("subtract:squares 10^50 10^50", 0));
    for (size_t rest = 0; rest < 8; rest++) {
        assert_true(first_wins(string("lasker 10^40+%zu 10^40+%zu", rest + 1, rest), 0));
        OK(nimber_answer_move(answer, &move));
        assert_false(first_wins(move_text(move, NIMBER_MOVE_TO), 0));
    }
    assert_true(first_wins("subtract:10^20 10^19 + nim 1", 0));
    assert_int_equal(winning_options().count, 1);
    printed("grundy 10^50");
    assert_int_equal(nimber_solve(answer, position, 0), NIMBER_NO_THEORY);
}

TEST(notation) {
    assert_string_equal(printed(".770 1+4. 2 + Octal:0.07 3+subtract:4, 1,3 11 + subtract:[2] 1"),
                        "0.77 1 + 4.0 2 + 0.07 3 + subtract:1,3,4 11 + subtract:2 1");
    static const char *const bad[][2] = {{"0.7G 5", "code"},
                                         {"1.7 5", "not an octal or hexadecimal code"},
                                         {"octal 5", "needs a colon"},
                                         {"subtract:{} 5", "expected amounts"},
                                         {"subtract:0,1 5", "at least 1"},
                                         {"subtract:cubes 5", "expected amounts"},
                                         {"nim 1 + 0.5 + nim 1", "expected numbers"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK(nimber_position_read(position, bad[i][0]) == NIMBER_BAD_INPUT &&
                  strstr(nimber_message(context), bad[i][1]),
              "%s: %s", bad[i][0], nimber_message(context));
}

TEST(a_survey_gives_one_result_a_line) {
    struct run run = shell("printf '0.77\\r\\n1.9\\r\\n# next\\r\\ngrundy\\r\\nwythoff\\r\\n' | nimber "
                           "period --batch - --upto 10^3");
    assert_string_equal(
        run.out,
        "0.77 proved preperiod 71 period 12 saltus 0\nerror\ngrundy none heaps 1001 largest 28\nerror\n");
    assert_int_equal(run.status, 2);
    assert_int_equal(shell("nimber period 0.6 --time 0.1").status, 3);
    assert_int_equal(shell("nimber period 0.6 --upto many").status, 2);
}

RUN_TESTS(CASE(published_values), CASE(published_periods), CASE(other_periods),
          CASE(random_codes_agree_with_the_definition), CASE(a_pattern_alone_proves_nothing),
          CASE(heaps_of_any_size), CASE(notation), CASE(a_survey_gives_one_result_a_line))
