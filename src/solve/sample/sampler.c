/* A random position almost never loses, but its winning moves lead to some that do. Where those leave the
 * ranges, the start is varied: with a number at its top, with its numbers in pairs or in order, much smaller,
 * or a little way from where it was. */
#include "solve/sample/sampler.h"

enum { PATIENCE = 400, MOVES_TRIED = 6, STEPS = 24, SHAPES = 7, COSTLY_MOVES = 3, COMBINATIONS = 200 };

/* The positions that lose, and those that do not. */
struct pile {
    struct sample *at;
    size_t count, wanted;
};

struct draw {
    struct sampler *sampler;
    struct pile piles[2];
    uint64_t *seen; /* hashes, by open addressing: a collision costs only a position */
    size_t seen_mask;
};

static size_t random_below(struct sampler *sampler, size_t bound) {
    return bound ? (size_t)(random_next(&sampler->random) % bound) : 0;
}

/* For long numbers, a word to spare makes the bias negligible. */
num random_between(struct env *env, uint64_t *random, num low, num high) {
    num span = num_inc(env, num_sub(env, high, low));
    if (num_small(span)) {
        uint64_t word, skewed = (0 - span.bits) % span.bits;
        while ((word = random_next(random)) < skewed) continue;
        return num_add(env, low, NUM(word % span.bits));
    }
    size_t count = num_bit_length(span) / 64 + 2;
    uint64_t *words = arena_array(&env->scratch, count, sizeof *words);
    for (size_t word = 0; word < count; word++) words[word] = random_next(random);
    return num_add(env, low, num_mod(env, num_from_words(env, words, count), span));
}

static num random_within(struct sampler *sampler, size_t i) {
    return random_between(sampler->env, &sampler->random, sampler->box.low[i], sampler->box.high[i]);
}

/* Nearer to the range's start, by a random power of two. */
static num shrunk(struct sampler *sampler, size_t i, num value) {
    struct env *env = sampler->env;
    num low = sampler->box.low[i], excess = num_sub(env, value, low);
    return num_add(
        env, low,
        num_div(env, excess, num_power(env, NUM(2), random_below(sampler, num_bit_length(excess) + 1))));
}

static void swap(num *a, num *b) {
    num held = *a;
    *a = *b;
    *b = held;
}

/* Shape 0 is uniform. */
static num *random_position(struct sampler *sampler, size_t shape) {
    size_t count = sampler->box.count;
    num *at = nums_new(sampler->env, count);
    for (size_t i = 0; i < count; i++) at[i] = shape == 2 && i % 2 ? at[i - 1] : random_within(sampler, i);
    size_t chosen = random_below(sampler, count);
    if (shape == 1) at[chosen] = sampler->box.high[chosen];
    for (size_t i = count; shape == 2 && i; i--) swap(&at[i - 1], &at[random_below(sampler, i)]);
    for (size_t i = 0; shape == 5 && i < count; i++) at[i] = shrunk(sampler, i, at[i]);
    if (shape == 3 || shape == 4) nums_sort(sampler->env, at, count, 1);
    for (size_t i = 0; shape == 4 && i < count / 2; i++) swap(&at[i], &at[count - 1 - i]);
    env_tick(sampler->env, 16 * count);
    return at;
}

static bool judge(struct draw *draw, const num *at, enum outcome *outcome) {
    struct box box = draw->sampler->box;
    for (size_t i = 0; i < box.count; i++)
        if (num_lt(at[i], box.low[i]) || num_lt(box.high[i], at[i])) return false;
    return draw->sampler->judge(draw->sampler->user, at, outcome);
}

/* False if it is there already, or its pile is full. */
static bool take(struct draw *draw, const num *at, enum outcome outcome) {
    struct pile *pile = &draw->piles[outcome != LOSES];
    uint64_t hash = nums_hash(at, draw->sampler->box.count, 0) | 1;
    size_t slot = (size_t)(hash / 2) & draw->seen_mask;
    while (draw->seen[slot] && draw->seen[slot] != hash) slot = (slot + 1) & draw->seen_mask;
    if (draw->seen[slot] || pile->count >= pile->wanted) return false;
    draw->seen[slot] = hash;
    pile->at[pile->count++] = (struct sample){at, outcome, draw->sampler->box.count, 0};
    return true;
}

static bool take_if(struct draw *draw, const num *at, bool losing) {
    enum outcome outcome;
    return judge(draw, at, &outcome) && (outcome == LOSES) == losing && take(draw, at, outcome);
}

static num *copy_of(const struct draw *draw, const num *at) {
    return arena_copy(&draw->sampler->env->scratch, at, draw->sampler->box.count * sizeof *at);
}

/* A law that z3 proves is mostly linear, so with p, q and r losing, p + q - r often loses too. */
static bool try_combination(struct draw *draw) {
    struct sampler *sampler = draw->sampler;
    const num *from[3];
    for (size_t i = 0; i < COUNT_OF(from); i++)
        from[i] = draw->piles[0].at[random_below(sampler, draw->piles[0].count)].at;
    num *at = copy_of(draw, from[0]);
    for (size_t i = 0; i < sampler->box.count; i++)
        at[i] = num_add(sampler->env, at[i], num_sub(sampler->env, from[1][i], from[2][i]));
    return take_if(draw, at, true);
}

static bool try_losing(struct draw *draw, size_t failures) {
    struct sampler *sampler = draw->sampler;
    for (size_t i = 0; sampler->costly_moves >= COSTLY_MOVES && draw->piles[0].count && i < COMBINATIONS; i++)
        if (try_combination(draw)) return true;
    size_t shape = failures < 2 ? 0 : failures % SHAPES, count = 0,
           moved = random_below(sampler, sampler->box.count);
    num *at = random_position(sampler, shape), *targets[MOVES_TRIED];
    enum outcome outcome;
    for (size_t step = 0; shape == SHAPES - 1 && step < STEPS;
         step++, at[moved] = num_inc(sampler->env, at[moved]))
        if (take_if(draw, at, true)) return true;
    if (!judge(draw, at, &outcome)) return false;
    if (outcome != WINS) return outcome == LOSES && take(draw, at, outcome);
    while (count < (failures ? MOVES_TRIED : 1) &&
           sampler->next_losing(sampler->user, count, targets[count] = copy_of(draw, at)))
        count++;
    while (count--)
        if (take_if(draw, targets[count], true)) return true;
    return false;
}

/* A miss by 2^32 looks like a hit to a program that cuts its numbers to 32 bits. */
static bool try_near_miss(struct draw *draw, size_t failures) {
    struct sampler *sampler = draw->sampler;
    if (!draw->piles[0].count) return false;
    num *at = copy_of(draw, draw->piles[0].at[random_below(sampler, draw->piles[0].count)].at),
        *moved = &at[random_below(sampler, sampler->box.count)];
    uint64_t step =
        failures || num_bit_length(*moved) <= 32 || random_below(sampler, 5) ? 1 : (uint64_t)1 << 32;
    *moved = (random_below(sampler, 2) ? num_add : num_sub)(sampler->env, *moved, NUM(step));
    return take_if(draw, at, false);
}

static bool try_winning(struct draw *draw, size_t failures) {
    return take_if(draw, random_position(draw->sampler, failures < 2 ? 0 : failures % SHAPES), false);
}

/* Goes on until the pile has so many, or they have become hard to find. */
static void fill(struct draw *draw, const struct pile *pile, size_t count,
                 bool (*try)(struct draw *draw, size_t failures)) {
    struct arena *scratch = &draw->sampler->env->scratch;
    for (size_t failures = 0; pile->count < count && failures < PATIENCE;) {
        struct mark mark = arena_mark(scratch);
        failures = try(draw, failures) ? 0 : failures + 1;
        if (failures) arena_release(scratch, mark);
    }
}

static void take_edge_cases(struct draw *draw, size_t most) {
    struct sampler *sampler = draw->sampler;
    for (size_t tries = 0; most && tries < EDGE_CASES; tries++) {
        num *at = nums_new(sampler->env, sampler->box.count);
        enum outcome outcome;
        edge_case(sampler->env, sampler->box, sampler->next_edge++ % EDGE_CASES, at);
        most -= judge(draw, at, &outcome) && take(draw, at, outcome);
    }
}

struct sample *sampler_run(struct sampler *sampler, size_t size) {
    struct arena *scratch = &sampler->env->scratch;
    struct draw draw = {sampler, {{.wanted = (size + 1) / 2}, {.wanted = size / 2}}, .seen_mask = 1};
    struct pile *losing = &draw.piles[0], *winning = &draw.piles[1];
    while (draw.seen_mask < 2 * size) draw.seen_mask = 2 * draw.seen_mask + 1;
    draw.seen = arena_array(scratch, draw.seen_mask + 1, sizeof *draw.seen);
    losing->at = arena_array(scratch, size, sizeof *losing->at);
    winning->at = arena_array(scratch, size, sizeof *winning->at);
    sampler->costly_moves = 0;
    take_edge_cases(&draw, sampler->edges);
    fill(&draw, losing, losing->wanted, try_losing);
    if (!losing->count) losing->wanted = 0, winning->wanted = size;
    fill(&draw, winning, winning->count + (winning->wanted - winning->count + 1) * 2 / 3, try_near_miss);
    fill(&draw, winning, winning->wanted, try_winning);
    if (!winning->count) winning->wanted = 0, losing->wanted = size;
    if (!winning->count && !losing->count)
        env_fail(sampler->env, NIMBER_BAD_INPUT, _("no position of the game was found within these ranges"));
    fill(&draw, losing, winning->count ? 0 : size, try_losing);
    if (losing->count + winning->count < size)
        sampler->note = _("too few different positions were found, so some repeat");
    if (!losing->count) sampler->note = _("no losing position was found within these ranges");
    if (!winning->count && size > 1) sampler->note = _("no winning position was found within these ranges");
    struct sample *all = arena_array(scratch, size, sizeof *all);
    for (size_t i = 0; i < size; i++) {
        const struct pile *pile = i < losing->wanted ? losing : winning;
        size_t place = random_below(sampler, i + 1);
        all[i] = all[place];
        if (!pile->count) __builtin_trap(); /* none is wanted of an empty pile */
        all[place] = pile->at[(i < losing->wanted ? i : i - losing->wanted) % pile->count];
    }
    return all;
}
