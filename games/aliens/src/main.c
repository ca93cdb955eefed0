// Strange Harvest: the title, the briefing, a sortie and its verdict, round and round.
#include "attacker.h"
#include "ground.h"
#include "lamps.h"
#include "marks.h"
#include "notes.h"
#include "packed.h"
#include "raid.h"
#include "random.h"
#include "score.h"
#include "simulation.h"
#include "sortie.h"
#include "sound.h"
#include "stick.h"
#include "text.h"

#define STICK_ROW 15

// clang-format off
static const uint8_t march_melody[] = {
    D4, __, __, F4, A4, __, D5, __, C5, __, A4, __, Gs4, __, A4, xx,
    G4, __, __, As4, D5, __, F5, __, E5, __, Cs5, __, A4, __, __, xx,
    F5, __, __, E5, D5, __, A4, __, As4, __, D5, __, Gs4, __, __, xx,
    A4, __, G4, F4, E4, __, Cs4, __, D4, __, __, __, __, __, xx, xx, END,
};
static const uint8_t march_bass[] = {
    D3, xx, A2, xx, D3, xx, A2, xx, F3, xx, C3, xx, E3, xx, F3, xx,
    G2, xx, D3, xx, G2, xx, D3, xx, A2, xx, E3, xx, A2, As2, B2, Cs3,
    D3, xx, A2, xx, F3, xx, D3, xx, G2, xx, As2, xx, E3, xx, B2, xx,
    A2, xx, E3, xx, A2, xx, A2, xx, D3, xx, A2, xx, D2, __, xx, xx, END,
};
static const uint8_t lament_melody[] = {A4, __, Gs4, __, G4, F4, E4, Cs4, D4, __, __, __, END};
static const uint8_t lament_bass[] = {F3, __, E3, __, As2, __, A2, __, D2, __, __, __, END};
// clang-format on

static const Tune march = {march_melody, march_bass, 15};
static const Tune lament = {lament_melody, lament_bass, 22};

static void await_fire(void) {
    controls_pressed();
    while (!(controls_pressed() & CONTROL_FIRE)) {
        wait_frame();
    }
}

// Or the same press would start the invasion.
static void await_release(void) {
    while (controls_held & CONTROL_FIRE) {
        wait_frame();
    }
}

static void title(void) {
    screen_border(BLACK);
    unpack_screen(loading_screen);
    text_attribute = BRIGHT | WHITE;
    text_at(1, 23);
    text_print("PRESS FIRE         BEST");
    put_score(best_tens, CELL(25, 23));
    while (tune_play(&march)) {
    }
}

static void show_stick(void) {
    put_words(stick_reversed ? "CLIMB, DIVE" : "DIVE, CLIMB", CELL(15, STICK_ROW));
}

static void briefing(void) {
    unpack_screen(briefing_screen);
    show_stick();
    controls_pressed();
    anything_pressed();
    while (!(controls_pressed() & CONTROL_FIRE)) {
        wait_frame();
        if (anything_pressed() && KEY_IS_DOWN(KEY_I)) {
            stick_reversed = !stick_reversed;
            show_stick();
        }
    }
    await_release();
}

static void foretell(void) {
    unpack_screen(cockpit_screen);
    screen_border(BLUE);
    raid_clear_panel();
    text_attribute = BRIGHT | YELLOW;
    text_centred(18, "Shoot them while they feed,");
    text_centred(19, "before they can fly.");
    text_attribute = WHITE;
    text_centred(22, "Fire to skip");
    raid_foretell();
    await_release();
}

static void verdict(bool new_best, bool first) {
    lamps_update();
    raid_clear_panel();
    text_attribute = BRIGHT | YELLOW;
    text_centred(17, town_lost ? "TOO LATE" : aircraft_left ? "YOU GAVE UP" : "NO AIRCRAFT LEFT");
    raid_end_game(!first);
    put_score(score_tens, put_words(new_best ? "NEW BEST" : "   SCORE", CELL(9, 19)));
    tune_start(&lament);
    while (tune_step()) {
    }
    text_centred(22, "PRESS FIRE");
    await_fire();
}

void main(void) {
    key_bindings = flying_keys;
    tufts_start();
    for (bool first = true;; first = false) {
        title();
        briefing();
        random_start(frames);
        if (first) {
            foretell();
        }
        uint16_t best_before = best_tens;
        sortie_fly();
        verdict(best_tens != best_before, first);
    }
}
