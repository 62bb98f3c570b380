/* A loop over a range is "there is". A loop over a set is "or", and so is a short range in a move that
 * multiplies variables. A loop that is used as an exponent runs over the powers instead. */
#include "law/automatic/translate.h"
#include "law/smt/smt.h"

enum { MOST_UNROLLED = 16 };

struct walk {
    struct translator *translator;
    const struct rule_move *move;
    const struct aim_test *test;
    enum coding *coding; /* of the loop that stays free, until that is reached */
    logic doubt;         /* that a bound which was left out might matter */
};

static bool is_exponent(const struct expr *list, size_t slot) {
    for (; list; list = list->next)
        if (((list->joined == OP_POWER || list->joined == OP_SHIFT_LEFT) && expr_reads(list, slot)) ||
            is_exponent(list->operands, slot))
            return true;
    return false;
}

static bool move_is_linear(const struct rule_move *move) {
    bool linear = true;
    for (const struct expr *result = move->results; result; result = result->next)
        linear &= smt_is_linear(result);
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        linear &= !clause->condition || smt_is_linear(clause->condition);
    return linear;
}

static void assume(struct translator *translator, logic statement) {
    translator->path = logic_and(translator->env, translator->path, statement);
}

/* A result that is negative is no move, and no trouble. */
static logic finish(struct walk walk) {
    struct translator *translator = walk.translator;
    struct env *env = translator->env;
    struct linear after[MOST_READ];
    size_t count = 0;
    if (walk.move->count > translator->subject->numbers && !walk.test->splits)
        beyond_automata(translator, _("a move that splits"));
    for (const struct expr *result = walk.move->results; result; result = result->next, count++) {
        size_t down = translator->down;
        struct term term = term_of(translator, result);
        if (term.count == 1 && !term.at->counted) {
            after[count] = term.at->value;
            assume(translator,
                   branches_compared(translator, plainly(linear_number(NUM(0))), OP_AT_MOST, *term.at));
            continue;
        }
        translator->down = down;
        after[count] = linear_variable(lasting_variable(translator));
        assume(translator, compared(translator, result, OP_EQUAL, plainly(after[count])));
    }
    add_trouble(translator, walk.doubt);
    logic passes = walk.test->say(translator, walk.test, count ? after : NULL);
    return logic_exists(env, ~translator->kept, logic_and(env, translator->path, passes));
}

static logic from_clause(struct walk walk, const struct clause *clause, size_t slot);

/* With the clause's variable, if it has one, standing for the branch. The translator is left as it was. */
static logic within(struct walk walk, const struct clause *clause, size_t slot, const struct branch *value) {
    struct translator *translator = walk.translator, before = *translator;
    if (value) {
        assume(translator, value->guard);
        translator->slots[slot] = *value;
        translator->slots[slot].guard = &truth;
    }
    if (translator->path != &falsehood) assume(translator, truth_of(translator, clause->condition));
    logic statement =
        translator->path == &falsehood ? &falsehood : from_clause(walk, clause->next, slot + (value != NULL));
    before.trouble = translator->trouble;
    *translator = before;
    return statement;
}

/* An exponent k cannot be compared with a number n. But k <= n surely holds if its power is at most n + 1. */
static logic exponent_within(struct walk *walk, const struct clause *clause, struct branch exponent) {
    struct translator *translator = walk->translator;
    struct env *env = translator->env;
    struct term high = term_of(translator, clause->high);
    logic below = &falsehood;
    for (const struct branch *end = high.at; end < END_OF(high); end++) {
        bool comparable = end->counted || is_constant(end);
        below = logic_or(env, below,
                         comparable ? branches_compared(translator, exponent, OP_AT_MOST, *end) : end->guard);
        if (!comparable)
            walk->doubt =
                logic_or(env, walk->doubt,
                         logic_and(env, end->guard,
                                   logic_less(env, linear_sum(env, linear_number(NUM(1)), NUM(1), end->value),
                                              linear_variable(exponent.of))));
    }
    return logic_and(env, is_power(translator, exponent.of),
                     logic_and(env, compared(translator, clause->low, OP_AT_MOST, exponent), below));
}

static logic over_range(struct walk walk, const struct clause *clause, size_t slot) {
    struct translator *translator = walk.translator;
    struct env *env = translator->env;
    struct term low = term_of(translator, clause->low);
    enum coding coding =
        is_exponent(walk.move->results, slot) || is_exponent(walk.move->loops, slot) ? AS_POWER : AS_VALUE;
    for (const struct branch *start = low.at; start < END_OF(low); start++) {
        if (!linear_is_natural(&start->value) && coding == AS_POWER)
            beyond_automata(translator, _("a negative exponent"));
        if (!linear_is_natural(&start->value)) coding = AS_OFFSET;
    }
    size_t variable = lasting_variable(translator);
    if (walk.coding) *walk.coding = coding, translator->kept |= track(variable);
    walk.coding = NULL;
    struct branch loop = coding == AS_POWER
                             ? (struct branch){&truth, linear_number(NUM(0)), OP_POWER, variable}
                             : plainly(linear_variable(variable));
    if (coding == AS_POWER) loop.guard = exponent_within(&walk, clause, loop);
    if (coding == AS_VALUE) loop.guard = compared(translator, clause->low, OP_AT_MOST, loop);
    struct term values = coding == AS_OFFSET ? terms_joined(translator, low, OP_ADD, lone_branch(env, loop))
                                             : lone_branch(env, loop);
    logic any = &falsehood;
    for (struct branch *value = values.at; value < END_OF(values); value++) {
        if (coding != AS_POWER)
            value->guard = logic_and(env, value->guard,
                                     compared(translator, clause->high, OP_AT_LEAST, plainly(value->value)));
        any = logic_or(env, any, within(walk, clause, slot, value));
    }
    return any;
}

/* The values of a set, or of a range that is best spelled out. False for any other range. */
static bool list_values(struct walk walk, const struct clause *clause, struct term *values) {
    struct env *env = walk.translator->env;
    for (const struct expr *member = clause->members; member; member = member->next) {
        struct term term = term_of(walk.translator, member);
        for (size_t i = 0; i < term.count; i++) PUSH(&env->scratch, values, term.at[i]);
    }
    if (clause->members) return true;
    struct smt constants = {text_new(env), .subject = walk.translator->subject};
    num value, high;
    if (walk.coding || move_is_linear(walk.move) || !smt_constant(&constants, clause->low, &value) ||
        !smt_constant(&constants, clause->high, &high) ||
        num_le(NUM(MOST_UNROLLED), num_sub(env, high, value)))
        return false;
    for (; num_le(value, high); value = num_inc(env, value))
        PUSH(&env->scratch, values, plainly(linear_number(value)));
    return true;
}

static logic from_clause(struct walk walk, const struct clause *clause, size_t slot) {
    struct term values = {0};
    if (!clause) return finish(walk);
    if (!clause->low && !clause->members) return within(walk, clause, slot, NULL);
    if (!list_values(walk, clause, &values)) return over_range(walk, clause, slot);
    logic any = &falsehood;
    for (const struct branch *value = values.at; value < END_OF(values); value++)
        any = logic_or(walk.translator->env, any, within(walk, clause, slot, value));
    return any;
}

logic loop_logic(struct translator *translator, const struct rule_move *move, const struct clause *loop,
                 size_t slot, const struct aim_test *test, enum coding *coding) {
    return within((struct walk){translator, move, test, coding, &falsehood},
                  &(struct clause){.next = (struct clause *)loop}, slot, NULL);
}

logic move_logic(struct translator *translator, const struct rule_move *move, const struct aim_test *test) {
    return loop_logic(translator, move, move->clauses, variable_count(translator->subject), test, NULL);
}

static logic is_in_relation(struct translator *translator, const struct aim_test *test,
                            const struct linear *after) {
    const struct subject *subject = translator->subject;
    struct linear values[MOST_READ];
    if (!after) return test->if_none;
    for (size_t slot = 0; slot < variable_count(subject); slot++)
        values[slot] = slot < subject->params ? translator->slots[slot].value : after[slot - subject->params];
    return called(translator, test->relation, 0, values, variable_count(subject));
}

struct aim_test leaves(const struct relation *relation, logic if_none) {
    return (struct aim_test){is_in_relation, relation, if_none, NULL, false};
}
