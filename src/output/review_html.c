#include "output/review_html.h"

#include <string.h>

#include "output/thumbnail.h"

/* In the order of the page: what needs a look comes first. */
enum section { FAILED, NO_ROUTE, DOUBTFUL, NOT_UNIQUE, SOLVED, SKIPPED, SECTION_COUNT };

static const struct {
    const char *id, *title;
} SECTIONS[SECTION_COUNT] = {
    [FAILED] = {"failed", "Failed"},
    [NO_ROUTE] = {"no-route", "No route"},
    [DOUBTFUL] = {"doubtful", "Solved, with a warning"},
    [NOT_UNIQUE] = {"not-unique", "More than one route"},
    [SOLVED] = {"solved", "Solved"},
    [SKIPPED] = {"skipped", "Skipped"},
};

/* content-visibility spares the browser the cards that are out of sight. */
static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none';img-src data:;style-src 'unsafe-inline'\">\n" REVIEW_TITLE
    "\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:14px/1.4 system-ui,sans-serif;margin:0 20px 20px}\n"
    "nav{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:8px;padding:12px 0;"
    "align-items:center;background:Canvas}\n"
    "h1{font-size:20px;margin:0 12px 0 0}\nh2{font-size:17px;margin:14px 0 8px}\n"
    "nav a{padding:3px 12px;border:2px solid var(--c);border-radius:16px;color:inherit;"
    "text-decoration:none}\n"
    "section{scroll-margin-top:60px}\n"
    ".failed{--c:#d32f2f}.no-route{--c:#e8710a}.doubtful{--c:#d4a800}.not-unique{--c:#4a7fe0}"
    ".solved{--c:#1e9e55}.skipped{--c:#888}\n"
    ".cards{display:flex;flex-wrap:wrap;gap:12px}\n"
    "article{width:var(--side);padding:8px;border:1px solid #8885;border-top:4px solid var(--c);"
    "border-radius:6px;overflow-wrap:anywhere;content-visibility:auto;"
    "contain-intrinsic-size:auto var(--side) auto 380px}\n"
    "img{display:block;width:var(--side);height:var(--side);object-fit:contain}\n"
    "h3{font-size:14px;margin:6px 0 2px}\np{margin:2px 0}\n"
    ".note{border-left:3px solid var(--c);padding-left:6px;margin-top:6px}\n";

static enum section section_of(const struct review_row *row)
{
    if (row->status == STATUS_ERROR)
        return FAILED;
    if (row->status == STATUS_SKIPPED)
        return SKIPPED;
    if (row->status != STATUS_SOLVED)
        return NO_ROUTE;
    if (row->warnings)
        return DOUBTFUL;
    return row->has_stats && !row->stats.unique ? NOT_UNIQUE : SOLVED;
}

static void write_count(FILE *out, size_t count, const char *noun, const char *after)
{
    fprintf(out, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void write_figures(FILE *out, const struct review_row *row)
{
    const struct maze_stats *stats = &row->stats;
    if (!row->has_route)
        return;
    fputs("<p>", out);
    write_count(out, row->steps, "step", "");
    fprintf(out, " from %s to %s", row->from.text, row->to.text);
    if (row->cost != (double)row->steps) {
        fputs(", cost ", out);
        print_cost(out, row->cost);
    }
    fputs("</p>\n", out);
    if (!row->has_stats)
        return;
    fprintf(out, "<p>%s, ", stats->unique ? "One route" : "More than one route");
    write_count(out, stats->rooms, "room", " long</p>\n<p>");
    write_count(out, stats->decisions, "decision", ", ");
    write_count(out, stats->dead_ends, "dead end", ", ");
    write_count(out, stats->loops, "loop", "</p>\n");
}

static void write_note(FILE *out, const char *text)
{
    fputs("<p class=\"note\">", out);
    print_escaped(out, text, ESCAPE_HTML);
    fputs("</p>\n", out);
}

static void write_card(FILE *out, const struct review_row *row)
{
    struct maze_name part = row->name;
    part.file = "";
    fputs("<article>", out);
    if (row->png) {
        fputs("<img alt=\"\" loading=\"lazy\" src=\"data:image/png;base64,", out);
        print_base64(out, row->png, row->png_size);
        fputs("\">", out);
    }
    fputs("\n<h3>", out);
    print_escaped(out, row->name.file, ESCAPE_HTML);
    print_maze_name(out, part);
    fputs("</h3>\n", out);
    write_figures(out, row);
    if (row->message)
        write_note(out, row->message);
    for (const char *warning = row->warnings; warning && *warning; warning += strlen(warning) + 1)
        write_note(out, warning);
    fputs("</article>\n", out);
}

static void write_section(FILE *out, const struct review *review, enum section section)
{
    fprintf(out, "<section id=\"%s\" class=\"%s\"><h2>%s</h2><div class=\"cards\">\n",
            SECTIONS[section].id, SECTIONS[section].id, SECTIONS[section].title);
    for (size_t i = 0; i < review->count; i++)
        if (section_of(&review->rows[i]) == section)
            write_card(out, &review->rows[i]);
    fputs("</div></section>\n", out);
}

void review_write_html(FILE *out, const struct review *review)
{
    size_t counts[SECTION_COUNT] = {0};
    for (size_t i = 0; i < review->count; i++)
        counts[section_of(&review->rows[i])]++;
    fprintf(out, "%s:root{--side:%dpx}\n</style>\n<nav><h1>clew report</h1>\n", HEAD,
            THUMBNAIL_SIDE);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        if (counts[section] > 0)
            fprintf(out, "<a href=\"#%s\" class=\"%s\">%s: %zu</a>\n", SECTIONS[section].id,
                    SECTIONS[section].id, SECTIONS[section].title, counts[section]);
    fputs("</nav>\n", out);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        if (counts[section] > 0)
            write_section(out, review, section);
    fputs("</html>\n", out);
}
