/* A name is a key of the source's index, seven bytes to a number. */
#include <string.h>

#include "games/edge_list.h"

enum { NAME_BYTES = 7 };

/* A spreadsheet may add ".0" to a whole number. */
static size_t plain_length(const char *name, size_t length) {
    size_t digits = 0;
    while (digits < length && is_digit(name[digits])) digits++;
    return digits && length == digits + 2 && name[digits] == '.' && name[digits + 1] == '0' ? digits : length;
}

static struct key key_of(struct env *env, const char *name, size_t length) {
    length = plain_length(name, length);
    size_t count = (length + NAME_BYTES - 1) / NAME_BYTES;
    num *at = nums_new(env, count);
    for (size_t i = 0; i < length; i++)
        at[i / NAME_BYTES].bits |= (uint64_t)(unsigned char)name[i] << i % NAME_BYTES * 8;
    return (struct key){at, count};
}

uint32_t vertex_add(struct source *source, const char *name, size_t length) {
    struct env *env = source->memory.env;
    struct mark mark = arena_mark(&env->scratch);
    uint32_t vertex = index_add(&source->names, key_of(env, name, length));
    arena_release(&env->scratch, mark);
    return vertex;
}

uint32_t vertex_find(const struct source *source, const char *name, size_t length) {
    struct env *env = source->memory.env;
    struct mark mark = arena_mark(&env->scratch);
    uint32_t vertex = index_find(&source->names, key_of(env, name, length));
    arena_release(&env->scratch, mark);
    return vertex;
}

static const char *name_of(const struct source *source, uint32_t vertex) {
    struct key key = source->names.keys[vertex];
    char *name = arena_array(&source->memory.env->scratch, key.count * NAME_BYTES + 1, 1);
    for (size_t i = 0; i < key.count * NAME_BYTES; i++)
        name[i] = (char)(key.at[i / NAME_BYTES].bits >> i % NAME_BYTES * 8);
    return name;
}

/* A move's words, and a hyphen in an edge, must not be taken for part of a name. */
const char *vertex_text(const struct source *source, uint32_t vertex) {
    const char *name = name_of(source, vertex);
    bool plain = !strpbrk(name, source->type.graph ? "+#" : "+#-");
    for (const char *c = name; plain && *c; c += word_length(c) ? word_length(c) : 1)
        plain = !is_separator(*c) && !word_among(c, word_length(c), "none from on in with to");
    return plain ? name : format(source->memory.env, "\"%s\"", name);
}

bool name_number(const char *name, size_t length, uint64_t *number) {
    length = plain_length(name, length);
    *number = 0;
    for (size_t i = 0; i < length; i++) {
        if (!is_digit(name[i])) return false;
        *number = 10 * *number + (uint64_t)(name[i] - '0');
    }
    return length && length <= 18 && (length == 1 || *name != '0');
}

bool vertex_number(const struct source *source, uint32_t vertex, uint64_t *number) {
    struct mark mark = arena_mark(&source->memory.env->scratch);
    const char *name = name_of(source, vertex);
    bool numeric = name_number(name, strlen(name), number);
    arena_release(&source->memory.env->scratch, mark);
    return numeric;
}

/* 0 unless a quote is at hand that is closed; a lone one may end a quoted position. */
static size_t quoted_length(const char *at) {
    size_t length = *at == '"' ? strcspn(at + 1, "\"") : 0;
    return length && at[length + 1] ? length : 0;
}

bool vertex_follows(struct scan *scan) {
    while (is_separator(*scan->at) && !quoted_length(scan->at)) scan->at++;
    return *scan->at == '"' || (scan_gap(scan) && *scan->at != '+');
}

uint32_t vertex_read(const struct source *source, struct scan *scan, char stop) {
    size_t quoted = quoted_length(scan->at), length = 0;
    uint32_t vertex = quoted ? vertex_find(source, scan->at + 1, quoted) : INDEX_ABSENT;
    if (quoted && vertex == INDEX_ABSENT)
        scan_fail(scan, scan->at, "%s has no vertex \"%.*s\"", text_abridge(scan->env, source->type.name),
                  quoted < 40 ? (int)quoted : 40, scan->at + 1);
    if (quoted) {
        scan->at += quoted + 2;
        return vertex;
    }
    while (scan->at[length] && !is_separator(scan->at[length])) length++;
    if (!length) scan_expected(scan, "a vertex");
    for (size_t end = length; end; end--) {
        if (end < length ? scan->at[end] != stop : stop == '-' && *skip_spaces(scan->at + end) != stop)
            continue;
        env_tick(scan->env, end);
        if ((vertex = vertex_find(source, scan->at, end)) == INDEX_ABSENT) continue;
        scan->at += end;
        return vertex;
    }
    if (stop == '-' && !memchr(scan->at, stop, length)) scan_expected(scan, "an edge such as 1-2");
    scan_fail(scan, scan->at, "%s has no vertex %s", text_abridge(scan->env, source->type.name),
              scan_quote(scan, scan->at));
}
