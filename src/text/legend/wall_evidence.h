/* What the layout of a table says about its symbols. Nothing here changes the legend. */
#ifndef CLEW_TEXT_LEGEND_WALL_EVIDENCE_H
#define CLEW_TEXT_LEGEND_WALL_EVIDENCE_H

#include "text/legend/legend.h"

enum { DRAWN_ROUTE = '*' };

/* How many of the outermost cells have the symbol, and how many there are. */
struct border_count {
    size_t cells, found;
};
struct border_count border_count(const struct cell_table *table, int symbol);

/* Whether the symbol has nearly all of the border. */
bool border_is_filled(const struct cell_table *table, int symbol);

/* Whether `outer`, which fills the border, is a wall round passages of `inner`, and not open ground
 * round obstacles. */
bool border_is_wall(const struct cell_table *table, int outer, int inner);

/* Whether the cells of DRAWN_ROUTE make one line with no branches, in a map that has other walls.
 */
bool has_drawn_route(const struct legend *legend);

/* Whether - and | run between walls of #, as passages from room to room. */
bool lines_are_passages(const struct legend *legend);

/* Whether rooms of dots are joined by corridors of #, through rock that is left blank. */
bool is_dungeon(const struct legend *legend);

/* Whether the table is a layer as Tiled exports it, where `empty`, which is -1, is the only floor.
 */
bool is_tile_export(const struct legend *legend, int empty);

/* How many of the points of --from and --to lie on each symbol. Returns their sum. */
int count_given_points(const struct legend *legend, int on_symbol[SYMBOLS]);

/* Where the few marks of a map lie, if some symbols are its walls. */
enum mark_regions { MARKS_IN_POCKET, MARKS_UNCLEAR, MARKS_IN_LARGE_REGION };
bool find_mark_regions(const struct legend *legend, const bool is_wall[SYMBOLS], int floor,
                       enum mark_regions *regions, struct error *error);

#endif
