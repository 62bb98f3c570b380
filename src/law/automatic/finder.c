/* A winning move's loop is read off an automaton that relates it to the position. For a move's first loop
 * that automaton is made once. For an inner loop, or to reach a given option, it is made with the numbers put
 * in. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"

struct finder {
    const struct dfa *dfa;
    enum coding coding;
};

struct finders {
    struct arena *memory;
    struct finder at[]; /* by move */
};

struct law keep_automata(struct law law, struct arena *arena) {
    if (!law.automaton) return law;
    size_t moves = 0;
    for (const struct rule_move *move = subject_rule(law.subject)->moves; move; move = move->next) moves++;
    law.automaton = dfa_keep(arena, law.automaton);
    law.finders = arena_array(arena, 1, sizeof *law.finders + moves * sizeof *law.finders->at);
    law.finders->memory = arena;
    return law;
}

static logic leaves_option(struct translator *translator, const struct aim_test *test,
                           const struct linear *after) {
    const struct part *option = test->data;
    logic same = &truth;
    for (size_t i = 0; i < option->count; i++)
        same = logic_and(translator->env, same,
                         logic_equal(translator->env, after[i], linear_number(option->at[i])));
    return same;
}

static struct finder make_finder(const struct loop_query *query, bool general) {
    const struct subject *subject = query->law.subject;
    struct env *env = subject->engine->env;
    struct script script =
        script_new((struct workshop){env, query->law.automaton->numeration, MANY_STATES}, NULL);
    struct translator translator = translator_new(&script, subject, subject_rule(subject)->slots);
    size_t goal = goal_of(subject);
    struct aim_test test =
        query->wish.option.game
            ? (struct aim_test){leaves_option, .data = &query->wish.option}
            : meets_law(env, query->law, script_automaton(&script, "law", "", query->law.automaton));
    for (size_t slot = 0; !general && slot < query->slot; slot++)
        translator.slots[slot] = plainly(linear_number(query->variables[slot]));
    if (!general && query->law.of_values) {
        translator.kept &= ~track(goal);
        translator.path = logic_equal(env, linear_variable(goal), linear_number(query->wish.claim));
    }
    struct finder finder = {0};
    logic statement = loop_logic(&translator, query->move, query->loop, query->slot, &test, &finder.coding);
    finder.dfa = decide_on(&script.shop, statement->free | track(goal + 1), statement);
    return finder;
}

static struct finder finder_for(const struct loop_query *query) {
    struct finders *finders = query->law.finders;
    if (!finders || query->wish.option.game || query->slot > variable_count(query->law.subject))
        return make_finder(query, false);
    struct finder *known = &finders->at[query->number - 1];
    if (known->dfa) return *known;
    struct finder made = make_finder(query, true);
    made.dfa = dfa_keep(finders->memory, made.dfa);
    return *known = made;
}

bool automata_find_loop(struct loop_query query, num *value) {
    struct env *env = query.law.subject->engine->env;
    struct finder finder = finder_for(&query);
    size_t goal = goal_of(query.law.subject), sought = goal + 1;
    num numbers[VARIABLES], low = expr_value(env, query.loop->low, query.variables),
                            base = NUM(finder.dfa->numeration->p);
    for (size_t slot = 0; slot < goal; slot++) numbers[slot] = query.variables[slot];
    numbers[goal] = query.wish.claim;
    numbers[sought] = num_eq(*value, low)          ? NUM(0)
                      : finder.coding == AS_POWER  ? num_power(env, base, num_clamp(*value))
                      : finder.coding == AS_OFFSET ? num_sub(env, *value, low)
                                                   : *value;
    if (!dfa_least(env, finder.dfa, track(sought) - 1, sought, numbers)) return false;
    *value = finder.coding == AS_POWER
                 ? NUM(digits_of(env, finder.dfa->numeration, numbers[sought]).count - 1)
             : finder.coding == AS_OFFSET ? num_add(env, low, numbers[sought])
                                          : numbers[sought];
    return true;
}
