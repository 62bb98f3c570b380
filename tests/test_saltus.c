/* Hexadecimal codes and all-but sets: their values against the definition, and their periods against both. */
#include "support.h"

enum { HEAPS = 1500, SOUGHT = 200, VALUES = 1024 };

static size_t values[HEAPS];

/* For the code 0.AB. A row of `pairs` marks the values of two heaps with that total. */
static void fill_by_definition(unsigned code, size_t count) {
    static bool pairs[SOUGHT][VALUES];
    memset(pairs, 0, count * sizeof *pairs);
    for (size_t heap = 0, width = 1; heap < count; heap++) {
        bool seen[VALUES] = {0};
        for (size_t a = 1; a < heap; a++) pairs[heap][values[a] ^ values[heap - a]] = true;
        for (size_t take = 1; take <= 2 && take <= heap; take++) {
            size_t digit = take == 1 ? code / 16 : code % 16, rest = heap - take;
            seen[values[rest]] |= rest && digit & 2;
            seen[0] |= !rest && digit & 1;
            for (size_t a = digit & 4 ? 0 : 1; a < rest && (!a || digit & 8); a++)
                for (size_t value = 0; value < width; value++)
                    seen[value ^ values[a]] |= pairs[rest - a][value];
        }
        for (values[heap] = 0; seen[values[heap]];) values[heap]++;
        while (width <= values[heap]) width *= 2;
    }
}

static size_t value_of(const char *text) {
    size_t mark = strings_mark();
    first_wins(text, NIMBER_VALUE);
    size_t value = strtoul(grundy_text(), NULL, 10);
    forget_strings(mark);
    return value;
}

static size_t figure(const char *json, const char *name) { return strtoul(json_field(json, name), NULL, 10); }

TEST(known_periods) {
    struct rows rows = read_rows("saltus.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        static const char *const keys[] = {"preperiod", "period", "saltus"};
        const char *json;
        bool seen = *row->at[1] != '-';
        CHECK((nimber_period(context, row->at[0], seen ? UINT64_MAX : 420, &json) == NIMBER_OK) == seen, "%s",
              json);
        for (size_t i = 0; seen && i < COUNT_OF(keys); i++)
            assert_string_equal(json_field(json, keys[i]), row->at[1 + i]);
    }
}

/* bench/run theory holds each period against ten times the heaps that proved it. */
TEST(two_digit_codes_agree_with_the_definition) {
    size_t proved = 0;
    for (unsigned code = 0; code < 256; code++) {
        const char *game = string("0.%02X", code), *json;
        if (!(code & 0x88)) continue;
        bool periodic = nimber_period(context, game, 64, &json) == NIMBER_OK;
        size_t count = periodic ? 200 : 70;
        proved += periodic;
        fill_by_definition(code, count);
        for (size_t n = figure(json, "preperiod"), period = figure(json, "period"),
                    saltus = figure(json, "saltus");
             periodic && n + period < count; n++)
            CHECK(values[n + period] == values[n] + saltus, "%s at %zu", game, n);
        for (size_t n = 0; n < count; n++)
            CHECK(value_of(string("%s %zu", game, n)) == values[n], "%s %zu", game, n);
    }
    assert_true(proved > 40);
}

TEST(all_but_sets_agree_with_the_definition) {
    for (size_t round = 0; round < 40; round++) {
        size_t barred[] = {1 + random_below(4), 5 + random_below(5), 10 + random_below(9)};
        const char *game = string("allbut:%zu,%zu,%zu", barred[0], barred[1], barred[2]), *json;
        OK(nimber_period(context, game, UINT64_MAX, &json));
        for (size_t heap = 0; heap < HEAPS; heap++) {
            bool seen[HEAPS + 1] = {0};
            for (size_t take = 1; take <= heap; take++)
                seen[values[heap - take]] |= take != barred[0] && take != barred[1] && take != barred[2];
            for (values[heap] = 0; seen[values[heap]];) values[heap]++;
            if (heap % 7 == 0)
                CHECK(value_of(string("%s %zu", game, heap)) == values[heap], "%s %zu", game, heap);
        }
    }
}

TEST(a_huge_heap_has_a_move_to_each_smaller_value) {
    static const char *const games[] = {"0.3F", "0.8", "0.28", "0.137F",      "0.89",
                                        "0.C",  "0.A", "0.BB", "allbut:2,3,7"};
    for (size_t i = 0; i < 20 * COUNT_OF(games); i++) {
        size_t digits = 3 + random_below(28);
        const char *text = printed(string("%s 10^%zu+%zu + nim %zu^%zu", games[i / 20], digits,
                                          random_below(99), 2 + random_below(7), random_below(digits)));
        const nimber_move *move;
        if (!first_wins(text, 0)) continue;
        OK(nimber_answer_move(answer, &move));
        const char *left = move_text(move, NIMBER_MOVE_TO),
                   *again = after_move(text, move_text(move, NIMBER_MOVE_TYPED));
        CHECK(again && strcmp(again, left) == 0 && !first_wins(left, 0), "%s", text);
    }
}

RUN_TESTS(CASE(known_periods), CASE(two_digit_codes_agree_with_the_definition),
          CASE(all_but_sets_agree_with_the_definition), CASE(a_huge_heap_has_a_move_to_each_smaller_value))
