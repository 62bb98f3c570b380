/* Kayles on a graph. Node Kayles takes a vertex with its neighbours, and Arc Kayles an edge with its two
 * ends. Node Kayles is PSPACE-complete (Schaefer), and neither has a theory, so they are searched by
 * components.
 *
 * A part is 0, and then what was taken. A move is one more than its vertex or edge. Search plays on bare
 * graphs, whose vertices are numbered anew, so that like components in different places are one: such a part
 * is its number of vertices, and then its edges in order. */
#include "engine/engine.h"
#include "games/games.h"
#include "games/graphs/moves_made.h"
#include "graph/undirected.h"

enum { FEW_VERTICES = 24, MOST_SEARCHED = 1 << 16 };

static const bool nodes = false, arcs = true;

static bool takes_arcs(const struct game *game) { return game->type->family == &arcs; }

static num packed(uint32_t from, uint32_t to) { return NUM((uint64_t)from << 32 | to); }
static struct edge unpacked(num edge) {
    return (struct edge){(uint32_t)(edge.bits >> 32), (uint32_t)edge.bits};
}

/* What is left of a bare graph. */
static struct part without(struct part bare, const bool *gone) {
    struct env *env = bare.game->env;
    uint32_t *renamed = arena_array(&env->scratch, size_clamp(bare.at[0].bits + 1), sizeof *renamed),
             vertices = 0;
    num *at = nums_new(env, bare.count);
    size_t count = 1;
    for (size_t vertex = 0; vertex < bare.at[0].bits; vertices += !gone[vertex++]) renamed[vertex] = vertices;
    at[0] = NUM(vertices);
    for (size_t i = 1; i < bare.count; i++) {
        struct edge edge = unpacked(bare.at[i]);
        if (!gone[edge.from] && !gone[edge.to]) at[count++] = packed(renamed[edge.from], renamed[edge.to]);
    }
    return (struct part){bare.game, count, at};
}

static bool bare_next(struct part bare, struct move *move) {
    move_begin(bare.game->env, move, 1);
    return ++move->at[0].bits <= (takes_arcs(bare.game) ? bare.count - 1 : bare.at[0].bits);
}

static const char *bare_apply(struct part bare, struct move move, struct part *left) {
    bool *gone = arena_array(&bare.game->env->scratch, num_size(bare.at[0]), sizeof *gone);
    size_t taken = size_clamp(move.at[0].bits - 1);
    if (!takes_arcs(bare.game)) gone[taken] = true;
    for (size_t i = 1; i < bare.count; i++) {
        struct edge edge = unpacked(bare.at[i]);
        if (takes_arcs(bare.game) ? i - 1 == taken : edge.from == taken || edge.to == taken)
            gone[edge.from] = gone[edge.to] = true;
    }
    *left = without(bare, gone);
    return NULL;
}

static uint32_t least_joined(uint32_t *joined, uint32_t vertex) {
    while (joined[vertex] != vertex) vertex = joined[vertex] = joined[joined[vertex]];
    return vertex;
}

static void bare_split(struct part bare, struct parts *parts) {
    struct arena *scratch = &bare.game->env->scratch;
    size_t vertices = num_size(bare.at[0]);
    uint32_t *joined = arena_array(scratch, vertices + 1, sizeof *joined),
             *renamed = arena_array(scratch, vertices + 1, sizeof *renamed);
    struct nums *components = arena_array(scratch, vertices + 1, sizeof *components);
    env_tick(scratch->env, 8 * (vertices + bare.count));
    for (uint32_t vertex = 0; vertex < vertices; vertex++) joined[vertex] = vertex;
    for (size_t i = 1; i < bare.count; i++) {
        uint32_t a = least_joined(joined, unpacked(bare.at[i]).from),
                 b = least_joined(joined, unpacked(bare.at[i]).to);
        joined[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        struct nums *component = &components[least_joined(joined, vertex)];
        if (!component->count) PUSH(scratch, component, NUM(0));
        renamed[vertex] = (uint32_t)component->at[0].bits++;
    }
    for (size_t i = 1; i < bare.count; i++) {
        struct edge edge = unpacked(bare.at[i]);
        struct nums *component = &components[least_joined(joined, edge.from)];
        PUSH(scratch, component, packed(renamed[edge.from], renamed[edge.to]));
    }
    for (const struct nums *component = components; component < components + vertices; component++)
        if (component->count > takes_arcs(bare.game))
            PUSH(scratch, parts, ((struct part){bare.game, component->count, component->at}));
}

static uint64_t bare_size(struct part bare) { return bare.at[0].bits; }

#define BARE_GAME(taking)                                                                                    \
    {                                                                                                        \
        .name = "component", .family = (taking), .rules = {bare_next, bare_apply, .size = bare_size},        \
        .theory.split = bare_split                                                                           \
    }

static const struct game_type bare_games[] = {BARE_GAME(&nodes), BARE_GAME(&arcs)};

static const struct undirected *graph_of(const struct game *game) { return source_of(game->type)->data; }

static bool is_left(const struct game *game, const bool *gone, size_t taken) {
    const struct edge *edge = graph_of(game)->edge;
    return takes_arcs(game) ? !gone[edge[taken].from] && !gone[edge[taken].to] : !gone[taken];
}

static void take(const struct game *game, bool *gone, size_t taken) {
    const struct undirected *graph = graph_of(game);
    if (takes_arcs(game)) {
        gone[graph->edge[taken].from] = gone[graph->edge[taken].to] = true;
        return;
    }
    gone[taken] = true;
    for (size_t i = graph->incident.first[taken]; i < graph->incident.first[taken + 1]; i++)
        gone[other_end(graph->edge[graph->incident.to[i]], (uint32_t)taken)] = true;
}

static bool *gone_in(struct part part) {
    bool *gone = arena_array(&part.game->env->scratch, graph_of(part.game)->vertices, sizeof *gone);
    for (size_t i = 1; i < part.count; i++) take(part.game, gone, num_size(part.at[i]));
    return gone;
}

static bool next(struct part part, struct move *move) {
    const struct undirected *graph = graph_of(part.game);
    move_begin(part.game->env, move, 1);
    struct mark mark = arena_mark(&part.game->env->scratch);
    const bool *gone = gone_in(part);
    size_t count = takes_arcs(part.game) ? graph->count : graph->vertices;
    while (++move->at[0].bits <= count && !is_left(part.game, gone, size_clamp(move->at[0].bits - 1)))
        continue;
    arena_release(&part.game->env->scratch, mark);
    return move->at[0].bits <= count;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    *left = with_move(part, NUM(move.at[0].bits - 1));
    return is_left(part.game, gone_in(part), size_clamp(move.at[0].bits - 1)) ? NULL
                                                                              : _("that is gone already");
}

static void split(struct part part, struct parts *parts) {
    const struct undirected *graph = graph_of(part.game);
    num *at = nums_new(part.game->env, graph->count + 1);
    at[0] = NUM(graph->vertices);
    for (size_t i = 0; i < graph->count; i++) at[i + 1] = packed(graph->edge[i].from, graph->edge[i].to);
    struct game *bare = game_open(part.game->engine, &bare_games[takes_arcs(part.game)], NULL, 0, NULL);
    bare_split(without((struct part){bare, graph->count + 1, at}, gone_in(part)), parts);
}

/* The vertices of the largest component. */
static uint64_t size(struct part part) {
    struct parts components = {0};
    uint64_t largest = 0;
    split(part, &components);
    for (const struct part *bare = components.at; bare < END_OF(components); bare++)
        if (bare_size(*bare) > largest) largest = bare_size(*bare);
    return largest;
}

static uint64_t effort(struct part part) {
    uint64_t vertices = size(part);
    return vertices <= FEW_VERTICES    ? vertices
           : vertices <= MOST_SEARCHED ? EFFORT_CHEAP + vertices
                                       : EFFORT_TOO_MUCH;
}

static const char *taken_text(const struct game *game, size_t taken) {
    return takes_arcs(game) ? edge_write(source_of(game->type), graph_of(game)->edge[taken])
                            : vertex_text(source_of(game->type), (uint32_t)taken);
}

static size_t read_taken(const struct game *game, struct scan *scan) {
    return takes_arcs(game) ? undirected_read_edge(source_of(game->type), graph_of(game), scan)
                            : vertex_read(source_of(game->type), scan, '+');
}

static struct part read_term(struct game *game, struct scan *scan) {
    struct nums made = {0};
    PUSH(&scan->env->scratch, &made, NUM(0));
    for (bool *gone = gone_in((struct part){game, 1, made.at});
         vertex_follows(source_of(game->type), scan);) {
        const char *at = scan->at;
        size_t taken = read_taken(game, scan);
        if (!is_left(game, gone, taken))
            scan_fail(scan, at, _("%s is gone after the moves before it"), taken_text(game, taken));
        take(game, gone, taken);
        PUSH(&scan->env->scratch, &made, NUM(taken));
    }
    return (struct part){game, made.count, made.at};
}

static void write_term(struct part term, struct text *text) {
    for (size_t i = 1; i < term.count; i++)
        text_format(text, " %s", taken_text(term.game, num_size(term.at[i])));
}

static struct move read_move(struct part part, struct scan *scan, struct site site IGNORED) {
    skip_verb(part, scan, "take");
    return MOVE(scan->env, NUM(1 + read_taken(part.game, scan)));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text,
                words        ? _("take %s")
                : site.alone ? "%s"
                             : "take %s",
                taken_text(part.game, size_clamp(move.at[0].bits - 1)));
    site_write(text, N_(" in %s"), part, site, words);
}

static void view(struct part term, struct view *view) {
    view->caption = _("these may be taken");
    view_moves(term, view, _("nothing is left"));
    const struct undirected *graph = graph_of(term.game);
    const struct source *source = source_of(term.game->type);
    if (graph->count > DRAWN_EDGES || graph->vertices > DRAWN_EDGES) return;
    const bool *gone = gone_in(term);
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++)
        if (!gone[vertex]) view_edge(term, view, vertex_text(source, vertex), NULL);
    for (const struct edge *edge = graph->edge; edge < graph->edge + graph->count; edge++)
        if (!gone[edge->from] && !gone[edge->to])
            view_edge(term, view, vertex_text(source, edge->from), vertex_text(source, edge->to));
}

static void build(struct graph_file *file) {
    struct undirected graph = undirected_of_file(file, true);
    file->source->data = arena_copy(&file->source->memory, &graph, sizeof graph);
}

static const struct game_type *load_nodes(struct engine *engine, struct scan *scan) {
    return graph_file_load(engine, scan, &node_kayles_game, GRAPH_UNDIRECTED, build);
}

static const struct game_type *load_arcs(struct engine *engine, struct scan *scan) {
    return graph_file_load(engine, scan, &arc_kayles_game, GRAPH_UNDIRECTED, build);
}

#define GRAPH_KAYLES_HOOKS(taking, loading)                                                                  \
    .noun = N_("graph"), .shape = "text", .basis = NIMBER_BY_SEARCH, .family = (taking),                     \
    .rules = {next, apply, .size = size, MOST_SEARCHED},                                                     \
    .notation = {.load = (loading), read_term, write_term, read_move, write_move, .view = view},             \
    .theory = {.effort = effort, NIMBER_TOO_LARGE, N_("a component is too large to search"), .split = split}

const struct game_type node_kayles_game = {
    .name = "node-kayles",
    .aliases = "取点",
    .title = N_("Node Kayles"),
    FORM("node-kayles:[$1]", FIELD_OF(N_("Edges"), "1-2,2-3,3-4,4-5,5-1,1-6")),
    .why = WHY_MEX,
    .usage = "node-kayles:FILE[,header=yes][,layout=NAME] [V...]",
    .summary = N_("Take a vertex of the file's graph, together with its neighbours. The position lists the "
                  "vertices chosen so far."),
    .example = "node-kayles:[1-2,2-3,3-4,4-5,5-1,1-6]",
    .move_example = "take 2",
    .gesture = "vertex",
    GRAPH_KAYLES_HOOKS(&nodes, load_nodes),
};

const struct game_type arc_kayles_game = {
    .name = "arc-kayles",
    .aliases = "取边",
    .title = N_("Arc Kayles"),
    FORM("arc-kayles:[$1]", FIELD_OF(N_("Edges"), "1-2,2-3,3-4,4-5,5-1,1-6")),
    .why = WHY_MEX,
    .usage = "arc-kayles:FILE[,header=yes][,layout=NAME] [U-V...]",
    .summary =
        N_("Take an edge of the file's graph, together with its two ends. The position lists the edges "
           "chosen so far."),
    .example = "arc-kayles:[1-2,2-3,3-4,4-5,5-1,1-6]",
    .move_example = "take 1-2",
    .gesture = "edge",
    GRAPH_KAYLES_HOOKS(&arcs, load_arcs),
};
