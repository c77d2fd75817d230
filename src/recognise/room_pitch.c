/* A passage that is narrower than its room has two edges to a pitch, unevenly spaced, so no single
 * wave fits them. The pitch is the shortest shift at which the edges match themselves. */
#include "recognise/room_pitch.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets.h"

enum {
    PROFILE_LINES = 64,
    SMALLEST_PITCH = 6,   /* Pixels: a passage, a bridge's rail, and the gap beside it. */
    LARGEST_PITCH = 400,  /* A working copy's rooms are much smaller. */
    FEWEST_ROOMS = 3,     /* Across: a bridge, and a room to each side. */
    MOST_COMPARED = 1024, /* Pixels of the profile: enough rooms to find a shift by. */
    STEPS_PER_PIXEL = 4,
};
/* Of the best match. A shift by one passage's width matches only half of the edges. */
static const double MATCH_SHARE = 0.75;
/* Pixels between a shift and the true pitch: a little more than rounding gives. */
static const double SHIFT_ERROR = 0.6;

/* Counts the changes between wall and floor, spread over their neighbours to forgive rounding. */
static void count_edges(double *profile, const struct grid *floor, struct rectangle box, int way,
                        int length)
{
    int aside = way == EAST ? SOUTH : EAST, across = way == EAST ? box.height : box.width;
    double mean = 0;
    for (int line = 0; line < min_int(PROFILE_LINES, across); line++) {
        struct point at = point_moved((struct point){box.x, box.y}, aside,
                                      sampled_line(line, PROFILE_LINES, across));
        bool was_open = grid_open(floor, at.x, at.y);
        for (int i = 1; i < length; i++) {
            at = point_moved(at, way, 1);
            if (grid_open(floor, at.x, at.y) == was_open)
                continue;
            was_open = !was_open;
            profile[i - 1] += 0.5;
            profile[i] += 1;
            profile[i + 1] += 0.5;
            mean += 2.0 / length;
        }
    }
    for (int i = 0; i < length; i++)
        profile[i] -= mean;
}

static double match_at(const double *profile, int length, int shift)
{
    int count = min_int(length - shift, MOST_COMPARED);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += profile[i] * profile[i + shift];
    return sum / count;
}

/* Returns 0 if there is none. */
static int find_shift(const double *across, const double *down, struct rectangle box, int shortest,
                      int longest)
{
    shortest = max_int(shortest, SMALLEST_PITCH);
    longest = min_int(longest, min_int(box.width, box.height) / FEWEST_ROOMS + 1);
    longest = min_int(longest, LARGEST_PITCH);
    double matches[LARGEST_PITCH + 2] = {0}, best = 0;
    for (int shift = shortest - 1; shift <= longest; shift++) {
        matches[shift] = match_at(across, box.width, shift) + match_at(down, box.height, shift);
        best = fmax(best, matches[shift]);
    }
    for (int shift = shortest; shift <= longest; shift++)
        if (matches[shift] > MATCH_SHARE * best &&
            matches[shift] >= fmax(matches[shift - 1], matches[shift + 1]))
            return shift;
    return 0;
}

static double profile_at(const double *profile, int length, double place)
{
    int i = (int)floor(place);
    if (i < 0 || i + 1 >= length)
        return 0;
    return profile[i] + (place - i) * (profile[i + 1] - profile[i]);
}

/* How well the edges mirror one another about the boundaries of the rooms. */
static double symmetry(const double *profile, int length, struct tile_axis axis)
{
    int stride = axis.count / PROFILE_LINES + 1;
    double total = 0;
    for (int away = 0; 2 * away < axis.pitch; away++) {
        double before = 0, after = 0;
        for (int room = 1; room < axis.count; room += stride) {
            before += profile_at(profile, length, axis.first + room * axis.pitch - away);
            after += profile_at(profile, length, axis.first + room * axis.pitch + away);
        }
        total += before * after;
    }
    return total;
}

/* The first and the last boundary lie within a quarter of a room of the box's sides. */
static struct tile_axis fit(const double *profile, int length, int count)
{
    struct tile_axis best = {0};
    double play = length / (4.0 * count),
           step = fmax(1.0 / STEPS_PER_PIXEL, play / (2 * STEPS_PER_PIXEL));
    double best_symmetry = 0;
    int steps = (int)(play / step);
    for (int before = -steps / 2; before <= steps; before++) {
        for (int after = -steps / 2; after <= steps; after++) {
            struct tile_axis axis = {-before * step, (length + (before + after) * step) / count,
                                     count};
            double own = symmetry(profile, length, axis);
            if (own > best_symmetry) {
                best_symmetry = own;
                best = axis;
            }
        }
    }
    return best;
}

/* The shift is a whole number of pixels, so several counts may fit it. */
static int count_rooms(const double *profile, int length, int shift)
{
    int fewest = max_int((int)(length / (shift + SHIFT_ERROR)), FEWEST_ROOMS), best = 0;
    double best_match = -INFINITY;
    for (int count = fewest; count <= (int)(length / (shift - SHIFT_ERROR) + 0.5); count++) {
        for (int gap = -1; gap <= 2; gap++) {
            double pitch = length / (count - gap / 5.0), match = 0;
            for (int rooms = 1; 2 * rooms <= fewest; rooms *= 2)
                match += match_at(profile, length, (int)lround(rooms * pitch));
            if (match > best_match) {
                best_match = match;
                best = count;
            }
        }
    }
    return best;
}

static struct tile_axis find_axis(const double *profile, int start, int length, int shift)
{
    int count = count_rooms(profile, length, shift);
    struct tile_axis axis = count > 0 ? fit(profile, length, count) : (struct tile_axis){0};
    axis.first += start;
    return axis;
}

bool room_lattices_find(struct room_lattice lattices[ROOM_LATTICES], const struct grid *floor,
                        struct rectangle box, struct error *error)
{
    double *across = allocate((size_t)box.width + (size_t)box.height + 2, sizeof *across, error);
    if (!across)
        return false;
    double *down = across + box.width + 1;
    count_edges(across, floor, box, EAST, box.width);
    count_edges(down, floor, box, SOUTH, box.height);
    int first = find_shift(across, down, box, 0, LARGEST_PITCH);
    const int shifts[ROOM_LATTICES] = {first,
                                       find_shift(across, down, box, 2 * first - 2, 2 * first + 2),
                                       find_shift(across, down, box, first / 2 - 1, first / 2 + 1)};
    for (int i = 0; i < ROOM_LATTICES; i++) {
        int shift = shifts[i];
        lattices[i] = (struct room_lattice){0};
        if (shift > 0)
            lattices[i] = (struct room_lattice){find_axis(across, box.x, box.width, shift),
                                                find_axis(down, box.y, box.height, shift)};
    }
    free(across);
    return true;
}
