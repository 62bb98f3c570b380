/* A variant lives in its rule's memory, for one set of parameters and one play. A move that it finds is the
 * rule's number for it, the count of its loops, the option, and then the loops. */
#include "law/by_law.h"

#include <string.h>

struct variant {
    struct source source;
    struct subject subject;
    uint64_t sought_for; /* the allowance for its tables */
    struct laws laws;
};

const struct laws *laws_of(const struct game *game) {
    bool is_variant = game->flags & GAME_RULE && source_of(game->type)->origin != source_of(game->type);
    return is_variant ? &((const struct variant *)game->type)->laws : NULL;
}

static const struct laws *laws_in(struct part part) {
    return &((const struct variant *)part.game->type)->laws;
}

static num claim_at(struct law law, struct part part) {
    return law_claim(law, subject_variables(law.subject, part));
}

static bool loses(struct part part) { return num_is(claim_at(laws_in(part)->losing, part), 0); }
static bool misere(struct part part) { return !loses(part); }

/* Without a law of values, those are still searched. */
static struct fact grundy(struct part part, struct query query) {
    const struct game_type *type = part.game->type;
    if (laws_in(part)->values.kind) return exactly(claim_at(laws_in(part)->values, part), type->basis);
    struct fact known = outcome(!loses(part), type->basis);
    return needs_work(part, query, known) ? source_of(type)->origin->type.theory.value(part, query) : known;
}

static struct rule_step step_of(struct part part, struct move move) {
    if (!move.at) return (struct rule_step){0};
    size_t loops = move.at[1].bits, count = move.count - TYPED_MOVE - loops;
    return (struct rule_step){
        move.at[0].bits, {move.at + TYPED_MOVE + count, loops, 0}, {part.game, count, move.at + TYPED_MOVE}};
}

static struct move move_of(struct rule_step step) {
    size_t count = TYPED_MOVE + step.option.count + step.loops.count;
    struct move move = {count, nums_new(step.option.game->env, count)};
    move.at[0] = NUM(step.number);
    move.at[1] = NUM(step.loops.count);
    memcpy(move.at + TYPED_MOVE, step.option.at, step.option.count * sizeof(num));
    memcpy(move.at + TYPED_MOVE + step.option.count, step.loops.at, step.loops.count * sizeof(num));
    return move;
}

static bool first_move_to(struct part part, struct part option, struct rule_step *step) {
    *step = (struct rule_step){0};
    return laws_in(part)->losing.kind->next_move(laws_in(part)->losing, part, (struct wish){option, NUM(0)},
                                                 false, step);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (move.count < TYPED_MOVE)
        return source_of(part.game->type)->origin->type.rules.apply(part, move, left);
    struct rule_step step = step_of(part, move);
    *left = step.option;
    return step.number || first_move_to(part, *left, &step) ? NULL : "the rules allow no such move";
}

/* NULL if neither law can tell which options meet the goal. */
static const struct law *law_for(struct part part, struct goal goal) {
    const struct laws *laws = laws_in(part);
    if (num_is(goal.value, 0) && !subject_rule(laws->losing.subject)->splits) return &laws->losing;
    return laws->values.kind ? &laws->values : NULL;
}

/* An option counts at the first move that leaves it. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    const struct law *law = law_for(part, goal);
    struct rule_step step = step_of(part, *move), first;
    if (!law) return STEP_DECLINED;
    do {
        if (!law->kind->next_move(*law, part, (struct wish){.claim = goal.value}, false, &step))
            return STEP_DONE;
    } while (
        move->at && first_move_to(part, step.option, &first) &&
        (first.number != step.number || nums_compare(first.loops.at, step.loops.at, step.loops.count) != 0));
    *move = move_of(step);
    return STEP_FOUND;
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    const struct law *law = law_for(part, goal);
    struct rule_step step = {0};
    if (!law || !law->kind->next_move(*law, part, (struct wish){.claim = goal.value}, true, &step))
        return false;
    *move = move_of(step);
    return true;
}

static void explain(struct part part, struct explanation explanation) {
    const struct laws *laws = laws_in(part);
    struct text *text = explanation.text;
    text_format(text, "The player to move loses exactly when  %s\n", law_text(laws->losing));
    if (laws->values.kind) text_format(text, "The value is  %s\n", law_text(laws->values));
    text_add(text, part.game->type->basis == NIMBER_BY_PROOF
                       ? "That is proved by induction on the length of play.\n"
                       : "That is a guess, which was checked on small positions only.\n");
    if (laws->values.kind)
        text_format(text, "Here the value is %s.\n", num_brief(text->env, claim_at(laws->values, part)));
    else
        text_add(text, loses(part) ? "Here the condition holds.\n" : "Here the condition fails.\n");
}

static struct law law_keep(struct variant *variant, struct law law) {
    law.subject = &variant->subject;
    return law.kind->keep(law, &variant->source.origin->memory);
}

static void set_hooks(struct variant *variant) {
    struct game_type *type = &variant->source.type;
    struct arena *memory = &variant->source.origin->memory;
    bool proved = type->basis == NIMBER_BY_PROOF;
    type->reason = type->misere_reason = string_keep(
        memory, format(memory->env,
                       proved ? "a proved law says that the player to move loses exactly when %s"
                              : "a guessed law says that the player to move loses exactly when %s",
                       text_abridge(memory->env, law_text(variant->laws.losing))));
    if (proved) type->flags &= ~(unsigned)GAME_UNPROVEN;
    type->rules.apply = apply;
    type->theory.next_to = next_to;
    type->theory.pick = proved ? NULL : pick;
    type->theory.explain = explain;
    if (variant->subject.misere)
        type->theory.misere = misere;
    else
        type->theory.value = grundy;
}

/* It takes the laws that have at least this status. */
static void add_variant(struct subject subject, const struct findings *found, unsigned status,
                        uint64_t sought_for) {
    struct source *origin = source_of(subject.type)->origin;
    struct arena *memory = &origin->memory;
    size_t count = variable_count(&subject);
    subject.slots.at = nums_keep(memory, subject.slots.at, subject.slots.count);
    subject.names = arena_copy(memory, subject.names, count * sizeof *subject.names);
    subject.free = arena_copy(memory, subject.free, count * sizeof *subject.free);
    struct variant *variant = arena_alloc(memory, sizeof *variant);
    *variant =
        (struct variant){{origin->type, .data = origin->data, .origin = origin, .next = origin->variants},
                         subject,
                         sought_for,
                         .laws.reach = found->losing.reach};
    variant->source.type.basis = status == LAW_PROVED ? NIMBER_BY_PROOF : NIMBER_BY_GUESS;
    if (found->values.status >= status) variant->laws.values = law_keep(variant, found->values.law);
    if (found->losing.status >= status) {
        variant->laws.losing = law_keep(variant, found->losing.law);
        set_hooks(variant);
    }
    origin->variants = &variant->source;
}

/* The latest comes first, and a guess before its proved variant. */
static const struct variant *find_variant(const struct game *game, bool misere, nimber_basis basis) {
    for (const struct source *source = source_of(game->type)->origin->variants; source;
         source = source->next) {
        const struct variant *variant = (const struct variant *)source;
        if (variant->subject.misere == misere && source->type.basis <= basis &&
            nums_compare(variant->subject.slots.at, game->param, game->param_count) == 0)
            return variant;
    }
    return NULL;
}

/* A fault of the rule in a small position need not concern the position at hand. */
static struct findings find_laws(const struct subject *subject, struct allowance allowance,
                                 struct arena *home) {
    struct env *env = subject->engine->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status == NIMBER_CANCELLED || env->failure.status == NIMBER_SYSTEM)
            env_raise(env, &env->failure);
        return (struct findings){0};
    }
    struct findings found = laws_discover(subject, allowance, home);
    attempt_keep(&attempt);
    return found;
}

/* A patch has not been tested beyond the last counterexample. And a table that stops short of the rule's own
 * numbers may not have seen one of its moves at all. */
static void drop_weak_guess(const struct subject *subject, struct finding *finding) {
    num largest = rule_largest_number(subject->engine->env, subject_rule(subject));
    for (size_t i = 0; i < subject->params; i++) largest = num_max(largest, subject->slots.at[i]);
    if (finding->status == LAW_CHECKED && (finding->patched || num_lt(NUM(finding->reach), largest)))
        finding->status = LAW_NONE;
}

void laws_seek(struct game *game, bool misere, struct allowance allowance, struct arena *home) {
    const struct variant *known = find_variant(game, misere, NIMBER_BY_PROOF);
    if (known && (known->laws.losing.kind || known->sought_for >= allowance.tables)) return;
    struct subject subject = {
        game->engine, game->type, {(num *)game->param, game->param_count, 0}, .misere = misere};
    subject_name(&subject, 0);
    struct findings found = find_laws(&subject, allowance, home);
    drop_weak_guess(&subject, &found.losing);
    drop_weak_guess(&subject, &found.values);
    add_variant(subject, &found, LAW_PROVED, allowance.tables);
    if (found.losing.status == LAW_CHECKED || found.values.status == LAW_CHECKED)
        add_variant(subject, &found, LAW_CHECKED, allowance.tables);
}

struct game *game_by_law(struct game *game, bool misere, nimber_basis basis) {
    const struct variant *variant = can_have_laws(game) ? find_variant(game, misere, basis) : NULL;
    return variant && variant->laws.losing.kind
               ? game_open(game->engine, &variant->source.type, game->param, game->param_count, NULL)
               : NULL;
}
