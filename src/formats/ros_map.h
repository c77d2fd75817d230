/* A ROS map: a YAML file, and the picture of occupancy that it names. */
#ifndef CLEW_FORMATS_ROS_MAP_H
#define CLEW_FORMATS_ROS_MAP_H

#include <limits.h>

#include "base/bytes.h"
#include "base/notes.h"
#include "formats/reader.h"
#include "grid/input/units.h"

enum ros_mode { ROS_TRINARY, ROS_SCALE, ROS_RAW };

struct ros_yaml {
    char image[PATH_MAX];  /* As written. It is set even if other keys are wrong. */
    struct units units;    /* Without the height. */
    double occupied, free; /* The thresholds, from 0 to 1. */
    bool negate;
    enum ros_mode mode;
};

/* Whether the file has the keys of a ROS map. It needs no library. */
bool ros_yaml_recognises(struct bytes file);

bool ros_yaml_read(struct bytes file, struct ros_yaml *map, struct notes *notes,
                   struct error *error);

extern const struct reader ROS_READER;

#endif
