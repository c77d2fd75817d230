/* The pictures that an SVG links to. */
#ifndef CLEW_IMAGE_DECODE_SVG_LINKS_H
#define CLEW_IMAGE_DECODE_SVG_LINKS_H

#include "base/bytes.h"
#include "base/capture.h"
#include "image/decode/decoding.h"

/* Copies `svg` with each link to a PNG or JPEG replaced by that picture as a data URL. Only files
 * in or below the SVG's own folder are read. Any other link that would be drawn is an error that
 * names it, since the maze may be in it. The caller destroys `embedded`, also after a failure. */
bool svg_embed_links(struct bytes svg, const struct decoding *decoding, struct capture *embedded,
                     struct error *error);

/* Adds the linked files to the decoding's inputs. Fails only for lack of memory. */
bool svg_protect_links(struct bytes svg, const struct decoding *decoding, struct error *error);

#endif
