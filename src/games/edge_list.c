/* A line is one edge, a chain of arrows, several edges in brackets, or a row of a table. Whatever else it
 * holds is refused, since a misread edge changes the answer without a trace. The first line is kept back
 * until the rest shows whether it is a header. */
#include "games/edge_list.h"

#include <string.h>

#include "base/unicode.h"
#include "games/edge_line.h"

enum { MOST_VERTICES = 1 << 30 };

struct reader {
    struct line_reader lines;
    struct env *env;
    struct source *source;
    struct edge_request request;
    struct edge_list edges; /* the first is kept for the first line */
    uint32_t *numbered;     /* one more than the vertex of each small number, to spare the hashing */
    size_t numbered_count;
    size_t from_column, to_column; /* by the first line's titles; SIZE_MAX if it has none */
    size_t columns;                /* if those are more than two */
    bool all_numbers;
    uint64_t least, largest;
};

static _Noreturn void refuse(const struct reader *reader, const char *why) {
    line_refuse(&reader->lines, why);
}

static uint32_t vertex_of(struct reader *reader, struct name name) {
    uint64_t number;
    if (!name_number(name.at, name.length, &number)) {
        size_t before = reader->source->names.count;
        uint32_t vertex = vertex_add(reader->source, name.at, name.length);
        if (vertex < before) return vertex;
        const char *text = format(reader->env, "%.*s", (int)name.length, name.at);
        if (!is_plain_text(text))
            refuse(reader, "a name has a control character, or the text is neither UTF-8 nor UTF-16");
        if (strpbrk(text, "<>=\"") || text[name.length - 1] == ':' || is_error_cell(text) ||
            !text[strspn(text, "-")] || (strchr(text, ' ') && !text[strspn(text, " 0123456789")]))
            refuse(reader, format(reader->env, "\"%s\" cannot be a vertex; an edge is written a b, or a -> b",
                                  text_abridge(reader->env, text)));
        reader->all_numbers = false;
        return vertex;
    }
    if (number < reader->least) reader->least = number;
    if (number > reader->largest) reader->largest = number;
    if (number >= reader->numbered_count) return vertex_add(reader->source, name.at, name.length);
    if (!reader->numbered[number])
        reader->numbered[number] = vertex_add(reader->source, name.at, name.length) + 1;
    return reader->numbered[number] - 1;
}

static void add_group(struct reader *reader, struct group group) {
    struct name ends[2] = {0};
    if (reader->columns && group.count > reader->columns)
        refuse(reader, format(reader->env, "the header has %zu columns, and this has %zu", reader->columns,
                              group.count));
    if (reader->columns ||
        (reader->lines.delimiter && reader->from_column != SIZE_MAX && group.count <= 2 && !group.arrows)) {
        size_t from = reader->columns ? reader->from_column : 0, to = reader->columns ? reader->to_column : 1;
        if (!reader->lines.delimiter && group.count < (from + to == 1 ? 2 : reader->columns))
            refuse(reader, "a column is missing");
        if (from < group.count) ends[0] = group.at[from];
        if (to < group.count) ends[1] = group.at[to];
        group = (struct group){ends, .count = 2};
        if (!ends[0].length != !ends[1].length) { /* a root, or a dead end */
            vertex_of(reader, ends[!ends[0].length]);
            return;
        }
    }
    for (size_t i = 0; i < group.count; i++)
        if (!group.at[i].length) refuse(reader, "a vertex is missing");
    if (group.arrows && group.count != group.arrows + 1)
        refuse(reader, "each arrow must have one vertex on each side");
    if (!group.arrows && group.count != 2)
        refuse(reader,
               format(reader->env, "an edge is two vertices, and this is %zu%s", group.count,
                      group.count > 2
                          ? "; a name with spaces needs quotes or commas round it, and further columns need "
                            "a header such as from,to,weight"
                          : ""));
    if (reader->edges.count + group.count >= MOST_VERTICES)
        refuse(reader, "there are more than 2^30 edges, which is the limit");
    for (uint32_t i = 1, from = vertex_of(reader, group.at[0]); i < group.count; i++) {
        struct edge edge = {from, vertex_of(reader, group.at[i])};
        PUSH(&reader->env->scratch, &reader->edges, edge);
        from = edge.to;
    }
    env_tick(reader->env, 32 * group.count);
}

static size_t names_known(const struct reader *reader, struct group first) {
    size_t known = 0;
    for (size_t i = 0; i < first.count; i++)
        known += vertex_find(reader->source, first.at[i].at, first.at[i].length) != INDEX_ABSENT;
    return known;
}

static _Noreturn void ask(const struct reader *reader, const char *as_header) {
    const char *game = format(reader->env, "%s:%s", reader->request.tree ? "tree" : "graph",
                              text_abridge(reader->env, reader->request.path));
    refuse(reader, format(reader->env, "this could be an edge or %s: write %s,header=no or %s,header=yes",
                          as_header, game, game));
}

static const char tails[] = "from source src parent tail start u 起点 父节点",
                  heads[] = "to target dst dest destination child head end v 终点 子节点";

static size_t letters_in(struct name name) {
    size_t letters = 0;
    while (letters < name.length && is_letter(name.at[letters])) letters++;
    return letters;
}

/* The one column whose title begins with one of these words; else SIZE_MAX. */
static size_t column_titled(struct group first, const char *words) {
    size_t found = SIZE_MAX, count = 0;
    for (size_t i = 0; i < first.count; i++)
        if (word_among(first.at[i].at, letters_in(first.at[i]), words) && !count++) found = i;
    return count == 1 ? found : SIZE_MAX;
}

static bool is_title(const struct reader *reader, struct group first) {
    size_t titled = 0;
    if (names_known(reader, first)) return false;
    for (const struct name *name = first.at; name < END_OF(first); name++) {
        size_t letters = letters_in(*name);
        if (!letters) return false;
        titled += word_among(name->at, letters, tails) || word_among(name->at, letters, heads) ||
                  word_among(name->at, letters, "id node vertex name");
    }
    return reader->source->names.count && (reader->all_numbers || titled == first.count);
}

/* Three titles are no edge, so they need not wait for the rest of the file. */
static void find_columns(struct reader *reader, struct group first) {
    size_t from = column_titled(first, tails), to = column_titled(first, heads);
    if (to == SIZE_MAX && from == column_titled(first, "parent"))
        to = column_titled(first, "id node vertex name");
    if (from == SIZE_MAX || to == SIZE_MAX || reader->request.header == HEADER_NO) return;
    reader->from_column = from;
    reader->to_column = to;
    reader->columns = first.count > 2 ? first.count : 0;
}

/* A judge's line gives the numbers of vertices and of edges, or for a tree just the first. */
static bool is_header(const struct reader *reader, struct group first, const uint64_t *numbers) {
    uint64_t edges = reader->edges.count - 1, vertices = numbers ? numbers[0] : 0;
    if (reader->request.header) return reader->request.header == HEADER_YES;
    if (!numbers) return is_title(reader, first);
    bool counts = reader->all_numbers ? reader->largest <= vertices : reader->source->names.count <= vertices;
    if (first.count != 2 || !counts) return first.count == 1 && counts;
    size_t known = names_known(reader, first);
    bool beyond = numbers[1] > vertices && reader->largest + 1 >= vertices;
    if (reader->request.tree && numbers[1] == edges && (known != 1 || vertices != edges + 1))
        return known != 1;
    if (numbers[1] == edges && (beyond || !reader->all_numbers) && !reader->request.tree) return true;
    if (numbers[1] == edges && edges) ask(reader, "the numbers of vertices and edges");
    if (beyond && numbers[1] > vertices + 1 && edges > 1 && !reader->request.tree)
        ask(reader, format(reader->env, "a header, though %llu edges follow", (unsigned long long)edges));
    return numbers[1] == edges;
}

/* Vertices that a judge's line counts exist even without an edge. They run from 0 if that is among them. */
static void add_counted(struct reader *reader, uint64_t count) {
    if (count > MOST_VERTICES) refuse(reader, "there are more than 2^30 vertices, which is the limit");
    uint64_t first = reader->least != 0;
    for (uint64_t number = first; number < first + count; number++) {
        struct mark mark = arena_mark(&reader->env->scratch);
        const char *name = num_text(reader->env, NUM(number));
        vertex_of(reader, (struct name){name, strlen(name)});
        arena_release(&reader->env->scratch, mark);
        env_tick(reader->env, 32);
    }
}

static void settle_first(struct reader *reader, struct group first) {
    uint64_t numbers[2] = {0}, number;
    bool numeric = true;
    for (size_t i = 0; i < first.count; i++)
        numeric = numeric && name_number(first.at[i].at, first.at[i].length, i < 2 ? &numbers[i] : &number);
    if (reader->columns || is_header(reader, first, numeric ? numbers : NULL)) {
        bool backward = !reader->columns && reader->from_column == 1 && reader->to_column == 0;
        for (struct edge *edge = reader->edges.at; backward && edge < END_OF(reader->edges); edge++)
            *edge = (struct edge){edge->to, edge->from};
        if (numeric && reader->all_numbers && !reader->request.tree) add_counted(reader, numbers[0]);
        reader->edges.from_parents =
            reader->from_column != SIZE_MAX && reader->from_column == column_titled(first, "parent 父节点");
        reader->edges.at++;
        reader->edges.count--;
        return;
    }
    /* A count that is a little off may be a header's, or chance. */
    if (numeric && first.count == 2 && !reader->request.header && reader->all_numbers &&
        reader->largest <= numbers[0] && numbers[1] + 3 - reader->edges.count <= 4)
        reader->source->note = string_keep(
            &reader->source->memory,
            format(reader->env,
                   "line %zu of %s is read as an edge; if it counts the vertices and edges, add header=yes",
                   reader->lines.line, text_abridge(reader->env, reader->request.path)));
    reader->from_column = SIZE_MAX;
    add_group(reader, first);
    reader->edges.at[0] = reader->edges.at[--reader->edges.count];
}

struct edge_list edge_list_read(struct source *source, char *text, struct edge_request request) {
    struct env *env = source->memory.env;
    struct reader reader = {{env, request.path, .undirected = request.tree},
                            env,
                            source,
                            request,
                            .numbered_count = strlen(text) / 4,
                            .from_column = SIZE_MAX,
                            .all_numbers = true,
                            .least = UINT64_MAX};
    struct group first = {0}, group = {0};
    size_t first_line = 0;
    reader.numbered = arena_array(&env->scratch, reader.numbered_count + 1, sizeof *reader.numbered);
    for (char *line; (line = strsep(&text, "\n"));) {
        reader.lines.line++;
        const char *at = line_content(&reader.lines, line);
        if (!reader.edges.count) reader.lines.delimiter = line_delimiter(&reader.lines, at);
        while (*at) {
            at = line_group(&reader.lines, at, &group);
            if (!group.count) continue;
            if (reader.edges.count || (group.arrows && request.header != HEADER_YES)) {
                add_group(&reader, group);
                continue;
            }
            first = group;
            first_line = reader.lines.line;
            find_columns(&reader, first);
            group = (struct group){0};
            PUSH(&env->scratch, &reader.edges, (struct edge){0});
        }
    }
    reader.lines.line = first_line;
    if (first.count) settle_first(&reader, first);
    if (!source->names.count && request.tree && first.count) vertex_add(source, "1", 1);
    if (!source->names.count || (!reader.edges.count && reader.from_column != SIZE_MAX))
        env_fail(env, NIMBER_BAD_INPUT, "%s lists no edge", text_abridge(env, request.path));
    return reader.edges;
}

struct edges edge_list_gather(struct arena *memory, size_t vertices, struct edge_list list) {
    uint32_t *first = arena_array(memory, vertices + 2, sizeof *first),
             *to = arena_array(memory, list.count + 1, sizeof *to);
    for (size_t i = 0; i < list.count; i++) first[list.at[i].from + 2]++;
    for (size_t vertex = 2; vertex <= vertices; vertex++) first[vertex] += first[vertex - 1];
    for (size_t i = 0; i < list.count; i++) to[first[list.at[i].from + 1]++] = list.at[i].to;
    uint32_t *last_tail = arena_array(&memory->env->scratch, vertices, sizeof *last_tail), kept = 0;
    for (uint32_t vertex = 0, i = 0; vertex < vertices; first[++vertex] = kept)
        for (; i < first[vertex + 1]; i++) {
            if (last_tail[to[i]] != vertex + 1) to[kept++] = to[i];
            last_tail[to[i]] = vertex + 1;
        }
    return (struct edges){first, to};
}
