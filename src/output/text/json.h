/* Records in JSON, one a line. */
#ifndef CLEW_OUTPUT_TEXT_JSON_H
#define CLEW_OUTPUT_TEXT_JSON_H

#include "output/report.h"

/* A record per answer; or one for the map, if its view needs no route. A view that the records
 * cannot hold and that went to no file is put in them as "rows". */
bool json_write_report(FILE *out, const struct report *report, struct error *error);

/* The record of a map that could not be worked on at all, with any commands to try. */
void json_write_failure(FILE *out, struct maze_name name, const char *message,
                        const struct notes *notes, char *const *commands, size_t command_count);

/* The record of a page that has no maze. */
void json_write_skipped(FILE *out, struct maze_name name, const char *message);

/* Members of an object, each with a comma before it. */
void json_add_string(FILE *out, const char *key, const char *text);
void json_add_number(FILE *out, const char *key, double number);

/* Where the answer's route enters each zone of the report's layer. */
bool json_add_events(FILE *out, const struct report *report, const struct answer *answer,
                     struct error *error);

/* The scene's view as text, a string per line. */
bool json_add_rows(FILE *out, const struct report *report, struct error *error);

#endif
