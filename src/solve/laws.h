/* The verbs check and discover. Each saves its certificate, if one was asked for and there is a proof. */
#ifndef SOLVE_LAWS_H
#define SOLVE_LAWS_H

#include "law/find/discover.h"
#include "solve/context.h"

struct checked check_law(nimber_context *context, const char *game, size_t heaps, const char *typed,
                         unsigned flags);
struct findings discover_laws(nimber_context *context, const char *game, size_t heaps, unsigned flags);

#endif
