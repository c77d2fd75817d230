/* The measures of a picture in which its walls may be the darker, from the likeliest on. */
#ifndef CLEW_RECOGNISE_CHANNELS_H
#define CLEW_RECOGNISE_CHANNELS_H

#include "recognise/candidate.h"

enum { MAX_CHANNELS = 16 };

struct channel {
    struct method method;    /* All but the threshold. */
    colour_measure *measure; /* NULL for luma. */
    uint32_t colour;         /* For a measure that is a distance. */
    bool is_negative;
    bool on_board; /* The page is a third tone, lighter than the floor. */
};

/* Returns how many there are. */
int channels_list(struct channel channels[MAX_CHANNELS], const struct picture_info *info);

/* The caller destroys the plane, also after a failure. It may borrow from the info. */
bool channel_plane(struct plane *plane, const struct channel *channel,
                   const struct picture_info *info, struct error *error);

#endif
