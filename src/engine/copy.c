/* The copying strategy. When hard parts pair up and the rest has value 0, the position loses; after a move
 * in one of a pair, the same move in the other restores that.
 *
 * Such a move leaves one or two pieces. So we look for an open part with a move that leaves copies of all
 * the other open parts, together with copies of easy parts whose values xor to that of the rest. */
#include "engine/search.h"
#include "engine/verdict.h"

enum {
    PIECES = 2,
    PAIRABLE = 2000 /* two easy pieces at once are sought among this many parts */
};

struct easy {
    struct part part;
    num value;
};

struct easies {
    struct easy *at;
    size_t count, room;
};

static struct easies easy_parts(const struct verdict *verdict, const struct game *game) {
    struct easies easies = {0};
    FOR_EACH_PART (place, verdict->position) {
        const struct hard_part *hard = verdict_hard_part(verdict, &place);
        if (place.part.game != game || (hard && hard->effort > EFFORT_CHEAP)) continue;
        struct easy easy = {place.part, part_value(place.part).value};
        PUSH(&verdict->env->scratch, &easies, easy);
    }
    return easies;
}

static bool try_pieces(struct verdict *verdict, const struct place *place, const struct part *pieces,
                       size_t count) {
    struct env *env = verdict->env;
    struct mark mark = arena_mark(&env->scratch);
    struct move move;
    bool found = place->part.game->type->theory.reach(place->part, pieces, count, &move);
    if (found) {
        verdict->place = *place;
        verdict->copy = (struct move){move.count, nums_keep(verdict->home, move.at, move.count)};
    }
    arena_release(&env->scratch, mark);
    env_tick(env, 16);
    return found;
}

/* `pieces` holds the other open parts. */
static bool try_part(struct verdict *verdict, const struct place *place, struct part *pieces, size_t count) {
    if (count && num_is(verdict->sum, 0) && try_pieces(verdict, place, pieces, count)) return true;
    if (count == PIECES) return false;
    struct easies easies = easy_parts(verdict, place->part.game);
    for (size_t i = 0; i < easies.count; i++) {
        pieces[count] = easies.at[i].part;
        num missing = num_xor(verdict->env, verdict->sum, easies.at[i].value);
        if (num_is(missing, 0) && try_pieces(verdict, place, pieces, count + 1)) return true;
        for (size_t j = 0; !count && j < i && i < PAIRABLE; j++) {
            pieces[1] = easies.at[j].part;
            if (num_eq(easies.at[j].value, missing) && try_pieces(verdict, place, pieces, 2)) return true;
        }
    }
    return false;
}

bool find_copy(struct verdict *verdict) {
    const struct game *game = verdict->hardest->place.part.game;
    const struct place *open[PIECES + 1];
    size_t count = 0;
    if (verdict->open > COUNT_OF(open) || !game->type->theory.reach) return false;
    for (size_t i = 0; i < verdict->hard_parts.count; i++) {
        const struct hard_part *hard = &verdict->hard_parts.at[i];
        if (hard->state != HARD_OPEN) continue;
        if (hard->place.part.game != game) return false;
        open[count++] = &hard->place;
    }
    for (size_t i = 0; i < count; i++) {
        struct part pieces[PIECES];
        for (size_t j = 1; j < count; j++) pieces[j - 1] = open[(i + j) % count]->part;
        if (try_part(verdict, open[i], pieces, count - 1)) return true;
    }
    return false;
}
