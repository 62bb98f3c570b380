/* Guessed laws: true ones are proved, false ones never, and the certificates convince another solver. */
#include <jansson.h>

#include "law/law.h"

#include "games/games.h"
#include "support.h"

#include "solve/context.h"
#include "solve/notation/notation.h"

static json_t *last;

static const char *key(const char *name) {
    const char *text = json_string_value(json_object_get(last, name));
    return string("%s", text ? text : "null");
}

/* A game that has a "state" is a rule. Returns the status. */
static const char *check(const char *game, size_t heaps, const char *formula, unsigned flags) {
    const char *json;
    bool rule = strstr(game, "state");
    if (rule) OK(nimber_define_rule(context, "rule", game));
    OK(nimber_check(context, rule ? "" : game, heaps, formula, flags, &json));
    json_decref(last);
    last = json_loads(json, 0, NULL);
    return key("status");
}

static void prove(const char *game, size_t heaps, const char *formula, unsigned flags) {
    const char *path = write_file("proof.smt2", "");
    OK(nimber_set(context, "files", "yes"));
    OK(nimber_set(context, "time", "600"));
    OK(nimber_set(context, "certificate", path));
    CHECK(strcmp(check(game, heaps, formula, flags), "proved") == 0, "%s: %s %s", game, key("counterexample"),
          key("message"));
    OK(nimber_set(context, "certificate", ""));
    struct run run =
        shell("cvc5 --tlimit 30000 proof.smt2 | uniq -c | xargs; grep -c '^(check-sat)' proof.smt2");
    long asked = strtol(strchr(run.out, '\n'), NULL, 10);
    CHECK(asked >= 2 && strcmp(run.out, string("%ld unsat\n%ld\n", asked, asked)) == 0, "%s: %s%s", game,
          run.out, run.err);
}

TEST(known_laws_reach_their_status) {
    struct rows rows = read_rows("laws.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        if (strcmp(row->at[3], "proved") == 0) prove(row->at[1], 0, row->at[2], 0);
        OK(nimber_set(context, "time", "1"));
        if (strcmp(row->at[3], "checked") == 0)
            CHECK(strcmp(check(row->at[1], 0, row->at[2], 0), "refuted") != 0, "%s", row->at[0]);
    }
}

TEST(values_misere_play_and_built_in_games) {
    prove("state n; move n-k for k in 1..5", 0, "n % 6", NIMBER_VALUE);
    prove("state n; move n-k for k in 1..5", 0, "n % 6 == 1", NIMBER_MISERE);
    prove("state n; move none if n == 1; move n-2", 0, "n % 4 == 1 or n % 4 == 2", NIMBER_MISERE);
    prove("param top; state p; move p+k for k in 1..2 if p < top", 0, "p >= top or (top - p) % 3 == 0", 0);
    prove("state a b; move 0, k for k in 0..9*b if a; move a, b-1", 0, "a == 0 and b % 2 == 0", 0);
    prove("state n; move n+1 if n <= 100", 0, "n > 100 or n % 2 == 1", 0);
    prove("param top = 10**9; state n; move n+1 if n < top", 0, "n >= top or n % 2 == 0", 0);
    prove("state n; require n >= 10**19; move n-1", 0, "n % 2 == 0", 0);

    prove("nim", 0, "n", NIMBER_VALUE);
    prove("nim", 2, "a xor b == 0", 0);
    prove("nim", 2, "max(a, b) <= 1 ? a + b == 1 : a == b", NIMBER_MISERE);
    prove("bash:3", 2, "a % 4 xor b % 4", NIMBER_VALUE);
    prove("range:2,5", 0, "n % (a+b) / a", NIMBER_VALUE);
    prove("auction:100,7", 0, "n >= target or (target - n) % 8 == 0", 0);
    prove("subtract:1,3,4", 0, "n % 7 == 0 or n % 7 == 2", 0);
    prove("kayles", 0, "n == 0", 0);
    prove("lasker", 0, "n == 0 ? 0 : n % 4 == 3 ? n + 1 : n % 4 == 0 ? n - 1 : n", NIMBER_VALUE);
}

TEST(counterexamples_are_the_smallest) {
    OK(nimber_set(context, "time", "600"));
    assert_string_equal(check("range", 0, "n % (a+b) == 0", 0), "refuted");
    assert_string_equal(key("counterexample"), "range:2,2 1");
    assert_string_equal(key("winner"), "second");
    assert_string_equal(check("range", 2, "c == d", 0), "refuted");
    check("state n; move n-k for k in {1, 3, 4}", 0, "n % 2 == 0", 0);
    assert_string_equal(string("%s, %s", key("counterexample"), key("to")), "rule 4, rule 0");
    check("nim", 2, "a + b", NIMBER_VALUE);
    assert_string_equal(string("%s, %s, %s", key("counterexample"), key("claimed"), key("grundy")),
                        "nim 1 1, 2, 0");
}

#define SHARE_OUT "state a b; move k, j for x in {a, b} for k in 1..x-1 for j in 1..x-k"
#define LEVEL "state a b; move a-k, b+k for k in 1..a-b-1; move a+k, b-k for k in 1..b-a-1"

/* No weighted sum falls in these. Automata cannot read an unset modulus, so with one z3 must do the same. */
TEST(play_may_end_by_the_largest_heap_or_by_the_spread) {
    static const char *const cases[][2] = {{SHARE_OUT, "max(a, b) <= 1"}, {LEVEL, "abs(a - b) <= 1"}};
    OK(nimber_set(context, "time", "60"));
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *rule = string(i % 2 ? "param m; %s" : "%s", cases[i / 2][0]),
                   *law = string(i % 2 ? "%s and a %% (m + 1) <= m" : "%s", cases[i / 2][1]);
        assert_string_equal(check(rule, 0, law, 0), "proved");
        assert_non_null(strstr(key("message"), i % 2 ? "z3" : "automata"));
        assert_string_equal(check(rule, 0, string("(%s) or (a == 10**9 and b == 7)", law), 0), "refuted");
        assert_non_null(strstr(key(i % 2 ? "message" : "counterexample"), " 1000000000 7"));
    }
    OK(nimber_set(context, "time", "4"));
    assert_string_equal(
        check(LEVEL "; move b, a if a + b == 10**9", 0, "abs(a - b) <= 1 and a + b != 10**9", 0), "checked");
}

TEST(what_fails_beyond_search_is_not_proved) {
    check("state n; move n-1; move n-2 if n == 10**9", 0, "n % 2 == 0", 0);
    assert_string_equal(string("%s, %s, %s", key("counterexample"), key("winner"), key("to")),
                        "rule 1000000000, first, rule 999999998");
    check("state n; move n-1 if n != 10**30 + 1", 0, "n % 2 == 0", 0);
    assert_string_equal(string("%s, %s", key("counterexample"), key("winner")),
                        "rule 1000000000000000000000000000001, second");
    check("state n; move n-k for k in 1..10**19", 0, "n == 0", 0);
    assert_string_equal(key("counterexample"), "rule 10000000000000000001");
    check("subtract:1,3", 0, "n % 2 == 0 and n < 10**12", 0);
    assert_string_equal(key("counterexample"), "subtract:1,3 1000000000000");
    OK(nimber_set(context, "time", "6"));
    /* Each of these meets the obligations on moves, and play in it need not end. */
    static const char *const endless[] = {"state n; move n-1; move n+1 if n > 10**9",
                                          "state n; move n-1 if n != 10**9; move n+1 if n == 10**9"};
    for (size_t i = 0; i < COUNT_OF(endless); i++) {
        assert_string_equal(check(endless[i], 0, "n % 2 == 0", 0), "checked");
        assert_non_null(strstr(key("message"), "always ends"));
    }
    assert_string_equal(check("nim", 0, "n == 0 * (1 / (n - 10**9))", 0), "checked");
}

/* A mutation hides beyond search, and so must be caught by the prover. */
TEST(mutated_laws_are_refuted) {
    struct rows rows = read_rows("laws.tsv");
    OK(nimber_set(context, "time", "600"));
    for (const struct list *row = rows.at; row < rows.at + 12; row++) {
        if (strcmp(row->at[3], "proved") != 0) continue;
        char name = row->at[1][strlen("state ")];
        const char *where = string("%c == %zu", name, 1000000000 + random_below(1000));
        const char *formula = string("(%s) ? not (%s) : (%s)", where, row->at[2], row->at[2]);
        CHECK(strcmp(check(row->at[1], 0, formula, 0), "refuted") == 0, "%s: %s", formula, key("message"));
    }
}

/* One sign or digit is changed. Where the result is proved, the solver must find it the same as the law. */
TEST(a_mutated_law_is_refuted_or_equivalent) {
    static const char *const swaps[][2] = {{"==", "!="}, {"==", "<="},   {"==", ">="},   {">=", "> "},
                                           {"<=", "< "}, {"and", " or"}, {" or", "and"}, {"+", "-"},
                                           {"-", "+"},   {"0", "1"},     {"1", "2"},     {"2", "4"},
                                           {"3", "6"},   {"5", "4"},     {"6", "5"},     {"% ", "/ "}};
    struct rows rows = read_rows("laws.tsv");
    size_t refuted = 0, equivalent = 0;
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++)
        for (size_t round = 0; round < 60 && strcmp(row->at[3], "proved") == 0; round++) {
            const char *const *swap = swaps[random_below(COUNT_OF(swaps))], *json;
            char *formula = string("%s", row->at[2]),
                 *at = strstr(formula + random_below(strlen(formula)), swap[0]);
            if (!at) continue;
            for (const char *c = swap[1]; *c; c++) *at++ = *c;
            OK(nimber_define_rule(context, "rule", row->at[1]));
            if (nimber_check(context, "", 0, formula, 0, &json) == NIMBER_BAD_INPUT) continue;
            refuted += strstr(json, "\"status\":\"refuted\"") != NULL;
            if (strstr(json, "\"status\":\"refuted\"")) continue;
            /* With no moves every position loses, so this says that the two agree. */
            const char *bare =
                string("%.*s; move none if 0", (int)(strstr(row->at[1], "; move") - row->at[1]), row->at[1]);
            prove(bare, 0, string("(not (%s)) == (not (%s))", formula, row->at[2]), 0);
            equivalent++;
        }
    CHECK(refuted > 50 && equivalent > 0, "%zu and %zu", refuted, equivalent);
}

/* The proofs by cases and by the period catch a flaw far out too. */
TEST(flaws_show_in_each_way_of_proving) {
    static const char *const cases[][3] = {
        {"state a b; move a-k, b for k in 1..5; move a, b-k for k in 1..6", "a % 6 == b % 7",
         "a == 10**9 + 3 and b == 5"},
        {"state n; move n-k for k in 48..94", "n % 142 <= 47", "n == 10**7"},
        {"state n; move n-k for k in 48..94; move n-1 if n == 142 * 10**12 + 1", "n % 142 <= 47", "0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(strcmp(check(cases[i][0], 0, string("(%s) != (%s)", cases[i][1], cases[i][2]), 0), "refuted") ==
                  0,
              "%s: %s", cases[i][0], key("message"));
}

/* Equal sides leave the law true. The remainders and quotients are negative only beyond search. */
TEST(division_rounds_down_in_the_prover) {
    static const char *const identities[] = {
        "m / 7 * 7 + m % 7 == m and 0 <= m % 7", "m / -7 * -7 + m % -7 == m and -7 < m % -7 <= 0",
        "m >> 2 == m / 4 and m & 3 == m % 4 and m << 1 == 2*m",
        "(m or 5) == (m ? m : 5) and (m and 5) == 5 * (m != 0)", "abs(m) == max(m, -m) == -min(-m, m, m)"};
    for (size_t i = 0; i < COUNT_OF(identities); i++) {
        const char *formula = "n == 0 or not (";
        for (const char *c = identities[i]; *c; c++)
            formula = string("%s%s", formula,
                             *c == 'm' && c[1] != 'a' && c[1] != 'i' ? "(1000 - n)" : string("%c", *c));
        prove("nim", 0, string("%s)", formula), 0);
    }
}

/* Checks a law with a script in the place of z3. The real one is $Z3. */
static struct run with_z3(const char *script, const char *arguments) {
    shell("mkdir -p fake");
    write_file("fake/z3", string("#!/bin/sh\n%s\n", script));
    return shell("chmod +x fake/z3; Z3=$(command -v z3) PATH=$PWD/fake:$PATH nimber check %s --json",
                 arguments);
}

/* Its modulus is too large for an automaton. */
#define FOR_Z3 "--rule 'state n; move n-999999' --losing 'n % 1999998 < 999999'"

TEST(a_built_in_games_period_proves_a_large_modulus) {
    assert_non_null(strstr(shell("nimber check bash:99999 --losing 'n %% 10**5 == 0'").out, "Proved"));
}

TEST(without_z3_a_law_is_only_checked) {
    struct run run = shell("program=$(command -v nimber); PATH=/nowhere $program check %s "
                           "--time 1 --certificate unwritten; test ! -e unwritten",
                           FOR_Z3);
    CHECK(run.status == 0 && strstr(run.out, "z3 is not installed"), "%s", run.out);
    static const char *const fakes[] = {"echo unknown", "echo '(error \"no\")'; echo unsat", "exit 1",
                                        "exec sleep 60", "echo sat"};
    for (size_t i = 0; i < COUNT_OF(fakes); i++) {
        run =
            with_z3(string("cat >/dev/null; echo '(:version \"4.8.12\")'; %s", fakes[i]), FOR_Z3 " --time 1");
        CHECK(run.status == 0 && strstr(run.out, "\"checked\""), "%s: %s", fakes[i], run.out);
    }
    run = with_z3("cat >/dev/null; echo '(:version \"4.8.9\")'; echo unsat", FOR_Z3 " --time 20");
    CHECK(strstr(run.out, "\"checked\"") && strstr(run.out, "older than"), "%s", run.out);
}

TEST(z3_may_warn_and_be_unsure) {
    static const char *const fakes[] = {
        "echo WARNING: a remark >&2; $Z3 \"$@\" | sed 's/$/\\r/'",
        "cat >asked; if test ! -e unsure && test $(cat turns 2>/dev/null | wc -l) = 2; then : >unsure; "
        "echo '(:version \"4.8.12\")'; echo unknown; else $Z3 \"$@\" <asked; fi; echo >>turns"};
    for (size_t i = 0; i < COUNT_OF(fakes); i++) {
        struct run run = with_z3(fakes[i], FOR_Z3);
        CHECK(strstr(run.out, "\"proved\""), "%s: %s", fakes[i], run.out);
    }
    assert_int_equal(shell("test -e unsure").status, 0);
}

/* Every other way is made to fail, so that each one that is allowed gets asked. */
TEST(z3s_older_engine_gets_only_linear_questions) {
    static const char unsure[] =
        "cat >asked; echo \"$@\" >arguments; echo >>turns; grep arith.solver asked >>engines; "
        "if test $(wc -l <turns) -le 2; then $Z3 \"$@\" <asked; "
        "else echo '(:version \"4.8.12\")'; echo unknown; fi";
    shell("rm -f turns engines");
    with_z3(unsure, "bash --losing 'n % (m+1) == 0' --time 20");
    assert_string_equal(shell("test $(wc -l <turns) -gt 2 && cat engines && echo").out, "\n");
    shell("rm -f turns engines");
    with_z3(unsure, FOR_Z3 " --time 20 --memory 100M");
    assert_non_null(strstr(shell("cat engines").out, "arith.solver 2"));
    assert_in_range(strtoul(strstr(shell("cat arguments").out, "-memory:") + strlen("-memory:"), NULL, 10),
                    24, 76);
    assert_non_null(strstr(with_z3("exit 1", FOR_Z3 " --time 1 --memory 20M").out, "z3 needs"));
}

TEST(bad_requests_are_named) {
    static const char *const cases[][2] = {
        {"nim --losing 'a == b'", "the names here are n"},
        {"nim", "--losing"},
        {"nim --losing '1/n'", "division by zero in the formula, at the position nim 0"},
        {"cram --losing 1", "numbers"},
        {"wythoff --heaps 3 --losing 1", "2 at a time"},
        {"nim --grundy n --misere", "no values"},
        {"nim 3 --losing 1", "no position"},
        {"range:3,2 --losing 1", ""},
        {"nim --heaps x --losing 1", "--heaps"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber check %s", cases[i][0]);
        CHECK(run.status == 2 && strstr(run.err, cases[i][1]), "%s: %s", cases[i][0], run.err);
    }
    assert_int_equal(shell("nimber check nim --losing 'n == 1'").status, 1);
    json_decref(last);
}

struct option_list {
    struct sink sink;
    struct list texts;
};

static bool collect(struct sink *sink, const num *at, size_t count) {
    const char *text = "";
    for (size_t i = 0; i < count; i++) text = string("%s %llu", text, (unsigned long long)at[i].bits);
    if (!list_has(((struct option_list *)sink)->texts, text))
        list_add(&((struct option_list *)sink)->texts, text);
    return true;
}

static void compare_with_rule(const struct game_type *type, const char *game) {
    struct subject subject = {.engine = &context->engine};
    subject.type = read_game_family(subject.engine, game, &subject.slots);
    subject_name(&subject, (struct heaps){type->width ? 2 * type->width : 2, false});
    struct source *source = source_new(subject.engine, type, "twin");
    source->data = (void *)subject_rule(&subject);
    source->type.rules.open = NULL;
    for (num *at = subject_first(&subject); subject_total(&subject, at) < 11; subject_next(&subject, at)) {
        size_t mark = strings_mark();
        struct part term, state = {game_open(subject.engine, &source->type, at, subject.params, NULL),
                                   subject.numbers, at + subject.params};
        bool exists = subject_position(&subject, at, &term);
        assert_int_equal(rule_admits(state), exists);
        struct option_list ruled = {{collect, .work_limit = UINT64_MAX}, {0}}, own = ruled;
        struct position whole = {&term, 1};
        if (exists) rule_list(state, &ruled.sink);
        for (struct place place = {0}; exists && place_next(whole, &place);)
            for (struct move move = {0}; type->rules.next(place.part, &move);)
                collect(&own.sink, position_after(whole, &place, part_after(place.part, move)).terms->at,
                        term.count);
        CHECK(own.texts.count == ruled.texts.count, "%s", term_brief(term));
        for (size_t i = 0; i < own.texts.count; i++)
            CHECK(list_has(ruled.texts, own.texts.at[i]), "%s", term_brief(term));
        forget_strings(mark);
    }
}

static size_t compare_all(void) {
    size_t games = 0;
    for (const struct game_type *const *type = game_types; *type; type++) {
        if ((*type)->theory.as_rule) compare_with_rule(*type, (*type)->name);
        for (size_t i = 0; (*type)->theory.as_rule && i < (*type)->param_count; i++) {
            const struct param *param = &(*type)->params[i];
            if (param->kind == PARAM_CHOICE)
                compare_with_rule(*type, string("%s:%s=%s", (*type)->name, param->name, param->choices[1]));
        }
        games += (*type)->theory.as_rule != NULL;
    }
    return games;
}

TEST(each_rule_for_the_prover_is_its_game) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) fail_msg("%s", nimber_message(context));
    assert_true(compare_all() >= 5);
    attempt_end(&attempt);
}

TEST(a_counterexample_is_first_sought_in_games_that_can_be_played) {
    const char *json;
    OK(nimber_define_rule(context, "rule", "param m; state n; move n-k for k in 1..m"));
    OK(nimber_check(context, "", 0, "n % m == 0", 0, &json));
    assert_string_equal(json_field(json, "counterexample"), "rule:1 1");
    OK(nimber_check(context, "", 0, "m > 0 and n % (m + 1) == 0", 0, &json));
    assert_string_equal(json_field(json, "counterexample"), "rule:0 0");
}

RUN_TESTS(CASE(a_counterexample_is_first_sought_in_games_that_can_be_played),
          CASE(known_laws_reach_their_status), CASE(values_misere_play_and_built_in_games),
          CASE(counterexamples_are_the_smallest), CASE(what_fails_beyond_search_is_not_proved),
          CASE(play_may_end_by_the_largest_heap_or_by_the_spread), CASE(mutated_laws_are_refuted),
          CASE(a_mutated_law_is_refuted_or_equivalent), CASE(flaws_show_in_each_way_of_proving),
          CASE(division_rounds_down_in_the_prover), CASE(a_built_in_games_period_proves_a_large_modulus),
          CASE(without_z3_a_law_is_only_checked), CASE(z3_may_warn_and_be_unsure),
          CASE(z3s_older_engine_gets_only_linear_questions), CASE(bad_requests_are_named),
          CASE(each_rule_for_the_prover_is_its_game))
