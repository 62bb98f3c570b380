#include "fit/phrase.h"

#include <string.h>

static bool is(const char *formula, const char *text) { return strcmp(formula, text) == 0; }

/* Every operator but ** is written between spaces. */
static enum binding binding_of(const char *formula) {
    static const struct {
        const char *sign;
        enum binding binding;
    } signs[] = {{" ? ", BINDS_CHOICE},   {" or ", BINDS_OR},      {" and ", BINDS_AND},
                 {" == ", BINDS_COMPARE}, {" != ", BINDS_COMPARE}, {" <", BINDS_COMPARE},
                 {" >", BINDS_COMPARE},   {" xor ", BINDS_XOR},    {" & ", BINDS_XOR},
                 {" + ", BINDS_SUM},      {" - ", BINDS_SUM},      {" ", BINDS_PRODUCT}};
    enum binding loosest = BINDS_ALL;
    int depth = 0;
    for (const char *at = formula; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        for (size_t i = 0; !depth && *at == ' ' && i < COUNT_OF(signs); i++)
            if (signs[i].binding < loosest && strncmp(at, signs[i].sign, strlen(signs[i].sign)) == 0)
                loosest = signs[i].binding;
    }
    return loosest;
}

const char *bound(struct env *env, const char *formula, enum binding binding) {
    env_tick(env, strlen(formula));
    return binding_of(formula) < binding ? format(env, "(%s)", formula) : formula;
}

/* An "and" within an "or" needs no brackets, but reads better with them. */
static const char *alternative(struct env *env, const char *formula) {
    return binding_of(formula) == BINDS_OR ? formula : bound(env, formula, BINDS_COMPARE);
}

const char *either(struct env *env, const char *a, const char *b) {
    if (!a || !b) return NULL;
    if (is(a, NEVER) || is(b, ALWAYS)) return b;
    if (is(b, NEVER) || is(a, ALWAYS)) return a;
    return format(env, "%s or %s", alternative(env, a), alternative(env, b));
}

const char *both(struct env *env, const char *a, const char *b) {
    if (!a || !b) return NULL;
    if (is(a, ALWAYS) || is(b, NEVER)) return b;
    if (is(b, ALWAYS) || is(a, NEVER)) return a;
    return format(env, "%s and %s", bound(env, a, BINDS_AND), bound(env, b, BINDS_AND));
}

const char *negation(struct env *env, const char *formula) {
    if (!formula) return NULL;
    if (is(formula, NEVER) || is(formula, ALWAYS)) return is(formula, NEVER) ? ALWAYS : NEVER;
    const char *equals = strstr(formula, " == ");
    if (equals && binding_of(formula) == BINDS_COMPARE && !strpbrk(formula, "<>!") &&
        !strstr(equals + 1, " == "))
        return format(env, "%.*s !=%s", (int)(equals - formula), formula, equals + strlen(" =="));
    return format(env, "not (%s)", formula);
}

const char *choice(struct env *env, const char *condition, const char *then, const char *otherwise) {
    if (!condition || !then || !otherwise) return NULL;
    if (is(condition, ALWAYS) || is(condition, NEVER)) return is(condition, ALWAYS) ? then : otherwise;
    return format(env, "%s ? %s : %s", bound(env, condition, BINDS_OR), bound(env, then, BINDS_OR),
                  otherwise);
}

const char *condition_choice(struct env *env, const char *condition, const char *then,
                             const char *otherwise) {
    if (!then || !otherwise) return NULL;
    if (is(then, ALWAYS)) return either(env, condition, otherwise);
    return is(otherwise, NEVER) ? both(env, condition, then) : choice(env, condition, then, otherwise);
}

const char *plus(struct env *env, const char *term, int64_t constant) {
    if (!constant) return term;
    return format(env, "%s %c %lld", bound(env, term, BINDS_SUM), constant < 0 ? '-' : '+',
                  (long long)(constant < 0 ? -constant : constant));
}

const char *modulo(struct env *env, const char *term, int64_t modulus) {
    return format(env, "%s %% %lld", bound(env, term, BINDS_PRODUCT), (long long)modulus);
}

const char *over(struct env *env, const char *term, int64_t divisor) {
    return divisor == 1 ? term
                        : format(env, "%s / %lld", bound(env, term, BINDS_PRODUCT), (long long)divisor);
}

const char *compared(struct env *env, const char *term, const char *relation, int64_t constant) {
    return format(env, "%s %s %lld", bound(env, term, BINDS_XOR), relation, (long long)constant);
}

const char *joined(struct env *env, const char *const *names, size_t count, const char *separator) {
    struct text text = text_new(env);
    for (size_t i = 0; i < count; i++) text_format(&text, "%s%s", i ? separator : "", names[i]);
    return text_string(&text);
}

const char *shorter(const char *a, const char *b) { return !a || (b && strlen(b) < strlen(a)) ? b : a; }
