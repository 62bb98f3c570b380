/* By Sprague and Grundy's theorem, a list's value is the xor of its heaps' values. So a proof for one heap is
 * a proof for every length. Any other law of losing lists, as in misere play, is left to folding. */
#include "law/sums.h"

#include <string.h>

#include "law/automatic/automatic.h"
#include "law/fit/formula.h"

const struct subject *single_heap(const struct subject *subject, size_t index) {
    const struct game_type *type = subject->type;
    struct subject single = {subject->engine,
                             type,
                             subject->slots,
                             .misere = subject->misere,
                             .positive = subject->positive,
                             .certified = subject->certified};
    const struct source *source =
        type->flags & GAME_RULE ? source_of(type)->origin->heaps[index % MOST_HEAP_RULES] : NULL;
    if (type->flags & GAME_RULE) single.type = source ? &source->type : NULL;
    if (!single.type || single.type->width != 1 || type->flags & GAME_LOOPY) return NULL;
    subject_name(&single, (struct heaps){0});
    return arena_copy(&subject->engine->env->scratch, &single, sizeof single);
}

/* The formula with one variable in another's place. */
static formula moved(struct env *env, formula f, size_t from, size_t to) {
    const struct expr **values = arena_array(&env->scratch, from + 1, sizeof *values);
    values[from] = expr_variable(env, to);
    return expr_copy(&env->scratch, f, values);
}

/* The heaps' values, joined by xor or by max. A list's largest value is 0 if it is empty. */
static formula over_heaps(const struct subject *subject, const struct law *singles, enum op op) {
    struct env *env = subject->engine->env;
    size_t slot = subject->params;
    formula whole = NULL;
    for (size_t i = 0; !subject->list && i < subject->numbers; i++) {
        formula value = moved(env, singles[i].formula, slot, slot + i);
        whole = whole ? expr_joined(env, whole, op, value) : value;
    }
    if (whole) return whole;
    struct expr *items = expr_made(&env->scratch, (struct expr){EXPR_VARIABLE, .list = true, .slot = slot});
    if (!expr_equal(singles->formula, expr_variable(env, slot))) {
        struct expr *loop = expr_made(
            &env->scratch, (struct expr){EXPR_FOR, .slot = slot + 1, .operands = items, .name = "x"});
        items =
            expr_made(&env->scratch,
                      (struct expr){EXPR_EACH, .list = true, .slot = slot + 1,
                                    .operands = expr_linked(env, moved(env, singles->formula, slot, slot + 1),
                                                            OP_NONE, loop)});
    }
    return expr_node(&env->scratch, EXPR_APPLY, op,
                     op == OP_MAX && !subject->shortest ? expr_linked(env, &never, OP_NONE, items) : items);
}

struct law sum_law(const struct subject *subject, const struct law *singles, bool of_values) {
    struct env *env = subject->engine->env;
    formula total = over_heaps(subject, singles, OP_XOR), law = total;
    bool pair = !subject->list && subject->numbers == 2;
    if (!of_values) law = pair ? over_heaps(subject, singles, OP_EQUAL) : with(env, total, OP_EQUAL, 0);
    if (subject->misere)
        law = choice(env, with(env, over_heaps(subject, singles, OP_MAX), OP_AT_MOST, 1),
                     pair ? negation(env, law) : with(env, total, OP_EQUAL, 1), law);
    struct law whole = formula_law(subject, expr_copy(&env->scratch, law, NULL), of_values);
    whole.singles = singles;
    return whole;
}

struct proof sum_proof(struct env *env, struct proof singles, bool misere) {
    singles.reason = format(env,
                            misere ? _("by misere Nim's rule, and for one heap %s")
                                   : _("by Sprague and Grundy's theorem, and for one heap %s"),
                            singles.reason);
    if (singles.certificate)
        singles.certificate = format(env,
                                     misere ? "%c This proves each heap's value, and that a lone heap loses "
                                              "just when that is 1. So misere Nim's rule holds.\n%s"
                                            : "%c This proves each heap's value. By Sprague and Grundy's "
                                              "theorem, the whole's is the xor of those.\n%s",
                                     singles.for_walnut ? '#' : ';', singles.certificate);
    return singles;
}

/* One heap's value, if the law says that the list's is the xor of those, or that it loses where that is 0. */
static const struct expr *heap_value(struct law law) {
    struct env *env = law.subject->engine->env;
    const struct expr *total = law.formula,
                      *zero = total->kind == EXPR_COMPARE ? total->operands->next : NULL;
    size_t slot = law.subject->params;
    bool tests_zero =
        zero ? zero->joined == OP_EQUAL && !zero->next && zero->kind == EXPR_NUMBER && num_is(zero->number, 0)
             : total->kind == EXPR_UNARY && total->op == OP_NOT;
    if (law.subject->misere || tests_zero == law.of_values) return NULL;
    if (tests_zero) total = total->operands;
    if (total->kind != EXPR_APPLY || total->op != OP_XOR || total->operands->next) return NULL;
    const struct expr *items = total->operands,
                      *loop = items->kind == EXPR_EACH ? items->operands->next : NULL,
                      *list = loop ? loop->operands : items;
    if (list->kind != EXPR_VARIABLE ||
        (loop && (loop->kind != EXPR_FOR || loop->op || loop->next || !expr_is_plain(items->operands))))
        return NULL;
    return loop ? moved(env, items->operands, loop->slot, slot) : expr_variable(env, slot);
}

struct proof list_prove(struct trial *trial, uint64_t nanoseconds) {
    struct law *law = &trial->law;
    struct env *env = law->subject->engine->env;
    const struct subject *single = law->domain ? NULL : single_heap(law->subject, 0);
    if (!single)
        return (struct proof){.reason = law->domain
                                            ? _("the prover does not take a law with a condition")
                                            : _("a law over a list is proved only if each move changes "
                                                "one heap, and looks at no other")};
    const struct expr *value = heap_value(*law);
    struct proof proof = {.reason =
                              _("a law of a list's values is proved only in the form xor(... for x in a)")};
    if (value) {
        struct trial lone = {formula_law(single, value, true), trial->home, .next = subject_first(single)};
        proof = law_prove(&lone, nanoseconds / 2);
        if (proof.result == PROOF_FOUND && !lone.refuted) {
            law->singles = arena_copy(&env->scratch, &lone.law, sizeof lone.law);
            return sum_proof(env, proof, false);
        }
        bool is_false = lone.refuted || proof.result != PROOF_NONE;
        if (law->of_values && proof.result == PROOF_REFUTES && law->subject->shortest <= 1) {
            num *heap = &proof.counterexample[single->params];
            *heap = list_new(env, nums_keep(&env->scratch, heap, 1), 1);
            proof.option = NULL;
            return proof;
        }
        proof = (struct proof){
            is_false && law->of_values && law->subject->shortest <= 1 ? PROOF_BREAKS : PROOF_NONE,
            .reason = is_false ? _("the term in the xor is not always one heap's value") : proof.reason};
    }
    if (law->of_values) return proof;
    return suits_automata(single)
               ? folding_prove(*law, single, nanoseconds / 2)
               : (struct proof){.reason = value ? proof.reason
                                                : _("folding has no rule for one heap of this game")};
}

/* Puts what a move leaves of one heap in its place. */
static struct part with_heap(struct law law, struct part state, size_t index, struct part heap) {
    struct env *env = state.game->env;
    bool listed = law.subject->list;
    num *at = nums_keep(&env->scratch, state.at, state.count), *place = at + listed + index;
    if (heap.count)
        *place = *heap.at;
    else
        memmove(place, place + 1, size_clamp((--at->bits - index) * sizeof *at));
    if (law.subject->list == BAG) bag_sort(env, at + 1, num_size(*at));
    return (struct part){state.game, state.count - !heap.count, at};
}

/* A heap can reach any smaller value. In misere play the last large heap aims one off, and if all values are
 * 0, some heap must rise to 1. */
bool sum_move(struct law law, struct part state, num claim, struct part *option) {
    struct env *env = state.game->env;
    struct part heaps = part_numbers(state);
    num *values = nums_new(env, heaps.count), *variables = subject_variables(law.subject, state),
        change = claim;
    size_t large = 0;
    for (size_t i = 0; i < heaps.count; i++) {
        const struct law *single = &law.singles[law.subject->list ? 0 : i];
        variables[law.subject->params] = heaps.at[i];
        values[i] = law_claim(*single, variables);
        change = num_xor(env, change, values[i]);
        large += num_lt(NUM(1), values[i]);
    }
    for (size_t turn = 0; turn < heaps.count * (1 + law.subject->misere); turn++) {
        size_t i = turn % heaps.count;
        struct law single = law.singles[law.subject->list ? 0 : i];
        bool last = law.subject->misere && large == num_lt(NUM(1), values[i]);
        struct wish wish = {.claim = num_xor(env, values[i], num_xor(env, change, NUM(last)))};
        struct rule_step step = {0};
        if (turn < heaps.count ? num_le(values[i], wish.claim)
                               : !last || !num_is(values[i], 0) || !num_is(wish.claim, 1))
            continue;
        struct part heap = {game_open(state.game->engine, single.subject->type, state.game->param,
                                      state.game->param_count, NULL),
                            1, heaps.at + i};
        if (single.kind->next_move(single, heap, wish, false, &step))
            return *option = with_heap(law, state, i, step.option), true;
    }
    return false;
}
