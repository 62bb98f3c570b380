/* Test positions as the lines of a batch, or of JSON. */
#include "report/report.h"
#include "solve/sample/order.h"

static void add_sample(struct text *text, struct sample sample, size_t width, bool json) {
    text_add(text, json ? "{\"at\":[\"" : "");
    for (size_t i = 0; i < width; i++) {
        text_add(text, !i ? "" : json ? "\",\"" : " ");
        text_num(text, sample.at[i]);
    }
    text_format(text, json ? "\"],\"winner\":\"%s\"}\n" : "\n", winner_name(winner_of(sample.outcome)));
}

void report_sample(nimber_context *context, const char *request, const char *const *settings, unsigned flags,
                   nimber_writer *write, void *user, const char **note) {
    struct env *env = &context->env;
    const struct settings *layout = &context->sample_settings;
    struct samples_made samples = make_samples(context, request, settings, flags);
    for (size_t i = 0; i < samples.count; i++) {
        struct mark mark = arena_mark(&env->scratch);
        struct text text = text_new(env);
        env_restart_clock(env);
        if (!i && layout->cases) text_format(&text, "%zu\n", samples.count);
        if (layout->length_prefixed) text_format(&text, "%zu\n", samples.width);
        add_sample(&text, samples.at[i], samples.width, flags & NIMBER_JSON);
        if (i + 1 == samples.count && layout->until) text_format(&text, "%s\n", layout->until);
        if (!write(user, text.at, text.length))
            env_fail(env, NIMBER_SYSTEM, "the sample could not be written");
        arena_release(&env->scratch, mark);
        env_tick(env, 64);
    }
    if (note) *note = samples.note;
}
