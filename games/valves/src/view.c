#include "view.h"

#include "draw.h"
#include "ship.h"
#include "signs.h"

const Cells view = {0, 0, SCREEN_COLUMNS, VIEW_ROWS};

void view_colour(void) {
    screen_colour(&view, BRIGHT | room_colour());
    signs_colour();
}

void view_draw(void) {
    screen_colour(&view, BLACK);
    screen_picture(&view, BACKDROP);
    for (Thing *mover = movers; mover != things + MOVERS; mover++) {
        mover->flags |= CHANGED;
    }
    draw_changes();
    view_colour();
}
