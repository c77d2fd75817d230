/* A script that is being played, as its commands see it. */
#ifndef CLEW_APP_PLAYER_H
#define CLEW_APP_PLAYER_H

#include "app/named_places.h"
#include "app/run.h"
#include "app/walking.h"
#include "output/animation.h"

struct player {
    const struct run *run;
    const struct console *console;
    bool json;
    struct document document;
    struct level level;
    struct game game;
    struct named_places places;
    struct ends found;           /* What the last command's places named. */
    struct animation *animation; /* NULL unless the output is an animation. */

    /* The answer being made. As text, one that says nothing else is its status. */
    FILE *reply;
    const char *status;
};

typedef bool script_command(struct player *player, const char *argument, struct error *error);

/* Sets `found`. */
static inline bool player_find(struct player *player, const char *places, struct error *error)
{
    player->found.count = 0;
    return places_find(&player->places, &player->level, places, &player->found, error);
}

#endif
