#include "rooms.h"

void dress_mezzanine(Instance *room) {
    (void)room;
    if (instance_find(ABOVE_THE_PIANO)->state & TAP_ON) {
        stage_prop(&art_leak);
    }
    if (line_mended) {
        stage_prop(&art_cord);
    }
}

bool handle_mezzanine(Instance *room, uint8_t verb, uint8_t thing) {
    (void)room;
    if (thing == PIPE) {
        blank_number = ABOVE_THE_PIANO;
        return false;
    }
    if (thing == SWITCHBOARD && line_mended && (verb == LOOK || verb == USE)) {
        say(SAY_BOARD_WHOLE);
    } else if (verb == LOOK || verb == TALK) {
        return false;
    } else if (actor_is_visible(ACTOR(FELIX))) {
        say(SAY_FELIX_GUARDS);
    } else if (thing == PIANO && verb == USE) {
        sound_effect(&wrong_chord_sound);
        say(SAY_PIANO_PLAYED);
    } else if (thing == SWITCHBOARD && (verb == CORD || (verb == USE && holds(CORD)))) {
        line_mended = true;
        use_up(CORD);
        draw_room();
        sound_effect(&found_sound);
        say(SAY_LINE_MENDED);
    } else {
        return false;
    }
    return true;
}
