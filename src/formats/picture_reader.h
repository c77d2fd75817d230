/* Pictures, and documents whose pages are pictures. */
#ifndef CLEW_FORMATS_PICTURE_READER_H
#define CLEW_FORMATS_PICTURE_READER_H

#include "formats/reader.h"

extern const struct reader PICTURE_READER;

#endif
