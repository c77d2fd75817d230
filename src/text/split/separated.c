/* Rows of tokens with a separator between them, as programs print and spreadsheets save them, and
 * the titles, headings and empty margins that those put round a table. */
#include "text/split/dialects.h"

#include <stdlib.h>

#include "base/csv.h"
#include "text/legend/vocabulary.h"
#include "text/split/tokens.h"

enum {
    MAX_INVALID_ROWS = 64, /* Titles and typing errors explain no more, so reading stops there. */
    TYPO_SHARE = 4,        /* With more invalid cells than one in so many, it is no table. */
    HOLE_SHARE = 8,        /* Empty cells that are rarer than one in so many are not the floor. */
    MIN_HEADING_CELLS = 4, /* Fewer cells may count up by chance. */
    CERTAIN_HEADING_CELLS = 8, /* So many do not. */
};

/* The part of the tokens that is the map, while it is narrowed down. */
struct trimmer {
    struct tokens *tokens;
    int top, bottom, left, right; /* The last two of each pair are just beyond it. */
    struct notes doubts;          /* They count only if the tokens prove to be a table. */
};

static int line_number(const struct tokens *tokens, int y)
{
    return tokens->symbols->numbers[token_at(tokens, 0, y).line];
}

static bool is_empty_row(const struct tokens *tokens, int y)
{
    int x = 0;
    while (x < tokens->rows[y].count && token_at(tokens, x, y).kind == TOKEN_EMPTY)
        x++;
    return x == tokens->rows[y].count;
}

static void doubt_dropped_row(struct trimmer *trimmer, int y)
{
    notes_add(&trimmer->doubts, NOTE_WARNING, "",
              "took line %d for headings, and left it out of the map",
              line_number(trimmer->tokens, y));
}

/* Returns the row that the titles from `y` on end at, going `way`. A title is a few words with
 * empty cells after them, or the names of the columns. */
static int skip_titles(struct trimmer *trimmer, int y, int way)
{
    for (int next = y; next + way >= trimmer->top && next + way < trimmer->bottom; next += way) {
        struct token_counts row = count_token_kinds(trimmer->tokens, next, next + 1);
        size_t words = row.of[TOKEN_INVALID];
        bool is_names = 2 * words > row.all && row.of[TOKEN_NUMBER] == 0;
        if (row.of[TOKEN_EMPTY] == row.all)
            continue;
        if (words == 0 || row.all < 2 || (2 * row.of[TOKEN_EMPTY] < row.all && !is_names))
            break;
        y = next + way;
        if (row.of[TOKEN_SYMBOL] >= words)
            doubt_dropped_row(trimmer, next);
    }
    return y;
}

/* A number's value, or else the code of the first character. */
static double value_at(const struct tokens *tokens, int x, int y)
{
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, token_at(tokens, x, y), name);
    return token_at(tokens, x, y).kind == TOKEN_NUMBER ? strtod(name, NULL) : *name;
}

/* Whether `count` tokens from `at` on go 0, 1, 2 or A, B, C. Empty rows are passed over. */
static bool counts_up(const struct tokens *tokens, struct point at, int direction, int count)
{
    double expected = value_at(tokens, at.x, at.y);
    for (; count > 0; count--, at = point_moved(at, direction, 1))
        if (value_at(tokens, at.x, at.y) == expected)
            expected++;
        else if (direction == EAST || !is_empty_row(tokens, at.y))
            return false;
    return true;
}

static bool body_has_number_from(const struct trimmer *trimmer, double least)
{
    const struct tokens *tokens = trimmer->tokens;
    for (int y = trimmer->top + 1; y < trimmer->bottom; y++)
        for (int x = 0; x < tokens->rows[y].count; x++)
            if (token_at(tokens, x, y).kind == TOKEN_NUMBER && value_at(tokens, x, y) >= least)
                return true;
    return false;
}

/* A first row of 0, 1, 2, 3 with no empty corner may be cells. It is, if its numbers are of the
 * size that the rest has. */
static bool is_bare_heading(struct trimmer *trimmer, int count)
{
    const struct tokens *tokens = trimmer->tokens;
    int y = trimmer->top;
    double first = value_at(tokens, 0, y);
    bool of_numbers = token_at(tokens, 0, y).kind == TOKEN_NUMBER,
         is_usual = first == 0 || first == 'A' || first == 'a';
    bool has_such_numbers =
        of_numbers && body_has_number_from(trimmer, value_at(tokens, count - 1, y));
    bool is_heading = is_usual && (!has_such_numbers || count >= CERTAIN_HEADING_CELLS);
    if (is_heading && (of_numbers || token_at(tokens, 0, y + 1).kind != TOKEN_NUMBER))
        doubt_dropped_row(trimmer, y);
    if (!is_heading && (is_usual || (first == 1 && !has_such_numbers)))
        notes_add(&trimmer->doubts, NOTE_WARNING, "",
                  "took line %d for a row of the map; remove it if it is headings",
                  line_number(tokens, y));
    return is_heading;
}

/* pandas numbers the columns, and under an empty corner the rows too. Where blanks separate the
 * cells, the corner is missing. Says whether the top row is headings, and moves `left` past any. */
static bool find_headings(struct trimmer *trimmer)
{
    const struct tokens *tokens = trimmer->tokens;
    int y = trimmer->top, length = tokens->rows[y].count, below = tokens->rows[y + 1].count;
    bool has_corner = token_at(tokens, 0, y).kind == TOKEN_EMPTY,
         lacks_corner = length + 1 == below && !has_corner;
    int count = length - has_corner;
    while (count > 0 && token_at(tokens, has_corner + count - 1, y).kind == TOKEN_EMPTY)
        count--;
    if (count + (has_corner || lacks_corner) < MIN_HEADING_CELLS ||
        !counts_up(tokens, (struct point){has_corner, y}, EAST, count))
        return false;
    bool numbers_rows = counts_up(tokens, (struct point){0, y + 1}, SOUTH, trimmer->bottom - y - 1);
    if (lacks_corner)
        return (trimmer->left = numbers_rows);
    if (length != below || counts_up(tokens, (struct point){has_corner, y + 1}, EAST, count))
        return false;
    if (!has_corner)
        return is_bare_heading(trimmer, count);
    double first = value_at(tokens, 1, y);
    trimmer->left = numbers_rows || first == 0 || first == 'A' || first == 'a' ||
                    token_at(tokens, 0, y + 1).kind != TOKEN_NUMBER;
    if (trimmer->left && !numbers_rows)
        notes_add(&trimmer->doubts, NOTE_WARNING, "",
                  "took the first row and column for headings, and left them out of the map");
    return trimmer->left;
}

/* Narrows the columns to those that have something in them. Says whether the empty cells among
 * them are floor, and whether the top and bottom rows are mostly filled. */
static bool find_used_columns(struct trimmer *trimmer, bool *is_framed)
{
    const struct tokens *tokens = trimmer->tokens;
    int first = trimmer->left;
    int64_t filled = 0, filled_rows = 0, at_top = 0, in_row = 0;
    trimmer->left = INT32_MAX;
    for (int y = trimmer->top; y < trimmer->bottom; y++) {
        in_row = 0;
        for (int x = first; x < tokens->rows[y].count; x++) {
            if (token_at(tokens, x, y).kind == TOKEN_EMPTY)
                continue;
            trimmer->left = min_int(trimmer->left, x);
            trimmer->right = max_int(trimmer->right, x + 1);
            in_row++;
        }
        at_top = filled == 0 ? in_row : at_top;
        filled += in_row;
        filled_rows += in_row > 0;
    }
    int64_t width = (int64_t)trimmer->right - trimmer->left, cells = width * filled_rows;
    *is_framed = 3 * at_top >= 2 * width && 3 * in_row >= 2 * width;
    return (cells - filled) * HOLE_SHARE > cells;
}

/* Keeps only that part, less the empty rows that are gaps. */
static void keep_part(const struct trimmer *trimmer, bool has_empty_floor)
{
    struct tokens *tokens = trimmer->tokens;
    int kept = 0;
    for (int y = trimmer->top; y < trimmer->bottom; y++) {
        struct token_row row = tokens->rows[y];
        bool is_gap = !(has_empty_floor && row.count > 1) && is_empty_row(tokens, y);
        row.count = min_int(row.count, trimmer->right) - trimmer->left;
        row.first += (size_t)trimmer->left * (size_t)max_int(row.pitch, 1);
        if (row.count > 0 && !is_gap)
            tokens->rows[kept++] = row;
    }
    tokens->row_count = kept;
}

static void trim_map(struct trimmer *trimmer)
{
    const struct tokens *tokens = trimmer->tokens;
    int top = trimmer->top = skip_titles(trimmer, 0, 1);
    int bottom = trimmer->bottom = skip_titles(trimmer, trimmer->bottom - 1, -1) + 1;
    while (trimmer->top + 1 < trimmer->bottom && is_empty_row(tokens, trimmer->top))
        trimmer->top++;
    while (trimmer->top + 1 < trimmer->bottom && is_empty_row(tokens, trimmer->bottom - 1))
        trimmer->bottom--;
    if (trimmer->top + 1 < trimmer->bottom && find_headings(trimmer)) {
        top = ++trimmer->top;
        bottom = trimmer->bottom;
    }
    int left = trimmer->left, rows = trimmer->bottom - trimmer->top;
    double first = value_at(tokens, 0, trimmer->top);
    bool may_number_rows = left == 0 && rows >= MIN_HEADING_CELLS && (first == 0 || first == 1);
    if (may_number_rows && counts_up(tokens, (struct point){0, trimmer->top}, SOUTH, rows) &&
        !counts_up(tokens, (struct point){1, trimmer->top}, SOUTH, rows))
        notes_add(&trimmer->doubts, NOTE_WARNING, "",
                  "took the first column for cells of the map; remove it if it numbers the rows");
    /* Empty cells round the rest are a margin, unless they may be the floor of a map with no frame.
     */
    bool is_framed, has_empty_floor = find_used_columns(trimmer, &is_framed);
    if (has_empty_floor && !is_framed) {
        trimmer->top = top;
        trimmer->bottom = bottom;
        trimmer->left = left;
        trimmer->right = INT32_MAX;
    }
    keep_part(trimmer, has_empty_floor);
}

/* A layer is scaled to fit its map, so every cell counts. This removes only the empty cell that a
 * separator at the end of each row makes. */
static void trim_layer(struct trimmer *trimmer)
{
    bool is_framed;
    if ((int)count_token_kinds(trimmer->tokens, 0, trimmer->bottom).of[TOKEN_EMPTY] !=
        trimmer->bottom)
        return;
    find_used_columns(trimmer, &is_framed);
    trimmer->left = 0;
    keep_part(trimmer, true);
}

static int token_end(struct row line, int x, uint8_t separator)
{
    /* Most cells are one character, which may be a quote. */
    if (x + 1 < line.count && line.symbols[x + 1] == separator && line.symbols[x] != separator)
        return x + 1;
    return csv_field_at(line.symbols, line.count, x, separator).end;
}

static bool split_lines(struct tokens *tokens, uint8_t separator, struct error *error)
{
    int invalid_rows = 0;
    for (int y = 0; y < tokens->symbols->line_count && invalid_rows < MAX_INVALID_ROWS; y++) {
        struct row line = tokens->symbols->lines[y];
        size_t first = tokens->count;
        bool is_packed;
        if (!tokens_add_packed(tokens, y, separator, &is_packed, error))
            return false;
        if (is_packed)
            continue;
        for (int x = 0, end; x <= line.count; x = end + 1) {
            end = token_end(line, x, separator);
            bool is_padding = end == x && separator == ' ';
            if (!is_padding && !tokens_add(tokens, y, x, end, error))
                return false;
        }
        if (tokens->count == first)
            continue;
        if (!tokens_end_row(tokens, error))
            return false;
        struct token_counts row =
            count_token_kinds(tokens, tokens->row_count - 1, tokens->row_count);
        invalid_rows += row.of[TOKEN_INVALID] > 0;
    }
    return true;
}

/* `notes` is NULL for a layer. */
static bool take_if_table(struct tokens *tokens, struct symbol_grid *symbols,
                          struct cell_table *table, struct notes *notes, struct error *error)
{
    struct trimmer trimmer = {.tokens = tokens, .bottom = tokens->row_count};
    (notes ? trim_map : trim_layer)(&trimmer);
    if (!tokens_are_regular(tokens))
        return true;
    /* A typing error in a table must not turn it into a maze of characters. */
    struct token_counts counts = count_token_kinds(tokens, 0, tokens->row_count);
    size_t invalid = counts.of[TOKEN_INVALID], empty = counts.of[TOKEN_EMPTY];
    bool is_mostly_numbers = 2 * counts.of[TOKEN_NUMBER] > counts.all;
    bool is_rectangle = tokens->row_count > 2 &&
                        counts.all == (size_t)tokens->row_count * (size_t)tokens->rows->count;
    if (invalid > 0 && !is_mostly_numbers && !(is_rectangle && invalid * TYPO_SHARE <= counts.all))
        return true;
    if (notes && is_mostly_numbers && empty > 0 && empty * HOLE_SHARE <= counts.all)
        return tokens_refuse(tokens, TOKEN_EMPTY, error);
    if (notes)
        notes_append(notes, &trimmer.doubts);
    return tokens_fill_table(tokens, symbols, table, error);
}

static bool has_run_of_digits(const struct symbol_grid *symbols)
{
    struct row line = symbols->lines[0];
    for (int x = 1; x < line.count; x++)
        if (line.symbols[x] < FIRST_FREE_SYMBOL && isdigit(line.symbols[x]) &&
            line.symbols[x] == line.symbols[x - 1])
            return true;
    return false;
}

bool begins_with_cell_word(struct row line)
{
    char word[SYMBOL_NAME_SIZE] = "";
    for (int x = 0; x + 1 < SYMBOL_NAME_SIZE && symbol_is_letter(row_symbol(line, x, ' ')); x++)
        word[x] = (char)line.symbols[x];
    return is_in("#.?", (uint8_t)name_as_cell(word));
}

/* Blanks separate cells only between numbers or words. Elsewhere they may be floor. */
static bool may_separate(const struct symbol_grid *symbols, uint8_t separator, bool any_words)
{
    if (symbols->counts[separator] < (size_t)symbols->line_count)
        return false;
    if (separator != ' ' || any_words)
        return true;
    size_t digits = 0, shown = 0, different = 0;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        shown += symbols->counts[symbol];
        if (symbol < FIRST_FREE_SYMBOL && isdigit(symbol)) {
            digits += symbols->counts[symbol];
            different += symbols->counts[symbol] > 0;
        }
    }
    /* One digit among blanks is a wall and its floor, unless the blanks only part single digits. */
    if (different == 1 && has_run_of_digits(symbols))
        return false;
    return 2 * digits > shown || begins_with_cell_word(symbols->lines[symbols->line_count / 2]);
}

bool read_separated(struct symbol_grid *symbols, const char *separators, struct cell_table *table,
                    struct notes *notes, struct error *error)
{
    bool ok = true;
    for (; ok && *separators && !table->rows; separators++) {
        struct tokens tokens = {.symbols = symbols, .any_words = !notes};
        if (may_separate(symbols, (uint8_t)*separators, tokens.any_words))
            ok = split_lines(&tokens, (uint8_t)*separators, error);
        if (ok && tokens.row_count > 0)
            ok = take_if_table(&tokens, symbols, table, notes, error);
        tokens_destroy(&tokens);
    }
    return ok;
}
