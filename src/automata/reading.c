/* Running an automaton on given numbers, in time that is linear in their digits. */
#include "automata/dfa.h"

/* The letters that some numbers spell, the lowest first, with zeros on the other tracks. */
struct word {
    uint32_t *letters;
    size_t length;
};

static struct word word_of_numbers(struct env *env, const struct dfa *dfa, tracks set, const num *numbers) {
    struct digits digits[VARIABLES];
    struct word word = {0};
    FOR_EACH_TRACK (variable, set) {
        digits[variable] = digits_of(env, dfa->numeration, numbers[variable]);
        if (digits[variable].count > word.length) word.length = digits[variable].count;
    }
    word.letters = arena_array(&env->scratch, word.length + 1, sizeof *word.letters);
    FOR_EACH_TRACK (variable, set) {
        uint32_t worth = letter_place(dfa, variable);
        for (size_t place = 0; place < digits[variable].count; place++)
            word.letters[place] += digits[variable].at[place] * worth;
    }
    return word;
}

bool dfa_accepts(struct env *env, const struct dfa *dfa, const num *numbers) {
    struct mark mark = arena_mark(&env->scratch);
    struct word word = word_of_numbers(env, dfa, dfa->tracks, numbers);
    uint32_t state = 0;
    while (word.length--) state = dfa_step(dfa, state, word.letters[word.length]);
    arena_release(&env->scratch, mark);
    return dfa->accepts[state];
}

/* While the sought digits equal those of the least allowed, they are tight. */
enum { LOOSE = 1, TIGHT = 2 };

struct quest {
    struct env *env;
    const struct dfa *dfa;
    struct word word;
    struct digits least;
    uint32_t worth;                 /* of a sought digit */
    uint32_t *guesses, guess_count; /* the letters of the other tracks */
    uint8_t *hopes; /* by the digits to come, and then by state: how the rest can be accepted */
};

static uint32_t letter_at(const struct quest *quest, size_t place, unsigned digit, size_t guess) {
    return (place < quest->word.length ? quest->word.letters[place] : 0) + digit * quest->worth +
           quest->guesses[guess];
}

static void list_guesses(struct quest *quest, tracks others) {
    quest->guesses = arena_array(&quest->env->scratch, quest->dfa->letters, sizeof *quest->guesses);
    quest->guess_count = 1;
    FOR_EACH_TRACK (variable, others) {
        uint32_t before = quest->guess_count, worth = letter_place(quest->dfa, variable);
        quest->guess_count *= quest->dfa->numeration->digits;
        for (uint32_t i = before; i < quest->guess_count; i++)
            quest->guesses[i] = quest->guesses[i - before] + worth;
    }
}

static void find_hopes(struct quest *quest, size_t length) {
    const struct dfa *dfa = quest->dfa;
    uint8_t *later = quest->hopes = arena_array(&quest->env->scratch, length + 1, dfa->states);
    for (uint32_t state = 0; state < dfa->states; state++)
        later[state] = dfa->accepts[state] ? LOOSE | TIGHT : 0;
    for (size_t place = 0; place < length; place++, later += dfa->states) {
        for (unsigned digit = 0, bound = digit_at(quest->least, place); digit < dfa->numeration->digits;
             digit++)
            for (size_t guess = 0; guess < quest->guess_count; guess++) {
                uint32_t letter = letter_at(quest, place, digit, guess);
                const uint8_t given[] = {0, digit > bound ? LOOSE | TIGHT : LOOSE, 0,
                                         digit >= bound ? LOOSE | TIGHT : LOOSE};
                for (uint32_t state = 0; state < dfa->states; state++)
                    later[dfa->states + state] |= given[later[dfa_step(dfa, state, letter)]];
            }
        env_tick(quest->env, (size_t)dfa->states * quest->guess_count);
    }
}

/* Marks the states to which the digit leads with some hope, and says if there is one. */
static bool advance(const struct quest *quest, const bool *from, size_t place, unsigned digit, unsigned hope,
                    bool *to) {
    const struct dfa *dfa = quest->dfa;
    bool any = false;
    for (uint32_t state = 0; state < dfa->states; state++)
        for (size_t guess = 0; from[state] && guess < quest->guess_count; guess++) {
            uint32_t next = dfa_step(dfa, state, letter_at(quest, place, digit, guess));
            if (quest->hopes[place * dfa->states + next] & hope) any = to[next] = true;
        }
    return any;
}

/* Valid digits sort as their numbers do, so each digit in turn is the least that leaves some hope. The number
 * need be longer than those given only by the lead-in; or with a bound, by a digit for each state. */
static bool find_least(struct env *env, const struct dfa *dfa, tracks fixed, size_t sought, num *numbers) {
    struct quest quest = {env, dfa, word_of_numbers(env, dfa, fixed & dfa->tracks, numbers),
                          digits_of(env, dfa->numeration, numbers[sought]),
                          .worth = letter_place(dfa, sought)};
    bool *now = arena_array(&env->scratch, dfa->states, sizeof *now),
         *next = arena_array(&env->scratch, dfa->states, sizeof *next);
    size_t length =
        (quest.word.length > quest.least.count ? quest.word.length : quest.least.count) + dfa->states;
    struct digits found = {arena_array(&env->scratch, length, 1), length};
    struct mark mark = arena_mark(&env->scratch);
    if (num_is(numbers[sought], 0))
        found.count = length = quest.word.length + dfa_lead_in(env, dfa, fixed, next);
    dfa_lead_in(env, dfa, fixed | track(sought), now);
    list_guesses(&quest, dfa->tracks & ~fixed & ~track(sought));
    find_hopes(&quest, length);
    bool tight = true, exists = false;
    for (uint32_t state = 0; state < dfa->states; state++)
        exists |= now[state] && quest.hopes[length * dfa->states + state] & TIGHT;
    for (size_t place = length; exists && place--;) {
        unsigned bound = digit_at(quest.least, place), digit = tight ? bound : 0;
        for (uint32_t state = 0; state < dfa->states; state++) next[state] = false;
        while (!advance(&quest, now, place, digit, tight && digit == bound ? TIGHT : LOOSE, next)) digit++;
        tight &= digit == bound;
        found.at[place] = (uint8_t)digit;
        bool *spent = now;
        now = next;
        next = spent;
    }
    arena_release(&env->scratch, mark);
    if (exists) numbers[sought] = digits_value(env, dfa->numeration, found);
    return exists;
}

/* Without the bound it is quicker, and often enough. */
bool dfa_least(struct env *env, const struct dfa *dfa, tracks fixed, size_t sought, num *numbers) {
    num bound = numbers[sought];
    numbers[sought] = NUM(0);
    if (!find_least(env, dfa, fixed, sought, numbers)) return false;
    if (num_le(bound, numbers[sought])) return true;
    numbers[sought] = bound;
    return find_least(env, dfa, fixed, sought, numbers);
}
