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
    if (direction == GOES_UP || direction == GOES_DOWN)
        return direction == GOES_UP ? "U" : "D";
    return direction == ARRIVED ? "E" : arrows[direction];
}

bool begin_text_row(FILE *out, struct floors floors, struct point size, struct rectangle *row)
{
    bool has_row = floors_next_row(floors, size, row);
    if (has_row && row->x > 0 && row->y == 0)
        fputc('\n', out);
    return has_row;
}

bool write_flow(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    const struct field *field = report->scene.field;
    struct colour_writer writer = {out, report->scene.colour, TERMINAL_DEFAULT};
    struct point size = {grid_columns(field->grid), grid_rows(field->grid)};
    for (struct rectangle row = {0};
         begin_text_row(out, scene_floors(&report->scene), size, &row);) {
        for (int x = row.x; x < row.x + row.width; x++) {
            const char *glyph = flow_glyph(field, grid_node(field->grid, x, row.y));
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

static void stamp_row(char *row, const struct grid *set, struct rectangle part, char glyph)
{
    for (int x = part.x; (x = grid_scan(set, x, part.y, true)) < part.x + part.width; x++)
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

static void stamp_features(char *row, const struct topology *topology, struct rectangle part)
{
    static const char GLYPHS[] = {
        [FEATURE_WAYPOINT] = 'W', [FEATURE_TELEPORT] = 'T', [FEATURE_KEY] = 'k',
        [FEATURE_DOOR] = 'D',     [FEATURE_TARGET] = 'C',   [FEATURE_STAIRS] = 'H'};
    for (int x = part.x;
         (x = grid_scan(&topology->featured, x, part.y, true)) < part.x + part.width; x++)
        for (size_t kind = 0; kind < sizeof GLYPHS; kind++)
            if (GLYPHS[kind] && topology_feature(topology, (struct point){x, part.y},
                                                 (enum feature_kind)kind, NULL))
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
    struct point size = {grid->width, grid->height};
    for (struct rectangle part = {0}; ok && begin_text_row(out, maze->units.floors, size, &part);) {
        for (int x = part.x; x < part.x + part.width; x++)
            row[x] = "#."[grid_open(grid, x, part.y)];
        if (marked)
            stamp_row(row, marked, part, glyph);
        if (topology && grid->step == 1)
            stamp_features(row, topology, part);
        /* Several S would read back as several agents; the gap that they fill reads back as one. */
        if (!maze->one_start)
            stamp_row(row, &starts, part, 'S');
        stamp_row(row, &goals, part, 'E');
        write_glyphs(&writer, row + part.x, part.width);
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
