#include "creatures.h"
#include "aliens.h"
#include "camera.h"
#include "explosion.h"
#include "horizon.h"
#include "pace.h"
#include "simulation.h"
#include "world.h"

// In 256s of feet. Detail reaches twice as far for each doubling of size.
#define SIGHT_PAGES 25
#define SMALLEST_SIGHT_PAGES 17
#define DETAIL_PAGES 10

#define RADIUS_UNITS 520
#define CHEWING_TICKS 4

// Units, for the smallest. An explosion starts as if it were some ticks old.
#define SCATTER_PER_TICK 8
#define HEAD_START 6

static Patch bounds;

// Drawing must leave the game's own random numbers alone.
static int16_t debris(uint16_t spread) {
    static uint16_t seed;
    seed = seed * 5 + 0x3B9D;
    uint8_t chance = seed >> 8;
    int16_t distance = chance & 0x20 ? spread : spread >> 2;
    if (chance & 0x40) {
        distance += spread >> 1;
    }
    return chance & 0x80 ? distance : -distance;
}

static void scatter(uint8_t doublings) {
    uint8_t age = EXPLOSION_TICKS + HEAD_START - explosion_ticks_left;
    uint16_t spread = (age * SCATTER_PER_TICK) << doublings;
    Vertex *vertex = VERTICES;
    for (uint8_t left = vertex_count; left; left--, vertex++) {
        vertex->at.x += debris(CAMERA_X(spread));
        vertex->at.y += debris(spread);
    }
}

static void widen_bounds(void) {
    const Vertex *vertex = VERTICES;
    for (uint8_t left = vertex_count; left; left--, vertex++) {
        if (!IN_VIEW(*vertex)) {
            continue;
        }
        uint8_t pixel = vertex->pixel;
        if (pixel < bounds.left) {
            bounds.left = pixel;
        }
        if (pixel > bounds.right) {
            bounds.right = pixel;
        }
        uint8_t line = vertex->line;
        if (line < bounds.top) {
            bounds.top = line;
        }
        if (line > bounds.bottom) {
            bounds.bottom = line;
        }
    }
}

static void draw_part(const uint8_t *shape, uint8_t doublings, bool exploding) {
    const uint8_t *edges = place_vertices(doublings, shape);
    if (exploding) {
        scatter(doublings);
    }
    draw_edges(edges);
    widen_bounds();
}

static const uint8_t *body(uint8_t state, bool distant) {
    if (distant) {
        return distant_shape;
    }
    if (state == DORMANT) {
        return pod_shape;
    }
    if (state >= CRUISING) {
        return flier_shape;
    }
    return state < FED && tick_counter & CHEWING_TICKS ? stooping_shape : standing_shape;
}

static void draw_alien(uint8_t alien) {
    static Vector offset;
    uint8_t state = alien_states[alien];
    if (state == GONE) {
        return;
    }
    const Vector *position = alien_position(alien);
    uint8_t pages = pages_to(HIGH_BYTE(position->x), HIGH_BYTE(position->z));
    if (pages >= (state < FIRST_DOUBLING ? SMALLEST_SIGHT_PAGES : SIGHT_PAGES)) {
        return;
    }
    if (state >= CRUISING) {
        offset_from_eye(position, &offset);
        origin_at_offset(&offset);
    } else {
        origin_at_walk(places[alien_fields[alien]].walk);
    }
    uint8_t doublings = alien_doublings(alien);
    if (!origin_near_view(RADIUS_UNITS << doublings)) {
        return;
    }

    bool exploding = alien == exploding_alien;
    bounds.left = bounds.top = UINT8_MAX;
    bounds.right = bounds.bottom = 0;
    draw_part(body(state, pages >> doublings >= DETAIL_PAGES || !pace_has_time(PACE_LONG)),
              doublings, exploding);
    for (uint8_t grown = 0; grown != TENTACLE_COUNT && SPROUTING + grown <= state; grown++) {
        if (pace_has_time(PACE_SHORT)) {
            draw_part(tentacle_shapes[grown], doublings, exploding);
        }
    }
    if (bounds.left <= bounds.right) {
        tint(&bounds);
    }
}

void creatures_draw(void) {
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        draw_alien(alien);
    }
}
