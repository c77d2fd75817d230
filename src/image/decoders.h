/* The decoder of each format, for the table in codec.c. */
#ifndef CLEW_IMAGE_DECODERS_H
#define CLEW_IMAGE_DECODERS_H

#include "base/bytes.h"
#include "image/intake.h"

#define CONVERT "convert it with `magick FILE maze.png`"

/* Each is given a file that has its format's magic. The caller destroys the intake. */
bool decode_png(struct bytes file, struct intake *intake);
bool decode_jpeg(struct bytes file, struct intake *intake);
bool decode_gif(struct bytes file, struct intake *intake);
bool decode_bmp(struct bytes file, struct intake *intake);
bool decode_pnm(struct bytes file, struct intake *intake);
bool decode_svg(struct bytes file, struct intake *intake);

/* For formats whose first bytes could also begin a text maze. */
bool is_bmp(struct bytes file);
bool is_pnm(struct bytes file);
bool is_svg(struct bytes file);

/* Moves `size` bytes off the front of `rest`, if it has that many. */
bool take_bytes(struct bytes *rest, void *taken, size_t size);

/* The number in `size` bytes, at most four, at `offset`; or 0 if they lie past the end. */
uint32_t number_at(struct bytes file, size_t offset, size_t size, bool big_endian);

#endif
