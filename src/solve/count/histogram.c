/* In a sum of heaps only the values matter. Each range has a histogram of them, from one period if there is
 * one. The Walsh-Hadamard transform turns the xor of heaps into a product, place by place. */
#include "solve/count/count.h"

enum { MOST_VALUES = 1 << 20, MOST_WALKED = 1 << 26, MOST_BITS = 1 << 30 /* in all the places together */ };

struct histogram {
    struct env *env;
    struct period period;   /* with a length of 0, each heap stands for itself */
    size_t size;            /* a power of two above every value */
    uint32_t *singles;      /* by value: the heaps that stand for themselves */
    uint32_t *more, *fewer; /* and the classes that have one member more than the shortest, or not */
    num rounds, last_longer;
    nimber_basis basis;
    bool overflows;
};

static void add_heap(void *user, struct cell cell) {
    struct histogram *histogram = user;
    uint64_t value = num_clamp(cell.value);
    histogram->basis = basis_max(histogram->basis, cell.basis);
    if (cell.absent || (histogram->overflows |= value >= MOST_VALUES)) return;
    while (histogram->size <= value) histogram->size *= 2;
    (num_is(histogram->period.length, 0)        ? histogram->singles
     : num_le(*cell.at, histogram->last_longer) ? histogram->more
                                                : histogram->fewer)[value]++;
}

/* False if the heaps or their values are too many. */
static bool walk_heaps(struct histogram *histogram, struct table_request table, num low, num high) {
    if (num_lt(high, low)) return true;
    if (num_clamp(num_sub(histogram->env, high, low)) >= MOST_WALKED) return false;
    table.box = (struct box){1, &low, &high};
    table_walk(&table, false, add_heap, histogram);
    return !histogram->overflows;
}

/* How many heaps of the range have each value; none if that cannot be told. */
static struct nums histogram_of(const struct census *census, size_t range, nimber_basis *basis) {
    struct env *env = census->env;
    struct box box = {1, census->table.box.low + range, census->table.box.high + range};
    struct table_request table = {heap_game(census, box), box, census->table.home, .flags = 0};
    struct histogram histogram = {env, .size = 2, .basis = *basis};
    struct mark mark = arena_mark(&env->scratch);
    struct period period = table_period(&table);
    uint32_t **columns[] = {&histogram.singles, &histogram.more, &histogram.fewer};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        *columns[i] = arena_array(&env->scratch, MOST_VALUES, sizeof(uint32_t));
    bool repeats = !num_is(period.length, 0) && num_is(period.saltus, 0);
    num start = repeats ? num_max(*box.low, period.preperiod) : num_inc(env, *box.high),
        beyond = num_inc(env, num_sub(env, *box.high, start));
    bool known = (num_is(period.saltus, 0) || num_clamp(*box.high) < MOST_VALUES) &&
                 walk_heaps(&histogram, table, *box.low, num_min(*box.high, num_dec(env, start)));
    if (known && num_lt(NUM(0), beyond)) {
        histogram.period = period;
        histogram.rounds = num_div(env, beyond, period.length);
        histogram.last_longer = num_dec(env, num_add(env, start, num_mod(env, beyond, period.length)));
        known = walk_heaps(&histogram, table, start,
                           num_min(*box.high, num_dec(env, num_add(env, start, period.length))));
    }
    struct nums counts = {nums_new(env, histogram.size), known ? histogram.size : 0, 0};
    for (size_t value = 0; value < counts.count; value++)
        counts.at[value] =
            num_add(env, NUM(histogram.singles[value] + histogram.more[value]),
                    num_mul(env, histogram.rounds, NUM(histogram.more[value] + histogram.fewer[value])));
    counts.at = nums_ferry(env, mark, counts.at, counts.count);
    *basis = histogram.basis;
    return counts;
}

/* Done twice, it multiplies by the size. */
static void transform(struct env *env, num *at, size_t size) {
    struct mark mark = arena_mark(&env->scratch);
    for (size_t half = 1; half < size; half *= 2) {
        for (size_t i = 0; i < size; i++) {
            if (i & half) continue;
            num sum = num_add(env, at[i], at[i + half]);
            at[i + half] = num_sub(env, at[i], at[i + half]);
            at[i] = sum;
            env_tick(env, 16);
        }
        nums_carry(env, mark, at, size);
    }
}

static num reduced(struct env *env, num value, num modulus) {
    return num_is(modulus, 0) ? value : num_mod(env, value, modulus);
}

static num power(struct env *env, num base, uint64_t exponent, num modulus) {
    if (num_is(modulus, 0)) return num_power(env, base, exponent);
    num result = NUM(1);
    for (; exponent; exponent /= 2, base = num_mod(env, num_square(env, base), modulus))
        if (exponent % 2) result = num_mod(env, num_mul(env, result, base), modulus);
    return result;
}

/* The same for multisets of heaps. Of n heaps, whose signs at this place add up to w, the signed count h(k)
 * of multisets of k obeys (k + 1) h(k + 1) = w h(k) + (n + k - 1) h(k - 1), by Newton's identities. */
static num multisets(struct env *env, num signed_sum, num heaps, uint64_t size) {
    struct mark mark = arena_mark(&env->scratch);
    num last[2] = {NUM(0), NUM(1)};
    for (uint64_t k = 0; k < size; k++, env_tick(env, 64)) {
        num next = num_add(env, num_mul(env, signed_sum, last[1]),
                           num_mul(env, num_dec(env, num_add(env, heaps, NUM(k))), last[0]));
        last[0] = last[1];
        last[1] = num_div(env, next, NUM(k + 1));
        nums_carry(env, mark, last, 2);
    }
    return last[1];
}

/* How many positions have each xor, among those in which every value is below `size`. */
static num *convolved(const struct census *census, const struct nums *histograms, size_t size) {
    struct env *env = census->env;
    size_t ranges = census->unordered ? 1 : census->table.box.count;
    num *product = nums_new(env, size), *factor = nums_new(env, size),
        modulus = num_mul(env, census->modulus, NUM(size));
    for (size_t range = 0; range < ranges; range++) {
        for (size_t value = 0; value < size; value++)
            factor[value] = value < histograms[range].count ? histograms[range].at[value] : NUM(0);
        transform(env, factor, size);
        for (size_t place = 0; place < size; place++, env_tick(env, 64)) {
            struct mark mark = arena_mark(&env->scratch);
            num own = census->unordered ? multisets(env, factor[place], factor[0], census->heaps)
                                        : power(env, factor[place], census->heaps / ranges, modulus);
            product[place] = reduced(env, range ? num_mul(env, product[place], own) : own, modulus);
            nums_carry(env, mark, product + place, 1);
        }
    }
    transform(env, product, size);
    for (size_t value = 0; value < size; value++) product[value] = num_div(env, product[value], NUM(size));
    return product;
}

/* With no modulus to reduce by, the places may be too large to hold. */
static void require_room(const struct census *census, size_t size) {
    struct box box = census->table.box;
    double bits = 0;
    for (size_t i = 0; i < box.count; i++)
        bits += (double)(num_bit_length(box.high[i]) + 1) / (double)box.count;
    if (num_is(census->modulus, 0) && bits * (double)census->heaps * (double)size > MOST_BITS)
        env_fail(census->env, NIMBER_TOO_LARGE,
                 _("the counts have too many digits: ask for them by a modulus, with --mod"));
}

/* A formula is not evaluated at a value that no position has, so that it need have no meaning there. */
static void add_values(const struct census *census, const num *positions, size_t size,
                       struct counts *counts) {
    num *variables = census_variables(census), *features = variables + census->features;
    for (size_t value = 0; value < size; value++) {
        features[IS_LOSING] = NUM(!value);
        features[GRUNDY] = NUM(value);
        if (!num_is(positions[value], 0))
            count_positions(census, variables, value ? WINS : LOSES, positions[value], counts);
        env_tick(census->env, 64);
    }
}

bool count_by_histogram(const struct census *census, struct counts *counts) {
    struct box box = census->table.box;
    struct nums histograms[MOST_DIMENSIONS] = {0};
    size_t size = 2;
    for (size_t slot = census->subject.params; slot < census->features; slot++)
        if (census_reads_slot(census, slot)) return false;
    if (reads_takes(census) || !heap_game(census, (struct box){1, box.low, box.low})) return false;
    *counts = (struct counts){0};
    for (size_t range = 0; range < box.count; range++) {
        bool same = range && num_eq(box.low[range], box.low[range - 1]) &&
                    num_eq(box.high[range], box.high[range - 1]);
        histograms[range] = same ? histograms[range - 1] : histogram_of(census, range, &counts->basis);
        if (!histograms[range].count) return false;
        if (histograms[range].count > size) size = histograms[range].count;
    }
    require_room(census, size);
    num *positions = convolved(census, histograms, size);
    if (census->table.misere) { /* where no value exceeds 1, the xors 0 and 1 change places */
        const num *small = convolved(census, histograms, 2);
        num shift = num_sub(census->env, small[1], small[0]);
        positions[0] = num_add(census->env, positions[0], shift);
        positions[1] = num_sub(census->env, positions[1], shift);
    }
    add_values(census, positions, size, counts);
    return true;
}
