/* A piece as a person would write it: no minus signs, and two bounds on one form as one chain. */

#include "fit/phrase.h"
#include "fit/piece.h"

/* The part of the form whose weights have this sign, taken as positive; "" if there is none. */
static const char *side_text(const struct grid *grid, const struct linear_form *form, int sign,
                             const char *separator) {
    struct env *env = grid->env;
    struct text text = text_new(env);
    size_t terms = 0;
    for (size_t i = 0; i < grid->rank; i++) terms += form->weights[i] != 0;
    for (size_t i = 0; i < grid->rank; i++) {
        int weight = sign * form->weights[i];
        if (weight <= 0) continue;
        if (text.length) text_add(&text, separator);
        if (weight > 1) text_format(&text, "%d*", weight);
        text_add(&text, bound(env, grid->names[i],
                              weight > 1  ? BINDS_ALL
                              : terms > 1 ? BINDS_PRODUCT
                                          : BINDS_XOR));
    }
    return text_string(&text);
}

static const char *form_text(const struct grid *grid, const struct linear_form *form) {
    const char *added = side_text(grid, form, 1, " + "), *taken = side_text(grid, form, -1, " - ");
    return *taken ? format(grid->env, "%s - %s", added, taken) : added;
}

static const char *atom_text(const struct grid *grid, struct atom atom) {
    static const char *const signs[] = {
        [IS_EQUAL] = "==", [IS_AT_LEAST] = ">=", [IS_AT_MOST] = "<=", [IS_UNEQUAL] = "!="};
    struct env *env = grid->env;
    if (atom.relation == IS_CONGRUENT)
        return compared(env, modulo(env, form_text(grid, atom.form), atom.modulus), "==", atom.value);
    const char *left = side_text(grid, atom.form, 1, " + "), *right = side_text(grid, atom.form, -1, " + "),
               *sign = signs[atom.relation];
    if (!*right) return compared(env, left, sign, atom.value);
    if (atom.relation == IS_AT_LEAST && atom.value == 1) return format(env, "%s > %s", left, right);
    if (atom.relation == IS_AT_MOST && atom.value == -1) return format(env, "%s < %s", left, right);
    return atom.value < 0 ? format(env, "%s %s %s", plus(env, left, -atom.value), sign, right)
                          : format(env, "%s %s %s", left, sign, plus(env, right, atom.value));
}

static const char *range_text(const struct grid *grid, const struct linear_form *form, int32_t low,
                              int32_t high) {
    const char *text = form_text(grid, form);
    return low == -high ? format(grid->env, "abs(%s) <= %d", text, high)
                        : format(grid->env, "%d <= %s <= %d", low, text, high);
}

const char *piece_text(const struct piece *piece) {
    const char *text = ALWAYS;
    for (const struct atom *atom = piece->atoms, *end = atom + piece->count; atom < end; atom++) {
        bool range = atom + 1 < end && atom[1].form == atom->form && atom->relation == IS_AT_LEAST &&
                     atom[1].relation == IS_AT_MOST;
        text = both(piece->grid->env, text,
                    range ? range_text(piece->grid, atom->form, atom->value, atom[1].value)
                          : atom_text(piece->grid, *atom));
        atom += range;
    }
    return text;
}

bool piece_merge(struct piece *piece, const struct piece *other) {
    struct atom *odd = NULL;
    if (piece->grid != other->grid || piece->count != other->count) return false;
    for (size_t i = 0; i < piece->count; i++) {
        const struct atom *a = &piece->atoms[i], *b = &other->atoms[i];
        if (a->form != b->form || a->modulus != b->modulus) return false;
        if (a->relation == b->relation && a->value == b->value) continue;
        if (odd || a->relation + b->relation != IS_AT_LEAST + IS_AT_MOST || a->relation == IS_UNEQUAL ||
            b->relation == IS_UNEQUAL || a->value - b->value != (a->relation == IS_AT_LEAST ? 2 : -2))
            return false;
        odd = &piece->atoms[i];
    }
    if (!odd) return false;
    odd->value += odd->relation == IS_AT_LEAST ? -1 : 1;
    odd->relation = IS_UNEQUAL;
    return true;
}
