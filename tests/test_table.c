/* Tables: each shortcut against the plain table, and that against solve. */
#include "support.h"

static bool append(void *stream, const char *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count;
}

static char *table(const char *request, const char *format, unsigned flags) {
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    nimber_status status = nimber_table(context, request, format, flags, append, stream);
    (void)fclose(stream);
    char *text = string("%s", bytes);
    free(bytes);
    CHECK(status == NIMBER_OK, "%s: %s", request, nimber_message(context));
    return text;
}

static void check_table(const char *game, const char *ranges, unsigned flags) {
    size_t mark = strings_mark();
    const char *request = string("%s %s", game, ranges), *losing = "", *largest_at = NULL;
    unsigned long count = 0, losers = 0, sum = 0, largest = 0;
    char *rows = strchr(table(request, "csv", flags), '\n') + 1;
    for (char *row; (row = strsep(&rows, "\n")) && *row; count++) {
        char *cell = strrchr(row, ',');
        *cell++ = '\0';
        for (char *comma; (comma = strchr(row, ','));) *comma = ' ';
        bool wins = first_wins(string("%s %s", game, row), flags ? flags : NIMBER_VALUE);
        CHECK(strcmp(cell, flags ? (wins ? "W" : "L") : grundy_text()) == 0, "%s %s", game, row);
        if (!wins) losing = string("%s%s\n", losing, row);
        unsigned long value = strtoul(cell, NULL, 10);
        if (!largest_at || value > largest) largest_at = row;
        largest = value > largest ? value : largest;
        losers += !wins;
        sum += value;
    }
    assert_true(count > 0);
    const char *listed = table(request, "values", flags | NIMBER_ONLY_LOSING),
               *summary = table(request, NULL, flags | NIMBER_SUMMARY);
    CHECK(strcmp(listed, losing) == 0, "%s (%u):\n%s", request, flags, listed);
    const char *values =
        flags ? "" : string("Largest:   %lu, first at %s\nSum:       %lu\n", largest, largest_at, sum);
    CHECK(strcmp(summary, string("Positions: %lu\n%sLosing:    %lu\n", count, values, losers)) == 0,
          "%s (%u):\n%s", request, flags, summary);
    forget_strings(mark);
}

static const char *random_range(size_t most) {
    size_t low = random_below(3) ? random_below(most / 2) : 0;
    return string("%zu..%zu", low, low + random_below(most / 2));
}

TEST(shortcuts_agree_with_solve) {
    static const char *const any_play[] = {
        "nim",          "bash:4",    "range:3,7",      "range:3,4,rest=taken",
        "auction:50,3", "fibonacci", "subtract:2,4,7", "subtract:squares",
        "kayles:1"};
    static const char *const splitting[] = {"kayles", "dawson", "0.1", "4.3", "grundy", "lasker", "ring:3"};
    for (size_t round = 0; round < 40; round++) {
        unsigned flags = (unsigned[]){0, NIMBER_MISERE, NIMBER_OUTCOMES, NIMBER_MISERE}[round % 4];
        for (size_t i = 0; i < COUNT_OF(any_play); i++) {
            check_table(any_play[i], random_range(300), flags);
            check_table(any_play[i], string("%s %s", random_range(12), random_range(12)), flags);
        }
        for (size_t i = 0; i < COUNT_OF(splitting); i++)
            check_table(splitting[i], random_range(flags == NIMBER_MISERE ? 14 : 700), flags);
        check_table("wythoff", string("%s %s", random_range(60), random_range(60)), flags);
        check_table("wythoff", string("%s %s", random_range(8), random_range(8)), flags);
        check_table("nim", string("%s %s %s", random_range(9), random_range(9), random_range(9)), flags);
        check_table("redistribute", string("%s 2 %s", random_range(6), random_range(6)), flags);
    }
    check_table("subtract:2,4,7", "2^63-50..2^63+50", 0);
    check_table("0.45", "10^30..10^30+99", 0);
}

TEST(huge_ranges_come_at_once) {
    assert_string_equal(table("subtract:1,3,4 1..7*10^17", NULL, NIMBER_SUMMARY | NIMBER_JSON),
                        "{\"count\":\"700000000000000000\",\"largest\":\"3\",\"largest_at\":\"5\",\"sum\":"
                        "\"900000000000000000\","
                        "\"losing_count\":\"200000000000000000\"}\n");
    assert_non_null(strstr(table("nim 0..10^30", NULL, NIMBER_SUMMARY),
                           "Sum:       500000000000000000000000000000500000000000000000000000000000\n"));
    assert_string_equal(table("kayles:10^9 10^8", "values", 0), "100000000\n");
    assert_string_equal(table("kayles:5 0..10^50", "values", NIMBER_ONLY_LOSING), "0\n");
    assert_string_equal(table("kayles 0..10^50", "values", NIMBER_ONLY_LOSING), "0\n");
    assert_string_equal(table("bash:10^20-1 1..2*10^20", "bfile", NIMBER_ONLY_LOSING),
                        "1 100000000000000000000\n2 200000000000000000000\n");
    char *rows = table("wythoff 0..10^51 10^50..10^50+9", "values", NIMBER_ONLY_LOSING);
    size_t count = 0;
    for (char *row; (row = strsep(&rows, "\n")) && *row; count++)
        assert_false(first_wins(string("wythoff %s", row), 0));
    assert_int_equal(count, 10);
}

TEST(formats) {
    assert_string_equal(table("kayles 9..10", NULL, 0), " n value\n 9 4\n10 2\n");
    assert_string_equal(table("kayles 9 .. 10", "bfile", 0), "9 4\n10 2\n");
    assert_string_equal(table("kayles 9..10", "values", NIMBER_MISERE), "L\nW\n");
    assert_string_equal(table("wythoff 1 1..2", "CSV", 0), "a,b,value\n1,1,2\n1,2,0\n");
    assert_string_equal(table("wythoff 1 2", NULL, NIMBER_JSON),
                        "{\"at\":[\"1\",\"2\"],\"winner\":\"second\",\"grundy\":\"0\"}\n");
}

TEST(slow_rows_are_not_held_back) {
    struct run run = shell("coproc { exec nimber table 0.6 0..10^9 --only-losing --format values; }; read -t "
                           "60 -u ${COPROC[0]} row; kill $COPROC_PID; wait; echo $row");
    assert_string_equal(run.out, "0\n");
}

TEST(bad_requests) {
    static const char *const cases[][2] = {{"nim 9..3", "runs backward"},
                                           {"nim", "a range such as"},
                                           {"nim 0..", "expected a number"},
                                           {"wythoff 0..9", "2 at a time"},
                                           {"cram 1..3", "no table"},
                                           {"nim 0..3 --format xml", "format must be"},
                                           {"nim 0..3 0..3 --format bfile", "one index"},
                                           {"nim 0..3 --summary --format csv", "text or JSON"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber table %s", cases[i][0]);
        CHECK(run.status == 2 && !*run.out && strstr(run.err, cases[i][1]), "%s: %s", cases[i][0], run.err);
    }
    assert_int_equal(shell("nimber table wythoff 10^50..10^50+1 1").status, 3);
    assert_int_equal(shell("nimber table grundy 10^20").status, 3);
    assert_int_equal(shell("nimber period subtract:10^20").status, 3);
    assert_int_equal(shell("nimber table nim 0..10^30 > /dev/full").status, 4);
}

RUN_TESTS(CASE(shortcuts_agree_with_solve), CASE(huge_ranges_come_at_once), CASE(formats),
          CASE(slow_rows_are_not_held_back), CASE(bad_requests))
