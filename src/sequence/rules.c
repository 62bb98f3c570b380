/* The moves of a heap_rule, at any size. */
#include "sequence/heap_game.h"

enum { TAKE, PIECE, MIDDLE };

static const struct heap_rule *rule_of(struct part part) { return part.game->type->family; }

num heap_splits(struct part part, num rest) {
    return num_half(part.game->env,
                    rule_of(part)->unequal && !num_is(rest, 0) ? num_dec(part.game->env, rest) : rest);
}

bool heap_largest_take(const struct game *game, num *take) {
    const struct heap_rule *rule = game->type->family;
    return rule->largest && rule->largest(game, take);
}

static size_t move_size(struct part part) { return part.game->flags & GAME_THREES ? 3 : 2; }

static bool may_leave(struct part part, unsigned leaves, num rest, struct move move) {
    switch (move_pieces(move)) {
    case 1: return leaves & (num_is(rest, 0) ? LEAVE_NOTHING : LEAVE_ONE);
    case 2: return leaves & LEAVE_TWO && num_le(move.at[PIECE], heap_splits(part, rest));
    default:
        return leaves & LEAVE_THREE &&
               num_le(num_add(part.game->env, move.at[PIECE], num_twice(part.game->env, move.at[MIDDLE])),
                      rest);
    }
}

/* Moves a cut that may be past its end on to the next that the take allows. */
static bool settle_cut(struct part part, unsigned leaves, num rest, struct move move) {
    num *at = move.at;
    if (num_is(at[PIECE], 0) && !may_leave(part, leaves, rest, move)) at[PIECE] = NUM(1);
    if (may_leave(part, leaves, rest, move)) return true;
    if (!(leaves & LEAVE_THREE)) return false;
    at[PIECE] = at[MIDDLE] = move_pieces(move) == 3 ? num_inc(part.game->env, at[PIECE]) : NUM(1);
    return may_leave(part, leaves, rest, move);
}

bool heap_next(struct part part, struct move *move) {
    struct env *env = part.game->env;
    bool first = move_begin(env, move, move_size(part));
    num *at = move->at, *last = &at[move_pieces(*move) == 3 ? MIDDLE : PIECE];
    if (!first) *last = num_inc(env, *last);
    for (unsigned leaves;
         (leaves = rule_of(part)->allowed(part.game, &at[TAKE])) && num_le(at[TAKE], part.at[0]);) {
        if (settle_cut(part, leaves, num_sub(env, part.at[0], at[TAKE]), *move)) return true;
        at[TAKE] = num_inc(env, at[TAKE]);
        at[PIECE] = at[move->count - 1] = NUM(0);
    }
    return false;
}

struct move heap_move_to(struct part part, const num *pieces, size_t count) {
    struct env *env = part.game->env;
    struct move move = {3, nums_new(env, 3)};
    num *sorted = nums_keep(&env->scratch, pieces, count);
    nums_sort(env, sorted, count, 1);
    move.at[TAKE] = part.at[0];
    for (size_t i = 0, slot = PIECE; i < count; i++) {
        move.at[TAKE] = num_sub(env, move.at[TAKE], sorted[i]);
        if (i + 1 < count && !num_is(sorted[i], 0)) move.at[slot++] = sorted[i];
    }
    if (move_pieces(move) < 3) move.count = move_size(part);
    return move;
}

static const char *leavings(struct env *env, unsigned leaves) {
    static const char *const few[] = {"",
                                      N_("nothing"),
                                      N_("one heap"),
                                      N_("nothing or one heap"),
                                      N_("two heaps"),
                                      N_("nothing or two heaps"),
                                      N_("one or two heaps"),
                                      N_("at most two heaps")};
    return leaves == LEAVE_THREE  ? _("three heaps")
           : leaves & LEAVE_THREE ? format(env, _("%s, or three heaps"), _(few[leaves % LEAVE_THREE]))
                                  : _(few[leaves]);
}

/* A typed move may name any of the pieces. */
const char *heap_apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    num take = move.at[TAKE], allowed = take, middle = move.count > 2 ? move.at[MIDDLE] : NUM(0);
    const char *complaint = take_complaint(env, take, part.at[0], NUM(0), part.at[0]);
    if (complaint) return complaint;
    unsigned leaves = rule_of(part)->allowed(part.game, &allowed);
    if (!leaves || !num_eq(allowed, take))
        return format(env, _("the rules allow no take of %s"), num_brief(env, take));
    num rest = num_sub(env, part.at[0], take), cut = num_add(env, move.at[PIECE], middle);
    if (num_lt(rest, cut)) return _("that splits off more than is left");
    num last = num_sub(env, rest, cut);
    if (num_lt(last, num_max(move.at[PIECE], middle)) ||
        (!num_is(middle, 0) && (num_lt(middle, move.at[PIECE]) || num_is(move.at[PIECE], 0))))
        return heap_apply(part, heap_move_to(part, (num[]){move.at[PIECE], middle, last}, 3), left);
    if (!may_leave(part, leaves, rest, move))
        return format(env,
                      rule_of(part)->unequal ? _("a take of %s must leave %s, of different sizes")
                                             : _("a take of %s must leave %s"),
                      num_brief(env, take), leavings(env, leaves));
    *left = move_pieces(move) == 1   ? TERM(part.game, last)
            : move_pieces(move) == 2 ? TERM(part.game, move.at[PIECE], last)
                                     : TERM(part.game, move.at[PIECE], middle, last);
    return NULL;
}

bool heap_reach(struct part part, const struct part *left, size_t count, struct move *move) {
    struct part result;
    *move = heap_move_to(part, (num[]){left[0].at[0], count == 2 ? left[1].at[0] : NUM(0)}, 2);
    return num_le(NUM(0), move->at[TAKE]) && !part.game->type->rules.apply(part, *move, &result);
}

struct move heap_read_move(struct part part, struct scan *scan, struct site site) {
    (void)site;
    num take = NUM(0);
    if (!scan_word(scan, "split")) {
        take = take_read(scan);
        scan_char(scan, ',');
        scan_word(scan, "and");
        if (!scan_word(scan, "split"))
            return move_new(scan->env, (num[]){take, NUM(0), NUM(0)}, move_size(part));
    }
    scan_word(scan, "off");
    num piece = scan_number(scan);
    if (!(part.game->flags & GAME_THREES)) return MOVE(scan->env, take, piece);
    bool again = scan_char(scan, ',');
    again = scan_word(scan, "and") || again || is_digit(*skip_spaces(scan->at));
    return MOVE(scan->env, take, piece, again ? scan_number(scan) : NUM(0));
}

void heap_write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    bool taking = !num_is(move.at[TAKE], 0);
    if (taking) take_write(text, part, move.at[TAKE], site.first, words);
    if (num_is(move.at[PIECE], 0)) return;
    const char *pieces = num_text(text->env, move.at[PIECE]);
    if (move_pieces(move) == 3)
        pieces = format(text->env, words ? _("%s and %s") : "%s and %s", pieces,
                        num_text(text->env, move.at[MIDDLE]));
    if (taking)
        text_format(text, words ? _(" and split off %s") : " split %s", pieces);
    else
        text_format(text, words ? _("split off %s from %s") : "split %s from %s", pieces,
                    site_text(part, site.first, words));
}
