#include "pictures/picture_mazes.h"

#include "base/memory.h"

bool recognise_all(const struct image *image, const struct hints *hints,
                   struct picture_mazes *mazes, struct error *error)
{
    struct recogniser *recogniser;
    size_t count;
    *mazes = (struct picture_mazes){0};
    bool ok = recogniser_open(&recogniser, image, hints, &count, error) &&
              (mazes->items = allocate(count, sizeof *mazes->items, error));
    for (; ok && mazes->count < count; mazes->count++)
        ok = recogniser_read(recogniser, mazes->count, &mazes->items[mazes->count], error);
    recogniser_close(recogniser);
    return ok;
}

void picture_mazes_destroy(struct picture_mazes *mazes)
{
    for (size_t i = 0; i < mazes->count; i++)
        picture_maze_destroy(&mazes->items[i]);
    free(mazes->items);
    *mazes = (struct picture_mazes){0};
}
