/* Rows as edges. The first row is kept back until the rest shows whether it is a header. */
#include <string.h>

#include "base/unicode.h"
#include "graph/counted.h"
#include "graph/heading.h"
#include "text/lines.h"

enum { MOST_COUNTS = 4 /* in a judge's header */, PAIRS_AT_ONCE = 256 };

struct reader {
    struct graph_file *file;
    struct env *env;
    struct heading heading;
    bool tabular;      /* cells have a delimiter, so they may be empty */
    size_t line;       /* of the row at hand */
    size_t chain_line; /* of the last row with arrows */
    bool all_numbers;
    uint64_t least, largest;
};

static _Noreturn void refuse(const struct reader *reader, const char *why) {
    graph_file_refuse(reader->file, reader->line, why);
}

static void check_name(const struct reader *reader, struct name name) {
    const char *text = format(reader->env, "%.*s", (int)name.length, name.at);
    if (!is_utf8(text)) refuse(reader, _(not_utf8));
    if (!is_plain_text(text)) refuse(reader, _("a name has a control character"));
    bool several_numbers = strchr(text, ' ') && !text[strspn(text, " 0123456789")];
    bool half_bracket = !strchr(text, '(') != !strchr(text, ')');
    if (strpbrk(text, "<>=\"") || text[name.length - 1] == ':' || is_error_cell(text) ||
        !text[strspn(text, "-")] || several_numbers || half_bracket)
        refuse(reader, format(reader->env, _("\"%s\" cannot be a vertex; an edge is written a b, or a -> b"),
                              text_abridge(reader->env, text)));
}

static uint32_t numbered_vertex(struct reader *reader, uint64_t number) {
    if (number < reader->least) reader->least = number;
    if (number > reader->largest) reader->largest = number;
    return vertex_add_number(reader->file->source, number);
}

static uint32_t vertex_of(struct reader *reader, struct name name) {
    struct source *source = reader->file->source;
    uint64_t number;
    if (name_number(name.at, name.length, &number)) return numbered_vertex(reader, number);
    size_t before = source->names.count;
    uint32_t vertex = vertex_add(source, name.at, name.length);
    if (vertex == before) check_name(reader, name);
    reader->all_numbers = false;
    return vertex;
}

/* Most lines of a large file are just two numbers. In a batch, their look-ups wait for the memory side by
 * side. */
static void add_pairs(struct reader *reader, struct rows *rows) {
    const struct heading *heading = &reader->heading;
    bool from_then_to = !heading->columns || (heading->columns == 2 && heading->from == 0);
    if (!from_then_to) return;
    uint64_t pairs[PAIRS_AT_ONCE][2];
    for (size_t count; (count = rows_next_pairs(rows, pairs, PAIRS_AT_ONCE));) {
        struct edge *edges = graph_file_extend(reader->file, count);
        for (size_t i = 0; i < count; i++) {
            edges[i].from = numbered_vertex(reader, pairs[i][0]);
            edges[i].to = numbered_vertex(reader, pairs[i][1]);
        }
    }
}

static bool has_point(struct name name) { return memchr(name.at, '.', name.length); }

/* networkx writes a weight such as 0.5 after the two ends. */
static bool has_weight(const struct reader *reader, struct row row) {
    if (row.count != 3 || row.arrows) return false;
    if (reader->file->layout == LAYOUT_WEIGHTED) return true;
    return has_point(row.at[2]) && strspn(row.at[2].at, "0123456789.e+-") == row.at[2].length &&
           !has_point(row.at[0]) && !has_point(row.at[1]);
}

static _Noreturn void refuse_length(const struct reader *reader, size_t count) {
    refuse(reader,
           format(reader->env,
                  count == 3 ? _("an edge is two vertices, and this is %zu; if the third is a weight, write "
                                 "%s; a name with spaces needs quotes")
                  : count > 3
                      ? _("an edge is two vertices, and this is %zu; a name with spaces needs quotes "
                          "or commas round it, and further columns need a header such as from,to,weight")
                      : _("an edge is two vertices, and this is %zu; give each edge both its ends, as "
                          "in a -> b, a -> c"),
                  count, graph_file_with(reader->file, "layout=weighted")));
}

/* The two ends, from the columns that are named so. */
static struct row ends_of(const struct reader *reader, struct row row, struct name ends[2]) {
    struct heading heading = reader->heading;
    if (row.count > heading.columns)
        refuse(reader, format(reader->env, _("the header has %zu columns, and this has %zu"), heading.columns,
                              row.count));
    if (!reader->tabular && row.count < (heading.from + heading.to == 1 ? 2 : heading.columns))
        refuse(reader, _("a column is missing"));
    ends[0] = heading.from < row.count ? row.at[heading.from] : (struct name){0};
    ends[1] = heading.to < row.count ? row.at[heading.to] : (struct name){0};
    return (struct row){ends, .count = 2};
}

static bool has_hyphen(struct name name) { return memchr(name.at + 1, '-', name.length - 1); }

/* As in 1-2 5, where edges have no direction. */
static bool is_weighted_hyphen(const struct reader *reader, struct row row) {
    const struct graph_file *file = reader->file;
    if (file->kind == GRAPH_DIRECTED || file->exact_names || reader->heading.columns || row.arrows ||
        row.count != 2 || !row.at[0].length || !row.at[1].length || !hyphen_between(row.at[0]) ||
        has_hyphen(row.at[1]))
        return false;
    if (file->layout == LAYOUT_WEIGHTED) return true;
    if (is_digit(row.at[1].at[row.at[1].length - 1]) && !is_letter(*row.at[1].at))
        refuse(
            reader,
            format(
                reader->env,
                _("if this is an edge and its weight, write %s; if the hyphen belongs to a name, write %s"),
                graph_file_with(file, "layout=weighted"), graph_file_with(file, "names=exact")));
    return false;
}

static void add_row(struct reader *reader, struct row row) {
    struct name ends[2];
    reader->line = row.line;
    if (row.arrows) reader->chain_line = row.line;
    if (!row.arrows && row.line == reader->chain_line)
        refuse(reader, _("give each edge both its ends and its arrow, as in a -> b, a -> c"));
    if (is_weighted_hyphen(reader, row)) {
        split_at_hyphen(row.at[0], ends);
        row = (struct row){ends, .count = 2};
    }
    if (has_weight(reader, row) && reader->heading.columns < 3) row.count--;
    if (reader->heading.columns && !row.arrows) {
        row = ends_of(reader, row, ends);
        if (!ends[0].length != !ends[1].length) { /* a root, or a dead end */
            vertex_of(reader, ends[!ends[0].length]);
            return;
        }
    }
    for (size_t i = 0; i < row.count; i++)
        if (!row.at[i].length) refuse(reader, _("a vertex is missing"));
    if (row.arrows && row.count != row.arrows + 1)
        refuse(reader, _("each arrow must have one vertex on each side"));
    if (!row.arrows && row.count != 2) {
        for (size_t i = 0; i < row.count; i++) check_name(reader, row.at[i]);
        refuse_length(reader, row.count);
    }
    if (reader->file->kind != GRAPH_DIRECTED && !reader->file->exact_names && has_hyphen(row.at[0]) &&
        has_hyphen(row.at[1]))
        refuse(reader, format(reader->env,
                              _("this could be two edges: give each a line of its own, or if the hyphens "
                                "belong to names, write %s"),
                              graph_file_with(reader->file, "names=exact")));
    for (uint32_t i = 1, from = vertex_of(reader, row.at[0]); i < row.count; i++) {
        struct edge edge = {from, vertex_of(reader, row.at[i])};
        graph_file_add(reader->file, edge);
        from = edge.to;
    }
}

/* A row that was kept back takes its place before the others. */
static void add_first(struct reader *reader, struct row row) {
    struct edge_list *edges = &reader->file->edges;
    add_row(reader, row);
    struct edge edge = edges->at[edges->count - 1];
    memmove(edges->at + 1, edges->at, (edges->count - 1) * sizeof *edges->at);
    edges->at[0] = edge;
}

static enum verdict verdict_on(const struct reader *reader, struct row first, const uint64_t *numbers) {
    const struct graph_file *file = reader->file;
    struct body body = {file->edges.count, file->source->names.count, reader->largest, reader->all_numbers,
                        0};
    for (size_t i = 0; i < first.count; i++)
        body.shared += vertex_find(file->source, first.at[i].at, first.at[i].length) != INDEX_ABSENT;
    if (!has_weight(reader, first))
        return counts_verdict(numbers, first.count, body, file->kind == GRAPH_TREE);
    bool counts = !has_point(first.at[2]) && numbers[1] == body.edges && body.largest <= numbers[0];
    return counts && body.edges ? IS_EITHER : IS_EDGE;
}

/* Under header=yes, two words above the edges are the header themselves, unless counts follow them. */
static bool is_header(const struct reader *reader, struct row first, enum verdict verdict) {
    const struct graph_file *file = reader->file;
    if (file->header) return file->header == HEADER_YES && (!reader->heading.titles || verdict != IS_EDGE);
    if (reader->heading.doubtful && verdict != IS_EDGE)
        graph_file_ask(file, reader->heading.last_title, _("a title"));
    if (verdict == IS_MISCOUNT && first.count != 2)
        graph_file_refuse(
            file, first.line,
            format(reader->env,
                   file->kind >= GRAPH_ROOTED
                       ? _("an edge is two vertices, and this is %zu; if the line is a header, write "
                           "%s, with root= if it names the root")
                       : _("an edge is two vertices, and this is %zu; if the line is a header, write %s"),
                   first.count, graph_file_with(file, "header=yes")));
    if (verdict == IS_MISCOUNT) graph_file_ask(file, first.line, _("a header with a wrong count of edges"));
    if (verdict == IS_EITHER) graph_file_ask(file, first.line, _("the numbers of vertices and edges"));
    return verdict == IS_HEADER;
}

/* Vertices that a judge's line counts exist even without an edge. They run from 0 if that is among them. */
static void take_counts(struct reader *reader, struct row first, const uint64_t *numbers) {
    struct graph_file *file = reader->file;
    uint64_t second = 0;
    if (first.count == 1 && file->edges.count && numbers[0] < reader->largest &&
        vertex_number(file->source, file->edges.at->to, &second) && second == file->edges.count - 1)
        graph_file_refuse(file, first.line,
                          _("this may count the cases, and the next line be a header too: delete this line"));
    file->edges_counted = first.count > 1 && numbers[1] == file->edges.count;
    if (!file->header) file->count = numbers[0];
    if (file->kind == GRAPH_TREE && numbers[0] == 1 && !file->edges.count) vertex_add(file->source, "1", 1);
    if (file->kind == GRAPH_UNDIRECTED && !reader->all_numbers && numbers[0] > file->source->names.count)
        graph_file_refuse(file, first.line,
                          format(reader->env,
                                 _("this announces %llu vertices, and the edges name only %zu: number the "
                                   "vertices from 1, or delete this line"),
                                 (unsigned long long)numbers[0], file->source->names.count));
    if (file->kind != GRAPH_TREE && reader->all_numbers)
        vertices_add_numbered(file->source, reader->least != 0, numbers[0]);
}

static void settle_first(struct reader *reader, struct row first) {
    uint64_t numbers[2] = {0};
    bool numeric = row_numbers(first, numbers, 2);
    if (is_header(reader, first, numeric ? verdict_on(reader, first, numbers) : IS_EDGE)) {
        if (numeric) take_counts(reader, first, numbers);
        return;
    }
    add_first(reader, first);
}

static bool may_be_header(const struct reader *reader, struct row first, bool bracketed) {
    if (reader->file->header == HEADER_YES) return !reader->heading.titles || !first.arrows;
    return !reader->file->listed && !bracketed && row_numbers(first, NULL, 0) && first.count <= MOST_COUNTS;
}

/* Two words above the edges are one more edge if the caller says so, or if they have a vertex's number. */
static void settle_title(struct reader *reader) {
    const struct graph_file *file = reader->file;
    struct heading *heading = &reader->heading;
    bool among_words = heading->edge_shaped.count && file->kind == GRAPH_UNDIRECTED && !reader->all_numbers;
    if ((among_words || (heading->doubtful && file->kind != GRAPH_DIRECTED)) && !file->header)
        graph_file_ask(file, heading->last_title, _("a title"));
    bool is_edge = heading->doubtful ? file->header != HEADER_YES
                                     : file->header == HEADER_NO && file->kind != GRAPH_TREE;
    if (!heading->edge_shaped.count || !is_edge) return;
    add_first(reader, heading->edge_shaped);
    heading->titles--;
    heading->last_title--;
}

static void keep_names(struct env *env, struct row row) {
    for (size_t i = 0; i < row.count; i++)
        row.at[i].at = format(env, "%.*s", (int)row.at[i].length, row.at[i].at);
}

static void read_edges(struct reader *reader, struct rows rows) {
    struct row first = {0}, row = {0};
    reader->tabular = rows.delimiter;
    if (!reader->heading.columns && rows_next(&rows, &first)) {
        row.line = first.line;
        if (!may_be_header(reader, first, rows.depth || rows.attributes)) {
            add_row(reader, first);
            first.count = 0;
        } else if (!rows.delimiter && !*rows.at && rows_next_line(&rows)) {
            rows_choose_delimiter(&rows);
        }
    }
    while (rows_next(&rows, &row)) {
        add_row(reader, row);
        add_pairs(reader, &rows);
    }
    keep_names(reader->env, first);
    keep_names(reader->env, reader->heading.edge_shaped);
    arena_free(&reader->file->text);
    if (first.count) settle_first(reader, first);
    settle_title(reader);
}

void edge_list_read(struct graph_file *file, char *text) {
    struct reader reader = {file, file->env, .all_numbers = true, .least = UINT64_MAX};
    bool arrows = strstr(text, "->") || strstr(text, "→");
    struct rows rows = rows_new(file, text);
    reader.heading = heading_read(file, &rows);
    file->directed |= arrows;
    if (reader.heading.columns || (!adjacency_read(file, rows) && !tree_run_read(file, rows)))
        read_edges(&reader, rows);
    if (!file->source->names.count || (!file->edges.count && reader.heading.columns))
        graph_file_refuse(file, 0, _("it lists no edge"));
    if (file->edges.count) file->first_vertex = file->edges.at[0].from;
    if (reader.heading.titles)
        file->source->note =
            string_keep(&file->source->memory,
                        titles_note(file->env, reader.heading.titles, reader.heading.last_title, file->path));
}
