#include "aircraft.h"
#include "aliens.h"
#include "attitude.h"
#include "explosion.h"
#include "messages.h"
#include "noises.h"
#include "pointer.h"
#include "random.h"
#include "stick.h"
#include "stunts.h"
#include "world.h"

#define SPEED_PER_NOTCH MPH(20)
#define GRAVITY 150
#define BRAKING 70
#define HARDEST_LANDING (-4 * 256)
#define STEEPEST_LANDING_BANK DEGREES(25)

// These are for each frame of a tick that the stick is over.
#define BANK DEGREES(9)
#define STEERING (DEGREES(1) / 2)
#define GENTLEST_PITCH (DEGREES(1) / 6)
#define SHARPEST_PUSH (DEGREES(1) / 3)
#define SHARPEST_PULL (DEGREES(3) / 5)
#define PITCH_GAIN 20

#define FASTEST_ROLL DEGREES(20)
#define GENTLEST_TURN DEGREES(1)
#define TURN_GAIN 12
#define NEARLY_LEVEL DEGREES(1)
#define TAKE_OFF_PITCH DEGREES(4)
#define STALL_DROP DEGREES(4)
#define STALLED_PITCH DEGREES(-30)

// Feet from the middle of the map.
#define TURNED_BACK (MAP_FEET / 2 + 2048)
#define STOPPED (MAP_FEET / 2 + 6000)
#define TURN_BACK_RATE DEGREES(4)

Aircraft aircraft;
bool aircraft_astray;

// The 256ths of a foot that `aircraft.at` leaves out.
static uint8_t part_x, part_y, part_z;
static uint8_t pitch_rate;

void aircraft_start(void) {
    static const Aircraft parked = {.at = {RUNWAY_X, 0, RUNWAY_Z - RUNWAY_HALF_LENGTH + 64}};
    aircraft = parked;
    aircraft_astray = false;
    part_x = part_y = part_z = 0;
    pitch_rate = GENTLEST_PITCH;
    attitude_update();
}

void aircraft_wreck(void) {
    aircraft.condition = WRECKED;
    aircraft.speed = aircraft.climb = aircraft.throttle = 0;
    noise_start(NOISE_CRASH);
}

void aircraft_shake(uint16_t strength) {
    if (aircraft.condition == FLYING) {
        uint8_t signs = random_byte();
        Angle gust = strength / 8;
        aircraft.pitch += signs & 1 ? gust : -gust;
        aircraft.heading += signs & 2 ? gust : -gust;
        gust *= 8;
        aircraft.roll += signs & 4 ? gust : -gust;
    }
}

static bool over_runway(void) {
    return magnitude(aircraft.at.x - RUNWAY_X) <= RUNWAY_HALF_WIDTH &&
           magnitude(aircraft.at.z - RUNWAY_Z) <= RUNWAY_HALF_LENGTH;
}

bool aircraft_on_runway(void) {
    return aircraft.condition == ROLLING && over_runway();
}

bool aircraft_inverted(void) {
    return attitude.up.y < 0;
}

bool aircraft_could_land(void) {
    return aircraft.speed <= FASTEST_LANDING && aircraft.climb >= HARDEST_LANDING &&
           magnitude(aircraft.roll) <= STEEPEST_LANDING_BANK;
}

static bool off_the_map(void) {
    return (uint16_t)(aircraft.at.x + (TURNED_BACK - MAP_FEET / 2)) > 2 * TURNED_BACK ||
           (uint16_t)(aircraft.at.z + (TURNED_BACK - MAP_FEET / 2)) > 2 * TURNED_BACK;
}

static void run_engine(void) {
    if (stick.buttons & MORE_POWER && aircraft.throttle < FULL_THROTTLE) {
        aircraft.throttle++;
    } else if (stick.buttons & LESS_POWER && aircraft.throttle) {
        aircraft.throttle--;
    }
    int16_t gain = (int16_t)(aircraft.throttle * SPEED_PER_NOTCH - aircraft.speed) >> 6;
    if (aircraft.condition == FLYING) {
        gain -= scale(GRAVITY, attitude.forward.y);
    } else if (!aircraft.throttle) {
        gain -= BRAKING;
    }
    aircraft.speed += gain;
    if (aircraft.speed < 0) {
        aircraft.speed = 0;
    }
}

static void taxi(void) {
    if (aircraft.speed) {
        aircraft.heading += stick.right * STEERING;
    }
    if (stick.back > 0 && aircraft.speed >= TAKE_OFF_SPEED) {
        aircraft.condition = FLYING;
        aircraft.pitch = TAKE_OFF_PITCH;
    }
}

// The stick chooses an angle of bank, so letting go levels the wings.
static void bank(void) {
    Angle wanted = stick.right * BANK;
    if (stick.buttons & ROLL_OVER) {
        wanted += HALF_TURN;
    }
    Angle error = wanted - aircraft.roll;
    bool looping = stick.back && !(stick.buttons & ROLL_OVER) && magnitude(error) > DEGREES(135);
    if (!looping) {
        aircraft.roll += limit(error - (error >> 2) - (error >> 3), FASTEST_ROLL);
    }
    // A slight bank turns less than in proportion, for aiming.
    uint8_t steepness = magnitude(attitude.sin_roll) >> 8;
    aircraft.heading += scale(GENTLEST_TURN + steepness * TURN_GAIN, attitude.sin_roll);
}

// A tap moves the nose by a pixel or two, and a long pull flies a loop. A push is gentler, so that
// a pilot who lets go late is not already in a steep dive.
static void raise_nose(void) {
    static int8_t last_back;
    if (!last_back || (stick.back ^ last_back) < 0) {
        pitch_rate = GENTLEST_PITCH;
    }
    last_back = stick.back;
    if (!stick.back) {
        if (magnitude(aircraft.pitch) < NEARLY_LEVEL) {
            aircraft.pitch /= 2;
        }
        return;
    }
    Angle pull = stick.back * pitch_rate;
    if (pitch_rate < SHARPEST_PUSH || (stick.back > 0 && pitch_rate < SHARPEST_PULL)) {
        pitch_rate += PITCH_GAIN;
    }
    aircraft.pitch += scale(pull, attitude.cos_roll);
    aircraft.heading += scale(pull, attitude.sin_roll);
}

static void fly(void) {
    bank();
    raise_nose();
    if (aircraft.speed < STALL_SPEED && aircraft.pitch > STALLED_PITCH) {
        aircraft.pitch -= STALL_DROP;
    } else if (aircraft.at.y >= CEILING_FEET && aircraft.pitch > 0) {
        aircraft.pitch -= STALL_DROP;
    }
    // Over the top of a loop it is heading the other way, upside down.
    if (magnitude(aircraft.pitch) > QUARTER_TURN) {
        aircraft.pitch = HALF_TURN - aircraft.pitch;
        aircraft.heading += HALF_TURN;
        aircraft.roll += HALF_TURN;
    }
}

static void turn_back(void) {
    Vector home = {MAP_FEET / 2 - aircraft.at.x, 0, MAP_FEET / 2 - aircraft.at.z};
    aircraft.at.x = MAP_FEET / 2 - limit(home.x, STOPPED);
    aircraft.at.z = MAP_FEET / 2 - limit(home.z, STOPPED);
    int16_t to_right = flat_right(&home);
    if (magnitude(to_right) > MAP_FEET / 8 || flat_ahead(&home) < 0) {
        aircraft.heading += to_right < 0 ? -TURN_BACK_RATE : TURN_BACK_RATE;
    }
}

// Adds a speed to part of a foot, and returns the whole feet.
static int8_t advance(uint8_t *part, int16_t speed) {
    speed += *part;
    *part = speed;
    return HIGH_BYTE(speed);
}

// Only a pilot who has the runway below, and no alien ahead, is taken to have meant to land.
static Message cause_of_crash(void) {
    if (aircraft.speed < STALL_SPEED) {
        return STALLED;
    }
    if (exploding_alien != NOBODY && turbulence) {
        return THROWN_DOWN;
    }
    bool landing = over_runway() && (target_alien == NOBODY || approach != TARGET_IN_RANGE);
    if (aircraft.climb < HARDEST_LANDING) {
        return landing ? LANDED_STEEPLY : DIVED_IN;
    }
    if (magnitude(aircraft.roll) > STEEPEST_LANDING_BANK) {
        return CAUGHT_A_WING;
    }
    return landing ? LANDED_FAST : FLEW_IN;
}

static void touch_down(void) {
    aircraft.at.y = part_y = 0;
    if (!aircraft_could_land()) {
        announce(cause_of_crash());
        aircraft_wreck();
        return;
    }
    aircraft.condition = ROLLING;
    aircraft.pitch = aircraft.roll = aircraft.climb = 0;
    noise_start(NOISE_TYRES);
    stunts_landed();
}

static void move(void) {
    aircraft.at.x += advance(&part_x, scale(aircraft.speed, attitude.forward.x));
    aircraft.at.z += advance(&part_z, scale(aircraft.speed, attitude.forward.z));
    if (aircraft.condition == ROLLING) {
        return;
    }
    aircraft.climb = scale(aircraft.speed, attitude.forward.y);
    if (aircraft.speed < STALL_SPEED) {
        aircraft.climb -= STALL_SPEED - aircraft.speed;
    }
    aircraft.at.y += advance(&part_y, aircraft.climb);
    if (aircraft.at.y < 0) {
        touch_down();
    } else if (aircraft.at.y > CEILING_FEET) {
        aircraft.at.y = CEILING_FEET;
    }
}

void aircraft_tick(void) {
    if (aircraft.condition == WRECKED) {
        attitude_update();
        return;
    }
    run_engine();
    if (aircraft.condition == FLYING) {
        fly();
    } else {
        taxi();
    }
    aircraft_astray = off_the_map();
    if (aircraft_astray) {
        turn_back();
    }
    attitude_update();
    move();
    stunts_tick();
}
