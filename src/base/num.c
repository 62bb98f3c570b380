/* The only file that calls GMP. Operands are read-only views of our limbs; a result is made in a register
 * and copied out. GMP cannot report a lack of memory, so each call is first checked against the limit. */
#include "base/num.h"

#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    WORKSPACE = 12, /* GMP's temporary memory, as a generous multiple of the operands' size */
    WORD_LIMBS = 64 / GMP_NUMB_BITS, /* 2 in WebAssembly */
    PRIME_BITS = 4096,
    BRIEF_DIGITS = 40 /* longer numbers are abridged */
};

struct box {
    _Alignas(8) mp_size_t size; /* negative for a negative number, as in GMP */
    mp_limb_t limbs[];
};

struct registers {
    mpz_t result, other;
};

struct view {
    mpz_t z;
    mp_limb_t limbs[WORD_LIMBS];
};

static const struct box *box_of(num a) { return num_pointer(a); }

static size_t limb_count(num a) { return num_small(a) ? 1 : (size_t)labs(box_of(a)->size); }

static void split_word(uint64_t word, mp_limb_t *limbs) {
    for (size_t i = 0; i < WORD_LIMBS; i++) limbs[i] = (mp_limb_t)(word >> i * GMP_NUMB_BITS);
}

static uint64_t join_limbs(const mp_limb_t *limbs, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) word |= (uint64_t)limbs[i] << i * GMP_NUMB_BITS;
    return word;
}

/* GMP drops the leading zeros of a view. */
static mpz_srcptr view_of(struct view *view, num a) {
    split_word(a.bits, view->limbs);
    if (num_small(a)) return mpz_roinit_n(view->z, view->limbs, WORD_LIMBS);
    return mpz_roinit_n(view->z, box_of(a)->limbs, box_of(a)->size);
}

static size_t box_bytes(size_t limbs) {
    return (sizeof(struct box) + limbs * sizeof(mp_limb_t) + 7) & ~(size_t)7;
}

static num fill_box(struct box *box, const mp_limb_t *limbs, mp_size_t size) {
    box->size = size;
    memcpy(box->limbs, limbs, (size_t)labs(size) * sizeof *limbs);
    return (num){pointer_num(box).bits | (uint64_t)1 << 63};
}

static num from_limbs(struct arena *arena, const mp_limb_t *limbs, mp_size_t size) {
    while (size > 0 && !limbs[size - 1]) size--;
    num word = size >= 0 && size <= WORD_LIMBS ? NUM(join_limbs(limbs, (size_t)size)) : NUM(UINT64_MAX);
    if (num_small(word)) return word;
    return fill_box(arena_alloc(arena, box_bytes((size_t)labs(size))), limbs, size);
}

static num from_mpz(struct env *env, mpz_srcptr z) {
    return from_limbs(&env->scratch, mpz_limbs_read(z), mpz_sgn(z) * (mp_size_t)mpz_size(z));
}

/* Pays for an operation on so many limbs, and returns the register for its result. */
static mpz_ptr prepare(struct env *env, size_t limbs) {
    env_tick(env, 4 * limbs);
    if (limbs > SIZE_MAX / WORKSPACE / sizeof(mp_limb_t)) env_out_of_memory(env);
    env_afford_surely(env, WORKSPACE * limbs * sizeof(mp_limb_t));
    if (!env->registers) {
        env->registers = env_alloc(env, sizeof *env->registers);
        mpz_inits(env->registers->result, env->registers->other, NULL);
    }
    return env->registers->result;
}

void num_free_registers(struct env *env) {
    if (env->registers) mpz_clears(env->registers->result, env->registers->other, NULL);
    env_free(env, env->registers);
    env->registers = NULL;
}

num num_operate(struct env *env, enum num_operation operation, num a, num b) {
    static void (*const functions[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [NUM_ADD] = mpz_add,    [NUM_SUB] = mpz_sub,    [NUM_MUL] = mpz_mul,
        [NUM_DIV] = mpz_fdiv_q, [NUM_MOD] = mpz_fdiv_r, [NUM_XOR] = mpz_xor,
        [NUM_AND] = mpz_and,    [NUM_OR] = mpz_ior,     [NUM_GCD] = mpz_gcd};
    if ((operation == NUM_DIV || operation == NUM_MOD) && num_is(b, 0))
        env_fail(env, NIMBER_BAD_INPUT, _("division by zero"));
    struct view left, right;
    mpz_ptr result = prepare(env, limb_count(a) + limb_count(b));
    functions[operation](result, view_of(&left, a), view_of(&right, b));
    return from_mpz(env, result);
}

int num_compare_boxed(num a, num b) {
    struct view left, right;
    int order = mpz_cmp(view_of(&left, a), view_of(&right, b));
    return (order > 0) - (order < 0);
}

num num_copy_boxed(struct arena *arena, num a) {
    return from_limbs(arena, box_of(a)->limbs, box_of(a)->size);
}

num num_from_u64(struct env *env, uint64_t value) {
    mp_limb_t limbs[WORD_LIMBS];
    split_word(value, limbs);
    return from_limbs(&env->scratch, limbs, WORD_LIMBS);
}

num num_from_words(struct env *env, const uint64_t *words, size_t count) {
    mpz_ptr result = prepare(env, count * WORD_LIMBS);
    mpz_import(result, count, -1, sizeof *words, 0, 0, words);
    return from_mpz(env, result);
}

bool num_to_u64(num a, uint64_t *value) {
    bool fits = num_small(a) || box_of(a)->size == WORD_LIMBS;
    *value = fits && !num_small(a) ? join_limbs(box_of(a)->limbs, WORD_LIMBS) : num_clamp(a);
    return fits;
}

num num_from_digits(struct env *env, const char *digits, size_t count) {
    if (count <= 19) {
        uint64_t value = 0;
        for (size_t i = 0; i < count; i++) value = 10 * value + (uint64_t)(digits[i] - '0');
        return num_from_u64(env, value);
    }
    struct mark mark = arena_mark(&env->scratch);
    char *terminated = memcpy(arena_array(&env->scratch, count + 1, 1), digits, count);
    mpz_ptr result = prepare(env, count / 16 * WORD_LIMBS);
    mpz_set_str(result, terminated, 10);
    arena_release(&env->scratch, mark);
    return from_mpz(env, result);
}

size_t num_bit_length(num a) {
    size_t below = limb_count(a) - 1;
    uint64_t top = num_small(a) ? a.bits : box_of(a)->limbs[below];
    return top ? GMP_NUMB_BITS * below + 64 - (size_t)__builtin_clzll(top) : 0;
}

bool num_bit(num a, size_t index) {
    if (num_small(a)) return index < 64 && a.bits >> index & 1;
    return index / GMP_NUMB_BITS < limb_count(a) &&
           box_of(a)->limbs[index / GMP_NUMB_BITS] >> index % GMP_NUMB_BITS & 1;
}

size_t num_popcount(num a) {
    return num_small(a) ? (size_t)__builtin_popcountll(a.bits)
                        : mpn_popcount(box_of(a)->limbs, (mp_size_t)limb_count(a));
}

size_t num_trailing_zeros(num a) {
    return num_small(a) ? (size_t)__builtin_ctzll(a.bits) : mpn_scan1(box_of(a)->limbs, 0);
}

num num_isqrt(struct env *env, num a) {
    if (!num_small(a)) {
        struct view view;
        mpz_ptr result = prepare(env, limb_count(a));
        mpz_sqrt(result, view_of(&view, a));
        return from_mpz(env, result);
    }
    /* Newton's method, which falls steadily from any start above the root. */
    uint64_t root = (uint64_t)1 << (num_bit_length(a) + 1) / 2;
    while (root && root > a.bits / root) root = (root + a.bits / root) / 2;
    return NUM(root);
}

num num_power(struct env *env, num base, uint64_t exponent) {
    num small = NUM(1);
    unsigned long bits; /* as GMP counts them */
    if (num_is(base, 0) || num_is(base, 1)) return exponent ? base : small;
    if (__builtin_mul_overflow(num_bit_length(base), exponent, &bits)) env_out_of_memory(env);
    if (bits < 128) {
        while (exponent--) small = num_mul(env, small, base);
        return small;
    }
    struct view view;
    mpz_ptr result = prepare(env, bits / GMP_NUMB_BITS);
    mpz_pow_ui(result, view_of(&view, base), (unsigned long)exponent);
    return from_mpz(env, result);
}

bool num_is_prime(struct env *env, num a) {
    struct view view;
    if (num_lt(a, NUM(2)) || (!num_bit(a, 0) && !num_is(a, 2))) return false;
    env_tick(env, 64 * limb_count(a) * limb_count(a) * limb_count(a));
    /* GMP's test cannot be interrupted. It is Baillie-PSW, which has no exception below 2^64. */
    if (num_bit_length(a) <= PRIME_BITS && !mpz_probab_prime_p(view_of(&view, a), 24)) return false;
    if (num_bit_length(a) > 64) env_fail(env, NIMBER_TOO_LARGE, _("primes past 2^64 are not proved"));
    return true;
}

num num_next_prime(struct env *env, num a) {
    do a = num_inc(env, a);
    while (!num_is_prime(env, a));
    return a;
}

num num_fibonacci(struct env *env, size_t index, num *before) {
    mpz_ptr result = prepare(env, index / 32 * WORD_LIMBS + 1);
    mpz_fib2_ui(result, env->registers->other, (unsigned long)index);
    *before = from_mpz(env, env->registers->other);
    return from_mpz(env, result);
}

const char *num_text(struct env *env, num a) {
    if (num_small(a)) {
        char digits[20], *first = digits + sizeof digits;
        *--first = '\0';
        do *--first = (char)('0' + a.bits % 10);
        while (a.bits /= 10);
        return arena_copy(&env->scratch, first, (size_t)(digits + sizeof digits - first));
    }
    struct view view;
    mpz_srcptr z = view_of(&view, a);
    char *text = arena_alloc(&env->scratch, mpz_sizeinbase(z, 10) + 2);
    prepare(env, limb_count(a));
    return mpz_get_str(text, 10, z);
}

const char *num_brief(struct env *env, num a) {
    const char *text = num_text(env, a);
    size_t length = strlen(text);
    if (length <= BRIEF_DIGITS) return text;
    char brief[64];
    (void)snprintf(brief, sizeof brief, _("%.10s...%s (%zu digits)"), text, text + length - 10, length);
    return arena_copy(&env->scratch, brief, strlen(brief) + 1);
}

void xor_total_add_boxed(struct env *env, struct xor_total *total, num a) {
    size_t count = limb_count(a);
    if (count > total->room)
        total->limbs =
            arena_grow(&env->scratch, total->limbs, total->count, &total->room, count, sizeof(mp_limb_t));
    mp_limb_t *limbs = total->limbs;
    while (total->count < count) limbs[total->count++] = 0;
    mpn_xor_n(limbs, limbs, box_of(a)->limbs, (mp_size_t)count);
}

num xor_total_value(struct env *env, const struct xor_total *total) {
    if (!total->count) return NUM(total->small);
    return num_xor(env, from_limbs(&env->scratch, total->limbs, (mp_size_t)total->count), NUM(total->small));
}

num *nums_new(struct env *env, size_t count) { return arena_array(&env->scratch, count, sizeof(num)); }

void nums_carry(struct env *env, struct mark mark, num *at, size_t count) {
    if (env->scratch.top == mark.top && env->scratch.used == mark.used) return;
    for (size_t i = 0; i < count; i++) at[i] = num_keep(&env->ferry, at[i]);
    arena_release(&env->scratch, mark);
    for (size_t i = 0; i < count; i++) at[i] = num_keep(&env->scratch, at[i]);
    arena_reset(&env->ferry);
}

num *nums_ferry(struct env *env, struct mark mark, const num *at, size_t count) {
    at = nums_keep(&env->ferry, at, count);
    arena_release(&env->scratch, mark);
    num *kept = nums_keep(&env->scratch, at, count);
    arena_reset(&env->ferry);
    return kept;
}

size_t nums_footprint(const num *at, size_t count) {
    size_t bytes = count * sizeof *at;
    for (size_t i = 0; i < count; i++)
        if (!num_small(at[i])) bytes += box_bytes(limb_count(at[i]));
    return bytes;
}

num *nums_pack(void *block, const num *at, size_t count) {
    num *copy = block;
    char *boxes = (char *)(copy + count);
    for (size_t i = 0; i < count; i++) {
        copy[i] = at[i];
        if (num_small(at[i])) continue;
        copy[i] = fill_box((struct box *)boxes, box_of(at[i])->limbs, box_of(at[i])->size);
        boxes += box_bytes(limb_count(at[i]));
    }
    return copy;
}

num *nums_keep(struct arena *arena, const num *at, size_t count) {
    if (count && count <= 2 && num_small(at[0]) && num_small(at[count - 1])) { /* most positions of a batch */
        num *kept = arena_alloc(arena, count * sizeof *at);
        kept[0] = at[0];
        kept[count - 1] = at[count - 1];
        return kept;
    }
    return nums_pack(arena_alloc(arena, nums_footprint(at, count)), at, count);
}

int nums_compare(const num *a, const num *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].bits != b[i].bits && !num_eq(a[i], b[i])) return num_compare(a[i], b[i]);
    return 0;
}

uint64_t nums_hash(const num *at, size_t count, uint64_t seed) {
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        if (num_small(at[i])) continue;
        seed = XXH3_64bits_withSeed(at + start, (i - start) * sizeof *at, seed);
        seed = XXH3_64bits_withSeed(box_of(at[i])->limbs, limb_count(at[i]) * sizeof(mp_limb_t), seed);
        start = i + 1;
    }
    return start == count ? seed : XXH3_64bits_withSeed(at + start, (count - start) * sizeof *at, seed);
}

static int compare_singles(const void *a, const void *b) { return nums_compare(a, b, 1); }
static int compare_pairs(const void *a, const void *b) { return nums_compare(a, b, 2); }
static int compare_fours(const void *a, const void *b) { return nums_compare(a, b, 4); }

void nums_sort(struct env *env, num *at, size_t records, size_t width) {
    static int (*const orders[])(const void *, const void *) = {compare_singles, compare_pairs,
                                                                compare_fours};
    env_tick(env, 16 * records);
    if (records > 1) qsort(at, records, width * sizeof *at, orders[width / 2]);
}

bool next_split(num *const *at, size_t count, size_t rising) {
    uint64_t tail = count ? at[count - 1]->bits : 0;
    for (size_t i = count - !!count; i--;) {
        uint64_t raised = at[i]->bits + 1, least = i >= rising ? raised : 0;
        tail += at[i]->bits;
        if (raised + least * (count - 1 - i) > tail) continue;
        at[i]->bits = raised;
        for (size_t j = i + 1; j < count; j++) at[j]->bits = least;
        at[count - 1]->bits += tail - raised - least * (count - 1 - i);
        return true;
    }
    return false;
}
