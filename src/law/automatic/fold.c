/* Folding. A law over a list reads only a few totals of it, such as its xor and its largest heap: the
 * summary. If a move changes one heap x, all that matters of the others is their summary t.
 *
 * No move joins two losing lists, if for no t that a list can have does a losing (t, x) have a winning move.
 * And in a list with summary s and no winning move, each heap is stuck: beside some t that makes s, it has no
 * such move. So every other list has a winning move, if no winning s is the summary of heaps that are stuck
 * in s. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"
#include "law/fit/formula.h"

enum { MOST_TOTALS = 3, MOST_ROUNDS = 12, MOST_MODULUS = 12, MOST_THRESHOLD = 32 };

/* The summary's variables come in groups: the rest's, the one with x joined, and the whole list's. */
enum group { REST, JOINED, WHOLE, GROUPS };

struct folding {
    struct reasoner reasoner;
    struct env *env;
    struct law law;
    const struct subject *single;
    size_t heap, first_slot; /* x's variable and slot; and the slot of the first total */
    struct total {
        enum op op;
        formula item, condition; /* in x */
    } totals[MOST_TOTALS];
    size_t count;
    tracks parameters;
    const struct relation *loses, *join;
};

static _Noreturn void cannot_fold(const struct folding *folding) {
    env_fail(folding->env, NIMBER_NO_THEORY,
             _("folding takes only a law in at most %d totals of the whole list"), MOST_TOTALS);
}

static bool is_the_list(const struct folding *folding, formula f) {
    return f->kind == EXPR_VARIABLE && f->slot == folding->heap;
}

/* A term of a generator, with its variable made x. */
static formula in_heap(const struct folding *folding, formula f, size_t slot) {
    formula *values = arena_array(&folding->env->scratch, slot + 1, sizeof(formula));
    if (!expr_is_plain(f)) cannot_fold(folding);
    values[slot] = expr_variable(folding->env, folding->heap);
    return expr_copy(&folding->env->scratch, f, values);
}

/* The variable that stands for a total of the list, or of a generator over it. The pattern gives what is
 * added for an item. */
static formula total_of(struct folding *folding, enum op op, const char *pattern, formula items) {
    struct env *env = folding->env;
    struct total total = {op, expr_variable(env, folding->heap), &always};
    formula loop = items->kind == EXPR_EACH ? items->operands->next : NULL;
    if (!is_the_list(folding, loop ? loop->operands : items) ||
        (loop && (loop->op || loop->kind != EXPR_FOR)))
        cannot_fold(folding);
    if (loop) total.item = in_heap(folding, items->operands, loop->slot);
    for (formula test = loop ? loop->next : NULL; test; test = test->next) {
        if (test->kind != EXPR_IF || op == OP_MIN) cannot_fold(folding);
        total.condition = both(env, total.condition, in_heap(folding, test->operands, loop->slot));
    }
    total.item = PATTERN(env, pattern, total.item);
    size_t i = 0;
    while (i < folding->count &&
           !(folding->totals[i].op == op && expr_equal(folding->totals[i].item, total.item) &&
             expr_equal(folding->totals[i].condition, total.condition)))
        i++;
    if (i == MOST_TOTALS) cannot_fold(folding);
    if (i == folding->count) folding->totals[folding->count++] = total;
    return expr_variable(env, folding->first_slot + i);
}

/* Even for a list that is not empty: each operand is a generator with a condition. */
static bool may_have_no_item(formula total) {
    for (formula operand = total->operands; operand; operand = operand->next)
        if (operand->kind != EXPR_EACH || !operand->operands->next->next) return false;
    return true;
}

/* Every total is 0 for no heaps. So a minimum is kept as one more than it is. */
static formula summarised(struct folding *folding, formula f) {
    static const struct {
        enum op function, op;
        const char *item, *value;
    } kinds[] = {{OP_XOR, OP_XOR, "x", "x"},          {OP_BIT_OR, OP_BIT_OR, "x", "x"},
                 {OP_ADD, OP_ADD, "x", "x"},          {OP_MAX, OP_MAX, "x", "x"},
                 {OP_MIN, OP_MIN, "x", "x - 1"},      {OP_LEN, OP_ADD, "1", "x"},
                 {OP_COUNT, OP_ADD, "x != 0", "x"},   {OP_ANY, OP_MAX, "x != 0", "x"},
                 {OP_ALL, OP_MAX, "x == 0", "x == 0"}};
    struct env *env = folding->env;
    if (f->list || (f->kind > EXPR_CHOICE && f->kind != EXPR_APPLY)) cannot_fold(folding);
    if (f->kind != EXPR_APPLY) {
        struct expr copy = *f, **link = &copy.operands;
        for (formula operand = f->operands; operand; operand = operand->next)
            link = &(*link = expr_linked(env, summarised(folding, operand), operand->joined, NULL))->next;
        return expr_made(&env->scratch, copy);
    }
    if (f->op == OP_MAX && may_have_no_item(f)) cannot_fold(folding);
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && kinds[kind].function != f->op) kind++;
    formula whole = NULL;
    for (formula operand = f->operands; operand; operand = operand->next) {
        bool number = operand->kind == EXPR_NUMBER && num_small(operand->number);
        if (kind == COUNT_OF(kinds) ||
            ((whole || operand->next) && (kinds[kind].op != f->op || f->op == OP_MIN)) ||
            (number && kinds[kind].op != f->op))
            cannot_fold(folding);
        formula part = number ? operand
                              : PATTERN(env, kinds[kind].value,
                                        total_of(folding, kinds[kind].op, kinds[kind].item, operand));
        whole = whole ? expr_joined(env, whole, f->op, part) : part;
    }
    return whole;
}

static size_t variable_in(const struct folding *folding, enum group group, size_t index) {
    return folding->heap + 2 + group * folding->count + index;
}

static tracks tracks_of(const struct folding *folding, enum group group) {
    return track(variable_in(folding, group, folding->count)) - track(variable_in(folding, group, 0));
}

/* The relation, with these groups in the place of its own. */
static logic on_groups(const struct folding *folding, const struct relation *relation, enum group rest,
                       enum group joined, enum group whole) {
    const enum group groups[GROUPS] = {rest, joined, whole};
    uint8_t variables[VARIABLES];
    for (size_t variable = 0; variable < VARIABLES; variable++) variables[variable] = (uint8_t)variable;
    for (enum group group = REST; group < GROUPS; group++)
        for (size_t i = 0; i < folding->count; i++)
            variables[variable_in(folding, group, i)] = (uint8_t)variable_in(folding, groups[group], i);
    return logic_call(folding->env, relation, variables);
}

static logic is_empty(const struct folding *folding, enum group group) {
    logic empty = &truth;
    FOR_EACH_TRACK (variable, tracks_of(folding, group))
        empty = logic_and(folding->env, empty, logic_atom(folding->env, linear_variable(variable), true));
    return empty;
}

static const struct relation *define(struct folding *folding, const char *name, const char *remark,
                                     tracks set, logic statement) {
    return script_define(&folding->reasoner.script, name, remark, folding->parameters | set, statement);
}

/* That adding the modulus to a total changes the verdict somewhere from the threshold on. */
static logic wrapping_shows(struct folding *folding, size_t index, uint64_t threshold, uint64_t modulus) {
    struct env *env = folding->env;
    struct translator translator = folding->reasoner.translator;
    size_t variable = variable_in(folding, REST, index);
    struct linear total = linear_variable(variable),
                  more = linear_sum(env, linear_number(NUM(modulus)), NUM(1), total);
    logic here = holds(env, folding->loses), there = called(&translator, folding->loses, variable, &more, 1);
    there = logic_exists(env, ~translator.kept, there);
    return logic_and(env, logic_at_most(env, linear_number(NUM(threshold)), total),
                     logic_or(env, logic_and(env, here, logic_not(env, there)),
                              logic_and(env, there, logic_not(env, here))));
}

static bool may_wrap(struct folding *folding, size_t index, uint64_t threshold, uint64_t modulus) {
    return dfa_is_empty(
        decide(&folding->reasoner.script.shop, wrapping_shows(folding, index, threshold, modulus)));
}

/* A sum would grow with every heap, so it is kept only as far as the law tells its values apart. */
static formula wrapped(struct folding *folding, size_t index, formula sum) {
    struct env *env = folding->env;
    uint64_t modulus = 1, threshold = 0;
    while (modulus <= MOST_MODULUS && !may_wrap(folding, index, MOST_THRESHOLD, modulus)) modulus++;
    if (modulus > MOST_MODULUS)
        env_fail(env, NIMBER_NO_THEORY, _("the law tells too many values of a sum apart for folding"));
    while (!may_wrap(folding, index, threshold, modulus)) threshold++;
    script_claim(&folding->reasoner.script, format(env, "wraps%zu", index),
                 "From a threshold on, only this total's remainder matters.",
                 wrapping_shows(folding, index, threshold, modulus));
    return PATTERN(env, "x < y ? x : y + (x - y) % z", sum, constant(env, (int64_t)threshold),
                   constant(env, (int64_t)modulus));
}

static void define_join(struct folding *folding) {
    struct translator *translator = &folding->reasoner.translator;
    struct env *env = folding->env;
    logic join = translator->path;
    for (size_t i = 0; i < folding->count; i++) {
        struct total total = folding->totals[i];
        formula rest = expr_variable(env, folding->first_slot + i),
                joined = total.op == OP_MIN ? PATTERN(env, "x == 0 ? y + 1 : min(x, y + 1)", rest, total.item)
                                            : expr_joined(env, rest, total.op, total.item);
        add_trouble(translator,
                    truth_of(translator, both(env, total.condition, with(env, total.item, OP_LESS, 0))));
        joined =
            choice(env, total.condition, total.op == OP_ADD ? wrapped(folding, i, joined) : joined, rest);
        join = logic_and(env, join,
                         compared(translator, joined, OP_EQUAL,
                                  plainly(linear_variable(variable_in(folding, JOINED, i)))));
    }
    folding->join =
        define(folding, "join", "The heap and the first summary make the second.",
               track(folding->heap) | tracks_of(folding, REST) | tracks_of(folding, JOINED), join);
}

/* The summaries, as REST, that come from those at the start by joining any heaps that are allowed. */
static const struct relation *closure(struct folding *folding, const char *name, const char *remark,
                                      logic start, logic allowed) {
    struct env *env = folding->env;
    tracks set = (start->free | allowed->free | tracks_of(folding, REST)) & ~track(folding->heap);
    const struct relation *known = define(folding, format(env, "%s0", name), remark, set, start);
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        logic step = logic_and(env, logic_and(env, on_groups(folding, known, JOINED, JOINED, WHOLE), allowed),
                               on_groups(folding, folding->join, JOINED, REST, WHOLE));
        const struct relation *more =
            define(folding, format(env, "%s%d", name, round), "The same, with up to one more heap.", set,
                   logic_or(env, holds(env, known),
                            logic_exists(env, track(folding->heap) | tracks_of(folding, JOINED), step)));
        if (dfa_equal(more->dfa, known->dfa)) {
            script_claim(&folding->reasoner.script, format(env, "%s_closed", name),
                         "Further heaps add nothing.",
                         logic_and(env, holds(env, more), logic_not(env, holds(env, known))));
            return known;
        }
        known = more;
    }
    env_fail(env, NIMBER_NO_THEORY, _("longer lists keep having new summaries"));
}

static void require(struct folding *folding, const char *name, const char *remark, logic exception) {
    if (!script_claim(&folding->reasoner.script, name, remark, exception))
        env_fail(folding->env, NIMBER_NO_THEORY,
                 _("folding does not show that the other lists have a winning move"));
}

static void show_winning_moves(struct folding *folding, logic reached, logic wins) {
    struct reasoner *reasoner = &folding->reasoner;
    struct env *env = folding->env;
    tracks heap = track(folding->heap);
    logic beside = logic_and(env, logic_and(env, reached, logic_not(env, wins)),
                             on_groups(folding, folding->join, REST, WHOLE, WHOLE)),
          winning = logic_not(env, on_groups(folding, folding->loses, WHOLE, JOINED, WHOLE)),
          stuck = holds(env,
                        define(folding, "stuck",
                               "In a winning list with this summary, the heap may have no winning move.",
                               heap | tracks_of(folding, WHOLE),
                               logic_and(env, winning, logic_exists(env, tracks_of(folding, REST), beside)))),
          start = logic_and(env, is_empty(folding, REST), winning);
    if (reasoner->subject->misere) {
        logic moves = holds(env, define(folding, "has_move", "The heap has a move.", heap,
                                        some_move_passes(reasoner, leaves(reasoner->position, &truth)))),
              first = logic_and(env, is_empty(folding, JOINED),
                                on_groups(folding, folding->join, JOINED, REST, WHOLE));
        const struct relation *idle = closure(folding, "idle", "A summary of heaps that have no move.",
                                              is_empty(folding, REST), logic_not(env, moves));
        require(folding, "ends_win", "A list without moves wins.",
                logic_and(env, holds(env, idle), holds(env, folding->loses)));
        start = logic_exists(env, heap | tracks_of(folding, JOINED),
                             logic_and(env, logic_and(env, stuck, moves), first));
    }
    const struct relation *jammed = closure(
        folding, "jammed", "The first summary is that of heaps which are stuck in the second.", start, stuck);
    require(folding, "move_into", "No winning list has only stuck heaps.",
            on_groups(folding, jammed, REST, JOINED, REST));
}

static struct proof by_folding(struct workshop shop, void *data) {
    struct folding *folding = data;
    struct reasoner *reasoner = &folding->reasoner;
    struct translator *translator = &reasoner->translator;
    struct env *env = shop.env;
    reasoner_begin(reasoner, folding->single, shop, folding->single->certified ? "list_" : NULL);
    folding->first_slot = reasoner->rule->slots + 2;
    folding->count = 0;
    formula summary = summarised(folding, folding->law.formula);
    if (!folding->count) total_of(folding, OP_MAX, "0", expr_variable(env, folding->heap));
    folding->parameters = reasoner->state & ~track(folding->heap);
    translator->up = variable_in(folding, GROUPS, 0);
    translator->kept = track(translator->up) - 1;
    for (size_t i = 0; i < folding->count; i++)
        translator->slots[folding->first_slot + i] = plainly(linear_variable(variable_in(folding, REST, i)));
    tracks pair = track(folding->heap) | tracks_of(folding, REST);
    folding->loses = define(folding, "law", "The law: a list with this summary loses.",
                            tracks_of(folding, REST), truth_of(translator, summary));
    define_join(folding);
    const struct relation *beside =
        define(folding, "beside", "The heap loses beside a list with this summary.", pair,
               logic_exists(env, tracks_of(folding, JOINED),
                            logic_and(env, holds(env, folding->join),
                                      on_groups(folding, folding->loses, JOINED, JOINED, WHOLE))));
    logic wins = holds(env, define(folding, "reaches",
                                   "Beside such a list, the heap has a move that leaves a losing one.", pair,
                                   some_move_passes(reasoner, leaves(beside, holds(env, folding->loses)))));
    show_defined(reasoner);
    show_ending(reasoner);
    logic reached = holds(
        env, closure(folding, "summary", "Some list has this summary.", is_empty(folding, REST), &truth));
    if (!script_claim(&reasoner->script, "no_move_within", "No move leads from a losing list to another.",
                      logic_and(env, reached, logic_and(env, holds(env, beside), wins)))) {
        const struct subject *subject = folding->law.subject;
        bool speaks_of_it =
            subject->longest > MOST_ROUNDS && subject->shortest <= !(subject->type->flags & GAME_RULE);
        return (struct proof){
            speaks_of_it ? PROOF_BREAKS : PROOF_NONE,
            .reason = _("at some length, a move leads from one list that the law calls losing to another")};
    }
    show_winning_moves(folding, reached, wins);
    return (struct proof){PROOF_FOUND,
                          format(env, _("by folding the list, with automata (%s)"),
                                 numeration_name(env, shop.numeration, true)),
                          reasoner->script.text.at, .for_walnut = true};
}

struct proof folding_prove(struct law law, const struct subject *single, uint64_t nanoseconds) {
    struct folding folding = {
        .env = single->engine->env, .law = law, .single = single, .heap = single->params};
    return try_numerations((struct workshop){folding.env, NULL, MANY_STATES}, nanoseconds, by_folding,
                           &folding);
}
