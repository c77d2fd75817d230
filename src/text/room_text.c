#include "text/room_text.h"

#include <ctype.h>

#include "base/memory.h"
#include "text/end_lines.h"
#include "text/glyphs.h"
#include "text/line_shape.h"
#include "text/number_line.h"

enum {
    MAX_TITLE_LINES = 16, /* Above the rooms. */
    SAMPLE_ROWS = 4,      /* With the columns, a corner that shows if the rest is worth reading. */
    SAMPLE_COLUMNS = 32,
    SIDES = 4,
    LISTED_NUMBERS = 2 + SIDES, /* Of a room that has a line of its own. */
};

struct room_parser {
    struct block all; /* Without blank lines. */
    struct room_walls *rooms;
    struct error *error;

    /* The rows being tried begin at `first`, and have `width` numbers each. */
    const struct line *first;
    enum notation notation;
    int width;
    int *row; /* The numbers of the row that was read last. */
};

static bool read_row(const struct room_parser *parser, const struct line *line)
{
    return line < parser->all.end &&
           number_line_read(line, parser->notation, parser->row, parser->width) == parser->width;
}

static bool row_is_within(const struct room_parser *parser, int first, int most)
{
    for (int x = first; x < parser->width; x++)
        if (parser->row[x] > most)
            return false;
    return true;
}

static bool create_rooms(const struct room_parser *parser, int64_t columns, int64_t rows)
{
    /* The limit is checked when the maze is made, since this may prove to be another format. */
    return room_walls_create(parser->rooms, columns, rows, UINT64_MAX, parser->error);
}

static void keep_rooms_if(const struct room_parser *parser, bool are_rooms)
{
    if (are_rooms)
        return;
    free(parser->rooms->flags);
    *parser->rooms = (struct room_walls){0};
}

static bool corner_agrees(const struct room_parser *parser)
{
    uint8_t flags[SAMPLE_ROWS * SAMPLE_COLUMNS];
    struct room_walls corner = {.columns = min_int(parser->width, SAMPLE_COLUMNS), .flags = flags};
    for (; corner.rows < SAMPLE_ROWS && read_row(parser, parser->first + corner.rows);
         corner.rows++)
        for (int x = 0; x < corner.columns; x++)
            *room_at(&corner, x, corner.rows) = (uint8_t)parser->row[x];
    return room_walls_may_agree(&corner);
}

/* A number for each room, with a bit for each side. */
static bool try_bits(const struct room_parser *parser)
{
    struct room_walls *rooms = parser->rooms;
    struct block block = {parser->first, parser->first};
    if (!corner_agrees(parser))
        return true;
    for (; read_row(parser, block.end); block.end++) {
        if (!row_is_within(parser, 0, ROOM_ALL_SIDES))
            return true;
    }
    if (!create_rooms(parser, parser->width, block.end - block.first))
        return false;
    for (int y = 0; y < rooms->rows && read_row(parser, block.first + y); y++)
        for (int x = 0; x < rooms->columns; x++)
            *room_at(rooms, x, y) = (uint8_t)parser->row[x];
    rooms->ends =
        end_lines_read(parser->all, block, (struct point){rooms->columns, rooms->rows}, NULL);
    keep_rooms_if(parser, room_walls_are_evident(rooms));
    return true;
}

/* Sets `side` in each room where the matrix has 1, and `opposite` in the room beyond it. The last
 * wall of a row or column stands for the first too. Fails if that is not there. */
static bool add_matrix(const struct room_parser *parser, const struct line *first, int side,
                       int opposite)
{
    const struct room_walls *rooms = parser->rooms;
    struct point step = {side == ROOM_EAST, side == ROOM_SOUTH};
    for (int y = 0; y < rooms->rows; y++) {
        if (!read_row(parser, first + y) || !row_is_within(parser, 0, 1))
            return false;
        for (int x = 0; x < rooms->columns; x++) {
            struct point next = {x + step.x, y + step.y};
            if (!parser->row[x] && (next.x == rooms->columns || next.y == rooms->rows))
                return false;
            if (!parser->row[x])
                continue;
            *room_at(rooms, x, y) |= (uint8_t)side;
            *room_at(rooms, next.x % rooms->columns, next.y % rooms->rows) |= (uint8_t)opposite;
        }
    }
    return true;
}

/* Two grids of cells with a border of 1 would seal a whole row of rooms. */
static bool has_few_sealed(const struct room_walls *rooms)
{
    int64_t sealed = 0;
    for (int y = 0; y < rooms->rows; y++)
        for (int x = 0; x < rooms->columns; x++)
            sealed += *room_at(rooms, x, y) == ROOM_ALL_SIDES;
    return 2 * sealed < rooms->columns;
}

static bool follows_size(const struct room_parser *parser, ptrdiff_t rows)
{
    int size[2];
    return parser->first > parser->all.first &&
           number_line_read(parser->first - 1, NOTATION_DECIMAL, size, 2) == 2 && size[0] == rows &&
           size[1] == parser->width;
}

/* The walls to the right of each room, and then those below it. */
static bool try_two_matrices(const struct room_parser *parser)
{
    ptrdiff_t rows = 1, most = (parser->all.end - parser->first) / 2;
    while (rows <= most && !parser->first[rows].after_empty)
        rows++;
    if (follows_size(parser, most))
        rows = most;
    if (rows < 2 || rows > most || read_row(parser, parser->first + 2 * rows))
        return true;
    if (!create_rooms(parser, parser->width, rows))
        return false;
    parser->rooms->sides_are_named = true;
    parser->rooms->sense = SET_IS_WALL;
    keep_rooms_if(parser, add_matrix(parser, parser->first, ROOM_EAST, ROOM_WEST) &&
                              add_matrix(parser, parser->first + rows, ROOM_SOUTH, ROOM_NORTH) &&
                              has_few_sealed(parser->rooms));
    return true;
}

/* How a list with a line for each room is laid out. */
struct room_list {
    int sides[SIDES]; /* The flag of each column after the two of the position. */
    bool has_headings, row_is_first;
    struct point least, most;
    ptrdiff_t count;
};

static int side_named(int initial)
{
    static const struct {
        const char *initials;
        int side;
    } NAMES[] = {{"ntu", ROOM_NORTH}, {"wl", ROOM_WEST}, {"sbd", ROOM_SOUTH}, {"er", ROOM_EAST}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (is_in(NAMES[i].initials, (uint8_t)initial))
            return NAMES[i].side;
    return 0;
}

/* Reads headings like "cell,E,W,N,S" or "x y top right bottom left", by their first letters. */
static void read_headings(const struct line *line, struct room_list *list)
{
    int initials[LISTED_NUMBERS], count = 0, all_sides = 0;
    for (int at = 0; at < line->size; at++) {
        if (!isalpha(line->data[at]) || (at > 0 && isalpha(line->data[at - 1])))
            continue;
        if (count == LISTED_NUMBERS)
            return;
        initials[count++] = tolower(line->data[at]);
    }
    if (count <= SIDES)
        return;
    for (int i = 0; i < SIDES; i++)
        all_sides |= side_named(initials[count - SIDES + i]);
    if (all_sides != ROOM_ALL_SIDES)
        return;
    for (int i = 0; i < SIDES; i++)
        list->sides[i] = side_named(initials[count - SIDES + i]);
    list->has_headings = true;
    list->row_is_first = count < LISTED_NUMBERS || is_in("ry", (uint8_t)initials[0]);
}

static struct point listed_position(const struct room_parser *parser, const struct room_list *list)
{
    return (struct point){parser->row[list->row_is_first], parser->row[!list->row_is_first]};
}

static void measure_list(const struct room_parser *parser, struct room_list *list)
{
    list->least = (struct point){INT32_MAX, INT32_MAX};
    for (; read_row(parser, parser->first + list->count) && row_is_within(parser, 2, 1);
         list->count++) {
        struct point at = listed_position(parser, list);
        list->least = (struct point){min_int(list->least.x, at.x), min_int(list->least.y, at.y)};
        list->most = (struct point){max_int(list->most.x, at.x), max_int(list->most.y, at.y)};
    }
}

/* Returns false if a room is listed twice. */
static bool fill_from_list(const struct room_parser *parser, const struct room_list *list)
{
    enum { IS_LISTED = ROOM_ALL_SIDES + 1 };
    for (ptrdiff_t i = 0; i < list->count && read_row(parser, parser->first + i); i++) {
        struct point at = listed_position(parser, list);
        uint8_t *room = room_at(parser->rooms, at.x - list->least.x, at.y - list->least.y);
        if (*room)
            return false;
        *room = IS_LISTED;
        for (int side = 0; side < SIDES; side++)
            *room |= (uint8_t)(parser->row[2 + side] * list->sides[side]);
    }
    return true;
}

/* pyamaze, which counts from 1, goes from its last room to its first. */
static void imply_pyamaze_ends(struct room_walls *rooms)
{
    rooms->ends = (struct stated_ends){.what = "the usual room of pyamaze", .level = NOTE_WARNING};
    stated_ends_add(&rooms->ends, START, (struct point){rooms->columns - 1, rooms->rows - 1});
    stated_ends_add(&rooms->ends, GOAL, (struct point){0, 0});
}

/* A micromouse goes from the first room to any of those in the middle. */
static void imply_micromouse_ends(struct room_walls *rooms)
{
    rooms->ends = (struct stated_ends){.what = "the usual room of a micromouse"};
    stated_ends_add(&rooms->ends, START, (struct point){0, 0});
    for (int y = (rooms->rows - 1) / 2; y <= rooms->rows / 2; y++)
        for (int x = (rooms->columns - 1) / 2; x <= rooms->columns / 2; x++)
            if (x > 0 || y > 0)
                stated_ends_add(&rooms->ends, GOAL, (struct point){x, y});
}

/* A line for each room: its position, and 0 or 1 for each side. */
static bool try_list(const struct room_parser *parser)
{
    struct room_walls *rooms = parser->rooms;
    struct room_list list = {.sides = {ROOM_NORTH, ROOM_EAST, ROOM_SOUTH, ROOM_WEST}};
    if (parser->width != LISTED_NUMBERS || parser->notation != NOTATION_DECIMAL)
        return true;
    if (parser->first > parser->all.first)
        read_headings(parser->first - 1, &list);
    measure_list(parser, &list);
    int64_t columns = list.most.x - list.least.x + 1, rows = list.most.y - list.least.y + 1;
    if (list.count < 2)
        return true;
    if (columns * rows != list.count)
        return !list.has_headings ||
               fail(parser->error, "the maze has %lldx%lld rooms, but %td are listed",
                    (long long)columns, (long long)rows, list.count);
    if (!create_rooms(parser, columns, rows))
        return false;
    rooms->sides_are_named = true;
    bool is_whole = fill_from_list(parser, &list);
    if (list.has_headings) {
        if (list.row_is_first && list.least.x == 1)
            imply_pyamaze_ends(rooms);
        return is_whole || fail(parser->error, "a room is listed twice");
    }
    if (room_walls_are_evident(rooms))
        imply_micromouse_ends(rooms);
    else
        rooms->sides_are_named = false;
    keep_rooms_if(parser, is_whole && room_walls_are_evident(rooms));
    return true;
}

static bool try_families(const struct room_parser *parser)
{
    static bool (*const FAMILIES[])(const struct room_parser *) = {try_list, try_two_matrices,
                                                                   try_bits};
    for (size_t i = 0; i < COUNT_OF(FAMILIES) && !parser->rooms->flags; i++)
        if (!FAMILIES[i](parser))
            return false;
    return true;
}

/* Tries each run of rows that begins near the top. */
static bool try_notation(struct room_parser *parser)
{
    ptrdiff_t count = parser->all.end - parser->all.first;
    parser->width = 0;
    for (ptrdiff_t i = 0; i + 1 < count && i <= MAX_TITLE_LINES && !parser->rooms->flags; i++) {
        int above = parser->width;
        parser->first = parser->all.first + i;
        parser->width = number_line_read(parser->first, parser->notation, NULL, 0);
        if (parser->width < 2)
            continue;
        /* So many rows are the map itself, and a long file need not be read any further. */
        if (parser->width == above && parser->width > LISTED_NUMBERS)
            return true;
        if (parser->width == above && i > 1)
            continue;
        if (!(parser->row = allocate_raw((size_t)parser->width, sizeof(int), parser->error)))
            return false;
        bool ok = try_families(parser);
        free(parser->row);
        if (!ok)
            return false;
    }
    return true;
}

bool room_text_find(const struct lines *lines, struct room_walls *rooms, struct error *error)
{
    *rooms = (struct room_walls){0};
    struct line *kept = allocate_raw(lines->count, sizeof *kept, error), *end = kept;
    if (!kept)
        return false;
    for (size_t i = 0; i < lines->count; i++) {
        if (line_is_blank(&lines->items[i]))
            continue;
        *end = lines->items[i];
        end->after_empty |= i > 0 && line_is_blank(&lines->items[i - 1]);
        end++;
    }
    struct room_parser parser = {.all = {kept, end}, .rooms = rooms, .error = error};
    bool ok = true;
    for (; ok && parser.notation < NOTATIONS && !rooms->flags; parser.notation++)
        ok = try_notation(&parser);
    free(kept);
    return ok;
}
