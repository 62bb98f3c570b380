/* A sum of tame parts has the genus of a position of Nim (Conway). Any other position is searched as a whole.
 *
 * With k heaps of 2 beside it, a position's options are its own, and those that take one of these heaps to 0
 * or to 1. A heap of 1 flips the last bit of a misere value. So each exponent is a mex. */
#include "engine/misere/genus.h"

#include <string.h>

#include "engine/engine.h"
#include "engine/search.h"
#include "engine/whole.h"

/* What is known of a whole position. Its key in the index follows it. */
struct record {
    struct genus genus;                /* with no exponents until it is known */
    const struct record *const *tamed; /* the tame options of one that is wild, and then NULL */
    size_t count;
    num key[];
};

_Static_assert(sizeof(struct record) == GENUS_PAYLOAD, "the engine's index holds records");

struct records {
    const struct record **at;
    size_t count, room;
};

struct frame {
    struct frame *below;
    struct mark mark;
    struct record *record;
    struct move move;
    struct records options;
};

static const struct game_type whole_game = WHOLE_GAME(NULL);

static struct record *record_of(struct part whole) {
    struct index *index = &whole.game->engine->genera;
    struct record *record = index_payload(index, index_add(index, (struct key){whole.at, whole.count}));
    record->count = whole.count;
    return record;
}

static struct genus nim_genus(struct env *env, num value, bool firm) {
    num *at = nums_new(env, 3);
    at[0] = num_xor(env, value, NUM(!firm));
    at[1] = num_xor(env, value, NUM(2));
    at[2] = value;
    return (struct genus){value, at, firm ? 2 : 3, true};
}

static void keep(struct engine *engine, struct record *record, struct genus genus) {
    genus.exponents = nums_keep(&engine->genera.memory, genus.exponents, genus.count);
    genus.value = num_keep(&engine->genera.memory, genus.value);
    record->genus = genus;
}

static num exponent(struct genus genus, size_t k) {
    return genus.exponents[k < genus.count ? k : genus.count - 2 + (k - genus.count) % 2];
}

/* The mex of the options' values, or with an index, of that exponent. `barred` and its neighbour count too.
 */
#define VALUES SIZE_MAX
static num mex(struct env *env, struct records options, size_t index, const num *barred) {
    size_t room = options.count + 3;
    bool *seen = arena_array(&env->scratch, room + 1, sizeof *seen);
    for (const struct record **option = options.at; option < END_OF(options); option++) {
        num value = index == VALUES ? (*option)->genus.value : exponent((*option)->genus, index);
        if (value.bits < room) seen[value.bits] = true;
    }
    if (barred && barred->bits < room) seen[barred->bits] = seen[barred->bits ^ 1] = true;
    return NUM((bool *)memchr(seen, false, room + 1) - seen);
}

static bool is_reversible(const struct record *wild, struct genus genus) {
    bool to_value = false, to_misere_value = false;
    for (const struct record *const *option = wild->tamed; *option; option++) {
        to_value |= num_eq((*option)->genus.value, genus.value);
        to_misere_value |= num_eq((*option)->genus.exponents[0], genus.exponents[0]);
    }
    return to_value && to_misere_value;
}

/* Conway's test: its tame options alone give it a Nim position's two values, and each other option has a tame
 * reply of the same value, and one of the same misere value. */
static bool is_tame(struct env *env, struct genus genus, struct records options, struct records tame) {
    bool fits = tame.count && (is_firm(genus) || genus.value.bits + genus.exponents[0].bits == 1) &&
                num_eq(mex(env, tame, VALUES, NULL), genus.value) &&
                num_eq(mex(env, tame, 0, NULL), genus.exponents[0]);
    for (const struct record **option = options.at; fits && option < END_OF(options); option++)
        fits = (*option)->genus.tame || is_reversible(*option, genus);
    return fits;
}

/* Once all options alternate, an exponent fixes the next, so one that recurs two places on does so for ever.
 */
static void combine(struct engine *engine, struct record *record, struct records options) {
    struct env *env = engine->env;
    struct records tame = {0};
    struct nums exponents = {0};
    size_t longest = 0;
    for (const struct record **option = options.at; option < END_OF(options); option++) {
        if ((*option)->genus.count > longest) longest = (*option)->genus.count;
        if ((*option)->genus.tame) PUSH(&env->scratch, &tame, *option);
    }
    for (size_t k = 0; k < 3 || k <= longest || !num_eq(exponents.at[k - 1], exponents.at[k - 3]); k++)
        PUSH(&env->scratch, &exponents, mex(env, options, k, k ? &exponents.at[k - 1] : NULL));
    while (exponents.count > 2 &&
           num_eq(exponents.at[exponents.count - 1], exponents.at[exponents.count - 3]))
        exponents.count--;
    struct genus genus = {mex(env, options, VALUES, NULL), exponents.at, exponents.count, false};
    genus.tame = is_tame(env, genus, options, tame);
    PUSH(&env->scratch, &tame, NULL);
    if (!genus.tame)
        record->tamed = arena_copy(&engine->genera.memory, tame.at, tame.count * sizeof *tame.at);
    keep(engine, record, genus);
}

/* Settles a position whose parts are all tame. Else it returns a part that must be settled first, or NULL. */
static struct record *add_up(struct part whole, struct record *record) {
    struct env *env = whole.game->env;
    struct position position = whole_is_over(whole) ? (struct position){0} : whole_position(whole);
    num value = NUM(0);
    bool firm = false;
    FOR_EACH_PART (place, position) {
        struct genus genus;
        if (is_tame_game(place.part.game)) {
            genus = nim_genus(env, part_value(place.part).value, !part_is_fickle(place.part));
        } else {
            struct record *own = record_of(whole_of(&whole_game, (struct position){&place.part, 1}));
            if (!own->genus.exponents) return own == record ? NULL : own;
            genus = own->genus;
        }
        if (!genus.tame) return NULL;
        value = num_xor(env, value, genus.value);
        firm |= is_firm(genus);
    }
    keep(whole.game->engine, record, nim_genus(env, value, firm));
    return NULL;
}

/* Returns what must be settled first; or NULL once the frame's record is, or the budget is spent. */
static struct record *work_on(struct game *game, struct frame *frame, uint64_t *budget) {
    struct env *env = game->env;
    struct part whole = {game, frame->record->count, frame->record->key};
    struct record *first = frame->move.at ? NULL : add_up(whole, frame->record);
    if (first || frame->record->genus.exponents) return first;
    if (!frame->move.at)
        FOR_EACH_PART (place, whole_position(whole)) require_searchable(place.part);
    while (*budget && whole_next(whole, &frame->move)) {
        struct mark mark = arena_mark(&env->scratch);
        struct record *option = record_of(part_after(whole, frame->move));
        arena_release(&env->scratch, mark);
        PUSH(&env->scratch, &frame->options, option);
        size_t steps = 64 + 4 * whole.count;
        *budget -= steps < *budget ? steps : *budget;
        env_tick(env, steps);
        if (!option->genus.exponents) return option;
    }
    if (*budget) combine(game->engine, frame->record, frame->options);
    return NULL;
}

static struct frame *push(struct env *env, struct frame *below, struct record *record) {
    struct mark mark = arena_mark(&env->scratch);
    struct frame *frame = arena_alloc(&env->scratch, sizeof *frame);
    *frame = (struct frame){below, mark, record, .options = {0}};
    return frame;
}

bool find_genus(struct env *env, struct position position, uint64_t budget, struct genus *genus) {
    struct part whole = whole_of(&whole_game, position);
    struct record *record = record_of(whole);
    for (struct frame *frame = record->genus.exponents ? NULL : push(env, NULL, record); frame;) {
        struct record *first = budget ? work_on(whole.game, frame, &budget) : NULL;
        struct mark mark = frame->mark;
        frame = first ? push(env, frame, first) : frame->below;
        if (!first) arena_release(&env->scratch, mark);
    }
    *genus = record->genus;
    return genus->exponents;
}

struct genus position_genus(struct env *env, struct position position) {
    struct genus genus;
    for (size_t i = 0; i < position.count; i++)
        if (position.terms[i].game->flags & GAME_LOOPY || position.terms[i].game->type->rules.wins_at_once)
            env_fail(env, NIMBER_NO_THEORY, _("%s has no genus, since %s"),
                     position.terms[i].game->type->name,
                     position.terms[i].game->flags & GAME_LOOPY ? _("play may be endless")
                                                                : _("it is for normal play only"));
    FOR_EACH_PART (place, position)
        if (!is_tame_game(place.part.game)) require_searchable(place.part);
    find_genus(env, position, UINT64_MAX, &genus);
    return genus;
}

const char *genus_text(struct env *env, struct genus genus) {
    struct text text = text_new(env);
    text_num(&text, genus.value);
    for (size_t i = 0; i < genus.count; i++) {
        text_add(&text, i ? "," : "^");
        text_num(&text, genus.exponents[i]);
    }
    return text.at;
}

bool is_searchable(struct part part) {
    uint64_t limit = part.game->type->rules.search_limit;
    return !part_has_move(part) ||
           (!(part.game->flags & GAME_UNLISTABLE) && part_size(part) <= (limit ? limit : USUAL_SEARCH_LIMIT));
}

void require_searchable(struct part part) {
    if (part.game->flags & GAME_UNPROVEN) part_value(part); /* which shows a cycle */
    if (is_searchable(part)) return;
    if (part.game->flags & GAME_UNLISTABLE)
        env_fail(part.game->env, NIMBER_NO_THEORY,
                 _("%s has no theory of misere play, and cannot be searched"), part.game->type->name);
    env_fail(part.game->env, NIMBER_TOO_LARGE,
             _("no theorem of misere play covers this position, and %s is too large to search"),
             term_brief(part));
}
