/* With a layout, the ranges go in turn to the fields that are no sizes. A group that holds another has one
 * pass. */
#include "solve/sample/order.h"

#include <string.h>

#include "solve/notation/notation.h"

enum { SEARCHED_BITS = 24 };

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define FOR_EACH_FIELD(item, layout)                                                                         \
    for (const struct item *item = (layout)->items.at; item < END_OF((layout)->items); (item)++)             \
        if ((item)->kind <= ITEM_LIST)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_shared(const struct layout *layout, const struct item *item) {
    return item < layout->items.at + layout->first;
}

static size_t field_length(const struct layout *layout, const struct item *item, const num *fields) {
    return item->kind == ITEM_LIST ? size_clamp(item_size(layout, item, fields)) : 1;
}

/* With no numbers, only the sizes are set. */
static num *fields_of(const struct order *order, uint64_t heaps, const num *at) {
    const struct layout *layout = order->layout;
    num *fields = nums_keep(&order->env->scratch, order->shared, layout->fields.count);
    FOR_EACH_FIELD (item, layout) {
        if (is_shared(layout, item) || (!at && !item->is_size)) continue;
        size_t length = item->is_size ? 0 : field_length(layout, item, fields);
        fields[item->slot] = item->is_size             ? NUM(heaps)
                             : item->kind == ITEM_LIST ? list_new(order->env, at, length)
                                                       : *at;
        if (at) at += length;
    }
    return fields;
}

static num top_of(const struct order *order, size_t range, size_t bits) {
    num high = order->ranges.high[range];
    return bits ? num_min(high,
                          num_add(order->env, order->ranges.low[range], num_power(order->env, NUM(2), bits)))
                : high;
}

struct box order_box(const struct order *order, uint64_t heaps, size_t bits) {
    struct nums low = {0}, high = {0};
    struct arena *scratch = &order->env->scratch;
    const num *sizes = fields_of(order, heaps, NULL);
    size_t range = 0;
    FOR_EACH_FIELD (item, order->layout) {
        if (item->is_size) continue;
        num top = top_of(order, range, bits);
        for (size_t length = is_shared(order->layout, item) ? 0 : field_length(order->layout, item, sizes);
             length; length--) {
            PUSH(scratch, &low, order->ranges.low[range]);
            PUSH(scratch, &high, top);
        }
        range++;
    }
    for (size_t i = 0; !order->settings->input && i < heaps; i++) {
        PUSH(scratch, &low, order->ranges.low[i % order->step]);
        PUSH(scratch, &high, i < order->step ? top_of(order, i, bits) : high.at[i - order->step]);
    }
    if (!low.count)
        env_fail(order->env, NIMBER_BAD_INPUT, _("a case of %llu heaps has no numbers to choose"),
                 (unsigned long long)heaps);
    return (struct box){low.count, low.at, high.at};
}

void order_begin_file(struct order *order, size_t bits) {
    const struct layout *layout = order->layout;
    struct env *env = order->env;
    size_t range = 0;
    order->shared = nums_new(env, layout->fields.count);
    FOR_EACH_FIELD (item, layout) {
        if (!is_shared(layout, item)) break;
        if (item->is_size) {
            order->shared[item->slot] =
                random_between(env, &order->random, NUM(order->fewest), NUM(order->most));
            continue;
        }
        size_t length = field_length(layout, item, order->shared);
        num *at = nums_new(env, length), top = top_of(order, range, bits);
        for (size_t i = 0; i < length; i++)
            at[i] = random_between(env, &order->random, order->ranges.low[range], top);
        order->shared[item->slot] = item->kind == ITEM_LIST ? list_new(env, at, length) : *at;
        range++;
    }
}

struct sample order_shortened(const struct order *order, struct sample sample, uint64_t from,
                              uint64_t count) {
    struct nums kept = {0};
    const num *before = fields_of(order, sample.heaps, NULL),
              *after = fields_of(order, sample.heaps - count, NULL), *at = sample.at;
    for (size_t i = 0; !order->settings->input && i < sample.count; i++)
        if (i < from || i >= from + count) PUSH(&order->env->scratch, &kept, at[i]);
    FOR_EACH_FIELD (item, order->layout) {
        if (item->is_size || is_shared(order->layout, item)) continue;
        size_t length = field_length(order->layout, item, before),
               wanted = field_length(order->layout, item, after), cut = length > wanted ? length - wanted : 0,
               start = count ? size_clamp(from * cut / count) : 0;
        for (size_t i = 0; i < wanted; i++)
            PUSH(&order->env->scratch, &kept, at[(i < start ? i : i + cut) % (length + !length)]);
        at += length;
    }
    return (struct sample){kept.at, sample.outcome, kept.count, sample.heaps - count};
}

/* Whether the case would begin as the closing line does. */
static bool is_closing(const struct order *order, struct sample sample) {
    const struct layout *layout = order->layout;
    struct nums tokens = {0};
    if (!order->closing) return false;
    if (order->settings->length_prefixed) PUSH(&order->env->scratch, &tokens, NUM(sample.count));
    const num *fields = fields_of(order, sample.heaps, sample.at);
    for (size_t i = layout->first; i < layout->end && layout->items.at[i].kind == ITEM_NUMBER; i++)
        PUSH(&order->env->scratch, &tokens, fields[layout->items.at[i].slot]);
    if (!tokens.count) tokens = (struct nums){(num *)sample.at, sample.count, 0};
    struct text line = text_new(order->env);
    for (size_t i = 0; i < tokens.count; i++) text_format(&line, " %s", num_text(order->env, tokens.at[i]));
    return is_closing_line(scan_new(order->env, text_string(&line)), order->closing);
}

static struct position position_of_case(const struct order *order, struct sample sample) {
    if (order->settings->input)
        return layout_position(order->layout, fields_of(order, sample.heaps, sample.at));
    if (order->game) {
        struct part term = term_of_numbers(order->game, sample.at, sample.count);
        return (struct position){arena_copy(&order->env->scratch, &term, sizeof term), 1};
    }
    struct fields fields = {0};
    for (size_t i = 0; i < sample.count; i++)
        PUSH(&order->env->scratch, &fields, num_text(order->env, sample.at[i]));
    return template_fill(&order->context->engine, order->settings->each, fields);
}

bool order_position(const struct order *order, struct sample sample, struct position *position) {
    struct attempt attempt;
    env_restart_clock(order->env);
    if (!order->game && !order->layout->game) context_tidy(order->context);
    if (ATTEMPT_FAILS(order->env, &attempt)) {
        if (order->env->failure.status != NIMBER_BAD_INPUT) env_raise(order->env, &order->env->failure);
        return false;
    }
    *position = position_of_case(order, sample);
    attempt_keep(&attempt);
    return !is_closing(order, sample);
}

struct solved_case order_solve(const struct order *order, struct sample sample, uint64_t number) {
    env_restart_clock(order->env);
    nimber_answer *answer =
        spare_answer(order->context, position_of_case(order, sample), order->flags | order->layout->flags);
    return (struct solved_case){number, fields_of(order, sample.heaps, sample.at), answer, NULL};
}

static void add_line(struct text *text, const num *at, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_num(text, at[i]);
        text_bytes(text, i + 1 < count ? " " : "\n", 1);
    }
    env_restart_clock(text->env);
    env_tick(text->env, count);
}

/* Single numbers share a line, and a list has its own. */
static void add_items(const struct layout *layout, size_t first, size_t end, const num *fields,
                      struct text *text) {
    for (const struct item *item = layout->items.at + first; item < layout->items.at + end; item++) {
        if (item->kind == ITEM_LIST)
            add_line(text, list_of(fields[item->slot])->at, list_of(fields[item->slot])->count);
        if (item->kind != ITEM_NUMBER) continue;
        text_num(text, fields[item->slot]);
        text_add(text, item + 1 < layout->items.at + end && item[1].kind == ITEM_NUMBER ? " " : "\n");
    }
}

void order_write(const struct order *order, struct samples samples, struct text *text) {
    const struct layout *layout = order->layout;
    num *shared = nums_keep(&order->env->scratch, order->shared, layout->fields.count);
    for (size_t i = 0; i < layout->first; i++)
        if (layout->items.at[i].kind == ITEM_OPEN && layout->items.at[i].size)
            shared[layout->items.at[i].size->slot] = NUM(i + 1 == layout->first ? samples.count : 1);
    add_items(layout, 0, layout->first, shared, text);
    if (order->settings->cases) add_line(text, &NUM(samples.count), 1);
    for (const struct sample *sample = samples.at; sample < END_OF(samples); sample++) {
        if (order->settings->length_prefixed) add_line(text, &NUM(sample->count), 1);
        if (order->settings->input)
            add_items(layout, layout->first, layout->end, fields_of(order, sample->heaps, sample->at), text);
        else
            add_line(text, sample->at, sample->count);
    }
    if (order->settings->until) text_format(text, "%s\n", order->settings->until);
}

static void check_layout(struct order *order) {
    const struct layout *layout = order->layout;
    struct text names = text_new(order->env);
    size_t wanted = 0;
    for (const struct item *item = layout->items.at; item < END_OF(layout->items); item++) {
        bool counts_lists = false, counts_groups = false;
        if (item->kind == ITEM_OPEN && item->size && item->size->kind != EXPR_VARIABLE)
            env_fail(order->env, NIMBER_BAD_INPUT,
                     _("to write a file, a group's size must be one field, as in T T*(a b)"));
        for (const struct item *user = item; item->kind <= ITEM_LIST && user < END_OF(layout->items); user++)
            if (user->size && expr_reads(user->size, item->slot))
                *(user->kind == ITEM_LIST ? &counts_lists : &counts_groups) = true;
        if (item->is_size && (item->kind == ITEM_LIST || (counts_lists && counts_groups)))
            env_fail(order->env, NIMBER_BAD_INPUT,
                     _("to write a file, a size must be one number that counts either cases or a list"));
        if (counts_lists && !order->settings->most_heaps)
            env_fail(order->env, NIMBER_BAD_INPUT, _("say with --heaps what %s may be, as in --heaps 1..100"),
                     text_abridge(order->env, layout->fields.names[item->slot]));
        if (item->kind <= ITEM_LIST && !item->is_size && ++wanted)
            text_format(&names, " %s", layout->fields.names[item->slot]);
    }
    if (wanted != order->ranges.count)
        env_fail(order->env, NIMBER_BAD_INPUT, _("give one range for each of these fields, in this order:%s"),
                 text_abridge(order->env, text_string(&names)));
    order->single = !layout->first;
}

static void choose_lengths(struct order *order) {
    const struct settings *settings = order->settings;
    uint64_t step = order->step = settings->input ? 1 : order->ranges.count;
    order->fewest = settings->most_heaps ? (settings->fewest_heaps + step - 1) / step * step : step;
    order->most = settings->most_heaps ? settings->most_heaps / step * step : step;
    if (order->most < order->fewest)
        env_fail(order->env, NIMBER_BAD_INPUT, _("%llu heaps cannot share %zu ranges evenly"),
                 (unsigned long long)settings->most_heaps, order->ranges.count);
    if (settings->total && settings->total < order->fewest)
        env_fail(order->env, NIMBER_BAD_INPUT, _("the total is less than the heaps of one case"));
}

/* A fault that all positions share is best told in its own words. */
static void require_some_position(struct order *order) {
    struct position position;
    order_begin_file(order, 0);
    struct box box = order_box(order, order->fewest, 0);
    order->env->failure.status = NIMBER_OK;
    if (order_position(order, (struct sample){box.high, .count = box.count, order->fewest}, &position))
        return;
    struct failure failure = order->env->failure;
    struct game *game = order->game ? order->game : order->layout->game;
    if (failure.status != NIMBER_OK &&
        !order_position(order, (struct sample){box.low, .count = box.count, order->fewest}, &position) &&
        !(game && may_have_gaps(game, box.count)))
        env_raise(order->env, &failure);
}

static bool goes_beyond_search(const struct order *order) {
    size_t bits = 0;
    for (size_t i = 0; i < order->ranges.count; i++) bits += num_bit_length(order->ranges.high[i]);
    return bits > SEARCHED_BITS || bits * order->most > SEARCHED_BITS * order->ranges.count;
}

struct order *order_new(nimber_context *context, const char *request, const char *const *settings,
                        unsigned flags) {
    struct env *env = &context->env;
    struct settings *chosen = &context->verb_settings;
    context_make_room(context);
    context_tidy(context);
    settings_clear(env, chosen);
    *chosen = (struct settings){.seed = 1};
    for (; settings && *settings; settings += 2)
        settings_set(env, chosen, OF_SAMPLE, settings[0], settings[1]);
    struct order *order = arena_array(&env->scratch, 1, sizeof *order);
    *order = (struct order){env, context, chosen, .flags = flags & (NIMBER_MISERE | NIMBER_GUESS),
                            .random = chosen->seed};
    struct scan scan = scan_new(env, request);
    if (chosen->until) order->closing = scan_new(env, chosen->until).at;
    if (chosen->each && game_begins(skip_spaces(scan.at)))
        env_fail(env, NIMBER_BAD_INPUT, _("give a game or a template, not both"));
    if (chosen->each && !chosen->input) template_check(env, chosen->each);
    if (!chosen->each) order->game = read_game(&context->engine, &scan);
    if (order->game && !takes_numbers(order->game))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("the positions of %s are not plain numbers: give a template, as in 'cram $1x$2'"),
                 order->game->type->name);
    order->ranges = read_ranges(&scan);
    if (!order->ranges.count || !order->ranges.high) __builtin_trap(); /* one range at least is read */
    order->layout = layout_new(&context->engine, &env->scratch, chosen, order->game);
    if (chosen->input) check_layout(order);
    choose_lengths(order);
    if (goes_beyond_search(order)) order->flags |= JUDGE_BY_LAW;
    require_some_position(order);
    return order;
}
