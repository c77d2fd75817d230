#include "image/image.h"

#include "base/memory.h"

bool image_create(struct image *image, int width, int height, int depth, struct error *error)
{
    size_t stride = ((size_t)width * (size_t)depth + 63) / 64 * 8;
    *image = (struct image){.width = width, .height = height, .depth = depth, .stride = stride};
    image->pixels = allocate((size_t)height, stride, error);
    return image->pixels != NULL;
}

void image_destroy(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}
