/* Picture files: recognised by their first bytes, and decoded to an image. */
#ifndef CLEW_IMAGE_DECODE_CODEC_H
#define CLEW_IMAGE_DECODE_CODEC_H

#include "base/bytes.h"
#include "image/decode/decoding.h"
#include "image/image.h"

/* Whether the bytes are in a known picture or document format, readable by this build or not.
 * Anything else is taken for text. */
bool image_has_known_format(struct bytes file);

/* Leaves `pages` empty for a format without any. The caller destroys them, also after a failure. */
bool image_list_pages(struct bytes file, struct pages *pages, struct error *error);

/* Missing or damaged pixels are an error. So is a format that this build cannot read:
 * the message names it, and a package or a command that would help. */
bool image_decode(struct bytes file, const struct decoding *decoding, struct image *image,
                  struct error *error);

/* The formats and optional libraries of this build, as words for --version. */
const char *image_features(void);

#endif
