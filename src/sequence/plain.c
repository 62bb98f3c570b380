/* Values by their definition, with no mask and no vector code, at any width. */
#include <string.h>

#include "sequence/kernel.h"

void plain_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    struct env *env = sequence->game->env;
    size_t width = sequence->width;
    uint8_t *seen = arena_alloc(&env->scratch, width + 1);
    while (sequence->count < job->stop && sequence->width == width) {
        size_t heap = sequence->count;
        memset(seen, 0, width + 1);
        for (size_t i = 0; i < sequence->take_count && sequence->takes[i].amount <= heap; i++) {
            size_t rest = heap - sequence->takes[i].amount;
            unsigned leaves = sequence->takes[i].leaves;
            if (leaves & (rest ? LEAVE_ONE : LEAVE_NOTHING))
                seen[rest ? stored_value(sequence, rest) : 0] = 1;
            for (size_t piece = 1; leaves & LEAVE_TWO && 2 * piece + job->unequal <= rest; piece++)
                seen[stored_value(sequence, piece) ^ stored_value(sequence, rest - piece)] = 1;
            for (size_t least = 1; leaves & LEAVE_THREE && 3 * least <= rest;
                 least++, env_tick(env, rest / 4))
                for (size_t piece = least; least + 2 * piece <= rest; piece++)
                    seen[stored_value(sequence, least) ^ stored_value(sequence, piece) ^
                         stored_value(sequence, rest - least - piece)] = 1;
            env_tick(env, leaves & LEAVE_TWO ? rest / 4 + 1 : 1);
        }
        sequence_append(sequence, (unsigned)strlen((const char *)seen));
    }
}

/* Each rest is split just once, however many takes leave it: last[v] is one more than the largest rest so far
 * that has two pieces, perhaps empty, of joint value v. */
void cuts_fill(const struct job *job, uint64_t largest) {
    struct sequence *sequence = job->sequence;
    size_t heap = sequence->count, had = sequence->last_cut_room, width = sequence->width;
    size_t *restrict last = sequence->last_cut = env_reserve(
        sequence->game->env, sequence->last_cut, &sequence->last_cut_room, width + 1, sizeof *last);
    memset(last + had, 0, (sequence->last_cut_room - had) * sizeof *last);
    /* After a replay, the rests that the takes can still reach are caught up with. */
    if (heap - sequence->rests_cut > largest) sequence->rests_cut = size_clamp(heap - largest);
    for (size_t rest; (rest = sequence->rests_cut) < heap; sequence->rests_cut++) {
        env_tick(sequence->game->env, rest / 4);
        for (size_t piece = 0; 2 * piece <= rest; piece++)
            last[stored_value(sequence, piece) ^ stored_value(sequence, rest - piece)] = rest + 1;
    }
    unsigned value = 0;
    while (last[value] && heap - last[value] < largest) value++;
    sequence_append(sequence, value);
}

/* Every smaller heap is an option, but for a few. So the value is a new one, unless those few are all the
 * heaps of an old one. */
void all_but_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    const struct game *game = sequence->game;
    size_t heap = sequence->count, had = sequence->tally_room, barred = 0;
    size_t *tallies = sequence->tallies = env_reserve(game->env, sequence->tallies, &sequence->tally_room,
                                                      sequence->width + 1, sizeof *tallies);
    memset(tallies + had, 0, (sequence->tally_room - had) * sizeof *tallies);
    env_tick(game->env, 4 + 2 * game->param_count);
    for (; sequence->heaps_tallied < heap; sequence->heaps_tallied++)
        sequence->values_tallied += !tallies[stored_value(sequence, sequence->heaps_tallied)]++;
    unsigned value = sequence->values_tallied;
    for (; barred < game->param_count && num_le(game->param[barred], NUM(heap)); barred++) {
        unsigned lost = stored_value(sequence, size_clamp(heap - game->param[barred].bits));
        if (!--tallies[lost] && lost < value) value = lost;
    }
    while (barred--) tallies[stored_value(sequence, size_clamp(heap - game->param[barred].bits))]++;
    sequence_append(sequence, value);
}
