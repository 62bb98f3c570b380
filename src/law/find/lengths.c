/* One law for lists of every length. It is fitted to the positions of small total, and must then hold for
 * larger totals and for random lists, which are longer and have larger numbers. A position that refutes it
 * joins the table. */
#include <string.h>

#include "law/find/discover.h"
#include "law/fit/lists.h"

enum { TABLE_POSITIONS = 1500, MOST_ROUNDS = 12, SINGLES = 96 };

struct tabulation {
    const struct subject *subject;
    struct arena *home;
    struct list_table table;
    num *next;
};

static void add_position(struct tabulation *tabulation, const num *variables) {
    const struct subject *subject = tabulation->subject;
    struct env *env = subject->engine->env;
    struct list_table *table = &tabulation->table;
    struct mark mark = arena_mark(&env->scratch);
    struct part term;
    bool exists = subject_position(subject, variables, &term) &&
                  !(table->of_values && position_is_sudden((struct position){&term, 1}));
    uint64_t truth =
        exists ? num_clamp(position_truth(term, subject->misere, table->of_values, tabulation->home)) : 0;
    arena_release(&env->scratch, mark);
    if (!exists) return;
    if (truth > INT32_MAX) env_fail(env, NIMBER_NO_THEORY, _("a value is infinite or huge"));
    num *kept = nums_keep(&env->scratch, variables, table->slots), *list = &kept[table->slots - 1];
    *list = list_new(env, nums_keep(&env->scratch, list_of(*list)->at, list_of(*list)->count),
                     list_of(*list)->count);
    PUSH(&env->scratch, &table->rows, ((struct list_row){kept, (int64_t)truth}));
}

/* A stage that fails loses what it made, so the time is watched here. */
static void fill(struct tabulation *tabulation, uint64_t nanoseconds) {
    uint64_t end = clock_nanoseconds() + nanoseconds;
    while (tabulation->table.rows.count < TABLE_POSITIONS && clock_nanoseconds() < end) {
        add_position(tabulation, tabulation->next);
        subject_next(tabulation->subject, tabulation->next);
        env_tick(tabulation->table.env, 64);
    }
}

/* If the heaps are played apart, the values of lone heaps give the law. */
static void fit_singles(void *data) {
    struct tabulation *tabulation = data;
    const struct subject *subject = tabulation->subject;
    struct env *env = subject->engine->env;
    struct grid line = {env, .rank = 1, .sides = {SINGLES},
                        .axes = {expr_variable(env, variable_count(subject))}, .of_values = true};
    num *variables = subject_first(subject), heap;
    variables[variable_count(subject) - 1] = list_new(env, &heap, 1);
    grid_clear(&line);
    for (size_t cell = 0; cell < line.count; cell++) {
        struct part term;
        heap = NUM(cell);
        if (subject_position(subject, variables, &term) && !position_is_sudden((struct position){&term, 1}))
            line.cells[cell] =
                (int32_t)(num_clamp(position_truth(term, false, true, tabulation->home)) % INT32_MAX);
    }
    struct fit fit = {.grid = &line};
    fit_laws(&fit, ONE_SECOND / 2);
    formula shortest = NULL;
    for (size_t i = 0; i < fit.found.count; i++)
        if (expr_is_plain(fit.found.at[i])) shortest = shorter(env, shortest, fit.found.at[i]);
    tabulation->table.single = shortest;
}

struct finding list_law_discover(const struct subject *subject, bool of_values, struct allowance allowance,
                                 struct arena *home) {
    struct env *env = subject->engine->env;
    struct tabulation tabulation = {
        subject,
        home,
        {env, variable_count(subject), subject->free, subject->list == BAG, of_values, .single = NULL},
        subject_first(subject)};
    struct finding finding = {.reason = _("no formula of the known families fits the table")};
    fill(&tabulation, allowance.tables / 3);
    uint64_t total = subject_total(subject, tabulation.next);
    finding.reach = (int32_t)(total - (total > 0));
    finding.positions = tabulation.table.rows.count;
    if (!finding.positions) return finding;
    env_stage(env, allowance.tables / 6, fit_singles, &tabulation);
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        formula found = fit_list_law(&tabulation.table);
        if (!found) break;
        struct checked checked =
            law_check(formula_law(subject, found, of_values),
                      (struct patience){.proof = allowance.proofs / 8, .more = allowance.tables / 2}, home);
        uint64_t reach = subject_total(subject, checked.trial.next);
        if (checked.trial.refuted) {
            add_position(&tabulation, checked.trial.next);
        } else if (checked.proof.result > PROOF_FOUND) {
            finding.reason = format(env, _("%s holds on the table, but not beyond"),
                                    text_abridge(env, law_text(checked.trial.law)));
            break;
        } else if (checked.proof.result == PROOF_FOUND) {
            return (struct finding){LAW_PROVED,           .law = checked.trial.law, checked.proof,
                                    checked.proof.reason, finding.positions,        finding.reach};
        } else if (reach > total) {
            return (struct finding){LAW_CHECKED, .law = checked.trial.law, .reason = checked.proof.reason,
                                    .positions = checked.trial.positions, .reach = (int32_t)reach - 1};
        } else {
            finding.reason =
                _("the game is too slow to test a formula on more positions than it was fitted to");
            break;
        }
    }
    return finding;
}
