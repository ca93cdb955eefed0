// The view from the cockpit, which is drawn out of sight and then copied to the screen.
#ifndef VIEW_H
#define VIEW_H

#include "screen.h"

#define VIEW_COLUMNS 28
#define VIEW_ROWS 14
#define VIEW_WIDTH (VIEW_COLUMNS * 8)
#define VIEW_HEIGHT (VIEW_ROWS * 8)

#define GROUND_COLOUR (BRIGHT | GREEN)

extern uint8_t view_pixels[VIEW_HEIGHT * VIEW_COLUMNS];
extern uint8_t view_colours[VIEW_ROWS * VIEW_COLUMNS];

void view_clear(void);

// The copy takes most of a frame, and follows the beam down the screen. No frame shows parts of two
// pictures if it starts between 16,200 and 38,000 T-states after an interrupt.
void view_show(void);

// The delay after an interrupt that lets the beam get ahead.
#define BEAM_LEAD 16
void view_delay(uint8_t thousands_of_t_states);

// A sprite is a byte for each line, and then 0. All eight pixels must be in view.
#define VIEW_POINT(pixel, line) ((uint16_t)(line) << 8 | (uint8_t)(pixel))
void view_sprite(const uint8_t *sprite, uint16_t top_left);

// The horizon divides every line into a left and a right part, either of which may be empty.
typedef struct {
    uint8_t top_line, lines; // those on which it slopes
    uint8_t top_pixel, bottom_pixel;
    uint16_t slope; // 256ths of a pixel for each line
    uint8_t left_colour, edge_colour, right_colour;
} Horizon;

// Sets every colour of the view. Call it after the last line or sprite.
void paint_horizon(const Horizon *horizon);

// In a row of `view_colours`, turns the ground's green ink magenta and the sky's blue ink red. The
// cells on the horizon have no colour to spare.
void view_tint(uint8_t count, uint8_t *first);

#endif
