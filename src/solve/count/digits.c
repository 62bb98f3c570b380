/* Counting over an automaton. The losing positions come from a period or from a proved law. The condition,
 * the features and the term to sum all become statements, each a function of the position's numbers. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"
#include "law/by_law.h"
#include "law/fit/formula.h"
#include "sequence/sequence.h"
#include "solve/count/count.h"

enum { MOST_CLASSES = 512, SMALL_START = 100 };

struct reckoning {
    const struct census *census;
    struct env *env;
    struct subject subject;  /* with the last number, even if that was left out */
    const struct rule *rule; /* of the whole position, if automata may read it */
    struct laws laws;

    struct period period; /* of one heap, which serves if there is no law */
    struct cell *heaps;   /* up to its end */
    size_t heap_count;

    struct script script;
    struct translator translator;
    tracks numbers;
    struct counts counts;
};

/* A value that is not small is too large for an automaton anyway. */
static void note_heap(void *user, struct cell cell) {
    struct reckoning *reckoning = user;
    reckoning->heaps[reckoning->heap_count++] = cell;
    reckoning->counts.basis = basis_max(reckoning->counts.basis, cell.basis);
    if (!num_small(cell.value)) reckoning->period.length = NUM(0);
}

static bool find_period(struct reckoning *reckoning) {
    const struct census *census = reckoning->census;
    num low = NUM(0), high = NUM(INT64_MAX);
    struct table_request table = {
        heap_game(census, (struct box){1, &low, &high}), {1, &low, &high}, census->table.home, .flags = 0};
    if (!table.game || (table.game->flags & GAME_SEQUENCE && !table.game->type->theory.period &&
                        !sequence_is_quick(table.game)))
        return false;
    reckoning->period = table_period(&table);
    high = num_dec(census->env, num_add(census->env, reckoning->period.preperiod, reckoning->period.length));
    if (num_is(reckoning->period.length, 0) || num_clamp(high) >= MOST_CLASSES) return false;
    reckoning->heaps = arena_array(&census->env->scratch, MOST_CLASSES, sizeof *reckoning->heaps);
    table_walk(&table, false, note_heap, reckoning);
    return !num_is(reckoning->period.length, 0);
}

/* A rule keeps its laws. A built-in game's are found anew, from its moves. */
static bool find_laws(struct reckoning *reckoning) {
    const struct census *census = reckoning->census;
    struct env *env = census->env;
    struct game *game = game_origin(census->table.game);
    struct allowance allowance = {env_share(env, 3 * ONE_SECOND, 20), env_share(env, 15 * ONE_SECOND, 4),
                                  true};
    bool valued = census_reads(census, GRUNDY);
    if (!reckoning->rule || game->flags & GAME_LOOPY) return false;
    if (game->flags & GAME_RULE) {
        laws_seek(game, census->table.misere, valued, allowance, census->table.home);
        game = game_by_law(game, census->table.misere, NIMBER_BY_PROOF);
        if (game) reckoning->laws = *laws_of(game);
    }
    for (int of_values = 0; game && !(game->flags & GAME_RULE) && of_values <= valued; of_values++) {
        struct finding found = law_discover(&reckoning->subject, of_values, allowance, census->table.home);
        if (found.status == LAW_PROVED)
            *(of_values ? &reckoning->laws.values : &reckoning->laws.losing) = found.law;
    }
    reckoning->counts.basis = NIMBER_BY_PROOF;
    return reckoning->laws.losing.kind && (!valued || reckoning->laws.values.kind);
}

static struct linear number_at(const struct reckoning *reckoning, size_t index) {
    return linear_variable(reckoning->subject.params + index);
}

static logic close_off(const struct reckoning *reckoning, logic statement) {
    return logic_exists(reckoning->env, ~reckoning->translator.kept, statement);
}

/* That the heap a has the value b. */
static const struct relation *value_by_period(struct reckoning *reckoning) {
    struct env *env = reckoning->env;
    logic any = &falsehood;
    for (size_t heap = 0; heap < reckoning->heap_count; heap++) {
        struct linear rounds =
            num_lt(NUM(heap), reckoning->period.preperiod) ? linear_number(NUM(0)) : linear_variable(2);
        logic size = logic_equal(env, linear_variable(0),
                                 linear_sum(env, linear_number(NUM(heap)), reckoning->period.length, rounds)),
              value = logic_equal(env, linear_variable(1),
                                  linear_sum(env, linear_number(reckoning->heaps[heap].value),
                                             reckoning->period.saltus, rounds));
        if (!reckoning->heaps[heap].absent)
            any = logic_or(env, any, logic_exists(env, track(2), logic_and(env, size, value)));
    }
    return script_define(&reckoning->script, "heap", "", track(0) | track(1), any);
}

struct statements {
    logic exists, loses, value; /* the last says that the goal is the value */
};

static struct statements by_period(struct reckoning *reckoning) {
    struct env *env = reckoning->env;
    const struct relation *heap = value_by_period(reckoning);
    struct translator translator = reckoning->translator;
    struct linear goal = linear_variable(goal_of(&reckoning->subject));
    struct branch total = {0};
    logic small = &truth;
    for (size_t i = 0; i < reckoning->subject.numbers; i++) {
        struct linear pair[] = {number_at(reckoning, i), linear_variable(lasting_variable(&translator))};
        struct branch value = {called(&translator, heap, 0, pair, 2), pair[1], .of = 0};
        total = i ? bitwise(&translator, total, OP_XOR, value) : value;
        small =
            logic_and(env, small,
                      close_off(reckoning, logic_and(env, value.guard,
                                                     logic_at_most(env, pair[1], linear_number(NUM(1))))));
    }
    logic value = holds(
              env, script_define(
                       &reckoning->script, "value", "", reckoning->numbers | linear_tracks(&goal),
                       close_off(reckoning, branches_compared(&translator, total, OP_EQUAL, plainly(goal))))),
          zero = logic_atom(env, goal, true), one = logic_equal(env, goal, linear_number(NUM(1))),
          lost = reckoning->subject.misere
                     ? logic_or(env, logic_and(env, small, one), logic_and(env, logic_not(env, small), zero))
                     : zero;
    return (struct statements){logic_exists(env, linear_tracks(&goal), value),
                               logic_exists(env, linear_tracks(&goal), logic_and(env, value, lost)), value};
}

static logic law_statement(struct reckoning *reckoning, struct law law) {
    struct translator *translator = &reckoning->translator;
    struct linear values[MOST_READ];
    if (law.formula)
        return law.of_values ? compared(translator, law.formula, OP_EQUAL,
                                        plainly(linear_variable(goal_of(law.subject))))
                             : truth_of(translator, law.formula);
    struct translator own = *translator;
    for (size_t slot = 0; slot < law.subject->params; slot++) values[slot] = translator->slots[slot].value;
    return close_off(reckoning, called(&own, script_automaton(&reckoning->script, "law", "", law.automaton),
                                       0, values, law.subject->params));
}

static struct statements by_laws(struct reckoning *reckoning) {
    struct statements statements = {truth_of(&reckoning->translator, reckoning->rule->required),
                                    .value = NULL};
    reckoning->translator.path = statements.exists;
    statements.loses =
        logic_and(reckoning->env, statements.exists, law_statement(reckoning, reckoning->laws.losing));
    if (census_reads(reckoning->census, GRUNDY))
        statements.value = law_statement(reckoning, reckoning->laws.values);
    return statements;
}

static size_t feature_variable(const struct reckoning *reckoning, enum feature feature) {
    size_t goal = goal_of(&reckoning->subject);
    return feature == GRUNDY ? goal : goal + 1 + feature;
}

/* A move takes as much as it changes the first number that it changes; or if it leaves nothing, the total. */
static logic wins_by_taking(struct translator *translator, const struct aim_test *test,
                            const struct linear *after) {
    const struct reckoning *reckoning = test->data;
    struct env *env = translator->env;
    struct linear take = linear_variable(feature_variable(reckoning, LEAST_TAKE)),
                  total = linear_number(NUM(0));
    struct aim_test wins = leaves(test->relation, test->if_none);
    logic takes = &falsehood;
    for (size_t i = reckoning->subject.numbers; i--;) {
        total = linear_sum(env, total, NUM(1), number_at(reckoning, i));
        if (!after) continue;
        struct linear fall = linear_difference(env, number_at(reckoning, i), after[i]);
        logic stays = logic_atom(env, fall, true),
              size = logic_or(env, logic_equal(env, take, fall),
                              logic_atom(env, linear_sum(env, take, NUM(1), fall), true));
        takes = logic_or(env, logic_and(env, logic_not(env, stays), size), logic_and(env, stays, takes));
    }
    return logic_and(env, after ? takes : logic_equal(env, take, total), wins.say(translator, &wins, after));
}

static logic takes_defined(struct reckoning *reckoning, const struct relation *loses) {
    struct env *env = reckoning->env;
    struct aim_test test = {wins_by_taking, loses, reckoning->subject.misere ? &falsehood : &truth, reckoning,
                            false};
    size_t own = feature_variable(reckoning, LEAST_TAKE);
    logic any = &falsehood, defined = &truth;
    for (const struct rule_move *move = reckoning->rule->moves; move; move = move->next)
        any = logic_or(env, any, move_logic(&reckoning->translator, move, &test));
    const struct relation *wins =
        script_define(&reckoning->script, "takes", "", reckoning->numbers | track(own), any);
    for (enum feature feature = LEAST_TAKE; feature <= LARGEST_TAKE; feature++) {
        struct translator translator = reckoning->translator;
        struct linear take = linear_variable(feature_variable(reckoning, feature)),
                      other = linear_variable(lasting_variable(&translator));
        logic rival = called(&translator, wins, own, &other, 1),
              beaten = close_off(reckoning, logic_and(env, rival,
                                                      feature == LEAST_TAKE ? logic_less(env, other, take)
                                                                            : logic_less(env, take, other))),
              none = logic_and(env, logic_atom(env, take, true), logic_not(env, close_off(reckoning, rival)));
        if (census_reads(reckoning->census, feature))
            defined = logic_and(
                env, defined,
                logic_or(env, none,
                         logic_and(env, called(&translator, wins, own, &take, 1), logic_not(env, beaten))));
    }
    return defined;
}

/* The positions that count, with the features that the formulas read. */
static logic with_features(struct reckoning *reckoning, struct statements statements,
                           const struct relation *loses) {
    const struct census *census = reckoning->census;
    struct translator *translator = &reckoning->translator;
    struct env *env = reckoning->env;
    struct linear flag = linear_variable(feature_variable(reckoning, IS_LOSING));
    logic all = statements.exists, lost = holds(env, loses);
    if (reads_takes(census)) all = logic_and(env, all, takes_defined(reckoning, loses));
    if (census_reads(census, GRUNDY)) all = logic_and(env, all, statements.value);
    if (census_reads(census, IS_LOSING))
        all = logic_and(env, all,
                        logic_or(env, logic_and(env, lost, logic_equal(env, flag, linear_number(NUM(1)))),
                                 logic_and(env, logic_not(env, lost), logic_atom(env, flag, true))));
    for (size_t i = 0; i < census->heaps; i++) {
        num low = num_min(census->table.box.low[i % census->table.box.count], NUM(SMALL_START));
        if (i && census->unordered)
            all =
                logic_and(env, all, logic_at_most(env, number_at(reckoning, i - 1), number_at(reckoning, i)));
        if (census->where || census->summed)
            all = logic_and(env, all, logic_at_most(env, linear_number(low), number_at(reckoning, i)));
    }
    if (census->heaps < reckoning->subject.numbers) {
        const struct expr *first = expr_variable(env, reckoning->subject.params);
        all = logic_and(env, all,
                        compared(translator, PATTERN(env, reckoning->subject.type->theory.last_number, first),
                                 OP_EQUAL, plainly(number_at(reckoning, 1))));
    }
    for (enum feature feature = 0; feature < FEATURES; feature++)
        translator->slots[census->features + feature] =
            plainly(linear_variable(feature_variable(reckoning, feature)));
    translator->path = all;
    return translator->path = logic_and(env, all, truth_of(translator, census->where));
}

/* Over the numbers that the ranges give, with `extra` as further tracks. */
static struct tally tally_of(struct reckoning *reckoning, logic statement, tracks extra) {
    const struct census *census = reckoning->census;
    num low[VARIABLES], high[VARIABLES];
    tracks bounded = 0;
    for (size_t i = 0, slot = reckoning->subject.params; i < census->heaps; i++, slot++) {
        low[slot] = census->table.box.low[i % census->table.box.count];
        high[slot] = census->table.box.high[i % census->table.box.count];
        bounded |= track(slot);
    }
    const struct dfa *dfa = decide_on(&reckoning->script.shop, bounded | extra,
                                      logic_exists(reckoning->env, ~(bounded | extra), statement));
    return dfa_tally(reckoning->env, dfa, bounded, low, high, extra ? first_track(extra) : VARIABLES);
}

static struct proof reckon(struct workshop shop, void *data) {
    struct reckoning *reckoning = data;
    const struct census *census = reckoning->census;
    struct translator *translator = &reckoning->translator;
    struct env *env = shop.env;
    size_t term = feature_variable(reckoning, FEATURES);
    reckoning->script = script_new(shop, NULL);
    *translator = translator_new(&reckoning->script, &reckoning->subject,
                                 FEATURES + (reckoning->rule ? reckoning->rule->slots : 0));
    translator->kept = track(translator->up = term + 1) - 1;
    reckoning->numbers = track(variable_count(&reckoning->subject)) - track(reckoning->subject.params);
    struct statements statements =
        reckoning->rule && reckoning->laws.losing.kind ? by_laws(reckoning) : by_period(reckoning);
    const struct relation *loses =
        script_define(&reckoning->script, "loses", "", reckoning->numbers, statements.loses);
    logic counted = with_features(reckoning, statements, loses), sides[2] = {&falsehood, &falsehood};
    for (int negative = 0; census->summed && negative <= 1; negative++) {
        struct linear size = linear_difference(env, linear_number(NUM(0)), linear_variable(term));
        sides[negative] = logic_and(
            env, counted,
            compared(translator, census->summed, OP_EQUAL, plainly(negative ? size : linear_variable(term))));
    }
    if (!script_claim(&reckoning->script, "", "", translator->trouble))
        env_fail(env, NIMBER_NO_THEORY, _("a formula may have no value"));
    reckoning->counts.all = tally_of(reckoning, counted, 0).count;
    reckoning->counts.losing = tally_of(reckoning, logic_and(env, counted, holds(env, loses)), 0).count;
    if (census->summed)
        reckoning->counts.sum = num_sub(env, tally_of(reckoning, sides[0], track(term)).sum,
                                        tally_of(reckoning, sides[1], track(term)).sum);
    return (struct proof){PROOF_FOUND, .reason = NULL};
}

static void count(void *data) {
    struct reckoning *reckoning = data;
    bool periodic = (reckoning->rule || !reads_takes(reckoning->census)) && find_period(reckoning);
    if (!periodic && !find_laws(reckoning)) env_fail(reckoning->env, NIMBER_NO_THEORY, _("there is no law"));
    struct law law = reckoning->laws.losing;
    struct workshop shop = {reckoning->env, law.kind && !law.formula ? law.automaton->numeration : NULL,
                            MANY_STATES};
    if (try_numerations(shop, env_share(shop.env, 20 * ONE_SECOND, 2), reckon, reckoning).result !=
        PROOF_FOUND)
        env_fail(shop.env, NIMBER_NO_THEORY, _("the automata failed"));
}

bool count_by_digits(const struct census *census, struct counts *counts) {
    struct reckoning reckoning = {census, census->env, census->subject, .rule = NULL};
    struct subject *subject = &reckoning.subject;
    const struct game_type *type = subject->type;
    if (subject->list || census->heaps >= MOST_TRACKS) return false;
    subject->numbers = census->features - subject->params;
    subject_name_numbers(subject);
    if ((!(type->flags & GAME_RULE) || subject->numbers == type->width) && suits_automata(subject))
        reckoning.rule = subject_rule(subject);
    if (env_stage(census->env, UINT64_MAX / 4, count, &reckoning) != NIMBER_OK) return false;
    *counts = reckoning.counts;
    return true;
}
