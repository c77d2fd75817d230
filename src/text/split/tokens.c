#include "text/split/tokens.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/csv.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "text/legend/vocabulary.h"
#include "text/split/number_cells.h"

enum {
    RAGGED_SHARE = 4, /* No more than one row in so many may differ in length from the usual. */
    FIRST_WIDE_FORM = 0xff01, /* East Asian keyboards type ASCII from '!' to '~' as these. */
};

/* In any letter case. A cell that has no value cannot be entered, as if its cost had no end. */
static const struct {
    const char *word, *name;
} WORDS[] = {
    {"true", "1"},   {"false", "0"},  {"inf", "inf"},       {"infinity", "inf"},
    {"nan", "inf"},  {"na", "inf"},   {"null", "inf"},      {"none", "inf"},
    {"+inf", "inf"}, {"-inf", "inf"}, {"-infinity", "inf"}, {"-nan", "inf"},
};

static const uint8_t *symbols_of(const struct tokens *tokens, struct token token)
{
    return tokens->symbols->lines[token.line].symbols + token.column;
}

/* The name of the cell that a word like True or NaN stands for, or NULL. */
static const char *word_name(const uint8_t *chars, int width)
{
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strlen(WORDS[i].word) == (size_t)width &&
            strncasecmp(WORDS[i].word, (const char *)chars, (size_t)width) == 0)
            return WORDS[i].name;
    return NULL;
}

static bool is_cell_word(struct tokens *tokens, const uint8_t *chars, int width)
{
    char word[SYMBOL_NAME_SIZE] = "";
    memcpy(word, chars, (size_t)width);
    char *known =
        tokens->cell_words[(chars[0] * (unsigned)width + chars[width - 1]) % WORD_CACHE_SIZE];
    if (strcmp(known, word) == 0)
        return true;
    for (int i = 0; i < width; i++)
        if (!symbol_is_letter(chars[i]) && chars[i] != '_')
            return false;
    if (!name_as_cell(word))
        return false;
    stpcpy(known, word);
    return true;
}

static enum token_kind kind_of(struct tokens *tokens, const uint8_t *chars, int width)
{
    if (width == 0 || kind_of_character(*chars) == TOKEN_EMPTY)
        return TOKEN_EMPTY;
    if (width == 1)
        return kind_of_character(*chars);
    if (token_is_number(chars, width))
        return TOKEN_NUMBER;
    if (width >= SYMBOL_NAME_SIZE)
        return TOKEN_INVALID;
    bool is_character = width == 2 && chars[1] == SYMBOL_FILLER;
    if (is_character || tokens->any_words || is_cell_word(tokens, chars, width) ||
        word_name(chars, width))
        return TOKEN_SYMBOL;
    return TOKEN_INVALID;
}

struct token_counts count_token_kinds(const struct tokens *tokens, int first, int end)
{
    struct token_counts counts = {0};
    for (int y = first; y < end; counts.all += (size_t)tokens->rows[y++].count)
        for (int x = 0; x < tokens->rows[y].count; x++)
            counts.of[token_at(tokens, x, y).kind]++;
    return counts;
}

static void copy_name(const struct symbol_grid *symbols, const uint8_t *chars, int width,
                      char name[TOKEN_NAME_SIZE])
{
    char *end = name;
    for (int i = 0; i < width && end + SYMBOL_NAME_SIZE / 2 < name + TOKEN_NAME_SIZE; i++) {
        uint32_t wide_form = symbols->codes[chars[i]] - FIRST_WIDE_FORM;
        if (wide_form <= '~' - '!')
            *end++ = (char)('!' + wide_form);
        else
            end = stpcpy(end, symbols->text->names[chars[i]]);
    }
    *end = '\0';
}

bool token_standard_name(const uint8_t *chars, int width, char name[TOKEN_NAME_SIZE])
{
    if (!token_is_number(chars, width)) {
        const char *word = word_name(chars, width);
        if (word)
            stpcpy(name, word);
        return word != NULL;
    }
    number_name(token_number(chars, width), name);
    return true;
}

void token_name(const struct tokens *tokens, struct token token, char name[TOKEN_NAME_SIZE])
{
    const uint8_t *chars = symbols_of(tokens, token);
    enum token_kind kind = token.kind;
    if (kind == TOKEN_EMPTY) {
        stpcpy(name, " ");
        return;
    }
    bool keeps_spelling = tokens->any_words && kind != TOKEN_NUMBER;
    if (keeps_spelling || !token_standard_name(chars, token.width, name))
        copy_name(tokens->symbols, chars, token.width, name);
}

bool tokens_add(struct tokens *tokens, int line, int x, int end, struct error *error)
{
    const uint8_t *chars = tokens->symbols->lines[line].symbols;
    while (end - x > 1 && chars[end - 1] == ';') /* MATLAB ends its rows with one. */
        end--;
    struct csv_field field = {.first = x, .end = end};
    if (end - x > 1)
        field = csv_trim(chars, field);
    if (!reserve(&tokens->items, &tokens->capacity, tokens->count + 1, sizeof *tokens->items,
                 error))
        return false;
    tokens->items[tokens->count++] =
        (struct token){line, field.first, field.end - field.first,
                       kind_of(tokens, chars + field.first, field.end - field.first)};
    return true;
}

bool tokens_end_row(struct tokens *tokens, struct error *error)
{
    if (!reserve(&tokens->rows, &tokens->row_capacity, (size_t)tokens->row_count + 1,
                 sizeof *tokens->rows, error))
        return false;
    tokens->rows[tokens->row_count++] = (struct token_row){
        .first = tokens->row_first, .count = (int)(tokens->count - tokens->row_first)};
    tokens->row_first = tokens->count;
    return true;
}

bool tokens_add_packed(struct tokens *tokens, int line, uint8_t separator, bool *is_added,
                       struct error *error)
{
    struct row row = tokens->symbols->lines[line];
    int pitch = row_symbol(row, 2, 0) == ' ' ? 3 : 2;
    unsigned misfits = row.count % pitch != 1;
    for (int x = 0; x < row.count; x += pitch)
        misfits |= (unsigned)(row.symbols[x] <= '"') | (unsigned)(row.symbols[x] == separator);
    for (int x = 1; x + pitch - 2 < row.count; x += pitch)
        misfits |= (unsigned)(row.symbols[x] != separator) |
                   (unsigned)(row.symbols[x + pitch - 2] != (pitch == 3 ? ' ' : separator));
    if (!(*is_added = !misfits))
        return true;
    if (!tokens_end_row(tokens, error))
        return false;
    tokens->rows[tokens->row_count - 1] = (struct token_row){0, row.count / pitch + 1, line, pitch};
    return true;
}

void tokens_destroy(struct tokens *tokens)
{
    free(tokens->items);
    free(tokens->rows);
    *tokens = (struct tokens){0};
}

bool tokens_are_regular(const struct tokens *tokens)
{
    int odd = 0;
    int usual = tokens->row_count ? tokens->rows[tokens->row_count / 2].count : 0;
    for (int y = 0; y < tokens->row_count; y++)
        odd += tokens->rows[y].count != usual;
    bool few_are_odd = odd <= 1 || odd * RAGGED_SHARE <= tokens->row_count;
    return usual > 1 && few_are_odd;
}

bool tokens_refuse(const struct tokens *tokens, enum token_kind kind, struct error *error)
{
    int x = 0, y = 0;
    while (count_token_kinds(tokens, y, y + 1).of[kind] == 0)
        y++;
    while (token_at(tokens, x, y).kind != kind)
        x++;
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, token_at(tokens, x, y), name);
    int line = tokens->symbols->numbers[token_at(tokens, x, y).line];
    if (kind == TOKEN_EMPTY)
        return fail(error, "cell %d of line %d is empty, among numbers; fill it in", x + 1, line);
    return fail(error, "cell %d of line %d is '%s'; write one character, or a number like 1200.5",
                x + 1, line, name);
}

void fold_word(char *name)
{
    for (char *at = name; *at && name[1]; at++)
        *at = (char)tolower((unsigned char)*at);
}

static bool fill_cell(const struct tokens *tokens, struct token token, struct number_namer *namer,
                      struct point cell, struct error *error)
{
    const uint8_t *chars = symbols_of(tokens, token);
    uint8_t *symbol = table_cell(namer->table, cell.x, cell.y);
    if (token.width == 1 && *chars > ' ') {
        *symbol = *chars;
        return true;
    }
    enum token_kind kind = token.kind;
    if (kind == TOKEN_INVALID)
        return tokens_refuse(tokens, TOKEN_INVALID, error);
    if (kind == TOKEN_NUMBER && !tokens->any_words)
        return number_set_cell(namer, cell, token_number(chars, token.width), error);
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, token, name);
    if (!tokens->any_words)
        fold_word(name);
    return symbol_grid_intern(namer->symbols, name, strlen(name), symbol, error);
}

/* If so, the places of the cells follow from the first. */
static bool is_all_packed(const struct tokens *tokens)
{
    struct token_row first = tokens->rows[0];
    for (int y = 0; y < tokens->row_count; y++) {
        struct token_row row = tokens->rows[y];
        if (row.pitch == 0 || row.pitch != first.pitch || row.count != first.count ||
            row.line != first.line + y)
            return false;
    }
    return true;
}

static void fill_packed(const struct tokens *tokens, struct source_text *text,
                        struct cell_table *table)
{
    struct token_row first = tokens->rows[0];
    for (int y = 0; y < table->height; y++) {
        const uint8_t *symbols = tokens->symbols->lines[first.line + y].symbols + first.first;
        uint8_t *cells = table_cell(table, 0, y);
        for (int x = 0; x < first.count; x++)
            cells[x] = symbols[x * first.pitch];
    }
    text->origin = (struct point){text->origin.x + (int)first.first, first.line};
    text->pitch = (struct point){first.pitch, 1};
    text->cell_width = 1;
}

bool tokens_fill_table(const struct tokens *tokens, struct symbol_grid *symbols,
                       struct cell_table *table, struct error *error)
{
    int width = 0, height = tokens->row_count;
    for (int y = 0; y < height; y++)
        width = max_int(width, tokens->rows[y].count);
    if (!table_create(table, symbols, width, height, true, error))
        return false;
    table->of_tokens = true;
    if (is_all_packed(tokens)) {
        fill_packed(tokens, symbols->text, table);
        return true;
    }
    if (!(symbols->text->spans =
              allocate((size_t)width * (size_t)height, sizeof(struct text_span), error)))
        return false;
    struct number_namer namer = {.symbols = symbols, .table = table};
    struct text_span *span = symbols->text->spans;
    for (struct point at = {0, 0}; at.y < height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            struct token token = token_at(tokens, at.x, at.y);
            *span++ =
                (struct text_span){token.line, token.column + symbols->text->origin.x, token.width};
            if (token.width >= 0 && !fill_cell(tokens, token, &namer, at, error))
                return false;
        }
    }
    return true;
}
