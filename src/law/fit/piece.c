/* Growing a piece. Its hull keeps, for each simple linear form, the range and the congruence that the form
 * has on all that was added so far: the seed, rays from it, and further points. An addition stays if the hull
 * still shuts out every point that is out. Of the hull's many atoms, the simplest that do so make the piece.
 */
#include "law/fit/piece.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FAILURES = 48, /* in one pass */
    MOST_ADDITIONS = 40,
    PARALLEL_COST = 14, /* what a piece may grow by in print, to take in a ray beside its own */
    SURE_SUPPORT = 12,
    NO_POINT = -1
};

static int32_t gcd(int32_t a, int32_t b) { return b ? gcd(b, a % b) : abs(a); }

static inline int32_t form_at(const struct linear_form *form, size_t rank, const int32_t *at) {
    int32_t sum = 0;
    for (size_t i = 0; i < rank; i++) sum += form->weights[i] * at[i];
    return sum;
}

static void add_forms(struct field *field, struct linear_form form, size_t axis, int room, int32_t factor) {
    if (axis == field->grid->rank) {
        if (factor == 1) PUSH(&field->grid->env->scratch, &field->forms, form);
        return;
    }
    for (int weight = factor ? -room : 0; weight <= room; weight++) {
        struct linear_form next = form;
        next.weights[axis] = (int8_t)weight;
        next.cost += weight ? 3 + abs(weight) + 2 * (abs(weight) > 1) : 0;
        add_forms(field, next, axis + 1, room - abs(weight), gcd(factor, weight));
    }
}

/* A counting sort. */
static struct point_list list_points(const struct grid *grid, int32_t wanted, bool in) {
    size_t totals = 1, rank = grid->rank;
    for (size_t i = 0; i < rank; i++) totals += (size_t)grid->sides[i];
    size_t *places = arena_array(&grid->env->scratch, totals + 1, sizeof *places);
    struct point_list list = {0};
    for (int placing = 0; placing <= 1; placing++) {
        for (size_t cell = 0; cell < grid->count; cell++) {
            if (grid->cells[cell] == ABSENT || (grid->cells[cell] == wanted) != in) continue;
            int32_t at[MOST_AXES], total = 0;
            grid_point(grid, cell, at);
            for (size_t i = 0; i < rank; i++) total += at[i];
            if (placing)
                memcpy(list.at + rank * places[total]++, at, rank * sizeof *at);
            else
                places[total + 1]++;
        }
        for (size_t total = 0; !placing && total < totals; total++)
            list.count = places[total + 1] += places[total];
        if (!placing) list.at = arena_array(&grid->env->scratch, list.count + 1, rank * sizeof *list.at);
        env_tick(grid->env, 4 * grid->count);
    }
    return list;
}

struct field field_new(const struct grid *grid, int32_t wanted) {
    static const int total_weights[2][MOST_AXES + 1] = {{0, 1, 9, 5, 4, 4, 3, 2, 2},
                                                        {0, 1, 20, 8, 6, 5, 4, 3, 3}};
    struct field field = {grid, wanted, .in = list_points(grid, wanted, true),
                          .out = list_points(grid, wanted, false)};
    add_forms(&field, (struct linear_form){0}, 0, total_weights[grid->steep][grid->rank], 0);
    field.covered = arena_array(&grid->env->scratch, grid->count, sizeof *field.covered);
    field.links = arena_array(&grid->env->scratch, field.out.count + 1, sizeof *field.links);
    return field;
}

/* The index of the first atom that fails, or the count. */
static inline size_t first_failure(const struct atom *atoms, size_t count, size_t rank, const int32_t *at) {
    for (size_t i = 0; i < count; i++) {
        int32_t excess = form_at(atoms[i].form, rank, at) - atoms[i].value;
        enum relation relation = atoms[i].relation;
        if (relation == IS_CONGRUENT ? excess % atoms[i].modulus
            : relation == IS_EQUAL   ? excess
            : relation == IS_UNEQUAL ? !excess
                                     : (relation == IS_AT_LEAST ? excess < 0 : excess > 0))
            return i;
    }
    return count;
}

bool piece_holds(const struct piece *piece, const int32_t *at) {
    return first_failure(piece->atoms, piece->count, piece->grid->rank, at) == piece->count;
}

/* Of one form on the hull. A step of 0 says that it is constant. */
struct spread {
    int32_t low, high, step;
};

struct growth {
    const struct field *field;
    const int32_t *seed;
    struct spread *hull, *tried;
    struct atom *atoms, *kept;
    uint32_t *heads; /* by atom: the first of the points that it is the simplest to shut out */
    struct piece piece;
    bool has_rays;
};

/* Of equally simple forms, those of the earlier axes come first. */
static int by_cost(const void *a, const void *b) {
    const struct atom *left = a, *right = b;
    if (left->cost != right->cost) return left->cost - right->cost;
    for (size_t i = 0; i < MOST_AXES; i++)
        if (!left->form->weights[i] != !right->form->weights[i]) return left->form->weights[i] ? -1 : 1;
    if (left->form != right->form) return left->form < right->form ? -1 : 1;
    return (int)left->relation - (int)right->relation;
}

static size_t list_atoms(const struct growth *growth) {
    const struct field *field = growth->field;
    struct atom *end = growth->atoms;
    for (size_t i = 0; i < field->forms.count; i++) {
        const struct linear_form *form = &field->forms.at[i];
        struct spread spread = growth->tried[i];
        int32_t value = form_at(form, field->grid->rank, growth->seed), step = spread.step;
        if (!step) *end++ = (struct atom){form, IS_EQUAL, value, 0, form->cost + 4};
        if (step > 1)
            *end++ =
                (struct atom){form, IS_CONGRUENT, (value % step + step) % step, step, 2 * form->cost + 3};
        if (step && spread.low > INT32_MIN)
            *end++ = (struct atom){form, IS_AT_LEAST, spread.low, 0, form->cost + 5};
        if (step && spread.high < INT32_MAX)
            *end++ = (struct atom){form, IS_AT_MOST, spread.high, 0, form->cost + 5};
    }
    qsort(growth->atoms, (size_t)(end - growth->atoms), sizeof *end, by_cost);
    return (size_t)(end - growth->atoms);
}

/* Makes the tried hull the piece, if it holds no point that is out and costs at most so much. From the most
 * intricate atom down, each is dropped if the others that are left do its work. */
static bool adopt_hull(struct growth *growth, int most_cost) {
    const struct field *field = growth->field;
    size_t count = list_atoms(growth), rank = field->grid->rank, kept = 0;
    int cost = 0;
    memset(growth->heads, NO_POINT, count * sizeof *growth->heads);
    for (uint32_t point = 0; point < field->out.count; point++) {
        size_t first = first_failure(growth->atoms, count, rank, field->out.at + rank * point);
        env_tick(field->grid->env, first + 1);
        if (first == count) return false;
        field->links[point] = growth->heads[first];
        growth->heads[first] = point;
    }
    while (count--) {
        uint32_t point = growth->heads[count];
        while (point != (uint32_t)NO_POINT &&
               first_failure(growth->kept, kept, rank, field->out.at + rank * point) < kept)
            point = field->links[point];
        if (point == (uint32_t)NO_POINT) continue;
        growth->kept[kept++] = growth->atoms[count];
        cost += growth->atoms[count].cost;
    }
    if (cost > most_cost) return false;
    growth->piece.count = kept;
    growth->piece.cost = cost;
    for (size_t i = 0; i < kept; i++) growth->piece.atoms[i] = growth->kept[kept - 1 - i];
    memcpy(growth->hull, growth->tried, field->forms.count * sizeof *growth->hull);
    return true;
}

/* Whether the ray from the seed through this point stays in for long enough to be believed. One with a long
 * step may only run beside a true ray, and one along a bounded number proves little. */
static bool is_ray(const struct growth *growth, const int32_t *through) {
    const struct grid *grid = growth->field->grid;
    int32_t at[MOST_AXES], support = 0, longest = 0;
    bool ends = false;
    for (size_t i = 0; i < grid->rank; i++) {
        at[i] = through[i];
        if (at[i] < growth->seed[i]) return false;
        ends |= grid->closed[i] && at[i] > growth->seed[i];
        if (at[i] - growth->seed[i] > longest) longest = at[i] - growth->seed[i];
    }
    for (size_t cell; longest && (cell = grid_cell(grid, at)) != SIZE_MAX;) {
        if (grid->cells[cell] != ABSENT && grid->cells[cell] != growth->field->wanted) return false;
        support += grid->cells[cell] != ABSENT;
        for (size_t i = 0; i < grid->rank; i++) at[i] += through[i] - growth->seed[i];
    }
    if (ends) return longest <= 3 && support >= 6;
    return support >= 2 && (2 * support > longest || support >= SURE_SUPPORT);
}

/* The lattice is settled first and the steep rays come last, since one that runs along an edge for as far as
 * the table goes would stand in for a shifted edge. */
enum pass { NEW_LATTICE, NEW_POINTS, NEW_RAYS };

/* Whether the tried hull is then of the kind that the pass looks for. */
static bool widen(struct growth *growth, const int32_t *to, enum pass pass) {
    const struct field *field = growth->field;
    bool finer = false, wider = false;
    for (size_t i = 0; i < field->forms.count; i++) {
        struct spread old = growth->hull[i], *spread = &growth->tried[i];
        int32_t value = form_at(&field->forms.at[i], field->grid->rank, to),
                change = value - form_at(&field->forms.at[i], field->grid->rank, growth->seed);
        if (pass != NEW_POINTS && change) value = change < 0 ? INT32_MIN : INT32_MAX;
        *spread = (struct spread){value < old.low ? value : old.low, value > old.high ? value : old.high,
                                  gcd(old.step, change)};
        if (pass == NEW_POINTS && !old.step && change) spread->step = 1; /* two points make no pattern */
        finer |= spread->step != old.step;
        wider |= spread->low != old.low || spread->high != old.high;
    }
    env_tick(field->grid->env, 4 * field->forms.count);
    return finer || (wider && pass != NEW_LATTICE);
}

static void run_pass(struct growth *growth, enum pass pass) {
    const struct field *field = growth->field;
    const struct grid *grid = field->grid;
    size_t failures = 0, additions = 0, looks = 0;
    for (size_t i = 0; i < field->in.count && failures < MOST_FAILURES && additions < MOST_ADDITIONS; i++) {
        const int32_t *at = field->in.at + i * grid->rank;
        bool held = piece_holds(&growth->piece, at);
        if (held && (pass != NEW_LATTICE || looks > MOST_FAILURES)) continue;
        if (pass == NEW_POINTS ? field->covered[grid_cell(grid, at)] : !is_ray(growth, at)) continue;
        looks++;
        if (!widen(growth, at, pass)) continue;
        int most_cost =
            pass == NEW_POINTS ? growth->piece.cost + (growth->has_rays ? PARALLEL_COST : 1) : INT32_MAX;
        bool added = adopt_hull(growth, most_cost);
        growth->has_rays |= added && pass != NEW_POINTS;
        additions += added;
        failures += !added;
    }
    env_tick(grid->env, 4 * field->in.count);
}

struct piece piece_grow(const struct field *field, const int32_t *seed) {
    struct arena *scratch = &field->grid->env->scratch;
    size_t forms = field->forms.count;
    struct growth growth = {
        field, seed, .piece = {field->grid, arena_array(scratch, 3 * forms, sizeof(struct atom)), 0, 0}};
    struct mark mark = arena_mark(scratch);
    growth.hull = arena_array(scratch, forms, sizeof *growth.hull);
    growth.tried = arena_array(scratch, forms, sizeof *growth.tried);
    growth.atoms = arena_array(scratch, 3 * forms, sizeof *growth.atoms);
    growth.kept = arena_array(scratch, 3 * forms, sizeof *growth.kept);
    growth.heads = arena_array(scratch, 3 * forms, sizeof *growth.heads);
    for (size_t i = 0; i < forms; i++)
        growth.tried[i].low = growth.tried[i].high = form_at(&field->forms.at[i], field->grid->rank, seed);
    adopt_hull(&growth, INT32_MAX);
    run_pass(&growth, NEW_LATTICE);
    run_pass(&growth, NEW_POINTS);
    if (growth.has_rays) run_pass(&growth, NEW_RAYS);
    arena_release(scratch, mark);
    return growth.piece;
}
