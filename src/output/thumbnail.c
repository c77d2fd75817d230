#include "output/thumbnail.h"

#include <string.h>

#include "image/encode.h"
#include "image/quantise.h"
#include "image/scale.h"
#include "output/drawing.h"

/* At four bits a pixel, 5,000 thumbnails make a page that a browser still opens quickly. */
enum { THUMBNAIL_DEPTH = 4 };

static bool encode_in_few_colours(struct capture *png, const struct image *image,
                                  struct error *error)
{
    struct image indexed = {0}, packed = {0};
    bool ok = image_quantise(&indexed, image, 1 << THUMBNAIL_DEPTH, error) &&
              image_create(&packed, image->width, image->height, THUMBNAIL_DEPTH, error);
    for (int y = 0; ok && y < image->height; y++)
        pack_indexes(image_row(&packed, y), packed.depth, image_row(&indexed, y), image->width);
    packed.colours = indexed.colours;
    memcpy(packed.palette, indexed.palette, sizeof packed.palette);
    ok = ok && encode_png_to_memory(png, &packed, error);
    image_destroy(&indexed);
    image_destroy(&packed);
    return ok;
}

bool thumbnail_of_picture(struct capture *png, const struct image *picture, struct error *error)
{
    struct image small;
    double scale = (double)THUMBNAIL_SIDE / max_int(picture->width, picture->height);
    if (scale >= 1)
        return encode_in_few_colours(png, picture, error);
    if (!image_create(&small, max_int(1, (int)(picture->width * scale)),
                      max_int(1, (int)(picture->height * scale)), DEPTH_RGB, error))
        return false;
    bool ok = image_scale(&small, picture, image_area(picture), 1, error) &&
              encode_in_few_colours(png, &small, error);
    image_destroy(&small);
    return ok;
}

bool thumbnail_of_scene(struct capture *png, const struct scene *scene, struct error *error)
{
    struct scene unscaled = *scene;
    struct image image = {0};
    unscaled.scale = 0;
    if (scene->view == VIEW_ROUTE)
        unscaled.field = NULL; /* It is an animation's. */
    bool ok =
        drawing_paint(&image, &unscaled, (struct point){THUMBNAIL_SIDE, THUMBNAIL_SIDE}, error) &&
        thumbnail_of_picture(png, &image, error);
    image_destroy(&image);
    return ok;
}
