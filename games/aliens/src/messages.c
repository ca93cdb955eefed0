#include "messages.h"
#include "aircraft.h"
#include "aliens.h"
#include "attacker.h"
#include "marks.h"
#include "noises.h"
#include "pointer.h"
#include "score.h"
#include "simulation.h"
#include "stick.h"

#include <string.h>

#define MESSAGE_ROW 15
#define NEWS_TICKS 30
#define TICKS_OF_WARNING 16

#define ADVICE (BRIGHT | WHITE | PAPER(BLUE))
#define PRAISE (BRIGHT | BLACK | PAPER(GREEN))
#define NOTICE (BRIGHT | BLACK | PAPER(YELLOW))
#define DANGER (BRIGHT | WHITE | PAPER(RED))

typedef struct {
    uint8_t colour;
    const char *words;
} Wording;

static const Wording wordings[] = {
    [NO_MESSAGE] = {ADVICE, ""},
    [ALIEN_DESTROYED] = {PRAISE, "ALIEN DESTROYED"},
    [WAVE_CLEARED] = {PRAISE, "THE FIELDS ARE CLEAR"},
    [GOOD_LANDING] = {PRAISE, "A GOOD LANDING"},
    [UNDER_BRIDGE] = {PRAISE, "UNDER THE BRIDGE"},
    [UNDER_BRIDGE_INVERTED] = {PRAISE, "UNDER IT UPSIDE DOWN!"},
    [ALONG_STREET] = {PRAISE, "ALONG THE MAIN STREET"},
    [ALONG_STREET_INVERTED] = {PRAISE, "ALONG IT UPSIDE DOWN!"},
    [A_HIT] = {NOTICE, "A HIT!"},
    [TENTACLES] = {NOTICE, "ONE IS GROWING TENTACLES"},
    [AIRBORNE] = {DANGER, "ONE HAS TAKEN OFF!"},
    [HIT_THE_GROUND] = {DANGER, "CRASHED: LAND BELOW 190 MPH"},
    [LANDED_BADLY] = {DANGER, "CRASHED: LAND GENTLY, AND LEVEL"},
    [COLLIDED] = {DANGER, "CRASHED INTO THE BRICKWORK"},
    [FIRE_TO_START] = {ADVICE, "FIRE TO START THE INVASION"},
    [STOP_TO_START] = {ADVICE, "TO START: STOP ON RUNWAY, FIRE"},
    [PRACTISING] = {ADVICE, "PRACTICE. LAND AND FIRE TO START"},
    [OPEN_THROTTLE] = {ADVICE, "HOLD W FOR POWER, S TO BRAKE"},
    [GATHERING_SPEED] = {ADVICE, "WAIT FOR 100 MPH"},
    [PULL_BACK] = {ADVICE, "PULL BACK (A) TO TAKE OFF"},
    [PUSH_UP] = {ADVICE, "PRESS UP (Q) TO TAKE OFF"},
    [STALLING] = {DANGER, "STALL! NOSE DOWN, MORE POWER"},
    [PULL_UP] = {DANGER, "PULL UP!"},
    [TURNING_BACK] = {NOTICE, "OFF THE MAP: TURNING BACK"},
    [THEY_ARE_LANDING] = {NOTICE, "ALIENS ARE LANDING IN THE FIELDS"},
    [FOLLOW_ARROW] = {ADVICE, "FOLLOW THE ARROW TO AN ALIEN"},
    [SHOOT_IT] = {ADVICE, "IN RANGE: AIM AND FIRE"},
    [GO_ROUND] = {ADVICE, "TOO CLOSE: FLY ON, THEN TURN"},
    [STOP_ATTACKER] = {DANGER, "STOP IT REACHING THE TOWN!"},
    [OVER_THE_TOWN] = {DANGER | FLASH, "IT IS COMING DOWN ON THE TOWN!"},
    [PAUSED] = {NOTICE, "PAUSED: H FLIES ON, X GIVES UP"},
};

static Message news, shown;
static uint8_t news_tens, news_ticks, shown_tens;

void announce(Message message) {
    news = message;
    news_tens = last_award_tens;
    news_ticks = NEWS_TICKS;
}

static Message warning(void) {
    if (aircraft.condition != FLYING) {
        return NO_MESSAGE;
    }
    if (aircraft.speed < STALL_SPEED) {
        return STALLING;
    }
    if (aircraft.at.y + HIGH_BYTE(aircraft.climb) * TICKS_OF_WARNING < 0 &&
        !aircraft_could_land()) {
        return PULL_UP;
    }
    return NO_MESSAGE;
}

static Message danger;

void messages_tick(void) {
    if (!--news_ticks) {
        news = NO_MESSAGE;
    }
    danger = warning();
    if (danger && tick_counter & 1) {
        noise_start(NOISE_WARNING);
    }
}

static Message advice_on_the_ground(void) {
    if (aircraft.speed >= TAKE_OFF_SPEED && aircraft.throttle >= FULL_THROTTLE / 2) {
        return stick_reversed ? PUSH_UP : PULL_BACK;
    }
    if (!invasion_started) {
        return !aircraft.speed && aircraft_on_runway() ? FIRE_TO_START : STOP_TO_START;
    }
    return aircraft.throttle >= FULL_THROTTLE / 2 ? GATHERING_SPEED : OPEN_THROTTLE;
}

static Message advice(void) {
    if (aircraft.condition == ROLLING) {
        return advice_on_the_ground();
    }
    if (aircraft_astray) {
        return TURNING_BACK;
    }
    if (!invasion_started) {
        return PRACTISING;
    }
    if (attacker_is_flying()) {
        return alien_states[attack_slot] == DESCENDING ? OVER_THE_TOWN : STOP_ATTACKER;
    }
    if (aliens_landed != WAVE_SIZE) {
        return THEY_ARE_LANDING;
    }
    if (approach == TARGET_OVERSHOT) {
        return GO_ROUND;
    }
    return approach == TARGET_IN_RANGE ? SHOOT_IT : FOLLOW_ARROW;
}

void message_show(Message message) {
    const Wording *wording = &wordings[message];
    bool with_points = wording->colour == PRAISE;
    bool in_hundreds = news_tens >= TENS(100);
    uint8_t length = strlen(wording->words);
    if (with_points) {
        length += in_hundreds ? sizeof " +400" - 1 : sizeof " +50" - 1;
    }
    uint8_t *cell = put_spaces((SCREEN_COLUMNS - length) / 2, CELL(0, MESSAGE_ROW));
    cell = put_words(wording->words, cell);
    if (with_points) {
        cell = put_words(" +", cell);
        cell = in_hundreds ? put_2_digits(news_tens, cell) : put_character('0' + news_tens, cell);
        cell = put_character('0', cell);
    }
    put_spaces((SCREEN_COLUMNS + 1 - length) / 2, cell);
    memset(COLOUR_OF(0, MESSAGE_ROW), wording->colour, SCREEN_COLUMNS);
    shown = message;
    shown_tens = news_tens;
}

void messages_draw(void) {
    Message message = danger ? danger : news ? news : advice();
    if (message != shown || news_tens != shown_tens) {
        message_show(message);
    }
}
