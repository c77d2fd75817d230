#include "formats/json_text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"
#include "formats/json_names.h"
#include "formats/json_points.h"

static void set_walls(struct json_text *text, const char *walls)
{
    snprintf(text->walls, sizeof text->walls, "%s", walls);
}

static const struct tree *wall_flag(const struct tree *cell, bool *set_is_wall)
{
    const struct tree *flag = json_member(cell, WALL_NAMES);
    *set_is_wall = flag != NULL;
    if (!flag)
        flag = json_member(cell, FLOOR_NAMES);
    return tree_kind(flag) == TREE_BOOLEAN || tree_kind(flag) == TREE_NUMBER ? flag : NULL;
}

const struct tree *json_cell_value(const struct tree *cell)
{
    bool set_is_wall;
    if (tree_kind(cell) == TREE_OBJECT) {
        const struct tree *flag = wall_flag(cell, &set_is_wall);
        cell = flag ? flag
                    : json_member(
                          cell,
                          "type kind value val state status tile terrain char symbol cost weight");
    }
    return tree_kind(cell) < TREE_LIST ? cell : NULL;
}

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static bool is_one_character(const char *text)
{
    uint32_t code;
    size_t size = strlen(text);
    return size > 0 && utf8_decode((const uint8_t *)text, size, &code) == size &&
           !is_control_code(code);
}

static bool is_listed(const char *list, const char *word)
{
    for (size_t length; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(word) && strncasecmp(list, word, length) == 0)
            return true;
    }
    return false;
}

/* The character of a plain grid for a word; or 0. */
static char character_for(const char *word, const char *walls)
{
    if (walls ? is_listed(walls, word) : json_is_name(word, WALL_NAMES))
        return '#';
    if (json_is_name(word, START_NAMES))
        return 'S';
    if (json_is_name(word, GOAL_NAMES))
        return 'E';
    return walls || !*word || json_is_name(word, FLOOR_NAMES) ? '.' : 0;
}

/* Without printf for a digit, since a grid has millions. */
static void write_number(FILE *out, double number)
{
    if (number >= 0 && number <= 9 && number == floor(number))
        putc_unlocked('0' + (int)number, out);
    else
        fprintf(out, "%.15g", number);
}

static bool write_string(struct json_text *text, const struct tree *value, const char *walls,
                         struct error *error)
{
    const char *word = tree_string(value);
    FILE *out = text->text.stream;
    int number;
    if (json_whole(value, &number)) {
        write_number(out, number);
    } else if (is_one_character(word)) {
        fprintf(out, "\"%s\"", word);
    } else {
        char character = character_for(word, walls);
        if (!character)
            return fail(error,
                        "cannot tell whether a cell of '%.40s' is a wall; list the words for walls "
                        "with --walls",
                        word);
        fprintf(out, "\"%c\"", character);
        text->has_words |= *word != '\0';
    }
    return true;
}

static bool write_cell(struct json_text *text, const struct tree *cell, const char *walls,
                       struct error *error)
{
    const struct tree *value = json_cell_value(cell);
    FILE *out = text->text.stream;
    bool set_is_wall;
    if (value != cell && wall_flag(cell, &set_is_wall)) {
        write_number(out, json_is_set(value) == set_is_wall);
        set_walls(text, "1");
    } else if (tree_kind(value) == TREE_NUMBER) {
        write_number(out, tree_number(value, 0));
    } else if (tree_kind(value) == TREE_BOOLEAN) {
        fputs(tree_is_true(value) ? "true" : "false", out);
    } else if (tree_kind(value) == TREE_STRING) {
        return write_string(text, value, walls, error);
    } else {
        return fail(error, "the cell is not a number, a string, true, false or an object with a "
                           "key like \"wall\" or \"type\"");
    }
    return true;
}

/* Rows in brackets, because no row of those is ever taken for a title or for line art. */
static bool write_cells(struct json_text *text, const struct json_cells *cells, const char *walls,
                        struct error *error)
{
    const struct tree **cell = cells->items;
    for (int y = 0; y < cells->size.y; y++) {
        for (int x = 0; x < cells->size.x; x++) {
            putc_unlocked(x == 0 ? '[' : ',', text->text.stream);
            if (!write_cell(text, *cell++, walls, error)) {
                char place[sizeof "at -2147483648,-2147483648"];
                snprintf(place, sizeof place, "at %d,%d", x, y);
                error_add_context(error, place);
                return false;
            }
        }
        fputs("]\n", text->text.stream);
    }
    return true;
}

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !is_continuation(*text);
    return count;
}

/* Whether a row or the first column is all blank floor, which in plain text would be a margin. */
static bool has_blank_edge(const struct tree *rows)
{
    bool has_blank_row = false, is_indented = tree_count(rows) > 0;
    size_t width = 0;
    for (size_t y = 0; y < tree_count(rows); y++) {
        const char *row = tree_string(tree_item(rows, y));
        bool is_uneven = y > 0 && count_characters(row) != width;
        if (is_uneven || strpbrk(row, "|\t\r\n"))
            return false;
        width = count_characters(row);
        has_blank_row |= !row[strspn(row, " ")];
        is_indented &= *row == ' ';
    }
    return has_blank_row || is_indented;
}

static void write_characters(FILE *out, const struct tree *rows)
{
    for (size_t y = 0; y < tree_count(rows); y++) {
        const char *row = tree_string(tree_item(rows, y));
        fputs("[\"", out);
        for (const char *at = row; *at; at++) {
            if (at > row && !is_continuation(*at))
                fputs("\",\"", out);
            putc_unlocked(*at, out);
        }
        fputs("\"]\n", out);
    }
}

static void write_strings(FILE *out, const struct tree *value)
{
    if (has_blank_edge(value)) {
        write_characters(out, value);
        return;
    }
    if (tree_string(value))
        fputs(tree_string(value), out);
    for (size_t y = 0; y < tree_count(value); y++) {
        const char *row = tree_string(tree_item(value, y));
        fwrite(row, 1, strcspn(row, "\r\n"), out);
        fputc('\n', out);
    }
}

/* The index of the first point that is off the grid; or the number of points. */
static size_t mark_obstacles(const struct json_grid *grid, bool rows_come_first, struct grid *walls)
{
    size_t i = 0;
    for (struct point at; i < tree_count(grid->value); i++) {
        enum point_form form = json_point(tree_item(grid->value, i), &at);
        if (form == FORM_PAIR && rows_come_first)
            at = point_swapped(at);
        if (form == FORM_NONE || !grid_contains(walls, at))
            break;
        grid_set(walls, at.x, at.y, true);
    }
    return i;
}

/* Pairs follow the words for the size, rows and columns or width and height, if they fit so. */
static bool write_obstacles(struct json_text *text, const struct json_grid *grid,
                            struct error *error)
{
    struct grid walls;
    struct point unused;
    size_t count = tree_count(grid->value);
    if (!grid_create(&walls, grid->size.x, grid->size.y, error))
        return false;
    text->has_pairs = json_point(tree_item(grid->value, 0), &unused) == FORM_PAIR;
    text->rows_come_first = json_grid_member(grid, "rows numrows nrows") != NULL;
    size_t marked = mark_obstacles(grid, text->rows_come_first, &walls);
    if (marked < count) {
        grid_fill(&walls, grid_area(&walls), false);
        text->rows_come_first = !text->rows_come_first;
        if (mark_obstacles(grid, text->rows_come_first, &walls) == count)
            marked = count;
    }
    for (int y = 0; marked == count && y < walls.height; y++) {
        for (int x = 0; x < walls.width; x++)
            putc_unlocked(grid_open(&walls, x, y) ? '#' : '.', text->text.stream);
        fputc('\n', text->text.stream);
    }
    grid_destroy(&walls);
    set_walls(text, count > 0 ? "#" : "");
    return marked == count || fail(error, "item %zu of \"%.40s\" is not a point on the %dx%d grid",
                                   marked + 1, grid->key, grid->size.x, grid->size.y);
}

/* "wall": 1, or a legend that has "wall": "#" or "#": "wall". */
static void find_stated_walls(struct json_text *text, const struct json_grid *grid)
{
    const struct tree *legend = json_grid_member(grid, "legend key symbols tiletypes");
    const struct tree *value = json_member(legend, WALL_NAMES);
    if (!value)
        value = json_grid_member(grid, "wall wallvalue wallchar wallsymbol");
    int number;
    if (json_whole(value, &number))
        snprintf(text->walls, sizeof text->walls, "%d", number);
    else if (tree_string(value) && is_one_character(tree_string(value)))
        set_walls(text, tree_string(value));
    for (struct tree_member member = {0}; tree_next_member(legend, &member);) {
        size_t used = strlen(text->walls);
        if (json_is_name(tree_string(member.value), WALL_NAMES))
            snprintf(text->walls + used, sizeof text->walls - used, "%s%s", used ? "," : "",
                     member.key);
    }
}

/* A matrix of flags under a key like "walls" or "walkable". */
static void find_walls_by_key(struct json_text *text, const char *key,
                              const struct json_cells *cells)
{
    bool names_walls = json_is_name(key, WALL_NAMES);
    if (!names_walls && !json_is_name(key, FLOOR_NAMES))
        return;
    for (size_t i = 0; i < json_cells_count(cells); i++) {
        const struct tree *cell = cells->items[i];
        if (tree_kind(cell) != TREE_BOOLEAN && tree_number(cell, -1) != json_is_set(cell))
            return;
    }
    set_walls(text, names_walls ? "1" : "0");
}

bool json_text_write(struct json_text *text, const struct json_grid *grid,
                     const struct json_cells *cells, const struct hints *hints, struct error *error)
{
    *text = (struct json_text){0};
    if (!capture_open(&text->text, error))
        return false;
    find_stated_walls(text, grid);
    if (grid->layout == LAYOUT_STRINGS)
        write_strings(text->text.stream, grid->value);
    if (grid->layout == LAYOUT_OBSTACLES && !write_obstacles(text, grid, error))
        return false;
    if (cells->items) {
        find_walls_by_key(text, grid->key, cells);
        if (!write_cells(text, cells, hints->walls, error))
            return false;
    }
    if (text->has_words)
        set_walls(text, "#");
    return capture_close(&text->text, error);
}
