#include "recognise/run_length.h"

#include "grid/sets.h"

enum {
    SAMPLED_LINES = 48,  /* Each way. */
    RUNS_PER_LINE = 128, /* So that many lines have a say. */
    ENOUGH_RUNS = 2048,  /* For a percentile. */
    PLAINLY_FINE = 100,  /* Runs of one pixel that settle it, if they are the most. */
    LONGEST_RUN = 1023,
    /* Runs along a passage are long, and those across it are the more numerous. */
    USUAL_PERCENTILE = 35,
};

struct run_counts {
    int of_length[LONGEST_RUN + 1], total;
};

static void count_line(struct run_counts *counts, const struct grid *set, struct point at, int way,
                       int length, bool members)
{
    int limit = counts->total + RUNS_PER_LINE, run = 0;
    bool began_within = false;
    for (int i = 0; i < length && counts->total < limit; i++, at = point_moved(at, way, 1)) {
        if (grid_open(set, at.x, at.y) == members) {
            run++;
            continue;
        }
        if (began_within && run > 0) {
            counts->of_length[min_int(run, LONGEST_RUN)]++;
            counts->total++;
        }
        began_within = true;
        run = 0;
    }
}

static bool is_plainly_fine(const struct run_counts *counts)
{
    return counts->of_length[1] > PLAINLY_FINE && 2 * counts->of_length[1] > counts->total;
}

int usual_run(const struct grid *set, struct rectangle box, bool members)
{
    struct run_counts counts = {0};
    for (int i = 0; i < SAMPLED_LINES && counts.total < ENOUGH_RUNS && !is_plainly_fine(&counts);
         i++) {
        struct point row = {box.x, box.y + sampled_line(i, 0, box.height)};
        struct point column = {box.x + sampled_line(i, 0, box.width), box.y};
        count_line(&counts, set, row, EAST, box.width, members);
        count_line(&counts, set, column, SOUTH, box.height, members);
    }
    int length = 0;
    for (int seen = 0; 100 * seen < USUAL_PERCENTILE * counts.total;)
        seen += counts.of_length[++length];
    return length;
}
