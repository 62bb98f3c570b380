/* The vertices of a cycle may be fused into one, and each loop then counts 1 (the fusion principle). What is
 * left is a tree of bridges, on which a branch of value v counts v + 1 (the colon principle).
 *
 * A cut in a cycle makes bridges of just the edges that lie on the same cycles. Those form a ring, with a
 * fused piece between each two, and the cut leaves two stalks of pieces. All the cuts of a ring are valued
 * together. */
#include "games/graphs/fusion.h"

#include <string.h>

#define NO_CHANGE UINT64_MAX

static bool is_in_tree(const struct fusion *fusion, uint32_t edge, uint32_t lower) {
    return fusion->joints[lower].edge == edge;
}

struct fusion fuse(struct arena *memory, const struct undirected *graph, const bool *cut) {
    struct joint *joints = arena_array(memory, graph->vertices, sizeof *joints);
    struct fusion fusion = {graph, cut, joints, arena_array(memory, graph->vertices, sizeof(uint32_t)),
                            .standing = 1};
    uint32_t *next = arena_copy(&memory->env->scratch, graph->incident.first, graph->vertices * sizeof *next),
             at = fusion.order[0] = graph->root;
    env_tick(memory->env, 8 * (graph->vertices + graph->count));
    joints[at] = (struct joint){1, at, .edge = UINT32_MAX};
    while (at != graph->root || next[at] < graph->incident.first[at + 1]) {
        struct joint *joint = &joints[at];
        if (next[at] == graph->incident.first[at + 1]) {
            at = joint->parent;
            joints[at].value ^= joint->cycles ? joint->value ^ 1 : joint->value + 1;
            joints[at].cycles += joint->cycles;
            fusion.bridges += !joint->cycles;
            fusion.edges++;
            continue;
        }
        uint32_t edge = graph->incident.to[next[at]++], other = other_end(graph->edge[edge], at);
        if (cut[edge] || is_in_tree(&fusion, edge, at) || joints[other].number > joint->number) continue;
        if (joints[other].number) {
            joint->value ^= 1;
            joint->cycles++;
            joints[other].cycles--;
            fusion.edges++;
        } else {
            fusion.order[fusion.standing++] = other;
            joints[other] = (struct joint){(uint32_t)fusion.standing, at, .edge = edge};
            at = other;
        }
    }
    return fusion;
}

struct link {
    uint32_t edge;
    uint32_t piece;  /* the value of the piece between it and the link before */
    uint32_t change; /* of the value of the whole ring, if it is cut */
};

struct cutter {
    struct env *env;
    const struct fusion *fusion;
    bool *wins;
    uint64_t *change; /* that each vertex's fused piece needs in its value */
    uint32_t *above;  /* by vertex: itself until its edge is in a ring, and then a vertex further up */
    struct link *ring;
    size_t links;
    uint32_t *flips, stamp;
};

/* A stalk turns what stands on its tip into its value, by a chain of xors and increments. Each bit of the
 * result depends only on the bits below it, so the whole map is a mask, and a tree of the places where a bit
 * flips. This returns the value with nothing on the tip, and then adds an edge there, which changes one path
 * of the tree. */
static uint32_t lengthen_stalk(struct cutter *cutter, uint32_t mask, size_t bits) {
    uint32_t value = 0;
    for (size_t bit = 0, node = 1; bit < bits; bit++) {
        bool flips = cutter->flips[node] == cutter->stamp;
        uint32_t digit = (mask >> bit & 1) ^ flips;
        cutter->flips[node] = flips ? 0 : cutter->stamp;
        value |= digit << bit;
        node = 2 * node + digit;
    }
    return value;
}

static void cut_ring(struct cutter *cutter, uint64_t wanted) {
    struct link *ring = cutter->ring;
    size_t count = cutter->links, largest = count;
    uint32_t fused = count % 2;
    cutter->links = 0;
    if (wanted == NO_CHANGE) return;
    for (size_t i = 1; i < count; i++) {
        fused ^= ring[i].piece;
        largest += ring[i].piece;
    }
    size_t bits = num_bit_length(NUM(largest));
    for (int backward = 0; backward <= 1; backward++) {
        uint32_t mask = 0;
        cutter->stamp++;
        for (size_t step = 0; step < count; step++) {
            size_t i = backward ? count - 1 - step : step;
            ring[i].change ^= lengthen_stalk(cutter, mask, bits);
            if (step + 1 < count) mask ^= ring[backward ? i : i + 1].piece;
        }
    }
    for (size_t i = 0; i < count; i++) cutter->wins[ring[i].edge] = (ring[i].change ^ fused) == wanted;
    env_tick(cutter->env, count * bits);
}

static uint32_t first_free(struct cutter *cutter, uint32_t vertex) {
    while (cutter->above[vertex] != vertex)
        vertex = cutter->above[vertex] = cutter->above[cutter->above[vertex]];
    return vertex;
}

/* Two edges of the tree lie on the same cycles if as many edges pass them by, and of those the same one ends
 * lowest (Johnson, Pearson and Pingali). So each such edge, lowest first, takes those that it passes and no
 * other has taken. They come in runs of equal counts, and the edge itself is in the ring whose count is 1. */
static void cut_rings_of(struct cutter *cutter, uint32_t edge, uint32_t lower, uint32_t upper) {
    const struct joint *joints = cutter->fusion->joints;
    struct joint before = {.cycles = 1};
    cutter->ring[cutter->links++] = (struct link){.edge = edge};
    for (uint32_t at = lower; joints[at = first_free(cutter, at)].number > joints[upper].number;) {
        if (joints[at].cycles != before.cycles) cut_ring(cutter, cutter->change[upper]);
        cutter->ring[cutter->links++] =
            (struct link){joints[at].edge, joints[at].value ^ before.value ^ 1, 0};
        before = joints[at];
        cutter->above[at] = before.parent;
    }
    cut_ring(cutter, cutter->change[upper]);
}

void find_cuts_to(struct env *env, const struct fusion *fusion, uint64_t value, bool *wins) {
    const struct undirected *graph = fusion->graph;
    const struct joint *joints = fusion->joints;
    struct cutter cutter = {env,
                            fusion,
                            memset(wins, false, graph->count),
                            arena_array(&env->scratch, graph->vertices, sizeof(uint64_t)),
                            arena_array(&env->scratch, graph->vertices, sizeof(uint32_t)),
                            arena_array(&env->scratch, fusion->standing, sizeof(struct link)),
                            .flips = arena_array(&env->scratch, 2 * fusion->edges + 2, sizeof(uint32_t))};
    if (value > fusion->edges) return;
    cutter.change[graph->root] = value ^ fusion_value(fusion);
    cutter.above[graph->root] = graph->root;
    for (const uint32_t *at = fusion->order + 1; at < fusion->order + fusion->standing; at++) {
        struct joint joint = joints[cutter.above[*at] = *at];
        uint64_t change = cutter.change[*at] = cutter.change[joint.parent],
                 counted = (joint.value + 1) ^ change;
        if (joint.cycles || change == NO_CHANGE) continue;
        wins[joint.edge] = !counted;
        cutter.change[*at] = counted ? (counted - 1) ^ joint.value : NO_CHANGE;
    }
    for (size_t turn = fusion->standing; turn--;)
        for (uint32_t upper = fusion->order[turn], i = graph->incident.first[upper];
             i < graph->incident.first[upper + 1]; i++) {
            uint32_t edge = graph->incident.to[i], lower = other_end(graph->edge[edge], upper);
            if (!fusion->cut[edge] && joints[lower].number >= joints[upper].number &&
                !is_in_tree(fusion, edge, lower))
                cut_rings_of(&cutter, edge, lower, upper);
        }
}
