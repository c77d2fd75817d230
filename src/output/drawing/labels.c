#include "output/drawing/labels.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"

/* Numbers in smooth strokes, at any size. The text has only digits, commas and points. */

/* In hundredths of a digit's height. */
enum { UNITS = 100, PEN = 14, DIGIT_WIDTH = 78, COMMA_WIDTH = 44 };
enum { MAX_PARTS = 4, ARC_POINTS = 24 };

/* An arc of an ellipse, in degrees clockwise from the right. With no radius it is one point. */
struct arc {
    short x, y, x_radius, y_radius, from, to;
};

/* Each is one stroke through its parts. A part at x = 0 is unused. */
// clang-format off
static const struct arc GLYPHS[][MAX_PARTS] = {
    {{39, 50, 26, 44, 0, 360}},
    {{.x = 20, 24}, {.x = 44, 6}, {.x = 44, 94}},
    {{38, 30, 24, 24, 195, 400}, {.x = 14, 94}, {.x = 65, 94}},
    {{37, 27, 23, 21, 205, 450}, {37, 71, 26, 23, 270, 515}},
    {{.x = 53, 94}, {.x = 53, 6}, {.x = 11, 68}, {.x = 68, 68}},
    {{.x = 60, 6}, {.x = 21, 6}, {37, 66, 27, 28, 225, 510}},
    {{52, 62, 39, 56, 280, 180}, {39, 67, 26, 27, 180, 540}},
    {{.x = 13, 6}, {.x = 65, 6}, {.x = 30, 94}},
    {{39, 27, 22, 21, 90, 450}, {39, 71, 26, 23, 270, 630}},
    {{26, 38, 39, 56, 100, 0}, {39, 33, 26, 27, 0, 360}},
    {{20, 88, 3, 3, 0, 360}, {.x = 15, 110}},
    {{22, 90, 3, 3, 0, 360}},
};
// clang-format on
enum { COMMA_GLYPH = 10, POINT_GLYPH };

static const struct arc *glyph_of(char character)
{
    if (isdigit((unsigned char)character))
        return GLYPHS[character - '0'];
    return GLYPHS[character == '.' ? POINT_GLYPH : COMMA_GLYPH];
}

static int width_of(char character)
{
    return isdigit((unsigned char)character) ? DIGIT_WIDTH : COMMA_WIDTH;
}

double digits_width(const char *text, double height)
{
    int width = 0;
    for (; *text; text++)
        width += width_of(*text);
    return width * height / UNITS;
}

static void paint_glyph(struct canvas *canvas, const struct arc *glyph, struct vector corner,
                        double unit, uint32_t colour)
{
    struct vector points[MAX_PARTS * ARC_POINTS];
    size_t count = 0;
    for (const struct arc *arc = glyph; arc < glyph + MAX_PARTS && arc->x; arc++) {
        for (int i = 0; i < (arc->x_radius ? ARC_POINTS : 1); i++) {
            double angle =
                (arc->from + (arc->to - arc->from) * i / (ARC_POINTS - 1.0)) * M_PI / 180;
            points[count++] =
                (struct vector){corner.x + unit * (arc->x + arc->x_radius * cos(angle)),
                                corner.y + unit * (arc->y + arc->y_radius * sin(angle))};
        }
    }
    canvas_stroke(canvas, points, count, PEN * unit, colour);
}

void digits_paint(struct canvas *canvas, struct vector middle, const char *text, double height,
                  uint32_t colour)
{
    struct vector corner = {middle.x - digits_width(text, height) / 2, middle.y - height / 2};
    for (; *text; text++) {
        paint_glyph(canvas, glyph_of(*text), corner, height / UNITS, colour);
        corner.x += width_of(*text) * height / UNITS;
    }
}

enum {
    LABEL_COLOUR = 0xffe14d,
    POINTER_COLOUR = 0xe6194b,
    LOWEST_LABEL = 20,   /* Pixels. Its digits are then as large as a terminal's. */
    SIDE_PER_LABEL = 40, /* It stays legible when the whole picture is fitted to a screen. */
    LOWEST_NUMBER = 14,
    MOST_NUMBERS = 99, /* More would hide the route. */
    RINGS = 4,         /* How many distances from its point are tried. */
};
static const double NUMBER_SHARE = 0.75; /* Of a passage. */
/* Shares of a label's height. */
static const double DIGIT_HEIGHT = 0.58, BORDER = 0.07, POINTER_WIDTH = 0.1, DOT_WIDTH = 0.4;

static struct rectangle box_of_dot(struct vector at, int label_height)
{
    return box_around((struct point){(int)at.x, (int)at.y}, label_height / 3);
}

/* How much of the other labels, and of the scene's points, a box would hide. */
static int64_t hidden_by(struct rectangle box, const struct labels *labels,
                         const struct viewport *viewport)
{
    int64_t hidden = 0;
    for (size_t i = 0; i < labels->count; i++)
        hidden += box_area(box_overlap(box_grown(box, 2), labels->items[i].box));
    for (size_t i = 0; i < viewport->scene->labelled_count; i++) {
        struct vector at = viewport_position(viewport, viewport->scene->labelled[i]);
        hidden += box_area(box_overlap(box, box_of_dot(at, box.height)));
    }
    return hidden;
}

/* Moves the label's box to the nearest place that hides the least. */
static void place(struct label *label, const struct labels *labels, const struct viewport *viewport)
{
    struct rectangle box = label->box;
    int64_t least = INT64_MAX;
    for (int i = 0; i < 8 * RINGS && least > 0; i++) {
        struct point way = DIRECTIONS[i % 8];
        int gap = box.height * (2 * (i / 8) + 1) * 2 / 3;
        box.x = (int)label->at.x - box.width / 2 + way.x * (box.width / 2 + gap);
        box.y = (int)label->at.y - box.height / 2 + way.y * (box.height / 2 + gap);
        box.x = max_int(min_int(box.x, viewport->width - box.width), 0);
        box.y = max_int(min_int(box.y, viewport->height - box.height), 0);
        int64_t hidden = hidden_by(box, labels, viewport);
        if (hidden < least) {
            least = hidden;
            label->box = box;
        }
    }
}

/* A number stands on its target, and is no larger than a passage unless that would be illegible. */
static bool add_number(struct labels *labels, const struct viewport *viewport, struct point node,
                       size_t number, struct error *error)
{
    int height = clamp_int((int)(NUMBER_SHARE * viewport->corridor), LOWEST_NUMBER,
                           max_int(LOWEST_LABEL, viewport->width / SIDE_PER_LABEL));
    struct label label = {.at = viewport_node(viewport, node), .is_on_point = true};
    snprintf(label.text, sizeof label.text, "%zu", number);
    int width = max_int(height, (int)digits_width(label.text, DIGIT_HEIGHT * height) + height / 3);
    label.box = (struct rectangle){(int)label.at.x - width / 2, (int)label.at.y - height / 2, width,
                                   height};
    if (!reserve(&labels->items, &labels->capacity, labels->count + 1, sizeof label, error))
        return false;
    labels->items[labels->count++] = label;
    return true;
}

/* Numbers the targets along the first route. Of many, only every so many get one. */
static bool add_numbers(struct labels *labels, const struct viewport *viewport, struct error *error)
{
    const struct scene *scene = viewport->scene;
    size_t count = scene->topology ? scene->topology->targets.count : 0, number = 0;
    if (count == 0 || scene->route_count == 0 || scene->view != VIEW_ROUTE)
        return true;
    size_t every = 1;
    while (count / every > MOST_NUMBERS)
        every *= 10;
    bool *is_passed = allocate(count, sizeof *is_passed, error), ok = is_passed != NULL;
    for (size_t i = 0; ok && i < scene->routes->count; i++) {
        struct point node = scene->routes->nodes[i];
        const struct feature *target =
            topology_feature(scene->topology, node, FEATURE_TARGET, NULL);
        if (!target || is_passed[target->value])
            continue;
        is_passed[target->value] = true;
        if (++number % every == 0 || number == 1 || number == count)
            ok = add_number(labels, viewport, node, number, error);
    }
    free(is_passed);
    return ok;
}

bool labels_add(struct labels *labels, const struct viewport *viewport, struct error *error)
{
    const struct scene *scene = viewport->scene;
    double side = sqrt((double)viewport->width * viewport->height);
    int height = max_int(LOWEST_LABEL, (int)(side / SIDE_PER_LABEL));
    for (size_t i = 0; i < scene->labelled_count; i++) {
        struct point point = scene->labelled[i];
        struct label label = {.at = viewport_position(viewport, point), .box.height = height};
        snprintf(label.text, sizeof label.text, "%d,%d", point.x, point.y);
        label.box.width = (int)digits_width(label.text, DIGIT_HEIGHT * height) + height * 3 / 4;
        place(&label, labels, viewport);
        if (!reserve(&labels->items, &labels->capacity, labels->count + 1, sizeof label, error))
            return false;
        labels->items[labels->count++] = label;
    }
    return add_numbers(labels, viewport, error);
}

static struct vector middle_of(struct rectangle box)
{
    return (struct vector){box.x + box.width / 2.0, box.y + box.height / 2.0};
}

static void paint_box(struct canvas *canvas, const struct label *label)
{
    double height = label->box.height, reach = (label->box.width - height) / 2;
    struct vector middle = middle_of(label->box);
    struct vector axis[] = {{middle.x - reach, middle.y}, {middle.x + reach, middle.y}};
    canvas_stroke(canvas, axis, 2, height, INK);
    canvas_stroke(canvas, axis, 2, height * (1 - 2 * BORDER), LABEL_COLOUR);
    digits_paint(canvas, middle, label->text, DIGIT_HEIGHT * height, INK);
}

void labels_paint(struct canvas *canvas, const struct labels *labels)
{
    const struct grid *stencil = canvas->stencil;
    canvas->stencil = NULL;
    for (size_t i = 0; i < labels->count; i++) {
        const struct label *label = &labels->items[i];
        struct vector pointer[] = {label->at, middle_of(label->box)};
        if (label->is_on_point)
            continue;
        canvas_stroke(canvas, pointer, 2, POINTER_WIDTH * label->box.height, POINTER_COLOUR);
        canvas_stroke(canvas, pointer, 1, DOT_WIDTH * label->box.height, POINTER_COLOUR);
    }
    for (size_t i = 0; i < labels->count; i++)
        paint_box(canvas, &labels->items[i]);
    canvas->stencil = stencil;
}

void labels_write_svg(FILE *out, const struct labels *labels)
{
    for (size_t i = 0; i < labels->count; i++) {
        struct vector at = labels->items[i].at, middle = middle_of(labels->items[i].box);
        double height = labels->items[i].box.height;
        if (labels->items[i].is_on_point)
            continue;
        fprintf(out,
                "<g stroke=\"#%06x\" stroke-linecap=\"round\">"
                "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke-width=\"%.1f\"/>"
                "<path d=\"M%.1f %.1fh0\" stroke-width=\"%.1f\"/></g>\n",
                POINTER_COLOUR, at.x, at.y, middle.x, middle.y, POINTER_WIDTH * height, at.x, at.y,
                DOT_WIDTH * height);
    }
    for (size_t i = 0; i < labels->count; i++) {
        struct rectangle box = labels->items[i].box;
        struct vector middle = middle_of(box);
        double digit = DIGIT_HEIGHT * box.height;
        fprintf(out,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"#%06x\" "
                "stroke=\"#%06x\" stroke-width=\"%.1f\"/>\n",
                box.x, box.y, box.width, box.height, box.height / 2, LABEL_COLOUR, INK,
                BORDER * box.height);
        /* A font's digits are about three quarters of its size. */
        fprintf(out,
                "<text x=\"%.1f\" y=\"%.1f\" font-family=\"sans-serif\" font-size=\"%.1f\" "
                "text-anchor=\"middle\" fill=\"#%06x\">%s</text>\n",
                middle.x, middle.y + digit / 2, digit * 4 / 3, INK, labels->items[i].text);
    }
}
