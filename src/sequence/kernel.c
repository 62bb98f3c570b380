/* The choice of kernel for the next heaps. */
#include "sequence/kernel.h"

enum { FEW_CUTS = 8, FIRST_SCAN = 1024 };

/* The takes are searched side by side, in ever longer stretches. */
bool heap_has_split(const struct job *job, size_t heap, size_t first, unsigned value, size_t *work) {
    const struct take *end = job->sequence->takes + job->sequence->take_count;
    for (size_t stretch = FIRST_SCAN; 2 * first <= heap; first += stretch, stretch *= 2)
        for (const struct take *take = job->sequence->takes; take < end; take++) {
            if (!(take->leaves & LEAVE_TWO)) continue;
            *work += stretch / 16;
            if (job->kit->has_split(splits_of(job, heap - take->amount, first, stretch), (uint16_t)value))
                return true;
        }
    return false;
}

/* The largest take if the rule allows any cut and that is more than a few; else 0. */
static uint64_t long_cuts(const struct game *game) {
    const struct heap_rule *rule = game->type->family;
    num largest;
    return rule->any_cut && rule->largest(game, &largest) && num_lt(NUM(FEW_CUTS), largest)
               ? num_clamp(largest)
               : 0;
}

static void replay(struct sequence *sequence, size_t stop) {
    while (sequence->count < stop && sequence->count < sequence->saved)
        sequence_append(sequence, stored_value(sequence, sequence->count));
}

/* False if no kernel for many heaps at once would pay. */
static bool fill_many(const struct job *job) {
    return takes_fill(job) || (!is_wide(job->sequence) && (spread_fill(job) || blocks_fill(job))) ||
           rests_fill(job);
}

static void fill(struct pool *pool, void *data) {
    struct job *job = data;
    struct sequence *sequence = job->sequence;
    struct env *env = sequence->game->env;
    struct mark mark = arena_mark(&env->scratch);
    uint64_t cuts = env->kernel == KERNEL_PLAIN ? 0 : long_cuts(sequence->game);
    job->pool = pool;
    for (replay(sequence, job->stop); sequence->count < job->stop; arena_release(&env->scratch, mark)) {
        if (cuts)
            cuts_fill(job, cuts);
        else if (env->kernel != KERNEL_PLAIN && sequence->game->flags & GAME_THREES)
            threes_fill(job);
        else if (env->kernel != KERNEL_PLAIN &&
                 ((const struct heap_rule *)sequence->game->type->family)->all_but)
            all_but_fill(job);
        else if (env->kernel == KERNEL_PLAIN)
            plain_fill(job);
        else if (!fill_many(job))
            (is_wide(sequence) ? plain_fill : sift_fill)(job);
    }
}

void kernel_fill(struct sequence *sequence, size_t count) {
    const struct game *game = sequence->game;
    const struct heap_rule *rule = game->type->family;
    pool_run(game->env, fill,
             &(struct job){sequence, count, vector_kit(game->env->kernel), .unequal = rule->unequal});
}
