/* A variant's hooks. A move that it finds is the rule's number for it, the count of its loops, the option,
 * and then the loops. */
#include "law/variant.h"

#include <string.h>

#include "engine/search.h"
#include "law/automatic/automatic.h"

enum { MOST_LISTED = 100000, LONGEST_LISTED = 64 };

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

static bool covers(struct law law, struct part part) {
    return law.kind && (!law.domain || law_applies(law, subject_variables(law.subject, part)));
}

static const struct game_type *origin_of(struct part part) {
    return &source_of(part.game->type)->origin->type;
}

static bool loses(struct part part) { return num_is(claim_at(laws_in(part)->losing, part), 0); }

static bool misere(struct part part) {
    return covers(laws_in(part)->losing, part)
               ? !loses(part)
               : misere_outcome(
                     part.game->env,
                     (struct position){&(struct part){game_origin(part.game), part.count, part.at}, 1},
                     false) == WINS;
}

/* What the laws do not say is still searched. */
static struct fact grundy(struct part part, struct query query) {
    const struct game_type *type = part.game->type;
    if (covers(laws_in(part)->values, part))
        return exactly(claim_at(laws_in(part)->values, part), type->basis);
    if (!covers(laws_in(part)->losing, part)) return origin_of(part)->theory.value(part, query);
    struct fact known = outcome(!loses(part), type->basis);
    return needs_work(part, query, known) ? origin_of(part)->theory.value(part, query) : known;
}

/* Whether automata or z3 may be asked for the moves. */
static bool is_plain(struct part part) {
    return rule_of(part.game->type)->plain && !laws_in(part)->losing.domain;
}

static struct rule_step step_of(struct part part, struct move move) {
    if (!move.at) return (struct rule_step){0};
    size_t loops = num_size(move.at[1]), count = move.count - TYPED_MOVE - loops;
    return (struct rule_step){num_size(move.at[0]),
                              {move.at + TYPED_MOVE + count, loops, 0},
                              {part.game, count, move.at + TYPED_MOVE}};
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
    if (move.count < TYPED_MOVE) return origin_of(part)->rules.apply(part, move, left);
    struct rule_step step = step_of(part, move);
    struct law law = laws_in(part)->losing;
    *left = step.option;
    if (step.number || law.kind->next_move(law, part, (struct wish){*left, NUM(0)}, true, &step)) return NULL;
    if (!is_plain(part)) return origin_of(part)->rules.apply(part, move, left);
    return first_move_to(part, *left, &step) ? NULL : _("the rules allow no such move");
}

/* NULL if neither law can tell which options meet the goal. */
static const struct law *law_for(struct part part, struct goal goal) {
    const struct laws *laws = laws_in(part);
    if (num_is(goal.value, 0) && !rule_of(part.game->type)->splits) return &laws->losing;
    return laws->values.kind ? &laws->values : NULL;
}

/* An option counts at the first move that leaves it. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    const struct law *law = law_for(part, goal);
    struct rule_step step = step_of(part, *move), first;
    if (!law) return STEP_DECLINED;
    if (!is_plain(part) || law->domain || (law->formula && !expr_is_plain(law->formula))) {
        if (part.count <= LONGEST_LISTED && !state_option(part, MOST_LISTED, NULL)) return STEP_DECLINED;
        env_fail(part.game->env, NIMBER_TOO_LARGE, _("the moves are too many to try them all"));
    }
    do {
        if (!law->kind->next_move(*law, part, (struct wish){.claim = goal.value}, false, &step))
            return STEP_DONE;
    } while (
        move->at && first_move_to(part, step.option, &first) &&
        (first.number != step.number || nums_compare(first.loops.at, step.loops.at, step.loops.count) != 0));
    *move = move_of(step);
    return STEP_FOUND;
}

struct picking {
    struct part part;
    struct goal goal;
    struct move move;
    enum step step;
};

static void pick_in_order(void *data) {
    struct picking *picking = data;
    struct part part = picking->part, option;
    picking->step = next_to(part, picking->goal, &picking->move);
    for (size_t i = 0; picking->step == STEP_DECLINED && state_option(part, i, &option); i++) {
        struct position parts = {&option, 1};
        if (position_is_sudden(parts) ||
            (picking->goal.misere ? misere_outcome(part.game->env, parts, false) != LOSES
                                  : !term_has_value(option, picking->goal.value)))
            continue;
        picking->move = MOVE(part.game->env, NUM(i));
        picking->step = STEP_FOUND;
    }
}

/* If no likely move serves, all are tried for a while. Another part may have a move even if that fails. */
static bool pick(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    const struct law *law = law_for(part, goal);
    struct rule_step step;
    if (!law && num_is(goal.value, 0)) law = &laws_in(part)->losing;
    if (law && law->kind->next_move(*law, part, (struct wish){.claim = goal.value}, true, &step)) {
        *move = move_of(step);
        return true;
    }
    struct picking picking = {part, goal, .step = STEP_DONE};
    bool found = env_stage(env, env_share(env, 10 * ONE_SECOND, 4), pick_in_order, &picking) == NIMBER_OK &&
                 picking.step == STEP_FOUND;
    *move = picking.move;
    return found;
}

static bool skip_winners(struct game *game, bool is_misere, struct box box, num *at) {
    struct law law = laws_of(game)->losing;
    size_t last = variable_count(law.subject) - 1;
    if (is_misere != law.subject->misere || box.count != law.subject->numbers) return true;
    num *variables = subject_variables(law.subject, (struct part){game, box.count, at});
    if (!dfa_least(game->env, law.automaton, track(last) - 1, last, variables) ||
        num_lt(box.high[box.count - 1], variables[last]))
        return false;
    at[box.count - 1] = variables[last];
    return true;
}

static void explain(struct part part, struct explanation explanation) {
    const struct laws *laws = laws_in(part);
    struct text *text = explanation.text;
    text_format(text, _("The player to move loses exactly when  %s\n"), law_text(laws->losing));
    if (laws->values.kind) text_format(text, _("The value is  %s\n"), law_text(laws->values));
    text_add(text, part.game->type->basis == NIMBER_BY_PROOF
                       ? _("That is proved by induction on the length of play.\n")
                       : _("That is a guess, which was checked on small positions only.\n"));
    if (!covers(laws->losing, part))
        text_add(text, _("The law does not speak of this position, so it was searched.\n"));
    else if (covers(laws->values, part))
        text_format(text, _("Here the value is %s.\n"), num_brief(text->env, claim_at(laws->values, part)));
    else
        text_add(text, loses(part) ? _("Here the condition holds.\n") : _("Here the condition fails.\n"));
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
                       proved ? _("a proved law says that the player to move loses exactly when %s")
                              : _("a guessed law says that the player to move loses exactly when %s"),
                       text_abridge(memory->env, law_text(variant->laws.losing))));
    bool picks =
        !proved || variant->subject.list || (variant->laws.losing.singles && !variant->laws.losing.automaton);
    type->flags = (proved ? type->flags & ~(unsigned)GAME_UNPROVEN : type->flags) | (picks ? GAME_PICKED : 0);
    type->rules.apply = apply;
    type->theory.next_to = next_to;
    type->theory.pick = picks ? pick : NULL;
    if (variant->laws.losing.automaton) type->theory.skip_winners = skip_winners;
    type->theory.explain = explain;
    if (variant->subject.misere)
        type->theory.misere = misere;
    else
        type->theory.value = grundy;
}

struct variant *variant_add(struct subject subject, const struct findings *found, unsigned status) {
    struct source *origin = source_of(subject.type)->origin;
    struct arena *memory = &origin->memory;
    subject = subject_keep(subject, memory);
    struct variant *variant = arena_alloc(memory, sizeof *variant);
    *variant =
        (struct variant){{origin->type, .data = origin->data, .origin = origin, .next = origin->variants},
                         subject,
                         .limits = env_limits(memory->env),
                         .laws.reach = found->losing.reach,
                         .losing_proved = found->losing.status == LAW_PROVED};
    variant->source.type.basis = status == LAW_PROVED ? NIMBER_BY_PROOF : NIMBER_BY_GUESS;
    if (found->values.status >= status) variant->laws.values = law_keep(variant, found->values.law);
    if (found->losing.status >= status) {
        variant->laws.losing = law_keep(variant, found->losing.law);
        set_hooks(variant);
    }
    origin->variants = &variant->source;
    return variant;
}
