/* A shape covers the cells whose centres it holds. It is scanned along the centre lines of the rows
 * and then of the columns. Where it crosses one between two centres, it covers the cell there, so
 * that no step passes through a thin wall. */
#include "formats/tile_cover.h"

#include <math.h>

enum {
    CACHE_SIZE = 1024,  /* More than the different tiles of a usual layer. */
    MAX_WORK = 1 << 28, /* Edges tested and words of cells filled: about a second. */
    CELLS_PER_WORD = 64,
};

struct painter {
    struct cover *cover;
    const struct tile_map *map;
    double *crossings;
    size_t capacity;
    uint64_t work;
};

struct answer {
    const struct map_layer *layer;
    uint32_t id;
    bool passes;
};

struct span {
    int first, count;
};

struct map_item item_of_object(const struct map_object *object)
{
    return (struct map_item){object->layer, object->tile_id, object->tile_tags,
                             object->shapes != NULL, object};
}

static struct position on_maze(const struct tile_map *map, struct position at)
{
    return (struct position){at.x - map->origin.x, at.y - map->origin.y};
}

void outline_bounds(const struct tile_map *map, const struct outline *outline, struct position *min,
                    struct position *max)
{
    *min = *max = on_maze(map, outline->vertices[0]);
    for (size_t i = 1; i < outline->count; i++) {
        struct position at = on_maze(map, outline->vertices[i]);
        *min = (struct position){fmin(min->x, at.x), fmin(min->y, at.y)};
        *max = (struct position){fmax(max->x, at.x), fmax(max->y, at.y)};
    }
}

static struct span centres_between(double from, double to)
{
    int first = (int)ceil(from - 0.5);
    return (struct span){first, (int)ceil(to - 0.5) - first};
}

/* Those centres, or else the cell in the middle. */
static struct span cells_between(double from, double to)
{
    struct span span = centres_between(from, to);
    return span.count > 0 ? span : (struct span){(int)floor((from + to) / 2), 1};
}

static void fill(struct painter *painter, struct span across, struct span down)
{
    struct grid *cells = &painter->cover->cells;
    struct rectangle area =
        rectangle_clipped((struct rectangle){across.first, down.first, across.count, down.count},
                          cells->width, cells->height);
    if (area.width <= 0 || area.height <= 0)
        return;
    grid_fill(cells, area, true);
    painter->cover->is_any = true;
    painter->work += (uint64_t)area.height * (uint64_t)(area.width / CELLS_PER_WORD + 1);
}

static void paint_tile(struct painter *painter, const struct tile_block *block, int x, int y)
{
    struct position corner = on_maze(painter->map, block->corner);
    double left = corner.x + x * block->scale, top = corner.y + y * block->scale;
    struct point cell = {(int)left, (int)top};
    bool is_one_cell = block->scale == 1 && cell.x == left && cell.y == top;
    if (is_one_cell && grid_contains(&painter->cover->cells, cell)) {
        grid_set(&painter->cover->cells, cell.x, cell.y, true);
        painter->cover->is_any = true;
        return;
    }
    fill(painter, cells_between(left, left + block->scale), cells_between(top, top + block->scale));
}

static bool check_work(const struct painter *painter, struct error *error)
{
    return painter->work <= MAX_WORK + painter->map->id_count ||
           fail(error, "the level has too many large shapes and tiles on top of one another");
}

static bool paint_blocks(struct painter *painter, item_test *test, void *context,
                         struct error *error)
{
    const struct tile_map *map = painter->map;
    struct answer cache[CACHE_SIZE] = {{0}};
    for (size_t i = 0; i < map->block_count; i++) {
        const struct tile_block *block = &map->blocks[i];
        const uint32_t *id = block->ids;
        for (int y = 0; y < block->height; y++) {
            for (int x = 0; x < block->width; x++, id++) {
                struct answer *answer = &cache[*id % CACHE_SIZE];
                if (*id == 0)
                    continue;
                if (answer->id != *id || answer->layer != block->layer) {
                    const struct map_tile *tile = tile_map_tile(map, *id);
                    struct map_item item = {block->layer, *id, tile->tags, tile->shapes != NULL,
                                            NULL};
                    *answer = (struct answer){block->layer, *id, test(&item, context)};
                }
                if (answer->passes)
                    paint_tile(painter, block, x, y);
            }
        }
        if (!check_work(painter, error))
            return false;
    }
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static struct position vertex_of(const struct painter *painter, const struct outline *outline,
                                 size_t index, bool is_transposed)
{
    struct position at = on_maze(painter->map, outline->vertices[index % outline->count]);
    return is_transposed ? (struct position){at.y, at.x} : at;
}

/* Lists, in order, where the outline crosses the centre line of a row, or else of a column. */
static size_t find_crossings(struct painter *painter, const struct outline *outline, int line,
                             bool is_column)
{
    size_t count = 0, edges = outline->count - !outline->is_closed;
    double y = line + 0.5;
    for (size_t i = 0; i < edges; i++) {
        struct position a = vertex_of(painter, outline, i, is_column);
        struct position b = vertex_of(painter, outline, i + 1, is_column);
        if ((a.y <= y) != (b.y <= y))
            painter->crossings[count++] = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    qsort(painter->crossings, count, sizeof *painter->crossings, compare_numbers);
    painter->work += edges;
    return count;
}

static void paint_line(struct painter *painter, const struct outline *outline, int line,
                       bool is_column)
{
    size_t count = find_crossings(painter, outline, line, is_column);
    size_t pair = outline->is_closed;
    for (size_t i = 0; i + pair < count; i += 1 + pair) {
        double from = painter->crossings[i], to = painter->crossings[i + pair];
        bool is_thin = centres_between(from, to).count == 0;
        painter->cover->has_thin_shape |= is_thin;
        if (!is_column)
            fill(painter, cells_between(from, to), (struct span){line, 1});
        else if (is_thin)
            fill(painter, (struct span){line, 1}, cells_between(from, to));
    }
}

static bool paint_outline(struct painter *painter, const struct outline *outline,
                          struct error *error)
{
    struct position min, max;
    if (!reserve(&painter->crossings, &painter->capacity, outline->count, sizeof(double), error))
        return false;
    outline_bounds(painter->map, outline, &min, &max);
    const struct span lines[] = {centres_between(min.y, max.y), centres_between(min.x, max.x)};
    const int sizes[] = {painter->map->height, painter->map->width};
    for (int axis = 0; axis < 2; axis++) {
        int end = min_int(lines[axis].first + lines[axis].count, sizes[axis]);
        for (int line = max_int(lines[axis].first, 0); line < end; line++) {
            paint_line(painter, outline, line, axis == 1);
            if (!check_work(painter, error))
                return false;
        }
    }
    return true;
}

/* A tile's shape always blocks a cell, however small it is. */
static bool paint_object(struct painter *painter, const struct map_object *object,
                         struct error *error)
{
    if (!object->shapes)
        return object->outline.count < 2 || paint_outline(painter, &object->outline, error);
    for (const struct outline *shape = object->shapes; shape; shape = shape->next) {
        struct position min, max;
        outline_bounds(painter->map, shape, &min, &max);
        if (centres_between(min.x, max.x).count + centres_between(min.y, max.y).count == 0)
            fill(painter, cells_between(min.x, max.x), cells_between(min.y, max.y));
        else if (!paint_outline(painter, shape, error))
            return false;
    }
    return true;
}

bool cover_add(struct cover *cover, const struct tile_map *map, item_test *test, void *context,
               struct error *error)
{
    struct painter painter = {.cover = cover, .map = map};
    if (!cover->cells.bits && !grid_create(&cover->cells, map->width, map->height, error))
        return false;
    bool ok = paint_blocks(&painter, test, context, error);
    for (size_t i = 0; ok && i < map->object_count; i++) {
        struct map_item item = item_of_object(&map->objects[i]);
        if (test(&item, context))
            ok = paint_object(&painter, item.object, error);
    }
    free(painter.crossings);
    return ok;
}
