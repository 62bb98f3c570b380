#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

enum { LINE_WIDTH = 100, BRIEF_HEAD = 8, BRIEF_TAIL = 3, ABRIDGED_ABOVE = 140, KEPT_ENDS = 45 };

static char *extend(struct text *text, size_t count) {
    size_t need = text->length + count + 1;
    if (!text->at || need > text->room)
        text->at = arena_grow(&text->env->scratch, text->at, text->length, &text->room, need + 64, 1);
    text->length += count;
    text->at[text->length] = '\0';
    return text->at + text->length - count;
}

void text_bytes(struct text *text, const char *bytes, size_t count) {
    memcpy(extend(text, count), bytes, count);
}

void text_add(struct text *text, const char *string) { text_bytes(text, string, strlen(string)); }

/* The arguments come twice, since measuring uses them up. */
static void add_formatted(struct text *text, const char *format, va_list measure, va_list write) {
    int length = vsnprintf(NULL, 0, format, measure);
    if (length < 0) env_out_of_memory(text->env);
    (void)vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, write);
}

void text_format(struct text *text, const char *format, ...) {
    va_list measure, write;
    va_start(measure, format);
    va_copy(write, measure);
    add_formatted(text, format, measure, write);
    va_end(write);
    va_end(measure);
}

const char *format(struct env *env, const char *format, ...) {
    struct text text = text_new(env);
    va_list measure, write;
    va_start(measure, format);
    va_copy(write, measure);
    add_formatted(&text, format, measure, write);
    va_end(write);
    va_end(measure);
    return text.at;
}

void text_num(struct text *text, num a) {
    if (!num_small(a)) {
        text_add(text, num_text(text->env, a));
        return;
    }
    size_t count = 1;
    for (uint64_t rest = a.bits; rest >= 10; rest /= 10) count++;
    char *digits = extend(text, count);
    for (; count--; a.bits /= 10) digits[count] = (char)('0' + a.bits % 10);
}

void text_brief_list(struct text *text, const num *at, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        if (i) text_add(text, separator);
        if (i == BRIEF_HEAD && count > BRIEF_HEAD + BRIEF_TAIL + 1) {
            text_format(text, _("... (%zu more)%s"), count - BRIEF_HEAD - BRIEF_TAIL, separator);
            i = count - BRIEF_TAIL;
        }
        text_add(text, num_brief(text->env, at[i]));
    }
}

const char *brief_list(struct env *env, const num *at, size_t count, const char *separator) {
    struct text text = text_new(env);
    text_brief_list(&text, at, count, separator);
    return text_string(&text);
}

const char *padded(struct env *env, const char *string, size_t columns) {
    size_t width = unicode_width(string, string + strlen(string));
    return format(env, "%s%*s", string, width < columns ? (int)(columns - width) : 0, "");
}

static bool is_wide(const char *at) {
    return *at & 0x80 && unicode_width(at, at + character_length(at)) == 2;
}

/* No line begins with a closing mark, or ends with an opening one. */
static bool may_break_before(const char *at, const char *before) {
    if (*at == ' ' || *at == '\n') return true;
    return is_wide(at) && is_wide(before) && !strstr("，。、；：？！）", (char[]){at[0], at[1], at[2], 0}) &&
           strncmp(before, "（", 3) != 0;
}

static const char *end_of_word(const char *at) {
    const char *before = at;
    for (at++; *at && (is_continuation(*at) || !may_break_before(at, before)); at++)
        if (!is_continuation(*at)) before = at;
    return at;
}

void text_wrap(struct text *text, const char *lines, int indent) {
    size_t column = (size_t)indent;
    for (const char *at = lines, *end; *at; at = end) {
        bool starts = at == lines || at[-1] == '\n';
        end = *at == '\n' ? at + 1 : starts && *at == ' ' ? at + strcspn(at, "\n") : end_of_word(at);
        if (!starts && *at != '\n' && column + unicode_width(at, end) > LINE_WIDTH) {
            text_format(text, "\n%*s", indent, "");
            column = (size_t)indent;
            at += *at == ' ';
        }
        text_bytes(text, at, (size_t)(end - at));
        column = *at == '\n' ? 0 : column + unicode_width(at, end);
    }
}

const char *text_abridge(struct env *env, const char *string) {
    size_t length = strlen(string);
    if (length <= ABRIDGED_ABOVE) return string;
    const char *head_end = string + KEPT_ENDS, *tail = string + length - KEPT_ENDS;
    while (head_end > string && is_continuation(*head_end)) head_end--;
    while (is_continuation(*tail)) tail++;
    return format(env, "%.*s...%s", (int)(head_end - string), string, tail);
}

char *string_keep(struct arena *arena, const char *string) {
    return arena_copy(arena, string, strlen(string) + 1);
}

struct decimal decimal_reduce(struct env *env, struct decimal decimal) {
    if (num_is(decimal.digits, 0)) return (struct decimal){NUM(0), 0};
    if (!decimal.places) return decimal;
    const char *digits = num_text(env, decimal.digits);
    size_t length = strlen(digits), zeros = 0;
    while (zeros < decimal.places && digits[length - 1 - zeros] == '0') zeros++;
    return (struct decimal){num_from_digits(env, digits, length - zeros), decimal.places - zeros};
}

num decimal_scale(struct env *env, struct decimal decimal, size_t places) {
    return num_mul(env, decimal.digits, num_power(env, NUM(10), places - decimal.places));
}

const char *decimal_text(struct env *env, struct decimal decimal) {
    decimal = decimal_reduce(env, decimal);
    const char *digits = num_text(env, decimal.digits);
    size_t length = strlen(digits);
    if (!decimal.places) return digits;
    size_t whole = length > decimal.places ? length - decimal.places : 0;
    size_t zeros = decimal.places - (length - whole);
    struct text text = text_new(env);
    text_bytes(&text, whole ? digits : "0", whole ? whole : 1);
    text_add(&text, ".");
    memset(extend(&text, zeros), '0', zeros);
    text_add(&text, digits + whole);
    return text.at;
}
