/* SMT-LIB's div and mod agree with Python's for a positive divisor, and the prelude turns a negative one
 * round. */
#include "law/smt/smt.h"

#include <string.h>

enum { MOST_BYTES = 1 << 24, MOST_POWER = 4, MOST_SHIFT = 4096, MOST_XOR_BITS = 8, MOST_MODULUS = 1 << 20 };

const char smt_prelude[] =
    "(set-logic ALL)\n"
    "(define-fun least ((a Int) (b Int)) Int (ite (< a b) a b))\n"
    "(define-fun most ((a Int) (b Int)) Int (ite (< a b) b a))\n"
    "(define-fun floor-div ((a Int) (b Int)) Int (ite (> b 0) (div a b) (div (- a) (- b))))\n"
    "(define-fun floor-mod ((a Int) (b Int)) Int (ite (> b 0) (mod a b) (- (mod (- a) (- b)))))\n"
    "(define-fun and-then ((a Int) (b Int)) Int (ite (= a 0) a b))\n"
    "(define-fun or-else ((a Int) (b Int)) Int (ite (= a 0) b a))\n";

static _Noreturn void unsupported(const struct smt *smt, const char *what) {
    env_fail(smt->text.env, NIMBER_NO_THEORY, _("%s is beyond the prover's arithmetic"), what);
}

static void put(struct smt *smt, const char *string) {
    text_add(&smt->text, string);
    env_tick(smt->text.env, 8);
    if (smt->text.length > MOST_BYTES) unsupported(smt, _("so long a formula"));
}

/* The number keeps a name apart from SMT-LIB's own. */
const char *smt_symbol(const struct subject *subject, size_t slot) {
    if (slot == goal_slot(subject)) return "goal";
    const char *name = slot < variable_count(subject) ? subject->names[slot] : "k";
    for (const char *c = name; *c; c++)
        if (*c & 0x80) return format(subject->engine->env, "x_%zu", slot);
    return format(subject->engine->env, "%.20s_%zu", name, slot);
}

void smt_number(struct text *text, num value) {
    const char *digits = num_text(text->env, value);
    text_format(text, *digits == '-' ? "(- %s)" : "%s", digits + (*digits == '-'));
}

static bool is_constant(const struct smt *smt, const struct expr *expr) {
    env_tick(smt->text.env, 1);
    if (expr->slots > smt->subject->params || expr->kind > EXPR_CHOICE) return false;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (!is_constant(smt, operand)) return false;
    return expr->kind != EXPR_VARIABLE || !smt->subject->free[expr->slot];
}

bool smt_constant(const struct smt *smt, const struct expr *expr, num *value) {
    struct env *env = smt->text.env;
    struct attempt attempt;
    if (!is_constant(smt, expr)) return false;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        unsupported(smt, _("a constant with no value"));
    }
    *value = expr_value(env, expr, smt->subject->slots.at);
    attempt_keep(&attempt);
    return true;
}

/* A bound on the bits of the fold's operands before `end`, which shows too that the result is not negative;
 * SIZE_MAX if none is plain. */
static size_t bits_before(const struct smt *smt, const struct expr *expr, const struct expr *end) {
    num value;
    if (!end && smt_constant(smt, expr, &value)) return num_small(value) ? num_bit_length(value) : SIZE_MAX;
    if (expr->kind != EXPR_FOLD) return expr->kind == EXPR_COMPARE ? 1 : SIZE_MAX;
    size_t bits = bits_before(smt, expr->operands, NULL);
    for (const struct expr *operand = expr->operands->next; operand != end; operand = operand->next) {
        bool positive = smt_constant(smt, operand, &value) && num_lt(NUM(0), value);
        size_t own = operand->joined == OP_XOR ? bits_before(smt, operand, NULL) : SIZE_MAX;
        if (positive && operand->joined == OP_MOD)
            bits = num_bit_length(num_dec(smt->text.env, value));
        else if (!(positive && operand->joined == OP_DIV) && own > bits)
            bits = own;
    }
    return bits;
}

/* What stands before the left operand, between the two, and after; the right one is left out if `between` is
 * NULL. */
struct form {
    const char *before, *between, *after;
};

/* The bits are peeled off from the top by comparisons, which solvers find easier than remainders. */
static struct form xor_form(struct smt *smt, const struct expr *fold, const struct expr *operand) {
    size_t bits = bits_before(smt, fold, operand), own = bits_before(smt, operand, NULL);
    if (bits > MOST_XOR_BITS || own > MOST_XOR_BITS) unsupported(smt, _("an xor of large numbers"));
    struct text after = text_new(smt->text.env);
    if (own > bits) bits = own;
    text_add(&after, "))");
    for (unsigned bit = 1U << bits >> 1; bit; bit /= 2) {
        text_format(&after, " (+ (ite (= (< a %u) (< b %u)) 0 %u)", bit, bit, bit);
        text_format(&after, " (let ((a (ite (< a %u) a (- a %u))) (b (ite (< b %u) b (- b %u))))", bit, bit,
                    bit, bit);
    }
    text_format(&after, " 0%.*s", 2 * (int)bits + 1, ")))))))))))))))))");
    return (struct form){"(let ((a ", ") (b ", after.at};
}

static struct form constant_form(struct smt *smt, enum op op, const struct expr *operand) {
    struct env *env = smt->text.env;
    num value = NUM(0);
    bool small = smt_constant(smt, operand, &value) && num_small(value);
    if (op == OP_BIT_AND && small && !(value.bits & (value.bits + 1)))
        return (struct form){"(mod ", NULL, format(env, " %s)", num_text(env, num_inc(env, value)))};
    if (op == OP_POWER && small && value.bits <= MOST_POWER)
        return (struct form){"(let ((a ", NULL,
                             format(env, ")) (* 1 1%.*s))", 2 * (int)value.bits, " a a a a")};
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && small && value.bits <= MOST_SHIFT)
        return (struct form){op == OP_SHIFT_LEFT ? "(* " : "(div ", NULL,
                             format(env, " %s)", num_text(env, num_power(env, NUM(2), value.bits)))};
    static const char *const names[] = {[OP_POWER] = N_("this power"),
                                        [OP_BIT_AND] = N_("this &"),
                                        [OP_BIT_OR] = "bitor",
                                        [OP_SHIFT_LEFT] = N_("this shift"),
                                        [OP_SHIFT_RIGHT] = N_("this shift"),
                                        [OP_GCD] = "gcd",
                                        [OP_DIGIT] = "digit"};
    unsupported(smt, _(names[op]));
}

static struct form form_of(struct smt *smt, const struct expr *fold, const struct expr *operand) {
    static const char *const plain[] = {
        [OP_ADD] = "(+ ", [OP_SUB] = "(- ", [OP_MUL] = "(* ", [OP_MIN] = "(least ", [OP_MAX] = "(most "};
    enum op op = operand->joined;
    num divisor;
    if (fold->kind != EXPR_FOLD)
        return (struct form){fold->kind == EXPR_AND ? "(and-then " : "(or-else ", " ", ")"};
    if (op < COUNT_OF(plain) && plain[op]) return (struct form){plain[op], " ", ")"};
    if (op != OP_DIV && op != OP_MOD)
        return op == OP_XOR ? xor_form(smt, fold, operand) : constant_form(smt, op, operand);
    bool constant = smt_constant(smt, operand, &divisor);
    if (constant ? num_is(divisor, 0) : !smt->divides_freely)
        unsupported(smt, _("a division by what may be 0"));
    if (constant && num_lt(NUM(0), divisor)) return (struct form){op == OP_DIV ? "(div " : "(mod ", " ", ")"};
    return (struct form){op == OP_DIV ? "(floor-div " : "(floor-mod ", " ", ")"};
}

/* The modulus by which the left operand counts, if the result counts by this one. */
static uint32_t left_modulus(const struct smt *smt, const struct expr *operand, uint32_t modulus) {
    enum op op = operand->joined;
    num by;
    if (op == OP_ADD || op == OP_SUB || op == OP_MUL) return modulus;
    if (!smt->moduli || (op != OP_DIV && op != OP_MOD) || !smt_constant(smt, operand, &by) ||
        num_clamp(by) > MOST_MODULUS)
        return 0;
    uint64_t needed = op == OP_MOD ? by.bits : by.bits * modulus;
    return needed <= MOST_MODULUS ? (uint32_t)needed : 0;
}

static void put_fold(struct smt *smt, const struct expr *expr, uint32_t modulus) {
    struct {
        struct link {
            const struct expr *operand;
            struct form form;
            uint32_t modulus;
        } * at;
        size_t count, room;
    } links = {0};
    for (const struct expr *operand = expr->operands->next; operand; operand = operand->next)
        PUSH(&smt->text.env->scratch, &links, ((struct link){operand, form_of(smt, expr, operand), 0}));
    for (size_t i = links.count; i--;) {
        enum op op = links.at[i].operand->joined;
        put(smt, links.at[i].form.before);
        modulus = left_modulus(smt, links.at[i].operand, modulus);
        links.at[i].modulus = op == OP_DIV || op == OP_MOD ? 0 : modulus;
    }
    smt_congruent(smt, expr->operands, modulus);
    for (size_t i = 0; i < links.count; i++) {
        if (links.at[i].form.between) {
            put(smt, links.at[i].form.between);
            smt_congruent(smt, links.at[i].operand, links.at[i].modulus);
        }
        put(smt, links.at[i].form.after);
    }
}

static void put_around(struct smt *smt, const char *before, void (*print)(struct smt *, const struct expr *),
                       const struct expr *expr, const char *after) {
    put(smt, before);
    print(smt, expr);
    put(smt, after);
}

static void put_variable(struct smt *smt, size_t slot, uint32_t modulus) {
    put(smt, smt_symbol(smt->subject, slot));
    if (modulus <= 1 || slot < smt->subject->params || slot == goal_slot(smt->subject)) return;
    uint64_t multiple = smt->moduli[slot] + !smt->moduli[slot];
    multiple *= modulus / num_operate(smt->text.env, NUM_GCD, NUM(multiple), NUM(modulus)).bits;
    if (smt->planning && multiple <= MOST_MODULUS) smt->moduli[slot] = (uint32_t)multiple;
    if (multiple == smt->moduli[slot]) put(smt, ".r");
}

static bool is_extreme(const struct expr *expr) {
    bool all = expr->kind == EXPR_FOLD;
    for (const struct expr *operand = expr->operands; all && (operand = operand->next);)
        all = operand->joined == OP_MIN || operand->joined == OP_MAX;
    return all;
}

/* A minimum, a maximum or an absolute value is congruent to the operand that it picks. */
static void put_picked(struct smt *smt, const struct expr *expr, uint32_t modulus) {
    const struct expr *operand = expr->operands;
    size_t open = 1;
    put_around(smt, "(let ((picked ", smt_integer, expr, "))");
    for (; operand->next || (expr->kind == EXPR_UNARY && open == 1); open++) {
        put_around(smt, " (ite (= picked ", smt_integer, operand, ") ");
        smt_congruent(smt, operand, modulus);
        if (operand->next) operand = operand->next;
    }
    put(smt, expr->kind == EXPR_UNARY ? " (- " : " ");
    smt_congruent(smt, operand, modulus);
    for (open += expr->kind == EXPR_UNARY; open; open--) put(smt, ")");
}

void smt_congruent(struct smt *smt, const struct expr *expr, uint32_t modulus) {
    static const char *const names[] = {
        [OP_ISQRT] = "isqrt",   [OP_POPCOUNT] = "popcount", [OP_CTZ] = "ctz",
        [OP_BITLEN] = "bitlen", [OP_ISPRIME] = "isprime",   [OP_DIGITS] = "digits"};
    bool unary = expr->kind == EXPR_UNARY;
    num value;
    if (smt_constant(smt, expr, &value)) {
        smt_number(&smt->text, value);
    } else if (expr->kind > EXPR_CHOICE) {
        unsupported(smt, _("a list or a function"));
    } else if (expr->kind == EXPR_VARIABLE) {
        put_variable(smt, expr->slot, modulus);
    } else if (expr->kind == EXPR_COMPARE || (unary && (expr->op == OP_NOT || expr->op == OP_TRUTH))) {
        put_around(smt, "(ite ", smt_truth, expr, " 1 0)");
    } else if (modulus > 1 && (is_extreme(expr) || (unary && expr->op == OP_ABS))) {
        put_picked(smt, expr, modulus);
    } else if (unary) {
        if (names[expr->op]) unsupported(smt, names[expr->op]);
        put(smt, expr->op == OP_ABS ? "(abs " : "(- ");
        smt_congruent(smt, expr->operands, modulus);
        put(smt, ")");
    } else if (expr->kind == EXPR_CHOICE) {
        put_around(smt, "(ite ", smt_truth, expr->operands, " ");
        smt_congruent(smt, expr->operands->next, modulus);
        put(smt, " ");
        smt_congruent(smt, expr->operands->next->next, modulus);
        put(smt, ")");
    } else {
        put_fold(smt, expr, modulus);
    }
}

void smt_integer(struct smt *smt, const struct expr *expr) { smt_congruent(smt, expr, 0); }

static bool is_xor_pair(const struct expr *expr) {
    const struct expr *second = expr->kind == EXPR_FOLD ? expr->operands->next : NULL;
    return second && second->joined == OP_XOR && !second->next;
}

/* Two numbers of any size xor to 0 just if they are equal. */
static void put_comparison(struct smt *smt, const struct expr *left, const struct expr *right) {
    static const char *const relations[] = {
        [OP_LESS] = " (< ",      [OP_AT_MOST] = " (<= ", [OP_GREATER] = " (> ",
        [OP_AT_LEAST] = " (>= ", [OP_EQUAL] = " (= ",    [OP_UNEQUAL] = " (distinct "};
    bool pair = right->joined >= OP_EQUAL && right->kind == EXPR_NUMBER && num_is(right->number, 0) &&
                is_xor_pair(left);
    put_around(smt, relations[right->joined], smt_integer, pair ? left->operands : left, " ");
    put_around(smt, "", smt_integer, pair ? left->operands->next : right, ")");
}

void smt_truth(struct smt *smt, const struct expr *expr) {
    if (expr->kind == EXPR_UNARY && (expr->op == OP_NOT || expr->op == OP_TRUTH)) {
        put_around(smt, expr->op == OP_NOT ? "(not " : "", smt_truth, expr->operands,
                   expr->op == OP_NOT ? ")" : "");
        return;
    }
    if (expr->kind != EXPR_COMPARE && expr->kind != EXPR_AND && expr->kind != EXPR_OR) {
        put_around(smt, "(distinct ", smt_integer, expr, " 0)");
        return;
    }
    bool single = expr->kind == EXPR_COMPARE && !expr->operands->next->next;
    put(smt, single ? "" : expr->kind == EXPR_OR ? "(or" : "(and");
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        if (expr->kind != EXPR_COMPARE)
            put_around(smt, " ", smt_truth, operand, "");
        else if (operand->next)
            put_comparison(smt, operand, operand->next);
    }
    put(smt, single ? "" : ")");
}

/* An operand that is reached only if those before allow it need be defined only then. */
void smt_defined(struct smt *smt, const struct expr *expr) {
    size_t open = 1;
    if (!expr->operands) {
        put(smt, "true");
        return;
    }
    put(smt, "(and true");
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        put_around(smt, " ", smt_defined, operand, "");
        if (expr->kind == EXPR_FOLD && operand != expr->operands &&
            (operand->joined == OP_DIV || operand->joined == OP_MOD))
            put_around(smt, " ", smt_truth, operand, "");
        if (expr->kind == EXPR_CHOICE) {
            put_around(smt, " (ite ", smt_truth, operand, " ");
            smt_defined(smt, operand->next);
            put_around(smt, " ", smt_defined, operand->next->next, ")");
            break;
        }
        if (expr->kind != EXPR_AND && expr->kind != EXPR_OR) continue;
        put_around(smt, expr->kind == EXPR_AND ? " (=> " : " (or ", smt_truth, operand, " (and true true");
        open += 2;
    }
    while (open--) put(smt, ")");
}

bool smt_is_linear(const struct expr *expr) {
    bool varies = false;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        enum op op = expr->kind == EXPR_FOLD && operand != expr->operands ? operand->joined : OP_NONE;
        if (!smt_is_linear(operand) || op == OP_POWER) return false;
        if (operand->slots && (op == OP_DIV || op == OP_MOD || (op == OP_MUL && varies))) return false;
        varies |= operand->slots > 0;
    }
    return expr->kind <= EXPR_CHOICE && (expr->kind != EXPR_UNARY || expr->op <= OP_ABS);
}

static const char *past_term(const char *at) {
    if (*at != '(') return at + strcspn(at, " \n()");
    for (size_t depth = 0; *at; at++)
        if (!(depth += (size_t)((*at == '(') - (*at == ')')))) return at + 1;
    return at;
}

static bool is_numeral(const char *at) {
    return is_digit(*at) || (strncmp(at, "(- ", 3) == 0 && *past_term(at + 3) == ')' && is_digit(at[3]));
}

/* A product may have one factor that is no numeral, and a quotient none below the line. */
bool smt_text_is_linear(const char *text) {
    for (const char *at = text; (at = strchr(at, '(')); at++) {
        size_t length = strcspn(at + 1, " \n()"), unknowns = 0;
        bool divides = word_among(at + 1, length, "div mod floor-div floor-mod");
        if (!divides && !word_is(at + 1, length, "*")) continue;
        const char *first = skip_spaces(at + 1 + length);
        for (const char *term = first; *term && *term != ')'; term = skip_spaces(past_term(term)))
            unknowns += !is_numeral(term) || (divides && term == first);
        if (unknowns > 1) return false;
    }
    return true;
}
