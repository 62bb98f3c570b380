/* Reading the request, and choosing a method. */
#include "solve/count/count.h"

#include <string.h>

#include "engine/source.h"
#include "law/by_law.h"
#include "solve/notation/notation.h"

enum { MOST_NAMED = 16, FEW_BITS = 12, MOST_LISTED_HEAPS = 4096, TABLE_BITS = 22, VALUES_BITS = 32 };

#define MOST_ONE_BY_ONE ((uint64_t)1000000000000)

static const char *const feature_names[FEATURES] = {"losing", "grundy", "least_take", "largest_take"};

bool census_reads_slot(const struct census *census, size_t slot) {
    return (census->where && expr_reads(census->where, slot)) ||
           (census->summed && expr_reads(census->summed, slot));
}

num *census_variables(const struct census *census) {
    num *variables = nums_new(census->env, census->features + FEATURES);
    for (size_t slot = 0; slot < census->subject.params; slot++)
        variables[slot] = census->subject.slots.at[slot];
    return variables;
}

void count_positions(const struct census *census, const num *variables, enum outcome outcome, num positions,
                     struct counts *counts) {
    struct env *env = census->env;
    if (census->where && num_is(expr_value(env, census->where, variables), 0)) return;
    counts->all = num_add(env, counts->all, positions);
    if (outcome == LOSES) counts->losing = num_add(env, counts->losing, positions);
    if (outcome == DRAWS) counts->draws = num_add(env, counts->draws, positions);
    if (census->summed)
        counts->sum =
            num_add(env, counts->sum, num_mul(env, positions, expr_value(env, census->summed, variables)));
}

struct game *heap_game(const struct census *census, struct box box) {
    struct game *game = game_origin(census->table.game);
    const struct source *single =
        game->flags & GAME_RULE && rule_of(game->type)->list ? source_of(game->type)->heaps[0] : NULL;
    if (single) game = game_open(game->engine, &single->type, game->param, game->param_count, NULL);
    bool is_sum = game->type->width == 1 && !(game->flags & GAME_LOOPY) && !game->type->rules.wins_at_once;
    if (!is_sum || (census->table.misere && !(game->flags & GAME_TAME))) return NULL;
    return game_for_box(game, box, 0, census->table.home);
}

/* A game whose last number may be left out keeps a slot for it. */
static void name_variables(struct census *census) {
    struct game *game = game_origin(census->table.game);
    const struct rule *rule = game->flags & GAME_RULE ? rule_of(game->type) : NULL;
    struct subject *subject = &census->subject;
    *subject = (struct subject){
        game->engine, game->type, {(num *)game->param, game->param_count, 0}, .misere = census->table.misere};
    subject->list = rule && rule->list ? rule->list : census->heaps > MOST_NAMED ? ROW : NO_LIST;
    subject->numbers = rule && rule->list ? rule->width : subject->list ? 1 : census->heaps;
    subject_name_numbers(subject);
    census->features = variable_count(subject) + (game->type->theory.last_number && census->heaps == 1);
}

/* The user's own names come first. */
static const struct expr *read_formula(const struct census *census, const char *text) {
    const struct subject *subject = &census->subject;
    struct arena *scratch = &census->env->scratch;
    size_t count = census->features + FEATURES;
    const char **names = arena_array(scratch, count, sizeof *names);
    bool *lists = memcpy(arena_array(scratch, count, sizeof *lists), subject->lists,
                         variable_count(subject) * sizeof *lists);
    if (!text) return NULL;
    for (size_t slot = 0; slot < count; slot++) {
        names[slot] = slot < variable_count(subject) ? subject->names[slot]
                      : slot < census->features      ? ""
                                                     : feature_names[slot - census->features];
        for (size_t own = 0; slot >= census->features && own < variable_count(subject); own++)
            if (strcmp(names[own], names[slot]) == 0) names[slot] = "";
    }
    if (strlen(text) > MOST_RULE_BYTES)
        env_fail(census->env, NIMBER_BAD_INPUT, _("the formula is longer than 1 MiB, which is the limit"));
    return formula_read(scratch, scan_new(census->env, text).at, (struct scope){names, lists, count});
}

static void check_census(const struct census *census) {
    struct env *env = census->env;
    struct box box = census->table.box;
    const struct game_type *type = census->table.game->type;
    if (census->heaps % box.count)
        env_fail(env, NIMBER_BAD_INPUT, _("%zu heaps cannot share %zu ranges evenly"), census->heaps,
                 box.count);
    if (type->width && census->heaps % type->width)
        env_fail(env, NIMBER_BAD_INPUT, _("%s takes its numbers %zu at a time"), type->name, type->width);
    num *first = nums_new(env, census->heaps);
    for (size_t i = 0; i < census->heaps; i++) first[i] = box.low[i % box.count];
    if (!may_have_gaps(census->table.game, census->heaps) || type->theory.last_number)
        term_of_numbers(census->table.game, first, census->heaps);
    for (size_t i = 1; census->unordered && i < box.count; i++)
        if (!num_eq(box.low[i], box.low[0]) || !num_eq(box.high[i], box.high[0]))
            env_fail(env, NIMBER_BAD_INPUT, _("to count without order, all the ranges must be the same"));
    if (census->table.misere && census_reads(census, GRUNDY))
        env_fail(env, NIMBER_BAD_INPUT, _("under misere play there are no values, only outcomes"));
}

struct census census_read(nimber_context *context, const char *request, const char *const *settings,
                          unsigned flags) {
    struct env *env = &context->env;
    struct settings *chosen = &context->verb_settings;
    settings_clear(env, chosen);
    for (; settings && *settings; settings += 2)
        settings_set(env, chosen, OF_COUNT, settings[0], settings[1]);
    if (chosen->fewest_heaps != chosen->most_heaps)
        env_fail(env, NIMBER_BAD_INPUT, _("a count takes one number of heaps, not a range"));
    struct census census = {context, env, read_ranged(context, request, flags & NIMBER_MISERE),
                            .unordered = chosen->unordered, .modulus = num_from_u64(env, chosen->modulus)};
    census.heaps = chosen->most_heaps ? size_clamp(chosen->most_heaps) : census.table.box.count;
    name_variables(&census);
    census.where = read_formula(&census, chosen->where);
    census.summed = read_formula(&census, chosen->sum);
    check_census(&census);
    return census;
}

/* It stops a little past the limit on counting one by one. */
static uint64_t positions_of(const struct census *census) {
    struct env *env = census->env;
    struct box box = census->table.box;
    num positions = NUM(1);
    for (size_t i = 0; i < census->heaps && num_clamp(positions) <= MOST_ONE_BY_ONE; i++) {
        num size = num_inc(env, num_sub(env, box.high[i % box.count], box.low[i % box.count]));
        positions = census->unordered
                        ? num_div(env, num_mul(env, positions, num_add(env, size, NUM(i))), NUM(i + 1))
                        : num_mul(env, positions, size);
    }
    return num_clamp(positions);
}

static bool count_quickly(const struct census *census, struct counts *counts) {
    struct table_request outcomes = census->table;
    outcomes.outcomes = true;
    if (census->heaps == 1 && !census->where && !census->summed && counts_by_losers(&outcomes)) {
        struct summary summary = table_summary(&outcomes);
        *counts = (struct counts){summary.count, summary.losing, .basis = NIMBER_BY_PERIOD};
        return true;
    }
    return count_by_histogram(census, counts) || count_by_digits(census, counts);
}

struct counts census_take(const struct census *census) {
    struct counts counts;
    uint64_t positions = positions_of(census);
    bool listable = census->heaps <= MOST_LISTED_HEAPS;
    laws_check_typed(census->table.game, census->table.misere, census->table.home);
    if (listable && !(positions >> FEW_BITS)) return count_one_by_one(census, positions);
    if (count_quickly(census, &counts)) return counts;
    if (positions > MOST_ONE_BY_ONE || !listable)
        env_fail(census->env, NIMBER_TOO_LARGE,
                 _("no period, histogram or automaton serves this count, and one by one the limit is 10^12 "
                   "positions of at most %d numbers"),
                 MOST_LISTED_HEAPS);
    return count_one_by_one(census, positions);
}

bool summary_by_count(nimber_context *context, const struct table_request *table, struct summary *summary) {
    struct census census = {context, &context->env, *table, table->box.count, .unordered = false};
    struct counts counts;
    if (!(positions_of(&census) >> (table->outcomes ? TABLE_BITS : VALUES_BITS))) return false;
    name_variables(&census);
    census.summed = table->outcomes ? NULL : expr_variable(census.env, census.features + GRUNDY);
    bool counted = count_quickly(&census, &counts);
    if (!counted && census.summed) census.summed = NULL, counted = count_quickly(&census, &counts);
    if (counted)
        *summary = (struct summary){counts.all, counts.losing, .finite = census.summed ? counts.all : NUM(0),
                                    .sum = counts.sum};
    return counted;
}
