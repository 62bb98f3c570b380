/* The notation of games on a file, NAME:FILE and then parameters by name; and what the readers share. */
#include "graph/graph_file.h"

#include <string.h>

#include "base/file.h"
#include "base/unicode.h"
#include "text/lines.h"

static const char *const headers[] = {[HEADER_NO] = "no", [HEADER_YES] = "yes"},
                         *const layouts[] = {[LAYOUT_EDGES] = "edges",
                                             [LAYOUT_WEIGHTED] = "weighted",
                                             [LAYOUT_TUPLES] = "tuples",
                                             [LAYOUT_ADJACENCY_0] = "adjacency0",
                                             [LAYOUT_ADJACENCY_1] = "adjacency1"};

/* A comma that no parameter follows belongs to the position. */
static bool at_parameter(struct scan *scan, const char *name) {
    struct scan rest = *scan;
    if (!scan_char(&rest, ',') || !scan_word(&rest, name) || !scan_char(&rest, '=')) return false;
    *scan = rest;
    return true;
}

static unsigned read_choice(struct scan *scan, const char *const *choices, unsigned count,
                            const char *wanted) {
    const char *at = skip_spaces(scan->at);
    size_t length = word_length(at) + is_digit(at[word_length(at)]);
    for (unsigned i = 1; i < count; i++) {
        if (!word_is(at, length, choices[i])) continue;
        scan->at = at + length;
        return i;
    }
    scan_expected(scan, wanted);
}

/* It is folded, as the names in the file are. */
static const char *read_root(struct scan *scan) {
    struct scan folded = *scan;
    folded.typed = NULL;
    size_t tuple = tuple_length(scan->at);
    const char *root =
        tuple ? format(scan->env, "%.*s", (int)tuple, scan->at) : scan_path(&folded, _("the root's name"));
    scan->at = folded.at + tuple;
    return root;
}

static void read_parameters(struct scan *scan, const struct game_type *type, struct graph_file *file) {
    for (;;) {
        if (!file->header && at_parameter(scan, "header"))
            file->header = read_choice(scan, headers, COUNT_OF(headers), _("header=yes or header=no"));
        else if (!file->layout && at_parameter(scan, "layout"))
            file->layout = read_choice(scan, layouts, COUNT_OF(layouts),
                                       _("edges, weighted, tuples, adjacency0 or adjacency1"));
        else if (!file->exact_names && at_parameter(scan, "names"))
            file->exact_names = read_choice(scan, (const char *const[]){NULL, "exact"}, 2, "names=exact");
        else if (file->kind == GRAPH_ROOTED && !file->twice && at_parameter(scan, "twice"))
            file->twice = read_choice(scan, headers, COUNT_OF(headers), _("twice=yes or twice=no"));
        else if (file->kind >= GRAPH_ROOTED && !file->root && at_parameter(scan, "root"))
            file->root = read_root(scan);
        else if (*scan->at == ',' && scan->at[1 + word_length(scan->at + 1)] == '=')
            scan_fail(scan, scan->at + 1, _("%s has no such parameter, or has it already: write %s"),
                      type->name, type->usage);
        else
            return;
    }
}

static const char *game_text(const struct graph_file *file) {
    struct text name = text_new(file->env);
    text_format(&name, "%s:%s", file->game, file->listed ? file->path : path_text(file->env, file->path));
    if (file->root) text_format(&name, ",root=%s", path_text(file->env, file->root));
    if (file->header) text_format(&name, ",header=%s", headers[file->header]);
    if (file->twice) text_format(&name, ",twice=%s", headers[file->twice]);
    if (file->layout) text_format(&name, ",layout=%s", layouts[file->layout]);
    if (file->exact_names) text_add(&name, ",names=exact");
    return name.at;
}

/* Without letter case or a full stop. A lone letter is left as it is, since a and A are often both meant. */
static const char *loose_name(struct env *env, const char *name) {
    char *loose = string_keep(&env->scratch, name);
    size_t length = strlen(loose);
    if (length > 1 && loose[length - 1] == '.' && is_letter(*loose) && !strchr(loose, '.')[1])
        loose[--length] = '\0';
    for (size_t i = 0; length > 1 && i < length; i++)
        if (loose[i] >= 'A' && loose[i] <= 'Z') loose[i] += 'a' - 'A';
    return loose;
}

static const char *slip_in(const struct source *source, const char *name, const char *loose) {
    const char *unpadded = name + strspn(name, "0");
    if (word_among(loose, strlen(loose), "nan null n/a \\n") || !strcmp(name, "NA") || !strcmp(name, "None"))
        return _("may stand for no value: empty its cell");
    if (strpbrk(name, ",;|") && !strchr(name, '('))
        return _("may be several: give each edge a line of its own");
    const char *tail = loose + strspn(loose, "0123456789.");
    if (tail > loose &&
        (!strncmp(tail, "e+", 2) || (!*tail && !strcmp(or_else(strchr(loose, '.'), ""), ".00"))))
        return _("may be a number as a spreadsheet shows it: write it in plain digits");
    unpadded -= !*unpadded;
    if (unpadded > name && is_digit(*unpadded) &&
        vertex_find(source, unpadded, strlen(unpadded)) != INDEX_ABSENT)
        return _("is there without its zeros too: spell them alike");
    return NULL;
}

/* Two spellings of one name, or a spreadsheet's word for no value, would each add a vertex unseen. */
static void refuse_slips(const struct graph_file *file) {
    struct env *env = file->env;
    uint32_t count = (uint32_t)file->source->names.count;
    struct nums keys = {nums_new(env, 2), 0, 2};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (vertex_number(file->source, vertex, &(uint64_t){0})) continue;
        const char *name = vertex_name(file->source, vertex), *loose = loose_name(env, name);
        const char *slip = slip_in(file->source, name, loose);
        if (slip)
            graph_file_refuse(file, 0,
                              format(env, _("it has the vertex %s, which %s; if it is meant, write %s"),
                                     text_abridge(env, vertex_text(file->source, vertex)), slip,
                                     graph_file_with(file, "names=exact")));
        PUSH(&env->scratch, &keys, NUM(vertex_hash(env, loose) >> 1));
        PUSH(&env->scratch, &keys, NUM(vertex));
    }
    nums_sort(env, keys.at, keys.count / 2, 2);
    for (const num *key = keys.at; key + 2 < keys.at + keys.count; key += 2)
        if (num_eq(key[0], key[2]))
            graph_file_refuse(
                file, 0,
                format(env,
                       _("it has both %s and %s: spell them alike if they are one vertex, or else write %s"),
                       text_abridge(env, vertex_text(file->source, (uint32_t)key[1].bits)),
                       text_abridge(env, vertex_text(file->source, (uint32_t)key[3].bits)),
                       graph_file_with(file, "names=exact")));
}

/* Edges in square brackets stand for a file with one on each line. They are written with commas between. */
static char *read_listed(struct scan *scan, struct graph_file *file) {
    struct text list = text_new(scan->env), lines = text_new(scan->env);
    for (scan->at++; *(scan->at += strspn(scan->at, " ,;")) != ']' || !lines.at;) {
        int length = (int)strcspn(scan->at, " ,;[]");
        const char *hyphen = memchr(scan->at, '-', (size_t)length);
        if (!hyphen || hyphen == scan->at || hyphen == scan->at + length - 1)
            scan_expected(scan, lines.at ? _("an edge such as 1-2, or ]") : _("an edge such as 1-2"));
        text_format(&list, "%c%.*s", lines.at ? ',' : '[', length, scan->at);
        text_format(&lines, "%.*s\n", length, scan->at);
        scan->at += length;
    }
    scan->at++;
    file->path = format(scan->env, "%s]", list.at);
    return lines.at;
}

/* For graph and tree, a path such as [old]/edges.txt must stay a path. */
static bool list_begins(const char *at, enum graph_kind kind) {
    size_t inside = strcspn(at, "]");
    if (*at != '[' || kind == GRAPH_UNDIRECTED || kind == GRAPH_ROOTED) return *at == '[';
    return at[inside] && strchr(" ,+", at[inside + 1]) && memchr(at, '-', inside);
}

struct loading {
    struct graph_file *file;
    char *text; /* of edges that are listed */
    graph_builder *build;
};

static void read_and_build(void *data) {
    const struct loading *loading = data;
    struct graph_file *file = loading->file;
    char *text = file->listed ? loading->text : file_text(&file->text, file->path, SIZE_MAX);
    /* A table of the small numbers is at most about as large as the text. */
    size_t small = strlen(text) / sizeof *file->source->names.numbered;
    file->source->names.small = small < MOST_VERTICES ? (uint32_t)small : MOST_VERTICES;
    if (file->listed || !dot_read(file, text)) {
        unicode_fold(text, text);
        edge_list_read(file, text);
        if (!file->exact_names) refuse_slips(file);
    }
    arena_free(&file->text);
    loading->build(file);
}

const struct game_type *graph_file_load(struct engine *engine, struct scan *scan,
                                        const struct game_type *type, enum graph_kind kind,
                                        graph_builder *build) {
    struct env *env = scan->env;
    if (!scan_char(scan, ':'))
        scan_expected(scan, format(env, _("a colon and a file, as in %s"), type->usage));
    struct graph_file file = {type->name, NULL, kind, .env = env, .text.env = env};
    file.listed = list_begins(scan->at, kind);
    char *text = file.listed ? read_listed(scan, &file) : NULL;
    if (!file.listed) file.path = scan_path(scan, _("a file"));
    read_parameters(scan, type, &file);
    const char *name = game_text(&file);
    uint64_t stamp = file.listed ? 0 : file_stamp(env, file.path);
    file.source = source_find(engine, name, strlen(name), false);
    if (source_is_current(file.source, stamp)) return &file.source->type;
    struct mark mark = arena_mark(&env->scratch);
    file.source = source_new(engine, type, name);
    source_set_stamp(file.source, stamp);
    if (file.listed && !file.twice) file.twice = HEADER_NO;
    if (file.listed && !file.header) file.header = HEADER_NO;
    nimber_status status = env_try(env, read_and_build, &(struct loading){&file, text, build});
    arena_free(&file.text);
    graph_file_drop_edges(&file);
    if (status != NIMBER_OK) env_raise(env, &env->failure);
    source_publish(engine, file.source, name);
    arena_release(&env->scratch, mark);
    return &file.source->type;
}

void graph_file_refuse(const struct graph_file *file, size_t line, const char *why) {
    const char *path = text_abridge(file->env, file->path);
    if (!line) env_fail(file->env, NIMBER_BAD_INPUT, "%s: %s", path, why);
    env_fail_at(file->env, line, 0, why, NULL, format(file->env, _("%s, line %zu: %s"), path, line, why));
}

const char *graph_file_with(const struct graph_file *file, const char *parameter) {
    return format(file->env, "%s,%s", text_abridge(file->env, game_text(file)), parameter);
}

void graph_file_ask(const struct graph_file *file, size_t line, const char *other) {
    graph_file_refuse(file, line,
                      format(file->env, _("this could be an edge or %s: write %s or %s"), other,
                             graph_file_with(file, "header=no"), graph_file_with(file, "header=yes")));
}

struct edge *graph_file_extend(struct graph_file *file, size_t count) {
    struct edge_list *edges = &file->edges;
    if (edges->count + count > MOST_VERTICES / 2)
        graph_file_refuse(file, 0, _("it has more than 2^29 edges, which is the limit"));
    env_tick(file->env, 16 * count);
    edges->at = env_reserve(file->env, edges->at, &edges->room, edges->count + count, sizeof *edges->at);
    edges->count += count;
    return END_OF(*edges) - count;
}

void graph_file_drop_edges(struct graph_file *file) {
    env_free(file->env, file->edges.at);
    file->edges = (struct edge_list){0};
}

num *sorted_edges(const struct graph_file *file) {
    num *keys = nums_new(file->env, file->edges.count);
    for (size_t i = 0; i < file->edges.count; i++) {
        uint64_t from = file->edges.at[i].from, to = file->edges.at[i].to;
        keys[i] = NUM(from < to ? from << 32 | to << 1 : to << 32 | from << 1 | 1);
    }
    nums_sort(file->env, keys, file->edges.count, 1);
    return keys;
}

struct edges edges_gather(struct arena *memory, size_t vertices, struct edge_list list, bool both_ways) {
    uint32_t *first = arena_array(memory, vertices + 2, sizeof *first),
             *to = arena_array(memory, (list.count << both_ways) + 1, sizeof *to);
    for (size_t i = 0; i < list.count; i++) {
        first[list.at[i].from + 2]++;
        if (both_ways) first[list.at[i].to + 2]++;
    }
    for (size_t vertex = 2; vertex <= vertices; vertex++) first[vertex] += first[vertex - 1];
    for (size_t i = 0; i < list.count; i++) {
        to[first[list.at[i].from + 1]++] = list.at[i].to;
        if (both_ways) to[first[list.at[i].to + 1]++] = list.at[i].from;
    }
    uint32_t *last_tail = arena_array(&memory->env->scratch, vertices, sizeof *last_tail), kept = 0;
    for (uint32_t vertex = 0, i = 0; vertex < vertices; first[++vertex] = kept)
        for (; i < first[vertex + 1]; i++) {
            if (last_tail[to[i]] != vertex + 1) to[kept++] = to[i];
            last_tail[to[i]] = vertex + 1;
        }
    return (struct edges){first, to};
}
