/* Test positions as a judge's input or as JSON, and the result of a stress test. */
#include <string.h>

#include "base/unicode.h"
#include "report/record.h"
#include "report/report.h"
#include "solve/sample/stress.h"

enum { MOST_SHOWN = 2000, MOST_IN_JSON = 1 << 24 };

static void add_json(struct text *text, struct sample sample) {
    for (size_t i = 0; i < sample.count; i++) {
        text_add(text, i ? "\",\"" : "{\"at\":[\"");
        text_num(text, sample.at[i]);
    }
    text_format(text, "\"],\"winner\":\"%s\"}\n", winner_name(winner_of(sample.outcome)));
}

void report_sample(nimber_context *context, const char *request, const char *const *settings, unsigned flags,
                   nimber_writer *write, void *user, const char **note) {
    struct env *env = &context->env;
    struct order *order = order_new(context, request, settings, flags);
    const struct settings *chosen = order->settings;
    const char *shortfall;
    if (flags & NIMBER_JSON &&
        (chosen->cases || chosen->length_prefixed || chosen->until || chosen->input || chosen->out))
        env_fail(
            env, NIMBER_BAD_INPUT,
            _("JSON has one object a line, so it takes no count, length, layout, folder or closing line"));
    if (!chosen->out && (chosen->files || chosen->print || chosen->print_losing))
        env_fail(env, NIMBER_BAD_INPUT, _("several files, and their answers, need a folder: give --out"));
    if (chosen->out) {
        write_files(order, &shortfall);
    } else {
        struct samples samples = draw_file(order, 0, size_clamp(chosen->size), 0, &shortfall);
        struct text text = text_new(env);
        for (size_t i = 0; flags & NIMBER_JSON && i < samples.count; i++) add_json(&text, samples.at[i]);
        if (!(flags & NIMBER_JSON)) order_write(order, samples, &text);
        if (!write(user, text.at, text.length))
            env_fail(env, NIMBER_SYSTEM, _("the sample could not be written"));
    }
    if (note) *note = shortfall;
}

static void tell_block(struct text *text, const char *title, const char *lines) {
    size_t length = strlen(lines), shown = length < MOST_SHOWN ? length : MOST_SHOWN;
    while (shown < length && is_continuation(lines[shown])) shown--;
    text_format(text, "%s\n", title);
    for (const char *at = lines, *end = at + shown; at < end; at++) {
        size_t line = strcspn(at, "\n") < (size_t)(end - at) ? strcspn(at, "\n") : (size_t)(end - at);
        text_format(text, "    %.*s\n", (int)line, at);
        at += line;
    }
    if (shown < length) text_add(text, "    ...\n");
    if (!length) text_add(text, _("    (nothing)\n"));
}

static void tell(struct text *text, const json_t *record, unsigned flags IGNORED) {
    if (field_is(record, "status", "passed")) {
        say(text, record, _("Passed {cases} cases.\n"));
        return;
    }
    say(text, record, _("Failed after {cases} cases: {message}.\n"));
    tell_block(text, _("Input:"), field(record, "input"));
    tell_block(text, _("Expected:"), field(record, "expected"));
    tell_block(text, _("Got:"), field(record, "got"));
    if (strlen(field(record, "position")) < MOST_SHOWN) say(text, record, _("Position: {position}\n"));
    if (!field_is(record, "winner", "first")) say(text, record, _("No move wins there.\n"));
    if (strlen(or_else(field(record, "to"), "")) < MOST_SHOWN)
        say(text, record, _("Winning move: {move}, leaving {to}\n"));
}

static const char *mishap_message(const struct order *order, const struct mishap *mishap) {
    struct env *env = order->env;
    switch (mishap->fault) {
    case HANG:
        return format(env, _("the program did not end within %g s"), (double)run_time(order) / ONE_SECOND);
    case FLOOD: return _("the program wrote far more than any answer needs");
    case CRASH:
        return mishap->signal ? format(env, _("the program crashed, with signal %d"), mishap->signal)
                              : format(env, _("the program ended with exit status %d"), mishap->status);
    default:
        return mishap->samples.count == 1
                   ? _("the answer is wrong")
                   : format(env, _("the answer to case %zu is wrong, and right if that case stands alone"),
                            mishap->index + 1);
    }
}

struct finding_move {
    nimber_answer *answer;
    const nimber_move *move;
};

static void find_move(void *data) {
    ((struct finding_move *)data)->move = answer_move(((struct finding_move *)data)->answer);
}

void report_stress(nimber_context *context, const char *request, const char *const *settings,
                   const char *const *command, unsigned flags, const char **json) {
    static const char *const faults[] = {
        [WRONG] = "wrong", [CRASH] = "crash", [HANG] = "hang", [FLOOD] = "flood"};
    struct env *env = &context->env;
    struct order *order = order_new(context, request, settings, flags);
    uint64_t cases;
    struct mishap mishap = stress(order, command, &cases);
    record_begin(context, json_object(), tell);
    put_text(context, "status", mishap.fault ? "failed" : "passed");
    put_num(context, "cases", NUM(cases));
    if (mishap.fault) {
        struct finding_move best = {order_solve(order, mishap.samples.at[mishap.index], 1).answer, NULL};
        struct text position = text_new(env);
        char *got =
            (char *)format(env, "%.*s", mishap.fault == FLOOD ? MOST_SHOWN : MOST_IN_JSON, mishap.got);
        for (char *at = got; (at = strpbrk(at, "\r\t"));) *at = ' ';
        unicode_make_printable(got, true);
        position_write(best.answer->handle.position, &position);
        if (env_try(env, find_move, &best) == NIMBER_CANCELLED) env_raise(env, &env->failure);
        put_text(context, "fault", faults[mishap.fault]);
        put_text(context, "message", mishap_message(order, &mishap));
        put_text(context, "position", position.at);
        put_text(context, "input", mishap.input);
        put_text(context, "expected", mishap.expected);
        put_text(context, "got", got);
        put_text(context, "winner", winner_name(answer_winner(best.answer)));
        put_text(context, "move", best.move ? move_text_of(best.move, NIMBER_MOVE_WORDS) : NULL);
        put_text(context, "to", best.move ? move_text_of(best.move, NIMBER_MOVE_TO) : NULL);
    }
    *json = record_json(context);
}
