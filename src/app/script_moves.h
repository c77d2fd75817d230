/* The commands of a script that ask the way or move the agents. */
#ifndef CLEW_APP_SCRIPT_MOVES_H
#define CLEW_APP_SCRIPT_MOVES_H

#include "app/player.h"

script_command do_cost, do_next, do_route, do_tick, do_advance;

#endif
