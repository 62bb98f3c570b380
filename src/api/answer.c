/* An answer is a verdict, from which values, moves and explanations are worked out when asked for. */
#include "api/handles.h"
#include "engine/explain.h"

static void release(struct handle *handle) {
    nimber_answer *answer = (nimber_answer *)handle;
    arena_free(&answer->home);
    store_free(&answer->best.cursor.store);
    store_free(&answer->listed.cursor.store);
    store_free(&answer->other.cursor.store);
    store_free(&answer->counter.store);
}

nimber_answer *nimber_answer_new(nimber_context *context) {
    nimber_answer *answer = handle_new(context, sizeof *answer, release);
    if (!answer) return NULL;
    answer->home.env = &context->env;
    answer->blank = (struct verdict){.env = &context->env, .home = &answer->home};
    answer->best = answer->listed = answer->other = move_new_handle(&answer->handle);
    answer->counter.store = store_new(&context->env);
    answer->best_listed = answer->list_ended = true;
    answer->failure = (struct failure){NIMBER_BAD_INPUT, "nothing has been solved yet"};
    return answer;
}

void nimber_answer_free(nimber_answer *answer) { handle_free((struct handle *)answer); }

static void clear(nimber_answer *answer) {
    answer->handle.position = (struct position){0};
    answer->winner = NIMBER_UNKNOWN;
    answer->grundy = answer->count = answer->explanation = NULL;
    answer->best_state = BEST_UNSOUGHT;
    answer->best.cursor.move = answer->listed.cursor.move = answer->other.cursor.move = (struct move){0};
    answer->best_listed = answer->list_ended = true;
    answer->gap.status = NIMBER_OK;
    arena_reset(&answer->home);
}

nimber_status nimber_solve(nimber_answer *answer, const nimber_position *position, unsigned flags) {
    nimber_context *context = answer->handle.context;
    struct env *env = &context->env;
    struct attempt attempt;
    clear(answer);
    /* Old results may not crowd out new work. */
    if (env->memory_limit && env->memory_used > env->memory_limit / 4) engine_drop_caches(&context->engine);
    if (ATTEMPT_FAILS(env, &attempt)) {
        answer->failure = env->failure;
        if (env->failure.status == NIMBER_MEMORY) engine_drop_caches(&context->engine);
        return env->failure.status;
    }
    answer->handle.position = position_keep(&answer->home, position_of(position, context));
    env_tick(env, 1);
    answer_judge(answer, flags);
    return attempt_end(&attempt);
}

nimber_winner nimber_answer_winner(const nimber_answer *answer) { return answer->winner; }

nimber_basis nimber_answer_basis(const nimber_answer *answer) { return answer->verdict.basis; }

static struct verdict *verdict_of(nimber_answer *answer) {
    if (answer->winner == NIMBER_UNKNOWN) env_raise(handle_env(&answer->handle), &answer->failure);
    return &answer->verdict;
}

nimber_status nimber_answer_grundy(nimber_answer *answer, nimber_number *value) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    *value = NO_NUMBER;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct verdict *verdict = verdict_of(answer);
    verdict_try_value(verdict);
    if (!verdict->misere && !verdict->open)
        *value = number_present(verdict->sum, &answer->grundy, &answer->home);
    return attempt_end(&attempt);
}

nimber_status nimber_answer_move(nimber_answer *answer, const nimber_move **move) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    *move = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (answer->best_state == BEST_UNSOUGHT) {
        bool found = one_winning(verdict_of(answer), &answer->best.cursor);
        answer->best_state = move_present(&answer->best, found) ? BEST_FOUND : BEST_NONE;
    }
    if (answer->best_state == BEST_FOUND) *move = &answer->best;
    return attempt_end(&attempt);
}

nimber_status nimber_answer_reply(nimber_answer *answer, const nimber_move **move) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    *move = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!answer->handle.position.count) env_raise(env, &answer->failure);
    if (answer->winner == NIMBER_FIRST && nimber_answer_move(answer, move) == NIMBER_CANCELLED)
        env_raise(env, &env->failure);
    if (answer->winner == NIMBER_DRAW)
        *move = move_present(&answer->other, drawing_move(&answer->verdict, &answer->other.cursor));
    if (!*move)
        *move = move_present(&answer->other, stubborn_move(answer->handle.position, &answer->other.cursor));
    return attempt_end(&attempt);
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
    answer->list_ended = !next_winning(&answer->verdict, cursor);
    if (!answer->list_ended && !answer->best_listed)
        answer->best_listed = same_move(cursor, &answer->best.cursor);
    attempt_end(&attempt);
    return !answer->list_ended;
}

nimber_status nimber_answer_next(nimber_answer *answer, const nimber_move **move) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    const bool starting = !*move;
    *move = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (starting) {
        const nimber_move *best;
        if (nimber_answer_move(answer, &best) != NIMBER_OK) env_raise(env, &env->failure);
        cursor_rewind(&answer->listed.cursor);
        answer->best_listed = answer->list_ended = !best;
        answer->gap.status = NIMBER_OK;
    }
    while (!*move && !answer->list_ended) *move = move_present(&answer->listed, try_next(answer));
    if (!*move && answer->gap.status != NIMBER_OK) {
        if (answer->best_listed) env_raise(env, &answer->gap);
        answer->best_listed = true;
        *move = &answer->best;
    }
    return attempt_end(&attempt);
}

nimber_status nimber_answer_count(nimber_answer *answer, nimber_number *count) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    *count = NO_NUMBER;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!answer->count)
        answer->move_count = num_keep(&answer->home, count_winning(verdict_of(answer), &answer->counter));
    *count = number_present(answer->move_count, &answer->count, &answer->home);
    return attempt_end(&attempt);
}

nimber_status nimber_answer_explain(nimber_answer *answer, const char **text) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    *text = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!answer->explanation) {
        struct verdict *verdict = verdict_of(answer);
        const nimber_move *best;
        if (nimber_answer_move(answer, &best) == NIMBER_CANCELLED) env_raise(env, &env->failure);
        struct text written = text_new(env);
        verdict_explain(verdict, best ? &best->cursor : NULL, &written);
        answer->explanation = string_keep(&answer->home, text_string(&written));
    }
    *text = answer->explanation;
    return attempt_end(&attempt);
}
