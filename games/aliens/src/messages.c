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
#define TICKS_TO_PULL_OUT 8
#define STEEP_DIVE -10 // feet a tick
#define SAFE_FEET 100

#define ADVICE (BRIGHT | WHITE | PAPER(BLUE))
#define PRAISE (BRIGHT | BLACK | PAPER(GREEN))
#define NOTICE (BRIGHT | BLACK | PAPER(YELLOW))
#define DANGER (BRIGHT | WHITE | PAPER(RED))

// The keys that are named after the words.
typedef enum { NO_KEYS, TO_CLIMB, TO_DIVE } Keys;

typedef struct {
    uint8_t colour;
    const char *words;
    Keys keys;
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
    [STALLED] = {DANGER, "CRASHED: TOO SLOW, AND STALLED"},
    [THROWN_DOWN] = {DANGER, "CRASHED: TOO LOW IN THE BLAST"},
    [DIVED_IN] = {DANGER, "CRASHED: DIVED INTO THE GROUND"},
    [FLEW_IN] = {DANGER, "CRASHED: FLEW INTO THE GROUND"},
    [CAUGHT_A_WING] = {DANGER, "CRASHED: A WING HIT THE GROUND"},
    [LANDED_STEEPLY] = {DANGER, "CRASHED: LAND MORE GENTLY"},
    [LANDED_FAST] = {DANGER, "CRASHED: LAND BELOW 190 MPH"},
    [COLLIDED] = {DANGER, "CRASHED INTO THE BRICKWORK"},
    [FIRE_TO_START] = {ADVICE, "FIRE TO START THE INVASION"},
    [STOP_TO_START] = {ADVICE, "TO START: STOP ON RUNWAY, FIRE"},
    [PRACTISING] = {ADVICE, "PRACTICE. LAND AND FIRE TO START"},
    [OPEN_THROTTLE] = {ADVICE, "HOLD W FOR POWER, S TO BRAKE"},
    [GATHERING_SPEED] = {ADVICE, "WAIT FOR 100 MPH"},
    [PULL_BACK] = {ADVICE, "PULL BACK TO FLY", TO_CLIMB},
    [PUSH_UP] = {ADVICE, "PUSH UP TO FLY", TO_CLIMB},
    [STALLING] = {DANGER, "STALL! HOLD W FOR MORE POWER"},
    [PULL_UP] = {DANGER, "PULL UP!", TO_CLIMB},
    [TOO_LOW] = {NOTICE, "TOO LOW: CLIMB", TO_CLIMB},
    [TURNING_BACK] = {NOTICE, "OFF THE MAP: TURNING BACK"},
    [THEY_ARE_LANDING] = {NOTICE, "ALIENS ARE LANDING IN THE FIELDS"},
    [FOLLOW_ARROW] = {ADVICE, "FOLLOW THE ARROW TO THE THREAT"},
    [CLIMB_TO_IT] = {ADVICE, "IT IS ABOVE: CLIMB", TO_CLIMB},
    [DIVE_TO_IT] = {ADVICE, "IT IS BELOW: DIVE", TO_DIVE},
    [LEVEL_OUT] = {ADVICE, "LEVEL OUT", TO_DIVE},
    [LINE_UP] = {ADVICE, "PUT THE SIGHT BETWEEN THE MARKS"},
    [SHOOT_IT] = {ADVICE, "IN RANGE: AIM AND FIRE"},
    [GO_ROUND] = {ADVICE, "TOO CLOSE TO TURN: FLY STRAIGHT"},
    [STOP_ATTACKER] = {DANGER, "STOP IT REACHING THE TOWN!"},
    [OVER_THE_TOWN] = {DANGER | FLASH, "IT IS COMING DOWN ON THE TOWN!"},
    [PAUSED] = {NOTICE, "PAUSED: H FLIES ON, X GIVES UP"},
    [IF_ONE_ARRIVES] = {NOTICE, "IF ONE GROWS UP AND FLIES..."},
    [TOWN_FALLS] = {DANGER, "BARLEY END IS LOST"},
    [TOWN_WOULD_FALL] = {DANGER, "...BARLEY END IS LOST"},
};

static const Message advice_on_approach[] = {
    [TARGET_ASIDE] = FOLLOW_ARROW, [TARGET_ABOVE] = CLIMB_TO_IT, [TARGET_BELOW] = DIVE_TO_IT,
    [TARGET_IN_VIEW] = LINE_UP,    [TARGET_IN_RANGE] = SHOOT_IT, [TARGET_OVERSHOT] = GO_ROUND,
};

static Message news, shown;
static uint8_t news_tens, news_ticks, shown_tens;

void announce(Message message) {
    news = message;
    news_tens = last_award_tens;
    news_ticks = NEWS_TICKS;
}

static Message danger;
static bool too_low;

static Message warning(void) {
    too_low = false;
    if (aircraft.condition != FLYING) {
        return NO_MESSAGE;
    }
    if (aircraft.speed < STALL_SPEED) {
        return STALLING;
    }
    int8_t climb = HIGH_BYTE(aircraft.climb);
    int16_t feet_soon = aircraft.at.y + climb * TICKS_OF_WARNING;
    if (climb < STEEP_DIVE) {
        feet_soon += climb * TICKS_TO_PULL_OUT;
    }
    if (feet_soon >= SAFE_FEET || aircraft_could_land()) {
        return NO_MESSAGE;
    }
    if (feet_soon < 0) {
        return PULL_UP;
    }
    too_low = invasion_started && approach != TARGET_IN_RANGE;
    return NO_MESSAGE;
}

bool must_climb(void) {
    return too_low || danger == PULL_UP;
}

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
    return aircraft.throttle == FULL_THROTTLE ? GATHERING_SPEED : OPEN_THROTTLE;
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
    if (too_low) {
        return TOO_LOW;
    }
    if (aliens_landed != WAVE_SIZE) {
        return THEY_ARE_LANDING;
    }
    if (attacker_is_flying() && (approach == TARGET_ASIDE || approach == TARGET_IN_VIEW)) {
        return alien_states[attack_slot] == DESCENDING ? OVER_THE_TOWN : STOP_ATTACKER;
    }
    return climbing_away ? LEVEL_OUT : advice_on_approach[approach];
}

static const char *keys_for(Keys keys) {
    if (keys == NO_KEYS) {
        return "";
    }
    return (keys == TO_CLIMB) == stick_reversed ? " (Q OR UP)" : " (A OR DOWN)";
}

void message_show(Message message) {
    const Wording *wording = &wordings[message];
    bool with_points = wording->colour == PRAISE;
    bool in_hundreds = news_tens >= TENS(100);
    const char *keys = keys_for(wording->keys);
    uint8_t length = strlen(wording->words) + strlen(keys);
    if (with_points) {
        length += in_hundreds ? sizeof " +400" - 1 : sizeof " +50" - 1;
    }
    uint8_t *cell = put_spaces((SCREEN_COLUMNS - length) / 2, CELL(0, MESSAGE_ROW));
    cell = put_words(keys, put_words(wording->words, cell));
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
