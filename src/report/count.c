/* The result of count. */
#include "solve/count/count.h"
#include "report/record.h"
#include "report/report.h"

static void tell_count(struct text *text, const json_t *record, unsigned flags IGNORED) {
    say(text, record, _("Positions: {count}\nLosing:    {losing_count}\nWinning:   {winning_count}\n"));
    if (!field_is(record, "draw_count", "0")) say(text, record, _("Draws:     {draw_count}\n"));
    say(text, record, _("Sum:       {sum}\n"));
    say(text, record, _("Modulo:    {mod}\n"));
    text_format(text, _("Basis:     %s\n"), _(field(record, "basis")));
}

static void put_reduced(const struct census *census, const char *key, num value) {
    put_num(census->context, key,
            num_is(census->modulus, 0) ? value : num_mod(census->env, value, census->modulus));
}

void report_count(nimber_context *context, const char *request, const char *const *settings, unsigned flags,
                  const char **json) {
    struct env *env = &context->env;
    struct census census = census_read(context, request, settings, flags);
    struct counts counts = census_take(&census);
    record_begin(context, json_object(), tell_count);
    put_reduced(&census, "count", counts.all);
    put_reduced(&census, "losing_count", counts.losing);
    put_reduced(&census, "winning_count",
                num_sub(env, counts.all, num_add(env, counts.losing, counts.draws)));
    put_reduced(&census, "draw_count", counts.draws);
    census.summed ? put_reduced(&census, "sum", counts.sum) : put_text(context, "sum", NULL);
    put_text(context, "mod", num_is(census.modulus, 0) ? NULL : num_text(env, census.modulus));
    put_text(context, "basis", basis_name(counts.basis));
    *json = record_json(context);
}
