/* Mazes written as characters or tokens. */
#ifndef CLEW_FORMATS_TEXT_READER_H
#define CLEW_FORMATS_TEXT_READER_H

#include "formats/reader.h"

extern const struct reader TEXT_READER;

#endif
