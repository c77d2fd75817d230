/* A generated maze is written in every style, and in every way of saving a file, and read back. */
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "generate/generate.h"
#include "support/hints.h"
#include "support/testing.h"
#include "text/text.h"

/* How a cell is written, by what it is. */
struct grid_style {
    const char *wall, *floor, *start, *goal;
    const char *between, *row_begins, *row_ends, *first, *last;
};

static const struct grid_style GRID_STYLES[] = {
    {"#", ".", "S", "E", "", "", "\n", "", ""},
    {"#", " ", " ", " ", "", "", "\n", "", ""},
    {"X", "o", "a", "b", "", "", "\n", "", ""},
    {"*", " ", "s", "g", "", "", "\n", "", ""},
    {"%", " ", "P", ".", "", "", "\n", "", ""},
    {"w", "c", "c", "c", " ", "", "\n", "", ""},
    {"#", " ", "S", "F", " ", "", "\n", "", ""},
    {"██", "  ", "  ", "  ", "", "", "\n", "", ""},
    {"[]", "  ", "S ", "E ", "", "", "\n", "", ""},
    {"▓", "░", "A", "Z", "", "", "\n", "", ""},
    {"⬛", "⬜", "⬜", "⬜", "", "", "\n", "", ""},
    {"\033[34m#\033[0m", " ", "S", "E", "", "", "\n", "", ""},
    {"1", "0", "0", "0", "", "", "\n", "", ""},
    {"0", "1", "1", "1", " ", "", "\n", "", ""},
    {"1", "0", "2", "3", ",", "", ",\n", "", ""},
    {"-1", " 0", " 1", " 2", " ", "", "\n", "", ""},
    {"1.0", "0.0", "0.0", "0.0", ";", "", "\n", "", ""},
    {"#", "", "S", "E", "\t", "", "\n", "", ""},
    {"1", "0", "0", "0", ", ", "[", "], ", "{\"maze\": [", "]}\n"},
    {"1", "0", "0", "0", " ", " [", "]\n", "[", "]\n"},
    {"1", "0", "0", "0", ",", "    {", "}, // row\n", "int maze[9][9] = {\n", "};\n"},
    {"'#'", "' '", "'S'", "'E'", ", ", "    [", "],\n", "maze = [\n", "]\n"},
    {"#", " ", "S", "E", "", "    \"", "\",\n", "level = [\n", "]\n"},
};

static void write_grid(FILE *out, const struct maze *maze, const struct grid_style *style)
{
    fputs(style->first, out);
    for (struct point at = {0, 0}; at.y < maze->height; at.y++) {
        fputs(style->row_begins, out);
        for (at.x = 0; at.x < maze->width; at.x++)
            fprintf(out, "%s%s", at.x ? style->between : "",
                    point_equal(at, maze->starts.items->at)  ? style->start
                    : point_equal(at, maze->goals.items->at) ? style->goal
                    : grid_open(&maze->grid, at.x, at.y)     ? style->floor
                                                             : style->wall);
        fputs(style->row_ends, out);
    }
    fputs(style->last, out);
}

struct art_style {
    const char *post, *level, *upright; /* No post means box drawing. */
    int across, down;                   /* A room's columns and lines. */
};

static const struct art_style ART_STYLES[] = {
    {"+", "-", "|", 1, 1},  {"+", "-", "|", 2, 1},  {"o", "-", "|", 3, 1},  {"+", "-", "|", 5, 2},
    {".", "-", "I", 2, 1},  {NULL, "─", "│", 3, 1}, {NULL, "─", "│", 1, 0}, {NULL, "─", "│", 0, 0},
    {NULL, "_", "|", 1, 0}, {NULL, "_", "|", 2, 0},
};

static bool is_wall(const struct grid *grid, int x, int y)
{
    return grid_contains(grid, (struct point){x, y}) && !grid_open(grid, x, y);
}

static const char *post_at(const struct grid *grid, int x, int y)
{
    static const char *const BOXES[] = {"·", "╵", "╴", "┘", "╷", "│", "┐", "┤",
                                        "╶", "└", "─", "┴", "┌", "├", "┬", "┼"};
    return BOXES[is_wall(grid, x, y - 1) | is_wall(grid, x - 1, y) << 1 |
                 is_wall(grid, x, y + 1) << 2 | is_wall(grid, x + 1, y) << 3];
}

static const char *art_at(const struct grid *grid, const struct art_style *style, int x, int y)
{
    if (*style->level == '_')
        return x % 2 ? is_wall(grid, x, y) ? "_" : " " : is_wall(grid, x, y - 1) ? "|" : " ";
    if (x % 2 == 0 && y % 2 == 0)
        return style->post ? style->post : post_at(grid, x, y);
    return !is_wall(grid, x, y) ? " " : x % 2 ? style->level : style->upright;
}

static void write_art(FILE *out, const struct grid *grid, const struct art_style *style)
{
    for (int y = 0; y < grid->height; y++) {
        for (int line = 0; line < (y % 2 ? style->down : 1); line++) {
            for (int x = 0; x < grid->width; x++)
                for (int column = 0; column < (x % 2 ? style->across : 1); column++)
                    fputs(art_at(grid, style, x, y), out);
            fputc('\n', out);
        }
    }
}

static bool read_first(struct bytes text, const struct hints *hints, struct maze *maze,
                       struct notes *notes, struct error *error)
{
    struct text_mazes *mazes;
    size_t count;
    *maze = (struct maze){0};
    bool ok = text_open(&mazes, text, hints, &count, error) &&
              text_read_maze(mazes, 0, maze, notes, error);
    text_close(mazes);
    return ok;
}

struct saving {
    const char *before, *indent, *line_end, *after;
};

static const struct saving SAVINGS[] = {
    {"", "", "\n", ""},
    {"\xef\xbb\xbf", "", "\r\n", "\r\n\r\n"},
    {"", "", "\r", "\x1a"},
    {"\n\n", "    ", "  \n", "  \n"},
    {"", "\t", "\n", ""},
    {"", "", "\n\n", ""},
    {"The Great Maze\n==============\n\n", "", "\n",
     "\nFind the way from the top to the bottom.\n"},
    {"15 11\n1 0\n", "", "\n", ""},
    {"Лабиринт номер 3\n```\n", "", "\n", "```\n"},
};

static void assert_reads_back(const char *text, const struct saving *saving,
                              const struct maze *want, int step)
{
    struct capture file;
    assert_ok(capture_open(&file, &error));
    fputs(saving->before, file.stream);
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        fprintf(file.stream, "%s%.*s%s", saving->indent, (int)(end - text), text, saving->line_end);
    fputs(saving->after, file.stream);
    assert_ok(capture_close(&file, &error));

    struct hints hints = plain_hints(UINT32_MAX);
    struct notes notes = {0};
    struct maze got;
    struct error cause = {""};
    bool same =
        read_first((struct bytes){(uint8_t *)file.text, file.size}, &hints, &got, &notes, &cause) &&
        got.grid.step == step && got.grid.width == want->width && got.grid.height == want->height &&
        memcmp(got.grid.bits, want->grid.bits, grid_words(&got.grid) * sizeof(uint64_t)) == 0 &&
        got.starts.count == 1 && got.goals.count == 1 && got.starts.items->at.y == 0 &&
        got.goals.items->at.y == got.height - 1;
    if (!same)
        fail_msg("misread as %dx%d (%s):\n%s", got.grid.width, got.grid.height, cause.message,
                 file.text);
    maze_destroy(&got);
    capture_destroy(&file);
}

static void try_style(const struct grid_style *grid_style, const struct art_style *art_style)
{
    for (int seed = 0; seed < 12; seed++) {
        struct recipe recipe = {
            3 + seed * 5 % 31, 3 + seed % 7, (uint64_t)seed, (enum style)(seed % 3), 0,
            SHAPE_BLOCKS,      false};
        struct maze maze;
        struct capture text;
        assert_ok(generate_maze(&recipe, UINT32_MAX, &maze, &error) && capture_open(&text, &error));
        if (grid_style)
            write_grid(text.stream, &maze, grid_style);
        else
            write_art(text.stream, &maze.grid, art_style);
        assert_ok(capture_close(&text, &error));
        for (size_t i = 0; i < COUNT_OF(SAVINGS); i++)
            assert_reads_back(text.text, &SAVINGS[i], &maze, grid_style ? 1 : 2);
        capture_destroy(&text);
        maze_destroy(&maze);
    }
}

TEST(grids_of_every_style_read_back)
{
    for (size_t i = 0; i < COUNT_OF(GRID_STYLES); i++)
        try_style(&GRID_STYLES[i], NULL);
}

TEST(line_art_of_every_style_reads_back)
{
    for (size_t i = 0; i < COUNT_OF(ART_STYLES); i++)
        try_style(NULL, &ART_STYLES[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_of_every_style_read_back),
        cmocka_unit_test(line_art_of_every_style_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
