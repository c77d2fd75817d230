#include "recognise/tile_grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "recognise/hue.h"
#include "recognise/plane.h"
#include "recognise/tile_pitch.h"
#include "recognise/tuning.h"

enum { SAMPLES_ACROSS = 9, SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS };
enum { MAX_CLASSES = 32, NEUTRAL_MARK = 0x4060ff /* For a letter or a grey sprite. */ };

struct tile {
    uint32_t colour; /* Of most of its middle. */
    uint32_t spot;   /* Of what stands out from that. */
    int spot_size;   /* In samples. */
    int class;
};

struct colour_class {
    uint32_t colour;
    int count;
};

struct tile_grid {
    const struct image *picture;
    struct resampled *copy;
    int columns, rows, count;
    struct tile *tiles;
    struct colour_class classes[MAX_CLASSES];
    int class_count;
};

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static struct rectangle tile_area(const struct tile_grid *grid, int number)
{
    return resampled_area(grid->copy,
                          (struct rectangle){number % grid->columns, number / grid->columns, 1, 1});
}

static struct tile measure_tile(const struct image *picture, struct rectangle area)
{
    uint32_t colours[SAMPLES];
    struct tile tile = {0};
    for (int i = 0; i < SAMPLES; i++) {
        int column = i % SAMPLES_ACROSS, row = i / SAMPLES_ACROSS;
        double x = 0.5 + TILE_MIDDLE * (column / (SAMPLES_ACROSS - 1.0) - 0.5);
        double y = 0.5 + TILE_MIDDLE * (row / (SAMPLES_ACROSS - 1.0) - 0.5);
        colours[i] =
            image_colour(picture, area.x + (int)(x * area.width), area.y + (int)(y * area.height));
    }
    tile.colour = median_colour(colours, SAMPLES);
    for (int i = 0; i < SAMPLES; i++)
        if (colour_distance(colours[i], tile.colour) > SPOT_DISTANCE)
            colours[tile.spot_size++] = colours[i];
    if (tile.spot_size > 0)
        tile.spot = median_colour(colours, tile.spot_size);
    return tile;
}

/* Returns false if there are too many colours for a maze. */
static bool classify(struct tile_grid *grid)
{
    for (struct tile *tile = grid->tiles; tile < grid->tiles + grid->count; tile++) {
        int least = SAME_TILE_DISTANCE;
        tile->class = grid->class_count;
        for (int i = 0; i < grid->class_count; i++) {
            int distance = colour_distance(tile->colour, grid->classes[i].colour);
            if (distance < least) {
                least = distance;
                tile->class = i;
            }
        }
        if (tile->class == MAX_CLASSES)
            return false;
        if (tile->class == grid->class_count)
            grid->classes[grid->class_count++].colour = tile->colour;
        grid->classes[tile->class].count++;
    }
    return true;
}

/* Wall, floor, and perhaps the cells that a search has visited. A heat map has more. */
static bool has_few_common_colours(const struct tile_grid *grid)
{
    int counts[MAX_CLASSES] = {0}, *end = counts + MAX_CLASSES;
    for (int i = 0; i < grid->class_count; i++)
        counts[i] = grid->classes[i].count;
    qsort(counts, MAX_CLASSES, sizeof *counts, compare_ints);
    if (end[-2] <= MAX_TILE_MARKS || end[-2] < RAREST_WALL_TILES * grid->count)
        return false;
    return end[-1] + end[-2] + end[-3] >= COMMON_TILES_SHARE * grid->count;
}

/* How much the colour differs from the tiles' own, summed from the middle of a tile's side to a
 * quarter of the way into each. The weakest of three places counts, since text or a sprite may
 * reach one. */
static int seam_strength(const struct tile_grid *grid, int number, int way, int faintest)
{
    struct rectangle area = tile_area(grid, number);
    int reach = box_short_side(area) / 4, weakest = INT32_MAX;
    for (int place = 1; place <= 3; place++) {
        struct point at = {box_right(area), area.y + area.height * (place + 1) / 6};
        if (way == SOUTH)
            at = (struct point){area.x + area.width * (place + 1) / 6, box_bottom(area)};
        int sum = 0;
        for (int i = -reach; i < reach; i++) {
            struct point here = point_moved(at, way, i);
            int distance = colour_distance(image_colour(grid->picture, here.x, here.y),
                                           grid->tiles[number].colour);
            sum += distance >= faintest ? distance : 0;
        }
        weakest = min_int(weakest, sum);
    }
    return weakest;
}

static int list_seams(const struct tile_grid *grid, int class, int faintest, int *seams)
{
    int count = 0;
    for (int i = 0; i < grid->count; i++) {
        if (grid->tiles[i].class != class)
            continue;
        if ((i + 1) % grid->columns != 0 && grid->tiles[i + 1].class == class)
            seams[count++] = seam_strength(grid, i, EAST, faintest);
        if (i + grid->columns < grid->count && grid->tiles[i + grid->columns].class == class)
            seams[count++] = seam_strength(grid, i, SOUTH, faintest);
    }
    qsort(seams, (size_t)count, sizeof *seams, compare_ints);
    return count;
}

/* Between the commonest colour and the furthest other common one. */
static int tile_contrast(const struct tile_grid *grid)
{
    const struct colour_class *commonest = grid->classes, *end = grid->classes + grid->class_count;
    int contrast = 0;
    for (const struct colour_class *class = grid->classes; class < end; class ++)
        commonest = class->count > commonest->count ? class : commonest;
    for (const struct colour_class *class = grid->classes; class < end; class ++)
        if (class->count > MAX_TILE_MARKS)
            contrast = max_int(contrast, colour_distance(class->colour, commonest->colour));
    return contrast;
}

/* Where only some of the lines between like tiles are bold, those are walls. Faint ones may come
 * and go with the scaling. */
static bool check_seams(const struct tile_grid *grid, bool *are_alike, struct error *error)
{
    int *seams = allocate(2 * (size_t)grid->count, sizeof *seams, error);
    if (!seams)
        return false;
    int bold = max_int(FAINTEST_EDGE, (int)(BOLD_SEAM_SHARE * tile_contrast(grid)));
    *are_alike = true;
    for (int class = 0; class < grid->class_count; class ++) {
        int count = list_seams(grid, class, FAINTEST_EDGE, seams);
        if (count < FEWEST_TILES)
            continue;
        int faint = seams[count / 8];
        grid->copy->has_lines |= faint > 0;
        list_seams(grid, class, bold, seams);
        *are_alike &= seams[count - 1 - count / 16] <= SEAM_RATIO * faint + 3 * bold / 2;
    }
    free(seams);
    return true;
}

/* A row or column of tiles. */
struct tile_line {
    int class;  /* Of its middle tile. */
    int others; /* Tiles of another class. */
    bool has_seams;
};

/* The line that is `depth` tiles in from a side. */
static struct tile_line measure_line(const struct tile_grid *grid, int side, int depth)
{
    bool is_row = side == NORTH || side == SOUTH;
    struct point first = {side == EAST ? grid->columns - 1 : 0, side == SOUTH ? grid->rows - 1 : 0};
    first = point_moved(first, side, -depth);
    int count = is_row ? grid->columns : grid->rows, stride = is_row ? 1 : grid->columns, seams = 0;
    int number = first.y * grid->columns + first.x;
    struct tile_line line = {.class = grid->tiles[number + count / 2 * stride].class};
    for (int i = 0; i < count; i++, number += stride) {
        line.others += grid->tiles[number].class != line.class;
        seams +=
            i + 1 < count && seam_strength(grid, number, is_row ? EAST : SOUTH, FAINTEST_EDGE) > 0;
    }
    line.has_seams = 2 * seams > count;
    return line;
}

/* Lines of one colour and without seams, beyond an outer wall that has seams, are the page. */
static int margin_depth(const struct tile_grid *grid, int side)
{
    int across = side == NORTH || side == SOUTH ? grid->rows : grid->columns;
    int along = grid->count / across, page = measure_line(grid, side, 0).class;
    for (int depth = 0; 2 * depth + FEWEST_TILES <= across; depth++) {
        struct tile_line line = measure_line(grid, side, depth);
        if (line.class == page && line.others == 0 && !line.has_seams)
            continue;
        bool is_outer_wall = line.class != page && line.has_seams && 3 * line.others < along;
        return is_outer_wall ? depth : 0;
    }
    return 0;
}

static void drop_margins(struct tile_grid *grid)
{
    struct resampled *copy = grid->copy;
    struct rectangle kept = box_between(margin_depth(grid, WEST), margin_depth(grid, NORTH),
                                        grid->columns - margin_depth(grid, EAST),
                                        grid->rows - margin_depth(grid, SOUTH));
    for (int y = 0; y < kept.height; y++)
        memmove(&grid->tiles[y * kept.width], &grid->tiles[(kept.y + y) * grid->columns + kept.x],
                (size_t)kept.width * sizeof *grid->tiles);
    memmove(copy->x_edges, copy->x_edges + kept.x, (size_t)(kept.width + 1) * sizeof(int));
    memmove(copy->y_edges, copy->y_edges + kept.y, (size_t)(kept.height + 1) * sizeof(int));
    grid->columns = kept.width;
    grid->rows = kept.height;
    grid->count = kept.width * kept.height;
}

static int spot_size(const struct tile *tile, bool coloured_only)
{
    return coloured_only && colour_chroma(tile->spot) < STRONG_CHROMA ? 0 : tile->spot_size;
}

/* The size that a spot needs to stand out from those that many tiles have. */
static int least_mark_size(const struct tile_grid *grid, bool coloured_only)
{
    int counts[SAMPLES + 1] = {0}, size = SAMPLES;
    for (int i = 0; i < grid->count; i++)
        counts[spot_size(&grid->tiles[i], coloured_only)]++;
    for (int seen = counts[size]; seen <= MAX_TILE_MARKS;)
        seen += counts[--size];
    return max_int(2 * size, (int)(SMALLEST_SPOT * SAMPLES));
}

/* A spot that few tiles have is a mark, and gives its tile its colour. Numbers are in many. */
static bool paint(const struct tile_grid *grid, struct error *error)
{
    struct image *image = &grid->copy->image;
    int least = least_mark_size(grid, false), least_coloured = least_mark_size(grid, true);
    if (!image_create(image, grid->columns, grid->rows, 8, error))
        return false;
    for (; image->colours < grid->class_count; image->colours++)
        image->palette[image->colours] = grid->classes[image->colours].colour;
    for (int i = 0; i < grid->count; i++) {
        const struct tile *tile = &grid->tiles[i];
        int index = tile->class;
        bool is_common = grid->classes[index].count > MAX_TILE_MARKS;
        bool is_marked = spot_size(tile, false) >= least || spot_size(tile, true) >= least_coloured;
        if (is_common && is_marked) {
            index = image->colours++;
            image->palette[index] =
                colour_chroma(tile->spot) < WEAK_CHROMA ? NEUTRAL_MARK : tile->spot;
        }
        image_set_index(image, i % grid->columns, i / grid->columns, (unsigned)index);
    }
    return true;
}

static int *tile_edges(struct tile_axis axis, int length, struct error *error)
{
    int *edges = allocate((size_t)axis.count + 1, sizeof *edges, error);
    for (int i = 0; edges && i <= axis.count; i++)
        edges[i] = clamp_int((int)lround(axis.first + i * axis.pitch), 0, length);
    return edges;
}

static bool read_tiles(struct tile_grid *grid, struct error *error)
{
    bool seams_are_alike;
    for (int i = 0; i < grid->count; i++)
        grid->tiles[i] = measure_tile(grid->picture, tile_area(grid, i));
    if (!classify(grid) || !has_few_common_colours(grid))
        return true;
    if (!check_seams(grid, &seams_are_alike, error))
        return false;
    if (!seams_are_alike)
        return true;
    if (grid->copy->has_lines)
        drop_margins(grid);
    return paint(grid, error);
}

bool tile_grid_find(struct resampled *copy, const struct image *picture, struct rectangle area,
                    struct error *error)
{
    struct tile_axis across, down;
    *copy = (struct resampled){.is_tiles = true};

    if (!tile_axis_find(&across, picture, area, EAST, error))
        return false;
    if (across.count == 0)
        return true;
    if (!tile_axis_find(&down, picture, area, SOUTH, error))
        return false;
    if (down.count == 0 ||
        fmax(across.pitch, down.pitch) > TILE_ASPECT * fmin(across.pitch, down.pitch))
        return true;
    struct tile_grid grid = {picture, copy, across.count, down.count,
                             .count = across.count * down.count};
    copy->x_edges = tile_edges(across, picture->width, error);
    copy->y_edges = tile_edges(down, picture->height, error);
    grid.tiles = allocate((size_t)grid.count, sizeof *grid.tiles, error);
    bool ok = copy->x_edges && copy->y_edges && grid.tiles && read_tiles(&grid, error);
    free(grid.tiles);
    return ok;
}
