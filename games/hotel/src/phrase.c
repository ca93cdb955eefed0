#include "phrase.h"

#include <string.h>

#include "hotel.h"
#include "pointer.h"

enum { FIRST_PAIR = 128, LONGEST_PAGE = 36 * 5 };

extern const char word_pairs[][2];
extern const char *const thing_names[];

uint16_t blank_number;
uint8_t blank_thing;
const Instance *blank_place;
char phrase[LONGEST_PAGE + 1];
static uint8_t length;
static Cells line = {0, 0, SCREEN_COLUMNS, 1};

void phrase_clear(void) {
    length = 0;
    phrase[0] = '\0';
}

void phrase_add_char(char character) {
    char *end = &phrase[length++];
    end[0] = character;
    end[1] = '\0';
}

static void add_number(uint16_t number) {
    if (number >= 10) {
        add_number(number / 10);
    }
    phrase_add_char('0' + number % 10);
}

static void add_code(char code) {
    if (code >= FIRST_PAIR) {
        const char *pair = word_pairs[(uint8_t)(code - FIRST_PAIR)];
        add_code(pair[0]);
        add_code(pair[1]);
    } else if (code == '%') {
        add_number(blank_number);
    } else if (code == '$') {
        phrase_add(name_of(blank_thing));
    } else if (code == '@') {
        blank_number = blank_place->identity;
        phrase_add(scenery_of(blank_place)->name);
    } else {
        phrase_add_char(code);
    }
}

const char *phrase_add(const char *text) {
    for (; *text >= ' '; text++) {
        add_code(*text);
    }
    return text;
}

const char *name_of(uint8_t thing) {
    return thing_names[thing - 1];
}

const char *text_after(const char *text) {
    return text + strlen(text) + 1;
}

void phrase_show(uint8_t row, uint8_t attribute) {
    line.row = row;
    pointer_avoid(row, 1);
    screen_erase(&line, attribute);
    text_attribute = attribute;
    text_at((uint8_t)(TEXT_COLUMNS + 1 - length) / 2, row);
    text_print(phrase);
    pointer_release();
    phrase_clear();
}
