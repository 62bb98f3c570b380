/* Conditions and choices. A part that is evaluated only under some condition is trouble only there. */
#include "law/automatic/translate.h"

#include "rule/exact.h"

struct translator translator_new(struct script *script, const struct subject *subject, size_t slots) {
    struct env *env = script->shop.env;
    size_t count = variable_count(subject);
    struct translator translator = {env,
                                    script,
                                    subject,
                                    arena_array(&env->scratch, count + slots, sizeof(struct branch)),
                                    count + 1,
                                    VARIABLES,
                                    .path = &truth,
                                    .trouble = &falsehood};
    if (count > MOST_READ) beyond_automata(&translator, _("a state of so many numbers"));
    translator.kept = track(count + 1) - 1;
    for (size_t slot = 0; slot < count; slot++)
        translator.slots[slot] =
            plainly(subject->free[slot] ? linear_variable(slot) : linear_number(subject->slots.at[slot]));
    return translator;
}

void beyond_automata(const struct translator *translator, const char *what) {
    struct failure failure =
        failure_of(NIMBER_NO_THEORY, format(translator->env, _("%s is beyond automata"), what));
    failure.beyond_automata = true;
    env_raise(translator->env, &failure);
}

size_t lasting_variable(struct translator *translator) {
    if (translator->up == translator->down) beyond_automata(translator, _("so intricate an expression"));
    return translator->up++;
}

size_t passing_variable(struct translator *translator) {
    lasting_variable(translator);
    translator->up--;
    return --translator->down;
}

void add_trouble(struct translator *translator, logic trouble) {
    struct env *env = translator->env;
    translator->trouble = logic_or(env, translator->trouble,
                                   logic_exists(env, UINT64_MAX, logic_and(env, translator->path, trouble)));
}

logic called(struct translator *translator, const struct relation *relation, size_t first,
             const struct linear *values, size_t count) {
    uint8_t variables[VARIABLES];
    logic given = &truth;
    for (size_t variable = 0; variable < VARIABLES; variable++) variables[variable] = (uint8_t)variable;
    for (size_t i = 0; i < count && !relation->total; i++) {
        tracks set = linear_tracks(&values[i]);
        if (!(relation->dfa->tracks & track(first + i))) continue;
        bool lone = track_count(set) == 1 && values[i].weights[first_track(set)] == 1 &&
                    num_is(values[i].constant, 0);
        variables[first + i] = (uint8_t)(lone ? first_track(set) : lasting_variable(translator));
        given = logic_and(translator->env, given,
                          logic_equal(translator->env, linear_variable(variables[first + i]), values[i]));
    }
    return logic_and(translator->env, given, logic_call(translator->env, relation, variables));
}

/* Closes the statement over the passing variables that came since `down`, and frees them. */
static logic closed(struct translator *translator, size_t down, logic statement) {
    tracks own = track(down) - track(translator->down);
    translator->down = down;
    return logic_exists(translator->env, own, statement);
}

logic terms_compared(struct translator *translator, struct term left, enum op relation, struct term right) {
    struct env *env = translator->env;
    logic any = &falsehood;
    for (const struct branch *a = left.at; a < END_OF(left); a++)
        for (const struct branch *b = right.at; b < END_OF(right); b++)
            any = logic_or(env, any, branches_compared(translator, *a, relation, *b));
    return any;
}

/* A chain of choices is taken as it stands, so that each condition is decided only twice. */
static logic compared_with_term(struct translator *translator, const struct expr *expr, enum op relation,
                                struct term other) {
    struct env *env = translator->env;
    size_t down = translator->down;
    if (expr->kind != EXPR_CHOICE)
        return closed(translator, down,
                      terms_compared(translator, term_of(translator, expr), relation, other));
    logic path = translator->path, test = truth_of(translator, expr->operands), either = &falsehood;
    for (const struct expr *result = expr->operands->next; result;
         result = result->next, test = logic_not(env, test)) {
        translator->path = logic_and(env, path, test);
        if (test != &falsehood)
            either = logic_or(env, either,
                              logic_and(env, test, compared_with_term(translator, result, relation, other)));
    }
    translator->path = path;
    return either;
}

logic compared(struct translator *translator, const struct expr *expr, enum op relation,
               struct branch other) {
    return compared_with_term(translator, expr, relation, lone_branch(translator->env, other));
}

/* One link of a chain of comparisons. */
static logic link_of(struct translator *translator, const struct expr *left, const struct expr *right) {
    size_t down = translator->down;
    bool unequal = right->joined == OP_UNEQUAL;
    struct term other = term_of(translator, right);
    logic holds = closed(translator, down,
                         compared_with_term(translator, left, unequal ? OP_EQUAL : right->joined, other));
    return unequal ? logic_not(translator->env, holds) : holds;
}

logic truth_of(struct translator *translator, const struct expr *condition) {
    struct env *env = translator->env;
    if (!condition) return &truth;
    const struct expr *first = condition->operands;
    if (condition->kind == EXPR_UNARY && condition->op == OP_TRUTH) return truth_of(translator, first);
    if (condition->kind == EXPR_UNARY && condition->op == OP_NOT)
        return logic_not(env, truth_of(translator, first));
    if (condition->kind == EXPR_CHOICE) {
        logic path = translator->path, test = truth_of(translator, first), either = &falsehood;
        for (const struct expr *result = first->next; result;
             result = result->next, test = logic_not(env, test)) {
            translator->path = logic_and(env, path, test);
            if (test != &falsehood)
                either = logic_or(env, either, logic_and(env, test, truth_of(translator, result)));
        }
        translator->path = path;
        return either;
    }
    if (condition->kind != EXPR_COMPARE && condition->kind != EXPR_AND && condition->kind != EXPR_OR)
        return logic_not(env, compared(translator, condition, OP_EQUAL, plainly(linear_number(NUM(0)))));
    bool any = condition->kind == EXPR_OR, chain = condition->kind == EXPR_COMPARE;
    logic path = translator->path, so_far = any ? &falsehood : &truth;
    for (const struct expr *operand = first;
         (chain ? operand->next : operand) && so_far != (any ? &truth : &falsehood);
         operand = operand->next) {
        translator->path = logic_and(env, path, any ? logic_not(env, so_far) : so_far);
        so_far = (any ? logic_or : logic_and)(
            env, so_far, chain ? link_of(translator, operand, operand->next) : truth_of(translator, operand));
    }
    translator->path = path;
    return so_far;
}

/* Adds the branches of the expression where the test holds; with no expression, that number. */
static void add_where(struct translator *translator, logic test, const struct expr *expr, uint64_t number,
                      struct term *term) {
    struct env *env = translator->env;
    logic path = translator->path;
    if (test == &falsehood) return;
    translator->path = logic_and(env, path, test);
    struct term own =
        expr ? term_of(translator, expr) : lone_branch(env, plainly(linear_number(NUM(number))));
    translator->path = path;
    for (struct branch *branch = own.at; branch < END_OF(own); branch++) {
        branch->guard = logic_and(env, test, branch->guard);
        PUSH(&env->scratch, term, *branch);
    }
}

/* "and" and "or" give the operand at which they stop. */
static struct term stopping_term(struct translator *translator, const struct expr *expr) {
    struct env *env = translator->env;
    struct term term = {0};
    logic path = translator->path, goes_on = &truth;
    for (const struct expr *operand = expr->operands; operand && goes_on != &falsehood;
         operand = operand->next) {
        translator->path = logic_and(env, path, goes_on);
        logic holds = truth_of(translator, operand), stops = !operand->next          ? &truth
                                                             : expr->kind == EXPR_OR ? holds
                                                                                     : logic_not(env, holds);
        translator->path = path;
        add_where(translator, logic_and(env, goes_on, stops), operand, 0, &term);
        goes_on = logic_and(env, goes_on, logic_not(env, stops));
    }
    return term;
}

static struct term negated(struct translator *translator, struct term term) {
    return terms_joined(translator, lone_branch(translator->env, plainly(linear_number(NUM(0)))), OP_SUB,
                        term);
}

static struct term size_of(struct translator *translator, struct term term) {
    return terms_joined(translator, term, OP_MAX, negated(translator, term));
}

/* The root's argument must be a number times a square. */
static struct term root_of(struct translator *translator, const struct expr *product) {
    struct env *env = translator->env;
    const struct expr *sides[2] = {0};
    size_t count = 0;
    num factor = NUM(1);
    for (const struct expr *part = product->kind == EXPR_FOLD ? product->operands : NULL; part;
         part = part->next) {
        const struct expr *power = part->kind == EXPR_FOLD ? part->operands->next : NULL;
        bool square = power && power->joined == OP_POWER && power->kind == EXPR_NUMBER &&
                      num_is(power->number, 2) && !power->next;
        if (part != product->operands && part->joined != OP_MUL) beyond_automata(translator, _("this isqrt"));
        if (part->kind == EXPR_NUMBER) factor = num_mul(env, factor, part->number);
        for (size_t times = part->kind == EXPR_NUMBER ? 0 : 1 + square; times; times--)
            sides[count++ > 0] = square ? part->operands : part;
    }
    if (count != 2 || !expr_equal(sides[0], sides[1])) beyond_automata(translator, _("this isqrt"));
    return lone_branch(env,
                       root_times(translator, factor,
                                  as_variable(translator, size_of(translator, term_of(translator, *sides)))));
}

static struct term unary_term(struct translator *translator, const struct expr *expr) {
    struct env *env = translator->env;
    enum op op = expr->op;
    if (op == OP_ISQRT && expr->operands->slots > translator->subject->params)
        return root_of(translator, expr->operands);
    struct term term = term_of(translator, expr->operands);
    if (op == OP_NEGATE || op == OP_ABS) return (op == OP_ABS ? size_of : negated)(translator, term);
    if (term.count == 1 && is_constant(term.at)) {
        term.at->value.constant = expr_value(
            env, expr_node(&env->scratch, EXPR_UNARY, op, expr_number(env, term.at->value.constant)), NULL);
        return term;
    }
    if (op != OP_POPCOUNT && op != OP_BITLEN && op != OP_CTZ) beyond_automata(translator, function_name(op));
    return lone_branch(env, counted(translator, op, as_variable(translator, size_of(translator, term))));
}

struct term term_of(struct translator *translator, const struct expr *expr) {
    struct env *env = translator->env;
    const struct expr *first = expr->operands;
    struct term term = {0};
    if (expr->kind > EXPR_CHOICE || expr->list) beyond_automata(translator, _("a list or a function"));
    if (!first)
        return lone_branch(env, expr->kind == EXPR_NUMBER ? plainly(linear_number(expr->number))
                                                          : translator->slots[expr->slot]);
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) return stopping_term(translator, expr);
    if (expr->kind == EXPR_UNARY && expr->op != OP_NOT && expr->op != OP_TRUTH)
        return unary_term(translator, expr);
    if (expr->kind == EXPR_FOLD) {
        term = term_of(translator, first);
        for (const struct expr *operand = first->next; operand; operand = operand->next)
            term = terms_joined(translator, term, operand->joined, term_of(translator, operand));
        return term;
    }
    bool choice = expr->kind == EXPR_CHOICE;
    logic test = truth_of(translator, choice ? first : expr);
    add_where(translator, test, choice ? first->next : NULL, 1, &term);
    add_where(translator, logic_not(env, test), choice ? first->next->next : NULL, 0, &term);
    return term;
}
