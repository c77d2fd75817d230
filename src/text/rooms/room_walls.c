/* One pass counts each pair of neighbouring values, and each value on each edge. Every meaning is
 * then scored from those counts, so trying all 48 costs nothing more. */
#include "text/rooms/room_walls.h"

#include <string.h>

#include "base/memory.h"
#include "text/legend/table_maze.h"
#include "text/split/dialects.h"

enum {
    SIDES = 4,
    ROOM_WIDTH = 4, /* Columns from post to post, so that a room looks square. */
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

void room_walls_destroy(struct room_walls *rooms)
{
    free(rooms->flags);
    stated_destroy(&rooms->stated);
    *rooms = (struct room_walls){0};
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
    struct points *ends = rooms->stated.points.lists;
    size_t columns = (size_t)rooms->columns;
    for (size_t top = 0, bottom = (size_t)rooms->rows - 1; top < bottom; top++, bottom--) {
        for (size_t x = 0; x < columns; x++) {
            uint8_t flags = rooms->flags[top * columns + x];
            rooms->flags[top * columns + x] = rooms->flags[bottom * columns + x];
            rooms->flags[bottom * columns + x] = flags;
        }
    }
    for (enum end_role role = START; role <= GOAL; role++)
        for (size_t i = 0; i < ends[role].count; i++)
            ends[role].items[i].y = rooms->rows - 1 - ends[role].items[i].y;
}

/* Leaves the rooms with named sides, set for a wall, and north at the top. */
static void apply_meaning(struct room_walls *rooms, struct room_meaning meaning)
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
        rooms->flags[i] = sides[rooms->flags[i] & ROOM_ALL_SIDES];
    if (y_runs_up)
        put_north_up(rooms);
}

static bool has_wall(const struct room_walls *walls, int x, int y, int side)
{
    return rooms_contain(walls, (struct point){x, y}) && *room_at(walls, x, y) & side;
}

/* The character of a cell of the grid. */
static uint8_t drawn_symbol(const struct room_walls *walls, struct point cell)
{
    int x = cell.x / 2, y = cell.y / 2;
    if (cell.x % 2 == cell.y % 2)
        return cell.x % 2 ? ' ' : '+';
    if (cell.x % 2)
        return has_wall(walls, x, y, ROOM_NORTH) || has_wall(walls, x, y - 1, ROOM_SOUTH) ? '-'
                                                                                          : ' ';
    return has_wall(walls, x, y, ROOM_WEST) || has_wall(walls, x - 1, y, ROOM_EAST) ? '|' : ' ';
}

static uint8_t *character_of(const struct source_text *text, struct point cell)
{
    size_t width = (size_t)text->lines->count;
    return text->storage + (size_t)cell.y * width + (size_t)cell.x * ROOM_WIDTH / 2;
}

static void draw(const struct room_walls *walls, struct source_text *text, struct cell_table *table)
{
    for (struct point cell = {0, 0}; cell.y < table->height; cell.y++) {
        for (cell.x = 0; cell.x < table->width; cell.x++) {
            uint8_t symbol = drawn_symbol(walls, cell), *at = character_of(text, cell);
            *table_cell(table, cell.x, cell.y) = symbol == ' ' ? ' ' : SYMBOL_VOID;
            *at = symbol;
            if (symbol == '-')
                at[-1] = at[1] = symbol;
        }
    }
    table->step = 2;
    text->pitch = (struct point){ROOM_WIDTH, 2};
    text->cell_width = 1;
    text->roles['+'] = text->roles['-'] = text->roles['|'] = ROLE_WALL;
}

static void draw_ends(const struct maze *maze, const struct ends *ends, uint8_t mark)
{
    for (size_t i = 0; i < ends->count; i++)
        if (maze_contains(maze, ends->items[i].at))
            *character_of(maze->text, maze_node_at(maze, ends->items[i].at)) = mark;
}

/* Draws the rooms as line art, so that the maze can show its route, and reads that. */
static bool read_as_art(struct room_walls *rooms, const struct hints *hints, struct maze *maze,
                        struct notes *notes, struct error *error)
{
    struct cell_source source = {.stated = rooms->stated};
    struct point size = {2 * rooms->columns + 1, 2 * rooms->rows + 1};
    bool ok = cell_source_create(&source, size, hints->max_cells, error);
    ok = ok && symbol_grid_add_lines(
                   &source.symbols, (struct point){ROOM_WIDTH * rooms->columns + 1, size.y}, error);
    if (ok)
        draw(rooms, source.text, &source.table);
    line_art_state_walls(&source.stated);
    ok = ok && cell_source_read(&source, NULL, hints, maze, notes, error);
    cell_source_clear(&source);
    if (!ok)
        return false;
    maze->text->roles['S'] = ROLE_START;
    maze->text->roles['E'] = ROLE_GOAL;
    draw_ends(maze, &maze->goals, 'E');
    draw_ends(maze, &maze->starts, 'S');
    return true;
}

bool room_walls_read(struct room_walls *rooms, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error)
{
    struct room_counts counts;
    count_rooms(rooms, &counts);
    struct room_meaning meaning = best_meaning(rooms, &counts);
    if (meaning.conflicts > 1 && meaning.conflicts * CONFLICT_SHARE > counts.shared_sides)
        return fail(error,
                    "neighbouring rooms disagree about %lld of the %lld sides that they share",
                    (long long)meaning.conflicts, (long long)counts.shared_sides);
    note_meaning(rooms, &meaning, notes);
    stated_settle(&rooms->stated, (struct point_evidence){.size = {rooms->columns, rooms->rows}});
    apply_meaning(rooms, meaning);
    return read_as_art(rooms, hints, maze, notes, error);
}
