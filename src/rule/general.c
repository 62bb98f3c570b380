/* Listing the moves that go beyond plain numbers: those over lists, those that split into any number of
 * parts, and those that win at once. */
#include <string.h>

#include "engine/position.h"
#include "rule/exact.h"
#include "rule/rule.h"

enum { OPTION_WORK = 64, ROOM = 32 };

num *rule_variables(struct part state) {
    const struct rule *rule = rule_of(state.game->type);
    struct env *env = state.game->env;
    num *variables = nums_new(env, rule->slots), *own = variables + rule->param_count;
    size_t singles = rule->width - (rule->list != NO_LIST);
    for (size_t i = 0; i < rule->param_count; i++) variables[i] = state.game->param[i];
    state = part_numbers(state);
    memcpy(own, state.at, singles * sizeof *own);
    if (rule->list) own[singles] = list_new(env, state.at + singles, state.count - singles);
    return variables;
}

bool general_admits(struct part state) {
    const struct expr *required = rule_of(state.game->type)->required;
    return !required || !num_is(expr_value(state.game->env, required, rule_variables(state)), 0);
}

static void add_list(const struct frame *frame, const struct rule *rule, const struct expr *numbers,
                     struct nums *option) {
    size_t head = option->count, singles = rule->width - 1;
    PUSH(&frame->env->scratch, option, NUM(0));
    collect(frame, numbers, option);
    size_t count = option->count - head - 1;
    if (count < singles)
        env_fail(frame->env, NIMBER_BAD_INPUT, _("a move leaves too few numbers for the state"));
    option->at[head] = NUM(count);
    if (rule->list == BAG) bag_sort(frame->env, option->at + head + 1 + singles, count - singles);
}

/* In a rule over a list, each item of parts() is a list of one. */
static void add_part(const struct frame *frame, const struct rule *rule, const struct rule_part *part,
                     struct nums *option) {
    if (rule->list && !part->several) {
        add_list(frame, rule, part->numbers, option);
        return;
    }
    struct nums items = {0};
    size_t before = option->count;
    collect(frame, part->numbers, rule->list ? &items : option);
    for (size_t i = 0; i < items.count; i++)
        add_list(frame, rule, expr_number(frame->env, items.at[i]), option);
    size_t count = option->count - before;
    if (!rule->list && (part->several ? count % rule->width : count != rule->width))
        env_fail(frame->env, NIMBER_BAD_INPUT, _("a move leaves %zu numbers, where a part has %zu"), count,
                 rule->width);
}

bool rule_option(struct game *game, const struct rule_move *move, num *variables, struct part *option) {
    const struct rule *rule = rule_of(game->type);

    struct nums numbers = {arena_alloc(&game->env->scratch, ROOM * sizeof(num)), 0, ROOM};
    for (const struct rule_part *part = move->parts; part; part = part->next)
        add_part(&(struct frame){game->env, variables, NULL, 0}, rule, part, &numbers);
    for (size_t i = 0; i < numbers.count; i++)
        if (num_lt(numbers.at[i], NUM(0))) return false;
    *option = (struct part){game, numbers.count, numbers.at};
    FOR_EACH_PART (place, ((struct position){option, rule->required != NULL}))
        if (!general_admits(place.part)) return false;
    return true;
}

struct listing {
    struct consumer consumer;
    struct game *game;
    const struct rule_move *move;
    num *variables;
    struct sink *sink;
    const struct expr *last, *changing; /* for offer_changes() */
};

static bool offer(struct consumer *consumer, num unused IGNORED) {
    const struct listing *listing = (struct listing *)consumer;
    struct part option;
    sink_spend(listing->game->env, listing->sink, OPTION_WORK);
    return !rule_option(listing->game, listing->move, listing->variables, &option) ||
           listing->sink->option(listing->sink, option.at, option.count);
}

/* Whether the move leaves one list, in which only one number changes with its last loop, and that is over a
 * range. Returns that number's expression, or NULL. */
static const struct expr *lone_change(const struct rule *rule, const struct rule_move *move,
                                      const struct expr *last) {
    const struct expr *changing = NULL;
    if (!rule->list || rule->required || !move->parts || move->parts->next || move->parts->several ||
        move->parts->numbers->kind != EXPR_LIST || !last || last->kind != EXPR_FOR || last->op ||
        last->operands->kind != EXPR_RANGE)
        return NULL;
    for (const struct expr *item = move->parts->numbers->operands; item; item = item->next) {
        if (item->slots <= last->slot) continue;
        if (changing || item->list) return NULL;
        changing = item;
    }
    return changing;
}

/* Runs the last loop. The list is built once, and the number put into a copy for each option. */
static bool offer_changes(struct consumer *consumer, num unused IGNORED) {
    const struct listing *listing = (struct listing *)consumer;
    const struct rule *rule = rule_of(listing->game->type);
    struct env *env = listing->game->env;
    const struct frame frame = {env, listing->variables, NULL, 0};
    num low = frame_value(&frame, listing->last->operands->operands),
        high = frame_value(&frame, listing->last->operands->operands->next);
    if (num_lt(high, low)) return true;
    struct nums list = {nums_new(env, ROOM), 1, ROOM};
    size_t place = 0;
    for (const struct expr *item = listing->move->parts->numbers->operands; item; item = item->next) {
        if (item == listing->changing) place = list.count;
        collect(&frame, item == listing->changing ? expr_number(env, NUM(0)) : item, &list);
    }
    bool usual = list.count >= rule->width && num_small(low) && num_small(high);
    for (size_t i = 1; i < list.count; i++) usual &= num_small(list.at[i]);
    if (!usual)
        return run_loops(
            &frame, listing->last, NULL, true,
            &(struct listing){
                {offer, 0}, listing->game, listing->move, listing->variables, listing->sink, NULL, NULL}
                 .consumer);
    num *option = nums_new(env, list.count);
    struct mark mark = arena_mark(&env->scratch);
    list.at[0] = NUM(list.count - 1);
    for (uint64_t value = low.bits; value <= high.bits; value++, arena_release(&env->scratch, mark)) {
        listing->variables[listing->last->slot] = NUM(value);
        sink_spend(env, listing->sink, OPTION_WORK);
        if (num_lt(list.at[place] = frame_value(&frame, listing->changing), NUM(0))) continue;
        if (rule->list == BAG)
            bag_sort(env, (num *)memcpy(option, list.at, list.count * sizeof *option) + rule->width,
                     list.count - rule->width);
        if (!listing->sink->option(listing->sink, rule->list == BAG ? option : list.at, list.count))
            return false;
    }
    return true;
}

bool general_list(struct part state, const struct rule_move *move, struct sink *sink) {
    struct env *env = state.game->env;
    const struct expr *last = move->loops;
    while (last && last->next) last = last->next;
    const struct expr *changing = lone_change(rule_of(state.game->type), move, last);
    struct listing listing = {
        {changing ? offer_changes : offer, 0}, state.game, move, rule_variables(state), sink, last, changing};
    struct expr *outer = changing ? NULL : move->loops, **link = &outer;
    for (const struct expr *clause = move->loops; changing && clause != last;
         clause = clause->next, link = &(*link)->next)
        *link = expr_linked(env, clause, clause->joined, NULL);
    return run_loops(&(struct frame){env, listing.variables, NULL, 0}, outer, NULL, true, &listing.consumer);
}

static bool stop(struct consumer *consumer IGNORED, num unused IGNORED) { return false; }

bool general_wins(struct part state) {
    struct frame frame = {state.game->env, rule_variables(state), NULL, 0};
    const struct rule_move *move = rule_of(state.game->type)->wins;
    while (move && run_loops(&frame, move->loops, NULL, true, &(struct consumer){stop, 0})) move = move->next;
    return move;
}
