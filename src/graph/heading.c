/* A line of words is taken for a title only if none of them is a vertex below. Were it an edge after all, no
 * path would join it to the rest, so no answer about a token or a root can change. In an undirected graph
 * every edge is in play, and there such a line above other words is asked about. */
#include "graph/heading.h"

#include <ctype.h>
#include <string.h>

#include "base/platform.h"

#include "base/unicode.h"

enum { MOST_TITLES = 4, MOST_TITLE_BYTES = 400 };

static const char tails[] =
    "from source src origin parent father current before predecessor prev 起点 父节点 "
    "父结点 父 父亲 tail start u",
                  heads[] = "to target dst dest destination child son next after successor succ 终点 子节点 "
                            "子结点 子 儿子 后继 head end v",
                  vertex_words[] = "id node vertex name 节点 结点",
                  parent_words[] = "parent father 父节点 父结点 父 父亲",
                  also_names[] = "tail start u head end v"; /* people call vertices so, too */

/* Of its first word, which in FromNodeId is From. */
static size_t letters_in(struct name name) {
    size_t letters = 0;
    while (letters < name.length && is_letter(name.at[letters]) &&
           !(letters && islower((unsigned char)name.at[letters - 1]) &&
             isupper((unsigned char)name.at[letters])))
        letters++;
    return letters;
}

static bool begins_with(struct name name, const char *words) {
    return word_among(name.at, letters_in(name), words);
}

/* The one column whose name begins with one of these words; else SIZE_MAX. */
static size_t column_called(struct row row, const char *words) {
    size_t found = SIZE_MAX, count = 0;
    for (size_t i = 0; i < row.count; i++)
        if (begins_with(row.at[i], words) && !count++) found = i;
    return count == 1 ? found : SIZE_MAX;
}

static bool is_boundary(char c) { return !c || is_separator(c) || strchr("-<>'", c) || c & 0x80; }

/* Errs towards yes. */
static bool occurs_below(const struct rows *rows, struct name name) {
    for (const char *at = rows->line_end;
         name.length && (at = platform_find(at, (size_t)(rows->end - at), name.at, name.length)); at++) {
        env_tick(rows->file->env, name.length);
        if (is_boundary(at[-1]) && is_boundary(at[name.length])) return true;
    }
    return false;
}

static bool is_number(struct name name) { return name_number(name.at, name.length, &(uint64_t){0}); }

static bool has_word_below(const struct rows *rows, struct row row) {
    for (size_t i = 0; i < row.count; i++)
        if (!is_number(row.at[i]) && occurs_below(rows, row.at[i])) return true;
    return false;
}

/* Such as 3, -2 or 0.5. */
static bool is_numeral(struct name name) {
    const char *digits = name.at + strspn(name.at, "+-.");
    return is_digit(*digits) && strspn(name.at, "0123456789.eE+-") >= name.length;
}

static bool ends_with_weight(const struct graph_file *file, struct row words) {
    if (words.count != 3) return false;
    if (file->layout == LAYOUT_WEIGHTED) return is_numeral(words.at[2]) || file->kind == GRAPH_UNDIRECTED;
    return is_numeral(words.at[2]) && memchr(words.at[2].at, '.', words.at[2].length);
}

/* Whether the line at hand may be read for its names without brackets or arrows getting in the way. */
static bool is_plain_line(const struct rows *rows) {
    return !strpbrk(rows->at, "[{(") && !has_arrow(rows, rows->at);
}

/* More words may still be one edge, if its names have spaces or a hyphen. Returns its ends, or else the
 * words. */
static struct row as_edge(struct rows rows, struct row words) {
    struct row names = {0};
    if (words.count <= 2 || !is_plain_line(&rows)) return words;
    rows_choose_delimiter(&rows);
    if (!rows_next(&rows, &names)) return words;
    names.count -= ends_with_weight(rows.file, names);
    bool is_edge = names.count == 2 && names.at[0].length && names.at[1].length &&
                   !(hyphen_between(names.at[0]) && hyphen_between(names.at[1]) && !rows.file->exact_names);
    return is_edge ? names : words;
}

/* The line's words but for a weight, however it is punctuated; none if it cannot be a title. */
static struct row words_of(const struct rows *rows) {
    const struct graph_file *file = rows->file;
    struct row row = {.line = rows->line};
    const char *line = rows->at, *first = line + strspn(line, " \t\"'([{,;");
    bool worded = is_letter(*first), ruled = !line[strspn(line, "-=*_ ")];
    bool has_pairs = strchr("([", *line) && strchr(line, ',');
    if (!ruled && (is_digit(*first) || strchr(line, '{') || has_pairs || (worded && has_arrow(rows, line))))
        return row;
    if ((!worded && !strchr("-=*_", *first)) || (*first == '-' && is_digit(first[1])) ||
        strlen(line) > MOST_TITLE_BYTES)
        return row;
    const char *comment = strstr(line, " #");
    const char *content =
        format(file->env, "%.*s", (int)(comment ? (size_t)(comment - line) : strlen(line)), line);
    if (!is_utf8(content)) graph_file_refuse(file, rows->line, _(not_utf8));
    for (const char *at = content, *end; *at; at = *end ? end + 1 : end) {
        for (end = at;
             *end && !is_separator(*end) && !(file->kind != GRAPH_DIRECTED && *end == '-' && !ruled);)
            end++;
        if (end > at) PUSH(&file->env->scratch, &row, ((struct name){at, (size_t)(end - at)}));
    }
    row.count -= ends_with_weight(file, row);
    return as_edge(*rows, row);
}

static bool is_edge_shaped(struct row words) {
    return words.count == 2 && words.at[0].at[words.at[0].length - 1] != ':' &&
           words.at[1].at[words.at[1].length - 1] != ':';
}

/* Whether the line at hand has the usual names of columns. If so, it says which are the ends. */
static bool find_columns(struct rows *rows, struct row *row, struct heading *heading) {
    if (rows->file->header == HEADER_NO || !is_plain_line(rows)) return false;
    rows_choose_delimiter(rows);
    if (!rows_next(rows, row)) return false;
    size_t from = column_called(*row, tails), to = column_called(*row, heads);
    if (to == SIZE_MAX && from == column_called(*row, parent_words)) to = column_called(*row, vertex_words);
    if (row->count == 2 && begins_with(row->at[0], vertex_words) && begins_with(row->at[1], vertex_words) &&
        !has_word_below(rows, *row)) {
        from = 0;
        to = 1;
    }
    size_t known = from < to ? from : to; /* of two columns, one name tells both */
    if (row->count == 2 && (from == SIZE_MAX) != (to == SIZE_MAX) && !has_word_below(rows, *row) &&
        !begins_with(row->at[known], also_names) &&
        (rows->delimiter || begins_with(row->at[1 - known], vertex_words)))
        *(from == SIZE_MAX ? &from : &to) = 1 - known;
    if (from == SIZE_MAX || to == SIZE_MAX) return false;
    heading->from = from;
    heading->to = to;
    return true;
}

static bool numbers_are_next(struct rows rows) {
    return rows_next_line(&rows) && !rows.at[strspn(rows.at, "0123456789 \t\"',;.+-")];
}

static bool ends_with_digit(struct name name) { return name.length && is_digit(name.at[name.length - 1]); }

/* Two names may be an edge, if one of them is a vertex below. More are one only with a weight. */
static bool confirm_columns(const struct rows *rows, struct row row, struct heading heading) {
    const struct graph_file *file = rows->file;
    struct name ends[] = {row.at[heading.from], row.at[heading.to]};
    bool ordinary_names = begins_with(ends[0], also_names) || begins_with(ends[1], also_names),
         numeral = false, weighted = row.count == 3 && file->layout == LAYOUT_WEIGHTED,
         below = (row.count == 2 || weighted) && has_word_below(rows, (struct row){ends, .count = 2}),
         like_the_rest = file->kind == GRAPH_UNDIRECTED && (row.count == 2 || weighted) &&
                         !numbers_are_next(*rows) &&
                         (ordinary_names || ends_with_digit(ends[0]) || ends_with_digit(ends[1]) ||
                          !begins_with(ends[0], tails) || !begins_with(ends[1], heads));
    if (file->header == HEADER_YES) return true;
    for (size_t i = 0; i < row.count; i++) numeral |= row.at[i].length && is_numeral(row.at[i]);
    if (ordinary_names && (numeral || (below && !weighted))) return false;
    if (numeral || below || like_the_rest) graph_file_ask(file, row.line, _("the names of the columns"));
    if (ordinary_names && heading.from > heading.to && file->kind == GRAPH_DIRECTED)
        graph_file_refuse(file, row.line,
                          _("these names leave the edges' direction open: call the columns from and to"));
    return true;
}

static void take_titles(const struct graph_file *file, struct heading *heading, const struct row *titles,
                        size_t count) {
    heading->titles = count;
    for (const struct row *title = titles; title < titles + count; title++) {
        if (file->kind >= GRAPH_ROOTED && !file->root && begins_with(title->at[0], "root 根 根节点 根结点"))
            graph_file_refuse(file, title->line,
                              format(file->env, _("if this names the root, say so as in %s"),
                                     graph_file_with(file, "root=V")));
        heading->last_title = title->line;
        heading->edge_shaped = is_edge_shaped(*title) ? *title : (struct row){0};
        heading->doubtful = is_edge_shaped(*title) && is_number(title->at[1]);
    }
}

/* How many of so many lines from the top can be dropped. after[i] stands behind the first i of them. */
static size_t count_titles(const struct rows *after, const struct row *titles, size_t count,
                           bool above_columns) {
    size_t kept = 0;
    while (kept < count && ((above_columns && !is_edge_shaped(titles[kept])) ||
                            !has_word_below(&after[above_columns ? kept + 1 : count], titles[kept]))) {
        bool doubtful = is_edge_shaped(titles[kept]) && is_number(titles[kept].at[1]);
        if (doubtful && kept + 1 < count && !above_columns) break;
        kept++;
    }
    return kept;
}

/* One line of two words above numbers is a title. Several may as well be edges. */
static bool are_edges(const struct graph_file *file, const struct row *titles, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_edge_shaped(titles[i])) return false;
    if (count > 1 && !file->header) graph_file_ask(file, titles->line, _("a title"));
    return count > 1 && file->header == HEADER_NO;
}

static bool has_line_below(struct rows rows) { return rows_next_line(&rows); }

/* As in "Sample Input" or "V1,V2" above an edge such as "a b". A line such as a-b is surely an edge. */
static void ask_about_lone_edge(const struct rows *after, struct row words) {
    const struct graph_file *file = after->file;
    if (file->kind != GRAPH_UNDIRECTED || file->header || file->listed || !is_edge_shaped(words)) return;
    if (words.at[0].at[words.at[0].length] != '-' && has_line_below(*after) && !has_word_below(after, words))
        graph_file_ask(file, words.line, _("a title"));
}

/* Titles end at the names of the columns, or at a line that begins with a number. With neither in sight, only
 * what cannot be an edge is a title. */
struct heading heading_read(struct graph_file *file, struct rows *rows) {
    struct heading heading = {0};
    struct row titles[MOST_TITLES + 1], row = {0};
    struct rows after[MOST_TITLES + 2] = {*rows};
    size_t count = 0;
    bool numbers_follow = false;
    for (struct rows at = *rows; count <= MOST_TITLES && rows_next_line(&at); after[++count] = at) {
        titles[count] = words_of(&at);
        numbers_follow = is_digit(at.at[strspn(at.at, " \t\"'([{,;")]);
        if (!titles[count].count) break;
        struct rows columns = at;
        if (!find_columns(&columns, &row, &heading) || count_titles(after, titles, count, true) < count ||
            !confirm_columns(&columns, row, heading))
            continue;
        take_titles(file, &heading, titles, count);
        heading.edge_shaped.count = heading.doubtful = false;
        heading.columns = row.count;
        file->from_parents = begins_with(row.at[heading.from], parent_words);
        file->directed = !begins_with(row.at[heading.from], vertex_words) &&
                         !begins_with(row.at[heading.from], also_names);
        *rows = columns;
        rows_next_line(rows);
        return heading;
    }
    if (!numbers_follow || count_titles(after, titles, count, false) < count ||
        are_edges(file, titles, count)) {
        size_t most = count;
        for (count = 0; count < most && !is_edge_shaped(titles[count]) &&
                        !has_word_below(&after[count + 1], titles[count]);)
            count++;
        if (count < most) ask_about_lone_edge(&after[count + 1], titles[count]);
    }
    if (!has_line_below(after[count])) count = 0;
    take_titles(file, &heading, titles, count);
    *rows = after[count];
    if (rows_next_line(rows)) rows_choose_delimiter(rows);
    return heading;
}

/* A count that is a little off, or that has each edge twice or half, may be a header's mistake. */
static bool is_near(uint64_t count, uint64_t edges) {
    uint64_t slack = edges / 4 > 3 ? edges / 4 : 3;
    return count + slack >= edges || 2 * count == edges;
}

/* As an edge of a tree, the row has just one end among the other vertices, or joins two pieces. */
static enum verdict tree_verdict(uint64_t vertices, uint64_t edges, struct body body) {
    bool fits_as_edge = body.shared == 1 || (body.shared == 2 && body.vertices > body.edges + 1);
    if (!body.edges) return vertices == 1 && !edges ? IS_EITHER : IS_EDGE;
    if (edges == body.edges)
        return fits_as_edge && vertices == edges + 1 ? IS_EITHER : fits_as_edge ? IS_EDGE : IS_HEADER;
    return IS_EDGE;
}

enum verdict counts_verdict(const uint64_t *numbers, size_t count, struct body body, bool tree) {
    uint64_t vertices = numbers[0], edges = numbers[1];
    bool within = body.all_numbers ? body.largest <= vertices : body.vertices <= vertices;
    if (count == 1) return within ? IS_HEADER : IS_MISCOUNT;
    if (count > 2) return IS_MISCOUNT;
    if (tree) return within ? tree_verdict(vertices, edges, body) : IS_EDGE;
    if (!body.edges) return edges ? IS_EDGE : IS_EITHER;
    if (edges == body.edges && body.vertices <= vertices + within) {
        bool is_no_vertex =
            within && edges > vertices && body.largest + 1 >= vertices && body.vertices <= vertices;
        return (body.all_numbers ? is_no_vertex : !body.shared && !body.largest) ? IS_HEADER : IS_EITHER;
    }
    if (!body.all_numbers) return IS_EDGE;
    if (within && is_near(edges, body.edges)) return IS_MISCOUNT;
    return vertices == body.edges && body.largest <= edges && body.edges > 1 ? IS_EITHER
                                                                             : IS_EDGE; /* edges first */
}
