#include "law/smt/theory.h"

#include <string.h>

#include "law/smt/smt.h"

const char theory_legend[] =
    "; With x the position's numbers and k the loops of move N, counted through the rule:\n"
    ";   (exists-at x)  it is a position     (law x)        the formula\n"
    ";   (legal.N x k)  the move is legal    (to.N.I x k)   number I of the position that it leaves\n"
    ";   (after.N x k)  the formula there    goal           a value that a move should leave\n"
    "; Where a block goes by cases, x = M x.q + x.r, and x.r stands in for x in remainders by divisors of "
    "M.\n";

static const char *symbols(const struct theory *theory, size_t loops, bool declared) {
    const struct subject *subject = theory->law.subject;
    struct text text = text_new(subject->engine->env);
    for (size_t slot = subject->params; slot < variable_count(subject) + loops; slot++) {
        text_format(&text, declared ? " (%s Int)" : " %s", smt_symbol(subject, slot));
        if (theory->moduli[slot] > 1)
            text_format(&text, declared ? " (%s.r Int)" : " %s.r", smt_symbol(subject, slot));
    }
    return text.at + declared;
}

const char *theory_arguments(const struct theory *theory, size_t loops) {
    return symbols(theory, loops, false);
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

static void add_move(struct smt *smt, const struct theory *theory, const struct rule_move *move,
                     size_t number) {
    struct law law = theory->law;
    struct text *text = &smt->text, results = text_new(text->env);
    const char *declared = symbols(theory, loop_count(move), true),
               *arguments = theory_arguments(theory, loop_count(move));
    size_t index = 0;
    if (move->count > law.subject->numbers)
        env_fail(text->env, NIMBER_NO_THEORY, _("the prover does not take moves that split"));
    for (const struct expr *result = move->results; result; result = result->next, index++) {
        uint32_t modulus = theory->moduli[law.subject->params + index];
        for (int rest = 0; rest <= (modulus > 1); rest++) {
            text_format(text, "(define-fun to.%zu.%zu%s (%s) Int ", number, index, rest ? ".r" : "",
                        declared);
            smt_congruent(smt, result, rest ? modulus : 0);
            text_add(text, ")\n");
            text_format(&results, " (to.%zu.%zu%s%s)", number, index, rest ? ".r" : "", arguments);
        }
    }
    text_format(text, "(define-fun legal.%zu (%s) Bool (and true", number, declared);
    add_clauses(smt, move);
    text_format(text, " %s))\n", move->count ? format(text->env, "(exists-at%s)", results.at) : "true");
    const char *ended = law.of_values ? "0" : law.subject->misere ? "false" : "true";
    text_format(text, "(define-fun after.%zu (%s) %s %s)\n", number, declared, law.of_values ? "Int" : "Bool",
                move->count ? format(text->env, "(law%s)", results.at) : ended);
}

static void add_constants(struct text *text, const struct theory *theory) {
    const struct subject *subject = theory->law.subject;
    for (size_t slot = subject->params; slot < goal_slot(subject); slot++) {
        const char *name = smt_symbol(subject, slot);
        uint32_t split = theory->splits[slot];
        text_format(text, "(declare-const %s Int)\n", name);
        if (split > 1) text_format(text, "(declare-const %s.q Int)\n", name);
        if (split > 1 && slot < variable_count(subject))
            text_format(
                text, "(declare-const %s.r Int)\n(assert (and (= %s (+ (* %u %s.q) %s.r)) (<= 0 %s.r %u)))\n",
                name, name, split, name, name, name, split - 1);
    }
}

static const char *definitions(struct theory *theory, bool planning) {
    struct law law = theory->law;
    const struct rule *rule = theory->rule;
    const struct subject *subject = law.subject;
    struct smt smt = {text_new(subject->engine->env), subject, false, theory->moduli, planning};
    struct text *text = &smt.text;
    const char *declared = symbols(theory, 0, true);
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
        add_move(&smt, theory, move, ++number);
    add_constants(text, theory);
    text_format(text, "(assert (exists-at%s))\n", theory_arguments(theory, 0));
    return text->at;
}

const char *theory_text(struct theory *theory) { return definitions(theory, false); }

/* A term's divisor may even be 0. */
static const char *witness_terms(struct theory *theory, const struct witness *witness, bool planning) {
    const struct subject *subject = theory->law.subject;
    struct smt smt = {text_new(subject->engine->env), subject, true, theory->splits, planning};
    text_add(&smt.text, theory_arguments(theory, 0));
    for (size_t i = 0; i < loop_count(witness->move); i++) {
        uint32_t modulus = theory->moduli[variable_count(subject) + i];
        for (int rest = 0; rest <= (modulus > 1); rest++) {
            text_add(&smt.text, " ");
            smt_congruent(&smt, witness->terms[i], rest ? modulus : 0);
        }
    }
    return smt.text.at;
}

const char *witness_arguments(struct theory *theory, const struct witness *witness) {
    return witness_terms(theory, witness, false);
}

/* A second pass carries the needs of one number to those that moves make it from. */
void theory_choose_moduli(struct theory *theory, const struct witnesses *witnesses) {
    definitions(theory, true);
    definitions(theory, true);
    memcpy(theory->splits, theory->moduli, sizeof theory->splits);
    for (size_t i = 0; witnesses && i < witnesses->count; i++) witness_terms(theory, &witnesses->at[i], true);
}

const char *rank_text(const struct subject *subject, const struct expr *rank, size_t move,
                      const char *arguments) {
    struct smt smt = {text_new(subject->engine->env), .subject = subject};
    if (move) text_add(&smt.text, "(let (");
    for (size_t i = 0; move && i < subject->numbers; i++)
        text_format(&smt.text, "(%s (to.%zu.%zu%s))", smt_symbol(subject, subject->params + i), move, i,
                    arguments);
    if (move) text_add(&smt.text, ") ");
    smt_integer(&smt, rank);
    if (move) text_add(&smt.text, ")");
    return smt.text.at;
}
