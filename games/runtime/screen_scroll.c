#include "screen.h"

#include <string.h>

// The lines of one cell are this far apart.
#define LINE_STEP 256

void screen_scroll(const Cells *cells, uint8_t attribute) {
    const uint8_t x = cells->column * 8, width = cells->width;
    const Cells last = {cells->column, cells->row + cells->height - 1, width, 1};
    for (uint8_t row = cells->row; row < last.row; row++) {
        uint8_t *to = screen_address(x, row * 8);
        const uint8_t *from = screen_address(x, row * 8 + 8);
        for (uint8_t line = 0; line < 8; line++, to += LINE_STEP, from += LINE_STEP) {
            memcpy(to, from, width);
        }
        to = screen_attribute(last.column, row);
        memcpy(to, to + SCREEN_COLUMNS, width);
    }
    screen_erase(&last, attribute);
}
