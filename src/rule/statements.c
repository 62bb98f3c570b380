/* Reading a rule's statements. They may come in any order, so the text is read once for each kind that
 * declares names, and then for the rest. A move's loops are likewise read before the results that use them.
 */
#include <string.h>

#include "rule/parser.h"
#include "rule/rule.h"
#include "text/nearest.h"

enum statement { PARAM, STATE, REQUIRE, MOVE, LOOPY, STATEMENTS };

static const char *const statement_names[STATEMENTS] = {"param", "state", "require", "move", "loopy"};

struct reader {
    struct parser parser;
    struct rule *rule;
    struct {
        struct param *at;
        size_t count, room;
    } params;
    struct rule_move **link;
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
            lexer_fail(&parser->lexer, where, "a default must be a constant whole number from 0 up", NULL);
        param.fallback = value ? value->number : NUM(0);
        PUSH(parser->memory, &reader->params, param);
    } while (lexer_take(&parser->lexer, ",") || parser->lexer.now.kind == LEX_NAME);
}

static void read_state(struct reader *reader, struct lexeme keyword) {
    struct lexer *lexer = &reader->parser.lexer;
    if (reader->rule->width)
        lexer_fail(lexer, keyword, "the state is declared twice",
                   "name all its numbers at once, as in state a b");
    do {
        if (reader->rule->width++ == MOST_STATE_WIDTH)
            lexer_fail(lexer, lexer->now, "a state has at most 64 numbers", NULL);
        parse_new_name(&reader->parser);
    } while (lexer_take(lexer, ",") || lexer->now.kind == LEX_NAME);
}

/* Whether a bracket is at hand that holds a list, as in (a-1, b). */
static bool at_tuple(struct lexer lexer) {
    size_t outside = lexer.brackets;
    if (!lexer_take(&lexer, "(")) return false;
    for (; lexer.brackets > outside && !at_end(&lexer); lexer_advance(&lexer))
        if (lexer.brackets == outside + 1 && lexer_at(&lexer, ",")) return true;
    return false;
}

static void read_loop(struct parser *parser, struct clause *clause) {
    struct lexer *lexer = &parser->lexer;
    const char *name = parse_new_name(parser);
    parser->names.count--; /* it cannot stand in its own range */
    parser->ranging = name;
    if (!lexer_take(lexer, "in"))
        lexer_fail(lexer, lexer->now, "expected \"in\"",
                   "a loop is written for k in 1..n, or for k in {1, 3, 4}");
    if (at_tuple(*lexer))
        lexer_fail(lexer, lexer->now, "expected a range or a set", "a set is written {1, 3, 4}");
    if (lexer_take(lexer, "{")) {
        struct expr **link = &clause->members;
        do link = &(*link = parse_number(parser))->next;
        while (lexer_take(lexer, ",") && !lexer_at(lexer, "}"));
        parse_sign(parser, "}");
    } else {
        clause->low = parse_number(parser);
        if (!lexer_take(lexer, ".."))
            lexer_expected(lexer, "a range such as 1..n, or a set such as {1, 3, 4}");
        clause->high = parse_number(parser);
    }
    parser->ranging = NULL;
    PUSH(parser->memory, &parser->names, name);
}

/* Returns the last. */
static const struct clause *read_clauses(struct parser *parser, struct rule_move *move) {
    struct lexer *lexer = &parser->lexer;
    struct clause *last = NULL;
    for (size_t loops = 0; lexer_at(lexer, "for") || lexer_at(lexer, "if");) {
        bool loop = lexer_at(lexer, "for");
        if (loop && loops++ == MOST_NESTING)
            lexer_fail(lexer, lexer->now, "a move has more than 200 loops, which is the limit", NULL);
        if (loop || !last)
            last = *(last ? &last->next : &move->clauses) = arena_array(parser->memory, 1, sizeof *last);
        lexer_advance(lexer);
        if (loop)
            read_loop(parser, last);
        else
            last->condition = expr_both(parser, last->condition, parse_condition(parser));
    }
    if (!at_end(lexer)) lexer_expected(lexer, "for, if, or the end of the move");
    return last;
}

static void read_results(struct reader *reader, struct rule_move *move) {
    struct parser *parser = &reader->parser;
    struct lexer *lexer = &parser->lexer;
    struct expr **link = &move->results;
    size_t width = reader->rule->width;
    do {
        struct lexeme first = lexer->now;
        if (lexer_take(lexer, "none")) continue;
        bool tuple = at_tuple(*lexer) && lexer_take(lexer, "(");
        size_t count = 0;
        do link = &(*link = parse_number(parser))->next;
        while (++count, lexer_take(lexer, ","));
        if (tuple) parse_sign(parser, ")");
        if (!at_end(lexer) && !lexer_at(lexer, "|") && !lexer_at(lexer, "for") && !lexer_at(lexer, "if"))
            break;
        if (count != width)
            lexer_fail(
                lexer, first,
                format(lexer->env,
                       width > 1 ? "the state has %zu numbers, but this gives %zu"
                                 : "the state has %zu number, but this gives %zu",
                       width, count),
                count < width
                    ? "give the whole new state, with the numbers that do not change"
                    : "for a choice, write a move for each; to leave parts side by side, put | between them");
        move->count += count;
    } while (lexer_take(lexer, "|"));
    if (!at_end(lexer) && !lexer_at(lexer, "for") && !lexer_at(lexer, "if"))
        lexer_expected(lexer, "a comma, for, if, or the end of the move");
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

static void read_move(struct reader *reader, struct lexeme keyword) {
    struct parser *parser = &reader->parser;
    struct rule *rule = reader->rule;
    struct rule_move *move = *reader->link = arena_array(parser->memory, 1, sizeof *move);
    struct lexer results = parser->lexer, *lexer = &parser->lexer;
    while (!at_end(lexer) && (lexer->brackets || !(lexer_at(lexer, "for") || lexer_at(lexer, "if"))))
        lexer_advance(lexer);
    const struct clause *last = read_clauses(parser, move);
    struct lexer end = *lexer;
    *lexer = results;
    read_results(reader, move);
    *lexer = end;

    move->linear = last && last->low && !last->condition && move->count == rule->width;
    for (const struct expr *result = move->results; move->linear && result; result = result->next)
        move->linear = is_linear(result, parser->names.count - 1);
    reader->line += lexer_line(&(struct lexer){.text = reader->counted}, keyword.at) - 1;
    reader->counted = keyword.at;
    move->line = reader->line;
    reader->link = &move->next;
    rule->splits |= move->count > rule->width;
    if (move->count > rule->most_results) rule->most_results = move->count;
    if (parser->names.count > rule->slots) rule->slots = parser->names.count;
    parser->names.count = reader->params.count + rule->width;
}

static enum statement which_statement(struct lexer *lexer) {
    const char *hint = "a statement begins with state, move, param, require or loopy";
    for (enum statement kind = 0; kind < STATEMENTS; kind++) {
        if (lexer_take(lexer, statement_names[kind])) return kind;
        if (edit_distance(lexer->now.at, lexer->now.length, statement_names[kind]) == 1)
            hint = format(lexer->env, "did you mean %s?", statement_names[kind]);
    }
    if (bare_rule_path_length(lexer->text)) hint = "a rule's file stands in the position, without --rule";
    if (lexer_at(lexer, "//")) hint = "a comment begins with #";
    lexer_fail(lexer, lexer->now,
               format(lexer->env, "expected a statement, not %s", lexeme_quote(lexer, lexer->now)), hint);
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
        if (kind == MOVE) read_move(reader, keyword);
        if (kind == REQUIRE)
            reader->rule->required = expr_both(parser, reader->rule->required, parse_condition(parser));
        reader->rule->loopy |= kind == LOOPY;
        if (!at_end(lexer)) lexer_expected(lexer, "the end of the statement");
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
        env_fail(memory->env, NIMBER_BAD_INPUT, "the rule is longer than 1 MiB, which is the limit");
    struct rule *rule = arena_array(memory, 1, sizeof *rule);
    struct reader reader = {.parser = {.memory = memory, .height = 1},
                            .rule = rule,
                            .link = &rule->moves,
                            .counted = text,
                            .line = 1};
    struct lexer start = lexer_new(memory->env, text, origin);
    read_statements(&reader, start, PARAM, PARAM);
    read_statements(&reader, start, STATE, STATE);
    if (!rule->width)
        lexer_fail(&start, start.now, "the rule has no state",
                   "begin with the numbers of a position, as in: state n");
    read_statements(&reader, start, REQUIRE, LOOPY);
    if (!rule->moves)
        lexer_fail(&start, reader.parser.lexer.now, "the rule has no move",
                   "add one, as in: move n-k for k in 1..3");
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
    for (; list; list = list->next)
        largest = num_max(largest, list->kind == EXPR_NUMBER ? num_distance(env, list->number, NUM(0))
                                                             : largest_in(env, list->operands));
    return largest;
}

num rule_largest_number(struct env *env, const struct rule *rule) {
    num largest = largest_in(env, rule->required);
    for (const struct rule_move *move = rule->moves; move; move = move->next) {
        largest = num_max(largest, largest_in(env, move->results));
        for (const struct clause *clause = move->clauses; clause; clause = clause->next) {
            const struct expr *lists[] = {clause->low, clause->high, clause->members, clause->condition};
            for (size_t i = 0; i < COUNT_OF(lists); i++)
                largest = num_max(largest, largest_in(env, lists[i]));
        }
    }
    return largest;
}
