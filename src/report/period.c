/* A one-heap game's period, or what was computed on the way to none. */
#include "engine/misere/quotient.h"
#include "engine/params.h"
#include "engine/search.h"
#include "law/by_law.h"
#include "report/record.h"
#include "report/report.h"
#include "sequence/sequence.h"
#include "solve/coded.h"
#include "solve/notation/notation.h"

enum {
    UNPROVABLE_HEAPS = 1 << 16,
    RULE_HEAPS = 1 << 11
}; /* computed by default where no theorem could end the search */

static void put_period(nimber_context *context, struct period period, const char *theorem) {
    put_text(context, "status", "proved");
    put_num(context, "preperiod", period.preperiod);
    put_num(context, "period", period.length);
    put_num(context, "saltus", period.saltus);
    put_text(context, "theorem", theorem);
}

static void put_unproved(nimber_context *context, struct pattern observed) {
    struct env *env = &context->env;
    put_text(context, "status", observed.period ? "observed" : "none");
    put_text(context, "preperiod", observed.period ? num_text(env, NUM(observed.preperiod)) : NULL);
    put_text(context, "period", observed.period ? num_text(env, NUM(observed.period)) : NULL);
    put_text(context, "saltus", observed.period ? num_text(env, NUM(observed.saltus)) : NULL);
}

static void put_mask(nimber_context *context, const struct sequence *sequence) {
    if (!sequence->sparse.mask) return;
    put_num(context, "mask", NUM(sequence->sparse.mask));
    if (sequence->sparse.heap_parity)
        put_text(context, "mask_heaps", sequence->split_parities == 2 ? "even" : "odd");
}

static void put_proof(nimber_context *context, const struct sequence *sequence) {
    bool threes = sequence->game->flags & GAME_THREES;
    put_period(context, period_of_pattern(sequence_pattern(sequence)),
               sequence->saltus && threes           ? _("an automaton that checks the mex of every heap")
               : sequence->saltus                   ? _("Angela Siegel's theorem")
               : threes || sequence->split_parities ? _("Guy and Smith's theorem")
                                                    : _("a repeated window as long as the largest take"));
    if (sequence->saltus && threes) return;
    put_num(context, "checked_from", NUM(sequence->preperiod));
    put_num(context, "checked_to", NUM(sequence->proof_end - 1));
    put_mask(context, sequence);
}

static void put_findings(nimber_context *context, const struct sequence *sequence) {
    size_t heaps = sequence->count, rare = sequence->sparse.count;
    put_unproved(context, sequence->undecided ? sequence->tried : (struct pattern){0});
    put_num(context, "heaps", NUM(heaps));
    if (!heaps) return;
    size_t largest_at = sequence_totals(sequence, 0, heaps - 1, 0).largest_at;
    put_num(context, "largest", NUM(stored_value(sequence, largest_at)));
    put_num(context, "largest_at", NUM(largest_at));
    put_mask(context, sequence);
    if (!sequence->sparse.mask) return;
    put_num(context, "rare_count", NUM(rare));
    if (rare) put_num(context, "last_rare", NUM(rare_at(sequence->sparse.rare[rare - 1])));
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
    size_t heaps = upto < SIZE_MAX ? size_clamp(upto + 1) : SIZE_MAX;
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
            *failure =
                provable
                    ? failure_of(NIMBER_TOO_LARGE, _("no period is proved by the heaps computed"))
                    : failure_of(
                          NIMBER_NO_THEORY,
                          _("no theorem can prove a period of this game from values that fit in memory"));
    }
    game_drop_cache(game); /* a survey must not grow */
}

static num value_at(struct game *game, num heap) {
    struct part part = TERM(game, heap);
    const char *complaint = game->type->rules.adopt ? game->type->rules.adopt(&part) : NULL;
    if (complaint) env_fail(game->env, NIMBER_NO_THEORY, _("%s, so there is no nim-sequence"), complaint);
    env_tick(game->env, 64);
    return part_value(part).value;
}

static bool rises_by(struct game *game, uint64_t heap, uint64_t period, num saltus) {
    struct mark mark = arena_mark(&game->env->scratch);
    bool rises =
        num_eq(num_sub(game->env, value_at(game, NUM(heap + period)), value_at(game, NUM(heap))), saltus);
    arena_release(&game->env->scratch, mark);
    return rises;
}

/* A law's own period may be a multiple of the least, and begin late. False if it has none of a fair size. */
static bool put_law_period(nimber_context *context, struct game *game) {
    struct env *env = &context->env;
    laws_check_typed(game, false, &context->result);
    laws_seek(game, false, true,
              (struct allowance){env_share(env, ONE_SECOND, 20), env_share(env, 15 * ONE_SECOND, 4), false},
              &context->result);
    game = game_by_law(game, false, NIMBER_BY_PROOF);
    struct period known = game && laws_of(game)->values.kind ? laws_period(game, true) : (struct period){0};
    if (num_is(known.length, 0) || num_clamp(num_add(env, known.preperiod, known.length)) > EFFORT_CHEAP)
        return false;
    for (uint64_t period = 1, start = known.preperiod.bits, end = start + known.length.bits;; period++) {
        if (known.length.bits % period) continue;
        num saltus = num_div(env, known.saltus, NUM(known.length.bits / period));
        uint64_t least = end;
        while (least && rises_by(game, least - 1, period, saltus)) least--;
        if (least > start) continue;
        put_period(context, (struct period){NUM(least), NUM(period), saltus},
                   _("a proved law of the rule's values"));
        return true;
    }
}

struct listing {
    struct game *game;
    int64_t *values;
    size_t count, wanted;
};

static void list_values(void *data) {
    for (struct listing *listing = data; listing->count < listing->wanted; listing->count++)
        listing->values[listing->count] = (int64_t)value_at(listing->game, NUM(listing->count)).bits;
}

static void put_observation(nimber_context *context, struct game *game, uint64_t upto,
                            struct failure *failure) {
    struct env *env = &context->env;
    size_t heaps = upto == UINT64_MAX ? RULE_HEAPS : size_clamp(upto + 1), largest = 0;
    struct listing listing = {game, arena_array(&env->scratch, heaps, sizeof(int64_t)), 0, heaps};
    nimber_status status = env_try(env, list_values, &listing);
    if (status && (status != NIMBER_TIME || !listing.count)) env_raise(env, &env->failure);
    *failure =
        status ? env->failure : failure_of(NIMBER_NO_THEORY, _("no period of this game could be proved"));
    for (size_t heap = 1; heap < listing.count; heap++)
        if (listing.values[heap] > listing.values[largest]) largest = heap;
    put_unproved(context, pattern_observed(env, listing.values, listing.count));
    put_num(context, "heaps", NUM(listing.count));
    put_num(context, "largest", NUM(listing.values[largest]));
    put_num(context, "largest_at", NUM(largest));
}

static void tell(struct text *text, const json_t *record, unsigned flags) {
    if (flags & NIMBER_LINE) {
        if (!say(text, record, "{game} {status} preperiod {preperiod} period {period} saltus {saltus}\n") &&
            !say(text, record, "{game} none heaps {heaps} largest {largest}\n"))
            say(text, record, "{game} none heaps {heaps} largest 0\n");
        return;
    }
    say(text, record, _("Game:      {game}\n"));
    if (say(text, record, _("Period:    {period}\nPreperiod: {preperiod}\n"))) {
        if (!field_is(record, "saltus", "0")) say(text, record, _("Saltus:    {saltus}\n"));
        if (!say(
                text, record,
                field_is(record, "saltus", "0")
                    ? _("Proved:    by {theorem}, as G(n+{period}) = G(n) for n from {checked_from} to "
                        "{checked_to}\n")
                    : _("Proved:    by {theorem}, as G(n+{period}) = G(n)+{saltus} for n from {checked_from} "
                        "to {checked_to}\n")) &&
            !say(text, record, _("Proved:    by {theorem}\n")))
            say(text, record, _("Proved:    no, it is only observed in the first {heaps} heaps\n"));
        return;
    }
    say(text, record, _("Period:    none proved\nComputed:  {heaps} heaps\n"));
    say(text, record, _("Largest:   {largest}, first at heap {largest_at}\n"));
    if (!say(text, record, _("Rare:      {rare_count} heaps, the last {last_rare}\n")))
        say(text, record, _("Rare:      {rare_count} heaps\n"));
    say(text, record,
        field_is(record, "mask_heaps", "even")
            ? _("Mask:      {mask}, with the parity reversed for even heaps\n")
        : field_is(record, "mask_heaps", "odd")
            ? _("Mask:      {mask}, with the parity reversed for odd heaps\n")
            : _("Mask:      {mask}\n"));
}

void report_period(nimber_context *context, const char *game, uint64_t upto, const char **json) {
    struct env *env = &context->env;
    context_make_room(context);
    context_tidy(context);
    struct game *heap_game = read_game_alone(&context->engine, game);
    struct text name = text_new(env);
    game_write(heap_game, &name);
    bool own =
        heap_game->flags & GAME_SOURCED && may_have_quotient(heap_game) && !heap_game->type->notation.read;
    if (!own && !heap_game->type->theory.period && !(heap_game->flags & GAME_SEQUENCE))
        env_fail(env, NIMBER_BAD_INPUT, _("%s is not a one-heap game with a nim-sequence"),
                 text_abridge(env, name.at));
    require_checkpoint_fits(context, heap_game);
    heap_game = game_by_code(heap_game);
    struct failure failure = {0};
    record_begin(context, json_object(), tell);
    put_text(context, "game", name.at);
    if (heap_game->type->theory.period)
        put_period(context, heap_game->type->theory.period(heap_game),
                   _("the formula for the game's values"));
    else if (heap_game->flags & GAME_SEQUENCE)
        put_search(context, heap_game, upto, &failure);
    else if (!can_have_laws(heap_game) || !put_law_period(context, heap_game))
        put_observation(context, heap_game, upto, &failure);
    if (failure.status != NIMBER_OK) put_text(context, "reason", status_name(failure.status));
    if (failure.status != NIMBER_OK) put_text(context, "message", failure.message);
    *json = record_json(context);
    if (failure.status != NIMBER_OK) env_raise(env, &failure);
}
