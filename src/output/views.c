#include "output/views.h"

#include <string.h>
#include <strings.h>

#include "output/drawing/picture.h"
#include "output/text/field_text.h"
#include "output/text/route_text.h"
#include "output/text/tables.h"

const char *const VIEW_NAMES[ALL_VIEWS + 1] = {
    "route", "steps",   "cost",   "path",     "directions", "field", "flow", "order",
    "grid",  "regions", "chokes", "explored", "stats",      "count", "ties",
};
const char *const FORMAT_NAMES[FORMAT_COUNT + 1] = {"text", "png", "svg", "gif",
                                                    "csv",  "npy", "pdf"};

typedef bool report_writer(FILE *out, const struct report *report, struct error *error);
typedef bool scene_writer(FILE *out, const struct scene *scene, struct error *error);

static const struct {
    const char *extension;
    bool binary;
    scene_writer *draw; /* A format of pictures serves every view that is DRAWN. */
} FORMATS[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {".txt", false, NULL},
    [FORMAT_PNG] = {".png", true, picture_write_png},
    [FORMAT_SVG] = {".svg", false, picture_write_svg},
    [FORMAT_GIF] = {".gif", true, picture_write_gif},
    [FORMAT_CSV] = {".csv", false, NULL},
    [FORMAT_NPY] = {".npy", true, NULL},
    [FORMAT_PDF] = {".pdf", true, picture_write_page},
};

enum trait { ROUTED = 1, FLOODED = 2, DRAWN = 4, LINE = 8 };

static const struct {
    int traits;
    report_writer *text, *csv, *npy;
} VIEWS[ALL_VIEWS] = {
    [VIEW_ROUTE] = {ROUTED | DRAWN, write_route, write_path_csv, NULL},
    [VIEW_STEPS] = {ROUTED | LINE, write_steps, write_measures_csv, NULL},
    [VIEW_COST] = {ROUTED | LINE, write_cost, write_measures_csv, NULL},
    [VIEW_PATH] = {ROUTED, write_path, write_path_csv, NULL},
    [VIEW_DIRECTIONS] = {ROUTED | LINE, write_directions, NULL, NULL},
    [VIEW_FIELD] = {FLOODED | DRAWN, write_field, write_field_csv, write_field_npy},
    [VIEW_FLOW] = {FLOODED | DRAWN, write_flow, write_flow_csv, NULL},
    [VIEW_ORDER] = {FLOODED | DRAWN, write_field, write_field_csv, write_field_npy},
    [VIEW_GRID] = {DRAWN, write_grid, write_grid_csv, write_grid_npy},
    [VIEW_REGIONS] = {DRAWN, write_field, write_field_csv, write_field_npy},
    [VIEW_CHOKES] = {ROUTED | DRAWN, write_marked, NULL, NULL},
    [VIEW_EXPLORED] = {ROUTED | DRAWN, write_marked, NULL, NULL},
    [VIEW_STATS] = {ROUTED | LINE, write_stats, NULL, NULL},
    [VIEW_COUNT] = {ROUTED | LINE, write_count, NULL, NULL},
    [VIEW_TIES] = {ROUTED | DRAWN, write_marked, NULL, NULL},
};

const char *format_extension(enum format format)
{
    return FORMATS[format].extension;
}

bool format_is_binary(enum format format)
{
    return FORMATS[format].binary;
}

bool format_is_picture(enum format format)
{
    return FORMATS[format].draw != NULL;
}

bool format_of_file(const char *path, enum format *format, struct error *error)
{
    const char *dot = strrchr(path, '.');
    *format = FORMAT_TEXT;
    if (!dot || strchr(dot, '/'))
        return true;
    for (; *format < FORMAT_COUNT; ++*format) {
        if (strcasecmp(dot, FORMATS[*format].extension) == 0)
            return true;
    }
    return fail(error,
                "cannot write %.40s files; end the name with .txt, .png, .svg, .gif, .pdf, .csv or "
                ".npy, or add --format",
                dot);
}

bool view_needs_route(enum view view)
{
    return VIEWS[view].traits & ROUTED;
}

bool view_needs_flood(enum view view)
{
    return VIEWS[view].traits & FLOODED;
}

bool view_is_line(enum view view)
{
    return VIEWS[view].traits & LINE;
}

static report_writer *writer_of(enum view view, enum format format)
{
    if (format == FORMAT_TEXT)
        return VIEWS[view].text;
    return format == FORMAT_CSV ? VIEWS[view].csv : VIEWS[view].npy;
}

bool view_has_format(enum view view, enum format format)
{
    return FORMATS[format].draw ? VIEWS[view].traits & DRAWN : writer_of(view, format) != NULL;
}

bool view_check_format(enum view view, enum format format, struct error *error)
{
    if (view_has_format(view, format))
        return true;
    error_set(error, "--print %s cannot be written as %s, only as text", VIEW_NAMES[view],
              FORMAT_NAMES[format]);
    for (enum format other = FORMAT_TEXT + 1; other < FORMAT_COUNT; other++) {
        size_t used = strlen(error->message);
        if (view_has_format(view, other))
            snprintf(error->message + used, MESSAGE_SIZE - used, ", %s", FORMAT_NAMES[other]);
    }
    return false;
}

bool view_write(FILE *out, const struct report *report, enum format format, struct error *error)
{
    if (FORMATS[format].draw)
        return FORMATS[format].draw(out, &report->scene, error);
    return writer_of(report->scene.view, format)(out, report, error);
}
