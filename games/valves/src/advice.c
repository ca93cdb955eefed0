#include "advice.h"

#include "boxes.h"
#include "chamber.h"
#include "game.h"
#include "guide.h"
#include "items.h"
#include "panel.h"
#include "ship.h"

#define NOTICE_FRAMES (3 * FRAMES_PER_SECOND)
// The bit of `turn` that changes every two seconds.
#define SECOND_PART 32

static const char follow[] = "GO THE FLASHING WAY";
static const char too_far[] = "OUT OF REACH:";

static const PanelWords words[] = {
    [NO_ADVICE] = {NULL, NULL},
    [FETCH] = {"FETCH A GLOBE VALVE", follow},
    [VALVE_IS_HERE] = {"GET THE SMOOTH GLOBE.", "ANYTHING SPIKY KILLS"},
    [PUSH_CRATE] = {"TO REACH THE GLOBE,", "PUSH THE CRATE NEARER"},
    [DELIVER] = {"TAKE IT TO A CHAMBER", follow},
    [EXPLORE] = {NULL, "EXPLORE. H: MAP"},
    [FOLLOW_SIGN] = {NULL, follow},
    [WRONG_KIND] = {NULL, "THAT IS ANOTHER KIND"},
    [STAND_ON_SOCKET] = {"JUMP ONTO THE SOCKET", "AND PUT IT DOWN THERE"},
    [LET_IT_CREEP] = {"PUT IT DOWN AS HIGH", "AS THE SOCKET'S TOP"},
    [PUT_DOWN] = {"NOW PRESS M OR ENTER", "UNTIL THE VALVE DROPS"},
    [CANNOT_CLIMB] = {"A VALVE CANNOT CLIMB.", "TAKE IT BACK, THEN..."},
    [FITS] = {"IT FITS!", NULL},
    [OUT_OF_REACH] = {too_far, "GET CLOSER TO IT"},
    [PUT_INSTEAD] = {too_far, "YOU DROPPED ONE"},
    [NOTHING_TO_TAKE] = {NULL, "NO VALVE HERE"},
    [PRESS_AGAIN] = {NULL, "PRESS AGAIN TO DROP"},
    [NO_SPACE] = {NULL, "NO ROOM FOR IT HERE"},
    [IN_DOORWAY] = {NULL, "STEP INSIDE FIRST"},
    [CRUSHED] = {"A VALVE WAS CRUSHED", NULL},
    [SPARE_LIFE] = {NULL, "A SPARE LIFE!"},
    [SPIKED] = {"SPIKES KILL. JUMP", "WITH SPACE OR FIRE"},
    [HUNTED] = {"IT IS SLOW.", "LURE IT AND GO ROUND"},
    [KILLED] = {"ONE TOUCH KILLS.", "DODGE IT, OR JUMP IT"},
};

static Advice notice, guidance;
static uint8_t notice_began;
static bool is_stale;

void advice_notice(Advice advice) {
    notice = advice;
    notice_began = frames;
    is_stale = true;
}

void advice_say(Advice advice) {
    panel_say(&words[advice]);
}

static Advice in_cold_chamber(void) {
    uint8_t wanted = LOOSE_VALVE + chamber->kind;
    Advice how = socket_is_covered ? LET_IT_CREEP : STAND_ON_SOCKET;
    const Thing *valve = item_find(wanted);
    if (valve) {
        if (chamber_is_over_socket(valve)) {
            return FITS;
        }
        return chamber_is_too_low(valve) && !(turn & SECOND_PART) ? CANNOT_CLIMB : how;
    }
    if (boxes_hold(wanted)) {
        return chamber_is_over_socket(&robot) ? PUT_DOWN : how;
    }
    if (boxes_valve_within(ANY_DISTANCE)) {
        return WRONG_KIND;
    }
    return chambers_activated ? NO_ADVICE : FOLLOW_SIGN;
}

static const PanelWords *choose(void) {
    static PanelWords offer;
    if (notice) {
        return &words[notice];
    }
    if (chamber && room_colour() != WHITE) {
        return &words[in_cold_chamber()];
    }
    const Thing *valve = boxes_valve_within(REACH);
    if (!valve) {
        return &words[guidance];
    }
    offer.top = valve_kinds[KIND(valve->code)].name;
    offer.bottom = "M OR ENTER TAKES IT";
    return &offer;
}

void advice_update(void) {
    if (is_stale) {
        is_stale = false;
        guidance = guide_update();
    }
    // Being out of reach is no news once the robot has stepped nearer.
    if ((uint8_t)(frames - notice_began) > NOTICE_FRAMES ||
        (notice == OUT_OF_REACH && boxes_valve_within(REACH))) {
        notice = NO_ADVICE;
    }
    panel_say(choose());
}
