#include "output/review_csv.h"

#include <string.h>

static bool begins_a_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

/* With ./ before it, a name still leads to its file. */
static void write_file_name(FILE *out, const char *name)
{
    fputc('"', out);
    if (strcmp(name, "-") == 0)
        name = "/dev/stdin";
    else if (begins_a_formula(name))
        fputs("./", out);
    print_escaped(out, name, ESCAPE_CSV);
    fputc('"', out);
}

/* With ' before it, a text is no formula. */
static void begin_text_cell(FILE *out, const char *text)
{
    fputs(begins_a_formula(text) ? "\"'" : "\"", out);
}

static void write_message(FILE *out, const char *message)
{
    if (!message)
        return;
    begin_text_cell(out, message);
    print_escaped(out, message, ESCAPE_CSV);
    fputc('"', out);
}

static void write_warnings(FILE *out, const char *warnings)
{
    if (!warnings)
        return;
    begin_text_cell(out, warnings);
    for (const char *warning = warnings; *warning; warning += strlen(warning) + 1) {
        fputs(warning == warnings ? "" : " | ", out);
        print_escaped(out, warning, ESCAPE_CSV);
    }
    fputc('"', out);
}

static void write_number_if_any(FILE *out, int number)
{
    fputc(',', out);
    if (number > 0)
        fprintf(out, "%d", number);
}

/* The table has no column for a Z. */
static int length_without_floor(const char *point)
{
    size_t x = strcspn(point, ",") + 1;
    return (int)(x + strcspn(point + x, ","));
}

static void write_measures(FILE *out, const struct review_row *row)
{
    const struct maze_stats *stats = &row->stats;
    if (row->has_ends)
        fprintf(out, ",%.*s,%.*s", length_without_floor(row->from.text), row->from.text,
                length_without_floor(row->to.text), row->to.text);
    else
        fputs(",,,,", out);
    if (row->has_route) {
        fprintf(out, ",%zu,", row->steps);
        print_cost(out, row->cost);
    } else {
        fputs(",,", out);
    }
    if (row->has_stats)
        fprintf(out, ",%s,%zu,%zu,%zu,%zu", stats->unique ? "true" : "false", stats->loops,
                stats->dead_ends, stats->decisions, stats->rooms);
    else
        fputs(",,,,,", out);
}

void review_write_csv(FILE *out, const struct review *review)
{
    fputs(REVIEW_HEADING, out);
    for (size_t i = 0; i < review->count; i++) {
        const struct review_row *row = &review->rows[i];
        write_file_name(out, row->name.file);
        write_number_if_any(out, row->name.page);
        write_number_if_any(out, row->name.maze);
        fprintf(out, ",%s", STATUS_NAMES[row->status]);
        write_measures(out, row);
        fputc(',', out);
        write_warnings(out, row->warnings);
        fputc(',', out);
        write_message(out, row->message);
        fputc('\n', out);
    }
}
