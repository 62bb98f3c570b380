/* A guess that was fitted on one table must hold on each larger one. Automata may then prove it in a moment.
 * Once the tables are no longer tiny it goes to z3 too, briefly: a guess that z3 finds hard is more cheaply
 * refuted by the next table. What is left when the tables end gets the rest of the prover's time.
 *
 * Meanwhile an automaton is learnt. If that is proved first, the search for a formula goes on for a little.
 */
#include "law/find/discover.h"

#include <string.h>

#include "law/automatic/automatic.h"
#include "law/smt/smt.h"

enum {
    RIPE_CELLS = 700, /* times the cube of the rank */
    SECOND_OPINION_CELLS = 1 << 16,
    MOST_REFUTED = 12,
    MOST_HARD = 2,
    MOST_HASTY = 3,          /* on each table */
    FORMULA_CELLS = 1 << 16, /* for a law that is known */
    SMALL_TABLE = 1 << 17,
    LONG_LAW = 200,
    LONGEST_VALUES = 4000
};

#define BRIEF_PROOF (3 * ONE_SECOND / 2)
#define FORMULA_TIME (ONE_SECOND / 2)

struct guess {
    formula formula;
    size_t length, weight;    /* the second is more if it is not linear */
    bool tested, tried, hard; /* on a larger table; by the prover; and is worth a longer try */
    bool patched, tried_hastily;
    const char *reason;
};

struct search {
    const struct subject *subject;
    struct arena *home;
    struct allowance left;
    uint64_t overtime; /* for fitting, since a table that was paid for should be used */
    struct grid grid;
    struct {
        struct guess *at; /* the lightest first */
        size_t count, room;
    } guesses;
    struct {
        struct finding *at;
        size_t count, room;
    } refuted; /* by the prover */
    const num *counterexample;
    struct finding finding;
    struct learning learning;
    struct finding learnt; /* an automaton, if it is proved */
};

/* Takes the time since `start` off an allowance. */
static void spend(uint64_t *left, uint64_t start) {
    uint64_t spent = clock_nanoseconds() - start;
    *left = spent < *left ? *left - spent : 0;
}

static bool is_known(const struct search *search, formula f) {
    for (size_t i = 0; i < search->guesses.count; i++)
        if (expr_equal(search->guesses.at[i].formula, f)) return true;
    for (size_t i = 0; i < search->refuted.count; i++)
        if (expr_equal(search->refuted.at[i].law.formula, f)) return true;
    return false;
}

/* A linear law is the easier to use. It is also the one kind whose certificate any SMT solver can check. */
static size_t weight_of(const struct search *search, formula f, size_t length) {
    return smt_is_linear(f) ? length : 2 * length + (search->subject->certified ? MOST_RULE_BYTES : 0);
}

static void add_guesses(struct search *search, struct formulas found, bool patched) {
    for (size_t i = 0; i < found.count; i++) {
        size_t length = formula_length(search->grid.env, found.at[i]), at = search->guesses.count;
        if (is_known(search, found.at[i]) ||
            length > (search->grid.of_values ? LONGEST_VALUES : MOST_RULE_BYTES))
            continue;
        PUSH(&search->grid.env->scratch, &search->guesses, (struct guess){0});
        size_t weight = weight_of(search, found.at[i], length);
        for (; at && search->guesses.at[at - 1].weight > weight; at--)
            search->guesses.at[at] = search->guesses.at[at - 1];
        search->guesses.at[at] = (struct guess){found.at[i], length, weight, .patched = patched};
    }
}

static void drop_guess(struct search *search, size_t index) {
    memmove(search->guesses.at + index, search->guesses.at + index + 1,
            (--search->guesses.count - index) * sizeof *search->guesses.at);
}

/* While a guess stands, a shorter one is sought only if that comes cheap, or if some number has turned out to
 * be bounded, which may make a finite list of a law that is not linear. */
static void fit_table(struct search *search) {
    struct fit fit = {.grid = &search->grid};
    uint64_t start = clock_nanoseconds();
    bool bounded = false, settled = search->guesses.count;
    for (size_t i = 0; i < search->grid.rank; i++) bounded |= search->grid.closed[i];
    for (size_t i = 0; i < search->guesses.count; i++)
        bounded &= search->guesses.at[i].tried && !search->guesses.at[i].hard;
    if (settled && search->grid.count > SECOND_OPINION_CELLS && !bounded) return;
    fit_laws(&fit, search->left.tables + search->overtime);
    add_guesses(search, fit.found, false);
    spend(&search->left.tables, start);
}

static nimber_status grow_table(struct search *search) {
    uint64_t start = clock_nanoseconds();
    struct grid before = search->grid;
    nimber_status status = table_grow(search->learnt.law, &search->grid, search->counterexample,
                                      search->left.tables, search->home);
    for (size_t i = search->guesses.count; status == NIMBER_OK && i--;) {
        search->guesses.at[i].tested = true;
        /* Pieces that were taken to go on along a bounded number are better drawn anew. */
        bool stale = memcmp(before.closed, search->grid.closed, sizeof before.closed) != 0 &&
                     search->guesses.at[i].length > LONG_LAW;
        if (stale || grid_misfit(&search->grid, search->guesses.at[i].formula, 0)) drop_guess(search, i);
    }
    spend(&search->left.tables, start);
    return status;
}

static struct finding finding_of(const struct search *search, formula f) {
    return (struct finding){.law = formula_law(search->subject, f, search->grid.of_values)};
}

static void learn_from(struct search *search, struct finding *refuted) {
    struct env *env = search->grid.env;
    struct fit fit = {.grid = &search->grid};
    struct part term;
    PUSH(&env->scratch, &search->refuted, *refuted);
    if (!refuted->proof.counterexample) return;
    search->counterexample = refuted->proof.counterexample;
    if (refuted->proof.result != PROOF_REFUTES ||
        !subject_position(search->subject, search->counterexample, &term))
        return;
    search->finding.reason = format(env, _("%s holds on the table, but fails at %s"),
                                    text_abridge(env, law_text(refuted->law)), term_brief(term));
    offer_patches(&fit, refuted, search->home);
    add_guesses(search, fit.found, true);
}

/* A guess that is refuted leaves the list, and others may join it. */
static void try_guess(struct search *search, size_t index, uint64_t nanoseconds) {
    struct guess *guess = &search->guesses.at[index];
    struct finding finding = finding_of(search, guess->formula);
    struct trial trial = {finding.law, search->home, .next = subject_first(search->subject)};
    uint64_t start = clock_nanoseconds();
    finding.proof = law_prove(&trial, nanoseconds < search->left.proofs ? nanoseconds : search->left.proofs);
    spend(&search->left.proofs, start);
    finding.law = trial.law;
    if (trial.refuted) finding.proof = (struct proof){PROOF_BREAKS, .counterexample = trial.next};
    guess->hard = !guess->tried && finding.proof.timed_out;
    guess->tried = true;
    guess->reason = finding.reason = finding.proof.reason;
    if (finding.proof.result == PROOF_FOUND) {
        search->finding = finding;
        search->finding.status = LAW_PROVED;
    } else if (finding.proof.result != PROOF_NONE) {
        drop_guess(search, index);
        learn_from(search, &finding);
    }
}

static bool is_over(const struct search *search) {
    return search->finding.status == LAW_PROVED || search->refuted.count >= MOST_REFUTED ||
           (search->learnt.status && search->left.any_form);
}

/* A guess that fails here is left to the next table. */
static void try_hastily(struct search *search) {
    for (size_t i = 0; i < search->guesses.count && i < MOST_HASTY && !is_over(search); i++) {
        struct guess *guess = &search->guesses.at[i];
        struct trial trial = {finding_of(search, guess->formula).law, search->home,
                              subject_first(search->subject), .hasty = true};
        uint64_t start = clock_nanoseconds();
        if (guess->tried_hastily || guess->tried || guess->weight > MOST_RULE_BYTES) continue;
        struct proof proof = law_prove(&trial, search->left.proofs / 2);
        spend(&search->left.proofs, start);
        guess->tried_hastily = true;
        if (proof.result == PROOF_FOUND)
            search->finding = (struct finding){LAW_PROVED, .law = trial.law, proof, proof.reason};
    }
}

static void try_learning(struct search *search) {
    uint64_t start = clock_nanoseconds();
    struct allowance allowance = {3 * search->overtime, search->left.proofs, false};
    if (is_over(search) || search->learnt.status) return;
    if (learn_law(&search->learning, search->subject, &search->grid, allowance, &search->learnt)) {
        search->left.tables = FORMULA_TIME < allowance.tables ? FORMULA_TIME : allowance.tables;
        search->overtime = search->left.tables;
    }
    spend(&search->left.proofs, start);
}

/* Fitting may have used up the time, while the sieve could still make the table that an automaton needs. */
static void learn_further(struct search *search) {
    if (search->guesses.count || !search->grid.slow || search->learning.hopeless ||
        !suits_automata(search->subject))
        return;
    search->left.tables = search->overtime;
    while (!is_over(search) && !search->learnt.status && grow_table(search) == NIMBER_OK)
        try_learning(search);
}

/* Behind a guess that stands, only a linear one is worth the prover's time. */
static void try_briefly(struct search *search) {
    for (size_t i = 0, hard = 0; i < search->guesses.count && hard < MOST_HARD && !is_over(search);) {
        const struct guess *guess = &search->guesses.at[i];
        size_t length = guess->length;
        if (guess->tried || (i && guess->weight > length)) {
            hard += guess->hard;
            i++;
            continue;
        }
        try_guess(search, i, BRIEF_PROOF + length * (ONE_SECOND / 1000));
        i = hard = 0;
    }
}

static void try_at_length(struct search *search) {
    for (size_t round = 0; round < MOST_HARD; round++) {
        size_t first = SIZE_MAX, hard = 0;
        for (size_t i = search->guesses.count; i--;)
            if (search->guesses.at[i].hard) first = i, hard++;
        if (!hard || is_over(search) || search->left.proofs < BRIEF_PROOF) return;
        try_guess(search, first, search->left.proofs / (hard > 1 && !round ? 2 : 1));
    }
}

/* Losing positions that thin out fast look like a finite list for a long way. So the table must go well past
 * where the next would lie, if the ratio of the last two were squared. */
static bool list_may_grow(const struct grid *grid) {
    uint64_t last = 1, before = 1, side = 0;
    for (size_t cell = 0; cell < grid->count; cell++) {
        uint64_t reach = grid->cells[cell] == LOSING ? (uint64_t)grid_reach(grid, cell) : 0;
        if (reach != last && reach > before) before = reach < last ? reach : last;
        if (reach > last) last = reach;
    }
    for (size_t i = 0; i < grid->rank; i++)
        if (!grid->closed[i] && (uint64_t)grid->sides[i] > side) side = (uint64_t)grid->sides[i];
    uint64_t ratio = last / before + 1;
    return 2 * last < side && side / ratio / ratio < 2 * last;
}

static bool is_list(const struct expr *expr) {
    bool plain = expr->joined != OP_MOD && (expr->kind != EXPR_UNARY || expr->op <= OP_ABS);
    for (const struct expr *operand = expr->operands; plain && operand; operand = operand->next)
        plain = is_list(operand);
    return plain;
}

/* A formula that fits the whole table was refuted beyond it. Another is no better, unless it differs there.
 */
static bool repeats_mistake(const struct search *search, struct law law) {
    for (size_t i = 0; i < search->refuted.count; i++) {
        const struct finding *refuted = &search->refuted.at[i];
        const num *at = refuted->proof.counterexample;
        if (grid_misfit(&search->grid, refuted->law.formula, 0)) continue;
        if (refuted->proof.result != PROOF_REFUTES || num_eq(law_claim(law, at), law_claim(refuted->law, at)))
            return true;
    }
    return false;
}

/* A guess that the prover was not shown may be one that it would refute. */
static void settle_for_checked(struct search *search) {
    for (size_t i = 0; i < search->guesses.count; i++) {
        struct guess *guess = &search->guesses.at[i];
        struct finding finding = finding_of(search, guess->formula);
        if (!guess->tested || !guess->tried || search->refuted.count >= MOST_REFUTED ||
            repeats_mistake(search, finding.law))
            continue;
        if (!search->grid.of_values && is_list(finding.law.formula) && list_may_grow(&search->grid)) continue;
        search->finding = finding;
        search->finding.status = LAW_CHECKED;
        search->finding.patched = guess->patched;
        search->finding.reason = guess->reason;
        return;
    }
}

static void note_reach(const struct grid *grid, struct finding *finding) {
    int32_t open = INT32_MAX, closed = INT32_MAX;
    for (size_t cell = 0; cell < grid->count; cell++) finding->positions += grid->cells[cell] != ABSENT;
    for (size_t i = 0; i < grid->rank; i++) {
        int32_t *least = grid->closed[i] ? &closed : &open;
        if (grid->sides[i] <= *least) *least = grid->sides[i] - 1;
    }
    finding->reach = open < INT32_MAX ? open : closed;
}

static void climb_tables(struct search *search) {
    size_t rank = search->grid.rank;
    uint64_t allowed = search->left.tables;
    while (!is_over(search) && !(search->learnt.status && search->grid.count > FORMULA_CELLS) &&
           grow_table(search) == NIMBER_OK) {
        bool ripe =
            search->grid.count >= RIPE_CELLS * rank * rank * rank || search->left.tables < allowed / 8 * 7;
        bool survived = search->guesses.count;
        if (!survived) try_learning(search);
        if (!is_over(search)) fit_table(search);
        if (survived || search->learnt.status) try_hastily(search);
        try_learning(search);
        if (ripe && survived) try_briefly(search);
    }
}

/* With nothing to prove and a table that is still small, some of the prover's time is better spent on
 * it. */
static void climb_further(struct search *search, uint64_t nanoseconds) {
    bool tested = false;
    for (size_t i = 0; i < search->guesses.count; i++) tested |= search->guesses.at[i].tested;
    if (is_over(search) || search->learnt.status || tested || search->grid.of_values ||
        search->left.any_form || search->grid.count > SMALL_TABLE)
        return;
    search->left.tables = nanoseconds < search->left.proofs / 2 ? nanoseconds : search->left.proofs / 2;
    search->left.proofs -= search->left.tables;
    climb_tables(search);
    try_briefly(search);
}

struct finding law_discover(const struct subject *subject, bool of_values, struct allowance allowance,
                            struct arena *home) {
    if (subject->list) return list_law_discover(subject, of_values, allowance, home);
    struct search search = {subject,
                            home,
                            allowance,
                            allowance.tables / 3,
                            .grid = table_begin(subject, of_values),
                            .learnt.law.subject = subject};
    struct env *env = search.grid.env;
    climb_tables(&search);
    learn_further(&search);
    if (!search.grid.count) env_raise(env, &env->failure);
    try_briefly(&search);
    climb_further(&search, 4 * allowance.tables);
    if (!search.learnt.status) try_at_length(&search);
    if (search.finding.status != LAW_PROVED) settle_for_checked(&search);
    if (search.finding.status == LAW_CHECKED && search.learnt.status)
        search.learnt.reason = format(env, _("%s; %s fits the table too, but is not proved"),
                                      search.learnt.reason, text_abridge(env, law_text(search.finding.law)));
    if (search.finding.status != LAW_PROVED && search.learnt.status) search.finding = search.learnt;
    if (!search.finding.reason) search.finding.reason = _("no formula of the known families fits the table");
    note_reach(&search.grid, &search.finding);
    if (search.finding.status == LAW_CHECKED && !search.finding.positions)
        search.finding = (struct finding){.reason = _("no position is small enough for a table"),
                                          .reach = search.finding.reach};
    return search.finding;
}

struct finding losing_by_values(struct finding values) {
    values.law.formula = with(values.law.subject->engine->env, values.law.formula, OP_EQUAL, 0);
    if (values.law.automaton) values.law.automaton = zeros_of(values.law);
    values.law.of_values = false;
    values.proof.certificate = NULL;
    return values;
}

struct values_search {
    const struct subject *subject;
    struct allowance allowance;
    struct arena *home;
    struct finding finding;
};

static void discover_values(void *data) {
    struct values_search *search = data;
    search->finding = law_discover(search->subject, true, search->allowance, search->home);
}

/* The values come second, with a smaller allowance. Their table is the costlier, so a law of them that is
 * only checked does not speak for the losing positions, and is dropped if those have no law; unless it
 * is of a kind that they cannot have. */
struct findings laws_discover(const struct subject *subject, struct allowance allowance, struct arena *home) {
    struct findings by_heaps = discover_by_heaps(subject, allowance, home);
    if (reads_plainly(&by_heaps)) return by_heaps;
    if (by_heaps.losing.status)
        allowance = (struct allowance){allowance.tables / 6, allowance.proofs / 12, false};
    struct findings found = {.losing = law_discover(subject, false, allowance, home)};
    if (by_heaps.losing.status) {
        bool shorter = found.losing.status == LAW_PROVED && found.losing.law.formula &&
                       strlen(law_text(found.losing.law)) < strlen(law_text(by_heaps.losing.law));
        return (struct findings){shorter ? found.losing : by_heaps.losing, by_heaps.values};
    }
    struct values_search values = {
        subject, {allowance.tables / 5, allowance.proofs / 12, false}, .home = home};
    if (subject->misere ||
        env_stage(subject->engine->env, allowance.tables + allowance.proofs, discover_values, &values))
        return found;
    bool better = found.losing.status < LAW_PROVED || !found.losing.law.formula ||
                  (values.finding.status &&
                   2 * strlen(law_text(values.finding.law)) < strlen(law_text(found.losing.law)));
    if (values.finding.status == LAW_PROVED && better) found.losing = losing_by_values(values.finding);
    if (subject->list && values.finding.status && found.losing.status != LAW_PROVED &&
        (!found.losing.status ||
         strlen(law_text(values.finding.law)) < strlen(law_text(found.losing.law)) / 2))
        found.losing = losing_by_values(values.finding);
    if (!found.losing.status && values.finding.status && !values.finding.patched &&
        !expr_is_plain(values.finding.law.formula))
        found.losing = losing_by_values(values.finding);
    if (found.losing.status) found.values = values.finding;
    return found;
}
