#include <string.h>

#include "law/law.h"

enum { MOST_HEAPS = 16, LONGEST_TRIED = 64 };

static bool is_param(const struct subject *subject, const char *name) {
    for (size_t i = 0; i < subject->params; i++)
        if (strcmp(subject->names[i], name) == 0) return true;
    return false;
}

static size_t count_numbers(struct subject *subject, struct heaps given) {
    const struct game_type *type = subject->type;
    struct env *env = subject->engine->env;
    size_t width = type->width ? type->width : 1;
    if (type->notation.read)
        env_fail(env, NIMBER_BAD_INPUT, _("a law needs positions that are numbers, and %s has none"),
                 type->name);
    size_t heaps = given.count;
    bool is_rule = type->flags & GAME_RULE;
    subject->list = is_rule && rule_of(type)->list ? rule_of(type)->list
                    : given.listed && !is_rule     ? ROW
                                                   : NO_LIST;
    if (subject->list && (given.listed || heaps <= MOST_HEAPS)) {
        subject->shortest = !given.listed ? heaps : heaps != SIZE_MAX || !is_rule;
        subject->longest = heaps && heaps < LONGEST_TRIED ? heaps : LONGEST_TRIED;
        return is_rule ? rule_of(type)->width : 1;
    }
    if (heaps && is_rule && !subject->list && (heaps != width || given.listed))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("a law of a rule speaks of its state, so the number of heaps must be %zu"), width);
    if (heaps > MOST_HEAPS) env_fail(env, NIMBER_BAD_INPUT, _("a law has at most %d heaps"), MOST_HEAPS);
    if (heaps % width)
        env_fail(env, NIMBER_BAD_INPUT, _("%s takes its heaps %zu at a time"), type->name, width);
    return heaps ? heaps : width;
}

void subject_name(struct subject *subject, struct heaps heaps) {
    subject->numbers = count_numbers(subject, heaps);
    subject_name_numbers(subject);
}

void subject_name_numbers(struct subject *subject) {
    struct env *env = subject->engine->env;
    const struct game_type *type = subject->type;
    subject->params = type->param_count;
    subject->names = arena_array(&env->scratch, variable_count(subject), sizeof *subject->names);
    subject->free = arena_array(&env->scratch, variable_count(subject), sizeof *subject->free);
    subject->lists = arena_array(&env->scratch, variable_count(subject), sizeof *subject->lists);
    subject->lists[variable_count(subject) - 1] = subject->list;
    for (size_t i = 0; i < subject->params; i++) {
        subject->names[i] = type->params[i].name;
        subject->free[i] = num_lt(subject->slots.at[i], NUM(0));
    }
    const char *const *given = type->flags & GAME_RULE && rule_of(type)->list ? type->variables
                               : subject->list                                ? NULL
                                               : given_names(type, subject->numbers);
    char letter = subject->numbers == 1 && !subject->list ? 'n' : 'a';
    for (size_t i = 0; i < subject->numbers; i++) {
        while (!given && is_param(subject, format(env, "%c", letter))) letter++;
        subject->names[subject->params + i] = given ? given[i] : format(env, "%c", letter++);
        subject->free[subject->params + i] = true;
    }
}

struct subject subject_keep(struct subject subject, struct arena *arena) {
    size_t count = variable_count(&subject);
    subject.slots.at = nums_keep(arena, subject.slots.at, subject.slots.count);
    subject.names = arena_copy(arena, subject.names, count * sizeof *subject.names);
    subject.free = arena_copy(arena, subject.free, count * sizeof *subject.free);
    subject.lists = arena_copy(arena, subject.lists, count * sizeof *subject.lists);
    return subject;
}

bool subject_position(const struct subject *subject, const num *variables, struct part *term) {
    const struct game_type *type = subject->type;
    for (size_t i = 0; i < subject->params; i++)
        if ((subject->positive || type->params[i].kind == PARAM_POSITIVE) && num_is(variables[i], 0))
            return false;
    struct game *game = game_open(subject->engine, type, subject->params ? variables : subject->slots.at,
                                  subject->slots.count, NULL);
    *term = (struct part){game, subject->numbers, variables + subject->params};
    if (subject->list) {
        const struct nums *items = list_of(term->at[--term->count]);
        num *at = memcpy(nums_new(subject->engine->env, term->count + items->count), term->at,
                         term->count * sizeof *at);
        memcpy(at + term->count, items->at, items->count * sizeof *at);
        *term = (struct part){game, term->count + items->count, at};
        if (type->width && term->count % type->width) return false;
    }
    return game && !(type->rules.adopt && type->rules.adopt(term));
}

static size_t rule_width(const struct game_type *type) { return type->theory.last_number ? 2 : type->width; }

/* The other parts' numbers stand round each move's results. */
static void add_part_rule(const struct subject *subject, size_t first, struct text *text) {
    const char *const *names = subject->names + subject->params;
    for (const char *at = subject->type->theory.as_rule; *at; at++) {
        if (*at == '$') {
            text_add(text, names[first + (size_t)(*++at - '1')]);
        } else if (*at == '[') {
            for (size_t i = 0; i < first; i++) text_format(text, "%s, ", names[i]);
        } else if (*at == ']') {
            for (size_t i = first + rule_width(subject->type); i < subject->numbers; i++)
                text_format(text, ", %s", names[i]);
        } else {
            text_bytes(text, at, 1);
        }
    }
    text_add(text, "\n");
}

static const struct rule *with_positive_params(const struct subject *subject) {
    struct env *env = subject->engine->env;
    struct rule *rule = arena_copy(&env->scratch, rule_of(subject->type), sizeof *rule);
    struct expr *conditions =
        rule->required ? expr_linked(env, rule->required, OP_NONE, NULL) : expr_number(env, NUM(1));
    for (size_t slot = 0; slot < subject->params; slot++)
        conditions =
            expr_linked(env, expr_joined(env, expr_variable(env, slot), OP_GREATER, expr_number(env, NUM(0))),
                        OP_NONE, conditions);
    rule->required = expr_node(&env->scratch, EXPR_AND, OP_NONE, conditions);
    if (rule->required->height > rule->height) rule->height = rule->required->height;
    return rule;
}

const struct rule *subject_rule(const struct subject *subject) {
    if (subject->type->flags & GAME_RULE)
        return subject->positive ? with_positive_params(subject) : rule_of(subject->type);
    if (!subject->type->theory.as_rule || (subject->type->theory.last_number && subject->numbers != 2))
        return NULL;
    struct text text = text_new(subject->engine->env);
    for (size_t i = 0; i < subject->params; i++) {
        text_format(&text, "param %s\n", subject->names[i]);
        if (subject->type->params[i].kind == PARAM_POSITIVE)
            text_format(&text, "require %s > 0\n", subject->names[i]);
    }
    text_add(&text, "state");
    for (size_t i = subject->params; i < variable_count(subject); i++)
        text_format(&text, " %s", subject->names[i]);
    text_add(&text, "\n");
    for (size_t first = 0; first < subject->numbers; first += rule_width(subject->type))
        add_part_rule(subject, first, &text);
    return rule_read(&text.env->scratch, text.at, NULL);
}

num *subject_first(const struct subject *subject) {
    num *variables = nums_new(subject->engine->env, variable_count(subject));
    for (size_t i = 0; i < subject->params; i++)
        variables[i] = subject->free[i] ? NUM(0) : subject->slots.at[i];
    if (subject->list)
        variables[variable_count(subject) - 1] =
            list_new(subject->engine->env, nums_new(subject->engine->env, LONGEST_TRIED), subject->shortest);
    return variables;
}

num *subject_variables(const struct subject *subject, struct part part) {
    struct env *env = subject->engine->env;
    num *variables = nums_new(env, variable_count(subject));
    size_t singles = subject->numbers - (subject->list != NO_LIST);
    for (size_t i = 0; i < subject->params; i++) variables[i] = part.game->param[i];
    part = part_numbers(part);
    memcpy(variables + subject->params, part.at, singles * sizeof *variables);
    if (subject->list)
        variables[subject->params + singles] = list_new(env, part.at + singles, part.count - singles);
    return variables;
}

/* Of one total, the shorter lists come first. */
static void next_list(const struct subject *subject, num *variables) {
    size_t last = variable_count(subject) - 1, singles = 0;
    struct nums *items = num_pointer(variables[last]);
    num **at = arena_alloc(&subject->engine->env->scratch, (last + LONGEST_TRIED) * sizeof(num *));
    for (size_t slot = 0; slot < last; slot++)
        if (subject->free[slot]) at[singles++] = &variables[slot];
    for (size_t i = 0; i < LONGEST_TRIED; i++) at[singles + i] = &items->at[i];
    if (next_split(at, singles + items->count, subject->list == BAG ? singles : SIZE_MAX)) return;
    uint64_t total = subject_total(subject, variables);
    bool longer = items->count < total && items->count < subject->longest;
    total += !longer;
    items->count = longer ? items->count + 1 : subject->shortest || singles ? subject->shortest : 1;
    for (size_t i = 0; i < singles + items->count; i++)
        *at[i] = NUM(i + 1 == singles + items->count ? total - items->count : 0);
}

/* In dictionary order: one moves from the last that has any to the free variable before it, and the rest of
 * it to the end. */
void subject_next(const struct subject *subject, num *variables) {
    if (subject->list) {
        next_list(subject, variables);
        return;
    }
    size_t last = variable_count(subject) - 1, from = last + 1;
    while (from && (!subject->free[from - 1] || num_is(variables[from - 1], 0))) from--;
    uint64_t rest = from ? variables[--from].bits : 0;
    if (rest) variables[from] = NUM(0);
    while (from && !subject->free[from - 1]) from--;
    if (from) variables[from - 1].bits++;
    variables[last] = NUM(from ? rest - 1 : rest + 1);
}

uint64_t subject_total(const struct subject *subject, const num *variables) {
    uint64_t total = 0;
    size_t singles = variable_count(subject) - (subject->list != NO_LIST);
    for (size_t i = 0; i < singles; i++) total += subject->free[i] ? variables[i].bits : 0;
    for (size_t i = 0; subject->list && i < list_of(variables[singles])->count; i++)
        total += list_of(variables[singles])->at[i].bits + 1;
    return total;
}
