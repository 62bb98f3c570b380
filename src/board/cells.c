/* From a board to the cells that search takes, and the hooks that go by search. */
#include <stdlib.h>
#include <string.h>

#include "board/board.h"
#include "board/search.h"
#include "engine/engine.h"
#include "engine/position.h"

enum { CHEAP_CELLS = 16 };

static size_t cell_index(const struct cells *cells, const num *at) {
    size_t index = 0;
    while (nums_compare(cells->at[index], at, 2) != 0) index++;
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

/* The cells in play as one region, and where on the board each lies. False if there are too many, or they lie
 * too far apart. */
static bool find_cells(struct part part, struct part *region, num (**places)[2]) {
    struct env *env = part.game->env;
    const struct piece_rule *rule = rule_of_board(part.game);
    struct nums ends = {nums_new(env, 4), 0, 4};
    for (struct move move = {0}; part.game->type->rules.next(part, &move);) {
        num pair[2][2];
        if (ends.count > (size_t)(rule->pairs ? 8 : 2) * MOST_BOARD_CELLS) return false;
        move_ends(rule, env, move, pair);
        for (size_t i = 0; i < (rule->pairs ? 4 : 2); i++) PUSH(&env->scratch, &ends, pair[i / 2][i % 2]);
    }
    nums_sort(env, ends.at, ends.count / 2, 2);
    num(*at)[2] = *places = (num(*)[2])ends.at, left = at[0][1], sides[2];
    size_t count = 0;
    for (size_t i = 0; i < ends.count / 2; i++) {
        left = num_min(left, at[i][1]);
        if (!count || nums_compare(at[count - 1], at[i], 2) != 0) memmove(at[count++], at[i], sizeof *at);
    }
    num *numbers = nums_new(env, count);
    for (size_t i = 0; i < count; i++) {
        num row = num_sub(env, at[i][0], at[0][0]), column = num_sub(env, at[i][1], left);
        if (num_le(NUM(MOST_SPAN), num_max(row, column))) return false;
        numbers[i] = cell_number((struct cell_at){(int32_t)row.bits, (int32_t)column.bits});
    }
    rule->sides(part.game, sides);
    *region =
        (struct part){regions_open(part.game->engine, rule, (int64_t)num_min(sides[0], NUM(MOST_SPAN)).bits),
                      count, numbers};
    return count <= MOST_BOARD_CELLS;
}

struct cells *board_cells(struct part part) {
    struct cells *cells = arena_lines(&part.game->env->scratch, 1, sizeof *cells);
    struct part region;
    if (!find_cells(part, &region, &cells->at) || region.count > MOST_CELLS) return NULL;
    cells->regions = region.game;
    link_region(region, &cells->graph);
    return cells;
}

bits cells_after(const struct cells *cells, struct env *env, struct move move) {
    const struct graph *graph = &cells->graph;
    num ends[2][2];
    move_ends(graph->rule, env, move, ends);
    return graph_all(graph) &
           ~graph_taken(graph, (unsigned)cell_index(cells, ends[0]), (unsigned)cell_index(cells, ends[1]));
}

uint64_t board_size(struct part part) {
    struct mark mark = arena_mark(&part.game->env->scratch);
    struct part region;
    num(*places)[2];
    bool found = find_cells(part, &region, &places);
    arena_release(&part.game->env->scratch, mark);
    return found ? region.count : UINT64_MAX;
}

uint64_t board_effort(struct part part) {
    uint64_t cells = board_size(part);
    return cells <= CHEAP_CELLS ? 0 : cells > MOST_BOARD_CELLS ? EFFORT_TOO_MUCH : EFFORT_CHEAP + cells;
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
        struct result result = cells_settle(cells->regions, &cells->graph, candidates[i].left, value, NULL);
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
static struct fact settle(struct part part, struct cells *cells, struct query query) {
    struct graph *graph = &cells->graph;
    struct move move;
    bits all = graph_all(graph);
    bool whole = graph->count > CHEAP_CELLS && graph_component(graph, all) == all;
    if (whole && (!query.is_test || tests_zero(query)) && !cells_known(cells->regions, graph, all, 0))
        find_move(part, cells, 0, &move);
    return cells_fact(cells->regions, graph, query, term_brief(part));
}

/* A board of more cells than a shape has is left to the engine's search of its regions. */
struct fact board_value(struct part part, struct query query) {
    struct fact known = board_know(part);
    if (query.is_test && known.known != KNOWN_EXACT && num_lt(NUM(MOST_BOARD_CELLS), query.value) &&
        board_effort(part) != EFFORT_TOO_MUCH)
        return tested(query, false, NIMBER_BY_SEARCH);
    struct cells *cells = needs_work(part, query, known) ? board_cells(part) : NULL;
    return cells ? settle(part, cells, query) : known;
}

void board_split(struct part part, struct parts *parts) {
    struct part region;
    num(*places)[2];
    if (!find_cells(part, &region, &places))
        env_fail(part.game->env, NIMBER_TOO_LARGE, "%s", _(part.game->type->theory.limit_message));
    region.game->type->theory.split(region, parts);
}
