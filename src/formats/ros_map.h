/* A ROS map: a YAML file, and the picture of occupancy that it names. */
#ifndef CLEW_FORMATS_ROS_MAP_H
#define CLEW_FORMATS_ROS_MAP_H

#include "formats/reader.h"

extern const struct reader ROS_READER;

#endif
