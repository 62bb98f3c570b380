/* An answer written out: as text, as a batch's line, or as JSON. Moves are written as they are found. Each
 * step that fails leaves its field unknown, and the first such failure is the report's status. */
#include <jansson.h>
#include <string.h>

#include "api/handles.h"
#include "engine/explain.h"

enum { MOST_NUMBERS_IN_TO = 1000 };

static const char *const basis_names[] = {"theorem", "symmetry", "period", "proof", "search", "guess"};

struct report {
    nimber_answer *answer;
    struct env *env;
    unsigned flags;
    nimber_writer *write;
    void *user;
    bool write_failed, with_to;
    const char *position, *grundy, *count, *reason, *explanation;
    struct failure failure;
};

/* The three formats. `move` is called for each move, with its index, and is false if it could not be put in
 * words. */
struct style {
    void (*head)(struct report *report);
    bool (*move)(struct report *report, const nimber_move *move, uint64_t index);
    void (*tail)(struct report *report, uint64_t moves);
};

static bool note(struct report *report, nimber_status status) {
    if (status != NIMBER_OK && report->failure.status == NIMBER_OK) report->failure = report->env->failure;
    return status == NIMBER_OK;
}

/* Once time is up, no new search begins. */
static bool may_go_on(const struct report *report) {
    nimber_status status = report->failure.status;
    return report->answer->winner != NIMBER_UNKNOWN && status != NIMBER_TIME && status != NIMBER_CANCELLED &&
           status != NIMBER_BAD_INPUT;
}

static int put_bytes(const char *bytes, size_t count, void *data) {
    struct report *report = data;
    report->write_failed = report->write_failed || !report->write(report->user, bytes, count);
    return report->write_failed ? -1 : 0;
}

#define PUT(report, ...) put_all(report, (const char *const[]){__VA_ARGS__, NULL})
static inline void put_all(struct report *report, const char *const *strings) {
    for (; *strings; strings++) put_bytes(*strings, strlen(*strings), report);
    if (report->write_failed) env_fail(report->env, NIMBER_SYSTEM, "the answer could not be written");
}

static void put_string(struct report *report, const char *value) {
    json_t *json = value ? json_string(value) : json_null();
    bool dumped = json && json_dump_callback(json, put_bytes, report, JSON_ENCODE_ANY) == 0;
    json_decref(json);
    PUT(report, "");
    if (!dumped) env_out_of_memory(report->env);
}

/* A member that is not its object's first. NULL is null. */
static void put_member(struct report *report, const char *key, const char *value) {
    PUT(report, ",\"", key, "\":");
    put_string(report, value);
}

static void put_member_if_any(struct report *report, const char *key, const char *value) {
    if (value) put_member(report, key, value);
}

struct move_texts {
    const char *typed, *words, *to;
    nimber_number take;
};

static bool describe(struct report *report, const nimber_move *move, struct move_texts *texts) {
    *texts = (struct move_texts){0};
    return note(report, nimber_move_text(move, NIMBER_MOVE_WORDS, &texts->words)) &&
           (!report->with_to || note(report, nimber_move_text(move, NIMBER_MOVE_TO, &texts->to))) &&
           (!(report->flags & NIMBER_JSON) ||
            (note(report, nimber_move_text(move, NIMBER_MOVE_TYPED, &texts->typed)) &&
             note(report, nimber_move_take(move, &texts->take))));
}

static const char *play_name(const struct report *report) {
    return report->flags & NIMBER_MISERE ? "misere" : "normal";
}

static const char *value_word(const struct report *report) {
    return report->grundy ? report->grundy : report->answer->verdict.infinite ? "infinite" : "unknown";
}

static void json_head(struct report *report) {
    const nimber_answer *answer = report->answer;
    const char *basis = answer->winner == NIMBER_UNKNOWN ? NULL : basis_names[answer->verdict.basis];
    PUT(report, "{\"position\":");
    put_string(report, report->position);
    put_member(report, "play", play_name(report));
    put_member(report, "winner", winner_name(answer->winner));
    put_member(report, "grundy", report->grundy);
    put_member(report, "basis", basis);
    if (report->grundy) put_member(report, "grundy_basis", basis_names[answer->verdict.sum_basis]);
    PUT(report, ",\"moves\":[");
}

static bool json_move(struct report *report, const nimber_move *move, uint64_t index) {
    struct move_texts texts;
    if (!describe(report, move, &texts)) return false;
    const char *heap = nimber_move_heap(move) ? num_text(report->env, NUM(nimber_move_heap(move))) : NULL;
    PUT(report, index ? "," : "", "{\"text\":");
    put_string(report, texts.words);
    put_member(report, "move", texts.typed);
    put_member_if_any(report, "heap", heap);
    put_member_if_any(report, "take", texts.take.text);
    put_member_if_any(report, "to", texts.to);
    PUT(report, "}");
    return true;
}

static void json_tail(struct report *report, uint64_t moves) {
    (void)moves;
    bool failed = report->failure.status != NIMBER_OK;
    PUT(report, "]");
    put_member(report, "move_count", report->count);
    put_member_if_any(report, "explanation", report->explanation);
    if (failed) put_member(report, "reason", nimber_status_name(report->failure.status));
    if (failed) put_member(report, "message", report->failure.message);
    PUT(report, "}\n");
}

static void text_head(struct report *report) {
    static const char *const winners[] = {"unknown", "first player (the one about to move)",
                                          "second player (the one about to move loses)",
                                          "nobody: it is a draw"};
    if (report->position)
        PUT(report, "Position: ", report->position,
            report->flags & NIMBER_MISERE ? " (misere play)\n" : "\n");
    PUT(report, "Winner:   ", winners[report->answer->winner]);
    if (report->answer->winner == NIMBER_UNKNOWN)
        PUT(report, " (", nimber_status_name(report->failure.status), ")");
    PUT(report, "\n");
}

static bool text_move(struct report *report, const nimber_move *move, uint64_t index) {
    struct move_texts texts;
    if (!describe(report, move, &texts)) return false;
    const char *label = report->flags & NIMBER_ALL ? "Moves:    " : "Move:     ";
    PUT(report, index ? "          " : label, texts.words, texts.to ? ", leaving " : "",
        texts.to ? texts.to : "", "\n");
    return true;
}

static void text_tail(struct report *report, uint64_t moves) {
    const nimber_answer *answer = report->answer;
    if (answer->winner == NIMBER_UNKNOWN) return;
    if (!moves && answer->winner == NIMBER_FIRST && answer->best_state != BEST_NONE)
        PUT(report, "Move:     unknown\n");
    if (report->count)
        PUT(report, "Count:    ", report->count,
            strcmp(report->count, "1") == 0 ? " winning move\n" : " winning moves\n");
    else if (report->flags & (NIMBER_ALL | NIMBER_COUNT))
        PUT(report, "Count:    unknown; there may be more winning moves\n");
    if (report->grundy || answer->verdict.infinite ||
        (report->flags & NIMBER_VALUE && !answer->verdict.misere))
        PUT(report, "Value:    ", value_word(report), "\n");
    PUT(report, "Why:      ", report->reason ? report->reason : "known", " (by ",
        basis_names[answer->verdict.basis], ")\n");
    if (report->explanation) PUT(report, "\n", report->explanation);
}

static void line_head(struct report *report) {
    const nimber_answer *answer = report->answer;
    const char *const words[] = {"unknown", answer->handle.context->first, answer->handle.context->second,
                                 "draw"};
    PUT(report, words[answer->winner]);
    if (answer->winner == NIMBER_UNKNOWN) return;
    if (report->flags & NIMBER_VALUE && !answer->verdict.misere) PUT(report, " ", value_word(report));
    if (report->flags & NIMBER_COUNT) PUT(report, " ", report->count ? report->count : "unknown");
}

static bool line_move(struct report *report, const nimber_move *move, uint64_t index) {
    const char *typed;
    if (!note(report, nimber_move_text(move, NIMBER_MOVE_TYPED, &typed))) return false;
    PUT(report, index ? "; " : " ", typed);
    return true;
}

static void line_tail(struct report *report, uint64_t moves) {
    bool cut_short = report->flags & NIMBER_ALL && !report->count && report->answer->winner != NIMBER_UNKNOWN;
    if (cut_short) PUT(report, moves ? "; " : " ", "...");
    PUT(report, "\n");
}

/* The position and the one-line reason, which take no search. */
static nimber_status find_wording(struct report *report, const nimber_position *position) {
    struct env *env = report->env;
    nimber_answer *answer = report->answer;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct text text = text_new(env);
    position_write(position->handle.position, &text);
    report->position = string_keep(&answer->home, text.at);
    report->with_to = position_numbers(position->handle.position) <= MOST_NUMBERS_IN_TO;
    if (answer->winner != NIMBER_UNKNOWN) report->reason = verdict_reason(&answer->verdict);
    return attempt_end(&attempt);
}

/* Everything but the list, cheapest first. */
static void find_facts(struct report *report, const nimber_position *position) {
    nimber_answer *answer = report->answer;
    bool line = report->flags & NIMBER_LINE;
    nimber_number number;
    const nimber_move *move;
    if (!line) note(report, find_wording(report, position));
    if ((!line || report->flags & NIMBER_VALUE) && may_go_on(report) &&
        note(report, nimber_answer_grundy(answer, &number)))
        report->grundy = number.text;
    /* After a fruitless wait for the value, a move that theory gives still comes in the time that is left. */
    if ((!line || report->flags & NIMBER_ALL) && answer->winner != NIMBER_UNKNOWN)
        note(report, nimber_answer_move(answer, &move));
    if (!line && report->flags & NIMBER_EXPLAIN && may_go_on(report))
        note(report, nimber_answer_explain(answer, &report->explanation));
    bool counted_by_list = !line && report->flags & NIMBER_ALL;
    if (report->flags & NIMBER_COUNT && !counted_by_list && may_go_on(report) &&
        note(report, nimber_answer_count(answer, &number)))
        report->count = number.text;
}

static uint64_t put_moves(struct report *report, const struct style *style) {
    nimber_answer *answer = report->answer;
    if (!(report->flags & NIMBER_ALL) || !may_go_on(report) || answer->best_state == BEST_UNSOUGHT)
        return answer->best_state == BEST_FOUND && style->move(report, &answer->best, 0);
    const nimber_move *move = NULL;
    for (uint64_t index = 0;; index++) {
        if (!note(report, nimber_answer_next(answer, &move))) return index;
        if (!move) {
            report->count = num_text(report->env, NUM(index));
            return index;
        }
        struct mark mark = arena_mark(&report->env->scratch);
        if (!style->move(report, move, index)) return index;
        arena_release(&report->env->scratch, mark);
    }
}

nimber_status nimber_report(nimber_answer *answer, const nimber_position *position, unsigned flags,
                            nimber_writer *write, void *user) {
    static const struct style json = {json_head, json_move, json_tail},
                              text = {text_head, text_move, text_tail},
                              line = {line_head, line_move, line_tail};
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct report report;
    memset(&report, 0, offsetof(struct report, failure.message)); /* a batch pays for this on every line */
    report.answer = answer;
    report.env = env;
    report.flags = flags & NIMBER_JSON ? flags & ~(unsigned)NIMBER_LINE : flags;
    report.write = write;
    report.user = user;
    const struct style *style = flags & NIMBER_LINE ? &line : &text;
    if (flags & NIMBER_JSON) style = &json;

    position_of(position, answer->handle.context);
    note(&report, nimber_solve(answer, position, flags));
    find_facts(&report, position);
    if (report.failure.status == NIMBER_BAD_INPUT) env_raise(env, &report.failure); /* a fault in the rule */
    style->head(&report);
    style->tail(&report, put_moves(&report, style));
    if (report.failure.status != NIMBER_OK) env_raise(env, &report.failure);
    return attempt_end(&attempt);
}
