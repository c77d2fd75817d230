/* From a page to a picture of it: geometry, light, blur, noise and compression. */
#ifndef CLEW_TESTS_PICTURES_CAMERA_H
#define CLEW_TESTS_PICTURES_CAMERA_H

#include "base/random.h"
#include "image/image.h"
#include "pictures/traits.h"

struct camera {
    struct vector picture_centre, page_centre;
    struct vector turn;  /* The cosine and sine of the angle, over the zoom. */
    struct vector depth; /* How the distance grows across the picture. */
};

/* Creates the picture as a decoder would give it, with a palette if it has few colours. Destroys
 * the page. */
void camera_shoot(struct camera *camera, const struct traits *traits, struct image *page,
                  struct image *picture, struct random *random);

struct vector camera_to_page(const struct camera *camera, struct vector in_picture);
struct vector camera_to_picture(const struct camera *camera, struct vector on_page);

#endif
