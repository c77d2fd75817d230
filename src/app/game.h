/* A level that changes while agents walk it. One field is kept, and repaired after each edit. */
#ifndef CLEW_APP_GAME_H
#define CLEW_APP_GAME_H

#include "app/level.h"
#include "search/field_repair.h"

struct undo {
    struct rectangle area;
    struct patch patch;
};

/* The ends that a place like `S` or `top-left` names. Finding them reads the whole map again. */
struct named_place {
    char *text;
    struct ends ends;
};

/* The maze's starts are the agents, where they now stand. What fails changes nothing. */
struct game {
    struct level *level;
    struct field_repair *repair;
    struct points agents, spawns, goals; /* Nodes. A spawn is where an agent began. */
    struct undo *undos;
    size_t undo_count, undo_capacity;

    /* So that a build costs what it changes, however many agents there are. */
    struct grid occupied;    /* The nodes of the agents, spawns and goals. */
    bool occupied_is_stale;  /* If so, the next build fills it again. */
    struct grid before_edit; /* A copy of the searched grid, which lags until an edit is done. */
    bool edit_harmed;        /* The last edit covered or cut off an occupied node. */

    struct named_place *places;
    size_t place_count, place_capacity;
    struct end point; /* The last place that was given as X,Y. */
};

/* The caller destroys the game, also after a failure. */
bool game_create(struct game *game, struct level *level, struct error *error);
void game_destroy(struct game *game);

bool game_edit(struct game *game, struct edit edit, struct error *error);
/* Closes an area, unless that would cover or cut off a spawn, an agent or a goal. */
bool game_build(struct game *game, struct rectangle area, bool *built, struct error *error);
bool game_undo(struct game *game, struct error *error);

/* The ends that a place names, borrowed until the next call. */
bool game_find(struct game *game, const struct place *place, struct ends *ends,
               struct error *error);
bool game_set_goals(struct game *game, const struct ends *goals, struct error *error);
bool game_add_agents(struct game *game, const struct ends *agents, struct error *error);

/* Where the field leads from `node` in one step: `node` itself at a goal or with no way on. */
struct point game_next(const struct game *game, struct point node);
/* Moves each agent one step, and says whether any moved. */
bool game_tick(struct game *game);

#endif
