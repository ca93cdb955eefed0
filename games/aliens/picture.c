#include "picture.h"
#include "aircraft.h"
#include "camera.h"
#include "creatures.h"
#include "guns.h"
#include "horizon.h"
#include "pointer.h"
#include "scenery.h"
#include "world.h"

#include <string.h>

#define SIGHT_PIXEL (VIEW_WIDTH / 2)
#define SIGHT_LINE (VIEW_HEIGHT / 2)

static Bullet tracers[GUNS];

void picture_start(void) {
    memcpy(tracers, bullets, sizeof tracers);
    camera_start();
    horizon_find();
}

// A streak from the bullet, back along the line of the nose.
static void draw_tracer(const Bullet *bullet) {
    static Vector offset;
    if (!bullet->flying) {
        return;
    }
    offset_from_eye(&bullet->at, &offset);
    origin_at_offset(&offset);
    line_ends[0].at = origin.at;
    line_ends[1].at = origin.at;
    line_ends[1].at.z >>= 2;
    project(&line_ends[0]);
    project(&line_ends[1]);
    draw_line_ends();
}

static void draw_sight(void) {
    static const uint8_t left[] = {0x06, 0x08, 0x10, 0x10, 0xF0, 0x10, 0x10, 0x08, 0x06, 0};
    static const uint8_t right[] = {0x60, 0x10, 0x08, 0x08, 0x0F, 0x08, 0x08, 0x10, 0x60, 0};
    view_sprite(left, VIEW_POINT(SIGHT_PIXEL - 8, SIGHT_LINE - 5));
    view_sprite(right, VIEW_POINT(SIGHT_PIXEL, SIGHT_LINE - 5));
}

// The cracks lie on the glass, so their steps are along the camera's own axes.
static void draw_cracks(void) {
    static const Vector glass[3] = {{16384, 0, 0}, {0, 16384, 0}, {0, 0, 16384}};
    set_steps(glass);
    origin_at_eye();
    draw_edges(place_vertices(0, cracks_shape));
}

void picture_draw(void) {
    view_clear();
    scenery_draw();
    creatures_draw();
    draw_tracer(&tracers[0]);
    draw_tracer(&tracers[1]);
    if (aircraft.condition == WRECKED) {
        draw_cracks();
    } else {
        pointer_draw();
        draw_sight();
    }
    horizon_paint();
}
