/* A twin lives in its rule's memory, for one set of parameters and one play. A move that it finds is the
 * rule's number for it, the count of its loops, the option, and then the loops. */
#include "discover/twin.h"

#include <string.h>

#include "discover/strategy.h"
#include "rule/parser.h"

struct twin {
    struct source source;
    struct subject subject;
    uint64_t sought_for; /* the allowance for its tables */
    struct law losing, values;
    const char *losing_text, *values_text; /* NULL if there is no such law */
    int32_t reach;
};

static const struct twin *twin_in(const struct game *game) { return (const struct twin *)game->type; }

static num claim_at(struct law law, struct part part) {
    return law_claim(law, subject_variables(law.subject, part));
}

static bool loses(struct part part) { return num_is(claim_at(twin_in(part.game)->losing, part), 0); }
static bool misere(struct part part) { return !loses(part); }
static struct fact know(struct part part) { return outcome(!loses(part), part.game->type->basis); }

static struct fact table(struct part part) {
    return exactly(claim_at(twin_in(part.game)->values, part), part.game->type->basis);
}

static bool try_value(struct part part) { return twin_in(part.game)->values_text; }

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
    return law_next_move(twin_in(part.game)->losing, part, (struct wish){option, NUM(0)}, false, step);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (move.count < TYPED_MOVE) return source_of(part.game->type)->origin->type.apply(part, move, left);
    struct rule_step step = step_of(part, move);
    *left = step.option;
    return step.number || first_move_to(part, *left, &step) ? NULL : "the rules allow no such move";
}

/* NULL if neither law can tell which options meet the goal. */
static const struct law *law_for(struct part part, struct goal goal) {
    const struct twin *twin = twin_in(part.game);
    bool splits = subject_rule(&twin->subject)->splits;
    if (num_is(goal.value, 0) && !splits) return &twin->losing;
    return twin->values_text ? &twin->values : NULL;
}

/* An option counts at the first move that leaves it. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    const struct law *law = law_for(part, goal);
    struct rule_step step = step_of(part, *move), first;
    if (!law) return STEP_DECLINED;
    do {
        if (!law_next_move(*law, part, (struct wish){.claim = goal.value}, false, &step)) return STEP_DONE;
    } while (
        move->at && first_move_to(part, step.option, &first) &&
        (first.number != step.number || nums_compare(first.loops.at, step.loops.at, step.loops.count) != 0));
    *move = move_of(step);
    return STEP_FOUND;
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    const struct law *law = law_for(part, goal);
    struct rule_step step = {0};
    if (!law || !law_next_move(*law, part, (struct wish){.claim = goal.value}, true, &step)) return false;
    *move = move_of(step);
    return true;
}

static void explain(struct part part, struct lesson lesson) {
    const struct twin *twin = twin_in(part.game);
    struct env *env = part.game->env;
    text_format(lesson.text, "The player to move loses exactly when  %s\n", twin->losing_text);
    if (twin->values_text) text_format(lesson.text, "The value is  %s\n", twin->values_text);
    text_add(lesson.text, part.game->type->basis == NIMBER_BY_PROOF
                              ? "That is proved by induction on the length of play.\n"
                              : "That is a guess, which was checked on small positions only.\n");
    text_format(lesson.text, "Here the condition %s%s.\n", loses(part) ? "holds" : "fails",
                twin->values_text ? format(env, ", and the value is %s", num_brief(env, table(part).value))
                                  : "");
}

static struct law law_keep(struct twin *twin, const char *formula, bool of_values) {
    const struct subject *subject = &twin->subject;
    return (struct law){
        subject, formula_read(&twin->source.origin->memory, formula, subject->names, variable_count(subject)),
        of_values};
}

static void set_hooks(struct twin *twin) {
    struct game_type *type = &twin->source.type;
    struct arena *memory = &twin->source.origin->memory;
    bool proved = type->basis == NIMBER_BY_PROOF;
    type->theory = type->misere_theory = string_keep(
        memory, format(memory->env, "a %s law says that the player to move loses exactly when %s",
                       proved ? "proved" : "guessed", text_abridge(memory->env, twin->losing_text)));
    if (proved) type->flags &= ~(unsigned)GAME_UNPROVEN;
    type->apply = apply;
    type->next_to = next_to;
    type->pick = proved ? NULL : pick;
    type->explain = explain;
    if (twin->subject.misere) {
        type->misere = misere;
        return;
    }
    type->loses = loses;
    type->try_value = try_value;
    if (twin->values_text)
        type->table = table;
    else
        type->know = know;
}

/* It takes the laws that have at least this status. */
static void add_twin(struct subject subject, const struct findings *found, unsigned status,
                     uint64_t sought_for) {
    struct source *origin = source_of(subject.type)->origin;
    struct arena *memory = &origin->memory;
    size_t count = variable_count(&subject);
    subject.slots.at = nums_keep(memory, subject.slots.at, subject.slots.count);
    subject.names = arena_copy(memory, subject.names, count * sizeof *subject.names);
    subject.free = arena_copy(memory, subject.free, count * sizeof *subject.free);
    struct twin *twin = arena_alloc(memory, sizeof *twin);
    *twin = (struct twin){{origin->type, .data = origin->data, .origin = origin, .next = origin->twins},
                          subject,
                          sought_for,
                          .reach = found->losing.reach};
    twin->source.type.basis = status == LAW_PROVED ? NIMBER_BY_PROOF : NIMBER_BY_GUESS;
    if (found->values.status >= status)
        twin->values = law_keep(twin, twin->values_text = string_keep(memory, found->values.formula), true);
    if (found->losing.status >= status) {
        twin->losing = law_keep(twin, twin->losing_text = string_keep(memory, found->losing.formula), false);
        set_hooks(twin);
    }
    origin->twins = &twin->source;
}

/* The latest comes first, and a guess before its proved twin. */
static const struct twin *find_twin(const struct game *game, bool misere, nimber_basis basis) {
    for (const struct source *source = source_of(game->type)->origin->twins; source; source = source->next) {
        const struct twin *twin = (const struct twin *)source;
        if (twin->subject.misere == misere && source->type.basis <= basis &&
            nums_compare(twin->subject.slots.at, game->param, game->param_count) == 0)
            return twin;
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

void twins_seek(struct game *game, bool misere, struct allowance allowance, struct arena *home) {
    const struct twin *known = find_twin(game, misere, NIMBER_BY_PROOF);
    if (known && (known->losing_text || known->sought_for >= allowance.tables)) return;
    struct subject subject = {
        game->engine, game->type, {(num *)game->param, game->param_count, 0}, .misere = misere};
    subject_name(&subject, 0);
    struct findings found = find_laws(&subject, allowance, home);
    drop_weak_guess(&subject, &found.losing);
    drop_weak_guess(&subject, &found.values);
    add_twin(subject, &found, LAW_PROVED, allowance.tables);
    if (found.losing.status == LAW_CHECKED || found.values.status == LAW_CHECKED)
        add_twin(subject, &found, LAW_CHECKED, allowance.tables);
}

struct game *twin_of(struct game *game, bool misere, nimber_basis basis) {
    const struct twin *twin = can_have_twin(game) ? find_twin(game, misere, basis) : NULL;
    return twin && twin->losing_text
               ? game_open(game->engine, &twin->source.type, game->param, game->param_count, NULL)
               : NULL;
}

const char *twin_formula(const struct game *twin, int32_t *reach) {
    *reach = twin_in(twin)->reach;
    return twin_in(twin)->losing_text;
}
