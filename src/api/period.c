/* A one-heap game's period, or what was computed on the way to none, as JSON. */
#include <jansson.h>

#include "api/handles.h"
#include "api/notation.h"
#include "engine/params.h"
#include "sequence/sequence.h"

enum { UNPROVABLE_HEAPS = 1 << 16 }; /* computed by default where no theorem could end the search */

static void put_size(nimber_context *context, const char *key, size_t value) {
    context_put(context, key, num_text(&context->env, NUM(value)));
}

static void put_period(nimber_context *context, struct period period, const char *theorem) {
    context_put(context, "status", "proved");
    context_put(context, "preperiod", num_text(&context->env, period.preperiod));
    context_put(context, "period", num_text(&context->env, period.length));
    context_put(context, "saltus", num_text(&context->env, period.saltus));
    context_put(context, "theorem", theorem);
}

static void put_mask(nimber_context *context, const struct sequence *sequence) {
    if (!sequence->sparse.mask) return;
    put_size(context, "mask", sequence->sparse.mask);
    if (sequence->sparse.heap_parity)
        context_put(context, "mask_heaps", sequence->split_parities == 2 ? "even" : "odd");
}

static void put_proof(nimber_context *context, const struct sequence *sequence) {
    put_period(context, (struct period){NUM(sequence->preperiod), NUM(sequence->period), NUM(0)},
               sequence->split_parities ? "Guy and Smith's theorem"
                                        : "a repeated window as long as the largest take");
    put_size(context, "checked_from", sequence->preperiod);
    put_size(context, "checked_to", sequence->proof_end - 1);
    put_mask(context, sequence);
}

static void put_findings(nimber_context *context, const struct sequence *sequence) {
    size_t heaps = sequence->count, rare = sequence->sparse.count;
    context_put(context, "status", "none");
    context_put(context, "preperiod", NULL);
    context_put(context, "period", NULL);
    context_put(context, "saltus", NULL);
    put_size(context, "heaps", heaps);
    if (!heaps) return;
    size_t largest_at = sequence_totals(sequence, 0, heaps - 1, 0).largest_at;
    put_size(context, "largest", stored_value(sequence, largest_at));
    put_size(context, "largest_at", largest_at);
    put_mask(context, sequence);
    if (!sequence->sparse.mask) return;
    put_size(context, "rare_count", rare);
    if (rare) put_size(context, "last_rare", rare_at(sequence->sparse.rare[rare - 1]));
}

struct search {
    struct game *game;
    size_t heaps;
};

static void seek(void *data) {
    const struct search *search = data;
    sequence_extend(sequence_of(search->game), search->heaps);
    period_seek(sequence_of(search->game));
}

static void put_search(nimber_context *context, struct game *game, uint64_t upto, struct failure *failure) {
    num largest;
    bool provable = sequence_largest_take(game, &largest);
    size_t heaps = upto < SIZE_MAX ? upto + 1 : SIZE_MAX;
    if (!provable && upto == UINT64_MAX) heaps = UNPROVABLE_HEAPS;
    game_drop_cache(game); /* so that what is reported does not depend on earlier calls */
    *failure = long_run(context, game, heaps == SIZE_MAX ? 0 : heaps, seek, &(struct search){game, heaps});
    const struct sequence *sequence = sequence_of(game);
    if (sequence->period) {
        failure->status = NIMBER_OK;
        put_proof(context, sequence);
    } else {
        put_findings(context, sequence);
        if (failure->status == NIMBER_OK)
            *failure = provable
                           ? (struct failure){NIMBER_TOO_LARGE, "no period is proved by the heaps computed"}
                           : (struct failure){
                                 NIMBER_NO_THEORY,
                                 "no theorem can prove a period of this game from values that fit in memory"};
        context_put(context, "reason", nimber_status_name(failure->status));
        context_put(context, "message", failure->message);
    }
    game_drop_cache(game); /* a survey must not grow */
}

nimber_status nimber_period(nimber_context *context, const char *game, uint64_t upto, const char **json) {
    struct env *env = &context->env;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    context_tidy(context);
    struct game *heap_game = read_game_alone(&context->engine, game);
    struct text name = text_new(env);
    game_write(heap_game, &name);
    if (!heap_game->type->period && !(heap_game->flags & GAME_SEQUENCE))
        env_fail(env, NIMBER_BAD_INPUT,
                 heap_game->flags & GAME_SOURCED
                     ? "periods are proved for built-in games, such as subtract:1,3,4; for %s, try discover"
                     : "%s is not a one-heap game with a nim-sequence",
                 text_abridge(env, name.at));
    require_checkpoint_fits(context, heap_game);
    struct failure failure = {NIMBER_OK, ""};
    context_begin_json(context, json_object());
    context_put(context, "game", name.at);
    if (heap_game->type->period)
        put_period(context, heap_game->type->period(heap_game), "the formula for the game's values");
    else
        put_search(context, heap_game, upto, &failure);
    *json = context_finish_json(context);
    if (failure.status != NIMBER_OK) env_raise(env, &failure);
    return attempt_end(&attempt);
}
