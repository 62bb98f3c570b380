/* The connectives of logic, on automata: "and" and "or" run two side by side, and "there is" follows every
 * guess at once, by the subset construction. */
#include <stdlib.h>

#include "automata/builder.h"

/* By letter of `whole`: the letter that `part` sees, whose variable v is variables[v] there, or v itself. */
static uint32_t *letters_seen(struct env *env, const struct dfa *whole, const struct dfa *part,
                              const uint8_t *variables) {
    uint32_t *seen = arena_array(&env->scratch, whole->letters, sizeof *seen);
    FOR_EACH_TRACK (variable, part->tracks) {
        uint32_t from = letter_place(whole, variables ? variables[variable] : variable),
                 to = letter_place(part, variable);
        for (uint32_t letter = 0; letter < whole->letters; letter++)
            seen[letter] += letter / from % whole->numeration->digits * to;
    }
    return seen;
}

static const struct dfa *product(const struct workshop *shop, const struct dfa *a, enum junction junction,
                                 const struct dfa *b) {
    struct builder builder = builder_new(shop, a->tracks | b->tracks);
    const uint32_t *left = letters_seen(shop->env, &builder.dfa, a, NULL),
                   *right = letters_seen(shop->env, &builder.dfa, b, NULL);
    uint32_t ends_left = junction & 3 ? NO_STATE : a->dead, ends_right = junction & 5 ? NO_STATE : b->dead,
             dead = NO_STATE;
    builder_state(&builder, (uint32_t[]){0, 0}, 2);
    for (size_t state = 0; state < builder.count; state++) {
        const uint32_t *pair = builder.at[state].key;
        uint32_t *row =
            builder_row(&builder, state, junction >> (2 * a->accepts[pair[0]] + b->accepts[pair[1]]) & 1);
        for (uint32_t letter = 0; letter < builder.dfa.letters; letter++) {
            uint32_t next[] = {dfa_step(a, pair[0], left[letter]), dfa_step(b, pair[1], right[letter])};
            bool ends = next[0] == ends_left || next[1] == ends_right;
            row[letter] = ends && dead != NO_STATE ? dead : builder_state(&builder, next, 2);
            if (ends) dead = row[letter];
        }
    }
    return builder_finish(&builder);
}

/* A track that only one side reads may hold invalid digits when the other side accepts. */
const struct dfa *dfa_join(const struct workshop *shop, const struct dfa *a, enum junction junction,
                           const struct dfa *b) {
    struct mark mark = arena_mark(&shop->env->scratch);
    const struct dfa *joined = product(shop, a, junction, b);
    if (junction == BOTH || !shop->numeration->q || a->tracks == b->tracks) return joined;
    return dfa_carry(shop->env, mark, product(shop, joined, BOTH, dfa_all(shop, joined->tracks)));
}

const struct dfa *dfa_not(const struct workshop *shop, const struct dfa *dfa) {
    return product(shop, dfa_all(shop, dfa->tracks), FIRST_ONLY, dfa);
}

size_t dfa_lead_in(struct env *env, const struct dfa *dfa, tracks zeros, bool *reached) {
    struct mark mark = arena_mark(&env->scratch);
    const uint32_t *seen =
        letters_seen(env, dfa, &(struct dfa){dfa->numeration, zeros & dfa->tracks, .states = 0}, NULL);
    uint32_t *queue = arena_array(&env->scratch, dfa->states, sizeof *queue);
    size_t count = 1, depth = 0;
    reached[0] = true;
    for (size_t i = 0, level_end = 1; i < count; i++) {
        if (i == level_end) depth++, level_end = count;
        for (uint32_t letter = 0; letter < dfa->letters; letter++) {
            uint32_t to = dfa_step(dfa, queue[i], letter);
            if (!seen[letter] && !reached[to]) reached[queue[count++] = to] = true;
        }
        env_tick(env, dfa->letters);
    }
    arena_release(&env->scratch, mark);
    return depth;
}

static int by_number(const void *a, const void *b) { return *(const int32_t *)a - *(const int32_t *)b; }

static void sort_states(uint32_t *at, size_t count) {
    enum { FEW = 24 };
    if (count > FEW) qsort(at, count, sizeof *at, by_number);
    for (size_t i = 1; count <= FEW && i < count; i++) {
        uint32_t state = at[i];
        size_t place = i;
        for (; place && at[place - 1] > state; place--) at[place] = at[place - 1];
        at[place] = state;
    }
}

/* The state whose key lists the marked ones. */
static uint32_t subset_state(struct builder *builder, const struct dfa *dfa, const bool *marked,
                             uint32_t *room) {
    size_t count = 0;
    for (uint32_t state = 0; state < dfa->states; state++)
        if (marked[state] && state != dfa->dead) room[count++] = state;
    return builder_state(builder, room, count);
}

/* Where each state may go on each letter that is left when some tracks are dropped. Most ways lead to the
 * dead state, and are left out. */
struct successors {
    uint32_t *first; /* by state, and then by letter */
    uint32_t *at;
    size_t count, room;
};

static struct successors successors_of(struct env *env, const struct dfa *dfa, const struct dfa *rest) {
    const uint32_t *seen = letters_seen(env, dfa, rest, NULL), guesses = dfa->letters / rest->letters;
    uint32_t *whole = arena_array(&env->scratch, dfa->letters, sizeof *whole),
             *filled = arena_array(&env->scratch, rest->letters, sizeof *filled);
    struct successors all = {
        arena_array(&env->scratch, (size_t)dfa->states * rest->letters + 1, sizeof *all.first),
        arena_array(&env->scratch, dfa->states, sizeof *all.at), 0, dfa->states};
    for (uint32_t letter = 0; letter < dfa->letters; letter++)
        whole[seen[letter] * guesses + filled[seen[letter]]++] = letter;
    for (uint32_t state = 0, *end = all.first + 1; state < dfa->states; state++, env_tick(env, dfa->letters))
        for (const uint32_t *letter = whole; letter < whole + dfa->letters; *end++ = (uint32_t)all.count)
            for (uint32_t guess = 0; guess < guesses; guess++) {
                uint32_t to = dfa_step(dfa, state, *letter++);
                if (to != dfa->dead) PUSH(&env->scratch, &all, to);
            }
    return all;
}

/* A dropped number may be longer than the rest, so the start takes in its leading digits. */
const struct dfa *dfa_exists(const struct workshop *shop, tracks dropped, const struct dfa *dfa) {
    struct env *env = shop->env;
    if (!(dropped & dfa->tracks)) return dfa;
    struct builder builder = builder_new(shop, dfa->tracks & ~dropped);
    struct successors successors = successors_of(env, dfa, &builder.dfa);
    uint32_t *next = arena_array(&env->scratch, dfa->states, sizeof *next),
             *stamps = arena_array(&env->scratch, dfa->states, sizeof *stamps), stamp = 0;
    bool *start = arena_array(&env->scratch, dfa->states, sizeof *start);
    dfa_lead_in(env, dfa, builder.dfa.tracks, start);
    subset_state(&builder, dfa, start, next);
    for (size_t state = 0; state < builder.count; state++) {
        const uint32_t *members = builder.at[state].key, size = builder.at[state].length;
        bool accepts = false;
        for (size_t i = 0; i < size; i++) accepts |= dfa->accepts[members[i]];
        uint32_t *row = builder_row(&builder, state, accepts);
        for (uint32_t letter = 0; letter < builder.dfa.letters; letter++) {
            size_t count = 0;
            stamp++;
            for (size_t i = 0; i < size; i++) {
                const uint32_t *first = successors.first + (size_t)members[i] * builder.dfa.letters + letter;
                for (uint32_t way = first[0]; way < first[1]; way++) {
                    uint32_t to = successors.at[way];
                    if (stamps[to] != stamp) stamps[next[count++] = to] = stamp;
                }
            }
            sort_states(next, count);
            row[letter] = builder_state(&builder, next, count);
        }
        env_tick(env, (size_t)4 * size * dfa->letters);
    }
    return builder_finish(&builder);
}

const struct dfa *dfa_rename(const struct workshop *shop, const struct dfa *dfa, const uint8_t *variables) {
    tracks set = 0;
    bool moves = false;
    FOR_EACH_TRACK (variable, dfa->tracks)
        set |= track(variables[variable]), moves |= variables[variable] != variable;
    if (!moves) return dfa;
    struct builder builder = builder_new(shop, set);
    const uint32_t *seen = letters_seen(shop->env, &builder.dfa, dfa, variables);
    builder_state(&builder, &(uint32_t){0}, 1);
    for (size_t state = 0; state < builder.count; state++) {
        uint32_t old = *builder.at[state].key, *row = builder_row(&builder, state, dfa->accepts[old]);
        for (uint32_t letter = 0; letter < builder.dfa.letters; letter++)
            row[letter] = builder_state(&builder, &(uint32_t){dfa_step(dfa, old, seen[letter])}, 1);
    }
    return builder_finish(&builder);
}

/* A state is the set of those from which the letters so far, read backward, are accepted. */
const struct dfa *dfa_reverse(const struct workshop *shop, const struct dfa *dfa) {
    struct builder builder = builder_new(shop, dfa->tracks);
    uint32_t *room = arena_array(&shop->env->scratch, dfa->states, sizeof *room);
    bool *inside = arena_array(&shop->env->scratch, 2 * (size_t)dfa->states, sizeof *inside),
         *before = inside + dfa->states;
    subset_state(&builder, dfa, dfa->accepts, room);
    for (size_t state = 0; state < builder.count; state++) {
        for (uint32_t i = 0; i < dfa->states; i++) inside[i] = false;
        for (uint32_t i = 0; i < builder.at[state].length; i++) inside[builder.at[state].key[i]] = true;
        uint32_t *row = builder_row(&builder, state, inside[0]);
        for (uint32_t letter = 0; letter < dfa->letters; letter++) {
            for (uint32_t i = 0; i < dfa->states; i++) before[i] = inside[dfa_step(dfa, i, letter)];
            row[letter] = subset_state(&builder, dfa, before, room);
        }
        env_tick(shop->env, (size_t)dfa->states * dfa->letters);
    }
    return builder_finish(&builder);
}
