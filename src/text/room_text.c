#include "text/room_text.h"

#include <ctype.h>

#include "base/memory.h"
#include "text/glyphs.h"
#include "text/line_shape.h"
#include "text/number_line.h"
#include "text/outer_lines.h"
#include "text/room_list.h"

enum {
    MAX_TITLE_LINES = 16, /* Above the rooms. */
    SAMPLE_ROWS = 4,      /* With the columns, a corner that shows if the rest is worth reading. */
    SAMPLE_COLUMNS = 32,
    MAX_HEADER_NUMBERS = 6, /* A size and two points. */
};

struct room_parser {
    struct block all; /* Without blank lines. */
    struct room_walls *rooms;
    struct block rows; /* The lines that the rooms were read from. */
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
    if (!are_rooms)
        room_walls_destroy(parser->rooms);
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
static bool try_bits(struct room_parser *parser)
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
    parser->rows = block;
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
static bool try_two_matrices(struct room_parser *parser)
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
    parser->rows = (struct block){parser->first, parser->first + 2 * rows};
    keep_rooms_if(parser, add_matrix(parser, parser->first, ROOM_EAST, ROOM_WEST) &&
                              add_matrix(parser, parser->first + rows, ROOM_SOUTH, ROOM_NORTH) &&
                              has_few_sealed(parser->rooms));
    return true;
}

static bool try_families(struct room_parser *parser)
{
    static bool (*const FAMILIES[])(struct room_parser *) = {try_two_matrices, try_bits};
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
        if (parser->width == above && parser->width > MAX_HEADER_NUMBERS)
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

bool room_text_find(const struct lines *lines, const struct hints *hints, struct room_walls *rooms,
                    struct notes *notes, struct error *error)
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
    bool ok = room_list_find(parser.all, hints, rooms, notes, error);
    for (; ok && parser.notation < NOTATIONS && !rooms->flags; parser.notation++)
        ok = try_notation(&parser);
    if (ok && rooms->flags && parser.rows.first)
        ok = outer_lines_read(
            (struct maze_lines){parser.all, parser.rows, block_has_any(parser.rows, "[{")},
            (struct point){rooms->columns, rooms->rows}, hints, &rooms->stated, notes, error);
    /* The usual files of bits have x first. */
    rooms->stated.points.order_is_known = true;
    free(kept);
    return ok;
}
