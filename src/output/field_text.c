#include "output/field_text.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/print.h"
#include "output/colour_writer.h"
#include "output/marked_text.h"

static int colour_of_glyph(char glyph)
{
    switch (glyph) {
    case '#':
        return TERMINAL_WALL;
    case 'S':
        return TERMINAL_START;
    case 'E':
        return TERMINAL_GOAL;
    case '.':
        return TERMINAL_DEFAULT;
    default:
        return TERMINAL_MARK;
    }
}

const char *flow_glyph(const struct field *field, struct point node)
{
    static const char *const arrows[] = {"^", "<", "v", ">", "↖", "↙", "↘", "↗"};
    if (!grid_open(field->grid, node.x, node.y))
        return "#";
    int direction = field_direction(field, node);
    if (direction == NO_WAY)
        return ".";
    if (direction == TELEPORTS)
        return "@";
    return direction == ARRIVED ? "E" : arrows[direction];
}

bool write_flow(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    const struct field *field = report->scene.field;
    struct colour_writer writer = {out, report->scene.colour, TERMINAL_DEFAULT};
    for (int y = 0; y < grid_rows(field->grid); y++) {
        for (int x = 0; x < grid_columns(field->grid); x++) {
            const char *glyph = flow_glyph(field, grid_node(field->grid, x, y));
            write_coloured(&writer, colour_of_glyph(*glyph), 0, glyph);
        }
        write_coloured(&writer, TERMINAL_DEFAULT, 0, "\n");
    }
    return true;
}

static bool make_set(struct grid *set, const struct maze *maze, const struct ends *ends,
                     struct error *error)
{
    if (!grid_create_like(set, &maze->grid, error))
        return false;
    for (size_t i = 0; i < ends->count; i++) {
        struct point node = maze_node_at(maze, ends->items[i].at);
        grid_set(set, node.x, node.y, grid_open(&maze->grid, node.x, node.y));
    }
    return true;
}

static void stamp_row(char *row, const struct grid *set, int y, char glyph)
{
    for (int x = 0; (x = grid_scan(set, x, y, true)) < set->width; x++)
        row[x] = glyph;
}

static void write_glyphs(struct colour_writer *writer, const char *row, int width)
{
    if (!writer->enabled)
        fwrite(row, 1, (size_t)width, writer->out);
    for (int x = 0; writer->enabled && x < width; x++)
        write_coloured(writer, colour_of_glyph(row[x]), 0, (char[]){row[x], '\0'});
    write_coloured(writer, TERMINAL_DEFAULT, 0, "\n");
}

static void stamp_features(char *row, int width, const struct topology *topology, int y)
{
    static const char GLYPHS[] = {[FEATURE_WAYPOINT] = 'W',
                                  [FEATURE_TELEPORT] = 'T',
                                  [FEATURE_KEY] = 'k',
                                  [FEATURE_DOOR] = 'D'};
    for (size_t kind = 0; kind < sizeof GLYPHS; kind++)
        for (int x = 0;
             GLYPHS[kind] && topology_has(topology, (enum feature_kind)kind) && x < width; x++)
            if (topology_feature(topology, (struct point){x, y}, (enum feature_kind)kind, NULL))
                row[x] = GLYPHS[kind];
}

bool write_plain_grid(FILE *out, const struct maze *maze, const struct topology *topology,
                      const struct grid *marked, char glyph, bool colour, struct error *error)
{
    const struct grid *grid = &maze->grid;
    struct grid starts = {0}, goals = {0};
    struct colour_writer writer = {out, colour, TERMINAL_DEFAULT};
    char *row = allocate((size_t)grid->width, 1, error);
    bool ok = row && make_set(&starts, maze, &maze->starts, error) &&
              make_set(&goals, maze, &maze->goals, error);
    for (int y = 0; ok && y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++)
            row[x] = "#."[grid_open(grid, x, y)];
        if (marked)
            stamp_row(row, marked, y, glyph);
        if (topology && grid->step == 1)
            stamp_features(row, grid->width, topology, y);
        /* Several S would read back as several agents; the gap that they fill reads back as one. */
        if (!maze->one_start)
            stamp_row(row, &starts, y, 'S');
        stamp_row(row, &goals, y, 'E');
        write_glyphs(&writer, row, grid->width);
    }
    grid_destroy(&starts);
    grid_destroy(&goals);
    free(row);
    return ok;
}

bool write_grid(FILE *out, const struct report *report, struct error *error)
{
    const struct scene *scene = &report->scene;
    if (!scene_is_puzzle(scene) || !scene->source->text || scene->source->unedited.bits)
        return write_plain_grid(out, scene->maze, NULL, NULL, 0, scene->colour, error);
    struct grid no_marks;
    bool ok = grid_create_like(&no_marks, &scene->source->grid, error) &&
              marked_text_write(out, scene->source, &no_marks, ROUTE_GLYPH, scene->colour, error);
    grid_destroy(&no_marks);
    return ok;
}
