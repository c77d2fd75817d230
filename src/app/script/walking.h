/* The agents of a game, on their way. Call game_prepare() first. */
#ifndef CLEW_APP_SCRIPT_WALKING_H
#define CLEW_APP_SCRIPT_WALKING_H

#include "app/script/game.h"

/* Agents save in billionths of a cost, in which every cost of a map is whole. */
enum { SAVED_PER_COST = 1000000000, MAX_ADVANCE = 1000000000 };

/* What the rest of the agent's way costs; INFINITY if it has none. */
double agent_cost(const struct game *game, struct agent agent);
bool agent_has_way(const struct game *game, struct agent agent);
/* Where the agent will be after one step: where it is, if it has arrived or has no way. */
struct point agent_next(const struct game *game, struct agent agent);
/* The rest of its way, as a whole route. Finding none is no error. */
bool agent_route(const struct game *game, struct agent agent, struct route *route,
                 struct error *error);

/* Is told of each step, after the agent has left the node `from`. */
struct step_listener {
    void (*stepped)(void *context, const struct agent *agent, struct point from); /* Or NULL. */
    void *context;
};

/* Moves each agent one step, and says whether any moved. */
bool game_tick(struct game *game, struct step_listener listener);
/* Each agent takes the steps that `cost` and its savings pay for, and saves the rest. One that has
 * arrived or has no way saves nothing. */
void game_advance(struct game *game, double cost, struct step_listener listener);

#endif
