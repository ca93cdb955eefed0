// The display: 32 by 24 cells of eight by eight pixels, each cell with one ink and one paper.
#ifndef SCREEN_H
#define SCREEN_H

#include "runtime.h"

#define SCREEN_WIDTH 256
#define SCREEN_HEIGHT 192
#define SCREEN_COLUMNS 32
#define SCREEN_ROWS 24
#define SCREEN_PIXELS ((uint8_t *)0x4000)
#define SCREEN_ATTRIBUTES ((uint8_t *)0x5800)

// An attribute is an ink, with any of PAPER(colour), BRIGHT and FLASH.
enum { BLACK, BLUE, RED, MAGENTA, GREEN, CYAN, YELLOW, WHITE };
#define PAPER(colour) ((colour) << 3)
#define INK_BITS 0x07
#define BRIGHT 0x40
#define FLASH 0x80

typedef struct {
    uint8_t column, row, width, height;
} Cells;

void screen_border(uint8_t colour);
void screen_clear(uint8_t attribute);

// The byte that holds a pixel, and the byte under another.
uint8_t *screen_address(uint8_t x, uint8_t y);
uint8_t *screen_below(uint8_t *address);

uint8_t *screen_attribute(uint8_t column, uint8_t row);

// Sets the attribute of some cells; `screen_erase` clears their pixels too.
void screen_colour(const Cells *cells, uint8_t attribute);
void screen_erase(const Cells *cells, uint8_t attribute);

// Copies rows of PIXELS, `cells->width` bytes each, into the cells.
void screen_picture(const Cells *cells, const uint8_t *pixels);

#endif
