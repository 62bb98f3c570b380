/* The values of lists, of the functions on them, and of the user's own functions. */
#include "base/nim_product.h"
#include "base/text.h"
#include "rule/exact.h"
#include "rule/parser.h"

enum { DEEPEST_CALLS = 6000 }; /* in levels of the tree, each of which takes some of the stack */

struct total {
    struct consumer consumer;
    struct env *env;
    enum op op;
    bool begun;
    num value;
};

static bool add_to_total(struct consumer *consumer, num item) {
    struct total *total = (struct total *)consumer;
    enum op op = total->op;
    bool truth = !num_is(item, 0), first = !total->begun;
    total->begun = true;
    if (op == OP_LEN || op == OP_COUNT)
        total->value.bits += op == OP_LEN || truth;
    else if (op == OP_ALL || op == OP_ANY)
        total->value = NUM(truth);
    else if (first && (op == OP_MIN || op == OP_MAX || op == OP_FIRST))
        total->value = item;
    else
        total->value = operate_exactly(total->env, op, total->value, item);
    consumer->pins += !num_small(total->value);
    return op == OP_ALL ? truth : op == OP_ANY ? !truth : op != OP_FIRST;
}

static num total_of(const struct frame *frame, const struct expr *expr) {
    const struct expr *operand = expr->operands;
    if (expr->op == OP_LEN && !operand->next && operand->kind <= EXPR_VARIABLE)
        return NUM(list_of(frame_value(frame, operand))->count);
    struct total total = {{add_to_total, 0}, frame->env, expr->op, false, NUM(expr->op == OP_ALL)};
    while (operand && stream(frame, operand, &total.consumer)) operand = operand->next;
    if (!total.begun && (expr->op == OP_MIN || expr->op == OP_MAX || expr->op == OP_FIRST))
        env_fail(frame->env, NIMBER_BAD_INPUT, _("%s of an empty list has no value"),
                 function_name(expr->op));
    return total.value;
}

static num zipped(const struct frame *frame, const struct expr *first) {
    const struct nums *a = list_of(frame_value(frame, first)), *b = list_of(frame_value(frame, first->next));
    size_t count = 2 * (a->count < b->count ? a->count : b->count);
    num *at = nums_new(frame->env, count);
    for (size_t i = 0; i < count; i++) at[i] = (i % 2 ? b : a)->at[i / 2];
    env_tick(frame->env, count);
    return list_new(frame->env, at, count);
}

static num applied(const struct frame *frame, const struct expr *expr) {
    struct env *env = frame->env;
    if (expr->op == OP_NIMMUL) {
        num a = frame_value(frame, expr->operands), b = frame_value(frame, expr->operands->next);
        if (num_lt(num_min(a, b), NUM(0)))
            env_fail(env, NIMBER_BAD_INPUT, _("an argument of nimmul is negative"));
        return nim_product(env, a, b);
    }
    if (!expr->list) return total_of(frame, expr);
    if (expr->op == OP_ZIP) return zipped(frame, expr->operands);
    struct nums items = {0};
    size_t kept = 0;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        collect(frame, operand, &items);
    if (expr->op != OP_GAPS && items.count) nums_sort(env, items.at, items.count, 1);
    for (size_t i = items.count; expr->op == OP_GAPS && i > 1; i--)
        items.at[i - 1] = num_sub(env, items.at[i - 1], items.at[i - 2]);
    for (size_t i = 0; i < items.count; i++)
        if (expr->op != OP_DISTINCT || !kept || !num_eq(items.at[kept - 1], items.at[i]))
            items.at[kept++] = items.at[i];
    return list_new(env, items.at, kept);
}

/* Beyond any list's length, the size of an index makes no difference. */
static int64_t index_value(const struct frame *frame, const struct expr *expr) {
    num value = frame_value(frame, expr),
        size = num_min(num_distance(frame->env, value, NUM(0)), NUM(INT32_MAX));
    return num_lt(value, NUM(0)) ? -(int64_t)size.bits : (int64_t)size.bits;
}

static num indexed(const struct frame *frame, const struct expr *expr) {
    const struct nums *items = list_of(frame_value(frame, expr->operands));
    int64_t given = index_value(frame, expr->operands->next),
            index = given < 0 ? given + (int64_t)items->count : given;
    if (index < 0 || index >= (int64_t)items->count)
        env_fail(frame->env, NIMBER_BAD_INPUT, _("a list of length %zu has no item at the index %s"),
                 items->count, num_brief(frame->env, frame_value(frame, expr->operands->next)));
    return items->at[index];
}

static num sliced(const struct frame *frame, const struct expr *expr) {
    const struct expr *operand = expr->operands;
    const struct nums *items = list_of(frame_value(frame, operand));
    int64_t length = (int64_t)items->count, given[3] = {0, 0, 1};
    for (size_t i = 0; i < 3; i++)
        if (expr->slot >> i & 1) given[i] = index_value(frame, operand = operand->next);
    int64_t step = given[2], least = step < 0 ? -1 : 0, most = least + length;
    if (!step) env_fail(frame->env, NIMBER_BAD_INPUT, _("a slice's step is 0"));
    for (size_t i = 0; i < 2; i++) {
        int64_t end = given[i] < 0 ? given[i] + length : given[i];
        if (!(expr->slot >> i & 1)) end = (step < 0) == i ? least : most;
        given[i] = end < least ? least : end > most ? most : end;
    }
    int64_t span = step < 0 ? given[0] - given[1] : given[1] - given[0];
    size_t count = span > 0 ? (size_t)((span - 1) / (step < 0 ? -step : step) + 1) : 0;
    if (step == 1 && count) return list_new(frame->env, items->at + given[0], count);
    num *at = nums_new(frame->env, count);
    for (size_t i = 0; i < count; i++) at[i] = items->at[given[0] + (int64_t)i * step];
    env_tick(frame->env, count);
    return list_new(frame->env, at, count);
}

static num *call_variables(const struct frame *frame, const struct expr *call) {
    size_t slot = call->slot;
    for (const struct expr *operand = call->operands; operand; operand = operand->next) slot++;
    num *variables = nums_new(frame->env, slot);
    for (slot = 0; slot < call->slot && slot < call->slots; slot++) variables[slot] = frame->variables[slot];
    slot = call->slot;
    for (const struct expr *operand = call->operands; operand; operand = operand->next)
        variables[slot++] = frame_value(frame, operand);
    return variables;
}

/* A call that is the function's last step takes no stack. */
static num called(const struct frame *frame, const struct expr *expr) {
    const struct expr *call = expr->kind == EXPR_CALL ? expr : frame->call;
    struct frame inner = {frame->env, call_variables(frame, expr), call, frame->depth + call->body->height};
    if (inner.depth > DEEPEST_CALLS)
        env_fail(frame->env, NIMBER_TOO_LARGE, _("the calls of %s go too deep"),
                 text_abridge(frame->env, call->name));
    for (;;) {
        const struct expr *last = call->body;
        env_tick(frame->env, 32);
        while (last->kind == EXPR_CHOICE)
            last = num_is(frame_value(&inner, last->operands), 0) ? last->operands->next->next
                                                                  : last->operands->next;
        if (last->kind != EXPR_RECUR) return frame_value(&inner, last);
        struct mark mark = arena_mark(&frame->env->scratch);
        const num *next = call_variables(&inner, last);
        bool small = true;
        size_t slot = call->slot;
        for (const struct expr *operand = last->operands; operand; operand = operand->next, slot++)
            small &= num_small(inner.variables[slot] = next[slot]) && !operand->list;
        if (small) arena_release(&frame->env->scratch, mark);
    }
}

num compound_value(const struct frame *frame, const struct expr *expr) {
    struct nums items = {0};
    switch (expr->kind) {
    case EXPR_INDEX: return indexed(frame, expr);
    case EXPR_SLICE: return sliced(frame, expr);
    case EXPR_APPLY: return applied(frame, expr);
    case EXPR_CALL:
    case EXPR_RECUR: return called(frame, expr);
    default: collect(frame, expr, &items); return list_new(frame->env, items.at, items.count);
    }
}
