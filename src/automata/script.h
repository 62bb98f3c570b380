/* A proof as a list of definitions and claims. Each is decided as it comes, and may be written down in the
 * language of Hamoon Mousavi's Walnut, which can then decide it again. */
#ifndef AUTOMATA_SCRIPT_H
#define AUTOMATA_SCRIPT_H

#include "automata/logic.h"
#include "base/text.h"

struct script {
    struct workshop shop;
    const char *prefix; /* of its names; NULL if nothing is written down */
    struct text text;
    struct relation *relations;
};

struct script script_new(struct workshop shop, const char *prefix);

/* How to run a script, as comments. */
extern const char script_legend[];

const char *variable_name(struct env *env, size_t variable);

/* NULL if there is none of that name yet. */
const struct relation *script_find(const struct script *script, const char *name);

/* Each has a remark for the reader. A definition's tracks include its free variables. */
const struct relation *script_automaton(struct script *script, const char *name, const char *remark,
                                        const struct dfa *dfa);
const struct relation *script_define(struct script *script, const char *name, const char *remark, tracks set,
                                     logic statement);

/* Claims that no numbers are an exception, and says if that is so. */
bool script_claim(struct script *script, const char *name, const char *remark, logic exception);

#endif
