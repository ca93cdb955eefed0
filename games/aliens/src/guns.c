#include "guns.h"
#include "aircraft.h"
#include "aliens.h"
#include "attitude.h"
#include "explosion.h"
#include "noises.h"
#include "wire.h"

// A tick takes a bullet through four strides, each shorter than the smallest alien is wide.
#define STRIDE_BITS 2
#define STRIDES (1 << STRIDE_BITS)
#define FLIGHT_FEET 160
#define RANGE_TICKS 12
#define GUN_SPACING_FEET 16 // each side of the pilot
#define GUN_HEIGHT_FEET 2

// An alien can be hit within this many feet of its middle, times its size.
#define DORMANT_REACH 48
#define FEEDER_REACH 56

// In 256s of feet: the biggest reach and a tick's flight, rounded up.
#define NEARBY 3

Bullet bullets[GUNS];
Vector bullet_flight;
bool bullet_struck;

static Vector stride;
static uint8_t ticks_left;

void guns_start(void) {
    bullets[0].flying = bullets[1].flying = false;
}

bool bullets_in_flight(void) {
    return bullets[0].flying | bullets[1].flying;
}

static int8_t spacing(Fraction right) {
    return (int16_t)(HIGH_BYTE(right) * GUN_SPACING_FEET) >> 6;
}

static void fire(void) {
    bullet_flight.x = scale(FLIGHT_FEET, attitude.forward.x);
    bullet_flight.y = scale(FLIGHT_FEET, attitude.forward.y);
    bullet_flight.z = scale(FLIGHT_FEET, attitude.forward.z);
    stride.x = bullet_flight.x >> STRIDE_BITS;
    stride.y = bullet_flight.y >> STRIDE_BITS;
    stride.z = bullet_flight.z >> STRIDE_BITS;

    int8_t x = spacing(attitude.right.x);
    int8_t y = spacing(attitude.right.y);
    int8_t z = spacing(attitude.right.z);
    bullets[0].at.x = aircraft.at.x - x;
    bullets[0].at.y = aircraft.at.y - y + GUN_HEIGHT_FEET;
    bullets[0].at.z = aircraft.at.z - z;
    bullets[1].at.x = aircraft.at.x + x;
    bullets[1].at.y = aircraft.at.y + y + GUN_HEIGHT_FEET;
    bullets[1].at.z = aircraft.at.z + z;
    bullets[0].flying = bullets[1].flying = true;
    ticks_left = RANGE_TICKS;
    noise_start(NOISE_GUNS);
}

static void move(Bullet *bullet) {
    if (bullet->at.y < 0 || !ticks_left) {
        bullet->flying = false;
    }
    bullet->at.x += bullet_flight.x;
    bullet->at.y += bullet_flight.y;
    bullet->at.z += bullet_flight.z;
}

void guns_tick(bool trigger) {
    bullet_struck = false;
    if (!bullets_in_flight()) {
        if (!trigger || exploding_alien != NOBODY) {
            return;
        }
        fire();
    }
    move(&bullets[0]);
    move(&bullets[1]);
    ticks_left--;
}

// The middle of the alien that is being tested, and how far it reaches from there.
static Vector middle;
static uint16_t reach;

static bool passed_through(const Bullet *bullet) {
    // Measured from the box's lowest corner, so that one comparison tests both sides.
    static uint16_t x, y, z, width;
    if (!bullet->flying) {
        return false;
    }
    x = bullet->at.x - middle.x + reach;
    y = bullet->at.y - middle.y + reach;
    z = bullet->at.z - middle.z + reach;
    width = 2 * reach;
    if (x + FLIGHT_FEET > width + 2 * FLIGHT_FEET || z + FLIGHT_FEET > width + 2 * FLIGHT_FEET) {
        return false;
    }
    for (uint8_t left = STRIDES; left; left--) {
        if (x <= width && z <= width && y <= width) {
            return true;
        }
        x -= stride.x;
        y -= stride.y;
        z -= stride.z;
    }
    return false;
}

static void hit_if_in_view(uint8_t alien) {
    static Vector offset;
    offset_to(&middle, &offset);
    int16_t ahead = along(&offset, &attitude.forward);
    int16_t edge = CAMERA_Z(ahead) + reach;
    if (ahead < 0 || (int16_t)CAMERA_X(magnitude(along(&offset, &attitude.right))) > edge ||
        (int16_t)magnitude(along(&offset, &attitude.up)) > edge) {
        return;
    }
    guns_start();
    explosion_start(alien, ahead * UNITS_PER_FOOT);
}

static bool is_nearby(const Vector *alien) {
    return (uint8_t)(HIGH_BYTE(alien->x) - HIGH_BYTE(bullets[0].at.x) + NEARBY) <= 2 * NEARBY &&
           (uint8_t)(HIGH_BYTE(alien->z) - HIGH_BYTE(bullets[0].at.z) + NEARBY) <= 2 * NEARBY;
}

void guns_test_hits(void) {
    // Firing is enough for one tick, so a bullet cannot hit until its second.
    if (!bullets_in_flight() || ticks_left == RANGE_TICKS - 1) {
        return;
    }
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        if (alien_states[alien] == GONE) {
            continue;
        }
        const Vector *position = alien_position(alien);
        if (!is_nearby(position)) {
            continue;
        }
        reach =
            alien_states[alien] == DORMANT ? DORMANT_REACH : FEEDER_REACH << alien_doublings(alien);
        middle = *position;
        middle.y += reach;
        if (passed_through(&bullets[0]) || passed_through(&bullets[1])) {
            bullet_struck = true;
            hit_if_in_view(alien);
            return;
        }
    }
}
