/* Grey means two things on maps. Where there are three flat tones, as in a robot's map, only the
 * tone under the ends is floor. Where tone is continuous, as in terrain, only near-black is wall.
 */
#include "recognise/open_map.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/lattice/lattice.h"
#include "recognise/plane.h"

/* What a picture's histogram tells of its ink and its paper. Ink is the darker. */

struct histogram {
    uint64_t counts[LEVELS], total; /* Of a sample, in a large picture. */
    int distinct;                   /* Levels that occur. */
    int otsu;                       /* Otsu's threshold: ink is below it. */
    int ink, paper;                 /* The commonest level on each side. */
};

enum {
    SAMPLE_PIXELS = 1 << 20, /* Enough for any share that matters, and a millisecond's work. */
    FEWEST_ROWS = 16,        /* All that two colours need: only their shares are in question. */
    PEAK_RADIUS = 2,         /* Noise spreads a tone over a few levels. */
};

/* Where several thresholds part the pixels alike, this is the middle one. */
static int otsu_threshold(const struct histogram *histogram)
{
    double sum = 0, dark = 0, dark_sum = 0, best = 0;
    int first = LEVELS / 2, last = LEVELS / 2;
    for (int level = 0; level < LEVELS; level++)
        sum += level * (double)histogram->counts[level];
    for (int split = 1; split < LEVELS; split++) {
        if (histogram->counts[split - 1] == 0) {
            last += best > 0 && last == split - 1;
            continue;
        }
        dark += (double)histogram->counts[split - 1];
        dark_sum += (split - 1) * (double)histogram->counts[split - 1];
        double light = (double)histogram->total - dark;
        double gap = light > 0 ? (sum - dark_sum) / light - dark_sum / dark : 0;
        if (dark * light * gap * gap > best) {
            best = dark * light * gap * gap;
            first = last = split;
        }
    }
    return (first + last) / 2;
}

/* The commonest level in a range, or `otherwise` if none occurs. */
static int peak(const struct histogram *histogram, int least, int most, int otherwise)
{
    uint64_t best = 0;
    for (int level = least; level <= most; level++) {
        uint64_t near = histogram->counts[level];
        for (int other = max_int(level - PEAK_RADIUS, least);
             near && other <= min_int(level + PEAK_RADIUS, most); other++)
            near += histogram->counts[other];
        if (near > best) {
            best = near;
            otherwise = level;
        }
    }
    return otherwise;
}

static void histogram_of(struct histogram *histogram, const struct plane *plane,
                         struct rectangle area)
{
    const struct image *image = &plane->image;
    int rows = image->depth == 1 ? FEWEST_ROWS : max_int(FEWEST_ROWS, SAMPLE_PIXELS / image->width);
    *histogram = (struct histogram){0};
    plane_count_area(plane, area, rows, histogram->counts);
    /* A short palette names the tones that a sample may have missed. */
    if (rows < image->height && image->colours <= 2)
        for (int index = 0; index < image->colours; index++)
            histogram->counts[plane->level[index]]++;
    for (int level = 0; level < LEVELS; level++) {
        histogram->total += histogram->counts[level];
        histogram->distinct += histogram->counts[level] > 0;
    }
    histogram->otsu = otsu_threshold(histogram);
    histogram->ink = peak(histogram, 0, histogram->otsu - 1, 0);
    histogram->paper = peak(histogram, histogram->otsu, LIGHTEST, LIGHTEST);
}

/* The share of the pixels whose level lies from `least` to `most`. */
static double histogram_share(const struct histogram *histogram, int least, int most)
{
    uint64_t count = 0;
    for (int level = max_int(least, 0); level <= min_int(most, LIGHTEST); level++)
        count += histogram->counts[level];
    return (double)count / (double)histogram->total;
}

/* A threshold `caution` percent of the way from the split to the paper, or if that is negative,
 * to the ink. The more caution, the fainter the lines that count as walls. */
static int histogram_threshold(const struct histogram *histogram, int caution)
{
    int span =
        caution < 0 ? histogram->otsu - histogram->ink - 1 : histogram->paper - histogram->otsu;
    return histogram->distinct <= 2 ? histogram->otsu : histogram->otsu + span * caution / 100;
}

enum {
    NO_TONE = -1,
    ROS_UNEXPLORED = 205,
    NEAR_BLACK = 48,
    TONES_APART = 16, /* Closer levels are one tone, with noise. */
    MAP_CAUTION = 33, /* As for histogram_threshold(): a faint line on a plan is a wall. */
    FLAT_TONES = 5,   /* Wall, floor, two marks and one to spare. */
    COLOUR_SAMPLES = 4096,
    MAP_PER_MARK = 8, /* A dot under a point is no wider than this share of the map. */
};

static const double GREY_SHARE = 0.1;       /* With more strong colour, it is no robot's map. */
static const double PLAIN_SHARE = 0.02;     /* With more, luma does not show all that there is. */
static const double TWO_TONE_SHARE = 0.8;   /* Soft edges and lettering take the rest. */
static const double FLAT_SHARE = 0.6;       /* Of the middle levels, in one. Soft edges spread. */
static const double DARK_FLOOR_SHARE = 0.4; /* With less, two points on dark are two slips. */

/* Of the edge of the picture, and of the sides of its own box: what an enclosed floor reaches. */
static const double EDGE_SHARE = 0.1, FRAME_SHARE = 0.75;

struct map {
    const struct page *page;
    struct plane luma;
    struct histogram histogram;
    double colourful; /* The share of it that has a strong colour. */
};

struct level_range {
    int least, most; /* `most` is NO_TONE if there are none. */
};

static int luma_of(uint32_t colour, const void *context)
{
    (void)context;
    return colour_luma(colour);
}

static bool map_create(struct map *map, const struct page *page, struct error *error)
{
    struct rectangle area = page->area;
    *map = (struct map){.page = page};
    if (!plane_measure(&map->luma, page->picture, luma_of, NULL, error))
        return false;
    histogram_of(&map->histogram, &map->luma, area);
    for (int i = 0; i < COLOUR_SAMPLES; i++) {
        int x = area.x + sampled_line(i, 0, area.width),
            y = area.y + (int)((int64_t)i * area.height / COLOUR_SAMPLES);
        map->colourful += (colour_chroma(image_colour(page->picture, x, y)) >= STRONG_CHROMA) /
                          (double)COLOUR_SAMPLES;
    }
    return true;
}

/* Whether a point is on a strong colour, in a map that has little of any. */
static bool is_on_mark(const struct map *map, const struct place *place)
{
    if (place->kind != PLACE_POINT || !rectangle_holds(map->page->area, place->point))
        return false;
    uint32_t colour = image_colour(map->page->picture, place->point.x, place->point.y);
    return map->colourful < GREY_SHARE && colour_chroma(colour) >= STRONG_CHROMA;
}

/* The levels under the options' points, but for those on marks. */
static struct level_range levels_pointed_at(const struct map *map)
{
    struct level_range range = {LEVELS, NO_TONE};
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &map->page->named.places[role];
        for (const struct place *place = places->items;
             place < END_OF(places->items, places->count); place++) {
            if (place->kind != PLACE_POINT || is_on_mark(map, place))
                continue;
            struct point at = box_nearest(map->page->area, place->point);
            int level = plane_level(&map->luma, at.x, at.y);
            range = (struct level_range){min_int(range.least, level), max_int(range.most, level)};
        }
    }
    return range;
}

static double share_near(const struct histogram *histogram, int level)
{
    return histogram_share(histogram, level - TONES_APART, level + TONES_APART);
}

/* The mean of the levels above a tone. */
static int lighter_tone(const struct histogram *histogram, int tone)
{
    double sum = 0, count = 0;
    for (int level = tone + TONES_APART; level < LEVELS; level++) {
        sum += level * (double)histogram->counts[level];
        count += (double)histogram->counts[level];
    }
    return count > 0 ? (int)(sum / count) : NO_TONE;
}

/* A grid line or a soft edge has no 2x2 pixels of its tone, or few. */
static bool forms_patches(const struct plane *luma, int tone)
{
    int64_t pixels = 0, corners = 0;
    for (int y = 0; y + 1 < luma->image.height; y++) {
        for (int x = 0; x + 1 < luma->image.width; x++) {
            if (plane_level(luma, x, y) != tone)
                continue;
            pixels++;
            corners += plane_level(luma, x + 1, y) == tone && plane_level(luma, x, y + 1) == tone &&
                       plane_level(luma, x + 1, y + 1) == tone;
        }
    }
    return corners > 0 && 8 * corners >= pixels;
}

/* The one flat grey between wall and floor, as a robot's map has it for what is not explored,
 * however little there is of it; or NO_TONE. */
static int unexplored_tone(const struct map *map)
{
    uint64_t counts[LEVELS], middle = 0;
    int tone = NEAR_BLACK + 1, lightest = LIGHTEST - 2 * TONES_APART;
    if (map->colourful > GREY_SHARE || map->luma.image.depth == 1)
        return NO_TONE;
    /* A sample could miss a small patch. */
    plane_count_area(&map->luma, image_area(&map->luma.image), map->luma.image.height, counts);
    for (int level = NEAR_BLACK + 1; level <= lightest; level++) {
        middle += counts[level];
        tone = counts[level] > counts[tone] ? level : tone;
    }
    if (middle == 0 || (double)counts[tone] < FLAT_SHARE * (double)middle)
        return NO_TONE;
    bool has_walls = false;
    for (int level = 0; level <= NEAR_BLACK; level++)
        has_walls |= counts[level] > 0;
    if (!has_walls || lighter_tone(&map->histogram, tone) == NO_TONE)
        return NO_TONE;
    return forms_patches(&map->luma, tone) ? tone : NO_TONE;
}

bool is_robot_map(const struct page *page)
{
    struct map map;
    struct error never; /* The luma of a palette needs no memory. */
    return page->picture->depth != DEPTH_RGB && map_create(&map, page, &never) &&
           unexplored_tone(&map) == ROS_UNEXPLORED;
}

static bool has_two_tones(const struct histogram *histogram)
{
    return share_near(histogram, histogram->ink) + share_near(histogram, histogram->paper) >
           TWO_TONE_SHARE;
}

void note_threshold(struct notes *notes, int threshold, bool light_walls)
{
    char option[sizeof "--threshold -2147483648"];
    snprintf(option, sizeof option, "--threshold %d", threshold);
    notes_add(notes, NOTE_VERBOSE, option, "chose threshold %d", threshold);
    if (light_walls)
        notes_add(notes, NOTE_VERBOSE, "--invert", "took the light parts for the walls");
}

static struct level_range floor_of_three_tones(const struct map *map, int grey,
                                               struct level_range pointed, struct notes *notes)
{
    int above = (grey + lighter_tone(&map->histogram, grey)) / 2 + 1;
    if (pointed.least <= NEAR_BLACK || pointed.most == NO_TONE || pointed.most >= above) {
        note_threshold(notes, above, false);
        return (struct level_range){above, LIGHTEST};
    }
    notes_add(notes, NOTE_WARNING, "",
              "took only the grey under the ends for floor; --threshold %d adds what is lighter",
              NEAR_BLACK);
    return (struct level_range){(NEAR_BLACK + grey) / 2, above - 1};
}

static bool has_dark_floor(const struct map *map, struct level_range pointed)
{
    const struct histogram *histogram = &map->histogram;
    if (map->page->named.places[START].count == 0 || map->page->named.places[GOAL].count == 0 ||
        pointed.most >= histogram->otsu)
        return false;
    return has_two_tones(histogram) &&
           histogram_share(histogram, 0, histogram->otsu - 1) > DARK_FLOOR_SHARE;
}

static struct level_range guess_floor_levels(const struct map *map, struct notes *notes)
{
    const struct histogram *histogram = &map->histogram;
    struct level_range pointed = levels_pointed_at(map);
    bool is_pointed = pointed.most != NO_TONE;
    int grey = unexplored_tone(map);
    int threshold = histogram_threshold(histogram, MAP_CAUTION);
    if (grey != NO_TONE)
        return floor_of_three_tones(map, grey, pointed, notes);
    if (is_pointed && has_dark_floor(map, pointed)) {
        threshold = max_int(histogram_threshold(histogram, -MAP_CAUTION), pointed.most + 1);
        note_threshold(notes, threshold, true);
        return (struct level_range){0, threshold - 1};
    }
    if (is_pointed && !has_two_tones(histogram) && pointed.least < histogram->paper + TONES_APART) {
        threshold = min_int(NEAR_BLACK, histogram->otsu);
        notes_add(notes, NOTE_WARNING, "",
                  "took only near-black for wall; --threshold N changes that from %d", threshold);
    } else if (is_pointed && pointed.most < threshold &&
               pointed.least > histogram->ink + 2 * TONES_APART) {
        threshold = (histogram->ink + pointed.least) / 2;
    }
    note_threshold(notes, threshold, false);
    return (struct level_range){threshold, LIGHTEST};
}

static void apply_options(struct grid *floor, const struct page *page)
{
    if (page->hints->invert)
        set_invert(floor);
    if (page->named.floor.bits)
        set_add(floor, &page->named.floor);
    crop_close_beyond(floor, page->area);
}

bool given_floor_create(struct grid *floor, const struct page *page, struct error *error)
{
    struct map map = {0};
    int threshold = page->hints->threshold;
    bool ok = page->named.walls.bits ? set_complement(floor, &page->named.walls, error)
                                     : map_create(&map, page, error);
    if (ok && !page->named.walls.bits)
        ok = plane_select_range(&map.luma,
                                threshold == NO_THRESHOLD ? map.histogram.otsu : threshold,
                                LIGHTEST, floor, error);
    if (ok)
        apply_options(floor, page);
    plane_destroy(&map.luma);
    return ok;
}

/* People mark the ends with dots, which may be as dark as the walls. */
static bool open_mark(struct grid *floor, const struct map *map, struct point at,
                      struct error *error)
{
    const struct image *picture = map->page->picture;
    struct grid like = {0}, mark = {0};
    struct component component;
    bool ok = colour_select(picture, image_colour(picture, at.x, at.y), &like, error) &&
              component_copy(&mark, &like, at, &component, error);
    if (ok && MAP_PER_MARK * box_long_side(component.box) <= box_long_side(map->page->area))
        set_add(floor, &mark);
    grid_destroy(&like);
    grid_destroy(&mark);
    return ok;
}

static bool guess_floor(struct grid *floor, const struct map *map, struct notes *notes,
                        struct error *error)
{
    struct level_range levels = guess_floor_levels(map, notes);
    if (!plane_select_range(&map->luma, levels.least, levels.most, floor, error))
        return false;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &map->page->named.places[role];
        if (places->count == 1 && is_on_mark(map, places->items) &&
            !open_mark(floor, map, places->items->point, error))
            return false;
    }
    apply_options(floor, map->page);
    return true;
}

bool map_place_ends(const struct page *page, struct maze *pixels, struct error *error)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        for (const struct place *place = places->items;
             place < END_OF(places->items, places->count); place++) {
            struct end end = {place->point, place->kind == PLACE_POINT};
            if (place->kind == PLACE_SPOT &&
                !grid_nearest_open(&pixels->grid, spot_within(place->point, page->area), &end.at))
                return fail(error,
                            "the map has no floor; set the walls with --threshold or --walls");
            if (!ends_add(role == START ? &pixels->starts : &pixels->goals, end, error))
                return false;
        }
    }
    return true;
}

static bool is_plain(const struct map *map)
{
    if (map->histogram.distinct <= FLAT_TONES || unexplored_tone(map) != NO_TONE)
        return true;
    return has_two_tones(&map->histogram) && map->colourful < PLAIN_SHARE;
}

/* A way round the outside of a maze reaches the edge of the picture, or runs all along a frame. */
static bool is_enclosed(const struct grid *region, struct component part, struct rectangle area)
{
    int64_t on_edge = part.size - set_count(region, box_grown(area, -1));
    int64_t on_rim = part.size - set_count(region, box_grown(part.box, -1));
    return (double)on_edge < EDGE_SHARE * box_rim_length(area) &&
           (double)on_rim < FRAME_SHARE * box_rim_length(part.box);
}

/* With many colours or uneven light, the threshold is more likely to blame than the map if the ends
 * are parted. */
static bool is_believed(const struct map *map, bool may_be_maze, const struct grid *region,
                        struct component part, struct point goal)
{
    bool is_given = floor_is_given(map->page->hints);
    if (!set_holds(region, goal))
        return is_given || (!may_be_maze && is_plain(map));
    if (!may_be_maze) /* A dark floor may well have light walls. */
        return is_given || is_plain(map) ||
               levels_pointed_at(map).most > map->histogram.ink + 2 * TONES_APART;
    return (is_given || (is_plain(map) && map->colourful < PLAIN_SHARE)) &&
           is_enclosed(region, part, map->page->area);
}

static bool check_route(const struct map *map, bool may_be_maze, struct picture_maze *maze,
                        struct error *error)
{
    const struct maze *pixels = &maze->pixels;
    struct grid region = {0};
    struct component part;
    bool is_sure = !may_be_maze, ok = true;
    bool has_route = map->page->hints->needs_start && pixels->starts.count == 1 &&
                     pixels->goals.count == 1 &&
                     set_holds(&pixels->grid, pixels->starts.items->at) &&
                     set_holds(&pixels->grid, pixels->goals.items->at);
    if (has_route && (may_be_maze || !(floor_is_given(map->page->hints) || is_plain(map)))) {
        ok = component_copy(&region, &pixels->grid, pixels->starts.items->at, &part, error);
        is_sure = ok && is_believed(map, may_be_maze, &region, part, pixels->goals.items->at);
    }
    if (!is_sure)
        picture_maze_refuse_floor(maze, map->page->hints);
    grid_destroy(&region);
    return ok;
}

bool map_read(const struct page *page, bool may_be_maze, struct picture_maze *maze,
              struct error *error)
{
    struct map map = {.page = page};
    struct grid floor = {0};
    bool is_given = floor_is_given(page->hints);
    if (lacks_ends(page->hints))
        return fail(error, "clew looks for no ends on a map; give --from X,Y and --to X,Y");
    if (page->hints->treatment != AS_MAP)
        notes_add(&maze->notes, NOTE_VERBOSE, "--as map", "took the picture as it is");
    bool ok = is_given
                  ? given_floor_create(&floor, page, error)
                  : map_create(&map, page, error) && guess_floor(&floor, &map, &maze->notes, error);
    ok = ok && picture_maze_begin(maze, page, &floor, error) &&
         map_place_ends(page, &maze->pixels, error) &&
         lattice_of_blocks(&maze->lattice, &maze->pixels, &maze->pixels.grid, page->area, error) &&
         check_route(&map, may_be_maze, maze, error);
    grid_destroy(&floor);
    plane_destroy(&map.luma);
    return ok;
}
