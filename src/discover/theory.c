#include "discover/theory.h"

#include "discover/smt.h"

const char theory_legend[] =
    "; With x the position's numbers and k the loops of move N, counted through the rule:\n"
    ";   (exists-at x)  it is a position     (law x)        the formula\n"
    ";   (legal.N x k)  the move is legal    (to.N.I x k)   number I of the position that it leaves\n"
    ";   (after.N x k)  the formula there    goal           a value that a move should leave\n";

static const char *symbols(const struct subject *subject, size_t loops, bool declared) {
    struct text text = text_new(subject->engine->env);
    for (size_t slot = subject->params; slot < variable_count(subject) + loops; slot++)
        text_format(&text, declared ? " (%s Int)" : " %s", smt_symbol(subject, slot));
    return text.at + declared;
}

const char *theory_arguments(const struct subject *subject, size_t loops) {
    return symbols(subject, loops, false);
}

static void add_clauses(struct smt *smt, const struct rule_move *move) {
    size_t slot = variable_count(smt->subject);
    for (const struct clause *clause = move->clauses; clause; clause = clause->next) {
        const char *loop = clause->low || clause->members ? smt_symbol(smt->subject, slot++) : NULL;
        if (clause->low) {
            text_add(&smt->text, " (<= ");
            smt_integer(smt, clause->low);
            text_format(&smt->text, " %s ", loop);
            smt_integer(smt, clause->high);
        } else if (clause->members) {
            text_add(&smt->text, " (or false");
        }
        for (const struct expr *member = clause->members; member; member = member->next) {
            text_format(&smt->text, " (= %s ", loop);
            smt_integer(smt, member);
            text_add(&smt->text, ")");
        }
        text_add(&smt->text, loop ? ") " : " ");
        if (clause->condition) smt_truth(smt, clause->condition);
    }
}

static void add_move(struct smt *smt, struct law law, const struct rule_move *move, size_t number) {
    struct text *text = &smt->text, results = text_new(text->env);
    const char *declared = symbols(law.subject, loop_count(move), true);
    size_t index = 0;
    if (move->count > law.subject->numbers)
        env_fail(text->env, NIMBER_NO_THEORY, "the prover does not take moves that split");
    for (const struct expr *result = move->results; result; result = result->next, index++) {
        text_format(text, "(define-fun to.%zu.%zu (%s) Int ", number, index, declared);
        smt_integer(smt, result);
        text_add(text, ")\n");
        text_format(&results, " (to.%zu.%zu%s)", number, index,
                    theory_arguments(law.subject, loop_count(move)));
    }
    text_format(text, "(define-fun legal.%zu (%s) Bool (and true", number, declared);
    add_clauses(smt, move);
    text_format(text, " %s))\n", move->count ? format(text->env, "(exists-at%s)", results.at) : "true");
    const char *ended = law.of_values ? "0" : law.subject->misere ? "false" : "true";
    text_format(text, "(define-fun after.%zu (%s) %s %s)\n", number, declared, law.of_values ? "Int" : "Bool",
                move->count ? format(text->env, "(law%s)", results.at) : ended);
}

const char *theory_text(struct law law, const struct rule *rule) {
    const struct subject *subject = law.subject;
    struct smt smt = {text_new(subject->engine->env), subject, false};
    struct text *text = &smt.text;
    const char *declared = symbols(subject, 0, true);
    text_format(text, "%s(declare-const goal Int)\n", smt_prelude);
    for (size_t slot = 0; slot < subject->params; slot++)
        if (subject->free[slot])
            text_format(text, "(declare-const %s Int)\n(assert (>= %s 0))\n", smt_symbol(subject, slot),
                        smt_symbol(subject, slot));
    text_format(text, "(define-fun exists-at (%s) Bool (and true", declared);
    for (size_t slot = subject->params; slot < variable_count(subject); slot++)
        text_format(text, " (>= %s 0) ", smt_symbol(subject, slot));
    if (rule && rule->required) smt_truth(&smt, rule->required);
    text_format(text, "))\n(define-fun law (%s) %s ", declared, law.of_values ? "Int" : "Bool");
    smt.divides_freely = true;
    (law.of_values ? smt_integer : smt_truth)(&smt, law.formula);
    text_format(text, ")\n(define-fun law-is-defined (%s) Bool ", declared);
    smt_defined(&smt, law.formula);
    text_add(text, ")\n");
    smt.divides_freely = false;
    size_t number = 0;
    for (const struct rule_move *move = rule ? rule->moves : NULL; move; move = move->next)
        add_move(&smt, law, move, ++number);
    for (size_t slot = subject->params; slot < variable_count(subject) + MOST_LOOPS; slot++)
        text_format(text, "(declare-const %s Int)\n", smt_symbol(subject, slot));
    text_format(text, "(assert (exists-at%s))\n", theory_arguments(subject, 0));
    return text->at;
}

static const char *word_text(struct env *env, int64_t word) {
    return format(env, word < 0 ? "(- %lld)" : "%lld", (long long)(word < 0 ? -word : word));
}

/* Whatever value a term takes, the move must still be shown legal; so its modulus may even be 0. */
const char *witness_arguments(const struct subject *subject, const struct witness *witness) {
    struct env *env = subject->engine->env;
    struct smt smt = {text_new(env), subject, true};
    text_add(&smt.text, theory_arguments(subject, 0));
    for (const struct term *term = witness->terms; term < witness->terms + loop_count(witness->move);
         term++) {
        text_format(&smt.text, " %s(+ 0 %s",
                    term->modulus       ? "(mod "
                    : term->divisor > 1 ? "(div "
                                        : "",
                    word_text(env, term->offset));
        for (size_t i = 0; i <= variable_count(subject); i++)
            if (term->weights[i])
                text_format(&smt.text, " (* %s %s)", word_text(env, term->weights[i]),
                            i < variable_count(subject) ? smt_symbol(subject, i) : "goal");
        text_add(&smt.text, ") ");
        if (term->modulus) smt_integer(&smt, term->modulus);
        if (term->divisor > 1) text_add(&smt.text, word_text(env, term->divisor));
        if (term->modulus || term->divisor > 1) text_add(&smt.text, ")");
    }
    return smt.text.at;
}

static const char *variable_text(const struct subject *subject, size_t slot, size_t move, size_t loops) {
    struct text text = text_new(subject->engine->env);
    if (move && slot >= subject->params)
        return format(text.env, "(to.%zu.%zu%s)", move, slot - subject->params,
                      theory_arguments(subject, loops));
    if (subject->free[slot]) return smt_symbol(subject, slot);
    smt_number(&text, subject->slots.at[slot]);
    return text.at;
}

/* No rank is negative at a position. */
const char *rank_text(const struct subject *subject, const struct rank_term *rank, size_t move,
                      size_t loops) {
    struct text text = text_new(subject->engine->env);
    for (size_t slot = 0; slot < variable_count(subject); slot++)
        if (rank->weights[slot])
            text_format(&text, " (* %s %s)", word_text(text.env, rank->weights[slot]),
                        variable_text(subject, slot, move, loops));
    const char *sum = format(text.env, "(+ 0 %s%s)", word_text(text.env, rank->constant), text_string(&text));
    return rank->rising ? format(text.env, "(most 0 (- %s %s))", sum,
                                 variable_text(subject, rank->number, move, loops))
                        : sum;
}
