/* Of the user's text only names reach the code, and only those that are plain identifiers. */
#include "law/emit.h"

#include <string.h>

#include "law/automatic/automatic.h"

static bool is_plain(const char *name) {
    return name[0] != '_' &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] &&
           !is_reserved(name);
}

/* If one name must change, all do, so that none can clash. */
static const char **code_names(const struct subject *subject) {
    struct env *env = subject->engine->env;
    const char **names = arena_copy(&env->scratch, subject->names, variable_count(subject) * sizeof *names);
    bool plain = true;
    for (size_t slot = 0; slot < variable_count(subject); slot++)
        plain &= !subject->free[slot] || is_plain(names[slot]);
    for (size_t slot = 0, count = 0; !plain && slot < variable_count(subject); slot++)
        names[slot] = format(env, "x%zu", count += subject->free[slot]);
    return names;
}

/* The largest of a few round bounds on the arguments under which nothing overflows; NULL if there is none. */
static const char *safe_bound(struct env *env, formula f) {
    if (expr_range(env, f, NUM(INT64_MAX)).fits) return "2^63 - 1";
    for (int64_t top = 1000000000000000000, exponent = 18; top; top /= 10, exponent--)
        if (expr_range(env, f, NUM(top)).fits) return format(env, "10^%d", (int)exponent);
    return NULL;
}

static bool add_function(struct printer *printer, const struct finding *finding, struct text *text) {
    struct env *env = printer->env;
    struct law law = finding->law;
    bool c = printer->language == LANGUAGE_C;
    if (c && (law.subject->list || (law.formula && !expr_is_plain(law.formula)))) return false;
    printer->locals = text_new(env);
    if (law.subject->list == BAG) {
        const char *list = printer->names[printer->count - 1];
        text_format(&printer->locals, "    %s = sorted(%s)\n", list, list);
    }
    struct text arguments = text_new(env), unused = text_new(env);
    for (size_t slot = 0; slot < variable_count(law.subject); slot++) {
        if (!law.subject->free[slot]) continue;
        text_format(&arguments, "%s%s%s", arguments.length ? ", " : "", c ? "long long " : "",
                    printer->names[slot]);
        if (law.formula && !expr_reads(law.formula, slot))
            text_format(&unused, "    (void)%s;\n", printer->names[slot]);
    }
    const char *name = law.of_values ? "grundy" : "losing",
               *what = law.of_values         ? _("The Grundy value.")
                       : law.subject->misere ? _("Whether the player to move loses, in misere play.")
                                             : _("Whether the player to move loses, in normal play."),
               *status = finding->status == LAW_PROVED
                             ? _("Status: proved, for every position.")
                             : format(env, _("Status: checked up to %d, and no further. It is a guess."),
                                      finding->reach),
               *bound = !c            ? ""
                        : law.formula ? safe_bound(env, law.formula)
                                      : "2^63 - 1",
               *body;
    if (!bound) return false;
    if (law.formula) {
        const char *result = (law.of_values ? print_value : print_truth)(printer, law.formula);
        body = format(env, "%s    return %s%s\n", text_string(c ? &unused : &printer->locals), result,
                      c ? ";" : "");
    } else {
        body = (c ? automaton_c : automaton_python)(law, printer->names);
    }
    if (c)
        text_format(text, "/* %s\n * %s\n * %s */\n%s %s(%s) {\n%s}\n", what, status,
                    format(env, _("It cannot overflow with arguments from 0 to %s."), bound),
                    law.of_values ? "long long" : "int", name, arguments.at, body);
    else
        text_format(text, "# %s\n# %s\ndef %s(%s):\n%s", what, status, name, arguments.at, body);
    return true;
}

const char *laws_emit(const struct findings *findings, enum dialect language) {
    const struct subject *subject = findings->losing.law.subject;
    struct printer printer = {
        subject->engine->env,           language, code_names(subject), variable_count(subject),
        text_new(subject->engine->env), 0};
    struct text text = text_new(printer.env);
    if (!add_function(&printer, &findings->losing, &text)) return NULL;
    bool values =
        findings->values.status && (language != LANGUAGE_C || expr_is_plain(findings->values.law.formula));
    if (values) text_add(&text, language == LANGUAGE_C ? "\n" : "\n\n");
    if (values && !add_function(&printer, &findings->values, &text)) return NULL;
    return format(printer.env, "%s%s", print_helpers(&printer), text.at);
}
