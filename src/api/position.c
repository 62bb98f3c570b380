/* Positions, their moves, and batches of them. */
#include <string.h>

#include "report/report.h"
#include "solve/notation/batch.h"
#include "solve/notation/notation.h"

#define ENV(owner) handle_env(&(owner)->handle)

nimber_position *nimber_position_new(nimber_context *context) { return position_new(context); }

void nimber_position_free(nimber_position *position) { handle_free((struct handle *)position); }

static void read_text(nimber_position *position, const char *text) {
    context_tidy(position->handle.context);
    struct scan scan = scan_new(ENV(position), text);
    const char *note = NULL;
    position_assign(position, read_position(&position->handle.context->engine, &scan, NULL, &note));
    if (note) position->note = string_keep(store_live(&position->store), note);
}

nimber_status nimber_position_read(nimber_position *position, const char *text) {
    GUARDED(ENV(position), read_text(position, text));
}

const char *nimber_position_note(const nimber_position *position) { return position->note; }

static void set_numbers(nimber_position *position, const char *game, const uint64_t *numbers, size_t count) {
    context_tidy(position->handle.context);
    require_heaps_within_limit(ENV(position), count);
    num *at = nums_new(ENV(position), count);
    for (size_t i = 0; i < count; i++) at[i] = num_from_u64(ENV(position), numbers[i]);
    struct part term = term_of_numbers(read_game_alone(&position->handle.context->engine, game), at, count);
    position_assign(position, (struct position){&term, 1});
}

nimber_status nimber_position_set(nimber_position *position, const char *game, const uint64_t *numbers,
                                  size_t count) {
    GUARDED(ENV(position), set_numbers(position, game, numbers, count));
}

static void add_terms(nimber_position *position, const nimber_position *other) {
    struct position first = position->handle.position, second = position_of(other, position->handle.context);
    require_heaps_within_limit(ENV(position), position_parts(first) + position_parts(second));
    struct part *terms = arena_array(&ENV(position)->scratch, first.count + second.count, sizeof *terms);
    if (first.count) memcpy(terms, first.terms, first.count * sizeof *terms);
    memcpy(terms + first.count, second.terms, second.count * sizeof *terms);
    position_assign(position, (struct position){terms, first.count + second.count});
}

nimber_status nimber_position_add(nimber_position *position, const nimber_position *other) {
    GUARDED(ENV(position), add_terms(position, other));
}

static struct position held(const nimber_position *position) {
    return position_of(position, position->handle.context);
}

static const char *text_of(nimber_position *position) {
    if (position->text) return position->text;
    struct text written = text_new(ENV(position));
    position_write(held(position), &written);
    return position->text = string_keep(store_live(&position->store), written.at);
}

nimber_status nimber_position_text(nimber_position *position, const char **text) {
    *text = NULL;
    GUARDED(ENV(position), *text = text_of(position));
}

nimber_status nimber_position_view(nimber_position *position, const char **json) {
    *json = NULL;
    GUARDED(ENV(position), report_view(position, json));
}

/* A failure leaves *move NULL, so the next call starts again. */
nimber_status nimber_position_next(nimber_position *position, const nimber_move **move) {
    if (!*move) cursor_rewind(&position->legal.cursor);
    *move = NULL;
    GUARDED(ENV(position),
            *move = move_present(&position->legal, next_legal(held(position), &position->legal.cursor)));
}

nimber_status nimber_position_move(nimber_position *position, const char *typed, const nimber_move **move) {
    *move = NULL;
    GUARDED(ENV(position), *move = move_as_typed(&position->typed, held(position), typed));
}

nimber_status nimber_position_play(nimber_position *position, const char *move) {
    GUARDED(ENV(position),
            position_assign(position, position_after_typed(position->handle.context, held(position), move)));
}

static void require(struct env *env, bool condition, const char *otherwise) {
    if (!condition) env_fail(env, NIMBER_BAD_INPUT, "%s", otherwise);
}

nimber_status nimber_move_text(const nimber_move *move, nimber_move_form form, const char **text) {
    *text = NULL;
    if (!move) return NIMBER_BAD_INPUT;
    struct env *env = handle_env(move->owner);
    GUARDED(env, require(env, (size_t)form < COUNT_OF(move->texts), _("a move has no such form")),
            *text = move_text_of(move, form));
}

static nimber_status find_heap(const nimber_move *move, size_t *heap) {
    GUARDED(handle_env(move->owner), *heap = move_heap(move));
}

size_t nimber_move_heap(const nimber_move *move) {
    size_t heap = 0;
    return move && find_heap(move, &heap) == NIMBER_OK ? heap : 0;
}

static void find_take(nimber_move *move, nimber_number *take) {
    num amount;
    if (!move_take(move, &amount)) return;
    if (!move->take)
        move->take = string_keep(store_live(&move->cursor.store), num_text(handle_env(move->owner), amount));
    *take = number_of(move->take, amount);
}

nimber_status nimber_move_take(const nimber_move *move, nimber_number *take) {
    *take = (nimber_number){0};
    if (!move) return NIMBER_BAD_INPUT;
    GUARDED(handle_env(move->owner), find_take((nimber_move *)move, take));
}

nimber_status nimber_move_apply(const nimber_move *move, nimber_position *position) {
    struct env *env = ENV(position);
    GUARDED(env, require(env, move, _("there is no move to apply")),
            require(env, handle_env(move->owner) == env, _("the move belongs to another context")),
            position_assign(position, move_result(move)));
}

nimber_batch *nimber_batch_new(nimber_context *context, nimber_reader *read, void *user) {
    return batch_new(context, read, user);
}

void nimber_batch_free(nimber_batch *batch) { handle_free((struct handle *)batch); }

nimber_status nimber_batch_set(nimber_batch *batch, const char *name, const char *value) {
    GUARDED(handle_env((struct handle *)batch), batch_set(batch, name, value));
}

nimber_status nimber_batch_next(nimber_batch *batch, nimber_position *position, bool *found) {
    nimber_status status = batch_next(batch, position, found);
    return *found ? status : context_finish(position->handle.context, status);
}

uint64_t nimber_batch_line(const nimber_batch *batch) { return batch_line(batch); }
