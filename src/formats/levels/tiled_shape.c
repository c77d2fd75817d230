#include "formats/levels/tiled_shape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/levels/tiled_data.h"

enum {
    ELLIPSE_SIDES = 64, /* They stay within 0.2% of the radius. */
    BOX_SIDES = 4,
    ROUNDING = 1 << 20, /* A turn by 90 degrees must leave an edge exactly on the grid. */
};

static const struct position CORNERS[BOX_SIDES] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static bool add_vertices(struct outline *outline, size_t count, struct arena *arena,
                         struct error *error)
{
    *outline = (struct outline){.count = count, .is_closed = true};
    outline->vertices = arena_allocate(arena, count, sizeof *outline->vertices, error);
    return outline->vertices != NULL;
}

static bool read_points(const char *text, struct arena *arena, struct outline *outline,
                        struct error *error)
{
    size_t count = 0;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    if (!add_vertices(outline, count > 0 ? count : 1, arena, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        char *end;
        outline->vertices[i].x = strtod(text, &end);
        if (*end != ',')
            return fail(error, "the points of a polygon are damaged");
        outline->vertices[i].y = strtod(end + 1, &end);
        text = end;
    }
    return true;
}

static bool make_box(struct position size, struct arena *arena, struct outline *outline,
                     struct error *error)
{
    bool is_point = size.x == 0 && size.y == 0;
    if (!add_vertices(outline, is_point ? 1 : BOX_SIDES, arena, error))
        return false;
    for (size_t i = 0; i < outline->count; i++)
        outline->vertices[i] = (struct position){CORNERS[i].x * size.x, CORNERS[i].y * size.y};
    return true;
}

/* A box whose corners are quarters of an ellipse. */
static bool make_rounded(struct position size, struct position radius, struct arena *arena,
                         struct outline *outline, struct error *error)
{
    if (!add_vertices(outline, ELLIPSE_SIDES, arena, error))
        return false;
    for (size_t i = 0; i < ELLIPSE_SIDES; i++) {
        double angle = 2 * M_PI * ((double)i + 0.5) / ELLIPSE_SIDES, x = cos(angle), y = sin(angle);
        struct position centre = {x > 0 ? size.x - radius.x : radius.x,
                                  y > 0 ? size.y - radius.y : radius.y};
        outline->vertices[i] = (struct position){centre.x + x * radius.x, centre.y + y * radius.y};
    }
    return true;
}

bool tiled_outline(const struct element *own, const struct element *model, struct arena *arena,
                   struct outline *outline, struct error *error)
{
    const struct element *line = element_inherited(own, model, "polyline");
    const struct element *points = line ? line : element_inherited(own, model, "polygon");
    if (points) {
        bool ok = read_points(element_text(points, "points", ""), arena, outline, error);
        outline->is_closed = !line;
        return ok;
    }
    struct position size = {element_number(own, "width", element_number(model, "width", 0)),
                            element_number(own, "height", element_number(model, "height", 0))};
    double least_half = fmin(size.x, size.y) / 2;
    if (least_half > 0 && element_inherited(own, model, "ellipse"))
        return make_rounded(size, (struct position){size.x / 2, size.y / 2}, arena, outline, error);
    if (least_half > 0 && element_inherited(own, model, "capsule"))
        return make_rounded(size, (struct position){least_half, least_half}, arena, outline, error);
    return make_box(size, arena, outline, error);
}

static struct position turned(struct position at, double degrees)
{
    double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
    return (struct position){at.x * cosine - at.y * sine, at.x * sine + at.y * cosine};
}

bool tiled_add_shape(const struct element *object, struct arena *arena,
                     const struct outline **shapes, struct error *error)
{
    struct outline *shape = arena_allocate(arena, 1, sizeof *shape, error);
    if (!shape || !tiled_outline(object, NULL, arena, shape, error))
        return false;
    for (size_t i = 0; i < shape->count; i++) {
        struct position at = turned(shape->vertices[i], element_number(object, "rotation", 0));
        shape->vertices[i] = (struct position){at.x + element_number(object, "x", 0),
                                               at.y + element_number(object, "y", 0)};
    }
    shape->next = *shapes;
    *shapes = shape;
    return true;
}

/* The cell position of a point that lies `offset` from a placement on the screen, before turning.
 * On an isometric map, objects are measured along the ground in units of a tile's height. */
static struct position to_cells(const struct tiled_grid *grid, struct placement placement,
                                struct position offset)
{
    struct position size = grid->tile_size, moved = turned(offset, placement.rotation);
    if (grid->is_isometric) {
        double across = moved.x * size.y / size.x;
        moved = (struct position){moved.y + across, moved.y - across};
        size.x = size.y;
    }
    double x = (placement.at.x + moved.x) / size.x, y = (placement.at.y + moved.y) / size.y;
    return (struct position){round(x * ROUNDING) / ROUNDING, round(y * ROUNDING) / ROUNDING};
}

void tiled_place_outline(const struct tiled_grid *grid, struct placement placement,
                         struct outline *outline)
{
    double aspect = grid->tile_size.x / grid->tile_size.y;
    for (size_t i = 0; i < outline->count; i++) {
        struct position at = outline->vertices[i];
        if (grid->is_isometric)
            at = (struct position){(at.x - at.y) * aspect / 2, (at.x + at.y) / 2};
        outline->vertices[i] = to_cells(grid, placement, at);
    }
}

/* A sprite's measures in pixels of the screen. */
struct sprite_frame {
    struct position picture, size;
    struct position corner; /* The top left one, from the placement. */
};

/* Where the placement lies in the sprite, in parts of its size. */
static struct position anchor_of(const struct tiled_grid *grid, const struct sprite *sprite)
{
    const char *name = element_text(sprite->tileset, "objectalignment", "unspecified");
    if (sprite->is_in_layer || strcmp(name, "unspecified") == 0)
        return (struct position){grid->is_isometric ? 0.5 : 0, 1};
    struct position anchor = {0.5, 0.5};
    if (strstr(name, "left") || strstr(name, "right"))
        anchor.x = strstr(name, "right") != NULL;
    if (strstr(name, "top") || strstr(name, "bottom"))
        anchor.y = strstr(name, "bottom") != NULL;
    return anchor;
}

static struct sprite_frame frame_of(const struct tiled_grid *grid, const struct sprite *sprite)
{
    const struct element *tileset = sprite->tileset, *offset = element_child(tileset, "tileoffset");
    struct position picture = sprite->tile->size, size = sprite->size;
    if (!(picture.x > 0 && picture.y > 0))
        picture =
            (struct position){fmax(element_number(tileset, "tilewidth", grid->tile_size.x), 1),
                              fmax(element_number(tileset, "tileheight", grid->tile_size.y), 1)};
    if (sprite->is_in_layer && strcmp(element_text(tileset, "tilerendersize", ""), "grid") == 0)
        size = grid->tile_size;
    if (size.x == 0 && size.y == 0)
        size = picture;
    struct position shift = {element_number(offset, "x", 0) * size.x / picture.x,
                             element_number(offset, "y", 0) * size.y / picture.y};
    if (sprite->is_in_layer && sprite->gid & FLIPPED_DIAGONALLY)
        size = (struct position){size.y, size.x};
    struct position anchor = anchor_of(grid, sprite);
    return (struct sprite_frame){
        picture, size, {shift.x - anchor.x * size.x, shift.y - anchor.y * size.y}};
}

bool tiled_sprite_overhangs(const struct tiled_grid *grid, const struct sprite *sprite)
{
    if (grid->is_isometric)
        return false;
    struct sprite_frame frame = frame_of(grid, sprite);
    struct position low = frame.corner, cell = grid->tile_size;
    return low.x < 0 || low.x + frame.size.x > cell.x || low.y < -cell.y ||
           low.y + frame.size.y > 0;
}

/* From a point of the picture, in parts of its size, to the screen. */
static struct position on_screen(const struct sprite *sprite, struct sprite_frame frame,
                                 struct position at)
{
    if (sprite->is_in_layer && sprite->gid & FLIPPED_DIAGONALLY)
        at = (struct position){at.y, at.x};
    if (sprite->gid & FLIPPED_ACROSS)
        at.x = 1 - at.x;
    if (sprite->gid & FLIPPED_DOWN)
        at.y = 1 - at.y;
    return (struct position){frame.corner.x + at.x * frame.size.x,
                             frame.corner.y + at.y * frame.size.y};
}

bool tiled_place_sprite(const struct tiled_grid *grid, struct placement placement,
                        const struct sprite *sprite, struct arena *arena, struct map_object *object,
                        struct error *error)
{
    struct sprite_frame frame = frame_of(grid, sprite);
    struct position foot = {frame.corner.x + frame.size.x / 2, frame.corner.y + frame.size.y};
    foot = to_cells(grid, placement, foot);
    if (!add_vertices(&object->outline, BOX_SIDES, arena, error))
        return false;
    for (int i = 0; i < BOX_SIDES; i++)
        object->outline.vertices[i] =
            grid->is_isometric ? (struct position){foot.x - CORNERS[i].x, foot.y - CORNERS[i].y}
                               : to_cells(grid, placement, on_screen(sprite, frame, CORNERS[i]));

    for (const struct outline *model = sprite->tile->shapes; model; model = model->next) {
        struct outline *shape = arena_allocate(arena, 1, sizeof *shape, error);
        if (!shape || !add_vertices(shape, model->count, arena, error))
            return false;
        for (size_t i = 0; i < model->count; i++) {
            struct position at = {model->vertices[i].x / frame.picture.x,
                                  model->vertices[i].y / frame.picture.y};
            shape->vertices[i] = to_cells(grid, placement, on_screen(sprite, frame, at));
        }
        shape->is_closed = model->is_closed;
        shape->next = object->shapes;
        object->shapes = shape;
    }
    return true;
}
