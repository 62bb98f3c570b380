/* Templates such as "bash:$2 $1", which the fields of a line fill. $* is the fields after the last named. */
#ifndef SOLVE_NOTATION_TEMPLATE_H
#define SOLVE_NOTATION_TEMPLATE_H

#include "engine/position.h"

struct fields {
    const char **at;
    size_t count, room;
};

/* Fails if the template is malformed. */
void template_check(struct env *env, const char *template);

/* Whether it names a game whose board may be drawn; and one that is read from a file. */
bool template_draws(const char *template);
bool template_loads(const char *template);

/* The rest of the line as fields. Each is a number or a plain word, so it cannot change the template's sense.
 */
struct fields read_fields(struct scan *scan, const char *template, bool drawn);

struct position template_fill(struct engine *engine, const char *template, struct fields fields);

/* With `optional`, a game may have no numbers. `spent` says that $* got no field. */
struct position read_filled(struct engine *engine, const char *text, bool optional, bool spent);

#endif
