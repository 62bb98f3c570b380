/* Plates: lay a disc of radius R on a table, overlapping no other disc, nor the hole in its middle.
 *
 * A plate overlaps its own image under a half turn exactly when its centre is within R of the middle. So a
 * symmetric table on which no plate fits there is balanced, and loses to mirroring; a table wins if one
 * plate balances it. The moves are a continuum: they are never listed or searched. */
#include "games/plates/plates.h"

#include <string.h>

#include "board/figure.h"

static const char unlistable[] = N_("the places for a plate may be a continuum, so they are never listed");

static const char *open_game(struct game *game) {
    return num_is(game->param[0], 0) ? _("the radius of a plate must be above 0") : NULL;
}

static bool next(struct part part, struct move *move) {
    struct env *env = part.game->env;
    if (move->at) env_fail(env, NIMBER_NO_THEORY, "%s", unlistable);
    enum room room = find_room(part, move);
    if (room == ROOM_UNDECIDED)
        env_fail(env, NIMBER_NO_THEORY,
                 _("no place was found for a plate, but it is not proved that none fits"));
    return room == ROOM_FOUND;
}

static struct decimal coordinate(struct move move, size_t axis) {
    return (struct decimal){move.at[2 * axis], num_size(move.at[2 * axis + 1])};
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    struct table table = table_of(part, num_size(num_max(move.at[1], move.at[3])));
    num centre[2] = {decimal_scale(env, coordinate(move, 0), table.places),
                     decimal_scale(env, coordinate(move, 1), table.places)};
    const char *complaint = table_complaint(&table, table.count, centre);
    if (complaint) return format(env, _("that plate %s"), complaint);
    num *at = nums_new(env, part.count + 2);
    at[0] = NUM(table.places);
    memcpy(at + 1, table.span, sizeof table.span);
    memcpy(at + 3, table.centres, 2 * table.count * sizeof *at);
    memcpy(at + part.count, centre, sizeof centre);
    *left = (struct part){part.game, part.count + 2, at};
    return NULL;
}

/* This sorts the table's centres. */
static struct figure figure_of(const struct table *table) {
    return figure_new(table->env, table->span, table->centres, table->count);
}

/* The plates without an image, and the places of their images. */
static struct figure asymmetry(const struct table *table) {
    struct figure plates = figure_of(table);
    return figure_xor(table->env, plates, figure_turn(table->env, plates, HALF_TURN));
}

/* The hole keeps plates from the middle. So does a plate q within R sqrt 3 of it, together with its image:
 * a point p within R is within 2R of one of them, as the smaller of |p - q|^2 and |p + q|^2 is at most
 * |p|^2 + |q|^2. */
static bool balanced(struct part part) {
    struct table table = table_of(part, 0);
    num near = num_mul(table.env, NUM(12), num_square(table.env, table.radius));
    bool guarded = !num_is(table.hole, 0);
    for (size_t i = 0; i < table.count && !guarded; i++)
        guarded = num_le(table_offset(&table, table.centres + 2 * i), near);
    return guarded && !asymmetry(&table).count;
}

static bool balances(struct part part, const struct table *table, const num centre[2], struct move *move) {
    struct part left = part;
    *move = table_move(table, centre);
    return !apply(part, *move, &left) && balanced(left);
}

static bool balancing_move(struct part part, struct move *move) {
    struct table table = table_of(part, size_clamp(part.at[0].bits + 1));
    struct figure odd = asymmetry(&table);
    if (!odd.count)
        return balances(part, &table,
                        (num[]){num_half(table.env, table.span[0]), num_half(table.env, table.span[1])},
                        move);
    return odd.count == 2 &&
           (balances(part, &table, odd.at, move) || balances(part, &table, odd.at + 2, move));
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    struct move move;
    if (balanced(part)) return outcome(false, NIMBER_BY_SYMMETRY);
    if (balancing_move(part, &move)) return outcome(true, NIMBER_BY_SYMMETRY);
    return find_room(part, &move) == ROOM_NONE ? outcome(false, NIMBER_BY_THEOREM) : nothing_known();
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    return num_is(goal.value, 0) && balancing_move(part, move);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    (void)goal;
    if (find_room(part, move) != ROOM_NONE) env_fail(part.game->env, NIMBER_NO_THEORY, "%s", unlistable);
    return STEP_DONE;
}

static uint64_t endless_effort(struct part part) {
    (void)part;
    return EFFORT_TOO_MUCH;
}

static struct part canonical(struct part part) {
    struct table table = table_of(part, 0);
    num *key = figure_key(table.env, figure_of(&table), 1);
    key[0] = part.at[0];
    return (struct part){part.game, part.count, key};
}

static bool reach(struct part part, const struct part *left, size_t count, struct move *move) {
    struct table table = table_of(part, num_size(left->at[0])), copy = table_of(*left, table.places);
    struct figure plates = figure_of(&table), wanted = figure_of(&copy);
    for (unsigned symmetry = 0; count == 1 && symmetry < SYMMETRIES; symmetry++) {
        struct figure extra = figure_xor(table.env, plates, figure_turn(table.env, wanted, symmetry));
        if (extra.count != 1) continue;
        *move = table_move(&table, extra.at);
        if (move_leaves(part, *move, *left)) return true;
    }
    return false;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    (void)part, (void)site;
    while (scan_word(scan, "lay place a plate at")) continue;
    scan_char(scan, '(');
    struct decimal x = scan_decimal(scan);
    if (!scan_char(scan, ',')) scan_expected(scan, _("a comma, as in the centre 2.5,3"));
    struct decimal y = scan_decimal(scan);
    return MOVE(scan->env, x.digits, NUM(x.places), y.digits, NUM(y.places));
}

static struct part read_table(struct game *game, struct scan *scan) {
    struct env *env = scan->env;
    if (!is_digit(*scan->at)) scan_expected(scan, _("a table such as 30x20"));
    struct decimal width = scan_decimal(scan);
    if (!scan_char(scan, 'x') && !scan_char(scan, 'X')) scan_expected(scan, _("an x, as in the table 30x20"));
    struct decimal height = scan_decimal(scan);
    size_t places = num_size(
        num_max(num_max(game->param[1], game->param[3]), num_max(NUM(width.places), NUM(height.places))));
    struct part part =
        TERM(game, NUM(places), decimal_scale(env, width, places), decimal_scale(env, height, places));
    struct {
        struct laid {
            struct move move;
            const char *text;
        } * at;
        size_t count, room;
    } plates = {0};
    while (is_digit(scan_gap(scan))) {
        const char *at = scan->at;
        struct laid plate = {read_move(part, scan, (struct site){0}), at};
        places = num_size(num_max(NUM(places), num_max(plate.move.at[1], plate.move.at[3])));
        PUSH(&env->scratch, &plates, plate);
    }
    struct table table = table_of(part, places);
    num *at = nums_new(env, 3 + 2 * plates.count);
    at[0] = NUM(places);
    memcpy(at + 1, table.span, sizeof table.span);
    table.centres = at + 3;
    for (size_t i = 0; i < plates.count; i++) {
        for (size_t axis = 0; axis < 2; axis++)
            table.centres[2 * i + axis] = decimal_scale(env, coordinate(plates.at[i].move, axis), places);
        const char *complaint = table_complaint(&table, i, table.centres + 2 * i);
        if (complaint) scan_fail(scan, plates.at[i].text, _("plate %zu %s"), i + 1, complaint);
    }
    return (struct part){game, 3 + 2 * plates.count, at};
}

static const char *length_text(struct part part, size_t index) {
    return decimal_text(part.game->env, (struct decimal){part.at[index], num_size(part.at[0])});
}

static void write_table(struct part term, struct text *text) {
    for (size_t i = 1; i < term.count; i += 2)
        text_format(text, i == 1 ? " %sx%s" : " %s,%s", length_text(term, i), length_text(term, i + 1));
}

static const char *centre_text(struct env *env, struct move move) {
    return format(env, "%s,%s", decimal_text(env, coordinate(move, 0)),
                  decimal_text(env, coordinate(move, 1)));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("lay a plate at %s") : "%s", centre_text(text->env, move));
    site_write(text, N_(" on %s"), part, site, words);
}

static void view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    for (size_t i = 0; i < 2; i++) {
        view->size[i] = length_text(term, 1 + i);
        view->size[2 + i] = decimal_text(env, coordinate((struct move){4, (num *)term.game->param}, i));
    }
    view->width = 2;
    for (size_t i = 3; i < term.count; i++) PUSH(&env->scratch, &view->items, length_text(term, i));
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    struct table table = table_of(part, 0);
    struct move move;
    if (find_room(part, &move) == ROOM_NONE) {
        text_add(explanation.text, _("No plate fits, so the table loses: its value is 0.\n"));
        return;
    }
    text_format(explanation.text, _("A half turn maps the point (x, y) to (%s - x, %s - y).\n"),
                text_abridge(env, length_text(part, 1)), text_abridge(env, length_text(part, 2)));
    bool loses = balanced(part);
    if (!loses && !balancing_move(part, &move)) return;
    if (!loses)
        text_format(explanation.text,
                    asymmetry(&table).count
                        ? _("Lay a plate at %s, the mirror image of the one plate that lacks it.\n")
                        : _("Lay a plate at %s, the centre.\n"),
                    text_abridge(env, centre_text(env, move)));
    text_add(
        explanation.text,
        _("On a symmetric table whose middle is blocked, each plate can be answered by its mirror image.\n"));
    text_add(explanation.text,
             loses ? _("This table is one, so it loses: its value is 0.\n") : _("So the table wins.\n"));
}

const struct game_type plates_game = {
    .name = "plates",
    .aliases = "放盘子",
    .title = N_("Plates on a table"),
    FORM("plates:$1 $2x$3", FIELD_OF(N_("Radius of a plate"), "2"), FIELD_OF(N_("Width"), "30"),
         FIELD_OF(N_("Height"), "20")),
    .why = WHY_MIRROR,
    .usage = "plates:R[,hole=H] WxH [X,Y...]",
    .summary =
        N_("Lay a disc of radius R on the table, overlapping no other disc, nor the round hole of radius "
           "H at its centre. Touching is allowed. X,Y are exact decimals from a corner."),
    .example = "plates:2 30x20",
    .move_example = "2.5,3",
    .reason = N_(
        "mirroring wins once the table is symmetric and its middle is blocked, unless nothing fits at all"),
    .noun = N_("table"),
    .shape = "table",
    PARAMS({.name = "r", .kind = PARAM_DECIMAL},
           {.name = "hole", .kind = PARAM_DECIMAL, .optional = true, .by_name = true}),
    .rules.open = open_game,
    .flags = GAME_UNLISTABLE,
    .rules.next = next,
    .rules.apply = apply,
    .notation.read = read_table,
    .notation.write = write_table,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .notation.view = view,
    .theory.value = grundy,
    .theory.effort = endless_effort,
    .theory.limit_status = NIMBER_NO_THEORY,
    .theory.limit_message = N_(
        "symmetry does not settle this, and the places for a plate are a continuum that cannot be searched"),
    .theory.next_to = next_to,
    .theory.pick = pick,
    .theory.reach = reach,
    .theory.canonical = canonical,
    .rules.size = endless_effort,
    .theory.explain = explain,
};
