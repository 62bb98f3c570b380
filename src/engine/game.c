#include "engine/game.h"

struct part term_new(struct game *game, const num *at, size_t count) {
    return (struct part){game, count, arena_copy(&game->env->scratch, at, count * sizeof *at)};
}

struct move move_new(struct env *env, const num *at, size_t count) {
    return (struct move){count, arena_copy(&env->scratch, at, count * sizeof *at)};
}

bool move_begin(struct env *env, struct move *move, size_t count) {
    if (move->at) return false;
    *move = (struct move){count, nums_new(env, count)};
    return true;
}

bool take_next(struct env *env, struct move *move, num least, num most) {
    bool first = move_begin(env, move, 1);
    move->at[0] = first ? least : num_inc(env, move->at[0]);
    return num_le(move->at[0], most);
}

const char *take_complaint(struct env *env, num take, num heap, num least, num most) {
    if (num_is(heap, 0)) return _("there is nothing left to take there");
    if (num_lt(take, least)) return format(env, _("a move takes at least %s"), num_brief(env, least));
    if (num_lt(heap, take)) return format(env, _("there are only %s to take"), num_brief(env, heap));
    if (num_lt(most, take)) return format(env, _("this move may take at most %s"), num_brief(env, most));
    return NULL;
}

bool heap_take_next(struct part part, struct move *move) {
    move_begin(part.game->env, move, 2);
    for (; move->at[1].bits < part.count; move->at[1].bits++, move->at[0] = NUM(0))
        if (num_le(move->at[0] = num_inc(part.game->env, move->at[0]), part.at[move->at[1].bits]))
            return true;
    return false;
}

const char *heap_take(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    num *at = arena_copy(&env->scratch, part.at, part.count * sizeof *at), *heap = at + move.at[1].bits;
    const char *complaint = take_complaint(env, move.at[0], *heap, NUM(1), *heap);
    *heap = num_sub(env, *heap, move.at[0]);
    *left = (struct part){part.game, part.count, at};
    return complaint;
}

enum step only_move(struct env *env, struct move *move, bool exists, num amount) {
    if (!exists || !move_begin(env, move, 1)) return STEP_DONE;
    move->at[0] = amount;
    return STEP_FOUND;
}

const char *heap_label(const struct game *game, size_t heap) {
    /* TRANSLATORS: a noun and its number, as in "heap 3". */
    return format(game->env, _("%s %zu"), _(game_noun(game)), heap);
}

const char *site_text(struct part part, size_t heap, bool words) {
    return words ? heap_label(part.game, heap) : num_text(part.game->env, NUM(heap));
}

void site_write(struct text *text, const char *phrase, struct part part, struct site site, bool words) {
    if (!site.alone) text_format(text, words ? _(phrase) : phrase, site_text(part, site.first, words));
}

void take_write(struct text *text, struct part part, num take, size_t heap, bool words) {
    text_format(text, words ? _("take %s from %s") : "%s from %s", num_text(text->env, take),
                site_text(part, heap, words));
}

num take_read(struct scan *scan) {
    scan_word(scan, "take remove");
    return scan_number(scan);
}

void option_numbers_write(struct part option, bool brief, struct text *text) {
    if (!option.count) text_add(text, " none");
    for (size_t width; option.count; option = term_from(option, width)) {
        width = part_width(option);
        struct part numbers = part_numbers((struct part){option.game, width, option.at});
        if (!numbers.count) text_add(text, " empty");
        for (size_t i = 0; i < numbers.count; i++) {
            text_add(text, " ");
            text_add(text, (brief ? num_brief : num_text)(text->env, numbers.at[i]));
        }
        if (width < option.count) text_add(text, " |");
    }
}

void left_write(struct part part, struct part left, struct site site, bool words, struct text *text) {
    text_add(text, words ? _("go to") : "to");
    option_numbers_write(left, false, text);
    site_write(text, N_(" in %s"), part, site, words);
}

void option_write(struct part part, struct move move, struct site site, bool words, struct text *text) {
    left_write(part, part_after(part, move), site, words, text);
}

void move_write(struct part part, struct move move, struct site site, bool words, struct text *text) {
    if (is_sudden_win(part, move) && !part.game->type->notation.write_move) {
        text_add(text, words ? _("win") : "win");
        site_write(text, N_(" in %s"), part, site, words);
    } else if (part.game->type->notation.write_move)
        part.game->type->notation.write_move(part, move, site, words, text);
    else if (part.game->flags & GAME_TAKES)
        take_write(
            text, part, move.at[0],
            size_clamp(site.first + (part.count > 1 && part.game->flags & GAME_HEAPS ? move.at[1].bits : 0)),
            words);
    else
        option_write(part, move, site, words, text);
}

static struct move option_read(struct part part, struct scan *scan) {
    struct nums numbers = {0};
    scan_word(scan, "go");
    if (!scan_word(scan, "to")) scan_expected(scan, _("to, and the numbers that the move leaves"));
    while (!scan_word(scan, "none") && is_digit(scan_gap(scan)))
        PUSH(&scan->env->scratch, &numbers, scan_number(scan));
    for (struct move move = {0}; part.game->type->rules.next(part, &move); env_tick(scan->env, 64)) {
        struct part left = part_after(part, move);
        if (left.count == numbers.count && nums_compare(left.at, numbers.at, left.count) == 0) return move;
    }
    env_fail(scan->env, NIMBER_BAD_INPUT, _("the rules allow no such move"));
}

struct move take_move_read(struct part part, struct scan *scan, struct site site) {
    if (!site.named && part.count > 1 && part.game->flags & GAME_HEAPS)
        env_fail(scan->env, NIMBER_BAD_INPUT, _("say which %s, as in \"2 from 1\""), _(game_noun(part.game)));
    return MOVE(scan->env, take_read(scan), NUM(site.named ? site.named - site.first : 0));
}

struct move move_read(struct part part, struct scan *scan, struct site site) {
    if (part.game->type->rules.wins_at_once && scan_word(scan, "win")) return MOVE(scan->env, SUDDEN_WIN);
    if (part.game->type->notation.read_move) return part.game->type->notation.read_move(part, scan, site);
    return part.game->flags & GAME_TAKES ? take_move_read(part, scan, site) : option_read(part, scan);
}

struct part part_after(struct part part, struct move move) {
    struct part left;
    const char *complaint = part.game->type->rules.apply(part, move, &left);
    if (complaint) env_fail(part.game->env, NIMBER_BAD_INPUT, "%s", complaint);
    return left;
}

bool part_has_move(struct part part) {
    struct arena *scratch = &part.game->env->scratch;
    struct mark mark = arena_mark(scratch);
    struct move move = {0};
    bool found = part.game->type->rules.next(part, &move);
    arena_release(scratch, mark);
    return found;
}

uint64_t part_size(struct part part) {
    if (part.game->type->rules.size) return part.game->type->rules.size(part);
    uint64_t sum = 0;
    for (size_t i = 0; i < part.count; i++)
        if (__builtin_add_overflow(sum, num_clamp(part.at[i]), &sum)) return UINT64_MAX;
    return sum;
}

int part_compare(const void *a, const void *b) {
    const struct part *left = a, *right = b;
    if (left->game != right->game) return left->game->serial < right->game->serial ? -1 : 1;
    if (left->count != right->count) return left->count < right->count ? -1 : 1;
    return nums_compare(left->at, right->at, left->count);
}

bool move_leaves(struct part part, struct move move, struct part left) {
    struct part result;
    if (part.game->type->rules.apply(part, move, &result) || part_width(result) != result.count) return false;
    result = part_canonical(result);
    left = part_canonical(left);
    return part_compare(&result, &left) == 0;
}

void binary_groups(struct part part, size_t heap, bool misere IGNORED, struct nums *groups) {
    for (size_t bit = num_bit_length(part.at[heap]); bit--;)
        if (num_bit(part.at[heap], bit)) PUSH(&part.game->env->scratch, groups, NUM((uint64_t)1 << bit));
}

void equal_groups(struct env *env, num heap, num each, struct nums *groups) {
    for (; !num_is(heap, 0); heap = num_sub(env, heap, num_min(heap, each)))
        PUSH(&env->scratch, groups, num_min(heap, each));
}
