#include "view.h"

#include "cast.h"
#include "items.h"
#include "panel.h"
#include "phrase.h"
#include "pointer.h"

const char *map_position;

void draw_room(void) {
    const Scenery *scenery = scenery_of(shown_room);
    stage_room(scenery->picture);
    if (scenery->dress) {
        scenery->dress(shown_room);
    }
    draw_items();
    draw_others();
    draw_player();
    stage_show();
    stage_restore();
}

void present(const Instance *room) {
    draw_room();
    blank_place = room;
    phrase_add(map_position);
    phrase_add(NAME_CAPTION);
    phrase_show(PLACE_ROW, PAPER(BLUE) | WHITE | BRIGHT);
    // A press that was meant to hurry the walk must not act on a room that is yet to be seen.
    pointer_pressed();
}

void enter_hotel_room(Instance *room) {
    map_position = NAME_IN_HOTEL;
    present(room);
}
