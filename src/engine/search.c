/* Search asks one of two things of a part: its value, which is the mex of its options; or only whether its
 * value is v. It is not v if an option has value v. Otherwise it is at most v, and so is v unless it is
 * something smaller. The second question stops at the first such option.
 *
 * The stack is a list of frames in the scratch arena, so the depth of play is bounded by memory alone. A
 * frame whose option needs more work pushes that work, and looks at the same option again afterwards. */
#include "engine/search.h"

#include <string.h>

#include "engine/engine.h"
#include "engine/loopy.h"

enum { EXCLUDABLE = 64 }; /* the values that an entry can rule out */

#define ASK_VALUE UINT32_MAX
#define VALUE_UNKNOWN UINT32_MAX

struct question {
    struct entry *entry;
    uint32_t value; /* is it this? or ASK_VALUE */
};

/* An option as far as it is known: the xor of the parts with values, and the forms without. */
struct tally {
    num sum;
    struct parts open;
};

enum reply { NO, YES, NOT_YET };

struct frame {
    struct frame *below;
    struct mark mark;
    struct question question;
    enum { GLANCE, OPTIONS, SMALLER } phase; /* a glance consults only what is known already */
    bool again;                              /* the move at hand is still to be settled */
    bool skipped;                            /* the glance left an option open */
    struct move move;
    struct {
        uint64_t *at;
        size_t count, room;
    } seen;
};

/* NULL if the form has no entry, and none is to be added. */
static struct entry *entry_of(struct part form, bool adding) {
    struct index *memo = &form.game->engine->memo;
    num *at = arena_alloc(&form.game->env->scratch, (form.count + 1) * sizeof *at);
    at[0] = pointer_num(form.game);
    memcpy(at + 1, form.at, form.count * sizeof *at);
    struct key key = {at, form.count + 1};
    uint32_t number = adding ? index_add(memo, key) : index_find(memo, key);
    struct entry *entry = number == INDEX_ABSENT ? NULL : index_payload(memo, number);
    if (entry && !entry->count) *entry = (struct entry){0, VALUE_UNKNOWN, (uint32_t)key.count};
    return entry;
}

void require_within_reach(struct part part) {
    const struct game_type *type = part.game->type;
    if (part_effort(part) == EFFORT_TOO_MUCH)
        env_fail(part.game->env, type->theory.limit_status, "%s", _(type->theory.limit_message));
}

void part_forms(struct part part, struct parts *forms) {
    if (part.game->type->theory.split)
        part.game->type->theory.split(part, forms);
    else
        PUSH(&part.game->env->scratch, forms, part_canonical(part));
}

/* Moves the forms from index `first` on into the sum if they are known, and cancels equal ones. */
static void absorb_forms(struct tally *tally, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < tally->open.count; i++) {
        struct part form = tally->open.at[i];
        const struct entry *entry = entry_of(form, false);
        size_t equal = 0;
        if (entry && entry->value != VALUE_UNKNOWN) {
            tally->sum = num_xor(form.game->env, tally->sum, NUM(entry->value));
            continue;
        }
        while (equal < kept && part_compare(&tally->open.at[equal], &form) != 0) equal++;
        if (equal < kept)
            tally->open.at[equal] = tally->open.at[--kept];
        else
            tally->open.at[kept++] = form;
    }
    tally->open.count = kept;
}

/* Adds the term's parts to the tally. False if it is one part, which fails the query's test. */
static bool gather(struct part term, struct tally *tally, struct query query) {
    size_t width = part_width(term);
    query.is_test &= width == term.count;
    for (size_t offset = 0; offset < term.count; offset += width) {
        width = part_width(term_from(term, offset));
        struct part part = {term.game, width, term.at + offset};
        struct fact fact = part_ask(part, query);
        if (fact.known != KNOWN_EXACT && fact_answers(fact, query)) return false;
        if (fact.known == KNOWN_EXACT) {
            tally->sum = num_xor(term.game->env, tally->sum, fact.value);
        } else {
            require_within_reach(part);
            size_t first = tally->open.count;
            part_forms(part, &tally->open);
            absorb_forms(tally, first);
        }
    }
    return true;
}

static struct question ask(struct part form, uint32_t value) {
    return (struct question){entry_of(form, true), value};
}

static struct part easiest(const struct parts *forms) {
    struct part best = forms->at[0];
    for (size_t i = 1; i < forms->count; i++)
        if (part_size(forms->at[i]) < part_size(best)) best = forms->at[i];
    return best;
}

/* The term's value, or false and what must be settled first. */
static bool try_value(struct part term, num *value, struct question *first) {
    struct tally tally = {0};
    gather(term, &tally, (struct query){.budget = IN_FULL});
    *value = tally.sum;
    if (tally.open.count) *first = ask(tally.open.at[0], ASK_VALUE);
    return !tally.open.count;
}

/* Has the term this value? All its forms but the hardest are valued, and that one is only asked. */
static enum reply try_has_value(struct part term, num value, struct question *first) {
    struct tally tally = {.sum = value};
    if (!gather(term, &tally, (struct query){IN_FULL, true, value})) return NO;
    if (!tally.open.count) return num_is(tally.sum, 0) ? YES : NO;
    struct part form = easiest(&tally.open);
    bool askable = tally.open.count == 1 && num_lt(tally.sum, NUM(EXCLUDABLE));
    const struct entry *entry = askable ? entry_of(form, false) : NULL;
    if (entry && entry->excluded >> tally.sum.bits & 1) return NO;
    if (first) *first = ask(form, askable ? (uint32_t)tally.sum.bits : ASK_VALUE);
    return NOT_YET;
}

static uint32_t mex(struct env *env, const uint64_t *values, size_t count) {
    bool *seen = arena_array(&env->scratch, count + 1, sizeof *seen);
    for (size_t i = 0; i < count; i++)
        if (values[i] < count) seen[values[i]] = true;
    size_t least = 0;
    while (seen[least]) least++;
    if (least >= VALUE_UNKNOWN)
        env_fail(env, NIMBER_TOO_LARGE, _("a value passes 2^32, the limit of search"));
    return (uint32_t)least;
}

static struct part entry_part(const struct entry *entry) {
    return (struct part){num_pointer(entry->key[0]), entry->count - 1, entry->key + 1};
}

static bool frame_next(struct frame *frame) {
    struct part part = entry_part(frame->question.entry);
    env_tick(part.game->env, 16 + part.count);
    return frame->again || part.game->type->rules.next(part, &frame->move);
}

/* Each `work` function returns true when its frame is done, or false and what must be settled first. */
static bool work_on_value(struct env *env, struct frame *frame, struct question *first) {
    struct entry *entry = frame->question.entry;
    while (frame_next(frame)) {
        struct mark mark = arena_mark(&env->scratch);
        num value;
        frame->again = !try_value(part_after(entry_part(entry), frame->move), &value, first);
        arena_release(&env->scratch, mark);
        if (frame->again) return false;
        PUSH(&env->scratch, &frame->seen, num_clamp(value));
    }
    entry->value = mex(env, frame->seen.at, frame->seen.count);
    return true;
}

static bool work_on_question(struct env *env, struct frame *frame, struct question *first) {
    struct entry *entry = frame->question.entry;
    uint32_t value = frame->question.value;
    while (frame->phase != SMALLER) {
        bool glancing = frame->phase == GLANCE;
        if (!frame_next(frame)) {
            frame->phase = glancing && frame->skipped ? OPTIONS : SMALLER;
            frame->move = (struct move){0};
            continue;
        }
        struct mark mark = arena_mark(&env->scratch);
        struct part option = part_after(entry_part(entry), frame->move);
        enum reply reply = try_has_value(option, NUM(value), glancing ? NULL : first);
        arena_release(&env->scratch, mark);
        if (reply == YES) {
            entry->excluded |= (uint64_t)1 << value;
            return true;
        }
        frame->skipped |= reply == NOT_YET;
        frame->again = reply == NOT_YET && !glancing;
        if (frame->again) return false;
    }
    if (entry->value != VALUE_UNKNOWN) return true;
    *first = (struct question){entry, (uint32_t)__builtin_ctzll(~entry->excluded)};
    if (first->value < value) return false;
    entry->value = value;
    return true;
}

static struct frame *push(struct env *env, struct frame *below, struct question question) {
    struct mark mark = arena_mark(&env->scratch);
    struct frame *frame = arena_alloc(&env->scratch, sizeof *frame);
    *frame = (struct frame){.below = below, .mark = mark, .question = question};
    return frame;
}

static void settle(struct env *env, struct question question) {
    for (struct frame *frame = push(env, NULL, question); frame;) {
        if ((frame->question.value == ASK_VALUE ? work_on_value : work_on_question)(env, frame, &question)) {
            struct mark mark = frame->mark;
            frame = frame->below;
            arena_release(&env->scratch, mark);
        } else {
            frame = push(env, frame, question);
        }
    }
}

struct fact part_value(struct part part) {
    struct fact fact = part_ask(part, (struct query){.budget = IN_FULL});
    if (fact.known == KNOWN_EXACT) return fact;
    if (part.game->flags & GAME_LOOPY) {
        if (!token_value(token_of(part), &fact.value))
            env_fail(part.game->env, NIMBER_NO_THEORY, _("the value is infinite"));
        return exactly(fact.value, NIMBER_BY_SEARCH);
    }
    struct question first;
    while (!try_value(part, &fact.value, &first)) settle(part.game->env, first);
    return exactly(fact.value, NIMBER_BY_SEARCH);
}

bool term_has_value(struct part term, num value) {
    if (term.game->flags & GAME_LOOPY) return token_has_value(token_of(term), value);
    struct question first;
    enum reply reply;
    while ((reply = try_has_value(term, value, &first)) == NOT_YET) settle(term.game->env, first);
    return reply == YES;
}

struct fact part_test(struct part part, num value) {
    struct query query = {IN_FULL, true, value};
    struct fact fact = part_ask(part, query);
    return fact_answers(fact, query) ? fact : tested(query, term_has_value(part, value), NIMBER_BY_SEARCH);
}
