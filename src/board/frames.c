#include "board/frames.h"

#include <string.h>

#include "board/searcher.h"

enum { MOST_LOOSE_BOARDS = 1 << 12, COSTLY_POSITIONS = 1 << 10, MEMORY_SHARE = 32 };

struct loose_board loose_board_of(const struct graph *graph) {
    struct loose_board board = {graph->frame, (uint32_t)graph->count, {{0}}};
    memcpy(board.at, graph->at, graph->count * sizeof *graph->at);
    return board;
}

/* A frame may be used again only when no table holds it, so other machines must begin a new epoch too. */
static void forget_dropped(struct searcher *searcher) {
    bool kept[UINT16_MAX + 1] = {0};
    memset(kept, true, FIRST_LOOSE);
    for (size_t i = 0; i < searcher->frames.count; i++) kept[(uint16_t)searcher->frames.at[i].frame] = true;
    transpositions_keep(&searcher->search.table, kept);
    searcher->epoch = 0;
}

static uint16_t free_frame(struct searcher *searcher) {
    struct frames *frames = &searcher->frames;
    for (;;) {
        if (frames->latest == UINT16_MAX) forget_dropped(searcher);
        frames->latest = frames->latest && frames->latest < UINT16_MAX ? frames->latest + 1 : FIRST_LOOSE;
        size_t holder = 0;
        while (holder < frames->count && frames->at[holder].frame != frames->latest) holder++;
        if (holder == frames->count) return frames->latest;
    }
}

size_t frames_worth_keeping(const struct searcher *searcher) {
    return searcher->frames.count - (searcher->search.searched < searcher->frames.costly_at);
}

uint16_t frame_of(struct searcher *searcher, const struct loose_board *board, bool costly) {
    struct env *env = searcher->game->env;
    struct frames *frames = &searcher->frames;
    for (size_t i = frames->count; i--;) {
        if (frames->at[i].count != board->count || memcmp(frames->at[i].at, board->at, sizeof board->at) != 0)
            continue;
        if (costly && i + 1 == frames->count) frames->costly_at = 0;
        return (uint16_t)frames->at[i].frame;
    }
    bool full = frames->count == MOST_LOOSE_BOARDS ||
                frames->count * sizeof *board > env_memory_limit(env) / MEMORY_SHARE;
    if (costly && full) return 0;
    frames->at = env_reserve(env, frames->at, &frames->room, frames->count + 1, sizeof *board);
    if (!costly) frames->count = full ? frames->count - 1 : frames_worth_keeping(searcher);
    uint16_t frame = free_frame(searcher);
    frames->at[frames->count] = *board;
    frames->costly_at = costly ? 0 : searcher->search.searched + COSTLY_POSITIONS;
    return (uint16_t)(frames->at[frames->count++].frame = frame);
}
