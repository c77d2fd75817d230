/* A field has millions of numbers, so its rows are made by several threads, and the digits of a
 * number all at once in a word. */
#include "output/field_numbers.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/pieces.h"
#include "output/colour_writer.h"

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
