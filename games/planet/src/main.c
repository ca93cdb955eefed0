// Dwindle: a survival test on a shrunken planet.
#include "bars.h"
#include "chance.h"
#include "console.h"
#include "countdowns.h"
#include "describe.h"
#include "editor.h"
#include "exam.h"
#include "keys.h"
#include "parser.h"
#include "sounds.h"
#include "verbs.h"
#include "world.h"

// The title is the loading screen, which is still on display.
static void show_title(void) {
    bars_prompt(SCREEN_ROWS - 1, "DWINDLE: press ENTER or fire");
    play_tune(&tune_title);
    keys_wait();
}

static void take_turn(void) {
    obey();
    if (fate == ALIVE) {
        describe_room();
        random_events();
    }
    if (fate == ALIVE) {
        delayed_events();
    }
}

static void play_attempt(void) {
    fate = ALIVE;
    parser_start();
    describe_fully_next();
    take_turn();
    while (fate == ALIVE) {
        console_new_line();
        if (parse(read_line(MENU_COMMAND))) {
            minute++;
            take_turn();
        }
    }
}

void main(void) {
    typing_start();
    screen_border(BLACK);
    console_resize(CONSOLE_ROWS);
    show_title();
    screen_clear(BLACK);
    exam_welcome();
    for (;;) {
        exam_choose_world();
        exam_brief();
        play_attempt();
        exam_verdict();
    }
}
