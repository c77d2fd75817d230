#include "recognise/recognise.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "recognise/readers.h"

#include "recognise/open_map.h"

enum {
    LIKE_SIZE_RATIO = 2, /* A smaller part of a page is a maze only if it can be solved. */
    NEAR_PARTS = 4,      /* A point within one such part of a maze's side is meant for it. */
};

/* An area of the picture, and the first look at it. */
struct sheet {
    struct page page;
    struct picture_maze exact; /* Empty unless that reader could read it. */
    struct page_survey survey; /* Made otherwise, unless it is a map. */
    int only;                  /* The one maze of the survey that was believed; or -1. */
};

struct recogniser {
    struct sheet sheet;
    const struct hints *hints;
    struct hints counting;             /* The sheet's, if --maze N makes them differ. */
    struct rectangle boxes[MAX_MAZES]; /* Of the mazes of a page that has several. */
    int count;
};

static bool is_map(const struct page *page)
{
    if (page->hints->treatment != AS_GUESSED)
        return page->hints->treatment == AS_MAP;
    return !lacks_ends(page->hints) && !floor_is_given(page->hints) && is_robot_map(page);
}

/* The caller destroys the sheet, also after a failure. */
static bool sheet_create(struct sheet *sheet, const struct image *image, const struct hints *hints,
                         struct rectangle area, struct error *error)
{
    struct page *page = &sheet->page;
    *sheet = (struct sheet){{image, hints, .area = area}, .exact = {.area = area}, .only = -1};
    if (!named_colours_find_ground(&page->named, image, hints, error) ||
        !named_colours_find_ends(&page->named, image, hints, area, error))
        return false;
    if (is_map(page))
        return true;
    if (!exact_read(page, area, NULL, &sheet->exact, error))
        return false;
    return sheet->exact.pixels.grid.bits || page_survey_make(&sheet->survey, page, error);
}

static void sheet_destroy(struct sheet *sheet)
{
    picture_maze_destroy(&sheet->exact);
    page_survey_destroy(&sheet->survey);
    named_colours_destroy(&sheet->page.named);
}

static bool names_positions(const struct hints *hints)
{
    for (enum end_role role = START; role <= GOAL; role++)
        for (size_t i = 0; i < end_places(hints, role)->count; i++)
            if (end_places(hints, role)->items[i].kind != PLACE_SPOT)
                return true;
    return false;
}

static struct rectangle maze_box(const struct page_survey *survey, int index)
{
    return view_area_to_picture(&survey->view, survey->mazes[index].box);
}

/* How far the furthest point of the options lies from a box. */
static double distance_to_points(const struct page *page, struct rectangle box)
{
    double furthest = 0;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        for (const struct place *place = places->items;
             place < END_OF(places->items, places->count); place++)
            if (place->kind != PLACE_SPOT)
                furthest =
                    fmax(furthest, point_distance(place->point, box_nearest(box, place->point)));
    }
    return furthest;
}

/* The maze that the options' points are meant for, or else the largest; or -1. */
static int choose_maze(const struct page_survey *survey, const struct page *page)
{
    bool takes_any = lacks_ends(page->hints) || page->hints->treatment == AS_MAZE;
    double least = INFINITY;
    int best = -1;
    for (int i = 0; i < survey->count; i++) {
        struct rectangle box = maze_box(survey, i);
        double distance = distance_to_points(page, box);
        if (!takes_any && NEAR_PARTS * distance > box_long_side(box))
            continue;
        if (distance < least ||
            (distance == least && survey->mazes[i].size > survey->mazes[best].size)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

/* A point beyond the part that is looked at would be moved into it, however far that is. */
static bool check_points(const struct page *page, struct error *error)
{
    struct rectangle picture = image_area(page->picture);
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        for (size_t i = 0; i < places->count; i++) {
            struct point at = places->items[i].point;
            bool is_in_picture =
                places->items[i].kind == PLACE_POINT && rectangle_holds(picture, at);
            if (is_in_picture && !rectangle_holds(page->area, at))
                return fail(error, "the %s %d,%d is outside the part that --crop or --maze chose",
                            END_NAMES[role], at.x, at.y);
        }
    }
    return true;
}

/* Takes or destroys the other. */
static void keep_if_read(struct picture_maze *maze, struct picture_maze *other)
{
    if (other->pixels.grid.bits && !other->is_refused && (maze->is_refused || !other->is_doubted)) {
        picture_maze_destroy(maze);
        *maze = *other;
    } else {
        picture_maze_destroy(other);
    }
    *other = (struct picture_maze){.area = maze->area};
}

/* The network is told of the points only if it fails without them. So a picture is read the same
 * with its own ends given as without. */
static bool read_again(const struct sheet *sheet, struct picture_maze *maze, struct error *error)
{
    const struct page *page = &sheet->page;
    struct page_survey survey;
    struct picture_maze other = {.area = maze->area};
    bool ok = page_survey_closer(&survey, &sheet->survey, page, error);
    int index = ok ? choose_maze(&survey, page) : -1;
    ok = ok && (index < 0 || network_read(page, &survey, index, &other, error));
    bool may_be_maze = !maze->clues.shows_no_maze || (index >= 0 && !other.clues.shows_no_maze);
    page_survey_destroy(&survey);
    keep_if_read(maze, &other);
    bool are_parted = false;
    if (ok && maze->is_refused && !lacks_ends(page->hints) && page->hints->treatment != AS_MAZE)
        ok = map_read(page, may_be_maze, &other, error) &&
             picture_maze_parts_ends(&other, &are_parted, error);
    other.is_refused |= are_parted && !floor_is_given(page->hints);
    keep_if_read(maze, &other);
    return ok;
}

/* A crisp maze is read exactly on any page, once the network has found it. */
static bool read_cut_out(const struct sheet *sheet, int index, struct picture_maze *maze,
                         struct error *error)
{
    const struct page_survey *survey = &sheet->survey;
    int margin = (int)(page_survey_pitch(survey, &survey->mazes[index]) / 2);
    struct rectangle box =
        box_overlap(box_grown(survey->mazes[index].box, margin), image_area(&survey->view.image));
    struct rectangle area = view_area_to_picture(&survey->view, box);
    return box_holds(area, sheet->page.area) ||
           exact_read(&sheet->page, area, &survey->view, maze, error);
}

static bool sheet_read(struct sheet *sheet, struct picture_maze *maze, struct error *error)
{
    const struct page *page = &sheet->page;
    int index = sheet->only >= 0 ? sheet->only : choose_maze(&sheet->survey, page);
    *maze = sheet->exact;
    sheet->exact = (struct picture_maze){0};
    if (!check_points(page, error))
        return false;
    if (maze->pixels.grid.bits)
        return true;
    if (index >= 0) {
        if (!read_cut_out(sheet, index, maze, error))
            return false;
        if (maze->pixels.grid.bits)
            return true;
        if (!network_read(page, &sheet->survey, index, maze, error))
            return false;
        return !maze->is_doubted || read_again(sheet, maze, error);
    }
    if (!lacks_ends(page->hints) || page->hints->treatment == AS_MAP)
        return map_read(page, false, maze, error);
    maze->clues.shows_no_maze = true;
    picture_maze_refuse_ends(maze, page->hints);
    return true;
}

/* The part of the page that is one maze's: it ends half way to each of the others. */
static struct rectangle area_of(const struct recogniser *recogniser, int index)
{
    struct rectangle area = recogniser->sheet.page.area, own = recogniser->boxes[index];
    int left = area.x, top = area.y, right = box_right(area), bottom = box_bottom(area);
    for (int i = 0; i < recogniser->count; i++) {
        struct rectangle other = recogniser->boxes[i];
        if (box_right(other) <= own.x)
            left = max_int(left, (box_right(other) + own.x) / 2);
        else if (other.x >= box_right(own))
            right = min_int(right, (other.x + box_right(own)) / 2);
        else if (box_bottom(other) <= own.y)
            top = max_int(top, (box_bottom(other) + own.y) / 2);
        else if (other.y >= box_bottom(own))
            bottom = min_int(bottom, (other.y + box_bottom(own)) / 2);
    }
    return box_between(left, top, right, bottom);
}

/* Each maze of a page is read as if it were alone, and so at its own scale. */
static bool read_part(const struct recogniser *recogniser, const struct hints *hints, int index,
                      struct picture_maze *maze, struct error *error)
{
    struct sheet part;
    *maze = (struct picture_maze){0};
    bool ok = sheet_create(&part, recogniser->sheet.page.picture, hints, area_of(recogniser, index),
                           error) &&
              sheet_read(&part, maze, error);
    sheet_destroy(&part);
    return ok;
}

static bool add_lost(struct recogniser *recogniser, const struct hints *hints, struct error *error)
{
    struct rectangle *boxes = recogniser->boxes, lost = recogniser->sheet.survey.lost;
    struct picture_maze maze;
    int place = recogniser->count;
    boxes[place] = lost;
    bool ok = read_part(recogniser, hints, place, &maze, error);
    picture_maze_destroy(&maze);
    if (!ok || maze.is_refused)
        return ok;
    for (recogniser->count++; place > 0 && comes_before(lost, boxes[place - 1]); place--)
        boxes[place] = boxes[place - 1];
    boxes[place] = lost;
    return true;
}

/* Clip art, a key or a logo may look like a small maze. */
static bool list_mazes(struct recogniser *recogniser, struct error *error)
{
    struct page_survey *survey = &recogniser->sheet.survey;
    struct hints hints = *recogniser->sheet.page.hints;

    int largest = choose_maze(survey, &recogniser->sheet.page);
    struct page page = recogniser->sheet.page;
    hints.needs_start = hints.needs_goal = true;
    page.hints = &hints;
    for (int i = 0; i < survey->count; i++) {
        struct picture_maze maze = {0};
        bool is_large = LIKE_SIZE_RATIO * survey->mazes[i].size >= survey->mazes[largest].size;
        bool ok = survey->count == 1 || network_read(&page, survey, i, &maze, error);
        picture_maze_destroy(&maze);
        if (!ok)
            return false;
        if (!maze.is_refused || (is_large && !maze.clues.shows_no_maze)) {
            recogniser->boxes[recogniser->count++] = maze_box(survey, i);
            recogniser->sheet.only = i;
        } else if (2 * LIKE_SIZE_RATIO * survey->mazes[i].size >= survey->mazes[largest].size) {
            survey->lost = maze_box(survey, i);
        }
    }
    bool has_room = recogniser->count > 0 && recogniser->count < MAX_MAZES;
    return survey->lost.width == 0 || !has_room || add_lost(recogniser, &hints, error);
}

bool recogniser_open(struct recogniser **recogniser, const struct image *image,
                     const struct hints *hints, size_t *count, struct error *error)
{
    struct recogniser *opened = *recogniser = allocate(1, sizeof *opened, error);
    struct rectangle area;
    if (!opened || !crop_find(hints, (struct point){image->width, image->height}, &area, error))
        return false;
    opened->hints = hints;
    /* The ends would choose a maze, and hide the others from the count. */
    if (hints->maze > 0 && names_positions(hints)) {
        opened->counting = *hints;
        opened->counting.from = opened->counting.to = (struct places){0};
        hints = &opened->counting;
    }
    bool ok = sheet_create(&opened->sheet, image, hints, area, error) &&
              (names_positions(hints) || list_mazes(opened, error));
    *count = (size_t)max_int(opened->count, 1);
    return ok;
}

void recogniser_close(struct recogniser *recogniser)
{
    if (recogniser)
        sheet_destroy(&recogniser->sheet);
    free(recogniser);
}

static void note_lattice(const struct maze *lattice, struct notes *notes)
{
    char option[sizeof "--tile -2147483648"];
    snprintf(option, sizeof option, "--tile %d", lattice->tile);
    notes_add(notes, NOTE_VERBOSE, option, "found %dx%d %s", grid_columns(&lattice->grid),
              grid_rows(&lattice->grid), lattice->grid.step == 2 ? "rooms" : "blocks");
}

bool recogniser_read(struct recogniser *recogniser, size_t index, struct picture_maze *maze,
                     struct error *error)
{
    bool is_whole = recogniser->count < 2 && recogniser->sheet.page.hints == recogniser->hints;
    if (!(is_whole ? sheet_read(&recogniser->sheet, maze, error)
                   : read_part(recogniser, recogniser->hints, (int)index, maze, error)))
        return false;
    if (maze->lattice.grid.bits)
        note_lattice(&maze->lattice, &maze->notes);
    if (!maze->is_refused)
        maze->clues.pair_count = 0;
    return true;
}

bool recognise_places(const struct image *image, const struct hints *hints, struct rectangle area,
                      struct maze *pixels, struct error *error)
{
    struct page page = {image, hints, .area = area};
    if (lacks_ends(hints))
        return fail(error, "clew looks for no ends with --mask; give --from X,Y and --to X,Y");
    bool ok = named_colours_find_ends(&page.named, image, hints, area, error) &&
              map_place_ends(&page, pixels, error);
    named_colours_destroy(&page.named);
    return ok;
}
