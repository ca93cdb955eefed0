// The view from outside. Each bedroom has a window, and from here they count from the right.
#include "rooms.h"

// Door d on floor f has the cell at column WINDOWS_END - 2d, and row GROUND_ROW - f.
enum { WINDOWS_END = 31, GROUND_ROW = 14, INSIDE_THE_DOOR_X = 12 };

static const Instance *picked;

void enter_street(Instance *room) {
    map_position = NAME_IN_STREET;
    present(room);
}

void dress_street(Instance *room) {
    room = instances;
    for (uint8_t left = instance_count; left; left--, room++) {
        if (room->kind == GUEST_KIND && room->state & LIGHT_ON) {
            const uint8_t row = GROUND_ROW - room->identity / ROOMS_PER_FLOOR;
            stage[(uint8_t)(WINDOWS_END - 2 * door_of(room))].attributes[row] =
                PAPER(YELLOW) | BRIGHT;
        }
    }
}

void pick_window(uint8_t column, uint8_t row) {
    target.number = GROUND_ROW - row;
    picked =
        instance_find(target.number * ROOMS_PER_FLOOR + (uint8_t)(WINDOWS_END + 1 - column) / 2);
    if (picked->state & LIGHT_ON) {
        target.thing = LIT_WINDOW;
    }
}

bool handle_street(Instance *room, uint8_t verb, uint8_t thing) {
    (void)room;
    if (thing == ENTRANCE && verb == USE) {
        go_to(LOBBY_ID, INSIDE_THE_DOOR_X);
    } else if (thing == LIT_WINDOW && verb == LOOK && picked == missing_room) {
        say(SAY_WINDOW_404);
    } else {
        return false;
    }
    return true;
}
