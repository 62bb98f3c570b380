/* A rule as a game. Its slots are the values of its parameters. */
#include <string.h>

#include "engine/position.h"
#include "rule/rule.h"

static const char *adopt(struct part *term) {
    const struct rule *rule = rule_of(term->game->type);
    struct env *env = term->game->env;
    if (rule->list && term->count < rule->width - 1)
        return format(env, _("a position of %s begins with its single numbers, and has too few"),
                      term->game->type->name);
    if (rule->list) *term = list_part(*term);
    if (rule->list == BAG) bag_sort(env, (num *)term->at + rule->width, term->count - rule->width);
    FOR_EACH_PART (
        place, ((struct position){term, rule->required && (rule->list || term->count % rule->width == 0)}))
        if (!rule_admits(place.part))
            return format(env, _("%s is not a position, as it fails the rule's require"),
                          term_brief(place.part));
    return NULL;
}

static const char *usage_of(struct source *source, const struct rule *rule) {
    struct text text = text_new(source->memory.env);
    text_add(&text, source->type.name);
    for (size_t i = 0; i < rule->param_count; i++)
        text_format(&text, "%c%s=VALUE", i ? ',' : ':', rule->params[i].name);
    return string_keep(&source->memory, text_abridge(text.env, text.at));
}

/* Numbers that have the same rule share it. Until all are made, nothing holds them. */
static void add_heap_rules(struct engine *engine, struct source *source, const struct rule *rule) {
    const char *texts[MOST_HEAP_RULES];
    struct source *heaps[MOST_HEAP_RULES];
    if (rule->width > MOST_HEAP_RULES) return;
    for (size_t i = 0; i < rule->width; i++)
        if (!(texts[i] = one_heap_text(source->memory.env, rule, i))) return;
    for (size_t i = 0; i < rule->width; i++) {
        size_t same = 0;
        while (same < i && strcmp(texts[same], texts[i]) != 0) same++;
        heaps[i] = same < i ? heaps[same] : rule_source(engine, source->type.name, texts[i], NULL);
    }
    for (size_t i = 0; i < rule->width; i++) (source->heaps[i] = heaps[i])->held = true;
}

struct source *rule_source(struct engine *engine, const char *name, const char *text, const char *origin) {
    static const struct lister lister = {
        rule_list, N_("Guard the move with an if, or say loopy to count endless play as a draw")};
    static const struct game_type type = {.flags = GAME_RULE, .family = &lister, .rules.adopt = adopt};
    struct source *source = source_new(engine, &type, name);
    const struct rule *rule = rule_read(&source->memory, text, origin);
    source->data = (void *)rule;
    state_type_fill(&source->type, rule->list ? 0 : rule->width, rule->loopy, rule->splits);
    if (rule->wins) source->type.rules.wins_at_once = rule_wins_at_once;
    source->type.usage = source->type.example = usage_of(source, rule);
    source->type.params = rule->params;
    source->type.param_count = rule->param_count;
    source->type.variables = rule->state;
    add_heap_rules(engine, source, rule);
    return source;
}
