/* The kind of law that is an automaton, with no formula that is known to be the same. */
#include "law/automatic/automatic.h"
#include "law/strategy.h"

static num say(struct law law, const num *variables) {
    return NUM(!dfa_accepts(law.subject->engine->env, law.automaton, variables));
}

static struct proof prove(struct trial *trial, uint64_t nanoseconds) {
    return automata_prove(&trial->law, trial->hasty ? FEW_STATES : MANY_STATES, nanoseconds);
}

static struct period period(struct law law IGNORED) { return (struct period){0}; }

static const char *print(struct law law) {
    return format(law.subject->engine->env, _("an automaton of %u states accepts the digits (%s)"),
                  law.automaton->states,
                  numeration_name(law.subject->engine->env, law.automaton->numeration, true));
}

struct law automaton_law(const struct subject *subject, const struct dfa *automaton) {
    static const struct law_kind kind = {say, prove, law_next_move, period, print, keep_automata};
    return (struct law){&kind, subject, .automaton = automaton};
}
