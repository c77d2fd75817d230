/* The table of --report as CSV. No cell of it is a formula to a spreadsheet. */
#ifndef CLEW_OUTPUT_REVIEW_CSV_H
#define CLEW_OUTPUT_REVIEW_CSV_H

#include "output/review.h"

#define REVIEW_HEADING                                                                             \
    "file,page,maze,status,from_x,from_y,to_x,to_y,steps,cost,unique,loops,dead_ends,decisions,"   \
    "rooms,warnings,message\n"

void review_write_csv(FILE *out, const struct review *review);

#endif
