/* What a teacher would draw on a position: each part's value, and its counters in groups. */
#include "engine/explain.h"
#include "report/record.h"
#include "report/report.h"

enum { MOST_HEAPS = 40, MOST_GROUPED = 500 };

static void add_groups(struct text *text, struct part part, size_t heap, bool misere) {
    struct nums groups = {0};
    if (part.game->type->theory.groups && !num_is(part.at[heap], 0) &&
        num_le(part.at[heap], NUM(MOST_GROUPED)))
        part.game->type->theory.groups(part, heap, misere, &groups);
    text_add(text, heap ? ",[" : "[");
    for (size_t i = 0; i < groups.count; i++)
        text_format(text, "%s\"%s\"", i ? "," : "", num_text(text->env, groups.at[i]));
    text_add(text, "]");
}

static const char *quoted(struct env *env, bool known, num value) {
    return known ? format(env, "\"%s\"", num_text(env, value)) : "null";
}

const char *working_text(nimber_answer *answer) {
    answer_explain(answer); /* which finds the values that are cheap */
    const struct verdict *verdict = &answer->judgement.verdict;
    struct text text = text_new(verdict->env);
    bool by_values = verdict->misere ? verdict->method == BY_TAME_RULE : verdict->method != BY_SUDDEN_WIN;
    text_add(&text, "{\"parts\":[");
    FOR_EACH_PART (place, verdict->position) {
        if (place.heap + place.heaps > MOST_HEAPS) break;
        num value = NUM(0);
        bool known = by_values && known_value(verdict, &place, &value);
        text_format(&text, "%s{\"heap\":\"%zu\",\"heaps\":\"%zu\",\"value\":%s,\"mirror\":%s,\"groups\":[",
                    place.heap ? "," : "", place.heap + 1, place.heaps, quoted(text.env, known, value),
                    is_mirrored(verdict, &place) ? "true" : "false");
        for (size_t heap = 0; place.part.game->type->theory.groups && heap < place.heaps; heap++)
            add_groups(&text, place.part, heap, verdict->misere);
        text_add(&text, "]}");
    }
    text_format(&text, "],\"xor\":%s}", quoted(text.env, by_values && !verdict->open, verdict->sum));
    return text.at;
}

const char *report_working(nimber_answer *answer) {
    nimber_context *context = answer->handle.context;
    record_begin(context, json_loads(working_text(answer), 0, NULL), NULL);
    return record_json(context);
}
