/* A picture, and what the options say about it: the part to look at, and the colours that --walls,
 * --cost, --from and --to name. */
#ifndef CLEW_RECOGNISE_PAGE_H
#define CLEW_RECOGNISE_PAGE_H

#include "base/notes.h"
#include "grid/grid.h"
#include "grid/input/hints.h"
#include "image/image.h"

enum { MAX_BLOBS = 64 };

struct blob {
    struct rectangle box;
    int64_t size;
    struct point pixel; /* The one nearest to its middle... */
    uint32_t colour;    /* ...and the colour of that. */
};

struct blobs {
    struct grid pixels; /* Empty if there are none. */
    struct blob items[MAX_BLOBS];
    int count; /* In reading order. At MAX_BLOBS, there may be more. */
};

/* Lists the blobs of `blobs->pixels`, joining spots that are up to twice `reach` apart. */
bool blobs_list(struct blobs *blobs, const struct image *image, int reach, struct error *error);

/* Takes those off the list that are far smaller than the largest. */
void blobs_drop_specks(struct blobs *blobs);

/* Starts zeroed. Each set has the picture's size, and is empty if no option names it. */
struct named_colours {
    struct grid walls; /* Of --walls. */
    struct grid floor; /* Of all the other options. They are floor whatever their tone. */
    /* The hints' own, but each blob of a named colour is a PLACE_KEY that has a point. */
    struct places places[2];
};

/* Creates the set of pixels that have a colour: that very one if the picture has flat colours, and
 * otherwise what a person would call so. */
bool colour_select(const struct image *image, uint32_t wanted, struct grid *set,
                   struct error *error);

/* Finds the colours of --from and --to within an area, and their points in percent. */
bool named_colours_find_ends(struct named_colours *named, const struct image *image,
                             const struct hints *hints, struct rectangle area, struct error *error);

/* Finds those of --walls and --cost. */
bool named_colours_find_ground(struct named_colours *named, const struct image *image,
                               const struct hints *hints, struct error *error);

/* Gives a grid of the picture's size a terrain, if there are costs. */
bool named_colours_add_costs(const struct image *image, const struct hints *hints,
                             struct grid *grid, struct notes *notes, struct error *error);

/* Gives a maze of the picture's size the cells that the rules of movement name. */
bool named_colours_add_cells(const struct image *image, const struct hints *hints,
                             struct maze *maze, struct error *error);

void named_colours_destroy(struct named_colours *named);

struct page {
    const struct image *picture;
    const struct hints *hints;
    struct rectangle area; /* The part that is looked at. */
    struct named_colours named;
};

/* Whether the picture has to supply an end. */
static inline bool lacks_ends(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(hints, role) && end_places(hints, role)->count == 0)
            return true;
    return false;
}

/* Whether the options leave nothing to guess about what is wall. */
static inline bool floor_is_given(const struct hints *hints)
{
    return walls_given(hints) || hints->invert;
}

#endif
