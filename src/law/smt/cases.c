/* Solvers are erratic on remainders of several unknowns. Split into cases by the unknowns' own remainders,
 * every remainder in a question is one of constants, and plain linear arithmetic is left. */
#include <string.h>

#include "law/smt/prover.h"
#include "law/smt/smt.h"
#include "law/smt/z3.h"

enum { MOST_UNROLLED = 48, MOST_LOOP_CASES = 256, MOST_CASES = 1 << 13 };

#define FIRST_PATIENCE (ONE_SECOND / 10)
#define PATIENCE_A_BYTE (ONE_SECOND / 15000)

#define LINEAR_PATIENCE (2 * ONE_SECOND)

static bool is_split(const struct prover *prover, size_t slot) { return prover->theory.splits[slot] > 1; }

/* Function N has the cases of the Nth variable that is split, and calls the one before it. */
static const char *by_cases(const struct prover *prover, const char *exception) {
    const struct subject *subject = prover->subject;
    struct text text = text_new(prover->env), declared = text_new(prover->env),
                passed = text_new(prover->env);
    size_t level = 0;
    for (size_t slot = subject->params; slot < variable_count(subject); slot++)
        if (is_split(prover, slot))
            text_format(&declared, "(%s Int) (%s.r Int) ", smt_symbol(subject, slot),
                        smt_symbol(subject, slot));
    if (!declared.length) return format(prover->env, "(assert %s)\n", exception);
    text_format(&text, "(define-fun case.0 (%s) Bool %s)\n", declared.at, exception);
    for (size_t slot = subject->params; slot < variable_count(subject); slot++) {
        if (!is_split(prover, slot)) continue;
        const char *name = smt_symbol(subject, slot);
        text_format(&text, "(define-fun case.%zu (%s) Bool (or", level + 1, declared.at);
        for (uint32_t rest = 0, modulus = prover->theory.splits[slot]; rest < modulus; rest++) {
            text_format(&text, "\n  (and (= %s.r %u) (case.%zu%s (+ (* %u %s.q) %u) %u", name, rest, level,
                        text_string(&passed), modulus, name, rest, rest);
            for (size_t later = slot + 1; later < variable_count(subject); later++)
                if (is_split(prover, later))
                    text_format(&text, " %s %s.r", smt_symbol(subject, later), smt_symbol(subject, later));
            text_add(&text, "))");
        }
        text_add(&text, "))\n");
        text_format(&passed, " %s %s.r", name, name);
        level++;
    }
    text_format(&text, "(assert (case.%zu%s))\n", level, passed.at);
    return text.at;
}

/* A remainder of a number of the position by something in the parameters alone, of which one is unset. */
static const struct expr *symbolic_remainder(const struct prover *prover, const struct expr *expr) {
    const struct expr *first = expr->operands, *found = NULL;
    struct smt smt = {.text = text_new(prover->env), .subject = prover->subject};
    if (expr->kind == EXPR_FOLD && first->next && first->next->joined == OP_MOD &&
        first->kind == EXPR_VARIABLE && first->slot >= prover->subject->params &&
        first->next->slots <= prover->subject->params && !smt_constant(&smt, first->next, &(num){0}))
        return expr;
    for (; first && !found; first = first->next) found = symbolic_remainder(prover, first);
    return found;
}

/* z3 gives up on n % m with m unknown. But let `base` be the multiple of m at or below n. Within m of that
 * period a remainder is a subtraction, and elsewhere it may be left open; and all that is said of `base` is
 * that it is 0 or at least m. The question is then linear. It has more solutions than the true one, so only
 * "unsat" counts. */
static const char *with_open_remainders(struct prover *prover, const char *script) {
    const struct expr *remainder = symbolic_remainder(prover, prover->theory.law.formula);
    if (!remainder) return NULL;
    struct smt modulus = {.text = text_new(prover->env), .subject = prover->subject, .divides_freely = true};
    smt_integer(&modulus, remainder->operands->next);
    const char *number = smt_symbol(prover->subject, remainder->operands->slot),
               *start = strstr(script, "(define-fun floor-mod"), *end = strchr(start, '\n'),
               *check = strstr(end, "(check-sat)");
    return format(
        prover->env,
        "%.*s; base is the multiple of the modulus at or below %s. Remainders far from it are left open.\n"
        "(declare-const modulus Int)\n(declare-const base Int)\n(declare-fun open-mod (Int Int) Int)\n"
        "(define-fun floor-mod ((a Int) (b Int)) Int\n"
        "  (ite (and (= b modulus) (> b 0) (<= (- base b) a) (< a (+ base b b)))\n"
        "       (ite (< a base) (+ (- a base) b) (ite (< a (+ base b)) (- a base) (- a base b))) (open-mod a "
        "b)))"
        "%.*s(assert (= modulus %s))\n"
        "(assert (=> (> modulus 0) (and (<= base %s) (< %s (+ base modulus)) (or (= base 0) (>= base "
        "modulus)))))\n%s",
        (int)(start - script), script, number, (int)(check - end), end, modulus.text.at, number, number,
        check);
}

static enum z3_answer ask(struct prover *prover, const char *claim, const char *exception,
                          const char *options, uint64_t deadline) {
    const struct subject *subject = prover->subject;
    struct env *env = prover->env;
    struct text asked = text_new(env);
    const char *script = format(env, "%s(declare-const move Int)\n%s%s(check-sat)\n",
                                theory_text(&prover->theory), prover->within, by_cases(prover, exception));
    num values[COUNT_OF(prover->found)];
    size_t count = 0, last = goal_slot(subject) + 1;
    for (size_t slot = 0; slot <= last; slot++) {
        if (slot < subject->params && !subject->free[slot]) continue;
        text_format(&asked, " %s", slot == last ? "move" : smt_symbol(subject, slot));
        count++;
    }
    const char *linear = prover->by_cases || *options ? NULL : with_open_remainders(prover, script);
    uint64_t soon = clock_nanoseconds() + LINEAR_PATIENCE;
    if (linear &&
        z3_ask(env, linear, soon < prover->deadline ? soon : prover->deadline, values, 0) == Z3_UNSAT) {
        if (claim) text_format(&prover->certificate, "\n; %s\n%s(reset)\n", claim, linear);
        return Z3_UNSAT;
    }
    enum z3_answer answer = z3_ask(
        env,
        format(env, "(set-option :produce-models true)\n%s%s(get-value (%s))\n", options, script, asked.at),
        deadline < prover->deadline ? deadline : prover->deadline, values, count);
    if (answer == Z3_LATE && deadline >= prover->deadline) z3_give_up(env, answer);
    if (answer == Z3_UNSAT && claim) text_format(&prover->certificate, "\n; %s\n%s(reset)\n", claim, script);
    for (size_t slot = last + 1; answer == Z3_SAT && slot--;)
        prover->found[slot] =
            slot < subject->params && !subject->free[slot] ? subject->slots.at[slot] : values[--count];
    return answer;
}

bool has_exception(struct prover *prover, const char *claim, const char *exception) {
    enum z3_answer answer = ask(prover, claim, exception, "", prover->deadline);
    if (answer >= Z3_LATE) z3_give_up(prover->env, answer);
    return answer == Z3_SAT;
}

/* False if there would be no cases, or too many. */
static bool choose_cases(struct prover *prover, const struct witnesses *witnesses) {
    uint64_t cases = 1;
    theory_choose_moduli(&prover->theory, witnesses);
    for (size_t slot = prover->subject->params; slot < variable_count(prover->subject) && cases <= MOST_CASES;
         slot++)
        cases *= is_split(prover, slot) ? prover->theory.splits[slot] : 1;
    return cases > 1 && cases <= MOST_CASES;
}

static bool is_linear_question(struct prover *prover, const char *exception) {
    return smt_text_is_linear(strstr(theory_text(&prover->theory), smt_prelude) + strlen(smt_prelude)) &&
           smt_text_is_linear(exception);
}

/* z3 has two engines for arithmetic, and each is quick on questions that stall the other. The older one
 * has answered a false unsat on products of unknowns, so it is asked only linear questions. */
bool has_hard_exception(struct prover *prover, const char *claim, question *exception,
                        const struct witnesses *witnesses) {
    static const char simplex[] = "(set-option :smt.arith.solver 2)\n";
    static const struct {
        bool by_cases;
        const char *options;
        uint64_t shares;
    } ways[] = {{false, "", 1}, {true, simplex, 6}, {false, simplex, 2}, {true, "", 3}};
    const struct theory plain = prover->theory;
    bool spent[COUNT_OF(ways)] = {0}; /* more patience would not help */
    for (size_t turn = 0; memchr(spent, false, sizeof spent);
         turn++, prover->way = (prover->way + 1) % COUNT_OF(ways)) {
        enum z3_answer answer = Z3_UNKNOWN;
        prover->by_cases = ways[prover->way].by_cases;
        bool open = !spent[prover->way] && (!prover->by_cases || choose_cases(prover, witnesses));
        const char *text = open ? exception(prover, witnesses) : NULL;
        if (open && (ways[prover->way].options != simplex || is_linear_question(prover, text))) {
            uint64_t patience = (FIRST_PATIENCE + PATIENCE_A_BYTE * strlen(theory_text(&prover->theory))) *
                                    ways[prover->way].shares
                                << 2 * (turn / COUNT_OF(ways));
            answer = ask(prover, claim, text, ways[prover->way].options, clock_nanoseconds() + patience);
        }
        prover->theory = plain;
        prover->by_cases = false;
        if (answer < Z3_LATE) return answer == Z3_SAT;
        spent[prover->way] = answer == Z3_UNKNOWN;
    }
    z3_give_up(prover->env, Z3_UNKNOWN);
}

/* The loop's values if they are few constants; else none. */
static struct nums constant_values(const struct prover *prover, const struct clause *clause) {
    struct smt smt = {.text = text_new(prover->env), .subject = prover->subject};
    struct nums values = {0};
    num value, high;
    for (const struct expr *member = clause->members; member; member = member->next) {
        if (!smt_constant(&smt, member, &value)) return (struct nums){0};
        PUSH(&prover->env->scratch, &values, value);
    }
    if (!clause->low || !smt_constant(&smt, clause->low, &value) ||
        !smt_constant(&smt, clause->high, &high) ||
        num_le(NUM(MOST_UNROLLED), num_sub(prover->env, high, value)))
        return values;
    for (; num_le(value, high); value = num_inc(prover->env, value))
        PUSH(&prover->env->scratch, &values, value);
    return values;
}

static struct loop_cases split_loop(const struct prover *prover, struct loop_cases before,
                                    const struct clause *clause, size_t slot) {
    struct env *env = prover->env;
    const char *name = smt_symbol(prover->subject, slot);
    struct nums values = prover->by_cases ? constant_values(prover, clause) : (struct nums){0};
    uint32_t modulus = prover->theory.moduli[slot];
    size_t ways = values.count ? values.count : modulus + !modulus;
    bool whole = (!values.count && ways == 1) || before.count * ways > MOST_LOOP_CASES;
    struct loop_cases cases = {0};
    for (size_t way = 0; way < (whole ? 1 : ways); way++) {
        struct text term = text_new(env);
        if (whole)
            text_add(&term, name);
        else if (values.count)
            smt_number(&term, values.at[way]);
        else
            text_format(&term, "(+ (* %u %s.q) %zu)", modulus, name, way);
        const char *rest = modulus <= 1            ? ""
                           : whole || values.count ? format(env, " %s", term.at)
                                                   : format(env, " %zu", way),
                   *equation = whole ? "" : format(env, " (= %s %s)", name, term.at);
        for (size_t i = 0; i < before.count; i++)
            PUSH(&env->scratch, &cases,
                 ((struct loop_case){format(env, "%s%s", before.at[i].condition, equation),
                                     format(env, "%s %s%s", before.at[i].arguments, term.at, rest)}));
    }
    return cases;
}

struct loop_cases loop_cases(const struct prover *prover, const struct rule_move *move) {
    struct loop_cases cases = {0};
    size_t slot = variable_count(prover->subject);
    PUSH(&prover->env->scratch, &cases, ((struct loop_case){"", theory_arguments(&prover->theory, 0)}));
    for (const struct clause *clause = move->clauses; clause; clause = clause->next)
        if (clause->low || clause->members) cases = split_loop(prover, cases, clause, slot++);
    return cases;
}
