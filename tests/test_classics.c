/* Coins, Hackenbush and Wythoff's values, at sizes where their theorems do the work of search. */
#include "games/coins/turns.h"
#include "support.h"

static const char *value_of(const char *text) {
    first_wins(text, NIMBER_VALUE);
    return string("%s", grundy_text());
}

TEST(published_values) {
    struct rows rows = read_rows("value_runs.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        char *values = string("%s", row->at[2]);
        size_t step = 0;
        for (char *value; (value = next_field(&values, ',')); step++) {
            const char *text =
                *row->at[1] == '-' ? row->at[0] : string("%s %s+%zu", row->at[0], row->at[1], step);
            CHECK(strcmp(value_of(text), value) == 0, "%s is not %s", text, value);
        }
    }
}

/* The move is legal by the rules, and leaves a loss. */
static void check_winning_move(const char *typed) {
    size_t mark = strings_mark();
    const char *text = printed(typed);
    const nimber_move *move;
    if (first_wins(text, 0)) {
        CHECK(nimber_answer_move(answer, &move) == NIMBER_OK, "%s: %s", text, nimber_message(context));
        const char *left = move_text(move, NIMBER_MOVE_TO),
                   *again = after_move(text, move_text(move, NIMBER_MOVE_TYPED));
        CHECK(again && strcmp(again, left) == 0 && !first_wins(left, 0), "%s", text);
    }
    forget_strings(mark);
}

static size_t far_coin(const struct coin_kind *kind) {
    if (kind->value == lexicode_value || kind->value == sym_value) return 26;
    return kind->most == UNBOUNDED || kind->from_first ? 300 : 2000000000;
}

TEST(far_coins_have_legal_winning_turns) {
    size_t kinds = 0;
    while (coin_kinds[kinds].name) kinds++;
    for (size_t round = 0; round < 100 * kinds; round++) {
        const struct coin_kind *kind = &coin_kinds[round % kinds], *other = &coin_kinds[random_below(kinds)];
        size_t low = 1 + random_below(far_coin(kind) / 2), high = low + 1 + random_below(far_coin(kind) / 2);
        check_winning_move(string("coins:%s %zu %zu + nim %zu", kind->name, low, high, random_below(9)));
        if (round % 3 == 0)
            check_winning_move(string("tartan:%s,%s %zu %zu %zu %zu", kind->name, other->name, low,
                                      1 + random_below(far_coin(other)), high,
                                      1 + random_below(far_coin(other))));
    }
    check_winning_move("coins:turnips 10^40+3 3^70 7");
    check_winning_move("tartan:turtles,mock-turtles 10^50 10^45 3^90 7^40");
}

/* The theorem on turnips against the mex, past the published values. */
TEST(turnips_is_the_mex) {
    static size_t values[800];
    for (size_t head = 0; head < COUNT_OF(values); head++) {
        bool seen[64] = {0};
        for (size_t step = 1; 2 * step <= head; step++)
            seen[values[head - step] ^ values[head - 2 * step]] = true;
        while (seen[values[head]]) values[head]++;
        assert_string_equal(value_of(string("coins:turnips,first=0 %zu", head)), string("%zu", values[head]));
    }
}

/* If each value is the mex of its options', all are right, by induction. */
TEST(hackenbush_values_are_the_mex_and_every_winning_cut_is_found) {
    for (size_t round = 0; round < 150; round++) {
        size_t mark = strings_mark(), vertices = 2 + random_below(30), beside = random_below(4), wins = 0;
        const char *edges = "0-1";
        for (size_t vertex = 2; vertex < vertices; vertex++)
            edges = string("%s,%zu-%zu", edges, vertex - 1 - random_below(vertex < 4 ? vertex : 4), vertex);
        for (size_t more = random_below(1 + vertices / 2); more--;)
            edges = string("%s,%zu-%zu", edges, random_below(vertices), random_below(vertices));
        const char *text = printed(string("hackenbush:[%s]", edges));
        struct list options = options_of(text);
        bool seen[64] = {0};
        size_t mex = 0;
        for (size_t i = 0; i < options.count; i++) {
            size_t value = strtoul(value_of(options.at[i]), NULL, 10);
            seen[value] = true;
            wins += value == beside;
        }
        while (seen[mex]) mex++;
        assert_string_equal(value_of(text), string("%zu", mex));
        first_wins(string("%s + nim %zu", text, beside), 0);
        CHECK(winning_options().count == wins + (mex < beside), "%s + nim %zu", text, beside);
        check_winning_move(string("%s + nim %zu", text, beside));
        forget_strings(mark);
    }
}

/* A path is Dawson's chess for vertices, and Dawson's Kayles for edges. */
TEST(kayles_on_a_path_is_an_octal_game) {
    const char *edges = "1-2";
    for (size_t vertices = 2; vertices < 60; vertices++) {
        assert_string_equal(value_of(string("node-kayles:[%s]", edges)),
                            value_of(string("0.137 %zu", vertices)));
        assert_string_equal(value_of(string("arc-kayles:[%s]", edges)),
                            value_of(string("0.07 %zu", vertices)));
        edges = string("%s,%zu-%zu", edges, vertices, vertices + 1);
    }
}

TEST(small_values_of_large_wythoff_positions) {
    struct rows rows = read_rows("wythoff_partners.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        char *partners = string("%s", row->at[1]);
        size_t value = 0;
        for (char *partner; (partner = next_field(&partners, ',')); value++) {
            CHECK(!first_wins(string("wythoff %s %s + nim %zu", row->at[0], partner, value), 0), "%s",
                  partner);
            CHECK(first_wins(string("wythoff %s %s + nim %zu", row->at[0], partner, value + 1), 0), "%s",
                  partner);
            assert_string_equal(value_of(string("wythoff %s %s", partner, row->at[0])), string("%zu", value));
        }
    }
    check_winning_move("wythoff 10^6 10^6+5 + nim 3");
    check_winning_move("wythoff:3 10^5 10^5+50 + nim 2");
}

TEST(wythoff_with_a_slack_agrees_with_search_and_answers_at_any_size) {
    enum { SIDE = 150 };
    for (size_t slack = 2; slack <= 4; slack++) {
        static bool wins[SIDE][SIDE];
        size_t losers[2 * SIDE][2], count = 0;
        for (size_t cell = 0; cell < (size_t)SIDE * SIDE; cell++) {
            size_t a = cell / SIDE, b = cell % SIDE;
            wins[a][b] = false;
            for (size_t i = 0; i < count; i++) {
                size_t x = a - losers[i][0], y = b - losers[i][1];
                wins[a][b] |= losers[i][1] <= b && (!x || !y || (x < y + slack && y < x + slack));
            }
            if (!wins[a][b]) losers[count][0] = a, losers[count++][1] = b;
            if (!wins[a][b] || random_below(20) == 0)
                CHECK(first_wins(string("wythoff:%zu %zu %zu", slack, a, b), 0) == wins[a][b], "%zu %zu", a,
                      b);
        }
        for (size_t round = 0; round < 50; round++)
            check_winning_move(
                string("wythoff:%zu 10^80+%zu %zu*10^79", slack, random_below(99), random_below(60)));
    }
}

RUN_TESTS(CASE(published_values), CASE(far_coins_have_legal_winning_turns), CASE(turnips_is_the_mex),
          CASE(hackenbush_values_are_the_mex_and_every_winning_cut_is_found),
          CASE(kayles_on_a_path_is_an_octal_game), CASE(small_values_of_large_wythoff_positions),
          CASE(wythoff_with_a_slack_agrees_with_search_and_answers_at_any_size))
