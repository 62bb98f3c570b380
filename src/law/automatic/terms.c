/* Arithmetic, branch by branch. A quotient or a remainder by a constant is a new variable that an equation
 * fixes. A minimum is two branches. */
#include "law/automatic/translate.h"
#include "rule/exact.h"

enum { MOST_BRANCHES = 512, MOST_COUNT_MODULUS = 32, MOST_SHIFT = 30 };

struct term lone_branch(struct env *env, struct branch branch) {
    return (struct term){arena_copy(&env->scratch, &branch, sizeof branch), 1, 1};
}

static struct linear scaled(struct env *env, num factor, struct linear form) {
    return linear_sum(env, linear_number(NUM(0)), factor, form);
}

static void add_branch(struct translator *translator, struct term *term, logic guard, struct branch branch) {
    if (term->count == MOST_BRANCHES) beyond_automata(translator, _("an expression with so many cases"));
    branch.guard = logic_and(translator->env, guard, branch.guard);
    if (branch.guard != &falsehood) PUSH(&translator->env->scratch, term, branch);
}

/* Exponents compare as their powers do. */
static logic at_most(struct translator *translator, struct branch left, struct branch right, bool strictly) {
    struct env *env = translator->env;
    if (strictly) left.value.constant = num_inc(env, left.value.constant);
    if (!left.counted && !right.counted) return logic_at_most(env, left.value, right.value);
    if (is_constant(&right)) return count_at_most(translator, left, right.value.constant);
    if (is_constant(&left))
        return logic_not(env, count_at_most(translator, right, num_dec(env, left.value.constant)));
    num least = num_min(left.value.constant, right.value.constant);
    left.value.constant = num_sub(env, left.value.constant, least);
    right.value.constant = num_sub(env, right.value.constant, least);
    left = base_to_the(translator, left);
    right = base_to_the(translator, right);
    return logic_and(env, logic_and(env, left.guard, right.guard),
                     logic_at_most(env, left.value, right.value));
}

logic branches_compared(struct translator *translator, struct branch left, enum op relation,
                        struct branch right) {
    struct env *env = translator->env;
    logic holds = logic_and(env, left.guard, right.guard);
    if (relation == OP_EQUAL && !left.counted && !right.counted)
        return logic_and(env, holds, logic_equal(env, left.value, right.value));
    if (relation != OP_GREATER && relation != OP_AT_LEAST)
        holds = logic_and(env, holds, at_most(translator, left, right, relation == OP_LESS));
    if (relation != OP_LESS && relation != OP_AT_MOST)
        holds = logic_and(env, holds, at_most(translator, right, left, relation == OP_GREATER));
    return holds;
}

struct branch as_variable(struct translator *translator, struct term term) {
    struct env *env = translator->env;
    struct branch variable = {&falsehood, linear_variable(passing_variable(translator)), .of = 0};
    for (const struct branch *branch = term.at; branch < END_OF(term); branch++) {
        tracks set = linear_tracks(&branch->value);
        if (term.count == 1 && track_count(set) == 1 && branch->value.weights[first_track(set)] == 1 &&
            num_is(branch->value.constant, 0))
            return *branch;
        add_trouble(translator,
                    branches_compared(translator, *branch, OP_LESS, plainly(linear_number(NUM(0)))));
        variable.guard = logic_or(env, variable.guard,
                                  branches_compared(translator, *branch, OP_EQUAL, plainly(variable.value)));
    }
    return variable;
}

/* A remainder does not change if each weight is reduced, and then the dividend is not negative. */
static struct linear reduced(struct env *env, struct linear form, num modulus) {
    struct linear rest = linear_number(num_mod(env, form.constant, modulus));
    FOR_EACH_TRACK (variable, linear_tracks(&form)) {
        int32_t weight = form.weights[variable];
        num residue = num_mod(env, weight < 0 ? num_sub(env, NUM(0), NUM(-weight)) : NUM(weight), modulus);
        rest = linear_sum(env, rest, residue, linear_variable(variable));
    }
    return rest;
}

/* By a positive constant. Every branch may use the same two variables, since only one holds. */
static void divide(struct translator *translator, struct branch dividend, enum op op, num divisor,
                   const size_t *variables, struct term *term) {
    struct env *env = translator->env;
    if (dividend.counted && op == OP_MOD && num_clamp(divisor) <= MOST_COUNT_MODULUS) {
        for (uint64_t rest = 0; rest < divisor.bits; rest++)
            add_branch(
                translator, term,
                logic_and(env, dividend.guard, count_has_remainder(translator, dividend, divisor, rest)),
                plainly(linear_number(NUM(rest))));
        return;
    }
    if (dividend.counted) beyond_automata(translator, _("this use of a count of digits"));
    if (op == OP_MOD) dividend.value = reduced(env, dividend.value, divisor);
    struct linear quotient = linear_variable(variables[0]), rest = linear_variable(variables[1]);
    for (int negative = 0; negative <= !linear_is_natural(&dividend.value); negative++) {
        if (negative) quotient = linear_difference(env, linear_number(num_dec(env, NUM(0))), quotient);
        logic fixed =
            logic_and(env, logic_equal(env, dividend.value, linear_sum(env, rest, divisor, quotient)),
                      logic_less(env, rest, linear_number(divisor)));
        add_branch(translator, term, dividend.guard,
                   (struct branch){fixed, op == OP_MOD ? rest : quotient, .of = 0});
    }
}

static struct branch raised(struct translator *translator, num base, struct branch exponent) {
    const struct numeration *numeration = translator->script->shop.numeration;
    if (numeration->q || !num_is(base, numeration->p)) beyond_automata(translator, _("this power"));
    return base_to_the(translator, exponent);
}

static void join_branches(struct translator *translator, struct branch a, enum op op, struct branch b,
                          const size_t *variables, struct term *term) {
    struct env *env = translator->env;
    logic guard = logic_and(env, a.guard, b.guard);
    num by = b.value.constant;
    if (guard == &falsehood) return;
    if (is_constant(&a) && is_constant(&b)) {
        add_branch(translator, term, guard,
                   plainly(linear_number(operate_exactly(env, op, a.value.constant, by))));
    } else if (op == OP_MIN || op == OP_MAX) {
        bool natural = op == OP_MAX && !a.counted && !b.counted;
        struct linear lead = linear_difference(env, a.value, b.value);
        logic first = natural && linear_is_natural(&lead)
                          ? &truth
                          : at_most(translator, op == OP_MIN ? a : b, op == OP_MIN ? b : a, false),
              second = first == &truth
                           ? &falsehood
                           : at_most(translator, op == OP_MIN ? b : a, op == OP_MIN ? a : b, true);
        add_branch(translator, term, logic_and(env, b.guard, first), a);
        add_branch(translator, term, logic_and(env, a.guard, second), b);
    } else if ((op == OP_ADD || op == OP_MUL) && is_constant(&a)) {
        join_branches(translator, b, op, a, variables, term);
    } else if ((op == OP_ADD || op == OP_SUB) && !b.counted && (!a.counted || is_constant(&b))) {
        a.value = op == OP_ADD ? linear_sum(env, a.value, NUM(1), b.value)
                               : linear_difference(env, a.value, b.value);
        add_branch(translator, term, b.guard, a);
    } else if (op == OP_MUL && is_constant(&b) && !a.counted) {
        add_branch(translator, term, guard, plainly(scaled(env, by, a.value)));
    } else if ((op == OP_DIV || op == OP_MOD) && is_constant(&b) && num_lt(NUM(0), by)) {
        a.guard = guard;
        divide(translator, a, op, by, variables, term);
    } else if ((op == OP_POWER || op == OP_SHIFT_LEFT) && is_constant(&a)) {
        struct branch power = raised(translator, op == OP_POWER ? a.value.constant : NUM(2), b);
        if (op == OP_SHIFT_LEFT) power.value = scaled(env, a.value.constant, power.value);
        add_branch(translator, term, a.guard, power);
    } else {
        beyond_automata(translator, format(env, _("this use of %s"), op_spelling(op)));
    }
}

/* A shift by a constant is a product or a quotient, and a mask of low bits is a remainder. */
static enum op as_arithmetic(struct env *env, enum op op, struct term *right) {
    struct branch by = *right->at;
    uint64_t bits = right->count == 1 && is_constant(&by) ? num_clamp(by.value.constant) : UINT64_MAX;
    bool shifts = (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && bits <= MOST_SHIFT,
         masks = op == OP_BIT_AND && bits < 1 << 8 && !(bits & (bits + 1));
    if (!shifts && !masks) return op;
    by.value.constant = NUM(masks ? bits + 1 : (uint64_t)1 << bits);
    *right = lone_branch(env, by);
    return masks ? OP_MOD : op == OP_SHIFT_LEFT ? OP_MUL : OP_DIV;
}

struct term terms_joined(struct translator *translator, struct term left, enum op op, struct term right) {
    struct term term = {0};
    size_t variables[2] = {0};
    if (!left.count || !right.count) return term;
    op = as_arithmetic(translator->env, op, &right);
    bool constants = left.count == 1 && right.count == 1 && is_constant(left.at) && is_constant(right.at);
    if ((op == OP_XOR || op == OP_BIT_AND || op == OP_BIT_OR) && !constants) {
        struct branch first = as_variable(translator, left);
        return lone_branch(translator->env, bitwise(translator, first, op, as_variable(translator, right)));
    }
    for (size_t i = 0; (op == OP_DIV || op == OP_MOD) && !constants && i < COUNT_OF(variables); i++)
        variables[i] = passing_variable(translator);
    for (const struct branch *a = left.at; a < END_OF(left); a++)
        for (const struct branch *b = right.at; b < END_OF(right); b++)
            join_branches(translator, *a, op, *b, variables, &term);
    return term;
}
