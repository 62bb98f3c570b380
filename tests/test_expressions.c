/* Expressions mean what they do in Python, on words as at any size. */
#include "rule/parser.h"
#include "rule/words.h"
#include "solve/context.h"
#include "support.h"

/* In the variables n and k. */
static const struct expr *parse(struct env *env, const char *text) {
    struct parser parser = {.lexer = lexer_new(env, format(env, "(%s)", text), NULL),
                            .memory = &env->scratch};
    PUSH(parser.memory, &parser.names, "n");
    PUSH(parser.memory, &parser.names, "k");
    const struct expr *expr = parse_number(&parser);
    assert_int_equal(parser.lexer.now.kind, LEX_END);
    return expr;
}

static const char *exact(struct env *env, const struct expr *expr, num n, num k) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return "none";
    const char *text = string("%s", num_text(env, expr_value(env, expr, (num[]){n, k})));
    attempt_end(&attempt);
    return text;
}

TEST(values_are_pythons) {
    static const char *const cases[][2] = {{"-n/2", "-4"},
                                           {"n//-2", "-4"},
                                           {"-n%3", "2"},
                                           {"n%-3", "-2"},
                                           {"-2**2", "-4"},
                                           {"2**3**2", "512"},
                                           {"(-1)**10**30", "1"},
                                           {"0**0", "1"},
                                           {"n - 2 - 1", "4"},
                                           {"1 << 2 + 1", "8"},
                                           {"n & 3 == 3", "1"},
                                           {"1 xor 3 & 2", "3"},
                                           {"n xor 7 == 0", "1"},
                                           {"-n >> 1", "-4"},
                                           {"-n >> 10**20", "-1"},
                                           {"-n & 12", "8"},
                                           {"-n xor 1", "-8"},
                                           {"bitor(-n, 2, 4)", "-1"},
                                           {"9 > n > 3", "1"},
                                           {"3 > 2 > n/k", "none"},
                                           {"1 > 2 > n/k", "0"},
                                           {"k and n/k", "0"},
                                           {"k or n", "7"},
                                           {"k || n", "1"},
                                           {"not n == 3", "1"},
                                           {"!(n) + 1", "1"},
                                           {"!isprime(n)", "0"},
                                           {"k ? n/k : n ? 2 : 3", "2"},
                                           {"min(n)", "7"},
                                           {"max(1, n, 3)", "7"},
                                           {"gcd(-12, 18)", "6"},
                                           {"gcd(k, k)", "0"},
                                           {"isqrt(10**40 - 1)", "99999999999999999999"},
                                           {"popcount(-n)", "3"},
                                           {"ctz(-n << 70)", "70"},
                                           {"ctz(k)", "none"},
                                           {"bitlen(k)", "0"},
                                           {"bitlen(2**64)", "65"},
                                           {"digits(k)", "1"},
                                           {"digits(-10**20)", "21"},
                                           {"digit(1234, 1)", "3"},
                                           {"digit(n, 10**20)", "0"},
                                           {"1e9 + 1_000", "1000001000"},
                                           {"isprime(2**61 - 1)", "1"},
                                           {"isprime(3215031751)", "0"},
                                           {"isprime(-n)", "0"},
                                           {"isprime(2**64 + 1)", "0"},
                                           {"isprime(2**89 - 1)", "none"},
                                           {"2**(k-1)", "none"},
                                           {"isqrt(-n)", "none"},
                                           {"1 << -n", "none"}};
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) fail_msg("%s", env->failure.message);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *value = exact(env, parse(env, cases[i][0]), NUM(7), NUM(0));
        CHECK(strcmp(value, cases[i][1]) == 0, "%s is %s", cases[i][0], value);
    }
    attempt_end(&attempt);
}

static const char *random_expression(size_t depth) {
    static const char *const leaves[] = {"n", "k",  "k",  "k",     "0",         "1",         "2",
                                         "3", "-5", "61", "2**31", "(2**62-1)", "(1-2**62)", "2**63"};
    static const char *const signs[] = {"+",  "-", "*",  "/", "%",  "&",  "xor",
                                        ">>", "<", "<=", ">", ">=", "==", "!="};
    static const char *const logic[] = {"and", "or", "&&"};
    static const char *const unary[] = {"-", "abs", "isqrt", "popcount", "ctz", "bitlen", "digits", "!"};
    static const char *const binary[] = {"min", "max", "gcd", "bitor", "digit"};
    if (!depth || !random_below(6)) return leaves[random_below(COUNT_OF(leaves))];
    const char *a = random_expression(depth - 1), *b = random_expression(depth - 1),
               *sign = signs[random_below(COUNT_OF(signs))];
    switch (random_below(9)) {
    case 0: return string("%s(%s)", unary[random_below(COUNT_OF(unary))], a);
    case 1: return string("%s(%s, %s)", binary[random_below(COUNT_OF(binary))], a, b);
    case 2: return string("(%s ? %s : %s)", a, b, random_expression(depth - 1));
    case 3: return string("((%s) %s ((%s) %% 70 - 1))", a, random_below(2) ? "**" : "<<", b);
    case 4: return random_below(9) ? string("%s %s %s", a, sign, b) : string("isprime((%s) %% 2**21)", a);
    case 5: return string("((%s) + 0*n %s (%s) + 0*n)", a, logic[random_below(COUNT_OF(logic))], b);
    default:
        return string("(%s %s %s %s %s)", a, sign, b, random_below(2) ? sign : "+", leaves[random_below(5)]);
    }
}

/* Returns whether words could do the block. */
static bool check_block(struct env *env, struct machine *machine, const char *text) {
    static const int64_t starts[] = {-4, 0, 1, 1000, (int64_t)1 << 31, WORD_LIMIT - 9};
    int64_t lanes[8], values[LANES], variables[2] = {starts[1 + random_below(COUNT_OF(starts) - 1)]}, word;
    for (int64_t i = 0, first = starts[random_below(COUNT_OF(starts))]; i < 8; i++) lanes[i] = first + i;
    machine->variables = variables;
    machine->lanes = lanes;
    const struct expr *expr = parse(env, text);
    bool done = words_value(machine, expr, values);
    for (size_t i = 0; i < 8; i++) {
        variables[1] = lanes[i];
        const char *value = exact(env, expr, NUM(variables[0]), num_sub(env, NUM(lanes[i] + 4), NUM(4)));
        CHECK(!done || strcmp(value, string("%lld", (long long)values[i])) == 0, "%s in lane %zu", text, i);
        CHECK(!word_value(machine, expr, &word) || strcmp(value, string("%lld", (long long)word)) == 0, "%s",
              text);
    }
    return done;
}

static void check_random_blocks(struct env *env) {
    static int64_t spare[200][LANES];
    struct machine machine = {.varying = 1, .count = 8, .spare = spare, .memory = &env->scratch};
    size_t done = 0;
    for (size_t round = 0; round < 20000; round++) {
        size_t mark = strings_mark();
        done += check_block(env, &machine, random_expression(1 + round % 3));
        forget_strings(mark);
    }
    assert_in_range(done, 8000, 19000);
}

TEST(words_agree_with_exact_numbers) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) fail_msg("%s", nimber_message(context));
    check_random_blocks(&context->env);
    attempt_end(&attempt);
}

RUN_TESTS(CASE(values_are_pythons), CASE(words_agree_with_exact_numbers))
