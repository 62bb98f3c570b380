/* Rules and callbacks as games: against the built-in games, known laws, and the ways in which they can be
 * wrong. */
#include <glob.h>

#include "support.h"

static const char *table(const char *arguments) {
    struct run run = shell("nimber table %s --format values", arguments);
    CHECK(run.status == 0 && *run.out, "%s: %s", arguments, run.err);
    return run.out;
}

#define WYTHOFF "move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-k for k in 1..min(a, b)"
#define EUCLID(end)                                                                                          \
    "state a b; move a-k*b, b for k in 1..(b ? (a" end                                                       \
    ")/b : 0) if b; move a, b-k*a for k in 1..(a ? (b" end ")/a : 0)"
#define DAWSON_KAYLES "state n; move k | n-2-k for k in 0..n"
#define OFFICERS "state n; move n-1 if n > 1; move k | n-1-k for k in 1..n-2"
#define STAIRS "move a+k, b-k, c for k in 1..b; move a, b+k, c-k for k in 1..c"

/* The game, its rule, the ranges for values, and those for misere play. */
static const char *const twins[][4] = {
    {"nim", "state n; move k for k in 0..n-1", "0..40 0..20", "0..5 0..5 0..2"},
    {"bash:4", "param m = 4; state n; move n-k for k in 1..m", "0..300", "0..12 0..12"},
    {"auction:30,4", "state price; move price+k for k in 1..4 if price < 30", "0..30", "0..30"},
    {"range:3,7", "state n; move n-k for k in 3..7", "0..200", "0..200"},
    {"range:3,7,rest=taken", "state n; move n-k for k in 3..7; move 0 if 0 < n < 3", "0..200", "0..200"},
    {"wythoff", "state a b; " WYTHOFF, "0..90 0..300", "0..60 0..60"},
    {"redistribute",
     "state a b; move a-k-g, b+g for k in 1..a for g in 0..(b > 0)*a; move a+g, b-k-g for k in 1..b for g in "
     "0..(a > 0)*b",
     "0..9 0..9", "0..9 0..9"},
    {"fibonacci", "state n l; move n-k, 2*k for k in 1..l", "0..150 0..150", "0..90 0..90"},
    {"fibonacci:1", "state n l; move n-k, k for k in 1..l", "0..70 0..70", "0..70 0..70"},
    {"fibonacci:7", "state n l; move n-k, 7*k for k in 1..l", "0..200 0..200", "0..200 0..40"},
    {"kayles:3", "state n; move a | n-k-a for k in 1..3 for a in 0..n", "0..200", "0..14"},
    {"subtract:2,4,7", "state n; move n-k for k in {2, 4, 7}", "0..200", "0..200"},
    {"subtract:squares", "state n; move n-k*k for k in 1..isqrt(n)", "0..100000", "0..3000"},
    {"subtract:primes", "state n; move n-k for k in 1..n if isprime(k)", "0..2000", "0..500"},
    {"0.137", "state n; move none if n == 1 or n == 2; move n-2 if n > 2; move k | n-3-k for k in 0..n",
     "0..200", "0..18"},
    {"dawson-kayles", DAWSON_KAYLES, "0..200", "0..18"},
    {"officers", OFFICERS, "0..1500", "0..14"},
    {"grundy", "state n; move k | n-k for k in 1..n-1 if k != n-k", "0..1500", "0..18"},
    {"lasker", "state n; move k for k in 0..n-1; move k | n-k for k in 1..n-1", "0..200", "0..9"},
    {"staircase", "state a b c; move k, b, c for k in 0..a-1; " STAIRS, "0..7 0..7 0..7", "0..4 0..4 0..4"},
    {"staircase:floor=yes", "state a b c; " STAIRS, "0..3 0..9 0..9", "0..2 0..5 0..5"},
    {"moore:2",
     "state a b c; move x, y, z for x in 0..a for y in 0..b for z in 0..c if 1 <= (x < a) + (y < b) + (z < "
     "c) <= 2",
     "0..7 0..7 0..7", "0..9 0..9 0..9"},
    {"euclid", EUCLID("-1"), "0..150 0..150", "0..150 0..150"},
    {"euclid:zero=yes", EUCLID(""), "0..150 0..150", "0..150 0..150"}};

TEST(each_game_agrees_with_its_rule) {
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        for (size_t play = 2; play <= 3; play++) {
            const char *ranges = string("%s%s", twins[i][play], play == 3 ? " --misere" : "");
            CHECK(strcmp(table(string("%s %s", twins[i][0], ranges)),
                         table(string("--rule '%s' %s", twins[i][1], ranges))) == 0,
                  "%s %s", twins[i][0], ranges);
        }
    /* A ring's state says whether it is still closed, and a board's has a bit for each covered cell. */
    assert_string_equal(table("ring:2 0..40"),
                        table("--rule 'state closed n; move 0, n-k for k in 1..2 if closed; "
                              "move 0, a | 0, n-k-a for k in 1..2 for a in 0..n if not closed' 1 0..40"));
    OK(nimber_define_rule(
        context, "dominoes",
        "param rows; param columns; state m\n"
        "move m + (d << i) for i in 0..rows*columns-1 for d in {3, 1 + (1 << columns)}\n"
        "  if (d == 3 ? i % columns < columns-1 : i < (rows-1)*columns) and not m & d << i"));
    OK(nimber_define_rule(context, "blocks",
                          "param rows; param columns; state m\n"
                          "move m + (d << r*columns + c) for r in 0..rows-2 for c in 0..columns-2 for d in "
                          "{3 + (3 << columns)}\n"
                          "  if not m & d << r*columns + c"));
    for (size_t size = 0; size < 12; size++)
        for (size_t game = 0, rows = 2 + size / 4, columns = 2 + size % 4; game < 2; game++) {
            first_wins(string("%s %zux%zu", game ? "tiles:2" : "cram", rows, columns), NIMBER_VALUE);
            const char *expected = string("%s", grundy_text());
            first_wins(string("%s:%zu,%zu 0", game ? "blocks" : "dominoes", rows, columns), NIMBER_VALUE);
            assert_string_equal(grundy_text(), expected);
        }
}

/* The law is written as a second rule, whose only moves are where the law says that a position wins. */
TEST(known_laws_hold) {
    struct rows rows = read_rows("laws.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        const char *rule = row->at[1], *moves = strstr(rule, "; move");
        size_t width = 0;
        for (const char *c = rule; *c != ';'; c++) width += *c == ' ';
        const char *ranges = width == 1 ? "0..600" : width == 2 ? "0..45 0..45" : "0..11 0..11 0..11";
        const char *losing = table(string("--rule '%s' %s --only-losing", rule, ranges));
        if (strcmp(row->at[2], "-") == 0) continue;
        const char *law = string("%.*s; move none if not (%s)", (int)(moves - rule), rule, row->at[2]);
        CHECK(strcmp(losing, table(string("--rule '%s' %s --only-losing", law, ranges))) == 0, "%s",
              row->at[0]);
    }
}

/* Each loop has a quick way. A condition that always holds, but reads the state, makes it go the long way. */
TEST(quick_loops_agree_with_plain_ones) {
    static const char *const cases[][3] = {
        {"state a b; move a-k, b for k in 1..a@; move a, k for k in 0..b-1@; move a-k, b-2*k for k in 1..a@",
         " if a >= 0", "0..90 0..150"},
        {"state a b; move a-k, b+k for k in 1..a@; move a, b-k for k in 3..b-2@", " if a >= 0",
         "0..70 0..70"},
        {"state n; move n-3*k for k in 1..n@; move n-k for k in 1..n/2@", " if n >= 0", "0..900"},
        {"state n; move n-k*k for k in 2..n/3 if isprime(k)@; move n-2**k for k in 0..70 if k != 3@",
         " and n >= 0", "0..3000"},
        {"state n; move n-((k-9)*(k-9)+k) for k in 0..n/2@; move n-(k*k*k%1000+1) for k in 1..40@",
         " if n >= 0", "0..2000"},
        {"state m a{}; move m, rest, x-k for x from a for k in 1..m+1@", " if m >= 0", "0..3 0..9 0..9 0..9"},
        {"state a[]; move a[:i], k/2, a[i+2:] for i in 0..len(a)-1 for k in 0..a[i]-1@", " if len(a) >= 0",
         "0..7 0..7 0..7 0..7"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *const *own = cases[i / 2], *play = i % 2 ? " --misere" : "";
        const char *quick = shell("echo '%s' | tr -d '@\\n'", own[0]).out,
                   *plain = shell("echo '%s' | sed 's/@/%s/g'", own[0], own[1]).out;
        CHECK(strcmp(table(string("--rule '%s' %s%s", quick, own[2], play)),
                     table(string("--rule '%s' %s%s", plain, own[2], play))) == 0,
              "%s%s", quick, play);
    }
}

TEST(the_examples_run) {
    glob_t found;
    assert_int_equal(glob(source_path("examples/rules/*.rule"), 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 15);
    OK(nimber_set(context, "files", "yes"));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1,
                   *start = strstr(read_source(string("examples/rules/%s", name)), "# Try: ");
        assert_non_null(start);
        const char *text = string("\"%s\" %.*s", found.gl_pathv[i], (int)strcspn(start + 7, "\n"), start + 7);
        /* Whoever wins at the start makes the last move, against the other's stubborn replies. */
        bool turn_wins = first_wins(text, 0);
        const nimber_move *move;
        for (size_t moves = 0; OK(nimber_answer_reply(answer, &move)), move; moves++, turn_wins = !turn_wins)
            CHECK(moves < 1000 && first_wins(move_text(move, NIMBER_MOVE_TO), 0) != turn_wins, "%s", name);
        assert_false(turn_wins);
    }
    globfree(&found);
    assert_string_equal(
        shell("%s", built("tests/example_words")).out,
        "from a the first player wins\nfrom e the second player wins\nfrom r the first player wins\n");
}

TEST(errors_show_their_place) {
    static const char *const cases[][3] = {
        {"state n\nmove n-k", "line 2, column 8: unknown name \"k\"\n    move n-k\n           ^\nhint",
         "the names here are n"},
        {"state a b\r\n\r\nmove a-1", "line 3, column 6", "has 2 numbers, but this gives 1"},
        {"state n; move n^2", "column 16", "write xor or **"},
        {"state n; move n-1 if n = 3", "column 24", "write =="},
        {"state n; move n-1 if !n", "column 22", "!(...)"},
        {"state n; move 2n", "column 15", "2*k"},
        {"state n; move n-2.5", "column 17", "not a whole number"},
        {"state n; move sqrt(n)", "unknown function", "isqrt"},
        {"state n; move min()", "min takes 1 or more", ""},
        {"state n; move (n-1", "expected \")\"", ""},
        {"state n; move n-k for k in 1..k", "column 31", "in its own range"},
        {"state n; move n-1 or n-2", "not a choice", "a move for each"},
        {"state n; move n-010", "octal", ""},
        {"state n; move n-1 for n in 1..2", "already taken", ""},
        {"state n; mvoe n", "did you mean move", ""},
        {"state n; state m; move 0", "declared twice", ""},
        {"move 0", "no state", ""},
        {"state n", "no move", ""},
        {"state n; param k = 0-1; move 0", "from 0 up", ""},
        {"state n; move 9**9**9", "column 15", "1,000,000 digits"},
        {"state 石子; move 石子 \033[0m", "column 19", "?[0m"},
        {"state n; move \xe9", "UTF-8", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(nimber_define_rule(context, "bad", cases[i][0]) == NIMBER_BAD_INPUT &&
                  strstr(nimber_message(context), cases[i][1]) &&
                  strstr(nimber_message(context), cases[i][2]),
              "%s: %s", cases[i][0], nimber_message(context));
    const char *nested = "n-1";
    for (size_t depth = 1; depth <= 200; depth++) nested = string("(%s)", nested);
    OK(nimber_define_rule(context, "deep", string("state n; move %s", nested)));
    assert_int_equal(nimber_define_rule(context, "deep", string("state n; move -%s", nested)),
                     NIMBER_BAD_INPUT);
    assert_true(first_wins("deep 7", 0));
    assert_int_equal(nimber_define_rule(context, "none", "state n; move 0"), NIMBER_BAD_INPUT);
    assert_string_equal(shell("(echo -n 'state n; move n-1'; yes +0 | head -n 400000 | tr -d '\\n') > "
                              "long.rule; echo 3 | nimber solve long.rule --batch -")
                            .out,
                        "first\n");
    assert_non_null(
        strstr(shell("yes '#' | head -n 600000 >> long.rule; nimber solve long.rule 3").err, "1 MiB"));
}

TEST(a_users_name_shadows_a_built_in_one) {
    OK(nimber_define_rule(context, "welter", "state n; move n-1"));
    assert_false(first_wins("welter 4", 0));
    assert_true(first_wins("welter-builtin 4", 0));
    assert_string_equal(printed("welter 4 + welter-builtin 4"), "welter 4 + welter-builtin 4");
}

TEST(faults_in_play_are_named) {
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {{"'state n; move n-1 if 6/(n-2)' 5",
                  "division by zero in the position rule 2, in the move on line 1", 2},
                 {"'state n; require 6/n; move n-1' 1", "division by zero in the position rule 1", 2},
                 {"'state n; move n/2' 9", "can repeat: 0 -> 0", 2},
                 {"'state n; move n/2' 9 9", "can repeat", 2},
                 {"'state n; move n/2' 9 9 --misere", "can repeat", 2},
                 {"'state n; move n-1; move 6 if n == 3' 8", "6 -> 5 -> 4 -> 3 -> 6", 2},
                 {"'state n; require n > 2; move n-1' 1", "fails the rule's require", 2},
                 {"'state a b; move a-1, b' 1 2 3", "2 at a time", 2},
                 {"'param k; state n; move n-k' 3", "needs the parameter k, as in rule:k=VALUE", 2},
                 {"'param k; state n; move n-k' rule:j=1 3", "no parameter of that name", 2},
                 {"'param k; state n; move n-k' rule:1,2 3", "too many parameters", 2},
                 {"'param k; state n; move n-k' rule:1,k=2 3", "k is given twice", 2},
                 {"'state n; move n+1' 0 --memory 20M", "memory", 3},
                 {"'state n; move none if isprime(2**89-1)' 2", "not proved", 3},
                 {"'state n; move n*n' 2", "1,000,000 digits", 3},
                 {"'state n; move 0 for k in 1..10**30 if k < 0' 1 --time 0.2", "time limit", 3},
                 {"'state n; move 0 for k in 1..10**18 if k < 0' 1 --time 0.2", "time limit", 3},
                 {"'loopy; state n; move n+1' 1 --time 0.2", "time limit", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber solve --json --rule %s", cases[i].arguments);
        CHECK(run.status == cases[i].status && strstr(run.err, cases[i].message), "%s: %s",
              cases[i].arguments, run.err);
        CHECK(strstr(run.out, run.status == 2 ? "{\"error\":\"bad_input\"" : "\"winner\":\"unknown\""), "%s",
              run.out);
    }
    assert_string_equal(
        shell("printf '1\\n5\\n0\\n' | nimber solve --batch - --rule 'state n; move n-1 if 6/(n-2)'").out,
        "first\nerror\nsecond\n");
}

TEST(only_what_is_needed_is_searched) {
    OK(nimber_define_rule(context, "rule", "state n; move k for k in 0..n-1"));
    assert_true(first_wins("10^18", 0));
    assert_true(first_wins("10^30 + nim 2 2", 0));
    assert_true(first_wins("10^18", NIMBER_MISERE));
    assert_string_equal(after_move("10^18", "to 5"), "rule 5");
    assert_string_equal(after_move("10^9", "take 1"), "rule 999999999");
    assert_null(after_move("10^9", "take 0"));
    OK(nimber_define_rule(context, "rule", "state n; move n-k for k in 1..2**63-1"));
    assert_false(first_wins("30 + nim 30", 0));
    /* Words overflow here, and the results must be those of the small heaps. */
    OK(nimber_define_rule(context, "rule",
                          "param base; state n; require n >= base; move (n*n - k*n) / n for k in 1..3 if n"));
    for (const char *const *base = (const char *const[]){"2^31-9", "2^62-9", "2^63-9", "2^64-9", NULL}; *base;
         base++) {
        first_wins(string("rule:%s %s+22", *base, *base), NIMBER_VALUE);
        assert_string_equal(grundy_text(), "2");
    }
}

TEST(parameters_go_by_place_or_by_name) {
    OK(nimber_define_rule(context, "rule", "param k = 1, K = 2, k_2 = 1; state n; move n-k-K-k_2"));
    static const char *const cases[][2] = {{"rule:K=5 9", "rule:K=5 9"},
                                           {"rule:k=5 9", "rule:5 9"},
                                           {"rule:(0, 2, 2^64) 9", "rule:0,k_2=18446744073709551616 9"},
                                           {"rule:k_2 = 3, 1 9", "rule:k_2=3 9"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_string_equal(printed(cases[i][0]), cases[i][1]);
}

TEST(rules_are_read_as_people_write_them) {
    const char *clean = "param m = 2\nparam j = 1\nstate a b\nmove a-k, b for k in j..m if k <= a\n",
               *expected;
    write_file("clean.rule", clean);
    write_file("My Odd.RULE", "# 取石子\n\n\tMOVE （a－k，b）  # first\n  for k in j ..\\\n m\n  if k ≤ "
                              "a;;\nstate a, b; Param m=2, j=1");
    expected = table("clean.rule:m=3 0..9 0..2");
    assert_string_equal(table("'My Odd.RULE:3' 0..9 0..2"), expected);
    static const char *const saved[][2] = {
        {"sed 's/$/\\r/'", "utf-8"},
        {"tr '\\n' '\\r'", "utf-8"},
        {"sed '1s/^/\\xef\\xbb\\xbf# \\xe9\\n/'", "UTF8"},
        {"iconv -t UTF-16", "utf-16"},
        {"iconv -t UTF-16BE", "utf-16be"},
        {"sed 's/k/步/g' | LC_ALL=C iconv -f UTF-8 -t GB18030", "gb18030"}};
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        shell("cat clean.rule | %s > saved.rule", saved[i][0]);
        assert_string_equal(table(string("saved.rule:3 0..9 0..2 --encoding %s", saved[i][1])), expected);
        struct run unsaid = shell("nimber table saved.rule:3 0..9 0..2 --format values");
        CHECK(strcmp(unsaid.out, expected) == 0 || strstr(unsaid.err, "--encoding"), "%s", unsaid.err);
    }
    assert_non_null(
        strstr(shell("nimber solve 'My Odd.RULE' 1 1+./clean.rule:j=2 3 3 + clean.rule:m=4,j=1 none").out,
               "\"My Odd.RULE\" 1 1 + ./clean.rule:j=2 3 3 + clean.rule:4 none\n"));
    assert_int_equal(shell("nimber solve missing.rule 1").status, 4);
    assert_string_equal(
        shell("echo 2 1 1 1 3 | nimber solve --rule 'state n; move n-1' --batch - --length-prefixed").out,
        "second\nfirst\n");
    assert_non_null(
        strstr(shell("printf 'take 1\\n' | nimber play --rule 'state n; move n-1' 3").out, "I go to 1"));
}

TEST(a_changed_file_is_read_again) {
    OK(nimber_set(context, "files", "no"));
    const char *text = string("%s 2", write_file("changing.rule", "state n; move n-1"));
    assert_int_equal(nimber_position_read(position, text), NIMBER_BAD_INPUT);
    OK(nimber_set(context, "files", "yes"));
    nimber_position *old = nimber_position_new(context);
    OK(nimber_position_read(old, text));
    write_file("changing.rule", "state n; move 0 if n > 0");
    assert_true(first_wins(text, 0) && first_wins(text, 0));
    OK(nimber_solve(answer, old, 0));
    assert_int_equal(nimber_answer_winner(answer), NIMBER_SECOND);
    nimber_position_free(old);
}

static bool list_kayles(void *user, const uint64_t *row, nimber_options *options) {
    for (uint64_t take = 1; take <= 2; take++)
        for (uint64_t left = 0; left + take <= *row; left++)
            nimber_option(options, (uint64_t[]){left, *row - take - left}, 2);
    return *row != *(const uint64_t *)user;
}

static bool list_round(void *user, const uint64_t *at, nimber_options *options) {
    (void)user;
    nimber_option(options, (uint64_t[]){(*at + 1) % 3}, 1);
    return true;
}

TEST(a_function_defines_a_game) {
    uint64_t failing = 100;
    OK(nimber_define_game(context, "pins", 1, NULL, NIMBER_SPLITS, list_kayles, &failing));
    for (size_t row = 0; row < 60; row++)
        assert_false(first_wins(string("pins %zu + kayles %zu", row, row), 0));
    assert_false(first_wins("pins 9", NIMBER_MISERE));
    printed("pins 101");
    assert_int_equal(nimber_solve(answer, position, NIMBER_VALUE), NIMBER_SYSTEM);
    OK(nimber_define_game(context, "pins", 1, NULL, 0, list_kayles, &failing));
    printed("pins 5");
    assert_int_equal(nimber_solve(answer, position, 0), NIMBER_BAD_INPUT);
    for (unsigned flags = 0; flags <= NIMBER_LOOPY; flags += NIMBER_LOOPY) {
        OK(nimber_define_game(context, "round", 1, NULL, flags, list_round, NULL));
        printed("round 7");
        assert_int_equal(nimber_solve(answer, position, 0), flags ? NIMBER_OK : NIMBER_BAD_INPUT);
        assert_int_equal(nimber_answer_winner(answer), flags ? NIMBER_DRAW : NIMBER_UNKNOWN);
    }
}

/* Takes 1 or 2; a fault drops the first option, the last or all, or adds one. */
static bool list_fickle(void *user, const uint64_t *at, nimber_options *options) {
    uint64_t fault = *(const uint64_t *)user, most = fault == 2 ? 1 : fault == 3 ? 0 : fault == 4 ? 3 : 2;
    for (uint64_t take = 1 + (fault == 1); take <= most && take <= *at; take++)
        nimber_option(options, (uint64_t[]){*at - take}, 1);
    return true;
}

TEST(a_function_that_changes_its_options_is_refused) {
    for (uint64_t later = 0; later <= 4; later++) {
        uint64_t fault = 0;
        const nimber_move *move = NULL;
        nimber_status status;
        OK(nimber_define_game(context, "fickle", 1, NULL, 0, list_fickle, &fault));
        assert_true(first_wins("fickle 8", NIMBER_VALUE));
        fault = later;
        do status = nimber_position_next(position, &move);
        while (status == NIMBER_OK && move);
        assert_int_equal(status, fault ? NIMBER_BAD_INPUT : NIMBER_OK);
        fault = 0; /* what the caches hold is still not trusted */
        assert_int_equal(nimber_solve(answer, position, 0), status);
        assert_int_equal(nimber_position_read(position, "fickle 4"), status);
    }
}

TEST(a_function_may_name_its_numbers) {
    static const char *const faulty[] = {"", "a b", "for", "2n", "x; move 1 #"};
    const char *json;
    uint64_t failing = 100;
    for (size_t i = 0; i < COUNT_OF(faulty); i++)
        assert_int_equal(nimber_define_game(context, "pins", 1, faulty[i], 0, list_kayles, &failing),
                         NIMBER_BAD_INPUT);
    assert_int_equal(nimber_define_game(context, "pins", 1, NULL, NIMBER_MISERE, list_kayles, &failing),
                     NIMBER_BAD_INPUT);
    OK(nimber_define_game(context, "pins", 1, "row", NIMBER_SPLITS, list_kayles, &failing));
    OK(nimber_check(context, "pins", 0, "row % 3 == 0", 0, &json));
    assert_non_null(strstr(json, "\"pins 3\""));
}

TEST(or_never_passes_for_a_list_of_alternatives) {
    static const char *const refused[] = {"move n-1 or n-3",
                                          "move n-k for k in {1, 3 or 4}",
                                          "move n-k for k in {1 and 3}",
                                          "move n-k for k in {m || j}",
                                          "move n-k for k in 1..m or j",
                                          "move n-(1 or 3)",
                                          "move n-k for k in 1..5 if k == 1 or 3",
                                          "move n-k for k in 1..5 if (k == 1 || 3)",
                                          "move n-k for k in 1..5 if k == m or j",
                                          "move n-1 if n or m == 2",
                                          "move n-1 if n % 2 or 3",
                                          "move n-k for k in 1..5 if k == 1 or n/2",
                                          "move n-1 | n-2 or n-3",
                                          "move n - min(m or j)",
                                          "move n > 1 ? n-1 or n-2 : 0",
                                          "move n-1; require n != 2 and 3",
                                          "move n-1; param p = 1 or 2"};
    static const char *const accepted[] = {"move n-(m or 1)",
                                           "move n-1 if n and m % n == 0",
                                           "move n-1 if m or j",
                                           "move n-1 if 1 < 2 or n > 3",
                                           "move n - 1 - (n > 2 and n < 5)",
                                           "move n-k for k in {1, n > 2 or m > 2}"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        nimber_status status =
            nimber_define_rule(context, "rule", string("param m, j; state n; %s", refused[i]));
        CHECK(status == NIMBER_BAD_INPUT && strstr(nimber_message(context), "or gives one number"), "%s",
              refused[i]);
    }
    for (size_t i = 0; i < COUNT_OF(accepted); i++)
        OK(nimber_define_rule(context, "rule", string("param m, j; state n; %s", accepted[i])));
    assert_non_null(
        strstr(shell("nimber check bash:6 --losing 'n %% 7 == 0 or 2'").err, "or gives one number"));
}

TEST(a_misspelt_loop_is_blamed_and_not_its_variable) {
    static const char *const rules[] = {"state n; move n-k fro k in {1, 3}",
                                        "state a[]; move [x-1 fro x in a]",
                                        "state a{}; move rest, x+y fro x, y from a"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_int_equal(nimber_define_rule(context, "rule", rules[i]), NIMBER_BAD_INPUT);
        assert_int_equal(nimber_last_fault(context).column, strstr(rules[i], "fro ") - rules[i] + 1);
    }
}

RUN_TESTS(CASE(a_misspelt_loop_is_blamed_and_not_its_variable),
          CASE(or_never_passes_for_a_list_of_alternatives), CASE(each_game_agrees_with_its_rule),
          CASE(known_laws_hold), CASE(quick_loops_agree_with_plain_ones), CASE(the_examples_run),
          CASE(errors_show_their_place), CASE(a_users_name_shadows_a_built_in_one),
          CASE(faults_in_play_are_named), CASE(only_what_is_needed_is_searched),
          CASE(parameters_go_by_place_or_by_name), CASE(rules_are_read_as_people_write_them),
          CASE(a_changed_file_is_read_again), CASE(a_function_defines_a_game),
          CASE(a_function_that_changes_its_options_is_refused), CASE(a_function_may_name_its_numbers))
