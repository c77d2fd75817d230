#include "output/text/tables.h"

#include "base/memory.h"
#include "base/print.h"
#include "output/text/field_text.h"

enum {
    NPY_PREFIX_SIZE = 10,  /* The magic, the version and the length of what follows. */
    NPY_HEADER_SIZE = 128, /* The format wants a multiple of 64, and any shape fits this one. */
};

static bool has_floors(const struct report *report)
{
    return report->scene.source->units.floors.count > 0;
}

/* Several mazes share one table, with a first column for the maze. */
static void write_heading(FILE *out, const struct report *report, const char *columns)
{
    if (!report->continues)
        fprintf(out, "%s%s\n", report->is_one_of_several ? "maze," : "", columns);
}

static void begin_row(FILE *out, const struct report *report)
{
    if (report->is_one_of_several)
        fprintf(out, "%d,", report->name.maze);
}

bool write_path_csv(FILE *out, const struct report *report, struct error *error)
{
    write_heading(out, report, has_floors(report) ? "route,step,x,y,z" : "route,step,x,y");
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct answer *answer = &report->answers[i];
        struct path path = {0};
        if (answer->route && !path_of(&report->scene, answer, &path, error))
            return false;
        for (size_t step = 0; step < path.count; step++) {
            begin_row(out, report);
            fprintf(out, "%zu,%zu,%s\n", i, step,
                    scene_text(&report->scene, path.points[step]).text);
        }
        free(path.points);
    }
    return true;
}

bool write_measures_csv(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    write_heading(out, report,
                  has_floors(report) ? "from_x,from_y,from_z,to_x,to_y,to_z,status,steps,cost"
                                     : "from_x,from_y,to_x,to_y,status,steps,cost");
    for (size_t i = 0; i < report->answer_count; i++) {
        const struct answer *answer = &report->answers[i];
        struct point from = answer_from(&report->scene, answer);
        struct point to = answer_to(&report->scene, answer);
        begin_row(out, report);
        fprintf(out, "%s,%s,%s,", scene_text(&report->scene, from).text,
                scene_text(&report->scene, to).text, STATUS_NAMES[answer->status]);
        if (answer->route) {
            fprintf(out, "%zu,", answer->route->steps);
            print_cost(out, answer->route->cost);
        }
        fputs(answer->route ? "\n" : ",\n", out);
    }
    return true;
}

static void write_csv_cell(FILE *out, const char *text, int x, struct rectangle row)
{
    while (*text)
        putc_unlocked(*text++, out);
    putc_unlocked(x + 1 < row.x + row.width ? ',' : '\n', out);
}

bool write_flow_csv(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    const struct field *field = report->scene.field;
    struct point size = {grid_columns(field->grid), grid_rows(field->grid)};
    for (struct rectangle row = {0}; begin_text_row(out, scene_floors(&report->scene), size, &row);)
        for (int x = row.x; x < row.x + row.width; x++)
            write_csv_cell(out, flow_glyph(field, grid_node(field->grid, x, row.y)), x, row);
    return true;
}

bool write_grid_csv(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    const struct grid *grid = &report->scene.maze->grid;
    struct point size = {grid->width, grid->height};
    for (struct rectangle row = {0}; begin_text_row(out, scene_floors(&report->scene), size, &row);)
        for (int x = row.x; x < row.x + row.width; x++)
            write_csv_cell(out, grid_open(grid, x, row.y) ? "0" : "1", x, row);
    return true;
}

/* The numbers follow as they lie in memory, and the header says which way round that is. */
static void write_npy_header(FILE *out, const char *type, struct floors floors, struct point size)
{
    const uint16_t one = 1;
    char order = *(const uint8_t *)&one ? '<' : '>';
    fwrite("\x93NUMPY\x01\x00", 1, NPY_PREFIX_SIZE - 2, out);
    fputc(NPY_HEADER_SIZE - NPY_PREFIX_SIZE, out);
    fputc(0, out);
    char text[NPY_HEADER_SIZE];
    char shape[sizeof "-2147483648, " * 3];
    if (floors.count > 0)
        snprintf(shape, sizeof shape, "%d, %d, %d", floors.count, floors.height, floors.width);
    else
        snprintf(shape, sizeof shape, "%d, %d", size.y, size.x);
    snprintf(text, sizeof text, "{'descr': '%c%s', 'fortran_order': False, 'shape': (%s), }", order,
             type, shape);
    fprintf(out, "%-*s\n", NPY_HEADER_SIZE - NPY_PREFIX_SIZE - 1, text);
}

bool write_field_npy(FILE *out, const struct report *report, struct error *error)
{
    const struct field *field = report->scene.field;
    int columns = grid_columns(field->grid), rows = grid_rows(field->grid);
    bool whole = field_is_whole(field);
    size_t size = whole ? sizeof(int32_t) : sizeof(double);
    void *row = allocate((size_t)columns, size, error);
    if (!row)
        return false;
    struct floors floors = scene_floors(&report->scene);
    write_npy_header(out, whole ? "i4" : "f8", floors, (struct point){columns, rows});
    for (struct rectangle part = {0};
         floors_next_row(floors, (struct point){columns, rows}, &part);) {
        if (whole)
            field_row_whole(field, part, row);
        else
            field_row(field, part, row);
        fwrite(row, size, (size_t)part.width, out);
    }
    free(row);
    return true;
}

bool write_grid_npy(FILE *out, const struct report *report, struct error *error)
{
    const struct grid *grid = &report->scene.maze->grid;
    int32_t *row = allocate((size_t)grid->width, sizeof *row, error);
    if (!row)
        return false;
    struct floors floors = scene_floors(&report->scene);
    struct point size = {grid->width, grid->height};
    write_npy_header(out, "i4", floors, size);
    for (struct rectangle part = {0}; floors_next_row(floors, size, &part);) {
        for (int x = 0; x < part.width; x++)
            row[x] = !grid_open(grid, part.x + x, part.y);
        fwrite(row, sizeof *row, (size_t)part.width, out);
    }
    free(row);
    return true;
}
