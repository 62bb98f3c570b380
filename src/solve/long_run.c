/* Work that may take weeks: it reports progress, keeps a checkpoint, and may use other machines. */
#include "base/file.h"
#include "board/board.h"
#include "board/exchange.h"
#include "board/search.h"
#include "games/games.h"
#include "sequence/checkpoint.h"
#include "solve/context.h"

enum { REPORTS_A_SECOND = 5, SAVING_SHARE = 20 }; /* at most one part in so many of the time goes on saving */

struct long_run {
    nimber_context *context;
    struct checkpoint checkpoint;
    uint64_t total, report_at, save_at;
};

/* Called from env_check(), at which the sequence is always consistent. */
static void pulse(void *data) {
    struct long_run *run = data;
    nimber_context *context = run->context;
    const struct sequence *sequence = run->checkpoint.sequence;
    uint64_t now = clock_nanoseconds();
    if (context->env.progress && now >= run->report_at && sequence->count >= sequence->saved) {
        run->report_at = now + ONE_SECOND / REPORTS_A_SECOND;
        context->env.progress(context->env.progress_user, sequence->count, run->total, _("heaps"));
    }
    if (!context->settings.checkpoint || now < run->save_at) return;
    run->save_at = UINT64_MAX; /* saving may tick */
    checkpoint_save(&run->checkpoint);
    uint64_t spent = clock_nanoseconds() - now, pause = SAVING_SHARE * spent;
    run->save_at =
        now + spent + (pause > context->settings.save_every ? pause : context->settings.save_every);
}

struct failure long_run(nimber_context *context, struct game *game, uint64_t total, void (*work)(void *data),
                        void *data) {
    struct env *env = &context->env;
    if (context->settings.checkpoint) game_drop_cache(game);
    struct long_run run = {context, checkpoint_of(sequence_of(game), context->settings.checkpoint), total,
                           clock_nanoseconds() + ONE_SECOND / 2,
                           clock_nanoseconds() + context->settings.save_every};
    if (context->settings.checkpoint) {
        checkpoint_load(&run.checkpoint);
        file_require_writable(env, context->settings.checkpoint);
        if (file_is_stream(env, context->settings.checkpoint))
            run.save_at = UINT64_MAX; /* it takes one, at the end */
    }
    env->pulse = pulse;
    env->pulse_data = &run;
    nimber_status status = env_try(env, work, data);
    env->pulse = NULL;
    env->pulse_data = NULL;
    struct failure failure = env->failure;
    failure.status = status;
    if (context->settings.checkpoint) checkpoint_save(&run.checkpoint);
    return failure;
}

void require_checkpoint_fits(nimber_context *context, const struct game *game) {
    if (context->settings.checkpoint && !(game->flags & GAME_SEQUENCE))
        env_fail(&context->env, NIMBER_BAD_INPUT,
                 _("a checkpoint holds a computed nim-sequence, and %s has none"), game->type->name);
}

void require_board_checkpoint_fits(nimber_context *context, struct position position, unsigned flags) {
    if (!context->settings.board_checkpoint) return;
    const struct game *board = NULL;
    bool one = !(flags & NIMBER_MISERE);
    for (const struct part *term = position.terms; term < position.terms + position.count; term++) {
        if (term->game->type->theory.value != board_value) continue;
        one &= !board || board == term->game;
        board = term->game;
    }
    if (!board || !one)
        env_fail(
            &context->env, NIMBER_BAD_INPUT,
            _("a search's checkpoint holds boards of one game in normal play: cram, tiles, queens or kings"));
}

nimber_status context_finish(nimber_context *context, nimber_status status) {
    nimber_status saving = context->settings.board_checkpoint ? boards_save(&context->engine) : NIMBER_OK;
    if (status == NIMBER_MEMORY) engine_drop_caches(&context->engine);
    return saving == NIMBER_OK ? status : saving;
}

void context_join(nimber_context *context, const nimber_cluster *cluster) {
    if (cluster && (cluster->rank >= cluster->ranks || !cluster->send || !cluster->receive))
        env_fail(&context->env, NIMBER_BAD_INPUT,
                 _("a cluster needs a rank below its number of ranks, and both functions"));
    exchange_join(&context->engine, cluster);
}

void context_assist(nimber_context *context) { exchange_assist(&context->engine, game_type_named); }
