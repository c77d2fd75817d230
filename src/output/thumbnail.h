/* Small pictures for a report, as PNG files in memory. */
#ifndef CLEW_OUTPUT_THUMBNAIL_H
#define CLEW_OUTPUT_THUMBNAIL_H

#include "base/capture.h"
#include "output/scene.h"

enum { THUMBNAIL_SIDE = 280 };

/* The caller destroys the capture, also after a failure. */
bool thumbnail_of_scene(struct capture *png, const struct scene *scene, struct error *error);
bool thumbnail_of_picture(struct capture *png, const struct image *picture, struct error *error);

#endif
