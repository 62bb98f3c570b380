/* A game's misere quotient, as far as it was verified. */
#include <string.h>

#include "base/unicode.h"
#include "engine/misere/quotient.h"

#include "engine/params.h"
#include "report/record.h"
#include "report/report.h"
#include "solve/coded.h"
#include "solve/notation/notation.h"

enum {
    UNPROVABLE_HEAPS = 100,
    REPORTS_A_SECOND = 5
}; /* the first is for where no theorem could end the work */

struct run {
    struct game *game;
    uint64_t upto, report_at;
};

static void pulse(void *data) {
    struct run *run = data;
    struct env *env = run->game->env;
    const struct quotient *quotient = quotient_reached(run->game);
    uint64_t now = clock_nanoseconds();
    if (!env->progress || !quotient || now < run->report_at) return;
    run->report_at = now + ONE_SECOND / REPORTS_A_SECOND;
    env->progress(env->progress_user, quotient->count - 1, run->upto < INT64_MAX ? run->upto : 0,
                  format(env, _("heaps, of order %zu"), quotient->monoid.order));
}

static void extend(void *data) {
    const struct run *run = data;
    quotient_extend(run->game, NUM(run->upto), UINT64_MAX);
}

static json_t *put_list(nimber_context *context, const char *key) {
    json_t *list = json_array();
    if (json_object_set_new(context->record, key, list) != 0) env_out_of_memory(&context->env);
    return list;
}

/* A proved quotient lists the pretensions up to the end of the first period. */
static void put_quotient(nimber_context *context, const struct quotient *quotient) {
    struct env *env = &context->env;
    const struct monoid *monoid = &quotient->monoid;
    struct presentation words = present(env, monoid, quotient->pretensions, quotient->count);
    size_t losing = 0, listed = quotient->period ? quotient->preperiod + quotient->period : quotient->count;
    for (size_t x = 0; x < monoid->order; x++) losing += monoid->loses[x];
    put_text(context, "status", quotient->period ? "proved" : "partial");
    put_num(context, "heaps", NUM(quotient->count - 1));
    put_num(context, "order", NUM(monoid->order));
    put_num(context, "losing_order", NUM(losing));
    json_t *list = put_list(context, "generators");
    for (size_t i = 0; i < words.generators.count; i++)
        append(env, list, json_string(element_text(&words, words.generators.at[i])));
    list = put_list(context, "relations");
    for (size_t i = 0; i < words.relations.count; i++)
        append(env, list, json_string(relation_text(&words, words.relations.at[i])));
    list = put_list(context, "losing_elements");
    for (size_t i = 0; i < monoid->order; i++)
        if (monoid->loses[words.sorted[i]])
            append(env, list, json_string(element_text(&words, words.sorted[i])));
    list = put_list(context, "pretensions");
    for (size_t heap = 0; heap < listed; heap++)
        append(env, list, json_string(element_text(&words, quotient->pretensions[heap])));
    put_text(context, "preperiod", quotient->period ? num_text(env, NUM(quotient->preperiod)) : NULL);
    put_text(context, "period", quotient->period ? num_text(env, NUM(quotient->period)) : NULL);
}

static void tell_list(struct text *text, const char *label, const json_t *list, bool numbered) {
    struct text line = text_new(text->env);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (i) text_add(&line, ", ");
        if (numbered) text_format(&line, "%zu:", i);
        text_add(&line, json_string_value(json_array_get(list, i)));
    }
    text_add(text, label);
    text_wrap(text, or_else(line.at, _("none")), (int)unicode_width(label, label + strlen(label)));
    text_add(text, "\n");
}

static void tell(struct text *text, const json_t *record, unsigned flags IGNORED) {
    say(text, record, _("Game:        {game} (misere play)\n"));
    if (!say(text, record,
             _("Holds for:   all heaps; from heap {preperiod} on, the pretensions repeat every {period}\n")))
        say(text, record, _("Holds for:   heaps up to {heaps}\n"));
    say(text, record, _("Order:       {order} elements, of which {losing_order} lose\n"));
    tell_list(text, _("Generators:  "), json_object_get(record, "generators"), false);
    tell_list(text, _("Relations:   "), json_object_get(record, "relations"), false);
    tell_list(text, _("Losing:      "), json_object_get(record, "losing_elements"), false);
    tell_list(text, _("Pretensions: "), json_object_get(record, "pretensions"), true);
}

void report_quotient(nimber_context *context, const char *text, uint64_t upto, const char **json) {
    struct env *env = &context->env;
    context_make_room(context);
    context_tidy(context);
    struct game *game = game_by_code(read_game_alone(&context->engine, text));
    struct text name = text_new(env);
    game_write(game, &name);
    if (!may_have_quotient(game) || game->type->notation.read)
        env_fail(env, NIMBER_BAD_INPUT,
                 _("%s is not a game of single heaps that always ends, so it has no quotient here"),
                 text_abridge(env, name.at));
    bool provable = game->type->theory.largest_take && game->type->theory.largest_take(game, &(num){0});
    struct run run = {game,
                      upto < INT64_MAX                ? upto
                      : provable || upto < UINT64_MAX ? INT64_MAX
                                                      : UNPROVABLE_HEAPS,
                      clock_nanoseconds() + ONE_SECOND / 2};
    quotient_drop(game); /* so that what is reported does not depend on earlier calls */
    env->pulse = pulse;
    env->pulse_data = &run;
    nimber_status status = env_try(env, extend, &run);
    env->pulse = NULL;
    struct failure failure = env->failure;
    const struct quotient *quotient = quotient_reached(game);
    if (status && (!quotient || status == NIMBER_BAD_INPUT || status == NIMBER_SYSTEM))
        env_raise(env, &failure);
    const char *message =
        status ? format(env, _("the quotient stops at heap %zu: %s"), quotient->count, failure.message)
               : _("no theorem can prove that the quotient holds for all heaps of this game");
    if (!status && !quotient->period && upto == UINT64_MAX) status = NIMBER_NO_THEORY;
    record_begin(context, json_object(), tell);
    put_text(context, "game", name.at);
    put_quotient(context, quotient);
    if (status) put_text(context, "reason", status_name(status));
    if (status) put_text(context, "message", message);
    *json = record_json(context);
    if (status) env_fail(env, status, "%s", message);
}
