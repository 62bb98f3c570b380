/* Reading a rule's statements. They may come in any order, so the text is read once for each kind that
 * declares names, and then for the rest. A move's loops are likewise read before the results that use them.
 */
#include <string.h>

#include "rule/parser.h"
#include "rule/rule.h"
#include "text/nearest.h"

enum statement { PARAM, STATE, LET, DEF, REQUIRE, MOVE, LAW, LOOPY, STATEMENTS };

static const char *const statement_names[STATEMENTS] = {"param",   "state", "let", "def",
                                                        "require", "move",  "law", "loopy"};

struct reader {
    struct parser parser;
    struct rule *rule;
    struct {
        struct param *at;
        size_t count, room;
    } params;
    struct rule_move **link, **win_link;
    const char *counted; /* how far the lines have been */
    size_t line;
};

static bool at_end(const struct lexer *lexer) { return lexer->now.kind <= LEX_BREAK; }

static void read_params(struct reader *reader) {
    struct parser *parser = &reader->parser;
    do {
        struct param param = {.name = parse_new_name(parser), .kind = PARAM_WHOLE};
        param.optional = lexer_take(&parser->lexer, "=");
        struct lexeme where = parser->lexer.now;
        const struct expr *value = param.optional ? parse_number(parser) : NULL;
        if (value && (value->kind != EXPR_NUMBER || num_lt(value->number, NUM(0))))
            lexer_fail(&parser->lexer, where, _("a default must be a constant whole number from 0 up"), NULL);
        param.fallback = value ? value->number : NUM(0);
        PUSH(parser->memory, &reader->params, param);
    } while (lexer_take(&parser->lexer, ",") || parser->lexer.now.kind == LEX_NAME);
}

static void read_state(struct reader *reader, struct lexeme keyword) {
    struct lexer *lexer = &reader->parser.lexer;
    if (reader->rule->width)
        lexer_fail(lexer, keyword, _("the state is declared twice"),
                   _("name all its numbers at once, as in state a b"));
    do {
        if (reader->rule->width++ == MOST_STATE_WIDTH)
            lexer_fail(lexer, lexer->now, _("a state has at most 64 numbers"), NULL);
        if (reader->rule->list)
            lexer_fail(lexer, lexer->now, _("the list must come last in the state, and be the only one"),
                       _("write single numbers first, as in state held a{}"));
        const char *name = parse_new_name(&reader->parser);
        reader->rule->list = lexer_take(lexer, "[") ? ROW : lexer_take(lexer, "{") ? BAG : NO_LIST;
        if (!reader->rule->list) continue;
        parse_sign(&reader->parser, reader->rule->list == ROW ? "]" : "}");
        reader->parser.names.count--;
        declare(&reader->parser, name, true);
    } while (lexer_take(lexer, ",") || lexer->now.kind == LEX_NAME);
}

/* The numbers of one part. */
static struct expr *read_part(struct reader *reader) {
    struct parser *parser = &reader->parser;
    struct lexer *lexer = &parser->lexer;
    struct lexeme first = lexer->now;
    struct expr *values = NULL, **link = &values;
    bool tuple = at_tuple(*lexer) && lexer_take(lexer, "("), counted = !reader->rule->list;
    size_t count = 0, width = reader->rule->width;
    do {
        counted &= !(*link = parse_value(parser))->list;
        link = &(*link)->next;
    } while (++count, lexer_take(lexer, ","));
    if (tuple) parse_sign(parser, ")");
    bool ended = at_end(lexer) || lexer_at(lexer, "|") || lexer_at(lexer, "for") || lexer_at(lexer, "if");
    if (ended && counted && count != width)
        lexer_fail(
            lexer, first,
            format(lexer->env,
                   width > 1 ? _("the state has %zu numbers, but this gives %zu")
                             : _("the state has %zu number, but this gives %zu"),
                   width, count),
            count < width
                ? _("give the whole new state, with the numbers that do not change")
                : _("for a choice, write a move for each; to leave parts side by side, put | between them"));
    return parsed(parser, (struct expr){EXPR_LIST, .list = true, .operands = values}, first);
}

static void read_results(struct reader *reader, struct rule_move *move) {
    struct parser *parser = &reader->parser;
    struct lexer *lexer = &parser->lexer;
    struct rule_part **link = &move->parts;
    do {
        if (lexer_take(lexer, "none")) continue;
        struct lexer after = *lexer;
        lexer_advance(&after);
        struct rule_part *part = *link = arena_array(parser->memory, 1, sizeof *part);
        part->several = lexer_at(lexer, "parts") && lexer_take(&after, "(");
        if (part->several) *lexer = after;
        part->numbers = part->several ? parse_items(parser, ")") : read_part(reader);
        reader->rule->splits |= part->several || part != move->parts;
        link = &part->next;
    } while (lexer_take(lexer, "|"));
    if (!at_end(lexer) && !lexer_at(lexer, "for") && !lexer_at(lexer, "if"))
        lexer_expected(lexer, _("a comma, for, if, or the end of the move"));
}

static bool has_list(const struct expr *operands) {
    while (operands && !operands->list) operands = operands->next;
    return operands;
}

static bool is_general(const struct rule *rule, const struct rule_move *move) {
    bool general = rule->list;
    for (const struct rule_part *part = move->parts; part; part = part->next)
        general |= part->several || has_list(part->numbers->operands);
    for (const struct expr *clause = move->loops; clause; clause = clause->next) {
        const struct expr *source = clause->operands;
        bool set = source->kind == EXPR_LIST && source->operands && !has_list(source->operands);
        general |= clause->kind == EXPR_FOR && (clause->op || (source->kind != EXPR_RANGE && !set));
    }
    return general;
}

static struct expr *unlinked(struct parser *parser, const struct expr *expr) {
    struct expr *copy = arena_copy(parser->memory, expr, sizeof *expr);
    copy->next = NULL;
    return copy;
}

/* Gives the move its results and clauses, and returns the last of those. */
static const struct clause *spell_out(struct parser *parser, struct rule_move *move) {
    struct expr **link = &move->results;
    for (const struct rule_part *part = move->parts; part; part = part->next)
        for (const struct expr *result = part->numbers->operands; result;
             result = result->next, move->count++)
            link = &(*link = unlinked(parser, result))->next;
    struct clause *last = NULL;
    for (const struct expr *clause = move->loops; clause; clause = clause->next) {
        const struct expr *source = clause->operands;
        if (clause->kind == EXPR_FOR || !last)
            last = *(last ? &last->next : &move->clauses) = arena_array(parser->memory, 1, sizeof *last);
        if (clause->kind == EXPR_IF) {
            last->condition = expr_both(parser, last->condition, expr_copy(parser->memory, source, NULL));
        } else if (source->kind == EXPR_RANGE) {
            last->low = unlinked(parser, source->operands);
            last->high = source->operands->next;
        } else {
            last->members = source->operands;
        }
    }
    return last;
}

/* Whether the expression is a multiple of the slot's variable, plus what does not read it. */
static bool is_linear(const struct expr *expr, size_t slot) {
    if (expr->slots <= slot || expr->kind == EXPR_VARIABLE) return true;
    if (expr->kind == EXPR_UNARY) return expr->op == OP_NEGATE && is_linear(expr->operands, slot);
    bool varies = false;
    for (const struct expr *operand = expr->operands; expr->kind == EXPR_FOLD && operand;
         operand = operand->next) {
        bool reads = operand->slots > slot, first = operand == expr->operands;
        bool sum = first || operand->joined == OP_ADD || operand->joined == OP_SUB;
        if (!is_linear(operand, slot) ||
            (!sum && (operand->joined == OP_MUL ? varies && reads : varies || reads)))
            return false;
        varies |= reads;
    }
    return expr->kind == EXPR_FOLD;
}

/* A variable that is called win is that variable. */
static bool take_win(struct parser *parser) {
    struct lexer after = parser->lexer;
    lexer_advance(&after);
    return (at_end(&after) || lexer_at(&after, "for") || lexer_at(&after, "if")) &&
           slot_of(parser, parser->lexer.now) == parser->names.count &&
           !parse_named_value(parser, parser->lexer.now) && lexer_take(&parser->lexer, "win");
}

static bool is_plain(const struct rule_move *move) {
    bool plain = !move->general;
    for (const struct expr *result = move->results; result; result = result->next)
        plain &= expr_is_plain(result);
    for (const struct expr *clause = move->loops; plain && clause; clause = clause->next)
        for (const struct expr *end = clause->kind == EXPR_IF ? clause->operands : clause->operands->operands;
             end; end = end->next)
            plain &= expr_is_plain(end);
    return plain;
}

static void read_move(struct reader *reader, struct lexeme keyword) {
    struct parser *parser = &reader->parser;
    struct rule *rule = reader->rule;
    struct rule_move *move = arena_array(parser->memory, 1, sizeof *move);
    struct lexer results = parser->lexer, *lexer = &parser->lexer;
    while (!at_end(lexer) && (lexer->brackets || !(lexer_at(lexer, "for") || lexer_at(lexer, "if"))))
        lexer_advance(lexer);
    move->loops = parse_clauses(parser);
    if (!at_end(lexer)) lexer_expected(lexer, _("for, if, or the end of the move"));
    struct lexer end = *lexer;
    *lexer = results;
    bool wins = take_win(parser);
    if (!wins) read_results(reader, move);
    *lexer = end;

    move->general = wins || is_general(rule, move);
    const struct clause *last = move->general ? NULL : spell_out(parser, move);
    move->linear = last && last->low && !last->condition && move->count == rule->width;
    for (const struct expr *result = move->results; move->linear && result; result = result->next)
        move->linear = is_linear(result, parser->names.count - 1);
    reader->line += lexer_line(&(struct lexer){.text = reader->counted}, keyword.at) - 1;
    reader->counted = keyword.at;
    move->line = reader->line;
    struct rule_move ***link = wins ? &reader->win_link : &reader->link;
    *link = &(**link = move)->next;
    rule->plain &= is_plain(move);
    if (move->count > rule->most_results) rule->most_results = move->count;
    if (parser->names.count > rule->slots) rule->slots = parser->names.count;
    parser->names.count = reader->params.count + rule->width;
}

/* Laws of one kind with different conditions make one, in which the first that applies counts. */
static void read_law(struct reader *reader, struct lexeme keyword) {
    struct parser *parser = &reader->parser;
    struct lexer *lexer = &parser->lexer;
    bool of_values = lexer_take(lexer, "grundy");
    if (!of_values && !lexer_take(lexer, "losing")) lexer_expected(lexer, _("losing or grundy"));
    struct typed_law *law = &reader->rule->laws[of_values];
    struct expr *formula = of_values ? parse_number(parser) : parse_condition(parser),
                *domain = lexer_take(lexer, "if") ? parse_condition(parser) : NULL;
    if (!law->formula) {
        *law = (struct typed_law){formula, domain};
        return;
    }
    if (!law->domain)
        lexer_fail(lexer, keyword, _("an earlier law of this kind covers every position"),
                   _("give it a condition with if"));
    struct expr *choice = unlinked(parser, law->domain), *either = unlinked(parser, law->domain);
    (choice->next = unlinked(parser, law->formula))->next = formula;
    either->next = domain;
    law->formula = parsed(parser, (struct expr){EXPR_CHOICE, .operands = choice}, keyword);
    law->domain = domain ? parsed(parser, (struct expr){EXPR_OR, .operands = either}, keyword) : NULL;
}

static enum statement which_statement(struct lexer *lexer) {
    const char *hint = _("a statement begins with state, move, param, require, let, def, law or loopy");
    for (enum statement kind = 0; kind < STATEMENTS; kind++) {
        if (lexer_take(lexer, statement_names[kind])) return kind;
        if (edit_distance(lexer->now.at, lexer->now.length, statement_names[kind]) == 1)
            hint = format(lexer->env, _("did you mean %s?"), statement_names[kind]);
    }
    if (bare_rule_path_length(lexer->text)) hint = _("a rule's file stands in the position, without --rule");
    if (lexer_at(lexer, "//")) hint = _("a comment begins with #");
    lexer_fail(lexer, lexer->now,
               format(lexer->env, _("expected a statement, not %s"), lexeme_quote(lexer, lexer->now)), hint);
}

static void read_statements(struct reader *reader, struct lexer start, enum statement first,
                            enum statement last) {
    struct parser *parser = &reader->parser;
    struct lexer *lexer = &parser->lexer;
    for (*lexer = start; lexer->now.kind != LEX_END; lexer_advance(lexer)) {
        if (at_end(lexer)) continue;
        struct lexeme keyword = lexer->now;
        enum statement kind = which_statement(lexer);
        if (kind < first || kind > last) {
            while (!at_end(lexer)) lexer_advance(lexer);
            continue;
        }
        if (kind == PARAM) read_params(reader);
        if (kind == STATE) read_state(reader, keyword);
        if (kind == LET || kind == DEF) parse_definition(parser, kind == LET);
        if (kind == MOVE) read_move(reader, keyword);
        if (kind == LAW) read_law(reader, keyword);
        if (kind == REQUIRE)
            reader->rule->required = expr_both(parser, reader->rule->required, parse_condition(parser));
        reader->rule->loopy |= kind == LOOPY;
        if (!at_end(lexer)) lexer_expected(lexer, _("the end of the statement"));
    }
}

/* Whether the move may change a number that `require` reads. */
static bool may_fail_require(const struct rule *rule, const struct rule_move *move) {
    size_t index = 0;
    for (const struct expr *result = move->results; rule->required && result;
         result = result->next, index++) {
        size_t slot = rule->param_count + index % rule->width;
        if ((result->kind != EXPR_VARIABLE || result->slot != slot) && expr_reads(rule->required, slot))
            return true;
    }
    return false;
}

const struct rule *rule_read(struct arena *memory, const char *text, const char *origin) {
    if (strlen(text) > MOST_RULE_BYTES)
        env_fail(memory->env, NIMBER_BAD_INPUT, _("the rule is longer than 1 MiB, which is the limit"));
    struct rule *rule = arena_array(memory, 1, sizeof *rule);
    struct reader reader = {.parser = {.memory = memory, .height = 1},
                            .rule = rule,
                            .link = &rule->moves,
                            .win_link = &rule->wins,
                            .counted = text,
                            .line = 1};
    struct lexer start = lexer_new(memory->env, text, origin);
    read_statements(&reader, start, PARAM, PARAM);
    read_statements(&reader, start, STATE, STATE);
    if (!rule->width)
        lexer_fail(&start, start.now, _("the rule has no state"),
                   _("begin with the numbers of a position, as in: state n"));
    rule->plain = true;
    read_statements(&reader, start, LET, DEF);
    read_statements(&reader, start, REQUIRE, LOOPY);
    rule->plain &= !rule->required || expr_is_plain(rule->required);
    if (rule->loopy && (rule->wins || rule->laws[0].formula || rule->laws[1].formula))
        lexer_fail(&start, start.now, _("a loopy rule can have no law, and no move that wins at once"), NULL);
    if (!rule->moves && !rule->wins)
        lexer_fail(&start, reader.parser.lexer.now, _("the rule has no move"),
                   _("add one, as in: move n-k for k in 1..3"));
    rule->params = reader.params.at;
    rule->param_count = reader.params.count;
    rule->state = reader.parser.names.at + rule->param_count;
    rule->height = reader.parser.height;
    for (struct rule_move *move = rule->moves; move; move = move->next) {
        move->checked = may_fail_require(rule, move);
        env_tick(memory->env, rule->required ? FUEL : 1);
    }
    return rule;
}

static num largest_in(struct env *env, const struct expr *list) {
    num largest = NUM(0);
    for (; list; list = list->next, env_tick(env, 1))
        largest = num_max(largest, list->kind == EXPR_NUMBER ? num_distance(env, list->number, NUM(0))
                                                             : num_max(largest_in(env, list->operands),
                                                                       largest_in(env, list->body)));
    return largest;
}

num rule_largest_number(struct env *env, const struct rule *rule) {
    num largest = largest_in(env, rule->required);
    for (int winning = 0; winning <= 1; winning++)
        for (const struct rule_move *move = winning ? rule->wins : rule->moves; move; move = move->next) {
            largest = num_max(largest, largest_in(env, move->loops));
            for (const struct rule_part *part = move->parts; part; part = part->next)
                largest = num_max(largest, largest_in(env, part->numbers));
        }
    return largest;
}
