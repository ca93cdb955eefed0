#include "pace.h"

// Of the ten frames, one and a half go on the copy, and one and a half on what cannot be left out.
#define FRAMES_TO_SPEND 7
#define PLAIN_PICTURES 8

static uint8_t first_frame, plain_pictures_left;

void pace_start(void) {
    first_frame = frames;
    if (plain_pictures_left) {
        plain_pictures_left--;
    }
}

bool pace_has_time(Job job) {
    return (uint8_t)((uint8_t)frames - first_frame + job) < FRAMES_TO_SPEND;
}

bool pace_allows_ornament(void) {
    if (!pace_has_time(PACE_LONG)) {
        plain_pictures_left = PLAIN_PICTURES;
    }
    return !plain_pictures_left;
}
