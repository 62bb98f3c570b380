/* The moves of a heap_rule, at any size. */
#include "sequence/heap_game.h"

enum { TAKE, PIECE };

static const struct heap_rule *rule_of(struct part part) { return part.game->type->family; }

num heap_splits(struct part part, num rest) {
    return num_half(part.game->env,
                    rule_of(part)->unequal && !num_is(rest, 0) ? num_dec(part.game->env, rest) : rest);
}

static bool may_leave(struct part part, unsigned leaves, num rest, num piece) {
    if (num_is(piece, 0)) return leaves & (num_is(rest, 0) ? LEAVE_NOTHING : LEAVE_ONE);
    return leaves & LEAVE_TWO && num_le(piece, heap_splits(part, rest));
}

bool heap_next(struct part part, struct move *move) {
    struct env *env = part.game->env;
    bool first = move_begin(env, move, 2);
    num *at = move->at;
    if (!first) at[PIECE] = num_inc(env, at[PIECE]);
    for (unsigned leaves;
         (leaves = rule_of(part)->allowed(part.game, &at[TAKE])) && num_le(at[TAKE], part.at[0]);) {
        num rest = num_sub(env, part.at[0], at[TAKE]);
        if (num_is(at[PIECE], 0) && !may_leave(part, leaves, rest, NUM(0))) at[PIECE] = NUM(1);
        if (may_leave(part, leaves, rest, at[PIECE])) return true;
        at[TAKE] = num_inc(env, at[TAKE]);
        at[PIECE] = NUM(0);
    }
    return false;
}

const char *heap_apply(struct part part, struct move move, struct part *left) {
    static const char *const leavings[] = {"",
                                           "nothing",
                                           "one heap",
                                           "nothing or one heap",
                                           "two heaps",
                                           "nothing or two heaps",
                                           "one or two heaps",
                                           "at most two heaps"};
    struct env *env = part.game->env;
    num take = move.at[TAKE], allowed = take;
    const char *complaint = take_complaint(env, take, part.at[0], NUM(0), part.at[0]);
    if (complaint) return complaint;
    unsigned leaves = rule_of(part)->allowed(part.game, &allowed);
    if (!leaves || !num_eq(allowed, take))
        return format(env, "the rules allow no take of %s", num_brief(env, take));
    num rest = num_sub(env, part.at[0], take), piece = move.at[PIECE];
    if (num_lt(rest, piece)) return "that splits off more than is left";
    piece = num_min(piece, num_sub(env, rest, piece));
    if (!may_leave(part, leaves, rest, piece))
        return format(env,
                      rule_of(part)->unequal ? "a take of %s must leave %s, of different sizes"
                                             : "a take of %s must leave %s",
                      num_brief(env, take), leavings[leaves]);
    *left = num_is(piece, 0) ? TERM(part.game, rest) : TERM(part.game, piece, num_sub(env, rest, piece));
    return NULL;
}

bool heap_reach(struct part part, const struct part *left, size_t count, struct move *move) {
    struct env *env = part.game->env;
    num a = left[0].at[0], b = count == 2 ? left[1].at[0] : NUM(0);
    struct part result;
    *move = MOVE(env, num_sub(env, part.at[0], num_add(env, a, b)), num_min(a, b));
    return num_le(NUM(0), move->at[TAKE]) && !part.game->type->rules.apply(part, *move, &result);
}

struct move heap_read_move(struct part part, struct scan *scan, struct site site) {
    (void)part, (void)site;
    num take = NUM(0);
    if (!scan_word(scan, "split")) {
        take = take_read(scan);
        scan_char(scan, ',');
        scan_word(scan, "and");
        if (!scan_word(scan, "split")) return MOVE(scan->env, take, NUM(0));
    }
    scan_word(scan, "off");
    return MOVE(scan->env, take, scan_number(scan));
}

void heap_write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    bool taking = !num_is(move.at[TAKE], 0);
    if (taking) take_write(text, part, move.at[TAKE], site.first, words);
    if (num_is(move.at[PIECE], 0)) return;
    if (taking) text_add(text, words ? " and " : " ");
    text_add(text, words ? "split off " : "split ");
    text_num(text, move.at[PIECE]);
    if (!taking) site_write(text, " from ", part, site.first, words);
}
