/* A feature takes some of a list's heaps or gaps, changes or tests each, and totals them. */
#include "law/fit/lists.h"
#include "rule/parser.h"

struct maker {
    const struct list_table *table;
    struct env *env;
    struct formulas made;
};

/* In the pattern, a is the list. */
static formula on_list(const struct maker *maker, const char *pattern) {
    size_t count = maker->table->slots;
    const char **names = arena_array(&maker->env->scratch, count, sizeof *names);
    bool *lists = arena_array(&maker->env->scratch, count, sizeof *lists);
    for (size_t slot = 0; slot < count; slot++) names[slot] = (lists[slot] = slot + 1 == count) ? "a" : "";
    return formula_read(&maker->env->scratch, pattern, (struct scope){names, lists, count});
}

static formula listed(const struct maker *maker, const char *pattern) {
    return on_list(maker, format(maker->env, "len(%s)", pattern))->operands;
}

/* With no item, the heaps count as they are. */
static void add_total(struct maker *maker, enum op op, formula item, formula heaps) {
    struct arena *scratch = &maker->env->scratch;
    size_t slot = maker->table->slots;
    struct expr *items = expr_linked(maker->env, heaps, OP_NONE, NULL);
    if (item) {
        struct expr *loop =
            expr_made(scratch, (struct expr){EXPR_FOR, .slot = slot, .operands = items, .name = "x"});
        items = expr_made(scratch, (struct expr){EXPR_EACH, .list = true, .slot = slot,
                                                 .operands = expr_linked(maker->env, item, OP_NONE, loop)});
    }
    PUSH(scratch, &maker->made, expr_node(scratch, EXPR_APPLY, op, items));
}

static void add_totals(struct maker *maker, formula heaps, struct formulas changes, struct formulas tests) {
    for (size_t i = 0; i <= changes.count; i++) {
        add_total(maker, OP_XOR, i ? changes.at[i - 1] : NULL, heaps);
        add_total(maker, OP_ADD, i ? changes.at[i - 1] : NULL, heaps);
    }
    for (size_t i = 0; i < tests.count; i++) {
        add_total(maker, OP_COUNT, tests.at[i], heaps);
        add_total(maker, OP_ALL, tests.at[i], heaps);
    }
}

static struct formulas on_item(const struct maker *maker, const char *const *patterns, size_t count) {
    struct formulas made = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(&maker->env->scratch, &made,
             PATTERN(maker->env, patterns[i], expr_variable(maker->env, maker->table->slots)));
    return made;
}

struct formulas list_features(const struct list_table *table, size_t *basic) {
    static const char *const wholes[] = {"len(a)",
                                         "sum(a)",
                                         "xor(a)",
                                         "max(a)",
                                         "min(a)",
                                         "max(0, a)",
                                         "a ? min(a) : 0",
                                         "gcd(a)",
                                         "len(distinct(a))",
                                         "first(a, 0)",
                                         "first(a[::-1], 0)",
                                         "first((i for i in 0..len(a)-1 if a[i] > 1), len(a))",
                                         "first((i for i in 0..len(a)-1 if a[i] > 1), len(a)+1)",
                                         "first((i for i in 1..len(a) if a[-i] > 1), len(a))",
                                         "first((i for i in 1..len(a) if a[-i] > 1), len(a)+1)"};
    static const char *const views[] = {"a[::2]",
                                        "a[1::2]",
                                        "a[::-2]",
                                        "a[-2::-2]",
                                        "gaps(a)",
                                        "gaps(a)[::2]",
                                        "gaps(a)[1::2]",
                                        "gaps(a)[::-2]",
                                        "gaps(a)[-2::-2]",
                                        "a[1:]",
                                        "a[:-1]",
                                        "distinct(a)",
                                        "gaps(a[::-1])[1::2]",
                                        "sorted(a)[::-2]",
                                        "gaps(sorted(a))[::-2]",
                                        "gaps(sorted(a))[1::2]"};
    static const char *const change_patterns[] = {"x - 1", "x + 1",  "x % 2",     "x % 3",
                                                  "x % 4", "x % 5",  "x % 6",     "x / 2",
                                                  "x / 3", "abs(x)", "bitlen(x)", "popcount(x)"};
    static const char *const test_patterns[] = {"x % 2 == 0", "x % 2 == 1", "x == 0", "x == 1",
                                                "x > 0",      "x > 1",      "x <= 1"};
    struct env *env = table->env;
    struct maker maker = {table, env, {0}};
    struct formulas changes = on_item(&maker, change_patterns, COUNT_OF(change_patterns)),
                    tests = on_item(&maker, test_patterns, COUNT_OF(test_patterns));
    formula all = listed(&maker, "a"), item = expr_variable(env, table->slots);
    if (table->single) PUSH(&env->scratch, &changes, table->single);
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        PUSH(&env->scratch, &maker.made, on_list(&maker, wholes[i]));
    for (size_t slot = 0; slot + 1 < table->slots; slot++) {
        formula number = expr_variable(env, slot);
        if (table->free[slot]) PUSH(&env->scratch, &maker.made, number);
        for (int shift = 0; shift <= 1 && table->free[slot]; shift++)
            PUSH(&env->scratch, &changes, expr_joined(env, item, OP_MOD, with(env, number, OP_ADD, shift)));
    }
    PUSH(&env->scratch, &tests, expr_joined(env, item, OP_EQUAL, on_list(&maker, "min(a)")));
    PUSH(&env->scratch, &tests, expr_joined(env, item, OP_EQUAL, on_list(&maker, "max(a)")));
    for (size_t i = 0; i < tests.count; i++) add_total(&maker, OP_COUNT, tests.at[i], all);
    *basic = maker.made.count;
    add_totals(&maker, all, changes, tests);
    for (size_t i = 0; i < COUNT_OF(views) - (table->sorted ? 3 : 0); i++)
        add_totals(&maker, listed(&maker, views[i]), changes, tests);
    return maker.made;
}
