/* The results of check and discover. */
#include <string.h>

#include "law/automatic/automatic.h"
#include "law/emit.h"
#include "report/record.h"
#include "report/report.h"
#include "solve/laws.h"

enum { LONGEST_SHOWN = 400, MOST_DRAWN = 200 /* states */ };

static const char *const status_names[] = {"none", "checked", "proved"};

static const char for_lists[] = N_(
    "Checked on {positions} positions: all in which the numbers and the length of {list} add up to at most "
    "{checked_to}. Larger ones were tried at random.\n");

static void put_subject(nimber_context *context, const struct subject *subject) {
    struct text names = text_new(&context->env);
    for (size_t i = 0; i < variable_count(subject); i++)
        if (subject->free[i]) text_format(&names, "%s%s", names.length ? " " : "", subject->names[i]);
    put_text(context, "variables", names.at);
    if (subject->list) put_text(context, "list", subject->names[variable_count(subject) - 1]);
    if (subject->list) put_text(context, "proved_heaps", NULL);
    put_text(context, "play", subject->misere ? "misere" : "normal");
}

/* The dead state counts, but has no arrows to it. */
static void put_automaton(nimber_context *context, struct law law) {
    struct env *env = &context->env;
    const struct dfa *dfa = law.automaton;
    if (!dfa) return;
    json_t *automaton =
        json_pack("{s:s, s:s, s:[], s:[]}", "numeration", numeration_name(env, dfa->numeration, false),
                  "states", num_text(env, NUM(dfa->states)), "accepting", "arrows");
    if (json_object_set_new(context->record, "automaton", automaton) != 0) env_out_of_memory(env);
    for (uint32_t state = 0; state < dfa->states && dfa->states <= MOST_DRAWN; state++) {
        if (dfa->accepts[state]) append(env, json_object_get(automaton, "accepting"), json_integer(state));
        for (uint32_t to = 0; to < dfa->states; to++) {
            const char *label = to == dfa->dead ? NULL : automaton_label(env, dfa, state, to);
            if (label)
                append(env, json_object_get(automaton, "arrows"),
                       json_pack("[i, i, s]", (int)state, (int)to, label));
        }
    }
    if (dfa->states <= MOST_DRAWN) return;
    json_object_del(automaton, "accepting");
    json_object_del(automaton, "arrows");
}

static const char *position_text(const struct subject *subject, const num *variables) {
    struct text text = text_new(subject->engine->env);
    struct part term;
    subject_position(subject, variables, &term);
    term_write(term, &text);
    return text.at;
}

static void put_claim(nimber_context *context, struct law law, const num *variables) {
    num claim = law_claim(law, variables);
    put_text(context, "counterexample", position_text(law.subject, variables));
    put_text(context, "claimed",
             law.of_values      ? num_text(&context->env, claim)
             : num_is(claim, 0) ? "second"
                                : "first");
}

static void put_searched(nimber_context *context, const struct trial *trial) {
    struct law law = trial->law;
    struct part term;
    put_claim(context, law, trial->next);
    subject_position(law.subject, trial->next, &term);
    nimber_answer *answer = spare_answer(context, (struct position){&term, 1},
                                         law.subject->misere ? NIMBER_MISERE
                                         : law.of_values     ? NIMBER_VALUE
                                                             : 0);
    const nimber_move *move = law.of_values ? NULL : answer_move(answer);
    put_text(context, "winner", winner_name(answer_winner(answer)));
    put_text(context, "grundy", law.of_values ? answer_grundy(answer) : NULL);
    put_text(context, "move", move ? move_text_of(move, NIMBER_MOVE_WORDS) : NULL);
    put_text(context, "to", move ? move_text_of(move, NIMBER_MOVE_TO) : NULL);
}

/* Beyond search, all that is known of the position is that the claim is wrong. */
static void put_derived(nimber_context *context, struct law law, struct proof proof) {
    put_claim(context, law, proof.counterexample);
    put_text(context, "winner",
             law.of_values                                     ? NULL
             : num_is(law_claim(law, proof.counterexample), 0) ? "first"
                                                               : "second");
    put_text(context, "grundy", NULL);
    put_text(context, "move", NULL);
    put_text(context, "to", proof.option ? position_text(law.subject, proof.option) : NULL);
}

static void tell_refutation(struct text *text, const json_t *record) {
    if (!say(text, record, _("Refuted by {counterexample}\n"))) {
        say(text, record, _("Refuted: {message}.\n"));
    } else if (field_is(record, "claimed", "first") || field_is(record, "claimed", "second")) {
        say(text, record,
            field_is(record, "claimed", "first")
                ? _("The formula says that the player to move does not lose, "
                    "but every move leaves a win for the other.\n")
            : field_is(record, "winner", "draw")
                ? _("The formula says that the player to move loses, but it is a draw.\n")
                : _("The formula says that the player to move loses, but they win.\n"));
        if (!say(text, record, _("Winning move: {move}, leaving {to}\n")))
            say(text, record, _("Winning move: to {to}\n"));
    } else if (!say(text, record, _("The formula gives {claimed}, but the value is {grundy}.\n"))) {
        say(text, record,
            field(record, "winner")
                ? _("The formula gives {claimed}, but the value is infinite.\n")
                : _("The formula gives {claimed}, which is not the mex of the options' values.\n"));
        say(text, record, _("The option {to} has that value.\n"));
    }
}

static void tell_check(struct text *text, const json_t *record, unsigned flags IGNORED) {
    if (field_is(record, "status", "refuted")) tell_refutation(text, record);
    if (field_is(record, "status", "proved")) say(text, record, _("Proved for every position, {message}.\n"));
    if (!field_is(record, "status", "checked")) return;
    say(text, record,
        field(record, "list") ? for_lists
        : strchr(field(record, "variables"), ' ')
            ? _("Checked on {positions} positions: all with the total of {variables} up to {checked_to}.\n")
            : _("Checked on {positions} positions: all with {variables} up to {checked_to}.\n"));
    say(text, record, _("Not proved: {message}.\n"));
}

void report_check(nimber_context *context, const char *game, size_t heaps, const char *typed, unsigned flags,
                  const char **json) {
    struct env *env = &context->env;
    struct checked checked = check_law(context, game, heaps, typed, flags);
    const struct trial *trial = &checked.trial;
    struct proof proof = checked.proof;
    record_begin(context, json_object(), tell_check);
    put_text(context, "status",
             trial->refuted || proof.result > PROOF_FOUND ? "refuted"
             : proof.result == PROOF_FOUND                ? "proved"
                                                          : "checked");
    put_subject(context, trial->law.subject);
    put_text(context, "counterexample", NULL);
    if (proof.result == PROOF_FOUND) put_automaton(context, trial->law);
    if (trial->refuted) {
        put_searched(context, trial);
    } else {
        uint64_t total = subject_total(trial->law.subject, trial->next);
        bool cut_short = proof.result == PROOF_NONE && trial->end.status != NIMBER_OK;
        if (proof.result == PROOF_REFUTES) put_derived(context, trial->law, proof);
        put_text(context, "checked_to", total ? num_text(env, NUM(total - 1)) : NULL);
        put_num(context, "positions", NUM(trial->positions));
        put_text(context, "message",
                 cut_short ? format(env, _("%s; the search ended as %s"), proof.reason, trial->end.message)
                           : proof.reason);
    }
    *json = record_json(context);
}

/* "a, b and c" */
static const char *listed(struct env *env, const char *names) {
    struct text text = text_new(env);
    for (const char *at = names; *at; at++)
        *at == ' ' ? text_add(&text, strchr(at + 1, ' ') ? ", " : _(" and ")) : text_bytes(&text, at, 1);
    return text.at;
}

static bool tell_automaton(struct text *text, const json_t *automaton) {
    if (!field(automaton, "states")) return false;
    text_format(text,
                _("The player to move loses exactly when an automaton of %s states accepts the digits "
                  "(%s).\n--emit c, python or dot prints it.\n"),
                field(automaton, "states"), _(field(automaton, "numeration")));
    return true;
}

static void tell_discover(struct text *text, const json_t *record, unsigned flags IGNORED) {
    if (!say(text, record, _("The player to move loses exactly when  {losing}\n")) &&
        !tell_automaton(text, json_object_get(record, "automaton"))) {
        say(text, record,
            _("Law: none found, on {positions} positions up to {checked_to}.\nWhy: {message}.\n"));
        return;
    }
    const char *names = listed(text->env, field(record, "variables")), *grundy = field(record, "grundy");
    bool proved = field_is(record, "status", "proved"), several = strchr(names, ' ');
    if (proved)
        text_format(text, several ? _("Proved for all %s.\n") : _("Proved for every %s.\n"), names);
    else if (say(text, record, _(for_lists)))
        say(text, record, _("Not proved: {message}.\n"));
    else
        text_format(text,
                    several ? _("Checked for all %s up to %s.\nNot proved: %s.\n")
                            : _("Checked for every %s up to %s.\nNot proved: %s.\n"),
                    names, field(record, "checked_to"), field(record, "message"));
    if (!grundy) return;
    say(text, record,
        strlen(grundy) <= LONGEST_SHOWN
            ? _("\nThe Grundy value is  {grundy}\n")
            : _("\nThe Grundy value has a long law, which --json and --emit give.\n"));
    say(text, record,
        !field_is(record, "grundy_status", "proved") ? _("Only checked, up to {grundy_checked_to}.\n")
        : proved                                     ? _("Proved too.\n")
                                                     : _("Proved.\n"));
}

void report_discover(nimber_context *context, const char *game, size_t heaps, unsigned flags,
                     const char **json) {
    struct env *env = &context->env;
    struct findings found = discover_laws(context, game, heaps, flags);
    const struct finding *losing = &found.losing, *values = &found.values;
    record_begin(context, json_object(), tell_discover);
    put_text(context, "status", status_names[losing->status]);
    put_text(context, "losing", losing->status && losing->law.formula ? law_text(losing->law) : NULL);
    put_text(context, "grundy", values->status ? law_text(values->law) : NULL);
    put_num(context, "checked_to", NUM(losing->reach));
    put_num(context, "positions", NUM(losing->positions));
    put_subject(context, losing->law.subject);
    put_text(context, "message", losing->reason);
    put_text(context, "grundy_status", status_names[values->status]);
    put_text(context, "grundy_checked_to", values->status ? num_text(env, NUM(values->reach)) : NULL);
    put_text(context, "c", losing->status ? laws_emit(&found, LANGUAGE_C) : NULL);
    put_text(context, "python", losing->status ? laws_emit(&found, LANGUAGE_PYTHON) : NULL);
    bool drawn = losing->status && losing->law.automaton && losing->law.automaton->states <= MOST_DRAWN;
    put_text(context, "dot", drawn ? automaton_dot(losing->law) : NULL);
    if (losing->status) put_automaton(context, losing->law);
    *json = record_json(context);
    if (!losing->status) env_fail(env, NIMBER_NO_THEORY, _("no law was found: %s"), losing->reason);
}
