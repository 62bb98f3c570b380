/* What moves and explanations need of a verdict by a quotient or by genus. */
#ifndef ENGINE_MISERE_MISERE_H
#define ENGINE_MISERE_MISERE_H

#include "engine/misere/genus.h"
#include "engine/misere/quotient.h"
#include "engine/moves.h"

/* It is computed again if the caches were dropped. */
const struct quotient *verdict_quotient(const struct verdict *verdict);

/* The product of the parts' elements, without the part at `skipped` if that is not NULL. */
element position_element(const struct quotient *quotient, struct position position,
                         const struct place *skipped);

/* Of a part that the verdict found tame. */
struct genus tame_genus(struct part part);

/* What an option of the part must be to win. */
struct goal quotient_goal(struct verdict *verdict, const struct place *place);
struct goal genus_goal(struct verdict *verdict, const struct place *place);

/* explain.c */
void explain_quotient(const struct verdict *verdict, const struct cursor *winning, struct text *text);
void explain_genus(const struct verdict *verdict, const struct cursor *winning, struct text *text);

#endif
