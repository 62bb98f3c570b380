#include "board/frames.h"

#include <string.h>

#include "board/searcher.h"

enum { MOST_LOOSE_BOARDS = 1 << 12, COSTLY_POSITIONS = 1 << 10 };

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

uint16_t frame_of(struct searcher *searcher, const struct loose_board *board, bool costly) {
    struct frames *frames = &searcher->frames;
    for (size_t i = frames->count; i--;)
        if (frames->at[i].count == board->count && memcmp(frames->at[i].at, board->at, sizeof board->at) == 0)
            return (uint16_t)frames->at[i].frame;
    if (costly && frames->count >= MOST_LOOSE_BOARDS) return 0;
    frames->at =
        env_reserve(searcher->game->env, frames->at, &frames->room, frames->count + 1, sizeof *board);
    if (!costly && (searcher->search.searched < frames->costly_at || frames->count == MOST_LOOSE_BOARDS))
        frames->count--;
    uint16_t frame = free_frame(searcher);
    frames->at[frames->count] = *board;
    frames->costly_at = costly ? 0 : searcher->search.searched + COSTLY_POSITIONS;
    return (uint16_t)(frames->at[frames->count++].frame = frame);
}
