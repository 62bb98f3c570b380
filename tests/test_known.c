/* Answers known from elsewhere: the files in tests/data, and claims that study notes get wrong. */
#include "support.h"

TEST(classic_cases) {
    struct rows rows = read_rows("classic.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        const char *text = row->at[0];
        unsigned flags = strcmp(row->at[1], "misere") == 0 ? NIMBER_MISERE : 0;
        CHECK(first_wins(text, flags) == (strcmp(row->at[2], "first") == 0), "%s", text);
        if (strcmp(row->at[3], "?") == 0) {
            const nimber_move *move;
            OK(nimber_answer_move(answer, &move));
            CHECK(move && !first_wins(move_text(move, NIMBER_MOVE_TO), flags), "%s", text);
            continue;
        }
        struct list found = winning_options();
        size_t count = 0;
        char *leaves = strcmp(row->at[3], "-") == 0 ? NULL : string("%s", row->at[3]);
        for (char *left; (left = next_field(&leaves, ';')); count++)
            CHECK(list_has(found, printed(string("%.*s %s", (int)strcspn(text, " "), text, left))), "%s: %s",
                  text, left);
        CHECK(count == found.count, "%s has %zu moves", text, found.count);
    }
}

static void check_value(const char *text, const char *value) {
    first_wins(text, NIMBER_VALUE);
    CHECK(strcmp(grundy_text(), value) == 0, "%s has value %s, not %s", text, value, grundy_text());
}

TEST(wythoff_values) {
    struct rows rows = read_rows("wythoff_values.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++)
        check_value(string("wythoff %s %s", row->at[0], row->at[1]), row->at[2]);
}

/* The table against the definition, in shapes that make it start again. */
TEST(wythoff_table_is_the_mex) {
    enum { ROWS = 90, COLUMNS = 400 };
    static unsigned values[ROWS][COLUMNS];
    for (size_t b = 0; b < COLUMNS; b++)
        for (size_t a = 0; a < ROWS; a++) {
            bool seen[ROWS + COLUMNS + 1] = {0};
            for (size_t k = 1; k <= a; k++) seen[values[a - k][b]] = true;
            for (size_t k = 1; k <= b; k++) seen[values[a][b - k]] = true;
            for (size_t k = 1; k <= a && k <= b; k++) seen[values[a - k][b - k]] = true;
            while (seen[values[a][b]]) values[a][b]++;
            if (random_below(8) == 0)
                check_value(string("wythoff %zu %zu", b, a), string("%u", values[a][b]));
        }
}

TEST(fibonacci_table_is_the_mex) {
    for (size_t heap = 0; heap <= 70; heap++)
        for (size_t limit = 0; limit <= heap; limit++) {
            const char *text = string("fibonacci %zu %zu", heap, limit);
            check_value(text, string("%u", oracle(text).grundy));
        }
}

/* A heap's misere Grundy value is the Nim heap beside which it loses. */
TEST(misere_heaps) {
    struct rows rows = read_rows("misere_heaps.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        const char *text =
            string("%s %s", strcmp(row->at[0], "0.77") == 0 ? "kayles" : row->at[0], row->at[1]);
        check_value(text, row->at[2]);
        CHECK(first_wins(text, NIMBER_MISERE) == (strcmp(row->at[3], "0") != 0), "%s", text);
        CHECK(!first_wins(string("%s + nim %s", text, row->at[3]), NIMBER_MISERE), "%s", text);
    }
}

TEST(small_cram_boards) {
    struct rows rows = read_rows("cram.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++)
        if (strtoul(row->at[0], NULL, 10) * strtoul(row->at[1], NULL, 10) <= 25)
            check_value(string("cram %sx%s", row->at[0], row->at[1]), row->at[2]);
}

TEST(false_claims_stay_false) {
    assert_false(first_wins("range:2,4 7", 0));
    assert_false(first_wins("bash:2 1 4", 0));
    assert_true(first_wins("nim 1 4", 0));
    assert_false(first_wins("nim 1 2 3", NIMBER_MISERE));
    assert_true(first_wins("redistribute 2 4", 0));
    assert_false(first_wins("cram 3x3", 0));
    assert_false(first_wins("tiles:2 5x5", 0));
    assert_true(first_wins("kayles 8", NIMBER_MISERE));
    assert_false(first_wins("kayles 9", NIMBER_MISERE));
    /* A mirror reply that does not restore a balanced board can lose. */
    assert_true(first_wins("cram 3x4 1,1-1,2 3,3-3,4", 0));
}

RUN_TESTS(CASE(classic_cases), CASE(wythoff_values), CASE(wythoff_table_is_the_mex),
          CASE(fibonacci_table_is_the_mex), CASE(misere_heaps), CASE(small_cram_boards),
          CASE(false_claims_stay_false))
