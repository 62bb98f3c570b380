/* The part is the sorted list of the live parts, each written as its game, its count and its numbers. A term
 * with no numbers has no parts, so the end of play is written as one number. */
#include "engine/whole.h"

#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/search.h"

enum { HEAD = 2 };

static struct part part_at(struct part whole, size_t offset) {
    return (struct part){num_pointer(whole.at[offset]), num_size(whole.at[offset + 1]),
                         whole.at + offset + HEAD};
}

static struct parts unpack(struct part whole, size_t skipped_offset) {
    struct parts parts = {0};
    for (size_t offset = 0; offset < whole.count; offset += HEAD + num_size(whole.at[offset + 1]))
        if (offset != skipped_offset) PUSH(&whole.game->env->scratch, &parts, part_at(whole, offset));
    return parts;
}

/* With the position's live parts added. */
static struct part pack(struct game *whole, struct parts parts, struct position position) {
    FOR_EACH_PART (place, position)
        if (part_has_move(place.part)) part_forms(place.part, &parts);
    if (!parts.count) return TERM(whole, NUM(0));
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

struct part whole_of(const struct game_type *type, struct position position) {
    return pack(game_open(position.terms[0].game->engine, type, NULL, 0, NULL), (struct parts){0}, position);
}

struct position whole_position(struct part whole) {
    struct parts parts = unpack(whole, SIZE_MAX);
    return (struct position){parts.at, parts.count};
}

static bool move_in(struct env *env, size_t offset, struct move own, struct move *move) {
    if (move->at && own.at == move->at + 1) return true;
    num *at = nums_new(env, own.count + 1);
    at[0] = NUM(offset);
    memcpy(at + 1, own.at, own.count * sizeof *own.at);
    *move = (struct move){own.count + 1, at};
    return true;
}

/* A move is the offset of a part and that part's move. Of equal parts only the first is played. */
bool whole_next(struct part whole, struct move *move) {
    size_t offset = move->at ? num_size(move->at[0]) : 0;
    if (move->at) {
        struct part part = part_at(whole, offset), other = part;
        struct move own = {move->count - 1, move->at + 1};
        if (part.game->type->rules.next(part, &own)) return move_in(whole.game->env, offset, own, move);
        while (part_compare(&part, &other) == 0) {
            offset += HEAD + part.count;
            if (offset == whole.count) return false;
            other = part_at(whole, offset);
        }
    }
    struct part part = part_at(whole, offset);
    struct move first = {0};
    part.game->type->rules.next(part, &first);
    return move_in(whole.game->env, offset, first, move);
}

const char *whole_apply(struct part whole, struct move move, struct part *left) {
    struct part option =
        part_after(part_at(whole, num_size(move.at[0])), (struct move){move.count - 1, move.at + 1});
    *left = pack(whole.game, unpack(whole, num_size(move.at[0])), (struct position){&option, 1});
    return NULL;
}
