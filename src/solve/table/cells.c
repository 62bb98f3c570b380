/* A table as plain numbers, for programs. */
#include "solve/table/request.h"

enum { BLOCK = 1 << 10 };

struct cell_stream {
    nimber_context *context;
    struct table_request table;
    nimber_cell_taker *take;
    void *user;
    size_t count;
    int64_t fuel;
    uint64_t flush_at; /* on the clock, so that slow cells are not kept waiting */
    int64_t block[BLOCK];
};

static void flush(struct cell_stream *stream) {
    if (stream->count && !stream->take(stream->user, stream->block, stream->count))
        env_fail(stream->table.game->env, NIMBER_SYSTEM, _("the table's cells were not taken"));
    stream->count = 0;
}

static void add_cell(void *user, struct cell cell) {
    struct cell_stream *stream = user;
    bool valued = !stream->table.outcomes && !cell.infinite;
    if (!cell.absent && valued && !num_small(cell.value))
        env_fail(stream->table.game->env, NIMBER_TOO_LARGE, _("a value passes 2^63, so ask for outcomes"));
    stream->block[stream->count++] = cell.absent             ? NIMBER_CELL_ABSENT
                                     : cell.outcome == DRAWS ? NIMBER_CELL_DRAW
                                     : cell.outcome == LOSES ? 0
                                     : valued                ? (int64_t)cell.value.bits
                                                             : NIMBER_CELL_WIN;
    /* A slow cell uses much fuel, or has it refilled. After a quick one the clock is not worth a look. */
    int64_t fuel = stream->context->env.fuel;
    bool due =
        (fuel > stream->fuel || fuel < stream->fuel - FUEL / 8) && clock_nanoseconds() >= stream->flush_at;
    stream->fuel = fuel;
    if (due) stream->flush_at = clock_nanoseconds() + ONE_SECOND / 10;
    if (stream->count == BLOCK || due) flush(stream);
}

static void stream_cells(void *data) {
    struct cell_stream *stream = data;
    table_walk(&stream->table, false, add_cell, stream);
}

static void run_table(void *data) {
    struct cell_stream *stream = data;
    table_run(stream->context, &stream->table, stream_cells, stream);
}

void table_cells(nimber_context *context, const char *request, unsigned flags, nimber_cell_taker *take,
                 void *user) {
    struct cell_stream stream = {context, read_table(context, request, flags), take, user, .count = 0};
    nimber_status status = env_try(&context->env, run_table, &stream);
    struct failure failure = context->env.failure;
    if (status != NIMBER_SYSTEM) flush(&stream); /* what was found stands */
    if (status) env_raise(&context->env, &failure);
}
