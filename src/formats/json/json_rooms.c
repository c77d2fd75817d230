#include "formats/json/json_rooms.h"

#include <string.h>

#include "base/memory.h"
#include "text/legend/vocabulary.h"

enum { SIDES = 4 };

#define SIDE_WORDS "north n top t up u west w left l south s bottom b down d east e right r"
#define SIDE_OPEN_NAMES                                                                            \
    "open openings moves exits doors passages links connections directions paths"

static const char AXIS_LETTERS[] = "yxYX"; /* A capital is a step up that axis. */

struct json_room {
    unsigned flags;
    unsigned stated; /* The sides that have a flag of their own, set or not. */
    bool is_named;
    enum flag_sense sense;
};

static unsigned side_named(const char *word)
{
    int side = word ? name_side(word) : -1;
    return side < 0 ? 0 : 1U << side;
}

/* A side's name, or a letter for each side. */
static bool add_sides(const char *text, struct json_room *room)
{
    unsigned whole_word = side_named(text);
    room->is_named = true;
    room->flags |= whole_word;
    for (; text && *text && !whole_word; text++) {
        const char *axis = strchr(AXIS_LETTERS, *text);
        unsigned side = axis ? 1U << (axis - AXIS_LETTERS) : side_named((char[]){*text, 0});
        if (!side && !strchr(", |", *text))
            return false;
        room->flags |= side;
    }
    return text != NULL;
}

static bool read_list(const struct tree *list, struct json_room *room)
{
    size_t count = tree_count(list);
    bool is_of_flags = count == SIDES && !tree_string(tree_item(list, 0));
    room->is_named = !is_of_flags;
    for (size_t i = 0; i < count; i++) {
        const struct tree *item = tree_item(list, i);
        double number =
            tree_kind(item) == TREE_BOOLEAN ? tree_is_true(item) : tree_number(item, -1);
        if (is_of_flags ? number != 0 && number != 1 : !add_sides(tree_string(item), room))
            return false;
        room->flags |= (unsigned)(is_of_flags && number == 1) << i;
    }
    return true;
}

/* Members like "north", "topWall" or "wall_left". */
static bool read_flags(const struct tree *object, struct json_room *room)
{
    for (struct tree_member member = {0}; tree_next_member(object, &member);) {
        unsigned side = side_named(member.key);
        /* A letter may also be short for row, which is no flag. */
        if (!side || (json_is_name(member.key, "r") && json_member(object, "c")))
            continue;
        if (json_is_compound(member.key, "wall walls haswall border", SIDE_WORDS) ||
            json_is_compound(member.key, SIDE_WORDS, "wall border"))
            room->sense = SET_IS_WALL;
        room->stated |= side;
        room->flags |= json_is_set(member.value) ? side : 0;
    }
    room->is_named = true;
    return count_bits(room->stated) >= 2;
}

static bool read_sides(const struct tree *value, struct json_room *room)
{
    int bits;
    if (tree_string(value))
        return add_sides(tree_string(value), room);
    if (tree_kind(value) == TREE_LIST)
        return read_list(value, room);
    if (tree_kind(value) == TREE_OBJECT) {
        read_flags(value, room); /* Sides that are not set may be left out. */
        return true;
    }
    if (!json_whole(value, &bits) || bits < 0 || bits > ROOM_ALL_SIDES)
        return false;
    room->flags = (unsigned)bits;
    return true;
}

static bool read_room(const struct tree *cell, struct json_room *room)
{
    static const struct {
        const char *names;
        enum flag_sense sense;
    } KEYS[] = {{"walls borders", SET_IS_WALL},
                {SIDE_OPEN_NAMES, SET_IS_OPEN},
                {"sides edges", SENSE_UNKNOWN}};
    *room = (struct json_room){0};
    if (tree_kind(cell) != TREE_OBJECT)
        return read_sides(cell, room);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        *room = (struct json_room){.sense = KEYS[i].sense};
        if (read_sides(json_member(cell, KEYS[i].names), room))
            return true;
    }
    *room = (struct json_room){0};
    return read_flags(cell, room);
}

bool json_is_room(const struct tree *cell)
{
    struct json_room room;
    return tree_kind(cell) == TREE_OBJECT && read_room(cell, &room);
}

/* Where each room has only two of its sides, the neighbours have the other two. */
static void add_unstated_side(struct room_walls *rooms, int side)
{
    int opposite = side ^ 2;
    for (struct point at = {0, 0}; at.y < rooms->rows; at.y++) {
        for (at.x = 0; at.x < rooms->columns; at.x++) {
            struct point next = point_moved(at, side, 1);
            bool is_set = rooms_contain(rooms, next)
                              ? *room_at(rooms, next.x, next.y) >> opposite & 1
                              : rooms->sense == SET_IS_WALL;
            *room_at(rooms, at.x, at.y) |= (uint8_t)(is_set << side);
        }
    }
}

static bool add_unstated_sides(struct room_walls *rooms, unsigned stated, struct error *error)
{
    if (stated != (ROOM_EAST | ROOM_SOUTH) && stated != (ROOM_WEST | ROOM_NORTH))
        return true;
    /* Neighbours cannot disagree now, so only the stated part of the border shows the meaning. */
    int side = stated & ROOM_EAST ? EAST : WEST, set = 0;
    for (struct point at = {side == EAST ? rooms->columns - 1 : 0, 0}; at.y < rooms->rows; at.y++)
        set += *room_at(rooms, at.x, at.y) >> side & 1;
    if (rooms->sense == SENSE_UNKNOWN && 2 * set < rooms->rows)
        return fail(error, "cannot tell whether a side that is true is a wall or a passage; put "
                           "the sides under a key \"walls\" or \"open\"");
    if (rooms->sense == SENSE_UNKNOWN)
        rooms->sense = SET_IS_WALL;
    for (side = 0; side < SIDES; side++)
        if (!(stated >> side & 1))
            add_unstated_side(rooms, side);
    return true;
}

/* Some programs store rooms by columns, or call the row x. Only the sides show that. */
static bool transpose_if_better(struct room_walls *rooms, struct error *error)
{
    struct room_walls other = {.sides_are_named = true, .sense = rooms->sense};
    if (!rooms->sides_are_named || room_walls_may_agree(rooms))
        return true;
    if (!room_walls_create(&other, rooms->rows, rooms->columns, UINT64_MAX, error))
        return false;
    for (int y = 0; y < rooms->rows; y++)
        for (int x = 0; x < rooms->columns; x++)
            *room_at(&other, y, x) = *room_at(rooms, x, y);
    if (room_walls_may_agree(&other)) {
        uint8_t *old = rooms->flags;
        *rooms = other;
        rooms->is_transposed = true;
        other.flags = old;
    }
    free(other.flags);
    return true;
}

bool json_rooms_of_cells(const struct json_cells *cells, uint64_t max_cells,
                         struct room_walls *rooms, struct error *error)
{
    struct json_room room;
    size_t count = json_cells_count(cells), read = 0;
    bool is_certain = json_is_room(cells->items[0]);
    unsigned stated = 0;

    if (!read_room(cells->items[0], &room))
        return true;
    /* The limit on rooms is lower, and must not refuse what turns out to be a grid of cells. */
    if (!room_walls_create(rooms, cells->size.x, cells->size.y, is_certain ? max_cells : UINT64_MAX,
                           error))
        return false;
    rooms->sides_are_named = room.is_named;
    rooms->sense = room.sense;
    for (; read < count && read_room(cells->items[read], &room); read++) {
        rooms->flags[read] = (uint8_t)room.flags;
        stated |= room.stated;
    }
    if (is_certain && read < count)
        return fail(error, "cannot read the sides of the room at %zu,%zu",
                    read % (size_t)cells->size.x, read / (size_t)cells->size.x);
    if (is_certain)
        return add_unstated_sides(rooms, stated, error) && transpose_if_better(rooms, error);
    if (read < count || !room_walls_are_evident(rooms)) {
        free(rooms->flags);
        rooms->flags = NULL;
    }
    return true;
}

/* The walls that cross one axis. `lines` of them stand along it, for each of `length` rooms. */
struct wall_matrix {
    const struct tree *rows;
    bool is_vertical;
    int64_t lines, length;
};

static const struct tree *find_matrix(const struct tree *object, bool is_vertical)
{
    const char *names =
        is_vertical ? "vertical vert v right east" : "horizontal horiz h bottom south down";
    const struct tree *matrix = json_compound_member(object, names, "walls wall");
    if (!matrix)
        matrix = json_compound_member(object, "walls wall", names);
    if (!matrix)
        matrix = json_member(object, is_vertical ? "vertical" : "horizontal");
    return tree_count(tree_item(matrix, 0)) > 0 ? matrix : NULL;
}

bool json_has_wall_matrices(const struct tree *object)
{
    return find_matrix(object, true) && find_matrix(object, false);
}

bool json_is_wall_matrix(const struct tree *object, const struct tree *value)
{
    return value == find_matrix(object, true) || value == find_matrix(object, false);
}

static struct wall_matrix matrix_of(const struct tree *rows, bool is_vertical)
{
    int64_t height = (int64_t)tree_count(rows), width = (int64_t)tree_count(tree_item(rows, 0));
    return (struct wall_matrix){rows, is_vertical, is_vertical ? width : height,
                                is_vertical ? height : width};
}

static const struct tree *matrix_item(struct wall_matrix matrix, int64_t line, int64_t along)
{
    const struct tree *row = tree_item(matrix.rows, (size_t)(matrix.is_vertical ? along : line));
    return tree_item(row, (size_t)(matrix.is_vertical ? line : along));
}

static bool is_matrix_of_flags(struct wall_matrix matrix)
{
    for (int64_t line = 0; line < matrix.lines; line++) {
        for (int64_t along = 0; along < matrix.length; along++) {
            const struct tree *item = matrix_item(matrix, line, along);
            if (tree_kind(item) != TREE_BOOLEAN && tree_number(item, -1) != json_is_set(item))
                return false;
        }
    }
    return true;
}

/* Whether a line is all wall, but for a door. */
static bool is_border(struct wall_matrix matrix, int64_t line)
{
    int64_t gaps = 0;
    for (int64_t along = 0; along < matrix.length; along++)
        gaps += !json_is_set(matrix_item(matrix, line, along));
    return gaps <= 1 && gaps < matrix.length - 1;
}

static bool have_all_borders(const struct tree *vertical, const struct tree *horizontal)
{
    struct wall_matrix sides = matrix_of(vertical, true), ends = matrix_of(horizontal, false);
    return is_border(sides, 0) && is_border(sides, sides.lines - 1) && is_border(ends, 0) &&
           is_border(ends, ends.lines - 1);
}

/* A matrix may hold both borders, one or none. A border that it lacks is shut. */
static void add_matrix(struct room_walls *rooms, struct wall_matrix matrix)
{
    int across = matrix.is_vertical ? rooms->columns : rooms->rows;
    int before = matrix.is_vertical ? WEST : NORTH;
    bool has_first = matrix.lines > across || (matrix.lines == across && is_border(matrix, 0) &&
                                               !is_border(matrix, across - 1));
    for (int along = 0; along < matrix.length; along++) {
        for (int room = 0; room < across; room++) {
            struct point at =
                matrix.is_vertical ? (struct point){room, along} : (struct point){along, room};
            for (int after = 0; after < 2; after++) {
                int line = room + after - !has_first;
                if (line < 0 || line >= matrix.lines ||
                    json_is_set(matrix_item(matrix, line, along)))
                    *room_at(rooms, at.x, at.y) |= (uint8_t)(1 << (before + 2 * after));
            }
        }
    }
}

bool json_rooms_of_matrices(const struct tree *object, uint64_t max_cells, struct room_walls *rooms,
                            struct error *error)
{
    const struct tree *first = find_matrix(object, true), *second = find_matrix(object, false);
    /* Some programs name a wall after the move that it blocks, or store columns for rows. */
    bool is_swapped = have_all_borders(second, first) && !have_all_borders(first, second);
    struct wall_matrix vertical = matrix_of(is_swapped ? second : first, true);
    struct wall_matrix horizontal = matrix_of(is_swapped ? first : second, false);

    if (llabs(vertical.lines - horizontal.length) > 1 ||
        llabs(horizontal.lines - vertical.length) > 1 || !is_matrix_of_flags(vertical) ||
        !is_matrix_of_flags(horizontal))
        return fail(
            error,
            "the vertical and the horizontal walls are not matrices of 0 and 1 for the same rooms");
    if (!room_walls_create(rooms, horizontal.length, vertical.length, max_cells, error))
        return false;
    rooms->sides_are_named = true;
    rooms->sense = SET_IS_WALL;
    add_matrix(rooms, vertical);
    add_matrix(rooms, horizontal);
    return true;
}
