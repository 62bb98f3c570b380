/* The grammar: a term is a feature, or a simple function of one or two. A test compares terms. A law of
 * values is a term, and one of losing positions is a test, two joined by "and" or "or", or a choice between
 * two by a third.
 *
 * Formulas that agree on every row are one, of which the shortest stands. Tests are sets of rows, as bits. */
#include "law/fit/lists.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHOOSERS = 400, MOST_JOINED = 3000, LONGEST_LAW = 160 };

struct term {
    formula formula;
    size_t length;
    int64_t *values; /* by row */
};

struct test {
    formula formula;
    size_t length;
    uint64_t *rows;
};

struct tests {
    struct test *at;
    size_t count, room;
};

struct grammar {
    const struct list_table *table;
    struct env *env;
    size_t count, words;
    struct {
        struct term *at;
        size_t count, room;
    } features;
    struct tests tests;
    uint64_t *all, *losing;
    int64_t *spare;
    formula best;
};

static bool evaluate(const struct grammar *grammar, formula f, int64_t *values) {
    struct env *env = grammar->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        return false;
    }
    for (size_t row = 0; row < grammar->count; row++) {
        num value = expr_value(env, f, grammar->table->rows.at[row].variables),
            size = num_min(num_distance(env, value, NUM(0)), NUM(INT32_MAX));
        values[row] = num_small(value) ? (int64_t)size.bits : -(int64_t)size.bits;
    }
    attempt_end(&attempt);
    return true;
}

/* The first `basic` keep their places among those that stay; returns how many of them do. */
static size_t add_features(struct grammar *grammar) {
    struct env *env = grammar->env;
    size_t basic, kept = 0, size = grammar->count * sizeof(int64_t);
    struct formulas features = list_features(grammar->table, &basic);
    for (size_t i = 0; i < features.count; i++) {
        if (!evaluate(grammar, features.at[i], grammar->spare)) continue;
        struct term term = {features.at[i], formula_length(env, features.at[i]), grammar->spare},
                    *same = grammar->features.at;
        while (same < END_OF(grammar->features) && memcmp(same->values, term.values, size) != 0) same++;
        if (same < END_OF(grammar->features)) {
            if (term.length < same->length) *same = (struct term){term.formula, term.length, same->values};
            continue;
        }
        term.values = arena_copy(&env->scratch, term.values, size);
        PUSH(&env->scratch, &grammar->features, term);
        kept += i < basic;
    }
    return kept;
}

static int64_t operate(enum op op, int64_t a, int64_t b) {
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_XOR: return a ^ b;
    case OP_MOD: return (a % b + b) % b;
    case OP_EQUAL: return a == b;
    default: return a > b;
    }
}

static struct term number_term(const struct grammar *grammar, int64_t number) {
    return (struct term){constant(grammar->env, number), 1, NULL};
}

static int64_t value_at(struct term term, size_t row) {
    return term.values ? term.values[row] : (int64_t)term.formula->number.bits;
}

static struct term combined(const struct grammar *grammar, struct term a, enum op op, struct term b) {
    int64_t *values = arena_alloc(&grammar->env->scratch, grammar->count * sizeof *values);
    for (size_t row = 0; row < grammar->count; row++)
        values[row] = operate(op, value_at(a, row), value_at(b, row));
    env_tick(grammar->env, grammar->count);
    return (struct term){expr_joined(grammar->env, a.formula, op, b.formula), a.length + b.length + 3,
                         values};
}

static void consider(struct grammar *grammar, formula f) {
    if (formula_length(grammar->env, f) <= LONGEST_LAW)
        grammar->best = shorter(grammar->env, grammar->best, f);
}

static void consider_values(struct grammar *grammar, struct term term) {
    size_t row = 0;
    while (row < grammar->count && term.values[row] == grammar->table->rows.at[row].truth) row++;
    if (row == grammar->count) consider(grammar, term.formula);
}

/* Adds the test and its opposite. */
static void add_test(struct grammar *grammar, struct term a, enum op op, struct term b) {
    struct env *env = grammar->env;
    uint64_t *rows = arena_array(&env->scratch, 2 * grammar->words, sizeof *rows),
             *others = rows + grammar->words;
    for (size_t row = 0; row < grammar->count; row++)
        rows[row / 64] |= (uint64_t)operate(op, value_at(a, row), value_at(b, row)) << row % 64;
    for (size_t word = 0; word < grammar->words; word++) others[word] = grammar->all[word] & ~rows[word];
    env_tick(env, grammar->count);
    bool is_truth = a.formula->op == OP_ALL;
    formula holds = is_truth ? a.formula : expr_joined(env, a.formula, op, b.formula),
            fails = op == OP_EQUAL || is_truth ? negation(env, holds)
                                               : expr_joined(env, a.formula, OP_AT_MOST, b.formula);
    size_t length = a.length + (is_truth ? 0 : b.length + 4);
    PUSH(&env->scratch, &grammar->tests, ((struct test){holds, length, rows}));
    PUSH(&env->scratch, &grammar->tests, ((struct test){fails, length + 1, others}));
}

static void use_term(struct grammar *grammar, struct term term, int64_t most_modulus) {
    bool is_truth = term.formula->op == OP_ALL;
    if (grammar->table->of_values) consider_values(grammar, term);
    for (int64_t number = is_truth; !grammar->table->of_values && number <= (is_truth ? 1 : 2); number++) {
        add_test(grammar, term, OP_EQUAL, number_term(grammar, number));
        if (!is_truth) add_test(grammar, term, OP_GREATER, number_term(grammar, number));
    }
    for (int64_t modulus = 2; !is_truth && modulus <= most_modulus; modulus++) {
        struct term rest = combined(grammar, term, OP_MOD, number_term(grammar, modulus));
        if (grammar->table->of_values) consider_values(grammar, rest);
        for (int64_t number = 0; !grammar->table->of_values && number < modulus; number++)
            add_test(grammar, rest, OP_EQUAL, number_term(grammar, number));
    }
}

static void use_pair(struct grammar *grammar, struct term a, struct term b, bool first_way) {
    use_term(grammar, combined(grammar, a, OP_SUB, b), 3);
    if (first_way) use_term(grammar, combined(grammar, a, OP_ADD, b), 3);
    if (first_way) use_term(grammar, combined(grammar, a, OP_XOR, b), 0);
    if (grammar->table->of_values) return;
    add_test(grammar, a, OP_EQUAL, b);
    add_test(grammar, a, OP_GREATER, b);
    add_test(grammar, combined(grammar, number_term(grammar, 2), OP_MUL, a), OP_GREATER, b);
}

static int by_length(const void *a, const void *b) {
    const struct test *left = a, *right = b;
    return left->length != right->length ? left->length < right->length ? -1 : 1
                                         : (left > right) - (left < right);
}

static void drop_repeats(struct grammar *grammar) {
    struct tests *tests = &grammar->tests;
    size_t kept = 0, size = grammar->words * sizeof(uint64_t);
    if (!tests->at) return;
    qsort(tests->at, tests->count, sizeof *tests->at, by_length);
    for (size_t i = 0; i < tests->count; i++) {
        size_t same = 0;
        while (same < kept && memcmp(tests->at[same].rows, tests->at[i].rows, size) != 0) same++;
        if (same == kept) tests->at[kept++] = tests->at[i];
        env_tick(grammar->env, same);
    }
    tests->count = kept;
}

/* Whether the test holds just in the losing ones among these rows, or with `flip`, among the others. */
static bool fits_within(const struct grammar *grammar, const uint64_t *test, const uint64_t *rows,
                        uint64_t flip) {
    for (size_t word = 0; word < grammar->words; word++)
        if ((test[word] ^ grammar->losing[word]) & (rows[word] ^ flip)) return false;
    return true;
}

static formula shortest_within(const struct grammar *grammar, const uint64_t *rows, uint64_t flip) {
    env_tick(grammar->env, grammar->tests.count);
    for (const struct test *test = grammar->tests.at; test < END_OF(grammar->tests); test++)
        if (fits_within(grammar, test->rows, rows, flip)) return test->formula;
    return NULL;
}

static void join_tests(struct grammar *grammar) {
    struct env *env = grammar->env;
    uint64_t *none = arena_array(&env->scratch, grammar->words, sizeof *none);
    formula alone = shortest_within(grammar, grammar->all, 0);
    if (alone) consider(grammar, alone);
    for (size_t i = 0; !alone && i < grammar->tests.count && i < MOST_JOINED; i++) {
        struct test test = grammar->tests.at[i];
        bool needed = fits_within(grammar, none, test.rows, UINT64_MAX),
             enough = fits_within(grammar, grammar->all, test.rows, 0);
        if (!needed && !enough && i >= MOST_CHOOSERS) continue;
        formula then = enough ? &always : shortest_within(grammar, test.rows, 0),
                otherwise = needed ? &never
                            : then ? shortest_within(grammar, test.rows, UINT64_MAX)
                                   : NULL;
        if (then && otherwise) consider(grammar, condition_choice(env, test.formula, then, otherwise));
    }
}

formula fit_list_law(const struct list_table *table) {
    struct env *env = table->env;
    struct grammar grammar = {table, env, table->rows.count, (table->rows.count + 63) / 64, .best = NULL};
    grammar.spare = arena_array(&env->scratch, grammar.count, sizeof *grammar.spare);
    grammar.all = arena_array(&env->scratch, grammar.words, sizeof *grammar.all);
    grammar.losing = arena_array(&env->scratch, grammar.words, sizeof *grammar.losing);
    for (size_t row = 0; row < grammar.count; row++) {
        grammar.all[row / 64] |= (uint64_t)1 << row % 64;
        grammar.losing[row / 64] |= (uint64_t)(table->rows.at[row].truth == LOSING) << row % 64;
    }
    size_t basic = add_features(&grammar);
    for (size_t i = 0; i < grammar.features.count; i++)
        use_term(&grammar, grammar.features.at[i], i < basic ? 6 : 2);
    for (size_t i = 0; i < basic; i++)
        for (size_t j = 0; j < basic; j++)
            if (i != j) use_pair(&grammar, grammar.features.at[i], grammar.features.at[j], i < j);
    if (table->of_values) return grammar.best;
    drop_repeats(&grammar);
    join_tests(&grammar);
    return grammar.best;
}
