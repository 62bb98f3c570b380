/* An answer written out: as text, as a batch's line, or as JSON. Moves are written as they are found. Each
 * step that fails leaves its field unknown, and the first such failure is the report's status. */
#include <jansson.h>
#include <string.h>

#include "engine/explain.h"
#include "report/report.h"
#include "solve/notation/batch.h"

enum { MOST_NUMBERS_IN_TO = 1000 };

struct report {
    nimber_answer *answer;
    struct env *env;
    unsigned flags;
    nimber_writer *write;
    void *user;
    const nimber_position *asked;
    const nimber_move *move; /* at hand, with its texts: */
    const char *typed, *words, *to, *heap, *take;
    bool write_failed, with_to;
    const char *position, *grundy, *count, *reason, *explanation, *working;
    nimber_genus genus;
    struct failure failure;
};

/* The three formats. `move` writes the move at hand, which has this index. */
struct style {
    void (*head)(struct report *report);
    void (*move)(struct report *report, uint64_t index);
    void (*tail)(struct report *report, uint64_t moves);
};

static bool note(struct report *report, nimber_status status) {
    if (status != NIMBER_OK && report->failure.status == NIMBER_OK) report->failure = report->env->failure;
    return status == NIMBER_OK;
}

static bool step(struct report *report, void (*work)(void *report)) {
    return note(report, env_try(report->env, work, report));
}

/* Once time is up, no new search begins. */
static bool may_go_on(const struct report *report) {
    nimber_status status = report->failure.status;
    return answer_winner(report->answer) != NIMBER_UNKNOWN && status != NIMBER_TIME &&
           status != NIMBER_CANCELLED && status != NIMBER_BAD_INPUT;
}

static int put_bytes(const char *bytes, size_t count, void *data) {
    struct report *report = data;
    report->write_failed = report->write_failed || !report->write(report->user, bytes, count);
    return report->write_failed ? -1 : 0;
}

#define PUT(report, ...) put_all(report, (const char *const[]){__VA_ARGS__, NULL})
static inline void put_all(struct report *report, const char *const *strings) {
    for (; *strings; strings++) put_bytes(*strings, strlen(*strings), report);
    if (report->write_failed) env_fail(report->env, NIMBER_SYSTEM, _("the answer could not be written"));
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

static const char *play_name(const struct report *report) {
    return report->flags & NIMBER_MISERE ? "misere" : "normal";
}

static const char *value_word(const struct report *report) {
    return report->grundy                               ? report->grundy
           : report->answer->judgement.verdict.infinite ? N_("infinite")
                                                        : N_("unknown");
}

static void json_head(struct report *report) {
    const nimber_answer *answer = report->answer;
    const char *basis =
        answer_winner(answer) == NIMBER_UNKNOWN ? NULL : basis_name(answer->judgement.verdict.basis);
    PUT(report, "{\"position\":");
    put_string(report, report->position);
    put_member(report, "play", play_name(report));
    put_member(report, "winner", winner_name(answer_winner(answer)));
    put_member(report, "grundy", report->grundy);
    put_member(report, "basis", basis);
    if (report->grundy) put_member(report, "grundy_basis", basis_name(answer->judgement.verdict.sum_basis));
    if (report->flags & NIMBER_GENUS) {
        put_member(report, "genus", report->genus.text);
        put_member(report, "misere_grundy", report->genus.misere_grundy.text);
        PUT(report, ",\"tame\":", !report->genus.text ? "null" : report->genus.tame ? "true" : "false");
    }
    PUT(report, ",\"moves\":[");
}

static void json_move(struct report *report, uint64_t index) {
    PUT(report, index ? "," : "", "{\"text\":");
    put_string(report, report->words);
    put_member(report, "move", report->typed);
    put_member_if_any(report, "heap", report->heap);
    put_member_if_any(report, "take", report->take);
    put_member_if_any(report, "to", report->to);
    PUT(report, "}");
}

static void json_tail(struct report *report, uint64_t moves) {
    (void)moves;
    bool failed = report->failure.status != NIMBER_OK;
    PUT(report, "]");
    put_member(report, "move_count", report->count);
    put_member_if_any(report, "explanation", report->explanation);
    if (report->working) PUT(report, ",\"working\":", report->working);
    if (failed) put_member(report, "reason", status_name(report->failure.status));
    if (failed) put_member(report, "message", report->failure.message);
    PUT(report, "}\n");
}

static void text_head(struct report *report) {
    static const char *const winners[] = {"", N_("first player (the one about to move)"),
                                          N_("second player (the one about to move loses)"),
                                          N_("nobody: it is a draw")};
    struct env *env = report->env;
    nimber_winner winner = answer_winner(report->answer);
    if (report->position)
        PUT(report, _("Position: "), report->position,
            report->flags & NIMBER_MISERE ? _(" (misere play)") : "", "\n");
    PUT(report, winner == NIMBER_UNKNOWN
                    ? format(env, _("Winner:   unknown (%s)\n"), _(status_name(report->failure.status)))
                    : format(env, _("Winner:   %s\n"), _(winners[winner])));
}

static void text_move(struct report *report, uint64_t index) {
    const char *label = index                        ? _("          ")
                        : report->flags & NIMBER_ALL ? _("Moves:    ")
                                                     : _("Move:     ");
    PUT(report, format(report->env, report->to ? _("%s%s, leaving %s\n") : "%s%s\n", label, report->words,
                       report->to));
}

static void text_tail(struct report *report, uint64_t moves) {
    const nimber_answer *answer = report->answer;
    if (answer_winner(answer) == NIMBER_UNKNOWN) return;
    if (!moves && answer_winner(answer) == NIMBER_FIRST && answer->best_state != BEST_NONE)
        PUT(report, _("Move:     unknown\n"));
    if (report->count)
        PUT(report, format(report->env,
                           strcmp(report->count, "1") == 0 ? _("Count:    %s winning move\n")
                                                           : _("Count:    %s winning moves\n"),
                           report->count));
    else if (report->flags & (NIMBER_ALL | NIMBER_COUNT))
        PUT(report, _("Count:    unknown; there may be more winning moves\n"));
    if (report->grundy || answer->judgement.verdict.infinite ||
        (report->flags & NIMBER_VALUE && !answer->judgement.verdict.misere))
        PUT(report, _("Value:    "), _(value_word(report)), "\n");
    if (report->genus.text)
        PUT(report, format(report->env,
                           report->genus.tame ? _("Genus:    %s (misere value %s, tame)\n")
                                              : _("Genus:    %s (misere value %s, wild)\n"),
                           report->genus.text, report->genus.misere_grundy.text));
    else if (report->flags & NIMBER_GENUS)
        PUT(report, _("Genus:    unknown\n"));
    PUT(report, format(report->env, _("Why:      %s (by %s)\n"), report->reason ? report->reason : _("known"),
                       _(basis_name(answer->judgement.verdict.basis))));
    if (report->explanation) PUT(report, "\n", report->explanation);
}

static void line_head(struct report *report) {
    const nimber_answer *answer = report->answer;
    PUT(report, winner_word(&answer->handle.context->settings, answer_winner(answer)));
    if (answer_winner(answer) == NIMBER_UNKNOWN) return;
    if (report->flags & NIMBER_VALUE && !answer->judgement.verdict.misere)
        PUT(report, " ", value_word(report));
    if (report->flags & NIMBER_GENUS) PUT(report, " ", or_else(report->genus.text, "unknown"));
    if (report->flags & NIMBER_COUNT) PUT(report, " ", report->count ? report->count : "unknown");
}

static void line_move(struct report *report, uint64_t index) {
    PUT(report, index ? "; " : " ", report->typed);
}

static void line_tail(struct report *report, uint64_t moves) {
    bool cut_short =
        report->flags & NIMBER_ALL && !report->count && answer_winner(report->answer) != NIMBER_UNKNOWN;
    if (cut_short) PUT(report, moves ? "; " : " ", "...");
    PUT(report, "\n");
}

/* The position and the one-line reason, which take no search. */
static void find_wording(void *data) {
    struct report *report = data;
    struct text text = text_new(report->env);
    position_write(report->asked->handle.position, &text);
    report->position = text.at;
    report->with_to = position_numbers(report->asked->handle.position) <= MOST_NUMBERS_IN_TO;
    if (report->answer->judgement.decided)
        report->reason = verdict_reason(&report->answer->judgement.verdict);
}

static void find_grundy(void *report) {
    ((struct report *)report)->grundy = answer_grundy(((struct report *)report)->answer);
}
static void find_genus(void *report) {
    ((struct report *)report)->genus = answer_genus(((struct report *)report)->answer);
}
static void find_move(void *report) { answer_move(((struct report *)report)->answer); }
static void find_count(void *report) {
    ((struct report *)report)->count = answer_count(((struct report *)report)->answer);
}
static void find_explanation(void *data) {
    struct report *report = data;
    report->explanation =
        (report->flags & NIMBER_JSON ? answer_explain : answer_explain_wrapped)(report->answer);
    if (report->flags & NIMBER_JSON) report->working = working_text(report->answer);
}

/* Everything but the list, cheapest first. */
static void find_facts(struct report *report) {
    bool line = report->flags & NIMBER_LINE, counted_by_list = !line && report->flags & NIMBER_ALL;
    if (!line) step(report, find_wording);
    if ((!line || report->flags & NIMBER_VALUE) && may_go_on(report)) step(report, find_grundy);
    /* After a fruitless wait for the value, a move that theory gives still comes in the time that is left. */
    if ((!line || report->flags & NIMBER_ALL) && report->answer->judgement.decided) step(report, find_move);
    if (!line && report->flags & NIMBER_EXPLAIN && may_go_on(report)) step(report, find_explanation);
    if (report->flags & NIMBER_GENUS && may_go_on(report)) step(report, find_genus);
    if (report->flags & NIMBER_COUNT && !counted_by_list && may_go_on(report)) step(report, find_count);
}

static void describe_move(void *data) {
    struct report *report = data;
    const nimber_move *move = report->move;
    num take;
    if (report->flags & (NIMBER_JSON | NIMBER_LINE)) report->typed = move_text_of(move, NIMBER_MOVE_TYPED);
    if (!(report->flags & NIMBER_LINE)) report->words = move_text_of(move, NIMBER_MOVE_WORDS);
    if (report->with_to) report->to = move_text_of(move, NIMBER_MOVE_TO);
    if (!(report->flags & NIMBER_JSON)) return;
    report->heap = move_heap(move) ? num_text(report->env, NUM(move_heap(move))) : NULL;
    report->take = move_take(move, &take) ? num_text(report->env, take) : NULL;
}

static void find_next(void *data) {
    struct report *report = data;
    if ((report->move = answer_next(report->answer, !report->move))) describe_move(report);
}

static uint64_t put_moves(struct report *report, const struct style *style) {
    nimber_answer *answer = report->answer;
    if (!(report->flags & NIMBER_ALL) || !may_go_on(report) || answer->best_state == BEST_UNSOUGHT) {
        report->move = &answer->best;
        if (answer->best_state != BEST_FOUND || !step(report, describe_move)) return 0;
        style->move(report, 0);
        return 1;
    }
    for (uint64_t index = 0;; index++) {
        struct mark mark = arena_mark(&report->env->scratch);
        if (!step(report, find_next)) return index;
        if (!report->move) {
            report->count = num_text(report->env, NUM(index));
            return index;
        }
        style->move(report, index);
        arena_release(&report->env->scratch, mark);
    }
}

void report_answer(nimber_answer *answer, const nimber_position *position, unsigned flags,
                   nimber_writer *write, void *user) {
    static const struct style json = {json_head, json_move, json_tail},
                              text = {text_head, text_move, text_tail},
                              line = {line_head, line_move, line_tail};
    const struct style *style = flags & NIMBER_JSON ? &json : flags & NIMBER_LINE ? &line : &text;
    struct report report;
    memset(&report, 0, offsetof(struct report, failure.message)); /* a batch pays for this on every line */
    report.answer = answer;
    report.env = handle_env(&answer->handle);
    report.flags = flags & NIMBER_JSON ? flags & ~(unsigned)NIMBER_LINE : flags;
    report.write = write;
    report.user = user;
    report.asked = position;

    position_of(position, answer->handle.context);
    note(&report, answer_solve(answer, position, flags));
    find_facts(&report);
    if (report.failure.status == NIMBER_BAD_INPUT)
        env_raise(report.env, &report.failure); /* a fault in the rule */
    style->head(&report);
    style->tail(&report, put_moves(&report, style));
    if (report.failure.status != NIMBER_OK) env_raise(report.env, &report.failure);
}

/* A batch mostly wants the winner alone, and then that is all that is done. */
static void report_winner(nimber_answer *answer, const nimber_position *position, unsigned flags,
                          nimber_writer *write, void *user) {
    struct env *env = handle_env(&answer->handle);
    nimber_status status = answer_solve(answer, position, flags);
    if (status == NIMBER_BAD_INPUT) env_raise(env, &env->failure);
    const char *word = winner_word(&answer->handle.context->settings, answer_winner(answer));
    char line[32];
    size_t length = 0;
    for (; *word && length + 1 < sizeof line; word++) line[length++] = *word;
    line[length] = '\n';
    if (*word ? !write(user, line, length) || !write(user, word, strlen(word)) || !write(user, "\n", 1)
              : !write(user, line, length + 1))
        env_fail(env, NIMBER_SYSTEM, _("the answer could not be written"));
    if (status != NIMBER_OK) env_raise(env, &answer->failure);
}

void report_case(nimber_batch *batch, nimber_answer *answer, const nimber_position *position, unsigned flags,
                 nimber_writer *write, void *user) {
    struct text text = text_new(handle_env(&answer->handle));
    if (handle_env((struct handle *)batch) != text.env)
        env_fail(text.env, NIMBER_BAD_INPUT, _("the batch belongs to another context"));
    if (!batch_print(batch, answer, position, flags, &text))
        ((flags & ~(unsigned)(NIMBER_MISERE | NIMBER_GUESS)) == NIMBER_LINE ? report_winner : report_answer)(
            answer, position, flags, write, user);
    else if (!write(user, text.at, text.length))
        env_fail(text.env, NIMBER_SYSTEM, _("the answer could not be written"));
}
