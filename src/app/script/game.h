/* A level that changes while agents walk it. One field is kept. On a plain map it is repaired
 * after each edit; under a topology it is made again when it is next needed. */
#ifndef CLEW_APP_SCRIPT_GAME_H
#define CLEW_APP_SCRIPT_GAME_H

#include "app/script/partial_routes.h"
#include "app/script/prices.h"
#include "search/field_repair.h"

struct undo {
    struct rectangle area;
    struct patch patch;         /* Of an edit of the walls; */
    struct saved_prices prices; /* or, if this has weights, of a price. */
};

/* What fails changes nothing. */
struct game {
    struct level *level;
    struct field_repair *repair;
    struct agents agents;
    struct points spawns, goals; /* Nodes. A spawn is where an agent began, listed once. */
    struct grid is_spawn;
    struct undo *undos;
    size_t undo_count, undo_capacity;

    struct partial_routes partial_routes;

    /* So that a run of removals goes through the agents only once. */
    struct grid removed; /* The nodes whose agents are still to be taken out of the list. */

    /* So that a build costs what it changes, however many agents there are. */
    struct grid occupied;    /* The nodes of the agents, spawns and goals. */
    struct grid before_edit; /* A copy of the searched grid, which lags until an edit is done. */

    bool field_is_stale;
    bool has_partial_routes; /* They are up to date. */
    bool has_removed;
    bool occupied_is_stale; /* If so, the next build fills it again. */
    bool edit_covered;      /* The last edit closed an occupied node. */
};

/* The caller destroys the game, also after a failure. */
bool game_create(struct game *game, struct level *level, struct error *error);
void game_destroy(struct game *game);

bool game_edit(struct game *game, struct edit edit, struct error *error);
bool game_price(struct game *game, struct rectangle area, double price, struct error *error);
/* Closes an area, unless that would cover or cut off a spawn, an agent or a goal. */
bool game_build(struct game *game, struct rectangle area, bool *built, struct error *error);
bool game_undo(struct game *game, struct error *error);

bool game_set_goals(struct game *game, const struct ends *goals, struct error *error);
bool game_add_agents(struct game *game, const struct ends *agents, struct error *error);
/* Takes away the agents that stand at these places. Their spawns stay. */
bool game_remove_agents(struct game *game, const struct ends *places, struct error *error);

/* Brings the agents, their partial routes and the field up to date. Call before reading them. */
bool game_prepare(struct game *game, struct error *error);
/* The same, and makes the maze's starts the agents, where they now stand. */
bool game_prepare_view(struct game *game, struct error *error);

static inline const struct field *game_field(const struct game *game)
{
    return field_repair_field(game->repair);
}

#endif
