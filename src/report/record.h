/* A result is described once, as a record of named fields. Its JSON is that record; its words are sentences
 * whose placeholders the fields fill. The record hangs from the context, so a failure does not lose it. */
#ifndef REPORT_RECORD_H
#define REPORT_RECORD_H

#include <jansson.h>

#include "solve/context.h"

typedef void teller(struct text *text, const json_t *record, unsigned flags);

/* The context takes over `root`. A record with no teller has no words. */
json_t *record_begin(nimber_context *context, json_t *root, teller *tell);

void put_text(nimber_context *context, const char *key, const char *value); /* NULL is null */
void put_num(nimber_context *context, const char *key, num value);

/* The array takes over the value, even if it fails. */
json_t *append(struct env *env, json_t *array, json_t *value);

/* NULL if it is null or missing. */
static inline const char *field(const json_t *record, const char *key) {
    return json_string_value(json_object_get(record, key));
}

bool field_is(const json_t *record, const char *key, const char *value);

/* Adds the sentence with each {key} filled in. If a field is null or missing, it adds nothing and is false.
 */
bool say(struct text *text, const json_t *record, const char *sentence);

/* These last until the next is asked for. The second is as nimber_result_text() gives it. */
const char *record_json(nimber_context *context);
const char *record_text(nimber_context *context, unsigned flags);

#endif
