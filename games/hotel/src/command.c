#include "command.h"

#include "actions.h"
#include "digits.h"
#include "panel.h"
#include "pointer.h"
#include "rooms.h"

// From LOOK on.
static const char *const verb_names[] = {NAME_LOOK_AT, NAME_USE_IT,   NAME_TAKE_IT, NAME_TALK_TO,
                                         NAME_DROP_IT, NAME_THINK_IT, NAME_GO_TO,   NAME_DIAL_IT,
                                         NAME_PLAY_AS, NAME_WALK};

Spot target;
uint8_t chosen_verb;
static bool in_panel;
static uint8_t shown_verb, shown_thing, shown_number;

static void find_target(void) {
    const uint8_t column = (uint8_t)(pointer_x + 1) / 8, row = pointer_y / 8;
    const Spot *spot = stage_spot_at(column, row);
    in_panel = row >= STAGE_ROWS;
    if (spot) {
        target = *spot;
        if (target.thing == DARK_WINDOW) {
            pick_window(column, row);
        }
    } else {
        target.thing = panel_thing_at(column, row);
    }
}

static uint8_t obvious_verb(void) {
    const uint8_t thing = target.thing;
    if (thing == NOTHING) {
        return in_panel || shown_room->kind >= LIFT_KIND ? NOTHING : WALK;
    }
    if (thing < FIRST_OF_PEOPLE) {
        return in_panel ? USE : TAKE;
    }
    if (thing == resting) {
        return PLAY_AS;
    }
    if (thing == playing || thing >= FIRST_OF_FITTINGS) {
        return LOOK;
    }
    if (thing < FIRST_OF_WAYS) {
        return TALK;
    }
    if (thing < FIRST_OF_GADGETS) {
        return GO;
    }
    if (thing == DIGIT) {
        return DIAL;
    }
    return thing < FIRST_OF_LOOT ? USE : TAKE;
}

static uint8_t verb_for_target(void) {
    if (target.thing >= LOOK) {
        return target.thing;
    }
    return chosen_verb ? chosen_verb : obvious_verb();
}

static void set_blank_number(void) {
    blank_number = target.number;
    if (target.thing == ROOM_DOOR) {
        blank_number += shown_room->identity * ROOMS_PER_FLOOR;
    } else if (target.thing == BUTTON) {
        blank_place = instance_find(target.number);
    }
}

static void show_sentence(void) {
    shown_verb = verb_for_target();
    shown_thing = target.thing;
    shown_number = target.number;
    if (shown_verb) {
        blank_thing = shown_verb;
        phrase_add(shown_verb < LOOK ? NAME_USE_IT_ON : verb_names[(uint8_t)(shown_verb - LOOK)]);
    }
    if (shown_thing && shown_thing < LOOK && shown_thing != shown_verb) {
        set_blank_number();
        phrase_add_char(' ');
        phrase_add(name_of(shown_thing));
    }
    phrase_show(SENTENCE_ROW, chosen_verb ? YELLOW | BRIGHT : WHITE | BRIGHT);
}

static void fire(void) {
    const uint8_t verb = verb_for_target(), thing = target.thing;
    chosen_verb = NOTHING;
    sound_effect(&click_sound);
    set_blank_number();
    if (thing == THINK) {
        think();
    } else if (thing >= LOOK || (verb == USE && in_panel && thing && thing <= ITEM_COUNT)) {
        chosen_verb = thing;
    } else if (thing) {
        act(verb, thing);
    } else if (!in_panel) {
        walk_to(pointer_x < FIGURE_WIDTH / 2 ? 0 : pointer_x - FIGURE_WIDTH / 2);
    }
}

void take_turn(void) {
    const bool stale = panel_is_stale;
    if (stale) {
        panel_draw();
    }
    const uint8_t pressed = pointer_pressed();
    find_target();
    if (stale || target.thing != shown_thing || target.number != shown_number ||
        verb_for_target() != shown_verb) {
        show_sentence();
    }
    if (pressed & CONTROL_FIRE) {
        fire();
        shown_verb = UINT8_MAX;
    } else if (pressed & NEXT_VERB) {
        chosen_verb = chosen_verb < LOOK ? LOOK : chosen_verb == DROP ? NOTHING : chosen_verb + 1;
        shown_verb = UINT8_MAX;
    } else if (pressed & CHANGE_PLACES) {
        chosen_verb = NOTHING;
        act(PLAY_AS, resting);
    } else if (pressed & ASK_FOR_HINT) {
        think();
    } else if (target_typed_number()) {
        chosen_verb = NOTHING;
        act(USE, target.thing);
        shown_verb = UINT8_MAX;
    } else {
        pass_time();
    }
}
