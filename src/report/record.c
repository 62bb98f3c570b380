#include "report/record.h"

#include <string.h>

json_t *record_begin(nimber_context *context, json_t *root, teller *tell) {
    json_decref(context->record);
    context->record = root;
    context->tell = tell;
    if (!root) env_out_of_memory(&context->env);
    return root;
}

void put_text(nimber_context *context, const char *key, const char *value) {
    if (json_object_set_new(context->record, key, value ? json_string(value) : json_null()) != 0)
        env_out_of_memory(&context->env);
}

void put_num(nimber_context *context, const char *key, num value) {
    put_text(context, key, num_text(&context->env, value));
}

json_t *append(struct env *env, json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) env_out_of_memory(env);
    return value;
}

bool field_is(const json_t *record, const char *key, const char *value) {
    return strcmp(or_else(field(record, key), ""), value) == 0;
}

bool say(struct text *text, const json_t *record, const char *sentence) {
    struct text said = text_new(text->env);
    for (const char *open; (open = strchr(sentence, '{')); sentence = strchr(open, '}') + 1) {
        const char *value = json_string_value(json_object_getn(record, open + 1, strcspn(open + 1, "}")));
        if (!value) return false;
        text_format(&said, "%.*s%s", (int)(open - sentence), sentence, value);
    }
    text_format(text, "%s%s", text_string(&said), sentence);
    return true;
}

static const char *json_text(struct arena *arena, const json_t *json) {
    size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
    char *text = arena_array(arena, size + 1, 1);
    if (!size || json_dumpb(json, text, size, JSON_COMPACT) != size) env_out_of_memory(arena->env);
    return text;
}

const char *record_json(nimber_context *context) {
    arena_reset(&context->result);
    return json_text(&context->result, context->record);
}

const char *record_text(nimber_context *context, unsigned flags) {
    struct text text = text_new(&context->env);
    const json_t *record = context->record;
    if (!record || (!context->tell && !(flags & NIMBER_JSON)))
        env_fail(text.env, NIMBER_BAD_INPUT, _("there is no result to put in words"));
    if (!(flags & NIMBER_JSON)) context->tell(&text, record, flags);
    for (size_t i = 0; flags & NIMBER_JSON && i < (json_is_array(record) ? json_array_size(record) : 1); i++)
        text_format(
            &text, "%s\n",
            json_text(&text.env->scratch, json_is_array(record) ? json_array_get(record, i) : record));
    arena_reset(&context->result);
    return string_keep(&context->result, text_string(&text));
}
