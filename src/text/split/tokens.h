/* Cells that are tokens: numbers, single characters, and a few words. */
#ifndef CLEW_TEXT_SPLIT_TOKENS_H
#define CLEW_TEXT_SPLIT_TOKENS_H

#include "text/split/cell_table.h"
#include "text/split/numerals.h"

/* TOKEN_SYMBOL is one character or a known word. TOKEN_INVALID is no cell. */
enum token_kind { TOKEN_EMPTY, TOKEN_NUMBER, TOKEN_SYMBOL, TOKEN_INVALID, TOKEN_KINDS };

struct token {
    int line, column, width;
    enum token_kind kind;
};

struct token_row {
    size_t first; /* The index of its first item; or in a packed row, the column of that token. */
    int count;
    int line, pitch; /* Of a packed row, which has no items. Otherwise the pitch is 0. */
};

enum { WORD_CACHE_SIZE = 31 };

/* Rows of tokens, as places in a symbol grid. Begin with only `symbols` and `any_words` set. */
struct tokens {
    const struct symbol_grid *symbols;
    bool any_words; /* Whether any short word is a cell. */
    struct token *items;
    size_t count, capacity;
    struct token_row *rows; /* Those that have ended. */
    int row_count;
    size_t row_capacity;
    size_t row_first; /* The first item of the row that has not. */
    char cell_words[WORD_CACHE_SIZE][SYMBOL_NAME_SIZE]; /* Some that have been looked up. */
};

struct token_counts {
    size_t of[TOKEN_KINDS], all;
};
/* Of the rows from `first` up to `end`. */
struct token_counts count_token_kinds(const struct tokens *tokens, int first, int end);

static inline enum token_kind kind_of_character(uint8_t symbol)
{
    if (symbol == ' ' || symbol == '\t')
        return TOKEN_EMPTY;
    return symbol >= '0' && symbol <= '9' ? TOKEN_NUMBER : TOKEN_SYMBOL;
}

/* An empty one beyond the end of the row. */
static inline struct token token_at(const struct tokens *tokens, int x, int y)
{
    struct token_row row = tokens->rows[y];
    if (x >= row.count)
        return (struct token){.width = -1};
    if (row.pitch == 0)
        return tokens->items[row.first + (size_t)x];
    int column = (int)row.first + x * row.pitch;
    return (struct token){row.line, column, 1,
                          kind_of_character(tokens->symbols->lines[row.line].symbols[column])};
}

/* The token as UTF-8, cut short if need be. A number is spelled one way: 1.0 and 1e+00 are 1. */
void token_name(const struct tokens *tokens, struct token token, char name[TOKEN_NAME_SIZE]);

/* Gives the name of the cell that a number, or a word like True or NaN, stands for. Returns false
 * for anything else. */
bool token_standard_name(const uint8_t *chars, int width, char name[TOKEN_NAME_SIZE]);

/* Adds what lies in a line from `x` up to `end`, less blanks and quotes. */
bool tokens_add(struct tokens *tokens, int line, int x, int end, struct error *error);
bool tokens_end_row(struct tokens *tokens, struct error *error);
/* Adds a whole line as a packed row, if it is single characters with the same separator between
 * each two, and a blank or none. Most large tables are so, and then need no memory for their
 * tokens. */
bool tokens_add_packed(struct tokens *tokens, int line, uint8_t separator, bool *is_added,
                       struct error *error);
void tokens_destroy(struct tokens *tokens);

/* Whether nearly all the rows are of one length, and that over 1. */
bool tokens_are_regular(const struct tokens *tokens);

/* Fails with a message about the first empty or invalid token, of which there must be one. */
bool tokens_refuse(const struct tokens *tokens, enum token_kind kind, struct error *error);

/* Makes the table, and the source text's spans. Refuses an invalid token. */
bool tokens_fill_table(const struct tokens *tokens, struct symbol_grid *symbols,
                       struct cell_table *table, struct error *error);

/* Puts a word in small letters, since its case does not matter. That of one character does. */
void fold_word(char *name);

#endif
