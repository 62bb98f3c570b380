/* Positions from a judge's file: one to a line, or each as a count and that many numbers.
 *
 * A bad position never shifts the answers after it. A bad line is dropped whole; after a bad number, the
 * rest of its count is skipped. A bad count leaves nothing to go by, and ends the batch. */
#include "solve/notation/batch.h"

#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "engine/source.h"
#include "solve/layout/cases.h"
#include "solve/notation/notation.h"
#include "solve/notation/template.h"
#include "solve/notation/title.h"
#include "text/cells.h"
#include "text/lines.h"

enum { MOST_TITLES = 3, FEW_HEAPS = 16 };

struct nimber_batch {
    struct handle handle;
    struct settings settings;
    struct part game; /* with no numbers; the handle's position, if there is a game */
    bool drawn;       /* a line may begin with a drawing */

    struct lines lines;
    struct scan scan; /* what is left of the line */
    uint64_t line, case_count, positions;
    uint64_t titles, last_title; /* their number, and the line */
    bool started, ended;
    bool csv;          /* an earlier line showed that commas separate */
    bool recoverable;  /* the batch can go on if what is being read turns out bad */
    const char *token; /* the number being read, while `owed` are still to come */
    uint64_t owed;

    struct arena memory; /* of the layout */
    struct cases cases;
    bool in_pieces, closed;
};

static void release(struct handle *handle) {
    nimber_batch *batch = (nimber_batch *)handle;
    settings_clear(handle_env(handle), &batch->settings);
    lines_free(&batch->lines);
    arena_free(&batch->memory);
    for (size_t i = 0; i <= MOST_GROUPS; i++) arena_free(&batch->cases.memory[i]);
}

static void drop_line(nimber_batch *batch) {
    const char *nothing = "";
    batch->scan = (struct scan){.env = handle_env(&batch->handle), .start = nothing, .at = nothing};
}

nimber_batch *batch_new(nimber_context *context, nimber_reader *read, void *user) {
    nimber_batch *batch = handle_new(context, sizeof *batch, release);
    if (!batch) return NULL;
    batch->lines = (struct lines){.env = &context->env, .read = read, .user = user};
    batch->memory.env = &context->env;
    for (size_t i = 0; i <= MOST_GROUPS; i++) batch->cases.memory[i].env = &context->env;
    drop_line(batch);
    return batch;
}

uint64_t batch_line(const nimber_batch *batch) { return batch->line; }

void batch_set(nimber_batch *batch, const char *name, const char *value) {
    struct env *env = handle_env(&batch->handle);
    const struct settings *settings = &batch->settings;
    if (batch->started)
        env_fail(env, NIMBER_BAD_INPUT, _("a batch's settings cannot change once it is being read"));
    settings_set(env, &batch->settings, OF_BATCH, name, value);
    if (settings->until) unicode_fold(settings->until, settings->until);
    if (settings->each) batch->drawn = template_draws(scan_new(env, settings->each).at);
    if (strcmp(name, "game") != 0) return;
    batch->game.game = read_game_alone(&batch->handle.context->engine, or_else(settings->game, ""));
    batch->handle.position = (struct position){&batch->game, 1};
    batch->drawn = batch->game.game->flags & GAME_DRAWN;
}

/* A line that begins with # is a comment, unless it is a drawing of the batch's game. */
static inline bool has_content(const nimber_batch *batch, struct scan *scan) {
    while (is_separator(*scan->at)) scan->at++;
    const char *at = scan->at;
    return comment_begins(at) ? batch->drawn && drawing_begins(at) : *at != '\0';
}

static bool is_quoted_thousands(const char *quote) {
    size_t digits = strspn(quote + 1, "0123456789");
    const char *at = quote + 1 + digits;
    if (digits < 1 || digits > 3 || *at != ',') return false;
    while (*at == ',' && strspn(at + 1, "0123456789") == 3) at += 4;
    return *at == '"';
}

/* A spreadsheet quotes a cell that holds a comma, so "1,234" is most likely one number. */
static void refuse_quoted_thousands(const struct scan *scan, const char *quote) {
    if (is_quoted_thousands(quote))
        scan_fail(scan, quote,
                  _("%.*s could be one number or several: write it without commas or without quotes"),
                  (int)strcspn(quote + 1, "\"") + 2, quote);
}

/* Moves to the next thing to read, across lines; false at the end of the input. */
static bool advance_anyhow(nimber_batch *batch) {
    while (!has_content(batch, &batch->scan)) {
        bool recoverable = batch->recoverable;
        batch->recoverable = false;
        drop_line(batch);
        if (!lines_next(&batch->lines, &batch->scan, batch->in_pieces)) return false;
        batch->recoverable = recoverable;
        batch->scan.counted = batch->in_pieces || batch->settings.each;
        batch->scan.csv = batch->csv;
        if (batch->lines.number == 1 && batch->game.game && !batch->drawn && *batch->scan.at == '#' &&
            strspn(batch->scan.at + 1, ",;\t") && count_cells(batch->scan.at + 1))
            refuse_row_numbers(&batch->scan);
        if (batch->lines.number == 1 && strncmp(batch->scan.at, "sep=", 4) == 0) { /* Excel's */
            batch->csv = batch->scan.at[4] == ',';
            drop_line(batch);
        }
    }
    batch->line = batch->lines.number;
    return true;
}

static inline bool advance(nimber_batch *batch) {
    struct scan *scan = &batch->scan;
    if (*scan->at == ' ') scan->at++;
    if (!*scan->at && lines_next_numbers(&batch->lines, scan)) {
        scan->counted = batch->in_pieces || batch->settings.each;
        scan->csv = batch->csv;
    }
    if (!is_digit(*scan->at)) return advance_anyhow(batch);
    batch->line = batch->lines.number;
    return true;
}

static size_t token_length(const char *at) {
    size_t length = 0;
    while (at[length] && !is_separator(at[length])) length++;
    return length;
}

/* Without the ".0" that a spreadsheet adds to a whole number. */
static size_t plain_length(const char *at) {
    size_t length = token_length(at), whole = strspn(at, "-0123456789");
    return whole && at[whole] == '.' && whole + 1 + strspn(at + whole + 1, "0") == length ? whole : length;
}

bool is_closing_line(struct scan line, const char *closing) {
    struct scan until = {.at = closing};
    while (scan_gap(&line) && scan_gap(&until)) {
        size_t length = plain_length(line.at);
        if (length != plain_length(until.at) || !same_letters(line.at, until.at, length)) return false;
        line.at += token_length(line.at);
        until.at += token_length(until.at);
    }
    return !scan_gap(&line) && !scan_gap(&until);
}

static bool at_until(const nimber_batch *batch) {
    return batch->settings.until && !batch->lines.partial &&
           is_closing_line(batch->scan, batch->settings.until);
}

/* Whether a line that was read well is nothing but numbers, with bare commas between them. */
static bool shows_csv(const char *line) {
    const char *comma = strchr(line, ',');
    return comma && comma > line && is_digit(comma[-1]) && is_digit(comma[1]) &&
           !line[strspn(line, "0123456789,.")];
}

/* A doubt about how many numbers there are would shift all that follows, so it ends the batch. */
static num read_checked_number(nimber_batch *batch, size_t field) {
    struct scan *scan = &batch->scan;
    const char *at = scan->at;
    num number = read_list_number(scan);
    bool recoverable = batch->recoverable;
    batch->recoverable = false;
    if (at != scan->start && at[-1] == '"') refuse_quoted_thousands(scan, at - 1);
    require_no_thousands(scan, at);
    require_next_cell(scan, field);
    batch->recoverable = recoverable;
    if (at == scan->start && !batch->csv) batch->csv = scan->csv = shows_csv(at);
    return number;
}

static inline num read_counted_number(nimber_batch *batch, size_t field) {
    num number;
    return scan_plain_number(&batch->scan, &number) ? number : read_checked_number(batch, field);
}

static inline uint64_t read_count(nimber_batch *batch, const char *what) {
    if (!is_digit(*batch->scan.at)) scan_expected(&batch->scan, _(what));
    return num_clamp(read_counted_number(batch, 1));
}

/* The signs that could change what the numbers beside them mean. */
static void check_signs(const struct scan *line) {
    for (const char *at = line->start; *(at += strcspn(at, "\";)#")) && *at != '#'; at++) {
        size_t before = (size_t)(at - line->start);
        if (*at == '"') refuse_quoted_thousands(line, at);
        if (*at == ')' && before && strspn(line->start, " 0123456789") == before)
            scan_fail(line, line->start, _("this number could count the lines: take it out, or its bracket"));
        const char *comma = *at == ';' && is_digit(*skip_spaces(at + 1)) ? strchr(line->start, ',') : NULL;
        if (comma && comma > line->start && is_digit(comma[-1]) && is_digit(comma[1]) &&
            !strpbrk(line->start, "([{:#"))
            scan_fail(line, comma,
                      _("beside semicolons, a comma could be a decimal point: use one separator only"));
        if (*at == ';') at += strcspn(at, "\"#") - 1;
    }
}

static struct position position_of_line(nimber_batch *batch, struct scan line, const char **note) {
    struct engine *engine = &batch->handle.context->engine;
    check_signs(&line);
    if (batch->settings.games) {
        struct part term = {read_game_alone(engine, line.typed ? line.typed : line.start), 0,
                            nums_new(line.env, 0)};
        return (struct position){arena_copy(&line.env->scratch, &term, sizeof term), 1};
    }
    if (batch->settings.each)
        return template_fill(engine, batch->settings.each,
                             read_fields(&line, batch->settings.each, batch->drawn));
    return read_position(engine, &line, batch->game.game, note);
}

static bool is_bad_position(nimber_batch *batch) {
    struct env *env = handle_env(&batch->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status == NIMBER_CANCELLED) env_raise(env, &env->failure);
        return env->failure.status == NIMBER_BAD_INPUT;
    }
    position_of_line(batch, batch->scan, NULL);
    attempt_end(&attempt);
    return false;
}

/* A graph's vertices may be words, so there a word that is none of them is a mistake. */
static bool at_title(nimber_batch *batch) {
    const struct game *game = batch->game.game;
    if (at_until(batch) || !is_title(&batch->handle.context->engine, batch->scan.at)) return false;
    if (batch->settings.cases || batch->in_pieces) return true;
    if (!game && !batch->settings.each && resembles_a_game(batch->scan.at)) return false;
    bool named_vertices = game ? game->type->notation.load != NULL
                               : batch->settings.each && template_loads(batch->settings.each);
    return !named_vertices && is_bad_position(batch);
}

/* The game whose numbers the columns are; NULL if a template or each line says. */
static const struct game_type *type_of_columns(const nimber_batch *batch) {
    const struct source *rule = source_find(&batch->handle.context->engine, "rule", strlen("rule"), true);
    if (batch->settings.input) return NULL;
    return batch->game.game ? batch->game.game->type : rule && !batch->settings.each ? &rule->type : NULL;
}

static void skip_titles(nimber_batch *batch) {
    const struct game_type *type = type_of_columns(batch);
    size_t columns = 0;
    while (advance(batch) && batch->titles < MOST_TITLES && at_title(batch)) {
        const char *line = batch->scan.at, *comma = strchr(line, ',');
        if (type) require_plain_columns(&batch->scan, type);
        columns = type && !batch->in_pieces ? count_cells(line) : 0;
        batch->csv |= comma && (is_letter(comma[1]) || comma[1] == '"');
        batch->titles++;
        batch->last_title = batch->line;
        drop_line(batch);
    }
    const char *line = batch->scan.at;
    if (columns && count_cells(line) == columns + 1) refuse_row_numbers(&batch->scan);
    if (batch->titles && !*line)
        env_fail(batch->scan.env, NIMBER_BAD_INPUT,
                 _("this is no position, and as a title it has none below it"));
    if (!is_utf8(format(batch->scan.env, "%.*s", (int)strcspn(line, "#"), line)))
        scan_fail(&batch->scan, line, "%s", _(not_utf8));
}

static bool tokens_follow(void *user, bool closable) {
    nimber_batch *batch = user;
    if (!advance(batch)) return false;
    batch->closed = closable && at_until(batch);
    return !batch->closed;
}

static size_t take_tokens(void *user, num *at, size_t count) {
    nimber_batch *batch = user;
    size_t taken = 0;
    for (; taken < count && advance(batch); taken++) at[taken] = read_counted_number(batch, taken + 1);
    return taken;
}

static void lay_out(nimber_batch *batch) {
    const struct settings *settings = &batch->settings;
    const struct layout *layout =
        layout_new(&batch->handle.context->engine, &batch->memory, settings, batch->game.game);
    batch->cases.layout = layout;
    batch->cases.tokens = (struct tokens){tokens_follow, take_tokens, batch};
    batch->cases.fields = arena_array(&batch->memory, layout->fields.count + 1, sizeof(num));
    batch->in_pieces = settings->length_prefixed || settings->input;
    if (settings->each && !settings->input) template_check(batch->memory.env, settings->each);
    if (!layout->game) return;
    batch->game.game = layout->game;
    batch->handle.position = (struct position){&batch->game, 1};
}

static void start(nimber_batch *batch) {
    struct env *env = handle_env(&batch->handle);
    batch->started = true;
    if (batch->game.game && batch->settings.each)
        env_fail(env, NIMBER_BAD_INPUT, _("give a game or a template, not both"));
    if (batch->settings.length_prefixed && !batch->settings.each && !batch->game.game)
        env_fail(env, NIMBER_BAD_INPUT, _("length-prefixed positions are numbers only, so they need a game"));
    if (batch->settings.length_prefixed && batch->game.game && !takes_numbers(batch->game.game))
        env_fail(env, NIMBER_BAD_INPUT, _("a position of %s is not a list of numbers"),
                 batch->game.game->type->name);
    lay_out(batch);
    skip_titles(batch);
    if (!batch->settings.cases) return;
    if (!advance(batch)) env_fail(env, NIMBER_BAD_INPUT, _("the input is empty, with no number of cases"));
    batch->case_count = read_count(batch, N_("the number of cases"));
    if (!batch->settings.length_prefixed && scan_gap(&batch->scan))
        scan_expected(&batch->scan, _("the number of cases alone on its line"));
}

static void skip_owed(nimber_batch *batch) {
    if (*batch->scan.start) batch->scan.at = batch->token;
    for (; batch->owed && advance(batch); batch->owed--) batch->scan.at += token_length(batch->scan.at);
    batch->owed = 0;
}

/* Whether another position follows; the count of cases must agree. */
static bool position_follows(nimber_batch *batch) {
    struct env *env = handle_env(&batch->handle);
    bool complete = batch->settings.cases && batch->positions == batch->case_count;
    batch->lines.impatient = complete; /* a partner in conversation need not close its end */
    bool follows = advance(batch) && !at_until(batch);
    unsigned long long cases = batch->case_count;
    if (follows && complete)
        env_fail(
            env, NIMBER_BAD_INPUT,
            batch->settings.length_prefixed
                ? _("the input goes on after its cases, of which it announced %llu")
                : _("the input goes on after its cases, of which it announced %llu; if each begins with a "
                    "count, add --length-prefixed"),
            cases);
    if (!follows && batch->settings.cases && !complete)
        env_fail(env, NIMBER_BAD_INPUT, _("the input ends after %llu of its cases, and it announced %llu"),
                 (unsigned long long)batch->positions, cases);
    return follows;
}

static void read_line(nimber_batch *batch, nimber_position *position, const char **note) {
    struct scan line = batch->scan;
    drop_line(batch);
    batch->recoverable = true;
    position_assign(position, position_of_line(batch, line, note));
    if (!batch->csv) batch->csv = shows_csv(line.start);
}

static struct nums read_counted_numbers(nimber_batch *batch) {
    struct env *env = handle_env(&batch->handle);
    struct scan *scan = &batch->scan;
    struct nums numbers = {arena_alloc(&env->scratch, FEW_HEAPS * sizeof(num)), 0, FEW_HEAPS};
    uint64_t count =
        read_count(batch, N_("a count, without which the rest of the input cannot be divided up"));
    require_heaps_within_limit(env, size_clamp(count));
    uint64_t line = batch->line;
    batch->recoverable = true;
    for (batch->owed = count; batch->owed; batch->owed--) {
        if (!advance(batch))
            env_fail(env, NIMBER_BAD_INPUT, _("the input ends after %zu of this position's %llu numbers"),
                     numbers.count, (unsigned long long)count);
        batch->token = scan->at;
        PUSH(&env->scratch, &numbers, read_counted_number(batch, numbers.count + 2));
    }
    batch->line = line;
    return numbers;
}

static void read_counted(nimber_batch *batch, nimber_position *position) {
    struct env *env = handle_env(&batch->handle);
    struct nums numbers = read_counted_numbers(batch);
    if (!batch->settings.each) {
        struct part term = term_of_numbers(batch->game.game, numbers.at, numbers.count);
        position_assign(position, (struct position){&term, 1});
        return;
    }
    struct fields fields = {0};
    for (size_t i = 0; i < numbers.count; i++) PUSH(&env->scratch, &fields, num_text(env, numbers.at[i]));
    position_assign(position, template_fill(&batch->handle.context->engine, batch->settings.each, fields));
}

/* A fault of the tokens leaves nothing to go by, and ends the batch. */
static bool case_follows(nimber_batch *batch) {
    struct env *env = handle_env(&batch->handle);
    if (cases_next(&batch->cases)) return true;
    batch->lines.impatient = true;
    batch->positions--;
    if (!batch->closed && advance(batch))
        env_fail(env, NIMBER_BAD_INPUT, _("the input goes on where its layout ends"));
    return false;
}

static void name_the_case(const nimber_batch *batch) {
    struct failure *failure = &handle_env(&batch->handle)->failure;
    char said[sizeof failure->message];
    bool after = batch->lines.impatient;
    int length = snprintf(said, sizeof said, after ? _("after case %llu: ") : _("case %llu: "),
                          (unsigned long long)batch->positions);
    (void)snprintf(said + length, sizeof said - (size_t)length, "%.*s", MESSAGE_SIZE - 1 - length,
                   failure->message);
    memcpy(failure->message, said, sizeof said);
}

bool batch_print(nimber_batch *batch, nimber_answer *answer, const nimber_position *position, unsigned flags,
                 struct text *text) {
    const struct layout *layout = batch->cases.layout;
    if (!layout || !(batch->settings.print || batch->settings.print_losing)) return false;
    if (answer_solve(answer, position, (flags & (NIMBER_MISERE | NIMBER_GUESS)) | layout->flags))
        env_raise(text->env, &text->env->failure);
    print_case(layout, (struct solved_case){batch->positions, batch->cases.fields, answer, NULL}, text);
    return true;
}

/* Apart from its caller, since a function that calls setjmp keeps little in registers. */
static __attribute__((noinline)) void read_next(nimber_batch *batch, nimber_position *position, bool *found) {
    struct env *env = handle_env(&batch->handle);
    if (handle_env(&position->handle) != env)
        env_fail(env, NIMBER_BAD_INPUT, _("the position belongs to another context"));
    env_tick(env, 1);
    context_tidy(batch->handle.context);
    if (!batch->started) start(batch);
    if (batch->owed) skip_owed(batch);
    batch->positions += batch->settings.input != NULL;
    *found = batch->settings.input ? case_follows(batch) : position_follows(batch);
    batch->ended = !*found;
    batch->positions += *found && !batch->settings.input;
    if (!*found) return;
    const char *note = NULL;
    batch->recoverable = batch->settings.input;
    if (batch->settings.input)
        position_assign(position, layout_position(batch->cases.layout, batch->cases.fields));
    else if (batch->settings.length_prefixed)
        read_counted(batch, position);
    else
        read_line(batch, position, batch->positions == 1 ? &note : NULL);
    if (batch->titles) note = titles_note(env, batch->titles, batch->last_title, NULL);
    batch->titles = 0;
    if (note) position->note = string_keep(store_live(&position->store), note);
}

nimber_status batch_next(nimber_batch *batch, nimber_position *position, bool *found) {
    struct env *env = handle_env(&batch->handle);
    struct attempt attempt;
    *found = batch->recoverable = false;
    if (batch->ended) return NIMBER_OK;
    if (ATTEMPT_FAILS(env, &attempt)) {
        nimber_status status = env->failure.status;
        if (batch->lines.undecodable && !batch->recoverable && !*batch->scan.start)
            batch->line = batch->lines.number + !batch->lines.partial;
        if (batch->settings.input && batch->cases.next && status == NIMBER_BAD_INPUT) name_the_case(batch);
        batch->ended = !batch->recoverable || status == NIMBER_CANCELLED;
        *found = *found && status != NIMBER_SYSTEM && status != NIMBER_CANCELLED;
        return status;
    }
    read_next(batch, position, found);
    return attempt_end(&attempt);
}
