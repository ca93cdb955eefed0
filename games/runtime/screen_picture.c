#include "screen.h"

#include <string.h>

void screen_picture(const Cells *cells, const uint8_t *pixels) {
    uint8_t *line = screen_address(cells->column * 8, cells->row * 8);
    for (uint8_t left = cells->height * 8; left; left--, line = screen_below(line)) {
        memcpy(line, pixels, cells->width);
        pixels += cells->width;
    }
}
