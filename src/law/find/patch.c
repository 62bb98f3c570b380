/* A counterexample that no table can reach still teaches something. The game may start afresh there, as
 * Bash's does with a huge cap. Or on one heap it may go on otherwise, which a table from there on shows: the
 * law is proved below its counterexample, and so stands in for all earlier heaps. */
#include "law/find/discover.h"
#include "rule/words.h"

enum { WINDOW = 2048, LONGEST_PATCHED = 400 };

/* The formula with each of the position's numbers taken modulo `period`. */
static formula restarted(struct law law, num period) {
    struct env *env = law.subject->engine->env;
    formula *values = arena_array(&env->scratch, variable_count(law.subject), sizeof(formula));
    for (size_t slot = law.subject->params; slot < variable_count(law.subject); slot++)
        values[slot] = expr_joined(env, expr_variable(env, slot), OP_MOD, expr_number(env, period));
    return expr_copy(&env->scratch, law.formula, values);
}

struct window {
    struct sink sink;
    struct law law;
    struct grid line;
    num *variables; /* of the option at hand */
    int64_t origin;
    size_t filled;
    bool has_option;
    struct arena *home;
};

/* False, which ends the list, if the option loses. */
static bool option_wins(struct sink *sink, const num *at, size_t count) {
    struct window *window = (struct window *)sink;
    const struct subject *subject = window->law.subject;
    window->has_option = true;
    sink_spend(window->line.env, sink, 16);
    if (!count) return subject->misere;
    if (num_le(NUM(window->origin + (int64_t)window->filled), *at))
        env_fail(window->line.env, NIMBER_NO_THEORY, _("a move raises the heap"));
    if (num_le(NUM(window->origin), *at))
        return window->line.cells[at->bits - (uint64_t)window->origin] == WINNING;
    window->variables[subject->params] = *at;
    return !num_is(law_claim(window->law, window->variables), 0);
}

static void fill_window(void *data) {
    struct window *window = data;
    const struct subject *subject = window->law.subject;
    num *variables = subject_first(subject);
    for (struct part term; window->filled < window->line.count; window->filled++) {
        int32_t *cell = &window->line.cells[window->filled];
        variables[subject->params] = NUM(window->origin + (int64_t)window->filled);
        window->has_option = false;
        if (!subject_position(subject, variables, &term)) continue;
        if (subject->type->flags & GAME_RULE)
            *cell = !rule_list(term, &window->sink) || (subject->misere && !window->has_option);
        else
            *cell = !num_is(position_truth(term, subject->misere, false, window->home), 0);
    }
}

static formula continued(const struct grid *grid, const struct finding *refuted, num from,
                         struct arena *home) {
    struct env *env = grid->env;
    struct window window = {{option_wins, .work_limit = UINT64_MAX},
                            refuted->law,
                            {env, .rank = 1, .sides = {WINDOW}, .axes = {grid->axes[0]}},
                            subject_first(refuted->law.subject),
                            .home = home};
    grid_clear(&window.line);
    if (!word_of(env, from, &window.origin) ||
        env_stage(env, ONE_SECOND / 4, fill_window, &window) != NIMBER_OK)
        return NULL;
    return condition_choice(env, with(env, grid->axes[0], OP_LESS, window.origin), refuted->law.formula,
                            periodic_condition(&window.line, LOSING, window.origin));
}

void offer_patches(struct fit *fit, const struct finding *refuted, struct arena *home) {
    const struct subject *subject = refuted->law.subject;
    num largest = NUM(0);
    for (size_t slot = subject->params; slot < variable_count(subject); slot++)
        largest = num_max(largest, refuted->proof.counterexample[slot]);
    if (num_is(largest, 0) || formula_length(fit->grid->env, refuted->law.formula) > LONGEST_PATCHED) return;
    if (!expr_uses(refuted->law.formula, OP_MOD)) offer(fit, restarted(refuted->law, largest));
    if (fit->grid->rank == 1 && !refuted->law.of_values && num_lt(NUM(8 * fit->grid->count), largest))
        offer(fit, continued(fit->grid, refuted, largest, home));
}
