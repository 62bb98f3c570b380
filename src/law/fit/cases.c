/* Values of one heap, case by case of its remainder. In each case the value is a term plus a constant, or a
 * small table of a term. A term may be the value of a smaller heap, and then the law is a function that calls
 * itself. */
#include "law/fit/fit.h"
#include "rule/parser.h"

enum {
    MOST_MODULUS = 4,
    HEAD = 8 /* heaps that may be exceptions */,
    LEAST_CELLS = 48,
    MOST_TABLE = 4,
    MOST_DIVISOR = 32
};

#define LEAST_FACTOR "first((d for d in 2..isqrt(n) if n % d == 0), n)"

struct term {
    formula formula;
    const int64_t *values;
};

struct cases {
    const struct grid *grid;
    struct env *env;
    formula heap; /* the axis, or the function's argument in the slot after it */
    struct {
        struct term *at;
        size_t count, room;
    } terms;
    size_t head; /* past the last exception */
};

/* In the pattern, n is the variable of this slot, and k that of the first axis. */
static formula in_slot(const struct grid *grid, const char *pattern, size_t slot) {
    const char **names = arena_array(&grid->env->scratch, slot + 1, sizeof *names);
    for (size_t i = 0; i <= slot; i++) names[i] = i == slot ? "n" : i == grid->axes[0]->slot ? "k" : "";
    return formula_read(&grid->env->scratch, pattern, (struct scope){names, NULL, slot + 1});
}

static void add_plain_terms(struct cases *cases, bool with_primes) {
    static const char *const patterns[] = {"0",
                                           "n",
                                           "n / 2",
                                           "2*n",
                                           "n / 3",
                                           "n / 4",
                                           "ctz(n)",
                                           "ctz(n + 1)",
                                           "2**ctz(n)",
                                           "2**ctz(n + 1)",
                                           "bitlen(n)",
                                           "popcount(n)",
                                           "popcount(n) % 2",
                                           "popcount(n - 1) % 2",
                                           "n / 2**(ctz(n) + 1)",
                                           "n / 2**(ctz(n + 1) + 1)",
                                           "2*n - popcount(n) % 2",
                                           "2*n + popcount(n) % 2",
                                           "2*n - popcount(n - 1) % 2",
                                           "n xor n / 2",
                                           "isqrt(n)"};
    static const char *const of_primes[] = {LEAST_FACTOR, "count(isprime(p) for p in 2.." LEAST_FACTOR ")"};
    for (size_t i = 0; i < COUNT_OF(patterns) + (with_primes ? COUNT_OF(of_primes) : 0); i++) {
        const char *pattern = i < COUNT_OF(patterns) ? patterns[i] : of_primes[i - COUNT_OF(patterns)];
        struct term term = {
            in_slot(cases->grid, pattern, cases->heap->slot),
            grid_values(cases->grid, in_slot(cases->grid, pattern, cases->grid->axes[0]->slot))};
        PUSH(&cases->env->scratch, &cases->terms, term);
    }
}

static void add_smaller_heap(struct cases *cases, const char *pattern) {
    const struct grid *grid = cases->grid;
    int64_t *values = grid_values(grid, in_slot(grid, pattern, grid->axes[0]->slot));
    for (size_t heap = 0; heap < grid->count; heap++) {
        bool known = values[heap] >= 0 && (size_t)values[heap] < heap && grid->cells[values[heap]] != ABSENT;
        values[heap] = known ? grid->cells[values[heap]] : INT64_MIN;
    }
    struct expr call = {EXPR_RECUR, .slot = cases->heap->slot,
                        .operands = (struct expr *)in_slot(grid, pattern, cases->heap->slot), .name = "g"};
    PUSH(&cases->env->scratch, &cases->terms, ((struct term){expr_made(&cases->env->scratch, call), values}));
}

static formula table_of(struct env *env, const int64_t *values, size_t count, formula index) {
    struct expr *items = NULL;
    while (count--)
        items = expr_linked(env, constant(env, values[count] < 0 ? 0 : values[count]), OP_NONE, items);
    struct expr *list = expr_made(&env->scratch, (struct expr){EXPR_LIST, .list = true, .operands = items});
    list->next = expr_linked(env, index, OP_NONE, NULL);
    return expr_node(&env->scratch, EXPR_INDEX, OP_NONE, list);
}

/* The law of one case by this term, from the last heap down; NULL if it fails past the head. */
static formula case_by(struct cases *cases, struct term term, size_t modulus, size_t rest, bool tabled) {
    const struct grid *grid = cases->grid;
    int64_t table[MOST_TABLE] = {-1, -1, -1, -1}, shift = INT64_MIN;
    size_t heap = grid->count, size = 0;
    for (; heap; heap--) {
        int64_t value = term.values[heap - 1], cell = grid->cells[heap - 1];
        if ((heap - 1) % modulus != rest || cell == ABSENT) continue;
        if (value == INT64_MIN || (tabled && (uint64_t)value >= MOST_TABLE)) break;
        int64_t *held = tabled ? &table[value] : &shift, seen = tabled ? cell : cell - value;
        if (*held != (tabled ? -1 : INT64_MIN) && *held != seen) break;
        *held = seen;
        if (tabled && (size_t)value >= size) size = (size_t)value + 1;
    }
    env_tick(cases->env, grid->count - heap);
    if (heap > HEAD) return NULL;
    if (heap > cases->head) cases->head = heap;
    if (tabled) return table_of(cases->env, table, size, term.formula);
    if (shift == INT64_MIN) return &never;
    return is_number(term.formula, 0) ? constant(cases->env, shift)
                                      : with(cases->env, term.formula, OP_ADD, shift);
}

static bool calls_itself(formula f) {
    for (formula operand = f->operands; operand; operand = operand->next)
        if (calls_itself(operand)) return true;
    return f->kind == EXPR_RECUR;
}

/* Cases that are the same as the last are left to it. */
static formula law_by(struct cases *cases, size_t modulus) {
    struct env *env = cases->env;
    formula law = NULL, last = NULL;
    cases->head = 0;
    for (size_t rest = modulus; rest--;) {
        formula found = NULL;
        for (size_t i = 0; !found && i < 2 * cases->terms.count; i++) {
            bool tabled = i >= cases->terms.count;
            struct term term = cases->terms.at[tabled ? i - cases->terms.count : i];
            if (!tabled || calls_itself(term.formula)) found = case_by(cases, term, modulus, rest, tabled);
        }
        if (!found) return NULL;
        if (!last) law = last = found;
        if (!expr_equal(found, last))
            law = choice(env,
                         with(env, with(env, cases->heap, OP_MOD, (int64_t)modulus), OP_EQUAL, (int64_t)rest),
                         found, law);
    }
    int64_t head[HEAD];
    for (size_t heap = 0; heap < cases->head; heap++) head[heap] = cases->grid->cells[heap];
    if (cases->head == 1)
        return choice(env, with(env, cases->heap, OP_EQUAL, 0), constant(env, head[0]), law);
    return cases->head ? choice(env, with(env, cases->heap, OP_LESS, (int64_t)cases->head),
                                table_of(env, head, cases->head, cases->heap), law)
                       : law;
}

/* Taking up to n/k counters: g(n) is n/k if k divides n, and else g(n - n/k - 1). While n/k stays the same,
 * those steps are made at once. */
static void offer_shares(struct fit *fit, const char *divisor) {
    const struct grid *grid = fit->grid;
    offer(fit,
          in_slot(
              grid,
              format(grid->env,
                     "def g(n) = n %% %s == 0 ? n/%s : g(n - (n/%s + 1)*((n %% %s + n/%s)/(n/%s + 1))); g(n)",
                     divisor, divisor, divisor, divisor, divisor, divisor),
              grid->axes[grid->rank - 1]->slot));
}

void fit_cases(struct fit *fit) {
    const struct grid *grid = fit->grid;
    struct env *env = grid->env;
    if (!grid->of_values || grid->count < LEAST_CELLS || grid->rank > 2) return;
    if (grid->rank == 2) offer_shares(fit, "k");
    for (int divisor = MOST_MODULUS + 1; grid->rank == 1 && divisor <= MOST_DIVISOR; divisor++)
        offer_shares(fit, format(env, "%d", divisor));
    for (int recursive = 0; recursive <= 1 && grid->rank == 1 && !fit->found.count; recursive++) {
        size_t slot = grid->axes[0]->slot + (size_t)recursive;
        struct cases cases = {grid, env, expr_variable(env, slot), .head = 0};
        add_plain_terms(&cases, !recursive && grid->count < 1 << 13);
        static const char *const smaller[] = {"n / 2",       "n / 3",       "n / 4",
                                              "n - n/2 - 1", "n - n/3 - 1", "n - n/4 - 1"};
        for (size_t i = 0; recursive && i < COUNT_OF(smaller); i++) add_smaller_heap(&cases, smaller[i]);
        for (size_t modulus = 1; modulus <= MOST_MODULUS; modulus++) {
            formula law = law_by(&cases, modulus);
            struct expr call = {EXPR_CALL, .slot = slot,
                                .operands = expr_linked(env, grid->axes[0], OP_NONE, NULL), .body = law,
                                .name = "g"};
            if (law && calls_itself(law) == recursive)
                offer(fit, recursive ? expr_made(&env->scratch, call) : law);
        }
    }
}
