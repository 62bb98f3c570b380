#include "games/wythoff/moves.h"

static size_t move_size(struct part part) { return 2 + part.game->param_count; }

static num second_take(struct move move) { return move.at[move.count > 2 ? 2 : 0]; }

/* Under R, each take from the first heap goes with a range of takes from the second. */
static bool next_in_both(struct part part, struct move *move) {
    struct env *env = part.game->env;
    if (move->count == 2) return take_next(env, move, NUM(1), smaller(part));
    num *at = move->at, slack = slack_of(part.game);
    at[2] = num_inc(env, at[2]);
    if (!num_is(at[0], 0) && num_le(at[2], part.at[1]) && num_lt(at[2], num_add(env, at[0], slack)))
        return true;
    at[0] = num_inc(env, at[0]);
    at[2] = num_max(NUM(1), num_inc(env, num_sub(env, at[0], slack)));
    return num_le(at[0], part.at[0]) && num_le(at[2], part.at[1]);
}

bool wythoff_next(struct part part, struct move *move) {
    move_begin(part.game->env, move, move_size(part));
    for (; move->at[1].bits < BOTH; move->at[1].bits++, move->at[0] = NUM(0))
        if (take_next(part.game->env, move, NUM(1), part.at[move->at[1].bits])) return true;
    return next_in_both(part, move);
}

const char *wythoff_apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    bool both = num_is(move.at[1], BOTH);
    num takes[2] = {move.at[0], both ? second_take(move) : move.at[0]};
    for (uint64_t heap = FIRST; heap <= SECOND; heap++) {
        num most = both && !part.game->param_count ? smaller(part) : part.at[heap];
        bool kept = num_is(move.at[1], !heap);
        const char *complaint = kept ? NULL : take_complaint(env, takes[heap], most, NUM(1), most);
        if (complaint) return complaint;
        if (kept) takes[heap] = NUM(0);
    }
    if (both && num_le(slack_of(part.game), num_distance(env, takes[0], takes[1])))
        return format(env, _("the two takes must differ by less than %s"),
                      num_brief(env, slack_of(part.game)));
    *left = TERM(part.game, num_sub(env, part.at[0], takes[0]), num_sub(env, part.at[1], takes[1]));
    return NULL;
}

struct part wythoff_canonical(struct part part) {
    return TERM(part.game, smaller(part), larger(part));
}

static bool move_to(struct part part, num a, num b, struct move *move) {
    struct env *env = part.game->env;
    if (num_lt(part.at[0], a) || num_lt(part.at[1], b)) return false;
    num first = num_sub(env, part.at[0], a), second = num_sub(env, part.at[1], b);
    uint64_t from = num_is(first, 0) ? SECOND : num_is(second, 0) ? FIRST : BOTH;
    *move = move_new(env, (num[]){from == SECOND ? second : first, NUM(from), from == BOTH ? second : NUM(0)},
                     move_size(part));
    return from == BOTH ? num_lt(num_distance(env, first, second), slack_of(part.game))
                        : !num_is(move->at[0], 0);
}

static bool comes_before(struct move a, struct move b) {
    return num_eq(a.at[1], b.at[1]) ? nums_compare(a.at, b.at, a.count) < 0 : num_lt(a.at[1], b.at[1]);
}

enum step next_to_cell(struct part part, struct nums cells, struct move *move) {
    struct move best = {0}, tried;
    for (size_t i = 0; i < cells.count; i++)
        if (move_to(part, cells.at[i], cells.at[i ^ 1], &tried) &&
            (!move->at || comes_before(*move, tried)) && (!best.at || comes_before(tried, best)))
            best = tried;
    if (best.at) *move = best;
    return best.at ? STEP_FOUND : STEP_DONE;
}

bool wythoff_reach(struct part part, const struct part *left, size_t count, struct move *move) {
    *move = (struct move){0};
    return count == 1 && left->game == part.game &&
           next_to_cell(part, (struct nums){(num *)left->at, 2, 0}, move) == STEP_FOUND;
}

struct move wythoff_read_move(struct part part, struct scan *scan, struct site site) {
    num at[3] = {take_read(scan), NUM(BOTH)};
    bool before_site = !site.named || skip_spaces(scan->at) < site.named_at;
    at[2] = before_site && scan_word(scan, "and") ? scan_number(scan) : at[0];
    if (!part.game->param_count && !num_eq(at[0], at[2]))
        env_fail(scan->env, NIMBER_BAD_INPUT, _("the takes from both heaps must be the same"));
    scan_word(scan, "from");
    if (scan_word(scan, "both")) {
        scan_word(scan, "heaps");
    } else if (!site.named) {
        env_fail(scan->env, NIMBER_BAD_INPUT, _("say where from, as in \"2 from 1\" or \"2 from both\""));
    } else if (!scan_word(scan, "and")) {
        if (!num_eq(at[0], at[2])) scan_expected(scan, _("the word and, and the other heap"));
        at[1] = NUM(site.named - site.first);
    } else if (!num_is(scan_number(scan), 2 * site.first + 1 - site.named)) {
        env_fail(scan->env, NIMBER_BAD_INPUT, _("the two heaps of this game are %zu and %zu"), site.first,
                 site.first + 1);
    } else if (site.named > site.first) {
        return move_new(scan->env, (num[]){at[2], at[1], at[0]}, move_size(part));
    }
    return move_new(scan->env, at, move_size(part));
}

void wythoff_write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    if (!num_is(move.at[1], BOTH)) {
        take_write(text, part, move.at[0], size_clamp(site.first + move.at[1].bits), words);
        return;
    }
    const char *first = num_text(text->env, move.at[0]), *second = num_text(text->env, second_take(move));
    if (num_eq(move.at[0], second_take(move)))
        text_format(text, words ? _("take %s from heaps %zu and %zu") : "%s from %zu and %zu", first,
                    site.first, site.first + 1);
    else
        text_format(text, words ? _("take %s and %s from heaps %zu and %zu") : "%s and %s from %zu and %zu",
                    first, second, site.first, site.first + 1);
}
