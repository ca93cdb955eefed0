#include "creatures.h"
#include "aliens.h"
#include "attacker.h"
#include "camera.h"
#include "debris.h"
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
#define MOST_DOUBLINGS 3
#define CHEWING_TICKS 4

// The alien that is being drawn. `pages` is how far away it is.
static uint8_t state, doublings, pages;
static bool exploding;
static Patch bounds;

static void draw_part(const uint8_t *shape) {
    const uint8_t *edges = place_vertices(doublings, shape);
    if (exploding) {
        scatter(EXPLOSION_TICKS - explosion_ticks_left, doublings);
    }
    draw_edges(edges);
    widen_patch(&bounds);
}

static const uint8_t *body(void) {
    if ((uint8_t)(pages >> doublings) >= DETAIL_PAGES || !pace_has_time(PACE_LONG)) {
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

static void draw_creature(void) {
    bounds.left = bounds.top = UINT8_MAX;
    bounds.right = bounds.bottom = 0;
    draw_part(body());
    for (uint8_t grown = 0; grown != TENTACLE_COUNT && (uint8_t)(SPROUTING + grown) <= state;
         grown++) {
        if (pace_has_time(PACE_SHORT)) {
            draw_part(tentacle_shapes[grown]);
        }
    }
    if (bounds.left <= bounds.right) {
        tint(&bounds);
    }
}

static void draw_if_in_view(uint8_t alien) {
    doublings = alien_doublings(alien);
    if (origin_near_view(RADIUS_UNITS << doublings)) {
        exploding = alien == exploding_alien;
        draw_creature();
    }
}

static void draw_flier(uint8_t alien) {
    static Vector offset;
    pages = pages_to(HIGH_BYTE(attacker_feet.x), HIGH_BYTE(attacker_feet.z));
    if (pages < SIGHT_PAGES) {
        offset_from_eye(&attacker_feet, &offset);
        origin_at_offset(&offset);
        draw_if_in_view(alien);
    }
}

void creatures_draw(void) {
    static const Place *field;
    static uint8_t alien;
    for (alien = 0; alien != WAVE_SIZE; alien++) {
        state = alien_states[alien];
        if (state < CRUISING) {
            field = &places[alien_fields[alien]];
            pages = pages_to_place(field);
            if (pages < SMALLEST_SIGHT_PAGES || (pages < SIGHT_PAGES && state >= FIRST_DOUBLING)) {
                origin_at_walk(field->walk);
                draw_if_in_view(alien);
            }
        } else if (state != GONE) {
            draw_flier(alien);
        }
    }
}

void raider_draw(void) {
    state = DESCENDING;
    doublings = MOST_DOUBLINGS;
    pages = 0;
    exploding = false;
    draw_creature();
}
