/* The YAML file that describes a ROS map, as map_server reads it. */
#ifndef CLEW_FORMATS_ROS_YAML_H
#define CLEW_FORMATS_ROS_YAML_H

#include "base/bytes.h"
#include "base/notes.h"
#include "grid/units.h"

enum ros_mode { ROS_TRINARY, ROS_SCALE, ROS_RAW };

struct ros_yaml {
    char *image;           /* As written. */
    struct units units;    /* Without the height. */
    double occupied, free; /* The thresholds, from 0 to 1. */
    bool negate;
    enum ros_mode mode;
};

/* Whether the file has the keys of a ROS map, or is YAML with no line that could be a row of a
 * maze. It needs no library. */
bool ros_yaml_recognises(struct bytes file);

/* The caller frees the image's name, also after a failure. */
bool ros_yaml_read(struct bytes file, struct ros_yaml *map, struct notes *notes,
                   struct error *error);

#endif
