/* Counting: the methods agree wherever several apply, and the quick ones reach 10^18. */
#include "solve/count/count.h"
#include "support.h"

static const char *counted(const char *arguments, const char *key) {
    struct run run = shell("nimber count %s --json", arguments);
    CHECK(run.status == 0, "%s: %s", arguments, run.err);
    return json_field(run.out, key);
}

TEST(known_figures) {
    static const char *const cases[][3] = {
        {"nim 1..8 1..16 1..24 --where 'b == 2*a and c == 3*a'", "losing_count", "5"},
        {"subtract:squares 0..29 --heaps 3 --unordered", "losing_count", "1160"},
        {"fibonacci 1..13 1..13 --where 'a == b' --sum least_take", "sum", "43"},
        {"fibonacci 1..100 --sum largest_take", "sum", "728"},
        /* These a have no two neighbouring bits, so up to 2^58 they are the 60th Fibonacci number. */
        {"nim 1..2^58 1..1e18 1..1e18 --where 'b == 2*a and c == 3*a'", "losing_count", "1548008755920"},
        /* The fresh heaps that lose are the Fibonacci numbers. */
        {"fibonacci 1..1e18 --sum largest_take", "losing_count", "86"},
        {"fibonacci 1..1e18 1..1e18 --where 'a == b' --sum 'least_take == a'", "sum", "86"},
        {"subtract:squares 0..1e5 --heaps 3 --unordered", "count", "166676666850001"},
        {"bash:1e9 0..1e18", "losing_count", "1000000000"},
        {"bash:3 0..4e18-1 --heaps 1e6 --mod 1000003 --sum grundy", "basis", "theorem"},
        {"nim 0..1e18 --sum -n", "sum", "-500000000000000000500000000000000000"},
        {"--rule 'state n; loopy; move n-1 if n < 3; move n' 0..9", "draw_count", "10"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(counted(cases[i][0], cases[i][1]), cases[i][2]);
}

struct request {
    const char *text, *settings[9];
    unsigned flags;
    const char *methods; /* h and d, for those that must apply */
};

static const char *figures(const struct census *census, struct counts counts) {
    num all[] = {counts.all, counts.losing, counts.sum};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(all); i++)
        text = string("%s %s", text,
                      num_text(census->env, num_is(census->modulus, 0)
                                                ? all[i]
                                                : num_mod(census->env, all[i], census->modulus)));
    return text;
}

static void compare_methods(const struct request *request) {
    struct census census = census_read(context, request->text, request->settings, request->flags);
    const char *wanted = figures(&census, count_one_by_one(&census, 0));
    for (const char *method = request->methods; *method; method++) {
        struct counts counts;
        CHECK((*method == 'h' ? count_by_histogram : count_by_digits)(&census, &counts), "%s: %c",
              request->text, *method);
        CHECK(strcmp(figures(&census, counts), wanted) == 0, "%s by %c:%s, not%s", request->text, *method,
              figures(&census, counts), wanted);
    }
}

static nimber_status guarded(const struct request *request) {
    GUARDED(&context->env, compare_methods(request));
}

TEST(the_methods_agree) {
    static const struct request requests[] = {
        {"nim 3..40 0..33 7..19", {"sum", "grundy"}, 0, "hd"},
        {"nim 0..6", {"heaps", "5"}, NIMBER_MISERE, "hd"},
        {"nim 0..9", {"heaps", "5", "unordered", ""}, NIMBER_MISERE, "hd"},
        {"nim 2..30 0..30",
         {"where", "a % 3 != 1 and not losing", "sum", "2*largest_take - least_take - b"},
         0,
         "d"},
        {"nim 0..20 0..20 0..9", {"sum", "least_take + largest_take"}, NIMBER_MISERE, "d"},
        {"kayles 60..200 0..90", {"where", "grundy > 2", "sum", "grundy - 5", "mod", "97"}, 0, "hd"},
        {"lasker 0..50", {"heaps", "2", "unordered", "", "sum", "grundy"}, 0, "hd"},
        {"bash:4 3..9 10^20..10^20+6", {"heaps", "4", "mod", "1000"}, 0, "hd"},
        {"subtract:squares 0..40", {"heaps", "3", "unordered", "", "sum", "grundy*grundy"}, 0, "h"},
        {"subtract:2,4,7 5..300", {"sum", "losing ? n : 0"}, 0, "d"},
        {"range:2,5,rest=taken 0..200", {"sum", "least_take + 7*largest_take"}, 0, "d"},
        {"auction:50,4 0..70", {"sum", "least_take"}, 0, "d"},
        {"wythoff 3..70 0..55", {"sum", "least_take + 3*largest_take"}, 0, "d"},
        {"wythoff 0..60", {"heaps", "2", "unordered", "", "sum", "losing ? a + b : 0"}, NIMBER_MISERE, "d"},
        {"fibonacci 0..300", {"sum", "largest_take"}, 0, "d"},
        {"fibonacci 0..60 0..70", {"where", "a >= b - 3", "sum", "least_take"}, NIMBER_MISERE, "d"},
        {"gaps 0..60 5..50", {"sum", "grundy"}, 0, "hd"},
        {"pair 0..50 0..40", {"sum", "least_take - largest_take + losing"}, 0, "d"},
        {"pair 0..50 0..40", {NULL}, NIMBER_MISERE, "d"},
        {"heaps 0..9", {"heaps", "3", "sum", "grundy"}, 0, "h"}};
    OK(nimber_define_rule(context, "gaps", "state n; require n % 5 != 2; move n-k for k in 1..3"));
    OK(nimber_define_rule(context, "pair",
                          "state a b; require a != b; move a-2*k, b+k for k in 1..a/2; move a, b-k for k in "
                          "1..b; move none if a == 9"));
    OK(nimber_define_rule(context, "heaps", "state a{}; move rest, x-k for x from a for k in 1..2"));
    OK(nimber_set(context, "time", "600"));
    for (size_t i = 0; i < COUNT_OF(requests); i++) OK(guarded(&requests[i]));
}

TEST(a_summary_goes_by_the_count) {
    assert_string_equal(shell("nimber table nim 0..2^40-1 0..2^40-1 --summary").out,
                        "Positions: 1208925819614629174706176\nSum:       "
                        "664613997891853473542096215552819200\nLosing:    1099511627776\n");
    assert_string_equal(shell("nimber table bash:1e9 0..1e18 --summary --outcomes").out,
                        "Positions: 1000000000000000001\nLosing:    1000000000\n");
}

TEST(bad_requests_are_named) {
    static const char *const cases[][2] = {
        {"nim 0..5 0..6 --unordered", "must be the same"},
        {"nim 0..5 0..6 --heaps 3", "evenly"},
        {"nim 0..5 --heaps 1..3", "not a range"},
        {"wythoff 0..5", "2 at a time"},
        {"nim 0..5 --sum grundy --misere", "no values"},
        {"nim 0..5 --where 'a > 1'", "the names here"},
        {"nim 0..5 --mod 0", "mod must be"},
        {"nim 0..5 --sum 1/n", "division by zero"},
        {"fibonacci 0..5 --heaps 3", "join several"},
        {"--rule 'state n; move win if n' 3..9 --sum least_take", "takes no amount"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber count %s", cases[i][0]);
        CHECK(run.status == 2 && strstr(run.err, cases[i][1]), "%s: %s", cases[i][0], run.err);
    }
    struct run run = shell("nimber count nim 0..1e18 0..1e18 --sum 'a*b'");
    CHECK(run.status == 3 && strstr(run.err, "10^12"), "%s", run.err);
}

RUN_TESTS(CASE(known_figures), CASE(the_methods_agree), CASE(a_summary_goes_by_the_count),
          CASE(bad_requests_are_named))
