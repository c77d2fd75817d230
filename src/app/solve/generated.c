#include "app/solve/generated.h"

#include "base/capture.h"
#include "base/memory.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "output/drawing/canvas.h"
#include "output/text/field_text.h"
#include "recognise/outline.h"
#include "recognise/recognise.h"

enum { GREYS = 4 }; /* Enough for smooth walls, and they leave a palette room for a route. */

bool generated_is_text(const struct settings *settings)
{
    enum shape shape = settings->recipe.shape;
    return shape == SHAPE_BLOCKS || (shape == SHAPE_SQUARE && !settings->draws_generated);
}

static void write_line_art(FILE *out, const struct grid *blocks)
{
    static const char *const WALLS[2][2] = {{"+", "--"}, {"|", ""}};
    for (int y = 0; y < blocks->height; y++) {
        for (int x = 0; x < blocks->width; x++) {
            const char *gap = x % 2 ? "  " : " ";
            fputs(grid_open(blocks, x, y) ? gap : WALLS[y % 2][x % 2], out);
        }
        fputc('\n', out);
    }
}

bool generate_text(const struct settings *settings, struct input *input, struct error *error)
{
    struct maze maze = {0};
    struct capture text = {0};
    bool ok = generate_maze(&settings->recipe, settings->hints.max_cells, &maze, error) &&
              capture_open(&text, error);
    if (ok && settings->recipe.shape == SHAPE_SQUARE)
        write_line_art(text.stream, &maze.grid);
    else if (ok)
        ok = write_plain_grid(text.stream, &maze, NULL, NULL, 0, false, error);
    ok = ok && capture_close(&text, error);
    maze_destroy(&maze);
    if (ok)
        *input = (struct input){.bytes = {(uint8_t *)text.text, text.size}, .block = text.text};
    else
        capture_destroy(&text);
    return ok;
}

static bool paint_walls(struct image *image, const struct shaped_maze *maze, struct error *error)
{
    struct canvas canvas = {0};
    if (!image_create(&canvas.image, maze->width, maze->height, image_depth_for(GREYS), error))
        return false;
    for (int i = 0; i < GREYS; i++)
        canvas_reserve(&canvas, colour_mix(WHITE, BLACK, i * OPAQUE / (GREYS - 1)));
    for (size_t i = 0; i < maze->walls.count; i++) {
        struct vector line[] = {maze->walls.items[i].from, maze->walls.items[i].to};
        canvas_stroke(&canvas, line, COUNT_OF(line), maze->walls.width, BLACK);
    }
    *image = canvas.image;
    return true;
}

static bool changes_reading(const struct hints *hints)
{
    if (walls_given(hints) || hints->invert || hints->treatment == AS_MAP || hints->as_costs)
        return true;
    return hints->cost_count > 0 || hints->names.count > 0 || hints->crop.numbers.width != 0;
}

bool generate_picture(const struct settings *settings, struct generated_picture *picture,
                      struct error *error)
{
    *picture = (struct generated_picture){0};
    if (changes_reading(&settings->hints))
        return fail(error, "options that say how to read a picture do not apply to --shape; save "
                           "the maze with -o, and give them with that file");
    return shaped_maze_create(&picture->maze, &settings->recipe, max_int(settings->scale, 1),
                              settings->hints.max_cells, error) &&
           paint_walls(&picture->image, &picture->maze, error);
}

void generated_picture_destroy(struct generated_picture *picture)
{
    shaped_maze_destroy(&picture->maze);
    image_destroy(&picture->image);
}

static void close_door(struct grid *floor, struct segment door)
{
    int steps = 2 * (int)vector_distance(door.from, door.to);
    for (int i = 0; i <= steps; i++) {
        struct vector at = vector_mix(door.from, door.to, (double)i / steps);
        grid_set(floor, (int)at.x, (int)at.y, false);
    }
}

/* The floor is the paper within the doors, and of a weave only that within the passages. */
static bool find_floor(struct grid *floor, const struct generated_picture *picture,
                       const struct maze *lattice, struct error *error)
{
    const struct shaped_maze *maze = &picture->maze;
    struct grid paper;
    struct component piece;
    if (!grid_create_like(&paper, floor, error))
        return false;
    for (int y = 0; y < paper.height; y++)
        for (int x = 0; x < paper.width; x++)
            grid_row(&paper, y)[x / 64] |=
                (uint64_t)(image_index(&picture->image, x, y) < GREYS / 2) << x % 64;
    close_door(&paper, maze->doors[0]);
    close_door(&paper, maze->doors[1]);
    bool ok = component_move(&paper, floor, maze->ends[0], false, &piece, error);
    for (size_t i = 0; ok && i < lattice->tunnels.count; i++) {
        struct tunnel tunnel = lattice->tunnels.items[i];
        ok = component_move(&paper, floor, maze_position(lattice, tunnel.from), false, &piece,
                            error) &&
             component_move(&paper, floor, maze_position(lattice, tunnel.to), false, &piece, error);
    }
    grid_destroy(&paper);
    return ok;
}

bool generated_picture_read(const struct generated_picture *picture, const struct hints *hints,
                            struct reading *reading, struct error *error)
{
    const struct shaped_maze *maze = &picture->maze;
    struct maze *source = &reading->source;
    struct ends *ends[] = {&source->starts, &source->goals};
    struct hints only_given = *hints;
    only_given.needs_start = only_given.needs_goal = false;
    reading->area = (struct rectangle){0, 0, maze->width, maze->height};
    if (!maze_create(source, maze->width, maze->height, error) ||
        (maze->has_square_rooms && !shaped_maze_lattice(maze, &reading->lattice, error)) ||
        !find_floor(&source->grid, picture, &reading->lattice, error) ||
        !recognise_places(&picture->image, &only_given, reading->area, source, error))
        return false;
    source->corridor = usual_run(&source->grid, set_bounds(&source->grid, true));
    for (size_t i = 0; i < COUNT_OF(maze->ends); i++)
        if (ends[i]->count == 0 && !ends_add(ends[i], (struct end){.at = maze->ends[i]}, error))
            return false;
    return true;
}
