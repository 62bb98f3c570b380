/* Austin's theorem proves a saltus that is a power of 2, and Howse and Nowakowski's some others. Both check a
 * stretch of heaps. This decides the same claim for any saltus, by an automaton.
 *
 * Past the preperiod a heap is r + qp, for a base r in the first period, and its value is G(r) + qs. So are
 * the pieces of an option, unless they lie in the preperiod. The heap has an option of value v if there are
 * rounds q1, q2, q3 that add up right, and give values whose xor is v. Read from the lowest bit, that needs
 * only carries, which are bounded. So the pairs (q, v) can all be followed at once, by the sets of carries
 * that they allow. The pattern holds exactly if each v below the heap's value has an option, and that value
 * has none.
 *
 * The factors 2 of s leave the last bits of all values alone, so these are matched at the start. */
#include "sequence/saltus.h"

#include "base/index.h"

enum { FIELD = 15, FIXED = 1 << (FIELD - 1), MOST_STEPS = 1 << 28 };

/* The carries of the pieces' values, each with FIXED if it is in the preperiod; then that of the rounds. */
struct carries {
    uint64_t at[4];
};

struct automaton {
    const struct sequence *sequence;
    struct env *env;
    size_t start, period; /* of the bases; the first is at least 1 */
    unsigned twos;        /* the saltus is odd * 2^twos */
    uint64_t odd, steps;
};

/* An option of a base, by the bases of its pieces. */
typedef void option_taker(void *user, const size_t pieces[3], struct carries carries, unsigned last_bits);

static struct automaton automaton_of(const struct sequence *sequence, struct pattern pattern) {
    unsigned twos = (unsigned)__builtin_ctzll(pattern.saltus);
    return (struct automaton){sequence,
                              sequence->game->env,
                              pattern.preperiod + !pattern.preperiod,
                              pattern.period,
                              twos,
                              pattern.saltus >> twos,
                              0};
}

static unsigned last_bits_of(const struct automaton *automaton, unsigned value) {
    return value & ((1U << automaton->twos) - 1);
}

static num packed(struct carries carries) {
    return NUM(carries.at[0] | carries.at[1] << FIELD | carries.at[2] << 2 * FIELD |
               carries.at[3] << 3 * FIELD);
}

static struct carries unpacked(num state) {
    struct carries carries;
    for (unsigned i = 0; i < 4; i++) carries.at[i] = state.bits >> i * FIELD & ((1U << FIELD) - 1);
    return carries;
}

static bool accepts(struct carries carries) {
    return !carries.at[3] && !((carries.at[0] ^ carries.at[1] ^ carries.at[2]) % FIXED);
}

/* Reads one bit of q and of v, with these bits of the pieces' rounds; false if they do not fit. */
static bool advance(const struct automaton *automaton, struct carries *carries, unsigned rounds, bool q,
                    bool v) {
    for (unsigned i = 0; i < 3; i++) {
        uint64_t fixed = carries->at[i] & FIXED, bit = rounds >> i & 1,
                 sum = carries->at[i] - fixed + bit * automaton->odd;
        if (fixed && bit) return false;
        v ^= sum % 2;
        carries->at[i] = sum / 2 + fixed;
        carries->at[3] += bit;
    }
    bool fits = !v && carries->at[3] % 2 == q;
    carries->at[3] /= 2;
    return fits;
}

/* The last piece is the largest base, and the others fix it, up to whole periods. */
static void complete(struct automaton *automaton, size_t base, size_t used, size_t pieces[3], size_t least,
                     option_taker *take, void *user) {
    size_t end = automaton->start + automaton->period, rounds = 0;
    while (base + rounds * automaton->period < used + least) rounds++;
    for (; (pieces[2] = base + rounds * automaton->period - used) < end && (least || !pieces[2]); rounds++) {
        struct carries carries = {.at[3] = rounds};
        unsigned all = 0;
        for (size_t i = 0; i < 3; i++) {
            all ^= stored_value(automaton->sequence, pieces[i]);
            carries.at[i] = (stored_value(automaton->sequence, pieces[i]) >> automaton->twos) +
                            (pieces[i] < automaton->start ? FIXED : 0);
        }
        take(user, pieces, carries, last_bits_of(automaton, all));
        automaton->steps += 8;
        env_tick(automaton->env, 8);
    }
}

static void each_option(struct automaton *automaton, size_t base, option_taker *take, void *user) {
    const struct sequence *sequence = automaton->sequence;
    size_t end = automaton->start + automaton->period;
    for (const struct take *move = sequence->takes; move < sequence->takes + sequence->take_count; move++) {
        if (move->leaves & LEAVE_NOTHING)
            complete(automaton, base, move->amount, (size_t[3]){0}, 0, take, user);
        if (move->leaves & LEAVE_ONE) complete(automaton, base, move->amount, (size_t[3]){0}, 1, take, user);
        for (size_t b = 1; b < end; b++)
            for (size_t a = 0; a <= b; a++)
                if (move->leaves & (a ? LEAVE_THREE : LEAVE_TWO))
                    complete(automaton, base, move->amount + a + b, (size_t[3]){a, b}, b, take, user);
    }
}

/* A set of pairs (q, v) so far is these two numbers, and then all the carries that it allows, rising. */
enum { OWN_CARRY, ORDER, ALLOWED };
enum { BELOW, SAME, ABOVE }; /* v against the heap's value */

static struct nums new_set(struct env *env, uint64_t own_carry, uint64_t order) {
    struct nums set = {0};
    PUSH(&env->scratch, &set, NUM(own_carry));
    PUSH(&env->scratch, &set, NUM(order));
    return set;
}

/* The order of the pieces does not matter here. */
static void allow(struct env *env, struct nums *set, struct carries carries) {
    for (size_t i = 0; i < 3; i++) {
        uint64_t *pair = carries.at + i % 2, first = pair[0];
        if (first <= pair[1]) continue;
        pair[0] = pair[1];
        pair[1] = first;
    }
    PUSH(&env->scratch, set, packed(carries));
}

static void add_set(struct automaton *automaton, struct index *sets, struct nums set) {
    size_t kept = ALLOWED;
    nums_sort(automaton->env, set.at + ALLOWED, set.count - ALLOWED, 1);
    for (size_t i = ALLOWED; i < set.count; i++)
        if (kept == ALLOWED || !num_eq(set.at[i], set.at[kept - 1])) set.at[kept++] = set.at[i];
    index_add(sets, (struct key){set.at, kept});
    automaton->steps += 16 * set.count;
    env_tick(automaton->env, 16 * set.count);
}

struct first_sets {
    struct env *env;
    struct nums *at; /* by the last bits of v */
};

static void allow_first(void *user, const size_t pieces[3] IGNORED, struct carries carries,
                        unsigned last_bits) {
    const struct first_sets *sets = user;
    allow(sets->env, &sets->at[last_bits], carries);
}

static void add_first_sets(struct automaton *automaton, struct index *sets, size_t base) {
    struct env *env = automaton->env;
    unsigned value = stored_value(automaton->sequence, base), own = last_bits_of(automaton, value);
    struct first_sets first = {env,
                               arena_array(&env->scratch, (size_t)1 << automaton->twos, sizeof *first.at)};
    for (unsigned bits = 0; !(bits >> automaton->twos); bits++)
        first.at[bits] = new_set(env, value >> automaton->twos,
                                 bits < own   ? BELOW
                                 : bits > own ? ABOVE
                                              : SAME);
    each_option(automaton, base, allow_first, &first);
    for (unsigned bits = 0; !(bits >> automaton->twos); bits++) add_set(automaton, sets, first.at[bits]);
}

static void add_next_set(struct automaton *automaton, struct index *sets, struct key set, bool q, bool v) {
    uint64_t own = set.at[OWN_CARRY].bits + q * automaton->odd;
    struct nums next = new_set(automaton->env, own / 2,
                               v == own % 2 ? set.at[ORDER].bits
                               : v          ? ABOVE
                                            : BELOW);
    for (size_t i = ALLOWED; i < set.count; i++)
        for (unsigned rounds = 0; rounds < 8; rounds++) {
            struct carries carries = unpacked(set.at[i]);
            if (advance(automaton, &carries, rounds, q, v)) allow(automaton->env, &next, carries);
        }
    add_set(automaton, sets, next);
}

static bool obeys_mex(struct key set) {
    bool has_option = false;
    uint64_t order = num_is(set.at[OWN_CARRY], 0) ? set.at[ORDER].bits : BELOW;
    for (size_t i = ALLOWED; i < set.count; i++) has_option |= accepts(unpacked(set.at[i]));
    return order == ABOVE || has_option == (order == BELOW);
}

static bool carries_fit(const struct automaton *automaton) {
    const struct sequence *sequence = automaton->sequence;
    size_t end = automaton->start + automaton->period;
    return automaton->odd < FIXED && 3 * end + sequence->takes[sequence->take_count - 1].amount < FIXED &&
           stored_value(sequence, sequence_totals(sequence, 0, end - 1, 0).largest_at) >> automaton->twos <
               FIXED;
}

enum decision saltus_decide(struct sequence *sequence, struct pattern pattern) {
    struct automaton automaton = automaton_of(sequence, pattern);
    struct arena *scratch = &automaton.env->scratch;
    struct index *sets = &sequence->carry_sets;
    enum decision decision = carries_fit(&automaton) ? HOLDS : UNDECIDED;
    index_clear(sets);
    for (size_t i = 0; decision == HOLDS && i < pattern.period + sets->count; i++) {
        struct mark mark = arena_mark(scratch);
        if (i < pattern.period) add_first_sets(&automaton, sets, automaton.start + i);
        for (unsigned letter = 0; i >= pattern.period && letter < 4; letter++)
            add_next_set(&automaton, sets, sets->keys[i - pattern.period], letter / 2, letter % 2);
        arena_release(scratch, mark);
        if (automaton.steps > MOST_STEPS) decision = UNDECIDED;
        if (i >= pattern.period && !obeys_mex(sets->keys[i - pattern.period])) decision = FAILS;
    }
    index_clear(sets);
    return decision;
}

/* One way to read the bits so far. */
struct reading {
    num carries;
    size_t before; /* the reading that it continues */
    unsigned rounds;
    size_t bases[3];
};

struct readings {
    struct reading *at;
    size_t count, room;
    struct env *env;
    struct index *seen; /* the carries of those that have read as many bits as the last */
    unsigned last_bits;
};

static void add_reading(struct readings *readings, struct reading reading) {
    size_t known = readings->seen->count;
    if (index_add(readings->seen, (struct key){&reading.carries, 1}) == known)
        PUSH(&readings->env->scratch, readings, reading);
}

static void begin_reading(void *user, const size_t pieces[3], struct carries carries, unsigned last_bits) {
    if (last_bits == ((struct readings *)user)->last_bits)
        add_reading(user, (struct reading){packed(carries), .bases = {pieces[0], pieces[1], pieces[2]}});
}

static void trace_back(const struct automaton *automaton, const struct readings *readings, size_t last,
                       size_t bits, num pieces[3]) {
    struct env *env = automaton->env;
    for (unsigned i = 0; i < 3; i++) {
        uint64_t *words = arena_array(&env->scratch, bits / 64 + 1, sizeof *words);
        const struct reading *reading = &readings->at[last];
        for (size_t bit = bits; bit--; reading = &readings->at[reading->before])
            words[bit / 64] |= (uint64_t)(reading->rounds >> i & 1) << bit % 64;
        pieces[i] = num_add(env, NUM(reading->bases[i]),
                            num_mul(env, num_from_words(env, words, bits / 64 + 1), NUM(automaton->period)));
    }
}

bool saltus_find_option(struct sequence *sequence, num heap, num value, num pieces[3]) {
    struct automaton automaton = automaton_of(sequence, sequence_pattern(sequence));
    struct env *env = automaton.env;
    num past = num_sub(env, heap, NUM(automaton.start)), q = num_div(env, past, NUM(automaton.period)),
        unit = NUM((uint64_t)1 << automaton.twos), v = num_div(env, value, unit);
    struct readings readings = {
        .env = env, .seen = &sequence->carry_sets, .last_bits = (unsigned)num_mod(env, value, unit).bits};
    size_t bits = num_bit_length(num_max(q, v)), first = 0;
    index_clear(readings.seen);
    each_option(&automaton, size_clamp(automaton.start + num_mod(env, past, NUM(automaton.period)).bits),
                begin_reading, &readings);
    for (size_t bit = 0; bit < bits; bit++) {
        index_clear(readings.seen);
        for (size_t end = readings.count; first < end; first++, env_tick(env, 64))
            for (unsigned rounds = 0; rounds < 8; rounds++) {
                struct carries carries = unpacked(readings.at[first].carries);
                if (advance(&automaton, &carries, rounds, num_bit(q, bit), num_bit(v, bit)))
                    add_reading(&readings, (struct reading){packed(carries), first, rounds, {0}});
            }
    }
    while (first < readings.count && !accepts(unpacked(readings.at[first].carries))) first++;
    if (first < readings.count) trace_back(&automaton, &readings, first, bits, pieces);
    return first < readings.count;
}
