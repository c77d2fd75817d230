/* Mazes in JSON. A bare matrix is left to the text reader, which prints it back as it was. */
#ifndef CLEW_FORMATS_JSON_JSON_MAZE_H
#define CLEW_FORMATS_JSON_JSON_MAZE_H

#include "formats/reader.h"

extern const struct reader JSON_READER;

#endif
