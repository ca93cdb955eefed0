#include "menu.h"

#include "items.h"
#include "keys.h"
#include "pictures.h"
#include "sounds.h"
#include "text.h"

#define SOUND_ROW 21

static void draw_figure(const Sprite *art, uint8_t column, uint8_t colour) {
    Cells cells = {column, 4, 3, 5};
    picture_sprite(art, screen_address(column * 8, 9 * 8 - art->height));
    screen_colour(&cells, BRIGHT | colour);
}

static void draw_title(void) {
    static const uint8_t valve_columns[KINDS] = {4, 9, 20, 25};
    screen_clear(BLACK);
    picture_heading(1, "COLD START");
    for (uint8_t kind = 0; kind < KINDS; kind++) {
        draw_figure(valve_kinds[kind].art, valve_columns[kind], valve_kinds[kind].colour);
    }
    draw_figure(&art_robot_front_stand, 14, YELLOW);
    text_attribute = BRIGHT | YELLOW;
    text_at(3, 11);
    text_print("Q A O P\nSPACE\nM, ENTER\nH\n\n\n\n\n\nI\nS");
    text_attribute = BRIGHT | GREEN;
    text_at(13, 11);
    text_print("OR STICK: WALK\nOR FIRE: JUMP\nTAKE, PUT DOWN\nMAP AND PAUSE\n\n\n\n\n\n"
               "INSTRUCTIONS");
    text_at(13, SOUND_ROW);
    text_print(sound_muted ? "SOUND IS OFF" : "SOUND IS ON");
    text_attribute = FLASH | BRIGHT | CYAN;
    text_centred(17, " SPACE OR FIRE TO START ");
}

static void show_instructions(void) {
    screen_clear(BLACK);
    picture_heading(0, "WAKE UP, TAPPET");
    text_attribute = BRIGHT | YELLOW;
    text_at(0, 3);
    text_print("The Halcyon is nearly there, but\n"
               "her 24 sleep chambers have blown\n"
               "their valves. Find new ones, or\n"
               "the crew will never wake.");
    text_attribute = BRIGHT | GREEN;
    text_at(0, 8);
    text_print("Take a chamber the valve that it\n"
               "names. STAND ON THE SOCKET, AND\n"
               "PUT THE VALVE DOWN THERE. It can\n"
               "creep, but it cannot climb.\n\n"
               "You carry three. Each press of M\n"
               "moves them one box to the right,\n"
               "and the last drops at your feet.\n\n"
               "Too high? Push a crate, or stand\n"
               "on a valve. To keep it, press M\n"
               "first and then jump at once.");
    text_attribute = BRIGHT | MAGENTA;
    text_at(0, 21);
    text_print("Rooms reset when you leave, and\n"
               "crush any valve left where a\n"
               "block or a machine belongs.");
    wait_for_key();
}

// A key may be up again by the end of a note, so the interrupt queues them.
void menu(void) {
    draw_title();
    typing_start();
    controls_pressed();
    tune_start(&tune_title);
    while (!(controls_pressed() & CONTROL_JUMP)) {
        if (!tune_step()) {
            tune_start(&tune_title);
        }
        char key = typing_next();
        if (key == 'I') {
            show_instructions();
            typing_start();
            controls_pressed();
            draw_title();
        } else if (key == 'S') {
            sound_muted = !sound_muted;
            draw_title();
        }
    }
}
