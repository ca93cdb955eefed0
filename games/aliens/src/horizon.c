#include "horizon.h"
#include "aliens.h"
#include "attitude.h"
#include "view.h"
#include "wire.h"

// The aliens, and two arrows.
#define MOST_PATCHES (WAVE_SIZE + 2)

static Horizon horizon;
static Patch patches[MOST_PATCHES];
static uint8_t patch_count;

// How far above the horizon each corner of the view looks: clockwise from the top left, and round
// to it again.
static int16_t corners[5];

static void measure_corners(void) {
    static int16_t across, up, level;
    across = CAMERA_Z(attitude.right.y) * 2;
    up = CAMERA_Z(attitude.up.y);
    level = attitude.forward.y + up;
    corners[0] = corners[4] = level - across;
    corners[1] = level + across;
    level = attitude.forward.y - up;
    corners[2] = level + across;
    corners[3] = level - across;
}

// Puts an end where the horizon crosses the side that starts at a corner.
static void cross_side(uint8_t side, Vertex *end) {
    static uint16_t first;
    const int16_t *corner = &corners[side];
    first = magnitude(corner[0]);
    uint8_t way = (uint16_t)fraction(first, first + magnitude(corner[1])) >> 6;
    way -= (uint8_t)(way / 8 + (way % 8 != 0));
    if (side & 2) {
        way = VIEW_WIDTH - 1 - way;
    }
    if (side & 1) {
        end->pixel = side == 1 ? VIEW_WIDTH - 1 : 0;
        end->line = way / 2;
    } else {
        end->pixel = way;
        end->line = side ? VIEW_HEIGHT - 1 : 0;
    }
}

// False if the horizon is out of view.
static bool find_ends(void) {
    static bool found, was_sky;
    measure_corners();
    found = false;
    was_sky = corners[0] >= 0;
    for (uint8_t side = 0; side != 4; side++) {
        if ((HIGH_BYTE(corners[side + 1]) >= 0) != was_sky) {
            cross_side(side, was_sky ? &line_ends[1] : &line_ends[0]);
            was_sky = !was_sky;
            found = true;
        }
    }
    return found;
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

void horizon_find(uint8_t sky) {
    uint8_t sky_colour = BRIGHT | PAPER(sky) | BLUE;
    patch_count = 0;

    // The sky is on the left hand of a walk from the first end to the second.
    bool sky_on_the_right;
    if (!find_ends()) {
        horizon.top_line = horizon.lines = horizon.bottom_pixel = 0;
        sky_on_the_right = corners[0] >= 0;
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
