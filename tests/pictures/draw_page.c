#include "pictures/artist.h"
#include "pictures/must.h"

enum { BORDER = 22, BAR = 24, PANEL = 110, TICK_GAP = 45 };

/* What a surround adds to the page at the top left, and at the bottom right. */
static const struct vector INSETS[][2] = {
    [SURROUND_NONE] = {{0, 0}, {0, 0}},
    [SURROUND_TITLE] = {{16, 70}, {16, 50}},
    [SURROUND_FRAME] = {{6, 6}, {6, 6}},
    [SURROUND_BORDER] = {{BORDER + 10, BORDER + 50}, {BORDER + 10, BORDER + 10}},
    [SURROUND_WINDOW] = {{20, 2 * BAR + 20}, {PANEL + 20, BAR + 10}},
    [SURROUND_AXES] = {{42, 32}, {14, 30}}};

static const char *const VOCABULARY[] = {"FIND", "THE",   "WAY",    "HOME",  "PUZZLE", "OF",
                                         "A",    "PAGE",  "QUICK",  "BROWN", "JUMPS",  "2048",
                                         "WITH", "EVERY", "NUMBER", "TO",    "BOX",    "17"};

static struct vector page_size(const struct artist *artist)
{
    return vector_of(artist->page->width, artist->page->height);
}

static uint32_t text_colour(const struct artist *artist)
{
    return colour_luma(artist->traits->page) > 128 ? 0x181818 : 0xe0e0e0;
}

void draw_prose(const struct artist *artist, struct vector low, struct vector high, double height,
                uint32_t colour)
{
    for (struct vector at = low; at.y + height <= high.y;) {
        const char *word = PICK(artist->random, VOCABULARY);
        struct vector size = {text_width(word, height), height};
        if (at.x + size.x > high.x) {
            at = vector_of(low.x, at.y + 1.7 * height);
            continue;
        }
        paint_text(artist->page, word, vector_moved(at, size, 0.5), height, colour);
        at.x += size.x + height;
    }
}

static void draw_heading(const struct artist *artist, double y)
{
    static const char *const TITLES[] = {"MAZE 12", "FIND THE WAY", "PUZZLE TIME", "LABYRINTH"};
    const char *title = PICK(artist->random, TITLES);
    double width = artist->page->width;
    double height = fmin(uniform(artist->random, 12, 26), 0.7 * width / text_width(title, 1));
    uint32_t colour =
        chance(artist->random, 35) ? bright_colour(artist->random) : text_colour(artist);
    paint_text(artist->page, title, vector_of(width / 2, y), height, colour);
}

static void draw_title(const struct artist *artist)
{
    struct vector size = page_size(artist);
    draw_heading(artist, 24);
    if (chance(artist->random, 50))
        draw_prose(artist, vector_of(16, 48), vector_of(size.x - 16, 58), 7, text_colour(artist));
    draw_prose(artist, vector_of(16, size.y - 30), vector_of(size.x - 44, size.y - 8), 6,
               text_colour(artist));
    if (chance(artist->random, 40))
        draw_clip_art(artist, vector_of(size.x - 22, size.y - 20), 13);
}

static void draw_border(const struct artist *artist)
{
    struct vector size = page_size(artist);
    int style = roll(artist->random, 0, 2);
    uint32_t colours[2] = {bright_colour(artist->random)};
    colours[1] = chance(artist->random, 50) ? WHITE : BLACK;
    paint_frame((struct pen){artist->page, colours[0], BORDER}, vector_of(0, 0), size);
    for (int i = 0; i * BORDER < fmax(size.x, size.y) + BORDER; i++) {
        double along = (i + 0.5) * BORDER, half = BORDER / 2.0;
        struct vector spots[] = {
            {along, half}, {along, size.y - half}, {half, along}, {size.x - half, along}};
        for (size_t k = 0; k < COUNT_OF(spots); k++) {
            if (style == 0)
                draw_clip_art(artist, spots[k], half);
            else if (style == 1)
                paint_ring((struct pen){artist->page, colours[1], 3}, spots[k], half - 4);
            else
                paint_line((struct pen){artist->page, colours[1], 4},
                           vector_moved(spots[k], vector_of(1, i % 2 ? 1 : -1), 2 - half),
                           vector_moved(spots[k], vector_of(1, i % 2 ? 1 : -1), half - 2));
        }
    }
    draw_heading(artist, BORDER + 22);
}

static void draw_button(const struct artist *artist, struct vector low, struct vector high,
                        uint32_t colour)
{
    paint_box(artist->page, low, high, colour);
    paint_frame((struct pen){artist->page, 0x808080, 1}, low, high);
    draw_prose(artist, vector_of(low.x + 6, low.y + 5), vector_of(high.x - 4, high.y), 7,
               colour_luma(colour) > 128 ? BLACK : WHITE);
}

static void draw_window(const struct artist *artist)
{
    static const uint32_t LIGHTS[] = {0xff5f57, 0xfebc2e, 0x28c840};
    struct vector size = page_size(artist);
    uint32_t bar = ONE_OF(artist->random, 0xdee1e6, 0x35363a, 0x2b579a, 0xf0f0f0);
    uint32_t panel = colour_mix(artist->traits->page, 0x808080, 50);
    paint_box(artist->page, vector_of(size.x - PANEL, 0), size, panel);
    paint_box(artist->page, vector_of(0, 0), vector_of(size.x, 2 * BAR), bar);
    paint_box(artist->page, vector_of(0, size.y - BAR + 8), size, bar);
    for (int i = 0; i < 3; i++)
        paint_disc(artist->page, vector_of(14 + 18 * i, 12), 5.5, LIGHTS[i]);
    draw_button(artist, vector_of(40, BAR), vector_of(size.x - 30, 2 * BAR - 6), WHITE);
    for (int y = 2 * BAR + 12; y + 2 * BAR < fmin(size.y, 260); y += BAR + 4) {
        uint32_t colour = chance(artist->random, 30) ? bright_colour(artist->random) : panel;
        draw_button(artist, vector_of(size.x - PANEL + 12, y), vector_of(size.x - 12, y + 18),
                    colour);
    }
    paint_frame((struct pen){artist->page, 0x707070, 1}, vector_of(0, 0), size);
}

static void draw_axes(const struct artist *artist)
{
    struct vector low = INSETS[SURROUND_AXES][0];
    struct vector high = vector_between(INSETS[SURROUND_AXES][1], page_size(artist));
    struct pen pen = {artist->page, text_colour(artist), 1};
    paint_frame(pen, vector_of(low.x - 1, low.y - 1), vector_of(high.x + 1, high.y + 1));
    for (int i = 0; low.x + i * TICK_GAP < high.x; i++) {
        double x = low.x + i * TICK_GAP + 0.5;
        paint_line(pen, vector_of(x, high.y + 1), vector_of(x, high.y + 5));
        paint_number(artist->page, 5 * i, vector_of(x, high.y + 14), 8, pen.colour);
    }
    for (int i = 0; low.y + i * TICK_GAP < high.y; i++) {
        double y = low.y + i * TICK_GAP + 0.5;
        paint_line(pen, vector_of(low.x - 5, y), vector_of(low.x - 1, y));
        paint_number(artist->page, 5 * i, vector_of(low.x - 18, y), 8, pen.colour);
    }
    paint_text(artist->page, "FIGURE 1", vector_of((low.x + high.x) / 2, 14), 9, pen.colour);
}

static void draw_ruling(const struct artist *artist)
{
    struct vector size = page_size(artist);
    bool is_graph = artist->traits->floor == FLOOR_GRAPH_PAPER;
    double gap = artist->traits->pitch * (is_graph ? 1.0 / roll(artist->random, 1, 2) : 1.23);
    uint32_t colour = ONE_OF(artist->random, 0xa8c4e4, 0xc4c4c4, 0xb0d8c0);
    struct pen pen = {artist->page, colour, 1};
    for (int i = 0; i * gap < size.y; i++)
        paint_line(pen, vector_of(0, i * gap), vector_of(size.x, i * gap));
    for (int i = 0; is_graph && i * gap < size.x; i++)
        paint_line(pen, vector_of(i * gap, 0), vector_of(i * gap, size.y));
    if (!is_graph)
        paint_line((struct pen){artist->page, 0xe8a0a0, 1}, vector_of(size.x / 7, 0),
                   vector_of(size.x / 7, size.y));
}

static void draw_frame(const struct artist *artist)
{
    struct pen pen = {artist->page, artist->traits->ink, roll(artist->random, 1, 4)};
    paint_frame(pen, vector_of(2, 2), vector_between(vector_of(2, 2), page_size(artist)));
}

struct vector draw_page(const struct artist *artist, struct vector size)
{
    static void (*const SURROUNDS[])(const struct artist *) = {NULL,        draw_title,  draw_frame,
                                                               draw_border, draw_window, draw_axes};
    const struct traits *traits = artist->traits;
    const struct vector *insets = INSETS[traits->surround];
    size = vector_moved(vector_moved(size, insets[0], 1), insets[1], 1);
    MUST(image_create(artist->page, (int)lround(size.x), (int)lround(size.y), DEPTH_RGB, &error));
    paint_box(artist->page, vector_of(0, 0), page_size(artist), traits->page);
    if (traits->floor == FLOOR_RULED || traits->floor == FLOOR_GRAPH_PAPER)
        draw_ruling(artist);
    if (traits->surround != SURROUND_NONE)
        SURROUNDS[traits->surround](artist);
    return insets[0];
}
