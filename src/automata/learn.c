/* Two words lead to the same state if no ending tells them apart (Myhill and Nerode). So words are visited by
 * length, and each joins the oldest state that no ending within the table parts it from. */
#include "automata/learn.h"

#include "automata/builder.h"

enum { MOST_STATES = 600, MOST_LEARNT_LETTERS = 256, MOST_NUMBERS = 8, MOST_PLACES = 48 };

/* From the low end, x is a number's value so far, and y its last digit. */
struct word {
    struct prefix numbers[MOST_NUMBERS];
    uint32_t length, forced; /* from the high end, the tracks whose next digit must be 0 */
    bool invalid;
};

struct learner {
    struct env *env;
    const struct numeration *numeration;
    const struct examples *examples;
    size_t count, depth;
    uint32_t letters;
    bool from_low_end;
    int64_t places[MOST_PLACES];
};

size_t examples_depth(const struct numeration *numeration, const struct examples *examples) {
    int64_t open = INT64_MAX, widest = 0;
    for (size_t i = 0; i < track_count(examples->tracks); i++) {
        if (!examples->closed[i] && examples->sides[i] < open) open = examples->sides[i];
        if (examples->sides[i] > widest) widest = examples->sides[i];
    }
    size_t depth = 0;
    for (struct prefix place = {1, 0}; prefix_value(numeration, place = prefix_then(numeration, place, 0)) <=
                                       (open < widest ? open : widest);)
        depth++;
    return depth;
}

static void extend(const struct learner *learner, const struct word *word, uint32_t letter,
                   struct word *longer) {
    const struct numeration *numeration = learner->numeration;
    longer->length = word->length + 1;
    longer->forced = 0;
    longer->invalid = word->invalid;
    for (size_t i = 0; i < learner->count && !longer->invalid; i++, letter /= numeration->digits) {
        unsigned digit = letter % numeration->digits;
        struct prefix number = word->numbers[i];
        if (learner->from_low_end) {
            longer->invalid = word->length ? digit == numeration->p && number.y : digit >= numeration->second;
            longer->numbers[i] = (struct prefix){number.x + digit * learner->places[word->length], digit};
        } else {
            longer->invalid = digit && word->forced >> i & 1;
            longer->forced |= (uint32_t)(digit == numeration->p) << i;
            longer->numbers[i] = prefix_then(numeration, number, digit);
        }
        /* From here on, it is beyond a closed side. */
        longer->invalid |=
            prefix_value(numeration, (struct prefix){longer->numbers[i].x,
                                                     learner->from_low_end ? 0 : longer->numbers[i].y}) >=
            learner->examples->sides[i];
    }
}

static bool is_accepted(const struct learner *learner, const struct word *word) {
    size_t cell = 0;
    if (word->invalid || (word->forced && learner->numeration->p >= learner->numeration->second))
        return false;
    for (size_t i = 0; i < learner->count; i++)
        cell = cell * (size_t)learner->examples->sides[i] +
               (size_t)(learner->from_low_end ? word->numbers[i].x
                                              : prefix_value(learner->numeration, word->numbers[i]));
    return learner->examples->cells[cell] == learner->examples->accepted;
}

static bool agree(const struct learner *learner, const struct word *a, const struct word *b, size_t depth) {
    if (a->invalid && b->invalid) return true;
    if (is_accepted(learner, a) != is_accepted(learner, b)) return false;
    env_tick(learner->env, 16 * learner->count);
    for (uint32_t letter = 0; depth && letter < learner->letters; letter++) {
        struct word left, right;
        extend(learner, a, letter, &left);
        extend(learner, b, letter, &right);
        if (!agree(learner, &left, &right, depth - 1)) return false;
    }
    return true;
}

/* NULL if a state is still new when the table ends. */
static const struct dfa *merge_words(const struct workshop *shop, struct learner *learner) {
    struct builder builder = builder_new(shop, learner->examples->tracks);
    struct word *words = arena_array(&shop->env->scratch, MOST_STATES, sizeof *words);
    learner->letters = builder.dfa.letters;
    builder_state(&builder, &(uint32_t){0}, 1);
    for (size_t state = 0; state < builder.count; state++) {
        uint32_t *row = builder_row(&builder, state, is_accepted(learner, &words[state]));
        for (uint32_t letter = 0; letter < learner->letters; letter++) {
            struct word word;
            uint32_t to = 0;
            extend(learner, &words[state], letter, &word);
            while (to < builder.count && !agree(learner, &word, &words[to], learner->depth - word.length))
                to++;
            if (to == builder.count && (to == MOST_STATES || word.length == learner->depth)) return NULL;
            if (to == builder.count) words[to] = word;
            row[letter] = builder_state(&builder, &to, 1);
        }
    }
    return builder_finish(&builder);
}

/* From the far corner, which the learner has seen least of. */
static bool fits_table(struct env *env, const struct dfa *dfa, const struct examples *examples) {
    size_t cells = 1, count = track_count(dfa->tracks);
    for (size_t i = 0; i < count; i++) cells *= (size_t)examples->sides[i];
    for (size_t cell = cells; cell--; env_tick(env, 64 * count)) {
        num numbers[VARIABLES];
        size_t rest = cell, i = count;
        for (size_t variable = VARIABLES; variable--;) {
            if (!(dfa->tracks & track(variable))) continue;
            numbers[variable] = NUM(rest % (size_t)examples->sides[--i]);
            rest /= (size_t)examples->sides[i];
        }
        if (dfa_accepts(env, dfa, numbers) != (examples->cells[cell] == examples->accepted)) return false;
    }
    return true;
}

const struct dfa *dfa_learn(const struct workshop *shop, const struct examples *examples, bool from_low_end) {
    const struct numeration *numeration = shop->numeration;
    struct learner learner = {shop->env,
                              numeration,
                              examples,
                              track_count(examples->tracks),
                              examples_depth(numeration, examples),
                              1,
                              from_low_end,
                              {0}};
    for (size_t i = 0; i < learner.count && learner.letters <= MOST_LEARNT_LETTERS; i++)
        learner.letters *= numeration->digits;
    if (learner.letters > MOST_LEARNT_LETTERS || learner.depth < 2) return NULL;
    struct prefix place = {1, 0};
    for (size_t i = 0; i < learner.depth; i++, place = prefix_then(numeration, place, 0))
        learner.places[i] = prefix_value(numeration, place);
    struct mark mark = arena_mark(&shop->env->scratch);
    const struct dfa *dfa = merge_words(shop, &learner);
    if (dfa && from_low_end) dfa = dfa_reverse(shop, dfa);
    if (dfa) dfa = dfa_join(shop, dfa, BOTH, dfa_all(shop, dfa->tracks));
    if (dfa && dfa_step(dfa, 0, 0) == 0 && fits_table(shop->env, dfa, examples))
        return dfa_carry(shop->env, mark, dfa);
    arena_release(&shop->env->scratch, mark);
    return NULL;
}
