/* The decoder of each format, for the table in codec.c. */
#ifndef CLEW_IMAGE_DECODE_DECODERS_H
#define CLEW_IMAGE_DECODE_DECODERS_H

#include "base/bytes.h"
#include "image/decode/builder.h"

/* ImageMagick 6, which Debian 12 has, lacks `magick`. Version 7 still has `convert`. */
#define CONVERT_ADVICE "convert it with ImageMagick: `convert FILE maze.png`"

#define PNG_MAGIC "\x89PNG"
#define JPEG_MAGIC "\xff\xd8\xff"

/* Each is given a file that has its format's magic. The caller destroys the builder. */
bool decode_png(struct bytes file, struct image_builder *builder);
bool decode_jpeg(struct bytes file, struct image_builder *builder);
bool decode_gif(struct bytes file, struct image_builder *builder);
bool decode_bmp(struct bytes file, struct image_builder *builder);
bool decode_pnm(struct bytes file, struct image_builder *builder);
bool decode_svg(struct bytes file, struct image_builder *builder);
bool decode_webp(struct bytes file, struct image_builder *builder);
bool decode_heif(struct bytes file, struct image_builder *builder);

/* These formats have pages, which are listed before one is decoded. */
bool list_pdf_pages(struct bytes file, struct pages *pages, struct image_builder *builder);
bool decode_pdf(struct bytes file, struct image_builder *builder);
bool list_tiff_pages(struct bytes file, struct pages *pages, struct image_builder *builder);
bool decode_tiff(struct bytes file, struct image_builder *builder);

/* For formats whose first bytes could also begin a text maze. */
bool is_bmp(struct bytes file);
bool is_pnm(struct bytes file);
bool is_svg(struct bytes file);
bool is_pdf(struct bytes file);

#endif
