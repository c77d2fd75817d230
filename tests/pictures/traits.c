#include "pictures/traits.h"

static const char *const SHAPES[] = {"square", "round", "hexagonal", "triangular"};
static const char *const WALLS[] = {"", " blocks", " field", " weave"};
static const char *const ENDS[] = {" doors", " closed", " door-and-centre"};
static const char *const MARKS[] = {
    "",       " dots",    " cells", " dim-marks", " marks-of-wall-hue", " ink-dots",
    " rings", " letters", " words", " arrows",    " clip-art"};
static const char *const GIVEN[] = {"", " given", " given-roughly"};
static const char *const FLOORS[] = {
    "",        " shaded-floor", " ruled",   " graph-paper", " faint-grid",
    " solved", " numbered",     " visited", " textured"};
static const char *const SURROUNDS[] = {"", " title", " frame", " border", " window", " axes"};
static const char *const DECOYS[] = {"",         "text",  "table",    "bars",  "curves",
                                     "heat-map", "noise", "checkers", "shapes"};

static void print_if_set(const char *name, double value, FILE *out)
{
    if (value != 0)
        fprintf(out, " %s=%.3g", name, value);
}

static void print_camera(const struct camera_traits *camera, FILE *out)
{
    print_if_set("degrees", camera->angle * 360 / FULL_TURN, out);
    print_if_set("tilt", camera->tilt, out);
    print_if_set("zoom", camera->zoom, out);

    print_if_set("shade", camera->shade, out);
    print_if_set("shadow", camera->shadow, out);
    print_if_set("blur", camera->blur, out);
    print_if_set("noise", camera->noise, out);
    print_if_set("jpeg", camera->jpeg_quality, out);
    fputs(camera->on_desk ? " desk" : "", out);
}

static void print_maze(const struct traits *traits, FILE *out)
{
    bool is_inside = traits->marks && traits->ends_at != AT_ROOMS && traits->marks_are_inside;
    fprintf(out, "%s%s %dx%d%s%s%s%s%s%s %06x/%06x", SHAPES[traits->shape], WALLS[traits->walls],
            traits->columns, traits->rows, traits->is_sealed ? " sealed" : "",
            ENDS[traits->ends_at], MARKS[traits->marks], is_inside ? " inside" : "",
            GIVEN[traits->given], FLOORS[traits->floor], traits->ink, traits->paper);
    print_if_set("pitch", traits->pitch, out);
    print_if_set("stroke", traits->stroke, out);
    print_if_set("inset", traits->inset, out);
    print_if_set("stretch", traits->stretch, out);
    print_if_set("wobble", traits->wobble, out);
    print_if_set("loops", traits->loops, out);
    print_if_set("more-mazes", traits->more_mazes, out);
}

void traits_print(const struct traits *traits, FILE *out)
{
    if (traits->decoy)
        fputs(DECOYS[traits->decoy], out);
    else
        print_maze(traits, out);
    fputs(SURROUNDS[traits->surround], out);
    print_camera(&traits->camera, out);
}
