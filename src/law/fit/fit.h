/* Guessing laws from a table. Each family of laws offers formulas, and those that fit every cell are kept. */
#ifndef LAW_FIT_FIT_H
#define LAW_FIT_FIT_H

#include "law/fit/grid.h"

struct formulas {
    formula *at;
    size_t count, room;
};

struct fit {
    const struct grid *grid;
    struct formulas found;
};

/* Adds what the families find in so long. A formula says where the player to move loses, or gives the value.
 */
void fit_laws(struct fit *fit, uint64_t nanoseconds);

/* For the families. A formula that fails only near the origin is mended there. It may be NULL. */
void offer(struct fit *fit, formula f);

/* Offers a law in these terms, if away from the origin they decide the cell. */
void offer_by_terms(struct fit *fit, const formula *terms, size_t count);

static inline void offer_by_term(struct fit *fit, formula term) { offer_by_terms(fit, &term, 1); }

/* The condition under which a cell holds `wanted`, by periods or by linear pieces. */
formula grid_condition(const struct grid *grid, int32_t wanted);

/* A chain of such conditions, which gives each cell. */
formula grid_chain(const struct grid *grid);

enum { SHORT_LAW = 200 }; /* in print */

bool has_short_law(const struct fit *fit);

/* The families. All but the first have a file each. */
typedef void family(struct fit *fit);
family fit_plain, fit_slices, fit_rows, fit_symmetric, fit_xors, fit_bits, fit_golden, fit_remainders,
    fit_cases;

/* periodic.c, for one axis. Its first cell stands for the number `origin`. */
formula periodic_condition(const struct grid *line, int32_t wanted, int64_t origin);
formula periodic_values(const struct grid *line);

/* cover.c: the condition as a union of linear pieces, each in the coordinates of one of the projections. With
 * none, they are in the grid's own. */
formula cover_condition(const struct grid *grid, int32_t wanted, const struct projection *projections,
                        size_t count);

/* remainders.c: the simple moduli, such as m + 1, in the axes other than those of the mask. */
struct formulas variable_moduli(const struct grid *grid, unsigned mask);

#endif
