/* Discovery: the laws that it finds are true, as is the code that it emits, and it claims none where there is
 * none. */
#include <jansson.h>

#include "rule/parser.h"
#include "rule/print.h"
#include "solve/context.h"
#include "support.h"

static json_t *last;

static const char *key(const char *name) {
    const char *text = json_string_value(json_object_get(last, name));
    return string("%s", text ? text : "null");
}

/* A game that has a "state" is a rule. Returns the status. */
static const char *discover(const char *game, size_t heaps, unsigned flags) {
    const char *json;
    bool rule = strstr(game, "state");
    if (rule) OK(nimber_define_rule(context, "rule", game));
    nimber_status status = nimber_discover(context, rule ? "" : game, heaps, flags, &json);
    CHECK(json, "%s: %s", game, nimber_message(context));
    json_decref(last);
    last = json_loads(json, 0, NULL);
    assert_int_equal(status, strcmp(key("status"), "none") ? NIMBER_OK : NIMBER_NO_THEORY);
    return key("status");
}

static const char harness[] =
    "import csv, ctypes, re, sys, law\n"
    "built = ctypes.CDLL('./built.so')\n"
    "def both(name, at):\n"
    "    function = getattr(built, name, None)\n"
    "    if not function and name == 'grundy' and 'def _g(' in open('law.py').read(): return "
    "law.grundy(*at)\n"
    "    function.restype = ctypes.c_longlong if name == 'grundy' else ctypes.c_int\n"
    "    value = getattr(law, name)(*at)\n"
    "    assert function(*map(ctypes.c_longlong, at)) == value, (name, at)\n"
    "    return value\n"
    "rows = list(csv.reader(sys.stdin))[1:]\n"
    "for *at, value in rows:\n"
    "    at = list(map(int, at))\n"
    "    assert both('losing', at) == (value in ('0', 'L')), at\n"
    "    assert not hasattr(law, 'grundy') or both('grundy', at) == int(value), at\n"
    "for bound, name in re.findall(r'from 0 to (.*)\\. \\*/\\n.* (\\w+)\\(', open('law.c').read()):\n"
    "    top = eval(bound.replace('^', '**'))\n"
    "    for mask in range(2**len(at)):\n"
    "        both(name, [top if mask >> i & 1 else 3 for i in range(len(at))])\n"
    "print(len(rows))\n";

/* Both languages agree with the table, and with each other at the bound that the C code states. */
static void run_emitted(const char *rule, const char *option) {
    size_t count = 1;
    for (const char *at = key("variables"); *at; at++) count += *at == ' ';
    write_file("law.c", key("c"));
    write_file("law.py", key("python"));
    write_file("harness.py", harness);
    write_file("game.rule", rule);
    struct run run = shell("cc -std=c17 -Wall -Wextra -Werror -ftrapv -shared -fPIC law.c -o built.so && "
                           "nimber table game.rule %s --format csv %s | python3 -B harness.py",
                           count == 1   ? "0..3000"
                           : count == 2 ? "0..70 0..70"
                                        : "0..17 0..17 0..17",
                           option);
    CHECK(run.status == 0 && strtol(run.out, NULL, 10) > 200, "%s: %s", rule, run.err);
}

static void check_certificate(const char *game) {
    bool for_walnut = shell("grep -q '^eval' proof.smt2").status == 0;
    struct run run =
        shell("%s <proof.smt2 | sort -u", for_walnut ? string("python3 -B %s", source_path("tests/walnut.py"))
                                                     : "cvc5 --lang smt2 --tlimit 60000");
    CHECK(strcmp(run.out, for_walnut ? "TRUE\n" : "unsat\n") == 0, "%s: %s%s", game, run.out, run.err);
}

TEST(known_laws_are_found) {
    struct rows rows = read_rows("laws.tsv");
    OK(nimber_set(context, "time", "40"));
    OK(nimber_set(context, "files", "yes"));
    OK(nimber_set(context, "certificate", write_file("proof.smt2", "")));
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        const char *status = discover(row->at[1], 0, 0), *wanted = row->at[3];
        CHECK(strcmp(status, wanted) == 0 ||
                  (strcmp(wanted, "checked") == 0 && strcmp(status, "proved") == 0),
              "%s: %s", row->at[0], key("message"));
        if (strcmp(status, "none") != 0) run_emitted(row->at[1], "");
        if (strcmp(status, "proved") == 0) check_certificate(row->at[0]);
    }
}

/* The proofs by cases, by the period, and with many witnesses. */
TEST(harder_laws_are_proved) {
    static const char *const rules[] = {"state a b; move a-k, b for k in 1..4; move a, b-k for k in 1..5",
                                        "state n; move n-k for k in {9, 19, 24, 30}",
                                        "state a b c; require a <= b <= c; move a-k, b, c for k in 1..a; "
                                        "move a, b-k, c for k in 1..b; move a, b, c-k for k in 1..c",
                                        "state a b; require b <= 12; move a-k, b for k in 1..a; move a, b-k "
                                        "for k in 1..b; move a-k, b-k for k in 1..b"};
    OK(nimber_set(context, "time", "60"));
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        CHECK(strcmp(discover(rules[i / 2], 0, i % 2 ? NIMBER_MISERE : 0), "proved") == 0, "%s: %s",
              rules[i / 2], key("message"));
        run_emitted(rules[i / 2], i % 2 ? "--misere" : "");
        if (i % 2) check_certificate(rules[i / 2]);
    }
    OK(nimber_set(context, "certificate", ""));
}

TEST(laws_read_as_a_person_writes_them) {
    static const struct {
        const char *game;
        size_t heaps;
        const char *losing, *grundy;
    } cases[] = {{"subtract:1,3,4", 0, "n % 7 == 0 or n % 7 == 2", NULL},
                 {"bash", 0, "n % (m + 1) == 0", "n % (m + 1)"},
                 {"bash:5", 0, "n % 6 == 0", "n % 6"},
                 {"nim", 3, "a xor b xor c == 0", "a xor b xor c"},
                 {"state n; move n-k for k in 1..10**4", 0, "n % 10001 == 0", NULL}};
    OK(nimber_set(context, "time", "20"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        discover(cases[i].game, cases[i].heaps, 0);
        assert_string_equal(key("losing"), cases[i].losing);
        if (cases[i].grundy) assert_string_equal(key("grundy"), cases[i].grundy);
    }
}

TEST(no_law_is_claimed_falsely) {
    OK(nimber_set(context, "time", "20"));
    discover("state n; move n-1; move n-2 if n == 10**9", 0, 0);
    assert_string_not_equal(key("losing"), "n % 2 == 0");
    assert_string_not_equal(key("grundy_status"), "checked");
    if (strcmp(key("status"), "none") != 0) {
        write_file("law.py", key("python"));
        assert_string_equal(
            shell("python3 -Bc 'import law; print(*(int(law.losing(10**9 + i)) for i in range(-2, 4)))'").out,
            "1 0 0 1 0 1\n");
    }
    assert_string_equal(discover("state n; move n-1; move n+1 if n > 10**9", 0, 0), "checked");
    assert_string_not_equal(discover("state n; loopy; move n-1; move n if n > 10**9", 0, 0), "proved");
    /* The losing heaps grow ever sparser, in no pattern of these families or numerations. */
    assert_string_equal(discover("state n; move k for k in n/11+1..n-1", 0, 0), "none");
    json_decref(last);
}

static void compare_languages(struct env *env) {
    static const char *const formulas[] = {
        "(a - b) / 3",   "(a - b) % 3",           "a / (b - 9) * 2",      "a % (b - 9)", "-a / 2 % 5",
        "-(a - b) ** 2", "(a - b) % -4 == -1",    "((a - b) and a or 7)", "a xor b & 3", "0 < a - b < 3",
        "not a == b",    "a < b ? a - b : b % 2", "abs(a - b) / (1 + b)"};
    static const char *const names[] = {"a", "b"};
    struct printer c = {env, LANGUAGE_C, names, 2, text_new(env), 0},
                   python = {env, LANGUAGE_PYTHON, names, 2, text_new(env), 0};
    struct text wanted = text_new(env), c_text = text_new(env), python_text = text_new(env);
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        const struct expr *expr = formula_read(&env->scratch, formulas[i], (struct scope){names, NULL, 2});
        text_format(&c_text,
                    "for (long long a = 0; a < 8; a++) for (long long b = 0; b < 8; b++) printf(\"%%lld \", "
                    "(long long)(%s));\n",
                    print_value(&c, expr));
        text_format(&python_text, "for a in range(8):\n  for b in range(8): print(int(%s), end=' ')\n",
                    print_value(&python, expr));
        for (size_t at = 0; at < 64; at++)
            text_format(&wanted, "%s ",
                        num_text(env, expr_value(env, expr, (num[]){NUM(at / 8), NUM(at % 8)})));
    }
    write_file("same.c",
               format(env, "#include <stdio.h>\n%sint main(void) {\n%s}\n", print_helpers(&c), c_text.at));
    write_file("same.py", format(env, "%s%s", print_helpers(&python), python_text.at));
    assert_string_equal(shell("cc same.c -o same && ./same").out, wanted.at);
    assert_string_equal(shell("python3 same.py").out, wanted.at);
}

TEST(division_rounds_down_in_c_and_python) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) fail_msg("%s", nimber_message(context));
    compare_languages(&context->env);
    attempt_end(&attempt);
}

TEST(the_command_line_says_what_it_found) {
    struct run run = shell("nimber discover subtract:squares --time 5");
    CHECK(run.status == 3 && strstr(run.out, "none found"), "%s", run.out);
    run = shell(
        "nimber discover --rule 'state int class; move int-1, class' --emit c > named.c && cc -c named.c");
    CHECK(run.status == 0, "%s", run.err);
    assert_int_equal(shell("nimber discover nim --emit java").status, 2);
    assert_int_equal(shell("nimber discover cram").status, 2);
    assert_int_equal(shell("nimber discover --rule 'state n; move n/2'").status, 2);
}

RUN_TESTS(CASE(known_laws_are_found), CASE(harder_laws_are_proved), CASE(laws_read_as_a_person_writes_them),
          CASE(no_law_is_claimed_falsely), CASE(division_rounds_down_in_c_and_python),
          CASE(the_command_line_says_what_it_found))
