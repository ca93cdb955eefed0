#include "simulation.h"
#include "aircraft.h"
#include "aliens.h"
#include "attacker.h"
#include "explosion.h"
#include "guns.h"
#include "messages.h"
#include "noises.h"
#include "radar.h"
#include "score.h"
#include "stick.h"
#include "stunts.h"

#define WRECK_TICKS 30
#define RADAR_TICKS 8
#define GROWTH_TICKS 128

volatile uint8_t frames_since_tick;
volatile uint8_t tick_counter;
bool invasion_started;
uint8_t aircraft_left;
volatile bool game_over;

static uint8_t ticks_wrecked;
static bool tick_was_long;

static void take_new_aircraft(void) {
    ticks_wrecked = 0;
    aircraft_start();
    stunts_start();
}

void simulation_start(void) {
    score_tens = tick_counter = frames_since_tick = 0;
    invasion_started = game_over = false;
    aircraft_left = FIRST_AIRCRAFT;
    exploding_alien = NOBODY;
    take_new_aircraft();
    aliens_start();
    attacker_start();
    guns_start();
    radar_sweep();
    stick_forget();
    announce(NO_MESSAGE);
    noise_start(NOISE_NONE);
}

static void tick_player(void) {
    aircraft_tick();
    bool trigger = stick.buttons & TRIGGER && aircraft.condition != WRECKED;
    guns_tick(trigger);
    if (trigger && !invasion_started && !aircraft.speed && aircraft_on_runway()) {
        invasion_started = true;
        noise_start(NOISE_ALARM);
    }
    if (aircraft.condition == WRECKED && ++ticks_wrecked == WRECK_TICKS && --aircraft_left) {
        take_new_aircraft();
    }
    stick_forget();
}

void tick(void) {
    Condition before = aircraft.condition;
    if (invasion_started) {
        aliens_spawn();
    }
    tick_player();
    attacker_tick();
    explosion_tick();
    uint8_t count = ++tick_counter;
    if (count % RADAR_TICKS == 0) {
        radar_sweep();
    }
    if (aliens_landed == WAVE_SIZE) {
        guns_test_hits();
        if (count % GROWTH_TICKS == 0) {
            aliens_grow();
        }
        aliens_fill_slots();
        aliens_test_wave();
    }
    messages_tick();
    tick_was_long = bullets_in_flight() || aircraft_astray || aircraft.condition != before;
    game_over = town_lost || !aircraft_left;
}

static void each_frame(void) {
    stick_sample();
    if (++frames_since_tick != FRAMES_PER_TICK) {
        // A copy to the screen that began late has no time to spare for sound.
        if (frames_since_tick != 1 || !tick_was_long) {
            noise_frame();
        }
        return;
    }
    frames_since_tick = 0;
    if (!game_over) {
        tick();
    }
}

// These wait, so that no interrupt can find the pointer half written.
void simulation_run(void) {
    wait_frame();
    on_interrupt = each_frame;
}

void simulation_stop(void) {
    wait_frame();
    on_interrupt = 0;
}
