#include "stunts.h"
#include "aircraft.h"
#include "messages.h"
#include "noises.h"
#include "score.h"
#include "world.h"

#define LANDING_POINTS 150
#define BRIDGE_POINTS 50
#define STREET_POINTS 100
#define HEIGHT_TO_EARN_A_LANDING 512

// A way through that scores, twice over if flown upside down.
typedef struct {
    const Box *box;
    uint8_t tens;
    Message upright, inverted;
    bool runs_north; // or else east
} Passage;

static const Passage passages[] = {
    {&under_bridge, TENS(BRIDGE_POINTS), UNDER_BRIDGE, UNDER_BRIDGE_INVERTED, true},
    {&main_street, TENS(STREET_POINTS), ALONG_STREET, ALONG_STREET_INVERTED, false},
};

enum { NEITHER_END, LOW_END, HIGH_END };

static bool landing_earned;
static const Passage *inside;
static uint8_t entered_by;
static bool always_inverted;
static Vector last;

void stunts_start(void) {
    landing_earned = false;
    inside = 0;
}

static void reward(uint8_t tens, Message message) {
    score_add(tens);
    announce(message);
    noise_start(NOISE_BONUS);
}

void stunts_landed(void) {
    if (landing_earned) {
        reward(TENS(LANDING_POINTS), GOOD_LANDING);
    }
    landing_earned = false;
}

static bool is_in(const Box *box) {
    return (uint16_t)(aircraft.at.z - box->low.z) < (uint16_t)box->size.z &&
           (uint16_t)(aircraft.at.x - box->low.x) < (uint16_t)box->size.x &&
           (uint16_t)(aircraft.at.y - box->low.y) < (uint16_t)box->size.y;
}

// The end of the passage that a point lies beyond.
static uint8_t end_at(const Vector *point) {
    const Box *box = inside->box;
    int16_t way = inside->runs_north ? point->z - box->low.z : point->x - box->low.x;
    int16_t length = inside->runs_north ? box->size.z : box->size.x;
    return way < 0 ? LOW_END : way >= length ? HIGH_END : NEITHER_END;
}

static void go_through(const Passage *passage) {
    if (is_in(passage->box)) {
        if (!inside) {
            inside = passage;
            entered_by = end_at(&last);
            always_inverted = true;
        }
        if (aircraft.condition != FLYING) {
            entered_by = NEITHER_END;
        }
        always_inverted &= aircraft_inverted();
    } else if (inside) {
        if ((entered_by | end_at(&aircraft.at)) == (LOW_END | HIGH_END)) {
            reward(passage->tens << always_inverted,
                   always_inverted ? passage->inverted : passage->upright);
        }
        inside = 0;
    }
}

static void strike_any(const Box *solid, uint8_t count) {
    for (; count; count--, solid++) {
        if (is_in(solid)) {
            announce(COLLIDED);
            aircraft_wreck();
        }
    }
}

void stunts_tick(void) {
    if (aircraft.at.y >= HEIGHT_TO_EARN_A_LANDING) {
        landing_earned = true;
    } else if ((uint16_t)aircraft.at.x < TOWN_EDGE && (uint16_t)aircraft.at.z < TOWN_EDGE) {
        strike_any(buildings, BUILDING_COUNT);
        go_through(&passages[1]);
    } else if (magnitude(aircraft.at.z - BRIDGE_Z) < BRIDGE_SURROUNDS &&
               magnitude(aircraft.at.x - BRIDGE_X) < BRIDGE_SURROUNDS) {
        strike_any(bridge_parts, BRIDGE_PART_COUNT);
        go_through(&passages[0]);
    } else {
        inside = 0;
    }
    last = aircraft.at;
}
