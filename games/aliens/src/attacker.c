#include "attacker.h"
#include "aliens.h"
#include "explosion.h"
#include "messages.h"
#include "noises.h"

// All in units, and units a tick.
#define CRUISING_HEIGHT 3072
#define CLIMB_RATE 10
#define TARGET 256
#define FIRST_SPEED 10
#define SPEED_PER_WAVE 4

int16_t losing_height = 2560;
uint8_t top_wave_speed = 22;

uint16_t attacker_x, attacker_z;
int16_t attacker_y;
uint8_t wave_speed;
Vector attacker_feet;
bool town_lost;

void attacker_start(void) {
    wave_speed = FIRST_SPEED;
    town_lost = false;
}

void attacker_quicken(void) {
    wave_speed += SPEED_PER_WAVE;
    if (wave_speed > top_wave_speed) {
        wave_speed = top_wave_speed;
    }
}

void attacker_launch(const Vector *field) {
    attacker_feet = *field;
    attacker_x = (uint16_t)field->x * UNITS_PER_FOOT;
    attacker_y = 0;
    attacker_z = (uint16_t)field->z * UNITS_PER_FOOT;
    announce(AIRBORNE);
    noise_start(NOISE_ALARM);
}

bool attacker_is_flying(void) {
    return attack_slot != NOBODY && alien_states[attack_slot] >= CRUISING;
}

static void cruise(void) {
    if (attacker_y < CRUISING_HEIGHT) {
        attacker_y += CLIMB_RATE;
    } else if (attacker_x < TARGET && attacker_z < TARGET) {
        alien_states[attack_slot] = DESCENDING;
        noise_start(NOISE_ALARM);
    } else {
        if (attacker_x >= TARGET) {
            attacker_x -= wave_speed;
        }
        if (attacker_z >= TARGET) {
            attacker_z -= wave_speed;
        }
    }
}

void attacker_tick(void) {
    if (!attacker_is_flying() || exploding_alien == attack_slot) {
        return;
    }
    if (alien_states[attack_slot] == CRUISING) {
        cruise();
    }
    if (alien_states[attack_slot] == DESCENDING && exploding_alien == NOBODY) {
        attacker_y -= CLIMB_RATE;
        town_lost = attacker_y < losing_height;
    }
    attacker_feet.x = attacker_x / UNITS_PER_FOOT;
    attacker_feet.y = attacker_y >> 2;
    attacker_feet.z = attacker_z / UNITS_PER_FOOT;
}
