/* A rule and its law in SMT-LIB. */
#ifndef DISCOVER_THEORY_H
#define DISCOVER_THEORY_H

#include "discover/samples.h"

/* What the theory defines, as comments. */
extern const char theory_legend[];

/* With no rule, only the law is defined. */
const char *theory_text(struct law law, const struct rule *rule);

/* The symbols of the position's numbers and of the move's loops, each after a space. */
const char *theory_arguments(const struct subject *subject, size_t loops);

/* The same with a witness's terms for the loops. */
const char *witness_arguments(const struct subject *subject, const struct witness *witness);

/* The rank at the position, or with a move's number and loops, at what that move leaves. */
const char *rank_text(const struct subject *subject, const struct rank_term *rank, size_t move, size_t loops);

#endif
