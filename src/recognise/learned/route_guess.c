/* One leak spoils a perfect maze, so no threshold serves. The search takes doubtful floor only
 * where there is no other way, and then the least doubtful. */
#include "recognise/learned/route_guess.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "search/search.h"

enum {
    SURE_WALL = CERTAIN / 50, /* No route is looked for through less likely floor. */
    DOUBT_COST = 20000,       /* Times the square of the doubt: length only breaks ties. */
    EDGE_COST = 12,           /* Times the chance of wall, to keep the route off the walls. */
    INKED_FLOOR =
        CLEAR - 20, /* For floor in the walls' colour: worth a short way round, not a long. */
    DOOR_HEAT = CERTAIN * 6 / 10, /* What one of two doors counts for, before its peak is added. */
    MOST_DOORS = 4,               /* More gaps are flaws in the outer wall. */
};

/* Pitches: from a peak to its floor, and from a given point to the peak that it means. */
static const double PEAK_REACH = 1, SAME_END = 1.5;

/* Pitches by which a given point may miss the floor, in a wall and outside. */
static const double WALL_REACH = 0.25, OUTSIDE_REACH = 4;

static const double UNJOINED_SHARE = 0.1;  /* Of its score: what a pair keeps if it has no route. */
static const double CORRIDOR_SHARE = 0.67; /* Of the pitch, as a rule. */
static const double POCKET_SIZE = 0.12;    /* Squares of a pitch: the eye of a letter has less. */
static const double DOOR_FLOOR_SHARE = 0.05; /* Of the floor: what a door leads to at least. */

struct pair {
    struct peak ends[2];
    struct route route;
    double worst, score;
};

static bool make_costs(struct grid *grid, const struct maze_view *maze, struct error *error)
{
    if (!maze_view_select(maze, SURE_WALL, grid, error) || !grid_add_terrain(grid, error))
        return false;
    struct terrain *terrain = grid->terrain;
    for (terrain->kinds = 0; terrain->kinds <= CERTAIN; terrain->kinds++) {
        double doubt = fmax(CLEAR - (CERTAIN - terrain->kinds), 0) / CERTAIN;
        terrain->cost[terrain->kinds] =
            floor(1 + (double)EDGE_COST * terrain->kinds / CERTAIN + DOUBT_COST * doubt * doubt);
    }
    for (size_t i = 0; i < grid_node_count(grid); i++)
        terrain->kind[i] = (uint8_t)(CERTAIN - maze->floor[i]);
    struct grid near = {0};
    bool ok = set_grown(&near, &maze->inked, 1, error);
    if (ok)
        set_intersect(&near, grid);
    for (struct point at = {0, 0}; ok && at.y < grid->height; at.y++) {
        for (at.x = 0; (at.x = grid_scan(&near, at.x, at.y, true)) < grid->width; at.x++) {
            int most = grid_open(&maze->inked, at.x, at.y) ? INKED_FLOOR : CLEAR;
            grid_set_kind(grid, at, (uint32_t)(CERTAIN - min_int(floor_chance(maze, at), most)));
        }
    }
    grid_destroy(&near);
    return ok;
}

static bool join(struct pair *pair, const struct maze_view *maze, const struct grid *costs,
                 struct error *error)
{
    struct rules rules = {ALGORITHM_FLOOD, .moves = 4, .range = INFINITY, .threads = 1};
    const struct point *from = &pair->ends[0].at, *to = &pair->ends[1].at;
    if (set_holds(costs, *from) && set_holds(costs, *to) &&
        !search_route(costs, &rules, (struct nodes){from, 1}, (struct nodes){to, 1}, &pair->route,
                      NULL, error))
        return false;
    int worst = pair->route.found ? CERTAIN : 0;
    for (size_t i = 0; i < pair->route.count; i++)
        worst = min_int(worst, floor_chance(maze, pair->route.nodes[i]));
    double length = pair->route.found ? (double)pair->route.steps : 2 * point_distance(*from, *to);
    pair->worst = (double)worst / CERTAIN;
    /* Of two pairs of ends, a maze's own has the longer route. */
    pair->score = pair->ends[0].heat * pair->ends[1].heat * sqrt(sqrt(length)) *
                  fmin(UNJOINED_SHARE + 2 * pair->worst, 1);
    return true;
}

/* Where nothing names the start, it is the first in reading order. */
static bool is_backwards(const struct maze_view *maze, const struct peak ends[2])
{
    struct point first = ends[0].at, second = ends[1].at;
    int lead =
        view_start_lead(maze->view, first, second, ends[0].is_coloured || ends[1].is_coloured);
    if (lead != 0)
        return lead < 0;
    return abs(first.y - second.y) > maze->pitch ? first.y > second.y : first.x > second.x;
}

/* The ends to choose from. Any that are given come first. */
struct choices {
    struct peak ends[MAX_PEAKS + MOST_DOORS + 1];
    int count, given;
    enum end_role first_role;
};

static bool is_same_end(const struct maze_view *maze, struct point a, struct point b)
{
    return point_distance(a, b) <= SAME_END * maze->pitch;
}

static bool is_at_door(const struct maze_view *maze, const struct outline *outline, struct point at)
{
    const struct point *door = outline_nearest_door(outline, at);
    return door && is_same_end(maze, *door, at);
}

/* A point that lies deep in a wall is a sign that wall and floor are swapped, and one that is far
 * from all doors a sign that this is only a part of a map. */
static struct peak given_end(const struct maze_view *maze, const struct outline *outline,
                             struct place place)
{
    if (place.kind == PLACE_SPOT)
        return (struct peak){outline_place(outline, place), .heat = CERTAIN};
    place.point = view_from_picture(maze->view, place.point);
    struct point at = outline_place(outline, place);
    bool is_outside = set_holds(outline->outside, place.point);
    double reach = maze->pitch * (is_outside ? OUTSIDE_REACH : WALL_REACH);
    for (int i = maze->peak_count - 1; is_outside && i >= 0; i--) /* At a door that was missed. */
        if (is_same_end(maze, maze->peaks[i].at, place.point) &&
            !is_at_door(maze, outline, place.point))
            set_nearest(outline->floor, maze->peaks[i].at, (int)(PEAK_REACH * maze->pitch), &at);
    if (!set_holds(outline->floor, at))
        return (struct peak){at, .heat = 1};
    bool is_on_mark =
        view_chance(maze->view, OUTPUT_END, box_nearest(maze->box, place.point)) >= UNLIKELY;
    return (struct peak){
        at, .heat = is_on_mark || point_distance(at, place.point) <= reach ? CERTAIN : LIKELY};
}

/* Just two marks in colour are the ends, whatever doors there are. */
static void favour_coloured_pair(struct peak *ends, int count)
{
    int coloured = 0;
    for (int i = 0; i < count; i++)
        coloured += ends[i].is_coloured;
    for (int i = 0; coloured == 2 && i < count; i++)
        ends[i].heat = ends[i].is_coloured ? ends[i].heat * 3 / 2 : ends[i].heat / 2;
}

/* The network sees each place alone, so it cannot know that a maze has just two gaps, or that it
 * has too many marks for them to be its ends. */
static int list_own_ends(struct peak ends[MAX_PEAKS + MOST_DOORS], const struct maze_view *maze,
                         const struct outline *outline)
{
    int doors = 0, marks_heat = 0;
    for (; doors < outline->door_count && outline->door_count <= MOST_DOORS; doors++)
        ends[doors] = (struct peak){outline->doors[doors], .heat = 0};
    int count = doors;
    for (int i = 0; i < maze->peak_count; i++) {
        struct peak peak = maze->peaks[i];
        int door = 0;
        set_nearest(outline->floor, peak.at, (int)(PEAK_REACH * maze->pitch), &peak.at);
        while (door < doors && !is_same_end(maze, ends[door].at, peak.at))
            door++;
        if (door == doors) {
            ends[count++] = peak;
            marks_heat += peak.heat;
        } else if (ends[door].heat == 0) {
            ends[door] = peak;
        }
    }
    for (int i = 0; i < count; i++)
        ends[i].heat = i < doors ? DOOR_HEAT / max_int(doors - 1, 1) + ends[i].heat * 3 / 4
                                 : ends[i].heat * 2 * CERTAIN / max_int(marks_heat, 2 * CERTAIN);
    favour_coloured_pair(ends, count);
    return count;
}

/* The own end that one given end takes the place of; or -1. */
static int replaced_end(const struct maze_view *maze, const struct peak *own, int count,
                        struct point given, enum end_role role)
{
    for (int i = 0; i < count; i++)
        if (is_same_end(maze, own[i].at, given))
            return i;
    if (count < 2)
        return -1;
    return is_backwards(maze, own) ? (int)!role : (int)role;
}

static struct choices list_choices(const struct maze_view *maze, const struct outline *outline,
                                   const struct places places[2])
{
    struct choices choices = {
        .first_role = places[START].count == 0 && places[GOAL].count > 0 ? GOAL : START};
    struct peak own[MAX_PEAKS + MOST_DOORS];
    for (enum end_role role = START; role <= GOAL; role++)
        if (places[role].count > 0)
            choices.ends[choices.count++] = given_end(maze, outline, places[role].items[0]);
    choices.given = choices.count;
    int count = choices.given < 2 ? list_own_ends(own, maze, outline) : 0;
    int replaced = choices.given == 1
                       ? replaced_end(maze, own, count, choices.ends->at, choices.first_role)
                       : -1;
    for (int i = 0; i < count; i++)
        if (i != replaced)
            choices.ends[choices.count++] = own[i];
    return choices;
}

/* Leaves the best pair first, and the next best second. */
static bool rank_pairs(struct pair best[2], const struct choices *choices,
                       const struct maze_view *maze, struct error *error)
{
    struct grid costs = {0};
    bool ok = choices->count < 2 || make_costs(&costs, maze, error);
    for (int i = 0; i < (choices->given > 0 ? 1 : choices->count); i++) {
        for (int k = i + 1; ok && k < choices->count; k++) {
            struct pair pair = {.ends = {choices->ends[i], choices->ends[k]}};
            ok = join(&pair, maze, &costs, error);
            for (int rank = 0; rank < 2; rank++) {
                struct pair other = best[rank];
                if (pair.score > other.score || other.ends->heat == 0) {
                    best[rank] = pair;
                    pair = other;
                }
            }
            route_destroy(&pair.route);
        }
    }
    grid_destroy(&costs);
    return ok;
}

static double third_share(const struct choices *choices, const struct pair *best)
{
    int third = 0;
    for (const struct peak *end = choices->ends; end < choices->ends + choices->count; end++)
        if (!point_equal(end->at, best->ends[0].at) && !point_equal(end->at, best->ends[1].at))
            third = max_int(third, end->heat);
    return fmin(third / fmax(min_int(best->ends[0].heat, best->ends[1].heat), 1), 1);
}

static bool measure_share(struct route_guess *guess, const struct grid *floor, struct error *error)
{
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest};
    struct component parts[2] = {0};
    bool ok = grid_copy(&rest, floor, error);
    for (enum end_role role = START; ok && role <= GOAL; role++)
        ok = flood_fill_take(&fill, guess->pairs[0][role], &parts[role], error);
    double all = (double)set_count(floor, grid_area(floor)) + 1;
    guess->share = (double)(parts[START].size + parts[GOAL].size) / all;
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}

/* How many nodes at one end of a route lie in the outline of its mark, or within it. */
static size_t count_within_mark(const struct maze_view *maze, const struct route *route,
                                bool at_last)
{
    size_t count = 0;
    for (size_t i = 0; (double)i < maze->pitch && 2 * (i + 2) < route->count; i++) {
        struct point at = route->nodes[at_last ? route->count - 1 - i : i];
        count = set_holds(&maze->solid, at) ? i + 2 : count;
    }
    return count;
}

/* So that it crosses no ink, a route stops short of a mark that shuts its end in. */
static void trim_route(struct pair *pair, const struct maze_view *maze)
{
    struct route *route = &pair->route;
    if (!route->nodes || pair->worst * CERTAIN <= INK_CHANCE)
        return;
    size_t first = count_within_mark(maze, route, false),
           last = count_within_mark(maze, route, true);
    route->count -= first + last;
    memmove(route->nodes, route->nodes + first, route->count * sizeof *route->nodes);
    pair->ends[0].at = route->from = route->nodes[0];
    pair->ends[1].at = route->to = route->nodes[route->count - 1];
}

static void clear_route(struct maze_view *maze, const struct route *route)
{
    for (size_t i = 0; i < route->count; i++)
        maze->floor[view_index(maze->view, route->nodes[i])] = CERTAIN;
}

/* A gap that leads to only a little floor is no door. */
static bool find_doors(struct outline *outline, const struct maze_view *maze, struct error *error)
{
    const struct grid *clear = outline->floor;
    struct grid main = {0};
    bool ok =
        maze_view_select(maze, LIKELY, &main, error) &&
        set_drop_small(&main, DOOR_FLOOR_SHARE * (double)set_count(&main, outline->box), error);
    if (ok) {
        set_intersect(&main, clear);
        outline->floor = &main;
        ok = outline_find_doors(outline, &maze->blank, error);
    }
    outline->floor = clear;
    grid_destroy(&main);
    return ok;
}

static bool find_outline(struct route_guess *guess, const struct maze_view *maze,
                         struct error *error)
{
    guess->outline =
        (struct outline){&guess->clear, &guess->outside, set_bounds(&maze->inside, true),
                         .corridor = (int)(maze->pitch * CORRIDOR_SHARE), .is_rough = true};
    return maze_view_select(maze, CLEAR, &guess->clear, error) &&
           set_drop_small(&guess->clear, POCKET_SIZE * maze->pitch * maze->pitch, error) &&
           set_complement(&guess->outside, &maze->inside, error) &&
           find_doors(&guess->outline, maze, error);
}

static bool measure_rim(struct route_guess *guess, const struct maze_view *maze,
                        struct error *error)
{
    struct grid rim = {0}, floor = {0};
    bool ok =
        set_grown(&rim, &guess->outside, 2, error) && maze_view_select(maze, LIKELY, &floor, error);
    if (ok) {
        set_intersect(&rim, &maze->inside);
        set_intersect(&floor, &rim);
        guess->open_rim =
            (double)set_count(&floor, maze->box) / (double)(set_count(&rim, maze->box) + 1);
    }
    grid_destroy(&rim);
    grid_destroy(&floor);
    return ok;
}

static void weigh(struct route_guess *guess, const struct pair best[2],
                  const struct choices *choices, const struct maze_view *maze)
{
    struct rectangle box = guess->outline.box;
    struct rectangle middle =
        box_grown(box, -min_int((int)maze->pitch / 2, box_short_side(box) / 4));
    guess->worst = best->worst;
    guess->weaker = fmin((double)min_int(best->ends[0].heat, best->ends[1].heat) / CERTAIN, 1);
    guess->rival = best[1].score > 0 ? best[1].score / best[0].score : 0;
    guess->third = third_share(choices, best);
    guess->haze = maze_view_haze(maze);
    guess->reach = fmin((double)best->route.steps / box_long_side(box), 1);
    guess->walled = 1 - (double)set_count(&guess->clear, middle) /
                            (double)(set_count(&maze->inside, middle) + 1);
}

bool route_guess_make(struct route_guess *guess, struct maze_view *maze, const struct page *page,
                      struct error *error)
{
    struct pair best[2] = {0};
    *guess = (struct route_guess){0};
    if (!find_outline(guess, maze, error) || !measure_rim(guess, maze, error))
        return false;
    struct choices choices = list_choices(maze, &guess->outline, page->named.places);
    bool ok = rank_pairs(best, &choices, maze, error);
    guess->given = choices.given;
    weigh(guess, best, &choices, maze);
    trim_route(best, maze);
    for (const struct pair *pair = best; pair < best + 2 && pair->ends->heat > 0; pair++) {
        bool is_reversed =
            choices.given > 0 ? choices.first_role == GOAL : is_backwards(maze, pair->ends);
        guess->pairs[guess->pair_count][START] = pair->ends[is_reversed].at;
        guess->pairs[guess->pair_count++][GOAL] = pair->ends[!is_reversed].at;
    }
    if (best->worst * CERTAIN > INK_CHANCE)
        clear_route(maze, &best->route);
    guess->route = best[0].route;
    route_destroy(&best[1].route);
    return ok && (guess->pair_count == 0 || measure_share(guess, &guess->clear, error));
}

void route_guess_destroy(struct route_guess *guess)
{
    route_destroy(&guess->route);
    grid_destroy(&guess->clear);
    grid_destroy(&guess->outside);
}

/* A logistic fit: tests/pictures/README.md has the method. */
double route_guess_trust(const struct route_guess *guess)
{
    /* Beyond these, more says nothing more. */
    static const double MOST_WORST = 0.85, MOST_WALLED = 0.25;
    double walled = fmin(guess->walled, MOST_WALLED);
    if (guess->pair_count == 0)
        return 0;
    double logit = 3.9 * fmin(guess->worst, MOST_WORST) - 8.5 * guess->haze;
    if (guess->given == 2)
        logit += -0.9 + 1.7 * guess->weaker + 1.5 * walled;
    else
        logit += -4.8 + 3.4 * guess->weaker + 4.4 * walled + 2.7 * guess->reach -
                 2.4 * guess->rival - 1.3 * guess->third * guess->third * guess->third;
    return 1 / (1 + fixed_exp((int)(-logit * ONE)));
}

/* Of 70 drawn mazes with no route, one fails these limits, and no picture with a route met them. */
bool route_guess_is_sealed(const struct route_guess *guess)
{
    static const double MOST_WORST = 0.03, MOST_THIRD = 0.5, MOST_HAZE = 0.15, LEAST_SHARE = 0.9;
    bool has_sure_ends =
        guess->pair_count > 0 && guess->weaker > SURE_END && guess->third < MOST_THIRD;
    return has_sure_ends && guess->worst < MOST_WORST && guess->haze < MOST_HAZE &&
           guess->share > LEAST_SHARE;
}
