/* The YAML of a ROS map. Its image is not opened, since the input could name any file. */
#include <stdlib.h>
#include <string.h>

#include "formats/ros_map.h"
#include "fuzz/fuzz.h"

/* A pixel's centre, as it is printed, must lead back to that pixel. */
static void check_round_trip(struct units units)
{
    struct point size = {300, 200}, pixel = {123, 45}, again;
    struct error error;
    units.height = size.y;
    struct point_text printed = units_text(&units, pixel);
    struct coordinates typed = {.x = strtod(printed.text, NULL),
                                strtod(strchr(printed.text, ',') + 1, NULL)};
    if (!units_point(&units, typed, 0, size, &again, &error) || !point_equal(pixel, again))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {data, size};
    struct notes notes = {0};
    struct ros_yaml map = {0};
    struct error error;
    if (ros_yaml_recognises(file) && ros_yaml_read(file, &map, &notes, &error))
        check_round_trip(map.units);

    return 0;
}
