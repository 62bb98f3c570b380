/* Two words lead to the same state if no ending tells them apart (Myhill and Nerode). So words are visited by
 * length, and each joins the oldest state that no ending within the table parts it from. Only the endings
 * that are accepted are kept, and they are compared by hashes: a collision could only spoil a guess. */
#include "automata/learn.h"

#include <string.h>

#include "automata/builder.h"

enum {
    MOST_STATES = 600,
    MOST_LEARNT_LETTERS = 256,
    MOST_PLACES = 32,
    MOST_ENDINGS = 1 << 21,
    WORD_BITS = 56
};

/* Its letters are the digits of one number, with the first to be read as the lowest. */
struct ending {
    uint64_t letters : WORD_BITS, length : 8;
};

struct endings {
    struct ending *at;
    size_t count, room;
};

struct word {
    struct endings endings;
    size_t length;
    uint64_t hashes[MOST_PLACES + 1]; /* of the endings of each length */
};

struct learner {
    struct env *env;
    const struct numeration *numeration;
    const struct examples *examples;
    size_t depth, cells;
    uint32_t letters;
    bool from_low_end;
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

static void read_cell(const struct examples *examples, size_t cell, num *numbers) {
    for (size_t variable = VARIABLES, i = track_count(examples->tracks); variable--;) {
        if (!(examples->tracks & track(variable))) continue;
        numbers[variable] = NUM(cell % (size_t)examples->sides[--i]);
        cell /= (size_t)examples->sides[i];
    }
}

/* The cell's word, with each count of leading zeros that the depth allows. */
static void add_words(const struct learner *learner, size_t cell, struct endings *endings) {
    struct mark mark = arena_mark(&learner->env->scratch);
    num numbers[VARIABLES];
    uint32_t letters[MOST_PLACES] = {0}, worth = 1;
    size_t shortest = 0;
    read_cell(learner->examples, cell, numbers);
    FOR_EACH_TRACK (variable, learner->examples->tracks) {
        struct digits digits = digits_of(learner->env, learner->numeration, numbers[variable]);
        for (size_t place = 0; place < digits.count && place < MOST_PLACES; place++)
            letters[place] += digits.at[place] * worth;
        if (digits.count > shortest) shortest = digits.count;
        worth *= learner->numeration->digits;
    }
    arena_release(&learner->env->scratch, mark);
    for (size_t length = shortest; length <= learner->depth; length++) {
        uint64_t word = 0;
        for (size_t i = 0; i < length; i++)
            word = word * learner->letters + letters[learner->from_low_end ? length - 1 - i : i];
        PUSH(&learner->env->scratch, endings,
             ((struct ending){word & (UINT64_MAX >> (64 - WORD_BITS)), (uint8_t)length}));
    }
    env_tick(learner->env, 16 * learner->depth);
}

static void add_ending(struct env *env, struct word *word, struct ending ending) {
    PUSH(&env->scratch, &word->endings, ending);
    word->hashes[ending.length] += random_next(&(uint64_t){ending.letters});
}

/* The word with each letter after it. */
static struct word *extensions(const struct learner *learner, const struct word *word) {
    struct word *longer = arena_array(&learner->env->scratch, learner->letters, sizeof *longer);
    for (const struct ending *ending = word->endings.at; ending < END_OF(word->endings); ending++) {
        struct ending rest = *ending;
        if (!rest.length--) continue;
        rest.letters /= learner->letters;
        add_ending(learner->env, &longer[ending->letters % learner->letters], rest);
    }
    for (uint32_t letter = 0; letter < learner->letters; letter++) longer[letter].length = word->length + 1;
    env_tick(learner->env, 4 * word->endings.count);
    return longer;
}

/* NULL if a state is still new when the table ends. */
static const struct dfa *merge_words(const struct workshop *shop, const struct learner *learner) {
    struct builder builder = builder_new(shop, learner->examples->tracks);
    const struct word **states = arena_array(&shop->env->scratch, MOST_STATES, sizeof *states);
    struct word empty = {0};
    for (size_t cell = 0; cell < learner->cells && empty.endings.count < MOST_ENDINGS; cell++)
        if (learner->examples->cells[cell] == learner->examples->accepted)
            add_words(learner, cell, &empty.endings);
    if (empty.endings.count >= MOST_ENDINGS) return NULL;
    for (const struct ending *ending = empty.endings.at; ending < END_OF(empty.endings); ending++)
        empty.hashes[ending->length] += random_next(&(uint64_t){ending->letters});
    states[builder_state(&builder, &(uint32_t){0}, 1)] = &empty;
    for (size_t state = 0; state < builder.count; state++) {
        uint32_t *row = builder_row(&builder, state, states[state]->hashes[0]);
        const struct word *word = extensions(learner, states[state]);
        for (uint32_t letter = 0; letter < learner->letters; letter++, word++) {
            uint32_t to = 0;
            while (to < builder.count &&
                   memcmp(word->hashes, states[to]->hashes,
                          (learner->depth - word->length + 1) * sizeof *word->hashes) != 0)
                to++;
            if (to == builder.count && (to == MOST_STATES || word->length == learner->depth)) return NULL;
            if (to == builder.count) states[to] = word;
            row[letter] = builder_state(&builder, &to, 1);
        }
    }
    return builder_finish(&builder);
}

/* It must accept each cell of the set, and no more than that many in the table. */
static bool fits_table(const struct learner *learner, const struct dfa *dfa) {
    num low[VARIABLES] = {0}, numbers[VARIABLES];
    uint64_t accepted = 0;
    for (size_t cell = learner->cells; cell--;) {
        if (learner->examples->cells[cell] != learner->examples->accepted) continue;
        read_cell(learner->examples, cell, numbers);
        if (!dfa_accepts(learner->env, dfa, numbers)) return false;
        env_tick(learner->env, 16 * learner->depth);
        accepted++;
    }
    read_cell(learner->examples, learner->cells - 1, numbers);
    return num_is(dfa_tally(learner->env, dfa, dfa->tracks, low, numbers, VARIABLES).count, accepted);
}

const struct dfa *dfa_learn(const struct workshop *shop, const struct examples *examples, bool from_low_end) {
    struct learner learner = {
        shop->env, shop->numeration, examples, examples_depth(shop->numeration, examples), 1,
        1,         from_low_end};
    for (size_t i = 0; i < track_count(examples->tracks); i++) {
        learner.cells *= (size_t)examples->sides[i];
        if ((learner.letters *= shop->numeration->digits) > MOST_LEARNT_LETTERS) return NULL;
    }
    while (learner.depth > MOST_PLACES ||
           learner.depth * num_bit_length(NUM(learner.letters - 1)) > WORD_BITS)
        learner.depth--;
    struct mark mark = arena_mark(&shop->env->scratch);
    const struct dfa *dfa = learner.depth > 1 ? merge_words(shop, &learner) : NULL;
    if (dfa && from_low_end) dfa = dfa_reverse(shop, dfa);
    if (dfa) dfa = dfa_join(shop, dfa, BOTH, dfa_all(shop, dfa->tracks));
    if (dfa && dfa_step(dfa, 0, 0) == 0 && fits_table(&learner, dfa)) return dfa_carry(shop->env, mark, dfa);
    arena_release(&shop->env->scratch, mark);
    return NULL;
}
