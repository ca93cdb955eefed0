#include "rooms.h"

enum { SERVICE_HATCH_X = 96 };

void dress_penthouse(Instance *room) {
    (void)room;
    if (winch_ready) {
        stage_prop(&art_handle);
    }
}

static void wind_otto_up(void) {
    for (uint8_t turn = 0; turn < 12; turn++) {
        sound_effect(&dial_sound);
        wait_frames(5);
    }
    say(SAY_WINCH_WOUND);
    place(ACTOR(OTTO), missing_room, bedroom_x(missing_room, SERVICE_HATCH_X));
    play_as(OTTO);
    say(SAY_ODILE_MET);
}

bool handle_penthouse(Instance *room, uint8_t verb, uint8_t thing) {
    (void)room;
    if (thing != WINCH) {
        return false;
    }
    if (verb == HANDLE || (verb == USE && holds(HANDLE))) {
        winch_ready = true;
        use_up(HANDLE);
        draw_room();
        say(SAY_WINCH_FITTED);
    } else if (winch_ready && verb == LOOK) {
        say(SAY_WINCH_READY);
    } else if (verb != USE) {
        return false;
    } else if (actor_is_visible(ACTOR(COLONEL))) {
        say(winch_ready ? SAY_WINCH_GUARDED : SAY_WINCH_BARE);
    } else if (partner->room) {
        say(SAY_WINCH_READY);
    } else {
        wind_otto_up();
    }
    return true;
}
