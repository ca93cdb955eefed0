#include "panel.h"
#include "aircraft.h"
#include "attacker.h"
#include "lamps.h"
#include "marks.h"
#include "packed.h"
#include "pointer.h"
#include "radar.h"

#include <string.h>

#define SPEED_X 84
#define COMPASS_X 128
#define HEIGHT_X 172
#define DIAL_Y 149
#define DIAL_NEEDLE 14
#define FIGURES_ROW 21

#define RADAR_X 32
#define RADAR_Y 160

// The map has a pixel for every 256 feet.
#define MAP_X 192
#define MAP_Y 128
#define MAP_PIXELS 64
#define TRAIL 5

// A square of pixels, which is inverted like a needle.
typedef struct {
    uint8_t x, y, size;
} Spot;

typedef struct {
    Needle needle;
    uint8_t turn; // 256ths
} Dial;

static struct {
    Dial speed, height, compass;
    Needle trail;
    Spot aircraft, runway, attacker, attacker_on_map;
    int16_t feet;
} shown;

static Needle needle;
static Spot spot;

static void flip_spot(const Spot *square) {
    static Needle row = {.across = 256};
    row.length = square->size;
    row.x = square->x - row.length / 2;
    row.y = square->y - row.length / 2;
    for (uint8_t left = row.length; left; left--, row.y++) {
        flip_needle(&row);
    }
}

static void move_spot(Spot *old) {
    if (old->x != spot.x || old->y != spot.y || old->size != spot.size) {
        flip_spot(&spot);
        flip_spot(old);
        *old = spot;
    }
}

static void turn_dial(Dial *dial, Angle angle) {
    uint8_t turn = HIGH_BYTE(angle);
    if (turn == dial->turn && dial->needle.length) {
        return;
    }
    dial->turn = turn;
    needle.y = DIAL_Y;
    needle.length = DIAL_NEEDLE;
    aim_needle(&needle, angle);
    move_needle(&dial->needle, &needle);
}

static void show_speed(void) {
    int16_t speed = aircraft.speed;
    needle.x = SPEED_X;
    turn_dial(&shown.speed, HALF_TURN + (uint16_t)speed * 4);
    put_3_digits(scale(speed, 16384 / SPEED_PER_MPH), CELL(9, FIGURES_ROW));
}

static void show_height(void) {
    needle.x = HEIGHT_X;
    turn_dial(&shown.height, (uint16_t)aircraft.at.y * 64);
}

static void show_compass(void) {
    needle.x = COMPASS_X;
    turn_dial(&shown.compass, aircraft.heading);
}

// Off the map, the aircraft is shown at its edge.
static uint8_t map_pixel(int16_t feet) {
    return MAP_PIXELS / 2 + limit(HIGH_BYTE(feet) - MAP_PIXELS / 2, MAP_PIXELS / 2 - TRAIL);
}

static void show_map(void) {
    needle.x = spot.x = MAP_X + map_pixel(aircraft.at.x);
    needle.y = spot.y = MAP_Y + MAP_PIXELS - 1 - map_pixel(aircraft.at.z);
    needle.across = -shown.compass.needle.across;
    needle.down = -shown.compass.needle.down;
    needle.length = TRAIL;
    spot.size = 3;
    move_needle(&shown.trail, &needle);
    move_spot(&shown.aircraft);
}

static void show_blip(const Blip *blip, Spot *old, uint8_t size) {
    spot.x = RADAR_X + blip->right;
    spot.y = RADAR_Y - blip->ahead;
    spot.size = blip->shown ? size : 0;
    move_spot(old);
}

static void show_radar(void) {
    show_blip(radar_blip(RUNWAY_ECHO), &shown.runway, 2);
    show_blip(radar_blip(ATTACKER_ECHO), &shown.attacker, 4);
    spot.size = 0;
    if (attacker_is_flying()) {
        spot.x = MAP_X + map_pixel(attacker_feet.x);
        spot.y = MAP_Y + MAP_PIXELS - 1 - map_pixel(attacker_feet.z);
        spot.size = 5;
    }
    if (spot.size || shown.attacker_on_map.size) {
        move_spot(&shown.attacker_on_map);
    }
}

static void (*const in_turn[])(void) = {show_speed, show_height, show_compass,
                                        show_map,   show_radar,  lamps_update};

void panel_update_figures(void) {
    static bool is_range_due;
    is_range_due = !is_range_due;
    if (is_range_due) {
        put_5_digits(target_feet, CELL(13, FIGURES_ROW));
    } else if (shown.feet != aircraft.at.y) {
        shown.feet = aircraft.at.y;
        put_4_digits(shown.feet, CELL(19, FIGURES_ROW));
    }
}

void panel_update_dials(void) {
    static uint8_t turn;
    lamps_show_throttle();
    in_turn[turn]();
    if (++turn == COUNT_OF(in_turn)) {
        turn = 0;
    }
}

void panel_start(void) {
    unpack_screen(cockpit_screen);
    memset(&shown, 0, sizeof shown);
    shown.feet = -1;
    lamps_start();
    for (uint8_t left = COUNT_OF(in_turn); left; left--) {
        panel_update_figures();
        panel_update_dials();
    }
}
