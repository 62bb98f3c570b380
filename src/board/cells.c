/* From a board to the cells that search takes, and the hooks that go by search. */
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "board/board.h"
#include "board/search.h"
#include "engine/engine.h"
#include "engine/position.h"

enum { CHEAP_CELLS = 16 };

static size_t cell_index(const struct cells *cells, size_t count, const num *at) {
    size_t index = 0;
    while (index < count && nums_compare(cells->at[index], at, 2) != 0) index++;
    return index;
}

/* The first and the last cell of a move; only a domino has both among the cells. */
static void move_ends(const struct piece_rule *rule, struct env *env, struct move move, num ends[2][2]) {
    struct rect piece = move_rect(move);
    for (size_t i = 0; i < 2; i++) {
        ends[i][0] = i && rule->pairs ? num_dec(env, piece.bottom) : piece.top;
        ends[i][1] = i && rule->pairs ? num_dec(env, piece.right) : piece.left;
    }
}

static void graph_begin(const struct game *game, struct graph *graph) {
    num sides[2];
    graph->rule = game->type->family;
    graph->rule->sides(game, sides);
    graph->side = (int64_t)num_min(sides[0], NUM(MOST_SPAN)).bits;
    graph->without = game->engine->without;
    graph->kernel = machine_kernel(game->env->kernel);
    graph->frame = FIRST_LOOSE;
    graph->count = 0;
}

/* False if there are too many, or they lie too far apart. */
static bool find_cells(struct part part, struct cells *cells) {
    struct env *env = part.game->env;
    struct graph *graph = &cells->graph;
    num ends[2][2], least[2] = {NUM(0), NUM(0)};
    graph_begin(part.game, graph);
    for (struct move move = {0}; part.game->type->rules.next(part, &move);) {
        move_ends(graph->rule, env, move, ends);
        for (size_t i = 0; i < 2; i++) {
            if (cell_index(cells, graph->count, ends[i]) < graph->count) continue;
            if (graph->count == MOST_CELLS) return false;
            for (size_t axis = 0; axis < 2; axis++)
                least[axis] = graph->count ? num_min(least[axis], ends[i][axis]) : ends[i][axis];
            memcpy(cells->at[graph->count++], ends[i], sizeof ends[i]);
        }
    }
    for (size_t i = 0; i < graph->count; i++) {
        num row = num_sub(env, cells->at[i][0], least[0]), column = num_sub(env, cells->at[i][1], least[1]);
        if (num_le(NUM(MOST_SPAN), num_max(row, column))) return false;
        graph->at[i] = (struct cell_at){(int32_t)row.bits, (int32_t)column.bits};
    }
    return true;
}

struct cells *board_cells(struct part part) {
    struct cells *cells = arena_lines(&part.game->env->scratch, 1, sizeof *cells);
    if (!find_cells(part, cells)) return NULL;
    graph_link(&cells->graph);
    return cells;
}

static struct cells *searchable_cells(struct part part) {
    struct cells *cells = board_cells(part);
    if (!cells) env_fail(part.game->env, NIMBER_TOO_LARGE, "%s", _(part.game->type->theory.limit_message));
    return cells;
}

bits cells_after(const struct cells *cells, struct env *env, struct move move) {
    const struct graph *graph = &cells->graph;
    num ends[2][2];
    move_ends(graph->rule, env, move, ends);
    return graph_all(graph) & ~graph_taken(graph, (unsigned)cell_index(cells, graph->count, ends[0]),
                                           (unsigned)cell_index(cells, graph->count, ends[1]));
}

uint64_t board_size(struct part part) {
    struct mark mark = arena_mark(&part.game->env->scratch);
    struct cells cells;
    bool found = find_cells(part, &cells);
    arena_release(&part.game->env->scratch, mark);
    return found ? cells.graph.count : UINT64_MAX;
}

uint64_t board_effort(struct part part) {
    uint64_t cells = board_size(part);
    return cells <= CHEAP_CELLS ? 0 : cells > MOST_CELLS ? EFFORT_TOO_MUCH : EFFORT_CHEAP + cells;
}

struct candidate {
    struct move move;
    bits left;
    size_t weight;
};

static int by_weight(const void *a, const void *b) {
    const struct candidate *left = a, *right = b;
    return (left->weight > right->weight) - (left->weight < right->weight);
}

/* A move to this value, in an order that depends on the board alone: small and symmetric parts are the
 * cheapest. */
static bool find_move(struct part part, struct cells *cells, unsigned value, struct move *move) {
    struct env *env = part.game->env;
    struct candidate candidates[2 * MOST_CELLS];
    struct shape shapes[MOST_CELLS];
    size_t count = 0;
    for (struct move next = {0}; part.game->type->rules.next(part, &next); count++) {
        struct candidate *candidate = &candidates[count];
        *candidate =
            (struct candidate){move_new(env, next.at, next.count), cells_after(cells, env, next), count};
        for (size_t i = graph_shapes(&cells->graph, candidate->left, shapes); i--;) {
            size_t bulk = shapes[i].mirrored ? 0 : (size_t)shapes[i].moves + shapes[i].size;
            candidate->weight += COUNT_OF(candidates) * bulk * bulk * (shapes[i].symmetric ? 7 : 8);
        }
    }
    qsort(candidates, count, sizeof *candidates, by_weight);
    for (size_t i = 0; i < count; i++) {
        struct result result = cells_settle(part.game, &cells->graph, candidates[i].left, value, NULL);
        *move = candidates[i].move;
        if (result.exact && result.value == value) return true;
    }
    return false;
}

bool board_pick_by_search(struct part part, struct goal goal, struct move *move) {
    struct cells *cells = board_cells(part);
    return cells && num_lt(goal.value, NUM(MOST_CELLS)) &&
           find_move(part, cells, (unsigned)goal.value.bits, move);
}

/* The move that is shown must not depend on the caches or the threads. So a whole board's first question is
 * answered by that very move, which then comes free. */
static struct result settle(struct part part, unsigned value) {
    struct cells *cells = searchable_cells(part);
    struct graph *graph = &cells->graph;
    struct move move;
    bits all = graph_all(graph);
    bool whole = graph->count > CHEAP_CELLS && graph_component(graph, all) == all;
    if (whole && (!value || value == ANY_VALUE) && !cells_known(part.game, graph, all, 0))
        find_move(part, cells, 0, &move);
    return cells_settle(part.game, graph, all, value, term_brief(part));
}

/* It is much cheaper to test for one value than to find it. */
struct fact board_value(struct part part, struct query query) {
    struct fact known = board_know(part);
    if (query.is_test && known.known != KNOWN_EXACT && num_le(NUM(MOST_CELLS), query.value))
        return tested(query, false, NIMBER_BY_SEARCH);
    if (!needs_work(part, query, known)) return known;
    struct result result = settle(part, query.is_test ? (unsigned)query.value.bits : ANY_VALUE);
    if (query.is_test)
        return tested(query, result.exact && num_is(query.value, result.value), NIMBER_BY_SEARCH);
    return exactly(NUM(result.value), NIMBER_BY_SEARCH);
}

void board_split(struct part part, struct parts *parts) {
    const struct graph *graph = &searchable_cells(part)->graph;
    regions_add(part.game, graph, graph_all(graph), parts);
}
