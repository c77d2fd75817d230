#include "app/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

const char *const SPOT_NAMES[] = {
    "top-left",    "top",    "top-right",    "left",   "centre", "right",
    "bottom-left", "bottom", "bottom-right", "center", "middle", NULL,
};
enum { SPOTS_ACROSS = 3, SPOT_CENTRE = 4, SPOT_COUNT = 9 };

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Reads a share like 12.5% at the start of the text, from 0% to 100%. Returns what follows it, or
 * NULL if there is none. */
static const char *parse_percent(const char *text, int *share)
{
    char *end;
    double percent = strtod(text, &end);
    bool is_in_range = percent >= 0 && percent <= 100;
    if (end == text || *end != '%' || !is_in_range)
        return NULL;
    *share = (int)lround(percent * HUNDRED_PERCENT / 100);
    return end + 1;
}

static const char *parse_integer(const char *text, double *integer)
{
    char *end;
    *integer = (double)strtoll(text, &end, 10);
    return end == text || fabs(*integer) > LARGEST_INTEGER ? NULL : end;
}

const char *parse_coordinate(const char *text, double *number, bool *is_percent)
{
    int share;
    const char *rest = strchr(text, '%') ? parse_percent(text, &share) : NULL;
    *is_percent = rest != NULL;
    if (rest) {
        *number = share;
        return rest;
    }
    char *end;
    *number = strtod(text, &end);
    bool is_decimal = end > text && end <= text + strspn(text, " \t+-.0123456789eE");
    return is_decimal && fabs(*number) <= LARGEST_INTEGER ? end : NULL;
}

/* As parse_integers(). If `percents` is not NULL, the numbers are coordinates, and it gets a bit
 * for each that is in percent. */
static int parse_list(const char *text, const char *separators, double *numbers, int max,
                      unsigned *percents)
{
    for (int count = 0; count < max;) {
        bool is_percent = false;
        const char *end = percents ? parse_coordinate(text, &numbers[count], &is_percent)
                                   : parse_integer(text, &numbers[count]);
        if (is_percent)
            *percents |= 1U << count;
        if (!end)
            return 0;
        count++;
        text = skip_blanks(end);
        if (!*text)
            return count;
        if (strchr(separators, *text))
            text++;
        else if (text == end || !strchr(separators, ' '))
            return 0;
    }
    return 0;
}

int parse_integers(const char *text, const char *separators, int *numbers, int max)
{
    double list[MAX_LIST];
    int count = parse_list(text, separators, list, min_int(max, MAX_LIST), NULL);
    for (int i = 0; i < count; i++)
        numbers[i] = (int)list[i];
    return count;
}

bool parse_number(const char *text, double min, double max, double *number, struct error *error)
{
    char *end;
    *number = strtod(text, &end);
    bool is_number = end != text && !*skip_blanks(end);
    if (is_number && *number >= min && *number <= max)
        return true;
    return fail(error, "'%.40s' is not a number from %.15g to %.15g", text, min, max);
}

bool parse_count(const char *text, int min, int max, int *count, struct error *error)
{
    if (parse_integers(text, "", count, 1) && *count >= min && *count <= max)
        return true;
    return fail(error, "'%.40s' is not a whole number from %d to %d", text, min, max);
}

bool parse_place(const char *text, struct place *place, struct error *error)
{
    double numbers[3] = {0};
    int spot = word_index(SPOT_NAMES, text);
    *place = (struct place){.kind = PLACE_KEY, .text = text};
    int count = parse_list(text, ", ", numbers, 3, &place->percents);
    if (count >= 2) {
        place->kind = PLACE_POINT;
        place->point = (struct point){(int)numbers[0], (int)numbers[1]};
        place->exact = (struct coordinates){numbers[0], numbers[1], count == 3, (int)numbers[2]};
    } else if (spot >= 0) {
        spot = spot < SPOT_COUNT ? spot : SPOT_CENTRE;
        place->kind = PLACE_SPOT;
        place->point = (struct point){spot % SPOTS_ACROSS, spot / SPOTS_ACROSS};
    } else if (!*text || (text[1] && strchr(text, ','))) {
        return fail(error,
                    "'%.40s' is not a point; write X,Y, like 12,0, or from 0%% to "
                    "100%%, like 10%%,90%%",
                    text);
    } else if (strlen(text) > strlen("right") && word_closest(SPOT_NAMES, text)) {
        return word_choose(SPOT_NAMES, text, "place", &spot, error);
    }
    return true;
}

bool parse_place_into(struct places *places, const char *text, struct error *error)
{
    if (!reserve(&places->items, &places->capacity, places->count + 1, sizeof *places->items,
                 error))
        return false;
    return parse_place(text, &places->items[places->count++], error);
}

bool parse_rectangle(const char *text, struct typed_area *area, struct error *error)
{
    area->percents = 0;
    double numbers[MAX_LIST] = {0};
    int count = parse_list(text, ", ", numbers, MAX_LIST, &area->percents);
    bool has_floor = count % 2;
    const double *size = numbers + 2 + has_floor;
    if (count < 2 || (count >= 4 && !(size[0] > 0 && size[1] > 0)))
        return fail(error, "'%.40s' is not a rectangle; write X,Y or X,Y,W,H with W and H above 0",
                    text);
    if (has_floor) /* The bits of W and H are one too high. */
        area->percents = (area->percents & (PERCENT_X | PERCENT_Y)) |
                         (area->percents >> 1 & (PERCENT_WIDTH | PERCENT_HEIGHT));
    area->corner = (struct coordinates){numbers[0], numbers[1], has_floor, (int)numbers[2]};
    area->size = (struct coordinates){.x = size[0], size[1]};
    area->numbers = (struct rectangle){(int)numbers[0], (int)numbers[1], max_int((int)size[0], 1),
                                       max_int((int)size[1], 1)};
    return true;
}
