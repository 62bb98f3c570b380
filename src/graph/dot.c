/* DOT, as Graphviz's own library reads it. That is loaded when the first such file comes, so that no other
 * start pays for it, and a static program links without it. */
#include <string.h>

#include "base/platform.h"
#include "base/unicode.h"
#include "graph/graph_file.h"

/* Past spaces and DOT's three kinds of comment. */
static const char *skip_comments(const char *at) {
    for (;;) {
        at = skip_spaces(at);
        if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else if (*at == '#' || strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else
            return at;
    }
}

/* A keyword, perhaps a name, and a brace: but not the {} that ends a line of networkx's. */
static bool dot_begins(const char *at) {
    size_t length = word_length(at);
    if (word_is(at, length, "strict")) length = word_length(at = skip_comments(at + length));
    if (!word_among(at, length, "graph digraph")) return false;
    at = skip_comments(at + length);
    at += *at == '"' ? 1 + strcspn(at + 1, "\"") : strcspn(at, " \t\n{");
    at = skip_comments(at + (*at == '"'));
    return *at == '{' && at[1] != '\'' && (at[1] != '}' || !*skip_comments(at + 2));
}

#ifdef CGRAPH_LIBRARY

#include <cgraph.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES_PER_BYTE = 100 }; /* what cgraph takes for a file of short edges */

#define CGRAPH_FUNCTIONS(X)                                                                                  \
    X(agread)                                                                                                \
    X(agclose)                                                                                               \
    X(agreadline)                                                                                            \
    X(agseterrf) X(agisdirected) X(agfstnode) X(agnxtnode) X(agfstout) X(agnxtout) X(agnameof) X(agget)
#define DECLARE(name) __typeof__(name) *(name);
#define LOAD(name) loaded = loaded && (*(void **)&cgraph.name = platform_function(CGRAPH_LIBRARY, #name));

/* cgraph's parser has global state, so one thread at a time uses it and all of this. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    CGRAPH_FUNCTIONS(DECLARE)
    bool loaded;
    char complaint[200];
} cgraph;

static bool load(void) {
    bool loaded = !cgraph.loaded;
    CGRAPH_FUNCTIONS(LOAD)
    return cgraph.loaded |= loaded;
}

/* A complaint comes in pieces. A warning counts too: "1a" is split in two with no more than that. */
static int note_complaint(char *piece) {
    size_t length = strlen(cgraph.complaint);
    (void)snprintf(cgraph.complaint + length, sizeof cgraph.complaint - length, "%s", piece);
    return 0;
}

static size_t count_of_signs(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += strchr(" ;,{}[]>\"", *text) != NULL;
    return count;
}

/* To Graphviz, the full-width semicolon in "a -> b；" is part of the name. */
static void add_node(struct graph_file *file, const char *name) {
    struct env *env = file->env;
    const char *folded = scan_new(env, name).at, *fault = NULL;
    size_t before = file->source->names.count;
    if (!is_utf8(name)) graph_file_refuse(file, 0, format(env, _("it cannot be read, as %s"), _(not_utf8)));
    if (!*folded || !is_plain_text(name) || strchr(name, '"'))
        fault = _("is empty, or has a quote or a control character");
    else if (count_of_signs(folded) > count_of_signs(name))
        fault = _("has full-width punctuation in it");
    else if (vertex_add(file->source, folded, strlen(folded)) < before)
        fault = _("differs from another only in how it is typed");
    if (fault)
        graph_file_refuse(file, 0,
                          format(env, _("it has a name that %s: \"%s\""), fault, text_abridge(env, name)));
}

static bool has_attribute(Agedge_t *edge, const char *name, const char *values) {
    const char *value = cgraph.agget(edge, (char *)name);
    for (const char *at = value; at && *at; at += word_length(at) ? word_length(at) : 1)
        if (word_among(at, word_length(at), values)) return true;
    return false;
}

struct found_edge {
    uint64_t order;
    struct edge edge;
};

static int by_order(const void *a, const void *b) {
    uint64_t left = ((const struct found_edge *)a)->order, right = ((const struct found_edge *)b)->order;
    return (left > right) - (left < right);
}

static uint32_t vertex_of(const struct graph_file *file, Agnode_t *node) {
    const char *name = scan_new(file->env, cgraph.agnameof(node)).at;
    return vertex_find(file->source, name, strlen(name));
}

static void take_graph(struct graph_file *file, Agraph_t *graph) {
    struct {
        struct found_edge *at;
        size_t count, room;
    } found = {0};
    file->directed = cgraph.agisdirected(graph);
    if (!file->directed && file->kind == GRAPH_DIRECTED)
        graph_file_refuse(file, 0, _("it has edges without a direction: make it a digraph"));
    for (Agnode_t *node = cgraph.agfstnode(graph); node; node = cgraph.agnxtnode(graph, node))
        add_node(file, cgraph.agnameof(node));
    for (Agnode_t *node = cgraph.agfstnode(graph); node; node = cgraph.agnxtnode(graph, node))
        for (Agedge_t *edge = cgraph.agfstout(graph, node); edge; edge = cgraph.agnxtout(graph, edge)) {
            struct edge ends = {vertex_of(file, node), vertex_of(file, aghead(edge))};
            if (has_attribute(edge, "style", "invis invisible") ||
                (file->kind == GRAPH_DIRECTED && has_attribute(edge, "dir", "back both none")))
                graph_file_refuse(file, 0,
                                  format(file->env,
                                         _("it draws the edge %s -> %s otherwise than it is written: take "
                                           "out its dir or style"),
                                         vertex_text(file->source, ends.from),
                                         vertex_text(file->source, ends.to)));
            PUSH(&file->env->scratch, &found, ((struct found_edge){AGSEQ(edge), ends}));
            env_tick(file->env, 64);
        }
    if (found.count) qsort(found.at, found.count, sizeof *found.at, by_order);
    for (size_t i = 0; i < found.count; i++) graph_file_add(file, found.at[i].edge);
}

static bool try_taking(struct graph_file *file, Agraph_t *graph, bool several) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(file->env, &attempt)) return false;
    char *complaint = cgraph.complaint + strcspn(cgraph.complaint, " ");
    complaint[strcspn(complaint, "\n")] = '\0';
    if (*cgraph.complaint || !graph)
        graph_file_refuse(file, 0, format(file->env, _("it is not good DOT:%s"), complaint));
    if (several) graph_file_refuse(file, 0, _("it has more than one graph"));
    take_graph(file, graph);
    attempt_keep(&attempt);
    return true;
}

/* It reads to the end, so that nothing is passed over, nor left in the parser for the next file. */
static bool parse(struct graph_file *file, FILE *stream) {
    agusererrf others = cgraph.agseterrf(note_complaint);
    *cgraph.complaint = '\0';
    cgraph.agreadline(1);
    Agraph_t *graph = cgraph.agread(stream, NULL);
    bool several = false;
    for (Agraph_t *more; graph && (more = cgraph.agread(stream, NULL)); several = true) cgraph.agclose(more);
    bool taken = try_taking(file, graph, several);
    if (graph) cgraph.agclose(graph);
    cgraph.agseterrf(others);
    return taken;
}

static void read_graph(struct graph_file *file, const char *text) {
    env_afford_surely(file->env, BYTES_PER_BYTE * strlen(text));
    FILE *stream = fmemopen((char *)text, strlen(text), "r");
    if (!stream) env_out_of_memory(file->env);
    pthread_mutex_lock(&lock);
    bool loaded = load(), taken = loaded && parse(file, stream);
    pthread_mutex_unlock(&lock);
    (void)fclose(stream);
    if (!loaded)
        env_fail(file->env, NIMBER_SYSTEM, _("a DOT file needs Graphviz's %s, which cannot be loaded"),
                 CGRAPH_LIBRARY);
    if (!taken) env_raise(file->env, &file->env->failure);
}

#else

static void read_graph(struct graph_file *file, const char *text) {
    (void)text;
    graph_file_refuse(file, 0, _("it is a DOT file, and this nimber was built without Graphviz's library"));
}

#endif

bool dot_read(struct graph_file *file, const char *text) {
    static const char mark[] = "\uFEFF";
    if (strncmp(text, mark, strlen(mark)) == 0) text += strlen(mark);
    if (!dot_begins(skip_comments(text))) {
        size_t number = 1;
        for (const char *line = text; *line; line = strchr(line, '\n') + 1, number++)
            if (!is_digit(*line) && dot_begins(line + strspn(line, " \t")))
                graph_file_refuse(file, number, _("DOT begins here, so begin each line above it with //"));
        return false;
    }
    if (file->header == HEADER_YES || file->layout)
        graph_file_refuse(file, 0, _("it is a DOT file, which takes no header or layout"));
    read_graph(file, text);
    if (!file->source->names.count) graph_file_refuse(file, 0, _("it lists no edge"));
    return true;
}
