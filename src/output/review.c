#include "output/review.h"

#include <string.h>

#include "base/memory.h"
#include "image/encode/encode.h"
#include "image/encode/quantise.h"
#include "image/scale.h"
#include "output/drawing/drawing.h"
#include "output/scene.h"

/* Small pictures for a report, as PNG files in memory. */

enum { THUMBNAIL_SIDE = 280 };

/* At four bits a pixel, 5,000 thumbnails make a page that a browser still opens quickly. */
enum { THUMBNAIL_DEPTH = 4 };

static bool encode_in_few_colours(struct capture *png, const struct image *image,
                                  struct error *error)
{
    struct image indexed = {0}, packed = {0};
    bool ok = image_quantise(&indexed, image, 1 << THUMBNAIL_DEPTH, error) &&
              image_create(&packed, image->width, image->height, THUMBNAIL_DEPTH, error);
    for (int y = 0; ok && y < image->height; y++)
        pack_indexes(image_row(&packed, y), packed.depth, image_row(&indexed, y), image->width);
    packed.colours = indexed.colours;
    memcpy(packed.palette, indexed.palette, sizeof packed.palette);
    ok = ok && encode_png_to_memory(png, &packed, error);
    image_destroy(&indexed);
    image_destroy(&packed);
    return ok;
}

static bool thumbnail_of_picture(struct capture *png, const struct image *picture,
                                 struct error *error)
{
    struct image small;
    double scale = (double)THUMBNAIL_SIDE / max_int(picture->width, picture->height);
    if (scale >= 1)
        return encode_in_few_colours(png, picture, error);
    if (!image_create(&small, max_int(1, (int)(picture->width * scale)),
                      max_int(1, (int)(picture->height * scale)), DEPTH_RGB, error))
        return false;
    bool ok = image_scale(&small, picture, image_area(picture), 1, error) &&
              encode_in_few_colours(png, &small, error);
    image_destroy(&small);
    return ok;
}

/* The caller destroys the capture, also after a failure. */
static bool thumbnail_of_scene(struct capture *png, const struct scene *scene, struct error *error)
{
    struct scene unscaled = *scene;
    struct image image = {0};
    unscaled.scale = 0;
    if (scene->view == VIEW_ROUTE)
        unscaled.field = NULL; /* It is an animation's. */
    bool ok =
        drawing_paint(&image, &unscaled, (struct point){THUMBNAIL_SIDE, THUMBNAIL_SIDE}, error) &&
        thumbnail_of_picture(png, &image, error);
    image_destroy(&image);
    return ok;
}

static void row_destroy(struct review_row *row)
{
    free(row->message);
    free(row->warnings);
    free(row->png);
}

/* Takes over the row's memory. */
static void add_row(struct review *review, struct review_row *row, bool is_whole)
{
    struct error error;
    if (is_whole &&
        reserve(&review->rows, &review->capacity, review->count + 1, sizeof *row, &error)) {
        review->rows[review->count++] = *row;
        return;
    }
    row_destroy(row);
    review->is_incomplete = true;
}

static bool copy_warnings(struct review_row *row, const struct notes *notes, struct error *error)
{
    size_t size = 0;
    for (struct note note = {0}; notes && notes_next(notes, &note);)
        if (note_is_warning(note))
            size += strlen(note.text) + 1;
    if (size == 0)
        return true;
    char *end = row->warnings = allocate(size + 1, 1, error);
    for (struct note note = {0}; end && notes_next(notes, &note);)
        if (note_is_warning(note))
            end = stpcpy(end, note.text) + 1;
    return end != NULL;
}

static bool copy_message(struct review_row *row, const char *message, struct error *error)
{
    return !message || (row->message = new_string(error, "%s", message));
}

/* Of the scene if there is one, and else of the picture. */
static bool add_thumbnail(struct review_row *row, const struct scene *scene,
                          const struct image *picture, struct error *error)
{
    struct capture png = {0};
    bool ok =
        scene ? thumbnail_of_scene(&png, scene, error) : thumbnail_of_picture(&png, picture, error);
    if (!ok) {
        capture_destroy(&png);
        return !is_out_of_memory(error); /* A map that is too large to draw does without. */
    }
    row->png = png.text;
    row->png_size = png.size;
    return true;
}

static struct review_row row_of(const struct report *report, const struct answer *answer)
{
    const struct scene *scene = &report->scene;
    struct review_row row = {.name = report->name,
                             .status = answer->status,
                             .has_ends = true,
                             .has_route = answer->route != NULL,
                             .has_stats = report->stats != NULL,
                             .from = scene_text(scene, answer_from(scene, answer)),
                             .to = scene_text(scene, answer_to(scene, answer))};
    if (answer->route) {
        row.steps = answer->route->steps;
        row.cost = answer->route->cost;
    }
    if (report->stats)
        row.stats = *report->stats;
    return row;
}

void review_add_routes(struct review *review, const struct report *report)
{
    struct error error;
    for (size_t i = 0; review && i < report->answer_count; i++) {
        struct review_row row = row_of(report, &report->answers[i]);
        bool ok = copy_message(&row, report->answers[i].message, &error);
        if (ok && i == 0)
            ok = copy_warnings(&row, report->notes, &error) &&
                 (!review->wants_thumbnails || report->is_private ||
                  add_thumbnail(&row, &report->scene, NULL, &error));
        add_row(review, &row, ok);
    }
}

void review_add_failure(struct review *review, struct maze_name name, enum status status,
                        const char *message, const struct notes *notes, const struct image *picture)
{
    struct review_row row = {.name = name, .status = status};
    struct error error;
    if (!review)
        return;
    bool ok = copy_message(&row, message, &error) && copy_warnings(&row, notes, &error);
    if (ok && picture && review->wants_thumbnails)
        ok = add_thumbnail(&row, NULL, picture, &error);
    add_row(review, &row, ok);
}

void review_take(struct review *review, struct review *more)
{
    review->is_incomplete |= more->is_incomplete;
    for (size_t i = 0; i < more->count; i++)
        add_row(review, &more->rows[i], true);
    more->count = 0;
}

void review_destroy(struct review *review)
{
    while (review->count > 0)
        row_destroy(&review->rows[--review->count]);
    free(review->rows);
    *review = (struct review){0};
}

/* The table of --report as CSV. No cell of it is a formula to a spreadsheet. */

static bool begins_a_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

/* With ./ before it, a name still leads to its file. */
static void write_file_name(FILE *out, const char *name)
{
    fputc('"', out);
    if (strcmp(name, "-") == 0)
        name = "/dev/stdin";
    else if (begins_a_formula(name))
        fputs("./", out);
    print_escaped(out, name, ESCAPE_CSV);
    fputc('"', out);
}

/* With ' before it, a text is no formula. */
static void begin_text_cell(FILE *out, const char *text)
{
    fputs(begins_a_formula(text) ? "\"'" : "\"", out);
}

static void write_message(FILE *out, const char *message)
{
    if (!message)
        return;
    begin_text_cell(out, message);
    print_escaped(out, message, ESCAPE_CSV);
    fputc('"', out);
}

static void write_warnings(FILE *out, const char *warnings)
{
    if (!warnings)
        return;
    begin_text_cell(out, warnings);
    for (const char *warning = warnings; *warning; warning += strlen(warning) + 1) {
        fputs(warning == warnings ? "" : " | ", out);
        print_escaped(out, warning, ESCAPE_CSV);
    }
    fputc('"', out);
}

static void write_number_if_any(FILE *out, int number)
{
    fputc(',', out);
    if (number > 0)
        fprintf(out, "%d", number);
}

/* The table has no column for a Z. */
static int length_without_floor(const char *point)
{
    size_t x = strcspn(point, ",") + 1;
    return (int)(x + strcspn(point + x, ","));
}

static void write_measures(FILE *out, const struct review_row *row)
{
    const struct maze_stats *stats = &row->stats;
    if (row->has_ends)
        fprintf(out, ",%.*s,%.*s", length_without_floor(row->from.text), row->from.text,
                length_without_floor(row->to.text), row->to.text);
    else
        fputs(",,,,", out);
    if (row->has_route) {
        fprintf(out, ",%zu,", row->steps);
        print_cost(out, row->cost);
    } else {
        fputs(",,", out);
    }
    if (row->has_stats)
        fprintf(out, ",%s,%zu,%zu,%zu,%zu", stats->unique ? "true" : "false", stats->loops,
                stats->dead_ends, stats->decisions, stats->rooms);
    else
        fputs(",,,,,", out);
}

void review_write_csv(FILE *out, const struct review *review)
{
    fputs(REVIEW_HEADING, out);
    for (size_t i = 0; i < review->count; i++) {
        const struct review_row *row = &review->rows[i];
        write_file_name(out, row->name.file);
        write_number_if_any(out, row->name.page);
        write_number_if_any(out, row->name.maze);
        fprintf(out, ",%s", STATUS_NAMES[row->status]);
        write_measures(out, row);
        fputc(',', out);
        write_warnings(out, row->warnings);
        fputc(',', out);
        write_message(out, row->message);
        fputc('\n', out);
    }
}

/* The table of --report as one page of thumbnails, which needs no other file and no script. */

/* In the order of the page: what needs a look comes first. */
enum section { FAILED, NO_ROUTE, DOUBTFUL, NOT_UNIQUE, SOLVED, SKIPPED, SECTION_COUNT };

static const struct {
    const char *id, *title;
} SECTIONS[SECTION_COUNT] = {
    [FAILED] = {"failed", "Failed"},
    [NO_ROUTE] = {"no-route", "No route"},
    [DOUBTFUL] = {"doubtful", "Solved, with a warning"},
    [NOT_UNIQUE] = {"not-unique", "More than one route"},
    [SOLVED] = {"solved", "Solved"},
    [SKIPPED] = {"skipped", "Skipped"},
};

/* content-visibility spares the browser the cards that are out of sight. */
static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none';img-src data:;style-src 'unsafe-inline'\">\n" REVIEW_TITLE
    "\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:14px/1.4 system-ui,sans-serif;margin:0 20px 20px}\n"
    "nav{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:8px;padding:12px 0;"
    "align-items:center;background:Canvas}\n"
    "h1{font-size:20px;margin:0 12px 0 0}\nh2{font-size:17px;margin:14px 0 8px}\n"
    "nav a{padding:3px 12px;border:2px solid var(--c);border-radius:16px;color:inherit;"
    "text-decoration:none}\n"
    "section{scroll-margin-top:60px}\n"
    ".failed{--c:#d32f2f}.no-route{--c:#e8710a}.doubtful{--c:#d4a800}.not-unique{--c:#4a7fe0}"
    ".solved{--c:#1e9e55}.skipped{--c:#888}\n"
    ".cards{display:flex;flex-wrap:wrap;gap:12px}\n"
    "article{width:var(--side);padding:8px;border:1px solid #8885;border-top:4px solid var(--c);"
    "border-radius:6px;overflow-wrap:anywhere;content-visibility:auto;"
    "contain-intrinsic-size:auto var(--side) auto 380px}\n"
    "img{display:block;width:var(--side);height:var(--side);object-fit:contain}\n"
    "h3{font-size:14px;margin:6px 0 2px}\np{margin:2px 0}\n"
    ".note{border-left:3px solid var(--c);padding-left:6px;margin-top:6px}\n";

static enum section section_of(const struct review_row *row)
{
    if (row->status == STATUS_ERROR)
        return FAILED;
    if (row->status == STATUS_SKIPPED)
        return SKIPPED;
    if (row->status != STATUS_SOLVED)
        return NO_ROUTE;
    if (row->warnings)
        return DOUBTFUL;
    return row->has_stats && !row->stats.unique ? NOT_UNIQUE : SOLVED;
}

static void write_count(FILE *out, size_t count, const char *noun, const char *after)
{
    fprintf(out, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void write_figures(FILE *out, const struct review_row *row)
{
    const struct maze_stats *stats = &row->stats;
    if (!row->has_route)
        return;
    fputs("<p>", out);
    write_count(out, row->steps, "step", "");
    fprintf(out, " from %s to %s", row->from.text, row->to.text);
    if (row->cost != (double)row->steps) {
        fputs(", cost ", out);
        print_cost(out, row->cost);
    }
    fputs("</p>\n", out);
    if (!row->has_stats)
        return;
    fprintf(out, "<p>%s, ", stats->unique ? "One route" : "More than one route");
    write_count(out, stats->rooms, "room", " long</p>\n<p>");
    write_count(out, stats->decisions, "decision", ", ");
    write_count(out, stats->dead_ends, "dead end", ", ");
    write_count(out, stats->loops, "loop", "</p>\n");
}

static void write_note(FILE *out, const char *text)
{
    fputs("<p class=\"note\">", out);
    print_escaped(out, text, ESCAPE_HTML);
    fputs("</p>\n", out);
}

static void write_card(FILE *out, const struct review_row *row)
{
    struct maze_name part = row->name;
    part.file = "";
    fputs("<article>", out);
    if (row->png) {
        fputs("<img alt=\"\" loading=\"lazy\" src=\"data:image/png;base64,", out);
        print_base64(out, row->png, row->png_size);
        fputs("\">", out);
    }
    fputs("\n<h3>", out);
    print_escaped(out, row->name.file, ESCAPE_HTML);
    print_maze_name(out, part);
    fputs("</h3>\n", out);
    write_figures(out, row);
    if (row->message)
        write_note(out, row->message);
    for (const char *warning = row->warnings; warning && *warning; warning += strlen(warning) + 1)
        write_note(out, warning);
    fputs("</article>\n", out);
}

static void write_section(FILE *out, const struct review *review, enum section section)
{
    fprintf(out, "<section id=\"%s\" class=\"%s\"><h2>%s</h2><div class=\"cards\">\n",
            SECTIONS[section].id, SECTIONS[section].id, SECTIONS[section].title);
    for (size_t i = 0; i < review->count; i++)
        if (section_of(&review->rows[i]) == section)
            write_card(out, &review->rows[i]);
    fputs("</div></section>\n", out);
}

void review_write_html(FILE *out, const struct review *review)
{
    size_t counts[SECTION_COUNT] = {0};
    for (size_t i = 0; i < review->count; i++)
        counts[section_of(&review->rows[i])]++;
    fprintf(out, "%s:root{--side:%dpx}\n</style>\n<nav><h1>clew report</h1>\n", HEAD,
            THUMBNAIL_SIDE);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        if (counts[section] > 0)
            fprintf(out, "<a href=\"#%s\" class=\"%s\">%s: %zu</a>\n", SECTIONS[section].id,
                    SECTIONS[section].id, SECTIONS[section].title, counts[section]);
    fputs("</nav>\n", out);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        if (counts[section] > 0)
            write_section(out, review, section);
    fputs("</html>\n", out);
}
