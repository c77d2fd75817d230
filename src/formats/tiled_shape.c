#include "formats/tiled_shape.h"

#include <math.h>
#include <string.h>

enum {
    ELLIPSE_SIDES = 64, /* They stay within 0.2% of the radius. */
    BOX_SIDES = 4,
    ROUNDING = 1 << 20, /* A turn by 90 degrees must leave an edge exactly on the grid. */
};

static double number_of(const struct tiled_object *object, const char *name, double absent)
{
    return element_number(object->own, name, element_number(object->model, name, absent));
}

static const struct element *child_of(const struct tiled_object *object, const char *name)
{
    const struct element *child = element_child(object->own, name);
    return child ? child : element_child(object->model, name);
}

static bool add_vertices(struct map_object *shape, size_t count, struct arena *arena,
                         struct error *error)
{
    shape->vertex_count = count;
    shape->vertices = arena_allocate(arena, count, sizeof *shape->vertices, error);
    return shape->vertices != NULL;
}

static bool read_points(const char *text, struct arena *arena, struct map_object *shape,
                        struct error *error)
{
    size_t count = 0;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    if (!add_vertices(shape, count > 0 ? count : 1, arena, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        char *end;
        shape->vertices[i].x = strtod(text, &end);
        if (*end != ',')
            return fail(error, "the points of a polygon are damaged");
        shape->vertices[i].y = strtod(end + 1, &end);
        text = end;
    }
    return true;
}

/* Where the object's position lies in its box, in parts of the box's size. */
static struct position anchor_of(const struct tiled_object *object)
{
    const char *name = object->alignment;
    if (!object->is_tile)
        return (struct position){0, 0};
    if (object->is_isometric)
        return (struct position){1, 1};
    if (strcmp(name, "unspecified") == 0)
        return (struct position){0, 1};
    struct position anchor = {0.5, 0.5};
    if (strstr(name, "left") || strstr(name, "right"))
        anchor.x = strstr(name, "right") != NULL;
    if (strstr(name, "top") || strstr(name, "bottom"))
        anchor.y = strstr(name, "bottom") != NULL;
    return anchor;
}

static struct position size_of(const struct tiled_object *object)
{
    struct position usual = object->is_tile ? object->tile_size : (struct position){0, 0};
    struct position size = {number_of(object, "width", 0), number_of(object, "height", 0)};
    /* On an isometric map, the picture of a tile object stands upright on one tile. */
    bool stands = object->is_tile && object->is_isometric;
    return stands || (size.x == 0 && size.y == 0) ? usual : size;
}

static bool read_box(const struct tiled_object *object, struct arena *arena,
                     struct map_object *shape, struct error *error)
{
    static const struct position CORNERS[BOX_SIDES] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    struct position size = size_of(object), anchor = anchor_of(object);
    if (size.x == 0 && size.y == 0)
        return add_vertices(shape, 1, arena, error);
    bool is_round = child_of(object, "ellipse") != NULL;
    if (!add_vertices(shape, is_round ? ELLIPSE_SIDES : BOX_SIDES, arena, error))
        return false;
    for (size_t i = 0; i < shape->vertex_count; i++) {
        double angle = 2 * M_PI * (double)i / ELLIPSE_SIDES;
        struct position at =
            is_round ? (struct position){(1 + cos(angle)) / 2, (1 + sin(angle)) / 2} : CORNERS[i];
        shape->vertices[i] =
            (struct position){(at.x - anchor.x) * size.x, (at.y - anchor.y) * size.y};
    }
    return true;
}

bool tiled_shape_read(const struct tiled_object *object, struct arena *arena,
                      struct map_object *shape, struct error *error)
{
    const struct element *line = child_of(object, "polyline");
    const struct element *points = line ? line : child_of(object, "polygon");
    shape->is_closed = !line;
    if (!(points ? read_points(element_text(points, "points", ""), arena, shape, error)
                 : read_box(object, arena, shape, error)))
        return false;
    double angle = number_of(object, "rotation", 0) * M_PI / 180;
    double sine = sin(angle), cosine = cos(angle);
    struct position origin = {number_of(object, "x", 0) + object->offset.x,
                              number_of(object, "y", 0) + object->offset.y};
    for (size_t i = 0; i < shape->vertex_count; i++) {
        struct position *at = &shape->vertices[i];
        double x = (origin.x + at->x * cosine - at->y * sine) / object->tile_size.x;
        double y = (origin.y + at->x * sine + at->y * cosine) / object->tile_size.y;
        *at = (struct position){round(x * ROUNDING) / ROUNDING, round(y * ROUNDING) / ROUNDING};
    }
    return true;
}
