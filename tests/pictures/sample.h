/* A test picture, and the truth about it. */
#ifndef CLEW_TESTS_PICTURES_SAMPLE_H
#define CLEW_TESTS_PICTURES_SAMPLE_H

#include "grid/grid.h"
#include "pictures/camera.h"
#include "pictures/kinds.h"
#include "pictures/puzzle.h"

struct sample {
    struct traits traits;
    struct image picture;
    struct camera camera;
    struct puzzle puzzles[MAX_MAZES]; /* In reading order. */
    int count;
    struct point given[2]; /* --from and --to, if the traits give the ends. */
};

/* The same kind and seed always give the same sample, but for the JPEG library. */
void sample_create(struct sample *sample, const struct kind *kind, uint64_t seed);
void sample_destroy(struct sample *sample);

/* The same, with a change to the page before the camera sees it. `retouch` may be NULL. */
typedef void retouching(struct image *page, const struct sample *sample);
void sample_create_retouched(struct sample *sample, const struct kind *kind, uint64_t seed,
                             retouching *retouch);

/* Whether the picture or the options say which end is the start. Colours alone do not. */
bool sample_names_start(const struct sample *sample);

/* Between the pixels of the picture and the points of one of its mazes. */
struct vector sample_to_maze(const struct sample *sample, const struct puzzle *puzzle,
                             struct point pixel);
struct point sample_to_pixel(const struct sample *sample, const struct puzzle *puzzle,
                             struct vector at);

#endif
