/* A table as plain numbers, for programs. */
#include <jansson.h>

#include "api/tables.h"
#include "engine/params.h"

enum { BLOCK = 1 << 10 };

nimber_status nimber_table_shape(nimber_context *context, const char *request, const char **json) {
    struct env *env = &context->env;
    struct attempt attempt;
    *json = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct table_request table = read_table(context, request, 0);
    struct text game = text_new(env);
    game_write(table.game, &game);
    json_t *ranges = json_object_get(
        context_begin_json(context, json_pack("{s:s, s:[]}", "game", game.at, "ranges")), "ranges");
    for (size_t i = 0; i < table.box.count; i++) {
        const char *name = table_variable(&table, i), *low = num_text(env, table.box.low[i]),
                   *count = num_text(env, num_inc(env, num_sub(env, table.box.high[i], table.box.low[i])));
        if (json_array_append_new(
                ranges, json_pack("{s:s, s:s, s:s}", "name", name, "low", low, "count", count)) != 0)
            env_out_of_memory(env);
    }
    *json = context_finish_json(context);
    return attempt_end(&attempt);
}

struct cell_stream {
    struct table_request table;
    nimber_cell_taker *take;
    void *user;
    size_t count;
    int64_t block[BLOCK];
};

static void flush(struct cell_stream *stream) {
    if (stream->count && !stream->take(stream->user, stream->block, stream->count))
        env_fail(stream->table.game->env, NIMBER_SYSTEM, "the table's cells were not taken");
    stream->count = 0;
}

static void add_cell(void *user, struct cell cell) {
    struct cell_stream *stream = user;
    bool valued = !stream->table.outcomes && !cell.infinite;
    if (!cell.absent && valued && !num_small(cell.value))
        env_fail(stream->table.game->env, NIMBER_TOO_LARGE, "a value passes 2^63, so ask for outcomes");
    stream->block[stream->count++] = cell.absent             ? NIMBER_CELL_ABSENT
                                     : cell.outcome == DRAWS ? NIMBER_CELL_DRAW
                                     : cell.outcome == LOSES ? 0
                                     : valued                ? (int64_t)cell.value.bits
                                                             : NIMBER_CELL_WIN;
    if (stream->count == BLOCK) flush(stream);
}

static void stream_cells(void *data) {
    struct cell_stream *stream = data;
    table_walk(&stream->table, false, add_cell, stream);
    flush(stream);
}

nimber_status nimber_table_cells(nimber_context *context, const char *request, unsigned flags,
                                 nimber_cell_taker *take, void *user) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) return context->env.failure.status;
    struct cell_stream stream = {read_table(context, request, flags), take, user, .count = 0};
    table_run(context, &stream.table, stream_cells, &stream);
    return attempt_end(&attempt);
}
