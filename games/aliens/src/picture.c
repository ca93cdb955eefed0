#include "picture.h"
#include "aircraft.h"
#include "aliens.h"
#include "camera.h"
#include "creatures.h"
#include "guns.h"
#include "horizon.h"
#include "pace.h"
#include "pointer.h"
#include "scenery.h"
#include "sight.h"
#include "world.h"

#include <string.h>

static Bullet tracers[GUNS];

void picture_start(void) {
    memcpy(tracers, bullets, sizeof tracers);
    pace_start();
    camera_start();
    // Waves come by day and at dusk, in turn.
    horizon_find(aircraft.condition == WRECKED ? RED : wave & 1 ? CYAN : YELLOW);
}

// A streak from the bullet back to where it was a tick ago.
static void draw_tracer(const Bullet *bullet, const Vector *trail) {
    static Vector offset;
    if (!bullet->flying) {
        return;
    }
    offset_from_eye(&bullet->at, &offset);
    origin_at_offset(&offset);
    line_ends[0].at = origin.at;
    line_ends[1].at.x = origin.at.x - trail->x;
    line_ends[1].at.y = origin.at.y - trail->y;
    line_ends[1].at.z = origin.at.z - trail->z;
    project(&line_ends[0]);
    project(&line_ends[1]);
    draw_line_ends();
}

static void draw_tracers(void) {
    static Vector trail;
    if (tracers[0].flying || tracers[1].flying) {
        origin_at_offset(&bullet_flight);
        trail = origin.at;
        draw_tracer(&tracers[0], &trail);
        draw_tracer(&tracers[1], &trail);
    }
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
    draw_tracers();
    creatures_draw();
    scenery_draw();
    if (aircraft.condition == WRECKED) {
        draw_cracks();
    } else {
        pointer_draw();
        draw_sight();
    }
    horizon_paint();
}
