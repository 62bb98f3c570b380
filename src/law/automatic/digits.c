/* Functions that sums cannot express, but that a small automaton reads off the digits. Each is made when it
 * is first needed, and its variables are 0, 1 and 2. */
#include "automata/builder.h"
#include "law/automatic/translate.h"
#include "rule/exact.h"

enum { MOST_COUNT = 1 << 12, MOST_OFFSET = 16, COUNT = 0, BEGUN = 1, AWAITED = 2 };

struct machine_of_digits {
    struct reader reader;
    enum op op;
    int32_t modulus, bound; /* the count wraps round at the first, or with none stops past the second */
};

static const struct numeration *numeration_of(const struct translator *translator) {
    return translator->script->shop.numeration;
}

static logic read_by(struct translator *translator, const char *name, const char *remark,
                     struct machine_of_digits machine, const size_t *given, size_t count) {
    const struct relation *relation = script_find(translator->script, name);
    uint8_t variables[VARIABLES] = {0};
    if (!relation)
        relation =
            script_automaton(translator->script, name, remark,
                             dfa_of_reader(&translator->script->shop, track(count) - 1, &machine.reader));
    for (size_t i = 0; i < count; i++) variables[i] = (uint8_t)given[i];
    return logic_call(translator->env, relation, variables);
}

static size_t variable_of(struct branch branch) { return first_track(linear_tracks(&branch.value)); }

static void require_binary(const struct translator *translator, enum op op) {
    if (!is_binary(numeration_of(translator)))
        beyond_automata(translator, format(translator->env, _("%s in this numeration"), op_spelling(op)));
}

static bool read_bits(const struct reader *reader, int32_t *memory IGNORED, const uint8_t *digits) {
    enum op op = ((const struct machine_of_digits *)reader)->op;
    return digits[2] == (op == OP_XOR       ? digits[0] ^ digits[1]
                         : op == OP_BIT_AND ? digits[0] & digits[1]
                                            : digits[0] | digits[1]);
}

static bool accepts_any(const struct reader *reader IGNORED, const int32_t *memory IGNORED) { return true; }

struct branch bitwise(struct translator *translator, struct branch left, enum op op, struct branch right) {
    struct env *env = translator->env;
    require_binary(translator, op);
    size_t variables[] = {variable_of(left), variable_of(right), passing_variable(translator)};
    const char *name = op == OP_XOR ? "xor" : op == OP_BIT_AND ? "and" : "or";
    logic call = read_by(translator, name, format(env, "c is the %s of a and b, bit by bit.", name),
                         (struct machine_of_digits){{read_bits, accepts_any}, .op = op}, variables, 3);
    return (struct branch){logic_and(env, logic_and(env, left.guard, right.guard), call),
                           linear_variable(variables[2]), .of = 0};
}

struct branch counted(struct translator *translator, enum op op, struct branch variable) {
    require_binary(translator, op);
    if (op == OP_CTZ)
        add_trouble(translator,
                    branches_compared(translator, variable, OP_EQUAL, plainly(linear_number(NUM(0)))));
    return (struct branch){variable.guard, linear_number(NUM(0)), op, variable_of(variable)};
}

static bool read_count(const struct reader *reader, int32_t *memory, const uint8_t *digits) {
    const struct machine_of_digits *machine = (const struct machine_of_digits *)reader;
    memory[BEGUN] |= *digits != 0;
    int32_t count = machine->op == OP_POPCOUNT         ? memory[COUNT] + *digits
                    : machine->op == OP_CTZ && *digits ? 0
                                                       : memory[COUNT] + memory[BEGUN];
    memory[COUNT] = machine->modulus         ? count % machine->modulus
                    : count > machine->bound ? machine->bound + 1
                                             : count;
    return true;
}

static bool count_is_wanted(const struct reader *reader, const int32_t *memory) {
    const struct machine_of_digits *machine = (const struct machine_of_digits *)reader;
    return machine->modulus ? memory[COUNT] == machine->bound : memory[COUNT] <= machine->bound;
}

static logic read_counted(struct translator *translator, struct branch branch, int32_t modulus,
                          int32_t bound) {
    struct env *env = translator->env;
    enum op op = branch.counted == OP_POWER ? OP_CTZ : branch.counted;
    const char *name = op_spelling(op), *what = op == OP_POPCOUNT ? "digit sum"
                                                : op == OP_CTZ    ? "number of trailing zeros"
                                                                  : "number of digits";
    return read_by(
        translator,
        modulus ? format(env, "%s_mod%d_%d", name, modulus, bound) : format(env, "%s_upto%d", name, bound),
        modulus ? format(env, "The %s of a is %d modulo %d.", what, bound, modulus)
                : format(env, "The %s of a is at most %d.", what, bound),
        (struct machine_of_digits){{read_count, count_is_wanted}, op, modulus, bound}, &branch.of, 1);
}

logic count_at_most(struct translator *translator, struct branch branch, num bound) {
    bound = num_sub(translator->env, bound, branch.value.constant);
    if (num_lt(bound, NUM(0))) return &falsehood;
    if (num_clamp(bound) > MOST_COUNT) beyond_automata(translator, _("so large a count of digits"));
    return read_counted(translator, branch, 0, (int32_t)bound.bits);
}

logic count_has_remainder(struct translator *translator, struct branch branch, num modulus, uint64_t rest) {
    struct env *env = translator->env;
    return read_counted(translator, branch, (int32_t)modulus.bits,
                        (int32_t)num_mod(env, num_sub(env, NUM(rest), branch.value.constant), modulus).bits);
}

logic is_power(struct translator *translator, size_t variable) {
    struct env *env = translator->env;
    if (numeration_of(translator)->q) beyond_automata(translator, _("a power in this numeration"));
    return logic_and(env, logic_less(env, linear_number(NUM(0)), linear_variable(variable)),
                     read_counted(translator, (struct branch){.counted = OP_POPCOUNT, .of = variable}, 0, 1));
}

static bool read_lowest_bit(const struct reader *reader IGNORED, int32_t *memory, const uint8_t *digits) {
    bool fits = memory[BEGUN] ? !digits[0] && !digits[1] : digits[0] >= digits[1];
    memory[BEGUN] |= digits[1];
    return fits;
}

static bool has_begun(const struct reader *reader IGNORED, const int32_t *memory) { return memory[BEGUN]; }

/* Without the exponent's constant. */
static struct branch bare_power(struct translator *translator, struct branch exponent) {
    struct env *env = translator->env;
    if (exponent.counted == OP_POWER) return plainly(linear_variable(exponent.of));
    size_t variables[] = {exponent.of, passing_variable(translator)};
    struct linear number = linear_variable(variables[0]), power = linear_variable(variables[1]);
    if (exponent.counted == OP_CTZ)
        return (struct branch){read_by(translator, "lowest_bit", "b is the lowest bit that is set in a.",
                                       (struct machine_of_digits){{read_lowest_bit, has_begun}, .bound = 0},
                                       variables, 2),
                               power, .of = 0};
    logic least =
        logic_and(env, logic_less(env, number, power),
                  logic_at_most(env, power, linear_sum(env, linear_number(NUM(1)), NUM(2), number)));
    return (struct branch){logic_and(env, is_power(translator, variables[1]), least), power, .of = 0};
}

struct branch base_to_the(struct translator *translator, struct branch exponent) {
    struct env *env = translator->env;
    num offset = exponent.value.constant;
    uint64_t size = num_clamp(num_distance(env, offset, NUM(0)));
    if (!exponent.counted || exponent.counted == OP_POPCOUNT || size > MOST_OFFSET)
        beyond_automata(translator, _("this exponent or count of digits"));
    struct branch power = bare_power(translator, exponent);
    num factor = num_power(env, NUM(numeration_of(translator)->p), size);
    power.guard = logic_and(env, exponent.guard, power.guard);
    if (num_le(NUM(0), offset))
        return (struct branch){power.guard, linear_sum(env, linear_number(NUM(0)), factor, power.value),
                               .of = 0};
    struct linear smaller = linear_variable(passing_variable(translator));
    add_trouble(translator, branches_compared(translator, power, OP_LESS, plainly(linear_number(factor))));
    return (struct branch){
        branches_compared(translator, power, OP_EQUAL,
                          plainly(linear_sum(env, linear_number(NUM(0)), factor, smaller))),
        smaller, .of = 0};
}

static bool read_pair(const struct reader *reader IGNORED, int32_t *memory, const uint8_t *digits) {
    bool shifted = digits[0] == memory[AWAITED];
    memory[AWAITED] = digits[1];
    memory[BEGUN] |= digits[0] != 0;
    memory[COUNT] = !digits[0] && memory[BEGUN] && !memory[COUNT];
    return shifted;
}

static bool pair_ends(const struct reader *reader IGNORED, const int32_t *memory) {
    return !memory[AWAITED] && !memory[COUNT];
}

/* Fraenkel (1982): let the places be 1, t + 1, and so on. Then A(n) = floor(n (2 - t + sqrt(t^2 + 4)) / 2) is
 * the number that ends in an even count of zeros, and that one more zero raises by t n. So floor(x sqrt(t^2 +
 * 4)) is A(2x) + (t - 2) x. For t = 2, A(x) is itself floor(x sqrt(2)). */
struct branch root_times(struct translator *translator, num factor, struct branch x) {
    struct env *env = translator->env;
    const struct numeration *numeration = numeration_of(translator);
    uint64_t t = numeration->p;
    bool halved = t == 2 && num_is(factor, 2);
    if (numeration->q != 1 || numeration->second != t + 1 || (!halved && !num_is(factor, t * t + 4)))
        beyond_automata(translator, _("this isqrt"));
    size_t variables[2];
    for (size_t i = 0; i < COUNT_OF(variables); i++) variables[i] = passing_variable(translator);
    struct linear smaller = linear_variable(variables[0]);
    logic pair = read_by(translator, "beatty",
                         "a ends in an even number of zeros, and b is a with one more. Fraenkel's theorem "
                         "(1982) reads square roots off these pairs.",
                         (struct machine_of_digits){{read_pair, pair_ends}, .bound = 0}, variables, 2),
          gap = logic_equal(env, linear_variable(variables[1]),
                            linear_sum(env, smaller, NUM(halved ? t : 2 * t), x.value));
    return (struct branch){logic_and(env, x.guard, logic_and(env, pair, gap)),
                           linear_sum(env, smaller, num_sub(env, NUM(t), NUM(2)), x.value), .of = 0};
}
