/* An automaton as code to paste, and as a drawing. The code's own names begin with _, which no argument's
 * does. */
#include "law/automatic/automatic.h"

enum { ROW_CELLS = 24 };

static void add_rows(struct text *text, const struct dfa *dfa, const char *brackets) {
    for (uint32_t state = 0; state < dfa->states; state++) {
        text_format(text, "        %c", brackets[0]);
        for (uint32_t letter = 0; letter < dfa->letters; letter++)
            text_format(text, "%s%u",
                        !letter              ? ""
                        : letter % ROW_CELLS ? ", "
                                             : ",\n         ",
                        dfa_step(dfa, state, letter));
        text_format(text, "%c,\n", brackets[1]);
    }
}

static const char *verdicts(struct env *env, const struct dfa *dfa) {
    struct text text = text_new(env);
    for (uint32_t state = 0; state < dfa->states; state++)
        text_format(&text, "%s%d", state ? ", " : "", dfa->accepts[state]);
    return text.at;
}

/* The letter at the place, and the statements that take its digits off. */
static void add_step(struct text *text, const struct dfa *dfa, const char *const *names, const char *division,
                     const char *end) {
    text_add(text, "        _state = _next[_state][");
    FOR_EACH_TRACK (variable, dfa->tracks) {
        uint32_t worth = letter_place(dfa, variable);
        if (worth > 1) text_format(text, " + %u * ", worth);
        text_format(text, worth > 1 ? "(%s %s _place)" : "%s %s _place", names[variable], division);
    }
    text_format(text, "]%s\n", end);
    FOR_EACH_TRACK (variable, dfa->tracks)
        text_format(text, "        %s %%= _place%s\n", names[variable], end);
}

static const char *second_term(struct env *env, const struct numeration *numeration, const char *index) {
    if (numeration->q > 1) return format(env, " + %u * _places[%s]", numeration->q, index);
    return numeration->q ? format(env, " + _places[%s]", index) : "";
}

const char *automaton_c(struct law law, const char *const *names) {
    const struct dfa *dfa = law.automaton;
    const struct numeration *numeration = dfa->numeration;
    struct text text = text_new(law.subject->engine->env);
    text_format(&text, "    static const int _next[%u][%u] = {\n", dfa->states, dfa->letters);
    add_rows(&text, dfa, "{}");
    text_format(&text, "    };\n    static const char _loses[] = {%s};\n", verdicts(text.env, dfa));
    size_t count = digits_of(text.env, numeration, NUM(INT64_MAX)).count;
    text_format(&text, "    long long _places[%zu] = {1, %u};\n    int _state = 0;\n", count,
                numeration->second);
    text_format(&text, "    for (int _i = 2; _i < %zu; _i++) _places[_i] = %u * _places[_i - 1]%s;\n", count,
                numeration->p, second_term(text.env, numeration, "_i - 2"));
    text_format(&text, "    for (int _i = %zu; _i >= 0; _i--) {\n        long long _place = _places[_i];\n",
                count - 1);
    add_step(&text, dfa, names, "/", ";");
    text_add(&text, "    }\n    return _loses[_state];\n");
    return text.at;
}

const char *automaton_python(struct law law, const char *const *names) {
    const struct dfa *dfa = law.automaton;
    const struct numeration *numeration = dfa->numeration;
    struct text text = text_new(law.subject->engine->env);
    text_add(&text, "    _next = [\n");
    add_rows(&text, dfa, "[]");
    text_format(&text,
                "    ]\n    _loses = [%s]\n    _places, _state = [1, %u], 0\n    while _places[-1] <= ",
                verdicts(text.env, dfa), numeration->second);
    FOR_EACH_TRACK (variable, dfa->tracks)
        text_format(&text, "%s%s", variable == first_track(dfa->tracks) ? "" : " + ", names[variable]);
    text_format(&text, ":\n        _places.append(%u * _places[-1]%s)\n    for _place in _places[::-1]:\n",
                numeration->p, second_term(text.env, numeration, "-2"));
    add_step(&text, dfa, names, "//", "");
    text_add(&text, "    return _loses[_state] == 1\n");
    return text.at;
}

const char *automaton_label(struct env *env, const struct dfa *dfa, uint32_t from, uint32_t to) {
    struct text text = text_new(env);
    for (uint32_t letter = 0; letter < dfa->letters; letter++) {
        if (dfa_step(dfa, from, letter) != to) continue;
        if (text.length) text_add(&text, " ");
        FOR_EACH_TRACK (variable, dfa->tracks) text_format(&text, "%u", letter_digit(dfa, letter, variable));
    }
    return text.at;
}

/* A name is letters, digits and underscores, so it needs no escaping. */
const char *automaton_dot(struct law law) {
    const struct dfa *dfa = law.automaton;
    struct text text = text_new(law.subject->engine->env);
    struct text names = text_new(text.env);
    FOR_EACH_TRACK (variable, dfa->tracks)
        text_format(&names, "%s%s", names.length ? ", " : "", law.subject->names[variable]);
    text_format(&text,
                "digraph law {\n    label = \"%s\\n%s\";\n    rankdir = LR;\n    start [shape = point];\n    "
                "start -> 0;\n",
                format(text.env, _("Each step reads a digit of %s (%s), from the high end."),
                       text_string(&names), numeration_name(text.env, dfa->numeration, true)),
                _("A double circle loses. A missing arrow wins."));
    for (uint32_t state = 0; state < dfa->states; state++) {
        if (state == dfa->dead && state) continue;
        text_format(&text, "    %u [shape = %s];\n", state, dfa->accepts[state] ? "doublecircle" : "circle");
        for (uint32_t to = 0; to < dfa->states; to++) {
            const char *label = to == dfa->dead ? NULL : automaton_label(text.env, dfa, state, to);
            if (label) text_format(&text, "    %u -> %u [label = \"%s\"];\n", state, to, label);
        }
    }
    text_add(&text, "}\n");
    return text.at;
}
