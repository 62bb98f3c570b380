/* Where z3 cannot read a law, its winning moves still tend to show in it: a number is brought to the value of
 * one of the law's terms, or to its xor with that; or the two sides of an equation cross. Heaps are drawn by
 * simple tests. Each move that is found is confirmed by the rule and the law. */
#include <string.h>

#include "law/strategy.h"
#include "rule/exact.h"

enum {
    MOST_TERMS = 32,
    NEAR = 2,
    MOST_POWERS = 256,
    SHORT_WORK = 1 << 11,
    TRY_WORK = 256,
    MOST_WORK = 1 << 29
};

struct search {
    struct env *env;
    struct law law;
    struct part state, option;
    struct wish wish;
    const struct rule_move *move;
    struct frame frame;
    struct nums terms;
    num change;              /* of the law's claim, as an xor */
    const struct expr *each; /* a generator in the law */
    size_t work, short_loop; /* which is tried in full */
};

/* False if it has no value there. */
static bool try_value(struct env *env, const struct expr *expr, const num *variables, num *value) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        return false;
    }
    *value = expr_value(env, expr, variables);
    attempt_keep(&attempt);
    return true;
}

static void add_terms(struct search *search, const struct expr *expr) {
    num value;
    if (search->terms.count >= MOST_TERMS || !expr->slots) return;
    if (expr->kind == EXPR_EACH && !search->each && !expr->operands->list) search->each = expr;
    bool is_term =
        !expr->list && (expr->kind <= EXPR_FOLD || expr->kind == EXPR_APPLY || expr->kind == EXPR_CALL);
    if (is_term && expr->slots <= variable_count(search->law.subject) &&
        try_value(search->env, expr, search->frame.variables, &value))
        PUSH(&search->env->scratch, &search->terms, value);
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        add_terms(search, operand);
}

/* Where the wished option first differs from the state, its number is a term too. */
static void add_differences(struct search *search) {
    struct part from = part_numbers(search->state), to = part_numbers(search->wish.option);
    for (size_t i = 0, added = 0; i < to.count && added < 4; i++)
        if ((i >= from.count || !num_eq(from.at[i], to.at[i])) && ++added)
            PUSH(&search->env->scratch, &search->terms, to.at[i]);
}

static bool find_option(struct search *search) {
    struct attempt attempt;
    search->work += TRY_WORK + search->state.count;
    if (ATTEMPT_FAILS(search->env, &attempt)) {
        if (search->env->failure.status != NIMBER_TOO_LARGE) env_raise(search->env, &search->env->failure);
        search->work += MOST_ITEMS;
        return false;
    }
    bool found = rule_option(search->state.game, search->move, search->frame.variables, &search->option);
    attempt_keep(&attempt);
    if (found)
        state_sort(search->env, (num *)search->option.at, search->option.count,
                   search->state.game->type->width);
    return found;
}

static bool try_clause(struct search *search, const struct expr *clause);

/* Nothing is left in the scratch arena unless the move is found. */
static bool try_with(struct search *search, const struct expr *clause, num value) {
    struct mark mark = arena_mark(&search->env->scratch);
    search->frame.variables[clause->slot] = value;
    search->work += 8;
    env_tick(search->env, 64);
    if (search->work < MOST_WORK && try_clause(search, clause->next)) return true;
    arena_release(&search->env->scratch, mark);
    return false;
}

/* The last, the first, and then all by a stride near the golden section, which soon meets any common kind. */
static uint64_t scattered(struct env *env, uint64_t turn, uint64_t count) {
    uint64_t stride = count * 5 / 8 + 1;
    while (turn > 1 && !num_is(num_operate(env, NUM_GCD, NUM(stride), NUM(count)), 1)) stride++;
    return turn ? (turn - 1) * stride % count : count - 1;
}

struct range_values {
    struct search *search;
    num low, high;
    struct nums values;
};

static void add_near(struct range_values *range, num value) {
    struct env *env = range->search->env;
    for (uint64_t i = 0; i < 2 * NEAR + 1; i++) {
        num near = (i % 2 ? num_add : num_sub)(env, value, NUM((i + 1) / 2));
        bool wanted = num_le(range->low, near) && num_le(near, range->high);
        for (size_t known = 0; wanted && known < range->values.count; known++)
            wanted = !num_eq(range->values.at[known], near);
        if (wanted) PUSH(&env->scratch, &range->values, near);
    }
    env_tick(env, range->values.count);
}

/* The loop may say what is left of the number, or what is taken. */
static void add_target(struct range_values *range, num number, num target) {
    add_near(range, num_sub(range->search->env, number, target));
    add_near(range, target);
}

static void add_targets(struct range_values *range, num number) {
    const struct search *search = range->search;
    struct env *env = search->env;
    for (size_t i = 0; i < search->terms.count; i++) {
        add_target(range, number, num_xor(env, number, search->terms.at[i]));
        add_target(range, number, search->terms.at[i]);
    }
    add_target(range, number, num_power(env, NUM(2), num_bit_length(num_half(env, number))));
    const struct expr *item = search->each ? search->each->operands : NULL;
    if (!item || item->next->next || item->next->op || item->slots > item->next->slot + 1) return;
    num *variables = nums_new(env, item->next->slot + 1), share;
    memcpy(variables, search->frame.variables, variable_count(search->law.subject) * sizeof *variables);
    variables[item->next->slot] = number;
    if (item->next->slot != variable_count(search->law.subject) || !try_value(env, item, variables, &share))
        return;
    add_target(range, number, num_sub(env, share, num_xor(env, share, search->change)));
}

static const struct expr *last_equation(const struct expr *expr) {
    const struct expr *found = NULL;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        const struct expr *inner = operand->joined == OP_EQUAL ? expr : last_equation(operand);
        if (inner) found = inner;
    }
    return found;
}

/* Whether the left side is the less after the move; -1 if there is no such move. */
static int side_at(struct search *search, size_t slot, const struct expr *equation, num value) {
    struct env *env = search->env;
    struct mark mark = arena_mark(&env->scratch);
    search->frame.variables[slot] = value;
    const num *after = find_option(search) && search->option.count == search->state.count
                           ? subject_variables(search->law.subject, search->option)
                           : NULL;
    num left, right;
    int side = after && try_value(env, equation->operands, after, &left) &&
                       try_value(env, equation->operands->next, after, &right)
                   ? num_lt(left, right)
                   : -1;
    arena_release(&env->scratch, mark);
    env_tick(env, 256);
    return side;
}

static void add_crossings(struct range_values *range, size_t slot, const struct expr *equation) {
    struct search *search = range->search;
    struct env *env = search->env;
    size_t count = range->values.count;
    num *sorted = nums_keep(&env->scratch, range->values.at, count);
    nums_sort(env, sorted, count, 1);
    for (size_t i = 1; i < count; i++) {
        num low = sorted[i - 1], high = sorted[i];
        int side = side_at(search, slot, equation, low);
        if (side + side_at(search, slot, equation, high) != 1) continue;
        while (num_lt(num_inc(env, low), high)) {
            num middle = num_half(env, num_add(env, low, high));
            *(side_at(search, slot, equation, middle) == side ? &low : &high) = middle;
        }
        add_near(range, low);
    }
}

static struct nums likely_values(struct search *search, const struct expr *clause, num low, num high) {
    const struct subject *subject = search->law.subject;
    struct env *env = search->env;
    struct range_values range = {search, low, high, {0}};
    add_targets(&range, high);
    add_targets(&range, num_inc(env, high));
    add_near(&range, high);
    add_near(&range, low);
    if (subject->list) return range.values;
    for (size_t slot = subject->params; slot < variable_count(subject); slot++)
        add_targets(&range, search->frame.variables[slot]);
    add_near(&range, num_half(env, search->wish.claim));
    const struct expr *equation =
        clause->next || !expr_is_plain(search->law.formula) ? NULL : last_equation(search->law.formula);
    if (equation) add_crossings(&range, clause->slot, equation);
    for (size_t bit = 0; bit <= num_bit_length(high) && bit < MOST_POWERS; bit++)
        add_target(&range, high, num_power(env, NUM(2), bit));
    return range.values;
}

static bool try_range(struct search *search, const struct expr *clause) {
    struct env *env = search->env;
    const struct expr *ends = clause->operands->operands;
    num low = frame_value(&search->frame, ends), high = frame_value(&search->frame, ends->next);
    if (num_lt(high, low)) return false;
    uint64_t count = num_clamp(num_inc(env, num_sub(env, high, low)));
    bool picks_a_heap = clause->next && count <= search->state.count;
    for (size_t turn = 0; picks_a_heap && turn <= count; turn++)
        if (try_with(search, clause, num_add(env, low, NUM(scattered(env, turn, count))))) return true;
    if (picks_a_heap) return false;
    struct nums values =
        count > search->short_loop ? likely_values(search, clause, low, high) : (struct nums){0};
    for (size_t i = 0; i < (values.count ? values.count : count); i++)
        if (try_with(search, clause, values.count ? values.at[i] : num_add(env, low, NUM(i)))) return true;
    return false;
}

enum { NONE, ALL, ODD, EVEN, POSITIVE, LEAST, ABOVE_LEAST, GREATEST, FIRST_HALF, LAST_HALF, KINDS };

static bool is_drawn(const struct nums *heaps, size_t i, size_t kind, num least, num most) {
    num heap = heaps->at[i];
    const bool drawn[KINDS] = {false,
                               true,
                               num_bit(heap, 0),
                               !num_bit(heap, 0),
                               !num_is(heap, 0),
                               num_eq(heap, least),
                               num_lt(least, heap),
                               num_eq(heap, most),
                               2 * i < heaps->count,
                               2 * i >= heaps->count};
    return drawn[kind];
}

/* Few heaps are drawn in every way. Of many, a subset is tried by kind, and then as single heaps. */
static bool try_draws(struct search *search, const struct expr *clause, const struct nums *heaps) {
    struct env *env = search->env;
    size_t count = heaps->count;
    bool subset = clause->op == OP_SUBSET,
         every = subset && count < 16 && (size_t)1 << count <= search->short_loop,
         *drawn = arena_array(&env->scratch, count + 1, sizeof *drawn);
    size_t kinds = every ? (size_t)1 << count : subset ? KINDS : 0;
    num least = count ? *heaps->at : NUM(0), most = least;
    for (size_t i = 0; i < count; i++)
        least = num_min(least, heaps->at[i]), most = num_max(most, heaps->at[i]);
    for (size_t turn = 0; turn < kinds + (every || !count ? 0 : count + 1) && search->work < MOST_WORK;
         turn++) {
        struct mark mark = arena_mark(&env->scratch);
        size_t single = turn < kinds ? 0 : (size_t)scattered(env, turn - kinds, count);
        for (size_t i = 0; i < count; i++)
            drawn[i] = turn >= kinds ? i == single
                       : every       ? turn >> i & 1
                                     : is_drawn(heaps, i, turn, least, most);
        set_drawn(&search->frame, clause, heaps, drawn);
        search->work += count;
        if (try_with(search, clause, search->frame.variables[clause->slot])) return true;
        arena_release(&env->scratch, mark);
    }
    return false;
}

/* Every number of the list is as near as it can be to one term. */
static bool try_product(struct search *search, const struct expr *clause, const struct nums *ends) {
    size_t count = ends->count / 2;
    num *at = nums_new(search->env, count), list = list_new(search->env, at, count);
    for (size_t turn = 0; turn < search->terms.count + 2; turn++) {
        for (size_t i = 0; i < count; i++) {
            const num *end = ends->at + 2 * i;
            if (num_lt(end[1], end[0])) return false;
            at[i] = turn < 2 ? end[turn] : num_max(end[0], num_min(end[1], search->terms.at[turn - 2]));
        }
        if (try_with(search, clause, list)) return true;
    }
    return false;
}

static bool try_clause(struct search *search, const struct expr *clause) {
    if (!clause) return find_option(search) && grants_wish(search->law, search->option, search->wish);
    if (clause->kind == EXPR_FOR && !clause->op && clause->operands->kind == EXPR_RANGE)
        return try_range(search, clause);
    num value = frame_value(&search->frame, clause->operands);
    if (clause->kind == EXPR_IF) return !num_is(value, 0) && try_clause(search, clause->next);
    const struct nums *items = list_of(value);
    if (clause->op) return (clause->op == OP_PRODUCT ? try_product : try_draws)(search, clause, items);
    for (size_t turn = 0; items->count && turn <= items->count; turn++)
        if (try_with(search, clause, items->at[scattered(search->env, turn, items->count)])) return true;
    return false;
}

bool likely_move(struct law law, struct part state, struct wish wish, struct part *option) {
    struct env *env = state.game->env;
    struct search search = {env,
                            law,
                            state,
                            .wish = wish,
                            .frame = {env, rule_variables(state), NULL, 0},
                            .short_loop = SHORT_WORK / (state.count * state.count + 1) + 8};
    if (law.of_values && law_applies(law, search.frame.variables)) {
        search.change = num_xor(env, wish.claim, law_claim(law, search.frame.variables));
        PUSH(&env->scratch, &search.terms, search.change);
        PUSH(&env->scratch, &search.terms, wish.claim);
    }
    if (wish.option.game) add_differences(&search);
    add_terms(&search, law.formula);
    if (!law.of_values && search.terms.count) search.change = *search.terms.at;
    for (search.move = rule_of(state.game->type)->moves; search.move; search.move = search.move->next) {
        search.work = 0;
        if (try_clause(&search, search.move->loops)) break;
    }
    *option = search.option;
    return search.move;
}
