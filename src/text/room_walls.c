/* One pass counts each pair of neighbouring values, and each value on each edge. Every meaning is
 * then scored from those counts, so trying all 48 costs nothing more. */
#include "text/room_walls.h"

#include <string.h>

#include "base/memory.h"
#include "text/room_art.h"

enum {
    SIDES = 4,
    VALUES = 1 << SIDES,
    CONFLICT_SHARE = 8,   /* Typing errors spoil fewer shared walls than one in so many. */
    EVIDENT_SHARE = 50,   /* The same, where nothing else says that the numbers are walls. */
    MAX_DOORS = 2,        /* Of a small maze. A large one may have more: */
    DOOR_SHARE = 8,       /* one side in so many of its border. */
    MIN_EVIDENT_KINDS = 3 /* Of room. A table of two values is a grid of cells. */
};

struct room_counts {
    int64_t across[VALUES][VALUES], down[VALUES][VALUES]; /* A room, and the next that way. */
    int64_t on_edge[SIDES][VALUES];
    int64_t shared_sides, border_sides;
};

struct room_meaning {
    int bits[SIDES]; /* By direction, with north towards row 0. */
    bool set_is_open;
    int64_t conflicts, doors, passages;
};

bool room_walls_create(struct room_walls *rooms, int64_t columns, int64_t rows, uint64_t max_cells,
                       struct error *error)
{
    *rooms = (struct room_walls){0};
    if (columns < 1 || rows < 1)
        return fail(error, "the maze has no rooms");
    if (!check_map_size((uint64_t)columns, (uint64_t)rows, max_cells, error) ||
        !check_map_size(2 * (uint64_t)columns + 1, 2 * (uint64_t)rows + 1, max_cells, error))
        return false;
    rooms->columns = (int)columns;
    rooms->rows = (int)rows;
    rooms->flags = allocate((size_t)columns, (size_t)rows, error);
    return rooms->flags != NULL;
}

static int flags_at(const struct room_walls *rooms, int x, int y)
{
    return *room_at(rooms, x, y) & ROOM_ALL_SIDES;
}

static void count_rooms(const struct room_walls *rooms, struct room_counts *counts)
{
    int64_t columns = rooms->columns, rows = rooms->rows;
    *counts = (struct room_counts){.shared_sides = 2 * columns * rows - columns - rows,
                                   .border_sides = 2 * (columns + rows)};
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            int flags = flags_at(rooms, x, y);
            counts->on_edge[NORTH][flags] += y == 0;
            counts->on_edge[WEST][flags] += x == 0;
            if (x + 1 < columns)
                counts->across[flags][flags_at(rooms, x + 1, y)]++;
            else
                counts->on_edge[EAST][flags]++;
            if (y + 1 < rows)
                counts->down[flags][flags_at(rooms, x, y + 1)]++;
            else
                counts->on_edge[SOUTH][flags]++;
        }
    }
}

static bool is_open(const struct room_meaning *meaning, int flags, int side)
{
    return (flags >> meaning->bits[side] & 1) == meaning->set_is_open;
}

static void score_pairs(struct room_meaning *meaning, int64_t count, bool leaves, bool enters)
{
    if (leaves != enters)
        meaning->conflicts += count;
    else if (leaves)
        meaning->passages += count;
}

static void score(struct room_meaning *meaning, const struct room_counts *counts)
{
    for (int room = 0; room < VALUES; room++) {
        for (int side = 0; side < SIDES; side++)
            if (is_open(meaning, room, side))
                meaning->doors += counts->on_edge[side][room];
        for (int next = 0; next < VALUES; next++) {
            score_pairs(meaning, counts->across[room][next], is_open(meaning, room, EAST),
                        is_open(meaning, next, WEST));
            score_pairs(meaning, counts->down[room][next], is_open(meaning, room, SOUTH),
                        is_open(meaning, next, NORTH));
        }
    }
}

static bool is_allowed(const struct room_walls *rooms, const struct room_meaning *meaning)
{
    const int *bits = meaning->bits;
    int used = 1 << bits[NORTH] | 1 << bits[WEST] | 1 << bits[SOUTH] | 1 << bits[EAST];
    if (used != ROOM_ALL_SIDES)
        return false;
    if (rooms->sense == (meaning->set_is_open ? SET_IS_WALL : SET_IS_OPEN))
        return false;
    /* That leaves north and south, which change places if y runs up. */
    return !rooms->sides_are_named || (bits[WEST] == WEST && bits[EAST] == EAST);
}

static struct room_meaning best_meaning(const struct room_walls *rooms,
                                        const struct room_counts *counts)
{
    struct room_meaning best = {.conflicts = INT64_MAX};
    /* Two bits for each side, north highest so that y down wins a tie, and one for the sense. */
    for (int code = 0; code < 1 << (2 * SIDES + 1); code++) {
        struct room_meaning meaning = {.set_is_open = code >> 2 * SIDES};
        for (int side = 0; side < SIDES; side++)
            meaning.bits[side] = code >> 2 * (SIDES - 1 - side) & 3;
        if (!is_allowed(rooms, &meaning))
            continue;
        score(&meaning, counts);
        if (meaning.conflicts + meaning.doors < best.conflicts + best.doors)
            best = meaning;
    }
    return best;
}

static int count_kinds(const struct room_walls *rooms)
{
    unsigned seen = 0;
    int kinds = 0;
    for (int y = 0; y < rooms->rows; y++)
        for (int x = 0; x < rooms->columns; x++)
            seen |= 1U << flags_at(rooms, x, y);
    for (; seen; seen &= seen - 1)
        kinds++;
    return kinds;
}

bool room_walls_may_agree(const struct room_walls *rooms)
{
    struct room_counts counts;
    if (count_kinds(rooms) < MIN_EVIDENT_KINDS)
        return false;
    count_rooms(rooms, &counts);
    memset(counts.on_edge, 0, sizeof counts.on_edge);
    return best_meaning(rooms, &counts).conflicts * CONFLICT_SHARE <= counts.shared_sides;
}

bool room_walls_are_evident(const struct room_walls *rooms)
{
    struct room_counts counts;
    if (rooms->columns < 2 || rooms->rows < 2 || count_kinds(rooms) < MIN_EVIDENT_KINDS)
        return false;
    count_rooms(rooms, &counts);
    struct room_meaning meaning = best_meaning(rooms, &counts);
    if (meaning.conflicts * EVIDENT_SHARE > counts.shared_sides)
        return false;
    /* A maze has about one passage for each room. A grid that is nearly all 0 agrees too. */
    if (2 * meaning.passages < (int64_t)rooms->columns * rooms->rows)
        return false;
    /* Four rooms agree by chance too often to allow for doors as well. */
    bool allows_doors = counts.shared_sides > SIDES;
    if (allows_doors && meaning.doors <= MAX_DOORS)
        return true;
    return meaning.doors * DOOR_SHARE < counts.border_sides;
}

static void note_meaning(const struct room_walls *rooms, const struct room_meaning *meaning,
                         struct notes *notes)
{
    const int *bits = meaning->bits;
    const char *sense = meaning->set_is_open ? "an open side" : "a wall";
    if (rooms->sides_are_named)
        notes_add(notes, NOTE_VERBOSE, "",
                  "read the sides of each room, and took a set flag for %s", sense);
    else
        notes_add(notes, NOTE_VERBOSE, "",
                  "read the sides of each room as north %d, east %d, south %d and west %d, and "
                  "took a set bit for %s",
                  1 << bits[NORTH], 1 << bits[EAST], 1 << bits[SOUTH], 1 << bits[WEST], sense);
    if (meaning->conflicts > 0)
        notes_add(notes, NOTE_WARNING, "",
                  "neighbouring rooms disagree about %lld of their sides; took those for walls",
                  (long long)meaning->conflicts);
}

/* Turns the rooms over if the file's first row is the southern one. */
static void put_north_up(struct room_walls *rooms)
{
    size_t columns = (size_t)rooms->columns;
    for (size_t top = 0, bottom = (size_t)rooms->rows - 1; top < bottom; top++, bottom--) {
        for (size_t x = 0; x < columns; x++) {
            uint8_t flags = rooms->flags[top * columns + x];
            rooms->flags[top * columns + x] = rooms->flags[bottom * columns + x];
            rooms->flags[bottom * columns + x] = flags;
        }
    }
    for (enum end_role role = START; role <= GOAL; role++)
        for (int i = 0; i < rooms->ends.counts[role]; i++)
            rooms->ends.points[role][i].y = rooms->rows - 1 - rooms->ends.points[role][i].y;
}

/* Fills `walls` with named sides, set for a wall, and north at the top. */
static void apply_meaning(const struct room_walls *rooms, struct room_meaning meaning,
                          struct room_walls *walls)
{
    bool y_runs_up = rooms->sides_are_named && meaning.bits[NORTH] == SOUTH;
    uint8_t sides[VALUES] = {0};
    if (y_runs_up) {
        meaning.bits[NORTH] = NORTH;
        meaning.bits[SOUTH] = SOUTH;
    }
    for (int flags = 0; flags < VALUES; flags++)
        for (int side = 0; side < SIDES; side++)
            sides[flags] |= (uint8_t)(!is_open(&meaning, flags, side) << side);
    for (size_t i = 0; i < (size_t)rooms->columns * (size_t)rooms->rows; i++)
        walls->flags[i] = sides[rooms->flags[i] & ROOM_ALL_SIDES];
    walls->ends = rooms->ends;
    if (y_runs_up)
        put_north_up(walls);
}

static bool check_ends(const struct room_walls *rooms, struct error *error)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        for (int i = 0; i < rooms->ends.counts[role]; i++) {
            struct point at = rooms->ends.points[role][i];
            if (!rectangle_holds((struct rectangle){0, 0, rooms->columns, rooms->rows}, at))
                return fail(error, "the file puts the %s at %d,%d, outside its %dx%d rooms",
                            END_NAMES[role], at.x, at.y, rooms->columns, rooms->rows);
        }
    }
    return true;
}

bool room_walls_read(const struct room_walls *rooms, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error)
{
    struct room_counts counts;
    struct room_walls walls;
    count_rooms(rooms, &counts);
    struct room_meaning meaning = best_meaning(rooms, &counts);
    if (meaning.conflicts > 1 && meaning.conflicts * CONFLICT_SHARE > counts.shared_sides)
        return fail(error,
                    "neighbouring rooms disagree about %lld of the %lld sides that they share",
                    (long long)meaning.conflicts, (long long)counts.shared_sides);
    if (!check_ends(rooms, error) ||
        !room_walls_create(&walls, rooms->columns, rooms->rows, hints->max_cells, error))
        return false;
    note_meaning(rooms, &meaning, notes);
    apply_meaning(rooms, meaning, &walls);
    bool ok = room_art_read(&walls, hints, maze, notes, error);
    free(walls.flags);
    return ok;
}
