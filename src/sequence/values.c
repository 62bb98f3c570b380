/* The values of heaps, from the nim-sequence. */
#include "engine/explain.h"
#include "sequence/heap_game.h"

enum { SMALL_HEAP = 2048, SHOWN_VALUES = 16 };

struct fact heap_table(struct part part) {
    const struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    bool periodic = sequence->period && num_le(NUM(sequence->proved_at), part.at[0]);
    return exactly(sequence_value_of(sequence, part.at[0]), periodic ? NIMBER_BY_PERIOD : NIMBER_BY_SEARCH);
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

/* A whole period without a losing heap ends the list. With a saltus, two periods raise all values past 1. */
bool heap_skip_winners(struct game *game, bool misere, struct box box, num *at) {
    if (box.count > 1 || (misere && !(game->flags & GAME_TAME))) return true;
    const struct sequence *sequence = sequence_covering(game, *at);
    if (sequence->saltus) return num_lt(*at, NUM(sequence->preperiod + 2 * sequence->period));
    uint64_t heap = heap_stand_in(game->env, *at, sequence->period), step = 0;
    for (; sequence->period && sequence_value(sequence, heap + step) != misere; step++)
        if (step == sequence->preperiod + sequence->period) return false;
    *at = num_add(game->env, *at, NUM(step));
    return true;
}

void heap_explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    if (!part_has_move(part)) {
        text_add(explanation.text, _("It has no move, so its value is 0.\n"));
        return;
    }
    struct fact fact = heap_table(part);
    const struct sequence *sequence = sequence_of(part.game);
    const char *heap = num_brief(env, part.at[0]);
    struct text values = text_new(env);
    for (size_t n = 0; n < SHOWN_VALUES && num_le(NUM(n), part.at[0]); n++)
        text_format(&values, " %zu", (size_t)sequence_value(sequence, n));
    text_format(
        explanation.text,
        _("From heap 0 the values run%s%s, each the least number that is not the value of an option.\n"),
        values.at, num_lt(part.at[0], NUM(SHOWN_VALUES)) ? "" : " ...");
    if (explanation.alone && !explanation.misere && num_lt(part.at[0], NUM(SHOWN_VALUES))) {
        explain_options(part, explanation);
        return;
    }
    if (fact.basis == NIMBER_BY_PERIOD) {
        num past = num_sub(env, part.at[0], NUM(sequence->preperiod));
        size_t like = size_clamp(sequence->preperiod + num_mod(env, past, NUM(sequence->period)).bits);
        if (sequence->saltus)
            text_format(explanation.text,
                        _("They provably rise by %zu every %zu from heap %zu on, and %s is %s periods past "
                          "heap %zu.\n"),
                        sequence->saltus, sequence->period, sequence->preperiod, heap,
                        num_brief(env, num_div(env, past, NUM(sequence->period))), like);
        else
            text_format(
                explanation.text,
                _("They provably repeat every %zu from heap %zu on, so %s has the value of heap %zu.\n"),
                sequence->period, sequence->preperiod, heap, like);
    }
    if (!heap_effort(part))
        text_format(explanation.text, _("Heap %s has value %s.\n"), heap, num_brief(env, fact.value));
}

struct fact heap_value(struct part part, struct query query) {
    struct fact known = heap_know(part);
    return needs_work(part, query, known) ? heap_table(part) : known;
}
