#include "radar.h"
#include "attacker.h"
#include "attitude.h"
#include "world.h"

Blip runway_blip, attacker_blip;

static int8_t to_pixels(int16_t feet) {
    return (int8_t)(HIGH_BYTE(feet) + 1) >> 1;
}

static void locate(const Vector *point, Blip *blip) {
    static Vector offset;
    offset_to(point, &offset);
    int8_t right = to_pixels(flat_right(&offset));
    int8_t ahead = to_pixels(flat_ahead(&offset));
    uint8_t across = magnitude(right);
    uint8_t up = magnitude(ahead);
    blip->right = right;
    blip->ahead = ahead;
    blip->shown = (uint16_t)(across * across + up * up) <= RADAR_PIXELS * RADAR_PIXELS;
}

void radar_sweep(void) {
    locate(&runway, &runway_blip);
    if (attacker_is_flying()) {
        locate(&attacker_feet, &attacker_blip);
    } else {
        attacker_blip.shown = false;
    }
}
