#include "grid/input/units.h"

#include <math.h>
#include <string.h>

/* In pixels. 0.15 / 0.05 is a little under 3 in binary, and must count as 3. */
static const double ROUNDING_ERROR = 1e-7;
static const double FAR_OFF = 1e9; /* Beyond any map, and two still add up within an int. */
enum { METRE_DECIMALS = 6 };

static int pixels_below(double pixels)
{
    return (int)fmax(-FAR_OFF, fmin(floor(pixels + ROUNDING_ERROR), FAR_OFF));
}

static int pixels_above(double pixels)
{
    return -pixels_below(-pixels);
}

static struct coordinates turned(struct coordinates at, double angle)
{
    return (struct coordinates){.x = at.x * cos(angle) - at.y * sin(angle),
                                at.x * sin(angle) + at.y * cos(angle)};
}

/* In pixels from the origin, with y still up. */
static struct coordinates from_origin(const struct units *units, struct coordinates metres)
{
    struct coordinates pixels = {.x = (metres.x - units->origin.x) / units->resolution,
                                 (metres.y - units->origin.y) / units->resolution};
    return turned(pixels, -units->yaw);
}

static struct coordinates to_metres(const struct units *units, double right, double up)
{
    struct coordinates pixels = turned((struct coordinates){.x = right, up}, units->yaw);
    return (struct coordinates){.x = units->origin.x + pixels.x * units->resolution,
                                units->origin.y + pixels.y * units->resolution};
}

static bool check_whole(struct coordinates typed, struct error *error)
{
    if (typed.x == floor(typed.x) && typed.y == floor(typed.y))
        return true;
    return fail(error, "%.10g is not a whole number; only a ROS map is measured in metres",
                typed.x == floor(typed.x) ? typed.y : typed.x);
}

static bool point_on_floor(struct floors floors, struct coordinates typed, unsigned percents,
                           struct point *at, struct error *error)
{
    if (floors.count == 0)
        return fail(error,
                    "a point has a Z, and the map has no floors; write X,Y, or add --floors");
    if (!typed.has_floor)
        return fail(error, "the map has floors, so write a point as X,Y,Z, with Z from 0");
    *at = point_resolved((struct point){(int)typed.x, (int)typed.y}, percents,
                         (struct point){floors.width, floors.height});
    if (typed.floor < 0 || typed.floor >= floors.count ||
        !rectangle_holds(floor_area(floors, 0), *at))
        return fail(
            error,
            "%d,%d,%d is off the map, which has %d floors of %dx%d; points are X,Y,Z from 0,0,0",
            at->x, at->y, typed.floor, floors.count, floors.width, floors.height);
    at->x += typed.floor * floors.pitch;
    return check_whole(typed, error);
}

static bool area_on_floor(struct floors floors, struct typed_area typed, struct rectangle *area,
                          struct error *error)
{
    struct point corner;
    if (!point_on_floor(floors, typed.corner, typed.percents, &corner, error))
        return false;
    *area = rectangle_clipped(area_resolved(typed, (struct point){floors.width, floors.height}),
                              floors.width, floors.height);
    area->x = corner.x;
    return check_whole(typed.size, error);
}

bool units_point(const struct units *units, struct coordinates typed, unsigned percents,
                 struct point size, struct point *at, struct error *error)
{
    if (units->floors.count > 0 || typed.has_floor)
        return point_on_floor(units->floors, typed, percents, at, error);
    *at = point_resolved((struct point){(int)typed.x, (int)typed.y}, percents, size);
    if (!units_are_metres(units))
        return check_whole(typed, error);
    struct coordinates pixels = from_origin(units, typed);
    if (!(percents & PERCENT_X))
        at->x = pixels_below(pixels.x);
    if (!(percents & PERCENT_Y))
        at->y = size.y - 1 - pixels_below(pixels.y);
    return true;
}

static struct rectangle area_in_metres(const struct units *units, struct typed_area typed,
                                       struct point size)
{
    struct coordinates low = from_origin(units, typed.corner);
    int left = pixels_below(low.x), bottom = size.y - 1 - pixels_below(low.y);
    bool is_on_map = left >= 0 && left < size.x && bottom >= 0 && bottom < size.y;
    if (!is_on_map)
        return (struct rectangle){left, bottom, 1, 1};
    int right = pixels_above(low.x + typed.size.x / units->resolution);
    int top = clamp_int(size.y - pixels_above(low.y + typed.size.y / units->resolution), 0, bottom);
    return (struct rectangle){left, top, max_int(right - left, 1), bottom - top + 1};
}

bool units_area(const struct units *units, struct typed_area typed, struct point size,
                struct rectangle *area, struct error *error)
{
    if (units->floors.count > 0 || typed.corner.has_floor)
        return area_on_floor(units->floors, typed, area, error);
    unsigned all = PERCENT_X | PERCENT_Y;
    if (typed.size.x > 0)
        all |= PERCENT_WIDTH | PERCENT_HEIGHT;
    *area = area_resolved(typed, size);
    if (!units_are_metres(units) || typed.percents == all)
        return check_whole(typed.corner, error) && check_whole(typed.size, error);
    if (typed.percents)
        return fail(error, "write a rectangle all in metres or all in percent");
    if (units->yaw != 0 && typed.size.x > 0)
        return fail(error, "the map is turned by its yaw, so a rectangle in metres is none on its "
                           "image; write it in percent");
    *area = area_in_metres(units, typed, size);
    return true;
}

double units_to_input(const struct units *units, double distance)
{
    if (!units_are_metres(units) || distance == 0)
        return distance;
    return distance / units->resolution + ROUNDING_ERROR;
}

double units_from_input(const struct units *units, double distance)
{
    return units_are_metres(units) ? distance * units->resolution : distance;
}

/* Returns the end of the text. */
static char *put_number(char *text, double number, int decimals)
{
    char digits[NUMBER_SIZE];
    size_t length = (size_t)format_number(digits, fabs(number), decimals);
    if (number < 0 && strcmp(digits, "0") != 0)
        *text++ = '-';
    memcpy(text, digits, length + 1);
    return text + length;
}

static struct point_text text_of(double x, double y, int decimals)
{
    struct point_text point;
    char *end = put_number(point.text, x, decimals);
    *end++ = ',';
    put_number(end, y, decimals);
    return point;
}

struct point_text units_text(const struct units *units, struct point at)
{
    if (units->floors.count > 0) {
        int pitch = units->floors.pitch, floor = at.x / pitch;
        struct point_text point = text_of(at.x % pitch, at.y, 0);
        char *end = point.text + strlen(point.text);
        *end = ',';
        put_number(end + 1, floor, 0);
        return point;
    }
    if (!units_are_metres(units))
        return text_of(at.x, at.y, 0);
    struct coordinates centre = to_metres(units, at.x + 0.5, units->height - 0.5 - at.y);
    return text_of(centre.x, centre.y, METRE_DECIMALS);
}

void units_extent(const struct units *units, struct point size, struct point_text corners[2])
{
    struct coordinates low = units->origin, high = low;
    for (int corner = 1; corner < 4; corner++) {
        struct coordinates at = to_metres(units, corner & 1 ? size.x : 0, corner & 2 ? size.y : 0);
        low = (struct coordinates){.x = fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (struct coordinates){.x = fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    corners[0] = text_of(low.x, low.y, METRE_DECIMALS);
    corners[1] = text_of(high.x, high.y, METRE_DECIMALS);
}
