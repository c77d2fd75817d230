/* Saying why there is no route. */
#ifndef CLEW_APP_SOLVE_EXPLAIN_H
#define CLEW_APP_SOLVE_EXPLAIN_H

#include "app/solve/answers.h"

/* Gives a message to each answer that is not solved and has none. Only the first with no route
 * gets a cause, because finding one takes a few floods. */
bool explain_answers(struct answers *answers, const struct level *level, struct error *error);

#endif
