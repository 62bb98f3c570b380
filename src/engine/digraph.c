#include "engine/digraph.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared
#define FOR_EDGES(name, edges, vertex)                                                                       \
    for (const uint32_t *name = (edges).to + (edges).first[vertex],                                          \
                        *name##_end = (edges).to + (edges).first[(vertex) + 1];                              \
         name < name##_end; name++)
// NOLINTEND(bugprone-macro-parentheses)

/* The same edges, from head to tail. */
static struct edges edges_reversed(struct arena *memory, size_t count, struct edges edges) {
    uint32_t *first = arena_array(memory, count + 2, sizeof *first),
             *to = arena_array(memory, edges.first[count], sizeof *to);
    for (size_t i = 0; i < edges.first[count]; i++) first[edges.to[i] + 2]++;
    for (size_t vertex = 2; vertex <= count; vertex++) first[vertex] += first[vertex - 1];
    for (uint32_t vertex = 0; vertex < count; vertex++)
        FOR_EDGES (head, edges, vertex) to[first[*head + 1]++] = vertex;
    return (struct edges){first, to};
}

static uint32_t degree(const struct digraph *graph, size_t vertex) {
    return graph->out.first[vertex + 1] - graph->out.first[vertex];
}

static bool has_open_option(const struct digraph *graph, uint32_t vertex) {
    bool open = false;
    FOR_EDGES (option, graph->out, vertex) open |= graph->value[*option] == VERTEX_OPEN;
    return open;
}

static uint32_t mex_of_options(const struct digraph *graph, uint32_t vertex, uint32_t *seen) {
    if (!degree(graph, vertex)) return graph->end_value;
    uint32_t value = 0;
    FOR_EDGES (option, graph->out, vertex) seen[graph->value[*option]] = vertex + 1;
    while (seen[value] == vertex + 1) value++;
    return value;
}

/* Depth first, with the queue as the path and `pending` as the next edge at each depth. An open option is on
 * the path or reaches a cycle, and so the whole path stays open. */
static void value_acyclic(struct digraph *graph, uint32_t *seen) {
    const uint32_t unvisited = VERTEX_INFINITE, *first = graph->out.first;
    uint32_t *path = graph->queue, *next = graph->pending;
    for (size_t vertex = 0; vertex < graph->count; vertex++) graph->value[vertex] = unvisited;
    for (uint32_t root = 0; root < graph->count; root++) {
        size_t depth = 0;
        for (uint32_t found = root; depth || graph->value[found] == unvisited;) {
            if (graph->value[found] == unvisited) {
                graph->value[path[depth] = found] = VERTEX_OPEN;
                next[depth++] = first[found];
                if (has_open_option(graph, found)) break;
            }
            uint32_t vertex = path[depth - 1], edge = next[depth - 1];
            while (edge < first[vertex + 1] && graph->value[graph->out.to[edge]] != unvisited) edge++;
            next[depth - 1] = edge;
            if (edge < first[vertex + 1])
                found = graph->out.to[edge];
            else
                graph->value[path[--depth]] = mex_of_options(graph, vertex, seen);
        }
    }
}

static struct digraph begin_values(struct arena *memory, size_t count, struct edges out, uint32_t end_value) {
    struct digraph graph = {.memory = memory, .count = count, .out = out, .end_value = end_value};
    uint32_t **arrays[] = {&graph.value,   &graph.depth, &graph.cyclic,
                           &graph.pending, &graph.hit,   &graph.queue};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = arena_array(memory, count + 2, sizeof(uint32_t));
    value_acyclic(&graph, graph.hit);
    uint64_t steps = 0, levels = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (graph.value[vertex] != VERTEX_OPEN) continue;
        graph.cyclic[graph.cyclic_count++] = vertex;
        steps += 4 * (uint64_t)degree(&graph, vertex);
        if (degree(&graph, vertex) >= levels) levels = degree(&graph, vertex) + 1;
    }
    graph.effort = steps * levels;
    return graph;
}

struct digraph digraph_new(struct arena *memory, size_t count, struct edges out) {
    return begin_values(memory, count, out, 0);
}

struct digraph *digraph_misere(struct digraph *graph) {
    if (graph->misere) return graph->misere;
    struct digraph made = begin_values(graph->memory, graph->count, graph->out, 1);
    return graph->misere = arena_copy(graph->memory, &made, sizeof made);
}

static bool is_unvalued(const struct digraph *graph, uint32_t vertex) {
    return graph->value[vertex] >= VERTEX_INFINITE;
}

/* `hit` says that a vertex has an option of this level's value. `pending` counts its options that might still
 * get that value. Returns how many vertices are queued for it. */
static size_t begin_level(struct digraph *graph) {
    const uint32_t *end = graph->cyclic + graph->cyclic_count;
    size_t queued = 0;
    for (const uint32_t *vertex = graph->cyclic; vertex < end; vertex++) {
        graph->hit[*vertex] = false;
        FOR_EDGES (option, graph->out, *vertex) graph->hit[*vertex] |= graph->value[*option] == graph->level;
    }
    for (const uint32_t *vertex = graph->cyclic; vertex < end; vertex++) {
        if (graph->value[*vertex] != VERTEX_OPEN) continue;
        graph->pending[*vertex] = 0;
        FOR_EDGES (option, graph->out, *vertex)
            graph->pending[*vertex] += is_unvalued(graph, *option) && !graph->hit[*option];
        if (graph->pending[*vertex] || graph->hit[*vertex]) continue;
        graph->depth[*vertex] = 1;
        graph->queue[queued++] = *vertex;
    }
    return queued;
}

/* Breadth first, so that a vertex's depth depends only on what can be reached from it. */
static void give_level(struct digraph *graph) {
    for (size_t i = 0, queued = begin_level(graph); i < queued; i++) {
        uint32_t valued = graph->queue[i];
        graph->value[valued] = graph->level;
        FOR_EDGES (answered, graph->in, valued) {
            if (graph->hit[*answered] || !is_unvalued(graph, *answered)) continue;
            graph->hit[*answered] = true;
            FOR_EDGES (before, graph->in, *answered) {
                if (graph->value[*before] != VERTEX_OPEN || --graph->pending[*before] || graph->hit[*before])
                    continue;
                graph->depth[*before] = graph->depth[valued] + 1;
                graph->queue[queued++] = *before;
            }
        }
    }
    for (const uint32_t *vertex = graph->cyclic; vertex < graph->cyclic + graph->cyclic_count; vertex++) {
        if (graph->value[*vertex] != VERTEX_OPEN || graph->hit[*vertex]) continue;
        graph->value[*vertex] = VERTEX_INFINITE;
    }
    graph->level++;
}

uint32_t digraph_value(struct digraph *graph, uint32_t vertex, uint64_t level) {
    while (graph->value[vertex] == VERTEX_OPEN && graph->level <= level) {
        env_tick(graph->memory->env, graph->count + graph->out.first[graph->count]);
        if (!graph->in.first) graph->in = edges_reversed(graph->memory, graph->count, graph->out);
        give_level(graph);
    }
    return graph->value[vertex];
}
