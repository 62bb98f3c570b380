#include "base/lines.h"

#include <string.h>

#include "base/unicode.h"

enum { BLOCK = 1 << 14, LONG_LINE = 1 << 16, NOT_UTF8 = 0xFF };

static size_t read_bytes(struct lines *lines, void *bytes, size_t room) {
    ptrdiff_t count = lines->read(lines->user, bytes, room, !lines->impatient);
    env_restart_clock(lines->env);
    if (count < 0) {
        env_check(lines->env); /* an interrupted read is a cancelled one */
        env_fail(lines->env, NIMBER_SYSTEM, "the input could not be read");
    }
    lines->ended = count == 0;
    return (size_t)count;
}

/* Text begins with a BOM or, nearly always, with ASCII, which in UTF-16 has a zero byte. */
static void detect_encoding(struct lines *lines, const unsigned char *bytes, size_t count) {
    lines->encoding = ENCODING_UTF8;
    if (count < 2) return;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]))
        lines->encoding = ENCODING_UTF16_LE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]))
        lines->encoding = ENCODING_UTF16_BE;
}

static uint32_t unit_at(const struct lines *lines, const unsigned char *bytes) {
    size_t high = lines->encoding == ENCODING_UTF16_LE;
    return (uint32_t)bytes[high] << 8 | bytes[!high];
}

/* Returns how many bytes it used. */
static size_t decode_utf16(struct lines *lines, const unsigned char *bytes, size_t count) {
    size_t used = 0;
    for (; used + 2 <= count; used += 2) {
        uint32_t code = unit_at(lines, bytes + used);
        if (code >> 10 == 0xD800 >> 10) {
            if (used + 4 > count) break;
            uint32_t low = unit_at(lines, bytes + used + 2);
            if (low >> 10 == 0xDC00 >> 10) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                used += 2;
            }
        }
        lines->end += utf8_encode(code >> 11 == 0xD800 >> 11 ? REPLACEMENT_CHARACTER : code,
                                  lines->buffer + lines->end);
    }
    return used;
}

static void make_room(struct lines *lines) {
    size_t pending = lines->end - lines->start;
    if (lines->start) memmove(lines->buffer, lines->buffer + lines->start, pending);
    lines->start = 0;
    lines->end = pending;
    size_t need = pending + (size_t)2 * BLOCK;
    if (need <= lines->room) return;
    lines->buffer = env_resize(lines->env, lines->buffer, need + pending);
    lines->room = need + pending;
}

static void fill(struct lines *lines) {
    make_room(lines);
    if (lines->encoding == ENCODING_UTF8) {
        lines->end += read_bytes(lines, lines->buffer + lines->end, lines->room - lines->end - 1);
        return;
    }
    unsigned char bytes[BLOCK];
    size_t count = lines->raw_count, used = 0;
    memcpy(bytes, lines->raw, count);
    count += read_bytes(lines, bytes + count, sizeof bytes - count);
    if (!lines->encoding && (count >= 2 || lines->ended)) detect_encoding(lines, bytes, count);
    if (lines->encoding == ENCODING_UTF8) {
        memcpy(lines->buffer, bytes, count);
        lines->end = used = count;
    } else if (lines->encoding) {
        used = decode_utf16(lines, bytes, count);
        if (lines->ended && used < count) lines->buffer[lines->end++] = (char)NOT_UTF8;
    }
    lines->raw_count = count - used;
    memcpy(lines->raw, bytes + used, lines->raw_count);
}

/* Where a long line can be cut without changing its meaning: between plain numbers. 0 if nowhere. */
static size_t find_cut(const char *text, size_t length) {
    if (memchr(text, '#', length)) return 0;
    for (size_t i = length - 4; i > 0; i--) {
        if (!is_separator(text[i]) || !is_digit(text[i + 1]) || (text[i + 1] == '0' && is_digit(text[i + 2])))
            continue;
        size_t before = i;
        while (before && is_separator(text[before])) before--;
        if (is_digit(text[before])) return i;
    }
    return 0;
}

/* Looks on from `length` for the end of the line. A zero byte becomes one that no reader accepts. */
static size_t line_length(struct lines *lines, size_t length, bool *plain) {
    unsigned char *text = (unsigned char *)lines->buffer + lines->start;
    for (size_t pending = lines->end - lines->start; length < pending; length++) {
        if ((signed char)text[length] > '\r') continue;
        if (text[length] == '\n' || text[length] == '\r') break;
        if (!text[length]) text[length] = NOT_UTF8;
        *plain = *plain && text[length] < 0x80;
    }
    return length;
}

bool lines_next(struct lines *lines, struct scan *scan, bool in_pieces) {
    size_t length = 0, cut = 0;
    bool plain = true;
    for (;;) {
        if (lines->start < lines->end) {
            lines->start += lines->after_return && lines->buffer[lines->start] == '\n';
            lines->after_return = false;
            length = line_length(lines, length, &plain);
        }
        if (lines->start + length < lines->end || lines->ended) break;
        if (in_pieces && length >= LONG_LINE) cut = find_cut(lines->buffer + lines->start, length);
        if (cut) break;
        fill(lines);
    }
    if (lines->start == lines->end) return false;

    char *text = lines->buffer + lines->start;
    if (cut) length = cut;
    if (!lines->partial) {
        lines->number++;
        lines->column = 0;
    }
    *scan = (struct scan){.env = lines->env, .start = text, .at = text, .column = lines->column};
    lines->partial = cut != 0;
    lines->column += length + 1;
    lines->start += length;
    if (lines->start < lines->end) lines->after_return = lines->buffer[lines->start++] == '\r';
    text[length] = '\0';
    if (!plain) unicode_fold(text);
    return true;
}

void lines_free(struct lines *lines) { env_free(lines->env, lines->buffer); }

struct memory_input {
    const char *at, *end;
};

static ptrdiff_t read_memory(void *user, char *bytes, size_t room, bool wait) {
    (void)wait;
    struct memory_input *input = user;
    size_t count = (size_t)(input->end - input->at) < room ? (size_t)(input->end - input->at) : room;
    memcpy(bytes, input->at, count);
    input->at += count;
    return (ptrdiff_t)count;
}

static char *try_joining(struct lines *lines, size_t room) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(lines->env, &attempt)) return NULL;
    struct text text = {lines->env, arena_alloc(&lines->env->scratch, room), 0, room};
    text_add(&text, "");
    for (struct scan line; lines_next(lines, &line, false); env_tick(lines->env, 8)) {
        text_add(&text, line.at);
        text_add(&text, "\n");
    }
    attempt_keep(&attempt);
    return text.at;
}

char *lines_text(struct env *env, const char *bytes, size_t count) {
    struct lines lines = {
        .env = env, .read = read_memory, .user = &(struct memory_input){bytes, bytes + count}};
    char *text = try_joining(&lines, count + 2);
    lines_free(&lines);
    if (!text) env_raise(env, &env->failure);
    return text;
}
