/* The table of --report as one page of thumbnails, which needs no other file and no script. */
#ifndef CLEW_OUTPUT_REVIEW_HTML_H
#define CLEW_OUTPUT_REVIEW_HTML_H

#include "output/review.h"

#define REVIEW_TITLE "<title>clew report</title>"

void review_write_html(FILE *out, const struct review *review);

#endif
