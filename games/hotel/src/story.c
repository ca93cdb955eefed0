#include "rooms.h"

enum { COLONEL_X = 56, COMPOSING_X = 64 };

bool crane_met, den_found, line_mended, odile_called, invited, cellar_open, music_heard, hatch_open,
    winch_ready, solved;

void story_begin(void) {
    player = ACTOR(VERA);
    partner = ACTOR(OTTO);
    seat_crane();
    seat_felix();
    place(ACTOR(COLONEL), instance_find(PENTHOUSE_ID), COLONEL_X);
    place(ACTOR(ODILE), missing_room, COMPOSING_X);
    place(player, lobby, 32);
    place(partner, lobby, 164);
    item_holders[CHALK] = OTTO;
    item_rooms[COPY] = item_rooms[CORD] = den;
    item_rooms[HANDLE] = instance_find(HANDLE_VAULT_ID);
    play_as(VERA);
    say(SAY_OPENING);
}

static void light_every_window(void) {
    for (uint8_t index = 0; index < instance_count; index++) {
        if (instances[index].kind == GUEST_KIND) {
            instances[index].state |= LIGHT_ON;
        }
    }
}

void story_end(void) {
    light_every_window();
    for (uint8_t blow = 0; blow < 3; blow++) {
        sound_effect(&knock_sound);
        wait_frames(20);
    }
    sound_effect(&crash_sound);
    place(partner, missing_room, 96);
    place(ACTOR(COLONEL), missing_room, 228);
    go_to(MISSING_ROOM, 144);
    say(SAY_FREED);

    place(partner, instance_find(STREET_ID), 44);
    go_to(STREET_ID, 20);
    waltz_finished = true;
    radio_start();
    say(SAY_CLOSING);
    say(is_about(SEQUIN) ? SAY_WITH_SEQUIN : SAY_NO_SEQUIN);
    say(SAY_THE_END);
}
