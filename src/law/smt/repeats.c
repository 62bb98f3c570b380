/* One heap. If the game repeats from some heap on and the formula repeats likewise, then one round of
 * agreement is enough. */
#include <string.h>

#include "law/smt/prover.h"
#include "law/smt/smt.h"
#include "sequence/sequence.h"

enum { PERIOD_HEAPS = 1 << 17, MOST_PERIOD = 1 << 25, MOST_TAKE = 1 << 16, LONG_PERIOD = 64 };

static bool is_one_heap(const struct subject *subject) {
    bool fixed = subject->numbers == 1;
    for (size_t i = 0; i < subject->params; i++) fixed = fixed && !subject->free[i];
    return fixed;
}

bool has_short_period(const struct subject *subject) {
    if (!is_one_heap(subject) || !subject->type->theory.period || subject->type->flags & GAME_RULE)
        return false;
    struct game *game =
        game_open(subject->engine, subject->type, subject->slots.at, subject->slots.count, NULL);
    return (!subject->misere || game->flags & GAME_TAME) &&
           num_lt(game->type->theory.period(game).length, NUM(MOST_PERIOD / 16));
}

static struct period period_of(const struct subject *subject) {
    struct env *env = subject->engine->env;
    struct game *game = is_one_heap(subject) ? game_open(subject->engine, subject->type, subject->slots.at,
                                                         subject->slots.count, NULL)
                                             : NULL;
    if (game && subject->misere && !(game->flags & GAME_TAME))
        env_fail(env, NIMBER_NO_THEORY, _("a period says nothing of misere play in this game"));
    if (!game || !(game->type->theory.period || game->flags & GAME_SEQUENCE))
        env_fail(env, NIMBER_NO_THEORY, _("the prover has no form of %s for such positions"),
                 subject->type->name);
    if (game->type->theory.period) return game->type->theory.period(game);
    struct sequence *sequence = sequence_of(game);
    num largest;
    if (sequence_largest_take(game, &largest)) sequence_extend(sequence, PERIOD_HEAPS);
    if (!sequence->period) env_fail(env, NIMBER_NO_THEORY, _("no period of the game is at hand"));
    return period_of_pattern(sequence_pattern(sequence));
}

/* Whether the law was held against every heap up to `end`, or was refuted on the way. */
static bool reaches(const struct prover *prover, struct trial *trial, num end) {
    uint64_t now = clock_nanoseconds();
    if (num_lt(end, NUM(MOST_PERIOD)) && now < prover->deadline)
        trial_run(trial, end.bits, prover->deadline - now);
    return trial->refuted || num_lt(end, NUM(subject_total(prover->subject, trial->next)));
}

static void set_claim(struct prover *prover, struct period period, num end) {
    struct env *env = prover->env;
    const char *from = num_text(env, period.preperiod), *length = num_text(env, period.length),
               *heap = theory_arguments(&prover->theory, 0),
               *stepped = prover->theory.law.of_values
                              ? format(env, "(+ (law%s) %s)", heap, num_text(env, period.saltus))
                              : format(env, "(law%s)", heap);
    prover->period_claim = format(
        env,
        "The law was held against the game up to %s. It repeats every %s heaps from %s on, as the game does.",
        num_text(env, end), length, from);
    prover->period_exception =
        format(env, "(and (>=%s %s) (distinct (law (+%s %s)) %s))", heap, from, heap, length, stepped);
}

num prepare_game_period(struct prover *prover, struct trial *trial) {
    struct env *env = prover->env;
    struct period period = period_of(prover->subject);
    /* With a saltus, no heap loses after two more periods. */
    period.preperiod = num_add(env, period.preperiod, num_twice(env, period.length));
    num end = num_add(env, period.preperiod, period.length);
    if (!reaches(prover, trial, end))
        env_fail(env, NIMBER_NO_THEORY, _("the game's period is too long to go through"));
    set_claim(prover, period, end);
    return period.length;
}

struct takes {
    struct move_visitor visitor;
    size_t slot;
    int64_t largest;
};

static bool note_take(struct move_visitor *visitor, const struct point *from, const struct point *to) {
    struct takes *takes = (struct takes *)visitor;
    int64_t take = from->at[takes->slot] - to->at[takes->slot];
    if (take > takes->largest) takes->largest = take;
    return true;
}

/* That some heap from `start` on has a move that takes other than 1 to `most`, or differs a period later. */
static const char *moves_differ(const struct prover *prover, int64_t start, int64_t most, uint32_t period) {
    struct env *env = prover->env;
    const char *heap = theory_arguments(&prover->theory, 0), *later = format(env, " (+%s %u)", heap, period);
    struct text text = text_new(env);
    size_t number = 1;
    for (const struct rule_move *move = prover->theory.rule->moves; move; move = move->next, number++) {
        const char *here = theory_arguments(&prover->theory, loop_count(move)),
                   *there = format(env, "%s%s", later, here + strlen(heap)),
                   *to = format(env, "(to.%zu.0%s)", number, here);
        text_format(&text, "\n  (distinct (legal.%zu%s) (legal.%zu%s)) (and (legal.%zu%s)", number, here,
                    number, there, number, here);
        if (move->count)
            text_format(&text, " (not (and (<= 1 (-%s %s) %lld) (= (to.%zu.0%s) (+ %s %u))))", heap, to,
                        (long long)most, number, there, to, period);
        text_add(&text, " true)");
    }
    return format(env, "(and (>=%s %lld) (or false false%s))", heap, (long long)start, text_string(&text));
}

/* From `start` on, a heap's outcome and value follow from those of the `most` before it, in the same way as a
 * period later. So by induction the law that holds up to start + period holds for good. */
bool prepare_rule_period(struct prover *prover, struct trial *trial, num *period) {
    const struct rule *rule = prover->theory.rule;
    struct theory planned = prover->theory;
    struct takes takes = {{note_take, MOST_TAKE / 8, 0}, prover->subject->params, 0};
    struct point far;
    if (!is_one_heap(prover->subject) || rule->required) return false;
    theory_choose_moduli(&planned, NULL);
    uint32_t length = planned.moduli[takes.slot];
    if (length < LONG_PERIOD) return false;
    sample_cell(&prover->samples, 0, &far);
    far.at[takes.slot] = (int64_t)2 * MOST_TAKE;
    for (const struct rule_move *move = rule->moves; move; move = move->next) {
        takes.visitor.tries = MOST_TAKE;
        sample_moves(&prover->samples, move, far, &takes.visitor);
    }
    int64_t settled = largest_constant(prover->theory.law.formula), special = rule_largest_constant(rule);
    if (takes.largest >= MOST_TAKE / 8 || settled >= MOST_PERIOD || special >= MOST_PERIOD) return false;
    int64_t start = settled + special + takes.largest + 1;
    const char *claim = format(
        prover->env, "From heap %lld on, a move takes at most %lld, and the moves repeat every %u heaps.",
        (long long)start, (long long)takes.largest, length);
    if (has_exception(prover, claim, moves_differ(prover, start, takes.largest, length)) ||
        !reaches(prover, trial, NUM(start + length)))
        return false;
    *period = NUM(length);
    set_claim(prover, (struct period){NUM(start - takes.largest), *period, NUM(0)}, NUM(start + length));
    return true;
}
