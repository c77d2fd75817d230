#include "output/picture.h"

#include "image/encode.h"
#include "output/drawing.h"

bool picture_write_png(FILE *out, const struct scene *scene, struct error *error)
{
    struct image image = {0};
    bool ok = drawing_paint(&image, scene, (struct point){0, 0}, error) &&
              encode_png(out, &image, scene->threads, error);
    image_destroy(&image);
    return ok;
}
