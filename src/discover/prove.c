/* Proving a law by induction on the length of play.
 *
 * If play always ends, the losing positions are the one set that no move joins to itself and that every other
 * position has a move into; in misere play a position without moves counts as having one. The values are the
 * one function that no move keeps and of which every smaller value can be reached. Each such obligation is
 * put to z3 as the existence of an exception, and only "unsat" discharges it.
 *
 * If the law is false, the exception of the lowest rank is a counterexample, since the law holds below it. */
#include <string.h>

#include "discover/smt.h"
#include "discover/theory.h"
#include "discover/z3.h"

#include "sequence/sequence.h"

enum { MOST_WITNESSES = 200, MOST_MEASURES = 6, PERIOD_HEAPS = 1 << 17, MOST_PERIOD = 1 << 25, AIMS = 3 };

struct prover {
    struct env *env;
    struct law law;
    const struct subject *subject;
    uint64_t deadline;
    const char *theory, *position;               /* the symbols of its numbers */
    const char *period_claim, *period_exception; /* if the proof goes by the period */
    const char *within;                          /* an assertion that narrows the positions down, or "" */
    struct text certificate;

    struct samples samples;
    struct measure measure;
    struct {
        struct text failures; /* that each witness fails */
        struct points needy;
        size_t count;
    } aims[AIMS];

    /* Of the last exception: the variables, the goal, the loops, and the number of a move. */
    num found[MOST_VARIABLES + MOST_LOOPS + 2];
    bool by_move;
};

static size_t goal_slot(const struct prover *prover) { return variable_count(prover->subject); }
static size_t move_slot(const struct prover *prover) { return goal_slot(prover) + 1 + MOST_LOOPS; }

static bool has_exception(struct prover *prover, const char *claim, const char *exception) {
    const struct subject *subject = prover->subject;
    struct text asked = text_new(prover->env);
    const char *script = format(prover->env, "%s(declare-const move Int)\n%s(assert %s)\n(check-sat)\n",
                                prover->theory, prover->within, exception);
    num values[COUNT_OF(prover->found)];
    size_t count = 0;
    for (size_t slot = 0; slot <= move_slot(prover); slot++) {
        if (slot < subject->params && !subject->free[slot]) continue;
        text_format(&asked, " %s",
                    slot == goal_slot(prover)   ? "goal"
                    : slot == move_slot(prover) ? "move"
                                                : smt_symbol(subject, slot - (slot > goal_slot(prover))));
        count++;
    }
    if (!z3_satisfies(
            prover->env,
            format(prover->env, "(set-option :produce-models true)\n%s(get-value (%s))\n", script, asked.at),
            prover->deadline, values, count)) {
        if (claim) text_format(&prover->certificate, "\n; %s\n%s(reset)\n", claim, script);
        return false;
    }
    for (size_t slot = move_slot(prover) + 1; slot--;)
        prover->found[slot] =
            slot < subject->params && !subject->free[slot] ? subject->slots.at[slot] : values[--count];
    return true;
}

/* What a move must be, given its number and its arguments. */
typedef const char *move_test(const struct prover *prover, size_t number, const struct rule_move *move,
                              const char *arguments);

/* That `move` is the number of a legal one, with the loops' constants, which passes the test. */
static const char *some_move(const struct prover *prover, move_test *test) {
    struct text text = text_new(prover->env);
    size_t number = 1;
    for (const struct rule_move *move = prover->samples.rule->moves; move; move = move->next, number++) {
        const char *arguments = theory_arguments(prover->subject, loop_count(move));
        text_format(&text, "\n  (and (= move %zu) (legal.%zu%s) %s)", number, number, arguments,
                    test(prover, number, move, arguments));
    }
    return format(prover->env, "(or false%s)", text.at);
}

static const char *is_any(const struct prover *prover, size_t number, const struct rule_move *move,
                          const char *arguments) {
    (void)prover, (void)number, (void)move, (void)arguments;
    return "true";
}

/* That it leaves a losing position, or one of the goal's value. */
static const char *meets_goal(const struct prover *prover, size_t number, const struct rule_move *move,
                              const char *arguments) {
    (void)move;
    return format(prover->env, prover->law.of_values ? "(= goal (after.%zu%s))" : "(after.%zu%s)", number,
                  arguments);
}

static const char *fails_to_fall(const struct prover *prover, size_t number, const struct rule_move *move,
                                 const char *arguments) {
    (void)arguments;
    const char *falls = move->count ? "false" : "true";
    for (size_t i = prover->measure.count; move->count && i--;) {
        const struct rank_term *rank = &prover->measure.ranks[i];
        const char *before = rank_text(prover->subject, rank, 0, 0),
                   *after = rank_text(prover->subject, rank, number, loop_count(move));
        falls = format(prover->env, "(or (< %s %s) (and (= %s %s) %s))", after, before, after, before, falls);
    }
    return format(prover->env, "(not %s)", falls);
}

static const struct rule_move *found_move(const struct prover *prover) {
    const struct rule_move *move = prover->samples.rule->moves;
    for (uint64_t number = 1; move->next && !num_is(prover->found[move_slot(prover)], number); number++)
        move = move->next;
    return move;
}

static void found_words(const struct prover *prover, struct point *point, int64_t *loops) {
    *point = (struct point){0};
    for (size_t slot = 0; slot < move_slot(prover); slot++) {
        int64_t *word = slot <= goal_slot(prover) ? &point->at[slot] : &loops[slot - goal_slot(prover) - 1];
        if (!word_of(prover->env, prover->found[slot], word))
            *word = slot <= goal_slot(prover) ? INT64_MIN : INT64_MAX;
    }
}

/* A move that the samples lack, and that spoils the measure, joins them. */
static void prove_ending(struct prover *prover) {
    struct points also = {0};
    for (size_t tries = 0; tries < MOST_MEASURES && measure_find(&prover->samples, also, &prover->measure);
         tries++) {
        if (!has_exception(
                prover, "Play ends: each move lowers a rank, and keeps those before it. No rank is negative.",
                some_move(prover, fails_to_fall)))
            return;
        struct point from, to;
        int64_t loops[MOST_LOOPS];
        found_words(prover, &from, loops);
        if (!sample_move(&prover->samples, found_move(prover), &from, loops, &to)) break;
        PUSH(&prover->env->scratch, &also, from);
        PUSH(&prover->env->scratch, &also, to);
    }
    env_fail(prover->env, NIMBER_NO_THEORY, "no measure was found that shows that play always ends");
}

static void add_witness(struct prover *prover, enum aim aim, const struct witness *witness) {
    size_t number = 1;
    for (const struct rule_move *move = prover->samples.rule->moves; move != witness->move; move = move->next)
        number++;
    const char *arguments = witness_arguments(prover->subject, witness);
    text_format(&prover->aims[aim].failures, "\n  (not (and (legal.%zu%s) %s))", number, arguments,
                (aim == AIM_ANY_MOVE ? is_any : meets_goal)(prover, number, witness->move, arguments));
}

/* That the variables and the goal are those of the last exception. */
static const char *at_found(const struct prover *prover) {
    struct text text = text_new(prover->env);
    for (size_t slot = 0; slot <= goal_slot(prover); slot++) {
        if (slot < goal_slot(prover) && !prover->subject->free[slot]) continue;
        text_format(&text, " (= %s ", slot < goal_slot(prover) ? smt_symbol(prover->subject, slot) : "goal");
        smt_number(&text, prover->found[slot]);
        text_add(&text, ")");
    }
    return text.at;
}

/* Whether some position in need has no such move. Each that has one teaches another witness. */
static bool lacks_move(struct prover *prover, enum aim aim, const char *claim, const char *need) {
    struct text *failures = &prover->aims[aim].failures;
    struct points *needy = &prover->aims[aim].needy;
    if (!failures->env) {
        *failures = text_new(prover->env);
        *needy = points_in_need(&prover->samples, aim);
        for (const struct rule_move *move = prover->samples.rule->moves; move; move = move->next) {
            if (loop_count(move)) continue;
            add_witness(prover, aim, &(struct witness){.move = move});
            witness_serve(&prover->samples, aim, &(struct witness){.move = move}, needy);
        }
    }
    while (
        has_exception(prover, claim, format(prover->env, "(and true %s%s)", need, text_string(failures)))) {
        if (!has_exception(prover, NULL,
                           format(prover->env, "(and%s %s)", at_found(prover),
                                  some_move(prover, aim == AIM_ANY_MOVE ? is_any : meets_goal))))
            return true;
        if (prover->aims[aim].count++ == MOST_WITNESSES)
            env_fail(prover->env, NIMBER_NO_THEORY, "the winning moves follow no simple pattern");
        struct point point;
        int64_t loops[MOST_LOOPS];
        found_words(prover, &point, loops);
        struct witness witness = witness_fit(&prover->samples, aim, found_move(prover), &point, loops, needy);
        add_witness(prover, aim, &witness);
    }
    return false;
}

/* Whether the law breaks its obligations somewhere; the place is then the last exception. */
static bool breaks(struct prover *prover) {
    struct env *env = prover->env;
    if (prover->period_claim) return has_exception(prover, prover->period_claim, prover->period_exception);
    const char *law = format(env, "(law%s)", prover->position);
    bool values = prover->law.of_values;
    prover->by_move = has_exception(
        prover, values ? "No move keeps the value." : "No move leads from a losing position to another.",
        format(env, values ? "(and (= goal %s) %s)" : "(and %s %s)", law, some_move(prover, meets_goal)));
    if (prover->by_move) return true;
    if (values)
        return has_exception(prover, "No value is negative.", format(env, "(< %s 0)", law)) ||
               lacks_move(prover, AIM_VALUE, "Every smaller value is reached by one of the moves named.",
                          format(env, "(<= 0 goal) (< goal %s)", law));
    if (!prover->subject->misere)
        return lacks_move(prover, AIM_LOSING,
                          "From every other position, one of the moves named leaves a losing one.",
                          format(env, "(not %s)", law));
    return lacks_move(prover, AIM_ANY_MOVE, "A losing position has a move: one of those named.", law) ||
           lacks_move(prover, AIM_LOSING,
                      "From every other position that has a move, one of those named leaves a losing one.",
                      format(env, "(not %s) %s", law, some_move(prover, is_any)));
}

static num found_rank(const struct prover *prover) {
    const struct rank_term *rank = prover->measure.ranks;
    num sum = NUM(rank->constant);
    for (size_t slot = 0; slot < goal_slot(prover); slot++)
        sum = num_add(prover->env, sum, num_mul(prover->env, NUM(rank->weights[slot]), prover->found[slot]));
    return rank->rising ? num_max(NUM(0), num_sub(prover->env, sum, prover->found[rank->number])) : sum;
}

static void keep_exception(const struct prover *prover, struct proof *proof) {
    num variables[COUNT_OF(prover->found)];
    size_t count = goal_slot(prover), number = prover->subject->params;
    proof->counterexample = nums_keep(&prover->env->scratch, prover->found, count);

    proof->option = prover->by_move && found_move(prover)->count
                        ? nums_keep(&prover->env->scratch, prover->found, count)
                        : NULL;
    memcpy(variables, prover->found, count * sizeof *variables);
    memcpy(variables + count, prover->found + count + 1, MOST_LOOPS * sizeof *variables);
    for (const struct expr *result = proof->option ? found_move(prover)->results : NULL; result;
         result = result->next)
        proof->option[number++] = expr_value(prover->env, result, variables);
}

/* Bisects for the lowest first rank at which the law breaks. With more ranks, play from there may stay on it.
 */
static void find_lowest(struct prover *prover, struct proof *proof) {
    struct env *env = prover->env;
    proof->result = PROOF_BREAKS;
    keep_exception(prover, proof);
    struct part term;
    if (prover->measure.count > 1 && subject_position(prover->subject, proof->counterexample, &term)) {
        proof->reason = format(env, "the law is wrong at %s, or at a position that play reaches from there",
                               term_brief(term));
        return;
    }
    const char *rank = rank_text(prover->subject, prover->measure.ranks, 0, 0);
    num sound = NUM(0), broken = found_rank(prover); /* it holds below the first, and breaks at the second */
    for (bool halving = false; num_lt(sound, broken); halving = !halving) {
        num bound = halving ? num_half(env, num_inc(env, num_add(env, sound, broken))) : broken;
        prover->within = format(env, "(assert (< %s %s))\n", rank, num_text(env, bound));
        if (!breaks(prover)) {
            sound = bound;
            continue;
        }
        keep_exception(prover, proof);
        broken = found_rank(prover);
    }
    proof->result = PROOF_REFUTES;
    proof->reason = "z3 proves the law below the counterexample";
}

static void require_defined(struct prover *prover) {
    if (has_exception(prover, "The formula divides by no zero.",
                      format(prover->env, "(not (law-is-defined%s))", prover->position)))
        env_fail(prover->env, NIMBER_NO_THEORY, "the formula may divide by zero");
}

static void prove_by_rule(struct prover *prover, const struct rule *rule, struct proof *proof) {
    prover->samples = samples_new(prover->law, rule);
    prover->theory = theory_text(prover->law, rule);
    require_defined(prover);
    prove_ending(prover);
    proof->reason = "by induction on the length of play, with z3";
    if (breaks(prover))
        find_lowest(prover, proof);
    else
        proof->result = PROOF_FOUND;
}

static struct period period_of(const struct subject *subject) {
    struct env *env = subject->engine->env;
    bool fixed = subject->numbers == 1;
    for (size_t i = 0; i < subject->params; i++) fixed = fixed && !subject->free[i];
    struct game *game =
        fixed ? game_open(subject->engine, subject->type, subject->slots.at, subject->slots.count, NULL)
              : NULL;
    if (game && subject->misere && !(game->flags & GAME_TAME))
        env_fail(env, NIMBER_NO_THEORY, "a period says nothing of misere play in this game");
    if (!game || !(game->type->period || game->flags & GAME_SEQUENCE))
        env_fail(env, NIMBER_NO_THEORY, "the prover has no form of %s for such positions",
                 subject->type->name);
    if (game->type->period) return game->type->period(game);
    struct sequence *sequence = sequence_of(game);
    num largest;
    if (sequence_largest_take(game, &largest)) sequence_extend(sequence, PERIOD_HEAPS);
    if (!sequence->period) env_fail(env, NIMBER_NO_THEORY, "no period of the game is at hand");
    return (struct period){NUM(sequence->preperiod), NUM(sequence->period), NUM(0)};
}

/* The game's values repeat by their theorem. If the formula repeats likewise, one round of agreement is
 * enough. */
static void prove_by_period(struct prover *prover, struct trial *trial, struct proof *proof) {
    struct env *env = prover->env;
    struct period period = period_of(prover->subject);
    /* With a saltus, no heap loses after two more periods. */
    num start = num_add(env, period.preperiod, num_twice(env, period.length)),
        end = num_add(env, start, period.length);
    uint64_t now = clock_nanoseconds();
    if (num_lt(end, NUM(MOST_PERIOD)) && now < prover->deadline)
        trial_run(trial, end.bits, prover->deadline - now);
    if (trial->refuted) return;
    if (num_le(NUM(subject_total(prover->subject, trial->next)), end))
        env_fail(env, NIMBER_NO_THEORY, "the game's period is too long to go through");
    const char *from = num_text(env, start), *length = num_text(env, period.length), *heap = prover->position;
    prover->theory = theory_text(prover->law, NULL);
    require_defined(prover);
    prover->period_claim = format(
        env, "The game repeats every %s heaps from %s on, and the law was checked up to %s. It repeats too.",
        length, from, num_text(env, end));
    const char *stepped = prover->law.of_values
                              ? format(env, "(+ (law%s) %s)", heap, num_text(env, period.saltus))
                              : format(env, "(law%s)", heap);
    prover->period_exception =
        format(env, "(and (>=%s %s) (distinct (law (+%s %s)) %s))", heap, from, heap, length, stepped);
    proof->reason = format(env, "by the game's period, %s", length);
    if (!breaks(prover)) {
        proof->result = PROOF_FOUND;
        return;
    }
    size_t slot = prover->subject->params;
    prover->measure.ranks[prover->measure.count++].weights[slot] = 1;
    find_lowest(prover, proof);
    proof->counterexample[slot] = num_add(env, proof->counterexample[slot], period.length);
}

static void attempt_proof(struct prover *prover, struct trial *trial, struct proof *proof) {
    const struct rule *rule = subject_rule(prover->subject);
    if (rule)
        prove_by_rule(prover, rule, proof);
    else
        prove_by_period(prover, trial, proof);
    proof->certificate = prover->certificate.at;
}

static bool try_proof(struct prover *prover, struct trial *trial, struct proof *proof) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(prover->env, &attempt)) return false;
    attempt_proof(prover, trial, proof);
    attempt_keep(&attempt);
    return true;
}

struct proof law_prove(struct trial *trial, uint64_t nanoseconds) {
    const struct subject *subject = trial->law.subject;
    struct env *env = subject->engine->env;
    struct prover prover = {env,
                            trial->law,
                            subject,
                            clock_nanoseconds() + nanoseconds,
                            .position = theory_arguments(subject, 0),
                            .within = "",
                            .certificate = text_new(env)};
    struct proof proof = {0};
    if (try_proof(&prover, trial, &proof)) return proof;
    if (env->failure.status <= NIMBER_SYSTEM || env->failure.status == NIMBER_CANCELLED)
        env_raise(env, &env->failure);
    const char *cause = proof.result == PROOF_NONE
                            ? ""
                            : "the law breaks somewhere, but no counterexample was pinned down, as ";
    return (struct proof){.result = proof.result == PROOF_NONE ? PROOF_NONE : PROOF_BREAKS,
                          .reason = format(env, "%s%s", cause, env->failure.message),
                          .timed_out = clock_nanoseconds() >= prover.deadline};
}
