#include "speech.h"

#include "audio.h"
#include "cast.h"
#include "panel.h"
#include "pointer.h"

// After the six people, in the order of make_words.py.
enum { NARRATOR = ODILE + 1, THE_PLAYER, THE_PARTNER };
enum { PAGE_COLUMNS = 35, PAGE_LEFT = 36, PAGE_TOP = PANEL_ROW + 1, PROMPT_X = 249 };

// Breaks the phrase into lines, at spaces.
static void wrap(void) {
    char *space = phrase;
    uint8_t column = 0;
    for (char *at = phrase; *at; at++) {
        if (*at == ' ') {
            space = at;
        }
        if (++column > PAGE_COLUMNS) {
            *space = '\n';
            column = at - space;
        }
    }
}

void show_page(uint8_t speaker) {
    panel_erase();
    text_attribute = CYAN | BRIGHT;
    if (speaker != NARRATOR) {
        draw_portrait(speaker, 0);
        text_attribute = WHITE | BRIGHT;
    }
    text_x = PAGE_LEFT;
    text_row = PAGE_TOP;
    wrap();
    text_print(phrase);
    phrase_clear();
    if (speaker != NARRATOR) {
        print_name(speaker, PAGE_LEFT, PANEL_ROW);
    }
    text_attribute = WHITE | FLASH;
    text_x = PROMPT_X;
    text_row = SCREEN_ROWS - 1;
    text_char('>');
    pointer_release();
}

bool page_is_turned(void) {
    pass_time();
    return pointer_pressed() >= CONTROL_FIRE;
}

void say(const char *text) {
    while (*text) {
        uint8_t speaker = VERA - 1 + *text;
        if (speaker == THE_PLAYER) {
            speaker = playing;
        } else if (speaker == THE_PARTNER) {
            speaker = resting;
        }
        text = phrase_add(text + 1);
        show_page(speaker);
        pointer_pressed();
        while (!page_is_turned()) {
        }
        // Keys that were typed at a page are forgotten.
        typing_start();
    }
}

void describe(uint8_t thing) {
    say(text_after(name_of(thing)));
}
