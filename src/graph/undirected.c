#include "graph/undirected.h"

static struct edge ends_of(num key) {
    return (struct edge){(uint32_t)(key.bits >> 32), (uint32_t)key.bits >> 1};
}

static struct edges incident_edges(struct arena *memory, const struct undirected *graph) {
    uint32_t *first = arena_array(memory, graph->vertices + 2, sizeof *first),
             *edges = arena_array(memory, 2 * graph->count + 1, sizeof *edges);
    const struct edge *end = graph->edge + graph->count;
    for (const struct edge *edge = graph->edge; edge < end; edge++) {
        first[edge->from + 2]++;
        first[edge->to + 2] += edge->from != edge->to;
    }
    for (size_t vertex = 2; vertex <= graph->vertices; vertex++) first[vertex] += first[vertex - 1];
    for (uint32_t i = 0; i < graph->count; i++) {
        edges[first[graph->edge[i].from + 1]++] = i;
        if (graph->edge[i].from != graph->edge[i].to) edges[first[graph->edge[i].to + 1]++] = i;
    }
    return (struct edges){first, edges};
}

/* How many edges are left if each that is listed from one end is paired with one from the other; 0 if they do
 * not pair up. A loop has one end. */
static size_t count_once(const num *keys, size_t count) {
    size_t once = 0, links = 0;
    ptrdiff_t balance = 0;
    for (size_t i = 0; i < count; i++) {
        bool loop = ends_of(keys[i]).from == ends_of(keys[i]).to, reversed = !loop && keys[i].bits % 2;
        if (balance && keys[i].bits / 2 != keys[i - 1].bits / 2) return 0;
        balance += loop ? 0 : reversed ? -1 : 1;
        once += !reversed;
        links += reversed;
    }
    return balance || !links ? 0 : once;
}

struct undirected undirected_of_file(const struct graph_file *file, bool simple) {
    const num *keys = sorted_edges(file);
    size_t listed = file->edges.count;
    bool pairs_up = !simple && count_once(keys, listed);
    if (pairs_up && !file->twice)
        graph_file_refuse(
            file, 0,
            format(file->env,
                   _("it could list each edge from both its ends, or have each doubled: write %s or %s"),
                   graph_file_with(file, "twice=yes"), graph_file_with(file, "twice=no")));
    if (!pairs_up && !simple && file->twice == HEADER_YES)
        graph_file_refuse(file, 0, _("it does not list each edge from both its ends"));
    struct edge *edge = arena_array(&file->source->memory, listed + 1, sizeof *edge);
    struct undirected graph = {file->source->names.count, .edge = edge};
    for (size_t i = 0; i < listed; i++) {
        edge[graph.count] = ends_of(keys[i]);
        graph.count += simple ? !graph.count || !are_parallel(&graph, graph.count - 1, graph.count)
                              : file->twice != HEADER_YES || keys[i].bits % 2 == 0 ||
                                    edge[graph.count].from == edge[graph.count].to;
    }
    graph.incident = incident_edges(&file->source->memory, &graph);
    return graph;
}

struct edge edge_read(const struct source *source, struct scan *scan) {
    uint32_t from = vertex_read(source, scan, '-');
    if (!scan_char(scan, '-')) scan_expected(scan, _("a hyphen and the edge's other vertex"));
    scan->at += *scan->at == '>' || *scan->at == '-';
    vertex_follows(source, scan);
    return (struct edge){from, vertex_read(source, scan, '+')};
}

const char *edge_write(const struct source *source, struct edge edge) {
    uint64_t from, to;
    if (vertex_number(source, edge.from, &from) && vertex_number(source, edge.to, &to) && to < from)
        edge = (struct edge){edge.to, edge.from};
    return format(source->memory.env, "%s-%s", vertex_text(source, edge.from), vertex_text(source, edge.to));
}

size_t undirected_read_edge(const struct source *source, const struct undirected *graph, struct scan *scan) {
    const char *at = scan->at;
    struct edge ends = edge_read(source, scan);
    size_t low = graph->incident.first[ends.from], end = graph->incident.first[ends.from + 1];
    for (size_t high = end; low < high;) {
        size_t middle = (low + high) / 2;
        if (other_end(graph->edge[graph->incident.to[middle]], ends.from) < ends.to)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == end || other_end(graph->edge[graph->incident.to[low]], ends.from) != ends.to)
        scan_fail(scan, at, _("the graph has no edge %s"), scan_quote(scan, at));
    return graph->incident.to[low];
}
