#include "game.h"

#include "advice.h"
#include "bcd.h"
#include "boxes.h"
#include "chamber.h"
#include "draw.h"
#include "items.h"
#include "machines.h"
#include "map.h"
#include "motion.h"
#include "panel.h"
#include "random.h"
#include "robot.h"
#include "ship.h"
#include "sounds.h"
#include "view.h"

#include <string.h>

#define FIRST_LIVES 5
#define FIRST_CLOCK 0x6000
#define TURNS_PER_TICK 7
#define FRAMES_PER_TURN 3
#define ALL_CHAMBERS 0x24
#define DEATH_PAUSE 25
#define TURNS_PER_ADVICE 8

uint8_t lives;
uint16_t clock;
uint8_t chambers_activated;
uint8_t turn;
bool is_winnable;

static uint8_t turns_to_tick;
static uint8_t turn_began;

static uint8_t valves_left[KINDS];

static void count_valve(uint8_t code) {
    if (code >= LOOSE_VALVE) {
        valves_left[KIND(code)]++;
    }
}

void game_count_valves(void) {
    memset(valves_left, 0, KINDS);
    for (const Place *place = places; place != places + PLACES; place++) {
        count_valve(place->content);
    }
    for (uint8_t box = 0; box < BOXES; box++) {
        count_valve(boxes[box]);
    }
    is_winnable = true;
    for (uint8_t kind = 0; kind < KINDS; kind++) {
        if (valves_left[kind] < CHAMBERS / KINDS) {
            is_winnable = false;
        }
    }
}

void end_turn(void) {
    wait_frame();
    while ((uint8_t)(frames - turn_began) < FRAMES_PER_TURN) {
        wait_frame();
    }
    turn_began = frames;
}

void enter_room(uint8_t room) {
    ship_enter(room);
    robot_appear();
    items_crush();
    turn = 0;
    view_draw();
    panel_follow_room();
    advice_notice(NO_ADVICE);
    advice_update();
}

static void start(void) {
    deal_start = random_below(KINDS);
    deal_count = random_below(16);
    deal_places();
    ship_build();
    memset(boxes, EMPTY, BOXES);
    lives = FIRST_LIVES;
    clock = FIRST_CLOCK;
    turns_to_tick = TURNS_PER_TICK;
    chambers_activated = 0;
    is_winnable = true;
    screen_clear(BLACK);
    robot_start();
    enter_room(FIRST_ROOM);
    panel_draw();
    advice_update();
    controls_pressed();
}

static void lose_life(void) {
    thing_vanish(&robot);
    while (robot.code != EMPTY) {
        draw_changes();
        sound_effect(&sound_crash);
        thing_fade(&robot);
    }
    draw_changes();
    lives--;
    panel_counts();
    wait_frames(DEATH_PAUSE);
    if (lives) {
        enter_room(room_number);
        advice_notice(robot_killer == SPIKES ? SPIKED : robot_killer == HUNTER ? HUNTED : KILLED);
        robot_is_dazed = true;
        controls_pressed();
    }
}

static void tick(void) {
    if (--turns_to_tick == 0) {
        turns_to_tick = TURNS_PER_TICK;
        clock = bcd_add(clock, BCD_MINUS_ONE);
        panel_tick();
    }
}

// Advice is given in a spare frame, or else now and then, but never in the slowest turns.
static void advise(void) {
    uint8_t spent = frames - turn_began;
    if (spent < FRAMES_PER_TURN - 1 || (spent <= FRAMES_PER_TURN && turn % TURNS_PER_ADVICE == 0)) {
        advice_update();
    }
}

static Outcome play_turn(void) {
    uint8_t pressed = controls_pressed();
    if (pressed & CONTROL_MAP) {
        if (!map_show()) {
            return GAVE_UP;
        }
        view_draw();
        return PLAYING;
    }
    turn++;
    robot_update(pressed);
    machines_update();
    items_update();
    chamber_update_sparkle();
    panel_follow_boxes();
    tick();
    if (chambers_activated == ALL_CHAMBERS) {
        return WON;
    }
    uint8_t exit = robot_exit();
    if (robot.flags & TOUCHED) {
        lose_life();
    } else if (exit != NO_EXIT) {
        robot_cross();
        enter_room(room_beyond(room_number, exit));
    } else {
        draw_changes();
        advise();
    }
    if (!lives) {
        return OUT_OF_LIVES;
    }
    return clock ? PLAYING : OUT_OF_TIME;
}

Outcome game_play(void) {
    Outcome outcome;
    start();
    do {
        end_turn();
        outcome = play_turn();
    } while (outcome == PLAYING);
    return outcome;
}
