#include "output/drawing/overlays.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/print.h"
#include "output/drawing/labels.h"

enum {
    BUILT_COLOUR = 0x8a5a2b,
    OPENED_COLOUR = 0xf3ecd2,
    CHOKE_COLOUR = 0xffa31a,
    EXPLORED_COLOUR = 0x8fd0ff,
    FAINT = 130, /* Under arrows or a route, which have to show. */
    STRONG = 235,
    TINT = 90,           /* Of the two regions that no route joins. */
    LETTER_HEIGHT = 7,   /* In dots. */
    SMALLEST_ARROW = 14, /* Pixels. */
    WIDTH_PER_DOT = 400, /* Of the key's digits. */
    NARROWEST_KEY = 120,
    KEY_TICKS = 4,                      /* Labels after the 0, on a wide key. */
    KEY_DOTS = 3 * (LETTER_HEIGHT + 1), /* Its height: the bar, the digits and the margins. */
    LEGIBLE_DOT = 3,                    /* Pixels. On a low picture a dot is no larger. */
    LARGE_KEY = 1 << 22, /* Pixels. A key this large is left out if it is larger than the map. */
};

/* From near to far. It begins like van der Walt and Smith's viridis, but ends light enough not to
 * be taken for a wall. */
static const uint32_t HEAT[] = {0xfde725, 0xb5de2b, 0x6ece58, 0x35b779,
                                0x1fa5a8, 0x358fd0, 0x647be6, 0x9a66dd};
static const uint32_t REGION_COLOURS[] = {0x8dd3c7, 0xfdb462, 0xbebada, 0xfb8072, 0x80b1d3,
                                          0xb3de69, 0xfccde5, 0xffed6f, 0xbc80bd};

enum { HEAT_STEPS = 1024, BAND_ROWS = 64 };

static uint32_t heat_colour(double share)
{
    return colour_on_scale(HEAT, COUNT_OF(HEAT), share);
}

static const struct maze *edited_maze(const struct scene *scene)
{
    if (scene->maze->unedited.bits)
        return scene->maze;
    return scene->source->unedited.bits ? scene->source : NULL;
}

bool overlays_needed(const struct scene *scene)
{
    return scene->field || scene->marked || scene->gap || edited_maze(scene);
}

static int key_dot(const struct viewport *viewport)
{
    int largest = max_int(LEGIBLE_DOT, viewport->height / KEY_DOTS);
    return min_int(viewport->width / WIDTH_PER_DOT + 1, largest);
}

int overlays_key_height(const struct viewport *viewport)
{
    enum view view = viewport->scene->view;
    bool shows_values = view == VIEW_FIELD || view == VIEW_FLOW || view == VIEW_ORDER;
    if (!shows_values || viewport->width < NARROWEST_KEY)
        return 0;
    int height = KEY_DOTS * key_dot(viewport);
    bool is_too_large = height > viewport->height && (int64_t)height * viewport->width > LARGE_KEY;
    return is_too_large ? 0 : height;
}

static void paint_key(struct canvas *canvas, const struct viewport *viewport, double highest,
                      int alpha)
{
    const struct grid *stencil = canvas->stencil;
    canvas->stencil = NULL;
    int dot = key_dot(viewport), margin = 4 * dot, width = viewport->width - 2 * margin;
    bool has_room_for_ticks = width > KEY_TICKS * NARROWEST_KEY && highest >= KEY_TICKS;
    bool needs_decimals = highest < 100 && highest != floor(highest);
    int top = viewport->height + margin, ticks = has_room_for_ticks ? KEY_TICKS : 1;
    for (int x = 0; x < width; x++)
        canvas_fill(canvas, (struct rectangle){margin + x, top, 1, LETTER_HEIGHT * dot},
                    colour_mix(PAPER, heat_colour((double)x / (width - 1)), alpha));
    for (int tick = 0; tick <= ticks; tick++) {
        char text[NUMBER_SIZE];
        format_number(text, highest * tick / ticks, needs_decimals ? 2 : 0);
        double height = (LETTER_HEIGHT + 1) * dot, own = digits_width(text, height);
        struct vector middle = {margin + own / 2 + (width - own) * tick / ticks,
                                top + (LETTER_HEIGHT + 3) * dot + height / 2};
        digits_paint(canvas, middle, text, height, INK);
    }
    canvas->stencil = stencil;
}

struct node_colours {
    const struct scene *scene;
    double steps_per_unit;
    uint32_t heat[HEAT_STEPS + 1];
};

/* The colour of a node, or false if it has none. */
static inline bool colour_of_node(const struct node_colours *colours, struct point node,
                                  uint32_t *colour)
{
    const struct scene *scene = colours->scene;
    if (scene->marked) {
        *colour = scene->view == VIEW_EXPLORED ? EXPLORED_COLOUR : CHOKE_COLOUR;
        return grid_open(scene->marked, node.x, node.y);
    }
    uint64_t value = field_get(scene->field, node);
    if (value == UNREACHED)
        return false;
    if (scene->view == VIEW_REGIONS)
        *colour = REGION_COLOURS[(value - 1) % COUNT_OF(REGION_COLOURS)];
    else
        *colour = colours->heat[(int)((double)value * colours->steps_per_unit)];
    return true;
}

struct node_painter {
    struct image *image;
    const struct viewport *viewport;
    struct node_colours colours;
    int alpha;
};

static void paint_band(void *context, size_t band, int worker)
{
    const struct node_painter *painter = context;
    const struct viewport *viewport = painter->viewport;
    const struct grid *floor = &viewport->scene->source->grid;
    (void)worker;
    for (int y = (int)band * BAND_ROWS; y < min_int(((int)band + 1) * BAND_ROWS, viewport->height);
         y++) {
        uint8_t *pixel = image_row(painter->image, y);
        for (int x = 0; x < viewport->width; x++, pixel += 3) {
            uint32_t colour;
            if (grid_open(floor, viewport->x.source[x], viewport->y.source[y]) &&
                colour_of_node(&painter->colours,
                               (struct point){viewport->x.node[x], viewport->y.node[y]}, &colour))
                colour_store(pixel, colour_mix(colour_load(pixel), colour, painter->alpha));
        }
    }
}

static void paint_nodes(struct canvas *canvas, const struct viewport *viewport, double highest,
                        int alpha)
{
    struct node_painter painter = {
        &canvas->image, viewport, {viewport->scene, HEAT_STEPS / fmax(highest, 1), {0}}, alpha};
    for (int i = 0; i <= HEAT_STEPS; i++)
        painter.colours.heat[i] = heat_colour((double)i / HEAT_STEPS);
    parallel_for(viewport->scene->threads, (size_t)viewport->height / BAND_ROWS + 1, paint_band,
                 &painter);
}

static void paint_edits(struct canvas *canvas, const struct viewport *viewport,
                        const struct maze *maze)
{
    bool is_source = maze == viewport->scene->source;
    const int *columns = is_source ? viewport->x.source : viewport->x.cell;
    const int *rows = is_source ? viewport->y.source : viewport->y.cell;
    for (int y = 0; y < viewport->height; y++) {
        for (int x = 0; x < viewport->width; x++) {
            bool open = grid_open(&maze->grid, columns[x], rows[y]);
            if (open != grid_open(&maze->unedited, columns[x], rows[y]))
                canvas_blend(canvas, x, y, open ? OPENED_COLOUR : BUILT_COLOUR, STRONG);
        }
    }
}

static void tint_region(struct canvas *canvas, const struct viewport *viewport,
                        const struct grid *region, uint32_t colour)
{
    for (int y = 0; y < viewport->height; y++)
        for (int x = 0; x < viewport->width; x++)
            if (grid_open(region, viewport->x.source[x], viewport->y.source[y]))
                canvas_blend(canvas, x, y, colour, TINT);
}

static void paint_arrow(struct canvas *canvas, struct vector middle, int direction, double size)
{
    double length = 0.32 * size / (direction < NORTH_WEST ? 1 : M_SQRT2), barb = 0.65;
    struct vector way = {DIRECTIONS[direction].x * length, DIRECTIONS[direction].y * length};
    struct vector tip = {middle.x + way.x, middle.y + way.y};
    struct vector shaft[] = {{middle.x - way.x, middle.y - way.y}, tip};
    struct vector head[] = {{tip.x - barb * (way.x + way.y), tip.y - barb * (way.y - way.x)},
                            tip,
                            {tip.x - barb * (way.x - way.y), tip.y - barb * (way.y + way.x)}};
    canvas_stroke(canvas, shaft, COUNT_OF(shaft), fmax(1, size / 14), INK);
    canvas_stroke(canvas, head, COUNT_OF(head), fmax(1, size / 14), INK);
}

/* Where nodes are too small for an arrow each, every few get one. */
static void paint_arrows(struct canvas *canvas, const struct viewport *viewport)
{
    const struct field *field = viewport->scene->field;
    double size = viewport->scene->maze->tile * viewport->scale;
    int every = (int)ceil(SMALLEST_ARROW / size);
    for (int row = every / 2; row < grid_rows(field->grid); row += every) {
        for (int column = every / 2; column < grid_columns(field->grid); column += every) {
            struct point node = grid_node(field->grid, column, row);
            int direction = field_direction(field, node);
            if (direction >= 0)
                paint_arrow(canvas, viewport_node(viewport, node), direction, size * every);
        }
    }
}

void overlays_paint(struct canvas *canvas, const struct viewport *viewport, bool with_nodes)
{
    const struct scene *scene = viewport->scene;
    uint64_t highest = scene->field ? field_highest(scene->field) : 0;
    int alpha = scene->view == VIEW_FLOW || scene->view == VIEW_ROUTE ? FAINT : STRONG;
    if (edited_maze(scene))
        paint_edits(canvas, viewport, edited_maze(scene));
    if (scene->gap) {
        tint_region(canvas, viewport, &scene->gap->regions[0], START_COLOUR);
        tint_region(canvas, viewport, &scene->gap->regions[1], GOAL_COLOUR);
    }
    if (with_nodes && (scene->field || scene->marked))
        paint_nodes(canvas, viewport, (double)highest, alpha);
    if (scene->field && scene->view == VIEW_FLOW && with_nodes)
        paint_arrows(canvas, viewport);
    if (scene->field && canvas->image.height > viewport->height)
        paint_key(canvas, viewport, move_costs_to_cost(&scene->field->move_costs, highest), alpha);
}
