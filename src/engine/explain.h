/* The reasoning behind a verdict, worked on the position's own numbers. */
#ifndef ENGINE_EXPLAIN_H
#define ENGINE_EXPLAIN_H

#include "engine/moves.h"

#define NO_THEOREM N_("no theorem applies, so the game was searched")

enum { LABEL_WIDTH = 14 }; /* of the first column of a table */

/* The reason in one line. */
const char *verdict_reason(const struct verdict *verdict);

/* The reasoning in full. `winning` is the winning move, or NULL. */
void verdict_explain(struct verdict *verdict, const struct cursor *winning, struct text *text);

/* explain_options.c: the `explain` hook of a game with no theory. */
void explain_options(struct part part, struct explanation explanation);

/* The part's value, if the verdict has it. */
bool known_value(const struct verdict *verdict, const struct place *place, num *value);

/* Whether mirroring is what decides the part. */
bool is_mirrored(const struct verdict *verdict, const struct place *place);

/* Such as "heap 2". */
const char *place_label(const struct place *place);

#endif
