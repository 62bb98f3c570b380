#include "solve/answer.h"

#include "engine/explain.h"
#include "engine/misere/genus.h"

static void release(struct handle *handle) {
    nimber_answer *answer = (nimber_answer *)handle;
    arena_free(&answer->home);
    store_free(&answer->best.cursor.store);
    store_free(&answer->listed.cursor.store);
    store_free(&answer->other.cursor.store);
    store_free(&answer->counter.store);
}

nimber_answer *answer_new(nimber_context *context) {
    nimber_answer *answer = handle_new(context, sizeof *answer, release);
    if (!answer) return NULL;
    answer->home.env = &context->env;
    answer->judgement =
        (struct judgement){.blank = {&context->env, .home = &answer->home}, .spare = &context->result};
    answer->best = answer->listed = answer->other = move_new_handle(&answer->handle);
    answer->counter.store = store_new(&context->env);
    answer->best_listed = answer->list_ended = true;
    answer->failure =
        failure_of(NIMBER_BAD_INPUT, translate(context->env.language, N_("nothing has been solved yet")));
    return answer;
}

static void clear(nimber_answer *answer) {
    answer->handle.position = (struct position){0};
    answer->judgement.decided = false;
    answer->grundy = answer->count = answer->explanation = answer->wrapped = answer->genus.text = NULL;
    answer->best_state = BEST_UNSOUGHT;
    answer->best.cursor.move = answer->listed.cursor.move = answer->other.cursor.move = (struct move){0};
    answer->best_listed = answer->list_ended = true;
    answer->gap.status = NIMBER_OK;
    arena_reset(&answer->home);
}

nimber_status answer_solve(nimber_answer *answer, const nimber_position *position, unsigned flags) {
    nimber_context *context = answer->handle.context;
    struct env *env = &context->env;
    struct attempt attempt;
    clear(answer);
    context_make_room(context);
    if (ATTEMPT_FAILS(env, &attempt)) {
        answer->failure = env->failure;
        if (env->failure.status == NIMBER_MEMORY) engine_drop_caches(&context->engine);
        return env->failure.status;
    }
    answer->judgement.position = answer->handle.position =
        position_keep(&answer->home, position_of(position, context));
    env_tick(env, 1);
    require_board_checkpoint_fits(context, answer->handle.position, flags);
    answer->judgement.flags = flags;
    judge_position(&answer->judgement);
    return attempt_end(&attempt);
}

nimber_answer *spare_answer(nimber_context *context, struct position position, unsigned flags) {
    if (!context->spare_answer) context->spare_answer = answer_new(context);
    if (!context->spare_position) context->spare_position = position_new(context);
    if (!context->spare_answer || !context->spare_position) env_out_of_memory(&context->env);
    position_assign(context->spare_position, position);
    if (answer_solve(context->spare_answer, context->spare_position, flags))
        env_raise(&context->env, &context->env.failure);
    return context->spare_answer;
}

static struct verdict *verdict_of(nimber_answer *answer) {
    if (!answer->judgement.decided) env_raise(handle_env(&answer->handle), &answer->failure);
    return &answer->judgement.verdict;
}

const char *answer_grundy(nimber_answer *answer) {
    struct verdict *verdict = verdict_of(answer);
    verdict_try_value(verdict);
    if (!answer->grundy && !verdict->misere && !verdict->open)
        answer->grundy = string_keep(&answer->home, num_text(verdict->env, verdict->sum));
    return answer->grundy;
}

nimber_genus answer_genus(nimber_answer *answer) {
    struct env *env = handle_env(&answer->handle);
    if (!answer->handle.position.count) env_raise(env, &answer->failure);
    if (answer->genus.text) return answer->genus;
    struct genus genus = position_genus(env, answer->handle.position);
    const char *text = string_keep(&answer->home, genus_text(env, genus)),
               *misere = string_keep(&answer->home, num_text(env, genus.exponents[0]));
    return answer->genus = (nimber_genus){text, number_of(misere, genus.exponents[0]), genus.tame};
}

const nimber_move *answer_move(nimber_answer *answer) {
    if (answer->best_state == BEST_UNSOUGHT)
        answer->best_state =
            move_present(&answer->best, one_winning(verdict_of(answer), &answer->best.cursor)) ? BEST_FOUND
                                                                                               : BEST_NONE;
    return answer->best_state == BEST_FOUND ? &answer->best : NULL;
}

static void seek_move(void *answer) { answer_move(answer); }

/* NULL also if none is found within the limits. */
static const nimber_move *move_if_found(nimber_answer *answer) {
    struct env *env = handle_env(&answer->handle);
    if (env_try(env, seek_move, answer) == NIMBER_CANCELLED) env_raise(env, &env->failure);
    return answer->best_state == BEST_FOUND ? &answer->best : NULL;
}

const nimber_move *answer_reply(nimber_answer *answer) {
    struct cursor *cursor = &answer->other.cursor;
    if (!answer->handle.position.count) env_raise(handle_env(&answer->handle), &answer->failure);
    if (answer_winner(answer) == NIMBER_FIRST && move_if_found(answer)) return &answer->best;
    bool draws = answer_winner(answer) == NIMBER_DRAW && drawing_move(verdict_of(answer), cursor);
    return move_present(&answer->other, draws || stubborn_move(answer->handle.position, cursor));
}

static bool same_move(const struct cursor *a, const struct cursor *b) {
    if (a->place.heap != b->place.heap) return false;
    struct part one = part_after(a->place.part, a->move), other = part_after(b->place.part, b->move);
    return part_compare(&one, &other) == 0;
}

/* One step of the list. A part that is out of reach leaves a gap; any other failure ends the list. */
static bool try_next(nimber_answer *answer) {
    struct env *env = handle_env(&answer->handle);
    struct cursor *cursor = &answer->listed.cursor;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        answer->gap = env->failure;
        answer->list_ended = answer->gap.status != NIMBER_TOO_LARGE && answer->gap.status != NIMBER_NO_THEORY;
        cursor_skip_part(cursor);
        return false;
    }
    answer->list_ended = !next_winning(&answer->judgement.verdict, cursor);
    if (!answer->list_ended && !answer->best_listed)
        answer->best_listed = same_move(cursor, &answer->best.cursor);
    attempt_end(&attempt);
    return !answer->list_ended;
}

const nimber_move *answer_next(nimber_answer *answer, bool starting) {
    if (starting) {
        bool none = !answer_move(answer);
        cursor_rewind(&answer->listed.cursor);
        answer->best_listed = answer->list_ended = none;
        answer->gap.status = NIMBER_OK;
    }
    while (!answer->list_ended)
        if (move_present(&answer->listed, try_next(answer))) return &answer->listed;
    if (answer->gap.status == NIMBER_OK) return NULL;
    if (answer->best_listed) env_raise(handle_env(&answer->handle), &answer->gap);
    answer->best_listed = true;
    return &answer->best;
}

const char *answer_count(nimber_answer *answer) {
    if (answer->count) return answer->count;
    answer->move_count = num_keep(&answer->home, count_winning(verdict_of(answer), &answer->counter));
    return answer->count = string_keep(&answer->home, num_text(answer->home.env, answer->move_count));
}

const char *answer_explain(nimber_answer *answer) {
    if (answer->explanation) return answer->explanation;
    struct verdict *verdict = verdict_of(answer);
    const nimber_move *best = move_if_found(answer);
    struct text written = text_new(verdict->env);
    verdict_explain(verdict, best ? &best->cursor : NULL, &written);
    return answer->explanation = string_keep(&answer->home, text_string(&written));
}

const char *answer_explain_wrapped(nimber_answer *answer) {
    struct text text = text_new(answer->home.env);
    if (answer->wrapped) return answer->wrapped;
    text_wrap(&text, answer_explain(answer), 0);
    return answer->wrapped = string_keep(&answer->home, text_string(&text));
}
