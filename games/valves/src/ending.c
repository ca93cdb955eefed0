#include "ending.h"

#include "draw.h"
#include "game.h"
#include "motion.h"
#include "pictures.h"
#include "robot.h"
#include "ship.h"
#include "sounds.h"
#include "text.h"
#include "view.h"

#define DANCE_TURNS 150
#define TURNS_BETWEEN_ARRIVALS 16
#define ARRIVAL_Z (FLOOR + 5 * LEVEL)
#define HOP_RISE 5

static const Point dancers[] = {
    {88, 136, ARRIVAL_Z}, {120, 168, ARRIVAL_Z}, {120, 88, ARRIVAL_Z}, {168, 136, ARRIVAL_Z}};

void ending_tell(void) {
    screen_clear(BLACK);
    picture_heading(3, "WARM AGAIN");
    text_attribute = BRIGHT | YELLOW;
    text_at(2, 8);
    text_print("THE LAST VALVE GLOWS. FROST\n\n"
               "RUNS FROM 132 WINDOWS, AND\n\n"
               "SOMEBODY SNEEZES.\n\n\n"
               "THE HALCYON TURNS TOWARDS\n\n"
               "HER NEW SUN, WITH ALL HANDS.");
}

void ending_dance(void) {
    screen_clear(BLACK);
    robot_start();
    ship_enter(FIRST_ROOM);
    robot_appear();
    room_set_colour(WHITE);
    view_draw();
    picture_heading(VIEW_ROWS + 1, "THANKS, TAPPET!");
    const Point *next = dancers;
    for (uint8_t step = 0; step < DANCE_TURNS; step++) {
        if (step % TURNS_BETWEEN_ARRIVALS == 0 && next != dancers + COUNT_OF(dancers)) {
            things_add(SLEEPER, next++);
            sound_effect(&sound_life);
        }
        for (Thing *thing = movers; thing != things + MOVERS; thing++) {
            bool dances = thing->code == SLEEPER || thing->code == ROBOT;
            if (dances && fall(thing) && step < DANCE_TURNS - TURNS_BETWEEN_ARRIVALS) {
                thing->rise = HOP_RISE;
                sound_effect(&sound_jump);
            }
        }
        draw_changes();
        end_turn();
    }
}
