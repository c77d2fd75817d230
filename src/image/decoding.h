/* The options for decoding a picture. */
#ifndef CLEW_IMAGE_DECODING_H
#define CLEW_IMAGE_DECODING_H

#include <stdint.h>

#include "base/file_set.h"

struct decoding {
    uint64_t max_cells;
    /* Transparent pixels are laid over white. Unless this is set, they are laid over black instead
     * when the opaque pixels are all light, since white would hide them. */
    bool always_over_white;
    const char *path; /* The file's name, to find the pictures that it links to; or NULL. */
    struct file_set
        *input_files; /* Gets each linked picture, so that it is not overwritten; or NULL. */
};

#endif
