/* Laws as functions to paste into a program. */
#ifndef LAW_EMIT_H
#define LAW_EMIT_H

#include "law/find/discover.h"
#include "rule/print.h"

/* The functions losing() and, where there is that law, grundy(), over the free variables in order. NULL if
 * the language's numbers cannot hold the law's. */
const char *laws_emit(const struct findings *findings, enum dialect language);

#endif
