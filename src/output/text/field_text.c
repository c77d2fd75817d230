#include "output/text/field_text.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/pieces.h"
#include "base/print.h"
#include "output/text/colour_writer.h"
#include "output/text/marked_text.h"

/* The numbers of a field as text: costs, an order or regions. A field has millions of numbers, so
 * its rows are made by several threads, and the digits of a number all at once in a word. */

enum {
    DECIMALS = 4, /* As many as a cost can have. */
    WHOLE_PARTS = 10000,
    WORD = 8,
    WORD_LIMIT = 100000000, /* The first number that has more digits than a word has bytes. */
};

/* Entries of the terminal's 256-colour table. */
static const int NEAR_TO_FAR[] = {178, 142, 106, 70, 35, 36, 37, 31, 32, 62, 98, 134};

/* Eight digits from 0 to 9, with the first in the low byte. Each step halves the groups. */
static inline uint64_t digits_of(uint32_t number)
{
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (fours * 5243 >> 19) & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

static inline void store_word(char *text, uint64_t word)
{
    for (int i = 0; i < WORD; i++)
        text[i] = (char)(word >> 8 * i);
}

static const uint64_t ZEROS = 0x3030303030303030;

static inline int put_whole(char *text, uint32_t number)
{
    uint64_t digits = digits_of(number);
    int leading = lowest_bit(digits | (uint64_t)1 << 56) / 8;
    store_word(text, (digits | ZEROS) >> 8 * leading);
    return WORD - leading;
}

/* As format_number(), but with no NUL. It may write on all of NUMBER_SIZE bytes. */
static inline int put_number(char *text, double value)
{
    if (value >= WORD_LIMIT - 1)
        return format_number(text, value, DECIMALS);
    uint32_t whole = (uint32_t)value;
    if (whole == value)
        return put_whole(text, whole);
    uint32_t part = ((uint32_t)((value - whole) * 2 * WHOLE_PARTS) + 1) / 2;
    int length = put_whole(text, whole + part / WHOLE_PARTS);
    uint64_t decimals = digits_of(part % WHOLE_PARTS) >> 8 * (WORD - DECIMALS);
    store_word(text + length, (decimals | ZEROS) << 8 | '.');
    return decimals ? length + 2 + highest_bit(decimals) / 8 : length;
}

struct columns {
    const struct field *field;
    double highest;
    int digits;            /* Of the longest number. */
    struct rectangle part; /* The nodes that are being written: all, or one floor. */
};

static struct rectangle row_at(const struct columns *columns, size_t y)
{
    return (struct rectangle){columns->part.x, (int)y, columns->part.width, 1};
}

static double highest_value(const struct field *field)
{
    return fmax(1, move_costs_to_cost(&field->move_costs, field_highest(field)));
}

static bool measure(struct columns *columns, struct error *error)
{
    const struct field *field = columns->field;
    char text[NUMBER_SIZE];
    columns->highest = highest_value(field);
    columns->digits = put_number(text, columns->highest);
    if (field_is_whole(field))
        return true;
    int longest = put_number(text, floor(columns->highest)) + 1 + DECIMALS;
    double *row = allocate((size_t)grid_columns(field->grid), sizeof *row, error);
    for (int y = 0; row && y < grid_rows(field->grid) && columns->digits < longest; y++) {
        field_row(field, (struct rectangle){0, y, grid_columns(field->grid), 1}, row);
        for (int x = 0; x < grid_columns(field->grid); x++)
            if (row[x] < INFINITY)
                columns->digits = max_int(columns->digits, put_number(text, row[x]));
    }
    free(row);
    return row != NULL;
}

static char mark_of(const struct grid *grid, int column, int row)
{
    struct point node = grid_node(grid, column, row);
    return "#."[grid_open(grid, node.x, node.y)];
}

/* From the right, each number with the blanks before it as one word. Walls come at random, so
 * they take no branch. */
static size_t make_whole_row(const void *context, size_t y, void *scratch, uint8_t *piece)
{
    const struct columns *columns = context;
    const struct grid grid = *columns->field->grid;
    size_t pitch = (size_t)columns->digits + 1, size = (size_t)columns->part.width * pitch;
    char *text = (char *)piece + WORD;
    int32_t *values = scratch;
    field_row_whole(columns->field, row_at(columns, y), values);
    for (int x = columns->part.width - 1, left = columns->part.x; x >= 0; x--) {
        uint64_t is_missing = -(uint64_t)(values[x] < 0);
        uint64_t digits = digits_of((uint32_t)values[x] & ~(uint32_t)is_missing);
        uint64_t blanks = ((uint64_t)1 << (lowest_bit(digits | (uint64_t)1 << 56) & ~7)) - 1;
        uint64_t word = (digits | ZEROS) ^ (blanks & 0x1010101010101010);
        word ^= is_missing & (uint64_t)('0' ^ mark_of(&grid, left + x, (int)y)) << 56;
        store_word(text + (size_t)(x + 1) * pitch - 1 - WORD, word);
    }
    text[size - 1] = '\n';
    memmove(piece, text, size);
    return size;
}

static size_t make_row(const void *context, size_t y, void *scratch, uint8_t *piece)
{
    const struct columns *columns = context;
    const struct grid *grid = columns->field->grid;
    size_t pitch = (size_t)columns->digits + 1, size = (size_t)columns->part.width * pitch;
    double *values = scratch;
    field_row(columns->field, row_at(columns, y), values);
    memset(piece, ' ', size + NUMBER_SIZE);
    for (int x = 0; x < columns->part.width; x++) {
        char text[NUMBER_SIZE] = {mark_of(grid, columns->part.x + x, (int)y)};
        int length = values[x] < INFINITY ? put_number(text, values[x]) : 1;
        uint8_t *end = piece + (size_t)(x + 1) * pitch - 1;
        memcpy(end - length, text, NUMBER_SIZE);
        memset(end, ' ', NUMBER_SIZE);
    }
    piece[size - 1] = '\n';
    return size;
}

static size_t make_csv_row(const void *context, size_t y, void *scratch, uint8_t *piece)
{
    const struct columns *columns = context;
    const struct field *field = columns->field;
    const char *missing = field_is_whole(field) ? "-1," : "inf";
    int missing_length = field_is_whole(field) ? 2 : 3;
    double *values = scratch;
    char *text = (char *)piece;
    field_row(field, row_at(columns, y), values);
    for (int x = 0, count = columns->part.width; x < count; x++) {
        memcpy(text, missing, sizeof "inf");
        text += values[x] < INFINITY ? put_number(text, values[x]) : missing_length;
        *text++ = ',';
    }
    text[-1] = '\n';
    return (size_t)(text - (char *)piece);
}

static bool write_in_colour(FILE *out, const struct columns *columns, struct error *error)
{
    const struct grid *grid = columns->field->grid;
    struct colour_writer writer = {out, true, TERMINAL_DEFAULT};
    int last = COUNT_OF(NEAR_TO_FAR) - 1;
    double *row = allocate((size_t)grid_columns(grid), sizeof *row, error);
    for (int y = 0; row && y < grid_rows(grid); y++) {
        field_row(columns->field, row_at(columns, (size_t)y), row);
        for (int x = 0; x < columns->part.width; x++) {
            char text[NUMBER_SIZE] = {mark_of(grid, columns->part.x + x, y)};
            int length = 1, colour = TERMINAL_WALL;
            if (row[x] < INFINITY) {
                length = format_number(text, row[x], DECIMALS);
                colour = NEAR_TO_FAR[min_int((int)(row[x] / columns->highest * last), last)];
            }
            write_coloured(&writer, colour, (x > 0) + columns->digits - length, text);
        }
        write_coloured(&writer, TERMINAL_DEFAULT, 0, "\n");
    }
    free(row);
    return row != NULL;
}

typedef size_t row_maker(const void *context, size_t y, void *scratch, uint8_t *piece);

/* With no maker, in colour. */
static bool write_floors(FILE *out, const struct scene *scene, struct columns *columns,
                         row_maker *make, struct error *error)
{
    const struct grid *grid = columns->field->grid;
    struct floors floors = scene_floors(scene);
    bool ok = true;
    for (int floor = 0; ok && floor < max_int(floors.count, 1); floor++) {
        columns->part = floors.count > 0
                            ? floor_area(floors, floor)
                            : (struct rectangle){0, 0, grid_columns(grid), grid_rows(grid)};
        size_t count = (size_t)columns->part.width;
        struct pieces rows = {.count = (size_t)columns->part.height,
                              .most_bytes = count * ((size_t)columns->digits + 1) + NUMBER_SIZE,
                              .scratch_bytes = count * sizeof(double),
                              .make = make,
                              .context = columns};
        fputs(floor > 0 ? "\n" : "", out);
        ok = make ? pieces_write(out, &rows, scene->threads, error)
                  : write_in_colour(out, columns, error);
    }
    return ok;
}

bool write_field(FILE *out, const struct report *report, struct error *error)
{
    struct columns columns = {.field = report->scene.field};
    if (!measure(&columns, error))
        return false;
    row_maker *make =
        field_is_whole(columns.field) && columns.digits < WORD ? make_whole_row : make_row;
    return write_floors(out, &report->scene, &columns, report->scene.colour ? NULL : make, error);
}

bool write_field_csv(FILE *out, const struct report *report, struct error *error)
{
    char text[NUMBER_SIZE];
    struct columns columns = {.field = report->scene.field};
    columns.digits = put_number(text, ceil(highest_value(columns.field))) + 1 + DECIMALS;
    return write_floors(out, &report->scene, &columns, make_csv_row, error);
}

static int colour_of_glyph(char glyph)
{
    switch (glyph) {
    case '#':
        return TERMINAL_WALL;
    case 'S':
        return TERMINAL_START;
    case 'E':
        return TERMINAL_GOAL;
    case '.':
        return TERMINAL_DEFAULT;
    default:
        return TERMINAL_MARK;
    }
}

const char *flow_glyph(const struct field *field, struct point node)
{
    static const char *const arrows[] = {"^", "<", "v", ">", "↖", "↙", "↘", "↗"};
    if (!grid_open(field->grid, node.x, node.y))
        return "#";
    int direction = field_direction(field, node);
    if (direction == NO_WAY)
        return ".";
    if (direction == TELEPORTS)
        return "@";
    if (direction == GOES_UP || direction == GOES_DOWN)
        return direction == GOES_UP ? "U" : "D";
    return direction == ARRIVED ? "E" : arrows[direction];
}

bool begin_text_row(FILE *out, struct floors floors, struct point size, struct rectangle *row)
{
    bool has_row = floors_next_row(floors, size, row);
    if (has_row && row->x > 0 && row->y == 0)
        fputc('\n', out);
    return has_row;
}

bool write_flow(FILE *out, const struct report *report, struct error *error)
{
    (void)error;
    const struct field *field = report->scene.field;
    struct colour_writer writer = {out, report->scene.colour, TERMINAL_DEFAULT};
    struct point size = {grid_columns(field->grid), grid_rows(field->grid)};
    for (struct rectangle row = {0};
         begin_text_row(out, scene_floors(&report->scene), size, &row);) {
        for (int x = row.x; x < row.x + row.width; x++) {
            const char *glyph = flow_glyph(field, grid_node(field->grid, x, row.y));
            write_coloured(&writer, colour_of_glyph(*glyph), 0, glyph);
        }
        write_coloured(&writer, TERMINAL_DEFAULT, 0, "\n");
    }
    return true;
}

static bool make_set(struct grid *set, const struct maze *maze, const struct ends *ends,
                     struct error *error)
{
    if (!grid_create_like(set, &maze->grid, error))
        return false;
    for (size_t i = 0; i < ends->count; i++) {
        struct point node = maze_node_at(maze, ends->items[i].at);
        grid_set(set, node.x, node.y, grid_open(&maze->grid, node.x, node.y));
    }
    return true;
}

static void stamp_row(char *row, const struct grid *set, struct rectangle part, char glyph)
{
    for (int x = part.x; (x = grid_scan(set, x, part.y, true)) < part.x + part.width; x++)
        row[x] = glyph;
}

static void write_glyphs(struct colour_writer *writer, const char *row, int width)
{
    if (!writer->enabled)
        fwrite(row, 1, (size_t)width, writer->out);
    for (int x = 0; writer->enabled && x < width; x++)
        write_coloured(writer, colour_of_glyph(row[x]), 0, (char[]){row[x], '\0'});
    write_coloured(writer, TERMINAL_DEFAULT, 0, "\n");
}

static void stamp_features(char *row, const struct topology *topology, struct rectangle part)
{
    static const char GLYPHS[] = {
        [FEATURE_WAYPOINT] = 'W', [FEATURE_TELEPORT] = 'T', [FEATURE_KEY] = 'k',
        [FEATURE_DOOR] = 'D',     [FEATURE_TARGET] = 'C',   [FEATURE_STAIRS] = 'H'};
    for (int x = part.x;
         (x = grid_scan(&topology->featured, x, part.y, true)) < part.x + part.width; x++)
        for (size_t kind = 0; kind < sizeof GLYPHS; kind++)
            if (GLYPHS[kind] && topology_feature(topology, (struct point){x, part.y},
                                                 (enum feature_kind)kind, NULL))
                row[x] = GLYPHS[kind];
}

bool write_plain_grid(FILE *out, const struct maze *maze, const struct topology *topology,
                      const struct grid *marked, char glyph, bool colour, struct error *error)
{
    const struct grid *grid = &maze->grid;
    struct grid starts = {0}, goals = {0};
    struct colour_writer writer = {out, colour, TERMINAL_DEFAULT};
    char *row = allocate((size_t)grid->width, 1, error);
    bool ok = row && make_set(&starts, maze, &maze->starts, error) &&
              make_set(&goals, maze, &maze->goals, error);
    struct point size = {grid->width, grid->height};
    for (struct rectangle part = {0}; ok && begin_text_row(out, maze->units.floors, size, &part);) {
        for (int x = part.x; x < part.x + part.width; x++)
            row[x] = "#."[grid_open(grid, x, part.y)];
        if (marked)
            stamp_row(row, marked, part, glyph);
        if (topology && grid->step == 1)
            stamp_features(row, topology, part);
        /* Several S would read back as several agents; the gap that they fill reads back as one. */
        if (!maze->one_start)
            stamp_row(row, &starts, part, 'S');
        stamp_row(row, &goals, part, 'E');
        write_glyphs(&writer, row + part.x, part.width);
    }
    grid_destroy(&starts);
    grid_destroy(&goals);
    free(row);
    return ok;
}

bool write_grid(FILE *out, const struct report *report, struct error *error)
{
    const struct scene *scene = &report->scene;
    if (!scene_is_puzzle(scene) || !scene->source->text || scene->source->unedited.bits)
        return write_plain_grid(out, scene->maze, NULL, NULL, 0, scene->colour, error);
    struct grid no_marks;
    bool ok = grid_create_like(&no_marks, &scene->source->grid, error) &&
              marked_text_write(out, scene->source, &no_marks, ROUTE_GLYPH, scene->colour, error);
    grid_destroy(&no_marks);
    return ok;
}
