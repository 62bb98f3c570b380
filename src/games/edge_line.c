#include "games/edge_line.h"

#include <string.h>

void line_refuse(const struct line_reader *reader, const char *why) {
    env_fail(reader->env, NIMBER_BAD_INPUT, "%s, line %zu: %s", text_abridge(reader->env, reader->path),
             reader->line, why);
}

/* Excel may name its separator, and some collections of graphs begin comments with %. */
const char *line_content(const struct line_reader *reader, const char *line) {
    while (*line == ' ') line++;
    if (*line == '%' || strncmp(line, "sep=", 4) == 0) return "";
    bool dot = word_among(line, word_length(line), reader->undirected ? "digraph graph strict" : "digraph") &&
               strchr(line, '{');
    return dot ? strchr(line, '{') : line;
}

static size_t arrow_length(const struct line_reader *reader, const char *at) {
    if (*at != '-') return *at == *"→" && strncmp(at, "→", strlen("→")) == 0 ? strlen("→") : 0;
    size_t dashes = at[1] == '-' ? 2 : 1;
    if (at[dashes] == '>') return dashes + 1;
    return reader->undirected && (dashes == 2 || is_space(at[1])) ? dashes : 0;
}

static bool is_comment(const char *at) { return comment_begins(at) || (at[0] == '/' && at[1] == '/'); }

static struct name trimmed(const char *at, const char *end) {
    while (at < end && is_space(*at)) at++;
    while (end > at && is_space(end[-1])) end--;
    return (struct name){at, (size_t)(end - at)};
}

/* The closing quote, if an opening one is here. An apostrophe alone is part of a name. */
static const char *quote_end(const struct line_reader *reader, const char *at) {
    const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (!end && *at == '"') line_refuse(reader, "a quote is not closed");
    return end;
}

/* Empty cells at the end are dropped. */
static const char *read_row(const struct line_reader *reader, const char *at, char delimiter,
                            struct group *group) {
    for (size_t filled = 0;; at++) {
        while (*at == ' ') at++;
        const char *quote = quote_end(reader, at), *end = quote ? quote + 1 : at;
        while (*end && *end != delimiter && !(is_comment(end) && (end == at || is_space(end[-1])))) end++;
        if (quote && trimmed(quote + 1, end).length) line_refuse(reader, "text follows a closing quote");
        struct name cell = quote ? trimmed(at + 1, quote) : trimmed(at, end);
        PUSH(&reader->env->scratch, group, cell);
        if (cell.length) filled = group->count;
        if (*(at = end) == delimiter) continue;
        group->count = filled;
        return at + strlen(at);
    }
}

char line_delimiter(const struct line_reader *reader, const char *line) {
    if (strchr("([{", *line) || is_comment(line)) return 0;
    for (const char *at = line; *at; at++)
        if (arrow_length(reader, at)) return 0;
    struct group cells = {0};
    const char *quote = quote_end(reader, line), *first = strpbrk(quote ? quote : line, "\t;,");
    if (!first || (quote && trimmed(quote + 1, first).length)) return 0;
    read_row(reader, line, *first, &cells);
    return (char)(cells.count > 1 ? *first : 0);
}

static const char *read_name(const struct line_reader *reader, const char *at, struct group *group) {
    const char *quote = quote_end(reader, at), *end = quote ? quote + 1 : at + 1;
    while (!quote && *end && !is_separator(*end) && !arrow_length(reader, end)) end++;
    struct name name = quote ? trimmed(at + 1, quote) : trimmed(at, end);
    if (name.length) PUSH(&reader->env->scratch, group, name);
    return end;
}

/* Where edges have no direction, a lone u-v is one. */
static void split_at_hyphen(const struct line_reader *reader, struct group *group) {
    const char *hyphen = memchr(group->at->at + 1, '-', group->at->length - 1);
    size_t after = hyphen ? (size_t)(group->at->at + group->at->length - hyphen - 1) : 0;
    if (!after || memchr(hyphen + 1, '-', after)) return;
    group->at->length -= after + 1;
    PUSH(&reader->env->scratch, group, ((struct name){hyphen + 1, after}));
}

const char *line_group(const struct line_reader *reader, const char *at, struct group *group) {
    group->count = group->arrows = 0;
    if (reader->delimiter && strchr(at, reader->delimiter))
        return read_row(reader, at, reader->delimiter, group);
    while (*at) {
        size_t arrow = arrow_length(reader, at);
        if (group->count && (*at == ')' || *at == ']' || (group->arrows && (*at == ';' || *at == ','))))
            break;
        if (arrow && ++group->arrows != group->count)
            line_refuse(reader, "an arrow must stand between two vertices");
        if (arrow || is_comment(at))
            at += arrow ? arrow : strlen(at);
        else
            at = is_separator(*at) && *at != '"' ? at + 1 : read_name(reader, at, group);
    }
    if (group->count == 1 && reader->undirected) split_at_hyphen(reader, group);
    return at;
}
