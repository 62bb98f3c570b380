/* A one-heap game's period, or what was computed on the way to none. */
#include "engine/params.h"
#include "report/record.h"
#include "report/report.h"
#include "sequence/sequence.h"
#include "solve/notation/notation.h"

enum { UNPROVABLE_HEAPS = 1 << 16 }; /* computed by default where no theorem could end the search */

static void put_period(nimber_context *context, struct period period, const char *theorem) {
    put_text(context, "status", "proved");
    put_num(context, "preperiod", period.preperiod);
    put_num(context, "period", period.length);
    put_num(context, "saltus", period.saltus);
    put_text(context, "theorem", theorem);
}

static void put_mask(nimber_context *context, const struct sequence *sequence) {
    if (!sequence->sparse.mask) return;
    put_num(context, "mask", NUM(sequence->sparse.mask));
    if (sequence->sparse.heap_parity)
        put_text(context, "mask_heaps", sequence->split_parities == 2 ? "even" : "odd");
}

static void put_proof(nimber_context *context, const struct sequence *sequence) {
    put_period(context, (struct period){NUM(sequence->preperiod), NUM(sequence->period), NUM(0)},
               sequence->split_parities ? "Guy and Smith's theorem"
                                        : "a repeated window as long as the largest take");
    put_num(context, "checked_from", NUM(sequence->preperiod));
    put_num(context, "checked_to", NUM(sequence->proof_end - 1));
    put_mask(context, sequence);
}

static void put_findings(nimber_context *context, const struct sequence *sequence) {
    size_t heaps = sequence->count, rare = sequence->sparse.count;
    put_text(context, "status", "none");
    put_text(context, "preperiod", NULL);
    put_text(context, "period", NULL);
    put_text(context, "saltus", NULL);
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
            *failure =
                provable
                    ? (struct failure){NIMBER_TOO_LARGE,
                                       .message = "no period is proved by the heaps computed"}
                    : (struct failure){
                          NIMBER_NO_THEORY,
                          .message =
                              "no theorem can prove a period of this game from values that fit in memory"};
        put_text(context, "reason", status_name(failure->status));
        put_text(context, "message", failure->message);
    }
    game_drop_cache(game); /* a survey must not grow */
}

static void tell(struct text *text, const json_t *record, unsigned flags) {
    if (flags & NIMBER_LINE) {
        if (!say(text, record, "{game} proved preperiod {preperiod} period {period} saltus {saltus}\n") &&
            !say(text, record, "{game} none heaps {heaps} largest {largest}\n"))
            say(text, record, "{game} none heaps {heaps} largest 0\n");
        return;
    }
    say(text, record, "Game:      {game}\n");
    if (say(text, record, "Period:    {period}\nPreperiod: {preperiod}\n")) {
        if (!field_is(record, "saltus", "0")) say(text, record, "Saltus:    {saltus}\n");
        if (!say(text, record,
                 "Proved:    by {theorem}, as G(n+{period}) = G(n) for n from {checked_from} to "
                 "{checked_to}\n"))
            say(text, record, "Proved:    by {theorem}\n");
        return;
    }
    say(text, record, "Period:    none proved\nComputed:  {heaps} heaps\n");
    say(text, record, "Largest:   {largest}, first at heap {largest_at}\n");
    if (!say(text, record, "Rare:      {rare_count} heaps, the last {last_rare}\n"))
        say(text, record, "Rare:      {rare_count} heaps\n");
    if (!say(text, record, "Mask:      {mask}, with the parity reversed for {mask_heaps} heaps\n"))
        say(text, record, "Mask:      {mask}\n");
}

void report_period(nimber_context *context, const char *game, uint64_t upto, const char **json) {
    struct env *env = &context->env;
    context_tidy(context);
    struct game *heap_game = read_game_alone(&context->engine, game);
    struct text name = text_new(env);
    game_write(heap_game, &name);
    if (!heap_game->type->theory.period && !(heap_game->flags & GAME_SEQUENCE))
        env_fail(env, NIMBER_BAD_INPUT,
                 heap_game->flags & GAME_SOURCED
                     ? "periods are proved for built-in games, such as subtract:1,3,4; for %s, try discover"
                     : "%s is not a one-heap game with a nim-sequence",
                 text_abridge(env, name.at));
    require_checkpoint_fits(context, heap_game);
    struct failure failure = {0};
    record_begin(context, json_object(), tell);
    put_text(context, "game", name.at);
    if (heap_game->type->theory.period)
        put_period(context, heap_game->type->theory.period(heap_game), "the formula for the game's values");
    else
        put_search(context, heap_game, upto, &failure);
    *json = record_json(context);
    if (failure.status != NIMBER_OK) env_raise(env, &failure);
}
