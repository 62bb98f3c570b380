/* Totals over a table. With a period, the heaps past the preperiod fall into classes whose values step by
 * the saltus, so one period of them stands for all. */
#include "engine/misere/quotient.h"
#include "law/by_law.h"
#include "sequence/sequence.h"
#include "solve/table/table.h"

struct tally {
    const struct table_request *table;
    struct summary summary;
    struct period period; /* a length of 0 if each cell stands for itself */
    num last;             /* of the heaps that the classes cover */
    uint64_t losing_value;
    bool only_losing;
    void *blocks[2];
    size_t side;
};

enum { TOTALS = 6, FEW_HEAPS = 1000 };

/* The totals outlive the visit, so they are packed into a block that has room for any. */
static void keep(struct tally *tally, struct summary summary) {
    size_t count = tally->table->box.count;
    num all[TOTALS + MOST_DIMENSIONS] = {summary.count,  summary.losing, summary.draws,
                                         summary.finite, summary.sum,    summary.largest};
    for (size_t i = 0; i < count; i++) all[TOTALS + i] = summary.largest_at[i];
    const num *kept = nums_pack(tally->blocks[tally->side = !tally->side], all, TOTALS + count);
    tally->summary = (struct summary){kept[0], kept[1], kept[2], kept[3], kept[4], kept[5], kept + TOTALS};
}

static void add_class(void *user, struct cell cell) {
    struct tally *tally = user;
    struct env *env = tally->table->game->env;
    struct summary summary = tally->summary;
    if (cell.absent) return;
    if (num_is(summary.finite, 0)) summary.largest_at = cell.at;
    num saltus = tally->period.saltus, wanted = NUM(tally->losing_value), steps = NUM(0), top_at = cell.at[0];
    if (!num_is(tally->period.length, 0))
        steps = num_div(env, num_sub(env, tally->last, cell.at[0]), tally->period.length);
    num members = num_inc(env, steps), top = num_add(env, cell.value, num_mul(env, steps, saltus));
    num losing = num_eq(cell.value, wanted) && !cell.infinite ? members : NUM(0);
    if (!num_eq(top, cell.value)) {
        losing = NUM(num_le(cell.value, wanted) && num_le(wanted, top) &&
                     num_is(num_mod(env, num_sub(env, wanted, cell.value), saltus), 0));
        top_at = num_add(env, top_at, num_mul(env, steps, tally->period.length));
        cell.at = &top_at;
    }
    summary.count = num_add(env, summary.count, members);
    if (!cell.infinite) summary.finite = num_add(env, summary.finite, members);
    summary.draws.bits += cell.outcome == DRAWS;
    summary.losing = num_add(env, summary.losing, losing);
    summary.sum =
        num_add(env, summary.sum, num_half(env, num_mul(env, members, num_add(env, cell.value, top))));
    if (num_lt(summary.largest, top)) {
        summary.largest = top;
        summary.largest_at = cell.at;
    }
    keep(tally, summary);
}

static struct period quotient_period(struct game *game, num last) {
    if (game->flags & GAME_SEQUENCE && num_lt(NUM(FEW_HEAPS), last)) quotient_try(game, last, EFFORT_LONG);
    const struct quotient *quotient = quotient_reached(game);
    return quotient ? (struct period){NUM(quotient->preperiod), NUM(quotient->period), NUM(0)}
                    : (struct period){0};
}

struct period table_period(const struct table_request *table) {
    struct game *game = table->game;
    struct period none = {0};
    if (laws_of(game) && table->box.count == 1 && !game->type->rules.wins_at_once)
        return laws_period(game, !table->outcomes);
    if (table->box.count > 1) return none;
    if (table->misere && !(game->flags & GAME_TAME)) return quotient_period(game, table->box.high[0]);
    if (game->type->theory.period) return game->type->theory.period(game);
    if (!(game->flags & GAME_SEQUENCE)) return none;
    const struct sequence *sequence = sequence_covering(game, table->box.high[0]);
    if (!sequence->period) return (struct period){NUM(sequence->count), NUM(1), NUM(0)};
    return period_of_pattern(sequence_pattern(sequence));
}

/* Computed values, each standing for itself, are added up in machine words. */
static void add_computed(struct tally *tally, const struct sequence *sequence, size_t low, size_t high) {
    struct totals totals = sequence_totals(sequence, low, high, (unsigned)tally->losing_value);
    keep(tally, (struct summary){NUM(high + 1 - low), NUM(totals.matches), NUM(0), NUM(high + 1 - low),
                                 NUM(totals.sum), NUM(stored_value(sequence, totals.largest_at)),
                                 &NUM(totals.largest_at)});
}

static void add_heaps(struct tally *tally, struct table_request table, num low, num high) {
    table.box = (struct box){1, &low, &high};
    if (num_lt(high, low)) return;
    if (table.game->flags & GAME_SEQUENCE && !table.misere && num_is(tally->period.length, 0))
        add_computed(tally, sequence_of(table.game), num_size(low), num_size(high));
    else
        table_walk(&table, tally->only_losing, add_class, tally);
}

bool counts_by_losers(const struct table_request *table) {
    const struct game_type *type = table->game->type;
    return table->outcomes && table->box.count == 1 && type->theory.period && type->theory.skip_winners &&
           !type->rules.adopt && (!table->misere || table->game->flags & GAME_TAME) &&
           num_is(type->theory.period(table->game).saltus, 0);
}

struct summary table_summary(const struct table_request *table) {
    struct env *env = table->game->env;
    struct period period = table_period(table);
    struct tally tally = {.table = table, .summary.largest_at = table->box.low};
    /* No total exceeds the number of cells times a value, and no value is longer than all the numbers. */
    size_t room =
        (size_t)(2 * TOTALS + 1) * (nums_footprint(table->box.high, table->box.count) +
                                    nums_footprint(table->game->param, table->game->param_count) + 64);
    for (size_t i = 0; i < 2; i++) tally.blocks[i] = arena_alloc(&env->scratch, room);
    if (num_is(period.length, 0)) {
        table_walk(table, false, add_class, &tally);
        return tally.summary;
    }
    /* Under misere play a lone tame heap loses when its value is 1. */
    tally.only_losing = counts_by_losers(table);
    struct table_request values =
        laws_of(table->game) || tally.only_losing || (table->misere && !(table->game->flags & GAME_TAME))
            ? *table
            : (struct table_request){.game = table->game, .home = table->home};
    num low = table->box.low[0], high = table->box.high[0], start = num_max(low, period.preperiod);
    tally.losing_value = table->misere && !values.misere;
    add_heaps(&tally, values, low, num_min(high, num_dec(env, start)));
    tally.period = period;
    tally.last = high;
    add_heaps(&tally, values, start, num_min(high, num_dec(env, num_add(env, start, period.length))));
    if (tally.only_losing) tally.summary.count = num_inc(env, num_sub(env, high, low));
    return tally.summary;
}
