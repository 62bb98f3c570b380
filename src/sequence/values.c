/* Values and winning moves from the nim-sequence. Past the preperiod, both pieces of a split repeat their
 * values as the cut moves on by a period; so one period of cuts stands for all, whatever the heap's size. */
#include "sequence/heap_game.h"

enum { SMALL_HEAP = 2048, SHOWN_VALUES = 16 };

struct fact heap_table(struct part part) {
    const struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    bool periodic = sequence->period && num_le(NUM(sequence->proved_at), part.at[0]);
    return exactly(NUM(sequence_value_of(sequence, part.at[0])),
                   periodic ? NIMBER_BY_PERIOD : NIMBER_BY_SEARCH);
}

uint64_t heap_effort(struct part part) {
    num largest;
    if (num_le(part.at[0], NUM(SMALL_HEAP)) || sequence_is_quick(part.game)) return 0;
    if (num_lt(part.at[0], NUM(SEQUENCE_LIMIT))) return EFFORT_CHEAP + part.at[0].bits;
    return sequence_largest_take(part.game, &largest) ? EFFORT_CHEAP + SEQUENCE_LIMIT : EFFORT_TOO_MUCH;
}

static struct fact heap_know(struct part part) {
    if (!heap_effort(part)) return heap_table(part);
    return part_has_move(part) ? nothing_known() : outcome(false, NIMBER_BY_THEOREM);
}

/* A run of cuts: the pieces `small` and `large`, then one more and one less, and so on. */
struct cuts {
    const struct sequence *sequence;
    uint64_t small, large;
};

static struct cuts cuts_from(const struct sequence *sequence, num rest, num piece) {
    return (struct cuts){sequence, sequence_stand_in(sequence, piece),
                         sequence_stand_in(sequence, num_sub(sequence->game->env, rest, piece))};
}

static bool cut_has(struct cuts cuts, uint64_t step, num value) {
    env_tick(cuts.sequence->game->env, 1);
    return num_is(value, sequence_value(cuts.sequence, cuts.small + step) ^
                             sequence_value(cuts.sequence, cuts.large - step));
}

/* Moves the piece on to the first cut of this value. */
static bool find_cut(struct part part, const struct sequence *sequence, num rest, num value, num *piece) {
    struct env *env = part.game->env;
    num last = heap_splits(part, rest);
    if (num_lt(last, *piece)) return false;
    uint64_t steps = num_clamp(num_inc(env, num_sub(env, last, *piece))),
             enough = sequence->preperiod + sequence->period;
    struct cuts cuts = cuts_from(sequence, rest, *piece);
    for (uint64_t step = 0; step < steps && (!sequence->period || step < enough); step++) {
        if (!cut_has(cuts, step, value)) continue;
        *piece = num_add(env, *piece, NUM(step));
        return true;
    }
    return false;
}

enum step heap_next_to(struct part part, struct goal goal, struct move *move) {
    if (!part_has_move(part)) return STEP_DONE;
    const struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    while (heap_next(part, move)) {
        num rest = num_sub(part.game->env, part.at[0], move->at[0]);
        if (num_is(move->at[1], 0)) {
            env_tick(part.game->env, 8);
            if (num_is(goal.value, sequence_value_of(sequence, rest))) return STEP_FOUND;
            continue;
        }
        if (find_cut(part, sequence, rest, goal.value, &move->at[1])) return STEP_FOUND;
        move->at[1] = rest; /* past this take's last cut */
    }
    return STEP_DONE;
}

static uint64_t count_run(struct cuts cuts, uint64_t first, uint64_t steps, num value) {
    uint64_t count = 0;
    for (uint64_t step = first; step < first + steps; step++) count += cut_has(cuts, step, value);
    return count;
}

static num count_cuts(struct part part, const struct sequence *sequence, num rest, num value) {
    struct env *env = part.game->env;
    struct cuts cuts = cuts_from(sequence, rest, NUM(1));
    num all = heap_splits(part, rest), period = NUM(sequence->period);
    uint64_t head = sequence->preperiod;
    if (!sequence->period || num_le(all, NUM(head + period.bits)))
        return NUM(count_run(cuts, 0, all.bits, value));
    num tail = num_sub(env, all, NUM(head));
    num whole = num_mul(env, num_div(env, tail, period), NUM(count_run(cuts, head, period.bits, value)));
    return num_add(env, whole, NUM(count_run(cuts, 0, head + num_mod(env, tail, period).bits, value)));
}

bool heap_count_to(struct part part, struct goal goal, num *count) {
    struct env *env = part.game->env;
    *count = NUM(0);
    if (!part_has_move(part)) return true;
    const struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    for (struct move move = {0}; heap_next(part, &move); env_tick(env, 8)) {
        num rest = num_sub(env, part.at[0], move.at[0]);
        bool split = !num_is(move.at[1], 0);
        *count = num_add(env, *count,
                         split ? count_cuts(part, sequence, rest, goal.value)
                               : NUM(num_is(goal.value, sequence_value_of(sequence, rest))));
        if (split) move.at[1] = rest;
    }
    return true;
}

/* A whole period without a losing heap ends the list. */
bool heap_skip_winners(struct game *game, bool misere, struct box box, num *at) {
    if (box.count > 1 || (misere && !(game->flags & GAME_TAME))) return true;
    const struct sequence *sequence = sequence_covering(game, *at);
    uint64_t heap = sequence_stand_in(sequence, *at), step = 0;
    for (; sequence->period && sequence_value(sequence, heap + step) != misere; step++)
        if (step == sequence->preperiod + sequence->period) return false;
    *at = num_add(game->env, *at, NUM(step));
    return true;
}

void heap_explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    if (!part_has_move(part)) {
        text_add(explanation.text, "It has no move, so its value is 0.\n");
        return;
    }
    struct fact fact = heap_table(part);
    const struct sequence *sequence = sequence_of(part.game);
    const char *heap = num_brief(env, part.at[0]);
    text_add(explanation.text, "From heap 0 the values run");
    for (size_t n = 0; n < SHOWN_VALUES && num_le(NUM(n), part.at[0]); n++)
        text_format(explanation.text, " %u", sequence_value(sequence, n));
    text_add(explanation.text, num_lt(part.at[0], NUM(SHOWN_VALUES)) ? ",\n" : " ...,\n");
    text_add(explanation.text, "each the least number that is not the value of an option.\n");
    if (fact.basis == NIMBER_BY_PERIOD) {
        uint64_t like = sequence->preperiod +
                        (sequence_stand_in(sequence, part.at[0]) - sequence->preperiod) % sequence->period;
        text_format(explanation.text,
                    "They provably repeat every %zu from heap %zu on, so %s has the value of heap %zu.\n",
                    sequence->period, sequence->preperiod, heap, (size_t)like);
    }
    if (!heap_effort(part))
        text_format(explanation.text, "Heap %s has value %s.\n", heap, num_text(env, fact.value));
}

struct fact heap_value(struct part part, struct query query) {
    struct fact known = heap_know(part);
    return needs_work(part, query, known) ? heap_table(part) : known;
}
