/* The last resort: each position is solved, unless the condition rules it out by its numbers alone. */
#include <string.h>

#include "engine/source.h"
#include "solve/answer.h"
#include "solve/count/count.h"

enum { REPORTS_A_SECOND = 5, REPORT_EVERY = 256 };

struct enumeration {
    const struct census *census;
    struct table_request table;
    num *variables;
    bool screens; /* the condition reads no feature */
    struct counts counts;
    uint64_t done, total, report_at;
};

static void set_numbers(const struct enumeration *enumeration, const num *at) {
    const struct census *census = enumeration->census;
    const struct subject *subject = &census->subject;
    size_t singles = subject->numbers - (subject->list != NO_LIST);
    memcpy(enumeration->variables + subject->params, at, singles * sizeof *at);
    if (!subject->list) return;
    num *items = nums_keep(&census->env->scratch, at + singles, census->heaps - singles);
    if (subject->list == BAG) nums_sort(census->env, items, census->heaps - singles, 1);
    enumeration->variables[subject->params + singles] = list_new(census->env, items, census->heaps - singles);
}

static void report(struct enumeration *enumeration) {
    struct env *env = enumeration->census->env;
    if (++enumeration->done % REPORT_EVERY || !env->progress || clock_nanoseconds() < enumeration->report_at)
        return;
    enumeration->report_at = clock_nanoseconds() + ONE_SECOND / REPORTS_A_SECOND;
    env->progress(env->progress_user, enumeration->done, enumeration->total, _("positions"));
}

static bool is_wanted(void *user, const num *at) {
    struct enumeration *enumeration = user;
    const struct census *census = enumeration->census;
    struct part term = {enumeration->table.game, census->heaps, at};
    report(enumeration);
    if (term.game->type->rules.adopt && term.game->type->rules.adopt(&term)) return false;
    set_numbers(enumeration, at);
    return !enumeration->screens ||
           !num_is(expr_value(census->env, census->where, enumeration->variables), 0);
}

/* Unless its game says what a move takes, that is how much it changes the first number that it changes; or
 * where the numbers have no order or part, their total. */
static num take_of(const nimber_move *move) {
    struct part part = move->cursor.place.part;
    struct env *env = part.game->env;
    num take = NUM(0);
    if (move_take(move, &take)) return take;
    if (is_sudden_win(part, move->cursor.move))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("a move that wins at once takes no amount, so there is no least or largest take"));
    bool ordered = !(part.game->flags & GAME_RULE) || rule_of(part.game->type)->list != BAG;
    struct part left = part_after(part, move->cursor.move);
    for (size_t i = 0; ordered && left.count == part.count && i < part.count; i++)
        if (!num_eq(part.at[i], left.at[i])) return num_distance(env, part.at[i], left.at[i]);
    take = NUM(0);
    part = part_numbers(part);
    for (size_t i = 0; i < part.count; i++) take = num_add(env, take, part.at[i]);
    FOR_EACH_PART (place, ((struct position){&left, 1}))
        for (size_t i = 0; i < part_numbers(place.part).count; i++)
            take = num_sub(env, take, part_numbers(place.part).at[i]);
    return num_distance(env, take, NUM(0));
}

static void set_takes(const struct enumeration *enumeration, struct cell cell, num *features) {
    const struct census *census = enumeration->census;
    struct part term = {enumeration->table.game, census->heaps, cell.at};
    features[LEAST_TAKE] = features[LARGEST_TAKE] = NUM(0);
    if (cell.outcome != WINS) return;
    if (term.game->type->rules.adopt) term.game->type->rules.adopt(&term);
    nimber_answer *answer =
        spare_answer(census->context, (struct position){&term, 1}, census->table.misere ? NIMBER_MISERE : 0);
    bool first = true;
    for (const nimber_move *move; (move = answer_next(answer, first)); first = false) {
        num take = num_keep(&census->env->scratch, take_of(move));
        features[LEAST_TAKE] = first ? take : num_min(take, features[LEAST_TAKE]);
        features[LARGEST_TAKE] = num_max(take, features[LARGEST_TAKE]);
    }
}

/* The sum must outlast the visit, so it is kept in the store. */
static void add_cell(void *user, struct cell cell) {
    struct enumeration *enumeration = user;
    const struct census *census = enumeration->census;
    struct store *store = &census->context->totals;
    num *features = enumeration->variables + census->features;
    if (cell.absent) return;
    if (cell.infinite && census_reads(census, GRUNDY))
        env_fail(census->env, NIMBER_BAD_INPUT, _("the formula reads grundy, and some value is infinite"));
    features[IS_LOSING] = NUM(cell.outcome == LOSES);
    features[GRUNDY] = cell.value;
    if (reads_takes(census)) set_takes(enumeration, cell, features);
    count_positions(census, enumeration->variables, cell.outcome, NUM(1), &enumeration->counts);
    enumeration->counts.basis = basis_max(enumeration->counts.basis, cell.basis);
    if (num_small(enumeration->counts.sum)) return;
    enumeration->counts.sum = num_keep(store_begin(store), enumeration->counts.sum);
    store_commit(store);
}

struct counts count_one_by_one(const struct census *census, uint64_t positions) {
    struct env *env = census->env;
    struct enumeration enumeration = {
        census,        census->table,      census_variables(census),
        census->where, .total = positions, .report_at = clock_nanoseconds() + ONE_SECOND / 2};
    struct table_request *table = &enumeration.table;
    num *low = nums_new(env, census->heaps), *high = nums_new(env, census->heaps);
    for (size_t i = 0; i < census->heaps; i++)
        low[i] = table->box.low[i % table->box.count], high[i] = table->box.high[i % table->box.count];
    for (size_t feature = 0; census->where && feature < FEATURES; feature++)
        enumeration.screens &= !expr_reads(census->where, census->features + feature);
    table->box = (struct box){census->heaps, low, high};
    table->outcomes = !census_reads(census, GRUNDY);
    table->rising = census->unordered;
    table->wanted = is_wanted;
    table->game = game_for_box(table->game, table->box,
                               table->flags | (table->outcomes ? NIMBER_OUTCOMES : 0), table->home);
    table_walk(table, false, add_cell, &enumeration);
    return enumeration.counts;
}
