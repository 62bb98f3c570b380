#include "api/laws.h"

#include <string.h>

#include "api/notation.h"
#include "base/file.h"
#include "base/unicode.h"
#include "discover/theory.h"

struct subject read_subject(nimber_context *context, const char *game, size_t heaps, unsigned flags) {
    struct subject subject = {.engine = &context->engine, .misere = flags & NIMBER_MISERE};
    context_tidy(context);
    subject.type = read_game_family(&context->engine, game, &subject.slots);
    if (context->certificate) require_output(context, context->certificate);
    subject_name(&subject, heaps);
    return subject;
}

void put_subject(nimber_context *context, const struct subject *subject) {
    struct text names = text_new(&context->env);
    for (size_t i = 0; i < variable_count(subject); i++)
        if (subject->free[i]) text_format(&names, "%s%s", names.length ? " " : "", subject->names[i]);
    context_put(context, "variables", names.at);
    context_put(context, "play", subject->misere ? "misere" : "normal");
}

const char *certificate_text(const char *game, const char *formula, struct law law, struct proof proof) {
    struct env *env = law.subject->engine->env;
    char *title = (char *)format(
        env, "In %s play of %s, %s: %s", law.subject->misere ? "misere" : "normal", *game ? game : "the rule",
        law.of_values ? "the value is" : "the player to move loses exactly when", formula);
    unicode_make_printable(title);
    return format(
        env,
        "; %s\n;\n; Each block asks for an exception to the claim above it. The proof holds if every "
        "answer is unsat.\n%s%s",
        title, theory_legend, proof.certificate);
}

void save_certificate(nimber_context *context, const char *text) {
    if (context->certificate)
        file_write(&context->env, context->certificate, &(struct span){(char *)text, strlen(text)}, 1);
}
