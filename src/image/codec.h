/* Picture files: told apart by their first bytes, and decoded to an image. */
#ifndef CLEW_IMAGE_CODEC_H
#define CLEW_IMAGE_CODEC_H

#include "base/bytes.h"
#include "image/image.h"

struct decoding {
    uint64_t max_cells;
    /* What is transparent is laid over white. Unless this is set, it is laid over black instead
     * when what is opaque is all light, since white would swallow it. */
    bool always_over_white;
};

/* Whether the bytes are in a known picture or document format, readable by this build or not.
 * Anything else is taken for text. */
bool image_has_known_format(struct bytes file);

/* A file that is cut short or damaged is an error. So is a format that this build cannot read:
 * the message names it, and a package or a command that would help. */
bool image_decode(struct bytes file, const struct decoding *decoding, struct image *image,
                  struct error *error);

/* The formats and optional libraries of this build, as words for --version. */
const char *image_features(void);

#endif
