/* An answer is a verdict, from which values, moves and explanations are worked out when asked for. */
#ifndef SOLVE_ANSWER_H
#define SOLVE_ANSWER_H

#include "solve/context.h"

struct nimber_answer {
    struct handle handle;
    struct arena home;
    struct judgement judgement;
    struct failure failure; /* why the winner is unknown */
    const char *grundy, *count, *explanation, *wrapped;
    num move_count;
    nimber_genus genus;

    nimber_move best, listed, other;
    struct cursor counter;
    enum { BEST_UNSOUGHT, BEST_FOUND, BEST_NONE } best_state;
    bool best_listed, list_ended;
    struct failure gap; /* why the list lacks moves */
};

nimber_answer *answer_new(nimber_context *context); /* or NULL */

/* The context's own, which stays solved until it is next asked for. */
nimber_answer *spare_answer(nimber_context *context, struct position position, unsigned flags);

/* Unlike the rest, this returns its failure, which the answer also keeps. */
nimber_status answer_solve(nimber_answer *answer, const nimber_position *position, unsigned flags);

static inline nimber_winner answer_winner(const nimber_answer *answer) {
    return answer->judgement.decided ? winner_of(verdict_outcome(&answer->judgement.verdict))
                                     : NIMBER_UNKNOWN;
}

/* These are as in nimber.h. Each gives NULL where there is none. */
const char *answer_grundy(nimber_answer *answer);
nimber_genus answer_genus(nimber_answer *answer);
const nimber_move *answer_move(nimber_answer *answer);
const nimber_move *answer_reply(nimber_answer *answer);
const nimber_move *answer_next(nimber_answer *answer, bool starting);
const char *answer_count(nimber_answer *answer);
const char *answer_explain(nimber_answer *answer); /* with a paragraph to a line */
const char *answer_explain_wrapped(nimber_answer *answer);

#endif
