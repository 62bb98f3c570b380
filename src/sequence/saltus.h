/* Periods with a saltus, in games whose moves may leave three heaps. */
#ifndef SEQUENCE_SALTUS_H
#define SEQUENCE_SALTUS_H

#include "sequence/sequence.h"

enum decision { HOLDS, FAILS, UNDECIDED };

/* Whether the computed values go on for ever in this pattern. */
enum decision saltus_decide(struct sequence *sequence, struct pattern pattern);

/* The pieces, of which some may be 0, of an option of this value. The heap is past a proved preperiod. */
bool saltus_find_option(struct sequence *sequence, num heap, num value, num pieces[3]);

#endif
