#include "automata/dfa.h"

#include <string.h>

uint32_t letter_place(const struct dfa *dfa, size_t variable) {
    uint32_t place = 1;
    for (size_t below = track_count(dfa->tracks & (track(variable) - 1)); below; below--)
        place *= dfa->numeration->digits;
    return place;
}

static size_t table_size(const struct dfa *dfa) {
    return (size_t)dfa->states * dfa->letters * sizeof *dfa->next;
}

const struct dfa *dfa_keep(struct arena *arena, const struct dfa *dfa) {
    struct dfa *kept = arena_copy(arena, dfa, sizeof *dfa);
    kept->next = arena_copy(arena, dfa->next, table_size(dfa));
    kept->accepts = arena_copy(arena, dfa->accepts, dfa->states * sizeof *dfa->accepts);
    return kept;
}

const struct dfa *dfa_carry(struct env *env, struct mark mark, const struct dfa *dfa) {
    dfa = dfa_keep(&env->ferry, dfa);
    arena_release(&env->scratch, mark);
    dfa = dfa_keep(&env->scratch, dfa);
    arena_reset(&env->ferry);
    return dfa;
}

bool dfa_equal(const struct dfa *a, const struct dfa *b) {
    return a->numeration == b->numeration && a->tracks == b->tracks && a->states == b->states &&
           !memcmp(a->next, b->next, table_size(a)) &&
           !memcmp(a->accepts, b->accepts, a->states * sizeof *a->accepts);
}
