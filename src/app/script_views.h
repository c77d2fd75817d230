/* The commands of a script that show the level, and its animation. */
#ifndef CLEW_APP_SCRIPT_VIEWS_H
#define CLEW_APP_SCRIPT_VIEWS_H

#include "app/player.h"

script_command do_print, do_draw;

/* Adds the level as it now stands to the animation, if there is one. */
bool record_moment(struct player *player, struct error *error);

/* Solves the level as it now stands for a view, and writes that to `path` or else the reply. */
bool write_solved_view(struct player *player, enum view view, enum format format, const char *path,
                       struct error *error);

#endif
