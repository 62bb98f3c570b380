/* Fibonacci Nim: take 1 to `limit`; the next limit is twice the take. A part is the heap and the limit.
 *
 * A position wins when the smallest Zeckendorf term of the heap is within the limit (Whinihan). A take wins
 * exactly when it is a tail of that sum and less than half of the next term. In misere play nobody wants
 * the last counter, so the heap plays as one smaller. Values other than 0 come from a table. */
#include "games/games.h"
#include "games/golden.h"

enum { TABLE_HEAPS = 200000, TABLE_VALUES = 63, SHOWN_TERMS = 6 };

static struct part position(struct game *game, num heap, num limit) {
    return TERM(game, heap, num_min(heap, limit));
}

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, NUM(1), part.at[1]);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    const char *complaint = take_complaint(env, move.at[0], part.at[0], NUM(1), part.at[1]);
    if (!complaint)
        *left = position(part.game, num_sub(env, part.at[0], move.at[0]), num_twice(env, move.at[0]));
    return complaint;
}

static const char *adopt(struct part *term) {
    if (term->count > 2) return "fibonacci takes a heap and its limit: join several heaps with +";
    if (!term->count) return NULL;
    num heap = term->at[0];
    num limit = term->count == 2 ? term->at[1] : num_dec(term->game->env, num_max(heap, NUM(1)));
    *term = position(term->game, heap, limit);
    return NULL;
}

/* The position that plays normally as this one does under the given play. */
static struct part as_normal(struct part part, bool misere) {
    return misere ? position(part.game, num_dec(part.game->env, part.at[0]), part.at[1]) : part;
}

static num least_term(struct part part) {
    return fibonacci_number(part.game->env, zeckendorf_least(part.game->env, part.at[0]));
}

static bool wins(struct part part) { return !num_is(part.at[1], 0) && num_le(least_term(part), part.at[1]); }
static bool misere_wins(struct part part) { return wins(as_normal(part, true)); }
static struct fact know(struct part part) { return outcome(wins(part), NIMBER_BY_THEOREM); }

/* The top indexes of the tails that win, whatever the limit. The gaps alone decide: with a tail ending at
 * index k, twice the tail is always below F(k + 3), and is below F(k + 2) when it is `light`. */
static struct zeckendorf winning_tails(struct env *env, num heap) {
    struct zeckendorf terms = zeckendorf_terms(env, heap), tails = {terms.at, 0};
    bool light = true;
    for (size_t i = 0; i < terms.count; i++) {
        size_t gap = i + 1 < terms.count ? terms.at[i + 1] - terms.at[i] : SIZE_MAX;
        if (light || gap > 2) tails.at[tails.count++] = terms.at[i];
        if (gap != 3) light = gap > 3;
    }
    return tails;
}

/* The cursor keeps the tail's top index after the take. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (!num_is(goal.value, 0)) return STEP_DECLINED;
    part = as_normal(part, goal.misere);
    if (num_is(part.at[1], 0)) return STEP_DONE;
    if (move_begin(env, move, 2)) {
        move->at[1] = NUM(zeckendorf_least(env, part.at[0]));
        move->at[0] = fibonacci_number(env, move->at[1].bits);
    } else {
        struct zeckendorf tails = winning_tails(env, part.at[0]);
        size_t i = 0;
        while (i < tails.count && tails.at[i] <= move->at[1].bits) i++;
        if (i == tails.count) return STEP_DONE;
        move->at[1] = NUM(tails.at[i]);
        move->at[0] = zeckendorf_tail(env, part.at[0], tails.at[i]);
    }
    return num_le(move->at[0], part.at[1]) ? STEP_FOUND : STEP_DONE;
}

static bool count_to(struct part part, struct goal goal, num *count) {
    struct env *env = part.game->env;
    if (!num_is(goal.value, 0)) return false;
    part = as_normal(part, goal.misere);
    struct zeckendorf tails = winning_tails(env, part.at[0]);
    size_t within = 0;
    for (size_t beyond = tails.count; within < beyond;) {
        size_t middle = (within + beyond) / 2;
        if (num_le(zeckendorf_tail(env, part.at[0], tails.at[middle]), part.at[1]))
            within = middle + 1;
        else
            beyond = middle;
    }
    *count = NUM(within);
    return true;
}

/* A higher limit only adds options, so a heap's value rises with the limit in a few steps. */
struct steps {
    uint32_t top;                /* the value with no limit */
    uint32_t from[TABLE_VALUES]; /* the least limit that gives each value or more */
};

struct table {
    size_t count;
    struct steps heaps[];
};

static uint32_t value_at(const struct steps *steps, size_t limit) {
    uint32_t value = steps->top;
    while (limit < steps->from[value]) value--;
    return value;
}

static struct steps next_steps(struct env *env, const struct table *table) {
    struct steps steps = {0};
    uint64_t seen = 0;
    for (size_t take = 1; take <= table->count; take++) {
        seen |= (uint64_t)1 << value_at(&table->heaps[table->count - take], 2 * take);
        while (seen >> steps.top & 1) {
            if (++steps.top == TABLE_VALUES) env_fail(env, NIMBER_TOO_LARGE, "a value outgrows its table");
            steps.from[steps.top] = (uint32_t)take;
        }
    }
    return steps;
}

static uint64_t effort(struct part part) {
    return num_lt(NUM(TABLE_HEAPS), part.at[0]) ? EFFORT_BEYOND : 4 * part.at[0].bits * part.at[0].bits;
}

static struct fact table(struct part part) {
    struct game *game = part.game;
    struct table *table = game->cache;
    size_t heap = part.at[0].bits, count = table ? table->count : 0;
    if (heap >= count) {
        game->cache = table = env_resize(game->env, table, sizeof *table + (heap + 1) * sizeof(struct steps));
        for (table->count = count; table->count <= heap; table->count++) {
            env_tick(game->env, table->count);
            table->heaps[table->count] = next_steps(game->env, table);
        }
    }
    return exactly(NUM(value_at(&table->heaps[heap], part.at[1].bits)), NIMBER_BY_SEARCH);
}

static bool reach(struct part part, const struct part *left, size_t count, struct move *move) {
    *move = MOVE(part.game->env, num_distance(part.game->env, part.at[0], left->at[0]));
    return count == 1 && move_leaves(part, *move, *left);
}

/* A fresh heap above 2 loses only at a Fibonacci number, or in misere play one past it. */
static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    struct env *env = game->env;
    if (box.count == 1 && num_lt(NUM(2), *at))
        *at = num_add(env, fibonacci_ceiling(env, num_sub(env, *at, NUM(misere))), NUM(misere));
    return true;
}

static uint64_t size(struct part part) { return num_clamp(part.at[0]); }

static void view(struct part term, struct view *view) {
    view->items.count = 1;
    view->caption = format(term.game->env, "take at most %s", num_brief(term.game->env, term.at[1]));
}

static void explain_sum(struct env *env, num heap, struct text *text) {
    struct zeckendorf terms = zeckendorf_terms(env, heap);
    text_format(
        text, "The Zeckendorf sum, of Fibonacci numbers with no two neighbours: %s =", num_brief(env, heap));
    for (size_t i = terms.count; i-- > 0;) {
        if (terms.count > 2 * SHOWN_TERMS + 1 && i == terms.count - 1 - SHOWN_TERMS) {
            text_format(text, " ... (%zu more) +", i + 1 - SHOWN_TERMS);
            i = SHOWN_TERMS - 1;
        }
        text_format(text, " %s%s", num_brief(env, fibonacci_number(env, terms.at[i])), i ? " +" : ".\n");
    }
}

static void explain(struct part part, struct lesson lesson) {
    struct env *env = part.game->env;
    part = as_normal(part, lesson.misere);
    if (lesson.misere)
        text_format(lesson.text, "Whoever takes the last counter loses, so play normally for the other %s.\n",
                    num_brief(env, part.at[0]));
    if (num_is(part.at[1], 0)) {
        text_add(lesson.text, "None of them can be taken, so this loses.\n");
        return;
    }
    explain_sum(env, part.at[0], lesson.text);
    text_format(lesson.text, "Its smallest term, %s, is %s the limit of %s, so this %s.\n",
                num_brief(env, least_term(part)), wins(part) ? "within" : "beyond",
                num_brief(env, part.at[1]), wins(part) ? "wins" : "loses");
    if (lesson.alone && lesson.move)
        text_add(lesson.text,
                 "Take that term: any next one is more than twice as large, and so out of reach.\n");
}

const struct game_type fibonacci_game = {
    .name = "fibonacci",
    .aliases = "fibonacci-nim 斐波那契",
    .usage = "fibonacci N [LIMIT]",
    .rules = "Take 1 to LIMIT, at first anything short of the whole heap. The next limit is twice the take.",
    .example = "fibonacci 17",
    .move_example = "2",
    .theory = "a heap wins when the smallest term of its Zeckendorf sum is within the limit",
    .misere_theory = "a heap wins when the smallest Zeckendorf term of one less is within the limit",
    .flags = GAME_TAKES,
    .next = next,
    .apply = apply,
    .adopt = adopt,
    .view = view,
    .know = know,
    .skip_winners = skip_winners,
    .table = table,
    .effort = effort,
    .beyond_status = NIMBER_NO_THEORY,
    .beyond = "Fibonacci Nim has no formula for its values, and this heap is beyond a table",
    .misere = misere_wins,
    .next_to = next_to,
    .count_to = count_to,
    .reach = reach,
    .size = size,
    .search_limit = HEAP_SEARCH_LIMIT,
    .explain = explain,
};
