/* A sheet of practice positions, with its key. */
#include <string.h>

#include "report/record.h"
#include "report/report.h"
#include "solve/notation/notation.h"
#include "solve/sample/practice.h"

enum { MOST_PROBLEMS = 100 };

static void describe_problem(nimber_context *context, json_t *problems, const char *text, unsigned flags) {
    struct env *env = &context->env;
    struct scan scan = scan_new(env, text);
    nimber_answer *answer =
        spare_answer(context, read_position(&context->engine, &scan, NULL, &(const char *){0}), flags);
    const nimber_move *move = answer_move(answer);
    const char *explanation = answer_explain(answer), *working = working_text(answer),
               *grundy = answer_grundy(answer), *typed = move ? move_text_of(move, NIMBER_MOVE_TYPED) : NULL,
               *words = move ? move_text_of(move, NIMBER_MOVE_WORDS) : NULL,
               *to = move ? move_text_of(move, NIMBER_MOVE_TO) : NULL;
    json_t *problem = append(env, problems,
                             json_pack("{s:s, s:s, s:s?, s:s?, s:s?, s:s?, s:s, s:o, s:[]}", "position", text,
                                       "winner", winner_name(answer_winner(answer)), "grundy", grundy, "move",
                                       typed, "text", words, "to", to, "explanation", explanation, "working",
                                       json_loads(working, 0, NULL), "view"));
    describe_position(env, json_object_get(problem, "view"), answer->handle.position);
}

/* Each theorem that closes an explanation is given once, and is then among those that are `told`. */
static void tell_theorems(struct text *text, const char *theorems, struct text *told) {
    bool headed = false;
    for (const char *line = theorems, *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *theorem = format(text->env, "%.*s", (int)(end + 1 - line), line);
        if (strstr(text_string(told), theorem)) continue;
        if (!headed) text_format(text, "\n%s\n", _("Why this holds:"));
        headed = true;
        text_wrap(text, theorem, 0);
        text_add(told, theorem);
    }
}

static void tell_key(struct text *text, const json_t *problem, size_t index, struct text *told) {
    const char *explanation = field(problem, "explanation"),
               *heading = format(text->env, "\n%s\n", _("Why this holds:")),
               *theorems = strstr(explanation, heading);
    text_format(text, "\n%2zu. %s\n", index + 1, field(problem, "position"));
    if (!say(text, problem, _("The first player wins: {text}, leaving {to}\n")))
        text_add(text, field_is(problem, "winner", "first")    ? _("The first player wins.\n")
                       : field_is(problem, "winner", "second") ? _("The second player wins.\n")
                                                               : _("It is a draw.\n"));
    text_wrap(text,
              theorems ? format(text->env, "%.*s", (int)(theorems - explanation), explanation) : explanation,
              0);
    if (theorems) tell_theorems(text, theorems + strlen(heading), told);
}

static void tell(struct text *text, const json_t *record, unsigned flags IGNORED) {
    const json_t *problems = json_object_get(record, "problems"), *rules = json_object_get(record, "rules");
    for (size_t i = 0; i < json_array_size(rules); i++)
        text_wrap(text, format(text->env, "%s\n", json_string_value(json_array_get(rules, i))), 0);
    text_add(text, field_is(record, "play", "misere") ? _("Whoever cannot move wins.")
                                                      : _("Whoever cannot move loses."));
    text_format(text, "\n%s\n\n",
                _("Who wins each position? If it is the player to move, give a winning move."));
    for (size_t i = 0; i < json_array_size(problems); i++)
        text_format(text, "%2zu. %s\n", i + 1, field(json_array_get(problems, i), "position"));
    text_format(text, "\n\n%s\n", _("Key"));
    struct text told = text_new(text->env);
    for (size_t i = 0; i < json_array_size(problems); i++)
        tell_key(text, json_array_get(problems, i), i, &told);
}

void report_sheet(nimber_position *start, size_t size, uint64_t seed, unsigned flags, const char **json) {
    nimber_context *context = start->handle.context;
    struct env *env = &context->env;
    const char *texts[MOST_PROBLEMS] = {0};
    if (!size || size > MOST_PROBLEMS)
        env_fail(env, NIMBER_BAD_INPUT, _("a sheet has from 1 to 100 positions"));
    size_t count = practice_positions(start, size, seed, flags, texts);
    if (!count)
        env_fail(env, NIMBER_BAD_INPUT, _("the game is over in this position, so start from a larger one"));
    json_t *sheet = record_begin(context,
                                 json_pack("{s:s, s:[], s:[]}", "play",
                                           flags & NIMBER_MISERE ? "misere" : "normal", "rules", "problems"),
                                 tell);
    struct position position = start->handle.position;
    for (size_t i = 0; i < position.count; i++) {
        const char *rule = position.terms[i].game->type->summary;
        for (size_t k = 0; k < i; k++) rule = rule == position.terms[k].game->type->summary ? NULL : rule;
        if (rule) append(env, json_object_get(sheet, "rules"), json_string(_(rule)));
        struct view view = {0};
        if (position.terms[i].game->type->notation.view)
            position.terms[i].game->type->notation.view(position.terms[i], &view);
        if (view.rule) append(env, json_object_get(sheet, "rules"), json_string(view.rule));
    }
    for (size_t i = 0; i < count; i++)
        describe_problem(context, json_object_get(sheet, "problems"), texts[i], flags & NIMBER_MISERE);
    *json = record_json(context);
}
