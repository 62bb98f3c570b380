/* Which laws a rule's variants get: the rule's own, once they are checked, and those that are discovered.
 *
 * A law for all values of the parameters is sought once. If it cannot be proved as it stands, it is proved
 * for each set of values that comes, which is much quicker than discovering a law for that set. */
#include "law/by_law.h"

#include <string.h>

#include "law/variant.h"

enum {
    SMALL_PARAMETER = 8
}; /* up to here, the law for the very values is as quick to find, and often simpler */

static struct subject subject_of(struct game *game, bool misere, bool general) {
    struct subject subject = {
        game->engine,
        game->type,
        {nums_keep(&game->env->scratch, game->param, game->param_count), game->param_count, 0},
        .misere = misere,
        .positive = general};
    for (size_t i = 0; general && i < game->param_count; i++)
        subject.slots.at[i] = num_dec(game->env, NUM(0));
    subject_name(&subject, (struct heaps){0});
    return subject;
}

static bool is_general(const struct variant *variant) {
    return variant->subject.params && *variant->subject.free;
}

static bool has_general_form(const struct game *game) {
    for (size_t i = 0; i < game->param_count; i++)
        if (num_is(game->param[i], 0)) return false;
    return game->param_count;
}

static bool suits(const struct variant *variant, const struct game *game, bool misere) {
    return variant->subject.misere == misere &&
           (is_general(variant)
                ? has_general_form(game)
                : nums_compare(variant->subject.slots.at, game->param, game->param_count) == 0);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define FOR_EACH_VARIANT(name, game)                                                                         \
    for (const struct variant *name = (const struct variant *)source_of((game)->type)->origin->variants;     \
         name; name = (const struct variant *)(name)->source.next)
// NOLINTEND(bugprone-macro-parentheses)

/* The latest of its kind, which is the guess if there is one. */
static const struct variant *find_record(const struct game *game, bool misere, bool general, bool typed) {
    FOR_EACH_VARIANT (variant, game)
        if (variant->typed == typed && is_general(variant) == general && suits(variant, game, misere))
            return variant;
    return NULL;
}

/* There is no such record, or it settles nothing and the limits have risen since. */
static bool is_open_question(const struct variant *record) {
    return !record || (!record->refutation &&
                       !(record->laws.losing.kind && record->source.type.basis == NIMBER_BY_PROOF) &&
                       env_allows_more(record->subject.engine->env, record->limits));
}

static bool has_parameter_above(const struct game *game, num bound) {
    for (size_t i = 0; i < game->param_count; i++)
        if (num_lt(bound, game->param[i])) return true;
    return false;
}

static unsigned merit(const struct variant *variant) {
    return 8U * variant->losing_proved + 4U * variant->typed + 2U * !!variant->laws.values.kind +
           !is_general(variant);
}

/* A guess for all parameters serves only as far as its table went, and the user's own is checked for each. No
 * guess outlives a longer search. */
static const struct variant *best_variant(const struct game *game, bool misere, nimber_basis basis) {
    const struct variant *best = NULL;
    bool barred = false;
    uint64_t longest[2] = {0}; /* of the searches from this one on, by generality */
    FOR_EACH_VARIANT (variant, game) {
        barred |= variant->bars_general && suits(variant, game, misere);
        nimber_basis own = variant->source.type.basis;
        if (!suits(variant, game, misere)) continue;
        uint64_t *later = &longest[is_general(variant)];
        if (variant->sought_for > *later) *later = variant->sought_for;
        if (!variant->laws.losing.kind || own > basis) continue;
        if (!variant->typed && own != NIMBER_BY_PROOF && variant->sought_for < *later) continue;
        if ((variant->typed || barred) && is_general(variant) && own != NIMBER_BY_PROOF) continue;
        if (is_general(variant) && own != NIMBER_BY_PROOF &&
            has_parameter_above(game, NUM(variant->laws.reach)))
            continue;
        if (!best || merit(variant) > merit(best) ||
            (merit(variant) == merit(best) && own < best->source.type.basis))
            best = variant;
    }
    return best;
}

struct game *game_by_law(struct game *game, bool misere, nimber_basis basis) {
    const struct variant *variant = can_have_laws(game) ? best_variant(game, misere, basis) : NULL;
    return variant ? game_open(game->engine, &variant->source.type, game->param, game->param_count, NULL)
                   : NULL;
}

struct period laws_period(struct game *variant, bool of_values) {
    struct law law = of_values ? laws_of(variant)->values : laws_of(variant)->losing;
    struct subject subject = subject_of(game_origin(variant), law.subject->misere, false);
    law.subject = &subject;
    return law.kind->period(law);
}

static void add_variants(struct subject subject, const struct findings *found, uint64_t sought_for,
                         bool typed) {
    bool has_guess = found->losing.status == LAW_CHECKED || found->values.status == LAW_CHECKED;
    for (unsigned status = LAW_PROVED; status >= (has_guess ? LAW_CHECKED : LAW_PROVED); status--) {
        struct variant *variant = variant_add(subject, found, status);
        variant->sought_for = sought_for;
        variant->typed = typed;
    }
}

/* Raises the failure unless it is one that other positions, or other parameters, need not share. */
static void excuse(struct env *env) {
    if (env->failure.status == NIMBER_CANCELLED || env->failure.status == NIMBER_SYSTEM)
        env_raise(env, &env->failure);
}

static struct findings find_laws(const struct subject *subject, struct allowance allowance,
                                 struct arena *home) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(subject->engine->env, &attempt)) {
        excuse(subject->engine->env);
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

static void discover(struct game *game, bool misere, bool general, struct allowance allowance,
                     struct arena *home) {
    struct subject subject = subject_of(game, misere, general);
    uint64_t sought_for = allowance.tables;
    if (general) allowance.proofs /= 5;
    struct findings found = find_laws(&subject, allowance, home);
    drop_weak_guess(&subject, &found.losing);
    drop_weak_guess(&subject, &found.values);
    add_variants(subject, &found, sought_for, false);
}

static struct checked check_quietly(struct law law, struct patience patience, struct arena *home) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(law.subject->engine->env, &attempt)) {
        excuse(law.subject->engine->env);
        return (struct checked){.proof.result = PROOF_BREAKS};
    }
    struct checked checked = law_check(law, patience, home);
    attempt_keep(&attempt);
    return checked;
}

static bool is_refuted(const struct checked *checked) {
    return checked->trial.refuted || checked->proof.result > PROOF_FOUND;
}

static struct finding finding_of(struct law law, const struct checked *checked) {
    if (checked->trial.law.kind) law = checked->trial.law;
    uint64_t total = checked->trial.next ? subject_total(law.subject, checked->trial.next) : 0;
    return (struct finding){is_refuted(checked)                    ? LAW_NONE
                            : checked->proof.result == PROOF_FOUND ? LAW_PROVED
                                                                   : LAW_CHECKED,
                            .law = law, .reach = (int32_t)(total - (total > 0))};
}

static void set_parameters(void *data) {
    struct law *law = data;
    struct env *env = law->subject->engine->env;
    law->formula = expr_copy(
        &env->scratch,
        with_constants(env, law->formula, law->subject->slots.at, law->subject->params, !law->of_values),
        NULL);
}

/* Whether the general law is proved, at least for these parameters. If it fails for them, it is no guess
 * either. */
static bool prove_general(struct game *game, bool misere, struct allowance allowance, struct arena *home) {
    if (!has_general_form(game)) return false;
    const struct variant *general = find_record(game, misere, true, false);
    if (is_open_question(general) || (!general->laws.losing.kind && general->sought_for < allowance.tables))
        discover(game, misere, true, allowance, home);
    general = find_record(game, misere, true, false);
    if (general->losing_proved || !general->laws.losing.kind) return general->losing_proved;
    struct subject subject = subject_of(game, misere, false);
    struct findings found = {0};
    struct finding *const findings[] = {&found.values, &found.losing};
    for (size_t i = 0; i < COUNT_OF(findings) && found.losing.status != LAW_PROVED; i++) {
        struct law law = i ? general->laws.losing : general->laws.values;
        if (!law.kind) continue;
        law.subject = &subject;
        if (env_try(game->env, set_parameters, &law) != NIMBER_OK) {
            excuse(game->env);
            continue;
        }
        struct checked checked = check_quietly(law, (struct patience){.proof = allowance.proofs / 2}, home);
        *findings[i] = finding_of(law, &checked);
        if (is_refuted(&checked))
            variant_add(subject, &(struct findings){0}, LAW_PROVED)->bars_general = true;
        if (found.values.status == LAW_PROVED) found.losing = losing_by_values(found.values);
    }
    if (found.losing.status == LAW_PROVED) variant_add(subject, &found, LAW_PROVED);
    return found.losing.status == LAW_PROVED;
}

void laws_seek(struct game *game, bool misere, bool of_values, struct allowance allowance,
               struct arena *home) {
    const struct variant *best = best_variant(game, misere, NIMBER_BY_PROOF),
                         *known = find_record(game, misere, false, false);
    bool hasty = best && best->sought_for < allowance.tables && env_allows_more(game->env, best->limits);
    if ((best && (best->laws.values.kind || !(of_values || hasty))) ||
        (!is_open_question(known) && known->sought_for >= allowance.tables))
        return;
    bool large = has_parameter_above(game, NUM(SMALL_PARAMETER));
    if (large && !best && prove_general(game, misere, allowance, home) &&
        (!of_values || best_variant(game, misere, NIMBER_BY_PROOF)->laws.values.kind))
        return;
    discover(game, misere, false, allowance, home);
    if (!large && !best_variant(game, misere, NIMBER_BY_PROOF)) prove_general(game, misere, allowance, home);
}

static const char *truth_at(struct law law, const num *variables, struct part term, struct arena *home) {
    struct env *env = term.game->env;
    num claim = law_claim(law, variables);
    if (law.of_values)
        return format(env, _("it gives the value %s, but the value is %s"), num_brief(env, claim),
                      num_brief(env, position_truth(term, false, true, home)));
    return num_is(claim, 0) ? _("it says that the player to move loses, but they win")
                            : _("it says that the player to move wins, but they lose");
}

static struct failure refutation(const struct checked *checked, struct arena *home) {
    struct law law = checked->trial.law;
    struct env *env = law.subject->engine->env;
    const num *at = checked->trial.refuted                   ? checked->trial.next
                    : checked->proof.result == PROOF_REFUTES ? checked->proof.counterexample
                                                             : NULL;
    struct failure failure = {NIMBER_BAD_INPUT, .refutes = true};
    struct part term;
    struct text position = text_new(env);
    if (at && subject_position(law.subject, at, &term)) term_write(term, &position);
    const char *message = !position.length
                              ? format(env, _("the rule's law is false: %s"), checked->proof.reason)
                          : law.of_values && !checked->trial.refuted
                              ? format(env, _("the rule's law is refuted by %s"), term_brief(term))
                              : format(env, _("the rule's law is refuted by %s: %s"), term_brief(term),
                                       truth_at(law, at, term, home));
    strncat(failure.message, message, sizeof failure.message - 1);
    if (position.length < sizeof failure.hint)
        strncat(failure.hint, text_string(&position), sizeof failure.hint - 1);
    return failure;
}

/* For all parameters at once, a law may well be false and still serve for those at hand. */
static void check_typed(struct game *game, bool misere, bool general, uint64_t more, struct arena *home) {
    struct env *env = game->env;
    struct subject subject = subject_of(game, misere, general);
    struct patience patience = {more / 10, env_share(env, (general ? 1 : 6) * ONE_SECOND, 10), more};
    struct findings found = {0};
    for (int of_values = 0; of_values <= 1; of_values++) {
        struct law law = typed_law(&subject, of_values);
        if (!law.kind) continue;
        struct checked checked = (general ? check_quietly : law_check)(law, patience, home);
        if (is_refuted(&checked) && !general) {
            struct failure failure = refutation(&checked, home);
            const struct failure *kept =
                arena_copy(&source_of(game->type)->origin->memory, &failure, sizeof failure);
            struct variant *variant = variant_add(subject, &(struct findings){0}, LAW_PROVED);
            variant->typed = true;
            variant->refutation = kept;
            return;
        }
        *(of_values ? &found.values : &found.losing) = finding_of(law, &checked);
    }
    if (general && (found.losing.status == LAW_NONE) != !typed_law(&subject, false).kind)
        found = (struct findings){0};
    if (found.values.status > found.losing.status) found.losing = losing_by_values(found.values);
    add_variants(subject, &found, 0, true);
}

bool laws_check_typed(struct game *game, bool misere, struct arena *home) {
    const struct rule *rule = can_have_laws(game) ? rule_of(game->type) : NULL;
    if (!rule || !(rule->laws[false].formula || (rule->laws[true].formula && !misere))) return false;
    struct env *env = game->env;
    uint64_t more = env_share(env, ONE_SECOND, 8);
    const struct variant *general = find_record(game, misere, true, true);
    if (has_general_form(game) && is_open_question(general)) check_typed(game, misere, true, more / 2, home);
    general = find_record(game, misere, true, true);
    bool whole = general && general->laws.losing.kind &&
                 (misere || !rule->laws[true].formula || general->laws.values.kind);
    if (whole && general->source.type.basis == NIMBER_BY_PROOF) return true;
    if (is_open_question(find_record(game, misere, false, true)))
        check_typed(game, misere, false, whole ? more / 100 : more, home);
    const struct failure *refuted = find_record(game, misere, false, true)->refutation;
    if (refuted) env_raise(env, refuted);
    return true;
}
