/* Everything that has to be searched for a view, gathered into a report. */
#ifndef CLEW_APP_SOLVE_SOLUTION_H
#define CLEW_APP_SOLVE_SOLUTION_H

#include "app/console.h"
#include "app/solve/answers.h"

/* The files that serve every map of a run. Each is empty if it was not named. */
struct extras {
    struct queries queries;
    struct layer layer;
};

/* Must stay where it is. */
struct solution {
    struct report report;
    struct answers answers;
    struct field field;
    struct grid marked; /* The chokes or the ties. */
    struct maze_stats stats;
};

/* Solves for the view in the level's settings, which is to be written in `format`. May set the
 * level to a smaller tile size. The caller destroys the solution, also after a failure. */
bool solution_make(struct solution *solution, struct level *level, const struct extras *extras,
                   enum format format, struct error *error);
void solution_destroy(struct solution *solution);

enum outcome solution_outcome(const struct solution *solution);

/* Writes the view to a file, whole or not at all. */
bool solution_save(const struct solution *solution, const char *path, enum format format,
                   const struct console *console, struct error *error);

#endif
