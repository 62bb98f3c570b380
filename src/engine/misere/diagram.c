/* Sets of positions as decision diagrams. A node asks how many heaps of one size there are, and leads to a
 * set over the smaller sizes. Its children repeat from some count on. Equal sets are one node.
 *
 * The losing positions with k heaps of the largest size follow from those with k - 1, so they repeat as soon
 * as one recurs. An element of the quotient is the set of positions that lose beside a given one. */
#include "engine/misere/diagram.h"

#include <string.h>

typedef uint32_t set;

enum { NONE, ALL, FIRST_NODE };
enum { HEAP, PREPERIOD, CHILDREN }; /* the numbers of a node */
enum { MOST_COUNTS = 128, STEP = 64, OPERATION_SHIFT = 30 };
enum operation { UNITE, BESIDE, MOVES_INTO, LOSERS };

struct computed {
    uint32_t left, right; /* the second holds the operation too, and is never 0 */
    set result;
};

/* The sets for each count of one heap. */
struct slices {
    size_t preperiod, count;
    const num *at;
};

static struct env *env_of(const struct diagram *diagram) { return diagram->nodes.memory.env; }

static uint32_t heap_of(const struct diagram *diagram, set a) {
    return a < FIRST_NODE ? 0 : (uint32_t)diagram->nodes.keys[a - FIRST_NODE].at[HEAP].bits;
}

/* A set that does not ask about the heap is its own slice, for which `own` has the room. */
static struct slices slices_of(const struct diagram *diagram, set a, uint32_t heap, num *own) {
    *own = NUM(a);
    if (heap_of(diagram, a) < heap) return (struct slices){0, 1, own};
    struct key key = diagram->nodes.keys[a - FIRST_NODE];
    return (struct slices){num_size(key.at[PREPERIOD]), key.count - CHILDREN, key.at + CHILDREN};
}

static size_t after(struct slices slices, size_t place) {
    return place + 1 < slices.count ? place + 1 : slices.preperiod;
}

/* The children are filled in, and may be repeated more than they need. */
static set node(struct diagram *diagram, uint32_t heap, size_t preperiod, num *at, size_t count) {
    const num *children = at + CHILDREN, *cycle = children + preperiod;
    size_t length = count - preperiod, period = 1;
    while (length % period || memcmp(cycle, cycle + period, (length - period) * sizeof *at) != 0) period++;
    while (preperiod && children[preperiod - 1].bits == children[preperiod - 1 + period].bits) preperiod--;
    if (preperiod + period == 1) return (set)children->bits;
    at[HEAP] = NUM(heap);
    at[PREPERIOD] = NUM(preperiod);
    if ((diagram->nodes.count + FIRST_NODE) >> OPERATION_SHIFT) env_out_of_memory(env_of(diagram));
    return FIRST_NODE + index_add(&diagram->nodes, (struct key){at, CHILDREN + preperiod + period});
}

static num *room_for(const struct diagram *diagram, size_t children) {
    return arena_alloc(&env_of(diagram)->scratch, (CHILDREN + children) * sizeof(num));
}

static _Noreturn void seems_infinite(const struct diagram *diagram) {
    env_fail(env_of(diagram), NIMBER_TOO_LARGE, _("it seems infinite, as %d equal heaps show no period"),
             MOST_COUNTS);
}

static set apply(struct diagram *diagram, enum operation operation, set a, uint32_t b);

static set unite(struct diagram *diagram, set a, set b) {
    if (a > b) return unite(diagram, b, a);
    return a == NONE || a == b ? b : a == ALL ? ALL : apply(diagram, UNITE, a, b);
}

/* The positions that are in the set once the heap is added. */
static set beside(struct diagram *diagram, set a, uint32_t heap) {
    return heap_of(diagram, a) < heap ? a : apply(diagram, BESIDE, a, heap);
}

/* The positions of the heaps up to `heap` that lose, if those of `won` win whatever their moves are. */
static set losers(struct diagram *diagram, set won, uint32_t heap) {
    while (heap && !diagram->options[heap].count) heap--;
    return won == ALL ? NONE : !heap ? ALL : apply(diagram, LOSERS, won, heap);
}

static set work_out_union(struct diagram *diagram, set a, set b) {
    uint32_t heap = heap_of(diagram, heap_of(diagram, a) > heap_of(diagram, b) ? a : b);
    num own[2];
    struct slices left = slices_of(diagram, a, heap, own), right = slices_of(diagram, b, heap, own + 1);
    size_t preperiod = left.preperiod > right.preperiod ? left.preperiod : right.preperiod,
           period = left.count - left.preperiod;
    while (period % (right.count - right.preperiod)) period += left.count - left.preperiod;
    if (period > MOST_COUNTS) seems_infinite(diagram);
    num *at = room_for(diagram, preperiod + period);
    for (size_t k = 0, i = 0, j = 0; k < preperiod + period; k++, i = after(left, i), j = after(right, j))
        at[CHILDREN + k] = NUM(unite(diagram, (set)left.at[i].bits, (set)right.at[j].bits));
    return node(diagram, heap, preperiod, at, preperiod + period);
}

static set work_out_beside(struct diagram *diagram, set a, uint32_t added) {
    uint32_t heap = heap_of(diagram, a);
    num own;
    struct slices slices = slices_of(diagram, a, heap, &own);
    num *at = room_for(diagram, slices.count);
    for (size_t k = 0; k < slices.count; k++)
        at[CHILDREN + k] =
            heap == added ? slices.at[after(slices, k)] : NUM(beside(diagram, (set)slices.at[k].bits, added));
    return node(diagram, heap, slices.preperiod, at, slices.count);
}

/* The positions beside which the heap has a move into the set. */
static set work_out_moves(struct diagram *diagram, set a, uint32_t heap) {
    struct options options = diagram->options[heap];
    set all = NONE, option = a;
    spend(env_of(diagram), diagram->effort, 8 * options.count);
    for (const uint32_t *at = options.at; at < END_OF(options); at++) {
        if (!*at) all = unite(diagram, all, option);
        option = *at ? beside(diagram, option, *at) : a;
    }
    return all;
}

static set work_out_losers(struct diagram *diagram, set won, uint32_t heap) {
    num own, *at = room_for(diagram, MOST_COUNTS), *children = at + CHILDREN;
    struct slices slices = slices_of(diagram, won, heap, &own);
    size_t period = slices.count - slices.preperiod;
    set fewer = NONE;
    for (size_t k = 0, place = 0; k < MOST_COUNTS; k++, place = after(slices, place)) {
        set reaching = fewer < FIRST_NODE ? fewer : apply(diagram, MOVES_INTO, fewer, heap);
        fewer = losers(diagram, unite(diagram, (set)slices.at[place].bits, reaching), heap - 1);
        for (size_t earlier = place; earlier < k; earlier += period)
            if (num_is(children[earlier], fewer)) return node(diagram, heap, earlier, at, k);
        children[k] = NUM(fewer);
    }
    seems_infinite(diagram);
}

static struct computed *slot_of(struct computed *table, size_t room, uint32_t left, uint32_t right) {
    uint64_t state = (uint64_t)left << 32 | right;
    for (size_t at = (size_t)random_next(&state);; at++) {
        struct computed *slot = &table[at & (room - 1)];
        if (!slot->right || (slot->left == left && slot->right == right)) return slot;
    }
}

static void make_room(struct diagram *diagram) {
    if (4 * diagram->computed_count < 3 * diagram->computed_room) return;
    size_t room = diagram->computed_room ? 2 * diagram->computed_room : 256,
           size = room * sizeof(struct computed);
    struct computed *table = memset(env_alloc(env_of(diagram), size), 0, size);
    for (size_t i = 0; i < diagram->computed_room; i++) {
        struct computed old = diagram->computed[i];
        if (old.right) *slot_of(table, room, old.left, old.right) = old;
    }
    env_free(env_of(diagram), diagram->computed);
    diagram->computed = table;
    diagram->computed_room = room;
}

static set apply(struct diagram *diagram, enum operation operation, set a, uint32_t b) {
    static set (*const work_out[])(struct diagram *, set, uint32_t) = {work_out_union, work_out_beside,
                                                                       work_out_moves, work_out_losers};
    struct env *env = env_of(diagram);
    uint32_t right = (uint32_t)operation << OPERATION_SHIFT | b;
    const struct computed *known = slot_of(diagram->computed, diagram->computed_room, a, right);
    if (known->right) return known->result;
    struct mark mark = arena_mark(&env->scratch);
    set result = work_out[operation](diagram, a, b);
    arena_release(&env->scratch, mark);
    make_room(diagram);
    *slot_of(diagram->computed, diagram->computed_room, a, right) = (struct computed){a, right, result};
    diagram->computed_count++;
    spend(env, diagram->effort, STEP);
    return result;
}

/* The positions with no move, which win. */
static set ended(struct diagram *diagram, uint32_t last) {
    set all = ALL;
    for (uint32_t heap = 1; heap <= last; heap++)
        if (diagram->options[heap].count)
            all = node(diagram, heap, 1, (num[]){[CHILDREN] = NUM(all), NUM(NONE)}, 2);
    return all;
}

static bool holds_empty_position(const struct diagram *diagram, set a) {
    while (a >= FIRST_NODE) a = (set)diagram->nodes.keys[a - FIRST_NODE].at[CHILDREN].bits;
    return a == ALL;
}

/* An element: its set, and an earlier element and a heap that make it. */
struct found {
    set losers;
    element stem;
    uint32_t heap;
    element *beside; /* by heap */
};

static struct monoid monoid_of(const struct diagram *diagram, const struct found *found, size_t order) {
    struct env *env = env_of(diagram);
    element *products = arena_array(&env->scratch, order * order, sizeof *products);
    bool *loses = arena_array(&env->scratch, order, sizeof *loses);
    for (size_t x = 0; x < order; x++, env_tick(env, order)) {
        element *row = products + x * order;
        loses[x] = holds_empty_position(diagram, found[x].losers);
        row[0] = (element)x;
        for (size_t y = 1; y < order; y++) row[y] = found[row[found[y].stem]].beside[found[y].heap];
    }
    return (struct monoid){order, products, loses};
}

struct monoid diagram_quotient(struct diagram *diagram, uint32_t last, element *pretensions) {
    struct env *env = env_of(diagram);
    make_room(diagram);
    struct found *found = arena_array(&env->scratch, MOST_ORDER, sizeof *found);
    size_t order = 1;
    found->losers = losers(diagram, ended(diagram, last), last);
    for (size_t x = 0; x < order; x++) {
        found[x].beside = arena_array(&env->scratch, last + 1, sizeof(element));
        for (uint32_t heap = 0; heap <= last; heap++) {
            set next = heap ? beside(diagram, found[x].losers, heap) : found[x].losers;
            size_t y = 0;
            while (y < order && found[y].losers != next) y++;
            if (y == MOST_ORDER)
                env_fail(env, NIMBER_TOO_LARGE, _("it has more than %d elements"), MOST_ORDER);
            if (y == order) found[order++] = (struct found){next, (element)x, heap, NULL};
            found[x].beside[heap] = (element)y;
            spend(env, diagram->effort, y / 2 + 8);
        }
    }
    memcpy(pretensions, found->beside, (last + 1) * sizeof *pretensions);
    return monoid_of(diagram, found, order);
}

void diagram_clear(struct diagram *diagram) {
    index_clear(&diagram->nodes);
    env_free(env_of(diagram), diagram->computed);
    diagram->computed = NULL;
    diagram->computed_count = diagram->computed_room = 0;
}
