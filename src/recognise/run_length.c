#include "recognise/run_length.h"

#include "grid/sets.h"

enum {
    SAMPLED_LINES = 48,  /* Each way. */
    RUNS_PER_LINE = 128, /* So that many lines have a say. */
    ENOUGH_RUNS = 2048,  /* For a percentile. */
    PLAINLY_FINE = 100,  /* Runs of one pixel that settle it, if they are the most. */
    LONGEST_RUN = 1023,
    CLUTTER_RATIO = 3,    /* A smaller difference comes of passages that vary in width. */
    HALL_RATIO = 8,       /* Times the usual run. */
    CLUTTER_PERCENT = 20, /* Of what the runs cover. Those across passages cover more. */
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

/* Lettering and scribbles make many short runs, which cover little. Runs across halls and margins
 * would cover most, so they are left out. */
static int past_clutter(const struct run_counts *counts, int usual)
{
    int longest = min_int(HALL_RATIO * usual, LONGEST_RUN), length = 0;
    int64_t all = 0, covered = 0;
    for (int i = 1; i <= longest; i++)
        all += (int64_t)i * counts->of_length[i];
    while (100 * covered < CLUTTER_PERCENT * all) {
        length++;
        covered += (int64_t)length * counts->of_length[length];
    }
    return length >= CLUTTER_RATIO * usual ? length : usual;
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
    return length > 1 && counts.total >= ENOUGH_RUNS / 8 ? past_clutter(&counts, length) : length;
}
