#include "aliens.h"
#include "aircraft.h"
#include "attacker.h"
#include "messages.h"
#include "noises.h"
#include "random.h"
#include "score.h"
#include "world.h"

#include <string.h>

#define SPAWN_NUMBERS 16
#define WAVE_POINTS 500
#define LAST_WAVE_SHOWN 99

typedef struct {
    uint8_t last_state;
    uint8_t doublings;
    uint8_t tens;
} Stage;

static const Stage stages[] = {
    {DORMANT, 0, TENS(400)}, {FIRST_DOUBLING - 1, 0, TENS(250)},
    {11, 1, TENS(150)},      {15, 2, TENS(100)},
    {FED, 3, TENS(50)},      {DESCENDING, 3, TENS(30)},
};

uint8_t alien_states[WAVE_SIZE];
uint8_t alien_fields[WAVE_SIZE];
uint8_t aliens_landed;
uint8_t feeding_slots[FEEDING_SLOTS];
uint8_t attack_slot;
uint8_t wave;

static uint8_t aliens_removed;

static void start_wave(void) {
    memset(alien_states, GONE, WAVE_SIZE);
    feeding_slots[0] = feeding_slots[1] = attack_slot = NOBODY;
    aliens_landed = aliens_removed = 0;
}

void aliens_start(void) {
    wave = 1;
    start_wave();
}

static const Stage *stage_of(uint8_t alien) {
    uint8_t state = alien_states[alien];
    const Stage *stage = stages;
    while (state > stage->last_state && stage->last_state != DESCENDING) {
        stage++;
    }
    return stage;
}

uint8_t alien_doublings(uint8_t alien) {
    return stage_of(alien)->doublings;
}

const Vector *alien_position(uint8_t alien) {
    if (alien_states[alien] >= CRUISING) {
        return &attacker_feet;
    }
    return &fields[alien_fields[alien]];
}

void aliens_spawn(void) {
    if (aliens_landed == WAVE_SIZE || aircraft.condition != FLYING) {
        return;
    }
    uint8_t field = random_byte() % SPAWN_NUMBERS;
    if (field >= FIELD_COUNT) {
        return;
    }
    for (uint8_t alien = 0; alien != aliens_landed; alien++) {
        if (alien_fields[alien] == field) {
            return;
        }
    }
    alien_fields[aliens_landed] = field;
    alien_states[aliens_landed] = DORMANT;
    aliens_landed++;
    noise_start(NOISE_LANDING);
}

static void leave_feeding_slot(uint8_t alien) {
    for (uint8_t slot = 0; slot != FEEDING_SLOTS; slot++) {
        if (feeding_slots[slot] == alien) {
            feeding_slots[slot] = NOBODY;
        }
    }
}

void aliens_grow(void) {
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        uint8_t state = alien_states[alien];
        if (state == DORMANT || state == FED || state >= CRUISING) {
            continue;
        }
        alien_states[alien] = ++state;
        if (state == LEAVES_FEEDING_SLOT) {
            leave_feeding_slot(alien);
        } else if (state == CRUISING) {
            attacker_launch(&fields[alien_fields[alien]]);
        }
    }
}

static uint8_t wake_earliest(void) {
    for (uint8_t alien = 0; alien != WAVE_SIZE; alien++) {
        if (alien_states[alien] == DORMANT) {
            alien_states[alien] = FEEDING;
            return alien;
        }
    }
    return NOBODY;
}

void aliens_fill_slots(void) {
    for (uint8_t slot = 0; slot != FEEDING_SLOTS; slot++) {
        uint8_t alien = feeding_slots[slot];
        if (alien == NOBODY) {
            feeding_slots[slot] = wake_earliest();
        } else if (attack_slot == NOBODY && alien_states[alien] == FED) {
            alien_states[alien] = SPROUTING;
            attack_slot = alien;
            announce(TENTACLES);
        }
    }
}

void alien_remove(uint8_t alien) {
    score_add(stage_of(alien)->tens);
    announce(ALIEN_DESTROYED);
    alien_states[alien] = GONE;
    aliens_removed++;
    leave_feeding_slot(alien);
    if (attack_slot == alien) {
        attack_slot = NOBODY;
    }
}

void aliens_test_wave(void) {
    if (aliens_removed != WAVE_SIZE) {
        return;
    }
    score_add(TENS(WAVE_POINTS));
    announce(WAVE_CLEARED);
    if (wave != LAST_WAVE_SHOWN) {
        wave++;
    }
    attacker_quicken();
    start_wave();
}
