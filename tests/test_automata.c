/* Automata against the evaluator and against search, on seeded random formulas and rules. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"
#include "law/find/discover.h"
#include "law/strategy.h"
#include "solve/context.h"
#include "solve/notation/notation.h"
#include "support.h"

#define PICK(...)                                                                                            \
    (const char *const[]){__VA_ARGS__}[random_below(COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static struct subject *subject_of(const char *rule, bool misere) {
    struct subject *subject = arena_array(&context->env.scratch, 1, sizeof *subject);
    *subject = (struct subject){&context->engine, &rule_source(&context->engine, "rule", rule, NULL)->type,
                                .misere = misere};
    subject_name(subject, (struct heaps){0});
    return subject;
}

/* Each @ is filled with a smaller term. */
static const char *random_term(size_t depth, bool bits) {
    if (!depth) return PICK("a", "b", "a", "b", "0", "1", "2", "3", "5", "1000", "(a - b)", "(b - 4)");
    const char *term =
        bits && random_below(3) == 0
            ? PICK("(abs(@) xor abs(@))", "(a & abs(@))", "bitor(b, abs(@))", "(popcount(@) % 3)",
                   "(bitlen(@) > 3)", "(ctz(abs(@) + 1) % 2)", "2**ctz(a + 1)", "2**bitlen(@)",
                   "(bitlen(a) <= ctz(b + 1) + 1)", "(popcount(@) == 2)", "2**(bitlen(a + 1) - 1)")
            : PICK("(@ + @)", "(@ - @)", "(2 * @)", "(@ / 2)", "(@ / 3)", "(@ % 3)", "(@ & 1)", "(@ >> 1)",
                   "min(@, @)", "max(@, @)", "abs(@)", "(-@)", "(@ ? @ : @)", "(@ < @)", "(@ == @)",
                   "(@ != @)", "(@ <= @ < @)", "(@ and @)", "(@ or a)", "(not @)");
    for (const char *at; (at = strchr(term, '@'));)
        term = string("%.*s%s%s", (int)(at - term), term, random_term(random_below(depth), bits), at + 1);
    return term;
}

struct comparison {
    const struct numeration *numeration;
    const char *text;
};

static void compare_with_evaluator(void *data) {
    const struct comparison *comparison = data;
    struct env *env = &context->env;
    const struct subject *subject = subject_of("state a b; move a-1, b-1", false);
    formula typed = law_read(subject, comparison->text, false).formula;
    struct reasoner reasoner;
    reasoner_begin(&reasoner, subject, (struct workshop){env, comparison->numeration, FEW_STATES}, NULL);
    logic statement = truth_of(&reasoner.translator, typed);
    show_defined(&reasoner);
    const struct dfa *dfa = decide_on(&reasoner.script.shop, reasoner.state, statement);
    assert_true(
        dfa_equal(dfa, decide_on(&reasoner.script.shop, reasoner.state, logic_narrowed(env, statement))));
    for (size_t i = 0; i < 240; i++) {
        num far = i < 160 ? NUM(0) : num_power(env, NUM(2 + i % 3), i % 80),
            at[] = {num_add(env, far, NUM(random_below(24))),
                    num_add(env, i % 4 ? far : NUM(0), NUM(random_below(24)))};
        CHECK(dfa_accepts(env, dfa, at) == !num_is(expr_value(env, typed, at), 0), "%s in %s at %s %s",
              comparison->text, numeration_name(env, dfa->numeration, false), num_text(env, at[0]),
              num_text(env, at[1]));
    }
}

static nimber_status guarded(void (*work)(void *data), void *data) { GUARDED(&context->env, work(data)); }

TEST(a_formulas_automaton_accepts_where_it_holds) {
    size_t decided = 0;
    for (size_t round = 0; round < 600; round++) {
        size_t mark = strings_mark();
        const struct numeration *numeration = &numerations[round % 2           ? 0
                                                           : round / 2 % 6 < 5 ? round / 2 % 6
                                                                               : COMMON_NUMERATIONS + 1];
        const char *text =
            string("%s %s %s", random_term(1 + round % 2 + (round % 4 == 1), is_binary(numeration)),
                   PICK("==", "<", ">="), random_term(1, is_binary(numeration)));
        decided += guarded(compare_with_evaluator, &(struct comparison){numeration, text}) == NIMBER_OK;
        forget_strings(mark);
    }
    assert_in_range(decided, 500, 600);
}

static void compare_roots(void *data) {
    struct env *env = &context->env;
    const struct comparison *comparison = data;
    const struct subject *subject = subject_of("state a b; move a-1, b-1", false);
    const struct expr *root = law_read(subject, comparison->text, true).formula;
    struct reasoner reasoner;
    reasoner_begin(&reasoner, subject, (struct workshop){env, comparison->numeration, MANY_STATES}, NULL);
    const struct dfa *dfa = decide(
        &reasoner.script.shop, compared(&reasoner.translator, root, OP_EQUAL, plainly(linear_variable(1))));
    for (size_t i = 0; i < 2000; i++) {
        num at[] = {i < 1000 ? NUM(i) : num_add(env, num_power(env, NUM(7), i % 100), NUM(i)), NUM(0)};
        CHECK(dfa_least(env, dfa, track(0), 1, at) && num_eq(at[1], expr_value(env, root, at)), "%s at %s",
              comparison->text, num_text(env, *at));
        at[1] = num_inc(env, at[1]);
        assert_false(dfa_least(env, dfa, track(0), 1, at));
    }
}

TEST(square_roots_are_read_off_the_digits) {
    const struct comparison roots[] = {{numerations + 1, "isqrt(5*a**2)"},
                                       {numerations + 3, "isqrt(2*a*a)"},
                                       {numerations + 3, "isqrt(8*a**2)"},
                                       {numerations + 5, "isqrt(13*a**2)"},
                                       {numerations + 6, "isqrt(a*a*20)"}};
    for (size_t i = 0; i < COUNT_OF(roots); i++) OK(guarded(compare_roots, (void *)&roots[i]));
}

/* Play ends in each. */
static const char *random_rule(void) {
    bool pair = random_below(3);
    const char *rule = pair ? PICK("state a b", "state a b", "state a b; require b < 4",
                                   "state a b; require a >= b", "state a b; require a != b")
                            : PICK("state a", "state a; require a != 3");
    for (size_t moves = 1 + random_below(3); moves; moves--) {
        const char *loop = PICK("1..a", "1..a", "1..a/2", "1..3", "2..20", "{1, 3}", "{2, a % 3 + 1}",
                                "max(1, a - 20)..a", "a/2+1..a"),
                   *condition = PICK("", "", "", " if k % 2 == 1", " if a % 3 != 0", " if k != 2",
                                     " if k & (k-1) == 0", " if a > 5");
        const char *move = !pair ? PICK("a-k", "a-k", "a-2*k", "(a-k)/2")
                                 : PICK("a-k, b", "a-k, b", "a, b-k", "a-k, b-k", "b, a-k", "a-2*k, b+k",
                                        "a-k, min(b, k)", "a-k, b/2");
        if (pair && random_below(3) == 0) loop = PICK("1..b", "1..min(a, b)", "1..b+1");
        rule = !random_below(12)
                   ? string("%s; move %s", rule,
                            PICK("none if a == 7",
                                 pair ? "a-2**k, b for k in 0..bitlen(a)" : "a-2**k for k in 1..a",
                                 pair ? "a+k, b-2 for k in -a..1" : "a+k for k in -a..-3"))
                   : string("%s; move %s for k in %s%s", rule, move, loop, condition);
    }
    return rule;
}

/* The law's first winning move must be the first that search finds. */
static void compare_moves(struct law law, const char *rule) {
    struct arena *home = &context->result;
    struct part state, option;
    struct rule_step step = {0};
    num numbers[] = {NUM(20 + random_below(30)), NUM(random_below(40))};
    if (!subject_position(law.subject, numbers, &state)) return;
    bool found = law_next_move(law, state, (struct wish){.claim = NUM(0)}, false, &step), exists = false;
    for (size_t i = 0; !exists && state_option(state, i, &option); i++) {
        option.at = nums_keep(&context->env.scratch, option.at, option.count);
        exists = option.count ? num_is(position_truth(option, law.subject->misere, false, home), 0)
                              : !law.subject->misere;
    }
    CHECK(found == exists && (!found || part_compare(&option, &step.option) == 0), "%s at %s", rule,
          term_brief(state));
}

struct draw {
    const char *rule;
    bool misere, of_values;
    size_t proved, learnt;
};

static void discover_and_search(void *data) {
    struct draw *draw = data;
    context_tidy(context);
    const struct subject *subject = subject_of(draw->rule, draw->misere);
    struct finding found = law_discover(
        subject, draw->of_values, (struct allowance){ONE_SECOND / 100, ONE_SECOND / 20, draw->proved % 2},
        &context->result);
    if (found.status != LAW_PROVED) return;
    uint64_t total = subject->numbers == 1 ? 600 : 64;
    struct trial trial = {found.law, &context->result, .next = subject_first(subject)};
    trial_run(&trial, total, 60 * ONE_SECOND);
    /* A loop over 2**k makes the rest very slow for a few rules. */
    trial_run(&trial, total + (uint64_t)found.reach * subject->numbers, ONE_SECOND);
    CHECK(!trial.refuted && subject_total(subject, trial.next) > total, "%s: %s", draw->rule,
          law_text(found.law));
    for (size_t i = 0; i < 4; i++) compare_moves(found.law, draw->rule);
    draw->proved++;
    draw->learnt += !found.law.formula;
}

/* Without z3 on the path, every proof is by automata. */
TEST(no_proved_law_disagrees_with_search) {
    struct draw draw = {0};
    static char no_path[] = "PATH=/nowhere";
    putenv(no_path);
    for (size_t round = 0; round < 600 / THINNING; round++) {
        size_t mark = strings_mark();
        draw.rule = random_rule();
        draw.misere = round % 4 == 1;
        draw.of_values = round % 4 == 2;
        CHECK(guarded(discover_and_search, &draw) != NIMBER_BAD_INPUT, "%s: %s", draw.rule,
              nimber_message(context));
        forget_strings(mark);
    }
    print_message("%zu proved, %zu of them learnt\n", draw.proved, draw.learnt);
    CHECK(draw.proved >= 200 / THINNING && draw.learnt >= 20 / THINNING / THINNING, "%zu and %zu",
          draw.proved, draw.learnt);
}

RUN_TESTS(CASE(a_formulas_automaton_accepts_where_it_holds), CASE(square_roots_are_read_off_the_digits),
          CASE(no_proved_law_disagrees_with_search))
