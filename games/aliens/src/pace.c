#include "pace.h"
#include "aliens.h"
#include "explosion.h"
#include "guns.h"
#include "simulation.h"

// Of the ten frames, one and a half go on the copy, and one and a half on what cannot be left out.
#define FRAMES_TO_SPEND 7
#define FRAMES_FOR_A_HIT 1
#define PLAIN_PICTURES 8

static uint8_t first_frame, plain_pictures_left;
static bool is_tight;

void pace_start(void) {
    first_frame = frames;
    // No copy starts in the frame before a tick. That is the ninth if the last began on a tick, and
    // with an explosion to draw, a short job that ran over would reach it.
    is_tight = frames_since_tick == 1 && exploding_alien != NOBODY;
    if (plain_pictures_left) {
        plain_pictures_left--;
    }
}

bool pace_has_time(Job job) {
    if (is_tight) {
        job = PACE_LONG;
    }
    // No copy starts on a tick that finds a hit, so with bullets in the air it must be sooner.
    uint8_t spare = bullets_in_flight() ? FRAMES_FOR_A_HIT : 0;
    return (uint8_t)((uint8_t)frames - first_frame + job + spare) < FRAMES_TO_SPEND;
}

bool pace_allows_ornament(void) {
    if (!pace_has_time(PACE_LONG)) {
        plain_pictures_left = PLAIN_PICTURES;
    }
    return !plain_pictures_left;
}
