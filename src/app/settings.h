/* What was asked for. Jobs only read it, so one copy serves a whole batch. */
#ifndef CLEW_APP_SETTINGS_H
#define CLEW_APP_SETTINGS_H

#include "app/solve/edit.h"
#include "base/file_set.h"
#include "generate/generate.h"
#include "grid/input/hints.h"
#include "output/views.h"
#include "search/nearest.h"

enum { TILE_AUTO = 0, MOVES_AUTO = 0 };

enum paper_size { PAPER_A4, PAPER_LETTER };

struct typed_edit {
    struct typed_area area;
    bool open;
};

struct edits {
    struct typed_edit *items;
    size_t count, capacity;
};

/* The rules of movement as they were typed. The cells that they name are in the hints. */
struct movement {
    struct places via;   /* A PLACE_KEY has its cells under the next name of CELL_VIA. */
    struct places jumps; /* Each two points in turn are a teleport. */
    struct wraps wraps;
    bool cuts_corners;
    double turn_cost, diagonal_cost, keep_away; /* 0 if not given. */
    bool has_facing;
    enum direction facing;
};

struct typed_option {
    const char *name, *value; /* The long name; the value may be NULL. */
    bool is_joined;           /* The value must follow an equals sign. */
};

struct typed_options {
    struct typed_option *items;
    size_t count, capacity;
};

struct review_file {
    const char *path;
    bool is_html;
    bool existed;       /* Before the run... */
    struct stat before; /* ...as this file. */
};

struct review_files {
    struct review_file *items;
    size_t count, capacity;
};

struct settings {
    struct typed_options typed; /* For the commands that a refusal suggests. */
    struct hints hints;
    const char *page; /* Its number from 1, or its name; or NULL for all. */
    bool generate;
    struct recipe recipe;
    int count;            /* Of generated mazes; or 0 for one that has no name. */
    int number;           /* A job has its own copy, with its number from 1 and its own seed. */
    bool draws_generated; /* The output is a picture, so points are its pixels. */
    const char *mask, *layer, *queries, *script; /* File names, or NULL. */

    struct edits edits;
    double clearance;
    int tile;
    bool exact_tile;
    double cover;

    struct rules rules;
    struct movement movement;
    enum nearest nearest;
    bool smooth;

    enum view view;
    enum format format;
    bool format_known; /* If not, a file gets a picture for a picture and text for text. */
    int scale;
    struct pen pen;
    enum paper_size paper;
    bool json;

    const char *output, *output_dir, *root; /* Or NULL. */
    struct file_set *input_files;           /* Every file that the run has read or will read. */
    bool has_protected_files;               /* It holds those that the maps name, too. */
    struct review_files reports;
    bool skip_existing;
    bool strict;
    int jobs;
    bool has_spare_thread; /* A batch runs one more job than `jobs`. */
};

/* A text grid of the most cells, with room for its line ends and for a picture's metadata. */
static inline uint64_t settings_max_bytes(const struct settings *settings)
{
    return settings->hints.max_cells + settings->hints.max_cells / 8 + (16 << 20);
}

static inline bool settings_write_files(const struct settings *settings)
{
    return settings->output || settings->output_dir || settings->script ||
           settings->reports.count > 0;
}

#endif
