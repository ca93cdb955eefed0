#include "screen.h"

#include <string.h>

void screen_erase(const Cells *cells, uint8_t attribute) {
    uint8_t *line = screen_address(cells->column * 8, cells->row * 8);
    for (uint8_t left = cells->height * 8; left; left--, line = screen_below(line)) {
        memset(line, 0, cells->width);
    }
    screen_colour(cells, attribute);
}
