#include "text/wall_rivals.h"

#include "grid/components.h"
#include "grid/sets.h"
#include "text/glyphs.h"
#include "text/table_border.h"

enum {
    MAX_MARKS = 4,    /* More cells of other symbols are terrain or items. */
    POCKET_SHARE = 4, /* A pocket has at most one cell in so many of the floor... */
    LARGE_THIRDS = 2, /* ...and a large region at least so many thirds of it. */
    USUAL_TENTHS = 9, /* So many passages lie between walls. The rest are slips. */
};

struct marks {
    struct point cells[MAX_MARKS];
    int count;
};

struct mark_regions {
    int64_t floor, smallest; /* Cells of all the floor, and of the smallest region with a mark. */
    bool are_one;
};

static struct marks find_marks(const struct cell_table *table, int floor, int wall,
                               const bool *is_wall)
{
    struct marks marks = {0};
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->rows[at.y].count && marks.count < MAX_MARKS; at.x++) {
            uint8_t symbol = table_at(table, at.x, at.y);
            if (symbol != floor && symbol != wall && symbol != SYMBOL_VOID && !is_wall[symbol])
                marks.cells[marks.count++] = at;
        }
    }
    return marks;
}

static bool measure_regions(struct legend trial, int wall, const struct marks *marks,
                            struct mark_regions *regions, struct error *error)
{
    struct maze maze = {0};
    trial.is_wall[wall] = true;
    bool ok = legend_apply(&trial, &maze, error);
    struct flood_fill fill = {.set = &maze.grid};
    *regions = (struct mark_regions){.smallest = INT64_MAX, .are_one = true};
    if (ok)
        regions->floor = set_count(&maze.grid, grid_area(&maze.grid));
    for (int i = 0; ok && i < marks->count; i++) {
        struct component region;
        ok = flood_fill_take(&fill, marks->cells[i], &region, error);
        if (!ok || region.size == 0) /* It lay in the region of an earlier mark. */
            continue;
        regions->are_one = i == 0;
        if (region.size < regions->smallest)
            regions->smallest = region.size;
    }
    flood_fill_destroy(&fill);
    maze_destroy(&maze);
    return ok;
}

bool marks_prefer_swap(const struct legend *legend, int floor, int wall, bool *prefers,
                       struct error *error)
{
    size_t others = 0;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (symbol != floor && symbol != wall && !legend->is_wall[symbol])
            others += legend->counts[symbol];
    *prefers = false;
    if (others < 2 || others > MAX_MARKS)
        return true;
    struct marks marks = find_marks(legend->table, floor, wall, legend->is_wall);
    struct mark_regions usual, rival;
    if (!measure_regions(*legend, wall, &marks, &usual, error))
        return false;
    if (usual.are_one || usual.smallest * POCKET_SHARE > usual.floor)
        return true;
    if (!measure_regions(*legend, floor, &marks, &rival, error))
        return false;
    *prefers = rival.are_one && 3 * rival.smallest >= LARGE_THIRDS * rival.floor;
    return true;
}

/* A blank beyond the text. */
static uint8_t symbol_at(const struct cell_table *table, int x, int y)
{
    return y >= 0 && y < table->height ? row_symbol(table->rows[y], x, ' ') : ' ';
}

bool lines_are_passages(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    size_t lines = legend->counts['-'] + legend->counts['|'], between_walls = 0;
    if (lines == 0 || legend->counts['#'] == 0)
        return false;
    for (int y = 0; y < table->height; y++) {
        for (int x = 0; x < table->rows[y].count; x++) {
            uint8_t symbol = table_at(table, x, y);
            int dx = symbol == '|', dy = symbol == '-';
            between_walls += dx != dy && symbol_at(table, x - dx, y - dy) == '#' &&
                             symbol_at(table, x + dx, y + dy) == '#';
        }
    }
    return 10 * between_walls >= USUAL_TENTHS * lines;
}

static int count_neighbours(const struct cell_table *table, struct point at, const char *symbols)
{
    int count = 0;
    for (int direction = NORTH; direction <= EAST; direction++) {
        struct point next = point_moved(at, direction, 1);
        count += is_in(symbols, symbol_at(table, next.x, next.y));
    }
    return count;
}

bool is_dungeon(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    size_t corridors_in_rock = 0, dots_in_rooms = 0;
    for (const char *symbol = "#.|- "; *symbol; symbol++)
        if (legend->counts[(uint8_t)*symbol] == 0)
            return false;
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->rows[at.y].count; at.x++) {
            uint8_t symbol = table_at(table, at.x, at.y);
            if (symbol == '#')
                corridors_in_rock += count_neighbours(table, at, ".") == 0;
            else if (symbol == '.')
                dots_in_rooms += count_neighbours(table, at, " #") == 0;
        }
    }
    /* A doorway with no door is a dot beside a corridor, and a small dungeon has many. */
    return 3 * corridors_in_rock >= LARGE_THIRDS * legend->counts['#'] &&
           3 * dots_in_rooms >= LARGE_THIRDS * legend->counts['.'];
}

int frame_symbol(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    int frame = table_at(table, 0, 0);
    bool has_bits = !legend_is_rare(legend, '0') && !legend_is_rare(legend, '1');
    if (!has_bits || frame < ' ' || frame == '0' || frame == '1')
        return -1;
    struct border_count count = border_count(table, frame);
    return border_lacks_only_doors(count) && count.found == legend->counts[frame] ? frame : -1;
}
