/* The stages from JSON to a maze:
 *   json_search  the grids in the file
 *   json_grid    the cells of one of them
 *   json_ends    its start and goal
 *   json_rooms   its walls, if the cells are rooms; or else
 *   json_text    a text maze, for the text reader */
#include "formats/json_maze.h"

#include <ctype.h>

#include "base/memory.h"
#include "formats/json_ends.h"
#include "formats/json_rooms.h"
#include "formats/json_search.h"
#include "formats/json_text.h"
#include "text/legend.h"
#include "text/text.h"

enum { LOOK_AHEAD = 4096 }; /* Bytes of a list of strings in which an escape is looked for. */

struct json_file {
    const struct hints *hints;
    struct tree *root;
    struct json_grids grids;
    struct json_text *texts; /* One for each grid, since a maze points into its text. */
};

/* One maze while it is being read. */
struct json_maze {
    const struct json_grid *grid;
    struct json_cells cells;
    struct json_ends ends;
    struct json_text *text;
    struct hints hints;
    struct reading *reading;
};

/* An object after a comment or a Markdown fence is not valid JSON. It is recognised so as to be
 * refused, since the text reader would take its brackets for a maze. */
static bool starts_object(struct bytes file)
{
    while (has_prefix(file, "//") || has_prefix(file, "/*") || has_prefix(file, "```"))
        skip_past(&file, has_prefix(file, "/*") ? "*/" : "\n");
    return json_tree_starts_object(file.data, file.size);
}

/* Whether a second row follows on the same line. `rest` is within the first. */
static bool shares_line(struct bytes rest)
{
    bool is_row = rest.size > 1 && rest.data[1] != '"' && skip_past(&rest, "\"");
    return is_row && (has_prefix(rest, ",\"") || has_prefix(rest, ", \""));
}

/* A list needs a parser if it holds objects, escapes, cells that are words, or rows on one line. */
static bool recognises_json(struct bytes file)
{
    if (json_tree_first_character(file.data, file.size) != '[')
        return starts_object(file);
    int depth = 0;
    skip_prefix(&file, "\xef\xbb\xbf");
    for (; file.size > 0 && (*file.data == '[' || isspace(*file.data)); skip_bytes(&file, 1))
        depth += *file.data == '[';
    if (!skip_prefix(&file, "\""))
        return json_tree_starts_object(file.data, file.size);
    if (depth > 1 && file.size > 2 && isalpha(file.data[0]) && isalpha(file.data[1]))
        return true;
    if (file.size > LOOK_AHEAD)
        file.size = LOOK_AHEAD;
    return (depth == 1 && shares_line(file)) || skip_past(&file, "\\u");
}

static bool open_json(void **state, const struct source *source, struct contents *contents,
                      struct error *error)
{
    struct json_file *file = *state = allocate(1, sizeof *file, error);
    if (!file || !json_tree_parse(source->bytes.data, source->bytes.size, &file->root, error) ||
        !json_search(file->root, source->hints, &file->grids, error))
        return false;
    file->hints = source->hints;
    contents->mazes = file->grids.count;
    return (file->texts = allocate(file->grids.count, sizeof *file->texts, error)) != NULL;
}

/* A matrix is indexed by row first. Cells with their own x and y suggest that order instead. */
static struct end_evidence evidence_for(const struct json_maze *maze, struct point size)
{
    struct end_evidence evidence = {
        .size = size, .first = maze->cells.first, .rows_come_first = true};
    struct point unused;
    if (maze->cells.items && maze->cells.has_positions) {
        evidence.rows_come_first = json_point(maze->cells.items[0], &unused) == FORM_ROW_COLUMN;
        evidence.order_is_known = true;
    } else if (maze->grid->layout == LAYOUT_OBSTACLES) {
        evidence.rows_come_first = maze->text->rows_come_first;
        evidence.order_is_known = maze->text->has_pairs;
    }
    return evidence;
}

static bool read_rooms(struct json_maze *maze, struct room_walls *rooms, struct error *error)
{
    struct reading *reading = maze->reading;
    struct point size = {rooms->columns, rooms->rows};
    if (!json_ends_settle(&maze->ends, evidence_for(maze, size), &reading->notes, error))
        return false;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct points *points = &maze->ends.points[role];
        if (points->count > MAX_STATED_POINTS || *maze->ends.symbols[role])
            return fail(
                error,
                "cannot read the file's %s as at most %d rooms; give --from X,Y and --to X,Y",
                END_NAMES[role], MAX_STATED_POINTS);
        for (size_t i = 0; i < points->count; i++)
            stated_ends_add(&rooms->ends, role, points->items[i]);
    }
    return room_walls_read(rooms, &maze->hints, &reading->source, &reading->notes, error);
}

static bool read_text(const struct json_text *text, const struct hints *hints, struct maze *maze,
                      struct notes *notes, struct error *error)
{
    struct text_mazes *mazes = NULL;
    struct bytes bytes = {(const uint8_t *)text->text.text, text->text.size};
    size_t count = 0;
    bool ok = text_open(&mazes, bytes, hints, &count, error) &&
              text_read_maze(mazes, 0, maze, notes, error);
    text_close(mazes);
    if (ok && count > 1)
        notes_add(notes, NOTE_WARNING, "", "the rows seem to hold %zu mazes; read the first",
                  count);
    return ok;
}

/* The file's points count its rows, so they are of no use if the text reader left some out. */
static bool check_rows(const struct json_maze *maze, const struct maze *plain, struct error *error)
{
    if (maze->grid->layout != LAYOUT_STRINGS || plain->height == maze->grid->size.y)
        return true;
    if (plain->grid.step == 1)
        return fail(error,
                    "only %d of the %d rows seem to be the maze, so the file's start and goal may "
                    "not fit it; give --from X,Y and --to X,Y",
                    plain->height, maze->grid->size.y);
    notes_add(&maze->reading->notes, NOTE_WARNING, "",
              "took the file's start and goal for rooms of the line art");
    return true;
}

/* Where the numbers can be read in two ways, a reading without them shows which one fits. */
static bool settle_ends(struct json_maze *maze, struct error *error)
{
    struct notes *notes = &maze->reading->notes, *unused = NULL;
    struct end_evidence evidence =
        evidence_for(maze, maze->cells.items ? maze->cells.size : maze->grid->size);
    if (maze->ends.points[START].count + maze->ends.points[GOAL].count == 0)
        return true;
    if (maze->grid->layout != LAYOUT_STRINGS && !json_ends_may_be_swapped(&maze->ends))
        return json_ends_settle(&maze->ends, evidence, notes, error);
    struct hints hints = maze->hints;
    struct maze plain = {0};
    hints.from = hints.to = (struct places){0};
    hints.needs_start = hints.needs_goal = false;
    hints.crop = (struct typed_area){0};
    bool ok = (unused = allocate(1, sizeof *unused, error)) &&
              read_text(maze->text, &hints, &plain, unused, error) &&
              check_rows(maze, &plain, error);
    evidence.maze = &plain;
    evidence.size = (struct point){plain.width, plain.height};
    ok = ok && json_ends_settle(&maze->ends, evidence, notes, error);
    maze_destroy(&plain);
    free(unused);
    return ok;
}

/* Gives the file's end as if the user had. The caller frees `*owned`. */
static bool give_end(const struct json_ends *ends, enum end_role role, struct places *places,
                     struct place **owned, struct error *error)
{
    const struct points *points = &ends->points[role];
    if (places->count > 0)
        return true;
    if (!(places->items = *owned = allocate(points->count + 1, sizeof **owned, error)))
        return false;
    for (size_t i = 0; i < points->count; i++)
        places->items[places->count++] =
            (struct place){.kind = PLACE_POINT, .point = points->items[i], .text = ""};
    if (*ends->symbols[role])
        places->items[places->count++] =
            (struct place){.kind = PLACE_KEY, .text = ends->symbols[role]};
    return true;
}

static bool read_cells(struct json_maze *maze, struct error *error)
{
    struct hints *hints = &maze->hints;
    struct place *owned[2] = {NULL, NULL};
    if (!json_text_write(maze->text, maze->grid, &maze->cells, hints, error))
        return false;
    if (maze->text->has_words || (*maze->text->walls && !hints->walls))
        hints->walls = maze->text->walls;
    bool ok = settle_ends(maze, error) &&
              give_end(&maze->ends, START, &hints->from, &owned[START], error) &&
              give_end(&maze->ends, GOAL, &hints->to, &owned[GOAL], error) &&
              read_text(maze->text, hints, &maze->reading->source, &maze->reading->notes, error);
    free(owned[START]);
    free(owned[GOAL]);
    return ok;
}

/* Leaves no flags unless the grid is of rooms. Numbers that the user gives a meaning are not. */
static bool find_rooms(struct json_maze *maze, struct room_walls *rooms, struct error *error)
{
    const struct json_grid *grid = maze->grid;
    const struct hints *hints = &maze->hints;
    if (grid->layout == LAYOUT_WALL_MATRICES)
        return json_rooms_of_matrices(grid->value, hints->max_cells, rooms, error);
    if (grid->layout == LAYOUT_STRINGS)
        return true;
    if (!check_map_size((uint64_t)grid->size.x, (uint64_t)grid->size.y, hints->max_cells, error))
        return false;
    if (grid->layout == LAYOUT_OBSTACLES)
        return true;
    if (!json_cells_gather(grid, &maze->cells, error))
        return false;
    bool is_explained = options_name_cells(hints);
    if (is_explained && tree_kind(maze->cells.items[0]) == TREE_NUMBER)
        return true;
    return json_rooms_of_cells(&maze->cells, hints->max_cells, rooms, error);
}

static bool read_json(void *state, size_t index, struct reading *reading, struct error *error)
{
    struct json_file *file = state;
    struct json_maze maze = {.grid = &file->grids.items[index],
                             .text = &file->texts[index],
                             .hints = *file->hints,
                             .reading = reading};
    struct room_walls rooms = {0};
    bool ok =
        find_rooms(&maze, &rooms, error) &&
        json_ends_find(&maze.ends, maze.grid, &maze.cells, file->hints, &reading->notes, error);
    if (ok)
        ok = rooms.flags ? read_rooms(&maze, &rooms, error) : read_cells(&maze, error);
    free(rooms.flags);
    free(maze.cells.items);
    json_ends_destroy(&maze.ends);
    return ok;
}

static void close_json(void *state)
{
    struct json_file *file = state;
    if (!file)
        return;
    for (size_t i = 0; file->texts && i < file->grids.count; i++)
        capture_destroy(&file->texts[i].text);
    free(file->texts);
    free(file->grids.items);
    json_tree_destroy(file->root);
    free(file);
}

const struct reader JSON_READER = {
    .recognises = recognises_json, .open = open_json, .read = read_json, .close = close_json};
