/* The tuned numbers of picture recognition, by stage. Lengths are in corridors, the usual width of
 * a passage, unless the name says otherwise. `make accuracy` shows what a change does. */
#ifndef CLEW_RECOGNISE_TUNING_H
#define CLEW_RECOGNISE_TUNING_H

/* The page */

/* Pixels. The layout is found on a copy that is no larger than a square of this side. */
enum { LAYOUT_SIDE = 1000 };
/* Levels. Smaller changes are noise or the grain of paper. */
enum { FAINTEST_EDGE = 14 };
/* Of a strong edge. Ruled lines, folds and shadows stay below it. */
static const double EDGE_SHARE = 0.3;
/* Pixels of that copy. A shorter edge is a speck; a narrower area is a letter or an icon. */
enum { SHORTEST_EDGE = 8, SMALLEST_AREA = 32 };
/* Of its box, from each side. A frame or a patterned border keeps within that. */
static const double HOLLOW_RIM = 0.3;
/* In stroke periods: how far from the rest an outer wall that stands free may be. */
static const double OUTER_WALL_REACH = 1.4;
/* Edges are of one cluster if they are up to twice this share of the page apart. */
enum { CLUSTER_GAPS_ACROSS = 40 };
/* A thing that is so many times longer than wide is a rule or a toolbar. */
enum { LONGEST_RULE = 8 };
/* An area that has so many times less weight than the heaviest is not read. */
enum { LESSER_AREA_RATIO = 16 };
/* Of the mazes on a page, one with so many times less area is no longer of like size. */
enum { LIKE_SIZE_RATIO = 4 };
/* An area is read with at least this share of its side round it, for the marks at its doors. */
enum { MARGINS_ACROSS = 12 };
/* Areas that differ by less than one such part of their side would give the same reading. */
enum { SAME_AREA_PARTS = 96 };
/* Pixels. The working copy is reduced only while its stroke period and its side stay above these.
 */
enum { WORKING_PERIOD = 16, WORKING_SIDE = 400 };
/* A large one is reduced further. Its period is often set by grain or lettering, and so too short.
 */
enum { LEAST_WORKING_PERIOD = 9, LARGE_WORKING_SIDE = 650 };

/* Tile grids */

/* Pixels and tiles, across. Less than this is evenly spaced by chance. */
enum { SMALLEST_TILE = 6, FEWEST_TILES = 4 };
/* Of the edges: how many must be in phase. Thick lines, lettering and a window take the rest. */
static const double TILE_AGREEMENT = 0.6;
/* A plot may stretch its tiles by this much. */
static const double TILE_ASPECT = 1.5;
/* The part of a tile's side that is sampled. Lines and seams lie beyond it. */
static const double TILE_MIDDLE = 0.6;
/* Levels. Texture and compression move a tile's colour by less than the first. A sprite or a letter
 * differs from its tile by more than the second. */
enum { SAME_TILE_DISTANCE = 36, SPOT_DISTANCE = 60 };
/* Of a tile's middle. A letter covers more. */
static const double SMALLEST_SPOT = 0.08;
/* A colour or a spot that more tiles have is no mark. */
enum { MAX_TILE_MARKS = 3 };
/* Of the tiles: the second colour, which is the walls', and the first three together. */
static const double RAREST_WALL_TILES = 0.04, COMMON_TILES_SHARE = 0.85;
/* Of the contrast of the tiles. A fainter line between them is no wall. */
static const double BOLD_SEAM_SHARE = 0.45;
/* Scaling makes some grid lines twice as thick as others, and blur adds to that. */
enum { SEAM_RATIO = 4 };

/* Thresholds */

/* Percent of the way from Otsu's threshold to the floor's level. The one with the most ink comes
 * first, because a leak is worse than a narrow passage. */
static const int CAUTIONS[] = {70, 40, 10, -15};
/* For each of those thresholds. With less ink, walls break into bits that pass for marks. */
static const double CAUTION_PENALTIES[] = {0, 0, 0.1, 0.3};
/* Of the pixels that have a strong colour. With fewer, luma shows all that there is. */
static const double COLOURFUL_SHARE = 0.02;
/* Luma levels of a crisp picture: wall, floor, two marks and one to spare. */
enum { CRISP_LEVELS = 5 };
/* It may have more, if wall and floor alone are this share of it. A soft edge takes more. */
static const double CRISP_SHARE = 0.995;
/* Pixels. A narrower passage in a flattened picture is the hollow of a thick wall. */
enum { NARROWEST_FLATTENED = 4 };

/* Of a board, the floor is at least this much. Less is only the soft edge of the walls. */
static const double BOARD_FLOOR_SHARE = 0.4;
/* Of the ink. The walls are at least this much of it, and thin strokes the rest. */
static const double WALL_INK_SHARE = 0.65;
/* Ruled lines and lettering are more of the ink than this. One thin stroke is a wall. */
static const double THIN_INK_SHARE = 0.01;

/* The outline */

/* Radii of the disc that finds the outside. The first passes no door and follows a concave
 * outline. Perspective or a wide gate needs the second. */
static const double DISC_RADII[] = {1.3, 2.6};
/* Floor behind a gap that is shallower than this is a dent in the outline, and no room. */
static const double POCKET_DEPTH = 0.8;
/* With more open doors, what looked like an outer wall is none. */
enum { MAX_TRUE_DOORS = 4 };
/* The share of the outline that must be wall. Two doors in a maze of 2x2 rooms leave 0.75. */
static const double MIN_ENCLOSURE = 0.72;
/* The same where there are many blind doors, which are clip art only if they are small. */
static const double MIN_RAGGED_ENCLOSURE = 0.9;

/* Ends */

/* How far from its door an arrow, a word or a given point may be. */
enum { DOOR_REACH = 3 };
/* A region with this share of the floor is the whole maze; stray rooms take the rest. */
static const double WHOLE_SHARE = 0.85;

/* The score. A reading starts at FULL_SCORE and loses points for each doubt. */

static const double FULL_SCORE = 4;
/* Below this, a reading is not believed. */
static const double PASS_SCORE = 0;
/* Pages of prose score -5 or less, and most mazes whose ends are not found 0 or more. */
static const double NO_MAZE_SCORE = -3;
/* The same where the picture has to supply its ends too. A soft one has more ways to mislead. */
static const double CRISP_PASS_SCORE = 1.2, SOFT_PASS_SCORE = 1.85;
/* A reading with this score ends the search. */
static const double SURE_SCORE = 3.15;
/* So does one with this score and thin walls, once so many others have found the same ends. */
static const double AGREED_SCORE = 2.5;
enum { AGREEMENTS = 1 };
/* Once candidates of so many pixels have led to no maze, an area gets only its likeliest few. That
 * takes about a second, and is twice what any of 230 real pictures needed. */
enum { MOST_PIXELS_IN_VAIN = 100000000, LIKELIEST_CANDIDATES = 2 };
/* A channel whose walls are this far behind the best reading, twice, is given up. */
static const double HOPELESS_LEAD = 2.5;
/* Walls with no ends that reach this score are a maze all the same. */
static const double SURE_WALLS_SCORE = 1.5;
/* "No route" is said only from this score up. */
static const double NO_ROUTE_SCORE = 2.52, CRISP_NO_ROUTE_SCORE = 2.2;
/* One of several mazes on a page is believed from this score up. */
static const double ANOTHER_MAZE_SCORE = 2.2;
/* And only in a picture that is at least this sharp, by floor_unevenness(). */
static const double NO_ROUTE_UNEVENNESS = 0.15;
/* And only if each end has this share of the floor, or in a crisp picture a room. */
static const double LARGE_REGION_SHARE = 0.01, LARGE_REGION_ROOMS = 2;
/* What a later reading must gain, since the likelier ones are tried first. */
static const double SCORE_MARGIN = 0.25;
/* The same where a reading with the same tone for wall has a route already. A later one has less
 * ink as a rule, and so may have leaks. */
static const double LEAK_MARGIN = 0.95;

/* Times the square of the share of the floor that the ends cannot reach. */
static const double UNREACHED_WEIGHT = 6;
/* For each share of the picture's contrast that lies in the floor: walls that were missed. */
static const double FLOOR_CONTRAST_WEIGHT = 10, FLOOR_CONTRAST_FREE = 0.1;
/* For floor_unevenness(), beyond what soft edges, noise and a drawn solution cause. */
static const double UNEVEN_WEIGHT = 14, UNEVEN_FREE = 0.2;
/* For each factor of e by which a picture with soft edges is smaller than any but an icon. */
static const double ICON_WEIGHT = 4, SMALLEST_SOFT_SIDE = 90;
/* Of the page. A doubtful reading of a smaller area may be only a piece of the maze. */
static const double USUAL_AREA_SHARE = 0.1;
/* Walls that are simpler than this, and take less of the page, are handwriting or a symbol. */
static const double DOODLE_COMPLEXITY = 1.7, DOODLE_SHARE = 0.04;
/* Walls that take less of their area than this are only a few of those in a field. */
static const double FIELD_SHARE = 0.25;
/* For each factor of e by which the walls are simpler than a convincing maze's. The measure is how
 * many passages a line across the maze meets; that is 1 for an empty room and 1.7 for 3x3 rooms. */
static const double SIMPLE_WEIGHT = 1.2, CONVINCING_COMPLEXITY = 2.2;
/* Keeps that penalty finite for an empty room. */
static const double LEAST_BRANCHING = 0.01;
/* One wall that blocks a maze leaves at least this share of its floor in the largest region. */
static const double LEAST_BLOCKED_SHARE = 0.5;
/* With fewer squares of floor, a picture that has no ends of its own is a map. */
static const double CONVINCING_ROOMS = 12;
/* With so many within a closed outer wall, it is a maze even if most of them are cut off. */
static const double ENCLOSED_ROOMS = 50;
/* For walls that run on beyond the area that was read, and so may be a piece of a larger maze. */
static const double CUT_OUT_PENALTY = 1.0;
/* A threshold within the darker tones may find only the cores of the walls. */
static const double ON_BOARD_PENALTY = 0.5;
/* Fewer squares of floor are no maze at all. */
static const double MIN_ROOMS = 2.5;
/* Without an outer wall, any blots pass for a maze; but a grid of tiles needs none. */
static const double OPEN_SIDED_PENALTY = 1.5, OPEN_TILES_PENALTY = 0.3;
/* Erasing thin strokes opens a maze whose walls differ in width. */
static const double THIN_STROKES_PENALTY = 0.8;
/* For a share of the ink that has another colour than the walls, as a drawn solution has. */
static const double MIXED_INK_PENALTY = 1.0, MIXED_INK_SHARE = 0.08;
/* Leaving out a ring that is close to the maze, or that has branches, may lose the outer wall. */
static const double DOUBTFUL_FRAME_PENALTY = 0.5;

/* Signs that wall and floor are swapped. */
static const double LIGHT_WALLS_PENALTY = 0.3, OPEN_LIGHT_WALLS_PENALTY = 1.3;
static const double THICK_WALLS_WEIGHT = 1.5, THICK_WALLS_MAX = 1.2;
/* Light lines on a dark page may be passages. Dark lines on a light page hardly ever are. */
static const double THICK_LIGHT_WALLS_MAX = 3;
static const double FLOOR_RING_PENALTY = 2.2;
/* A field of tiles may well have floor all round, if it has less than this share of walls. */
static const double FIELD_RING_PENALTY = 0.7, FIELD_WALL_SHARE = 0.35;
/* For marks that stand where the walls of a maze of blocks would meet. */
static const double MARKS_ON_POSTS_PENALTY = 2.2;
/* For a margin of just one passage between thick walls and a page of their tone. */
static const double NARROW_MARGIN_PENALTY = 1.3;

/* For two given points that are moved to one door. It puts even flawless walls below
 * NO_MAZE_SCORE. */
static const double ONE_DOOR_PENALTY = 8;

/* Walls with no ends must outweigh a poor route through a wrong reading. */
static const double NO_ENDS_PENALTY = 2.2;
static const double NO_ROUTE_PENALTY = 1.0;
/* For a coloured mark with no second one, and for a centre; for each end that a wrong reading would
 * offer too; and for each door or mark that is left over. */
static const double LONE_END_PENALTY = 0.25, WEAK_END_PENALTY = 0.5, UNUSED_ENDS_PENALTY = 0.4;
/* More than these that are left over are clip art round the maze, and cost no more. */
enum { MAX_UNUSED_ENDS = 3 };
/* For a mark that is buried in ink, or is set into the outer wall away from a door. */
static const double STRAY_MARK_PENALTY = 0.6;
/* For coloured marks in a picture that is full of other patches of colour. */
static const double CROWDED_MARKS_PENALTY = 1.5;
/* For each given point that is on ink. */
static const double POINT_ON_INK_PENALTY = 0.8;

/* How far the route's colour may move towards the walls', as a share of the contrast. Faint grid
 * lines and noise are free; a wall that the threshold missed loses the reading. */
static const double CROSSING_WEIGHT = 12, CROSSING_FREE = 0.3;
/* For each factor of e by which the route is shorter than the side of the maze. Three quarters
 * of the side is free, since marks stand some way in from the outer wall. */
static const double SHORT_ROUTE_WEIGHT = 2.5, SHORT_ROUTE_FREE = 0.3;
/* For a route that goes round the maze, in a margin or within the outer wall. Some true routes do
 * keep to the outermost passages, so this alone does not lose a reading. */
static const double OUTERMOST_PENALTY = 1.75, OUTERMOST_FREE = 0.88;
/* A maze that is smaller and simpler than this has nearly every room at its outer wall. */
static const double OUTERMOST_ROOMS = 70, OUTERMOST_COMPLEXITY = 3.2;
/* For a route that needs a gap much narrower than a passage. */
static const double CRACK_PENALTY = 0.9;

#endif
