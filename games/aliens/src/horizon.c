#include "horizon.h"
#include "aircraft.h"
#include "aliens.h"
#include "attitude.h"
#include "view.h"
#include "wire.h"

#define MOST_PATCHES (WAVE_SIZE + 1)

static Horizon horizon;
static Patch patches[MOST_PATCHES];
static uint8_t patch_count;

// The horizon, from 45 degrees left of the heading to 45 degrees right.
static bool find_ends(void) {
    static int16_t x, y, across, up;
    x = attitude.horizon.x >> 2;
    y = attitude.horizon.y >> 1;
    across = attitude.cos_roll >> 2;
    up = attitude.sin_roll >> 1;
    line_ends[0].at.x = x - across;
    line_ends[0].at.y = y - up;
    line_ends[1].at.x = x + across;
    line_ends[1].at.y = y + up;
    line_ends[0].at.z = line_ends[1].at.z = CAMERA_Z(attitude.horizon.z) >> 1;
    project(&line_ends[0]);
    project(&line_ends[1]);
    return clip_line();
}

static uint8_t crossing(const Vertex *end) {
    return end->pixel == VIEW_WIDTH - 1 ? VIEW_WIDTH : end->pixel;
}

static void slope_between(const Vertex *top, const Vertex *bottom) {
    horizon.top_line = top->line;
    horizon.lines = bottom->line - top->line;
    horizon.top_pixel = crossing(top);
    horizon.bottom_pixel = crossing(bottom);
    uint16_t width = magnitude(horizon.bottom_pixel - horizon.top_pixel);
    // As a fraction of 256 pixels a line, and then in 256ths of a pixel.
    horizon.slope = fraction(width, (horizon.lines + 1) << 8) << 2;
    if (horizon.bottom_pixel < horizon.top_pixel) {
        horizon.slope = -horizon.slope;
    }
}

void horizon_find(void) {
    // Waves come by day and at dusk, in turn.
    uint8_t sky = aircraft.condition == WRECKED ? RED : wave & 1 ? CYAN : YELLOW;
    uint8_t sky_colour = BRIGHT | PAPER(sky) | BLUE;
    patch_count = 0;

    // The sky is on the left hand of a walk from the first end to the second.
    bool sky_on_the_right;
    if (!find_ends()) {
        horizon.top_line = horizon.lines = horizon.bottom_pixel = 0;
        sky_on_the_right = aircraft.pitch > 0;
    } else if (line_ends[1].line >= line_ends[0].line) {
        slope_between(&line_ends[0], &line_ends[1]);
        sky_on_the_right = true;
    } else {
        slope_between(&line_ends[1], &line_ends[0]);
        sky_on_the_right = false;
    }
    if (sky_on_the_right) {
        horizon.left_colour = GROUND_COLOUR;
        horizon.edge_colour = BRIGHT | PAPER(sky);
        horizon.right_colour = sky_colour;
    } else {
        horizon.left_colour = sky_colour;
        horizon.edge_colour = BRIGHT | sky;
        horizon.right_colour = GROUND_COLOUR;
    }
}

void tint(const Patch *patch) {
    patches[patch_count++] = *patch;
}

static void paint_patch(const Patch *patch) {
    uint8_t column = patch->left / 8;
    uint8_t row = patch->top / 8;
    uint8_t width = patch->right / 8 - column + 1;
    uint8_t *cell = view_colours + row * VIEW_COLUMNS + column;
    for (uint8_t rows = patch->bottom / 8 - row + 1; rows; rows--) {
        view_tint(width, cell);
        cell += VIEW_COLUMNS;
    }
}

void horizon_paint(void) {
    paint_horizon(&horizon);
    while (patch_count) {
        paint_patch(&patches[--patch_count]);
    }
}
