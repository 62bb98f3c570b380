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
    if (heap - sequence->rests_cut > largest) sequence->rests_cut = heap - largest;
    for (size_t rest; (rest = sequence->rests_cut) < heap; sequence->rests_cut++) {
        env_tick(sequence->game->env, rest / 4);
        for (size_t piece = 0; 2 * piece <= rest; piece++)
            last[stored_value(sequence, piece) ^ stored_value(sequence, rest - piece)] = rest + 1;
    }
    unsigned value = 0;
    while (last[value] && heap - last[value] < largest) value++;
    sequence_append(sequence, value);
}
