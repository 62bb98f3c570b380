/* Tables as text: the request in, and rows out as they are computed. */
#include <string.h>

#include "report/record.h"
#include "report/report.h"
#include "solve/count/count.h"

enum { MOST_GRID_COLUMNS = 1000, MOST_GRID_DIGITS = 20, TRIED_FIRST = 1 << 12 };

enum form { TEXT, CSV, BFILE, VALUES, JSON, GRID };

struct printer {
    nimber_context *context;
    struct env *env;
    struct table_request table;
    enum form form;
    bool only_losing, coloured;
    size_t varying[MOST_DIMENSIONS], varying_count;
    int widths[MOST_DIMENSIONS];
    uint64_t rows;
    bool begun, gap; /* of a b-file: a position has come, and since then a number that is none */
    nimber_writer *write;
    void *user;
};

static void put(const struct printer *printer, const struct text *text) {
    if (!printer->write(printer->user, text_string(text), text->length))
        env_fail(printer->env, NIMBER_SYSTEM, _("the table could not be written"));
}

static const char *variable(const struct printer *printer, size_t index) {
    return table_variable(&printer->table, index);
}

static void add_numbers(struct text *text, const num *at, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        if (i) text_add(text, separator);
        text_num(text, at[i]);
    }
}

static const char *value_text(const struct printer *printer, struct cell cell) {
    static const char *const letters[] = {[LOSES] = "L", [WINS] = "W", [DRAWS] = "D"};
    if (cell.absent) return ".";
    if (printer->table.genus) return genus_text(printer->env, cell.genus);
    if (printer->table.outcomes) return letters[cell.outcome];
    if (cell.infinite) return "inf";
    return num_text(printer->env, cell.value);
}

/* Bold and reversed too, so that it shows whatever the colours are. */
static void add_value(const struct printer *printer, struct cell cell, int width, struct text *text) {
    const char *value = value_text(printer, cell);
    bool marked = printer->coloured && !cell.absent && cell.outcome == LOSES;
    text_format(text, marked ? "%*s\033[1;7;33m%s\033[0m" : "%*s%s",
                width > (int)strlen(value) ? width - (int)strlen(value) : 0, "", value);
}

static void add_grid_cell(const struct printer *printer, struct cell cell, struct text *text) {
    size_t down = printer->varying[0], across = printer->varying[1];
    if (num_eq(cell.at[across], printer->table.box.low[across]))
        text_format(text, "%*s |", printer->widths[down], num_text(printer->env, cell.at[down]));
    text_add(text, " ");
    add_value(printer, cell, printer->widths[across], text);
    if (num_eq(cell.at[across], printer->table.box.high[across])) text_add(text, "\n");
}

/* Only digits and fixed words go into a row, so it needs no escaping. */
static void add_json_row(const struct printer *printer, struct cell cell, struct text *text) {
    text_add(text, "{\"at\":[\"");
    add_numbers(text, cell.at, printer->table.box.count, "\",\"");
    text_format(text, "\"],\"winner\":\"%s\",\"grundy\":", winner_name(winner_of(cell.outcome)));
    text_format(text, printer->table.outcomes || cell.infinite ? "null" : "\"%s\"",
                num_text(printer->env, cell.value));
    if (printer->table.genus)
        text_format(text, ",\"genus\":\"%s\",\"misere_grundy\":\"%s\",\"tame\":%s", value_text(printer, cell),
                    num_text(printer->env, cell.genus.exponents[0]), cell.genus.tame ? "true" : "false");
    text_add(text, "}");
}

static void add_row(struct printer *printer, struct cell cell, struct text *text) {
    size_t count = printer->table.box.count;
    const char *separator = printer->form == CSV ? "," : " ";
    num index = cell.at[printer->varying[0]];
    if (printer->form == BFILE) text_num(text, printer->only_losing ? NUM(++printer->rows) : index);
    if (printer->form == BFILE && printer->only_losing)
        text_format(text, " %s", num_text(printer->env, index));
    if (printer->form == CSV || (printer->form == VALUES && printer->only_losing))
        add_numbers(text, cell.at, count, separator);
    for (size_t i = 0; printer->form == TEXT && i < count; i++)
        text_format(text, "%s%*s", i ? " " : "", printer->widths[i], num_text(printer->env, cell.at[i]));
    if (printer->only_losing) return;
    if (printer->form != VALUES) text_add(text, separator);
    if (printer->coloured)
        add_value(printer, cell, 0, text);
    else if (printer->table.genus && printer->form == CSV)
        text_format(text, "\"%s\",%s", value_text(printer, cell), cell.genus.tame ? "true" : "false");
    else
        text_add(text, value_text(printer, cell));
    if (printer->table.genus && printer->form == TEXT && !cell.genus.tame) text_add(text, _(" wild"));
}

/* The OEIS takes two integers a line, with indices that step by one. */
static void check_bfile_cell(void *user, struct cell cell) {
    struct printer *printer = user;
    if (!cell.absent && (printer->gap || cell.infinite))
        env_fail(printer->env, NIMBER_BAD_INPUT,
                 printer->gap
                     ? _("a b-file's indices step by one, and the number before %s is no position: use "
                         "--format csv")
                     : _("a b-file holds whole numbers, and the value at %s is infinite: use --format csv"),
                 num_brief(printer->env, cell.at[printer->varying[0]]));
    printer->gap = cell.absent && printer->begun;
    printer->begun |= !cell.absent;
}

/* So that a refusal comes before any row, unless the table is long. Then the rows before it are a b-file. */
static void try_bfile(struct printer printer) {
    struct box *box = &printer.table.box;
    size_t index = printer.varying[0];
    num *high = nums_keep(&printer.env->scratch, box->high, box->count);
    high[index] = num_min(high[index], num_add(printer.env, box->low[index], NUM(TRIED_FIRST)));
    box->high = high;
    table_walk(&printer.table, false, check_bfile_cell, &printer);
}

static void print_cell(void *user, struct cell cell) {
    struct printer *printer = user;
    struct text text = text_new(printer->env);
    if (printer->form == BFILE && !printer->only_losing) check_bfile_cell(printer, cell);
    if (cell.absent && printer->form != GRID) return;
    if (printer->form == GRID)
        add_grid_cell(printer, cell, &text);
    else if (printer->form == JSON)
        add_json_row(printer, cell, &text);
    else
        add_row(printer, cell, &text);
    if (printer->form != GRID) text_add(&text, "\n");
    put(printer, &text);
}

static void print_header(struct printer *printer) {
    struct text text = text_new(printer->env);
    struct box box = printer->table.box;
    if (printer->form == GRID) {
        size_t down = printer->varying[0], across = printer->varying[1];
        int label = (int)(strlen(variable(printer, down)) + strlen(variable(printer, across))) + 1;
        if (printer->widths[down] < label) printer->widths[down] = label;
        printer->widths[across] += !printer->table.outcomes;
        if (printer->table.game->flags & GAME_LOOPY && printer->widths[across] == 2)
            printer->widths[across] += !printer->table.outcomes;
        text_format(&text, "%*s\\%s |", printer->widths[down] - 1 - (int)strlen(variable(printer, across)),
                    variable(printer, down), variable(printer, across));
        for (num at = box.low[across]; num_le(at, box.high[across]); at = num_inc(printer->env, at))
            text_format(&text, " %*s", printer->widths[across], num_text(printer->env, at));
    } else if (printer->form == TEXT || printer->form == CSV) {
        const char *separator = printer->form == CSV ? "," : " ";
        for (size_t i = 0; i < box.count; i++)
            text_format(&text, "%s%*s", i ? separator : "", printer->form == CSV ? 0 : printer->widths[i],
                        variable(printer, i));
        const char *heading = printer->table.genus      ? N_("genus")
                              : printer->table.outcomes ? N_("outcome")
                                                        : N_("value");
        if (!printer->only_losing)
            text_format(&text, "%s%s", separator,
                        printer->form == TEXT  ? _(heading)
                        : printer->table.genus ? "genus,tame"
                                               : heading);
    }
    if (text.length) text_add(&text, "\n");
    put(printer, &text);
}

static void tell_summary(struct text *text, const json_t *record, unsigned flags IGNORED) {
    say(text, record, _("Positions: {count}\n"));
    say(text, record, _("Largest:   {largest}, first at {largest_at}\n"));
    say(text, record, _("Sum:       {sum}\n"));
    say(text, record, _("Draws:     {draw_count}\n"));
    say(text, record, _("Losing:    {losing_count}\n"));
}

static void print_summary(void *data) {
    const struct printer *printer = data;
    nimber_context *context = printer->context;
    struct summary summary;
    bool periodic = !num_is(table_period(&printer->table).length, 0);
    if (periodic || !summary_by_count(context, &printer->table, &summary))
        summary = table_summary(&printer->table);
    struct text at = text_new(printer->env);
    bool valued = !printer->table.outcomes && !num_is(summary.finite, 0);
    if (summary.largest_at) add_numbers(&at, summary.largest_at, printer->table.box.count, " ");
    record_begin(context, json_object(), tell_summary);
    put_num(context, "count", summary.count);
    put_text(context, "largest", valued && at.at ? num_text(at.env, summary.largest) : NULL);
    put_text(context, "largest_at", valued ? at.at : NULL);
    put_text(context, "sum", valued ? num_text(at.env, summary.sum) : NULL);
    if (printer->table.game->flags & GAME_LOOPY) put_num(context, "draw_count", summary.draws);
    put_num(context, "losing_count", summary.losing);
    struct text text = text_new(at.env);
    text_add(&text, record_text(context, printer->form == JSON ? NIMBER_JSON : 0));
    put(printer, &text);
}

static enum form read_form(struct env *env, const char *name, unsigned flags) {
    static const char *const names[] = {
        [TEXT] = "text", [CSV] = "csv", [BFILE] = "bfile", [VALUES] = "values", [JSON] = "json"};
    if (!name) return flags & NIMBER_JSON ? JSON : TEXT;
    for (enum form form = TEXT; form <= JSON; form++) {
        if (!word_is(name, strlen(name), names[form])) continue;
        if (flags & NIMBER_JSON && form != JSON)
            env_fail(env, NIMBER_BAD_INPUT, _("a table cannot be both JSON and %s"), names[form]);
        return form;
    }
    env_fail(env, NIMBER_BAD_INPUT, _("the format must be text, csv, bfile, values or json, not \"%.40s\""),
             name);
}

/* Two ranges make a grid if a row of it is of a readable size. */
static void lay_out(struct printer *printer) {
    struct box box = printer->table.box;
    for (size_t i = 0; i < box.count; i++) {
        size_t digits = strlen(num_text(printer->env, box.high[i]));
        printer->widths[i] = digits <= MOST_GRID_DIGITS ? (int)digits : 0;
        if (!num_eq(box.low[i], box.high[i])) printer->varying[printer->varying_count++] = i;
    }
    size_t across = printer->varying[1];
    if (printer->form == TEXT && printer->varying_count == 2 && !printer->only_losing &&
        !printer->table.genus && printer->widths[across] &&
        num_lt(num_sub(printer->env, box.high[across], box.low[across]), NUM(MOST_GRID_COLUMNS)))
        printer->form = GRID;
    if (printer->form == BFILE && printer->varying_count > 1)
        env_fail(printer->env, NIMBER_BAD_INPUT,
                 _("a b-file has one index, so only one number may run over a range"));
}

static void print_rows(void *data) {
    struct printer *printer = data;
    lay_out(printer);
    if (printer->form == BFILE && !printer->only_losing && printer->table.outcomes)
        env_fail(printer->env, NIMBER_BAD_INPUT,
                 _("a b-file holds whole numbers, not W and L: add --only-losing, or use --format csv"));
    if (printer->form == BFILE && !printer->only_losing && printer->table.game->flags & GAME_SOURCED)
        try_bfile(*printer);
    print_header(printer);
    table_walk(&printer->table, printer->only_losing, print_cell, printer);
}

void report_table(nimber_context *context, const char *request, const char *format, unsigned flags,
                  nimber_writer *write, void *user) {
    struct env *env = &context->env;
    struct printer printer = {context,
                              env,
                              .form = read_form(env, format, flags),
                              .only_losing = flags & NIMBER_ONLY_LOSING,
                              .write = write,
                              .user = user};
    printer.table = read_table(context, request, flags);
    printer.table.genus = flags & NIMBER_GENUS;
    if (printer.table.genus &&
        (printer.form == BFILE || flags & (NIMBER_SUMMARY | NIMBER_ONLY_LOSING | NIMBER_OUTCOMES)))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("the genus takes the place of the values, so it goes with no b-file, summary, outcomes or "
                   "list of losing positions"));
    printer.coloured = flags & NIMBER_COLOUR && printer.form == TEXT && !printer.only_losing;
    if (flags & NIMBER_SUMMARY && printer.form != TEXT && printer.form != JSON)
        env_fail(env, NIMBER_BAD_INPUT, _("a summary is written as text or JSON"));
    table_run(context, &printer.table, flags & NIMBER_SUMMARY ? print_summary : print_rows, &printer);
}
