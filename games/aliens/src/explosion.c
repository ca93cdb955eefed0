#include "explosion.h"
#include "aircraft.h"
#include "aliens.h"
#include "messages.h"
#include "noises.h"

// Distances in 256s of units.
#define FURTHEST_FELT 15
#define ATTACKER_REACH 8
#define TURBULENCE_STEP 128

uint8_t exploding_alien;
uint8_t explosion_ticks_left;
bool explosion_felt;
uint16_t turbulence;

void explosion_start(uint8_t alien, uint16_t units_ahead) {
    uint8_t distance = units_ahead >> 8;
    if (alien == attack_slot) {
        distance = distance > ATTACKER_REACH ? distance - ATTACKER_REACH : 0;
    }
    explosion_felt = distance <= FURTHEST_FELT;
    turbulence = explosion_felt ? (FURTHEST_FELT - distance) * TURBULENCE_STEP : 0;
    exploding_alien = alien;
    explosion_ticks_left = EXPLOSION_TICKS;
    announce(A_HIT);
    noise_start(NOISE_EXPLOSION);
}

void explosion_tick(void) {
    if (exploding_alien == NOBODY) {
        return;
    }
    if (explosion_felt) {
        aircraft_shake(turbulence);
    }
    if (!--explosion_ticks_left) {
        alien_remove(exploding_alien);
        exploding_alien = NOBODY;
    }
}
