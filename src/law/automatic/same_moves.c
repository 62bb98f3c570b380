/* That a rule's moves are those of an octal or hexadecimal code, at every heap. An option is three numbers,
 * rising, of which those that are no heap are 0. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"

enum { PIECES = 3 };

struct comparison {
    const struct subject *subject;
    const char *digits;
    struct linear pieces[PIECES];
    size_t count; /* of the results of the move at hand */
};

static logic leaves_pieces(struct translator *translator, const struct aim_test *test,
                           const struct linear *after) {
    const struct comparison *comparison = test->data;
    struct env *env = translator->env;
    logic any = &falsehood;
    for (size_t order = 0; order < (size_t)2 * PIECES; order++) {
        logic all = &truth;
        for (size_t i = 0; i < PIECES; i++)
            all = logic_and(env, all,
                            logic_equal(env,
                                        comparison->pieces[(order + (order < PIECES ? i : 2 * i)) % PIECES],
                                        i < comparison->count ? after[i] : linear_number(NUM(0))));
        any = logic_or(env, any, all);
    }
    return any;
}

static logic code_allows(struct env *env, const struct comparison *comparison) {
    const struct linear *pieces = comparison->pieces, zero = linear_number(NUM(0));
    struct linear take = linear_variable(comparison->subject->params);
    logic any = &falsehood;
    for (size_t i = 0; i < PIECES; i++) take = linear_difference(env, take, pieces[i]);
    for (size_t heaps = 0; heaps <= PIECES; heaps++) {
        logic takes = &falsehood;
        for (size_t amount = 0; comparison->digits[amount]; amount++)
            if ((comparison->digits[amount] - '0') >> heaps & 1)
                takes = logic_or(env, takes, logic_equal(env, take, linear_number(NUM(amount))));
        if (heaps) takes = logic_and(env, takes, logic_less(env, zero, pieces[PIECES - heaps]));
        if (heaps < PIECES) takes = logic_and(env, takes, logic_equal(env, zero, pieces[PIECES - 1 - heaps]));
        any = logic_or(env, any, takes);
    }
    return any;
}

static struct proof compare(struct workshop shop, void *data) {
    struct comparison *comparison = data;
    struct env *env = shop.env;
    struct reasoner reasoner;
    logic rising = &truth, by_rule = &falsehood;
    reasoner_begin(&reasoner, comparison->subject, shop, NULL);
    for (size_t i = 0; i < PIECES; i++) {
        comparison->pieces[i] = linear_variable(lasting_variable(&reasoner.translator));
        reasoner.translator.kept |= linear_tracks(&comparison->pieces[i]);
        if (i)
            rising =
                logic_and(env, rising, logic_at_most(env, comparison->pieces[i - 1], comparison->pieces[i]));
    }
    for (const struct rule_move *move = reasoner.rule->moves; move; move = move->next) {
        if ((comparison->count = move->count) > PIECES) return (struct proof){.result = PROOF_NONE};
        by_rule = logic_or(env, by_rule,
                           move_logic(&reasoner.translator, move,
                                      &(struct aim_test){leaves_pieces, .data = data, .splits = true}));
    }
    show_defined(&reasoner);
    const struct dfa *differences =
        dfa_join(&shop, decide(&shop, logic_and(env, rising, by_rule)), JUST_ONE,
                 decide(&shop, logic_and(env, rising, code_allows(env, comparison))));
    return (struct proof){.result = dfa_is_empty(differences) ? PROOF_FOUND : PROOF_BREAKS};
}

bool has_moves_of_code(const struct subject *subject, const char *digits, uint64_t nanoseconds) {
    struct workshop shop = {subject->engine->env, &numerations[0], MANY_STATES};
    return try_numerations(shop, nanoseconds, compare, &(struct comparison){subject, digits, .count = 0})
               .result == PROOF_FOUND;
}
