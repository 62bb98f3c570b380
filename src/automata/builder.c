/* Moore's minimisation splits classes of states until each class's members have the same row of classes. */
#include "automata/builder.h"

#include <string.h>

enum { MOST_CELLS = 1 << 26, FIRST_SLOTS = 64 };

static uint32_t mixed(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

static uint32_t *new_words(const struct builder *builder, size_t count) {
    return arena_array(&builder->shop->env->scratch, count, sizeof(uint32_t));
}

struct builder builder_new(const struct workshop *shop, tracks set) {
    struct builder builder = {shop,
                              arena_mark(&shop->env->scratch),
                              {shop->numeration, set, .letters = 1},
                              .slot_count = FIRST_SLOTS};
    for (size_t i = 0; i < track_count(set); i++)
        if ((builder.dfa.letters *= shop->numeration->digits) > MOST_LETTERS)
            env_fail(shop->env, NIMBER_TOO_LARGE, _("an automaton would have to read %zu numbers at once"),
                     track_count(set));
    builder.slots = new_words(&builder, FIRST_SLOTS);
    return builder;
}

static void grow_slots(struct builder *builder) {
    builder->slots = new_words(builder, builder->slot_count *= 4);
    for (size_t state = 0; state < builder->count; state++) {
        size_t i = builder->at[state].hash;
        while (builder->slots[i &= builder->slot_count - 1]) i++;
        builder->slots[i] = (uint32_t)state + 1;
    }
}

uint32_t builder_state(struct builder *builder, const uint32_t *key, size_t length) {
    struct env *env = builder->shop->env;
    uint32_t hash = 1;
    for (size_t i = 0; i < length; i++) hash = mixed(hash, key[i]);
    size_t slot = hash;
    for (; builder->slots[slot &= builder->slot_count - 1]; slot++) {
        const struct draft_state *known = &builder->at[builder->slots[slot] - 1];
        size_t same = 0;
        while (known->hash == hash && known->length == length && same < length &&
               known->key[same] == key[same])
            same++;
        if (same == length && known->length == length) return builder->slots[slot] - 1;
    }
    if (builder->count == builder->shop->most_states || builder->count * builder->dfa.letters > MOST_CELLS)
        env_fail(env, NIMBER_TOO_LARGE, _("an automaton grew past %zu states"), builder->count);
    struct draft_state added = {arena_copy(&env->scratch, key, length * sizeof *key), (uint32_t)length, hash,
                                .row = NULL};
    PUSH(&env->scratch, builder, added);
    builder->slots[slot] = (uint32_t)builder->count;
    if (2 * builder->count > builder->slot_count) grow_slots(builder);
    return (uint32_t)builder->count - 1;
}

uint32_t *builder_row(struct builder *builder, size_t state, bool accepts) {
    env_tick(builder->shop->env, (size_t)4 * builder->dfa.letters);
    builder->at[state].accepts = accepts;
    return builder->at[state].row =
               arena_alloc(&builder->shop->env->scratch, builder->dfa.letters * sizeof(uint32_t));
}

/* States differ if their distances to the other verdict do. That parts a long number's chain of states at
 * once, where Moore's rounds would take one at a time. */
static void part_by_distance(const struct builder *builder, uint32_t *classes) {
    uint32_t far = (uint32_t)builder->count;
    for (size_t state = 0; state < builder->count; state++) classes[state] = far;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t state = builder->count; state--;) {
            const struct draft_state *from = &builder->at[state];
            for (size_t letter = 0; letter < builder->dfa.letters && classes[state] > 1; letter++) {
                uint32_t to = from->row[letter],
                         distance = builder->at[to].accepts == from->accepts ? classes[to] + 1 : 1;
                changed |= distance < classes[state];
                if (distance < classes[state]) classes[state] = distance;
            }
            env_tick(builder->shop->env, builder->dfa.letters);
        }
    }
    for (size_t state = 0; state < builder->count; state++)
        classes[state] = 2 * classes[state] + builder->at[state].accepts;
}

static bool same_rows(const struct builder *builder, const uint32_t *classes, size_t a, size_t b) {
    const uint32_t *left = builder->at[a].row, *right = builder->at[b].row;
    size_t letter = 0;
    while (letter < builder->dfa.letters && classes[left[letter]] == classes[right[letter]]) letter++;
    return letter == builder->dfa.letters;
}

/* Names each finer class by its first member, and returns how many there are. */
static uint32_t refine(struct builder *builder, const uint32_t *salts, const uint32_t *classes,
                       uint32_t *finer) {
    uint32_t count = 0;
    memset(builder->slots, 0, builder->slot_count * sizeof *builder->slots);
    for (uint32_t state = 0; state < builder->count; state++) {
        struct draft_state *from = &builder->at[state];
        uint32_t sum = classes[state];
        for (uint32_t letter = 0; letter < builder->dfa.letters; letter++)
            sum += classes[from->row[letter]] * salts[letter];
        size_t slot = from->hash = mixed(1, sum);
        for (; builder->slots[slot &= builder->slot_count - 1]; slot++) {
            uint32_t other = builder->slots[slot] - 1;
            if (builder->at[other].hash == from->hash && classes[other] == classes[state] &&
                same_rows(builder, classes, state, other))
                break;
        }
        if (!builder->slots[slot]) builder->slots[slot] = state + 1, count++;
        finer[state] = builder->slots[slot] - 1;
        env_tick(builder->shop->env, builder->dfa.letters + 8);
    }
    return count;
}

const struct dfa *builder_finish(struct builder *builder) {
    struct env *env = builder->shop->env;
    struct dfa dfa = builder->dfa;
    uint32_t *classes = new_words(builder, builder->count), *finer = new_words(builder, builder->count);
    uint32_t *salts = new_words(builder, dfa.letters);
    for (uint32_t letter = 0; letter < dfa.letters; letter++) salts[letter] = mixed(mixed(1, letter), 0) | 1;
    part_by_distance(builder, classes);
    for (uint32_t before = NO_STATE; dfa.states != before && dfa.states < builder->count;) {
        uint32_t *coarse = classes;
        before = dfa.states;
        dfa.states = refine(builder, salts, coarse, finer);
        classes = finer;
        finer = coarse;
    }
    uint32_t *numbers = new_words(builder, builder->count), *members = new_words(builder, dfa.states),
             met = 1;
    dfa.next = new_words(builder, (size_t)dfa.states * dfa.letters);
    dfa.accepts = arena_array(&env->scratch, dfa.states, sizeof *dfa.accepts);
    dfa.dead = NO_STATE;
    for (uint32_t state = 0, *cell = dfa.next; state < dfa.states; state++) {
        const struct draft_state *from = &builder->at[members[state]];
        bool stays = true;
        for (uint32_t letter = 0; letter < dfa.letters; letter++) {
            uint32_t to = classes[from->row[letter]];
            if (to && !numbers[to]) members[numbers[to] = met++] = to;
            stays &= (*cell++ = numbers[to]) == state;
        }
        if (!(dfa.accepts[state] = from->accepts) && stays) dfa.dead = state;
    }
    return dfa_carry(env, builder->mark, &dfa);
}

struct spelling {
    uint8_t digits[MOST_TRACKS];
    uint32_t high, full; /* the tracks whose digit cannot follow a p; and those whose digit is p */
};

static const struct spelling *spell_letters(const struct builder *builder) {
    const struct numeration *numeration = builder->shop->numeration;
    struct spelling *letters =
        arena_array(&builder->shop->env->scratch, builder->dfa.letters, sizeof *letters);
    for (uint32_t letter = 0; letter < builder->dfa.letters; letter++)
        for (uint32_t i = 0, rest = letter; rest; i++, rest /= numeration->digits) {
            uint8_t digit = letters[letter].digits[i] = (uint8_t)(rest % numeration->digits);
            letters[letter].high |= (uint32_t)(digit >= numeration->q) << i;
            letters[letter].full |= (uint32_t)(digit == numeration->p) << i;
        }
    return letters;
}

/* The key is the reader's memory, and then the tracks whose last digit was p. The dead state's is empty.
 */
const struct dfa *dfa_of_reader(const struct workshop *shop, tracks set, const struct reader *reader) {
    struct builder builder = builder_new(shop, set);
    const struct spelling *letters = spell_letters(&builder);
    uint32_t dead = NO_STATE;
    builder_state(&builder, (uint32_t[MEMORY + 1]){0}, MEMORY + 1);
    for (size_t state = 0; state < builder.count; state++) {
        const uint32_t *key = builder.at[state].key;
        bool may_end = state != dead && (!key[MEMORY] || shop->numeration->p < shop->numeration->second);
        uint32_t *row =
            builder_row(&builder, state, may_end && reader->accepts(reader, (const int32_t *)key));
        for (uint32_t letter = 0; letter < builder.dfa.letters; letter++) {
            uint32_t next[MEMORY + 1] = {[MEMORY] = letters[letter].full};
            bool alive =
                state != dead && !(key[MEMORY] & letters[letter].high) &&
                reader->read(reader, memcpy(next, key, MEMORY * sizeof *key), letters[letter].digits);
            if (!alive && dead == NO_STATE) dead = builder_state(&builder, next, 0);
            row[letter] = alive ? builder_state(&builder, next, MEMORY + 1) : dead;
        }
    }
    return builder_finish(&builder);
}
