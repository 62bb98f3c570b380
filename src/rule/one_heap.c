/* A rule is a plain sum if each move changes one heap, or removes it from the list, and looks at no other.
 * Then each heap has a rule of its own, which is written out here. Its variables are named by their slots. */
#include <string.h>

#include "rule/parser.h"
#include "rule/print.h"
#include "rule/rule.h"

struct lifter {
    struct env *env;
    const struct rule *rule;
    size_t list;        /* the slot of the list, or of the first number; the heap takes it over */
    size_t picker;      /* the slot of the heap, or of its place in the list */
    const char **names; /* by slot */
    bool indexed;       /* the picker is a place */
    bool plain;
    struct text text;
};

/* In the pattern, a is the list, and i the first loop's variable. */
static bool matches(const struct lifter *lifter, const struct expr *expr, const char *pattern) {
    struct arena *scratch = &lifter->env->scratch;
    const char **names = arena_array(scratch, lifter->list + 2, sizeof *names);
    bool *lists = arena_array(scratch, lifter->list + 2, sizeof *lists);
    for (size_t slot = 0; slot < lifter->list + 2; slot++)
        names[slot] = (lists[slot] = slot == lifter->list) ? "a" : slot > lifter->list ? "i" : "";
    const struct expr *read = formula_read(scratch, format(lifter->env, "sum(a, %s)", pattern),
                                           (struct scope){names, lists, lifter->list + 2});
    return expr && expr_equal(expr, read->operands->next);
}

static const struct expr *lifted(struct lifter *lifter, const struct expr *expr) {
    bool is_picker = expr->kind == EXPR_VARIABLE && expr->slot == lifter->picker;
    if (lifter->indexed ? expr->kind == EXPR_INDEX && matches(lifter, expr, "a[i]") : is_picker)
        return expr_variable(lifter->env, lifter->list);
    lifter->plain &= expr->kind <= EXPR_CHOICE && !expr->list && !is_picker &&
                     (expr->kind != EXPR_VARIABLE || expr->slot < lifter->list ||
                      expr->slot >= lifter->list + lifter->rule->width);
    struct expr copy = *expr, **link = &copy.operands;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        link = &(*link = expr_linked(lifter->env, lifted(lifter, operand), operand->joined, NULL))->next;
    return expr_made(&lifter->env->scratch, copy);
}

static void add_term(struct lifter *lifter, const char *before, const struct expr *expr) {
    expr = lifted(lifter, expr);
    if (lifter->plain)
        text_format(&lifter->text, "%s(%s)", before, expr_text(lifter->env, expr, lifter->names));
}

/* Whether it reads some other single number, and not the one at hand. */
static bool is_for_another(const struct lifter *lifter, const struct expr *expr) {
    bool other = false;
    for (size_t i = 0; !lifter->rule->list && i < lifter->rule->width; i++)
        other |= expr_reads(expr, lifter->list + i);
    return other && !expr_reads(expr, lifter->picker);
}

/* Each part must speak of one number, or say all(... for x in a). */
static void add_requirement(struct lifter *lifter, const struct expr *required) {
    for (const struct expr *part = required->operands; required->kind == EXPR_AND && part; part = part->next)
        add_requirement(lifter, part);
    if (required->kind == EXPR_AND || is_for_another(lifter, required)) return;
    const struct expr *each =
                          required->kind == EXPR_APPLY && required->op == OP_ALL ? required->operands : NULL,
                      *loop = each && each->kind == EXPR_EACH && !each->next ? each->operands->next : NULL;
    bool of_each = lifter->rule->list && loop && !loop->next && !loop->op && loop->slot == lifter->list + 1 &&
                   matches(lifter, loop->operands, "a");
    add_term(lifter, "\nrequire ", of_each ? each->operands : required);
}

/* Whether the move keeps the other heaps as they are. *result is the heap after it, or NULL. */
static bool keeps_others(struct lifter *lifter, const struct rule_move *move, const struct expr **result) {
    const struct expr *picker = move->loops, *first = move->parts ? move->parts->numbers->operands : NULL;
    if (!picker || picker->kind != EXPR_FOR || !first) return false;
    lifter->indexed = picker->op != OP_DRAW;
    if (lifter->indexed) {
        *result = first->next && !first->next->list ? first->next : NULL;
        const struct expr *last = *result ? (*result)->next : first->next;
        return !picker->op && matches(lifter, picker->operands, "0..len(a)-1") &&
               matches(lifter, first, "a[:i]") && matches(lifter, last, "a[i+1:]") && !last->next;
    }
    const struct expr *rest = first->list ? first : first->next;
    *result = first->list ? first->next : first;
    return lifter->rule->list == BAG && matches(lifter, picker->operands, "a") && rest &&
           rest->kind == EXPR_VARIABLE && rest->slot == lifter->list + 2 &&
           !(first->next && first->next->next);
}

/* The one result that is not its own number; NULL if there is none or several. */
static const struct expr *changed_number(const struct lifter *lifter, const struct rule_move *move,
                                         size_t *slot) {
    const struct expr *changed = NULL;
    size_t own = lifter->list, changes = 0;
    for (const struct expr *result = move->results; result; result = result->next, own++)
        if (result->kind != EXPR_VARIABLE || result->slot != own) changed = result, *slot = own, changes++;
    return changes == 1 ? changed : NULL;
}

static void add_move(struct lifter *lifter, const struct rule_move *move) {
    size_t slot = lifter->picker;
    const struct expr *result = lifter->rule->list ? NULL : changed_number(lifter, move, &slot);
    lifter->plain &= lifter->rule->list ? keeps_others(lifter, move, &result) : result != NULL;
    if (!lifter->plain || slot != lifter->picker) return;
    result ? add_term(lifter, "\nmove 0 + ", result) : text_add(&lifter->text, "\nmove none");
    for (const struct expr *clause = lifter->rule->list ? move->loops->next : move->loops;
         clause && lifter->plain; clause = clause->next) {
        const struct expr *source = clause->operands;
        if (clause->kind == EXPR_IF) {
            add_term(lifter, " if ", source);
            continue;
        }
        bool range = source->kind == EXPR_RANGE;
        lifter->plain &= !clause->op && (range || (source->kind == EXPR_LIST && source->operands));
        text_format(&lifter->text, " for %s in %s", lifter->names[clause->slot], range ? "" : "{");
        for (const struct expr *item = source->operands; item; item = item->next)
            add_term(lifter, item == source->operands ? "" : range ? ".." : ", ", item);
        text_add(&lifter->text, range ? "" : "}");
    }
}

const char *one_heap_text(struct env *env, const struct rule *rule, size_t index) {
    if ((rule->list ? rule->width > 1 : rule->width == 1) || rule->wins || rule->loopy || rule->splits)
        return NULL;
    struct lifter lifter = {env,
                            rule,
                            rule->param_count,
                            rule->param_count + (rule->list ? 1 : index),
                            arena_array(&env->scratch, rule->slots + 1, sizeof(const char *)),
                            .plain = true,
                            .text = text_new(env)};
    for (size_t slot = 0; slot <= rule->slots; slot++)
        lifter.names[slot] = slot == lifter.list
                                 ? "heap"
                                 : format(env, slot < lifter.list ? "parameter%zu" : "loop%zu", slot + 1);
    for (size_t slot = 0; slot <= lifter.list; slot++)
        text_format(&lifter.text, slot < lifter.list ? "param %s\n" : "state %s", lifter.names[slot]);
    if (rule->required) add_requirement(&lifter, rule->required);
    for (const struct rule_move *move = rule->moves; move && lifter.plain; move = move->next)
        add_move(&lifter, move);
    return lifter.plain && strstr(lifter.text.at, "\nmove") && lifter.text.length < MOST_RULE_BYTES &&
                   rule->height < MOST_NESTING / 2
               ? lifter.text.at
               : NULL;
}
