#include "output/review.h"

#include <string.h>

#include "base/memory.h"
#include "output/thumbnail.h"

static void row_destroy(struct review_row *row)
{
    free(row->message);
    free(row->warnings);
    free(row->png);
}

/* Takes over the row's memory. */
static void add_row(struct review *review, struct review_row *row, bool is_whole)
{
    struct error error;
    if (is_whole &&
        reserve(&review->rows, &review->capacity, review->count + 1, sizeof *row, &error)) {
        review->rows[review->count++] = *row;
        return;
    }
    row_destroy(row);
    review->is_incomplete = true;
}

static bool copy_warnings(struct review_row *row, const struct notes *notes, struct error *error)
{
    size_t size = 0;
    for (struct note note = {0}; notes && notes_next(notes, &note);)
        if (note_is_warning(note))
            size += strlen(note.text) + 1;
    if (size == 0)
        return true;
    char *end = row->warnings = allocate(size + 1, 1, error);
    for (struct note note = {0}; end && notes_next(notes, &note);)
        if (note_is_warning(note))
            end = stpcpy(end, note.text) + 1;
    return end != NULL;
}

static bool copy_message(struct review_row *row, const char *message, struct error *error)
{
    return !message || (row->message = new_string(error, "%s", message));
}

/* Of the scene if there is one, and else of the picture. */
static bool add_thumbnail(struct review_row *row, const struct scene *scene,
                          const struct image *picture, struct error *error)
{
    struct capture png = {0};
    bool ok =
        scene ? thumbnail_of_scene(&png, scene, error) : thumbnail_of_picture(&png, picture, error);
    if (!ok) {
        capture_destroy(&png);
        return !is_out_of_memory(error); /* A map that is too large to draw does without. */
    }
    row->png = png.text;
    row->png_size = png.size;
    return true;
}

static struct review_row row_of(const struct report *report, const struct answer *answer)
{
    const struct scene *scene = &report->scene;
    struct review_row row = {.name = report->name,
                             .status = answer->status,
                             .has_ends = true,
                             .has_route = answer->route != NULL,
                             .has_stats = report->stats != NULL,
                             .from = scene_text(scene, answer_from(scene, answer)),
                             .to = scene_text(scene, answer_to(scene, answer))};
    if (answer->route) {
        row.steps = answer->route->steps;
        row.cost = answer->route->cost;
    }
    if (report->stats)
        row.stats = *report->stats;
    return row;
}

void review_add_routes(struct review *review, const struct report *report)
{
    struct error error;
    for (size_t i = 0; review && i < report->answer_count; i++) {
        struct review_row row = row_of(report, &report->answers[i]);
        bool ok = copy_message(&row, report->answers[i].message, &error);
        if (ok && i == 0)
            ok = copy_warnings(&row, report->notes, &error) &&
                 (!review->wants_thumbnails || report->is_private ||
                  add_thumbnail(&row, &report->scene, NULL, &error));
        add_row(review, &row, ok);
    }
}

void review_add_failure(struct review *review, struct maze_name name, enum status status,
                        const char *message, const struct notes *notes, const struct image *picture)
{
    struct review_row row = {.name = name, .status = status};
    struct error error;
    if (!review)
        return;
    bool ok = copy_message(&row, message, &error) && copy_warnings(&row, notes, &error);
    if (ok && picture && review->wants_thumbnails)
        ok = add_thumbnail(&row, NULL, picture, &error);
    add_row(review, &row, ok);
}

void review_take(struct review *review, struct review *more)
{
    review->is_incomplete |= more->is_incomplete;
    for (size_t i = 0; i < more->count; i++)
        add_row(review, &more->rows[i], true);
    more->count = 0;
}

void review_destroy(struct review *review)
{
    while (review->count > 0)
        row_destroy(&review->rows[--review->count]);
    free(review->rows);
    *review = (struct review){0};
}
