/* Misere play belongs to the whole position: equal parts do not cancel, and a part of value 0 does not
 * drop out. Only parts without a move do.
 *
 * Tame parts follow misere Nim's rule on their values, and a lone part may have a theory of its own.
 * Anything else is searched as a single part of the game `whole`: the sorted list of the live parts, each
 * written as its game, its count and its numbers. That game is only ever asked "is your value 0?". */
#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/search.h"
#include "engine/verdict.h"

enum { HEAD = 2 };

/* Applies the tame rule or a lone part's theory; false if neither covers the position. */
static bool judge_by_theory(struct verdict *verdict) {
    struct xor_total total = {0};
    size_t wild = 0;
    FOR_EACH_PART (place, verdict->position) {
        env_tick(verdict->env, 1);
        if (place.part.game->flags & GAME_TAME) {
            struct fact fact = part_value(place.part);
            num value = fact.value;
            verdict->basis = basis_max(verdict->basis, fact.basis);
            xor_total_add(verdict->env, &total, value);
            verdict->large += num_lt(NUM(1), value);
        } else if (part_has_move(place.part)) {
            verdict->place = place;
            if (++wild > 1 || !place.part.game->type->misere) return false;
        }
    }
    if (!wild) {
        verdict->method = BY_TAME_RULE;
        verdict->sum = xor_total_value(verdict->env, &total);
        verdict->wins = num_is(verdict->sum, 0) == !verdict->large;
        return true;
    }
    FOR_EACH_PART (place, verdict->position)
        if (place.heap != verdict->place.heap && part_has_move(place.part)) return false;
    verdict->method = BY_MISERE_THEORY;
    verdict->wins = verdict->place.part.game->type->misere(verdict->place.part);
    return true;
}

static struct part part_at(struct part whole, size_t offset) {
    return (struct part){num_pointer(whole.at[offset]), whole.at[offset + 1].bits, whole.at + offset + HEAD};
}

static struct parts unpack(struct part whole, size_t skipped_offset) {
    struct parts parts = {0};
    for (size_t offset = 0; offset < whole.count; offset += HEAD + whole.at[offset + 1].bits)
        if (offset != skipped_offset) PUSH(&whole.game->env->scratch, &parts, part_at(whole, offset));
    return parts;
}

static struct part pack(struct game *whole, struct parts parts) {
    size_t count = 0;
    if (parts.count > 1) qsort(parts.at, parts.count, sizeof *parts.at, part_compare);
    for (size_t i = 0; i < parts.count; i++) count += HEAD + parts.at[i].count;
    num *at = arena_alloc(&whole->env->scratch, count * sizeof *at), *to = at;
    for (size_t i = 0; i < parts.count; i++) {
        *to++ = pointer_num(parts.at[i].game);
        *to++ = NUM(parts.at[i].count);
        memcpy(to, parts.at[i].at, parts.at[i].count * sizeof *to);
        to += parts.at[i].count;
    }
    return (struct part){whole, count, at};
}

static void add_live_forms(struct position position, struct parts *parts) {
    FOR_EACH_PART (place, position)
        if (part_has_move(place.part)) part_forms(place.part, parts);
}

/* A move is the offset of a part and that part's move. Of equal parts only the first is played. */
static bool whole_next(struct part whole, struct move *move) {
    size_t offset = move->at ? move->at[0].bits : 0;
    if (move->at) {
        struct part part = part_at(whole, offset), other = part;
        if (part.game->type->next(part, &(struct move){move->count - 1, move->at + 1})) return true;
        while (part_compare(&part, &other) == 0) {
            offset += HEAD + part.count;
            if (offset == whole.count) return false;
            other = part_at(whole, offset);
        }
    }
    struct part part = part_at(whole, offset);
    struct move first = {0};
    part.game->type->next(part, &first);
    num *at = nums_new(part.game->env, first.count + 1);
    at[0] = NUM(offset);
    memcpy(at + 1, first.at, first.count * sizeof *at);
    *move = (struct move){first.count + 1, at};
    return true;
}

/* A term with no numbers has no parts, so the end of play is written as one number. */
static struct part pack_or_end(struct game *whole, struct parts parts) {
    return parts.count ? pack(whole, parts) : TERM(whole, NUM(0));
}

static const char *whole_apply(struct part whole, struct move move, struct part *left) {
    struct parts parts = unpack(whole, move.at[0].bits);
    struct part option =
        part_after(part_at(whole, move.at[0].bits), (struct move){move.count - 1, move.at + 1});
    add_live_forms((struct position){&option, 1}, &parts);
    *left = pack_or_end(whole.game, parts);
    return NULL;
}

static struct fact whole_know(struct part whole) {
    if (whole.count == 1) return outcome(true, NIMBER_BY_THEOREM);
    struct parts parts = unpack(whole, SIZE_MAX);
    struct verdict verdict = {.env = whole.game->env, .position = {parts.at, parts.count}};
    return judge_by_theory(&verdict) ? outcome(verdict.wins, NIMBER_BY_THEOREM) : nothing_known();
}

static const struct game_type whole_game = {
    .name = "whole", .next = whole_next, .apply = whole_apply, .know = whole_know};

static void require_searchable(struct part part) {
    const struct game_type *type = part.game->type;
    if (!part_has_move(part) || part_size(part) <= type->search_limit) return;
    if (!type->search_limit)
        env_fail(part.game->env, NIMBER_NO_THEORY, "%s has no theory of misere play, and cannot be searched",
                 type->name);
    env_fail(part.game->env, NIMBER_TOO_LARGE,
             "no theorem of misere play covers this position, and %s is too large to search",
             term_brief(part));
}

static void judge(struct verdict *verdict) {
    if (judge_by_theory(verdict)) return;
    struct parts parts = {0};
    FOR_EACH_PART (place, verdict->position) require_searchable(place.part);
    add_live_forms(verdict->position, &parts);
    struct game *whole = game_open(verdict->position.terms[0].game->engine, &whole_game, NULL, 0, NULL);
    verdict->wins = !term_has_value(pack_or_end(whole, parts), NUM(0));
    verdict->method = BY_MISERE_SEARCH;
    verdict->basis = NIMBER_BY_SEARCH;
}

void judge_misere(struct verdict *verdict) {
    verdict->misere = true;
    judge(verdict);
    verdict->sum = num_keep(verdict->home, verdict->sum);
}

bool misere_wins(struct env *env, struct position position) {
    struct verdict verdict = {.env = env, .position = position};
    judge(&verdict);
    return verdict.wins;
}
