#include "graph/rows.h"

#include <string.h>

static _Noreturn void refuse(const struct rows *rows, const char *why) {
    graph_file_refuse(rows->file, rows->line, why);
}

static size_t arrow_length(const struct rows *rows, const char *at) {
    if (*at != '-') return *at == *"→" && strncmp(at, "→", strlen("→")) == 0 ? strlen("→") : 0;
    size_t dashes = at[1] == '-' ? 2 : 1;
    if (at[dashes] == '>') return dashes + 1;
    return rows->file->kind != GRAPH_DIRECTED && (dashes == 2 || is_space(at[1])) ? dashes : 0;
}

bool has_arrow(const struct rows *rows, const char *line) {
    while (*line && !arrow_length(rows, line)) line++;
    return *line;
}

static bool is_comment(const char *at) { return comment_begins(at) || (at[0] == '/' && at[1] == '/'); }

static struct name trimmed(const char *at, const char *end) {
    while (at < end && is_space(*at)) at++;
    while (end > at && is_space(end[-1])) end--;
    return (struct name){at, (size_t)(end - at)};
}

/* networkx ends each edge with its attributes: {} or {'weight': 3}. Returns where they begin, or NULL. */
static const char *attributes_of(const char *line, const char *end) {
    while (end > line && is_space(end[-1])) end--;
    const char *open = end > line && end[-1] == '}' ? strchr(line, '{') : NULL;
    if (!open || open == skip_spaces(line)) return NULL;
    if (open + 2 == end) return open;
    const char *key_end = open[1] == '\'' ? strchr(open + 2, '\'') : NULL;
    return key_end && key_end[1] == ':' ? open : NULL;
}

struct rows rows_new(const struct graph_file *file, char *text) {
    char *end = text + strlen(text);
    for (char *at = text; at < end; at++) *at = (char)(*at == '\n' ? '\0' : *at);
    return (struct rows){.file = file, .at = text, .end = end};
}

/* Excel may name its separator, and some collections of graphs begin comments with %. */
static bool has_content(const struct rows *rows, const char *line) {
    if (is_digit(*line)) return true;
    if (*skip_spaces(line) == '%' || (rows->line == 1 && strncmp(line, "sep=", 4) == 0)) return false;
    line += strspn(line, " \t\v\f,;\x1A");
    return *line && !is_comment(line);
}

bool rows_next_line(struct rows *rows) {
    for (const char *line = rows->line_end ? rows->line_end + 1 : rows->at; line < rows->end;
         line = rows->line_end + 1) {
        rows->line++;
        rows->line_end = line + strlen(line);
        env_tick(rows->file->env, 8);
        if (!has_content(rows, line)) continue;
        for (rows->at = line; *rows->at == ' ';) rows->at++;
        return true;
    }
    rows->at = rows->line_end = rows->end;
    return false;
}

/* The closing quote, if an opening one is here. An apostrophe alone is part of a name. */
static const char *quote_end(const struct rows *rows, const char *at) {
    const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (!end && *at == '"') refuse(rows, _("a quote is not closed"));
    return end;
}

/* Empty cells at the end are dropped. */
static void read_cells(struct rows *rows, struct row *row) {
    const char *at = rows->at;
    for (size_t filled = 0;; at++) {
        while (*at == ' ') at++;
        const char *quote = quote_end(rows, at), *end = quote ? quote + 1 : at + tuple_length(at);
        while (*end && *end != rows->delimiter && !(is_comment(end) && (end == at || is_space(end[-1]))))
            end++;
        if (!quote && *end == '#' && is_digit(end[1]))
            refuse(rows, _("a # here could begin a comment: put the name in quotes, or a space after the #"));
        if (quote && trimmed(quote + 1, end).length) refuse(rows, _("text follows a closing quote"));
        struct name cell = quote ? trimmed(at + 1, quote) : trimmed(at, end);
        PUSH(&rows->file->env->scratch, row, cell);
        if (cell.length) filled = row->count;
        if (*(at = end) == rows->delimiter) continue;
        row->count = filled;
        rows->at = rows->line_end;
        return;
    }
}

void rows_choose_delimiter(struct rows *rows) {
    const char *line = rows->at;
    rows->delimiter = 0;
    if (strpbrk(line, "[{") ||
        (*line != '"' && strchr(line, '(') && strchr(line, '(') < strpbrk(line, "\t;,")) ||
        has_arrow(rows, line))
        return;
    const char *quote = quote_end(rows, line), *first = strpbrk(quote ? quote : line, "\t;,");
    if (!first || (quote && trimmed(quote + 1, first).length)) return;
    struct rows trial = *rows;
    struct row cells = {0};
    trial.delimiter = *first;
    read_cells(&trial, &cells);
    if (cells.count > 1 && (*first != '\t' || cells.at[0].length || cells.count > 2))
        rows->delimiter = *first;
}

static const char *read_name(const struct rows *rows, const char *at, struct row *row) {
    const char *quote = quote_end(rows, at), *end = quote ? quote + 1 : at;
    while (!quote && *end && (end == at || !arrow_length(rows, end))) {
        size_t tuple = rows->tuples ? tuple_length(end) : 0;
        if (!tuple && end > at && is_separator(*end)) break;
        end += tuple ? tuple : 1;
    }
    struct name name = quote ? trimmed(at + 1, quote) : trimmed(at, end);
    if (name.length) PUSH(&rows->file->env->scratch, row, name);
    return end;
}

const char *hyphen_between(struct name name) {
    const char *hyphen = memchr(name.at + 1, '-', name.length - 1);
    size_t after = hyphen ? (size_t)(name.at + name.length - hyphen - 1) : 0;
    return after && !memchr(hyphen + 1, '-', after) ? hyphen : NULL;
}

void split_at_hyphen(struct name name, struct name ends[2]) {
    size_t before = (size_t)(hyphen_between(name) - name.at);
    ends[0] = (struct name){name.at, before};
    ends[1] = (struct name){name.at + before + 1, name.length - before - 1};
}

/* Brackets hold an edge, or one list of such. Anything more means that the vertices are tuples themselves,
 * or that the lists are of neighbours. */
static void take_bracket(struct rows *rows, const char *at, const struct row *row) {
    if (strchr(")]}", *at)) {
        rows->depth -= rows->depth > 0;
        return;
    }
    const char *inside = skip_spaces(at + 1);
    bool is_list = !rows->depth && (!*inside || strchr("([{", *inside));
    if (*inside && strchr(")]}", *inside)) refuse(rows, _("there is no edge in these brackets"));
    if (row->count || rows->depth == 2 || (is_list && rows->nested))
        refuse(rows, format(rows->file->env,
                            _("brackets stand within an edge; for vertices such as (0, 1), put one edge on "
                              "each line and write %s"),
                            graph_file_with(rows->file, "layout=tuples")));
    rows->nested |= is_list;
    rows->depth++;
}

/* Reads to `end`, to the end of a bracket, or to the comma or semicolon after a chain. */
static void read_names(struct rows *rows, const char *end, struct row *row) {
    const char *at = rows->at;
    while (at < end) {
        size_t arrow = arrow_length(rows, at);
        bool tuple = rows->tuples && tuple_length(at);
        if (row->count && (strchr(")]}", *at) || (row->arrows && (*at == ';' || *at == ',')))) break;
        if (arrow && ++row->arrows != row->count) refuse(rows, _("an arrow must stand between two vertices"));
        if (arrow || is_comment(at)) {
            at = arrow ? at + arrow : end;
        } else if (tuple || !is_separator(*at) || *at == '"') {
            at = read_name(rows, at, row);
        } else {
            if (*at != ' ' && strchr("()[]{}", *at)) take_bracket(rows, at, row);
            at++;
        }
    }
    rows->at = at < end ? at : rows->line_end;
    if (row->count != 1 || rows->file->kind == GRAPH_DIRECTED || !hyphen_between(*row->at)) return;
    PUSH(&rows->file->env->scratch, row,
         ((struct name){0})); /* where edges have no direction, a lone u-v is one */
    split_at_hyphen(*row->at, row->at);
}

/* Two tuples alone, or more with just spaces between them. */
static bool is_row_of_tuples(const char *line) {
    const char *second = line + tuple_length(line);
    size_t gap = strspn(second, " \t,;");
    bool spaced = gap && gap == strspn(second, " \t");
    second += gap;
    const char *rest = skip_spaces(second + tuple_length(second));
    return tuple_length(line) && tuple_length(second) && (spaced || !*rest || is_comment(rest));
}

/* "(0, 1) (1, 1)" is one edge between tuples if an arrow or networkx's attributes say so. */
static bool has_tuples(const struct rows *rows, bool attributes) {
    const struct graph_file *file = rows->file;
    const char *line = skip_spaces(rows->at), *open = strchr(line, '(');
    if (!open || rows->depth) return false;
    if (attributes || file->layout == LAYOUT_TUPLES) return true;
    for (const char *at = line; *at; at++) {
        size_t arrow = arrow_length(rows, at);
        if (arrow && *skip_spaces(at + arrow) == '(') return true;
        if (*at == ')' && arrow_length(rows, skip_spaces(at + 1))) return true;
    }
    if (!file->layout && is_row_of_tuples(line))
        refuse(rows, format(file->env, _("these pairs could be edges, or vertices: write %s or %s"),
                            graph_file_with(file, "layout=edges"), graph_file_with(file, "layout=tuples")));
    return false;
}

/* Where a plain decimal number ends; NULL if none is here. */
static inline const char *read_number(const char *at, uint64_t *number) {
    const char *end = at;
    uint64_t value = 0;
    for (unsigned digit; (digit = (unsigned char)*end - (unsigned)'0') < 10; end++)
        value = 10 * value + digit;
    *number = value;
    return is_plain_number(at, (size_t)(end - at)) ? end : NULL;
}

size_t rows_next_pairs(struct rows *rows, uint64_t (*pairs)[2], size_t most) {
    const char *end = rows->line_end, gap = (char)(rows->delimiter ? rows->delimiter : ' ');
    size_t count = 0;
    if (rows->at != end || rows->depth) return 0;
    for (const char *at; count < most && end < rows->end; end = at, count++) {
        if (!(at = read_number(end + 1, &pairs[count][0]))) break;
        at += *at == gap;
        if (!rows->delimiter && at[0] == '-' && at[1] == '>') at += 2 + (at[2] == ' ');
        if (!(at = read_number(at, &pairs[count][1])) || *at) break;
    }
    rows->at = rows->line_end = end;
    rows->line += count;
    return count;
}

bool rows_next(struct rows *rows, struct row *row) {
    for (row->count = 0; !row->count;) {
        if ((!rows->line_end || !*rows->at) && !rows_next_line(rows)) return false;
        const char *attributes = attributes_of(rows->at, rows->line_end);
        if (rows->line != row->line) rows->tuples = has_tuples(rows, attributes);
        rows->attributes = attributes;
        row->arrows = 0;
        row->line = rows->line;
        if (rows->delimiter && !attributes && strchr(rows->at, rows->delimiter))
            read_cells(rows, row);
        else
            read_names(rows, attributes ? attributes : rows->line_end, row);
    }
    return true;
}

bool row_numbers(struct row row, uint64_t *numbers, size_t most) {
    for (size_t i = 0; i < row.count; i++)
        if (!name_number(row.at[i].at, row.at[i].length, i < most ? &numbers[i] : &(uint64_t){0}))
            return false;
    return row.count && !row.arrows;
}
