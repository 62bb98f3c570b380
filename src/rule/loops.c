/* The loops of generators, and of moves over lists. */
#include <string.h>

#include "rule/exact.h"

enum { LONG_LOOP = 24 }; /* from here on, it pays to work out once what the loop does not change */

static bool give(struct env *env, struct consumer *consumer, num item) {
    struct mark mark = arena_mark(&env->scratch);
    size_t pins = consumer->pins;
    env_tick(env, 4);
    bool more = consumer->take(consumer, item);
    if (consumer->pins == pins) arena_release(&env->scratch, mark);
    return more;
}

static size_t loop_slots(const struct expr *clause, size_t slots) {
    for (; clause; clause = clause->next) slots = clause->kind == EXPR_FOR ? clause->slot + 2 : slots;
    return slots;
}

bool stream(const struct frame *frame, const struct expr *expr, struct consumer *consumer) {
    struct env *env = frame->env;
    const struct expr *operand = expr->operands;
    if (!expr->list) return consumer->take(consumer, frame_value(frame, expr));
    if (expr->kind == EXPR_LIST) {
        while (operand && stream(frame, operand, consumer)) operand = operand->next;
        return !operand;
    }
    if (expr->kind == EXPR_RANGE) {
        num item = frame_value(frame, operand), last = frame_value(frame, operand->next);
        while (num_le(item, last) && give(env, consumer, item)) item = num_inc(env, item);
        return num_lt(last, item);
    }
    if (expr->kind == EXPR_EACH) {
        struct frame inner = *frame;
        inner.variables = arena_alloc(&env->scratch, loop_slots(operand->next, expr->slot) * sizeof(num));
        for (size_t slot = 0; slot < expr->slots; slot++) inner.variables[slot] = frame->variables[slot];
        return run_loops(&inner, operand->next, operand, false, consumer);
    }
    const struct nums *items = list_of(frame_value(frame, expr));
    for (size_t i = 0; i < items->count; i++)
        if (!give(env, consumer, items->at[i])) return false;
    return true;
}

struct collector {
    struct consumer consumer;
    struct env *env;
    struct nums *items;
};

static void make_room(struct env *env, struct nums *items, size_t more) {
    if (items->count + more > MOST_ITEMS)
        env_fail(env, NIMBER_TOO_LARGE, _("a list has more than 10,000,000 items, which is the limit"));
    if (items->count + more > items->room)
        items->at = arena_grow(&env->scratch, items->at, items->count, &items->room, items->count + more,
                               sizeof(num));
}

static bool add_item(struct consumer *consumer, num item) {
    struct collector *collector = (struct collector *)consumer;
    struct nums *items = collector->items;
    consumer->pins += items->count == items->room || !num_small(item);
    make_room(collector->env, items, 1);
    items->at[items->count++] = item;
    return true;
}

void collect(const struct frame *frame, const struct expr *expr, struct nums *items) {
    if (expr->kind == EXPR_LIST) {
        for (const struct expr *operand = expr->operands; operand; operand = operand->next)
            collect(frame, operand, items);
    } else if (!expr->list || expr->kind == EXPR_RANGE || expr->kind == EXPR_EACH) {
        stream(frame, expr, &(struct collector){{add_item, 0}, frame->env, items}.consumer);
    } else {
        const struct nums *more = list_of(frame_value(frame, expr));
        make_room(frame->env, items, more->count);
        if (more->count) memcpy(items->at + items->count, more->at, more->count * sizeof(num));
        items->count += more->count;
        env_tick(frame->env, more->count);
    }
}

static bool is_costly(const struct expr *expr) {
    return expr->kind >= EXPR_SLICE && expr->kind != EXPR_FOR && expr->kind != EXPR_IF &&
           expr->kind != EXPR_EACH && expr->kind != EXPR_RECUR;
}

static bool has_invariant(const struct expr *expr, size_t known) {
    if (is_costly(expr) && expr->slots <= known) return true;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (has_invariant(operand, known)) return true;
    return false;
}

/* A condition may guard what has no value, so that stays as it is. */
static void work_out(const struct frame *frame, struct expr *expr) {
    struct env *env = frame->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT && env->failure.status != NIMBER_TOO_LARGE)
            env_raise(env, &env->failure);
        return;
    }
    *expr = (struct expr){EXPR_NUMBER, .joined = expr->joined, .list = expr->list,
                          .number = frame_value(frame, expr), .height = 1};
    attempt_keep(&attempt);
}

const struct expr *with_invariants(const struct frame *frame, const struct expr *expr, size_t known) {
    struct expr *first = NULL, **link = &first;
    for (; expr; expr = expr->next, link = &(*link)->next) {
        *link = expr_linked(frame->env, expr, expr->joined, NULL);
        if (is_costly(expr) && expr->slots <= known)
            work_out(frame, *link);
        else if (has_invariant(expr, known))
            (*link)->operands = (struct expr *)with_invariants(frame, expr->operands, known);
    }
    return first;
}

struct loop {
    struct consumer consumer;
    const struct frame *frame;
    size_t slot, turns;
    const struct expr *inner, *item; /* the clauses after this one */
    bool distinct;
    struct consumer *last;
};

static void hoist(struct loop *loop) {
    bool worth = loop->item && has_invariant(loop->item, loop->slot);
    for (const struct expr *clause = loop->inner; clause; clause = clause->next)
        worth |= has_invariant(clause, loop->slot);
    if (!worth) return;
    loop->inner = with_invariants(loop->frame, loop->inner, loop->slot);
    if (loop->item)
        loop->item = with_invariants(loop->frame, expr_linked(loop->frame->env, loop->item, OP_NONE, NULL),
                                     loop->slot);
    loop->consumer.pins++;
}

static bool turn(struct consumer *consumer, num value) {
    struct loop *loop = (struct loop *)consumer;
    size_t pins = loop->last->pins;
    loop->frame->variables[loop->slot] = value;
    if (++loop->turns == LONG_LOOP) hoist(loop);
    bool more = run_loops(loop->frame, loop->inner, loop->item, loop->distinct, loop->last);
    consumer->pins += loop->last->pins - pins;
    return more;
}

void set_drawn(const struct frame *frame, const struct expr *clause, const struct nums *heaps,
               const bool *drawn) {
    num *sides[2] = {arena_alloc(&frame->env->scratch, 2 * heaps->count * sizeof(num))};
    size_t counts[2] = {0};
    sides[1] = sides[0] + heaps->count;
    for (size_t i = 0; i < heaps->count; i++) sides[drawn[i]][counts[drawn[i]]++] = heaps->at[i];
    frame->variables[clause->slot] =
        clause->op == OP_DRAW ? *sides[true] : list_new(frame->env, sides[true], counts[true]);
    frame->variables[clause->slot + 1] = list_new(frame->env, sides[false], counts[false]);
    env_tick(frame->env, heaps->count);
}

/* Subsets count up in binary, from the last heap. Of equal neighbours, a distinct draw takes the later. */
static bool next_draw(const struct loop *loop, const struct expr *clause, const struct nums *heaps,
                      bool *drawn) {
    size_t i = heaps->count;
    if (clause->op == OP_SUBSET) {
        for (; i && drawn[i - 1]; i--) continue;
        if (!i) return false;
        size_t kept = i;
        while (loop->distinct && kept < heaps->count && num_eq(heaps->at[kept], heaps->at[i - 1])) kept++;
        memset(drawn + kept, false, heaps->count - kept);
        return drawn[i - 1] = true;
    }
    const bool *last = memchr(drawn, true, heaps->count);
    i = last ? (size_t)(last - drawn) + 1 : 0;
    if (last) drawn[i - 1] = false;
    while (loop->distinct && i + 1 < heaps->count && num_eq(heaps->at[i], heaps->at[i + 1])) i++;
    return i < heaps->count && (drawn[i] = true);
}

static bool run_draws(struct loop *loop, const struct expr *clause) {
    struct env *env = loop->frame->env;
    const struct nums *heaps = list_of(frame_value(loop->frame, clause->operands));
    bool *drawn = arena_array(&env->scratch, heaps->count + 1, sizeof *drawn), more = true;
    for (bool found = clause->op == OP_SUBSET || next_draw(loop, clause, heaps, drawn); found && more;
         found = next_draw(loop, clause, heaps, drawn)) {
        struct mark mark = arena_mark(&env->scratch);
        size_t pins = loop->consumer.pins;
        set_drawn(loop->frame, clause, heaps, drawn);
        more = give(env, &loop->consumer, loop->frame->variables[clause->slot]);
        if (loop->consumer.pins == pins) arena_release(&env->scratch, mark);
    }
    return more;
}

static bool run_product(struct loop *loop, const struct expr *clause) {
    struct env *env = loop->frame->env;
    const struct nums *ends = list_of(frame_value(loop->frame, clause->operands));
    size_t count = ends->count / 2, place;
    num *at = nums_new(env, count), list = list_new(env, at, count);
    for (size_t i = 0; i < count; i++)
        if (num_lt(ends->at[2 * i + 1], at[i] = ends->at[2 * i])) return true;
    do {
        if (!give(env, &loop->consumer, list)) return false;
        for (place = count; place && num_eq(at[place - 1], ends->at[2 * place - 1]); place--)
            at[place - 1] = ends->at[2 * place - 2];
        if (place) at[place - 1] = num_inc(env, at[place - 1]);
    } while (place);
    return true;
}

bool run_loops(const struct frame *frame, const struct expr *clause, const struct expr *item, bool distinct,
               struct consumer *consumer) {
    for (; clause && clause->kind == EXPR_IF; clause = clause->next)
        if (num_is(frame_value(frame, clause->operands), 0)) return true;
    if (!clause) return item ? stream(frame, item, consumer) : consumer->take(consumer, NUM(0));
    struct loop loop = {{turn, 0}, frame, clause->slot, 0, clause->next, item, distinct, consumer};
    if (clause->op == OP_NONE) return stream(frame, clause->operands, &loop.consumer);
    return clause->op == OP_PRODUCT ? run_product(&loop, clause) : run_draws(&loop, clause);
}
