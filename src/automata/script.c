/* Walnut reads an automaton from a file of its own, so in a script those lines are comments, to be split off.
 */
#include "automata/script.h"

#include <string.h>

enum { LETTERS = 25 };

const char script_legend[] =
    "# The proof holds if Walnut prints TRUE for every eval. Walnut wants each automaton in a file of its "
    "own.\n"
    "# So go to its folder, and split this file, here called FILE:\n"
    "#   awk '/^#>/ { f = \"Automata Library/\" $2 \".txt\" } /^#@/ { f = \"Custom Bases/\" $2 \".txt\" } "
    "/^#[|]/ { print substr($0, 4) > f }' FILE\n"
    "#   grep -v '^#' FILE > 'Command Files/claims.txt'\n"
    "# Then start Walnut, and type:  load claims.txt;\n";

static const char *system_name(const struct script *script) {
    const struct numeration *numeration = script->shop.numeration;
    if (!numeration->q) return format(script->shop.env, "msd_%u", numeration->p);
    if (numeration->q > 1) return format(script->shop.env, "msd_fraenkel%u%u", numeration->p, numeration->q);
    if (numeration->second == 2) return numeration->p == 1 ? "msd_fib" : "msd_pell";
    return format(script->shop.env, "msd_%spell%u", script->prefix, numeration->p);
}

static void write_states(struct text *text, const char *alphabet, const struct dfa *dfa) {
    text_add(text, "#|");
    for (size_t i = 0; i < track_count(dfa->tracks); i++) text_format(text, " %s", alphabet);
    for (uint32_t state = 0; state < dfa->states; state++) {
        text_format(text, "\n#|\n#| %u %d", state, dfa->accepts[state]);
        for (uint32_t letter = 0; letter < dfa->letters; letter++) {
            if (dfa_step(dfa, state, letter) == dfa->dead && (state || letter)) continue;
            text_add(text, "\n#|");
            FOR_EACH_TRACK (variable, dfa->tracks)
                text_format(text, " %u", letter_digit(dfa, letter, variable));
            text_format(text, " -> %u", dfa_step(dfa, state, letter));
        }
    }
    text_add(text, "\n");
}

/* Walnut can make only Ostrowski's numerations itself. Any other is given by its valid digits and its adder.
 */
static void write_numeration(struct script *script) {
    const struct workshop *shop = &script->shop;
    struct text digits = text_new(shop->env);
    for (unsigned digit = 0; digit < shop->numeration->digits; digit++)
        text_format(&digits, "%c%u", digit ? ',' : '{', digit);
    text_add(&digits, "}");
    text_format(&script->text, "\n# The numbers in the numeration %s.\n#@ %s\n",
                numeration_name(shop->env, shop->numeration, false), system_name(script));
    write_states(&script->text, digits.at, dfa_all(shop, track(0)));
    text_format(&script->text, "\n# a + b = c.\n#@ %s_addition\n", system_name(script));
    write_states(&script->text, digits.at, dfa_linear(shop, &(struct linear){.weights = {1, 1, -1}}, true));
}

struct script script_new(struct workshop shop, const char *prefix) {
    struct script script = {shop, prefix, text_new(shop.env), NULL};
    if (prefix && shop.numeration->q > 1) write_numeration(&script);
    if (prefix && shop.numeration->q == 1 && shop.numeration->second > 2)
        text_format(&script.text, "\nost %s [0 %u] [%u];\n", system_name(&script) + strlen("msd_"),
                    shop.numeration->second, shop.numeration->p);
    return script;
}

/* Walnut orders a definition's arguments by name, so these sort as the variables do. */
const char *variable_name(struct env *env, size_t variable) {
    return variable < LETTERS ? format(env, "%c", (int)('a' + variable))
                              : format(env, "z%c", (int)('a' + variable - LETTERS));
}

static void write_variables(struct text *text, tracks set, const uint8_t *variables) {
    FOR_EACH_TRACK (variable, set)
        text_format(text, "%s%s", variable == first_track(set) ? "" : ",",
                    variable_name(text->env, variables ? variables[variable] : variable));
}

/* The terms of one sign, since Walnut has no negative numbers. */
static void write_side(struct text *text, const struct linear *form, int sign) {
    size_t start = text->length;
    FOR_EACH_TRACK (variable, linear_tracks(form)) {
        int32_t weight = sign * form->weights[variable];
        if (weight > 0 && text->length > start) text_add(text, "+");
        if (weight > 1) text_format(text, "%d*", weight);
        if (weight > 0) text_add(text, variable_name(text->env, variable));
    }
    bool shown = sign * num_compare(form->constant, NUM(0)) > 0;
    if (shown && text->length > start) text_add(text, "+");
    if (shown || text->length == start)
        text_num(text, shown ? num_distance(text->env, form->constant, NUM(0)) : NUM(0));
}

static void write_statement(struct script *script, logic statement, unsigned within) {
    struct text *text = &script->text;
    bool brackets =
        statement->kind >= AND ? statement->kind != within : within == NOT && statement->kind != CALL;
    if (brackets) text_add(text, "(");
    if (statement->kind <= IS_FALSE) {
        text_add(text, statement == &truth ? "(Ez z=0)" : "(Ez z<0)");
    } else if (statement->form) {
        write_side(text, statement->form, 1);
        text_add(text, statement->kind == IS_ZERO ? "=" : "<=");
        write_side(text, statement->form, -1);
    } else if (statement->kind == CALL) {
        text_format(text, "$%s%s(", script->prefix, statement->relation->name);
        write_variables(text, statement->relation->dfa->tracks, statement->variables);
        text_add(text, ")");
    } else {
        if (!statement->right) text_add(text, statement->kind == NOT ? "~" : "E");
        write_variables(text, statement->bound, NULL);
        if (statement->bound) text_add(text, " ");
        write_statement(script, statement->left, statement->bound ? AND : statement->kind);
        if (statement->right) text_add(text, statement->kind == AND ? " & " : " | ");
        if (statement->right) write_statement(script, statement->right, statement->kind);
    }
    if (brackets) text_add(text, ")");
}

const struct relation *script_find(const struct script *script, const char *name) {
    const struct relation *relation = script->relations;
    while (relation && strcmp(relation->name, name) != 0) relation = relation->earlier;
    return relation;
}

static struct relation *add_relation(struct script *script, const char *name, const struct dfa *dfa) {
    struct relation relation = {name, dfa, false, script->relations};
    return script->relations = arena_copy(&script->shop.env->scratch, &relation, sizeof relation);
}

const struct relation *script_automaton(struct script *script, const char *name, const char *remark,
                                        const struct dfa *dfa) {
    struct text *text = &script->text;
    if (!script->prefix) return add_relation(script, name, dfa);
    text_format(text, "\n# %s\n#> %s%s\n", remark, script->prefix, name);
    write_states(text, system_name(script), dfa);
    return add_relation(script, name, dfa);
}

static void begin_command(struct script *script, const char *command, const char *name, const char *remark) {
    text_format(&script->text, "\n# %s\n%s %s%s \"?%s ", remark, command, script->prefix, name,
                system_name(script));
}

const struct relation *script_define(struct script *script, const char *name, const char *remark, tracks set,
                                     logic statement) {
    struct relation *relation = add_relation(script, name, decide_on(&script->shop, set, statement));
    relation->total = statement == &truth;
    if (!script->prefix || relation->total) return relation;
    begin_command(script, "def", name, remark);
    statement = logic_narrowed(script->shop.env, statement);
    write_statement(script, statement, AND);
    FOR_EACH_TRACK (variable, set & ~statement->free)
        text_format(&script->text, " & 0<=%s", variable_name(script->shop.env, variable));
    text_add(&script->text, "\";\n");
    return relation;
}

bool script_claim(struct script *script, const char *name, const char *remark, logic exception) {
    logic closed = logic_exists(script->shop.env, UINT64_MAX, exception);
    if (script->prefix) {
        begin_command(script, "eval", name, remark);
        text_add(&script->text, "~");
        write_statement(script, logic_narrowed(script->shop.env, closed), NOT);
        text_add(&script->text, "\";\n");
    }
    return dfa_is_empty(decide(&script->shop, closed));
}
