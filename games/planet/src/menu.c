#include "menu.h"

#include "bars.h"
#include "input.h"
#include "nouns.h"
#include "row.h"
#include "verbs.h"

#include <string.h>

#define ACROSS 4
#define PAGE (ACROSS * MENU_ROWS)
#define TOP_ROW (SCREEN_ROWS - MENU_ROWS)
#define CELLS_EACH (SCREEN_COLUMNS / ACROSS)
#define LONGEST_WORD 9

static const char back[] = "(back)", begin[] = "(begin)", erase[] = "(erase)";
static const char *const number_words[] = {begin, "1", "2", "3", erase, "4",
                                           "5",   "6", "0", "7", "8",   "9"};
static const char *const compass[DIRECTIONS] = {"NORTH", "SOUTH", "EAST", "WEST", "UP", "DOWN"};

static Menu kind;
static bool verb_chosen;
static const char *words[FIRST_ABSENT_EXIT + 1];
static uint8_t count, cursor;

static void offer(const char *word) {
    words[count++] = word;
}

void menu_start(Menu menu) {
    kind = menu;
    verb_chosen = false;
    count = cursor = 0;
    if (menu == MENU_COMMAND) {
        while (count < VERBS) {
            offer(verbs[count].name);
        }
    } else if (menu == MENU_NUMBER) {
        memcpy(words, number_words, sizeof number_words);
        count = COUNT_OF(number_words);
    } else {
        offer("NO");
        offer("YES");
    }
}

// A closed exit goes by its key word, unless the room has another of its pair.
static const char *way_word(uint8_t direction) {
    const uint8_t type = way(direction)->type;
    uint8_t alike = 0;
    for (uint8_t other = 0; other < DIRECTIONS; other++) {
        alike += PAIR_OF(way(other)->type) == PAIR_OF(type);
    }
    return IS_CLOSED(type) && alike == 1 ? exit_pairs[PAIR_OF(type)].label : compass[direction];
}

static void offer_nouns(uint8_t suits) {
    verb_chosen = true;
    count = cursor = 0;
    for (uint8_t noun = 0; noun < FIRST_ABSENT_EXIT; noun++) {
        if ((reach_of(noun) & suits) && noun_exit(noun) != CLOSED(ROCK)) {
            offer(IS_WAY(noun) ? way_word(DIRECTION_OF(noun)) : things[noun].label);
        }
    }
    offer(back);
}

static void mark_cursor(void) {
    const uint8_t ink = bars_ink() | BRIGHT, place = cursor % (uint8_t)PAGE;
    memset(screen_attribute(0, TOP_ROW), ink, MENU_ROWS * SCREEN_COLUMNS);
    memset(screen_attribute(0, TOP_ROW) + place * CELLS_EACH, PAPER(ink & INK_BITS) | BRIGHT,
           CELLS_EACH);
}

void menu_draw(void) {
    // The first text column inside each quarter of the screen.
    static const uint8_t starts[ACROSS] = {1, 11, 22, 33};
    static char text[COLUMNS + 1];
    uint8_t index = cursor & ~(PAGE - 1);
    for (uint8_t row = TOP_ROW; row < SCREEN_ROWS; row++) {
        memset(text, ' ', COLUMNS);
        for (uint8_t place = 0; place < ACROSS && index < count; place++, index++) {
            memcpy(text + starts[place], words[index], strlen(words[index]));
        }
        row_draw(row, text);
    }
    mark_cursor();
}

// Left and right run through all the words; up and down stay in their column.
static void move_cursor(uint8_t pressed) {
    if (pressed & CONTROL_RIGHT) {
        cursor = cursor + 1 < count ? cursor + 1 : 0;
    } else if (pressed & CONTROL_LEFT) {
        cursor = (cursor ? cursor : count) - 1;
    } else if (pressed & CONTROL_DOWN) {
        cursor = cursor + ACROSS < count ? cursor + ACROSS : cursor % (uint8_t)ACROSS;
    } else if (cursor >= ACROSS) {
        cursor -= ACROSS;
    } else {
        while (cursor + ACROSS < count) {
            cursor += ACROSS;
        }
    }
}

static const char *choose(void) {
    static char typed[LONGEST_WORD + 2];
    const char *word = words[cursor];
    if (word == back || word == erase) {
        return "\b";
    }
    if (word == begin) {
        return "\n";
    }
    if (kind == MENU_NUMBER) {
        return word;
    }
    strcpy(typed, word);
    if (kind == MENU_COMMAND && !verb_chosen && verbs[cursor].suits) {
        offer_nouns(verbs[cursor].suits);
        return strcat(typed, " ");
    }
    return strcat(typed, "\n");
}

const char *menu_steer(uint8_t pressed) {
    if (pressed & ~CONTROL_FIRE) {
        move_cursor(pressed);
    }
    return pressed & CONTROL_FIRE ? choose() : "";
}
