#include "raid.h"
#include "aircraft.h"
#include "attitude.h"
#include "camera.h"
#include "creatures.h"
#include "debris.h"
#include "ground.h"
#include "horizon.h"
#include "input.h"
#include "messages.h"
#include "noises.h"
#include "pace.h"
#include "simulation.h"

// The raid's moments, in ticks.
#define DESCENT 24
#define TOUCH_DOWN (DESCENT + 32)
#define RUINS (TOUCH_DOWN + 24)

// Feet, and feet a tick. The attacker comes from the north-east, and the eye closes from the
// south-east, where no house hides another.
#define TOWN_X 384
#define TOWN_Z 208
#define CRUISING_SPEED 40
#define SINKING_SPEED 20
#define LAST_EYE_X 1270
#define LAST_EYE_Z -680
#define EYE_FEET 170
#define CLOSING_SPEED 24

static uint8_t now;

static uint8_t ticks_before(uint8_t moment) {
    return now < moment ? moment - now : 0;
}

static void place_eye(void) {
    int16_t to_go = ticks_before(TOUCH_DOWN) * CLOSING_SPEED;
    aircraft.at.x = LAST_EYE_X + to_go;
    aircraft.at.y = EYE_FEET;
    aircraft.at.z = LAST_EYE_Z - to_go;
    aircraft.heading = DEGREES(-45);
    aircraft.pitch = DEGREES(9) + to_go / 4;
    aircraft.roll = 0;
    attitude_update();
    camera_start();
}

static void draw_attacker(void) {
    static Vector at;
    at.x = at.z = ticks_before(DESCENT) * CRUISING_SPEED;
    at.x += TOWN_X;
    at.y = (ticks_before(TOUCH_DOWN) - ticks_before(DESCENT)) * SINKING_SPEED;
    at.z += TOWN_Z;
    offset_from_eye(&at, &at);
    origin_at_offset(&at);
    raider_draw();
}

static void draw_town(void) {
    for (const Place *place = places + TOWN_PLACE; place != places + PLACE_COUNT; place++) {
        origin_at_walk(place->walk);
        const uint8_t *edges = place_vertices(0, place->near);
        if (now > TOUCH_DOWN) {
            scatter(now - TOUCH_DOWN, 0);
        }
        draw_edges(edges);
    }
}

static void show_picture(void) {
    pace_start();
    place_eye();
    horizon_find(now > TOUCH_DOWN ? YELLOW : CYAN);
    view_clear();
    draw_attacker();
    draw_town();
    ground_draw();
    horizon_paint();
    wait_frame();
    view_delay(BEAM_LEAD);
    view_show();
}

// Returns false if fire cut it short.
static bool play(uint8_t from, Message before, Message after, bool may_hurry) {
    uint16_t start = frames - from * FRAMES_PER_TICK;
    bool hurried = false;
    // A wreck's engine is silent.
    aircraft.condition = WRECKED;
    message_show(before);
    noise_start(NOISE_ALARM);
    controls_pressed();
    wait_frame();
    on_interrupt = noise_frame;
    now = from;
    while (now < RUINS && !hurried) {
        bool standing = now <= TOUCH_DOWN;
        now = (frames - start) / FRAMES_PER_TICK;
        if (standing && now > TOUCH_DOWN) {
            message_show(after);
            noise_start(NOISE_CRASH);
        }
        show_picture();
        hurried = may_hurry && controls_pressed() & CONTROL_FIRE;
    }
    simulation_stop();
    return !hurried;
}

void raid_clear_panel(void) {
    static const Cells panel = {0, 16, SCREEN_COLUMNS, 8};
    screen_erase(&panel, BRIGHT | WHITE);
}

void raid_foretell(void) {
    play(0, IF_ONE_ARRIVES, TOWN_WOULD_FALL, true);
}

void raid_end_game(bool may_hurry) {
    if (!play(DESCENT, OVER_THE_TOWN, TOWN_FALLS, may_hurry)) {
        now = RUINS;
        message_show(TOWN_FALLS);
        show_picture();
    }
}
