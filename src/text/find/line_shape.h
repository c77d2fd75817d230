/* Measures of one line of text, by which rows of a maze are told from titles and prose. */
#ifndef CLEW_TEXT_FIND_LINE_SHAPE_H
#define CLEW_TEXT_FIND_LINE_SHAPE_H

#include "text/find/text_lines.h"

enum {
    ASCII_CODES = 128,
    LINE_SAMPLE = 128,  /* Bytes that are enough to see which characters a line is made of. */
    ALPHABET_BINS = 256 /* One for each ASCII character. The other characters share the rest. */
};

/* How often each character occurs, blanks aside. */
struct alphabet {
    int counts[ALPHABET_BINS], total;
};

void alphabet_add_line(struct alphabet *alphabet, const struct line *line);
bool alphabet_has(const struct alphabet *alphabet, uint32_t code);

/* The line's characters that are in the alphabet at least `min_count` times, minus the others. */
int alphabet_fit(const struct alphabet *alphabet, const struct line *line, int min_count);

bool line_is_blank(const struct line *line);

/* Whether half of the line is words. A word like START or "wall" does not count in a row of a maze,
 * and nor does a word whose letters are all `named`. */
bool line_is_wordy(const struct line *line, const bool named[ASCII_CODES]);

/* Whether the line has only blanks, `characters`, and (unless it is NULL) what is `named`. */
bool line_is_made_of(const struct line *line, const char *characters, const bool *named);

/* Whether the line has only marks that point at a door: S, E, arrows and the like. */
bool line_is_pointers(const struct line *line);

int line_count_byte(const struct line *line, char byte);

/* How many numbers the line has; 0 if it has anything but numbers and separators. */
int line_count_numbers(const struct line *line);

/* How many parts blanks, commas and semicolons cut it into. */
int line_count_tokens(const struct line *line);

/* Its columns on a terminal, without the blanks at its end. */
int line_width(const struct line *line);

/* Whether it has a blank between two other characters. */
bool line_has_inner_blank(const struct line *line);

enum { MAX_FIELDS = 32, FIELD_SIZE = 32 };

struct fields {
    char items[MAX_FIELDS][FIELD_SIZE];
    int count;
};

/* The first fields of a line of a table, less blanks, quotes and brackets. Blanks part fields only
 * in a line that has no other separator. */
void line_split_fields(const struct line *line, struct fields *fields);

#endif
