/* Counting by a formula. */
#ifndef LAW_PERIOD_H
#define LAW_PERIOD_H

#include "law/law.h"

/* A formula's `period`; see struct law_kind. */
struct period formula_period(struct law law);

#endif
