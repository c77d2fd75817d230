/* NumPy's .npy files, versions 1 to 3: an array of two dimensions, of any plain number type. */
#ifndef CLEW_FORMATS_NPY_H
#define CLEW_FORMATS_NPY_H

#include "formats/reader.h"

/* It also recognises .npz archives and pickles, to refuse them by name. */
extern const struct reader NPY_READER;

#endif
