#include "screen.h"

#include <string.h>

void screen_colour(const Cells *cells, uint8_t attribute) {
    uint8_t *row = screen_attribute(cells->column, cells->row);
    for (uint8_t left = cells->height; left; left--, row += SCREEN_COLUMNS) {
        memset(row, attribute, cells->width);
    }
}
