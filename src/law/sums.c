/* By Sprague and Grundy's theorem, a list's value is the xor of its heaps' values. So a proof for one heap is
 * a proof for every length. Any other law of losing lists, as in misere play, is left to folding. */
#include "law/sums.h"

#include <string.h>

#include "law/automatic/automatic.h"

const struct subject *single_heap(const struct subject *subject) {
    const struct game_type *type = subject->type;
    struct subject single = {subject->engine,
                             type,
                             subject->slots,
                             .misere = subject->misere,
                             .positive = subject->positive,
                             .certified = subject->certified};
    if (type->flags & GAME_RULE)
        single.type = source_of(type)->origin->one_heap ? &source_of(type)->origin->one_heap->type : NULL;
    if (!single.type || single.type->width != 1 || type->flags & GAME_LOOPY) return NULL;
    subject_name(&single, (struct heaps){0});
    return arena_copy(&subject->engine->env->scratch, &single, sizeof single);
}

/* The formula with one variable in another's place. */
static const struct expr *moved(struct env *env, const struct expr *formula, size_t from, size_t to) {
    const struct expr **values = arena_array(&env->scratch, from + 1, sizeof *values);
    values[from] = expr_variable(env, to);
    return expr_copy(&env->scratch, formula, values);
}

struct law sum_law(const struct subject *subject, struct law single) {
    struct env *env = subject->engine->env;
    size_t slot = subject->params;
    struct expr *items = expr_made(&env->scratch, (struct expr){EXPR_VARIABLE, .list = true, .slot = slot});
    if (single.formula->kind != EXPR_VARIABLE || single.formula->slot != slot) {
        struct expr *loop = expr_made(
            &env->scratch, (struct expr){EXPR_FOR, .slot = slot + 1, .operands = items, .name = "x"});
        items = expr_made(&env->scratch,
                          (struct expr){EXPR_EACH, .list = true, .slot = slot + 1,
                                        .operands = expr_linked(
                                            env, moved(env, single.formula, slot, slot + 1), OP_NONE, loop)});
    }
    struct law law = formula_law(subject, expr_node(&env->scratch, EXPR_APPLY, OP_XOR, items), true);
    law.single = arena_copy(&env->scratch, &single, sizeof single);
    return law;
}

struct proof sum_proof(struct env *env, struct proof single) {
    single.reason = format(env, "by Sprague and Grundy's theorem, and for one heap %s", single.reason);
    if (single.certificate)
        single.certificate = format(env,
                                    "%c This proves one heap's value. By Sprague and Grundy's theorem, a "
                                    "list's value is the xor of its heaps' values.\n%s",
                                    single.for_walnut ? '#' : ';', single.certificate);
    return single;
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
    const struct subject *single = law->domain ? NULL : single_heap(law->subject);
    if (!single)
        return (struct proof){.reason = law->domain ? "the prover does not take a law with a condition"
                                                    : "a law over a list is proved only if each move changes "
                                                      "one heap, and looks at no other"};
    const struct expr *value = heap_value(*law);
    struct proof proof = {.reason =
                              "a law of a list's values is proved only in the form xor(... for x in a)"};
    if (value) {
        struct trial lone = {formula_law(single, value, true), trial->home, .next = subject_first(single)};
        proof = law_prove(&lone, nanoseconds / 2);
        if (proof.result == PROOF_FOUND && !lone.refuted) {
            law->single = arena_copy(&env->scratch, &lone.law, sizeof lone.law);
            return sum_proof(env, proof);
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
            .reason = is_false ? "the term in the xor is not always one heap's value" : proof.reason};
    }
    if (law->of_values) return proof;
    return suits_automata(single)
               ? folding_prove(*law, single, nanoseconds / 2)
               : (struct proof){.reason =
                                    value ? proof.reason : "folding has no rule for one heap of this game"};
}

/* If the total's highest changing bit is set in a heap's value, that heap can make the change. */
bool sum_move(struct law law, struct part state, num value, struct part *option) {
    struct env *env = state.game->env;
    struct law single = *law.single;
    struct game *game =
        game_open(state.game->engine, single.subject->type, state.game->param, state.game->param_count, NULL);
    struct part heaps = part_numbers(state);
    num *values = nums_new(env, heaps.count), change = value;
    for (size_t i = 0; i < heaps.count; i++)
        change =
            num_xor(env, change,
                    values[i] = law_claim(
                        single, subject_variables(single.subject, (struct part){game, 1, heaps.at + i})));
    for (size_t i = 0; i < heaps.count; i++) {
        struct wish wish = {.claim = num_xor(env, values[i], change)};
        struct rule_step step = {0};
        if (num_le(values[i], wish.claim) ||
            !single.kind->next_move(single, (struct part){game, 1, heaps.at + i}, wish, false, &step))
            continue;
        num *at = nums_keep(&env->scratch, state.at, state.count), *heap = at + 1 + i;
        if (step.option.count)
            *heap = *step.option.at;
        else
            memmove(heap, heap + 1, (--at->bits - i) * sizeof *at);
        if (law.subject->list == BAG) bag_sort(env, at + 1, at->bits);
        *option = (struct part){state.game, at->bits + 1, at};
        return true;
    }
    return false;
}
