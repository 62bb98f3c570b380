#include "text/lines.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/unicode.h"

enum { BLOCK = 1 << 14, LONG_LINE = 1 << 16, LONGEST_GROUPED = 64, NOT_UTF8 = 0xFF };

/* iconv_open() gives -1 for a failure. */
static iconv_t open_decoder(const char *encoding) {
    iconv_t decoder = iconv_open("UTF-8", encoding);
    return (intptr_t)decoder == -1 ? NULL : decoder;
}

/* After a slash, iconv takes requests such as to skip what it cannot decode. */
bool encoding_choose(struct env *env, const char *name) {
    size_t length = strlen(name);
    if (!length || length >= sizeof env->encoding || strchr(name, '/')) return false;
    bool plain = word_among(name, length, "utf-8 utf8");
    iconv_t decoder = plain ? NULL : open_decoder(name);
    if (!plain && !decoder) return false;
    if (decoder) iconv_close(decoder);
    strncpy(env->encoding, plain ? "" : name, sizeof env->encoding);
    return true;
}

static size_t read_bytes(struct lines *lines, void *bytes, size_t room) {
    ptrdiff_t count = lines->read(lines->user, bytes, room, !lines->impatient);
    env_restart_clock(lines->env);
    if (count < 0) {
        env_check(lines->env); /* an interrupted read is a cancelled one */
        env_fail(lines->env, NIMBER_SYSTEM, _("the input could not be read"));
    }
    lines->ended = count == 0;
    return (size_t)count;
}

static void make_room(struct lines *lines) {
    size_t pending = lines->end - lines->start;
    if (lines->start && lines->buffer) memmove(lines->buffer, lines->buffer + lines->start, pending);
    lines->start = 0;
    lines->end = pending;
    size_t need = pending + (size_t)4 * BLOCK;
    if (need <= lines->room) return;
    lines->buffer = env_resize(lines->env, lines->buffer, need + pending);
    lines->room = need + pending;
}

static _Noreturn void refuse_encoding(const struct lines *lines) {
    struct env *env = lines->env;
    const char *place = lines->path ? format(env, _("%s, line %llu: "), text_abridge(env, lines->path),
                                             (unsigned long long)lines->number + 1)
                                    : "";
    env_fail(env, NIMBER_BAD_INPUT, _("%sthe text is not %s: name the file's own encoding with --encoding"),
             place, env->encoding);
}

static void decode_more(struct lines *lines) {
    char bytes[BLOCK], *from = memcpy(bytes, lines->raw, lines->raw_count), *to = lines->buffer + lines->end;
    size_t left = lines->raw_count + read_bytes(lines, bytes + lines->raw_count, BLOCK - lines->raw_count),
           room = lines->room - lines->end - 1;
    bool whole = iconv(lines->decoder, &from, &left, &to, &room) != (size_t)-1;
    bool unfinished = !whole && errno == EINVAL && !lines->ended && left <= sizeof lines->raw;
    lines->end = (size_t)(to - lines->buffer);
    lines->undecodable = !whole && !unfinished;
    lines->ended = lines->ended && whole;
    lines->raw_count = unfinished ? left : 0;
    memcpy(lines->raw, from, lines->raw_count);
}

static void fill(struct lines *lines) {
    if (lines->undecodable) refuse_encoding(lines);
    if (!lines->buffer && !lines->decoder && *lines->env->encoding &&
        !(lines->decoder = open_decoder(lines->env->encoding)))
        env_out_of_memory(lines->env);
    make_room(lines);
    if (lines->decoder)
        decode_more(lines);
    else
        lines->end += read_bytes(lines, lines->buffer + lines->end, lines->room - lines->end - 1);
}

/* Whether the comma could stand among the thousands of one number, and that number alone. */
static bool looks_grouped(const char *text, size_t comma) {
    size_t first = comma;
    while (first && comma - first < LONGEST_GROUPED && (is_digit(text[first - 1]) || text[first - 1] == ','))
        first--;
    return comma - first < LONGEST_GROUPED;
}

/* Where a long line can be cut without changing its meaning: between plain numbers. 0 if nowhere. */
static size_t find_cut(const char *text, size_t length) {
    if (memchr(text, '#', length)) return 0;
    for (size_t i = length - 4; i > 0; i--) {
        if (!is_separator(text[i]) || (text[i] == ',' && looks_grouped(text, i)) || !is_digit(text[i + 1]) ||
            (text[i + 1] == '0' && is_digit(text[i + 2])))
            continue;
        size_t before = i;
        while (before && is_separator(text[before])) before--;
        if (is_digit(text[before]) && (before + 1 == i || text[i] == ' ')) return i;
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
    if (plain) return true;
    lines->folded = env_reserve(lines->env, lines->folded, &lines->folded_room, length + 1, 1);
    unicode_fold(text, lines->folded);
    scan->typed = text;
    scan->start = scan->at = lines->folded;
    return true;
}

void lines_free(struct lines *lines) {
    if (lines->decoder) iconv_close(lines->decoder);
    env_free(lines->env, lines->buffer);
    env_free(lines->env, lines->folded);
}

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

static char *try_joining(struct lines *lines, char *block, size_t room) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(lines->env, &attempt)) return NULL;
    struct text text = {lines->env, block, 0, room};
    text_add(&text, "");
    for (struct scan line; lines_next(lines, &line, false); env_tick(lines->env, 8)) {
        size_t length = lines->column - 1;
        text_bytes(&text, line.typed ? line.typed : line.at, length + 1);
        text.at[text.length - 1] = '\n';
    }
    attempt_keep(&attempt);
    return text.at;
}

/* UTF-8 never grows, so it is written over what has been read. */
char *file_text(struct arena *memory, const char *path, size_t most) {
    struct env *env = memory->env;
    uint64_t count = file_size(env, path);
    if (count / 2 > most)
        env_fail(env, NIMBER_BAD_INPUT, _("%s is longer than the limit of %zu MiB"), text_abridge(env, path),
                 most >> 20);
    char *block = arena_alloc(memory, size_clamp(count + 4)), *bytes = block + 2;
    file_read(env, path, &(struct span){bytes, size_clamp(count)}, 1);
    if (count && bytes[count - 1] == '\n' && !*env->encoding && !memchr(bytes, '\r', size_clamp(count)) &&
        !memchr(bytes, '\0', size_clamp(count))) {
        bytes[count] = '\0';
        return bytes;
    }
    struct lines lines = {
        .env = env, .read = read_memory, .user = &(struct memory_input){bytes, bytes + count}, .path = path};
    char *text = try_joining(&lines, *env->encoding ? arena_alloc(memory, size_clamp(count + 4)) : block,
                             size_clamp(count + 4));
    lines_free(&lines);
    if (!text) env_raise(env, &env->failure);
    return text;
}

const char *titles_note(struct env *env, uint64_t count, uint64_t last, const char *path) {
    const char *said = format(env,
                              count == 1 ? _("line %llu is read as a title")
                                         : _("the lines down to line %llu are read as titles"),
                              (unsigned long long)last);
    return path ? format(env, "%s: %s", text_abridge(env, path), said) : said;
}
