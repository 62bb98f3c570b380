#include "state/line_sets.h"

#include <string.h>

enum { SHORTEST_LINE = 32, BYTES_A_STATE = 32 };

struct line {
    uint64_t length; /* from the edge, of what the set holds */
    uint64_t set[];
};

void line_sets_free(struct line_sets *sets) {
    index_clear(&sets->lines);
    env_free(sets->lines.memory.env, sets->covered);
    sets->covered = NULL;
    sets->words = 0;
}

void line_sets_renew(struct line_sets *sets, size_t values) {
    size_t words = values / 64 + 1;
    line_sets_free(sets);
    sets->covered = memset(env_alloc(sets->lines.memory.env, 8 * words), 0, 8 * words);
    sets->words = words;
    sets->lines.payload = sizeof(struct line) + 8 * words;
}

/* NULL unless the run ends at the edge, and there is room. */
static struct line *line_of(struct line_sets *sets, const struct state_store *store, struct even_run run) {
    num key[2 * MOST_STATE_WIDTH];
    bool at_edge = false;
    for (size_t i = 0; i < store->width; i++) {
        uint64_t last = (uint64_t)run.first[i] + (run.count - 1) * (uint64_t)run.step[i];
        if ((uint64_t)run.first[i] >= store->sides[i] || last >= store->sides[i]) return NULL;
        at_edge |= run.step[i] < -(int64_t)last;
        key[2 * i] = NUM(last);
        key[2 * i + 1] = NUM((uint64_t)run.step[i] & INT64_MAX);
    }
    if (!at_edge) return NULL;
    bool room = sets->lines.count * (sets->lines.payload + 16 * store->width) < BYTES_A_STATE * store->count;
    struct key whole = {key, 2 * store->width};
    uint32_t number = room ? index_add(&sets->lines, whole) : index_find(&sets->lines, whole);
    return number == INDEX_ABSENT ? NULL : index_payload(&sets->lines, number);
}

/* A run that starts at the edge is turned round, into this room. */
static struct even_run to_the_edge(struct even_run run, size_t width, int64_t room[2][MOST_STATE_WIDTH]) {
    bool from_edge = false;
    for (size_t i = 0; i < width; i++) {
        from_edge |= run.first[i] < run.step[i];
        room[0][i] = run.first[i] + (int64_t)(run.count - 1) * run.step[i];
        room[1][i] = -run.step[i];
    }
    return from_edge ? (struct even_run){room[0], room[1], run.count} : run;
}

bool line_sets_cover(struct line_sets *sets, const struct state_store *store, uint32_t least,
                     struct even_run run) {
    int64_t turned[2][MOST_STATE_WIDTH];
    if (run.count < SHORTEST_LINE || run.count <= sets->words || run.count > store->count || !sets->words)
        return false;
    run = to_the_edge(run, store->width, turned);
    struct line *line = line_of(sets, store, run);
    if (!line || line->length > run.count) return false;
    for (; line->length < run.count; line->length++) {
        uint64_t place = 0, row = run.count - 1 - line->length;
        for (size_t i = 0; i < store->width; i++)
            place += ((uint64_t)run.first[i] + row * (uint64_t)run.step[i]) * store->strides[i];
        uint32_t cell = store->box[place];
        if (cell < least) return false;
        line->set[(cell - least) / 64] |= (uint64_t)1 << (cell - least) % 64;
    }
    for (size_t i = 0; i < sets->words; i++) sets->covered[i] |= line->set[i];
    return true;
}

size_t next_uncovered(const struct line_sets *sets, size_t value) {
    size_t word = value / 64;
    uint64_t free = ~sets->covered[word] & UINT64_MAX << value % 64;
    while (!free) free = ~sets->covered[++word];
    return 64 * word + (size_t)__builtin_ctzll(free);
}
