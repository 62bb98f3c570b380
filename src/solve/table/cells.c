/* A table as plain numbers, for programs. */
#include "solve/table/request.h"

enum { BLOCK = 1 << 10 };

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

void table_cells(nimber_context *context, const char *request, unsigned flags, nimber_cell_taker *take,
                 void *user) {
    struct cell_stream stream = {read_table(context, request, flags), take, user, .count = 0};
    table_run(context, &stream.table, stream_cells, &stream);
}
