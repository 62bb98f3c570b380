/* The engine's search plays on regions where the search of shapes cannot: in misere play, which has no
 * values, and on boards with more cells than a shape has. A region is a list of cells in reading order, each
 * as one number; its game's parameters are the rule and its side. Splitting, images and trimming keep the
 * whole tree of the game. A move is two cells, or one and 0. */
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "board/search.h"
#include "engine/engine.h"

static struct cell_at cell_of(num packed) {
    return (struct cell_at){(int32_t)(packed.bits >> 32), (int32_t)(uint32_t)packed.bits};
}

static bool touch(struct part part, size_t a, size_t b) {
    struct cell_at one = cell_of(part.at[a]), other = cell_of(part.at[b]);
    return rule_of_regions(part.game)->touch(abs(one.row - other.row), abs(one.column - other.column),
                                             side_of_regions(part.game));
}

static bool takes_pairs(struct part part) { return rule_of_regions(part.game)->pairs; }

static bool next(struct part part, struct move *move) {
    bool first = move_begin(part.game->env, move, 2), pairs = takes_pairs(part);
    uint64_t *cell = &move->at[0].bits, *other = &move->at[1].bits;
    if (!first) ++*(pairs ? other : cell);
    for (; pairs && *cell < part.count; ++*cell, *other = 0)
        for (; *other < *cell; ++*other)
            if (touch(part, size_clamp(*cell), size_clamp(*other))) return true;
    return *cell < part.count;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    num *at = nums_new(part.game->env, part.count);
    size_t count = 0;
    for (size_t i = 0; i < part.count; i++)
        if (i != move.at[0].bits &&
            !(takes_pairs(part) ? i == move.at[1].bits : touch(part, i, num_size(move.at[0]))))
            at[count++] = part.at[i];
    *left = (struct part){part.game, count, at};
    return NULL;
}

void link_region(struct part part, struct graph *graph) {
    graph_begin(part.game, graph);
    graph->count = part.count;
    for (size_t i = 0; i < part.count; i++) graph->at[i] = cell_of(part.at[i]);
    graph_link(graph);
}

static void split_shapes(struct part part, struct parts *parts) {
    struct shape shapes[MOST_CELLS];
    struct graph graph, own;
    link_region(part, &graph);
    graph.without &= ~(unsigned)SHORTCUT_SPLIT;
    for (size_t i = graph_shapes(&graph, graph_all(&graph), shapes); i--;) {
        shape_cells(&graph, shapes[i], &own);
        num *at = nums_new(part.game->env, own.count);
        for (size_t j = 0; j < own.count; j++) at[j] = cell_number(own.at[j]);
        PUSH(&part.game->env->scratch, parts, ((struct part){part.game, own.count, at}));
    }
}

/* The least of its flips that are no wider than high, in the corner. */
static struct part least_image(struct part part) {
    struct env *env = part.game->env;
    struct cell_at first = cell_of(part.at[0]), last = cell_of(part.at[part.count - 1]);
    for (size_t i = 0; i < part.count; i++) {
        int32_t column = cell_of(part.at[i]).column;
        first.column = column < first.column ? column : first.column;
        last.column = column > last.column ? column : last.column;
    }
    bool wide = last.column - first.column > last.row - first.row;
    num *least = NULL;
    for (unsigned flips = 0; flips < 4; flips++) {
        num *image = nums_new(env, part.count);
        for (size_t i = 0; i < part.count; i++) {
            struct cell_at at = cell_of(part.at[i]);
            int32_t row = flips & 1 ? last.row - at.row : at.row - first.row,
                    column = flips & 2 ? last.column - at.column : at.column - first.column;
            image[i] = cell_number(wide ? (struct cell_at){column, row} : (struct cell_at){row, column});
        }
        nums_sort(env, image, part.count, 1);
        if (!least || nums_compare(image, least, part.count) < 0) least = image;
    }
    return (struct part){part.game, part.count, least};
}

static size_t leader_of(size_t *leaders, size_t cell) {
    while (leaders[cell] != cell) cell = leaders[cell] = leaders[leaders[cell]];
    return cell;
}

static void split(struct part part, struct parts *parts) {
    struct env *env = part.game->env;
    if (part.count <= MOST_CELLS) {
        split_shapes(part, parts);
        return;
    }
    size_t *leaders = arena_alloc(&env->scratch, part.count * sizeof *leaders);
    int64_t reach = rule_reach(rule_of_regions(part.game), side_of_regions(part.game));
    for (size_t i = 0; i < part.count; i++) {
        size_t j = leaders[i] = i;
        while (j-- && cell_of(part.at[i]).row - cell_of(part.at[j]).row <= reach)
            if (touch(part, i, j)) leaders[leader_of(leaders, i)] = leader_of(leaders, j);
        env_tick(env, 16 + i - j);
    }
    for (size_t leader = 0; leader < part.count; leader++) {
        if (leaders[leader] != leader) continue;
        num *at = nums_new(env, part.count);
        struct part component = {part.game, 0, at};
        for (size_t i = 0; i < part.count; i++)
            if (leader_of(leaders, i) == leader) at[component.count++] = part.at[i];
        if (component.count <= MOST_CELLS)
            split_shapes(component, parts);
        else
            PUSH(&env->scratch, parts, least_image(component));
    }
}

static struct fact value(struct part part, struct query query) {
    if (part.count > MOST_CELLS || query.budget != IN_FULL) return nothing_known();
    struct graph graph;
    link_region(part, &graph);
    return cells_fact(part.game, &graph, query, NULL);
}

static uint64_t size(struct part part) { return part.count; }

static const struct game_type region_game = {
    .name = "region", .rules = {next, apply, .size = size}, .theory = {value, .split = split}};

struct game *regions_open(struct engine *engine, const struct piece_rule *rule, int64_t side) {
    return game_open(engine, &region_game, NUMS(pointer_num(rule), NUM(side)), NULL);
}

void graph_begin(const struct game *regions, struct graph *graph) {
    const struct piece_rule *rule = graph->rule = rule_of_regions(regions);
    graph->side = side_of_regions(regions);
    graph->without = regions->engine->without;
    graph->packing = rule->packing && !(graph->without & PACKED_SHORTCUTS)
                         ? rule->packing(machine_kernel(regions->env->kernel))
                         : NULL;
    graph->frame = FIRST_LOOSE;
    graph->count = 0;
}
