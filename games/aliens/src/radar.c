#include "radar.h"
#include "attacker.h"
#include "attitude.h"
#include "world.h"

#define RADAR_PIXELS 25

static Vector offsets[2];
static Fraction sin_heading, cos_heading;
static bool attacker_found;

void radar_sweep(void) {
    sin_heading = attitude.sin_heading;
    cos_heading = attitude.cos_heading;
    attacker_found = attacker_is_flying();
    offset_to(&runway, &offsets[RUNWAY_ECHO]);
    offset_to(&attacker_feet, &offsets[ATTACKER_ECHO]);
}

static int8_t to_pixels(int16_t feet) {
    return (int8_t)(HIGH_BYTE(feet) + 1) >> 1;
}

const Blip *radar_blip(Echo echo) {
    static Blip blip;
    blip.shown = false;
    if (echo == RUNWAY_ECHO || attacker_found) {
        int16_t x = offsets[echo].x;
        int16_t z = offsets[echo].z;
        blip.right = to_pixels(scale(x, cos_heading) - scale(z, sin_heading));
        blip.ahead = to_pixels(scale(x, sin_heading) + scale(z, cos_heading));
        int16_t squared = blip.right * blip.right + blip.ahead * blip.ahead;
        blip.shown = squared <= RADAR_PIXELS * RADAR_PIXELS;
    }
    return &blip;
}
