#include "ground.h"
#include "camera.h"

#define NARROWEST_GAP_BITS 7 // 128 feet

void draw_tufts(uint8_t doublings, const uint8_t *runs);
extern uint8_t furthest_tuft;

// The gap doubles at each of these heights, which keeps the tufts spread over the foreground.
static const uint16_t heights[] = {130, 360, 760, UINT16_MAX};

static uint8_t doublings;
static uint16_t gap_feet;

// The tuft that is so many gaps from the one nearest to the eye, from the middle of the map.
static int16_t tuft_feet(int8_t gaps, uint16_t eye_feet) {
    eye_feet = (eye_feet + gap_feet / 2 - MAP_FEET / 2) & -gap_feet;
    return eye_feet + ((uint16_t)gaps << (uint8_t)(NARROWEST_GAP_BITS + doublings));
}

void ground_draw(void) {
    static Vector first;
    static const Route *route;
    route = tuft_routes[(uint8_t)HIGH_BYTE(eye_heading) / (uint8_t)(256 / SECTOR_COUNT)];
    // A steep dive looks at a small patch of ground.
    uint16_t feet = eye.y;
    if (HIGH_BYTE(eye_pitch) < HIGH_BYTE(DEGREES(-25))) {
        feet /= 2;
    }
    if (HIGH_BYTE(eye_pitch) < HIGH_BYTE(DEGREES(-45))) {
        feet /= 2;
    }
    doublings = 0;
    gap_feet = 1 << NARROWEST_GAP_BITS;
    for (const uint16_t *height = heights; feet >= *height; height++) {
        doublings++;
        gap_feet *= 2;
    }
    // From just above the ground, the further ones would merge with the horizon.
    furthest_tuft = (uint16_t)eye.y < 64 ? eye.y * 2 : 128;
    first.x = tuft_feet(route->x, eye.x);
    first.z = tuft_feet(route->z, eye.z);
    origin_at_middle();
    move_origin(&first);
    draw_tufts(doublings, route->runs);
}
