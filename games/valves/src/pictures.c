#include "pictures.h"

#include "text.h"

#include <string.h>

void picture_sprite(const Sprite *sprite, uint8_t *corner) {
    const uint8_t *unlit = sprite->pixels;
    uint8_t columns = sprite->columns;
    for (uint8_t lines = sprite->height; lines; lines--, corner = screen_below(corner)) {
        uint8_t *pixels = corner;
        for (uint8_t left = columns; left; left--, unlit += 2) {
            *pixels++ |= ~*unlit;
        }
    }
}

void picture_heading(uint8_t row, const char *words) {
    static const uint8_t doubled[] = {0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                      0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF};
    Cells cells = {0, row, SCREEN_COLUMNS, 1};
    screen_colour(&cells, BRIGHT | WHITE);
    cells.row++;
    screen_colour(&cells, BRIGHT | CYAN);
    for (uint8_t x = SCREEN_WIDTH / 2 - 8 * strlen(words); *words; words++, x += 16) {
        const uint8_t *glyph = &font[(*words - ' ') * 8];
        uint8_t *pixels = screen_address(x, row * 8);
        for (uint8_t line = 0; line < 16; line++, pixels = screen_below(pixels)) {
            uint8_t bits = glyph[line / 2];
            pixels[0] = doubled[bits / 16];
            pixels[1] = doubled[bits % 16];
        }
    }
}
