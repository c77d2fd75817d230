#include "text/tokens.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/csv.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "text/number_cells.h"

enum {
    RAGGED_SHARE = 4, /* No more than one row in so many may differ in length from the usual. */
    FIRST_WIDE_FORM = 0xff01, /* East Asian keyboards type ASCII from '!' to '~' as these. */
};

/* In any letter case. A cell that has no value cannot be entered, as if its cost had no end. */
static const struct {
    const char *word, *name;
} WORDS[] = {
    {"true", "1"},   {"false", "0"},  {"inf", "inf"},  {"infinity", "inf"}, {"nan", "inf"},
    {"na", "inf"},   {"null", "inf"}, {"none", "inf"}, {"wall", "#"},       {"floor", "."},
    {"open", "."},   {"empty", "."},  {"path", "."},   {"start", "S"},      {"end", "E"},
    {"goal", "E"},   {"exit", "E"},   {"+inf", "inf"}, {"-inf", "inf"},     {"-infinity", "inf"},
    {"-nan", "inf"},
};

static const uint8_t *symbols_of(const struct tokens *tokens, struct text_span token)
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

enum token_kind token_kind(const struct tokens *tokens, struct text_span token)
{
    const uint8_t *chars = symbols_of(tokens, token);
    if (token.width == 0 || *chars == ' ' || *chars == '\t')
        return TOKEN_EMPTY;
    if (token.width == 1)
        return isdigit(*chars) ? TOKEN_NUMBER : TOKEN_SYMBOL;
    if (token_is_number(chars, token.width))
        return TOKEN_NUMBER;
    bool is_character = token.width == 2 && chars[1] == SYMBOL_FILLER;
    bool is_word =
        tokens->any_words ? token.width < SYMBOL_NAME_SIZE : word_name(chars, token.width) != NULL;
    return is_character || is_word ? TOKEN_SYMBOL : TOKEN_INVALID;
}

struct token_counts tokens_count_kinds(const struct tokens *tokens, const struct text_span *first,
                                       size_t count)
{
    struct token_counts counts = {.all = count};
    for (size_t i = 0; i < count; i++)
        counts.of[token_kind(tokens, first[i])]++;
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

void token_name(const struct tokens *tokens, struct text_span token, char name[TOKEN_NAME_SIZE])
{
    const uint8_t *chars = symbols_of(tokens, token);
    enum token_kind kind = token_kind(tokens, token);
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
    tokens->items[tokens->count++] = (struct text_span){line, field.first, field.end - field.first};
    return true;
}

bool tokens_end_row(struct tokens *tokens, struct error *error)
{
    if (!reserve(&tokens->lengths, &tokens->row_capacity, tokens->row_count + 1,
                 sizeof *tokens->lengths, error))
        return false;
    tokens->lengths[tokens->row_count++] = (int)(tokens->count - tokens->row_first);
    tokens->row_first = tokens->count;
    return true;
}

void tokens_destroy(struct tokens *tokens)
{
    free(tokens->items);
    free(tokens->lengths);
    *tokens = (struct tokens){0};
}

bool tokens_are_regular(const struct tokens *tokens)
{
    size_t odd = 0;
    int usual = tokens->row_count ? tokens->lengths[tokens->row_count / 2] : 0;
    for (size_t y = 0; y < tokens->row_count; y++)
        odd += tokens->lengths[y] != usual;
    bool few_are_odd = odd <= 1 || odd * RAGGED_SHARE <= tokens->row_count;
    return usual > 1 && few_are_odd;
}

bool tokens_refuse(const struct tokens *tokens, enum token_kind kind, struct error *error)
{
    const struct text_span *token = tokens->items;
    while (token_kind(tokens, *token) != kind)
        token++;
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, *token, name);
    int line = tokens->symbols->numbers[token->line], cell = 1;
    while (cell <= token - tokens->items && token[-cell].line == token->line)
        cell++;
    if (kind == TOKEN_EMPTY)
        return fail(error, "cell %d of line %d is empty, among numbers; fill it in", cell, line);
    return fail(error, "cell %d of line %d is '%s'; write one character, or a number like 1200.5",
                cell, line, name);
}

/* Keeps the value of a cell that has no symbol of its own. Other cells have NaN. */
static bool keep_number(struct cell_table *table, struct point cell, double number,
                        struct error *error)
{
    size_t width = (size_t)table->width;
    if (!table->number_storage) {
        table->number_storage = allocate_raw(width * (size_t)table->height, sizeof number, error);
        if (!table->number_storage)
            return false;
        for (size_t i = 0; i < width * (size_t)table->height; i++)
            table->number_storage[i] = NAN;
        table->numbers = number_rows_of(table->number_storage, table->width, table->height);
    }
    table->number_storage[(size_t)cell.y * width + (size_t)cell.x] = number;
    return true;
}

static bool fill_cell(const struct tokens *tokens, struct text_span token,
                      struct number_namer *namer, struct point cell, struct error *error)
{
    const uint8_t *chars = symbols_of(tokens, token);
    uint8_t *symbol = table_cell(namer->table, cell.x, cell.y);
    if (token.width == 1 && *chars > ' ') {
        *symbol = *chars;
        return true;
    }
    enum token_kind kind = token_kind(tokens, token);
    if (kind == TOKEN_INVALID)
        return tokens_refuse(tokens, TOKEN_INVALID, error);
    if (kind == TOKEN_NUMBER && !tokens->any_words) {
        double number = token_number(chars, token.width);
        return number_symbol(namer, number, symbol, error) &&
               (!namer->table->shared_symbol || keep_number(namer->table, cell, number, error));
    }
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, token, name);
    return symbol_grid_intern(namer->symbols, name, strlen(name), symbol, error);
}

bool tokens_fill_table(const struct tokens *tokens, struct symbol_grid *symbols,
                       struct cell_table *table, struct error *error)
{
    int width = 0, height = (int)tokens->row_count;
    for (int y = 0; y < height; y++)
        width = max_int(width, tokens->lengths[y]);
    if (!table_create(table, symbols, width, height, true, error) ||
        !(symbols->text->spans =
              allocate((size_t)width * (size_t)height, sizeof(struct text_span), error)))
        return false;
    table->of_tokens = true;
    struct number_namer namer = {.symbols = symbols, .table = table};
    const struct text_span *token = tokens->items;
    for (int y = 0; y < height; y++) {
        struct text_span *span = symbols->text->spans + (size_t)y * (size_t)width;
        for (int x = tokens->lengths[y]; x < width; x++)
            span[x].width = -1;
        for (int x = 0; x < tokens->lengths[y]; x++, token++, span++) {
            *span = *token;
            span->column += symbols->text->origin.x;
            if (!fill_cell(tokens, *token, &namer, (struct point){x, y}, error))
                return false;
        }
    }
    return true;
}
