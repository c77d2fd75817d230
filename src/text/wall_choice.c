#include "text/wall_choice.h"

#include <stdio.h>

void format_walls_option(const struct legend *legend, const bool *set,
                         char option[WALLS_OPTION_SIZE])
{
    int length = snprintf(option, WALLS_OPTION_SIZE, "--walls '");
    const char *separator = "";
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool has_room = length + SYMBOL_NAME_SIZE + 2 < WALLS_OPTION_SIZE;
        if (!set[symbol] || legend->counts[symbol] == 0 || !has_room)
            continue;
        const char *name = symbol == '\'' ? "'\\''" : legend_name(legend, symbol);
        length += snprintf(option + length, SYMBOL_NAME_SIZE + 1, "%s%s", separator, name);
        if (legend->table->of_tokens)
            separator = ",";
    }
    snprintf(option + length, 2, "'");
}

void take_certain_wall(struct legend *legend, int wall)
{
    char *option = legend->symbols->text->guessed_walls;
    legend->is_wall[wall] = true;
    format_walls_option(legend, legend->is_wall, option);
    notes_add(legend->notes, NOTE_VERBOSE, option, "took '%s' for the wall",
              legend_name(legend, wall));
}

void take_likely_wall(struct legend *legend, int wall, int floor)
{
    char *option = legend->symbols->text->guessed_walls, other_option[WALLS_OPTION_SIZE];
    bool other[SYMBOLS] = {0};
    legend->is_wall[wall] = other[floor] = true;
    format_walls_option(legend, legend->is_wall, option);
    format_walls_option(legend, other, other_option);
    notes_add(legend->notes, NOTE_WARNING, option, "took '%s' for the wall; %s takes the other",
              legend_name(legend, wall), other_option);
}
