/* The geometry of plates, in exact integers.
 *
 * The centres that keep a plate on the table form a box, and each plate, and the hole, forbids an open disc
 * of them. To find room, the box is halved again and again: a corner in no disc is a move, and a box whose
 * four corners lie in one disc is covered, since a disc is convex. */
#include "games/plates/plates.h"

enum { MOST_STEPS = 1 << 20, MOST_DEPTH = 400 };

struct table table_of(struct part part, size_t places) {
    struct env *env = part.game->env;
    const num *param = part.game->param;
    if (places < part.at[0].bits) places = num_size(part.at[0]);
    num *lengths = nums_new(env, part.count - 1), scale = num_power(env, NUM(10), places - part.at[0].bits);
    for (size_t i = 1; i < part.count; i++) lengths[i - 1] = num_mul(env, part.at[i], scale);
    return (struct table){.env = env,
                          .places = places,
                          .count = (part.count - 3) / 2,
                          .span = {lengths[0], lengths[1]},
                          .radius =
                              decimal_scale(env, (struct decimal){param[0], num_size(param[1])}, places),
                          .hole = decimal_scale(env, (struct decimal){param[2], num_size(param[3])}, places),
                          .centres = lengths + 2};
}

static num square_distance(struct env *env, const num a[2], const num b[2]) {
    return num_add(env, num_square(env, num_distance(env, a[0], b[0])),
                   num_square(env, num_distance(env, a[1], b[1])));
}

num table_offset(const struct table *table, const num point[2]) {
    struct env *env = table->env;
    return square_distance(env, (num[]){num_twice(env, point[0]), num_twice(env, point[1])}, table->span);
}

static num hole_reach(const struct table *table) {
    return num_twice(table->env, num_add(table->env, table->radius, table->hole));
}

const char *table_complaint(const struct table *table, size_t count, const num centre[2]) {
    struct env *env = table->env;
    for (size_t axis = 0; axis < 2; axis++)
        if (num_lt(centre[axis], table->radius) ||
            num_lt(table->span[axis], num_add(env, centre[axis], table->radius)))
            return _("hangs over the edge");
    if (!num_is(table->hole, 0) && num_lt(table_offset(table, centre), num_square(env, hole_reach(table))))
        return _("overlaps the hole");
    num apart = num_square(env, num_twice(env, table->radius));
    for (size_t i = 0; i < count; i++) {
        struct mark mark = arena_mark(&env->scratch);
        if (num_lt(square_distance(env, centre, table->centres + 2 * i), apart))
            return format(env, _("overlaps plate %zu"), i + 1);
        arena_release(&env->scratch, mark);
    }
    env_tick(env, 4 * count);
    return NULL;
}

struct move table_move(const struct table *table, const num centre[2]) {
    struct decimal x = decimal_reduce(table->env, (struct decimal){centre[0], table->places});
    struct decimal y = decimal_reduce(table->env, (struct decimal){centre[1], table->places});
    return MOVE(table->env, x.digits, NUM(x.places), y.digits, NUM(y.places));
}

/* In doubled lengths, so that the middle of the table is whole. */
struct disc {
    num centre[2], reach;
};

struct patch {
    num low[2], high[2];
};

struct search {
    const struct table *table;
    struct move *move;
    size_t steps;
};

/* The corners of the box that lie in the disc, as four bits; or -1 if the disc is clear of the box. */
static int corners_inside(struct env *env, struct patch box, const struct disc *disc) {
    num ends[2][2], nearest[2], reach = num_square(env, disc->reach);
    for (size_t axis = 0; axis < 2; axis++) {
        ends[axis][0] = num_twice(env, box.low[axis]);
        ends[axis][1] = num_twice(env, box.high[axis]);
        nearest[axis] = num_max(ends[axis][0], num_min(ends[axis][1], disc->centre[axis]));
    }
    if (num_le(reach, square_distance(env, nearest, disc->centre))) return -1;
    int inside = 0;
    for (int i = 0; i < 4; i++)
        inside |= num_lt(square_distance(env, (num[]){ends[0][i & 1], ends[1][i >> 1]}, disc->centre), reach)
                  << i;
    return inside;
}

static enum room search_in(struct search *search, struct patch box, const struct disc *discs, size_t count,
                           size_t depth) {
    struct env *env = search->table->env;
    struct mark mark = arena_mark(&env->scratch);
    struct disc *near = arena_alloc(&env->scratch, count * sizeof *near);
    size_t near_count = 0;
    int blocked = 0, inside = 0;
    search->steps += count;
    env_tick(env, 16 * count);
    for (size_t i = 0; i < count && inside != 15; i++) {
        inside = corners_inside(env, box, &discs[i]);
        if (inside < 0) continue;
        near[near_count++] = discs[i];
        blocked |= inside;
    }
    if (blocked != 15) {
        int corner = __builtin_ctz(~(unsigned)blocked);
        *search->move = table_move(search->table, (num[]){corner & 1 ? box.high[0] : box.low[0],
                                                          corner & 2 ? box.high[1] : box.low[1]});
        return ROOM_FOUND;
    }
    size_t axis = num_lt(num_sub(env, box.high[0], box.low[0]), num_sub(env, box.high[1], box.low[1]));
    num middle = num_half(env, num_add(env, box.low[axis], box.high[axis]));
    bool stuck = num_eq(middle, box.low[axis]) || depth == MOST_DEPTH || search->steps > MOST_STEPS;
    enum room room = stuck && inside != 15 ? ROOM_UNDECIDED : ROOM_NONE;
    for (int side = 0; side < 2 && !stuck && inside != 15; side++) {
        struct patch half = box;
        (side ? half.low : half.high)[axis] = middle;
        enum room result = search_in(search, half, near, near_count, depth + 1);
        if (result == ROOM_FOUND) return result;
        if (result == ROOM_UNDECIDED) room = result;
    }
    arena_release(&env->scratch, mark);
    return room;
}

static enum room room_on(const struct table *table, struct move *move) {
    struct env *env = table->env;
    num diameter = num_twice(env, table->radius);
    if (num_lt(num_min(table->span[0], table->span[1]), diameter)) return ROOM_NONE;
    struct disc *discs = arena_array(&env->scratch, table->count + 1, sizeof *discs);
    size_t count = 0;
    for (const num *centre = table->centres; count < table->count; centre += 2)
        discs[count++] =
            (struct disc){{num_twice(env, centre[0]), num_twice(env, centre[1])}, num_twice(env, diameter)};
    if (!num_is(table->hole, 0))
        discs[count++] = (struct disc){{table->span[0], table->span[1]}, hole_reach(table)};
    struct patch box = {
        {table->radius, table->radius},
        {num_sub(env, table->span[0], table->radius), num_sub(env, table->span[1], table->radius)}};
    return search_in(&(struct search){table, move, 0}, box, discs, count, 0);
}

/* Coarse grids come first, so that the move found has few digits. */
enum room find_room(struct part part, struct move *move) {
    static const size_t finer[] = {0, 1, 3, 8};
    enum room room = ROOM_UNDECIDED;
    for (size_t i = 0; i < COUNT_OF(finer) && room == ROOM_UNDECIDED; i++) {
        struct table table = table_of(part, size_clamp(part.at[0].bits + finer[i]));
        room = room_on(&table, move);
    }
    return room;
}
