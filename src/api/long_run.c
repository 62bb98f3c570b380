/* Work on a nim-sequence that may take weeks: it reports progress, and keeps a checkpoint. */
#include "api/handles.h"
#include "base/file.h"
#include "sequence/checkpoint.h"

enum { REPORTS_A_SECOND = 5, SAVING_SHARE = 20 }; /* at most one part in so many of the time goes on saving */

struct long_run {
    nimber_context *context;
    struct sequence *sequence;
    uint64_t total, report_at, save_at;
};

/* Called from env_check(), at which the sequence is always consistent. */
static void pulse(void *data) {
    struct long_run *run = data;
    nimber_context *context = run->context;
    uint64_t now = clock_nanoseconds();
    if (context->env.progress && now >= run->report_at && run->sequence->count >= run->sequence->saved) {
        run->report_at = now + ONE_SECOND / REPORTS_A_SECOND;
        context->env.progress(context->env.progress_user, run->sequence->count, run->total, "heaps");
    }
    if (!context->checkpoint || now < run->save_at) return;
    run->save_at = UINT64_MAX; /* saving may tick */
    checkpoint_save(run->sequence, context->checkpoint);
    uint64_t spent = clock_nanoseconds() - now, pause = SAVING_SHARE * spent;
    run->save_at =
        now + spent + (pause > context->checkpoint_interval ? pause : context->checkpoint_interval);
}

static nimber_status try_work(struct long_run *run, void (*work)(void *data), void *data) {
    struct env *env = &run->context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    work(data);
    return attempt_end(&attempt);
}

struct failure long_run(nimber_context *context, struct game *game, uint64_t total, void (*work)(void *data),
                        void *data) {
    struct env *env = &context->env;
    if (context->checkpoint) game_drop_cache(game);
    struct long_run run = {context, sequence_of(game), total, clock_nanoseconds() + ONE_SECOND / 2,
                           clock_nanoseconds() + context->checkpoint_interval};
    if (context->checkpoint) {
        checkpoint_load(run.sequence, context->checkpoint);
        file_require_writable(env, context->checkpoint);
        if (file_is_stream(env, context->checkpoint)) run.save_at = UINT64_MAX; /* it takes one, at the end */
    }
    env->pulse = pulse;
    env->pulse_data = &run;
    nimber_status status = try_work(&run, work, data);
    env->pulse = NULL;
    env->pulse_data = NULL;
    struct failure failure = env->failure;
    failure.status = status;
    if (context->checkpoint) checkpoint_save(run.sequence, context->checkpoint);
    return failure;
}

void require_checkpoint_fits(nimber_context *context, const struct game *game) {
    if (context->checkpoint && !(game->flags & GAME_SEQUENCE))
        env_fail(&context->env, NIMBER_BAD_INPUT,
                 "a checkpoint holds a computed nim-sequence, and %s has none", game->type->name);
}

void nimber_watch(nimber_context *context, nimber_progress *progress, void *user) {
    context->env.progress = progress;
    context->env.progress_user = user;
}
