/* Laws by automata: they are found from the rule alone, they answer at any size, a checker that shares no
 * code with the prover accepts their certificates, and no false one is proved. */
#include <jansson.h>

#include "automata/logic.h"
#include "law/automatic/automatic.h"
#include "law/by_law.h"
#include "solve/context.h"
#include "support.h"

enum { GAME, RULE, PLAY, NUMERATION, STATES, LOSES_AT, WINS_AT, LOSING_COUNT };

static unsigned play_of(const struct list *row) {
    return strcmp(row->at[PLAY], "misere") == 0 ? NIMBER_MISERE : 0;
}
static bool is_automatic(const struct list *row) { return strcmp(row->at[STATES], "-") != 0; }

static const char *verdicts(const char *edit) {
    struct run run = shell("sed '%s' proof | python3 -B %s | sort -u", edit, source_path("tests/walnut.py"));
    CHECK(!*run.err, "%s", run.err);
    return run.out;
}

static const char *with_commas(const char *numbers) {
    char *listed = string("%s", numbers);
    for (char *space; (space = strchr(listed, ' '));) *space = ',';
    return listed;
}

static void run_emitted(const struct list *row, const char *json) {
    const char *loses = with_commas(row->at[LOSES_AT]), *wins = with_commas(row->at[WINS_AT]);
    write_file("law.py", string("%s\nprint(int(losing(%s)), int(losing(%s)))\n", json_field(json, "python"),
                                loses, wins));
    assert_string_equal(shell("python3 law.py").out, "1 0\n");
    if (!strstr(json_field(json, "c"), "2^63 - 1")) return;
    write_file("law.c", string("%s\nint main(void) { return !losing(%s) || losing(%s); }\n",
                               json_field(json, "c"), loses, wins));
    struct run run = shell("cc -std=c17 -Wall -Wextra -Werror -ftrapv law.c -o law && ./law");
    CHECK(run.status == 0, "%s: %s", row->at[GAME], run.err);
}

TEST(each_is_proved_with_a_certificate) {
    struct rows rows = read_rows("automata.tsv");
    OK(nimber_set(context, "files", "yes"));
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        const char *json;
        OK(nimber_set(context, "time", is_automatic(row) ? "60" : "1"));
        OK(nimber_set(context, "certificate", write_file("proof", "")));
        OK(nimber_define_rule(context, "rule", row->at[RULE]));
        nimber_discover(context, "", 0, play_of(row), &json);
        json = string("%s", json);
        CHECK((strcmp(json_field(json, "status"), "proved") == 0) == is_automatic(row), "%s: %s",
              row->at[GAME], json_field(json, "message"));
        if (!is_automatic(row)) continue;
        bool drawn = !strstr(json_field(json, "message"), "with z3"); /* which is the quicker for some */
        CHECK(!drawn || strstr(json, string("{\"numeration\":\"%s\",\"states\":\"%s\"", row->at[NUMERATION],
                                            row->at[STATES])),
              "%s", row->at[GAME]);
        run_emitted(row, json);
        assert_true(!drawn || strstr(json_field(json, "dot"), "doublecircle"));
        if (shell("grep -q '^eval' proof").status) {
            assert_string_equal(shell("cvc5 --lang smt2 --tlimit 60000 proof | sort -u").out, "unsat\n");
            continue;
        }
        CHECK(strcmp(verdicts(""), "TRUE\n") == 0, "%s", row->at[GAME]);
        if (strcmp(row->at[GAME], "fibonacci-nim") == 0)
            assert_non_null(strstr(verdicts("s/^#| 0 1$/#| 0 0/"), "FALSE"));
    }
    OK(nimber_set(context, "certificate", ""));
}

/* The law with its verdict changed at one position. */
static struct proof flipped_proof(struct law law, const char *numbers) {
    struct env *env = &context->env;
    struct workshop shop = {env, law.automaton->numeration, MANY_STATES};
    logic point = &truth;
    FOR_EACH_TRACK (variable, law.automaton->tracks)
        point = logic_and(env, point,
                          logic_equal(env, linear_variable(variable),
                                      linear_number(NUM(strtoull(numbers, (char **)&numbers, 10)))));
    law = automaton_law(law.subject, dfa_join(&shop, law.automaton, JUST_ONE, decide(&shop, point)));
    return automata_prove(&law, MANY_STATES, 60 * ONE_SECOND);
}

/* A formula is flipped as a user could; an automaton with no formula, from within. */
static void refute_flipped(const struct list *row) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) fail_msg("%s", nimber_message(context));
    struct law law =
        laws_of(game_by_law(position->handle.position.terms->game, play_of(row), NIMBER_BY_PROOF))->losing;
    const char *numbers = row->at[strlen(row->at[GAME]) % 2 ? LOSES_AT : WINS_AT], *there = "0 == 0",
               *text = string("%s", law_text(law)), *json;
    for (const char *const *name = law.subject->names, *at = numbers; *at; name++)
        there = string("%s and %s == %llu", there, *name, strtoull(at, (char **)&at, 10));
    if (!law.formula) assert_int_equal(flipped_proof(law, numbers).result, PROOF_BREAKS);
    attempt_end(&attempt);
    if (!law.formula) return;
    OK(nimber_check(context, "", 0, string("(%s) ? not (%s) : (%s)", there, text, text), play_of(row),
                    &json));
    assert_string_equal(json_field(json, "counterexample"), string("rule %s", numbers));
}

TEST(each_answers_counts_and_is_refuted_if_flipped) {
    struct rows rows = read_rows("automata.tsv");
    OK(nimber_set(context, "time", "300"));
    for (const struct list *row = rows.at; row < rows.at + rows.count && is_automatic(row); row++) {
        const char *json, *ranges = "rule 0..1e18";
        const nimber_move *move;
        OK(nimber_define_rule(context, "rule", row->at[RULE]));
        for (const char *at = row->at[LOSES_AT]; (at = strchr(at + 1, ' '));)
            ranges = string("%s 0..1e18", ranges);
        OK(nimber_count(context, ranges, NULL, play_of(row), &json));
        assert_string_equal(json_field(json, "losing_count"), row->at[LOSING_COUNT]);
        CHECK(!first_wins(row->at[LOSES_AT], play_of(row)) && first_wins(row->at[WINS_AT], play_of(row)),
              "%s", row->at[GAME]);
        assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_PROOF);
        OK(nimber_answer_move(answer, &move));
        assert_false(first_wins(string("%s", move_text(move, NIMBER_MOVE_TO)), play_of(row)));
        refute_flipped(row);
    }
}

#define WYTHOFF                                                                                              \
    "--rule 'state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-k for k in "       \
    "1..min(a, b)'"
#define GOLDEN "min(a, b) == (abs(a - b) + isqrt(5*(a - b)**2)) / 2"

TEST(a_users_formula_is_proved_without_z3) {
    static const char *const cases[][2] = {
        {"nim --heaps 3 --losing 'a xor b xor c == 0'", "Proved"},
        {"nim --heaps 3 --grundy 'a xor b xor c'", "Proved"},
        {"wythoff --losing '" GOLDEN "'", "Proved"},
        {"--rule 'state n; move n-2**k for k in 0..n' --grundy 'n % 3'", "Proved"},
        {"--rule 'state n; move n-k for k in 1..n if k & (k-1) == 0' --losing 'n % 3 == 0'", "Proved"},
        {"wythoff --losing '(" GOLDEN ") != (a == 10**15 and b == 7)'",
         "Refuted by wythoff 1000000000000000 7\n"},
        {"nim --heaps 3 --grundy '(a xor b xor c) + (a == 10**20)'",
         "Refuted by nim 100000000000000000000 0 0\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("program=$(command -v nimber); PATH=/nowhere $program check %s", cases[i][0]);
        CHECK(strncmp(run.out, cases[i][1], strlen(cases[i][1])) == 0, "%s: %s%s", cases[i][0], run.out,
              run.err);
    }
}

TEST(tables_samples_and_play_go_by_an_automaton) {
    static const char *const requests[] = {"table %s 10^50..10^50+9 0..10^51 --only-losing",
                                           "table %s 0..10^18 0..10^18 --summary --misere",
                                           "solve %s 10^300 11*10^299 --count --misere | grep Count"};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct run own = shell("nimber %s", string(requests[i], WYTHOFF)),
                   built_in = shell("nimber %s", string(requests[i], "wythoff"));
        CHECK(*own.out && strcmp(own.out, built_in.out) == 0, "%s: %s%s", requests[i], own.out, own.err);
    }
    assert_string_equal(shell("nimber sample " WYTHOFF
                              " 1e17..1e18 1e17..1e18 | nimber solve wythoff --batch - | grep -c second")
                            .out,
                        "10\n");
    assert_non_null(
        strstr(shell("echo to 10^18 7 | nimber play " WYTHOFF " 10^18 10^17").out, "I go to 4 7."));
}

static const char *proved(const char *arguments) {
    const char *json = shell("nimber discover %s --json", arguments).out;
    CHECK(strcmp(json_field(json, "status"), "proved") == 0, "%s: %s", arguments,
          json_field(json, "message"));
    return json;
}

#define BASH "--rule 'param m; state n; move n-k for k in 1..m'"
#define RANGE "--rule 'param a b; require 1 <= a <= b; state n; move n-k for k in a..b'"
#define NIM_LIST "--rule 'state a{}; move rest, x-k for x from a for k in 1..x'"
#define CAPPED "--rule 'param m; state a[]; move a[:i], a[i]-k, a[i+1:] for i in 0..len(a)-1 for k in 1..m'"

TEST(the_classics_are_proved_from_their_rules) {
    static const char *const cases[][2] = {
        {BASH, "n % (m + 1) == 0"},
        {BASH " --misere", "n % (m + 1) == 1"},
        {RANGE, "n % (a + b) < a"},
        {RANGE " --misere", "n % (a + b) >= a and n % (a + b) < 2*a"},
        {NIM_LIST, "xor(a) == 0"},
        {NIM_LIST " --misere", "max(0, a) <= 1 ? xor(a) == 1 : xor(a) == 0"},
        {CAPPED, "xor(x % (m + 1) for x in a) == 0"},
        {"--rule 'state a b c; require c < 6; move a-k, b, c for k in 1..26; move a, b-k, c for k in 1..26; "
         "move a, b, c-k for k in 1..c'",
         "a % 27 xor b % 27 xor c == 0"},
        {WYTHOFF, GOLDEN}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(json_field(proved(cases[i][0]), "losing"), cases[i][1]);
}

/* Fraenkel (1998): the n-th losing pair is the least number not yet used, and twice that plus n. */
TEST(a_wythoff_game_with_unequal_takes_is_proved_in_its_own_numeration) {
    const char *json =
        proved("--rule 'state a b; move a-k, b for k in 1..a; move a, b-k for k in 1..b; move a-k, b-j for k "
               "in 1..a for j in 1..b if k <= 2*j and j <= 2*k' --certificate proof");
    assert_non_null(strstr(json, "Fraenkel 1,3,8,22"));
    assert_string_equal(verdicts(""), "TRUE\n");
    write_file("law.py",
               string("%s\nprint([(a, b) for a in range(8) for b in range(a, 30) if losing(a, b)])\n",
                      json_field(json, "python")));
    assert_string_equal(shell("python3 law.py").out, "[(0, 0), (1, 3), (2, 6), (4, 11), (5, 14), (7, 19)]\n");
}

TEST(a_game_that_divides_by_nine_is_proved_in_that_base) {
    assert_non_null(strstr(
        proved("--rule 'state n; move n-k for k in 1..7; move n/9 if n and n % 9 == 0' --certificate proof"),
        "base 9"));
    assert_string_equal(verdicts(""), "TRUE\n");
}

TEST(slices_give_laws_of_bounded_heaps_and_of_residues) {
    const char *json = proved("--rule 'state a b c; require c <= 3; move a-k, b, c for k in 1..6; move a, "
                              "b-k, c for k in 1..4; move a-1, b, c-1; move a, b, c-k for k in 1..c'");
    assert_string_not_equal(json_field(json, "losing"), "null");
    json = proved("--rule 'state a b; move a-k, b-j for k in {0, 1, 2} for j in {0, 1, 2} if k + j if k <= a "
                  "% 3 + 1 and j <= b % 3 and k * j != 4'");
    assert_string_equal(json_field(json, "grundy_status"), "proved");
}

TEST(lists_are_proved_by_folding) {
    static const char *const laws[] = {"max(a) <= 1 ? sum(a) % 2 == 1 : xor(a) == 0",
                                       "xor(a) == all(x < 2 for x in a)",
                                       "count(x > 1 for x in a) ? not xor(a) : count(a) % 2"};
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        struct run run =
            shell("nimber check nim --heaps any --misere --losing '%s' --certificate proof", laws[i]);
        CHECK(strstr(run.out, "Proved") && strcmp(verdicts(""), "TRUE\n") == 0, "%s: %s", laws[i], run.out);
    }
    static const char *const wrong[] = {
        "--losing 'xor(a) == 0 or max(a) == 10**9'", "--losing 'xor(a) == 0 and max(a) != 10**9'",
        "--grundy 'xor(x + (x == 10**9) for x in a)'", "--losing 'xor(a) == 0 and count(a) != 30'"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        struct run run = shell("nimber check nim --heaps any %s --time %d", wrong[i], i % 2 ? 1 : 60);
        CHECK(strstr(run.out, i % 2 ? "Not proved" : "Refuted"), "%s: %s", wrong[i], run.out);
    }
}

/* In each, a move looks at another heap, or does more than change one. */
TEST(what_is_no_plain_sum_is_not_proved_as_one) {
    static const char *const rules[] = {
        "state a{}; move rest, x-k for x from a for k in 1..x if len(a) < 40",
        "state a{}; move rest, x-k for x from a for k in 1..x if max(0, rest) < 10**6",
        "state a[]; move a[:i], a[i]-k, a[i+1:] for i in 0..len(a)-1 for k in 1..a[i] if i < 40",
        ("state a[]; require sum(a) != 10**6; move a[:i], a[i]-k, a[i+1:] for i in 0..len(a)-1 for k in "
         "1..a[i]")};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        assert_non_null(
            strstr(shell("nimber check --rule '%s' --grundy 'xor(a)' --time 1", rules[i]).out, "Not proved"));
    assert_string_not_equal(
        json_field(shell("nimber discover --rule 'state a b; require a + b != 10**6; move a-k, b for k in "
                         "1..a; move a, b-k for k in 1..b' --time 2 --json")
                       .out,
                   "grundy_status"),
        "proved");
}

TEST(a_proved_sum_gives_moves_on_many_heaps) {
    OK(nimber_define_rule(context, "rule",
                          "state a{}; move rest, x-k for x from a for k in {1, 3, 4} if k < x; move rest for "
                          "x from a if x == 1 or x == 3 or x == 4"));
    for (size_t round = 0; round < 40; round++) {
        const char *heaps = "";
        const nimber_move *move;
        unsigned flags = round % 2 ? NIMBER_MISERE : 0;
        for (size_t i = 0; i < 3 + round % 5; i++) heaps = string("%s 10^18+%zu", heaps, random_below(7));
        bool wins = first_wins(string("subtract:1,3,4%s", heaps), flags);
        CHECK(first_wins(string("rule%s", heaps), flags) == wins, "%s", heaps);
        OK(nimber_answer_move(answer, &move));
        if (wins)
            assert_false(
                first_wins(string("subtract:1,3,4%s", strchr(move_text(move, NIMBER_MOVE_TO), ' ')), flags));
    }
}

RUN_TESTS(CASE(each_is_proved_with_a_certificate), CASE(each_answers_counts_and_is_refuted_if_flipped),
          CASE(a_users_formula_is_proved_without_z3), CASE(tables_samples_and_play_go_by_an_automaton),
          CASE(the_classics_are_proved_from_their_rules),
          CASE(a_wythoff_game_with_unequal_takes_is_proved_in_its_own_numeration),
          CASE(a_game_that_divides_by_nine_is_proved_in_that_base),
          CASE(slices_give_laws_of_bounded_heaps_and_of_residues), CASE(lists_are_proved_by_folding),
          CASE(what_is_no_plain_sum_is_not_proved_as_one), CASE(a_proved_sum_gives_moves_on_many_heaps))
