#include "solve/layout/cases.h"

static void read_field(struct cases *cases, const struct item *item) {
    struct arena *memory = &cases->memory[cases->depth];
    struct env *env = memory->env;
    num *field = &cases->fields[item->slot], *at = field;
    size_t count = 1;
    if (item->kind == ITEM_LIST) {
        struct nums *list = arena_alloc(
            memory,
            sizeof *list + (count = size_clamp(item_size(cases->layout, item, cases->fields))) * sizeof *at);
        *list = (struct nums){at = (num *)(list + 1), count, 0};
        *field = pointer_num(list);
    }
    size_t got = cases->tokens.take(cases->tokens.user, at, count);
    const char *name = cases->layout->fields.names[item->slot];
    if (got < count && item->kind == ITEM_NUMBER)
        env_fail(env, NIMBER_BAD_INPUT, _("the input ends before the field %s"), text_abridge(env, name));
    if (got < count)
        env_fail(env, NIMBER_BAD_INPUT, _("the input ends after %zu of the %zu numbers of %s"), got, count,
                 text_abridge(env, name));
    for (size_t i = 0; i < count; i++) at[i] = num_keep(memory, at[i]);
}

static bool begin_pass(struct cases *cases, const struct item *end) {
    if (end->size ? !cases->passes[cases->depth]-- : !cases->tokens.follow(cases->tokens.user, true))
        return false;
    arena_reset(&cases->memory[cases->depth]);
    return true;
}

bool cases_next(struct cases *cases) {
    const struct layout *layout = cases->layout;
    while (cases->next < layout->items.count) {
        const struct item *item = &layout->items.at[cases->next++];
        env_tick(layout->engine->env, 4);
        if (item->kind <= ITEM_LIST) {
            read_field(cases, item);
            if (cases->next == layout->end) return ++cases->number;
        } else if (item->kind == ITEM_OPEN) {
            cases->passes[++cases->depth] = item->size ? item_size(layout, item, cases->fields) : 0;
            cases->next = item->partner;
        } else if (begin_pass(cases, item)) {
            cases->next = item->partner + 1;
        } else {
            cases->depth--;
        }
    }
    return false;
}
