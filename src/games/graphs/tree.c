/* Cutting a rooted tree (Green Hackenbush): cut an edge, and drop what no longer hangs on the root.
 *
 * A branch of value v on a further edge has value v + 1, and the branches at a vertex add up (the colon
 * principle). So to give the tree a value, each vertex would need one certain value, which passes down from
 * the root; a cut wins where its branch would need to count for nothing.
 *
 * An edge goes by its lower vertex's place in breadth-first order. A part is 0, and then the edges cut. */
#include <string.h>

#include "games/games.h"
#include "games/graphs/moves_made.h"
#include "graph/rooted.h"
#include "graph/undirected.h"

enum { SEARCHED_EDGES = 200, SHOWN_BRANCHES = 8 };

#define FALLEN UINT32_MAX

/* The position last asked about. */
struct analysis {
    struct arena memory;
    struct key cuts;
    uint32_t *value; /* of the branches below each place; FALLEN if it no longer hangs on the root */
    size_t edges;
    uint64_t *needed,
        goal; /* what that value would have to be for the tree's to be the goal; or UINT64_MAX */
};

static const struct tree *tree_of(struct part part) { return source_of(part.game->type)->data; }

static void drop(struct game *game) { arena_free(&((struct analysis *)game->cache)->memory); }

static struct analysis *analyse(struct part part) {
    struct game *game = part.game;
    const struct tree *tree = tree_of(part);
    if (!game->cache) {
        game->cache = memset(env_alloc(game->env, sizeof(struct analysis)), 0, sizeof(struct analysis));
        game->drop_cache = drop;
    }
    struct analysis *known = game->cache;
    if (known->cuts.count == part.count && nums_compare(known->cuts.at, part.at, part.count) == 0)
        return known;
    arena_reset(&known->memory);
    *known = (struct analysis){.memory = known->memory};
    known->memory.env = game->env;
    env_tick(game->env, tree->count);
    uint32_t *value = known->value = arena_array(&known->memory, tree->count, sizeof *value);
    for (size_t i = 1; i < part.count; i++) value[part.at[i].bits] = FALLEN;
    for (size_t place = 1; place < tree->count; place++)
        if (value[tree->parent[place]] == FALLEN) value[place] = FALLEN;
    for (size_t place = tree->count; --place;) {
        if (value[place] == FALLEN) continue;
        value[tree->parent[place]] ^= value[place] + 1;
        known->edges++;
    }
    known->cuts = (struct key){nums_keep(&known->memory, part.at, part.count), part.count};
    return known;
}

/* What the branch on this edge would have to count for, at its parent. */
static uint64_t share(const struct tree *tree, const struct analysis *known, size_t place) {
    uint32_t parent = tree->parent[place];
    if (known->value[place] == FALLEN || known->needed[parent] == UINT64_MAX) return UINT64_MAX;
    return known->needed[parent] ^ known->value[parent] ^ (known->value[place] + 1);
}

static const struct analysis *aim(struct part part, uint64_t goal) {
    const struct tree *tree = tree_of(part);
    struct analysis *known = analyse(part);
    if (known->needed && known->goal == goal) return known;
    if (!known->needed) known->needed = arena_array(&known->memory, tree->count, sizeof *known->needed);
    known->goal = known->needed[0] = goal;
    for (size_t place = 1; place < tree->count; place++) {
        uint64_t counted = share(tree, known, place);
        known->needed[place] = counted == UINT64_MAX ? counted : counted - 1;
    }
    return known;
}

static bool next(struct part part, struct move *move) {
    const uint32_t *value = analyse(part)->value;
    move_begin(part.game->env, move, 1);
    while (++move->at[0].bits < tree_of(part)->count)
        if (value[move->at[0].bits] != FALLEN) return true;
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (analyse(part)->value[move.at[0].bits] == FALLEN) return _("that edge no longer hangs on the root");
    *left = with_move(part, move.at[0]);
    return NULL;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(NUM(analyse(part)->value[0]), NIMBER_BY_THEOREM);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    const struct tree *tree = tree_of(part);
    const struct analysis *known = aim(part, num_clamp(goal.value));
    move_begin(part.game->env, move, 1);
    while (++move->at[0].bits < tree->count)
        if (!share(tree, known, num_size(move->at[0]))) return STEP_FOUND;
    return STEP_DONE;
}

/* Only the highest cuts matter, in order. */
static struct part canonical(struct part part) {
    const uint32_t *value = analyse(part)->value;
    num *at = nums_new(part.game->env, part.count);
    size_t count = 1;
    for (size_t i = 1; i < part.count; i++)
        if (value[tree_of(part)->parent[part.at[i].bits]] != FALLEN) at[count++] = part.at[i];
    nums_sort(part.game->env, at, count, 1);
    return (struct part){part.game, count, at};
}

static uint64_t size(struct part part) { return analyse(part)->edges; }

static const char *name(struct part part, size_t place) {
    return vertex_text(source_of(part.game->type), tree_of(part)->vertex[place]);
}

static const char *edge_text(struct part part, size_t place) {
    return format(part.game->env, "%s-%s", name(part, tree_of(part)->parent[place]), name(part, place));
}

static num read_edge(struct game *game, struct scan *scan) {
    const struct source *source = source_of(game->type);
    const struct tree *tree = source->data;
    const char *at = scan->at;
    struct edge ends = edge_read(source, scan);
    uint32_t one = tree->place[ends.from], other = tree->place[ends.to], lower = one > other ? one : other;
    if (one == other || tree->parent[lower] != one + other - lower)
        scan_fail(scan, at, _("the tree has no edge %s"), scan_quote(scan, at));
    return NUM(lower);
}

static struct part read_term(struct game *game, struct scan *scan) {
    struct nums cuts = {0};
    const char *at = scan->at;
    PUSH(&scan->env->scratch, &cuts, NUM(0));
    while (vertex_follows(source_of(game->type), scan))
        PUSH(&scan->env->scratch, &cuts, read_edge(game, scan));
    struct part part = {game, cuts.count, cuts.at};
    num *sorted = nums_keep(&scan->env->scratch, cuts.at, cuts.count);
    nums_sort(scan->env, sorted, cuts.count, 1);
    for (size_t i = 1; i < cuts.count; i++)
        if (num_eq(sorted[i], sorted[i - 1]))
            scan_fail(scan, at, _("the edge %s is cut twice"), edge_text(part, num_size(sorted[i])));
    return part;
}

static void write_term(struct part term, struct text *text) {
    for (size_t i = 1; i < term.count; i++) text_format(text, " %s", edge_text(term, num_size(term.at[i])));
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    (void)site;
    skip_verb(part, scan, "cut");
    return MOVE(scan->env, read_edge(part.game, scan));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("cut %s") : "%s", edge_text(part, num_size(move.at[0])));
    site_write(text, N_(" in %s"), part, site, words);
}

static void view(struct part term, struct view *view) {
    view->caption = format(term.game->env, _("the root is %s"), name(term, 0));
    view_moves(term, view, _("no edge is left"));
    if (tree_of(term)->count > DRAWN_EDGES) return;
    view->root = name(term, 0);
    for (struct move move = {0}; next(term, &move);)
        view_edge(term, view, name(term, tree_of(term)->parent[move.at[0].bits]),
                  name(term, num_size(move.at[0])));
}

static void explain(struct part part, struct explanation explanation) {
    const struct tree *tree = tree_of(part);
    const uint32_t *value = analyse(part)->value;
    text_format(explanation.text,
                _("A branch counts one more than the xor of the branches on it. At the root, %s:\n"),
                name(part, 0));
    size_t branches = 0;
    for (size_t place = 1; place < tree->count && !tree->parent[place]; place++)
        if (value[place] != FALLEN && branches++ < SHOWN_BRANCHES)
            text_format(explanation.text, _("  %s counts %u + 1 = %u\n"),
                        padded(part.game->env, edge_text(part, place), 14), value[place], value[place] + 1);
    if (branches > SHOWN_BRANCHES)
        text_format(explanation.text, _("  ... and %zu more\n"), branches - SHOWN_BRANCHES);
    text_format(explanation.text, _("The tree's value is their xor, %u.\n"), value[0]);
}

static void build(struct graph_file *file) {
    struct env *env = file->env;
    struct source *source = file->source;
    struct tree tree = tree_of_file(file);
    const char *root = text_abridge(env, vertex_text(source, tree.vertex[0]));
    source->data = arena_copy(&source->memory, &tree, sizeof tree);
    source->type.reason =
        string_keep(&source->memory, format(env, _("%s; the root is %s"), _(source->type.reason), root));
}

static const struct game_type *load(struct engine *engine, struct scan *scan) {
    return graph_file_load(engine, scan, &tree_game, GRAPH_TREE, build);
}

const struct game_type tree_game = {
    .name = "tree",
    .aliases = "树上删边",
    .title = N_("Cutting a tree"),
    FORM("tree:[$1]", FIELD_OF(N_("Edges"), "0-1,1-2,1-3,3-4,0-5,5-6")),
    .why = N_(
        "Cutting a branch's own edge leaves value 0. Any other cut in it leaves a smaller branch on the same "
        "edge, which by induction counts one more. So the edge adds 1 to the value of what stands on it."),
    .usage = "tree:FILE[,root=V][,header=yes][,layout=NAME] [U-V...]",
    .summary =
        N_("Cut an edge of the file's tree, and drop what no longer hangs on the root. The position lists "
           "the edges cut so far."),
    .example = "tree:examples/graphs/sapling.txt",
    .move_example = "1-2",
    .reason = N_("a branch counts one more than the xor of the branches on it, and value 0 loses"),
    .noun = N_("tree"),
    .shape = "text",
    .gesture = "edge",
    .notation.load = load,
    .rules.next = next,
    .rules.apply = apply,
    .notation.read = read_term,
    .notation.write = write_term,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .notation.view = view,
    .theory.value = grundy,
    .theory.next_to = next_to,
    .theory.canonical = canonical,
    .rules.size = size,
    .rules.search_limit = SEARCHED_EDGES,
    .theory.explain = explain,
};
