/* Misere play has no values, so the engine searches a whole position as the list of its regions. A region is
 * a shape's cells, each as one number; its game's parameters are the board's type and its own. Only what
 * keeps the whole tree of the game is used: splitting, images and trimming. A move is two cells, or one and
 * 0. */
#include "board/board.h"
#include "engine/engine.h"

static const struct game_type region_game;

static struct cell_at cell_of(num packed) {
    return (struct cell_at){(int32_t)(packed.bits >> 32), (int32_t)(uint32_t)packed.bits};
}

static bool touch(struct part part, size_t a, size_t b) {
    const struct piece_rule *rule = num_pointer(part.game->param[0]);
    struct cell_at one = cell_of(part.at[a]), other = cell_of(part.at[b]);
    return rule->touch(one.row < other.row ? other.row - one.row : one.row - other.row,
                       one.column < other.column ? other.column - one.column : one.column - other.column,
                       (int64_t)part.game->param[1].bits);
}

static bool takes_pairs(struct part part) {
    return ((const struct piece_rule *)num_pointer(part.game->param[0]))->pairs;
}

static bool next(struct part part, struct move *move) {
    bool first = move_begin(part.game->env, move, 2), pairs = takes_pairs(part);
    uint64_t *cell = &move->at[0].bits, *other = &move->at[1].bits;
    if (!first) ++*(pairs ? other : cell);
    for (; pairs && *cell < part.count; ++*cell, *other = 0)
        for (; *other < *cell; ++*other)
            if (touch(part, *cell, *other)) return true;
    return *cell < part.count;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    num *at = nums_new(part.game->env, part.count);
    size_t count = 0;
    for (size_t i = 0; i < part.count; i++)
        if (i != move.at[0].bits &&
            !(takes_pairs(part) ? i == move.at[1].bits : touch(part, i, move.at[0].bits)))
            at[count++] = part.at[i];
    *left = (struct part){part.game, count, at};
    return NULL;
}

void regions_add(struct game *game, const struct graph *graph, bits cells, struct parts *parts) {
    struct shape shapes[MOST_CELLS];
    struct graph own;
    struct game *regions =
        game_open(game->engine, &region_game, (num[]){pointer_num(graph->rule), NUM(graph->side)}, 2, NULL);
    for (size_t i = graph_shapes(graph, cells, shapes); i--;) {
        shape_cells(graph, shapes[i], &own);
        num *at = nums_new(game->env, own.count);
        for (size_t j = 0; j < own.count; j++)
            at[j] = NUM((uint64_t)own.at[j].row << 32 | (uint64_t)own.at[j].column);
        PUSH(&game->env->scratch, parts, ((struct part){regions, own.count, at}));
    }
}

static void split(struct part part, struct parts *parts) {
    struct graph graph;
    graph.rule = num_pointer(part.game->param[0]);
    graph.side = (int64_t)part.game->param[1].bits;
    graph.without = part.game->engine->without & ~(unsigned)SHORTCUT_SPLIT;
    graph.frame = FIRST_LOOSE;
    graph.count = part.count;
    for (size_t i = 0; i < part.count; i++) graph.at[i] = cell_of(part.at[i]);
    graph_link(&graph);
    regions_add(part.game, &graph, graph_all(&graph), parts);
}

static uint64_t size(struct part part) { return part.count; }

static const struct game_type region_game = {
    .name = "region", .rules.next = next, .rules.apply = apply, .theory.split = split, .rules.size = size};
