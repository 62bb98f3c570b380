/* A piece as a person would write it: no minus signs, and two bounds on one form as one chain. */

#include "law/fit/formula.h"
#include "law/fit/piece.h"

/* Goes on from `sum`, which may be NULL, by the terms whose weights have this sign, taken as positive. */
static formula add_side(const struct grid *grid, const struct linear_form *form, int sign, formula sum,
                        enum op op) {
    for (size_t i = 0; i < grid->rank; i++) {
        int weight = sign * form->weights[i];
        formula term = weight > 1 ? expr_joined(grid->env, constant(grid->env, weight), OP_MUL, grid->axes[i])
                                  : grid->axes[i];
        if (weight > 0) sum = sum ? expr_joined(grid->env, sum, op, term) : term;
    }
    return sum;
}

static formula form_formula(const struct grid *grid, const struct linear_form *form) {
    return add_side(grid, form, -1, add_side(grid, form, 1, NULL, OP_ADD), OP_SUB);
}

static formula atom_formula(const struct grid *grid, struct atom atom) {
    static const enum op signs[] = {[IS_EQUAL] = OP_EQUAL,
                                    [IS_AT_LEAST] = OP_AT_LEAST,
                                    [IS_AT_MOST] = OP_AT_MOST,
                                    [IS_UNEQUAL] = OP_UNEQUAL};
    struct env *env = grid->env;
    if (atom.relation == IS_CONGRUENT)
        return with(env, with(env, form_formula(grid, atom.form), OP_MOD, atom.modulus), OP_EQUAL,
                    atom.value);
    formula left = add_side(grid, atom.form, 1, NULL, OP_ADD),
            right = add_side(grid, atom.form, -1, NULL, OP_ADD);
    enum op sign = signs[atom.relation];
    if (!right) return with(env, left, sign, atom.value);
    if (atom.relation == IS_AT_LEAST && atom.value == 1) return expr_joined(env, left, OP_GREATER, right);
    if (atom.relation == IS_AT_MOST && atom.value == -1) return expr_joined(env, left, OP_LESS, right);
    return atom.value < 0 ? expr_joined(env, with(env, left, OP_ADD, -atom.value), sign, right)
                          : expr_joined(env, left, sign, with(env, right, OP_ADD, atom.value));
}

static formula range_formula(const struct grid *grid, const struct linear_form *form, int32_t low,
                             int32_t high) {
    formula term = form_formula(grid, form);
    return low == -high ? PATTERN(grid->env, "abs(x) <= y", term, constant(grid->env, high))
                        : between(grid->env, low, term, high);
}

formula piece_formula(const struct piece *piece) {
    formula condition = &always;
    for (const struct atom *atom = piece->atoms, *end = atom + piece->count; atom < end; atom++) {
        bool range = atom + 1 < end && atom[1].form == atom->form && atom->relation == IS_AT_LEAST &&
                     atom[1].relation == IS_AT_MOST;
        condition = both(piece->grid->env, condition,
                         range ? range_formula(piece->grid, atom->form, atom->value, atom[1].value)
                               : atom_formula(piece->grid, *atom));
        atom += range;
    }
    return condition;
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

bool piece_widen(struct piece *piece, const struct piece *other) {
    struct atom low = piece->atoms[0], high = piece->atoms[piece->count > 1], next = other->atoms[0];
    bool band = piece->count == 1 ? low.relation == IS_EQUAL
                                  : piece->count == 2 && low.relation == IS_AT_LEAST &&
                                        high.relation == IS_AT_MOST && low.form == high.form;
    if (!band || piece->grid != other->grid || other->count != 1 || next.relation != IS_EQUAL ||
        next.form != low.form || (next.value != low.value - 1 && next.value != high.value + 1))
        return false;
    *(next.value < low.value ? &low : &high) = next;
    low.relation = IS_AT_LEAST;
    high.relation = IS_AT_MOST;
    piece->atoms = arena_copy(&piece->grid->env->scratch, (struct atom[]){low, high}, 2 * sizeof low);
    piece->count = 2;
    return true;
}
