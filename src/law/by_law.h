/* Solving by a law. A rule's variant is the same game, whose hooks go by laws where the rule's would search.
 * So whatever takes a game takes a law too. */
#ifndef LAW_BY_LAW_H
#define LAW_BY_LAW_H

#include "law/find/discover.h"

static inline bool can_have_laws(const struct game *game) {
    return (game->flags & (GAME_RULE | GAME_LOOPY)) == GAME_RULE;
}

/* Discovers the rule's laws, unless one that serves is proved, or that was tried before with as much time. */
void laws_seek(struct game *game, bool misere, bool of_values, struct allowance allowance,
               struct arena *home);

/* Checks the rule's own laws, once, and fails if they are false. False if it has none. */
bool laws_check_typed(struct game *game, bool misere, struct arena *home);

/* The variant that trusts the most laws whose basis is at most `basis`; NULL if none was found. */
struct game *game_by_law(struct game *game, bool misere, nimber_basis basis);

/* What a variant goes by. The law of values has no kind if there is none. */
struct laws {
    struct law losing, values;
    int32_t reach; /* to which the first was checked */
};

/* Of a variant's law, with its parameters; all zeros if none is known. */
struct period laws_period(struct game *variant, bool of_values);

/* NULL for any other game. */
const struct laws *laws_of(const struct game *game);

#endif
