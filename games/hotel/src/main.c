// No Such Room. Returning from `main` starts the program afresh, with its variables cleared.
#include "command.h"
#include "panel.h"
#include "pointer.h"
#include "random.h"
#include "rooms.h"

static uint8_t next_row;

static void print_line(const char *text, uint8_t attribute) {
    phrase_add(text);
    phrase_show(next_row++, attribute);
}

static void show_title(void) {
    stage_room(&art_street);
    stage_show();
    next_row = SENTENCE_ROW;
    print_line(NAME_TITLE, YELLOW | BRIGHT);
    print_line(NAME_SUBTITLE, WHITE);
    next_row++;
    print_line(NAME_KEYS, CYAN);
    print_line(NAME_MORE_KEYS, CYAN);
    next_row++;
    print_line(NAME_START, WHITE | BRIGHT);
}

void await_fire(void) {
    while (!(pointer_pressed() & CONTROL_FIRE)) {
        pass_time();
    }
}

void main(void) {
    screen_border(BLACK);
    screen_clear(WHITE);
    text_cell_width = TEXT_WIDTH;
    stage_start();
    pointer_start();
    show_title();
    radio_start();
    await_fire();
    radio_stop();

    random_start(frames);
    build_hotel();
    if (instance_error) {
        blank_number = instance_error;
        say(SAY_UNBUILT);
        return;
    }
    story_begin();
    while (!solved) {
        take_turn();
    }
    story_end();
}
