#include "text/rooms/room_text.h"

#include <ctype.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/words.h"
#include "text/find/line_shape.h"
#include "text/find/outer_lines.h"
#include "text/legend/vocabulary.h"
#include "text/split/numerals.h"

/* The whole numbers of one line, one at a time, without making a table of them. */

enum notation {
    NOTATION_DECIMAL,    /* Tokens like 12. A token may also be one hex digit, or like 0xC. */
    NOTATION_HEX_DIGITS, /* Each character is a number. */
    NOTATION_FOUR_BITS,  /* Tokens like 1100. */
    NOTATIONS
};

enum { MAX_DECIMAL_DIGITS = 8, FLAG_DIGITS = 4, MAX_NAME_BYTES = 64, NOT_A_NUMBER = -1 };

static bool is_separator(uint8_t byte)
{
    return !isalnum(byte) && is_in(" \t,;\"'()[]{}", byte);
}

static int value_in_base(const uint8_t *digits, int count, int base)
{
    int value = 0;
    for (int i = 0; i < count; i++) {
        if (!isxdigit(digits[i]))
            return NOT_A_NUMBER;
        int digit = isdigit(digits[i]) ? digits[i] - '0' : tolower(digits[i]) - 'a' + 10;
        if (digit >= base)
            return NOT_A_NUMBER;
        value = value * base + digit;
    }
    return value;
}

/* NumPy saves 13 as 1.3e+01, and a spreadsheet as 13.0. */
static int whole_value(const uint8_t *token, int width)
{
    char name[TOKEN_NAME_SIZE];
    if (!token_is_number(token, width))
        return NOT_A_NUMBER;
    number_name(token_number(token, width), name);
    size_t digits = strlen(name);
    return digits > MAX_DECIMAL_DIGITS ? NOT_A_NUMBER
                                       : value_in_base((const uint8_t *)name, (int)digits, 10);
}

static int token_value(const uint8_t *token, int width, enum notation notation)
{
    if (notation == NOTATION_FOUR_BITS)
        return width == FLAG_DIGITS ? value_in_base(token, width, 2) : NOT_A_NUMBER;
    if (width == 1)
        return value_in_base(token, 1, 16);
    if (memchr(token, '.', (size_t)width))
        return whole_value(token, width);
    if (width > MAX_DECIMAL_DIGITS)
        return NOT_A_NUMBER;
    if (width > 2 && token[0] == '0' && tolower(token[1]) == 'x')
        return value_in_base(token + 2, width - 2, 16);
    return value_in_base(token, width, 10);
}

/* Stores the first `capacity` numbers, and returns how many there are. Returns 0 if the line has
 * anything else but separators, brackets, quotes and a leading "name =". */
static int number_line_read(const struct line *line, enum notation notation, int *numbers,
                            int capacity)
{
    const uint8_t *at = line->data, *end = at + line->size;
    const uint8_t *equals = memchr(at, '=', (size_t)min_int(line->size, MAX_NAME_BYTES));
    int count = 0;
    if (equals)
        at = equals + 1;
    while (at < end) {
        const uint8_t *token = at++;
        if (is_separator(*token))
            continue;
        if (notation == NOTATION_HEX_DIGITS && count > 0 && is_separator(token[-1]))
            return 0;
        while (notation != NOTATION_HEX_DIGITS && at < end && !is_separator(*at))
            at++;
        int value = token_value(token, (int)(at - token), notation);
        if (value == NOT_A_NUMBER)
            return 0;
        if (count < capacity)
            numbers[count] = value;
        count++;
    }
    return count;
}

/* Mazes with a line for each room, and the binary files of micromouse contests. */

enum {
    SIDES = 4,
    MAX_TITLE_LINES = 16,

    SMALL_SIDE = 16,
    LARGE_SIDE = 32
};

/* Which column has what. A position like "(1, 2)" counts as two. */
struct room_list {
    int x, y, sides[SIDES];
    bool has_headings, is_pyamaze;
    struct block rows;
    struct point least, most;
};

/* -1 if the field is no number. */
static int number_in(const struct fields *fields, int column)
{
    static const char *const TRUTHS[] = {"false", "true", NULL};
    int number;
    if (column >= fields->count)
        return -1;
    struct line text = {.data = (const uint8_t *)fields->items[column],
                        .size = (int)strlen(fields->items[column])};
    bool is_number =
        isdigit(*text.data) && number_line_read(&text, NOTATION_DECIMAL, &number, 1) == 1;
    return is_number ? number : word_index(TRUTHS, fields->items[column]);
}

/* Reads headings like "cell,E,W,N,S" or "x y top right bottom left". Returns how many sides they
 * name, and sets `other` to a heading that could change the route, or -1. */
static int read_headings(const struct fields *fields, struct room_list *list, int *other)
{
    static const char *const POSITIONS[] = {"cell", "room", "pos", "position", NULL};
    int sides = 0;
    *list = (struct room_list){.x = -1, .y = -1, .sides = {-1, -1, -1, -1}, .has_headings = true};
    *other = -1;
    for (int i = 0, column = 0; i < fields->count; i++, column++) {
        const char *name = fields->items[i];
        int side = name_side(name);
        if (word_index(POSITIONS, name) >= 0 && list->x < 0) {
            list->is_pyamaze = true;
            list->y = column++;
            list->x = column;
        } else if (name_is_about(name, TOPIC_ACROSS) && list->x < 0) {
            list->x = column;
        } else if (name_is_about(name, TOPIC_DOWN) && list->y < 0) {
            list->y = column;
        } else if (side >= 0 && list->sides[side] < 0) {
            list->sides[side] = column;
            sides++;
        } else if (name_affects_route(name) || is_in("SE", (uint8_t)name_as_cell(name))) {
            *other = i;
        }
    }
    return list->x >= 0 && list->y >= 0 ? sides : -1;
}

/* Returns the flags, or -1 if the line is no room. */
static int read_room(const struct room_list *list, const struct line *line, struct point *at)
{
    struct fields fields;
    line_split_fields(line, &fields);
    *at = (struct point){number_in(&fields, list->x), number_in(&fields, list->y)};
    int flags = 0;
    for (int side = 0; side < SIDES; side++) {
        int flag = number_in(&fields, list->sides[side]);
        if (flag < 0 || flag > 1)
            return -1;
        flags |= flag << side;
    }
    bool has_own_length = list->has_headings || fields.count == 2 + SIDES;
    return at->x >= 0 && at->y >= 0 && has_own_length ? flags : -1;
}

static void measure_list(struct room_list *list, const struct line *first, const struct line *end)
{
    struct point at;
    list->least = (struct point){INT32_MAX, INT32_MAX};
    for (list->rows = (struct block){first, first};
         list->rows.end < end && read_room(list, list->rows.end, &at) >= 0; list->rows.end++) {
        list->least = (struct point){min_int(list->least.x, at.x), min_int(list->least.y, at.y)};
        list->most = (struct point){max_int(list->most.x, at.x), max_int(list->most.y, at.y)};
    }
}

/* Leaves no flags unless each room of a rectangle is listed once. */
static bool fill_rooms(const struct room_list *list, struct room_walls *rooms, struct error *error)
{
    enum { IS_LISTED = ROOM_ALL_SIDES + 1 };
    int64_t columns = (int64_t)list->most.x - list->least.x + 1,
            rows = (int64_t)list->most.y - list->least.y + 1;
    if (block_height(list->rows) < 2 || columns * rows != block_height(list->rows))
        return true;
    if (!room_walls_create(rooms, columns, rows, UINT64_MAX, error))
        return false;
    rooms->sides_are_named = true;
    for (const struct line *line = list->rows.first; line < list->rows.end; line++) {
        struct point at;
        int flags = read_room(list, line, &at);
        uint8_t *room = room_at(rooms, at.x - list->least.x, at.y - list->least.y);
        if (*room) {
            room_walls_destroy(rooms);
            return true;
        }
        *room = (uint8_t)(flags | IS_LISTED);
    }
    return true;
}

static void imply_ends(struct room_walls *rooms, const char *what, enum note_level level)
{
    rooms->stated.points = (struct stated_points){
        .source = POINTS_NAMED, .what = what, .level = level, .is_settled = true};
}

/* pyamaze, which counts from 1, goes from its last room to its first. */
static bool imply_pyamaze_ends(struct room_walls *rooms, struct error *error)
{
    imply_ends(rooms, "the usual room of pyamaze", NOTE_WARNING);
    return stated_add_point(&rooms->stated, START, FORM_X_Y,
                            (struct point){rooms->columns - 1, rooms->rows - 1}, error) &&
           stated_add_point(&rooms->stated, GOAL, FORM_X_Y, (struct point){0, 0}, error);
}

/* A micromouse goes from the first room to any of those in the middle. */
static bool imply_micromouse_ends(struct room_walls *rooms, struct error *error)
{
    imply_ends(rooms, "the usual room of a micromouse", NOTE_VERBOSE);
    bool ok = stated_add_point(&rooms->stated, START, FORM_X_Y, (struct point){0, 0}, error);
    for (struct point at = {.y = (rooms->rows - 1) / 2}; at.y <= rooms->rows / 2; at.y++)
        for (at.x = (rooms->columns - 1) / 2; ok && at.x <= rooms->columns / 2; at.x++)
            ok = at.x + at.y == 0 || stated_add_point(&rooms->stated, GOAL, FORM_X_Y, at, error);
    return ok;
}

/* With no headings, it is the X Y N E S W of a micromouse, or else sides in any order. */
static bool read_bare_list(struct room_list *list, struct block lines, struct room_walls *rooms,
                           struct error *error)
{
    *list = (struct room_list){
        .x = 0, .y = 1, .sides = {[NORTH] = 2, [EAST] = 3, [SOUTH] = 4, [WEST] = 5}};
    measure_list(list, lines.first, lines.end);
    if (!fill_rooms(list, rooms, error))
        return false;
    if (!rooms->flags)
        return true;
    if (room_walls_are_evident(rooms))
        return imply_micromouse_ends(rooms, error);
    rooms->sides_are_named = false;
    if (!room_walls_are_evident(rooms))
        room_walls_destroy(rooms);
    return true;
}

static bool read_headed_list(struct room_list *list, struct block lines, struct room_walls *rooms,
                             struct error *error)
{
    measure_list(list, lines.first, lines.end);
    if (!fill_rooms(list, rooms, error))
        return false;
    if (block_height(list->rows) < 2)
        return fail(error, "line %d has the headings of a table of rooms, and no rooms follow",
                    lines.first[-1].number);
    if (!rooms->flags)
        return fail(error, "the maze has %dx%d rooms, and the %td lines do not list each once",
                    list->most.x - list->least.x + 1, list->most.y - list->least.y + 1,
                    block_height(list->rows));
    return !list->is_pyamaze || list->least.x != 1 || imply_pyamaze_ends(rooms, error);
}

/* A line has a position, and 0 or 1 for each side. Leaves the flags NULL for any other text. The
 * lines must not be blank. The caller destroys the rooms, also after a failure. */
static bool room_list_find(struct block lines, const struct hints *hints, struct room_walls *rooms,
                           struct notes *notes, struct error *error)
{
    struct room_list list = {0};
    struct fields fields;
    char fault[NOTE_TEXT_SIZE];
    int other = -1;
    const struct line *line = lines.first;
    for (; line < lines.end && line - lines.first < MAX_TITLE_LINES && !rooms->flags; line++) {
        line_split_fields(line, &fields);
        int sides = read_headings(&fields, &list, &other);
        bool lists_cells = sides == 0 && fields.count == 3 && !list.is_pyamaze &&
                           line + 1 < lines.end && line_bare_numbers(line + 1, NULL, 0) >= 2;
        if (lists_cells)
            return fail(error,
                        "line %d heads a list of cells by position; write the map as rows of cells",
                        line->number);
        if (sides == SIDES &&
            !read_headed_list(&list, (struct block){line + 1, lines.end}, rooms, error))
            return false;
        if (sides != SIDES && !read_bare_list(&list, (struct block){line, lines.end}, rooms, error))
            return false;
        if (block_height(list.rows) > 1)
            break;
    }
    if (!rooms->flags)
        return true;
    if (list.has_headings && other >= 0) {
        snprintf(fault, sizeof fault, "the rooms have a column '%s' that clew cannot read",
                 fields.items[other]);
        if (!stated_refuse(fault, hints, notes, error))
            return false;
    }
    struct stated outer = {0};
    struct maze_lines own = {lines, {list.rows.first - list.has_headings, list.rows.end}, false};
    bool ok = outer_lines_read(own, (struct point){rooms->columns, rooms->rows}, hints, &outer,
                               notes, error);
    bool has_own_ends = outer.points.lists[START].count > 0 || *outer.unread;
    stated_destroy(has_own_ends ? &rooms->stated : &outer);
    if (has_own_ends) {
        rooms->stated = outer;
        rooms->stated.points.first = list.least;
    }
    return ok;
}

/* The bits are north, east, south and west. Programs keep their own flags in the others. */
static struct room_walls micromouse_rooms(struct bytes file, uint8_t *flags)
{
    static const int ORDER[SIDES] = {NORTH, EAST, SOUTH, WEST};
    int side = file.size == SMALL_SIDE * SMALL_SIDE ? SMALL_SIDE : LARGE_SIDE;
    struct room_walls rooms = {.columns = side,
                               .rows = side,
                               .flags = flags,
                               .sides_are_named = true,
                               .sense = SET_IS_WALL};
    memset(flags, 0, file.size);
    for (int i = 0; i < side * side; i++)
        for (int bit = 0; bit < SIDES; bit++)
            *room_at(&rooms, i / side, i % side) |=
                (uint8_t)((file.data[i] >> bit & 1) << ORDER[bit]);
    return rooms;
}

bool is_micromouse_file(struct bytes file)
{
    uint8_t flags[LARGE_SIDE * LARGE_SIDE];
    if (file.size != SMALL_SIDE * SMALL_SIDE && file.size != sizeof flags)
        return false;
    struct room_walls rooms = micromouse_rooms(file, flags);
    return room_walls_are_evident(&rooms);
}

bool micromouse_read(struct bytes file, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error)
{
    uint8_t flags[LARGE_SIDE * LARGE_SIDE];
    struct room_walls rooms = micromouse_rooms(file, flags);
    bool ok =
        imply_micromouse_ends(&rooms, error) && room_walls_read(&rooms, hints, maze, notes, error);
    stated_destroy(&rooms.stated);
    return ok;
}

enum {

    SAMPLE_ROWS = 4, /* With the columns, a corner that shows if the rest is worth reading. */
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
