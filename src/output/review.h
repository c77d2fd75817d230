/* The table of --report: a row for each route of a run, and for each failure. */
#ifndef CLEW_OUTPUT_REVIEW_H
#define CLEW_OUTPUT_REVIEW_H

#include "base/capture.h"
#include "output/report.h"

struct review_row {
    struct maze_name name; /* Borrows the file's name. */
    enum status status;
    bool has_ends, has_route, has_stats;
    struct point_text from, to;
    size_t steps;
    double cost;
    struct maze_stats stats;
    char *message;  /* Or NULL. */
    char *warnings; /* Each ends with a NUL, and an empty one follows the last; or NULL. */
    char *png;      /* A thumbnail; or NULL. */
    size_t png_size;
};

/* Starts zeroed but for the first member. */
struct review {
    bool wants_thumbnails;
    bool is_incomplete; /* Memory ran out, so it must not be written. */
    struct review_row *rows;
    size_t count, capacity;
};

/* These do nothing if `review` is NULL. Of a map's routes, the first has the thumbnail and the
 * warnings. `notes` and `picture` may be NULL. */
void review_add_routes(struct review *review, const struct report *report);
void review_add_failure(struct review *review, struct maze_name name, enum status status,
                        const char *message, const struct notes *notes,
                        const struct image *picture);

/* Moves the rows of `more` to the end of `review`. */
void review_take(struct review *review, struct review *more);
void review_destroy(struct review *review);

#define REVIEW_HEADING                                                                             \
    "file,page,maze,status,from_x,from_y,to_x,to_y,steps,cost,unique,loops,dead_ends,decisions,"   \
    "rooms,warnings,message\n"

void review_write_csv(FILE *out, const struct review *review);

#define REVIEW_TITLE "<title>clew report</title>"

void review_write_html(FILE *out, const struct review *review);

#endif
