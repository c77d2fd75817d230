/* The views that show routes, as text. */
#ifndef CLEW_OUTPUT_TEXT_ROUTE_TEXT_H
#define CLEW_OUTPUT_TEXT_ROUTE_TEXT_H

#include "output/report.h"

/* A line per answer, like "maze.png: solved, 236 steps from 15,0 to 385,400", and its events. */
bool write_summary(FILE *out, const struct report *report, struct error *error);

bool write_route(FILE *out, const struct report *report, struct error *error);
bool write_steps(FILE *out, const struct report *report, struct error *error);
bool write_stats(FILE *out, const struct report *report, struct error *error);
bool write_cost(FILE *out, const struct report *report, struct error *error);
bool write_path(FILE *out, const struct report *report, struct error *error);
bool write_directions(FILE *out, const struct report *report, struct error *error);

/* The map with the scene's marked nodes: chokes, or what was explored. */
bool write_marked(FILE *out, const struct report *report, struct error *error);

/* One route's directions, with no line end. */
bool print_directions(FILE *out, const struct route *route, int moves, struct error *error);

bool write_count(FILE *out, const struct report *report, struct error *error);
void print_count(FILE *out, struct route_count count);

#endif
