/* Moves as text, in both directions. A move names its heap, counted across the whole position, after
 * "from", "on", "in" or "with"; the rest of the wording belongs to the game. */
#include <string.h>

#include "engine/source.h"
#include "solve/context.h"
#include "text/chinese_move.h"

nimber_move move_new_handle(struct handle *owner) {
    return (nimber_move){.owner = owner, .cursor.store = store_new(handle_env(owner))};
}

const nimber_move *move_present(nimber_move *move, bool found) {
    memset(move->texts, 0, sizeof move->texts);
    move->take = NULL;
    return found ? move : NULL;
}

static struct site site_of(struct position position, const struct place *place) {
    struct place second = {0};
    place_next(position, &second);
    return (struct site){.first = place->heap + 1, .alone = !place_next(position, &second)};
}

struct position move_result(const nimber_move *move) {
    const struct cursor *cursor = &move->cursor;
    if (!cursor->move.at)
        env_fail(handle_env(move->owner), NIMBER_BAD_INPUT, _("the move is no longer valid"));
    struct position left =
        position_after_move(move->owner->position, &cursor->place, cursor->move,
                            move->left.game ? move->left : part_after(cursor->place.part, cursor->move));
    for (size_t i = 0; i < left.count; i++)
        ((struct part *)left.terms)[i].game = game_origin(left.terms[i].game);
    return left;
}

static void write_move(const nimber_move *move, nimber_move_form form, struct text *text) {
    const struct cursor *cursor = &move->cursor;
    if (form == NIMBER_MOVE_TO || !cursor->move.at)
        position_write(move_result(move), text);
    else if (move->left.game)
        left_write(cursor->place.part, move->left, site_of(move->owner->position, &cursor->place),
                   form == NIMBER_MOVE_WORDS, text);
    else
        move_write(cursor->place.part, cursor->move, site_of(move->owner->position, &cursor->place),
                   form == NIMBER_MOVE_WORDS, text);
}

/* Moves are handed out as const so that callers cannot step them; their cached texts are ours to fill. */
const char *move_text_of(const nimber_move *move, nimber_move_form form) {
    nimber_move *own = (nimber_move *)move;
    if (move->texts[form]) return move->texts[form];
    struct text written = text_new(handle_env(move->owner));
    write_move(move, form, &written);
    return own->texts[form] = string_keep(store_live(&own->cursor.store), written.at);
}

bool move_take(const nimber_move *move, num *take) {
    struct part part = move->cursor.place.part;
    if (!move->cursor.move.at) return false;
    if (part.game->type->notation.take_of)
        return part.game->type->notation.take_of(part, move->cursor.move, take);
    *take = move->cursor.move.at[0];
    return part.game->flags & GAME_TAKES;
}

size_t move_heap(const nimber_move *move) {
    const struct place *place = &move->cursor.place;
    if (!move_take(move, &(num){0})) return 0;
    size_t index = place->heaps > 1 ? num_size(move->cursor.move.at[1]) : 0;
    return index < place->heaps ? place->heap + index + 1 : 0;
}

static void skip_noun(struct scan *scan, struct position position) {
    bool skipped = scan_word(scan, "heap heaps pile row board stair part");
    for (size_t i = 0; !skipped && i < position.count; i++)
        skipped = scan_word(scan, game_noun(position.terms[i].game));
}

/* Finds the words that name a heap, blanks them out of the scan's own text, and returns the number or 0. */
static size_t take_out_site(const struct scan *scan, struct position position, const char **at) {
    for (struct scan rest = *scan; *rest.at; rest.at += word_length(rest.at) ? word_length(rest.at) : 1) {
        struct scan site = rest;
        if (*rest.at == '"' && strchr(rest.at + 1, '"'))
            rest.at = strchr(rest.at + 1, '"'); /* a vertex's name */
        if (!is_letter(*rest.at) || (rest.at > rest.start && strchr("_.-", rest.at[-1]))) continue;
        if (!scan_word(&site, "from on in with")) continue;
        skip_noun(&site, position);
        if (!is_digit(*skip_spaces(site.at))) continue;
        uint64_t heap = num_clamp(scan_number(&site));
        if (!heap) env_fail(scan->env, NIMBER_BAD_INPUT, _("heaps are counted from 1"));
        memset((char *)rest.at, ' ', (size_t)(site.at - rest.at));
        *at = rest.at;
        return size_clamp(heap);
    }
    return 0;
}

/* The part that holds the named heap; with none named, the only part that has a move. */
static struct place find_place(struct env *env, struct position position, size_t named) {
    struct place found = {0};
    size_t heaps = 0;
    bool alone = position_parts(position) == 1;
    FOR_EACH_PART (place, position) {
        heaps += place.heaps;
        if (named ? named <= place.heap || named > heaps : !alone && !part_has_move(place.part)) continue;
        const struct game *game = place.part.game;
        if (found.heaps)
            env_fail(env, NIMBER_BAD_INPUT, _("say which %s, as in \"... %s %zu\""), _(game_noun(game)),
                     game->flags & GAME_TAKES ? "from" : "on", place.heap + 1);
        found = place;
    }
    if (found.heaps) return found;
    if (!named) env_fail(env, NIMBER_BAD_INPUT, _("the game is over: there is no move"));
    env_fail(env, NIMBER_BAD_INPUT, _("there is no such heap: the last is number %zu"), heaps);
}

/* A move on its way from text. */
struct reading {
    nimber_context *context;
    struct position position;
    const char *text;
    struct place place;
    struct move move;
    struct part left;
};

static void read_typed(void *data) {
    struct reading *reading = data;
    struct position position = reading->position;
    struct scan scan = scan_new(&reading->context->env, reading->text);
    const char *named_at = NULL;
    size_t named = take_out_site(&scan, position, &named_at);
    struct place place = find_place(scan.env, position, named);
    struct site site = site_of(position, &place);
    site.named = named;
    site.named_at = named_at;
    struct move read = move_read(place.part, &scan, site);
    if (scan_gap(&scan))
        scan_expected(&scan, format(scan.env, _("the end of a move such as %s"),
                                    _(move_example(place.part.game->type))));
    reading->place = place;
    reading->move = read;
    reading->left = part_after_typed(place.part, read, &reading->context->result);
}

/* A vertex may be named by a word of Chinese moves, so the text is first tried as it stands. */
static struct reading read_move(nimber_context *context, struct position position, const char *text) {
    struct env *env = &context->env;
    struct reading reading = {context, position, .text = text};
    const char *english = move_from_chinese(env, scan_new(env, text).at);
    nimber_status status = env_try(env, read_typed, &reading);
    if (status && (status != NIMBER_BAD_INPUT || !english)) env_raise(env, &env->failure);
    reading.text = english;
    if (status) read_typed(&reading);
    return reading;
}

struct position position_after_typed(nimber_context *context, struct position position, const char *move) {
    struct reading read = read_move(context, position, move);
    return position_after_move(position, &read.place, read.move, read.left);
}

const nimber_move *move_as_typed(nimber_move *handle, struct position position, const char *move) {
    struct reading read = read_move(handle->owner->context, position, move);
    handle->left.game = NULL;
    cursor_set(&handle->cursor, &read.place, read.move);
    if (read.place.part.game->flags & GAME_RULE && !is_sudden_win(read.place.part, read.move))
        handle->left =
            (struct part){read.left.game, read.left.count,
                          nums_keep(store_live(&handle->cursor.store), read.left.at, read.left.count)};
    return move_present(handle, true);
}
