/* Green Hackenbush: cut an edge of a rooted graph, and drop what no longer hangs on the root. Its theory is
 * in fusion.c. A part is 0, and then the edges cut. Of parallel edges, the first that is left is cut. */
#include <string.h>

#include "games/games.h"
#include "games/graphs/fusion.h"
#include "games/graphs/moves_made.h"
#include "graph/rooted.h"

enum { SEARCHED_EDGES = 200, SHOWN_BRIDGES = 12 };

/* The position last asked about. */
struct analysis {
    struct arena memory;
    struct key cuts;
    struct fusion fusion;
    bool *wins, aimed; /* the cuts that leave the goal */
    uint64_t goal;
};

static const struct undirected *graph_of(const struct game *game) { return source_of(game->type)->data; }

static void drop(struct game *game) { arena_free(&((struct analysis *)game->cache)->memory); }

static struct analysis *analyse(struct part part) {
    struct game *game = part.game;
    if (!game->cache) {
        game->cache = env_alloc(game->env, sizeof(struct analysis));
        *(struct analysis *)game->cache = (struct analysis){.memory.env = game->env};
        game->drop_cache = drop;
    }
    struct analysis *known = game->cache;
    if (known->fusion.graph && known->cuts.count == part.count &&
        nums_compare(known->cuts.at, part.at, part.count) == 0)
        return known;
    struct mark mark = arena_mark(&game->env->scratch);
    arena_reset(&known->memory);
    *known = (struct analysis){.memory = known->memory};
    bool *cut = arena_array(&known->memory, graph_of(game)->count + 1, 2 * sizeof *cut);
    for (size_t i = 1; i < part.count; i++) cut[part.at[i].bits] = true;
    known->wins = cut + graph_of(game)->count;
    known->fusion = fuse(&known->memory, graph_of(game), cut);
    known->cuts = (struct key){nums_keep(&known->memory, part.at, part.count), part.count};
    arena_release(&game->env->scratch, mark);
    return known;
}

/* A move is one more than its edge. */
static bool next(struct part part, struct move *move) {
    const struct fusion *fusion = &analyse(part)->fusion;
    move_begin(part.game->env, move, 1);
    for (size_t edge; (edge = size_clamp(move->at[0].bits++)) < fusion->graph->count;)
        if (edge_stands(fusion, edge) &&
            (!edge || fusion->cut[edge - 1] || !are_parallel(fusion->graph, edge - 1, edge)))
            return true;
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (!edge_stands(&analyse(part)->fusion, size_clamp(move.at[0].bits - 1)))
        return _("that edge no longer hangs on the root");
    *left = with_move(part, NUM(move.at[0].bits - 1));
    return NULL;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(NUM(fusion_value(&analyse(part)->fusion)), NIMBER_BY_THEOREM);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct analysis *known = analyse(part);
    if (!known->aimed || known->goal != num_clamp(goal.value)) {
        known->aimed = false;
        find_cuts_to(part.game->env, &known->fusion, known->goal = num_clamp(goal.value), known->wins);
        known->aimed = true;
    }
    while (next(part, move))
        if (known->wins[move->at[0].bits - 1]) return STEP_FOUND;
    return STEP_DONE;
}

/* Only the cuts at a vertex that stands matter, in order. */
static struct part canonical(struct part part) {
    const struct fusion *fusion = &analyse(part)->fusion;
    num *at = nums_new(part.game->env, part.count);
    size_t count = 1;
    for (size_t i = 1; i < part.count; i++) {
        struct edge edge = fusion->graph->edge[part.at[i].bits];
        if (fusion->joints[edge.from].number || fusion->joints[edge.to].number) at[count++] = part.at[i];
    }
    nums_sort(part.game->env, at, count, 1);
    return (struct part){part.game, count, at};
}

static uint64_t size(struct part part) { return analyse(part)->fusion.edges; }

static const char *edge_text(const struct game *game, size_t edge) {
    return edge_write(source_of(game->type), graph_of(game)->edge[edge]);
}

/* The first of the edges U-V that is not cut; the last if all are. */
static size_t read_edge(const struct game *game, struct scan *scan, const bool *cut) {
    const struct undirected *graph = graph_of(game);
    size_t edge = undirected_read_edge(source_of(game->type), graph, scan);
    for (; cut[edge] && edge + 1 < graph->count && are_parallel(graph, edge, edge + 1); edge++)
        env_tick(scan->env, 1);
    return edge;
}

static struct part read_term(struct game *game, struct scan *scan) {
    struct nums cuts = {0};
    bool *cut = arena_array(&scan->env->scratch, graph_of(game)->count + 1, sizeof *cut);
    PUSH(&scan->env->scratch, &cuts, NUM(0));
    while (vertex_follows(source_of(game->type), scan)) {
        const char *at = scan->at;
        size_t edge = read_edge(game, scan, cut);
        if (cut[edge])
            scan_fail(scan, at, _("the edge %s is cut more often than the graph has it"),
                      edge_text(game, edge));
        cut[edge] = true;
        PUSH(&scan->env->scratch, &cuts, NUM(edge));
    }
    return (struct part){game, cuts.count, cuts.at};
}

static void write_term(struct part term, struct text *text) {
    for (size_t i = 1; i < term.count; i++)
        text_format(text, " %s", edge_text(term.game, num_size(term.at[i])));
}

static struct move read_move(struct part part, struct scan *scan, struct site site IGNORED) {
    skip_verb(part, scan, "cut");
    return MOVE(scan->env, NUM(1 + read_edge(part.game, scan, analyse(part)->fusion.cut)));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("cut %s") : "%s", edge_text(part.game, size_clamp(move.at[0].bits - 1)));
    site_write(text, N_(" in %s"), part, site, words);
}

static void view(struct part term, struct view *view) {
    view->caption = format(term.game->env, _("the root is %s"),
                           vertex_text(source_of(term.game->type), graph_of(term.game)->root));
    view_moves(term, view, _("no edge is left"));
    const struct undirected *graph = graph_of(term.game);
    const struct source *source = source_of(term.game->type);
    if (graph->count > DRAWN_EDGES) return;
    view->root = vertex_text(source, graph->root);
    for (size_t i = 0; i < graph->count; i++)
        if (edge_stands(&analyse(term)->fusion, i))
            view_edge(term, view, vertex_text(source, graph->edge[i].from),
                      vertex_text(source, graph->edge[i].to));
}

static void explain(struct part part, struct explanation explanation) {
    const struct fusion *fusion = &analyse(part)->fusion;
    text_format(explanation.text,
                _("Of the edges that stand, %zu lie on cycles and %zu are bridges. Fuse the vertices of each "
                  "cycle into one, so "
                  "that its edges become loops, which count 1 each. A bridge counts one more than the xor of "
                  "what stands on it.\n"),
                fusion->edges - fusion->bridges, fusion->bridges);
    for (size_t turn = fusion->standing; fusion->bridges <= SHOWN_BRIDGES && --turn;) {
        const struct joint *joint = &fusion->joints[fusion->order[turn]];
        if (!joint->cycles)
            text_format(explanation.text, _("  The bridge %s counts %u + 1 = %u.\n"),
                        edge_text(part.game, joint->edge), joint->value, joint->value + 1);
    }
    text_format(explanation.text, _("The value is the xor of what stands on the root, %u.\n"),
                fusion_value(fusion));
}

/* An edge that hangs on nothing is more likely a slip, or on a second ground, than meant to fall. */
static void build(struct graph_file *file) {
    struct env *env = file->env;
    struct source *source = file->source;
    struct undirected graph = undirected_of_file(file, false);
    graph.root = choose_root(file);
    const char *root = text_abridge(env, vertex_text(source, graph.root));
    struct fusion whole =
        fuse(&env->scratch, &graph, arena_array(&env->scratch, graph.count + 1, sizeof(bool)));
    for (size_t edge = 0; whole.edges < graph.count; edge++)
        if (!edge_stands(&whole, edge))
            graph_file_refuse(
                file, 0,
                format(
                    env,
                    _("no path joins the edge %s to the root, %s: give all that touches the ground one name, "
                      "or if the first line is a header, add header=yes"),
                    text_abridge(env, edge_write(source, graph.edge[edge])), root));
    source->data = arena_copy(&source->memory, &graph, sizeof graph);
    source->type.reason =
        string_keep(&source->memory, format(env, _("%s; the root is %s"), _(source->type.reason), root));
}

static const struct game_type *load(struct engine *engine, struct scan *scan) {
    return graph_file_load(engine, scan, &hackenbush_game, GRAPH_ROOTED, build);
}

const struct game_type hackenbush_game = {
    .name = "hackenbush",
    .aliases = "删边 无向图删边",
    .title = N_("Green Hackenbush"),
    FORM("hackenbush:[$1]", FIELD_OF(N_("Edges"), "0-1,1-2,2-3,3-1")),
    .usage = "hackenbush:FILE[,root=V][,header=yes][,layout=NAME] [U-V...]",
    .summary =
        N_("Cut an edge of the file's graph, which may have cycles, loops and parallel edges, and drop "
           "what no longer "
           "hangs on the root. The position lists the edges cut so far. Edges in square brackets may "
           "stand for the file."),
    .example = "hackenbush:[0-1,1-2,2-3,3-1]",
    .move_example = "1-2",
    .reason = N_("each cycle fuses into loops that count 1, a bridge counts one more than what is on it, and "
                 "value 0 loses"),
    .noun = N_("figure"),
    .shape = "text",
    .gesture = "edge",
    .rules = {next, apply, .size = size, SEARCHED_EDGES},
    .notation = {.load = load, read_term, write_term, read_move, write_move, .view = view},
    .theory = {grundy, .next_to = next_to, .canonical = canonical, .explain = explain},
};
