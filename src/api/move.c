/* Moves as text, in both directions. A move names its heap, counted across the whole position, after
 * "from", "on", "in" or "with"; the rest of the wording belongs to the game. */
#include <string.h>

#include "api/handles.h"
#include "discover/twin.h"

nimber_move move_new_handle(struct handle *owner) {
    return (nimber_move){.owner = owner, .cursor.store = store_new(handle_env(owner))};
}

const nimber_move *move_present(nimber_move *move, bool found) {
    memset(move->texts, 0, sizeof move->texts);
    move->take = NULL;
    return found ? move : NULL;
}

static struct site site_of(struct position position, const struct place *place, size_t named) {
    struct place second = {0};
    place_next(position, &second);
    return (struct site){place->heap + 1, named, !place_next(position, &second)};
}

static struct position move_result(const nimber_move *move) {
    const struct cursor *cursor = &move->cursor;
    if (!cursor->move.at) env_fail(handle_env(move->owner), NIMBER_BAD_INPUT, "the move is no longer valid");
    return position_after(move->owner->position, &cursor->place,
                          part_after(cursor->place.part, cursor->move));
}

static void write_move(const nimber_move *move, nimber_move_form form, struct text *text) {
    const struct cursor *cursor = &move->cursor;
    struct part part = cursor->place.part;
    if (form == NIMBER_MOVE_TO || !cursor->move.at) {
        position_write(move_result(move), text);
        return;
    }
    struct site site = site_of(move->owner->position, &cursor->place, 0);
    if (part.game->type->write_move)
        part.game->type->write_move(part, cursor->move, site, form == NIMBER_MOVE_WORDS, text);
    else
        take_write(text, part, cursor->move.at[0], site.first, form == NIMBER_MOVE_WORDS);
}

/* Moves are handed out as const so that callers cannot step them; their cached texts are ours to fill. */
nimber_status nimber_move_text(const nimber_move *move, nimber_move_form form, const char **text) {
    nimber_move *own = (nimber_move *)move;
    *text = NULL;
    if (!move) return NIMBER_BAD_INPUT;
    struct env *env = handle_env(move->owner);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if ((size_t)form >= COUNT_OF(move->texts)) env_fail(env, NIMBER_BAD_INPUT, "a move has no such form");
    if (!move->texts[form]) {
        struct text written = text_new(env);
        write_move(move, form, &written);
        own->texts[form] = string_keep(store_live(&own->cursor.store), written.at);
    }
    *text = move->texts[form];
    return attempt_end(&attempt);
}

/* False if the move is not one amount from one heap, or from several alike. */
static bool find_take(const nimber_move *move, num *take) {
    struct part part = move->cursor.place.part;
    if (!move->cursor.move.at) return false;
    if (part.game->type->take_of) return part.game->type->take_of(part, move->cursor.move, take);
    *take = move->cursor.move.at[0];
    return part.game->flags & GAME_TAKES;
}

size_t nimber_move_heap(const nimber_move *move) {
    if (!move) return 0;
    const struct place *place = &move->cursor.place;
    struct attempt attempt;
    num take;
    if (ATTEMPT_FAILS(handle_env(move->owner), &attempt)) return 0;
    bool taking = find_take(move, &take);
    attempt_end(&attempt);
    size_t index = taking && place->heaps > 1 ? move->cursor.move.at[1].bits : 0;
    return taking && index < place->heaps ? place->heap + index + 1 : 0;
}

nimber_status nimber_move_take(const nimber_move *move, nimber_number *take) {
    nimber_move *own = (nimber_move *)move;
    *take = NO_NUMBER;
    if (!move) return NIMBER_BAD_INPUT;
    struct env *env = handle_env(move->owner);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    num amount;
    if (find_take(move, &amount)) *take = number_present(amount, &own->take, store_live(&own->cursor.store));
    return attempt_end(&attempt);
}

/* Only an answer may trust a law. */
static void assign_without_twins(nimber_position *handle, struct position position) {
    struct part *terms =
        arena_copy(&handle_env(&handle->handle)->scratch, position.terms, position.count * sizeof *terms);
    for (size_t i = 0; i < position.count; i++) terms[i].game = game_origin(terms[i].game);
    position_assign(handle, (struct position){terms, position.count});
}

nimber_status nimber_move_apply(const nimber_move *move, nimber_position *position) {
    struct env *env = handle_env(&position->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!move) env_fail(env, NIMBER_BAD_INPUT, "there is no move to apply");
    if (handle_env(move->owner) != env)
        env_fail(env, NIMBER_BAD_INPUT, "the move belongs to another context");
    assign_without_twins(position, move_result(move));
    return attempt_end(&attempt);
}

static void skip_noun(struct scan *scan, struct position position) {
    bool skipped = scan_word(scan, "heap heaps pile row board stair part");
    for (size_t i = 0; !skipped && i < position.count; i++)
        skipped = scan_word(scan, game_noun(position.terms[i].game));
}

/* Finds the words that name a heap, blanks them out of the scan's own text, and returns the number or 0. */
static size_t take_out_site(const struct scan *scan, struct position position) {
    for (struct scan rest = *scan; *rest.at; rest.at += word_length(rest.at) ? word_length(rest.at) : 1) {
        struct scan site = rest;
        if (*rest.at == '"' && strchr(rest.at + 1, '"'))
            rest.at = strchr(rest.at + 1, '"'); /* a vertex's name */
        if (!is_letter(*rest.at) || (rest.at > rest.start && strchr("_.-", rest.at[-1]))) continue;
        if (!scan_word(&site, "from on in with")) continue;
        skip_noun(&site, position);
        if (!is_digit(*skip_spaces(site.at))) continue;
        uint64_t heap = num_clamp(scan_number(&site));
        if (!heap) env_fail(scan->env, NIMBER_BAD_INPUT, "heaps are counted from 1");
        memset((char *)rest.at, ' ', (size_t)(site.at - rest.at));
        return heap;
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
            env_fail(env, NIMBER_BAD_INPUT, "say which %s, as in \"... %s %zu\"", game_noun(game),
                     game->flags & GAME_TAKES ? "from" : "on", place.heap + 1);
        found = place;
    }
    if (found.heaps) return found;
    if (!named) env_fail(env, NIMBER_BAD_INPUT, "the game is over: there is no move");
    env_fail(env, NIMBER_BAD_INPUT, "there is no such heap: the last is number %zu", heaps);
}

/* A rule that the prover could read has its moves checked at any size. */
static struct part provable(struct part part) {
    struct game *normal = twin_of(part.game, false, NIMBER_BY_PROOF),
                *twin = normal ? normal : twin_of(part.game, true, NIMBER_BY_PROOF);
    return (struct part){twin ? twin : part.game, part.count, part.at};
}

nimber_status nimber_position_play(nimber_position *position, const char *move) {
    struct env *env = handle_env(&position->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct position before = position_of(position, position->handle.context);
    struct scan scan = scan_new(env, move);
    size_t named = take_out_site(&scan, before);
    struct place place = find_place(env, before, named);
    const struct game_type *type = place.part.game->type;
    struct move read = type->read_move ? type->read_move(place.part, &scan, site_of(before, &place, named))
                                       : MOVE(env, take_read(&scan));
    if (scan_gap(&scan))
        scan_expected(&scan, format(env, "the end of a move such as %s", type->move_example));
    struct part left = part_after(provable(place.part), read);
    left.game = game_origin(left.game);
    position_assign(position, position_after(before, &place, left));
    return attempt_end(&attempt);
}
