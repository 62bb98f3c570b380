/* States that are lists of any length. */
#include <string.h>

#include "engine/params.h"
#include "engine/position.h"
#include "state/state.h"
#include "text/cells.h"

enum {
    LONGEST_SEARCHED = 4096,
    MOST_NUMBERS = 1 << 27,
    SHORT_LIST = 32,
    FEW_SHIFTS = 1024,
    CODE_BITS = 58,
    MOST_SHORT_LISTS = 1 << 22
};

struct part list_part(struct part numbers) {
    num *at = nums_new(numbers.game->env, numbers.count + 1);
    at[0] = NUM(numbers.count);
    if (numbers.count) memcpy(at + 1, numbers.at, numbers.count * sizeof *at);
    return (struct part){numbers.game, numbers.count + 1, at};
}

void bag_sort(struct env *env, num *at, size_t count) {
    size_t shifts = 0;
    for (size_t i = 1; i < count && shifts <= FEW_SHIFTS + 4 * count; i++) {
        num item = at[i];
        size_t place = i;
        for (; place && num_lt(item, at[place - 1]); place--, shifts++) at[place] = at[place - 1];
        at[place] = item;
    }
    if (shifts > FEW_SHIFTS + 4 * count) nums_sort(env, at, count, 1);
    env_tick(env, count);
}

static uint32_t add_list(struct state_cache *cache, struct part list) {
    if (list.count > LONGEST_SEARCHED + 1)
        env_fail(list.game->env, NIMBER_TOO_LARGE,
                 _("a list of more than 4,096 numbers is too long to search"));
    if (cache->numbers > MOST_NUMBERS)
        env_fail(list.game->env, NIMBER_TOO_LARGE,
                 _("search has met lists of 2^27 numbers in all, which is the limit"));
    size_t known = cache->numbered.count;
    uint32_t number = index_add(&cache->numbered, (struct key){list.at, list.count});
    if (number == known) cache->numbers += list.count + SHORT_LIST / 4;
    return number;
}

/* The length, and the numbers in equal shares of the other bits; 0 if they do not fit. */
static uint64_t short_code(struct part list) {
    if (list.count > SHORT_LIST || list.count < 2) return 0;
    unsigned bits = CODE_BITS / (unsigned)(list.count - 1);
    uint64_t code = 0, all = 0;
    for (size_t i = 1; i < list.count; i++) {
        code = code << bits | list.at[i].bits;
        all |= list.at[i].bits;
    }
    return all >> bits ? 0 : code << (64 - CODE_BITS) | list.count;
}

/* A short list is mostly found in one step, where the index takes three. */
static uint32_t number_in(struct state_cache *cache, struct part list) {
    uint64_t code = short_code(list);
    if (!code) return add_list(cache, list);
    if (2 * cache->numbered.count >= cache->short_mask && cache->short_mask < MOST_SHORT_LISTS) {
        size_t size = 2 * (cache->short_mask + 1) * sizeof *cache->short_lists;
        cache->short_lists = memset(env_resize(list.game->env, cache->short_lists, size), 0, size);
        cache->short_mask = 2 * cache->short_mask + 1;
    }
    struct short_list *slot = &cache->short_lists[code * 0x9E3779B97F4A7C15 >> 40 & cache->short_mask];
    if (slot->code != code) *slot = (struct short_list){code, add_list(cache, list)};
    return slot->number;
}

num list_number(struct part list) { return NUM(number_in(state_cache_of(list.game), list)); }

struct part numbered_list(struct game *game, num number) {
    struct key key = state_cache_of(game)->numbered.keys[number.bits];
    return (struct part){game, key.count, key.at};
}

struct numbering {
    struct sink sink;
    struct game *game;
    struct sink *next;
    struct state_cache *cache;
};

static bool number_option(struct sink *sink, const num *at, size_t count) {
    struct numbering *numbering = (struct numbering *)sink;
    struct env *env = numbering->game->env;
    struct part option = {numbering->game, count, at};
    if (count && part_width(option) == count) {
        numbering->next->work += sink->work + count;
        sink->work = 0;
        return numbering->next->option(numbering->next, &NUM(number_in(numbering->cache, option)), 1);
    }
    num *numbers = arena_alloc(&env->scratch, count * sizeof *numbers);
    size_t parts = 0;
    FOR_EACH_PART (place, ((struct position){&option, 1})) numbers[parts++] = list_number(place.part);
    sink_spend(env, numbering->next, size_clamp(sink->work + count));
    sink->work = 0;
    return numbering->next->option(numbering->next, numbers, parts);
}

void list_numbered_options(struct part list, struct sink *sink) {
    struct numbering numbering = {
        {number_option, .work_limit = sink->work_limit}, list.game, sink, state_cache_of(list.game)};
    ((const struct lister *)list.game->type->family)->list(list, &numbering.sink);
}

/* Each list is a term of its own. */
static void write(struct part term, struct text *text) {
    FOR_EACH_PART (place, ((struct position){&term, 1})) {
        if (place.offset) text_add(text, " + ");
        if (place.offset) game_write(term.game, text);
        option_numbers_write(place.part, false, text);
    }
}

static void view(struct part term, struct view *view) {
    view->items.count = 0;
    FOR_EACH_PART (place, ((struct position){&term, 1})) {
        struct text text = text_new(term.game->env);
        option_numbers_write(place.part, false, &text);
        PUSH(&text.env->scratch, &view->items, text.at + 1);
    }
}

static struct part read_list(struct part part, struct scan *scan) {
    struct nums numbers = {0};
    for (bool more = !scan_word(scan, "empty"); more;
         more = is_digit(*(scan->at += strspn(scan->at, " \t,;[](){}")))) {
        require_no_thousands(scan, scan->at += strspn(scan->at, " [({"));
        PUSH(&scan->env->scratch, &numbers, scan_number(scan));
    }
    struct part list = {part.game, numbers.count, numbers.at};
    const char *complaint = part.game->type->rules.adopt(&list);
    if (complaint) env_fail(scan->env, NIMBER_BAD_INPUT, "%s", complaint);
    return list;
}

static struct move read_move(struct part part, struct scan *scan, struct site site IGNORED) {
    struct nums move = {nums_new(scan->env, TYPED_MOVE), TYPED_MOVE, TYPED_MOVE};
    scan_word(scan, "go move");
    if (!scan_word(scan, "to leave")) scan_expected(scan, _("to, and the list that the move leaves"));
    for (bool more = !scan_word(scan, "none"); more; more = scan_char(scan, '|')) {
        struct part list = read_list(part, scan);
        for (size_t i = 0; i < list.count; i++) PUSH(&scan->env->scratch, &move, list.at[i]);
    }
    return (struct move){move.count, move.at};
}

void list_hooks_fill(struct game_type *type) {
    type->flags |= GAME_LISTS;
    type->shape = "text";
    type->move_example = N_("to 1 2 5, which names the list that is left; or to empty");
    type->notation.write = write;
    type->notation.view = view;
    type->notation.read_move = read_move;
    type->notation.take_of = NULL;
}
