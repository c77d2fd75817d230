/* Rows of tokens with a separator between them, as programs print and spreadsheets save them. */
#include <ctype.h>

#include "base/csv.h"
#include "text/dialects.h"
#include "text/table_trim.h"
#include "text/vocabulary.h"

enum {
    MAX_INVALID_ROWS = 64, /* Titles and typing errors explain no more, so reading stops there. */
    TYPO_SHARE = 4,        /* With more invalid cells than one in so many, it is no table. */
};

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
        struct token_counts row = count_token_kinds(tokens->items + first, tokens->count - first);
        invalid_rows += row.of[TOKEN_INVALID] > 0;
    }
    return true;
}

static void warn_of(struct trim_doubts doubts, struct notes *notes)
{
    if (doubts.dropped_row)
        notes_add(notes, NOTE_WARNING, "", "took line %d for headings, and left it out of the map",
                  doubts.dropped_row);
    if (doubts.kept_row)
        notes_add(notes, NOTE_WARNING, "",
                  "took line %d for a row of the map; remove it if it is headings",
                  doubts.kept_row);
    if (doubts.dropped_column)
        notes_add(notes, NOTE_WARNING, "",
                  "took the first row and column for headings, and left them out of the map");
    if (doubts.kept_column)
        notes_add(notes, NOTE_WARNING, "",
                  "took the first column for cells of the map; remove it if it numbers the rows");
}

static bool is_mostly_numbers(struct token_counts counts)
{
    return 2 * counts.of[TOKEN_NUMBER] > counts.all;
}

/* A typing error in a table must not turn it into a maze of characters. */
static bool is_table(const struct tokens *tokens, struct token_counts counts)
{
    size_t invalid = counts.of[TOKEN_INVALID];
    if (invalid == 0 || is_mostly_numbers(counts))
        return true;
    bool is_rectangle =
        tokens->row_count > 2 && counts.all == tokens->row_count * (size_t)*tokens->lengths;
    return is_rectangle && invalid * TYPO_SHARE <= counts.all;
}

/* `notes` is NULL for a layer. */
static bool take_if_table(struct tokens *tokens, struct symbol_grid *symbols,
                          struct cell_table *table, struct notes *notes, struct error *error)
{
    struct trim_doubts doubts = {0};
    if (tokens->any_words)
        trim_layer(tokens);
    else
        doubts = trim_map(tokens);
    if (!tokens_are_regular(tokens))
        return true;
    struct token_counts counts = count_token_kinds(tokens->items, tokens->count);
    if (!is_table(tokens, counts))
        return true;
    size_t empty = counts.of[TOKEN_EMPTY];
    bool has_holes = empty > 0 && empty * HOLE_SHARE <= counts.all;
    if (has_holes && is_mostly_numbers(counts) && !tokens->any_words)
        return tokens_refuse(tokens, TOKEN_EMPTY, error);
    warn_of(doubts, notes);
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

static bool try_separators(struct symbol_grid *symbols, const char *separators, bool any_words,
                           struct cell_table *table, struct notes *notes, struct error *error)
{
    bool ok = true;
    for (; ok && *separators && !table->rows; separators++) {
        if (!may_separate(symbols, (uint8_t)*separators, any_words))
            continue;
        struct tokens tokens = {.symbols = symbols, .any_words = any_words};
        ok = split_lines(&tokens, (uint8_t)*separators, error);
        if (ok && tokens.count > 0)
            ok = take_if_table(&tokens, symbols, table, notes, error);
        tokens_destroy(&tokens);
    }
    return ok;
}

bool read_separated(struct symbol_grid *symbols, const char *separators, struct cell_table *table,
                    struct notes *notes, struct error *error)
{
    return try_separators(symbols, separators, false, table, notes, error);
}

bool read_separated_layer(struct symbol_grid *symbols, const char *separators,
                          struct cell_table *table, struct error *error)
{
    return try_separators(symbols, separators, true, table, NULL, error);
}
