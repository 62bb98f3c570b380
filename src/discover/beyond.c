/* A counterexample that no table can reach still teaches something. The game may start afresh there, as
 * Bash's does with a huge cap. Or on one heap it may go on otherwise, which a table from there on shows: the
 * law is proved below its counterexample, and so stands in for all earlier heaps. */
#include <string.h>

#include "discover/discover.h"

#include "rule/lexer.h"
#include "rule/words.h"

enum { WINDOW = 2048 };

/* The formula with each of the position's numbers taken modulo `period`. */
static const char *restarted(const struct finding *refuted, num period) {
    const struct subject *subject = refuted->law.subject;
    struct text text = text_new(subject->engine->env);
    const char *copied = refuted->formula;
    for (struct lexer lexer = lexer_new(text.env, copied, NULL); lexer.now.kind != LEX_END;
         lexer_advance(&lexer)) {
        struct lexeme name = lexer.now;
        for (size_t slot = subject->params; slot < variable_count(subject); slot++) {
            if (name.kind != LEX_NAME || name.at[name.length] == '(' ||
                strlen(subject->names[slot]) != name.length ||
                memcmp(subject->names[slot], name.at, name.length) != 0)
                continue;
            bool tight = (name.at > refuted->formula && name.at[-1] == '*') || name.at[name.length] == '*';
            text_format(&text, tight ? "%.*s(%s %% %s)" : "%.*s%s %% %s", (int)(name.at - copied), copied,
                        subject->names[slot], num_text(text.env, period));
            copied = name.at + name.length;
        }
    }
    text_add(&text, copied);
    return text.at;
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
        env_fail(window->line.env, NIMBER_NO_THEORY, "a move raises the heap");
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
        if (subject->type->variables)
            *cell = !rule_list(term, &window->sink) || (subject->misere && !window->has_option);
        else
            *cell = !num_is(position_truth(term, subject->misere, false, window->home), 0);
    }
}

static const char *continued(const struct grid *grid, const struct finding *refuted, num from,
                             struct arena *home) {
    struct env *env = grid->env;
    struct window window = {{option_wins, .work_limit = UINT64_MAX},
                            refuted->law,
                            {env, .rank = 1, .sides = {WINDOW}, .names = {grid->names[0]}},
                            subject_first(refuted->law.subject),
                            .home = home};
    grid_clear(&window.line);
    if (!word_of(env, from, &window.origin) ||
        env_stage(env, ONE_SECOND / 4, fill_window, &window) != NIMBER_OK)
        return NULL;
    return condition_choice(env, compared(env, grid->names[0], "<", window.origin), refuted->formula,
                            periodic_condition(&window.line, LOSING, window.origin));
}

void offer_beyond(struct fit *fit, const struct finding *refuted, struct arena *home) {
    const struct subject *subject = refuted->law.subject;
    num largest = NUM(0);
    for (size_t slot = subject->params; slot < variable_count(subject); slot++)
        largest = num_max(largest, refuted->proof.counterexample[slot]);
    if (num_is(largest, 0) || strlen(refuted->formula) > 400) return;
    if (!strchr(refuted->formula, '%')) offer(fit, restarted(refuted, largest));
    if (fit->grid->rank == 1 && !refuted->law.of_values && num_lt(NUM(8 * fit->grid->count), largest))
        offer(fit, continued(fit->grid, refuted, largest, home));
}
