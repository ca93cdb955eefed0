#include "rooms.h"

enum { UNDER_THE_LAMP_X = 24, NEAR_STEPS_X = 56 };

static bool key_is_on_its_hook(void) {
    return !cellar_open && !is_about(KEY);
}

void dress_lobby(Instance *room) {
    (void)room;
    if (key_is_on_its_hook()) {
        stage_prop(&art_key);
    }
    if (cellar_open) {
        stage_prop(&art_cellar_open);
    }
}

static bool handle_cellar_door(uint8_t verb) {
    if (verb == USE && cellar_open) {
        go_to(FIRST_VAULT_ID, NEAR_STEPS_X);
    } else if (verb == KEY || (verb == USE && holds(KEY))) {
        cellar_open = true;
        use_up(KEY);
        draw_room();
        sound_effect(&knock_sound);
        say(SAY_CELLAR_OPENED);
        say(SAY_CELLARS_FIRST);
    } else if (verb == USE) {
        say(SAY_CELLAR_LOCKED);
    } else {
        return false;
    }
    return true;
}

bool handle_lobby(Instance *room, uint8_t verb, uint8_t thing) {
    (void)room;
    const bool guarded = actor_is_visible(ACTOR(CRANE));
    if (thing == CELLAR_DOOR) {
        return handle_cellar_door(verb);
    }
    if (thing == REGISTER && (verb == LOOK || verb == USE)) {
        say(guarded ? SAY_CRANE_GUARDS : SAY_REGISTER_READ);
    } else if (thing == KEY_HOOK && (verb == TAKE || verb == USE)) {
        if (guarded) {
            say(SAY_CRANE_GUARDS);
        } else {
            gain(KEY);
            describe(KEY);
        }
    } else if (thing == BELL && verb == USE) {
        sound_effect(&bell_sound);
        say(guarded ? SAY_BELL_ANSWERED : SAY_BELL_IGNORED);
    } else if (thing == STREET_DOOR && verb == USE) {
        go_to(STREET_ID, UNDER_THE_LAMP_X);
    } else {
        return false;
    }
    return true;
}
